//! The behaviours that look at other vehicles. One vehicle meets four of its neighbours at once.

use super::World;
use super::behaviours::{EASE, Four, HORIZON, Steer};
use super::lanes::{Vectors, all, clamp};
use crate::motion::grid::Grid;
use glam::Vec2;
use wide::f32x4;

/// The most vehicles that one looks at in a row of cells. It samples a fuller row evenly, so the
/// work stays in proportion to the count however tightly they are packed.
const MOST_IN_ROW: usize = 32;

/// By how many lanes hold a vehicle, the mask of those lanes.
const FILLED: [f32x4; 5] = {
    const ON: f32 = f32::from_bits(u32::MAX);
    [
        f32x4::from_array([0.0, 0.0, 0.0, 0.0]),
        f32x4::from_array([ON, 0.0, 0.0, 0.0]),
        f32x4::from_array([ON, ON, 0.0, 0.0]),
        f32x4::from_array([ON, ON, ON, 0.0]),
        f32x4::from_array([ON, ON, ON, ON]),
    ]
};

/// The coordinates of many vectors, with room to read four from any slot.
#[derive(Default)]
pub(super) struct Columns {
    x: Vec<f32>,
    y: Vec<f32>,
}

impl Columns {
    pub fn resize(&mut self, count: usize) {
        self.x.resize(count + 4, 0.0);
        self.y.resize(count + 4, 0.0);
    }

    #[inline(always)]
    pub fn read(&self, slot: usize) -> Vectors {
        let four =
            |values: &[f32]| f32x4::from_array(values[slot..slot + 4].try_into().expect("four"));
        Vectors::new(four(&self.x), four(&self.y))
    }

    #[inline(always)]
    pub fn write(&mut self, slot: usize, vectors: Vectors) {
        self.x[slot..slot + 4].copy_from_slice(vectors.x.as_array());
        self.y[slot..slot + 4].copy_from_slice(vectors.y.as_array());
    }
}

/// Every vehicle as it was at the start of the tick, in the grid's order.
#[derive(Default)]
pub(super) struct Neighbours {
    pub grid: Grid,
    pub positions: Columns,
    pub velocities: Columns,
}

impl Neighbours {
    /// For each of the four vehicles, the sum of `term` over those in the cells round it, itself too.
    /// `term` gets the offsets to four of them, their velocities, and the vehicle's own.
    #[inline(always)]
    fn sum(
        &self,
        me: &Four,
        term: impl Fn(Vectors, Vectors, Vectors) -> (Vectors, f32x4),
    ) -> (Vectors, f32x4) {
        let mut sums = [[f32x4::ZERO; 4]; 3];
        for lane in 0..4 {
            let own = |of: Vectors| Vec2::new(of.x.as_array()[lane], of.y.as_array()[lane]);
            let (position, velocity) = (own(me.position), Vectors::all(own(me.velocity)));
            let (mut vector, mut count) = (Vectors::ZERO, f32x4::ZERO);
            for run in self.grid.around(position) {
                let stride = (run.len() * 4 / MOST_IN_ROW).max(4);
                let mut slot = run.start;
                loop {
                    let filled = FILLED[(run.end - slot).min(4)];
                    let offset = self.positions.read(slot) - Vectors::all(position);
                    let (part, counted) = term(offset, self.velocities.read(slot), velocity);
                    (vector, count) = (vector + part.only(filled), count + (counted & filled));
                    slot += stride;
                    if slot >= run.end {
                        break;
                    }
                }
            }
            (sums[0][lane], sums[1][lane], sums[2][lane]) = (vector.x, vector.y, count);
        }
        let total = |parts| {
            let [a, b, c, d] = f32x4::transpose(parts);
            (a + b) + (c + d)
        };
        (Vectors::new(total(sums[0]), total(sums[1])), total(sums[2]))
    }

