// Packs a wasm file in place, for www/boot.js to unpack. The result is a module with no code, whose
// two sections hold the first one's streams as LZMA, and where each stream begins.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { CONTEXT_BITS, decode } from '../www/lzma.js';
import { join, STREAMS, walk } from '../www/streams.js';

/**
 * @param {number} value
 * @returns {number[]}
 */
const leb128 = (value) => (value < 128 ? [value] : [128 | (value & 127), ...leb128(value >> 7)]);

/**
 * @param {string} name
 * @param {ArrayBufferLike} contents
 */
function customSection(name, contents) {
  const body = Buffer.concat([Buffer.of(name.length), Buffer.from(name), Buffer.from(contents)]);
  return Buffer.concat([Buffer.of(0, ...leb128(body.length)), body]);
}

const file = process.argv[2];
const module = readFileSync(file);

/** @type {number[][]} */
const streams = Array.from({ length: STREAMS }, () => []);
walk(module.length, (stream, at) => {
  streams[stream].push(module[at]);
  return module[at];
});
const starts = new Uint32Array(STREAMS + 1);
streams.forEach((stream, index) => (starts[index + 1] = starts[index] + stream.length));

const settings = ['--format=raw', `--lzma1=preset=9e,lc=${CONTEXT_BITS},lp=0,pb=0`];
const input = Buffer.concat(streams.map((stream) => Buffer.from(stream)));
const packed = Uint8Array.from(execFileSync('xz', settings, { input, maxBuffer: Infinity }));

if (!module.equals(join(decode(packed, module.length), starts))) throw new Error(`${file} does not unpack to itself`);
const sections = [customSection('starts', starts.buffer), customSection('lzma', packed.buffer)];
writeFileSync(file, Buffer.concat([module.subarray(0, 8), ...sections]));
