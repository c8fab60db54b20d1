// Builds the long lists of `window.tiltyard` for src/web/values.rs, which would otherwise call out
// of wasm for every item. It is not a wasm-bindgen snippet, whose file name would lack a hash.

/**
 * @param {Float64Array} values x and y in turn.
 * @param {number} start
 * @param {number} end
 */
function points(values, start = 0, end = values.length) {
  const list = new Array((end - start) / 2);
  for (let i = 0, at = start; at < end; i++, at += 2) list[i] = [values[at], values[at + 1]];
  return list;
}

/**
 * @param {Float64Array} values
 * @param {Uint32Array} sizes How many points each polygon has.
 */
function polygons(values, sizes) {
  const list = new Array(sizes.length);
  for (let i = 0, at = 0; i < sizes.length; i++) list[i] = points(values, at, (at += 2 * sizes[i]));
  return list;
}

/**
 * @param {Float64Array} values One row after another.
 * @param {number} width
 */
function rows(values, width) {
  const list = new Array(values.length / width);
  for (let i = 0; i < list.length; i++) {
    const row = (list[i] = new Array(width));
    for (let column = 0; column < width; column++) row[column] = values[i * width + column];
  }
  return list;
}

Object.defineProperty(window, 'tiltyardLists', { value: { points, polygons, rows } });
