// The pile in Rapier, with its default solver settings.
import RAPIER from '../node_modules/@dimforge/rapier2d-compat/dist/rapier.mjs';
import { FRICTION, RESTITUTION, TICK, wallsOf } from './pile.js';

/** @type {import('./pile.js').Engine} */
export async function create({ box, beads }) {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.timestep = TICK;
  /** @param {import('@dimforge/rapier2d-compat').ColliderDesc} shape */
  const material = (shape) => shape.setFriction(FRICTION).setRestitution(RESTITUTION);
  for (const { x, y, width, height } of wallsOf(box)) {
    world.createCollider(material(RAPIER.ColliderDesc.cuboid(width / 2, height / 2)).setTranslation(x, y));
  }
  const bodies = beads.map(({ x, y, r }) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(false));
    world.createCollider(material(RAPIER.ColliderDesc.ball(r)), body);
    return body;
  });
  return {
    step(x, y) {
      world.gravity = { x, y };
      world.step();
    },
    beads: () =>
      bodies.map((body, i) => ({ ...body.translation(), vx: body.linvel().x, vy: body.linvel().y, r: beads[i].r })),
  };
}
