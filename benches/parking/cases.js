// TPCAP cases as data, and the ways in which each is changed to show that none is a special case.

/** @typedef {import('./checker.js').Case} Case */

/**
 * @param {string} text
 * @returns {Case}
 */
export function parse(text) {
  const numbers = text.trim().split(',').map(Number);
  const [start, goal, [count]] = [3, 3, 1].map((size) => numbers.splice(0, size));
  const obstacles = numbers.splice(0, count).map((size) => Array.from({ length: size }, () => numbers.splice(0, 2)));
  return { start, goal, obstacles };
}

/**
 * @param {Case} problem
 * @param {string} [separator]
 */
export function write({ start, goal, obstacles }, separator = ',') {
  return [start, goal, obstacles.length, obstacles.map((polygon) => polygon.length), obstacles].flat(3).join(separator);
}

/**
 * @param {Case} problem
 * @param {(pose: number[]) => number[]} change
 * @returns {Case}
 */
function mapped({ start, goal, obstacles }, change) {
  const moved = obstacles.map((polygon) => polygon.map(([x, y]) => change([x, y, 0]).slice(0, 2)));
  return { start: change(start), goal: change(goal), obstacles: moved };
}

/** @type {Record<string, (problem: Case) => Case>} */
export const VARIANTS = {
  published: (problem) => problem,
  mirrored: (problem) => mapped(problem, ([x, y, yaw]) => [-x, y, Math.PI - yaw]),
  rotated: (problem) => {
    const [cos, sin] = [Math.cos(1), Math.sin(1)];
    return mapped(problem, ([x, y, yaw]) => [x * cos - y * sin, x * sin + y * cos, yaw + 1]);
  },
  swapped: ({ start, goal, obstacles }) => ({ start: goal, goal: start, obstacles }),
};
