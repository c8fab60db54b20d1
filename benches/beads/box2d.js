// The pile in box2d3-wasm: its SIMD build on one thread, with its default four substeps.
import load from '../node_modules/box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.mjs';
import { FRICTION, RESTITUTION, TICK, wallsOf } from './pile.js';

/** @type {import('./pile.js').Engine} */
export async function create({ box, beads }) {
  const b2 = await load({ pthreadCount: 0 });
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.enableSleep = false;
  const world = b2.b2CreateWorld(worldDef);
  const shapeDef = b2.b2DefaultShapeDef();
  shapeDef.material.friction = FRICTION;
  shapeDef.material.restitution = RESTITUTION;
  const bodyDef = b2.b2DefaultBodyDef();
  /** @param {{x: number, y: number}} at */
  const bodyAt = ({ x, y }) => {
    bodyDef.position.Set(x, y);
    return b2.b2CreateBody(world, bodyDef);
  };
  for (const wall of wallsOf(box)) {
    b2.b2CreatePolygonShape(bodyAt(wall), shapeDef, b2.b2MakeBox(wall.width / 2, wall.height / 2));
  }
  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  const circle = new b2.b2Circle();
  const bodies = beads.map((bead) => {
    const body = bodyAt(bead);
    circle.radius = bead.r;
    b2.b2CreateCircleShape(body, shapeDef, circle);
    return body;
  });
  const gravity = new b2.b2Vec2(0, 0);
  return {
    step(x, y) {
      gravity.Set(x, y);
      b2.b2World_SetGravity(world, gravity);
      b2.b2World_Step(world, TICK, 4);
    },
    beads: () =>
      bodies.map((body, i) => {
        const [at, velocity] = [b2.b2Body_GetPosition(body), b2.b2Body_GetLinearVelocity(body)];
        const bead = { x: at.x, y: at.y, vx: velocity.x, vy: velocity.y, r: beads[i].r };
        at.delete();
        velocity.delete();
        return bead;
      }),
  };
}
