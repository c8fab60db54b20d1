// How long a frame takes while a lot is edited and driven: `hard`, and ten of it side by side.
// Then the same for a drag in the site check.
import { button, devices } from '../../scripts/chromium.js';
import { median, printTable } from '../harness.js';

/** @typedef {import('@playwright/test').Page} Page */

const MOVES = 40;
const CURVES = 5000;
const FRAME = 1000 / 60;

/**
 * The lot, repeated in rows of three.
 * @param {any} lot
 * @param {number} copies
 */
function tiled(lot, copies) {
  const lists = ['areas', 'bays', 'marks', 'obstacles', 'cars', 'waypoints', 'events'];
  const big = { ...lot, ...Object.fromEntries(lists.map((list) => [list, []])) };
  for (let copy = 0; copy < copies; copy++) {
    const [dx, dy, first] = [90 * (copy % 3), 75 * Math.floor(copy / 3), big.waypoints.length];
    /** @type {(key: string, value: any) => any} */
    const moved = (key, value) => {
      if (key === 'points') return value.map((/** @type {number[]} */ [x, y]) => [x + dx, y + dy]);
      if (key === 'branches') return value.map((/** @type {number} */ index) => index + first);
      const shift = { x: dx, y: dy, next: first, previous: first }[key];
      return shift === undefined ? value : value + shift;
    };
    for (const list of lists) big[list].push(...JSON.parse(JSON.stringify(lot[list]), moved));
  }
  const { people, cars } = lot.traffic;
  return { ...big, traffic: { ...lot.traffic, people: people * copies, cars: cars * copies } };
}

/** Runs in the page. Reading a pixel back makes the browser paint, so that painting is timed too. */
export function timeFrames() {
  const request = window.requestAnimationFrame;
  const context = /** @type {HTMLCanvasElement} */ (document.getElementById('canvas')).getContext('2d');
  /** @type {number[]} */
  const times = [];
  window.requestAnimationFrame = (frame) =>
    request((now) => {
      const start = performance.now();
      frame(now);
      context?.getImageData(0, 0, 1, 1);
      times.push(performance.now() - start);
    });
  /** The longest frame since the last call, after some more, one of which answers the input just sent. */
  const longestFrame = async (frames = 2) => {
    for (let wait = 0; wait < frames; wait++) await new Promise((resolve) => request(resolve));
    return Math.max(0, ...times.splice(0));
  };
  Object.assign(window, { longestFrame });
}

/**
 * The median of the frames that answer each call of `action`, in milliseconds.
 * @param {Page} page
 * @param {(step: number) => Promise<unknown>} action
 */
export async function measure(page, action) {
  const times = [];
  for (let step = 0; step <= MOVES; step++) {
    await action(step);
    times.push(await page.evaluate('longestFrame()'));
  }
  return median(times.slice(1));
}

/**
 * The slowest frame during `action` and in the second after it, when the lot is saved, inspected or
 * painted sharp. It is the median of five tries.
 * @param {Page} page
 * @param {(attempt: number) => Promise<unknown>} action
 */
export async function slowest(page, action) {
  const times = [];
  for (let attempt = 0; attempt < 5; attempt++) {
    await action(attempt);
    times.push(await page.evaluate('longestFrame(60)'));
  }
  return median(times);
}

/**
 * @param {import('../harness.js').Bench} bench
 * @param {number} copies
 */
