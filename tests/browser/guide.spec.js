// Show me, Will it fit?, the plots, the challenges and the QR code.
import jsQR from 'jsqr';
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { MENU, button, download, field, list, tab, toggle } from './controls.js';
import { expect, test } from './harness.js';

const CAR_SIZES = ['length', 'width', 'wheelbase', 'rearOverhang', 'turningCircle'];
/** Radians by which the wheel on the screen turns to full lock. */
const WHEEL_TURN = (2 * Math.PI) / 3;

const table = (csv) =>
  csv
    .trim()
    .split('\r\n')
    .map((row) => row.split(','));

/** What the browser's own XML parser makes of a drawing. */
function parseSvg(app, text) {
  // Parsed here, the drawing's own style comes under the page's policy.
  app.allowErrors(/inline style/);
  return app.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
    return {
      tags: [...new Set([...root.querySelectorAll('*')].map((element) => element.localName))].sort(),
      words: root.textContent,
      width: root.getAttribute('width'),
      bar: root.querySelector('#scale-bar').getAttribute('d'),
    };
  }, text);
}

async function openFit(app, address = '') {
  await app.open(`scene=parking&preset=easy&seed=1&paused=1${address}`);
  await app.press(`.guide-buttons >> ${button('guide.fit')}`);
  return app.page.locator('.fit-verdict');
}

async function type(app, sizes) {
  for (const [name, text] of Object.entries(sizes)) {
    await app.page.locator(field(`${CAR_SIZES.includes(name) ? 'vehicle' : 'fit'}.${name}`)).fill(text);
    await app.page.keyboard.press('Enter');
  }
}

const fact = (app, label) => app.page.locator('.facts div', { hasText: label }).locator('dd');

test('the fit check agrees with Blackburn on a typed car @phone @desktop', async ({ app }) => {
  const verdict = await openFit(app);
  await app.press(button('fit.roadside'));
  const car = { length: '4,689', width: '1942 mm', wheelbase: '2.8', rearOverhang: '92,9 cm', turningCircle: '9.515' };
  await type(app, { ...car, parkedWidth: '1,942', road: '8', margin: '0', gap: '6,03' });
  await expect(verdict).toContainText('It fits, in one move');
  await expect(fact(app, 'Least gap for one')).toHaveText('6.01 m');
  await type(app, { gap: '5,98' });
  await expect(verdict).toContainText(/It fits, in \d\smoves/, { timeout: 90_000 });
  await type(app, { gap: '4,5' });
  await expect(verdict).toContainText('Gap length: 19 cm too small');
  await expect(verdict).toBeInViewport();
});

test('the fit check opens on its verdict, its drawing and all of the car @phone @sideways @desktop', async ({
  app,
  page,
}) => {
  await expect(await openFit(app)).toContainText('It fits');
  for (const part of ['.fit-verdict', '.fit-drawing', list('garage.vehicle'), field('vehicle.turningCircle')]) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  }
  await expect(page.locator(MENU)).toHaveAttribute('aria-expanded', 'false');
});

test('feet and inches work, and an impossible car is refused with the reason', async ({ app, page }) => {
  const verdict = await openFit(app);
  await app.press('.fit >> role=button[name="ft"]');
  await expect(page.locator(field('vehicle.length'))).toHaveValue(`13' 9"`);
  await type(app, { wheelbase: `12' 6"` });
  await expect(verdict).toContainText("add up to more than the car's length");
  await expect(page.locator(button('fit.try'))).toBeDisabled();
  await type(app, { length: '16 ft 5 in', wheelbase: '118 in', turningCircle: '38', bayWidth: '9', bayLength: '18' });
  await expect(verdict).toContainText('It fits');
  await expect(fact(app, 'Room at each end')).toHaveText('9.5 in');
});

test('typing moves from field to field with Tab', async ({ app, page }) => {
  await openFit(app);
  await page.locator(field('fit.bayWidth')).selectText();
  for (const text of ['2,4', '4,8', '5,5']) {
    await page.keyboard.type(text, { delay: 30 });
    await page.keyboard.press('Tab');
  }
  await expect(page.locator(field('fit.margin'))).toBeFocused();
  await expect(page.locator('.fit-drawing')).toContainText(/2\.40\sm.*4\.80\sm.*5\.50\sm/);
});

