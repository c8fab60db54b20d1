// The frame loop, on a display whose frames and clock the test hands out.
import { PAUSE, button } from './controls.js';
import { expect, test } from './harness.js';

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    let [now, waiting] = [1000, []];
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.showFrames = (count, milliseconds) => {
      while (count--) {
        now += milliseconds;
        const due = waiting;
        waiting = [];
        for (const callback of due) callback(now);
      }
    };
  }),
);

const showFrames = (app, count, hertz) => app.evaluate((...args) => window.showFrames(...args), count, 1000 / hertz);
const tick = async (app) => (await app.state()).tick;

async function open(app, address = 'scene=bead&seed=1') {
  await app.open(address);
  await showFrames(app, 1, 1e9);
}

test('displays at 30, 60, 120 and 144 Hz give the same state at the same tick and time', async ({ app }) => {
  const hashes = new Set();
  for (const hertz of [30, 60, 120, 144]) {
    await open(app);
    await showFrames(app, hertz, hertz);
    expect(Math.abs((await tick(app)) - 60), `at ${hertz} Hz`).toBeLessThanOrEqual(1);
    hashes.add((await app.step(70 - (await tick(app)))).hash);
  }
  expect(hashes.size).toBe(1);
});

test('at 120 Hz every frame shows a new picture', async ({ app }) => {
  await open(app);
  await showFrames(app, 15, 60);
  const pictures = new Set();
  for (let frame = 0; frame < 4; frame++) {
    await showFrames(app, 1, 120);
    pictures.add(await app.evaluate(() => document.getElementById('canvas').toDataURL()));
  }
  expect(pictures.size).toBe(4);
});

test('after ten seconds in another tab it goes on from where it was', async ({ app }) => {
  await open(app);
  await showFrames(app, 10, 60);
  const before = await tick(app);
  await app.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
  await showFrames(app, 1, 1 / 10);
  expect(await tick(app)).toBe(before);
  await showFrames(app, 10, 60);
  expect(Math.abs((await tick(app)) - before - 10)).toBeLessThanOrEqual(1);
});

test('nothing runs before the start button, nor after it with paused=1', async ({ app }) => {
  await app.open('scene=bead', { start: false });
  await showFrames(app, 10, 60);
  expect(await tick(app)).toBe(0);
  await open(app, 'scene=bead&paused=1');
  await showFrames(app, 10, 60);
  expect(await app.state()).toMatchObject({ tick: 0, paused: true });
});

test('slow motion, pause, single step and reset', async ({ app }) => {
  await open(app);
  const { hash } = await app.state();
  await app.press(button('bar.slow'));
  await showFrames(app, 42, 60);
  expect(await tick(app)).toBe(10);
  await app.press(PAUSE);
  await showFrames(app, 20, 60);
  expect(await tick(app)).toBe(10);
  await app.press(button('bar.step'));
  expect(await tick(app)).toBe(11);
  await app.press(button('bar.reset'));
  expect(await app.state()).toMatchObject({ tick: 0, hash });
});
