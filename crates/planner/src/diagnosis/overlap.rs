//! Finds what a vehicle overlaps where it starts or parks.

use crate::problem::{Obstacle, Problem};
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::polygon::{contains, crossing, edges};

/// The point of an obstacle or the boundary that the vehicle covers nearest to its middle, or that
/// middle if no edge passes under it.
pub(super) fn at(problem: &Problem, pose: Pose, hitch_angle: f64) -> DVec2 {
    let vehicle = &problem.vehicle;
    let towed = (vehicle.trailer).map(|it| it.parts().at(it.pose(pose, hitch_angle)));
    let fence = Obstacle::from(problem.boundary.clone());
    let mut covered = Vec::new();
    for shapes in [vehicle.parts().at(pose)].into_iter().chain(towed) {
        for obstacle in problem.obstacles.iter().chain([&fence]) {
            for shape in shapes.meeting(obstacle.height) {
                for (from, to) in edges(&obstacle.polygon) {
                    covered.extend(contains(shape, from).then_some(from));
                    covered.extend(edges(shape).filter_map(|side| crossing(side, (from, to))));
                }
            }
        }
    }
    let middle = pose.to_world(vehicle.parts().body.centre());
    let nearer = |a: &DVec2, b: &DVec2| a.distance(middle).total_cmp(&b.distance(middle));
    covered.into_iter().min_by(nearer).unwrap_or(middle)
}