test('a name stays text in the page and in both files, and the drawing is to scale', async ({ app, page }) => {
  const verdict = await openFit(app);
  const name = '<img src=x onerror=alert(1)> & "co"';
  await type(app, { name });
  await expect(verdict).toContainText('It fits');
  await expect(page.locator('.fit img')).toHaveCount(0);
  const file = await download(app, button('guide.saveSvg'));
  const svg = await parseSvg(app, file.text);
  expect(file.name).toMatch(/^[\w-]+\.svg$/);
  expect(svg.tags).toEqual(['clipPath', 'g', 'path', 'rect', 'style', 'text', 'title']);
  expect(svg.words).toContain(name);
  expect(svg.width).toBe('297mm');
  const [, metres, ratio] = svg.words.match(/(\d+) m · Scale 1:(\d+)/);
  const [from, , to] = svg.bar.match(/[\d.]+/g).map(Number);
  expect(to - from).toBeCloseTo((1000 * metres) / ratio, 1);
  const corners = file.text.match(/d="([^"]+)"[^>]*stroke="#d61742"/)[1].match(/-?[\d.]+/g);
  const spread = (axis) => {
    const values = corners.filter((_, index) => index % 2 === axis);
    return ((Math.max(...values) - Math.min(...values)) * ratio) / 1000;
  };
  expect([spread(0), spread(1)].sort()).toEqual([expect.closeTo(2.5, 2), expect.closeTo(5, 2)]);

  await type(app, { name: '=1+1' });
  const [header, ...rows] = table((await download(app, button('guide.saveCsv'))).text);
  expect(header.slice(0, 4)).toEqual(['name', 'distance (m)', 'x (m)', 'y (m)']);
  expect(new Set(rows.map(([cell]) => cell))).toEqual(new Set(["'=1+1"]));
});

test('the checked garage can be driven, and the autopilot gets the car in @phone', async ({ app }) => {
  const verdict = await openFit(app, '&lang=ko');
  await app.press(button('fit.garage'));
  await type(app, { length: '4,5' });
  await expect(verdict).toContainText('들어갑니다');
  await app.press(button('fit.try'));
  await app.call('pause', true);
  const [rear, front] = (await app.state()).car.body;
  expect(Math.hypot(front[0] - rear[0], front[1] - rear[1])).toBeCloseTo(4.5, 6);
  await app.press(button('guide.park'));
  expect(await app.step(4000)).toMatchObject({ status: 'parked', contacts: 0 });
});

async function showMe(app, address) {
  await app.open(`scene=parking&paused=1&${address}`);
  await app.press(button('guide.show'));
  await expect(app.page.locator('.guide-steps li').first()).toBeVisible();
}

/** Real keys, or two fingers on the wheel and a pedal. `wheel` takes a share of the lock. */
async function learnersControls(app, page) {
  if (await page.locator('#wheel').isVisible()) {
    const [x, y] = await app.centre('#wheel');
    const radius = (await page.locator('#wheel').boundingBox()).width * 0.38;
    const pedals = { 1: '#pedal-forward .heel', 0: '#pedal-brake', '-1': '#pedal-back .heel' };
    let [angle, pressed] = [0, null];
    const turnTo = (to) => app.touch([x - radius * Math.sin((angle = to)), y - radius * Math.cos(to)], 0);
    await turnTo(0);
    return {
      async wheel(share) {
        const goal = share * WHEEL_TURN;
        while (angle !== goal) await turnTo(Math.min(Math.max(goal, angle - 1), angle + 1));
      },
      async pedal(gear) {
        if (gear === pressed) return;
        if (pressed !== null) await app.lift(1);
        await app.touch(await app.centre(pedals[(pressed = gear)]), 1);
      },
    };
  }
  const hold = async (keys, wanted) => {
    for (const key of keys) await page.keyboard[key === wanted ? 'down' : 'up'](key);
  };
  await page.keyboard.down('Shift');
  return {
    wheel: (share, now) =>
      hold(
        ['ArrowLeft', 'ArrowRight'],
        share === 1 || share - now > 0.08 ? 'ArrowLeft' : share === -1 || now - share > 0.08 ? 'ArrowRight' : '',
      ),
    pedal: (gear) => hold(['ArrowDown', 'Space', 'ArrowUp'], ['ArrowDown', 'Space', 'ArrowUp'][gear + 1]),
  };
}

