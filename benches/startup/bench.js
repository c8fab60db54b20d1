// A first visit on a slow phone, from the request for the page to `tiltyard:ready`.
import { devices } from '../../scripts/chromium.js';
import { overBaseline, printTable, timeColumns } from '../harness.js';

const SLOWDOWN = 4;
const LATENCY_MS = 60;
const NETWORKS = [
  { megabits: 9, rounds: 7, mostOverBaseline: 1.5 },
  { megabits: 1.6, rounds: 3 },
];

/**
 * @param {import('../harness.js').Bench} bench
 * @param {import('../harness.js').Build} build
 * @param {number} megabits A second.
 */
async function firstVisit(bench, build, megabits) {
  const page = await bench.newPage(devices.phone);
  const devtools = await page.context().newCDPSession(page);
  const bytes = (megabits * 1e6) / 8;
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: LATENCY_MS,
    downloadThroughput: bytes,
    uploadThroughput: bytes,
  });
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await page.addInitScript(() => {
    window.readyAt = new Promise((resolve, reject) => {
      addEventListener('tiltyard:ready', () => resolve(performance.now()));
      setTimeout(() => reject(new Error('The app did not start within a minute.')), 60_000);
    });
  });
  await page.goto(bench.sites.get(build).url, { waitUntil: 'commit' });
  const ms = await page.evaluate(() => window.readyAt);
  await page.close();
  return ms;
}

/** @param {import('../harness.js').Bench} bench */
export default async function (bench) {
  const rows = [];
  for (const { megabits, rounds, mostOverBaseline } of NETWORKS) {
    const times = await bench.compare((build) => firstVisit(bench, build, megabits), rounds);
    rows.push({ 'Mbit/s': megabits, ...timeColumns(times) });
    if (times.baseline && mostOverBaseline)
      bench.target(`At ${megabits} Mbit/s, over the baseline`, overBaseline(times), { atMost: mostOverBaseline });
  }
  printTable(
    `A first visit, gzipped, with ${LATENCY_MS} ms of latency and the processor slowed ${SLOWDOWN} times`,
    rows,
  );
}
