//! Contacts between beads, four at a time.
//!
//! The list of pairs runs up the box row by row. It is cut into equal stretches, and each lane
//! sweeps its own. Lanes are then far apart, so no colouring is needed, and each is a Gauss-Seidel
//! sweep in memory order. Changes are added one lane after another, so two lanes that do share a
//! bead, in a small crowd, still conserve momentum.

use super::pairs::Pairs;
use super::{Body, JUST_STRUCK, Substep, tune};
use crate::motion::beads::Impact;
use std::array::from_fn;
use wide::f32x4;

/// Batches in a row that do not wait for one another's results.
const INTERLEAVE: usize = 2;

/// Negates what is summed over a pair rather than subtracted: radius, inverse mass and spin.
const SUMMED: f32x4 = f32x4::from_array([0.0, 0.0, -0.0, -0.0]);

#[derive(Clone, Copy)]
pub(super) struct Batch {
    firsts: [u16; 4],
    seconds: [u16; 4],
    /// The impulses of a substep, along the normal and across it.
    push: f32x4,
    grip: f32x4,
}

/// The pair that each lane of a batch holds.
#[inline]
fn pairs_of(batch: usize, batches: usize) -> [usize; 4] {
    let first = batch % INTERLEAVE * (batches / INTERLEAVE) + batch / INTERLEAVE;
    from_fn(|lane| first + lane * batches)
}

/// Deals the pairs into batches. Spare lanes get a far-off body, which [`collect`] removes.
#[inline(never)]
pub(super) fn deal(pairs: &Pairs, bodies: &mut Vec<Body>, batches: &mut Vec<Batch>) {
    let spare = bodies.len() as u16;
    bodies.push(Body {
        place: f32x4::from_array([1e6, 1e6, 0.0, 1.0]),
        motion: f32x4::ZERO,
    });
    let total = pairs.impulses.len();
    let (firsts, seconds) = (&pairs.firsts[..total], &pairs.seconds[..total]);
    let count = total.div_ceil(4).next_multiple_of(INTERLEAVE);
    batches.clear();
    batches.extend((0..count).map(|index| {
        let mut batch = Batch {
            firsts: [0; 4],
            seconds: [spare; 4],
            push: f32x4::ZERO,
            grip: f32x4::ZERO,
        };
        for (lane, pair) in pairs_of(index, count).into_iter().enumerate() {
            if let Some(&[push, grip]) = pairs.impulses.get(pair) {
                (batch.firsts[lane], batch.seconds[lane]) = (firsts[pair], seconds[pair]);
                batch.push.as_mut_array()[lane] = push;
                batch.grip.as_mut_array()[lane] = grip;
            }
        }
        batch
    }));
}

#[inline(never)]
pub(super) fn collect(batches: &[Batch], bodies: &mut Vec<Body>, pairs: &mut Pairs) {
    bodies.pop();
    for (index, batch) in batches.iter().enumerate() {
        for (lane, pair) in pairs_of(index, batches.len()).into_iter().enumerate() {
            if let Some(impulses) = pairs.impulses.get_mut(pair) {
                *impulses = [batch.push.as_array()[lane], batch.grip.as_array()[lane]];
            }
        }
    }
}

/// The geometry of four contacts.
struct Meeting {
    slots: [[usize; 2]; 4],
    /// From the first bead to the second.
    normal: [f32x4; 2],
    gap: f32x4,
    /// The sum of the radii.
    span: f32x4,
    /// The reduced mass.
    mass: f32x4,
}

impl Meeting {
    #[inline(always)]
    fn of(batch: &Batch, bodies: &[Body]) -> Self {
        let slots = from_fn(|lane| [batch.firsts[lane].into(), batch.seconds[lane].into()]);
        let apart = |[a, b]: [usize; 2]| bodies[b].place - (bodies[a].place ^ SUMMED);
        let [x, y, span, inverse_mass] = across(slots, apart);
        // Beads on the very same spot part along x.
        let x = x + 1e-12;
        let distance = (x * x + y * y).sqrt();
        let scale = f32x4::ONE / distance;
        Self {
            slots,
            normal: [x * scale, y * scale],
            gap: distance - span,
            span,
            mass: f32x4::ONE / inverse_mass,
        }
    }

    /// For each lane, the change in the second bead's motion if its mass were 1.
    #[inline(always)]
    fn changes(&self, push: f32x4, grip: f32x4) -> [f32x4; 4] {
        let [x, y] = self.normal;
        let (along_x, along_y) = (x * push - y * grip, y * push + x * grip);
        f32x4::transpose([along_x, along_y, grip * -2.0, f32x4::ZERO])
    }

