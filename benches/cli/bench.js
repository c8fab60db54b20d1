// The command line on 200 cases: one core against two, and its plans against the page's.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { median, printTable, takeTurns } from '../harness.js';
import { mapped, planCase, publishedCases, write } from '../parking/cases.js';

const TURNS = 10;
const PROGRAM = resolve(process.env.CARGO_TARGET_DIR ?? 'target', 'release/tiltyard-cli');

/**
 * @param {import('../parking/checker.js').Case} problem
 * @param {number} angle
 */
function turned(problem, angle) {
  const [[x0, y0], cos, sin] = [problem.start, Math.cos(angle), Math.sin(angle)];
  return mapped(problem, ([x, y, yaw]) => [
    (x - x0) * cos - (y - y0) * sin,
    (x - x0) * sin + (y - y0) * cos,
    yaw + angle,
  ]);
}

/** @param {string[]} args */
function timed(...args) {
  const began = performance.now();
  const { stdout } = spawnSync(PROGRAM, args, { encoding: 'utf8', maxBuffer: 2 ** 30 });
  return { ms: performance.now() - began, stdout };
}

/** @param {import('../harness.js').Bench} bench */
export default async function run(bench) {
  const cases = publishedCases().flatMap((problem) => Array.from({ length: TURNS }, (_, i) => turned(problem, i)));
  if (!cases.length) return;
  execFileSync('./dev', ['cli', '--version'], { stdio: 'ignore' });
  const folder = mkdtempSync(join(tmpdir(), 'tiltyard-'));
  cases.forEach((problem, i) => writeFileSync(join(folder, `${i}.csv`), write(problem)));
  /** @param {string} jobs */
  const plan = (jobs) => () => timed('plan', folder, '--margin', '0', '--jobs', jobs);
  const { one, two } = await takeTurns({ one: plan('1'), two: plan('2') }, 5);
  rmSync(folder, { recursive: true });

  const plans = two[0].stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const page = await bench.openApp('scene=parking&paused=1');
  let [same, pageMs] = [0, 0];
  for (const [i, problem] of cases.entries()) {
    const { plan, ms } = await planCase(page, problem);
    same += Number(JSON.stringify(plan.poses) === JSON.stringify(plans[i].poses));
    pageMs += ms;
  }
  const [oneMs, twoMs] = [one, two].map((runs) => median(runs.map(({ ms }) => ms)));
  const found = plans.filter((plan) => plan.found).length;
  printTable('TPCAP, each case turned ten ways', [
    { Cases: cases.length, Found: found, 'One core, ms': oneMs, 'Two cores, ms': twoMs, 'The page, ms': pageMs },
  ]);
  bench.target('Two cores over one', median(two.map(({ ms }, round) => ms / one[round].ms)), { atMost: 0.6 });
  bench.target("Plans that equal the page's", same, { atLeast: cases.length });
}
