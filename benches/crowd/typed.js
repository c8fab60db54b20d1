// The crowd in hand-tuned JavaScript: typed arrays, a counting-sort grid, and each pair met once.
import { DT, MAX_FORCE, SPACING, TOP_SPEED, nearestSegment } from './scene.js';

const PREDICTION = 0.3;

/** @param {import('./scene.js').Scene} scene */
export function create({ world: [width, height], road: { points, radius }, vehicles }) {
  const count = vehicles.length;
  const [x, y, vx, vy] = /** @type {const} */ (['x', 'y', 'vx', 'vy']).map((key) =>
    Float32Array.from(vehicles, (body) => body[key]),
  );
  const segments = Int32Array.from(vehicles, (body) => nearestSegment(points, body).index);
  const [sortedX, sortedY, pushX, pushY] = [0, 1, 2, 3].map(() => new Float32Array(count));
  const [cells, order] = [0, 1].map(() => new Int32Array(count));
  const [columns, rows] = [width, height].map((side) => Math.ceil(side / SPACING) + 2);
  const starts = new Int32Array(columns * rows + 3);
  /** For each segment: its start, its direction and its length. */
  const lines = Float32Array.from(
    points.slice(1).flatMap(([toX, toY], i) => {
      const [fromX, fromY] = points[i];
      const length = Math.hypot(toX - fromX, toY - fromY);
      return [fromX, fromY, (toX - fromX) / length, (toY - fromY) / length, length];
    }),
  );

  function sort() {
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const column = Math.max(0, Math.min(columns - 3, (x[i] / SPACING) | 0));
      const row = Math.max(0, Math.min(rows - 3, (y[i] / SPACING) | 0));
      cells[i] = row * columns + column + 1;
      starts[cells[i] + 2]++;
    }
    for (let cell = 0, total = 0; cell < starts.length; cell++) starts[cell] = total += starts[cell];
    for (let i = 0; i < count; i++) {
      const slot = starts[cells[i] + 1]++;
      order[slot] = i;
      sortedX[slot] = x[i];
      sortedY[slot] = y[i];
    }
  }

  /**
   * @param {number} slot
   * @param {number} from
   * @param {number} to
   */
  function separate(slot, from, to) {
    for (let other = from; other < to; other++) {
      const dx = sortedX[slot] - sortedX[other];
      const dy = sortedY[slot] - sortedY[other];
      const squared = dx * dx + dy * dy;
      if (squared >= SPACING * SPACING) continue;
      const push = ((SPACING * SPACING) / (squared + 1e-9) - 1) * ((2 * MAX_FORCE) / SPACING);
      pushX[slot] += dx * push;
      pushY[slot] += dy * push;
      pushX[other] -= dx * push;
      pushY[other] -= dy * push;
    }
  }

  /** @param {number} slot */
  function drive(slot) {
    const i = order[slot];
    const line = segments[i] * 5;
    const tx = lines[line + 2];
    const ty = lines[line + 3];
    const px = x[i] - lines[line];
    const py = y[i] - lines[line + 1];
    if (px * tx + py * ty > lines[line + 4]) segments[i] = (segments[i] + 1) % (points.length - 1);
    const aside = (py + vy[i] * PREDICTION) * tx - (px + vx[i] * PREDICTION) * ty;
    const turn = (Math.max(0.5 - radius, Math.min(radius - 0.5, aside)) - aside) / 2.5;
    const pace = TOP_SPEED / Math.sqrt(1 + turn * turn);
    let fx = ((tx - ty * turn) * pace - vx[i]) / DT;
    let fy = ((ty + tx * turn) * pace - vy[i]) / DT;
    const following = Math.min(1, MAX_FORCE / Math.sqrt(fx * fx + fy * fy));
    fx = fx * following + pushX[slot];
    fy = fy * following + pushY[slot];
    const gain = Math.min(1, MAX_FORCE / Math.sqrt(fx * fx + fy * fy)) * DT;
    const ux = vx[i] + fx * gain;
    const uy = vy[i] + fy * gain;
    const cap = Math.min(1, TOP_SPEED / Math.sqrt(ux * ux + uy * uy));
    x[i] += (vx[i] = ux * cap) * DT;
    y[i] += (vy[i] = uy * cap) * DT;
  }

  return {
    /** @param {number} ticks */
    step(ticks) {
      for (let tick = 0; tick < ticks; tick++) {
        sort();
        pushX.fill(0);
        pushY.fill(0);
        for (let slot = 0; slot < count; slot++) {
          const cell = cells[order[slot]];
          separate(slot, slot + 1, starts[cell + 2]);
          separate(slot, starts[cell + columns - 1], starts[cell + columns + 2]);
          drive(slot);
        }
      }
    },
    state: () => ({ vehicles: vehicles.map((_, i) => ({ x: x[i], y: y[i], vx: vx[i], vy: vy[i] })) }),
  };
}
