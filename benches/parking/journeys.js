// Plans that are steered on the move, and a journey into a house plot and out again.
import { median, printTable, takeTurns } from '../harness.js';
import { planCase } from './cases.js';
import { judge, steersOnTheMove } from './checker.js';

/** @typedef {import('../harness.js').Bench} Bench */
/** @typedef {import('@playwright/test').Page} Page */

const [SPEED, STEER_RATE] = [1.4, Math.PI / 6];
const HARD_SEEDS = 9;

/**
 * @param {Bench} bench
 * @param {Page} page
 * @param {import('./checker.js').Case[]} cases
 */
export async function onTheMove(bench, page, cases) {
  const rows = [];
  for (const [i, problem] of cases.entries()) {
    const plain = judge(problem, (await planCase(page, problem)).plan.poses);
    const { plan, ms } = await planCase(page, problem, SPEED);
    const verdict = plan.found ? judge(problem, plan.poses) : undefined;
    const isGood = verdict && !verdict.fault && steersOnTheMove(plan.poses, STEER_RATE / SPEED);
    rows.push({
      Case: i + 1,
      ms,
      'Length over plain': isGood ? verdict.length / plain.length : NaN,
      'Gear changes': verdict?.gearChanges,
      'Plain gear changes': plain.gearChanges,
    });
  }
  printTable(`TPCAP steered on the move at ${SPEED} m/s`, rows);
  const good = rows.filter((row) => row['Length over plain'] <= 1.15).length;
  bench.target('Cases steered on the move within 1.15 of the plain length', good, { atLeast: 18 });
}

/**
 * Runs in the page. The driveway gets a gate each way between its pillars, and either facing.
 * @param {{preset: string, seed: number}} lot
 */
async function timePlan({ preset, seed }) {
  const { tiltyard } = window;
  tiltyard.open({ scene: 'parking', preset, seed });
  if (preset === 'driveway') {
    const file = JSON.parse(tiltyard.save());
    const gate = { x: 16.95, y: 0, width: 4.3, gear: 'forward' };
    file.layout.via = [{ ...gate, yaw: Math.PI / 2 }];
    file.layout.exit = [{ ...gate, yaw: -Math.PI / 2 }];
    file.layout.target.facing = 'either';
    tiltyard.load(JSON.stringify(file));
  }
  tiltyard.pause(true);
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const began = performance.now();
  const plan = await tiltyard.plan();
  if (!plan.found) throw new Error(`no plan in ${preset}`);
  return performance.now() - began;
}

/**
 * @param {Bench} bench
 * @param {Page} page
 */
export async function inAndOut(bench, page) {
  const times = await takeTurns(
    {
      hard: (seed) => page.evaluate(timePlan, { preset: 'hard', seed }),
      driveway: (seed) => page.evaluate(timePlan, { preset: 'driveway', seed }),
    },
    HARD_SEEDS,
  );
  const [hard, driveway] = [median(times.hard), median(times.driveway)];
  printTable('Median time of a plan, ms', [{ 'In hard': hard, 'Into the driveway and out': driveway }]);
  bench.target('In and out of a house plot, over a plan in hard', driveway / hard, { atMost: 5 });
}
