// The planner on the 24 trailer cases, as given and mirrored, beside OMPL's control RRT.
// OMPL runs each case once, for up to 5 s. ROUNDS (3) is the number of timed runs of ours.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DATA, median, printTable } from '../harness.js';
import { withOmpl } from '../ompl/build.js';
import { planText } from '../parking/cases.js';
import { judge } from './checker.js';

const ROUNDS = Number(process.env.ROUNDS ?? 3);

/** @typedef {import('./checker.js').Layout} Layout */
/** @typedef {{name: string, layout: Layout}} Case */

/** @param {import('../harness.js').Bench} bench */
export default async function (bench) {
  const folder = join(DATA, 'trailers');
  if (!existsSync(folder)) return console.log(`\nSkipped: there is no ${folder}`);
  /** @type {Case[]} */
  const cases = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
  const page = await bench.openApp('scene=parking');

  const runs = await withOmpl(new URL('ompl.cpp', import.meta.url), async (ompl) => {
    const runs = [];
    for (const file of cases) {
      const [given, mirror] = [await ours(page, file), await ours(page, mirrored(file))];
      const times = [];
      while (times.length < ROUNDS) times.push((await planText(page, JSON.stringify(file))).ms);
      runs.push({ name: file.name, given, mirror, ms: median(times), peer: ompl(written(file.layout), 1) });
    }
    return runs;
  });
  printTable(
    'Trailers with margin 0: ours in wasm, OMPL native',
    runs.map(({ name, given, ms, peer }) => ({
      Case: name,
      ms,
      m: given.length,
      'Gear changes': given.gearChanges,
      Moves: given.moves,
      ...(peer.found && { 'OMPL ms': peer.ms, 'OMPL m': peer.length, 'OMPL gear changes': peer.gearChanges }),
    })),
  );

  for (const [name, all] of Object.entries({
    'as given': runs.map((it) => it.given),
    mirrored: runs.map((it) => it.mirror),
  })) {
    /** @param {'length' | 'gearChanges'} key */
    const total = (key) => all.reduce((sum, run) => sum + run[key], 0);
    bench.target(`Cases solved, ${name}`, all.filter((run) => !run.fault).length, { atLeast: 24 });
    bench.target(`Length, ${name}, m`, total('length'), { atMost: 1642 });
    bench.target(`Gear changes, ${name}`, total('gearChanges'), { atMost: 36 });
  }
  // Leaving out the runs in which OMPL gave up can only flatter it.
  const solved = runs.filter((it) => it.peer.found).map((it) => it.peer.ms);
  const [own, peer] = [median(runs.map((it) => it.ms)), median(solved)];
  console.log(
    `\nMedian: ours ${own.toFixed(1)} ms, OMPL ${peer.toFixed(1)} ms over the ${solved.length} that it solved`,
  );
  bench.target("Median time over OMPL's", own / peer, { atMost: 1 / 5, aim: 1 / 20 });
}

/**
 * @param {import('@playwright/test').Page} page
 * @param {Case} file
 */
async function ours(page, file) {
  const { plan } = await planText(page, JSON.stringify(file));
  const run = plan.found
    ? { ...judge(file.layout, plan.poses), moves: plan.moves.length }
    : { fault: plan.reason, length: NaN, gearChanges: NaN, moves: NaN };
  if (run.fault) console.log(`Fault in ${file.name}: ${run.fault}`);
  return run;
}

/**
 * @param {Case} file
 * @returns {Case}
 */
function mirrored(file) {
  const { start, target, obstacles } = file.layout;
  /** @type {<T extends {y: number, yaw: number}>(it: T) => T} */
  const pose = (it) => ({ ...it, y: -it.y, yaw: -it.yaw });
  /** @param {import('./checker.js').Stance} it */
  const stance = (it) => ({ ...pose(it), trailerYaw: -it.trailerYaw });
  const layout = {
    ...file.layout,
    start: stance(start),
    target: { bay: pose(target.bay), goal: stance(target.goal) },
    obstacles: obstacles.map((it) => ({ ...it, points: it.points.map(([x, y]) => [x, -y]) })),
  };
  return { ...file, layout };
}

/**
 * The numbers that ompl.cpp reads.
 * @param {Layout} layout
 */
function written({ vehicle, start, target, obstacles }) {
  const { trailer } = vehicle;
  return [
    [vehicle, trailer].map((it) => [it.length, it.width, it.wheelbase, it.rearOverhang]),
    [vehicle.lock, trailer.hitch, trailer.maxAngle],
    [start, target.goal].map((it) => [it.x, it.y, it.yaw, it.trailerYaw]),
    obstacles.length,
    obstacles.map((it) => it.points.length),
    obstacles.map((it) => it.points),
  ]
    .flat(3)
    .join(' ');
}
