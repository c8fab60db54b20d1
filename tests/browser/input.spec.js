// The ways in which presses are doubled, lost or renamed.
import { EDIT, MENU, button, field, list, pick, showPanel, slider } from './controls.js';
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

test('a swipe up the settings only scrolls, and a slide or a tap sets a slider @phone', async ({ app, page }) => {
  await app.open('scene=bead&preset=pile&count=800&paused=1');
  await app.press(MENU);
  await app.press(button('settings.more'));
  const panel = page.locator('.panel-body');
  const params = async () => (await app.state({ bodies: false })).params;
  const spot = async (control, share) => {
    await control.evaluate((it) => it.scrollIntoView({ block: 'center' }));
    await app.frames(4);
    const { x, y, width, height } = await control.boundingBox();
    return [x + width * share, y + height / 2];
  };
  for (const name of ['count', 'restitution']) {
    const control = page.locator(slider(`bead.param.${name}`));
    const [before, knob] = [await params(), await control.inputValue()];
    const [x, y] = await spot(control, 0.9);
    const top = await panel.evaluate((it) => it.scrollTop);
    await app.swipe([x, y], [x + 6, y - 80], { steps: 16, lift: false });
    // A finger that has come to rest does not fling the panel.
    await page.waitForTimeout(200);
    await app.lift();
    expect(await panel.evaluate((it) => it.scrollTop), name).toBeGreaterThan(top);
    expect([await params(), await control.inputValue()], name).toEqual([before, knob]);

    await app.swipe(await spot(control, 0.3), await spot(control, 0.7));
    const slid = (await params())[name];
    expect(slid, name).not.toBe(before[name]);
    await page.touchscreen.tap(...(await spot(control, 0.3)));
    await expect.poll(async () => (await params())[name], name).toBeLessThan(slid);
  }
});

test('the keys drive once a list is closed or a field is entered', async ({ app, page }) => {
  const { keyboard } = page;
  const presets = page.locator(`#transport >> ${list('settings.preset')}`);
  const lock = page.locator(field('car.param.lock'));
  const detours = {
    'Escape in a list opened by the mouse': async () => {
      await presets.click();
      await keyboard.press('Escape');
    },
    'Escape in a list opened by a key': async () => {
      await presets.press('Space');
      await keyboard.press('Escape');
    },
    'the same choice again': async () => {
      await presets.click();
      await keyboard.press('Enter');
    },
    'Enter in a field': async () => {
      await showPanel(app, 'settings');
      await lock.fill('20');
      await keyboard.press('Enter');
    },
    'Enter in an unchanged field': () => lock.press('Enter'),
  };
  await app.open('scene=car&preset=cones&paused=1');
  for (const [name, detour] of Object.entries(detours)) {
    for (const key of ['ArrowUp', 'KeyW']) {
      await app.call('reset');
      await detour();
      await app.frames(4);
      await keyboard.down(key);
      const { preset, car } = await app.step(30);
      await keyboard.up(key);
      expect([preset, car.speed > 0.4], `${key} after ${name}`).toEqual(['cones', true]);
    }
  }
  await expect(lock).toHaveValue('20');

  // The list still works from the keyboard alone.
  await presets.focus();
  await keyboard.press('ArrowUp');
  expect((await app.state()).preset).toBe('open');
});

test('a typed unit takes the place of the field’s own @phone', async ({ app, page }) => {
  async function check(input) {
    const unit = input.locator('+ .unit');
    await expect(unit).toHaveCSS('opacity', '1');
    await input.fill('4190 mm');
    await expect(unit).toHaveCSS('opacity', '0');
    await page.keyboard.press('Enter');
    await expect(unit).toHaveCSS('opacity', /m/.test(await input.inputValue()) ? '0' : '1');
    await input.fill('4.2');
    await expect(unit).toHaveCSS('opacity', '1');
    await page.keyboard.press('Enter');
  }
  await app.open('scene=parking&paused=1');
  await app.press(button('panel.fit'));
  await check(page.locator('.sizes input').first());
  await app.open('scene=bead&paused=1');
  await app.press(EDIT);
  await check(page.locator('.editor-strip input').first());
});

test('the phone’s tool strip says how many tools there are, and shows them all @phone', async ({ app, page }) => {
  for (const lang of ['en', 'ko']) {
    await app.open(`scene=parking&paused=1&lang=${lang}`);
    await app.press(EDIT);
    const [all, tools] = [page.locator('.all-tools'), page.locator('.editor-tools [aria-pressed]')];
    await expect(all).toBeInViewport({ ratio: 1 });
    await expect(all).toContainText(String(await tools.count()));
    const canvas = await page.locator('#canvas').boundingBox();
    await app.press(all);
    for (const tool of await tools.all()) {
      await expect(tool).toBeInViewport({ ratio: 0.99 });
      expect(await tool.evaluate((it) => it.scrollWidth <= it.clientWidth)).toBe(true);
    }
    expect(await page.locator('#canvas').boundingBox()).toEqual(canvas);
    await app.press(tools.nth(14));
    await expect(page.locator('.editor-heading')).toBeVisible();
    await expect(tools.nth(14)).toBeInViewport({ ratio: 0.99 });
  }
});

test('a file that is not UTF-8 is refused by name', async ({ app, page }) => {
  await app.open('scene=bead&paused=1');
  await showPanel(app, 'files');
  await pick(app, 'old.json', Buffer.from('{"tiltyard": 1, "scene": "car", "name": "Café"}', 'latin1'));
  await expect(page.locator('#notices')).toContainText(/old\.json: .*UTF-8/);
  expect((await app.state()).scene).toBe('bead');
});
