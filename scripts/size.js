// ./dev test size: reports every file of dist/, gzipped as a host sends it.
import { DIST, gzipped } from './server.js';

/** @param {number} bytes */
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;

const files = gzipped(DIST)
  .map(({ name, bytes }) => ({ name, size: bytes.length }))
  .sort((a, b) => b.size - a.size);
const total = files.reduce((sum, { size }) => sum + size, 0);

for (const { name, size } of files) console.log(`${kilobytes(size)}  ${name}`);
console.log(`${kilobytes(total)}  in all, gzipped`);
