// Judges a plan against a TPCAP case. It shares nothing with the planner, and trusts only the poses.

/** @typedef {{start: number[], goal: number[], obstacles: number[][][]}} Case */

const [FRONT, REAR, SIDE] = [3.76, 0.929, 0.971];
const WHEELBASE = 2.8;
const SHARPEST = Math.tan(0.75) / WHEELBASE;
const SPACING = 0.005;

/** @param {number} angle */
export const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

/**
 * @param {number[]} pose
 * @param {number} distance
 * @param {number} curvature
 */
export function advance([x, y, yaw], distance, curvature) {
  if (curvature === 0) return [x + distance * Math.cos(yaw), y + distance * Math.sin(yaw), yaw];
  const next = yaw + distance * curvature;
  return [x + (Math.sin(next) - Math.sin(yaw)) / curvature, y - (Math.cos(next) - Math.cos(yaw)) / curvature, next];
}

/**
 * Clips each edge to the body, then counts crossings in case the body is wholly inside.
 * @param {number[]} pose
 * @param {number[][]} polygon
 * @param {number[]} [body] How far it reaches to the front, the rear and each side.
 */
export function overlaps([x, y, yaw], polygon, [front, rear, side] = [FRONT, REAR, SIDE]) {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  const seen = polygon.map(([px, py]) => [(px - x) * cos + (py - y) * sin, (py - y) * cos - (px - x) * sin]);
  let inside = false;
  for (const [i, [ax, ay]] of seen.entries()) {
    const [bx, by] = seen[(i + 1) % seen.length];
    const [xs, ys] = [
      [-rear - ax, front - ax].map((d) => d / (bx - ax)),
      [-side - ay, side - ay].map((d) => d / (by - ay)),
    ];
    if (Math.max(0, Math.min(...xs), Math.min(...ys)) <= Math.min(1, Math.max(...xs), Math.max(...ys))) return true;
    if (ay > 0 !== by > 0 && ax - (ay * (bx - ax)) / (by - ay) > 0) inside = !inside;
  }
  return inside;
}

/**
 * @param {Case} problem
 * @param {number[][]} poses `[x, y, yaw, gear, curvature]`
 * @returns {{fault?: string, length: number, gearChanges: number}}
 */
export function judge({ start, goal, obstacles }, poses) {
  /** @param {number[]} point */
  const recentred = ([x, y, ...rest]) => [x - start[0], y - start[1], ...rest];
  /** @type {(a: number[], b: number[], tolerance: number) => boolean} */
  const same = (a, b, tolerance) =>
    Math.hypot(a[0] - b[0], a[1] - b[1]) <= tolerance && Math.abs(wrap(a[2] - b[2])) <= tolerance;
  const [path, polygons] = [poses.map(recentred), obstacles.map((polygon) => polygon.map(recentred))];
  const circles = polygons.map((polygon) =>
    Math.max(...polygon.map(([x, y]) => Math.hypot(x - polygon[0][0], y - polygon[0][1]))),
  );
  let [length, gearChanges] = [0, 0];
  /** @param {string} [fault] */
  const verdict = (fault) => ({ fault, length, gearChanges });

  if (!same(poses[0], start, 1e-5)) return verdict('does not begin at the start');
  if (!same(poses[poses.length - 1], goal, 1e-3)) return verdict('does not end at the goal');
  for (let i = 1; i < path.length; i++) {
    const [from, to] = [path[i - 1], path[i]];
    const [gear, curvature] = to.slice(3);
    const chord = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const arc = curvature === 0 ? chord : (2 * Math.asin((chord * curvature) / 2)) / curvature;
    if (chord > 0.05) return verdict(`pose ${i} is over 5 cm from the last`);
    if (Math.abs(curvature) > SHARPEST + 1e-9) return verdict(`pose ${i} turns too tightly`);
    if (Math.abs(gear) !== 1 || !same(advance(from, gear * arc, curvature), to, 1e-5))
      return verdict(`pose ${i} is not where its move leads`);
    const near = polygons.filter(([[x, y]], k) => Math.hypot(x - from[0], y - from[1]) < circles[k] + FRONT + SIDE);
    const steps = Math.max(1, Math.ceil(arc / SPACING));
    for (let step = 0; step <= steps; step++) {
      const pose = advance(from, (gear * arc * step) / steps, curvature);
      if (near.some((polygon) => overlaps(pose, polygon))) return verdict(`hits an obstacle before pose ${i}`);
    }
    length += arc;
    if (i > 1 && gear !== from[3]) gearChanges++;
  }
  return verdict();
}

/**
 * Whether the wheel starts straight, and then turns no faster than `rate` but at a change of gear.
 * @param {number[][]} poses
 * @param {number} rate Radians for each metre driven.
 */
export function steersOnTheMove(poses, rate) {
  let before = { length: Infinity, gear: poses[0][3], steer: 0 };
  return poses.slice(1).every(([x, y, , gear, curvature], i) => {
    const step = {
      length: Math.hypot(x - poses[i][0], y - poses[i][1]),
      gear,
      steer: Math.atan(curvature * WHEELBASE),
    };
    const isSlow = Math.abs(step.steer - before.steer) <= rate * Math.min(step.length, before.length) + 1e-6;
    const isGood = isSlow || gear !== before.gear;
    before = step;
    return isGood;
  });
}
