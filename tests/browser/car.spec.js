import { button } from './controls.js';
import { test, expect } from './harness.js';

const LOCK = Math.PI / 6;

/** The point of a control that is `x` and `y` of the way from its middle to its right and its top. */
async function on(page, selector, x, y) {
  const box = await page.locator(selector).boundingBox();
  return [box.x + (box.width * (1 + x)) / 2, box.y + (box.height * (1 - y)) / 2];
}

test('keys drive, steer, brake and reverse', async ({ app, page: { keyboard } }) => {
  await app.open('scene=car&paused=1');
  for (const [forward, left] of [
    ['ArrowUp', 'ArrowLeft'],
    ['KeyW', 'KeyA'],
  ]) {
    await keyboard.down(forward);
    await keyboard.down(left);
    const { car } = await app.step(120);
    expect(car.speed).toBeCloseTo(2 + (0.67 * 4) / 2, 6);
    expect(car.steer).toBeCloseTo(LOCK, 9);
    expect(car.wheels[0]).toBeGreaterThan(car.wheels[1]);
    await keyboard.up(left);
    await keyboard.down('Space');
    expect((await app.step(30)).car).toMatchObject({ speed: 0, steer: 0 });
    await keyboard.up(forward);
    await keyboard.up('Space');
  }
  await keyboard.down('ArrowDown');
  expect((await app.step(60)).car.speed).toBeCloseTo(-1.335, 6);
});

test('the wheel and a pedal work under two fingers @phone @sideways', async ({ app, page }) => {
  await app.open('scene=car&paused=1');
  await app.touch(await on(page, '#wheel', 0, 0.8), 0);
  await app.touch(await on(page, '#pedal-forward', 0, 0.8), 1);
  await app.touch(await on(page, '#wheel', 0.8, 0), 0);
  let { car } = await app.step(120);
  expect(car.steer).toBeCloseTo(-0.75 * LOCK, 2);
  expect(car.speed).toBeGreaterThan(3);
  expect(car.yaw).toBeLessThan(-0.2);

  await app.touch(await on(page, '#pedal-forward', 0, -0.7), 1);
  expect((await app.step(180)).car.speed).toBe(0.5);
  await app.lift(1);
  await app.touch(await app.centre('#pedal-brake'), 1);
  ({ car } = await app.step(4));
  expect(car.speed).toBe(0);
  expect(car.steer).toBeCloseTo(-0.75 * LOCK, 2);
  await app.lift(0);
  expect((await app.step(1)).car.steer).toBe(0);
});

test('no way of losing a finger leaves a pedal held @phone', async ({ app, page }) => {
  await app.open('scene=car&paused=1');
  const losses = [
    () => app.cancelTouches(),
    () => app.touch([20, 120]).then(() => app.lift()),
    () => app.evaluate(() => dispatchEvent(new Event('blur'))),
    async () => {
      await app.call('open', { scene: 'bead' });
      await expect(page.locator('#pedal-back')).toHaveCount(0);
      await app.call('open', { scene: 'car' });
    },
  ];
  for (const [index, lose] of losses.entries()) {
    await app.touch(await app.centre('#pedal-back'));
    expect((await app.step(30)).car.speed).toBeLessThan(0);
    await lose();
    expect((await app.step(60)).car.speed).toBe(0);
    if (index >= 2) await app.lift();
  }
});

test('the controls fit the screen and leave the car clear @phone @sideways', async ({ app, page }) => {
  await app.open('scene=car&paused=1');
  const corners = await Promise.all((await app.state()).car.body.map((corner) => app.toClient(...corner)));
  for (const id of ['#wheel', '#pedal-brake', '#pedal-back', '#pedal-forward']) {
    await expect(page.locator(id)).toBeInViewport({ ratio: 1 });
    const { x, y, width, height } = await page.locator(id).boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    expect(corners.filter(([cx, cy]) => cx > x && cx < x + width && cy > y && cy < y + height)).toEqual([]);
  }
});

