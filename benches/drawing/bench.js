// A whole frame of the app with 10,000 beads or vehicles, against one canvas fill for each of them.
// Both draw on the app's own canvas, and both are timed until its pixels can be read back.
import { median, printTable, takeTurns } from '../harness.js';

const COUNT = 10_000;
const ROUNDS = 40;
const SCENES = { beads: 'scene=bead&preset=pile', vehicles: 'scene=path&preset=crowd' };

/** Runs in the page: steps once, and times the app's next frame. */
function timeFrame() {
  const request = window.requestAnimationFrame;
  const context = document.querySelector('canvas').getContext('2d');
  return new Promise((resolve) => {
    window.requestAnimationFrame = (frame) => {
      window.requestAnimationFrame = request;
      return request((time) => {
        window.tiltyard.step(1);
        const start = performance.now();
        frame(time);
        context.getImageData(0, 0, 1, 1);
        resolve(performance.now() - start);
      });
    };
  });
}

/** Runs in the page: gives a function that times plain flat fills of the bodies, where and as large as they are. */
function prepareFills() {
  const { beads, vehicles } = window.tiltyard.state();
  const canvas = document.querySelector('canvas');
  const context = canvas.getContext('2d');
  const { left, top, width } = canvas.getBoundingClientRect();
  const [origin, unit] = [window.tiltyard.toClient(0, 0), window.tiltyard.toClient(1, 0)];
  const scale = unit[0] - origin[0];
  const shapes = (beads ?? vehicles).map(({ x, y, vx, vy, r }) => {
    const size = scale * (r ?? 0.25);
    const along = size / (Math.hypot(vx, vy) || 1);
    return { x: origin[0] - left + x * scale, y: origin[1] - top - y * scale, size, dx: vx * along, dy: -vy * along };
  });
  return () => {
    const start = performance.now();
    context.setTransform(canvas.width / width, 0, 0, canvas.width / width, 0, 0);
    context.fillStyle = '#293462';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = '#fff80a';
    for (const { x, y, size, dx, dy } of shapes) {
      context.beginPath();
      if (beads) {
        context.arc(x, y, size, 0, 2 * Math.PI);
      } else {
        context.moveTo(x + dx, y + dy);
        context.lineTo(x - dx + 0.6 * dy, y - dy - 0.6 * dx);
        context.lineTo(x - dx - 0.6 * dy, y - dy + 0.6 * dx);
      }
      context.fill();
    }
    context.getImageData(0, 0, 1, 1);
    return performance.now() - start;
  };
}

/** @param {import('../harness.js').Bench} bench */
export default async function (bench) {
  const rows = [];
  for (const [bodies, address] of Object.entries(SCENES)) {
    const page = await bench.openApp(`${address}&seed=1&count=${COUNT}`);
    await page.evaluate(() => window.tiltyard.step(180));
    const fills = await page.evaluateHandle(prepareFills);
    const times = await takeTurns(
      { frame: () => page.evaluate(timeFrame), fills: () => fills.evaluate((time) => time()) },
      ROUNDS,
    );
    await page.close();
    const [frame, each] = [median(times.frame), median(times.fills)];
    rows.push({ Bodies: `${COUNT} ${bodies}`, 'Our frame, ms': frame, 'One fill each, ms': each });
    bench.target(`${COUNT} ${bodies}: our frame over one fill each`, frame / each, { atMost: 0.2 });
  }
  printTable('Drawing', rows);
}
