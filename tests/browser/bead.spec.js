import { expect, test } from './harness.js';

const FLOATING = 'scene=bead&paused=1&gravity=0&drag=0';

const speed = ({ vx, vy }) => Math.hypot(vx, vy);

test('the lone bead starts in the middle of the play area, at 200 pixels a metre @phone @desktop', async ({ app }) => {
  await app.open('scene=bead&paused=1');
  const { box, beads } = await app.state();
  expect(beads).toMatchObject([{ x: box[0] / 2, y: box[1] / 2, vx: 0, vy: 0, r: 0.25 }]);
  const [[left], [right]] = [await app.toClient(0, 0), await app.toClient(1, 0)];
  expect(right - left).toBeCloseTo(200, -1);
});

test('sensor readings move the bead, and a flat phone lets it float @phone', async ({ app }) => {
  await app.open('scene=bead&paused=1', { sensors: true });
  await app.tilt(0, 0, 9.81);
  const flat = await app.step(30);
  expect(speed(flat.beads[0])).toBe(0);
  await app.tilt(-7, 7);
  const { box, beads } = await app.step(600);
  expect(beads[0].x).toBeCloseTo(box[0] - 0.25, 4);
  expect(beads[0].y).toBeCloseTo(0.25, 4);
  expect(speed(beads[0])).toBe(0);
});

test('a touch holds the bead, and its release shoots once @phone', async ({ app }) => {
  await app.open('scene=bead&paused=1&drag=0');
  const [{ x, y }] = (await app.state()).beads;
  await app.swipe(await app.toClient(x, y), await app.toClient(x + 0.2, y + 0.4), { lift: false });
  expect((await app.step(20)).beads[0]).toMatchObject({ x, y, vx: 0, vy: 0 });
  await app.lift();
  await app.step(1);
  await app.frames(5);
  const [bead] = (await app.step(5)).beads;
  expect(bead.vx).toBeCloseTo(2, 1);
  expect(bead.vy).toBeCloseTo(4 - 9.81 * 0.1, 1);
});

test('a press elsewhere shoots nothing, even if it ends on the bead @phone', async ({ app }) => {
  await app.open(FLOATING);
  const [{ x, y }] = (await app.state()).beads;
  await app.swipe(await app.toClient(x - 0.5, y + 0.6), await app.toClient(x - 0.1, y), { lift: false });
  await app.step(2);
  await app.lift();
  expect((await app.step(5)).beads[0]).toMatchObject({ x, y, vx: 0, vy: 0 });
});

test('with aim=pull the mouse draws a slingshot', async ({ app, page }) => {
  await app.open(`${FLOATING}&aim=pull`);
  const [{ x, y }] = (await app.state()).beads;
  await page.mouse.move(...(await app.toClient(x, y)));
  await page.mouse.down();
  await page.mouse.move(...(await app.toClient(x - 0.5, y)));
  await page.mouse.up();
  expect((await app.step(3)).beads[0].vx).toBeCloseTo(5, 1);
});

test('the keyboard aims and shoots, and a screen reader hears of it', async ({ app, page }) => {
  await app.open(FLOATING);
  await page.keyboard.press('Space');
  await app.step(1);
  await page.keyboard.down('ArrowLeft');
  await app.step(20);
  await page.keyboard.up('ArrowLeft');
  await page.keyboard.press('Space');
  const [bead] = (await app.step(1)).beads;
  expect(bead.vx).toBeCloseTo(0, 5);
  expect(bead.vy).toBeGreaterThan(5);
  await expect(page.getByText(/Shot at 90 degrees/)).toBeAttached();
});

test('the right arrow swings gravity to the right', async ({ app, page }) => {
  await app.open('scene=bead&paused=1');
  await page.keyboard.down('ArrowRight');
  const { params, gravity } = await app.step(20);
  expect(params.gravityAngle).toBe(30);
  expect(gravity[0]).toBeCloseTo(9.81 / 2, 5);
});

test('dragging the plumb bob turns gravity @phone', async ({ app }) => {
  await app.open('scene=bead&paused=1');
  const { box, bob } = await app.step(300);
  await app.swipe(await app.toClient(...bob), await app.toClient(box[0] / 2 - 0.6, box[1] / 2), { lift: false });
  expect((await app.step(2)).params.gravityAngle).toBe(-90);
  await app.lift();
  expect((await app.step(300)).beads[0].x).toBeCloseTo(0.25, 2);
});

test('a finger stirs a crowd, and the Stir button lets it start on a bead @phone', async ({ app, page }) => {
  await app.open(`${FLOATING}&preset=pile&count=500&seed=11`);
  const { x, y } = (await app.state()).beads[63];
  await app.press(page.getByRole('button', { name: 'Stir', exact: true }));
  for (let along = 0; along < 3; along += 0.5) {
    await app.touch(await app.toClient(x + along, y));
    await app.step(2);
  }
  const { beads } = await app.state();
  expect(beads.filter(({ vx }) => vx > 1).length).toBeGreaterThan(8);
  expect(speed(beads.at(-1))).toBe(0);
});

test('any bead of a crowd can be shot', async ({ app, page }) => {
  await app.open(`${FLOATING}&preset=pile&count=500&seed=1`);
  const { x, y } = (await app.state()).beads[63];
  await page.mouse.move(...(await app.toClient(x, y)));
  await page.mouse.down();
  await page.mouse.move(...(await app.toClient(x, y + 0.2)));
  await page.mouse.up();
  const { beads } = await app.step(2);
  expect(beads.filter(speed)).toEqual([beads[63]]);
  expect(beads[63].vy).toBeCloseTo(2, 0);
});

test('shaking the phone throws a settled pile about @phone', async ({ app }) => {
  await app.open('scene=bead&preset=pile&count=300&seed=1&paused=1', { sensors: true });
  const fastest = ({ beads }) => Math.max(...beads.map(speed));
  expect(fastest(await app.step(600))).toBeLessThan(0.5);
  await app.tilt(25, -15);
  expect(fastest(await app.step(15))).toBeGreaterThan(5);
});

test('seeking back in a crowd and playing on gives the same state', async ({ app }) => {
  await app.open('scene=bead&preset=pegs&seed=1&paused=1');
  const { hash, histogram } = await app.step(600);
  expect(Math.max(...histogram)).toBeGreaterThan(0);
  await app.call('seek', 310);
  expect((await app.step(290)).hash).toBe(hash);
});
