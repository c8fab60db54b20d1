// ./dev test size: every file of dist/, gzipped, against the target for the first load.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DIST } from './server.js';

const TARGET = 400_000;
/** The app is over its target. Until it is not, this keeps it from growing. */
const CEILING = 760_000;

/** @param {number} bytes */
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;

const files = readdirSync(DIST, { recursive: true, encoding: 'utf8' })
  .filter((name) => statSync(join(DIST, name)).isFile())
  .map((name) => ({ name, size: gzipSync(readFileSync(join(DIST, name)), { level: 9 }).length }))
  .sort((a, b) => b.size - a.size);
const total = files.reduce((sum, { size }) => sum + size, 0);

for (const { name, size } of files) console.log(`${kilobytes(size)}  ${name}`);
console.log(`${kilobytes(total)}  in all, gzipped`);
console.log(
  `The target of ${TARGET / 1000} KB is ${total > TARGET ? `MISSED by ${kilobytes(total - TARGET).trim()}` : 'met'}.`,
);
if (total > CEILING) {
  console.error(`dev: the site has grown past its ceiling of ${CEILING / 1000} KB`);
  process.exitCode = 1;
}
