// ./dev on a machine that lacks tools, or has old ones. Scripts stand in for them, and note their calls.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';

const read = (file) => readFileSync(file, 'utf8');
const BINDGEN = read('Cargo.lock').match(/name = "wasm-bindgen"\nversion = "(.*)"/)[1];
const RUST = read('Cargo.toml').match(/rust-version = "(.*)"/)[1];
const rustc = (version) => `[ "$1" = --version ] && echo "rustc ${version}.0" || echo /`;

let runs = 0;

/** Runs a copy of ./dev with only these tools and the shell's own. */
function dev(args, tools, env = {}) {
  const folder = test.info().outputPath(String(runs++));
  for (const name of ['bin', 'scripts']) mkdirSync(join(folder, name), { recursive: true });
  for (const file of ['dev', 'scripts/tools.sh', 'Cargo.toml', 'Cargo.lock', 'package.json']) {
    copyFileSync(file, join(folder, file));
  }
  for (const name of ['bash', 'dirname', 'sed']) {
    symlinkSync(
      spawnSync('sh', ['-c', `command -v ${name}`])
        .stdout.toString()
        .trim(),
      join(folder, 'bin', name),
    );
  }
  const all = {
    rustc: rustc(RUST),
    rustup: '',
    cargo: 'echo "cargo $*"',
    'wasm-opt': '',
    'wasm-bindgen': `echo wasm-bindgen ${BINDGEN}`,
    ...tools,
  };
  for (const [name, script] of Object.entries(all)) {
    writeFileSync(join(folder, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const options = { env: { PATH: join(folder, 'bin'), HOME: folder, ...env }, encoding: 'utf8' };
  return spawnSync(join(folder, 'dev'), args.split(' '), options);
}

test('a missing or old Node.js is named before anything is compiled', () => {
  for (const command of ['test', 'test size', 'test browser', 'test engines', 'test ship', 'screenshot', 'phone']) {
    for (const tools of [{}, { node: 'echo v20.18.3' }]) {
      const { status, stdout, stderr } = dev(command, tools);
      expect([status, stdout], command).toEqual([1, '']);
      expect(stderr).toContain('Node.js 20.19');
    }
  }
  expect(read('README.md')).toContain('Node.js 20.19');
});

test('too old a Rust is refused, with the version that is needed', () => {
  const { status, stdout, stderr } = dev('test native', { rustc: rustc('1.9') });
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(`Rust ${RUST} or later`);
  expect(read('README.md')).toContain(`Rust ${RUST}`);
  for (const version of [RUST, '1.200']) {
    expect(dev('test native', { rustc: rustc(version) }).stdout).toBe('cargo test --workspace --all-features\n');
  }
});

test('NO_COLOR reaches Trunk in a form that it takes', () => {
  const seen = (NO_COLOR) => dev('build', { trunk: 'echo "${NO_COLOR-unset}"' }, { NO_COLOR }).stdout.trim();
  expect(['1', 'yes', ''].map(seen)).toEqual(['true', 'true', 'unset']);
});

test('the site is tested before it is published', () => {
  const steps = read('.github/workflows/pages.yml');
  const order = ['setup-micromamba', 'test lint', 'test native', 'dev build', 'test browser', 'upload-pages-artifact'];
  expect(steps).toMatch(new RegExp(order.join('[^]*')));
});

test('the browsers that the manual names have what the styles use', () => {
  // The first versions of Chrome, Firefox and Safari with each.
  const FEATURES = {
    ':has(': [105, 121, 15.4],
    dvh: [108, 101, 15.4],
    '(width <': [104, 63, 16.4],
    'color-mix(': [111, 113, 16.2],
    '  & ': [112, 117, 16.5],
  };
  const styles = ['style.css', ...readdirSync('styles').map((name) => `styles/${name}`)].map(read).join();
  const used = Object.keys(FEATURES).filter((it) => styles.includes(it));
  const [chrome, firefox, safari] = [0, 1, 2].map((index) => Math.max(...used.map((it) => FEATURES[it][index])));
  expect(read('docs/embedding.md')).toContain(`Chrome ${chrome}, Firefox ${firefox} or Safari ${safari}`);
});