test('a learner who reads the card 0.4 s late parks by it @phone @desktop', async ({ app, page }) => {
  await showMe(app, 'preset=easy&seed=1');
  const controls = await learnersControls(app, page);
  const lock = (34.7 * Math.PI) / 180;
  const look = async () => (await app.frames(1), (await page.locator('.guide-now strong').allTextContents())[0] ?? '');
  const unread = ['', ''];
  let [state, share, mostTicks] = [await app.state(), 0, 0];
  const seen = new Set();
  while (state.status === 'driving' && state.tick < 6000) {
    unread.push(await look());
    seen.add(unread.at(-1));
    const [, amount, side, gear] = unread.shift().match(/^(\w+)%? (left|right|straight).*, (forward|reverse)/) ?? [];
    if (gear) share = ({ Full: 1, Slightly: 0.2, Wheels: 0 }[amount] ?? amount / 100) * (side === 'left' ? 1 : -1);
    const now = state.car.steer / lock;
    const isReady = gear && Math.abs(share - now) < (state.car.speed ? 0.5 : 0.12);
    await controls.wheel(share, now);
    await controls.pedal(isReady ? (gear === 'forward' ? 1 : -1) : 0);
    state = await app.step(12);
    mostTicks = Math.max(mostTicks, await page.locator('.guide-steps .done').count());
  }
  expect([...seen]).toContain('Stop now.');
  expect([...seen].filter((words) => words.startsWith('Stop!'))).toEqual([]);
  expect(mostTicks).toBeGreaterThan(0);
  expect(state).toMatchObject({ status: 'parked', contacts: 0, assisted: false });
  expect(state.score).toBeGreaterThanOrEqual(80);
});

test('the guide leaves the car and the bay in sight, and the run unchanged @phone @sideways', async ({ app }) => {
  await app.open('scene=parking&preset=easy&seed=3&paused=1');
  await app.call('drive', { pedal: 1 });
  await app.step(270);
  await app.call('drive', null);
  const state = await app.step(150);
  await app.press(button('guide.show'));
  await expect(app.page.locator('.guide-steps li').first()).toBeVisible();
  await app.frames(25);
  expect((await app.state()).hash).toBe(state.hash);
  for (const [x, y] of [...state.car.body, ...state.bay]) {
    const onTop = await app.evaluate((x, y) => document.elementFromPoint(x, y)?.tagName, ...(await app.toClient(x, y)));
    expect(onTop).toBe('CANVAS');
  }
});

test('the drawing prints on one A4 page of its own size', async ({ app, page }, testInfo) => {
  await expect(await openFit(app)).toContainText('It fits');
  const path = testInfo.outputPath('drawing.svg');
  writeFileSync(path, (await download(app, button('guide.saveSvg'))).text);
  await page.goto(pathToFileURL(path).href);
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
  const pages = [...pdf.matchAll(/MediaBox \[0 0 (\S+) (\S+)\]/g)];
  const millimetres = pages.map(([, ...points]) => points.map((it) => Math.round((it * 25.4) / 72)));
  expect(millimetres).toEqual([[297, 210]]);
  expect(await page.evaluate(() => document.styleSheets[0].cssRules[0].style.margin)).toBe('0px');
});

test('the present step gives its distance once, with the unit bound to the number @phone', async ({ app, page }) => {
  await showMe(app, 'preset=easy&seed=1');
  const text = await page.locator('.guide-now').textContent();
  expect(text.match(/[\d.]+\sm/g)).toEqual(['15.0\u00a0m']);
});

