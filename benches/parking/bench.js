// The planner on the 20 TPCAP cases beside OMPL and in a large lot, then the autopilot on the built-in lots.
// ROUNDS (5) is the number of timed runs of each case, and SEEDS (100) that of each lot and class.
import { median, printTable, takeTurns } from '../harness.js';
import { withOmpl } from '../ompl/build.js';
import { VARIANTS, planCase, publishedCases, write } from './cases.js';
import { judge } from './checker.js';
import { inAndOut, onTheMove } from './journeys.js';
import { largeLots } from './large.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const SEEDS = Number(process.env.SEEDS ?? 100);
/** Its slot takes many shuffles, so it has a target of its own and stays out of the totals. */
const TIGHT_CASE = 7;

/** @typedef {import('../harness.js').Bench} Bench */
/** @typedef {import('./checker.js').Case} Case */
/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {import('../ompl/build.js').Run} Run */

/** @param {Bench} bench */
export default async function (bench) {
  const page = await bench.openApp('scene=parking');
  const cases = publishedCases();
  if (cases.length && ROUNDS) await tpcap(bench, page, cases);
  if (cases.length) await onTheMove(bench, page, cases);
  await inAndOut(bench, page);
  await largeLots(bench, page);
  if (SEEDS) await autopilot(bench, page);
}

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * @param {Page} page
 * @param {Case} problem
 * @returns {Promise<Run>} Found only if the checker agrees.
 */
async function ours(page, problem) {
  const { plan, ms } = await planCase(page, problem);
  const { fault, length, gearChanges } = plan.found
    ? judge(problem, plan.poses)
    : { fault: plan.reason, length: NaN, gearChanges: NaN };
  if (fault) console.log(`Fault: ${fault}`);
  return { found: !fault, ms, length, gearChanges };
}

/**
 * @param {Bench} bench
 * @param {Page} page
 * @param {Case[]} cases
 */
async function tpcap(bench, page, cases) {
  const variants = [];
  for (const [name, change] of Object.entries(VARIANTS)) {
    const runs = [];
    for (const problem of cases) runs.push(await ours(page, change(problem)));
    const others = runs.toSpliced(TIGHT_CASE - 1, 1);
    variants.push({
      Cases: name,
      Solved: runs.filter((run) => run.found).length,
      'Length without 7, m': sum(others.map((run) => run.length)),
      'Gear changes without 7': sum(others.map((run) => run.gearChanges)),
      'Gear changes in 7': runs[TIGHT_CASE - 1].gearChanges,
    });
  }

  const timed = await withOmpl(new URL('ompl.cpp', import.meta.url), async (ompl) => {
    const timed = [];
    for (const problem of cases) {
      const input = write(problem, ' ');
      timed.push(await takeTurns({ ours: () => ours(page, problem), ompl: (round) => ompl(input, round + 1) }, ROUNDS));
    }
    return timed;
  });
  const rows = timed.map((runs, i) => {
    const solved = runs.ompl.filter((run) => run.found);
    return {
      Case: i + 1,
      ms: median(runs.ours.map((run) => run.ms)),
      m: runs.ours[0].length,
      'Gear changes': runs.ours[0].gearChanges,
      'OMPL solved': `${solved.length} of ${ROUNDS}`,
      'OMPL ms': solved.length ? median(solved.map((run) => run.ms)) : undefined,
      'OMPL m': solved.length ? median(solved.map((run) => run.length)) : undefined,
      'OMPL gear changes': solved.length ? median(solved.map((run) => run.gearChanges)) : undefined,
    };
  });
  printTable('TPCAP with margin 0: ours in wasm, OMPL native (medians of its solved runs)', rows);
  printTable('Judged every 5 mm', variants);

  // Leaving out the runs in which OMPL gave up can only flatter it.
  const peer = median(timed.flatMap((runs) => runs.ompl.filter((run) => run.found).map((run) => run.ms)));
  const times = rows.map((row) => row.ms);
  console.log(`\nMedian: ours ${median(times).toFixed(1)} ms, OMPL ${peer.toFixed(1)} ms`);
  for (const { Cases, Solved } of variants) bench.target(`Cases solved, ${Cases}`, Solved, { atLeast: 20 });
  const [published] = variants;
  bench.target('Length without case 7, m', published['Length without 7, m'], { atMost: 372, aim: 358.6 });
  bench.target('Gear changes without case 7', published['Gear changes without 7'], { atMost: 24, aim: 21 });
  bench.target('Gear changes in case 7', published['Gear changes in 7'], { atMost: 12 });
  bench.target("Median time over OMPL's", median(times) / peer, { atMost: 1, aim: 1 / 3 });
  bench.target("Slowest case over OMPL's median", Math.max(...times) / peer, { atMost: 30 });
}

/**
 * Runs in the page: hands the car over and steps until the judge speaks, or for ten minutes.
 * @param {{preset: string, seed: number, vehicle: string}} run
 */
async function park({ preset, seed, vehicle }) {
  const { tiltyard } = window;
  tiltyard.open({ scene: 'parking', preset, seed });
  tiltyard.set('vehicle', vehicle);
  tiltyard.pause(true);
  tiltyard.autopilot(true);
  let state = tiltyard.state({ bodies: false });
  while (state.status === 'driving' && state.tick < 36_000) {
    tiltyard.step(60);
    state = tiltyard.state({ bodies: false });
  }
  if (state.params.vehicle !== vehicle || state.seed !== seed) throw new Error(`not ${vehicle} with seed ${seed}`);
  return {
    passed: state.status === 'parked' && state.contacts === 0 && state.score >= 80,
    score: state.score,
    seconds: state.tick / 60,
  };
}

/**
 * @param {Bench} bench
 * @param {Page} page
 */
async function autopilot(bench, page) {
  const rows = [];
  for (const preset of ['easy', 'medium', 'hard']) {
    for (const vehicle of ['city', 'compact', 'suv', 'minivan']) {
      const runs = [];
      for (let seed = 0; seed < SEEDS; seed++) runs.push(await page.evaluate(park, { preset, seed, vehicle }));
      rows.push({
        Lot: preset,
        Class: vehicle,
        Passed: runs.filter((run) => run.passed).length,
        'Least score': Math.min(...runs.map((run) => run.score)),
        'Median s': median(runs.map((run) => run.seconds)),
        'Longest s': Math.max(...runs.map((run) => run.seconds)),
        'Failed seeds': runs.flatMap((run, seed) => (run.passed ? [] : [seed])).join(' '),
      });
    }
  }
  printTable(`The autopilot in traffic, ${SEEDS} seeds each`, rows);
  const worst = Math.min(...rows.map((row) => row.Passed));
  bench.target('Autopilot passes in its worst lot and class, %', (100 * worst) / SEEDS, { atLeast: 99 });
}
