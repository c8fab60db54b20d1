// Decodes a raw LZMA stream, which no browser does. scripts/pack.js makes one with these settings.

/** Bits of the byte before that choose a literal's model. Position plays no part. */
export const CONTEXT_BITS = 2;

// Where each group of probabilities begins.
const IS_MATCH = 0;
const IS_REPEAT = 12;
const IS_OLDER = [24, 36, 48];
const IS_LONG = 60;
const SLOTS = 72;
const NEAR = SLOTS + 4 * 64;
const ALIGN = NEAR + 128;
const NEW_LENGTH = ALIGN + 16;
const REPEAT_LENGTH = NEW_LENGTH + 274;
const LITERALS = REPEAT_LENGTH + 274;
const SIGN = 1 << 31;

class RangeDecoder {
  /** @param {Uint8Array} input */
  constructor(input) {
    this.input = input;
    this.odds = new Uint16Array(LITERALS + (0x300 << CONTEXT_BITS)).fill(1024);
    // The range and the code: unsigned 32-bit numbers, which are slow as plain properties.
    this.window = Int32Array.of(-1, (input[1] << 24) | (input[2] << 16) | (input[3] << 8) | input[4]);
    this.next = 5;
  }

  /**
   * Whether the code lies past `bound`, as a mask. It is not a branch, since nothing could predict it.
   * @param {number} bound
   * @param {number} rest The range that is left if it does.
   */
  isPast(bound, rest) {
    const { window } = this;
    const past = (0 - +((window[1] ^ SIGN) >= (bound ^ SIGN))) | 0;
    const range = (bound & ~past) | (rest & past);
    const code = window[1] - (bound & past);
    const low = range >>> 24 === 0;
    window[0] = low ? range << 8 : range;
    window[1] = low ? (code << 8) | this.input[this.next++] : code;
    return past;
  }

  /** @param {number} model An index of `odds`. */
  bit(model) {
    const odds = this.odds[model];
    const bound = Math.imul(this.window[0] >>> 11, odds);
    const past = this.isPast(bound, (this.window[0] - bound) | 0);
    this.odds[model] = odds + (((2048 - odds) >> 5) & ~past) - ((odds >> 5) & past);
    return past & 1;
  }

  evenBit() {
    const half = this.window[0] >>> 1;
    return this.isPast(half, half) & 1;
  }

  /**
   * A number, from its highest bit down.
   * @param {number} models
   * @param {number} bits
   */
  tree(models, bits) {
    let node = 1;
    while (node >> bits === 0) node = 2 * node + this.bit(models + node);
    return node - (1 << bits);
  }

  /**
   * A number, from its lowest bit up.
   * @param {number} models
   * @param {number} bits
   */
  reversed(models, bits) {
    const read = this.tree(models, bits);
    let value = 0;
    for (let place = 0; place < bits; place++) value = 2 * value + ((read >> place) & 1);
    return value;
  }

  /** @param {number} models */
  length(models) {
    if (!this.bit(models)) return 2 + this.tree(models + 2, 3);
    return this.bit(models + 1) ? 18 + this.tree(models + 18, 8) : 10 + this.tree(models + 10, 3);
  }

  /** @param {number} length Of the match. */
  distance(length) {
    const slot = this.tree(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot + 1;
    const bits = (slot >> 1) - 1;
    let value = (2 | (slot & 1)) << bits;
    if (slot < 14) return value + this.reversed(NEAR + value - slot, bits) + 1;
    for (let place = bits - 1; place >= 4; place--) value += this.evenBit() << place;
    return value + this.reversed(ALIGN, 4) + 1;
  }

  /**
   * @param {number} before The byte before it.
   * @param {number} expected The byte that would have carried the last match on, or -1.
   */
  literal(before, expected) {
    const models = LITERALS + 0x300 * (before >> (8 - CONTEXT_BITS));
    if (expected < 0) return this.tree(models, 8);
    let node = 1;
    for (let place = 7, agrees = true; place >= 0; place--) {
      const hint = (expected >> place) & 1;
      const bit = this.bit(models + node + (agrees ? (1 + hint) << 8 : 0));
      agrees &&= bit === hint;
      node = 2 * node + bit;
    }
    return node;
  }
}

/**
 * @param {Uint8Array} input
 * @param {number} size Of the result, in bytes.
 */
export function decode(input, size) {
  const decoder = new RangeDecoder(input);
  const output = new Uint8Array(size);
  // The last four distances, and what the last few steps were: under 7 after a literal.
  const recent = [1, 1, 1, 1];
  let state = 0;
  for (let at = 0; at < size;) {
    if (!decoder.bit(IS_MATCH + state)) {
      output[at] = decoder.literal(at ? output[at - 1] : 0, state < 7 ? -1 : output[at - recent[0]]);
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      at++;
      continue;
    }
    let age = 0;
    let length = 1;
    if (decoder.bit(IS_REPEAT + state)) {
      while (age < 3 && decoder.bit(IS_OLDER[age] + state)) age++;
      if (age > 0 || decoder.bit(IS_LONG + state)) length = decoder.length(REPEAT_LENGTH);
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      length = decoder.length(NEW_LENGTH);
      age = 3;
      recent[age] = decoder.distance(length);
      state = state >= 7 ? 10 : 7;
    }
    const distance = recent[age];
    for (; age > 0; age--) recent[age] = recent[age - 1];
    recent[0] = distance;
    for (const end = at + length; at < end; at++) output[at] = output[at - distance];
  }
  return output;
}