test('tilting the phone steers, upright and sideways @phone', async ({ app }) => {
  await app.open('scene=car&paused=1', { sensors: true });
  await app.tilt(6, 7.8);
  await app.press(button('param.tiltSteering'));
  expect((await app.step(70)).car.steer).toBeCloseTo(LOCK, 6);
  await app.tilt(-3, 9.3);
  expect((await app.step(120)).car.steer).toBeCloseTo(-LOCK / 2, 1);
  await app.rotate(90);
  await app.tilt(7.8, -6);
  expect((await app.step(120)).car.steer).toBeCloseTo(LOCK, 6);
});

test('a gamepad steers and drives by analogue, until it is unplugged', async ({ app, page }) => {
  // No browser can be given a virtual pad, so the page's view of one is replaced.
  await page.addInitScript(() => (navigator.getGamepads = () => [null, window.pad ?? null]));
  const hold = (stick, pressed) =>
    app.evaluate(
      (stick, pressed) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ value: pressed[index] ?? 0 }));
        window.pad = { mapping: 'standard', axes: [stick, 0, 0, 0], buttons };
      },
      stick,
      pressed,
    );
  await app.open('scene=car&paused=1');
  await hold(0.56, { 7: 0.3 });
  const { car } = await app.step(120);
  expect(car.speed).toBe(0.5);
  expect(car.steer).toBeCloseTo(-LOCK / 4, 6);
  await hold(-1, { 6: 1 });
  expect((await app.step(120)).car.speed).toBeLessThan(-3);
  await app.evaluate(() => (window.pad = null));
  expect((await app.step(180)).car).toMatchObject({ speed: 0, steer: 0 });
});

test('a gamepad in an unknown layout neither steers nor stops the autopilot', async ({ app, page }) => {
  await page.addInitScript(() => {
    navigator.getGamepads = () => [{ mapping: '', axes: [-1, 0], buttons: [{ value: 1 }] }];
  });
  await app.open('scene=parking&preset=easy&seed=1&paused=1');
  expect((await app.step(60)).car.steer).toBe(0);
  await app.call('autopilot', true);
  expect((await app.step(3600)).status).toBe('parked');
});

test('a thumb that slides from D to Brake brakes, and back again drives @phone @sideways', async ({ app, page }) => {
  await app.open('scene=car&paused=1');
  const [toe, brake] = [await on(page, '#pedal-forward', 0, 0.7), await on(page, '#pedal-brake', 0, 0)];
  await app.touch(toe);
  for (const end of [brake, [brake[0], toe[1]]]) {
    expect((await app.step(120)).car.speed).toBeGreaterThan(2);
    await app.swipe(toe, end, { lift: false });
    await expect(page.locator('#driving [data-held]')).toHaveId('pedal-brake');
    expect((await app.step(40)).car.speed).toBe(0);
    await app.swipe(end, toe, { lift: false });
  }
  await app.lift();
});

test('a slalom ends with its time, and only one through the gates is the best after a reload', async ({
  app,
  page,
}) => {
  await app.open('scene=car&preset=cones&paused=1');
  await page.keyboard.down('ArrowUp');
  expect((await app.step(600)).slalom).toMatchObject({ finished: true, hits: 6 });
  await page.keyboard.up('ArrowUp');
  await expect(page.locator('.result')).toContainText('+12.0 s');
  await expect(page.locator('.result')).toContainText('through every gate');

  await app.call('reset');
  const time = await app.evaluate(() => {
    for (;;) {
      const { car, slalom } = window.tiltyard.state();
      if (slalom.finished) return slalom.time;
      const goal = 12 + 2.2 * Math.cos((Math.max(car.x - 16, -5.5) / 11) * Math.PI);
      const steer = 3.5 * Math.sin(Math.atan((goal - car.y) / 3) - car.yaw);
      window.tiltyard.drive({ pedal: 0.55, steer: Math.max(-1, Math.min(1, steer)) });
      window.tiltyard.step(1);
    }
  });
  await app.reload();
  await expect(page.locator('#overlay')).toContainText(`Best ${time.toFixed(2)} s`);
});
