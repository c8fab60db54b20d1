// How long a frame takes on an imported site of 5,000 curves, and how long a 20 MB drawing takes to open.
import { button, devices } from '../../scripts/chromium.js';
import { dxf, estate } from '../../tests/browser/plans.js';
import { measure, slowest, timeFrames } from '../editor/bench.js';
import { printTable } from '../harness.js';

const FRAME = 1000 / 60;

/**
 * Opens the import of an estate of so many curves.
 * @param {import('../harness.js').Bench} bench
 * @param {number} curves
 */
async function open(bench, curves) {
  const page = await bench.openApp('scene=car', devices.desktop);
  const buffer = Buffer.from(dxf(estate(curves)));
  await page.evaluate("addEventListener('change', () => (window.picked ??= performance.now()), true)");
  await page.evaluate(timeFrames);
  await page.setInputFiles('#file', { name: 'estate.dxf', mimeType: '', buffer });
  await button(page, 'Use this plan').waitFor({ timeout: 120_000 });
  const seconds = await page.evaluate('(performance.now() - picked) / 1000');
  return { page, row: { Curves: curves, MB: buffer.length / 1e6, 'Seconds to the preview': seconds } };
}

/** @param {import('../harness.js').Bench} bench */
export default async function (bench) {
  const large = await open(bench, 240_000);
  await large.page.close();
  const { page, row } = await open(bench, 5000);
  printTable('Opening a DXF', [row, large.row]);

  await button(page, 'Use this plan').click();
  await page.evaluate('longestFrame(30)');
  const layout = async () => JSON.parse(await page.evaluate('tiltyard.save()')).layout;
  const before = await layout();
  /** @param {number[]} point */
  const drag = async (point) => {
    const [x, y] = await page.evaluate(`tiltyard.toClient(${point})`);
    await page.mouse.move(x, y);
    await page.evaluate('longestFrame()');
    await page.mouse.down();
    const time = await measure(page, (step) => page.mouse.move(x + 10 + step, y + step));
    await page.mouse.up();
    await page.evaluate('longestFrame(60)');
    return time;
  };
  const wall = await drag(before.obstacles[250].points[0]);
  const { x, y } = before.target.bay;
  const target = await drag([x, y]);
  const after = await layout();
  const isMoved = JSON.stringify(after.obstacles) !== JSON.stringify(before.obstacles);
  if (!isMoved || after.target.bay.x === x) throw new Error('A drag missed.');
  const edit = await slowest(page, (step) => page.keyboard.press(step % 2 ? 'ArrowUp' : 'ArrowDown'));
  await page.keyboard.down('Space');
  const pan = await drag([x, y]);
  await page.keyboard.up('Space');
  await page.close();

  const drags = { 'Dragging a wall': wall, 'Dragging the target': target, 'Dragging the view': pan };
  printTable('Milliseconds a frame at 1440×900, with all 5,000 curves in view', [
    { ...drags, 'Slowest after an edit': edit },
  ]);
  for (const [name, time] of Object.entries(drags)) {
    bench.target(`${name}, on a site of 5,000 curves (ms a frame)`, time, { atMost: FRAME });
  }
}
