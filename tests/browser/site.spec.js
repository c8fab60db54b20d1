// The site check, from a plan to a printed page.
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { button, field, list, toggle } from './controls.js';
import { expect, test } from './harness.js';
import { dxf, line, openFile, polyline } from './plans.js';
import { measured } from './printed.js';

const SCHEMA = JSON.parse(readFileSync(new URL('../../docs/scene.schema.json', import.meta.url), 'utf8'));
const SLOW = { timeout: 60_000 };
/** In metres: a fence with a gateway of 3.6 m on the road side, and a house. */
const FENCE = [
  [8, 0],
  [0, 0],
  [0, 22],
  [20, 22],
  [20, 0],
  [11.6, 0],
];
const HOUSE = [
  [1, 14],
  [12, 14],
  [12, 21],
  [1, 21],
];

const step = (name) => `#tabs >> ${button(`site.step.${name}`)}`;
const answer = (app) => app.page.locator('.site-answer');
const saved = async (app) => JSON.parse(await app.call('save'));
const status = async (app) => (await app.state({ bodies: false })).site.answer;

async function type(app, key, text) {
  await app.page.fill(field(key), text);
  await app.page.keyboard.press('Enter');
}

async function drag(app, from, to, options) {
  await app.frames(3);
  await app.swipe(await app.toClient(...from), await app.toClient(...to), options);
}

const tap = (app, point) => drag(app, point, point, { steps: 1 });

/** From the road to beside the house, and out again. `at` gives the lot's point for one of the plot. */
async function planJourney(app, at) {
  await app.press(button('site.next'));
  await app.page.selectOption(list('garage.vehicle'), 'suv');
  await app.press(button('site.next'));
  await app.press(button('editor.name.start'));
  await drag(app, at(18, -3.5), at(13, -3.5));
  await app.press(button('editor.name.target'));
  await drag(app, at(16, 17), at(16, 21));
  await app.press(button('editor.do.deselect'));
  await app.press(toggle('site.forwards'));
  await expect(answer(app)).toContainText('It can park and leave forwards.', SLOW);
  const { via, exit } = (await saved(app)).layout;
  for (const { x, y, gear } of [via[0], exit[0]]) {
    expect(Math.hypot(x - at(9.8, 0)[0], y - at(9.8, 0)[1]), 'from the gateway').toBeLessThan(0.8);
    expect(gear).toBe('forward');
  }
}

/** Fills in the title block, reloads, prints, and holds a ruler to the scale bar and the bay. */
async function printAfterReload(app, paper, size) {
  await type(app, 'site.clearance', '250 mm');
  await app.press(button('site.next'));
  await app.page.selectOption(list('drawing.paper'), paper);
  await type(app, 'sheet.address', '7 <Mill> Lane');
  const before = await saved(app);
  expect(new Ajv({ strictTypes: false, allowUnionTypes: true }).validate(SCHEMA, before)).toBe(true);
  await app.reload();
  await expect(app.page.locator(step('drawing'))).toHaveAttribute('aria-current', 'true');
  await expect(app.page.locator(button('drawing.print'))).toBeEnabled(SLOW);
  expect(await saved(app)).toEqual(before);
  await app.evaluate(() => document.querySelector('#print img').decode());

  const bytes = await app.page.pdf({ preferCSSPageSize: true });
  const printed = await measured(bytes);
  expect(printed.pages).toBe(1);
  printed.size.forEach((side, index) => expect(Math.abs(side - size[index])).toBeLessThan(0.5));
  for (const words of ['Plot 7', '7 <Mill> Lane', 'It can park and leave forwards.']) {
    expect(printed.text.replace(/\s/g, '')).toContain(words.replace(/\s/g, ''));
  }
  const [, bar, ratio] = printed.text.match(/([125]0*)\s?m\s?·\s?Scale\s?1:(\d+)/).map(Number);
  const onPaper = (metres) => (1000 * metres) / ratio;
  // The scale bar is drawn last.
  expect(Math.abs(printed.boxes.at(-1)[0] - onPaper(bar))).toBeLessThan(0.05);
  const { width, length } = before.layout.target.bay;
  const misses = printed.boxes.map(([across, up]) => Math.hypot(across - onPaper(width), up - onPaper(length)));
  expect(Math.min(...misses)).toBeLessThan(0.05);
  return bytes;
}

test('from a DXF to a printed page @phone @desktop', async ({ app, page }) => {
  const at = (x, y) => [198400 + x, 551200 + y];
  const millimetres = (point) => at(...point).map((it) => 1000 * it);
  const drawing = [
    polyline('FENCE', FENCE.map(millimetres)),
    polyline('A-WALL', HOUSE.map(millimetres), true),
    line('KERB', millimetres([-4, -7]), millimetres([24, -7])),
  ];
  await app.open('site=plan');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), app.press(button('site.plan.open'))]);
  await chooser.setFiles({ name: 'Plot 7.dxf', mimeType: '', buffer: Buffer.from(dxf(drawing, 4)) });
  await app.press(button('import.finish'));
  await planJourney(app, at);
  await printAfterReload(app, 'A4', [297, 210]);
});

