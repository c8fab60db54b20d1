// Importing a plan: a drawing, a picture or a page of a PDF.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import axe from 'axe-core';
import { DATA } from '../../benches/harness.js';
import { button, download, field, list, showPanel } from './controls.js';
import { expect, test } from './harness.js';
import { arc, dxf, estate, openFile, pdf, picture, plot } from './plans.js';

const SCHEMA = JSON.parse(readFileSync(new URL('../../docs/scene.schema.json', import.meta.url), 'utf8'));
const SLOW = { timeout: 60_000 };

function schemaErrors(file) {
  const ajv = new Ajv({ strictTypes: false, allowUnionTypes: true });
  ajv.validate(SCHEMA, file);
  return ajv.errors;
}

const saved = async (app) => JSON.parse(await app.call('save'));

const importPlan = (app, content, options) =>
  app.evaluate(
    (base64, options) =>
      tiltyard.importPlan(new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]), options),
    Buffer.from(content).toString('base64'),
    options,
  );

/** The channel that stands out on the canvas at a point of the world, or at its middle. */
async function hue(app, point) {
  await app.frames(3);
  const client = point ? await app.toClient(...point) : await app.centre('#canvas');
  const [red, green, blue] = await app.evaluate(([x, y]) => {
    const canvas = document.getElementById('canvas');
    const { left, top, width } = canvas.getBoundingClientRect();
    const ratio = canvas.width / width;
    return [...canvas.getContext('2d').getImageData((x - left) * ratio, (y - top) * ratio, 1, 1).data];
  }, client);
  return Object.entries({ red, green, blue }).find(([, it]) => 3 * it > red + green + blue + 120)?.[0] ?? 'grey';
}

async function expectAccessible(app) {
  await app.devtools.send('Runtime.evaluate', { expression: axe.source });
  const found = await app.evaluate(async () => (await window.axe.run({ preload: false })).violations);
  expect(found.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

/** Marks two points that are 10 m apart on the unscaled picture. */
async function setScale(app, length) {
  await expect(app.page.getByText('Set the scale:')).toBeVisible(SLOW);
  for (const x of [12, 22]) {
    await app.frames();
    await app.touch(await app.toClient(x, 6));
    await app.lift();
  }
  await app.page.fill(field('picture.length'), length);
  await app.page.keyboard.press('Enter');
}

const storedPictures = (app) => app.evaluate(() => window.tiltyardImages.count());

test('a DXF dropped on the home screen is set up, cropped and kept @phone @desktop', async ({ app, page }) => {
  await app.open('', { start: false });
  const drawing = dxf(
    plot(([x, y]) => [1000 * x + 2e8, 1000 * y + 5e8]),
    0,
  );
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], 'Plot 7.DXF'));
    return data;
  }, drawing);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expect(page.locator('#dock')).toContainText(/40.0\sm × 30.0\sm.*names no unit.*Skipped: text × 1/, SLOW);
  await expectAccessible(app);
  await page.selectOption(list('import.unit'), 'm');
  await expect(page.locator(button('import.finish'))).toBeDisabled();
  await page.selectOption(list('import.unit'), 'mm');
  await page.getByRole('combobox', { name: 'TREES' }).selectOption('kerb');

  await app.press(button('import.zoom-in'));
  const [from, to] = [await app.toClient(200034, 500008), await app.centre('#canvas')];
  await app.swipe(to, [2 * to[0] - from[0], 2 * to[1] - from[1]]);
  await app.press(button('import.crop'));
  await app.press(button('import.finish'));
  await app.reload();
  const { name, layout } = await saved(app);
  expect([name, layout.underlay.unit]).toEqual(['Plot 7', 0.001]);
  const points = layout.obstacles.flatMap((it) => it.points);
  expect(points).toContainEqual([200040, 500000]);
  expect(Math.min(...points.map(([x]) => x))).toBeGreaterThan(200010);
});

