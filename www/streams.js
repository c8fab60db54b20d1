// Deals the bytes of a wasm module into streams of one kind each, which compress a tenth better
// than the mixture. One walk serves both ways, so an instruction that it misreads costs only size.

const [REST, OPCODES, LABELS, GETS, SETS, OFFSETS, STACK_OFFSETS, INTEGERS, LONGS, FLOATS] = Array(10).keys();
export const STREAMS = FLOATS + 1;
const CODE_SECTION = 10;

/**
 * Visits a module's bytes in order.
 * @param {number} size Of the module.
 * @param {(stream: number, at: number) => number} visit Gives the byte at `at`, which belongs to `stream`.
 */
export function walk(size, visit) {
  let at = 0;
  // The local that was last set, the one that holds the stack pointer, and whether that was just read.
  let lastSet = -1;
  let stackLocal = -1;
  let onStack = false;

  /**
   * @param {number} stream
   * @param {number} count
   */
  function bytes(stream, count) {
    for (const end = Math.min(size, at + count); at < end;) visit(stream, at++);
  }

  /**
   * A LEB128 number.
   * @param {number} stream
   */
  function number(stream) {
    let value = 0;
    for (let shift = 0, byte = 128; byte > 127 && at < size; shift += 7) {
      byte = visit(stream, at++);
      value |= (byte & 127) << shift;
    }
    return value;
  }

  function address() {
    number(OPCODES);
    number(onStack ? STACK_OFFSETS : OFFSETS);
  }

  function vectorInstruction() {
    const code = number(OPCODES);
    if (code < 12 || (code >= 84 && code < 94)) address();
    else if (code < 14) bytes(FLOATS, 16);
  }

  function instruction() {
    const code = visit(OPCODES, at++);
    if (code === 0x21 || code === 0x22) lastSet = number(SETS);
    else if (code === 0x41) number(onStack ? STACK_OFFSETS : INTEGERS);
    else if (code === 0x42) number(LONGS);
    else if (code === 0x24) stackLocal = lastSet;
    else if (code >= 0x28 && code <= 0x3e) address();
    else if (code === 0x0c || code === 0x0d) number(LABELS);
    else if (code === 0x0e) bytes(LABELS, number(LABELS) + 1);
    else if (code === 0x43 || code === 0x44) bytes(FLOATS, code === 0x43 ? 4 : 8);
    else if (code === 0xfd) vectorInstruction();
    else if ((code >= 2 && code <= 4) || code === 0x10 || code === 0x11 || code === 0xfc) number(OPCODES);
    onStack = code === 0x20 && number(GETS) === stackLocal;
  }

  function functions() {
    for (let left = number(REST); left > 0 && at < size; left--) {
      const length = number(REST);
      const end = Math.min(size, at + length);
      // Each group of locals is a count and a type.
      bytes(REST, 2 * number(REST));
      while (at < end) instruction();
    }
  }

  bytes(REST, 8);
  while (at < size) {
    const section = number(REST);
    const length = number(REST);
    if (section === CODE_SECTION) functions();
    else bytes(REST, length);
  }
}

/**
 * @param {Uint8Array} streams One after another.
 * @param {Uint32Array} starts Where each begins.
 */
export function join(streams, starts) {
  const module = new Uint8Array(streams.length);
  const next = starts.slice();
  walk(module.length, (stream, at) => (module[at] = streams[next[stream]++]));
  return module;
}
