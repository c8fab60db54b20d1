// ./dev test size: reports every file of dist/, gzipped as a host sends it.
import { DIST, gzipped } from './server.js';

/** @param {number} bytes */
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;

const files = gzipped(DIST)
  .map(({ name, bytes }) => ({ name, size: bytes.length }))
  .sort((a, b) => b.size - a.size);
/** @param {{size: number}[]} list */
const total = (list) => kilobytes(list.reduce((sum, { size }) => sum + size, 0));
/** @param {{name: string}} file */
const partOf = ({ name }) => name.match(/^parts\/[^/]+/)?.[0];

const app = files.filter((file) => !partOf(file));
for (const { name, size } of app) console.log(`${kilobytes(size)}  ${name}`);
console.log(`${total(app)}  in all, gzipped`);
for (const part of new Set(files.flatMap((file) => partOf(file) ?? []))) {
  console.log(`${total(files.filter((file) => partOf(file) === part))}  ${part}, on first use`);
}
