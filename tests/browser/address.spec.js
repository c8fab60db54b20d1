import { MENU } from './controls.js';
import { expect, test } from './harness.js';

test('the address picks the scene, preset, seed and parameters', async ({ app }) => {
  await app.open('scene=parking&preset=hard&seed=4294967295&paused=1');
  expect(await app.state()).toMatchObject({ scene: 'parking', preset: 'hard', seed: 2 ** 32 - 1, paused: true });
  await app.open('restitution=0.8&aim=pull');
  expect(await app.state()).toMatchObject({
    scene: 'bead',
    preset: 'single',
    params: { restitution: 0.8, aim: 'pull' },
  });
});

test('the seed is random when absent', async ({ app }) => {
  await app.open('scene=car', { start: false });
  const { seed } = await app.state();
  await app.open('scene=car', { start: false });
  expect((await app.state()).seed).not.toBe(seed);
});

test('a bad value is named on the page, as text, and the default is used', async ({ app, page }) => {
  const bad = ['scene=moon', 'preset=nine', 'seed=-1', 'seed=4294967296', 'paused=maybe', 'lang=xx', 'embed=perhaps'];
  bad.push('restitution=7', 'gravity=NaN', 'aim=<img src=x>', 'bounciness=1', 'show=gravity,warp');
  for (const pair of bad) {
    await app.open(pair, { start: false });
    const named = pair.startsWith('bounciness') ? 'bounciness' : pair.split(/[=,]/).at(-1);
    await expect(page.locator('#notices'), pair).toContainText(named);
    await expect(page.locator('#notices img')).toHaveCount(0);
    const params = { restitution: 0.6, gravity: 9.81, aim: 'push' };
    expect(await app.state(), pair).toMatchObject({ scene: 'bead', preset: 'single', paused: false, params });
  }
});

test('editing the address in place opens that scene', async ({ app, page }) => {
  await app.open('scene=bead');
  await page.goto(`${app.url}#scene=car&preset=cones`);
  await expect.poll(() => app.state()).toMatchObject({ scene: 'car', preset: 'cones' });
});

test('show limits the panel, whose controls set parameters that outlast a reload @phone @desktop', async ({
  app,
  page,
}) => {
  await app.open('scene=bead&show=gravity,drag');
  await app.press(MENU);
  const fields = page.locator('#dock input[type=text]');
  expect(await fields.evaluateAll((inputs) => inputs.map(({ name }) => name))).toEqual(['gravity', 'drag']);
  await fields.first().fill('1,62');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/gravity=1.62/);
  await app.reload();
  expect((await app.state()).params.gravity).toBe(1.62);
});

test.describe('in a Korean browser', () => {
  test.use({ locale: 'ko-KR' });

  test('the language follows the browser, then the address, then the switch', async ({ app, page }) => {
    await app.open('seed=x', { start: false });
    await expect(page.locator('html')).toHaveAttribute('lang', 'ko');
    await expect(page.locator('#notices')).toContainText(/[가-힣]/);
    await app.open('lang=en', { start: false });
    await expect(page.locator('#start')).toHaveText('Start');
    await app.press('#languages [lang=ko]');
    await expect(page.locator('#start')).toHaveText(/[가-힣]/);
  });
});
