import { PAUSE, button } from './controls.js';
import { test, expect } from './harness.js';

const EASY = 'scene=parking&preset=easy&seed=3&paused=1';
/** The compact's, and from its rear axle to its middle. */
const [WHEELBASE, TO_MIDDLE] = [2.58, 1.35];

/** Runs ticks until a field of the car reaches `goal`. */
function until(app, field, goal) {
  return app.evaluate(
    (field, goal) => {
      const left = () => goal - window.tiltyard.state({ bodies: false }).car[field];
      const way = Math.sign(left());
      for (let ticks = 0; left() * way > 1e-9; ticks++) {
        if (ticks > 4000) throw new Error(`${field} stayed ${left()} from ${goal}`);
        window.tiltyard.step(1);
      }
    },
    field,
    goal,
  );
}

/** Creeps up the aisle, turns in at full lock and straightens, with the given hands. */
async function parkNoseFirst(app, hands) {
  const { car, bay } = await app.state();
  const [x, y] = [0, 1].map((axis) => (bay[0][axis] + bay[2][axis]) / 2);
  const side = Math.sign(y - car.y);
  await hands.creep();
  await until(app, 'x', x - WHEELBASE / Math.tan(car.lock));
  await hands.stop();
  await hands.turn(side);
  await until(app, 'steer', side * car.lock);
  await hands.creep();
  // Unwinding the wheel on the move turns the car the last 4°.
  await until(app, 'yaw', (side * 86 * Math.PI) / 180);
  await hands.straighten(side);
  await until(app, 'y', y - side * TO_MIDDLE);
  await hands.stop();
  return app.step(70);
}

function keys(app, { keyboard }) {
  const arrow = (side) => (side > 0 ? 'ArrowLeft' : 'ArrowRight');
  return {
    async creep() {
      await keyboard.down('Shift');
      await keyboard.down('ArrowUp');
    },
    async stop() {
      await keyboard.up('ArrowUp');
      await keyboard.up('Shift');
      await keyboard.down('Space');
      await app.step(5);
      await keyboard.up('Space');
    },
    turn: (side) => keyboard.down(arrow(side)),
    async straighten(side) {
      await keyboard.up(arrow(side));
      await keyboard.down(arrow(-side));
      await until(app, 'steer', 0);
      await keyboard.up(arrow(-side));
    },
  };
}

async function fingers(app, page) {
  const [wheel, pedal] = await Promise.all(['#wheel', '#pedal-forward .heel'].map((it) => app.centre(it)));
  const radius = (await page.locator('#wheel').boundingBox()).width * 0.38;
  const rim = (degrees) => {
    const angle = (degrees * Math.PI) / 180;
    return [wheel[0] - radius * Math.sin(angle), wheel[1] - radius * Math.cos(angle)];
  };
  return {
    creep: () => app.touch(pedal, 1),
    async stop() {
      await app.lift(1);
      await app.touch(await app.centre('#pedal-brake'), 1);
      await app.step(5);
      await app.lift(1);
    },
    async turn(side) {
      for (const degrees of [0, 60, 122]) await app.touch(rim(side * degrees));
    },
    async straighten(side) {
      for (const degrees of [60, 2]) await app.touch(rim(side * degrees));
      await until(app, 'steer', 0);
    },
  };
}

test('parks in easy by keys alone, and keeps the best score', async ({ app, page }) => {
  await app.open(EASY);
  await app.evaluate(() => void window.tiltyard.on('parked', (event) => (window.parked = event)));
  expect(await parkNoseFirst(app, keys(app, page))).toMatchObject({ status: 'parked', score: 100, contacts: 0 });
  expect(await app.evaluate(() => window.parked)).toMatchObject({ score: 100 });
  await expect(page.locator('.deductions li')).toHaveCount(5);
  await expect(page.locator('#spoken')).toContainText('Score 100');

  await app.reload();
  const dawdled = await app.step(7200).then(() => parkNoseFirst(app, keys(app, page)));
  expect(dawdled).toMatchObject({ status: 'parked', score: 90 });
  await expect(page.locator('.result')).toContainText('10 points for each full 120 s');
  await expect(page.locator('.result')).toContainText('Your best here: 100');
});

