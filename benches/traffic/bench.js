// The cost of a frame in the hard lot, and in ten of it side by side: while the autopilot parks, when
// the camera mostly rests, and while the car is driven to and fro, weaving, when the camera follows it.
import { devices } from '../../scripts/chromium.js';
import { median, printTable } from '../harness.js';
import { loadTiled } from './tiled.js';

const FRAME = 1000 / 60;
const SEEDS = Number(process.env.TILTYARD_SEEDS ?? 3);
const MOST_FRAMES = Number(process.env.TILTYARD_FRAMES ?? 5400);

/**
 * Runs the app's own frame callback by hand, a tick apart, until the car is parked. Reading a pixel
 * makes the canvas finish its drawing, and reading a size makes the page finish its layout.
 * @param {[number, boolean]} run The most frames, and whether the autopilot drives.
 * @returns {Promise<{frames: number[], tick: number}>} Milliseconds: of each frame, and of a tick alone.
 */
async function timeFrames([most, piloted]) {
  const { tiltyard } = window;
  const context = /** @type {CanvasRenderingContext2D} */ (document.querySelector('canvas')?.getContext('2d'));
  /** @type {FrameRequestCallback} */
  let frame = () => {};
  await new Promise((resolve) => {
    window.requestAnimationFrame = (callback) => {
      frame = callback;
      resolve(undefined);
      return 0;
    };
  });
  let parked = false;
  tiltyard.on('parked', () => (parked = true));
  tiltyard.autopilot(piloted);
  // Planning has a benchmark of its own.
  while (piloted && tiltyard.state({ bodies: false }).tick < most && !tiltyard.state({ bodies: false }).car?.speed)
    tiltyard.step(1);
  tiltyard.pause(false);
  const frames = [];
  const opening = performance.now();
  while (!parked && frames.length < most) {
    // The wheel never rests, or one picture of the car would serve throughout.
    if (!piloted && frames.length % 10 === 0)
      tiltyard.drive({ pedal: frames.length % 300 < 150 ? 1 : -1, steer: frames.length % 20 ? -0.15 : 0.15 });
    const start = performance.now();
    frame(opening + (frames.length * 1000) / 60);
    context.getImageData(0, 0, 1, 1);
    void document.body.offsetHeight;
    frames.push(performance.now() - start);
  }
  if (tiltyard.state({ bodies: false }).status === 'failed') throw new Error('The car crashed, and so stood still.');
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
