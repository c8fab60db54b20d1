// What the timeline takes in memory once it is full, how far back it then reaches, and the slowest
// frame while its slider is dragged.
import { printTable, wasmMemory } from '../harness.js';
import { loadTiled } from '../traffic/tiled.js';

const TEN_MINUTES = 36_000;
/** By address, the ticks to run. A huge scene's timeline is full well before ten minutes. */
const SCENES = {
  'scene=bead': TEN_MINUTES,
  'scene=bead&preset=pegs': TEN_MINUTES,
  'scene=path&preset=flock': TEN_MINUTES,
  'scene=car&preset=cones': TEN_MINUTES,
  'scene=parking&preset=hard': TEN_MINUTES,
  'ten times hard': TEN_MINUTES,
  'scene=bead&preset=pile&count=50000': 3000,
  'scene=path&preset=crowd&count=100000': 4200,
};

/** Runs in the page. A car's controls change in every tick, so that each is logged. */
function play(ticks) {
  const { tiltyard } = window;
  const driven = 'car' in tiltyard.state({ bodies: false });
  for (let tick = 0; tick < ticks; tick++) {
    if (driven) tiltyard.drive({ pedal: 0.1 * Math.sin(tick / 20), steer: Math.sin(tick / 90) });
    tiltyard.step(1);
  }
}

/** Runs in the page: moves the slider to and fro, and waits each time until the scene is there. */
async function scrub(slider) {
  const request = window.requestAnimationFrame;
  let slowest = 0;
  window.requestAnimationFrame = (frame) =>
    request((now) => {
      const start = performance.now();
      frame(now);
      slowest = Math.max(slowest, performance.now() - start);
    });
  for (let wait = 0; wait < 3; wait++) await new Promise(request);
  const [first, last] = [Number(slider.min), Number(slider.max)];
  slowest = 0;
  for (const share of [0.37, 0.91, 0.08]) {
    const goal = Math.round(first + share * (last - first));
    slider.value = String(goal);
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    do await new Promise(request);
    while (Number(window.tiltyard.state({ bodies: false }).tick) !== goal);
  }
  return { seconds: Math.round((last - first) / 60), slowest };
}

/** @param {import('../harness.js').Bench} bench */
export default async function (bench) {
  const rows = [];
  for (const [name, ticks] of Object.entries(SCENES)) {
    const isTiled = !name.includes('=');
    const page = await bench.openApp(`${isTiled ? 'scene=parking&preset=hard' : name}&seed=1`);
    if (isTiled) await loadTiled(page, 10);
    await page.evaluate(play, 30);
    const before = await wasmMemory(page);
    await page.evaluate(play, ticks);
    const megabytes = ((await wasmMemory(page)) - before) / 1e6;
    const { seconds, slowest } = await page
      .getByRole('slider', { name: 'Timeline' })
      .evaluate(scrub, undefined, { timeout: 0 });
    await page.close();
    rows.push({ Scene: name, 'Growth, MB': megabytes, 'Reach, s': seconds, 'Slowest frame, ms': slowest });
    bench.target(`${name}: MB`, megabytes, { atMost: 64 });
    bench.target(`${name}: slowest frame in scrubbing, ms`, slowest, { atMost: 250 });
    if (ticks === TEN_MINUTES && !isTiled) bench.target(`${name}: reach, s`, seconds, { atLeast: 600 });
  }
  printTable("A full timeline. Growth is that of the module's whole memory, gaps included", rows);
}
