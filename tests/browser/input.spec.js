// The ways in which presses are doubled, lost or renamed.
import { MENU, button } from './controls.js';
import { expect, test } from './harness.js';

const CAR = 'scene=car&seed=1&paused=1';

/** A key event as the system would send it, whatever the layout. */
function sendKey(app, type, code, key, windowsVirtualKeyCode, modifiers = 0) {
  return app.devtools.send('Input.dispatchKeyEvent', { type, code, key, windowsVirtualKeyCode, modifiers });
}

async function speedChange(app) {
  const before = (await app.step(1)).car.speed;
  return (await app.step(10)).car.speed - before;
}

test('one tap is one action @phone', async ({ app }) => {
  await app.open('scene=bead&paused=1');
  await app.press(button('bar.step'));
  await app.frames(30);
  expect((await app.state()).tick).toBe(1);
});

test('W drives alike with Shift, on Dvorak, under a Korean IME and with no key code', async ({ app }) => {
  const presses = {
    plain: [['KeyW', 'w', 87]],
    'released under Shift': [
      ['KeyW', 'w', 87],
      ['KeyW', 'W', 87, 8],
    ],
    Dvorak: [['KeyW', ',', 188]],
    'Korean IME': [
      ['KeyW', 'Process', 229],
      ['KeyW', 'ㅈ', 87],
    ],
    Android: [['', 'w', 87]],
  };
  await app.open(CAR);
  const cars = {};
  for (const [name, [down, up = down]] of Object.entries(presses)) {
    await app.call('reset');
    await sendKey(app, 'rawKeyDown', ...down);
    await app.step(60);
    const shifted = up.length > 3;
    if (shifted) await sendKey(app, 'rawKeyDown', 'ShiftLeft', 'Shift', 16, 8);
    await sendKey(app, 'keyUp', ...up);
    if (shifted) await sendKey(app, 'keyUp', 'ShiftLeft', 'Shift', 16);
    cars[name] = (await app.step(120)).car;
    expect(cars[name], name).toEqual(cars.plain);
  }
  await app.call('reset');
  const start = (await app.state()).car;
  expect(Math.hypot(cars.plain.x - start.x, cars.plain.y - start.y)).toBeGreaterThan(0.5);
  expect(cars.plain.speed).toBe(0);
});

test('a key whose release is lost does not stay held', async ({ app, page }) => {
  const losses = {
    'another window': () => app.evaluate(() => dispatchEvent(new Event('blur'))),
    'another tab': () => app.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))),
    'another page': () => app.evaluate(() => dispatchEvent(new Event('pagehide'))),
    'Command on a Mac': () => page.keyboard.press('Meta'),
    'a text field': async () => {
      await app.press(MENU);
      await app.press(page.locator('#dock input[type=text]').first());
      await page.keyboard.up('ArrowUp');
    },
  };
  await app.open(CAR);
  for (const [name, lose] of Object.entries(losses)) {
    await page.keyboard.down('ArrowUp');
    await app.step(60);
    expect(await speedChange(app), name).toBeGreaterThan(0);
    await lose();
    expect(await speedChange(app), name).toBeLessThan(0);
    await page.keyboard.up('ArrowUp');
  }
});

/** Where the bead is on the screen, and a point beside it. */
async function aim(app) {
  await app.call('reset');
  const [{ x, y }] = (await app.state()).beads;
  return [await app.toClient(x, y), await app.toClient(x + 0.5, y)];
}

async function expectDropped(app) {
  const [bead] = (await app.step(10)).beads;
  expect(bead.vy, 'it is no longer held').toBeLessThan(-1);
  expect(bead.vx, 'it was not shot').toBe(0);
}

test('a touch that the system takes away lets go without shooting @phone', async ({ app }) => {
  await app.open('scene=bead&paused=1');
  await app.swipe(...(await aim(app)), { lift: false });
  expect((await app.step(10)).beads[0].vy).toBe(0);
  await app.cancelTouches();
  await expectDropped(app);
});

test('a mouse press whose release is lost lets go; one released off the canvas shoots', async ({ app, page }) => {
  await app.open('scene=bead&paused=1');
  async function hold() {
    const [on, beside] = await aim(app);
    await page.mouse.move(...on);
    await page.mouse.down();
    await page.mouse.move(...beside);
    expect((await app.step(10)).beads[0].vy).toBe(0);
    return beside;
  }

  await hold();
  await app.evaluate(() => dispatchEvent(new Event('blur')));
  await expectDropped(app);
  await page.mouse.up();

  // As after a context menu, the next thing that the page sees is a move with no button down.
  const [x, y] = await hold();
  await app.devtools.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x: x + 5, y, buttons: 0 });
  await app.frames();
  await expectDropped(app);
  await page.mouse.up();

  await hold();
  await page.mouse.move(...(await app.centre(MENU)));
  await page.mouse.up();
  expect(Math.abs((await app.step(2)).beads[0].vx)).toBeGreaterThan(1);
});

test('after a click on a button, Space brakes and does not press the button again', async ({ app, page }) => {
  await app.open(CAR);
  await app.press(button('bar.reset'));
  await page.keyboard.down('ArrowUp');
  await app.step(60);
  await page.keyboard.down('Space');
  await app.step(30);
  await page.keyboard.up('Space');
  expect(await app.state()).toMatchObject({ tick: 90, car: { speed: 0 } });
});

test('fingers on the canvas neither scroll nor zoom the page @phone', async ({ app }) => {
  await app.open('scene=bead');
  await app.swipe([180, 400], [180, 150]);
  await app.touch([170, 300], 0);
  await app.swipe([190, 320], [340, 480], { finger: 1 });
  await app.lift(0);
  expect(await app.evaluate(() => [scrollY, visualViewport.scale, visualViewport.offsetTop])).toEqual([0, 1, 0]);
});
