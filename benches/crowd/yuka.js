// The crowd in Yuka, with its own behaviours and its own grid.
import * as YUKA from '../node_modules/yuka/build/yuka.module.js';
import { DT, MAX_FORCE, SPACING, TOP_SPEED, nearestSegment } from './scene.js';

/**
 * @param {import('./scene.js').Scene} scene
 * @param {number} columns Of the grid.
 */
export function create({ world: [width, height], road, handles, vehicles }, columns) {
  // Yuka moves in the x-z plane, and its grid is centred on the origin.
  const place = (/** @type {number[]} */ [x, y]) => new YUKA.Vector3(x - width / 2, 0, y - height / 2);
  const manager = new YUKA.EntityManager();
  manager.spatialIndex = new YUKA.CellSpacePartitioning(
    width,
    1,
    height,
    columns,
    1,
    Math.round((columns * height) / width),
  );
  // It tries every segment in every tick, so it gets the 16 points and not the smooth line.
  const waypoints = handles.map(place);
  const fleet = vehicles.map((body) => {
    const path = new YUKA.Path();
    path.loop = true;
    waypoints.forEach((waypoint) => path.add(waypoint));
    for (let i = nearestSegment([...handles, handles[0]], body).index; i >= 0; i--) path.advance();
    const vehicle = new YUKA.Vehicle();
    vehicle.position.copy(place([body.x, body.y]));
    vehicle.velocity.set(body.vx, 0, body.vy);
    Object.assign(vehicle, {
      maxSpeed: TOP_SPEED,
      maxForce: MAX_FORCE,
      updateNeighborhood: true,
      neighborhoodRadius: SPACING,
      updateOrientation: false,
    });
    vehicle.steering.add(Object.assign(new YUKA.SeparationBehavior(), { weight: 2 }));
    vehicle.steering.add(new YUKA.OnPathBehavior(path, road.radius, 0.3));
    vehicle.steering.add(new YUKA.FollowPathBehavior(path, 2 * road.radius));
    manager.add(vehicle);
    return vehicle;
  });
  return {
    /** @param {number} ticks */
    step(ticks) {
      for (let tick = 0; tick < ticks; tick++) manager.update(DT);
    },
    state: () => ({
      vehicles: fleet.map(({ position, velocity }) => ({
        x: position.x + width / 2,
        y: position.z + height / 2,
        vx: velocity.x,
        vy: velocity.z,
      })),
    }),
  };
}
