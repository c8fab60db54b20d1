// The preset `crowd` beside Yuka and hand-tuned JavaScript. CROWD_TRIAL=1 only tries it out, on a
// hundredth of the vehicles.
import { median, printTable, takeTurns, wasmMemory } from '../harness.js';
import { quality } from './scene.js';

const TRIAL = Boolean(process.env.CROWD_TRIAL);
const ROUNDS = TRIAL ? 1 : 9;
const WARM_UP = 120;
const OURS = 'Tiltyard';

/** @typedef {import('@playwright/test').Page} Page */

/**
 * Milliseconds a tick, in a page of the app or of a peer.
 * @param {Page} page
 * @param {number} ticks
 * @returns {Promise<number>}
 */
function time(page, ticks) {
  if (TRIAL) ticks = Math.min(ticks, 5);
  return page.evaluate((ticks) => {
    const start = performance.now();
    (window.crowd ?? window.tiltyard).step(ticks);
    return (performance.now() - start) / ticks;
  }, ticks);
}

/**
 * As text, which Playwright carries far faster than objects.
 * @param {Page} page
 * @returns {Promise<import('./scene.js').Scene>}
 */
async function state(page) {
  return JSON.parse(await page.evaluate(() => JSON.stringify((window.crowd ?? window.tiltyard).state())));
}

/**
 * Starts a peer's page on the scene.
 * @param {Page} page
 * @param {import('./scene.js').Scene} scene
 * @param {number} [columns]
 */
async function start(page, scene, columns) {
  await page.evaluate(
    ([text, columns]) => void (window.crowd = window.peer.create(JSON.parse(text), columns)),
    [JSON.stringify(scene), columns],
  );
  return page;
}

/**
 * Yuka on the scene, with the fastest of three grids.
 * @param {import('../harness.js').Bench} bench
 * @param {import('./scene.js').Scene} scene
 */
async function bestYuka(bench, scene) {
  const page = await bench.openPeer('crowd/yuka.js');
  const sizes = [8, 16, 32].map((columns) => Math.ceil(columns * (scene.vehicles.length / 1000) ** 0.25));
  const times = [];
  for (const columns of sizes) {
    await time(await start(page, scene, columns), 5);
    times.push(Math.min(await time(page, 3), await time(page, 3)));
  }
  const columns = sizes[times.indexOf(Math.min(...times))];
  console.log(`Yuka's grid for ${scene.vehicles.length}: ${columns} columns, the best of ${sizes.join(', ')}`);
  return start(page, scene, columns);
}

/** @param {import('../harness.js').Bench} bench */
export default async function (bench) {
  const entries = [];
  const sizes = [];
  for (const count of [1000, 10_000, 100_000]) {
    const page = await bench.openApp(`scene=path&preset=crowd&seed=1&count=${TRIAL ? count / 100 : count}`);
    await time(page, 1);
    sizes.push(await wasmMemory(page));
    // Each turn takes some tens of milliseconds, whatever the count.
    entries.push({ name: OURS, count, page, ticks: Math.max(12, 1_200_000 / count) });
    if (count > 10_000) continue;
    const scene = await state(page);
    entries.push({
      name: 'Hand-tuned JavaScript',
      count,
      page: await start(await bench.openPeer('crowd/typed.js'), scene),
      ticks: 600_000 / count,
    });
    entries.push({ name: 'Yuka', count, page: await bestYuka(bench, scene), ticks: 40_000 / count });
  }

  const rows = [];
  for (const { page } of entries) await time(page, WARM_UP);
  const early = [];
  for (const { page, count } of entries) early.push(count > 10_000 ? undefined : await state(page));
  const times = await takeTurns(
    Object.fromEntries(entries.map(({ page, ticks }, i) => [i, () => time(page, ticks)])),
    ROUNDS,
  );
  for (const [i, { name, count, page }] of entries.entries()) {
    const { road } = await state(entries.find((entry) => entry.count === count).page);
    const judged = [early[i], await state(page)].filter(Boolean).map(({ vehicles }) => quality(road, vehicles));
    rows.push({
      Contender: name,
      Vehicles: count,
      'ms a tick': median(times[i]),
      'On the road, %': Math.min(...judged.map(({ onRoad }) => onRoad)),
      'Speed, % of top': Math.min(...judged.map(({ speed }) => speed)),
      'Within 0.3 m, %': Math.max(...judged.map(({ close }) => close)),
    });
  }
  for (const { page } of entries) await page.close();
  printTable('Crowd: the median time, and the worse of the quality before and after the timed ticks', rows);

  const row = (/** @type {string} */ name, /** @type {number} */ count) =>
    rows.find((row) => row.Contender === name && row.Vehicles === count);
  const ms = (/** @type {string} */ name, /** @type {number} */ count) => row(name, count)['ms a tick'];
  const ours = row(OURS, 10_000);
  bench.target('Crowd of 10,000: times as fast as Yuka', ms('Yuka', 10_000) / ms(OURS, 10_000), {
    atLeast: 100,
    aim: 200,
  });
  bench.target(
    'Crowd of 10,000: times as fast as hand-tuned JavaScript',
    ms('Hand-tuned JavaScript', 10_000) / ms(OURS, 10_000),
    { atLeast: 1 },
  );
  bench.target('Crowd of 10,000: on the road, %', ours['On the road, %'], { atLeast: 98 });
  bench.target('Crowd of 10,000: mean speed, % of top', ours['Speed, % of top'], { atLeast: 70 });
  bench.target('Crowd of 10,000: with a neighbour within 0.3 m, %', ours['Within 0.3 m, %'], { atMost: 5 });
  bench.target('Crowd: time at 10,000 over time at 1,000', ms(OURS, 10_000) / ms(OURS, 1000), { atMost: 13 });
  bench.target('Crowd: time at 100,000 over time at 10,000', ms(OURS, 100_000) / ms(OURS, 10_000), { atMost: 13 });
  bench.target("Crowd: bytes a vehicle, with the timeline's first copy", (sizes[2] - sizes[0]) / 99_000, {
    atMost: 200,
  });
}
