// The cost of a frame in the hard lot, and in ten of it side by side: while the autopilot parks, when
// the camera mostly rests, and while the car is driven to and fro, weaving, when the camera follows it.
import { devices } from '../../scripts/chromium.js';
import { median, printTable } from '../harness.js';
import { installPlayer } from '../player.js';
import { loadTiled } from './tiled.js';

const FRAME = 1000 / 60;
const SEEDS = Number(process.env.TILTYARD_SEEDS ?? 3);
const MOST_FRAMES = Number(process.env.TILTYARD_FRAMES ?? 5400);

/**
 * Runs in the page: plays frames until the car is parked.
 * @param {[number, boolean]} run The most frames, and whether the autopilot drives.
 * @returns {{frames: number[], tick: number}} Milliseconds: of each frame, and of a tick alone.
 */
function timeFrames([most, piloted]) {
  const { tiltyard, player } = window;
  let parked = false;
  tiltyard.on('parked', () => (parked = true));
  player.start(piloted ? 'autopilot' : 'weave');
  const frames = [];
  while (!parked && frames.length < most) frames.push(player.frame());
  player.expectNoCrash();
  const start = performance.now();
  tiltyard.step(600);
  return { frames, tick: (performance.now() - start) / 600 };
}

/** @param {import('../harness.js').Bench} bench */
export default async function (bench) {
  const rows = [];
  for (const [lot, copies, piloted] of /** @type {const} */ ([
    ['hard', 1, true],
    ['hard, to and fro', 1, false],
    ['ten times hard', 10, true],
  ])) {
    for (const screen of /** @type {const} */ (['phone', 'desktop'])) {
      const runs = [];
      for (let seed = 1; seed <= SEEDS; seed++) {
        const page = await bench.openApp(`scene=parking&preset=hard&seed=${seed}`, devices[screen]);
        if (copies > 1) await loadTiled(page, copies);
        await page.evaluate(installPlayer);
        runs.push(await page.evaluate(timeFrames, [piloted ? MOST_FRAMES : Math.min(MOST_FRAMES, 900), piloted]));
        await page.close();
      }
      const frames = runs.flatMap((run) => run.frames).sort((a, b) => a - b);
      const mean = frames.reduce((sum, time) => sum + time) / frames.length;
      rows.push({
        Lot: lot,
        Screen: screen,
        Frames: frames.length,
        Mean: mean,
        Median: median(frames),
        '99th percentile': frames[Math.floor(frames.length * 0.99)],
        'Simulation alone': median(runs.map((run) => run.tick)),
      });
      bench.target(`${lot}, ${screen}: ms a frame`, mean, { atMost: copies > 1 ? FRAME : FRAME / 4 });
    }
  }
  printTable('Milliseconds a frame, simulation and drawing together', rows);
}
