// The drawing as SVG, on paper and as DXF, and the garage.
import { execFileSync } from 'node:child_process';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { button, download, field, list, showPanel } from './controls.js';
import { expect, test } from './harness.js';

const DRAWING = 'scene=parking&preset=driveway&site=drawing';
const NAME = '<b>"A&B" %%d \\U+00B0 ^J 우리 집';
const PYTHON = process.env.TILTYARD_PYTHON;

async function enter(app, key, text) {
  await app.page.locator(field(key)).fill(text);
  await app.page.keyboard.press('Enter');
}

/** A yard in survey coordinates, from a drawing in millimetres. */
function surveyedYard() {
  const [x, y] = [512_000, 4_180_000];
  const wall = [-12, 12].map((along) => [x + along, y + 3]);
  const layout = {
    start: { x: x - 8, y: y - 6, yaw: 0 },
    target: { bay: { x, y, yaw: Math.PI / 2, length: 5, width: 2.5 }, facing: 'against' },
    obstacles: [{ kind: 'wall', thickness: 0.2, points: wall }],
    underlay: { unit: 0.001, lines: [wall] },
  };
  return { wall, text: JSON.stringify({ tiltyard: 2, name: NAME, scene: 'parking', layout }) };
}

test('each paper prints as one page at the scale that it states', async ({ app, page }) => {
  await app.open(DRAWING);
  await enter(app, 'sheet.author', NAME);
  for (const [paper, width, height] of [
    ['A4', 297, 210],
    ['A3', 420, 297],
    ['Letter', 279.4, 215.9],
  ]) {
    await page.locator(list('drawing.paper')).selectOption(paper);
    await expect(page.locator('#sheet img')).toHaveAttribute('data-paper', paper);
    await page.locator('#print img').evaluate((image) => image.decode());
    const pdf = await getDocument(new Uint8Array(await page.pdf({ preferCSSPageSize: true }))).promise;
    expect(pdf.numPages).toBe(1);
    const sheet = await pdf.getPage(1);
    const millimetres = (points) => (points * 25.4) / 72;
    expect(sheet.view.slice(2).map(millimetres)).toEqual([expect.closeTo(width, 0), expect.closeTo(height, 0)]);
    const { items } = await sheet.getTextContent();
    const words = items.map((item) => item.str).join(' ');
    const [, metres, ratio] = words.match(/(\d+) m · Scale 1:(\d+)/);
    const middle = (figure) => {
      const { transform, width } = items.findLast((it) => it.str === figure && it.transform[4] < 200);
      return millimetres(transform[4] + width / 2);
    };
    expect(middle(metres) - middle('0')).toBeCloseTo((1000 * metres) / ratio, 1);
  }
  await app.reload();
  await expect(page.locator('#sheet img')).toHaveAttribute('data-paper', 'Letter');
  await expect(page.locator(field('sheet.author'))).toHaveValue(NAME);
  expect((await download(app, 'role=button[name="SVG"]')).text).toBe(await app.call('export', 'svg'));
});

test('no two texts of a sheet overlap in the browser’s own fonts', async ({ app, browser }) => {
  const viewer = await browser.newPage();
  for (const address of [DRAWING, 'scene=parking&preset=hard&seed=3&paused=1&lang=ko']) {
    await app.open(address);
    await viewer.setContent(await app.call('export', 'svg'));
    const overlaps = await viewer.evaluate(() => {
      const boxes = [...document.querySelectorAll('text')].map((text) => {
        const { left, right, top, bottom } = text.getBoundingClientRect();
        // A line's box has room above and below its letters.
        return { words: text.textContent, left, right, top: top + 2, bottom: bottom - 2 };
      });
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const pairs = boxes.flatMap((a, index) => boxes.slice(0, index).map((b) => [a, b]));
      return { count: boxes.length, pairs: pairs.filter(([a, b]) => meet(a, b)) };
    });
    expect(overlaps.count).toBeGreaterThan(40);
    expect(overlaps.pairs).toEqual([]);
  }
  await viewer.close();
});

test('ezdxf finds no fault in the DXF, which lies over its source', async ({ app }) => {
  test.skip(!PYTHON, 'ezdxf is not installed');
  const { wall, text } = surveyedYard();
  await app.open('scene=parking&paused=1');
  await app.call('load', text);
  const plan = await app.call('plan');
  const input = await app.call('export', 'dxf');
  const found = JSON.parse(execFileSync(PYTHON, [`${import.meta.dirname}/audit_dxf.py`], { input }));
  expect(found).toMatchObject({ faults: [], undeclared: [], unit: 4 });
  expect(found.lines['SITE-PLAN']).toEqual(wall.map((point) => point.map((it) => expect.closeTo(it * 1000, 3))));
  for (const layer of ['CLEARANCE-ENVELOPE', 'WHEELS-FORWARD', 'WHEELS-REVERSE', 'VEHICLE-OUTLINES', 'DIMENSIONS']) {
    expect(found.lines[layer].length, layer).toBeGreaterThan(3);
  }
  // The parked car's rear bumper is the envelope's topmost point.
  const top = Math.max(...found.lines['BODY-ENVELOPE'].map(([, y]) => y));
  expect(top).toBeCloseTo((plan.poses.at(-1)[1] + 0.745) * 1000, -1);
  expect(found.texts.map((it) => it.replaceAll('\u200b', '')).join('\n')).toContain(NAME);
});

test('export follows the last plan, plans by itself, and refuses what it cannot do', async ({ app }) => {
  await app.open('scene=parking&preset=easy&seed=1&paused=1');
  const rows = async () => (await app.call('export', 'csv')).trim().split('\r\n').length - 1;
  expect(await rows()).toBe((await app.call('plan')).poses.length);
  expect(await app.call('export', 'svg')).not.toContain('Design speed');
  const rolling = await app.call('plan', { speed: 1.4 });
  expect(await rows()).toBe(rolling.poses.length);
  expect(await app.call('export', 'svg')).toMatch(/Design speed[^]*>5 km\/h \(1\.4 m\/s\)/);
  await app.call('open', { preset: 'easy', seed: 2 });
  expect(await app.call('export', 'svg')).not.toContain('Design speed');
  await expect(app.call('export', 'pdf')).rejects.toThrow(/kind.*svg/);
  await app.call('open', { scene: 'bead' });
  await expect(app.call('export', 'svg')).rejects.toThrow(/bead/);
  await app.call('step', 30);
  expect(await app.call('export', 'run')).toMatch(/^Time.*\r\n\d/i);
});

test('a vehicle of one’s own is driven, kept and offered in the fit check @phone', async ({ app, page }) => {
  await app.open('scene=parking&preset=easy&seed=1&paused=1');
  await showPanel(app, 'settings');
  await app.press(button('garage.open'));
  await page.locator(list('garage.vehicle')).selectOption('van');
  await enter(app, 'vehicle.length', '6,2');
  await enter(app, 'garage.name', NAME);
  await app.reload();
  const [rear, front] = (await app.state()).car.body;
  expect(Math.hypot(front[0] - rear[0], front[1] - rear[1])).toBeCloseTo(6.2, 6);
  await app.press(`.guide-buttons >> ${button('guide.fit')}`);
  await expect(page.locator(`${list('garage.vehicle')} >> option:checked`)).toHaveText(NAME);
  await expect(page.locator('.fit-verdict')).toContainText('Bay length');
});
