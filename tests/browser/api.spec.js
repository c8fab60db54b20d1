// window.tiltyard, as a page's author uses it.
import { readFileSync } from 'node:fs';
import { expect, SCENES, test } from './harness.js';

test('it is there when tiltyard:ready fires, with just the declared members', async ({ app, page }) => {
  await page.addInitScript(() => addEventListener('tiltyard:ready', () => (window.atReady = { ...window.tiltyard })));
  await app.open('', { start: false });
  const [declarations] = /interface Tiltyard \{.*?\n\}/s.exec(readFileSync('www/tiltyard.d.ts', 'utf8'));
  const declared = [...declarations.matchAll(/^ {2}(?:readonly )?(\w+)[(<:]/gm)].map(([, name]) => name);
  expect((await app.evaluate(() => Object.keys(window.atReady))).sort()).toEqual(declared.sort());
  expect(await app.evaluate(() => window.atReady.version)).toBe(1);
});

test('state has the documented fields, and leaves out the long lists when asked', async ({ app }) => {
  const [number, text] = [expect.any(Number), expect.any(String)];
  const point = [number, number];
  const quad = [point, point, point, point];
  const moving = { x: number, y: number, vx: number, vy: number };
  const car = { x: number, y: number, yaw: number, speed: number, steer: number, wheels: point, body: quad };
  const some = (item) => expect.arrayContaining([item]);
  const npc = {
    kind: expect.stringMatching(/^(person|car)$/),
    x: number,
    y: number,
    yaw: number,
    speed: number,
    body: some(point),
  };
  const fields = {
    bead: [{ box: point, gravity: point }, { beads: [{ ...moving, r: 0.25 }] }],
    path: [
      { road: { points: some(point), radius: number, closed: false } },
      { vehicles: some(expect.objectContaining(moving)) },
    ],
    car: [{ car }, {}],
    parking: [
      { car, status: 'driving', score: number, contacts: 0, bay: quad },
      { obstacles: some(some(point)), npcs: some(expect.objectContaining(npc)) },
    ],
  };
  await app.open('paused=1');
  for (const scene of SCENES) {
    await app.call('open', { scene, seed: 5, preset: scene === 'parking' ? 'medium' : undefined });
    const [short, lists] = fields[scene];
    const common = { scene, preset: text, seed: 5, tick: 2, paused: true, params: expect.any(Object), hash: text };
    expect(await app.step(2)).toMatchObject({ ...common, ...short, ...lists });
    const brief = await app.state({ bodies: false });
    expect(brief).toMatchObject(common);
    for (const name of Object.keys(lists)) expect(brief).not.toHaveProperty(name);
  }
});

test('a bad argument throws an Error that names the cause, and changes nothing', async ({ app }) => {
  const calls = {
    "open({ scene: 'moon' })": 'moon',
    "open({ scene: 'car', preset: 'hard' })": 'hard',
    "open({ scene: 'car', seed: 1.5 })": 'seed',
    "open('car')": 'object',
    'drive({ pedal: 2 })': 'pedal',
    'drive({ pedal: 1, steer: NaN })': 'steer',
    'drive(1)': 'object',
    'drive()': 'object',
    "on('explode', () => {})": 'explode',
    "on('tick', 5)": 'function',
    "pause('soon')": 'soon',
    'step(-1)': '-1',
    'step(1.5)': '1.5',
    'step(Infinity)': 'ticks',
    'step(1e12)': 'ticks',
    "set('warp', 1)": 'warp',
    "set('centring', 'sideways')": 'sideways',
    "set('centring')": 'centring',
    'set(Symbol(), 1n)': 'parameter',
    'toClient(0)': 'y',
    'toClient(NaN, 0)': 'x',
    'load(null)': 'text',
    'load(\'{"tiltyard": 1\')': 'cut off',
    'seek(-1)': 'tick',
    'seek(1e6)': 'tick',
    'plan({ margin: -1 })': 'margin',
    'plan({ signal: 1 })': 'signal',
    'plan({ onProgress: 1 })': 'onProgress',
    "autopilot('maybe')": 'maybe',
    'state(5)': 'object',
  };
  await app.open('scene=parking&seed=1&paused=1');
  const before = await app.step(10);
  for (const [call, cause] of Object.entries(calls)) {
    const attempt = `async () => {
      try { await tiltyard.${call}; } catch (error) { return error instanceof Error && error.message; }
      return 'It was accepted.';
    }`;
    expect.soft(await app.evaluate(attempt), call).toContain(cause);
    expect(await app.state(), call).toEqual(before);
  }
  expect((await app.step(60)).car).toEqual(before.car);
});

test('drive holds the controls until drive(null)', async ({ app }) => {
  await app.open('scene=car&paused=1');
  await app.call('drive', { pedal: 1, steer: 1 });
  const { car } = await app.step(90);
  expect(car.speed).toBeGreaterThan(1);
  expect(car.steer).toBeCloseTo(Math.PI / 6);
  await app.call('drive', null);
  expect((await app.step(200)).car).toMatchObject({ speed: 0, steer: 0 });
});

test('listeners hear ticks and impacts, may call back in or throw, and can unsubscribe', async ({ app }) => {
  app.allowErrors(/a fault in a listener/);
  await app.open('scene=bead&paused=1');
  const { ticks, impacts } = await app.evaluate(() => {
    const [ticks, impacts] = [[], []];
    const stop = tiltyard.on('tick', ({ tick }) => ticks.push([tick, tiltyard.state().tick]));
    tiltyard.on('impact', () => {
      throw new Error('a fault in a listener');
    });
    tiltyard.on('impact', (impact) => impacts.push(impact));
    tiltyard.step(2);
    stop();
    tiltyard.step(60);
    return { ticks, impacts };
  });
  expect(ticks).toEqual([
    [1, 1],
    [2, 2],
  ]);
  const drop = (await app.state()).box[1] / 2 - 0.25;
  expect(impacts[0].speed / Math.sqrt(2 * 9.81 * drop)).toBeCloseTo(1, 1);
});
