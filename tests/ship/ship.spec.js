// Each form in which Tiltyard leaves the checkout, run in a folder of its own.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serve } from '../../scripts/server.js';
import { expect, SCENES, test } from '../browser/harness.js';
import { nativeHash } from '../engines/native.js';

const [ADDRESS, TICKS] = ['scene=parking&preset=hard&seed=7', 120];
// One build folder spares compiling the dependencies again. The copies of our crates get a profile of
// their own, which is quick to compile and which Cargo can't mistake for the checkout's.
const env = {
  ...process.env,
  CARGO_TARGET_DIR: resolve(process.env.CARGO_TARGET_DIR ?? 'target'),
  CARGO_PROFILE_DEV_OPT_LEVEL: '0',
  CARGO_PROFILE_DEV_INCREMENTAL: 'false',
};

let outside, hash;
test.beforeAll(() => {
  test.setTimeout(1_200_000);
  outside = mkdtempSync(join(tmpdir(), 'tiltyard-'));
  hash = nativeHash([ADDRESS, String(TICKS)]);
});
test.afterAll(() => rmSync(outside, { recursive: true }));

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

async function expectSiteToPlay(app, folder) {
  const site = await serve(folder);
  try {
    app.url = site.url;
    await app.open(`${ADDRESS}&paused=1`);
    const state = await app.step(TICKS);
    for (const scene of SCENES) {
      await app.press(app.page.getByRole('navigation').getByRole('button', { name: new RegExp(`^${scene}$`, 'i') }));
      expect((await app.step(10)).scene).toBe(scene);
    }
    await app.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    return state;
  } finally {
    site.close();
  }
}

test('the zip runs on a plain static server', async ({ app }) => {
  run('.', 'unzip', '-q', 'target/site.zip', '-d', join(outside, 'site'));
  expect(readdirSync(join(outside, 'site'))).toEqual(expect.arrayContaining(['LICENSE', 'tiltyard.d.ts', 'embed']));
  expect((await expectSiteToPlay(app, join(outside, 'site'))).hash).toBe(hash);
});

test('a clone of the last commit builds and runs', async ({ app }) => {
  run(outside, 'git', 'clone', '--quiet', pathToFileURL('.').href, 'clone');
  run(join(outside, 'clone'), './dev', 'build', '--quick');
  expect(run(join(outside, 'clone'), 'git', 'status', '--porcelain')).toBe('');
  await expectSiteToPlay(app, join(outside, 'clone/dist'));
});

test("the command line installs from a git URL, and gives the page's plans", async ({ app }) => {
  const source = ['--git', pathToFileURL('.').href, 'tiltyard-cli'];
  run(outside, 'cargo', 'install', '--quiet', '--locked', '--debug', '--root', 'cli', ...source);
  for (const preset of ['hard', 'driveway', 'caravan']) {
    await app.open(`scene=parking&preset=${preset}&seed=3&paused=1`);
    writeFileSync(join(outside, 'lot.json'), await app.call('save'));
    const line = run(outside, 'cli/bin/tiltyard-cli', 'plan', 'lot.json').replaceAll(/-0\.0(?=[,\]}])/g, '0');
    const plan = await app.evaluate(async () => JSON.stringify(await window.tiltyard.plan()));
    expect(JSON.parse(line)).toEqual({ file: 'lot.json', ...JSON.parse(plan) });
  }
});

test('the packaged crates run, and so does another crate that depends on them', () => {
  run('.', 'cargo', 'package', '--workspace', '--no-verify', '--allow-dirty');
  const { packages } = JSON.parse(run('.', 'cargo', 'metadata', '--no-deps', '--format-version', '1'));
  const crates = join(outside, 'crates');
  for (const { name, version } of packages) {
    const archive = join(env.CARGO_TARGET_DIR, `package/${name}-${version}.crate`);
    mkdirSync(join(crates, name), { recursive: true });
    run(join(crates, name), 'tar', '-xmzf', archive, '--strip-components=1');
  }
  // A packaged crate asks the registry for the others, so the unpacked copies stand in for it.
  const patches = packages
    .filter(({ name }) => name !== 'tiltyard')
    .map(({ name }) => `${name} = { path = "${name}" }\n`);
  mkdirSync(join(crates, '.cargo'));
  writeFileSync(join(crates, '.cargo/config.toml'), `[patch.crates-io]\n${patches.join('')}`);
  expect(nativeHash([ADDRESS, String(TICKS)], join(crates, 'tiltyard'), env)).toBe(hash);

  const user = join(crates, 'user');
  cpSync('tests/ship/user', user, { recursive: true });
  const [ownHash, plan] = run(user, 'cargo', 'run', '--quiet', '--', ADDRESS, String(TICKS)).trim().split('\n');
  expect(ownHash).toBe(hash);
  expect(plan).toBe('10.000 m');
});
