// The crowd benchmark's scene as the peers get it, and the judge of every contender's quality.

export const TOP_SPEED = 6;
export const MAX_FORCE = 18;
export const SPACING = 0.6;
export const DT = 1 / 60;

/** @typedef {{x: number, y: number, vx: number, vy: number}} Body */
/** @typedef {{points: number[][], radius: number}} Road A closed centre line, which ends with its first point. */
/**
 * The app's own state after its first tick, so that all start alike. `handles` are the road's 16 points.
 * @typedef {{world: number[], road: Road, handles: number[][], vehicles: Body[]}} Scene
 */

/**
 * The segment of a line that is nearest to a point, and the distance to it.
 * @param {number[][]} points
 * @param {{x: number, y: number}} point
 */
export function nearestSegment(points, { x, y }) {
  let [index, least] = [0, Infinity];
  for (let i = 0; i + 1 < points.length; i++) {
    const [px, py] = [x - points[i][0], y - points[i][1]];
    const [dx, dy] = [points[i + 1][0] - points[i][0], points[i + 1][1] - points[i][1]];
    const share = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)));
    const squared = (px - dx * share) ** 2 + (py - dy * share) ** 2;
    if (squared < least) [index, least] = [i, squared];
  }
  return { index, distance: Math.sqrt(least) };
}

/**
 * Percentages: of vehicles on the road, of top speed, and of vehicles with a neighbour within 0.3 m.
 * @param {Road} road
 * @param {Body[]} vehicles
 */
export function quality(road, vehicles) {
  const sorted = vehicles.toSorted((a, b) => a.x - b.x);
  const close = new Set();
  for (const [i, a] of sorted.entries()) {
    for (let j = i + 1; j < sorted.length && sorted[j].x - a.x < 0.3; j++) {
      if (Math.hypot(sorted[j].x - a.x, sorted[j].y - a.y) < 0.3) close.add(i).add(j);
    }
  }
  const onRoad = vehicles.filter((vehicle) => nearestSegment(road.points, vehicle).distance <= road.radius).length;
  const speed = vehicles.reduce((sum, { vx, vy }) => sum + Math.hypot(vx, vy) / TOP_SPEED, 0);
  const percent = 100 / vehicles.length;
  return { onRoad: onRoad * percent, speed: speed * percent, close: close.size * percent };
}
