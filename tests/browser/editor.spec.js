import { EDIT, button, field as textField, list } from './controls.js';
import { test, expect } from './harness.js';

/** The editor as a person uses it: with a finger on a touch device, and with the mouse on others. */
async function edit(app, address) {
  await app.open(`${address}&paused=1&seed=3`);
  await app.press(EDIT);
  await app.frames(3);
  const { page } = app;
  const touch = await app.evaluate(() => navigator.maxTouchPoints > 0);
  const press = async (selector) => {
    await app.press(selector);
    await app.frames();
  };
  const field = (name) => page.locator(textField(`editor.field.${name}`));
  const editor = {
    field,
    command: (name) => press(button(`editor.do.${name}`)),
    tool: (name) => press(`.editor >> ${button(`editor.name.${name}`)}`),
    layout: async () => JSON.parse(await app.call('save')).layout,
    async type(name, text) {
      await field(name).fill(text);
      await field(name).press('Enter');
      await app.frames();
    },
    async choose(name, option) {
      await page.selectOption(list(`editor.field.${name}`), option);
      await app.frames();
    },
    async drag(from, to, steps = 3) {
      const [start, end] = [await app.toClient(...from), await app.toClient(...to)];
      if (touch) {
        await app.swipe(start, end, { steps });
      } else {
        await page.mouse.move(...start);
        await app.frames(1);
        await page.mouse.down();
        await page.mouse.move(...end, { steps });
        await page.mouse.up();
      }
      await app.frames(3);
    },
    async tap(...points) {
      for (const point of points) await editor.drag(point, point, 1);
    },
  };
  return editor;
}

async function editBlankLot(app) {
  const editor = await edit(app, 'scene=parking&preset=easy');
  await editor.command('blank');
  return editor;
}

test('a garage and a branching footpath outlive a reload and a link, and the autopilot parks there @phone @desktop', async ({
  app,
  another,
}) => {
  test.slow();
  const editor = await editBlankLot(app);
  await editor.tool('garage');
  await editor.type('innerWidth', '3,4');
  await editor.tap([19, 15]);
  await editor.tool('target');
  await editor.tap([19, 15]);
  await editor.tool('footpath');
  await editor.tap([2, 12], [7, 12], [12, 12]);
  await editor.command('done');
  await editor.tap([7, 12]);
  await editor.command('branch');
  await editor.tap([7, 15], [10, 16]);
  await expect(app.page.locator('.editor-verdict')).toContainText('Reachable', { timeout: 60_000 });

  const drawn = await editor.layout();
  expect(drawn.obstacles[0].points.map(([x]) => x)).toEqual([20.8, 20.8, 17.2, 17.2]);
  expect(drawn.target.bay).toMatchObject({ x: 19, y: 15 });
  expect(drawn.waypoints.map(({ next, branches }) => [next, branches])).toEqual([
    [1, undefined],
    [2, [3]],
    [undefined, undefined],
    [4, undefined],
    [undefined, undefined],
  ]);

  await app.reload();
  expect(await editor.layout()).toEqual(drawn);

  const friend = await another();
  await friend.open(await app.call('link'));
  await friend.call('pause', true);
  expect(JSON.parse(await friend.call('save')).layout).toEqual(drawn);
  await friend.call('autopilot', true);
  let state = await friend.state();
  while (state.status === 'driving' && state.tick < 60 * 120) state = await friend.step(300);
  expect(state).toMatchObject({ status: 'parked', contacts: 0 });
  expect(state.npcs.filter(({ kind }) => kind === 'person')).toHaveLength(3);
  for (const [x] of state.car.body) expect(Math.abs(x - 19)).toBeLessThan(1.7);
});

test('a car is moved, turned and copied, and undo outlasts a drive @phone @sideways @desktop', async ({ app }) => {
  const editor = await editBlankLot(app);
  await editor.tool('parked');
  await editor.tap([10, 10]);
  await editor.tool('select');
  await editor.drag([10, 10], [13, 6]);
  await editor.command('left');
  await editor.command('duplicate');
  const { cars } = await editor.layout();
  expect(cars).toHaveLength(2);
  expect(cars[0].body).toMatchObject({ x: 13, y: 6, yaw: expect.closeTo((105 * Math.PI) / 180) });

  await app.press(EDIT);
  expect((await app.state()).obstacles).toHaveLength(2);
  await app.press(EDIT);
  for (let step = 0; step < 3; step++) await editor.command('undo');
  expect((await editor.layout()).cars.map(({ body }) => [body.x, body.y])).toEqual([[10, 10]]);
});

test('a full car park opens near enough to tap a bay, and one button shows all of it @phone @sideways', async ({
  app,
  page,
}) => {
  const editor = await edit(app, 'scene=parking&preset=hard');
  const { start, target } = await editor.layout();
  const isInSight = async ({ x, y }) =>
    app.evaluate((x, y) => document.elementFromPoint(x, y)?.id === 'canvas', ...(await app.toClient(x, y)));
  expect((await app.toClient(2.5, 0))[0] - (await app.toClient(0, 0))[0]).toBeGreaterThan(24);
  await editor.tap([target.bay.x, target.bay.y]);
  await expect(page.locator('.editor-heading h2')).toHaveText('Target');
  await editor.command('fit');
  expect([await isInSight(start), await isInSight(target.bay)]).toEqual([true, true]);
});

