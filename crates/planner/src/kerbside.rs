//! Enters a roadside space as a driving school teaches: pull up level, and reverse in.
//! The shortest way dips the nose into the gap first, which nobody should copy on a road.

use super::cost::LEAST_MOVE;
use super::plan::{Move, gear_changes, length_of};
use super::world::World;
use std::ops::Range;
use tiltyard_geometry::Pose;

/// A path comes along the kerb if, a car's length before the goal, it is within so many radians
/// of the goal's heading and so many car widths to one side.
const ALONG: f64 = 0.6;
const BESIDE: Range<f64> = 0.7..2.5;
/// Metres to leave beside a car that is parked in line with the goal, the best first.
const SIDE_GAPS: [f64; 3] = [0.7, 0.5, 0.9];
/// How many metres longer than the shortest way it may be.
const DETOUR: f64 = 10.0;

/// The approach ends with this, so that the car stands level and the first reverse undoes none of it.
pub(super) const LEVEL: Move = Move::new(0.5, 0.0);

/// Places to pull up, in the goal's frame, from which two arcs would lead back to the goal.
/// There are none unless `shortest` comes along the kerb and then reverses.
pub(super) fn stops(world: &World, shortest: &[Move]) -> Option<[Pose; 3]> {
    let size = world.body.size();
    let passing = passing(world.start, shortest, -size.x)?;
    let is_along = passing.yaw.abs() < ALONG && BESIDE.contains(&(passing.y.abs() / size.y));
    let stop = |room: f64| {
        let across = size.y + room;
        let ahead = (across * (4.0 * world.radius - across).max(0.0)).sqrt();
        Pose::new(ahead, across.copysign(passing.y), 0.0)
    };
    (is_along && gear_changes(shortest) > 0).then(|| SIDE_GAPS.map(stop))
}

/// About where the path first gets as far as `x`, if it does so before it reverses.
fn passing(mut from: Pose, path: &[Move], x: f64) -> Option<Pose> {
    for step in path.iter().take_while(|step| step.length > 0.0) {
        let to = step.after(from);
        if from.x < x && to.x >= x {
            let share = (x - from.x) / (to.x - from.x);
            return Some(from.advanced(step.length * share, step.curvature));
        }
        from = to;
    }
    None
}

pub(super) fn is_as_easy(taught: &[Move], shortest: &[Move]) -> bool {
    gear_changes(taught) <= gear_changes(shortest)
        && length_of(taught) <= length_of(shortest) + DETOUR
        && taught.iter().all(|step| step.length.abs() >= LEAST_MOVE)
}