    /// The mean of what `pick` takes from the offset and velocity of the others in sight, and the
    /// lanes that see any.
    #[inline(always)]
    fn mean(
        &self,
        me: &Four,
        world: &World,
        pick: impl Fn(Vectors, Vectors) -> Vectors,
    ) -> (Vectors, f32x4) {
        let (sum, count) = self.sum(me, |offset, velocity, _| {
            let seen = within(offset, world.sight);
            (pick(offset, velocity).only(seen), f32x4::ONE & seen)
        });
        (
            sum * (1.0 / count.fast_max(f32x4::ONE)),
            count.simd_gt(f32x4::ZERO),
        )
    }
}

/// The lanes that hold another vehicle, nearer than `distance`.
#[inline(always)]
fn within(offset: Vectors, distance: f32) -> f32x4 {
    let squared = offset.squared();
    squared.simd_lt(all(distance * distance)) & squared.simd_gt(f32x4::ZERO)
}

/// Pushes away from each neighbour within the spacing s, by s/d − d/s at distance d.
#[inline(always)]
pub(super) fn separate(me: &Four, others: &Neighbours, world: &World) -> Steer {
    let (reach, most) = (all(world.spacing * world.spacing), world.limits.max_force);
    let (sum, _) = others.sum(me, |offset, _, _| {
        let crowding = (reach / (offset.squared() + 1e-9) - 1.0).fast_max(f32x4::ZERO);
        (offset * crowding, f32x4::ZERO)
    });
    Steer::push(
        (sum * (-most / world.spacing)).capped(most),
        me.position,
        me.position,
    )
}

/// Takes the mean direction of the neighbours in sight, at top speed.
pub(super) fn align(me: &Four, others: &Neighbours, world: &World) -> Steer {
    let (mean, any) = others.mean(me, world, |_, velocity| velocity);
    let desired = mean
        .with_length(all(world.limits.top_speed))
        .or(any, me.velocity);
    me.toward(
        desired,
        me.position + mean.with_length(all(world.sight)),
        EASE,
        world,
    )
}

/// Pulls toward the centre of the neighbours in sight, harder the further off it is.
pub(super) fn cohere(me: &Four, others: &Neighbours, world: &World) -> Steer {
    let (centre, _) = others.mean(me, world, |offset, _| offset);
    Steer::push(
        centre * (world.limits.max_force / world.sight),
        me.position,
        me.position + centre,
    )
}

/// Finds when each neighbour in sight will pass nearest, and steps aside from those that would then
/// be within the spacing, harder the sooner it is.
pub(super) fn avoid_neighbours(me: &Four, others: &Neighbours, world: &World) -> Steer {
    let room = 1.5 * world.spacing;
    let meeting = |offset: Vectors, velocity: Vectors, own: Vectors| {
        let closing = own - velocity;
        let seconds = offset.dot(closing) / (closing.squared() + 1e-6);
        // Two that would meet dead centre both keep to the right.
        let miss = offset - closing * seconds + closing.left() * 1e-3;
        let danger = within(offset, world.sight)
            & seconds.simd_gt(f32x4::ZERO)
            & seconds.simd_lt(all(HORIZON))
            & within(miss, room);
        let overlap = clamp((1.0 - miss.length() / room) * 3.0, f32x4::ZERO, f32x4::ONE);
        let urgency = (overlap / (seconds.fast_max(f32x4::ZERO) + 0.1)) & danger;
        (miss.with_length(urgency), urgency)
    };
    let (toward, urgency) = others.sum(me, meeting);
    let most = world.limits.max_force;
    // The working shows one meeting that would be as urgent as all of them.
    let seconds = clamp(1.0 / (urgency + 1e-6) - 0.1, f32x4::ZERO, all(HORIZON));
    let probe = me.position + me.velocity * (seconds & urgency.simd_gt(f32x4::ZERO));
    Steer::push(
        (toward * (-0.3 * most)).capped(most),
        probe,
        probe + toward.with_length(all(world.spacing)),
    )
}
