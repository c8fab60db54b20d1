// Installing, working offline and picking up a new build, on a host that lets browsers cache for ten minutes.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST, serve } from '../../scripts/server.js';
import { expect, test as base } from './harness.js';
import { dxf, plot } from './plans.js';

const test = base.extend({
  /** A copy of the site that the test may change and stop. */
  host: async ({ app }, use, testInfo) => {
    const folder = testInfo.outputPath('site');
    cpSync(DIST, folder, { recursive: true });
    const server = await serve(folder, { cacheControl: 'max-age=600' });
    app.url = server.url;
    await use({
      folder,
      async stop() {
        server.close();
        await app.devtools.send('Network.clearBrowserCache');
      },
    });
    server.close();
  },
});

const installed = (app) =>
  expect.poll(() => app.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
const cacheNames = (app) => app.evaluate(() => caches.keys());
const wasmName = (app) => app.evaluate(() => document.getElementById('app-wasm').href.split('/').pop());

/** Turns the site into another build, as Trunk would: a new name for the changed file, then the hook. */
function deploy(folder) {
  const wasm = readdirSync(folder).find((name) => name.endsWith('.wasm'));
  renameSync(join(folder, wasm), join(folder, 'newer.wasm'));
  const index = join(folder, 'index.html');
  writeFileSync(index, readFileSync(index, 'utf8').replaceAll(wasm, 'newer.wasm'));
  execFileSync('bash', ['scripts/finish-site.sh'], { env: { ...process.env, TRUNK_STAGING_DIR: folder } });
}

test('works offline after one visit, at any of its addresses', async ({ app, host }) => {
  await app.open();
  await installed(app);
  await host.stop();
  for (const address of ['#scene=path', 'index.html#scene=car', '?from=a-newsletter#scene=parking']) {
    await app.open(app.url + address);
    expect(address).toContain((await app.step(5)).scene);
  }
});

for (const loss of ['all of it', 'one file']) {
  test(`works offline again after a visit, when ${loss} has gone from its cache`, async ({ app, host }) => {
    const kept = () => app.evaluate(async () => Boolean(await caches.match(document.getElementById('app-wasm').href)));
    await app.open();
    await installed(app);
    await app.evaluate(async (all) => {
      const [name] = await caches.keys();
      await (all ? caches.delete(name) : (await caches.open(name)).delete(document.getElementById('app-wasm').href));
    }, loss === 'all of it');
    expect(await kept()).toBe(false);
    await app.reload();
    await expect.poll(kept).toBe(true);
    await host.stop();
    await app.open('scene=car&paused=1');
    expect((await app.step(5)).tick).toBe(5);
  });
}

test('an ordinary reload runs a new build, which then works offline', async ({ app, host }) => {
  await app.open('paused=1');
  await installed(app);
  const [old] = await cacheNames(app);
  await app.evaluate(() => caches.open('another site on this origin').then(() => {}));

  deploy(host.folder);
  await app.reload();
  expect(await wasmName(app)).toBe('newer.wasm');
  await expect.poll(() => cacheNames(app)).not.toContain(old);
  expect(await cacheNames(app)).toEqual(['another site on this origin', expect.stringContaining(app.url)]);

  await host.stop();
  await app.reload();
  expect(await wasmName(app)).toBe('newer.wasm');
  expect((await app.step(5)).tick).toBe(5);
});

test('the page and its files come from its own folder, and are all kept', async ({ app, page }) => {
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await app.open();
  await installed(app);
  const kept = await app.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(({ url }) => url);
  });
  expect(asked.filter((url) => url.endsWith('.wasm'))).toHaveLength(1);
  expect([app.url, ...kept]).toEqual(expect.arrayContaining(asked));
});

test('the browser would install it @phone', async ({ app }) => {
  await app.open();
  const { errors, data } = await app.devtools.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  const { installabilityErrors } = await app.devtools.send('Page.getInstallabilityErrors');
  // A test's profile is a private one, which no browser installs from.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  for (const { src, sizes } of JSON.parse(data).icons) {
    const size = await app.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.naturalWidth}x${image.naturalHeight}`;
    }, src);
    if (sizes !== 'any') expect(size).toBe(sizes);
  }
});

const loadPart = (app) =>
  app.evaluate(() =>
    window.tiltyardParts.load('pdf').then(
      (exports) => typeof exports.open,
      () => 'failed',
    ),
  );
const keptParts = (app) =>
  app.evaluate(async () => {
    const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return kept.flat().flatMap(({ url }) => url.match(/parts\/.*\/NOTICES.txt/) ?? []);
  });

test('a part is kept from its first use on, and through a new build', async ({ app, host }) => {
  await app.open('paused=1');
  await installed(app);
  expect(await keptParts(app)).toEqual([]);
  expect(await loadPart(app)).toBe('function');
  await expect.poll(() => keptParts(app)).toEqual([expect.stringContaining('pdf-')]);

  const old = readdirSync(join(host.folder, 'parts')).find((name) => name.startsWith('pdf-'));
  renameSync(join(host.folder, 'parts', old), join(host.folder, 'parts/pdf-newer'));
  const index = join(host.folder, 'index.html');
  writeFileSync(index, readFileSync(index, 'utf8').replace(old, 'pdf-newer'));
  deploy(host.folder);
  await app.reload();
  await expect.poll(() => keptParts(app)).toEqual(['parts/pdf-newer/NOTICES.txt']);

  await host.stop();
  await app.reload();
  expect(await loadPart(app)).toBe('function');
});

test('a drawing opens offline once one has been opened', async ({ app, host }) => {
  const importPlan = () => app.evaluate((text) => tiltyard.importPlan(new Blob([text])), dxf(plot()));
  await app.open('paused=1');
  await installed(app);
  const online = await importPlan();
  await expect.poll(() => keptParts(app)).toEqual([expect.stringContaining('cad-')]);
  await host.stop();
  await app.reload();
  expect(await importPlan()).toEqual(online);
});
