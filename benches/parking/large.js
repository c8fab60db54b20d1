// Plans in a lot of 400 bays beside plans in `hard`, each from a point on a lane.
import { median, printTable } from '../harness.js';

const SEEDS = 40;
const [AISLES, PITCH, ROW] = [5, 17, 40];

/**
 * One-way aisles that run east and west by turns, between two-way roads. Nine bays in ten are taken.
 * @param {number} seed
 */
function largeLot(seed) {
  const bays = Array.from({ length: 2 * ROW * AISLES }, (_, index) => {
    const [side, place, aisle] = [index % 2 ? 1 : -1, (index >> 1) % ROW, Math.floor(index / (2 * ROW))];
    return { x: 1.25 + 2.5 * place, y: PITCH * aisle + 6 * side, yaw: (side * Math.PI) / 2, length: 5, width: 2.5 };
  });
  const bay = bays[(151 * seed) % bays.length];
  const taken = bays.filter((other, index) => other !== bay && (7 * index + seed) % 10 > 0);

  // The first two and the last two of an aisle's waypoints are on the roads, which are driven on the right.
  const xs = [-6.1, -2.9, 25, 50, 75, 102.9, 106.1];
  const roads = [-1, 1, 0, 0, 0, -1, 1];
  const waypoints = Array.from({ length: AISLES * xs.length }, (_, index) => {
    const [column, aisle] = [index % xs.length, Math.floor(index / xs.length)];
    const way = aisle % 2 ? -1 : 1;
    const onward = [
      ...(xs[column + way] === undefined ? [] : [index + way]),
      ...(roads[column] && aisle + roads[column] >= 0 && aisle + roads[column] < AISLES
        ? [index + roads[column] * xs.length]
        : []),
    ];
    const [x, y, yaw] = [xs[column], PITCH * aisle, way > 0 ? 0 : Math.PI];
    return { kind: 'car', x, y, yaw, width: 3, next: onward[0], branches: onward.slice(1) };
  });
  const { x, y, yaw } = waypoints[xs.length * (seed % AISLES) + 2 + (seed % 3)];
  const fence = [0, 1, 3, 2, 0].map((corner) => [corner & 1 ? 109 : -9, corner & 2 ? 77 : -9]);
  return {
    start: { x, y, yaw },
    target: { bay },
    bays,
    cars: taken.map((it) => ({ body: { ...it, length: 4.5, width: 1.8 } })),
    obstacles: [{ kind: 'wall', thickness: 0.2, points: fence }],
    waypoints,
  };
}

/**
 * Runs in the page: plans in `layout`, or else in `hard`, from its own start or from a lane point.
 * @param {{seed: number, layout?: object, fromLane?: boolean}} run
 */
async function timePlan({ seed, layout, fromLane }) {
  const { tiltyard } = window;
  tiltyard.open({ scene: 'parking', preset: 'hard', seed });
  const file = JSON.parse(tiltyard.save());
  if (fromLane) {
    const lanes = file.layout.waypoints.filter((/** @type {any} */ it) => it.kind === 'car');
    const { x, y, yaw } = lanes[(11 * seed) % lanes.length];
    file.layout.start = { x, y, yaw };
  }
  await tiltyard.load(JSON.stringify({ ...file, layout: layout ?? file.layout }));
  tiltyard.pause(true);
  const start = performance.now();
  const plan = await tiltyard.plan();
  if (!plan.found) throw new Error(`No plan was found with seed ${seed}.`);
  return { ms: performance.now() - start, length: plan.length };
}

/**
 * @param {import('../harness.js').Bench} bench
 * @param {import('@playwright/test').Page} page
 */
export async function largeLots(bench, page) {
  /** @type {Record<string, {ms: number, length: number}[]>} */
  const runs = { hard: [], 'hard, from a lane point': [], '400 bays': [] };
  for (let seed = 1; seed <= SEEDS; seed++) {
    runs.hard.push(await page.evaluate(timePlan, { seed }));
    runs['hard, from a lane point'].push(await page.evaluate(timePlan, { seed, fromLane: true }));
    runs['400 bays'].push(await page.evaluate(timePlan, { seed, layout: largeLot(seed) }));
  }
  const rows = Object.entries(runs).map(([Lot, plans]) => ({
    Lot,
    'Median ms': median(plans.map((plan) => plan.ms)),
    'Slowest ms': Math.max(...plans.map((plan) => plan.ms)),
    'Median m': median(plans.map((plan) => plan.length)),
  }));
  printTable(`Plans by the lanes, ${SEEDS} seeds each`, rows);
  bench.target('Median plan in 400 bays over one in hard', rows[2]['Median ms'] / rows[0]['Median ms'], { atMost: 3 });
}
