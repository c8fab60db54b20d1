// The pile, as every engine runs it, and the judge of its quality.

/**
 * @typedef {{x: number, y: number, vx: number, vy: number, r: number}} Bead
 * @typedef {{box: [number, number], beads: Bead[]}} Pile
 * @typedef {{step(gravityX: number, gravityY: number): void, beads(): Bead[]}} World
 * @typedef {(start: Pile) => Promise<World>} Engine
 */

export const TICK = 1 / 60;
export const GRAVITY = 9.81;
export const RESTITUTION = 0.3;
export const FRICTION = 0.1;
/** Ticks of falling, of swaying (which are timed) and of settling. */
export const [FALL, SWAY, SETTLE] = [180, 360, 600];

/**
 * Gravity's angle in degrees at each of `count` ticks.
 * @param {number} from
 * @param {number} count
 */
export function angles(from, count) {
  return Array.from({ length: count }, (_, i) => {
    const share = (from + i - FALL) / SWAY;
    return share >= 0 && share < 1 ? 45 * Math.sin(Math.PI * share) : 0;
  });
}

/**
 * Thick slabs round the box, by their centres.
 * @param {[number, number]} box
 */
export function wallsOf([width, height]) {
  const thickness = 4;
  const [across, upright] = [
    { x: width / 2, width: width + 2 * thickness, height: thickness },
    { y: height / 2, width: thickness, height: height + 2 * thickness },
  ];
  return [
    { ...across, y: -thickness / 2 },
    { ...across, y: height + thickness / 2 },
    { ...upright, x: -thickness / 2 },
    { ...upright, x: width + thickness / 2 },
  ];
}

/**
 * Overlaps of the pairs that do overlap, in % of the radius; mean speed in radii a second; and how
 * many beads are not in the box.
 * @param {Pile} pile
 */
export function quality({ box: [width, height], beads }) {
  const inside = beads.filter(({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height).sort((a, b) => a.x - b.x);
  let [sum, pairs, greatest] = [0, 0, 0];
  inside.forEach((a, i) => {
    for (let j = i + 1; j < inside.length && inside[j].x - a.x < 2 * a.r; j++) {
      const overlap = 100 * (2 - Math.hypot(inside[j].x - a.x, inside[j].y - a.y) / a.r);
      if (overlap > 0) [sum, pairs, greatest] = [sum + overlap, pairs + 1, Math.max(greatest, overlap)];
    }
  });
  const speed = inside.reduce((total, { vx, vy, r }) => total + Math.hypot(vx, vy) / r, 0) / inside.length;
  return { mean: sum / pairs, greatest, speed, lost: beads.length - inside.length };
}