test('importPlan keeps arcs to 5 mm, and a fence leaves room to park inside it', async ({ app }) => {
  await app.open('paused=1');
  const drawing = dxf([plot(), arc('A-WALL', [20, -60], 55, 70, 110)]);
  const made = await importPlan(app, drawing, { solid: ['fence', 'A-WALL', 'KERB'] });
  expect(made).toMatchObject({ unit: 1, missing: [], skipped: [{ kind: 'text', count: 1 }] });
  const file = await saved(app);
  expect(schemaErrors(file)).toBe(null);
  const { points } = file.layout.obstacles.find((it) => it.points[0][1] < 0);
  points.slice(1).forEach(([x, y], index) => {
    const middle = [(x + points[index][0]) / 2 - 20, (y + points[index][1]) / 2 + 60];
    expect(Math.abs(Math.hypot(...middle) - 55)).toBeLessThan(0.005);
  });
  expect((await app.call('plan')).found).toBe(true);

  for (const [content, options, cause] of [
    [drawing, { solid: ['WALLS'] }, 'Its layers are: FENCE'],
    [drawing, { solid: 'KERB' }, 'a list of names'],
    [drawing, { unit: 0 }, 'unit'],
    [drawing, { unit: 1000 }, '2 km across'],
    [drawing.slice(0, 400), {}, 'cut short'],
    ['AC1032 and no more', {}, 'Save it as DXF'],
    ['hello', {}, 'no DXF'],
  ]) {
    await expect(importPlan(app, content, options)).rejects.toThrow(cause);
  }
  const huge = app.evaluate(() => tiltyard.importPlan(new Blob(['0\nSECTION\n', new Uint8Array(64e6)])));
  await expect(huge).rejects.toThrow('64 MB');
  expect(await saved(app)).toEqual(file);
});

test('the lots of the reference drawings match ezdxf within 0.5%', async ({ app }) => {
  const folder = join(DATA, 'dxf');
  test.skip(!existsSync(folder), 'There is no reference data.');
  await app.open('paused=1');
  for (const row of readFileSync(join(folder, 'expected.csv'), 'utf8').trim().split('\n').slice(1)) {
    const [name, ...cells] = row.split(',');
    const [, count, length, ...extent] = cells.map(Number);
    const content = readFileSync([join(folder, name), join(folder, 'public', name)].find(existsSync));
    const { layers, unit } = await importPlan(app, content, {});
    await importPlan(app, content, { solid: layers });
    const lines = (await saved(app)).layout.obstacles.map((it) => it.points.map((at) => at.map((it) => it / unit)));
    const stretches = lines.flatMap((it) => it.slice(1).map(([x, y], i) => Math.hypot(x - it[i][0], y - it[i][1])));
    expect(lines.length, name).toBe(count);
    expect(Math.abs(stretches.reduce((a, b) => a + b) / length - 1), name).toBeLessThan(0.005);
    extent.forEach((expected, index) => {
      const found = Math[index < 2 ? 'min' : 'max'](...lines.flat().map((point) => point[index % 2]));
      expect(Math.abs(found - expected), name).toBeLessThan(0.005 * (extent[2 + (index % 2)] - extent[index % 2]));
    });
  }
});

test('a 20 MB drawing shows progress, can be cancelled, and is cropped to the site', async ({ app, page }) => {
  test.slow();
  await app.open('scene=car&paused=1');
  const drawing = dxf(estate(240_000));
  expect(drawing.length).toBeGreaterThan(20e6);
  await openFile(app, 'town.dxf', drawing);
  await expect(page.locator('progress[value]')).toBeVisible(SLOW);
  await app.press(button('import.cancel'));
  await expect.poll(() => page.workers().length).toBe(0);
  expect((await app.state()).scene).toBe('car');

  await openFile(app, 'town.dxf', drawing);
  await expect(page.locator('#dock')).toContainText('zoom in on the site', SLOW);
  await page.mouse.move(...(await app.centre('#canvas')));
  for (let turn = 0; turn < 8; turn++) await app.press(button('import.zoom-in'));
  await app.press(button('import.crop'));
  await app.press(button('import.finish'));
  expect((await saved(app)).layout.obstacles.length).toBeGreaterThan(50);
});

test.describe('with no service worker between', () => {
  test.use({ serviceWorkers: 'block' });

  test('a reader that cannot be fetched can be tried again', async ({ app, page, context }) => {
    app.allowErrors(/Failed to load resource/);
    await app.open('paused=1');
    for (const [name, content, next] of [
      ['a.dxf', dxf(plot()), 'import.finish'],
      [
        'a.pdf',
        pdf([
          [1, 0, 0],
          [0, 1, 0],
        ]),
        'import.page.use',
      ],
    ]) {
      await context.setOffline(true);
      await openFile(app, name, content);
      await expect(page.locator('#dock')).toContainText('could not be downloaded');
      await context.setOffline(false);
      await app.press(button('import.retry'));
      await expect(page.locator(button(next))).toBeEnabled(SLOW);
    }
  });
});

