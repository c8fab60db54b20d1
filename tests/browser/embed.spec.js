// www/embed/ on one origin, and the app in its frame on another.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST, serve } from '../../scripts/server.js';
import { MENU, button } from './controls.js';
import { App, expect, test as base } from './harness.js';

const test = base.extend({
  /** `await blog(address)` opens the example page with this in its frame, and gives the frame. */
  blog: async ({ page, site }, use, testInfo) => {
    const folder = testInfo.outputPath('blog');
    cpSync(join(DIST, 'embed'), folder, { recursive: true });
    const server = await serve(folder, { host: 'localhost' });
    const watcher = await App.on(page, 'http');
    await use(async (address) => {
      const html = readFileSync(join(DIST, 'embed/index.html'), 'utf8')
        .replace(/src="\.\.\/(index\.html#)([^"]*)"/, (_, file, own) => `src="${site.url}${file}${address ?? own}"`)
        .replace('</main>', '<div style="height: 3000px"></div></main>');
      writeFileSync(join(folder, 'index.html'), html);
      await page.goto(server.url);
      await expect(page.locator('#drop')).toBeEnabled();
      await page.evaluate(async () => {
        const { connect } = await import('./connect.js');
        window.call = await connect(document.querySelector('iframe'));
      });
      return Object.assign(page.frames()[1], { host: watcher });
    });
    server.close();
    watcher.expectNoErrors();
  },
});

const call = (page, ...args) => page.evaluate((args) => window.call(...args), args);
const tick = async (page) => (await call(page, 'state')).tick;

test('the example page scripts the app across two origins @phone @desktop', async ({ page, blog }) => {
  const frame = await blog();
  expect(new URL(frame.url()).hostname).not.toBe(new URL(page.url()).hostname);
  await frame.click('#start');
  await expect(frame.locator('#tabs button')).toHaveCount(0);
  await page.locator('#restitution').fill('0.8');
  await expect.poll(async () => (await call(page, 'state')).params.restitution).toBe(0.8);
  await page.click('#measure');
  await expect(page.locator('#result')).toContainText('a share of 0.64, and e² is 0.64');
});

test('a promise is awaited, and a bad call is answered by its error', async ({ page, blog }) => {
  await blog('embed=1&scene=parking&preset=easy&seed=1');
  expect(await call(page, 'plan')).toMatchObject({ found: true });
  await expect(call(page, 'step', -1)).rejects.toThrow('ticks');
  await expect(call(page, 'constructor')).rejects.toThrow('constructor');
  await expect(call(page, 'plan', { margin: -1 })).rejects.toThrow('margin');
});

test('it obeys its parent window alone, and only with embed=1', async ({ page, blog }) => {
  const frame = await blog('embed=1&scene=bead&paused=1');
  const message = { tiltyard: 1, id: 1, call: 'step', args: [5] };
  await page.evaluate(async (message) => {
    const sibling = document.body.appendChild(document.createElement('iframe'));
    sibling.contentWindow.eval(`parent.frames[0].postMessage(${JSON.stringify(message)}, '*')`);
  }, message);
  expect(await tick(page)).toBe(0);

  await frame.goto(frame.url().replace(/#.*/, '?plain#scene=bead&paused=1'));
  await frame.waitForFunction(() => window.tiltyard);
  await frame.evaluate(() => addEventListener('message', () => (window.delivered = true)));
  await page.evaluate((message) => frames[0].postMessage(message, '*'), message);
  await frame.waitForFunction(() => window.delivered);
  expect(await frame.evaluate(() => tiltyard.state().tick)).toBe(0);
});

test('it touches no storage and installs no service worker', async ({ page, blog }) => {
  await page.addInitScript(() => {
    window.touched = [];
    for (const name of ['getItem', 'setItem', 'removeItem', 'key'])
      Storage.prototype[name] = () => void window.touched.push(name);
    ServiceWorkerContainer.prototype.register = async () => window.touched.push('register');
  });
  const frame = await blog('embed=1&scene=parking&seed=1');
  await frame.click('#start');
  await call(page, 'load', await call(page, 'save'));
  await frame.click(button('bar.mute'));
  expect(await frame.evaluate(() => window.touched)).toEqual([]);
});

test('keys work after a click on the host page and then on the app', async ({ page, blog }) => {
  const frame = await blog('embed=1&scene=car&paused=1');
  await frame.click('#start');
  await page.click('h1');
  await frame.click('#canvas');
  await page.keyboard.down('ArrowDown');
  await expect
    .poll(() =>
      call(page, 'step', 10)
        .then(() => call(page, 'state'))
        .then(({ car }) => car.speed),
    )
    .toBeLessThan(0);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('until it is started, the wheel and keys scroll the host page', async ({ page, blog }) => {
  const frame = await blog('embed=1&scene=parking&seed=1');
  expect(await page.evaluate(() => [scrollY, document.activeElement.localName])).toEqual([0, 'body']);
  await frame.hover('#start-screen', { position: { x: 20, y: 200 } });
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(100);
  await page.keyboard.press('ArrowDown');
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
});

test('until it is started, a finger scrolls the host page @phone', async ({ page, blog }) => {
  const frame = await blog();
  const { x, y } = await page.locator('iframe').boundingBox();
  await frame.host.swipe([x + 20, y + 200], [x + 20, y + 50]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
});

test('it rests while off screen', async ({ page, blog }) => {
  const frame = await blog();
  await frame.click('#start');
  const isRunning = async () => {
    const before = await tick(page);
    await frame.host.frames(20);
    return (await tick(page)) > before;
  };
  for (const [top, running] of [
    [0, true],
    [2500, false],
    [0, true],
  ]) {
    await page.evaluate((top) => scrollTo(0, top), top);
    await expect.poll(isRunning).toBe(running);
  }
});

test('the snippet from Share runs on another origin, with leave to use the sensors and to copy', async ({
  app,
  another,
}) => {
  await app.open('scene=car&preset=cones&seed=3');
  await app.press(MENU);
  await app.press(button('panel.share'));
  const snippet = await app.page.locator('#share-embed').inputValue();

  const reader = await another();
  reader.url = 'http';
  await reader.page.goto(`${app.url.replace('127.0.0.1', 'localhost')}embed/`);
  await reader.evaluate((snippet) => (document.body.innerHTML = snippet), snippet);
  const frame = reader.page.frameLocator('iframe');
  await frame.locator('#start').click();
  const inside = await frame
    .locator('body')
    .evaluate(() => [tiltyard.state(), document.featurePolicy.allowedFeatures()]);
  expect(inside).toMatchObject([
    { scene: 'car', preset: 'cones', seed: 3 },
    expect.arrayContaining(['accelerometer', 'gyroscope', 'clipboard-write']),
  ]);
});
