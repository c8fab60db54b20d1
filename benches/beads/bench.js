// The pile against box2d3-wasm, Rapier and matter-js, from the very same start; then scaling, memory
// and a rough minute. BEADS=quick is a short trial. BEADS=all adds the slower peers' larger piles.
import { printTable, takeTurns, wasmMemory } from '../harness.js';
import { ours, peer } from './contenders.js';
import { FALL, GRAVITY, SETTLE, SWAY, angles, quality } from './pile.js';

/** @typedef {import('../harness.js').Bench} Bench */

const PEERS = { box2d: 'box2d3-wasm', rapier: 'Rapier', matter: 'matter-js' };
/** The peers that run at each count. */
const PLANS = {
  quick: { 300: ['box2d', 'rapier', 'matter'] },
  usual: { 1000: ['box2d', 'rapier', 'matter'], 5000: ['box2d', 'rapier'], 20000: ['box2d'] },
  all: {
    1000: ['box2d', 'rapier', 'matter'],
    5000: ['box2d', 'rapier', 'matter'],
    20000: ['box2d', 'rapier'],
  },
};
/** How many times as fast as box2d3-wasm. */
const SPEEDUPS = { 5000: 3, 20000: 5 };
const TICKS_A_TURN = 30;
/** A mean speed, in radii a second, that counts as rest. */
const STILL = 0.01;

/**
 * Runs the first `ticks` in turns, and gives each contender's milliseconds for a tick of swaying.
 * @param {Record<string, import('./contenders.js').Contender>} contenders
 * @param {number} ticks
 */
async function race(contenders, ticks) {
  const turns = Object.entries(contenders).map(([name, { run }]) => [
    name,
    (/** @type {number} */ turn) => run(angles(turn * TICKS_A_TURN, TICKS_A_TURN)),
  ]);
  const times = await takeTurns(Object.fromEntries(turns), ticks / TICKS_A_TURN);
  /** @param {number[]} all */
  const timed = (all) => all.slice(FALL / TICKS_A_TURN, (FALL + SWAY) / TICKS_A_TURN).reduce((a, b) => a + b) / SWAY;
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, timed(all)]));
}

/**
 * @param {Bench} bench
 * @param {number} count
 * @param {string[]} modules
 */
async function compare(bench, count, modules) {
  const contenders = { Tiltyard: await ours(bench, count) };
  const start = await contenders.Tiltyard.read();
  for (const module of modules) contenders[PEERS[module]] = await peer(bench, module, start);
  const times = await race(contenders, FALL + SWAY + SETTLE);
  const results = {};
  for (const [name, { read, page }] of Object.entries(contenders)) {
    results[name] = quality(await read());
    await page.close();
  }
  printTable(
    `A pile of ${count}`,
    Object.entries(results).map(([name, { mean, greatest, speed, lost }]) => ({
      Engine: name,
      'ms a tick': times[name],
      'Times ours': times[name] / times.Tiltyard,
      'Mean overlap, % of r': mean,
      'Greatest overlap, % of r': greatest,
      'Speed left, r/s': speed,
      Lost: lost,
    })),
  );
  const [own, best] = [results.Tiltyard, results[PEERS.box2d]];
  bench.target(`${count}: beads lost`, own.lost, { atMost: 0 });
  if (!(count in SPEEDUPS)) return;
  const speedup = times[PEERS.box2d] / times.Tiltyard;
  bench.target(`${count}: times as fast as box2d3-wasm`, speedup, { atLeast: SPEEDUPS[count], aim: 10 });
  bench.target(`${count}: mean overlap, % of r`, own.mean, { atMost: best.mean });
  bench.target(`${count}: greatest overlap, % of r`, own.greatest, { atMost: best.greatest });
  bench.target(`${count}: speed left, r/s`, own.speed, { atMost: Math.max(best.speed, STILL) });
}

/**
 * Memory is all that the module has grown by, so it errs high: the timeline's first copies count too.
 * @param {Bench} bench
 * @param {number} count
 */
async function scale(bench, count) {
  const contenders = { small: await ours(bench, count), large: await ours(bench, 10 * count) };
  const { small, large } = await race(contenders, FALL + SWAY);
  const bytes = (await wasmMemory(contenders.large.page)) - (await wasmMemory(contenders.small.page));
  for (const { page } of Object.values(contenders)) await page.close();
  printTable('Scaling', [
    { Beads: count, 'ms a tick': small },
    { Beads: 10 * count, 'ms a tick': large },
  ]);
  bench.target(`Time for ${10 * count} over time for ${count}`, large / small, { atMost: 13 });
  bench.target(`Bytes a bead, from ${count} to ${10 * count}`, bytes / (9 * count), { atMost: 1000 });
}

/**
 * Twenty seconds each of tilting from side to side, of shaking at 3 g, and of turning over.
 * @param {Bench} bench
 * @param {number} count
 */
async function roughMinute(bench, count) {
  const { page, read } = await ours(bench, count);
  let [lost, fastest] = [0, 0];
  for (let second = 0; second < 60; second += 2) {
    await page.evaluate(
      ([second, gravity]) => {
        for (let tick = 0; tick < 120; tick++) {
          const time = second + tick / 60;
          const shaking = time >= 20 && time < 40;
          const tilt = shaking ? 170 * Math.sin(9 * time) : 90 * Math.sin(time);
          window.tiltyard.set('gravity', shaking ? 3 * gravity : gravity);
          window.tiltyard.set('gravityAngle', time < 40 ? tilt : time < 50 ? 180 : 0);
          window.tiltyard.step(1);
        }
      },
      [second, GRAVITY],
    );
    const { box, beads } = await read();
    const fall = Math.sqrt(2 * 3 * GRAVITY * Math.hypot(...box));
    lost = Math.max(lost, quality({ box, beads }).lost);
    fastest = beads.reduce((most, { vx, vy }) => Math.max(most, Math.hypot(vx, vy) / fall), fastest);
  }
  const { mean } = quality(await read());
  await page.close();
  bench.target(`Rough minute of ${count}: beads lost`, lost, { atMost: 0 });
  bench.target(`Rough minute of ${count}: top speed over a 3 g fall across the box`, fastest, { atMost: 1 });
  bench.target(`Rough minute of ${count}: mean overlap at its end, % of r`, mean, { atMost: 10 });
}

/** @param {Bench} bench */
export default async function (bench) {
  const name = process.env.BEADS ?? 'usual';
  if (!(name in PLANS)) throw new Error(`BEADS must be one of ${Object.keys(PLANS).join(', ')}.`);
  for (const [count, modules] of Object.entries(PLANS[name])) await compare(bench, Number(count), modules);
  for (const count of name === 'quick' ? [200] : [2000, 5000]) await scale(bench, count);
  await roughMinute(bench, name === 'quick' ? 500 : 20000);
}