async function session(bench, copies) {
  const page = await bench.openApp('scene=parking&preset=hard&seed=1', devices.desktop);
  const file = JSON.parse(await page.evaluate('tiltyard.save()'));
  const layout = tiled(file.layout, copies);
  await page.evaluate(`tiltyard.load(${JSON.stringify(JSON.stringify({ ...file, layout }))})`);
  await button(page, 'Edit').click();
  await button(page, 'Show everything').click();
  await page.evaluate(timeFrames);
  await page.evaluate('longestFrame()');

  const { body } = layout.cars[0];
  const [x, y] = await page.evaluate(`tiltyard.toClient(${body.x}, ${body.y})`);
  await page.mouse.move(x, y);
  await page.evaluate('longestFrame()');
  await page.mouse.down();
  const drag = await measure(page, (step) => page.mouse.move(x + 10 + step, y));
  await page.mouse.up();
  const nudge = (/** @type {number} */ step) => page.keyboard.press(step % 2 ? 'ArrowUp' : 'ArrowDown');
  const [edit, afterEdit] = [await measure(page, nudge), await slowest(page, nudge)];
  const edited = JSON.parse(await page.evaluate('tiltyard.save()')).layout;
  if (edited.cars[0].body.x === body.x) throw new Error('The drag missed the car.');
  await page.keyboard.down('Space');
  await page.mouse.down();
  const pan = await measure(page, (step) => page.mouse.move(x + 3 * step, y - step));
  await page.mouse.up();
  await page.keyboard.up('Space');
  const zoom = await measure(page, (step) => page.mouse.wheel(0, step % 2 ? 40 : -40));
  const longZoom = await slowest(page, async () => {
    for (let step = 0; step < 24; step++) await page.mouse.wheel(0, step < 12 ? -100 : 100);
  });

  await button(page, 'Drive').click();
  await page.evaluate('tiltyard.pause(false), tiltyard.drive({ pedal: 0.3, steer: 0 })');
  const drive = await measure(page, async () => {});
  await page.close();
  return {
    'Parked cars': layout.cars.length,
    Drag: drag,
    'Finished edit': edit,
    'Slowest after an edit': afterEdit,
    Pan: pan,
    Zoom: zoom,
    'Slowest of a long zoom': longZoom,
    Drive: drive,
  };
}

/**
 * The example site in a field of kerbs: quarter circles of 12 stretches, and straight lines.
 * @param {any} lot
 */
function amongCurves(lot) {
  const curves = Array.from({ length: CURVES - lot.obstacles.length }, (_, index) => {
    const [x, y] = [5 * (index % 70) - 160, 30 + 5 * Math.floor(index / 70)];
    const angles = Array.from({ length: 13 }, (_, step) => (step * Math.PI) / 24);
    const points = angles.map((angle) => [x + 3 * Math.cos(angle), y + 3 * Math.sin(angle)]);
    return { kind: 'kerb', thickness: 0.1, points: index % 2 ? points : [points[0], points[12]] };
  });
  return { ...lot, obstacles: [...lot.obstacles, ...curves] };
}

/**
 * Drags in the site check, where each move asks the worker for a new plan.
 * @param {import('../harness.js').Bench} bench
 */
async function siteSession(bench) {
  const page = await bench.openApp('site=plan', devices.desktop);
  const file = JSON.parse(await page.evaluate('tiltyard.save()'));
  await page.evaluate(
    `tiltyard.load(${JSON.stringify(JSON.stringify({ ...file, layout: amongCurves(file.layout) }))})`,
  );
  await button(page, 'Journey').click();
  await button(page, 'Snapping').click();
  await page.evaluate(timeFrames);
  const drag = async (/** @type {number[]} */ from) => {
    const isPlanning = () => page.evaluate('tiltyard.state({ bodies: false }).site.answer === "planning"');
    while (await isPlanning()) await page.waitForTimeout(200);
    const [before, [x, y]] = [
      await page.evaluate('tiltyard.save()'),
      await page.evaluate(`tiltyard.toClient(${from})`),
    ];
    await page.mouse.move(x, y);
    await page.evaluate('longestFrame()');
    await page.mouse.down();
    const time = await measure(page, (step) => page.mouse.move(x, y - 10 - step));
    await page.mouse.up();
    await page.evaluate('longestFrame()');
    if (before === (await page.evaluate('tiltyard.save()'))) throw new Error('The drag missed.');
    return time;
  };
  const times = { 'a gate': await drag([16, 0]), 'a wall': await drag([22, 0]) };
  await page.close();
  return times;
}

/** @param {import('../harness.js').Bench} bench */
export default async function (bench) {
  for (const [name, time] of Object.entries(await siteSession(bench))) {
    bench.target(`Dragging ${name} in a site of ${CURVES} curves (ms a frame)`, time, { atMost: FRAME });
  }
  const [one, ten] = [await session(bench, 1), await session(bench, 10)];
  printTable('Milliseconds a frame at 1440×900, with the whole lot in view while editing', [one, ten]);
  for (const name of /** @type {const} */ (['Drag', 'Pan', 'Drive'])) {
    bench.target(`${name}, in ten times hard (ms a frame)`, ten[name], { atMost: FRAME });
  }
  for (const name of /** @type {const} */ ([
    'Finished edit',
    'Slowest after an edit',
    'Zoom',
    'Slowest of a long zoom',
  ])) {
    bench.target(`${name}, in ten times hard (ms a frame)`, ten[name], { atMost: 3 * FRAME, aim: FRAME });
  }
}