test('from a picture to a printed page @phone', async ({ app }) => {
  // 30 pixels to the metre, with the plot's corner 120 pixels from the left and 240 from the bottom.
  const sketch = (lines) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 840, height: 960 });
    const context = Object.assign(canvas.getContext('2d'), { fillStyle: 'white', lineWidth: 5 });
    context.fillRect(0, 0, 840, 960);
    for (const points of lines) {
      context.stroke(new Path2D(`M${points.map(([x, y]) => [120 + 30 * x, 720 - 30 * y]).join('L')}`));
    }
    return canvas.toDataURL().split(',')[1];
  };
  await app.open('site=plan');
  await openFile(app, 'Plot 7.png', Buffer.from(await app.evaluate(sketch, [FENCE, [...HOUSE, HOUSE[0]]]), 'base64'));
  await expect(app.page.getByText('Set the scale:')).toBeVisible(SLOW);
  const onPicture = async () => {
    const { x, y, length } = (await saved(app)).layout.underlay.picture.at;
    return (east, north) => [x + ((east - 10) * length) / 28, y + ((north - 8) * length) / 28];
  };
  let at = await onPicture();
  await drag(app, at(0, 22), at(20, 22));
  await type(app, 'picture.length', '20 m');
  await app.press(button('picture.trace'));
  at = await onPicture();
  expect(Math.abs(at(20, 0)[0] - at(0, 0)[0] - 20)).toBeLessThan(0.2);

  await app.press(button('editor.name.wall'));
  for (const point of FENCE) await tap(app, at(...point));
  await app.press(button('editor.do.done'));
  await app.press(button('editor.name.block'));
  await drag(app, at(...HOUSE[0]), at(...HOUSE[2]));
  await planJourney(app, at);
  expect((await printAfterReload(app, 'A3', [420, 297])).includes('/Image')).toBe(true);
});

test('a drag plans again in a worker, and says what would do @desktop', async ({ app, page }) => {
  await app.open('site=journey');
  await expect(answer(app)).toContainText('It can park and leave forwards.', SLOW);
  expect(page.workers().map((it) => it.url().split('/').pop())).toEqual(['site-worker.js']);

  // The wall right of the gate is held 3 m to the left.
  await app.press(button('editor.do.snap'));
  await page.mouse.move(...(await app.toClient(22, 0)));
  await app.frames();
  await page.mouse.down();
  await app.evaluate(() => {
    const answers = (window.answers = []);
    const note = () => {
      answers.push(tiltyard.state({ bodies: false }).site.answer);
      requestAnimationFrame(note);
    };
    addEventListener('pointermove', () => requestAnimationFrame(() => setTimeout(note)), { once: true });
  });
  await page.mouse.move(...(await app.toClient(19, 0)));
  await expect(answer(app)).toContainText(/It would get through with a gate \d+\scm wider/, SLOW);
  expect(new Set(await app.evaluate(() => window.answers))).not.toContain('found');
  await page.keyboard.press('Escape');
  await app.frames();
  await page.mouse.up();
  await expect(answer(app)).toContainText('It can park and leave forwards.', SLOW);
});

test('it plans offline, and in the page where the worker cannot start', async ({ app, page, context, another }) => {
  await app.open('scene=bead');
  await expect.poll(() => app.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
  await context.setOffline(true);
  await app.open('site=journey');
  await expect.poll(() => status(app), SLOW).toBe('found');
  expect(page.workers()).toHaveLength(1);

  const other = await another({ serviceWorkers: 'block' });
  other.allowErrors(/Failed to load resource/);
  await other.page.context().route('**/site-worker.js', (route) => route.abort());
  await other.open('site=journey');
  await expect.poll(() => status(other), SLOW).toBe('found');
  expect(other.page.workers()).toHaveLength(0);
  await expect(answer(other)).toHaveText(await answer(app).textContent());
});

test('the keys alone draw a journey', async ({ app, page }) => {
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await app.frames();
    }
  };
  const tabTo = async (selector) => {
    for (let tabs = 0; tabs < 40 && !(await page.locator(selector).evaluate((it) => it.matches(':focus'))); tabs++) {
      await press('Tab');
    }
    await expect(page.locator(selector)).toBeFocused();
  };
  await app.open('site=plan');
  for (const selector of [button('site.plan.draw'), step('journey')]) {
    await tabTo(selector);
    await press('Enter');
  }
  await tabTo(toggle('site.forwards'));
  await press('Space');
  // A blank plot has no entrance.
  await expect(page.locator('#spoken')).toContainText('It can park and drive out to the gate.', SLOW);
  await tabTo('#canvas');
  await press(']', ']', ']', 'Shift+ArrowDown', 'Enter', 'ArrowLeft');
  expect((await saved(app)).layout.via).toHaveLength(2);
});
