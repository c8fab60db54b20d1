// Builds a native peer that is written with OMPL.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{found: boolean, ms: number, length: number, gearChanges: number}} Run */

/**
 * Lends `use` the compiled program, which reads a case and takes a seed.
 * @template T
 * @param {URL} source
 * @param {(ompl: (input: string, seed: number) => Run) => Promise<T>} use
 */
export async function withOmpl(source, use) {
  const folder = mkdtempSync(join(tmpdir(), 'tiltyard-'));
  try {
    const program = join(folder, 'ompl');
    const includes = readdirSync('/usr/include').filter((name) => /^(ompl-|eigen3)/.test(name));
    const flags = ['-O3', '-DNDEBUG', '-std=c++17', ...includes.map((name) => `-I/usr/include/${name}`)];
    execFileSync('g++', [...flags, fileURLToPath(source), '-o', program, '-lompl'], { stdio: 'inherit' });
    return await use((input, seed) => JSON.parse(execFileSync(program, [String(seed)], { input, encoding: 'utf8' })));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
