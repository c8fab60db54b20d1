// The home screen and a level's result, played with real touches, tilt and keys.
import { button } from './controls.js';
import { expect, test } from './harness.js';

const tile = (title) => `.tile:has(strong:text-is("${title}"))`;
const HOME = `#tabs >> ${button('home.title')}`;

/** A lane in which lowering the phone's top wins. */
const LANE = JSON.stringify({
  tiltyard: 2,
  scene: 'bead',
  layout: {
    box: [0.5, 3],
    maze: { bead: { at: [0.25, 0.3], radius: 0.07 }, goal: { at: [0.25, 2.85], radius: 0.15 } },
  },
});

async function rollUp(app, slope) {
  await app.tilt(0, 0, 9.81);
  await app.press(button('bar.reset'));
  await app.frames(20);
  await app.tilt(0, -slope, Math.sqrt(9.81 ** 2 - slope ** 2));
  await expect(app.page.locator('.result.passed')).toBeVisible();
}

test('every tile is painted, fits the screen and is large enough to tap @phone @sideways @desktop', async ({
  app,
  page,
}) => {
  await app.open('', { start: false });
  await expect(page.locator('[data-preview]:not([data-painted])')).toHaveCount(0);
  const tiles = await app.evaluate(() =>
    [...document.querySelectorAll('.tile')].map((tile) => {
      const canvas = tile.querySelector('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const { left, right, height } = tile.getBoundingClientRect();
      return { colours: new Set(new Uint32Array(data.buffer)).size, fits: left >= 0 && right <= innerWidth, height };
    }),
  );
  expect(tiles.length).toBeGreaterThan(10);
  expect(tiles.filter(({ colours, fits, height }) => colours < 100 || !fits || height < 44)).toEqual([]);
  await expect(page.locator(tile('Tilt mazes'))).toBeInViewport();
});

test("a tile's tap unlocks sound and tilt, and Back and Home return to the tiles @phone", async ({ app, page }) => {
  await app.open('', { start: false, sensors: true });
  expect((await app.audio()).running).toBe(false);
  await app.press(tile('One bead'));
  await expect.poll(async () => (await app.audio()).running).toBe(true);
  await app.tilt(9.8, 0);
  await expect.poll(async () => (await app.state()).gravity[0]).toBeLessThan(-9);

  await page.goBack();
  await app.press(tile('Road puzzles'));
  expect((await app.state()).preset).toBe('puzzle');
  await app.press(HOME);
  await expect(page.locator('#start')).toHaveText('Continue');
  await app.press('#start');
  await expect(page.locator('#start-screen')).toBeHidden();

  await app.open('', { start: false });
  await app.press(button('home.continue'));
  expect((await app.state()).preset).toBe('puzzle');
});

test('the keyboard alone goes from a tile to the list of levels and home again', async ({ app, page }) => {
  await app.open('', { start: false });
  await page.keyboard.press('Tab');
  while (!(await page.locator('.tile:focus').count())) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect((await app.state()).preset).toBe('maze');
  await page.locator('.level-button').press('Enter');
  await expect(page.locator('.tile[aria-current=true]')).toContainText('1.');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Digit0');
  await expect(page.locator(tile('Tilt mazes'))).toBeVisible();
});

test('a win by tilting is sent as a link, and a friend beats it @phone', async ({ app, page, another }) => {
  await app.open('scene=bead', { sensors: true });
  await app.call('load', LANE);
  await rollUp(app, 0.8);
  await app.press(button('level.race'));
  const link = await page.locator('#race-link').inputValue();

  const friend = await another({ viewport: page.viewportSize(), hasTouch: true, isMobile: true });
  await friend.open(link, { sensors: true });
  await rollUp(friend, 2);
  await expect(friend.page.locator('.result')).toContainText('You beat their');
});
