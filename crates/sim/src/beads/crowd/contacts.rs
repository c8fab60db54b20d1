//! Solves contacts between beads, four at a time.
//!
//! The list of pairs runs up the box row by row. It is cut into equal stretches, and each lane
//! sweeps its own. Lanes are then far apart, so no colouring is needed, and each is a Gauss-Seidel
//! sweep in memory order. Changes are added one lane after another, so two lanes that do share a
//! bead, in a small crowd, still conserve momentum.

use super::body::{Body, DECAY, JUST_STRUCK, RECOVERY, Substep, change, clamp_abs};
use super::pairs::{Pairs, key};
use crate::beads::Impact;
use glam::Vec2;
use std::array::from_fn;
use std::cell::Cell;
use std::hint::black_box;
use wide::f32x4;

/// Batches in a row that do not wait for one another's results.
const INTERLEAVE: usize = 2;

/// The shares of the full corrections that a sweep makes. With whole ones, the errors of a single
/// warm-started sweep grow from one substep to the next.
const RELAXATION: f32 = 0.75;
const FRICTION_RELAXATION: f32 = 0.5;

/// Past this overlap, in radii, `RECOVERY` grows by `STIFFENING` for each further radius.
const KNEE: f32 = 0.1;
const STIFFENING: f32 = 0.1;

/// Negates the spin, which is summed over a pair where velocity is subtracted. In a `place` it
/// does the same for radius and inverse mass.
const SUMMED: f32x4 = f32x4::from_array([0.0, 0.0, -0.0, -0.0]);

#[derive(Clone, Copy)]
pub(super) struct Batch {
    /// The impulses of a substep, along the normal and across it.
    push: f32x4,
    tangential: f32x4,
    /// Either bead of a pair may come first.
    slots: [[u16; 2]; 4],
}

/// The pair that each lane of a batch holds.
fn pairs_of(batch: usize, batches: usize) -> [usize; 4] {
    let first = batch % INTERLEAVE * (batches / INTERLEAVE) + batch / INTERLEAVE;
    from_fn(|lane| first + lane * batches)
}

/// Packs the pairs into batches. Spare lanes get a far-off body, which [`unpack`] removes.
pub(super) fn pack(pairs: &mut Pairs, bodies: &mut Vec<Body>, batches: &mut Vec<Batch>) {
    let total = pairs.impulses.len();
    let padded = total.next_multiple_of(4 * INTERLEAVE);
    pairs.keys[total..padded].fill(key(0, bodies.len()));
    pairs.impulses.resize(padded, [0.0; 2]);
    bodies.push(Body {
        place: f32x4::from_array([1e6, 1e6, 0.0, 1.0]),
        motion: f32x4::ZERO,
    });
    let (keys, impulses) = (&*pairs.keys, &*pairs.impulses);
    batches.clear();
    batches.extend((0..padded / 4).map(|index| {
        let own = pairs_of(index, padded / 4);
        Batch {
            push: f32x4::from_array(own.map(|pair| impulses[pair][0])),
            tangential: f32x4::from_array(own.map(|pair| impulses[pair][1])),
            slots: own.map(|pair| [keys[pair] as u16, (keys[pair] >> 16) as u16]),
        }
    }));
}

pub(super) fn unpack(batches: &[Batch], bodies: &mut Vec<Body>, pairs: &mut Pairs) {
    bodies.pop();
    let impulses = &mut pairs.impulses[..];
    for (index, batch) in batches.iter().enumerate() {
        let own = pairs_of(index, batches.len());
        let (push, tangential) = (batch.push.as_array(), batch.tangential.as_array());
        for lane in 0..4 {
            impulses[own[lane]] = [push[lane], tangential[lane]];
        }
    }
}