test('parks in easy by touch, then takes the same lot or a new one @phone @sideways', async ({ app, page }) => {
  await app.open(EASY);
  const start = await app.state();
  expect(await parkNoseFirst(app, await fingers(app, page))).toMatchObject({ status: 'parked', score: 100 });
  await app.lift();
  await expect(page.getByRole('button', { name: 'New lot' })).toBeInViewport({ ratio: 1 });
  await app.press(page.getByRole('button', { name: 'Try again' }));
  expect(await app.state()).toMatchObject({ status: 'driving', seed: 3, bay: start.bay });

  await app.call('pause', true);
  await app.call('autopilot', true);
  await app.step(7200);
  await expect(page.locator('.result')).toContainText('no best score');
  await app.press(page.getByRole('button', { name: 'New lot' }));
  expect((await app.state()).seed).not.toBe(3);
});

test('hitting a car fails, and the car stops at it', async ({ app, page }) => {
  await app.open('scene=parking&preset=medium&seed=3&paused=1');
  await app.evaluate(() => void window.tiltyard.on('failed', (event) => (window.failed = event)));
  await page.keyboard.down('ArrowUp');
  const { car, status, contacts } = await app.step(900);
  expect([status, contacts, car.speed]).toEqual(['failed', 1, 0]);
  expect(await app.evaluate(() => window.failed)).toMatchObject({ reason: 'car' });
  await expect(page.locator('.result')).toContainText('you hit a car');
  await expect(page.locator('.result .tip')).toBeVisible();
});

test('the taps that follow a crash leave the verdict standing @phone', async ({ app, page }) => {
  await app.open('scene=parking&preset=medium&seed=3&paused=1');
  await app.call('drive', { pedal: 1 });
  await app.step(900);
  const newLot = page.locator(button('parking.newLot'));
  // Held at its start, the guard does not depend on how fast this machine is.
  await newLot.evaluate(({ parentElement }) => {
    parentElement.style.animationPlayState = 'paused';
    parentElement.style.animationName = 'none';
    void parentElement.offsetHeight;
    parentElement.style.animationName = '';
  });
  await page.touchscreen.tap(...(await app.centre(button('parking.newLot'))));
  expect(await app.state()).toMatchObject({ status: 'failed', seed: 3 });
  await newLot.evaluate(({ parentElement }) => parentElement.getAnimations()[0].finish());
  await newLot.tap();
  expect((await app.state()).seed).not.toBe(3);
});

const BROKEN_STORAGE = {
  missing: () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Denied', 'SecurityError');
      },
    }),
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  },
};

for (const [fault, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`the game goes on, best score and all, with storage ${fault}`, async ({ app, page }) => {
    await page.addInitScript(breakStorage);
    await app.open(EASY);
    await parkNoseFirst(app, keys(app, page));
    await expect(page.locator('.result')).toContainText('Your best here: 100');
    await app.press(page.getByRole('button', { name: 'Try again' }));
    expect((await app.state()).status).toBe('driving');
  });
}

test('the camera zooms by wheel and turns with the car', async ({ app, page }) => {
  await app.open(EASY);
  const side = async () => {
    const [rear, front] = await Promise.all((await app.state()).car.body.map((corner) => app.toClient(...corner)));
    return [front[0] - rear[0], front[1] - rear[1]];
  };
  const [length] = await side();
  await page.mouse.move(700, 450);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await side())[0]).toBeGreaterThan(length * 1.2);
  await page.keyboard.press('KeyC');
  await app.step(1);
  const [across, down] = await side();
  expect(across).toBeCloseTo(0, 3);
  expect(down).toBeLessThan(-length);
});

test('two fingers on the lot zoom @phone', async ({ app }) => {
  await app.open(EASY);
  const metre = async () => (await app.toClient(1, 0))[0] - (await app.toClient(0, 0))[0];
  const before = await metre();
  await app.touch([140, 330], 0);
  await app.swipe([200, 330], [260, 330], { finger: 1 });
  expect((await metre()) / before).toBeCloseTo(2, 1);
});

test('with a motion sensor the readouts keep to one row, and the tilt switch works from over the wheel @phone', async ({
  app,
  page,
}) => {
  await app.open(EASY, { sensors: true });
  await app.tilt(-4, 9);
  await app.press(button('param.tiltSteering'));
  expect((await app.step(60)).car.steer).toBeLessThan(0);
  await app.press(PAUSE);
  await expect.poll(async () => (await page.locator('.chips').boundingBox()).height).toBeLessThan(50);
});

test('what cost points is in sight without scrolling @phone', async ({ app, page }) => {
  await app.open(EASY);
  await app.call('step', 7200);
  await app.call('autopilot', true);
  expect((await app.step(3000)).score).toBe(90);
  await expect(page.locator('.deductions .lost')).toBeInViewport({ ratio: 1 });
});
