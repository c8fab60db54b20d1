import { button } from './controls.js';
import { expect, test } from './harness.js';

const running = (app) => expect.poll(async () => (await app.audio()).running).toBe(true);

/** Drops the bead afresh, and says how many sounds its first bounces start. */
async function soundsOfADrop(app) {
  const before = (await app.audio()).sounds;
  await app.call('reset');
  await app.step(90);
  return (await app.audio()).sounds - before;
}

test('audio is locked before the start button, and an impact sounds after it @phone @desktop', async ({ app }) => {
  await app.open('scene=bead&paused=1', { start: false });
  expect(await app.evaluate(() => navigator.userActivation.hasBeenActive)).toBe(false);
  expect(await soundsOfADrop(app)).toBe(0);
  expect((await app.audio()).running).toBe(false);

  await app.press('#start');
  await running(app);
  await app.frames();
  expect((await app.audio()).sounds, 'what fell while it was locked is not played now').toBe(0);
  expect(await soundsOfADrop(app)).toBeGreaterThan(0);
});

test('one key starts the app and unlocks audio', async ({ app, page }) => {
  await app.open('scene=bead&paused=1', { start: false });
  await page.keyboard.press('ArrowUp');
  await expect(page.locator('#start')).toBeHidden();
  await running(app);
});

test('sounds are dropped while audio is interrupted, and return with the next gesture @phone', async ({ app }) => {
  await app.open('scene=bead&paused=1');
  await running(app);
  await app.evaluate(() => window.heard.contexts[0].suspend());
  expect(await soundsOfADrop(app)).toBe(0);

  await app.touch([40, 200]);
  await app.lift();
  await running(app);
  await app.frames();
  expect((await app.audio()).sounds).toBe(0);
  expect(await soundsOfADrop(app)).toBeGreaterThan(0);
});

test('mute silences it, and is remembered', async ({ app }) => {
  await app.open('scene=bead&paused=1');
  await app.press(button('bar.mute'));
  await app.reload();
  await running(app);
  expect(await soundsOfADrop(app)).toBe(0);
  await app.press(button('bar.mute'));
  expect(await soundsOfADrop(app)).toBeGreaterThan(0);
});