/// Four contacts as they stand.
struct Contacts<'a> {
    bodies: [[&'a Cell<Body>; 2]; 4],
    /// From the first bead to the second.
    normal: [f32x4; 2],
    gap: f32x4,
    /// The reduced mass.
    mass: f32x4,
}

impl<'a> Contacts<'a> {
    fn of(batch: &Batch, all: &'a [Cell<Body>], constants: &Constants) -> Self {
        let bodies = batch
            .slots
            .map(|pair| pair.map(|slot| &all[usize::from(slot)]));
        let [x, y, span, inverse_mass] = relative(&bodies, constants, |body| body.place);
        let x = x + constants.tiny;
        let distance = (x * x + y * y).sqrt();
        Self {
            bodies,
            normal: [x / distance, y / distance],
            gap: distance - span,
            mass: f32x4::ONE / inverse_mass,
        }
    }

    /// How fast the beads part, and how fast their rims slip.
    fn speeds(&self, constants: &Constants) -> (f32x4, f32x4) {
        let [x, y] = self.normal;
        let [vx, vy, spin, _] = relative(&self.bodies, constants, |body| body.motion);
        (vx * x + vy * y, vy * x - vx * y - spin)
    }

    /// For each lane, the change in the second bead's motion if its mass were 1.
    fn changes(&self, push: f32x4, tangential: f32x4) -> [f32x4; 4] {
        let [x, y] = self.normal;
        let (along_x, along_y) = (x * push - y * tangential, y * push + x * tangential);
        f32x4::transpose([
            along_x,
            along_y,
            f32x4::ZERO - tangential - tangential,
            f32x4::ZERO,
        ])
    }

    fn apply(&self, push: f32x4, tangential: f32x4, constants: &Constants) {
        let changes = self.changes(push, tangential);
        for ([first, second], change) in self.bodies.into_iter().zip(changes) {
            let mut body = first.get();
            body.motion -= (change ^ constants.summed) * body.inverse_mass();
            first.set(body);
            let mut body = second.get();
            body.motion += change * body.inverse_mass();
            second.set(body);
        }
    }
}

/// Subtracts within each pair, and then turns the vector of each pair into a vector of each field.
fn relative(
    bodies: &[[&Cell<Body>; 2]; 4],
    constants: &Constants,
    read: impl Fn(Body) -> f32x4,
) -> [f32x4; 4] {
    f32x4::transpose(
        bodies.map(|[first, second]| read(second.get()) - (read(first.get()) ^ constants.summed)),
    )
}

/// The numbers that a sweep uses, as vectors.
pub(super) struct Constants {
    summed: f32x4,
    /// Beads on the very same spot part along x by this.
    tiny: f32x4,
    rate: f32x4,
    recovery: f32x4,
    stiffening: f32x4,
    knee: f32x4,
    memory: f32x4,
    relaxation: f32x4,
    friction_relaxation: f32x4,
    friction: f32x4,
    bounce_speed: f32x4,
    loaded_bounce_speed: f32x4,
    just_struck: f32x4,
}

impl Constants {
    /// Hidden from the optimiser, because browsers rebuild a constant vector at every use.
    pub fn new(substep: &Substep, radius: f32) -> Self {
        black_box(Self {
            summed: SUMMED,
            tiny: 1e-12.into(),
            rate: (1.0 / substep.seconds).into(),
            recovery: RECOVERY.into(),
            stiffening: (STIFFENING / radius).into(),
            knee: (-KNEE * radius).into(),
            memory: (1.0 - DECAY).into(),
            relaxation: RELAXATION.into(),
            friction_relaxation: (FRICTION_RELAXATION / 3.0).into(),
            friction: substep.friction.into(),
            bounce_speed: (-substep.bounce_speed).into(),
            loaded_bounce_speed: (-substep.loaded_bounce_speed).into(),
            just_struck: JUST_STRUCK.into(),
        })
    }
}

pub(super) fn warm_start(batches: &[Batch], bodies: &mut [Body], constants: &Constants) {
    let bodies = Cell::from_mut(bodies).as_slice_of_cells();
    for batch in batches {
        Contacts::of(batch, bodies, constants).apply(batch.push, batch.tangential, constants);
    }
}

/// One sweep. It only marks the impacts, for [`bounce`].
///
/// `fast_max` and `fast_min` differ between platforms only in the sign of a zero, on which nothing
/// here depends.
#[inline(never)] // Compiled apart, it makes a pile's tick 2% quicker in wasm.
pub(super) fn solve(batches: &mut [Batch], bodies: &mut [Body], constants: &Constants) {
    let bodies = Cell::from_mut(bodies).as_slice_of_cells();
    for batch in batches {
        let contacts = Contacts::of(batch, bodies, constants);
        let Contacts { gap, mass, .. } = contacts;
        let (parting, slip) = contacts.speeds(constants);

        // A gap may close in this substep; an overlap opens by a share of itself.
        let crushed = (constants.knee - gap).fast_max(f32x4::ZERO);
        let allowed = gap.fast_max(gap * (constants.recovery + constants.stiffening * crushed));
        let excess = parting + allowed * constants.rate;
        let push = batch.push * constants.memory - mass * constants.relaxation * excess;
        let is_new = batch.push.simd_eq(f32x4::ZERO);
        let bounce_speed = is_new.select(constants.bounce_speed, constants.loaded_bounce_speed);
        let struck = parting.simd_lt(bounce_speed) & excess.simd_lt(f32x4::ZERO);
        let push = struck.select(constants.just_struck, push.fast_max(f32x4::ZERO));

        let limit = push * constants.friction;
        let tangential = batch.tangential - mass * constants.friction_relaxation * slip;
        let tangential = tangential.fast_max(f32x4::ZERO - limit).fast_min(limit);
        contacts.apply(push - batch.push, tangential - batch.tangential, constants);
        (batch.push, batch.tangential) = (push, tangential);
    }
}

/// Resolves the marked impacts one by one, each at its own moment, so that it conserves what it should.
pub(super) fn bounce(
    batches: &mut [Batch],
    bodies: &mut [Body],
    earlier: &mut [f32x4],
    substep: &Substep,
    hardest: &mut Impact,
) {
    for batch in batches {
        let mut lanes = batch.push.simd_eq(f32x4::splat(JUST_STRUCK)).to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize & 3;
            let [a, b] = batch.slots[lane].map(usize::from);
            lanes &= lanes - 1;
            let (first, second) = (bodies[a], bodies[b]);
            let Some((time, normal)) = meeting(&first, &second, substep.seconds) else {
                batch.push.as_mut_array()[lane] = 0.0;
                continue;
            };
            let velocity = second.velocity() - first.velocity();
            let speed = -velocity.dot(normal);
            // A squeezed bead would rattle between its neighbours. The mark makes the contact last.
            let gain = (second.motion - earlier[b]) - (first.motion - earlier[a]);
            let pressing = -Vec2::from_slice(gain.as_array()).dot(normal);
            if speed < 2.0 * pressing + substep.bounce_speed {
                continue;
            }
            let slip = velocity.dot(normal.perp()) - first.spin() - second.spin();
            let push = (1.0 + substep.restitution) * speed;
            let tangential = clamp_abs(-slip / 3.0, substep.friction * push);
            let mass = 1.0 / (first.inverse_mass() + second.inverse_mass());
            let change = change(normal, [push, tangential, 0.0]) * mass;
            for (slot, change) in [(a, -(change ^ SUMMED)), (b, change)] {
                let body = &mut bodies[slot];
                body.strike(&mut earlier[slot], change * body.inverse_mass(), time);
            }
            if f64::from(speed) > hardest.speed {
                let rim = first.position() + normal * first.radius();
                *hardest = substep.impact(rim, speed, false);
            }
        }
    }
}

/// When two beads touch within `seconds`, and the normal then. For two that already overlap it is
/// up to as long ago, which parts them without moving their centre of mass.
fn meeting(first: &Body, second: &Body, seconds: f32) -> Option<(f32, Vec2)> {
    let apart = second.position() - first.position();
    let velocity = second.velocity() - first.velocity();
    let span = first.radius() + second.radius();
    let (closing, excess) = (-apart.dot(velocity), apart.length_squared() - span * span);
    let discriminant = closing * closing - velocity.length_squared() * excess;
    if closing <= 0.0 || discriminant <= 0.0 {
        return None;
    }
    let time = (excess / (closing + discriminant.sqrt())).max(-seconds);
    let then = apart + velocity * time;
    (time <= seconds).then(|| (time, then / then.length_squared().sqrt().max(1e-12)))
}
