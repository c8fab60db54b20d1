import { test, expect } from './harness.js';

/** The distance from a world point to the road's centre line. */
function offRoad({ points }, [x, y]) {
  const gaps = points.slice(1).map(([toX, toY], i) => {
    const [px, py, dx, dy] = [x - points[i][0], y - points[i][1], toX - points[i][0], toY - points[i][1]];
    const share = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)));
    return Math.hypot(px - dx * share, py - dy * share);
  });
  return Math.min(...gaps);
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const nearest = (track, point) => Math.min(...track.map((place) => distance(place, point)));

/** Where the first vehicle is at every third one of the next ticks. */
function track(page, ticks) {
  return page.evaluate(
    (ticks) =>
      Array.from({ length: ticks / 3 }, () => {
        window.tiltyard.step(3);
        const [{ x, y }] = window.tiltyard.state().vehicles;
        return [x, y];
      }),
    ticks,
  );
}

/** Opens a preset paused, and gives a function from shares of the world's sides to a world point. */
async function open(app, preset) {
  await app.open(`scene=path&preset=${preset}&seed=1&paused=1`);
  const { world } = await app.state();
  return (across, up) => [world[0] * across, world[1] * up];
}

async function touch(app, point, finger) {
  await app.touch(await app.toClient(...point), finger);
  await app.frames();
  await app.step(1);
}

async function lift(app, finger) {
  await app.lift(finger);
  await app.step(1);
}

async function hold(app, page, key, ticks) {
  await page.keyboard.down(key);
  await app.step(ticks);
  await page.keyboard.up(key);
}

test('a moving finger bends the road and the vehicle follows @phone @sideways', async ({ app, page }) => {
  const at = await open(app, 'bend');
  for (const point of [at(0.4, 0.5), at(0.45, 0.3), at(0.5, 0.15)]) {
    await touch(app, point);
    expect(offRoad((await app.state()).road, point)).toBeLessThan(0.1);
  }
  await lift(app);
  await app.step(300);
  const [{ road }, places] = [await app.state(), await track(page, 600)];
  expect(nearest(places, at(0.5, 0.15))).toBeLessThan(road.radius);
  expect(Math.max(...places.map((place) => offRoad(road, place)))).toBeLessThan(road.radius);
});

test('two fingers bend it in two places, and a file keeps the bends @phone', async ({ app }) => {
  const at = await open(app, 'bend');
  const points = [at(0.3, 0.2), at(0.7, 0.7)];
  for (const [finger, point] of points.entries()) await touch(app, point, finger);
  for (const finger of points.keys()) await lift(app, finger);
  const file = await app.call('save');
  await app.call('open', { scene: 'bead' });
  await app.call('load', file);
  const { road } = await app.state();
  for (const point of points) expect(offRoad(road, point)).toBeLessThan(0.1);
});

test('the mouse bends the road and tilts the classic one, with no button down', async ({ app, page }) => {
  const at = await open(app, 'bend');
  await page.mouse.move(...(await app.toClient(...at(0.6, 0.7))));
  await app.step(1);
  expect(offRoad((await app.state()).road, at(0.6, 0.7))).toBeLessThan(0.1);
  await app.call('open', { scene: 'path', preset: 'classic' });
  await page.mouse.move(...(await app.toClient(8, 4)));
  await app.step(1);
  const { road, params } = await app.state();
  expect(params.endY).toBeCloseTo(4, 1);
  expect(road.points).toEqual([
    [0, 10],
    [20, params.endY],
  ]);
});

test('a dragged point reshapes the loop, which outlasts a new vehicle and a reload @phone', async ({ app, page }) => {
  const at = await open(app, 'loop');
  await touch(app, (await app.state()).handles[2]);
  await touch(app, at(0.6, 0.5));
  await lift(app);
  await page.getByRole('button', { name: '+ Vehicle' }).tap();
  expect((await app.state()).vehicles).toHaveLength(2);
  expect(nearest(await track(page, 900), at(0.6, 0.5))).toBeLessThan(1.2);
  await app.reload();
  expect(distance((await app.state()).handles[2], at(0.6, 0.5))).toBeLessThan(0.1);
});