test('two fingers zoom and pan, and draw nothing @phone', async ({ app }) => {
  const editor = await editBlankLot(app);
  await editor.tool('wall');
  const marks = [
    [8, 8],
    [14, 8],
  ];
  const ends = [
    [60, 250],
    [300, 250],
  ];
  for (const finger of [0, 1]) await app.touch(await app.toClient(...marks[finger]), finger);
  await app.frames();
  for (const finger of [0, 1]) await app.touch(ends[finger], finger);
  await app.frames();
  for (const finger of [0, 1]) await app.lift(finger);
  await app.frames();
  for (const finger of [0, 1]) {
    expect(await app.toClient(...marks[finger])).toEqual(ends[finger].map((pixel) => expect.closeTo(pixel, 0)));
  }
  expect((await editor.layout()).obstacles).toEqual([]);
});

test('the wheel zooms about the mouse, and Shift selects an area', async ({ app, page }) => {
  const editor = await editBlankLot(app);
  await editor.tool('row');
  await editor.choose('standard', 'uk');
  await editor.drag([2, 10], [11.6, 10]);
  await page.keyboard.press('v');
  const spot = (await app.toClient(8, 12)).map(Math.round);
  const [left] = await app.toClient(2, 12);
  await page.mouse.move(...spot);
  await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await app.toClient(2, 12))[0]).toBeLessThan(left - 10);
  expect(await app.toClient(8, 12)).toEqual(spot.map((pixel) => expect.closeTo(pixel, -0.5)));

  await page.keyboard.down('Shift');
  await editor.drag([1, 9], [7.5, 16]);
  await page.keyboard.up('Shift');
  await page.keyboard.press('Delete');
  await app.frames();
  expect((await editor.layout()).bays.map(({ x }) => x)).toEqual([8, 10.4]);
});

test('a warning comes and goes, and a refused size leaves the field as it was @phone', async ({ app, page }) => {
  const editor = await editBlankLot(app);
  await editor.tool('parked');
  await editor.tap([6, 6]);
  await expect(page.locator('.editor-warning')).toContainText('The start is blocked');
  await editor.type('length', '50');
  await expect(page.locator('#notices')).toContainText('from 0.5 to 30');
  await editor.field('length').blur();
  await editor.command('fit');
  await expect(editor.field('length')).toHaveValue('4.4');
  await editor.command('delete');
  await expect(page.locator('.editor-verdict')).toContainText('Reachable');
});

test('the keyboard alone opens the editor, draws a wall and types its length', async ({ app, page }) => {
  const keys = async (...names) => {
    for (const name of names) {
      await page.keyboard.press(name);
      await app.frames();
    }
  };
  const tabTo = async (selector) => {
    const isThere = () => page.locator(selector).evaluate((element) => element === document.activeElement);
    for (let presses = 0; !(await isThere()); presses++) {
      expect(presses, `Tab never reached ${selector}`).toBeLessThan(80);
      await page.keyboard.press('Tab');
    }
  };
  const walls = async () => JSON.parse(await app.call('save')).layout.obstacles;
  await app.open('scene=parking&preset=easy&seed=1&paused=1', { start: false });
  await keys('Enter');
  for (const selector of [EDIT, button('editor.do.blank'), button('editor.name.wall')]) {
    await tabTo(selector);
    await keys('Enter');
  }
  await keys('Shift+ArrowUp', 'Enter', 'Shift+ArrowRight', 'Enter');
  await tabTo(textField('editor.field.sideLength'));
  await page.keyboard.type('7.25');
  await keys('Enter', 'Escape');
  const [[x0, y0], [x1, y1]] = (await walls())[0].points;
  expect([x1 - x0, y1 - y0]).toEqual([expect.closeTo(7.25), 0]);

  await keys('v', 'q', 'Control+d');
  const turned = await walls();
  expect(turned).toHaveLength(2);
  expect(turned[0].points[1][1] - turned[0].points[0][1]).toBeCloseTo(7.25 * Math.sin(Math.PI / 12));
  await keys('Control+z', 'Escape', 'Shift+N', 'Delete');
  expect(await walls()).toEqual([]);
});

test('a drawn wall holds the bead up @phone @desktop', async ({ app }) => {
  const editor = await edit(app, 'scene=bead');
  const [width, height] = (await app.state()).box;
  await editor.tool('wall');
  await editor.drag([0.1 * width, 0.25 * height], [0.9 * width, 0.25 * height]);
  await editor.tool('peg');
  await editor.tap([0.2 * width, 0.6 * height]);
  const { walls, pegs } = await editor.layout();
  expect([walls.length, pegs.length]).toEqual([1, 1]);
  await app.press(EDIT);
  const [bead] = (await app.step(600)).beads;
  expect(bead.y).toBeCloseTo(walls[0][0][1] + bead.r);
});

test('the vehicle follows a drawn road @phone @desktop', async ({ app }) => {
  const editor = await edit(app, 'scene=path&preset=loop');
  const [width, height] = (await editor.layout()).size;
  const at = (across, up) => [across * width, up * height];
  await editor.tool('road');
  await editor.tap(at(0.2, 0.2), at(0.8, 0.2), at(0.8, 0.7), at(0.2, 0.7), at(0.2, 0.2));
  await editor.tool('obstacle');
  await editor.tap(at(0.5, 0.45));
  expect(await editor.layout()).toMatchObject({ road: { closed: true, points: { length: 4 } } });
  await app.press(EDIT);
  const { road, vehicles } = await app.step(400);
  const [{ x, y }] = vehicles;
  expect(Math.min(...road.points.map(([px, py]) => Math.hypot(px - x, py - y)))).toBeLessThan(road.radius);
});

test('cones make a slalom of the open ground, which is timed to its own finish @phone @desktop', async ({ app }) => {
  const editor = await edit(app, 'scene=car');
  await editor.tool('cone');
  await editor.tap([30, 12], [18, 12]);
  await app.press(EDIT);
  await app.call('drive', { pedal: 1, steer: 0 });
  expect((await app.step(600)).slalom).toMatchObject({ finished: true, hits: 2 });
});
