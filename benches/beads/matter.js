// The pile in matter-js, scaled to the pixels that its defaults are tuned for.
import { FRICTION, RESTITUTION, TICK, wallsOf } from './pile.js';

const PIXELS = 40;

/** @type {import('./pile.js').Engine} */
export async function create({ box, beads }) {
  // The package is a classic script, not a module.
  await new Promise((onload, onerror) => {
    const src = new URL('../node_modules/matter-js/build/matter.min.js', import.meta.url);
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
  });
  const { Bodies, Composite, Engine } = Reflect.get(window, 'Matter');
  const engine = Engine.create({ gravity: { scale: PIXELS / 1e6 } });
  const material = { friction: FRICTION, restitution: RESTITUTION, frictionAir: 0 };
  const walls = wallsOf(box).map(({ x, y, width, height }) =>
    Bodies.rectangle(x * PIXELS, y * PIXELS, width * PIXELS, height * PIXELS, { isStatic: true }),
  );
  const bodies = beads.map(({ x, y, r }) => Bodies.circle(x * PIXELS, y * PIXELS, r * PIXELS, material));
  Composite.add(engine.world, [...walls, ...bodies]);
  return {
    step(x, y) {
      Object.assign(engine.gravity, { x, y });
      Engine.update(engine, 1000 * TICK);
    },
    beads: () =>
      bodies.map(({ position, velocity }, i) => ({
        x: position.x / PIXELS,
        y: position.y / PIXELS,
        vx: velocity.x / PIXELS / TICK,
        vy: velocity.y / PIXELS / TICK,
        r: beads[i].r,
      })),
  };
}