    #[inline(always)]
    fn apply(&self, push: f32x4, grip: f32x4, bodies: &mut [Body]) {
        let changes = self.changes(push, grip);
        for lane in 0..4 {
            let [a, b] = self.slots[lane];
            let first = &mut bodies[a];
            first.motion -= (changes[lane] ^ SUMMED) * first.inverse_mass();
            let second = &mut bodies[b];
            second.motion += changes[lane] * second.inverse_mass();
        }
    }
}

/// Turns a vector for each pair into a vector for each field.
#[inline(always)]
fn across(slots: [[usize; 2]; 4], read: impl Fn([usize; 2]) -> f32x4) -> [f32x4; 4] {
    f32x4::transpose([
        read(slots[0]),
        read(slots[1]),
        read(slots[2]),
        read(slots[3]),
    ])
}

#[inline(never)]
pub(super) fn warm_start(batches: &[Batch], bodies: &mut [Body]) {
    for batch in batches {
        Meeting::of(batch, bodies).apply(batch.push, batch.grip, bodies);
    }
}

/// One sweep. `fast_max` and `fast_min` differ between platforms only in the sign of a zero, on
/// which nothing here depends.
#[inline(never)]
pub(super) fn solve(
    batches: &mut [Batch],
    bodies: &mut [Body],
    earlier: &mut [f32x4],
    substep: &Substep,
    hardest: &mut Impact,
) {
    let rate = f32x4::splat(1.0 / substep.seconds);
    let (recovery, memory) = (f32x4::splat(tune(0)), f32x4::splat(1.0 - tune(1)));
    let (over, shear, deep) = (
        f32x4::splat(tune(2)),
        f32x4::splat(tune(8) / 3.0),
        f32x4::splat(-tune(7)),
    );
    let keep = f32x4::splat(1.0 - tune(10));
    let knee = f32x4::splat(tune(9));
    let hertz = f32x4::splat(tune(3));
    let friction = f32x4::splat(substep.friction);
    let bounce_speed = f32x4::splat(-substep.bounce_speed);
    for batch in batches {
        let meeting = Meeting::of(batch, bodies);
        let Meeting { gap, mass, .. } = meeting;
        let [x, y] = meeting.normal;
        let relative = |[a, b]: [usize; 2]| bodies[b].motion - (bodies[a].motion ^ SUMMED);
        let [vx, vy, spin, _] = across(meeting.slots, relative);
        let (parting, slip) = (vx * x + vy * y, vy * x - vx * y - spin);

        // A gap may close in this substep; an overlap opens by a share of itself.
        let allowed = gap.fast_max(gap * (recovery - hertz * (gap + meeting.span * knee).fast_min(f32x4::ZERO))) * rate;
        let mut push =
            (batch.push * memory - mass * over * (parting + allowed)).fast_max(f32x4::ZERO);
        let limit = push * friction;
        let mut grip = (batch.grip * keep - mass * slip * shear)
            .fast_max(-limit)
            .fast_min(limit);

        let struck = parting.simd_lt(bounce_speed)
            & batch.push.simd_eq(f32x4::ZERO)
            & push.simd_gt(f32x4::ZERO)
            & gap.simd_gt(meeting.span * deep);
        if struck.any() {
            (push, grip) = (
                struck.select(f32x4::splat(JUST_STRUCK), push),
                grip & !struck,
            );
            let speeds = [parting & struck, slip];
            bounce(&meeting, speeds, bodies, earlier, substep, hardest);
        }
        meeting.apply(push - batch.push, grip - batch.grip, bodies);
        (batch.push, batch.grip) = (push, grip);
    }
}

/// An impact is over at once, so it changes `earlier` too and no warm start repeats it.
#[inline(always)]
fn bounce(
    meeting: &Meeting,
    [parting, slip]: [f32x4; 2],
    bodies: &mut [Body],
    earlier: &mut [f32x4],
    substep: &Substep,
    hardest: &mut Impact,
) {
    let push = meeting.mass * parting * -(1.0 + substep.restitution);
    let limit = push * substep.friction;
    let grip = (meeting.mass * slip / -3.0)
        .fast_max(-limit)
        .fast_min(limit);
    let changes = meeting.changes(push, grip);
    let mut lanes = parting.simd_lt(f32x4::ZERO).to_bitmask();
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize & 3;
        lanes &= lanes - 1;
        let [a, b] = meeting.slots[lane];
        for (slot, change) in [(a, -(changes[lane] ^ SUMMED)), (b, changes[lane])] {
            let change = change * bodies[slot].inverse_mass();
            bodies[slot].motion += change;
            earlier[slot] += change;
        }
        let speed = f64::from(-parting.as_array()[lane]);
        if speed > hardest.speed {
            let between = bodies[a].position().midpoint(bodies[b].position());
            *hardest = Impact {
                position: substep.origin + between.as_dvec2(),
                speed,
                on_surface: false,
            };
        }
    }
}