test('a picture is scaled, turned and kept, and travels in a file but not in a link @phone @desktop', async ({
  app,
  page,
  another,
}) => {
  await app.open('paused=1');
  await openFile(app, 'scan.png', await picture(app, 800, 600));
  await setScale(app, '20 m');
  expect(Math.abs((await saved(app)).layout.underlay.picture.at.length - 80)).toBeLessThan(1);
  await expectAccessible(app);
  const [left, right] = [
    [-5.5, 35.5],
    [45.5, -5.5],
  ];
  expect([await hue(app, left), await hue(app, right)]).toEqual(['red', 'grey']);
  await page.fill(field('picture.turn'), '180');
  await page.keyboard.press('Enter');
  expect([await hue(app, left), await hue(app, right)]).toEqual(['grey', 'red']);

  const file = await app.call('save');
  expect(schemaErrors(JSON.parse(file))).toBe(null);
  await app.reload();
  expect(await app.call('save')).toBe(file);
  await expect.poll(() => hue(app, right)).toBe('red');

  const other = await another();
  await other.open(await app.call('link'));
  await expect(other.page.locator('#notices')).toContainText('links leave pictures out');
  await openFile(other, 'scan.json', file);
  await expect.poll(() => storedPictures(other)).toBe(1);
  await other.reload();
  expect(await other.call('save')).toBe(file);
});

test('a large photo is made smaller, and stands as its camera held it', async ({ app }) => {
  await app.open('paused=1');
  const photo = await picture(app, 6000, 4000, 'image/jpeg');
  // Exif with orientation 6: a quarter turn clockwise.
  const exif = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
  await openFile(app, 'photo.jpg', Buffer.concat([photo.subarray(0, 2), exif, photo.subarray(2)]));
  await expect.poll(() => hue(app, [20.3, 35.3]), SLOW).toBe('red');
  const size = await app.evaluate(
    async (url) => {
      const { width, height } = await window.tiltyardImages.decode(url);
      return [width, height];
    },
    (await saved(app)).image,
  );
  expect(size).toEqual([2731, 4096]);
});

test('a page of a PDF is chosen, and a damaged file is named', async ({ app, page }) => {
  await app.open('paused=1');
  await openFile(
    app,
    'plans.pdf',
    pdf([
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ]),
  );
  await expect.poll(() => hue(app), SLOW).toBe('red');
  await expectAccessible(app);
  await app.press(button('import.page.next'));
  await expect.poll(() => hue(app), SLOW).toBe('green');
  await app.press(button('import.page.use'));
  await setScale(app, '10');
  expect([await hue(app, [30.3, 3.3]), await storedPictures(app)]).toEqual(['green', 1]);

  await openFile(app, 'bad.pdf', '%PDF-1.4 and no more');
  await expect(page.locator('#notices')).toContainText('bad.pdf: The PDF is damaged', SLOW);
  await openFile(app, 'bad.png', (await picture(app, 80, 60)).subarray(0, 20));
  await expect(page.locator('#notices')).toContainText('bad.png: This browser can’t read');
});

test('a backup holds the pictures, and one that no scene names goes after a week', async ({ app, page, another }) => {
  await app.open('paused=1');
  for (const [index, width] of [300, 400].entries()) {
    await openFile(app, `scan ${index}.png`, await picture(app, width, 200));
    await expect.poll(() => storedPictures(app)).toBe(index + 1);
  }
  await app.open('scene=car&paused=1');
  await showPanel(app, 'files');
  const other = await another();
  await other.open('paused=1');
  await openFile(other, 'backup.json', (await download(app, button('files.backup'))).text);
  await expect.poll(() => storedPictures(other)).toBe(2);

  await app.press(page.getByRole('button', { name: 'Delete scan 0' }));
  for (const [days, left] of [
    [6, 2],
    [8, 1],
    [30, 1],
  ]) {
    await page.clock.setFixedTime(Date.now() + days * 864e5);
    await app.reload();
    await app.frames(10);
    await expect.poll(() => storedPictures(app)).toBe(left);
  }
});
