// What the benchmarks share: pages to measure in, taking turns, and the table of results.
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { devices, launchOptions } from '../scripts/chromium.js';
import { DIST, serve, serveGzipped } from '../scripts/server.js';

/** The folder of reference data, which may be missing. */
export const DATA = process.env.TILTYARD_DATA ?? fileURLToPath(new URL('../../shared/data', import.meta.url));

/** @typedef {'ours' | 'baseline'} Build */
/** @typedef {Awaited<ReturnType<typeof serve>>} Site */

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Runs each contender once a round, so that a drift in the machine's speed touches all alike.
 * @template T
 * @param {Record<string, (round: number) => Promise<T> | T>} contenders
 * @param {number} rounds
 * @returns {Promise<Record<string, T[]>>} Each contender's results, in order.
 */
export async function takeTurns(contenders, rounds) {
  /** @type {Record<string, T[]>} */
  const results = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) (results[name] ??= []).push(await run(round));
  }
  return results;
}

/**
 * Our time over the baseline's: the median of the rounds' ratios, which a drift leaves alone.
 * @param {Record<string, number[]>} times
 */
export const overBaseline = ({ ours, baseline }) => median(ours.map((time, round) => time / baseline[round]));

/**
 * The columns of a table for these times of each build.
 * @param {Record<string, number[]>} times
 */
export function timeColumns(times) {
  const ours = { ms: median(times.ours) };
  return times.baseline ? { ...ours, 'Baseline, ms': median(times.baseline), Ratio: overBaseline(times) } : ours;
}

/**
 * The size of the app's WebAssembly memory. Starting its module again only hands back its exports.
 * @param {import('@playwright/test').Page} page
 * @returns {Promise<number>}
 */
export function wasmMemory(page) {
  return page.evaluate(async () => {
    const script = /** @type {HTMLLinkElement} */ (document.getElementById('app-script'));
    const { default: init } = await import(script.href);
    return (await init()).memory.buffer.byteLength;
  });
}

/** @param {unknown} value */
function format(value) {
  if (typeof value !== 'number' || Number.isInteger(value)) return String(value ?? '');
  return String(Number(value.toPrecision(4)));
}

/**
 * Prints rows as a Markdown table whose columns are their keys.
 * @param {string} title
 * @param {Record<string, unknown>[]} rows
 */
export function printTable(title, rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = [columns, ...rows.map((row) => columns.map((column) => format(row[column])))];
  const widths = columns.map((_, i) => Math.max(3, ...cells.map((line) => line[i].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  const lines = cells.toSpliced(1, 0, rule).map((line) => line.map((cell, i) => cell.padEnd(widths[i])).join(' | '));
  console.log(`\n${title}\n\n${lines.map((line) => `| ${line} |`).join('\n')}`);
}

/** What `benches/NAME/bench.js` gets as the argument of its default export. */
export class Bench {
  /** @type {{Measure: string, Figure: number, Target: string, Aim: string, Result: string}[]} */
  targets = [];

  static async start() {
    const peers = await serve(fileURLToPath(new URL('.', import.meta.url)));
    const baseline = process.env.TILTYARD_BASELINE;
    /** @type {Map<Build, Site>} */
    const sites = new Map([['ours', await serveGzipped(DIST)]]);
    if (baseline) sites.set('baseline', await serveGzipped(baseline));
    return new Bench(await chromium.launch(launchOptions), sites, peers);
  }

  /**
   * @param {import('@playwright/test').Browser} browser
   * @param {Map<Build, Site>} sites dist/, and the site in TILTYARD_BASELINE if that is set.
   * @param {Site} peers
   */
  constructor(browser, sites, peers) {
    this.browser = browser;
    this.sites = sites;
    this.peers = peers;
  }

  /**
   * A page with the app started and paused at this address, such as `scene=bead&preset=pile`.
   * @param {string} address
   * @param {import('@playwright/test').BrowserContextOptions} [screen]
   * @param {Build} [build]
   */
  async openApp(address, screen = devices.desktop, build = 'ours') {
    const page = await this.newPage(screen);
    await page.goto(`${this.sites.get(build)?.url}#paused=1&${address}`);
    await page.click('#start');
    return page;
  }

  /**
   * Measures each build once a round.
   * @template T
   * @param {(build: Build, round: number) => Promise<T>} measure
   * @param {number} rounds
   */
  compare(measure, rounds) {
    const turns = [...this.sites.keys()].map((build) => [
      build,
      (/** @type {number} */ round) => measure(build, round),
    ]);
    return /** @type {Promise<Record<string, T[]>>} */ (takeTurns(Object.fromEntries(turns), rounds));
  }

  /**
   * An empty page in which `window.peer` is this module of benches/, such as `beads/box2d.js`.
   * The module imports a package by its path, as in `../node_modules/yuka/build/yuka.module.js`.
   * @param {string} module
   */
  async openPeer(module) {
    const page = await this.newPage(devices.desktop);
    await page.goto(`${this.peers.url}peer.html`);
    await page.evaluate(async (module) => void Object.assign(window, { peer: await import(`./${module}`) }), module);
    return page;
  }

  /**
   * An empty page in a new profile.
   * @param {import('@playwright/test').BrowserContextOptions} screen
   */
  async newPage(screen) {
    const page = await this.browser.newPage({ ...screen, locale: 'en-GB', serviceWorkers: 'block' });
    page.on('pageerror', (error) => console.error(error));
    return page;
  }

  /**
   * Records a figure beside its target, and beside the aim beyond it. A missed target fails the run.
   * @param {string} measure
   * @param {number} figure
   * @param {{atLeast: number, aim?: number} | {atMost: number, aim?: number}} target
   */
  target(measure, figure, target) {
    const [sign, limit] = 'atLeast' in target ? ['≥', target.atLeast] : ['≤', target.atMost];
    /** @param {number} bound */
    const meets = (bound) => (sign === '≥' ? figure >= bound : figure <= bound);
    const { aim } = target;
    this.targets.push({
      Measure: measure,
      Figure: figure,
      Target: `${sign} ${format(limit)}`,
      Aim: aim === undefined ? '' : `${sign} ${format(aim)}`,
      Result: !meets(limit) ? 'MISSED' : aim !== undefined && meets(aim) ? 'aim met' : 'met',
    });
  }

  async close() {
    await this.browser.close();
    for (const site of this.sites.values()) site.close();
    this.peers.close();
  }
}
