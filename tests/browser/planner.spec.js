import { parse } from '../../benches/parking/cases.js';
import { judge } from '../../benches/parking/checker.js';
import { expect, test } from './harness.js';

const block = (left, bottom, right, top) => [left, bottom, right, bottom, right, top, left, top];

/** A TPCAP case far from the origin: a roadside space that is `spare` metres longer than the car. */
function roadside(spare) {
  const [rear, front] = [-0.929 - spare / 2, 3.76 + spare / 2];
  const corners = [block(rear - 5, -1, rear, 1), block(front, -1, front + 5, 1), block(-20, -1.6, 20, -1.4)].flat();
  const far = (value, i) => value + (i % 2 ? -354286000 : 4484378800);
  return [[-6, 3].map(far), 0, [0, 0].map(far), 0, 3, 4, 4, 4, corners.map(far)].flat().join(',');
}

/** Too short to get into, which takes the whole budget to give up on. */
const HOPELESS = roadside(0.2);

test.beforeEach(({ app }) => app.open('scene=parking&paused=1&seed=1'));

test('a TPCAP case opens in its own frame, and its plan passes the checker', async ({ app }) => {
  const text = roadside(1.6);
  await app.call('load', `\ufeffMy street\r\n${text.replaceAll(',', ';').replaceAll('.', ',')};\r\n`);
  const [state, problem] = [await app.state(), parse(text)];
  expect([state.car.x, state.car.y]).toEqual(problem.start.slice(0, 2));
  expect(state.obstacles).toEqual(problem.obstacles);

  const plan = await app.call('plan');
  const verdict = judge(problem, plan.poses);
  expect(verdict.fault).toBeUndefined();
  expect(verdict.gearChanges).toBe(plan.gearChanges);
  expect(verdict.length).toBeCloseTo(plan.length, 3);
  expect(plan.clearance).toBeGreaterThanOrEqual(0.1);
  expect(await app.call('plan')).toEqual(plan);

  const [x, y] = plan.poses[60];
  expect(judge({ ...problem, obstacles: [[[x, y]]] }, plan.poses).fault).toContain('hits');
  expect(judge(parse(roadside(1)), plan.poses).fault).toContain('hits');
  expect(judge(problem, plan.poses.slice(0, -1)).fault).toContain('goal');
});

test('a bad case or margin is refused, and a space too small says so', async ({ app }) => {
  await app.call('load', roadside(-0.1));
  const before = await app.state();
  await expect(app.call('load', roadside(2).replace(',3,4,4,4,', ',3,4,x,4,'))).rejects.toThrow(
    /value 9.*not a number/,
  );
  await expect(app.call('plan', { margin: -1 })).rejects.toThrow(/margin/);
  expect(await app.state()).toEqual(before);
  expect(await app.call('plan')).toEqual({ found: false, reason: expect.stringContaining('too big') });
});

test('a long search reports progress, lets frames through and can be cancelled', async ({ app, page }) => {
  await app.call('load', HOPELESS);
  const { reports, ending } = await page.evaluate(async () => {
    const [controller, reports] = [new AbortController(), []];
    const search = window.tiltyard.plan({ signal: controller.signal, onProgress: (share) => reports.push(share) });
    const ending = search.then(JSON.stringify, (error) => error.name);
    do await new Promise(requestAnimationFrame);
    while (reports.length < 3);
    controller.abort();
    return { reports, ending: await ending };
  });
  expect(ending).toBe('AbortError');
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect(reports[0]).toBeGreaterThan(0);
  expect(reports.at(-1)).toBeLessThan(1);
});

test('the autopilot parks in a loaded case and in traffic', async ({ app }) => {
  const opens = [
    () => app.call('load', roadside(1.6)),
    () => app.call('open', { scene: 'parking', preset: 'hard', seed: 5 }),
  ];
  for (const open of opens) {
    await open();
    await app.call('autopilot', true);
    for (let round = 0; round < 15 && (await app.state()).status === 'driving'; round++) await app.step(600);
    expect(await app.state()).toMatchObject({ status: 'parked', contacts: 0, score: 100, assisted: true });
  }
});

test('a key takes the car back from the autopilot', async ({ app, page }) => {
  await app.call('autopilot', true);
  await app.step(180);
  expect((await app.state()).car.speed).toBeGreaterThan(0);
  await page.keyboard.down('Space');
  await app.step(60);
  await page.keyboard.up('Space');
  await app.step(60);
  expect(await app.state()).toMatchObject({ autopilot: null, car: { speed: 0 } });
});

test('a parked car is told so, and with nothing to touch there is no clearance', async ({ app }) => {
  const target = { bay: { x: 1.35, y: 0, yaw: 0, length: 5, width: 2.5 } };
  const planFrom = async (x) => {
    const layout = { start: { x, y: 0.02, yaw: 0 }, target };
    await app.call('load', JSON.stringify({ tiltyard: 2, scene: 'parking', layout }));
    return app.call('plan');
  };
  expect(await planFrom(-20)).toMatchObject({ found: true, alreadyParked: false, clearance: null });
  expect(await planFrom(0)).toMatchObject({
    found: true,
    alreadyParked: true,
    reason: expect.stringContaining('already parked'),
    length: 0,
  });
});
