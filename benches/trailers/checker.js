// Judges a plan for a vehicle with a trailer. It shares nothing with the planner, and trusts only the poses.
// The trailer's yaw is integrated here from the start, so an error that reversing magnifies shows at the goal.
import { advance, overlaps, wrap } from '../parking/checker.js';

/** @typedef {{x: number, y: number, yaw: number, trailerYaw: number}} Stance */
/** @typedef {{length: number, width: number, wheelbase: number, rearOverhang: number}} Unit */
/**
 * @typedef {object} Layout
 * @property {Unit & {lock: number, trailer: Unit & {hitch: number, maxAngle: number}}} vehicle
 * @property {Stance} start
 * @property {{bay: {x: number, y: number, yaw: number}, goal: Stance}} target
 * @property {{points: number[][]}[]} obstacles
 */

const SPACING = 0.005;
const [NEAR, ALIGNED] = [0.05, Math.PI / 180];

/**
 * @param {Layout} layout
 * @param {number[][]} poses `[x, y, yaw, gear, curvature, trailerYaw]`
 * @returns {{fault?: string, length: number, gearChanges: number}}
 */
export function judge({ vehicle, start, target: { goal }, obstacles }, poses) {
  const { hitch, wheelbase, maxAngle } = vehicle.trailer;
  const bodies = [vehicle, vehicle.trailer].map((it) => [it.length - it.rearOverhang, it.rearOverhang, it.width / 2]);
  /** @type {(pose: number[], trailerYaw: number) => number[][]} */
  const axles = (pose, trailerYaw) => [
    pose,
    advance([...advance(pose, -hitch, 0).slice(0, 2), trailerYaw], -wheelbase, 0),
  ];
  /** @type {(a: number[], b: number[], metres: number, radians: number) => boolean} */
  const same = (a, b, metres, radians) =>
    Math.hypot(a[0] - b[0], a[1] - b[1]) <= metres && Math.abs(wrap(a[2] - b[2])) <= radians;
  /** @type {(pose: number[], trailerYaw: number, it: Stance, metres: number, radians: number) => boolean} */
  const isAt = (pose, trailerYaw, it, metres, radians) =>
    axles([it.x, it.y, it.yaw], it.trailerYaw).every((axle, unit) =>
      same(axles(pose, trailerYaw)[unit], axle, metres, radians),
    );
  let [length, gearChanges, trailerYaw] = [0, 0, start.trailerYaw];
  /** @param {string} [fault] */
  const verdict = (fault) => ({ fault, length, gearChanges });

  if (!isAt(poses[0], poses[0][5], start, 1e-9, 1e-9)) return verdict('does not begin at the start');
  for (let i = 1; i < poses.length; i++) {
    const [from, to] = [poses[i - 1], poses[i]];
    const [gear, k] = to.slice(3);
    const chord = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const arc = k === 0 ? chord : (2 * Math.asin((chord * k) / 2)) / k;
    if (chord > 0.05) return verdict(`pose ${i} is over 5 cm from the last`);
    if (Math.abs(k) > Math.tan(vehicle.lock) / vehicle.wheelbase + 1e-9) return verdict(`pose ${i} is past the lock`);
    if (Math.abs(gear) !== 1 || !same(advance(from, gear * arc, k), to, 1e-6, 1e-6))
      return verdict(`pose ${i} is not where its move leads`);
    const steps = Math.ceil(arc / SPACING);
    const step = (gear * arc) / steps;
    /** @param {number} angle */
    const rate = (angle) => k - (Math.sin(angle) - hitch * k * Math.cos(angle)) / wheelbase;
    let angle = wrap(from[2] - trailerYaw);
    for (let done = 1; done <= steps; done++) {
      const first = rate(angle);
      const second = rate(angle + (step * first) / 2);
      const third = rate(angle + (step * second) / 2);
      angle += (step * (first + 2 * (second + third) + rate(angle + step * third))) / 6;
      if (Math.abs(angle) > maxAngle) return verdict(`jackknifes before pose ${i}`);
      const pose = advance(from, step * done, k);
      const hits = axles(pose, pose[2] - angle).some((axle, unit) =>
        obstacles.some(({ points }) => overlaps(axle, points, bodies[unit])),
      );
      if (hits) return verdict(`hits an obstacle before pose ${i}`);
    }
    trailerYaw = to[2] - angle;
    if (!(Math.abs(wrap(trailerYaw - to[5])) < 1e-4)) return verdict(`the trailer is not where pose ${i} says`);
    length += arc;
    if (i > 1 && gear !== from[3]) gearChanges++;
  }
  return verdict(
    isAt(poses[poses.length - 1], trailerYaw, goal, NEAR, ALIGNED) ? undefined : 'does not end at the goal',
  );
}
