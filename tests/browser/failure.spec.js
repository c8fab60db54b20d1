// The page is never just blank or frozen, and its security policy holds.
import { expect, test } from './harness.js';

test.use({ serviceWorkers: 'block' });

async function expectOfferOfReload(app, detail) {
  const { page } = app;
  await expect(page.locator('#fatal')).toBeVisible();
  await expect(page.locator('#fatal-detail')).toContainText(detail);
  await page.unrouteAll();
  await Promise.all([page.waitForEvent('load'), app.press('#reload')]);
  await app.press('#start');
  await expect(page.locator('#fatal')).toBeHidden();
  await expect.poll(async () => (await app.state()).tick).toBeGreaterThan(0);
}

const FAULTS = {
  'the wasm file is missing': ['**/*.wasm', { status: 404, body: 'Not found' }, /404|WebAssembly/],
  'the wasm file is cut off': ['**/*.wasm', { contentType: 'application/wasm', body: '\0asm\x01' }, /WebAssembly/],
  'its script is missing': ['**/tiltyard-*.js', { status: 404, body: 'Not found' }, /tiltyard-.*\.js/],
};

for (const [name, [file, response, detail]] of Object.entries(FAULTS)) {
  test(`it says so and offers a reload when ${name} @phone`, async ({ app, page }) => {
    app.allowErrors(/Failed to load resource/);
    await page.route(file, (route) => route.fulfill(response));
    await page.goto(app.url);
    await expectOfferOfReload(app, detail);
  });
}

test('it says so and offers a reload when the wasm file is damaged within', async ({ app, page }) => {
  await page.route('**/*.wasm', async (route) => {
    const response = await route.fetch();
    // Zeros may be valid code, which fails only when it is reached.
    await route.fulfill({ response, body: (await response.body()).fill(0xff, 100_000, 100_100) });
  });
  await page.goto(app.url);
  await expectOfferOfReload(app, /WebAssembly/);
});

test('a host that does not know the type of wasm still works', async ({ app, page }) => {
  await page.route('**/*.wasm', async (route) => {
    const body = await (await route.fetch()).body();
    await route.fulfill({ body, contentType: 'application/octet-stream' });
  });
  await app.open('paused=1');
  expect((await app.step(3)).tick).toBe(3);
});

test('a panic says so and offers a reload', async ({ app, page }) => {
  app.allowErrors(/panicked|unreachable/);
  await app.open();
  // The app relies on its own page, so the next frame panics.
  await page.locator('#canvas').evaluate((canvas) => canvas.removeAttribute('id'));
  await expectOfferOfReload(app, 'panicked');
});

test('the security policy refuses inline script and style, eval and other origins', async ({ app, page }) => {
  app.allowErrors(/Content Security Policy|left the app's folder/);
  await app.open('paused=1');
  const policy = await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  expect(policy).not.toMatch(/'unsafe-|\*|https?:/);
  await app.evaluate(() => {
    window.refused = new Set();
    addEventListener('securitypolicyviolation', (event) => window.refused.add(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    document.body.setAttribute('style', 'color: red');
    setTimeout('window.ran = true');
    // The test's own server under another name.
    fetch(location.href.replace('127.0.0.1', 'localhost')).catch(() => {});
  });
  await expect
    .poll(() => app.evaluate(() => [...window.refused].sort()))
    .toEqual(['connect-src', 'script-src', 'script-src-elem', 'style-src-attr']);
  expect(await app.evaluate(() => window.ran)).toBeUndefined();
});
