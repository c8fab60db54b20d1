// No work is lost to a tap, a double click, a panel, Back or a reload. src/app/tests has the other ways.
import { EDIT, MENU, button, download, field, list, nameScene, pick, showPanel, tab } from './controls.js';
import { expect, test } from './harness.js';

const layout = async (app) => JSON.parse(await app.call('save')).layout;
const saved = (page) => page.locator('.saved li span');

test('a tap leaves a drawn road alone, and a new road can be undone @phone', async ({ app }) => {
  await app.open('scene=path&preset=draw&seed=1');
  await app.swipe([60, 200], [300, 420]);
  await app.frames(3);
  const road = await layout(app);
  const [{ x, y }] = (await app.state()).vehicles;
  await app.touch(await app.toClient(x, y));
  await app.frames(5);
  await app.lift();
  await app.frames(3);
  expect(await layout(app)).toEqual(road);
  await app.swipe([300, 200], [80, 450]);
  expect(await layout(app)).not.toEqual(road);
  await app.press(button('files.undo'));
  await app.reload();
  expect(await layout(app)).toEqual(road);
});

test('a double click on a bin deletes one scene, and each delete can be undone', async ({ app, page }) => {
  await app.open('scene=car&paused=1');
  for (const name of ['A', 'B', 'C']) {
    await page.selectOption(`#transport >> ${list('settings.preset')}`, 'cones');
    await nameScene(app, name);
  }
  await page.getByRole('button', { name: 'Delete C' }).dblclick();
  await expect(saved(page)).toHaveText(['B', 'A']);
  await page.getByRole('button', { name: 'Delete B' }).click();
  await app.press(button('files.undo'));
  await app.press(button('files.undo'));
  await expect(saved(page)).toHaveText(['C', 'B', 'A']);
  await app.reload();
  expect(JSON.parse(await app.call('save')).name).toBe('C');
});

test('a panel moves only the camera @phone @sideways @desktop', async ({ app }) => {
  await app.open('scene=bead&seed=1&restitution=1&drag=0&paused=1');
  const { box, hash } = await app.step(90);
  await app.call('reset');
  await app.press(MENU);
  await app.frames(3);
  expect(await app.step(90)).toMatchObject({ box, hash });
  expect((await layout(app)).box).toEqual(box);
});

test('Back closes a panel, then the editor, and then leaves @phone @desktop', async ({ app, page }) => {
  await app.open('scene=parking&seed=1&paused=1');
  await app.press(EDIT);
  await app.press(MENU);
  await app.call('set', 'margin', 0.3);
  await expect(page).toHaveURL(/margin=0.3/);
  await page.goBack();
  await expect(page.locator('.dock-head')).toHaveCount(0);
  await page.goBack();
  await expect(page.locator('.editor')).toHaveCount(0);
  await expect(page).toHaveURL(/margin=0.3/);
  expect((await app.state()).params.margin).toBe(0.3);

  await app.press(MENU);
  await app.press(button('panel.close'));
  await app.evaluate(() => history.back());
  await expect(page).toHaveURL('about:blank');
});

test('Back and Forward move between the addresses that were visited', async ({ app, page }) => {
  await app.open('scene=car&seed=1');
  await app.press(MENU);
  await app.press(button('panel.close'));
  await page.goto(`${app.url}#scene=path&seed=2`);
  await expect.poll(() => app.state()).toMatchObject({ scene: 'path' });
  await page.goBack();
  await expect.poll(() => app.state()).toMatchObject({ scene: 'car', seed: 1 });
  await page.goForward();
  await expect.poll(() => app.state()).toMatchObject({ scene: 'path', seed: 2 });
});

test('an hour of a moving mouse is written, opens, and outlasts a reload', async ({ app, another }) => {
  test.slow();
  await app.open('scene=path&preset=classic&seed=1&paused=1');
  await app.evaluate(() => {
    const canvas = document.getElementById('canvas');
    for (let tick = 0; tick < 216_000; tick++) {
      const [clientX, clientY] = [600 + 400 * Math.sin(tick / 37), 400 + 200 * Math.sin(tick / 23.1)];
      canvas.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY, pointerType: 'mouse' }));
      window.tiltyard.step(1);
    }
  });
  const { hash } = await app.state();
  const text = await app.call('save', { run: true });
  const viewer = await another();
  await viewer.open('paused=1');
  await showPanel(viewer, 'files');
  await pick(viewer, 'hour.json', text);
  await expect.poll(() => viewer.state()).toMatchObject({ scene: 'path' });
  await viewer.reload();
  await viewer.call('seek', 216_000);
  expect((await viewer.state()).hash).toBe(hash);
  await showPanel(viewer, 'files');
  await expect(saved(viewer.page)).toHaveCount(0);
});

test('the browser is asked to keep saved work, and a backup brings it to another', async ({ app, page, another }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => !(window.wasAsked = true)));
  await app.open('scene=parking&paused=1');
  await nameScene(app, 'Garage');
  await expect(page.locator('#dock')).toContainText('Safari after a week');
  expect(await app.evaluate(() => window.wasAsked)).toBe(true);
  await app.press(tab('car'));
  await nameScene(app, 'Course');
  const { name, text } = await download(app, button('files.backup'));
  const fresh = await another();
  await fresh.open('paused=1');
  await showPanel(fresh, 'files');
  await pick(fresh, name, text);
  await expect(saved(fresh.page)).toHaveText(['Course', 'Garage']);
});

test('Copy sends the present run, whose ticks are on top for the teacher @phone @desktop', async ({
  app,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.open('scene=car&seed=1&paused=1');
  await showPanel(app, 'learn');
  await app.press(button('learn.handIn'));
  await app.call('drive', { pedal: 1, steer: 0.5 });
  const { hash } = await app.step(90);
  await app.press('.copy .primary');
  await expect(page.locator('#notices')).toContainText('Copied');
  await app.open(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(page.locator('.challenges li').first()).toBeInViewport();
  await page.keyboard.down('ArrowDown');
  await expect.poll(() => app.state()).toMatchObject({ tick: 90, hash, paused: true });
});

test('text that is still being typed outlasts Back and a reload', async ({ app, page }) => {
  await app.open('scene=car&seed=1');
  for (const [name, leave] of [
    ['First', () => page.goBack()],
    ['Second', () => app.reload()],
  ]) {
    await showPanel(app, 'files');
    await page.fill(field('files.name'), '');
    await page.keyboard.type(name);
    await leave();
    await expect.poll(async () => JSON.parse(await app.call('save')).name).toBe(name);
  }
});

test('Files follows what another tab deletes', async ({ app, page, context }) => {
  await app.open('scene=car&seed=1');
  await nameScene(app, 'Mine');
  await expect(page.locator('.saved li')).toHaveCount(1);
  const other = await context.newPage();
  await other.goto(page.url());
  await other.locator('#start').click();
  await other.locator(MENU).click();
  await other.locator(button('panel.files')).click();
  await other.getByRole('button', { name: /^Delete/ }).click();
  await other.close();
  await expect(page.locator('.saved li')).toHaveCount(0);
});
