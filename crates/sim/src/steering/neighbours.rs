//! These behaviours look at other vehicles. Four that lie together meet each neighbour at once.

use super::behaviours::{GENTLE_RESPONSE, HORIZON, Steer, Vehicle4};
use super::lanes::{Vec2x4, clamp, splat};
use super::{Vehicle, World};
use std::hint::black_box;
use tiltyard_geometry::grid::Grid;
use wide::f32x4;

/// The most neighbours that are met in a row of cells. A fuller row is sampled evenly, so the work
/// stays in proportion to the count however tightly the vehicles are packed.
const MOST_IN_ROW: usize = 64;

/// Every vehicle as it was at the start of the tick, in the grid's order.
#[derive(Default)]
pub(super) struct Neighbours {
    pub grid: Grid,
    pub sorted: Vec<Vehicle>,
}

impl Neighbours {
    /// Calls `meet` with the offset to each vehicle in the cells round the four, themselves too, and
    /// with its velocity.
    fn visit(&self, me: &Vehicle4, mut meet: impl FnMut(Vec2x4, Vec2x4)) {
        let position = me.position;
        let sorted = &*self.sorted;
        for &[start, end] in &me.runs {
            let (row, mut slot) = (&sorted[..end as usize], start as usize);
            let stride = 1 + (end - start) as usize / MOST_IN_ROW;
            while let Some(other) = row.get(slot) {
                meet(
                    Vec2x4::splat(other.position()) - position,
                    Vec2x4::splat(other.velocity()),
                );
                slot += stride;
            }
        }
    }

    /// The mean of what `pick` takes from the offset and velocity of the others in sight, and the
    /// lanes that see any.
    fn mean(
        &self,
        me: &Vehicle4,
        world: &World,
        pick: impl Fn(Vec2x4, Vec2x4) -> Vec2x4,
    ) -> (Vec2x4, f32x4) {
        let (mut sum, mut count) = (Vec2x4::ZERO, f32x4::ZERO);
        self.visit(me, |offset, velocity| {
            let seen = within(offset, world.sight);
            sum = sum + pick(offset, velocity).masked(seen);
            count += f32x4::ONE & seen;
        });
        (
            sum * (1.0 / count.fast_max(f32x4::ONE)),
            count.simd_gt(f32x4::ZERO),
        )
    }
}

/// The lanes that hold another vehicle, nearer than `distance`.
fn within(offset: Vec2x4, distance: f32) -> f32x4 {
    let squared = offset.squared();
    squared.simd_lt(splat(distance * distance)) & squared.simd_gt(f32x4::ZERO)
}

/// Pushes away from each neighbour within the spacing s, by s/d − d/s at distance d.
pub(super) fn separate(me: &Vehicle4, others: &Neighbours, world: &World) -> Steer {
    // Read from memory, or a browser's compiler works them out again before each row.
    let [spacing, inverse, tiny] = black_box([
        splat(world.spacing),
        splat(1.0 / world.spacing),
        splat(1e-9),
    ]);
    let mut sum = Vec2x4::ZERO;
    others.visit(me, |offset, _| {
        sum = sum + offset * (spacing / (offset.squared() + tiny) - inverse).fast_max(f32x4::ZERO);
    });
    let most = world.limits.max_force;
    Steer::push((sum * -most).capped(most), me.position, me.position)
}

/// Takes the mean direction of the neighbours in sight, at top speed.
pub(super) fn align(me: &Vehicle4, others: &Neighbours, world: &World) -> Steer {
    let (mean, any) = others.mean(me, world, |_, velocity| velocity);
    let desired = mean
        .with_length(splat(world.limits.top_speed))
        .or(any, me.velocity);
    me.toward(
        desired,
        me.position + mean.with_length(splat(world.sight)),
        GENTLE_RESPONSE,
        world,
    )
}

/// Pulls toward the centre of the neighbours in sight, harder the further off it is.
pub(super) fn cohere(me: &Vehicle4, others: &Neighbours, world: &World) -> Steer {
    let (centre, _) = others.mean(me, world, |offset, _| offset);
    Steer::push(
        centre * (world.limits.max_force / world.sight),
        me.position,
        me.position + centre,
    )
}

/// Finds when each neighbour in sight will pass nearest, and steps aside from those that would then
/// be within the spacing, harder the sooner it is.
pub(super) fn avoid_neighbours(me: &Vehicle4, others: &Neighbours, world: &World) -> Steer {
    let room = 1.5 * world.spacing;
    let (mut toward, mut urgency) = (Vec2x4::ZERO, f32x4::ZERO);
    others.visit(me, |offset, velocity| {
        let closing = me.velocity - velocity;
        let seconds = offset.dot(closing) / (closing.squared() + 1e-6);
        // Two that would meet dead centre both keep to the right.
        let miss = offset - closing * seconds + closing.left() * 1e-3;
        let danger = within(offset, world.sight)
            & seconds.simd_gt(f32x4::ZERO)
            & seconds.simd_lt(splat(HORIZON))
            & within(miss, room);
        let overlap = clamp((1.0 - miss.length() / room) * 3.0, f32x4::ZERO, f32x4::ONE);
        let threat = (overlap / (seconds.fast_max(f32x4::ZERO) + 0.1)) & danger;
        (toward, urgency) = (toward + miss.with_length(threat), urgency + threat);
    });
    let most = world.limits.max_force;
    // The working shows one meeting that would be as urgent as all of them.
    let seconds = clamp(1.0 / (urgency + 1e-6) - 0.1, f32x4::ZERO, splat(HORIZON));
    let probe = me.position + me.velocity * (seconds & urgency.simd_gt(f32x4::ZERO));
    Steer::push(
        (toward * (-0.3 * most)).capped(most),
        probe,
        probe + toward.with_length(splat(world.spacing)),
    )
}