test('a drawn V is driven to its tip and its end, and again from the start @phone', async ({ app, page }) => {
  const at = await open(app, 'draw');
  const corners = [at(0.2, 0.7), at(0.5, 0.15), at(0.8, 0.7)];
  for (const corner of corners) await touch(app, corner);
  await lift(app);
  const places = await track(page, 600);
  expect(nearest(places, corners[1])).toBeLessThan(0.6);
  const standing = places.map((place) => distance(place, corners[2]) < 0.1);
  expect(standing.filter(Boolean).length).toBeGreaterThan(15);
  expect(distance(places[standing.lastIndexOf(true) + 1], corners[0])).toBeLessThan(0.2);
});

test('the keys alone bend, drag and draw, and each step is announced', async ({ app, page }) => {
  const at = await open(app, 'bend');
  await hold(app, page, 'ArrowUp', 45);
  expect(offRoad((await app.state()).road, at(0.5, 0.8))).toBeLessThan(0.05);

  await app.call('open', { scene: 'path', preset: 'eight' });
  const before = (await app.state()).handles[1];
  for (const key of ['Space', 'BracketRight']) await hold(app, page, key, 1);
  await expect(page.getByText('Point 2 of 10')).toBeAttached();
  await hold(app, page, 'ArrowDown', 15);
  expect(distance((await app.state()).handles[1], [before[0], before[1] - at(0, 0.1)[1]])).toBeLessThan(0.05);

  await app.call('open', { scene: 'path', preset: 'draw' });
  for (const [key, ticks] of [
    ['Space', 1],
    ['ArrowDown', 45],
    ['ArrowLeft', 45],
    ['Space', 1],
  ])
    await hold(app, page, key, ticks);
  const { road } = await app.state();
  expect(road.points[0]).toEqual(at(0.5, 0.5));
  expect(offRoad(road, at(0.5, 0.2))).toBeLessThan(0.2);
  expect(nearest(await track(page, 300), road.points.at(-1))).toBeLessThan(0.05);
});

test('the world turns to fill a phone that is turned, and a finger still finds the road @phone', async ({
  app,
  page,
}) => {
  const at = await open(app, 'bend');
  await app.rotate(90);
  await app.frames();
  await app.step(1);
  await app.frames();
  const [low, high] = [await app.toClient(...at(0.5, 0)), await app.toClient(...at(0.5, 1))];
  expect(Math.abs(high[0] - low[0])).toBeGreaterThan(0.6 * (await page.evaluate(() => innerWidth)));
  await touch(app, at(0.4, 0.3));
  expect(offRoad((await app.state()).road, at(0.4, 0.3))).toBeLessThan(0.1);
});

test('a weight mixes a behaviour in, and a click chooses whose working is shown', async ({ app, page }) => {
  await open(app, 'wander');
  const order = async () => {
    const { vehicles } = await app.state();
    const sum = (key) => vehicles.reduce((total, v) => total + v[key] / Math.hypot(v.vx, v.vy), 0);
    return Math.hypot(sum('vx'), sum('vy')) / vehicles.length;
  };
  const { x, y } = (await app.state()).vehicles.find((v, id) => id > 0 && v.y < 9);
  await page.mouse.click(...(await app.toClient(x, y)));
  await app.step(2);
  const { selected, vehicles } = await app.state();
  expect(distance([vehicles[selected].x, vehicles[selected].y], [x, y])).toBeLessThan(0.3);
  expect(await order()).toBeLessThan(0.4);
  await app.call('set', 'alignment', 5);
  await app.call('set', 'sight', 6);
  await app.step(900);
  expect(await order()).toBeGreaterThan(0.9);
});

test('the hint covers none of the rings that it speaks of @phone @sideways @desktop', async ({ app, page }) => {
  for (const preset of ['loop', 'eight', 'crowd', 'obstacleAvoidance']) {
    await app.open(`scene=path&preset=${preset}&seed=1&paused=1`);
    const { x, y, width, height } = await page.locator('#hint').boundingBox();
    for (const point of JSON.parse(await app.call('save')).layout.road.points) {
      const [across, down] = await app.toClient(...point);
      expect(Math.max(x - across, across - x - width, y - down, down - y - height), preset).toBeGreaterThan(0);
    }
  }
});
