// ./dev test size: every file of dist/, gzipped, against the limit for the first load.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DIST } from './server.js';

const LIMIT = 400_000;

/** @param {number} bytes */
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;

const files = readdirSync(DIST, { recursive: true, encoding: 'utf8' })
  .filter((name) => statSync(join(DIST, name)).isFile())
  .map((name) => ({ name, size: gzipSync(readFileSync(join(DIST, name)), { level: 9 }).length }))
  .sort((a, b) => b.size - a.size);
const total = files.reduce((sum, { size }) => sum + size, 0);

for (const { name, size } of files) console.log(`${kilobytes(size)}  ${name}`);
console.log(`${kilobytes(total)}  in all, gzipped`);
if (total > LIMIT) {
  console.error(`dev: the site is over its limit of ${LIMIT / 1000} KB`);
  process.exitCode = 1;
}
