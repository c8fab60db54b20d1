import { execFileSync } from 'node:child_process';

/** The hash that examples/run.rs prints for a file or an address, in the crate in this folder. */
export function nativeHash(args, folder = '.', env = process.env) {
  return execFileSync('cargo', ['run', '--quiet', '--example', 'run', '--', ...args], {
    cwd: folder,
    env,
    encoding: 'utf8',
  }).trim();
}
