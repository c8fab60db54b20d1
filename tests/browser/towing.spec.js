// Driving with a trailer: the jackknife, the knob by each kind of control, the autopilot and the guide.
import { button } from './controls.js';
import { test, expect } from './harness.js';

const DOCK = 'scene=parking&preset=dock&seed=3&paused=1';
const CARAVAN = 'scene=parking&preset=caravan&seed=4&paused=1';
const KNOB = `#overlay >> ${button('towing.knob')}`;

function hitchAngle({ car }) {
  const turn = car.yaw - car.trailer.yaw;
  return Math.atan2(Math.sin(turn), Math.cos(turn));
}

test('a jackknife stops the caravan, says so, and is driven out of', async ({ app, page }) => {
  await app.open(CARAVAN);
  await page.keyboard.down('ArrowRight');
  await app.step(70);
  await page.keyboard.down('ArrowDown');
  const folded = await app.step(300);
  expect(folded.car).toMatchObject({ speed: 0, trailer: { jackknifed: true } });
  expect(hitchAngle(folded)).toBeCloseTo(1.1, 6);
  await expect(page.getByText('Jackknifed! Drive forward').first()).toBeVisible();
  await page.keyboard.up('ArrowDown');
  await page.keyboard.down('ArrowUp');
  const { car, contacts } = await app.step(100);
  expect([car.trailer.jackknifed, contacts]).toEqual([false, 0]);
});

test('the knob sends the trailer left by keys and by a gamepad', async ({ app, page }) => {
  await page.addInitScript(() => (navigator.getGamepads = () => [window.pad ?? null]));
  await app.open(DOCK);
  await page.keyboard.press('KeyN');
  await expect(page.locator(KNOB)).toHaveAttribute('aria-pressed', 'true');
  for (const key of ['ArrowLeft', 'ArrowDown']) await page.keyboard.down(key);
  const byKeys = await app.step(180);
  expect(byKeys.car.steer).toBeLessThan(0);
  expect(hitchAngle(byKeys)).toBeGreaterThan(0.1);

  await app.open(`${DOCK}&trailerKnob=1`);
  await app.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ value: Number(index === 6) }));
    window.pad = { mapping: 'standard', axes: [-1, 0, 0, 0], buttons };
  });
  expect(hitchAngle(await app.step(180))).toBeCloseTo(hitchAngle(byKeys), 6);
});

test('the touch wheel is the knob in reverse @phone', async ({ app, page }) => {
  await app.open(DOCK);
  await app.press(KNOB);
  const [x, y] = await app.centre('#wheel');
  await app.touch(await app.centre('#pedal-back .toe'), 1);
  await app.step(2);
  await expect(page.locator('#wheel .trailer')).toBeVisible();
  for (const point of [
    [x, y - 50],
    [x + 35, y - 35],
    [x + 50, y],
  ])
    await app.touch(point);
  expect(hitchAngle(await app.step(180))).toBeLessThan(-0.1);
});

test('Park for me parks the caravan, and again after a rewind', async ({ app }) => {
  await app.open(CARAVAN);
  await app.press(button('guide.park'));
  const reversing = await app.step(1100);
  expect(reversing.car.speed).toBeLessThan(0);
  const parked = await app.step(1500);
  expect(parked).toMatchObject({ status: 'parked', contacts: 0, score: 100 });
  await app.call('seek', 1100);
  expect((await app.state()).car).toEqual(reversing.car);
  expect((await app.step(1500)).car).toEqual(parked.car);
});

test('Show me says what each call does to the trailer', async ({ app, page }) => {
  await app.open(DOCK);
  await app.press(button('guide.show'));
  await expect(page.locator('.guide-why')).toContainText('trailer');
  await expect(page.locator('.guide-steps')).toContainText('Back the trailer round');
});