test('the plan is saved as a drawing and a table that ends in the bay @phone', async ({ app, page }) => {
  await showMe(app, 'preset=hard&seed=7');
  await app.press(button('guide.details'));
  const svg = await parseSvg(app, (await download(app, button('guide.saveSvg'))).text);
  for (const step of await page.locator('.guide-steps span').allTextContents())
    expect(svg.words).toContain(step.replaceAll('\u00a0', ' '));
  const [, ...rows] = table((await download(app, button('guide.saveCsv'))).text);
  const { car, bay } = await app.state();
  expect(rows[0].slice(1, 3).map(Number)).toEqual([expect.closeTo(car.x, 3), expect.closeTo(car.y, 3)]);
  const middle = [0, 1].map((axis) => (bay[0][axis] + bay[2][axis]) / 2);
  // The compact's rear axle is 1.35 m behind its middle.
  expect(Math.hypot(rows.at(-1)[1] - middle[0], rows.at(-1)[2] - middle[1])).toBeCloseTo(1.35, 2);
  await app.press(button('guide.close'));
  await expect(page.locator('.guide')).toHaveCount(0);
});

test('Park for me shows its steps, and Take over ends it @phone', async ({ app, page }) => {
  await app.open('scene=parking&preset=easy&seed=1&paused=1');
  await app.press(button('guide.park'));
  expect((await app.step(300)).assisted).toBe(true);
  await expect(page.locator('.guide-steps [aria-current]')).toHaveCount(1);
  await app.press(button('guide.takeOver'));
  expect((await app.step(200)).car.speed).toBe(0);
  await expect(page.locator('.guide')).toHaveCount(0);
});

test('plots follow the timeline, and the table holds the run @phone @desktop', async ({ app, page }) => {
  await app.open('scene=car&seed=1&paused=1');
  await app.call('drive', { pedal: 1, steer: 0.3 });
  const speeds = [(await app.step(60)).car.speed, (await app.step(120)).car.speed];
  await app.press(MENU);
  await app.press(button('panel.numbers'));
  const plot = page.locator('.plot', { hasText: 'Speed' }).first();
  const reading = async () => parseFloat(await plot.locator('b').first().textContent());
  const cursor = () => plot.locator('.cursor').evaluate((line) => line.getBBox().x);
  await expect.poll(reading).toBeCloseTo(speeds[1], 1);
  const end = await cursor();
  await app.call('seek', 60);
  await expect.poll(reading).toBeCloseTo(speeds[0], 1);
  expect(end - (await cursor())).toBe(120);
  const [header, ...rows] = table((await download(app, button('numbers.csv'))).text);
  expect(header.slice(0, 2)).toEqual(['Time (s)', 'Speed (m/s)']);
  expect(rows).toHaveLength(181);
  expect(rows[180].slice(0, 2).map(Number)).toEqual([3, expect.closeTo(speeds[1], 5)]);
});

test('formulas are live, a challenge is ticked, and the result is handed in', async ({ app, page, another }) => {
  await app.open('scene=parking&preset=easy&seed=1&paused=1');
  await app.press(MENU);
  await app.press(button('panel.learn'));
  await expect(page.locator('.challenges li')).toHaveCount(3);
  await expect(page.locator('.challenges .met')).toHaveCount(0);
  const atRest = await page.locator('.formulas').textContent();
  await app.press(tab('car'));
  await app.call('pause', true);
  await app.call('drive', { pedal: 0.7, steer: 0.52 });
  await app.step(1200);
  await expect(page.locator('.formula', { hasText: 'tan δ' }).first()).toContainText(/15\.6°.*10\.0\d*\sm/);
  expect(await page.locator('.formulas').textContent()).not.toBe(atRest);
  const met = await page.locator('.challenges .met span').allTextContents();
  expect(met).not.toEqual([]);
  await app.press(button('learn.handIn'));
  const teacher = await another();
  await teacher.open(await page.locator('#share-link').inputValue());
  await teacher.call('seek', (await app.state()).tick);
  await expect(teacher.page.locator('.challenges .met span')).toHaveText(met);
});

test('an independent reader gets the link from the QR code @phone @desktop', async ({ app, page }) => {
  await app.open('scene=car&seed=5&paused=1');
  await app.call('drive', { pedal: 1, steer: 0.5 });
  await app.step(30);
  await app.press(MENU);
  await app.press(button('panel.share'));
  await app.press(toggle('share.run'));
  await app.frames();
  const photo = await page.locator('.qr').screenshot();
  const { pixels, width, height } = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(image, 0, 0);
      return { pixels: new Uint8Array(context.getImageData(0, 0, width, height).data), width, height };
    },
    [...photo],
  );
  expect(jsQR(pixels, width, height)?.data).toBe(await page.locator('#share-link').inputValue());
});
