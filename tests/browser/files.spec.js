// Files, links, saved work and the timeline, as a person uses them.
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { button, download, nameScene, pick, showPanel, slider, toggle } from './controls.js';
import { expect, test } from './harness.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

test('the file of every preset, with its run, fits the schema', async ({ app }) => {
  const fits = new Ajv({ strictTypes: false, allowUnionTypes: true }).compile(
    JSON.parse(read('../../docs/scene.schema.json')),
  );
  await app.open('paused=1');
  for (const [, scene, list] of read('../../docs/parameters.md').matchAll(/## (\w+)\n\nPresets.*?: (.*)/g)) {
    for (const [, preset] of list.matchAll(/`(.+?)`/g)) {
      await app.call('open', { scene, preset, seed: 1 });
      await app.page.keyboard.press('ArrowUp');
      await app.call('step', 2);
      fits(JSON.parse(await app.call('save', { run: true })));
      expect(fits.errors, `${scene} ${preset}`).toBe(null);
    }
  }
  const example = /```json\n(.*?)```/s.exec(read('../../docs/files.md'))[1];
  await app.call('load', example);
  expect((await app.state()).box).toEqual([8, 5]);
  expect([fits(JSON.parse(example)), fits({ tiltyard: 1, scene: 'car', layout: {} })]).toEqual([true, false]);
});

test('a named scene is listed, downloads, and is back after a reload and in a new tab @phone @desktop', async ({
  app,
  page,
  another,
}) => {
  const name = '<img src=x onerror=alert(1)> =1+1';
  await app.open('scene=parking&preset=medium&seed=1&paused=1');
  await nameScene(app, name);
  await expect(page.locator('.saved li span')).toHaveText(name);
  await expect(page.locator('#app img')).toHaveCount(0);
  const saved = await app.call('save');
  expect(await download(app, button('files.download'))).toEqual({
    name: 'tiltyard-img-src-x-onerror-alert-1-1-1.json',
    text: saved,
  });
  await app.reload();
  expect(await app.call('save')).toBe(saved);
  const tab = await another({ tab: true });
  await tab.open();
  expect(await tab.call('save')).toBe(saved);
});

test('two tabs keep both versions of one scene', async ({ app, page, another }) => {
  await app.open('scene=car&paused=1');
  await nameScene(app, 'Shared');
  const tab = await another({ tab: true });
  await tab.open(page.url());
  await nameScene(app, 'First');
  await nameScene(tab, 'Second');
  await expect(tab.page.locator('.saved li span')).toHaveText(['Second', 'First']);
});

test('a picked or dropped file opens, and a bad one is named and changes nothing', async ({ app, page }) => {
  await app.open('scene=car&paused=1');
  await nameScene(app, 'Mine');
  const before = await app.call('save');
  await pick(app, 'next.json', '{"tiltyard": 3}');
  await expect(page.locator('#notices')).toContainText(/next\.json.*version 3/);
  expect(await app.call('save')).toBe(before);

  await pick(app, 'case.csv', '\ufeff0;0;0;9;4;0;1;3;4;8;6;8;5;9;;\r\n');
  await expect.poll(async () => (await app.state()).obstacles?.length).toBe(1);
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(['{"tiltyard": 1, "scene": "path", "name": "Dropped"}'], 'road.json'));
    return data;
  });
  await page.dispatchEvent('#canvas', 'drop', { dataTransfer });
  await expect(page.locator('.saved li span')).toHaveText(['Dropped', 'Untitled scene', 'Mine']);
});

test('with storage full, the page says so and offers the download', async ({ app, page }) => {
  await app.open('scene=car&paused=1');
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1;) {
      try {
        localStorage.setItem(key++, 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await nameScene(app, 'Precious');
  await expect(page.locator('#notices')).toContainText('storage is full');
  expect((await download(app, `#notices >> ${button('files.download')}`)).text).toBe(await app.call('save'));
});

test('a shared parking run replays in a fresh profile to the same state', async ({ app, page, another }) => {
  await app.open('scene=parking&preset=medium&seed=4&paused=1');
  await page.keyboard.down('ArrowUp');
  const { hash } = await app.step(45);
  await page.keyboard.up('ArrowUp');
  await showPanel(app, 'share');
  await app.press(toggle('share.run'));
  const viewer = await another();
  await viewer.open(await page.inputValue('#share-link'));
  await expect.poll(async () => (await viewer.state()).paused).toBe(true);
  expect(await viewer.state()).toMatchObject({ tick: 45, hash });
  await expect(viewer.page.locator('#notices')).toBeEmpty();
});

test("a teacher's link offers only the chosen settings @phone", async ({ app, page, another }) => {
  await app.open('scene=bead&gravity=1.62&paused=1');
  await showPanel(app, 'share');
  await app.press(toggle('share.limit'));
  await app.press(toggle('bead.param.restitution'));
  const pupil = await another();
  await pupil.open(await page.inputValue('#share-link'));
  await showPanel(pupil, 'settings');
  await expect(pupil.page.locator('#dock input')).toHaveCount(2);
  await pupil.page.fill('input[name=restitution]', '0,9');
  await pupil.page.keyboard.press('Enter');
  await pupil.reload();
  await showPanel(pupil, 'settings');
  await expect(pupil.page.locator('#dock input')).toHaveCount(2);
  expect((await pupil.state()).params).toMatchObject({ gravity: 1.62, restitution: 0.9 });
});

test('a change in the very moment before a reload is kept', async ({ app, page }) => {
  await app.open('scene=bead&seed=1&paused=1');
  const loaded = page.waitForEvent('load');
  await page.evaluate(() => {
    window.tiltyard.set('gravity', 3.7);
    location.reload();
  });
  await loaded;
  await app.press('#start');
  expect((await app.state()).params.gravity).toBe(3.7);
  expect(page.url()).toContain('gravity=3.7');
});

test('the timeline scrubs back, steps, and plays on exactly @phone @desktop', async ({ app, page }) => {
  await app.open('scene=path&preset=eight&seed=2&paused=1');
  const hashes = await app.evaluate(() =>
    Array.from({ length: 400 }, () => (window.tiltyard.step(1), window.tiltyard.state().hash)),
  );
  await app.press(slider('bar.timeline'));
  await expect.poll(async () => Math.abs((await app.state()).tick - 200)).toBeLessThan(20);
  await app.frames(10);
  const { tick, hash } = await app.state();
  expect(hash).toBe(hashes[tick - 1]);
  await app.press(button('bar.step'));
  await expect(page.locator(slider('bar.timeline'))).toHaveValue(String(tick + 1));
  expect((await app.step(399 - tick)).hash).toBe(hashes[399]);
});
