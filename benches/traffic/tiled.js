/** Metres between copies, which is more than the hard lot measures. */
const PITCH = [120, 75];

/**
 * A lot of so many copies of `lot` in two rows, each with its share of the traffic. The start and
 * the target stay in the first.
 * @param {any} lot
 * @param {number} copies
 */
function tiled(lot, copies) {
  const lists = ['areas', 'bays', 'marks', 'obstacles', 'cars', 'waypoints', 'events'];
  const all = { ...lot, ...Object.fromEntries(lists.map((name) => [name, []])) };
  for (let copy = 0; copy < copies; copy++) {
    const [dx, dy] = [(copy >> 1) * PITCH[0], (copy & 1) * PITCH[1]];
    const first = all.waypoints.length;
    const moved = JSON.parse(JSON.stringify(lot), (key, value) => {
      if (key === 'points') return value.map((/** @type {number[]} */ [x, y]) => [x + dx, y + dy]);
      if (key === 'branches') return value.map((/** @type {number} */ index) => index + first);
      if (key === 'next' || key === 'previous') return value + first;
      return key === 'x' ? value + dx : key === 'y' ? value + dy : value;
    });
    for (const name of lists) all[name].push(...moved[name]);
  }
  const { people, cars, eventsPerMinute } = lot.traffic;
  all.traffic = {
    ...lot.traffic,
    people: people * copies,
    cars: cars * copies,
    eventsPerMinute: eventsPerMinute * copies,
  };
  return all;
}

/**
 * Makes the page's lot so many times as large.
 * @param {import('@playwright/test').Page} page
 * @param {number} copies
 */
export async function loadTiled(page, copies) {
  const file = JSON.parse(await page.evaluate(() => window.tiltyard.save()));
  const text = JSON.stringify({ ...file, layout: tiled(file.layout, copies) });
  await page.evaluate((text) => window.tiltyard.load(text), text);
}
