// A whole frame of a maze in play, against one of the `hard` lot with the autopilot driving.
import { devices } from '../../scripts/chromium.js';
import { median, printTable, takeTurns } from '../harness.js';
import { installPlayer } from '../player.js';

const ROUNDS = 12;
const FRAMES = 25;
/** The levels with the most walls, gates and holes, and a daily maze. */
const SCENES = {
  hard: 'scene=parking&preset=hard&seed=1',
  'Dead ends': 'scene=bead&preset=maze&level=9',
  Turnstiles: 'scene=bead&preset=maze&level=10',
  Causeway: 'scene=bead&preset=maze&level=22',
  'Daily maze': 'scene=bead&preset=daily&seed=20270102',
};

/** Runs in the page: the mean of so many frames. A maze is rocked to and fro, so that the bead never rests. */
function timeFrames(count) {
  const { player, tiltyard } = window;
  let total = 0;
  for (let frame = 0; frame < count; frame++) {
    const { scene, tick, status } = tiltyard.state({ bodies: false });
    if (scene === 'bead') {
      if (status !== 'playing') throw new Error('The maze has ended, and so stood still.');
      const reading = { x: tick < 12 ? 0 : 1.5 * Math.sin(tick / 8), y: tick < 12 ? 0 : 0.5, z: 9.7 };
      dispatchEvent(new DeviceMotionEvent('devicemotion', { accelerationIncludingGravity: reading }));
    }
    total += player.frame();
  }
  player.expectNoCrash();
  return total / count;
}

/** @param {import('../harness.js').Bench} bench */
export default async function (bench) {
  const rows = [];
  for (const screen of ['phone', 'desktop']) {
    const pages = [];
    for (const [name, address] of Object.entries(SCENES)) {
      const page = await bench.openApp(address, devices[screen]);
      await page.evaluate(installPlayer);
      await page.evaluate((driver) => window.player.start(driver), name === 'hard' ? 'autopilot' : undefined);
      await page.evaluate(timeFrames, FRAMES);
      pages.push([name, page]);
    }
    const turns = pages.map(([name, page]) => [name, () => page.evaluate(timeFrames, FRAMES)]);
    const { hard, ...mazes } = await takeTurns(Object.fromEntries(turns), ROUNDS);
    for (const [, page] of pages) await page.close();
    const ratios = Object.entries(mazes).map(([name, times]) => {
      const ratio = median(times.map((time, round) => time / hard[round]));
      rows.push({ Screen: screen, Maze: name, ms: median(times), '`hard`, ms': median(hard), Ratio: ratio });
      return ratio;
    });
    bench.target(`The slowest maze's frame over hard's, on a ${screen}`, Math.max(...ratios), { atMost: 1 });
  }
  printTable('A frame of a maze', rows);
}
