// Tiltyard and its peers behind one interface, each in a page of its own.
import { GRAVITY } from './pile.js';

/**
 * @typedef {object} Contender
 * @property {import('@playwright/test').Page} page
 * @property {(angles: number[]) => Promise<number>} run Runs a tick for each angle of gravity, and gives the milliseconds.
 * @property {() => Promise<import('./pile.js').Pile>} read
 */

/**
 * @param {import('../harness.js').Bench} bench
 * @param {number} count
 * @returns {Promise<Contender>}
 */
export async function ours(bench, count) {
  const page = await bench.openApp(`scene=bead&preset=pile&seed=1&count=${count}`);
  return {
    page,
    run: (angles) =>
      page.evaluate((angles) => {
        const start = performance.now();
        for (const angle of angles) {
          window.tiltyard.set('gravityAngle', angle);
          window.tiltyard.step(1);
        }
        return performance.now() - start;
      }, angles),
    read: async () => JSON.parse(await page.evaluate(() => JSON.stringify(window.tiltyard.state()))),
  };
}

/**
 * @param {import('../harness.js').Bench} bench
 * @param {string} module
 * @param {import('./pile.js').Pile} start
 * @returns {Promise<Contender>}
 */
export async function peer(bench, module, start) {
  const page = await bench.openPeer(`beads/${module}.js`);
  const world = await page.evaluateHandle((start) => window.peer.create(JSON.parse(start)), JSON.stringify(start));
  /** @param {number} degrees */
  const gravity = (degrees) => [Math.sin, (a) => -Math.cos(a)].map((f) => GRAVITY * f((degrees * Math.PI) / 180));
  return {
    page,
    run: (angles) =>
      world.evaluate((world, gravities) => {
        const start = performance.now();
        for (const [x, y] of gravities) world.step(x, y);
        return performance.now() - start;
      }, angles.map(gravity)),
    read: async () => ({
      box: start.box,
      beads: JSON.parse(await world.evaluate((world) => JSON.stringify(world.beads()))),
    }),
  };
}
