import { readdirSync } from 'node:fs';
import { button } from './controls.js';
import { test, expect } from './harness.js';

const LEVELS = readdirSync(new URL('../../assets/levels/ladder', import.meta.url)).length;
const level = (number) => `scene=parking&preset=ladder&level=${number}&paused=1`;

/** The corners of the bay that are off the canvas, or under a control or the hint. */
function hiddenCorners(app) {
  return app.evaluate(() => {
    const covers = [...document.querySelectorAll('#hint, .chips > *, #wheel, [id^=pedal-]')];
    const inside = ([x, y], element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return x > left && x < right && y > top && y < bottom;
    };
    const corners = window.tiltyard.state().bay.map((corner) => window.tiltyard.toClient(...corner));
    const isOnCanvas = (corner) => document.elementFromPoint(...corner)?.tagName === 'CANVAS';
    return corners.filter((corner) => !isOnCanvas(corner) || covers.some((cover) => inside(corner, cover)));
  });
}

for (const lang of ['en', 'ko']) {
  test(`every short lot opens with the bay in view, in ${lang} @phone @sideways @desktop`, async ({ app }) => {
    await app.open(`${level(1)}&lang=${lang}`);
    const addresses = [
      ...Array.from({ length: LEVELS }, (_, index) => `preset=ladder&level=${index + 1}`),
      ...[1, 2, 3, 4, 5].map((day) => `preset=daily&seed=2027010${day}`),
      ...['easy', 'medium', 'hard'].map((preset) => `preset=${preset}&startNear=1&seed=5`),
    ];
    for (const address of addresses) {
      await app.evaluate((hash) => void (location.hash = hash), `scene=parking&${address}&lang=${lang}`);
      await app.frames(4);
      expect((await app.state()).preset).toBe(new URLSearchParams(address).get('preset'));
      expect.soft(await hiddenCorners(app), address).toEqual([]);
    }
  });
}

test('a thumb wins the first level, and the next one follows @phone @sideways', async ({ app, page }) => {
  await app.open(level(1));
  await app.touch(await app.centre('#pedal-forward .heel'));
  await app.step(990);
  await app.lift();
  expect(await app.step(90)).toMatchObject({ status: 'parked', score: 100 });
  await expect(page.locator('.result-heading .won')).toHaveCount(3);
  await app.press(button('level.next'));
  expect(await app.state()).toMatchObject({ status: 'driving', params: { level: 2 } });
});

test('the keys reverse into the fifth level, where the autopilot wins nothing', async ({ app, page }) => {
  await app.open(level(5));
  await page.keyboard.down('Shift');
  await page.keyboard.down('ArrowDown');
  await app.step(1140);
  await page.keyboard.up('ArrowDown');
  await page.keyboard.up('Shift');
  // Without steering, the car ends 35 cm off the bay's middle.
  expect(await app.step(90)).toMatchObject({ status: 'parked', score: 91 });
  await expect(page.locator('.result-heading .won')).toHaveCount(2);

  await app.press(page.locator('.result').getByRole('button', { name: 'Try again' }));
  await app.call('autopilot', true);
  expect(await app.step(3000)).toMatchObject({ status: 'parked' });
  await expect(page.locator('.result')).toContainText('wins no stars');
});
