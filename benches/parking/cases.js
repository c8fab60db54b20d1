// TPCAP cases as data, and the ways in which each is changed to show that none is a special case.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DATA } from '../harness.js';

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

/** The 20 cases of the competition, or none without the reference data. */
export function publishedCases() {
  const folder = join(DATA, 'tpcap');
  if (existsSync(folder))
    return Array.from({ length: 20 }, (_, i) => parse(readFileSync(join(folder, `Case${i + 1}.csv`), 'utf8')));
  console.log(`\nTPCAP skipped: there is no ${folder}`);
  return [];
}

/**
 * Loads a case into the app, and times its plan with margin 0.
 * @param {import('@playwright/test').Page} page
 * @param {Case} problem
 * @param {number} [speed]
 */
export const planCase = (page, problem, speed) => planText(page, write(problem), speed);

/**
 * The same for the text of any file.
 * @param {import('@playwright/test').Page} page
 * @param {string} text
 * @param {number} [speed]
 */
export function planText(page, text, speed) {
  return page.evaluate(
    async ({ text, speed }) => {
      await window.tiltyard.load(text);
      // Drawing the new lot is no part of planning.
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      const began = performance.now();
      const plan = await window.tiltyard.plan({ margin: 0, speed });
      return { plan, ms: performance.now() - began };
    },
    { text, speed },
  );
}

/**
 * @param {Case} problem
 * @param {(pose: number[]) => number[]} change
 * @returns {Case}
 */
export function mapped({ start, goal, obstacles }, change) {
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
