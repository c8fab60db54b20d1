// axe-core on every screen, in both languages.
import axe from 'axe-core';
import { expect, SCENES, test } from './harness.js';

const PANELS = ['numbers', 'learn', 'share', 'files'];

async function audit(app, screen) {
  await app.frames();
  if (!(await app.evaluate(() => 'axe' in window)))
    await app.devtools.send('Runtime.evaluate', { expression: axe.source });
  const found = await app.evaluate(async () => {
    await Promise.allSettled(
      document
        .getAnimations()
        .filter(({ effect }) => effect.getComputedTiming().endTime < 2000)
        .map(({ finished }) => finished),
    );
    const { violations } = await window.axe.run({ resultTypes: ['violations'], preload: false });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
  });
  expect.soft(found, screen).toEqual([]);
}

const action = (name, value) => `[data-action="${name}"]${value ? `[value="${value}"]` : ''}`;

for (const [language, device] of [
  ['en', '@desktop'],
  ['ko', '@phone'],
]) {
  for (const scene of SCENES) {
    test(`axe-core finds nothing in ${scene}, in ${language} ${device}`, async ({ app, page }) => {
      test.slow();
      await app.open(`scene=${scene}&seed=1&paused=1&lang=${language}`, { start: false });
      await audit(app, 'start screen');
      await app.press('#start');
      await app.step(60);
      await audit(app, 'paused');
      await app.call('pause', false);
      await audit(app, 'running');
      await app.call('pause', true);

      await app.press(action('app.toggle-panel'));
      if (await page.locator(action('app.more')).count()) await app.press(action('app.more'));
      await audit(app, 'settings');
      for (const panel of PANELS) {
        await app.press(`.dock-head ${action('app.panel', panel)}`);
        await audit(app, panel);
      }
      await app.press(action('app.panel', 'settings'));
      await app.press(action('app.panel', 'keys'));
      await audit(app, 'keys');

      if (scene !== 'car') {
        await app.press(action('app.edit'));
        await audit(app, 'editor');
      }
    });
  }

  test(`axe-core finds nothing in the parking helpers and verdict, in ${language} ${device}`, async ({ app }) => {
    await app.open(`scene=parking&preset=easy&seed=1&paused=1&lang=${language}`);
    await app.press(action('app.panel', 'fit'));
    await audit(app, 'will it fit');
    await app.press(`.dock-head ${action('app.panel')}`);
    await app.press(action('guide.show'));
    await expect(app.page.locator('#dock li').first()).toBeAttached();
    await audit(app, 'show me');
    await app.call('autopilot', true);
    await expect.poll(async () => (await app.step(1200)).status).toBe('parked');
    await audit(app, 'verdict');
  });

  test(`axe-core finds nothing in messages, an embedded app and a failure, in ${language} ${device}`, async ({
    app,
  }) => {
    await app.open(`embed=1&paused=1&gravity=x&lang=${language}`);
    await audit(app, 'embedded, with a warning');
    await app.evaluate(() => dispatchEvent(new CustomEvent('tiltyard:panic', { detail: 'A cause' })));
    await audit(app, 'failure');
  });
}

test('axe-core finds nothing in the embed example', async ({ app, page }) => {
  await page.goto(`${app.url}embed/`);
  await expect(page.locator('#drop')).toBeEnabled();
  await page.frames()[1].evaluate(axe.source);
  await audit(app, 'example');
});
