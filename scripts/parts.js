// Builds each folder of parts/ into an ES module with its licence notices, in a folder named NAME-HASH.
// The hash is of the part's sources, so a part that nobody has touched is only copied from the cache.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { buildSync } from 'esbuild';

const TARGET = 'wasm32-unknown-unknown';
/** Builds of one part that the cache holds. */
const KEPT = 24;

/**
 * @typedef {{name: string, version: string, licence: string, source?: string, folder: string}} Library
 * @typedef {object} Part
 * @property {(string | Buffer)[]} sources All that the result depends on.
 * @property {(into: string, isRelease: boolean) => Library[]} build Returns the libraries that went into it.
 */

/** @param {string} file */
const read = (file) => fs.readFileSync(file, 'utf8');

/** @type {(command: string, ...args: string[]) => string} */
const run = (command, ...args) =>
  execFileSync(command, args, { encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'inherit'] });

/**
 * The name and content of each file under a folder, but for its tests.
 * @param {string} folder
 */
const contents = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => !/(^|\/)tests\b/.test(name) && fs.statSync(join(folder, name)).isFile())
    .sort()
    .flatMap((name) => [name, fs.readFileSync(join(folder, name))]);

/**
 * A crate, whose `#[wasm_bindgen]` functions become the module's exports.
 * @param {string} folder
 * @returns {Part}
 */
function rustPart(folder) {
  const crate = ['--quiet', '--manifest-path', join(folder, 'Cargo.toml'), '--all-features'];
  const listing = ['--target', TARGET, '--edges', 'normal,no-proc-macro', '--prefix', 'none', '--no-dedupe'];
  const tree = [...new Set(run('cargo', 'tree', ...crate, ...listing).split('\n'))].filter(Boolean).map((line) => {
    const [, name, version, path] = line.match(/^(\S+) v(\S+)(?: \((.*)\))?/) ?? [];
    return { name, version, path };
  });
  const profiles = read('Cargo.toml')
    .replace(/^[^]*?\[profile/, '')
    .replace(/^#.*\n/gm, '')
    .replace(/^([\w-]+)\.opt-level.*\n/gm, (line, name) => (tree.some((it) => it.name === name) ? line : ''));
  return {
    sources: [
      run('rustc', '--version'),
      read('.cargo/config.toml'),
      profiles,
      ...tree.flatMap(({ name, version, path }) => [name, version, ...(path ? contents(path) : [])]),
    ],
    build(into, isRelease) {
      const profile = isRelease ? ['--release'] : [];
      run('cargo', 'rustc', ...crate, '--lib', '--crate-type', 'cdylib', '--target', TARGET, ...profile);
      /** @type {{target_directory: string, packages: Record<string, string>[]}} */
      const metadata = JSON.parse(
        run('cargo', 'metadata', ...crate, '--format-version=1', '--filter-platform', TARGET),
      );
      const file = `${tree[0].name.replaceAll('-', '_')}.wasm`;
      const built = join(metadata.target_directory, TARGET, isRelease ? 'release' : 'debug', file);
      run('wasm-bindgen', built, '--target=web', '--no-typescript', '--out-name=index', '--out-dir', into);
      if (isRelease) shrink(join(into, 'index_bg.wasm'));
      return metadata.packages
        .filter(({ name, version }) => tree.some((it) => !it.path && it.name === name && it.version === version))
        .map(({ name, version, license, repository, manifest_path }) => ({
          name,
          version,
          licence: license,
          source: repository,
          folder: dirname(manifest_path),
        }));
    },
  };
}

/**
 * Runs wasm-opt with the features that the app's own module has. Without it, the part is only larger.
 * @param {string} wasm
 */
function shrink(wasm) {
  const features = read('index.html').match(/--enable-[\w-]+/g) ?? [];
  try {
    run('wasm-opt', '-O1', '--strip-debug', ...features, wasm, '-o', wasm);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ENOENT') throw error;
  }
}

/**
 * An `index.js`, bundled with the npm packages that it imports. `copy.json` lists files of theirs to put beside it.
 * @param {string} folder
 * @returns {Part}
 */
function scriptPart(folder) {
  return {
    sources: [read('package-lock.json'), ...contents(folder)],
    build(into) {
      const { metafile } = buildSync({
        entryPoints: [join(folder, 'index.js')],
        outdir: into,
        bundle: true,
        format: 'esm',
        minify: true,
        metafile: true,
        preserveSymlinks: true,
      });
      const list = join(folder, 'copy.json');
      /** @type {[string, string][]} */
      const copies = Object.entries(fs.existsSync(list) ? JSON.parse(read(list)) : {});
      for (const [name, from] of copies) fs.cpSync(from, join(into, name), { recursive: true });
      const used = [...Object.keys(metafile.inputs), ...copies.map(([, from]) => from)];
      const packages = new Set(used.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
      return [...packages].map((folder) => {
        const { name, version, license, homepage } = JSON.parse(read(join(folder, 'package.json')));
        return { name, version, licence: license, source: homepage, folder };
      });
    },
  };
}

/** @param {Library} library */
function notice({ name, version, licence, source, folder }) {
  const files = fs.readdirSync(folder, { withFileTypes: true });
  const texts = files.filter((it) => it.isFile() && /licen[cs]e|copying|notice/i.test(it.name));
  const heading = `${'='.repeat(80)}\n${name} ${version} (${licence})${source ? `\nSource: ${source}` : ''}`;
  return [heading, ...texts.map((it) => read(join(folder, it.name)))].join('\n\n');
}

/**
 * The part's folder in the cache, built if need be. A quick build takes an optimised one if that is there.
 * @param {string} name
 * @param {boolean} isRelease
 * @param {string} cache
 */
function cached(name, isRelease, cache) {
  const folder = join('parts', name);
  const part = fs.existsSync(join(folder, 'Cargo.toml')) ? rustPart(folder) : scriptPart(folder);
  const hash = createHash('sha256').update(read('scripts/parts.js'));
  for (const source of part.sources) hash.update(source).update('\0');
  const optimised = join(cache, `${name}-${hash.digest('hex').slice(0, 16)}`);
  const built = isRelease || fs.existsSync(optimised) ? optimised : `${optimised}q`;
  if (!fs.existsSync(built)) {
    console.error(`==> Building ${folder}`);
    const draft = fs.mkdtempSync(join(cache, 'draft-'));
    fs.chmodSync(draft, 0o755);
    fs.writeFileSync(join(draft, 'NOTICES.txt'), part.build(draft, isRelease).map(notice).join('\n'));
    // Another checkout may have built the same meanwhile.
    if (!fs.existsSync(built)) fs.renameSync(draft, built);
  }
  fs.utimesSync(built, new Date(), new Date());
  return built;
}

/** @param {string} cache */
function prune(cache) {
  const builds = fs.readdirSync(cache).map((name) => join(cache, name));
  const age = new Map(builds.map((it) => [it, fs.statSync(it, { throwIfNoEntry: false })?.mtimeMs ?? 0]));
  builds.sort((a, b) => Number(age.get(b)) - Number(age.get(a)));
  for (const old of builds.slice(KEPT)) fs.rmSync(old, { recursive: true, force: true });
}

const [profile, caches, site] = process.argv.slice(2);
for (const name of fs.readdirSync('parts').filter((it) => !it.startsWith('.'))) {
  const cache = join(caches, name);
  fs.mkdirSync(cache, { recursive: true });
  const built = cached(name, profile === 'release', cache);
  fs.cpSync(built, join(site, relative(cache, built)), { recursive: true });
  prune(cache);
}
