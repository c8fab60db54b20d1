//! Plans are judged from their poses alone, by numerical integration and by parry2d.

mod cases;

use crate::tests::{box_distance, distance, thoroughly};
use crate::*;
use cases::case;
use parry2d_f64::math::Vector;
use tiltyard_geometry::math::{cos, sin, wrap_angle};
use tiltyard_geometry::polygon::edges;
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_vehicle::parts::Height;

/// Checks the model, the limits and the claimed clearance, at poses 5 cm apart.
#[track_caller]
fn judge(problem: &Problem, plan: &Plan, name: &str) {
    let (vehicle, trailer) = (problem.vehicle, problem.vehicle.trailer.unwrap());
    let (rows, yaws) = (plan.poses(), plan.trailer_yaws().unwrap());
    let angles = Vec::from_iter(
        rows.iter()
            .zip(&yaws)
            .map(|(row, yaw)| wrap_angle(row[2] - yaw)),
    );
    assert!((angles[0] - problem.hitch_angles[0]).abs() < 1e-9, "{name}");
    let fence = Obstacle::from(problem.boundary.clone());
    let mut least: f64 = 1.0;
    for (index, &[x, y, yaw, gear, k]) in rows.iter().enumerate() {
        let (pose, before) = (Pose::new(x, y, yaw), index.saturating_sub(1));
        let step = gear * (x - rows[before][0]).hypot(y - rows[before][1]);
        let middle = angles[before].midpoint(angles[index]);
        let turn = step * (sin(middle) - trailer.hitch * k * cos(middle)) / trailer.wheelbase;
        assert!(
            wrap_angle(yaws[index] - yaws[before] - turn).abs() < 1e-5,
            "{name}: slips at {index}"
        );
        assert!(angles[index].abs() <= trailer.max_angle + 1e-8, "{name}");
        assert!(k.abs() * vehicle.least_radius() <= 1.0 + 1e-12, "{name}");

        let hitch = Pose::at(pose.advanced(-trailer.hitch, 0.0).position(), yaws[index]);
        let axle = hitch.advanced(-trailer.wheelbase, 0.0);
        let near =
            Bounds::around(&[vehicle.body(pose), trailer.body(pose, angles[index])].concat())
                .padded(1.5);
        for Obstacle { polygon, height } in problem.obstacles.iter().chain([&fence]) {
            let (middle, length) = match height {
                Height::Low => (0.0, 0.5),
                _ => (trailer.length / 2.0 - trailer.rear_overhang, trailer.length),
            };
            for edge in edges(polygon).filter(|&(from, to)| near.overlaps_box_of(from, to)) {
                let towed =
                    box_distance(axle, middle, Vector::new(length, trailer.width) / 2.0, edge);
                least = least
                    .min(towed)
                    .min(distance(&vehicle, pose, edge, *height));
            }
        }
    }
    let claimed = plan.clearance.min(1.0);
    assert!(
        least > 0.0 && (claimed - 5e-4..claimed + 0.04).contains(&least),
        "{name}: claims {claimed}, has {least}"
    );
}

/// The plan, which must be sound and end at the goal.
#[track_caller]
fn judged(problem: &Problem, name: &str) -> Plan {
    let plan = solve(problem.clone()).unwrap_or_else(|reason| panic!("{name}: {reason}"));
    judge(problem, &plan, name);
    let (end, angle) = (plan.end(), plan.hitch_angle_at(f64::INFINITY));
    assert!(
        end.position().distance(problem.goal.position()) < 0.01,
        "{name}"
    );
    assert!(
        wrap_angle(end.yaw - problem.goal.yaw).abs() < 0.002,
        "{name}"
    );
    assert!((angle - problem.hitch_angles[1]).abs() < 0.002, "{name}");
    plan
}

#[test]
fn cases_built_round_a_known_drive_are_solved_about_as_well_as_by_that_drive() {
    let (mut lengths, mut gear_changes) = ([0.0; 2], [0; 2]);
    for seed in 0..thoroughly(12, 360) {
        let seed = 7 * seed;
        let known = case(seed);
        let plan = judged(&known.problem, &format!("{:?} {seed}", known.kind));
        lengths = [lengths[0] + plan.length(), lengths[1] + known.length];
        gear_changes = [
            gear_changes[0] + plan.gear_changes(),
            gear_changes[1] + known.gear_changes,
        ];
    }
    assert!(lengths[0] < lengths[1], "{lengths:?}");
    assert!(
        5 * gear_changes[0] <= 6 * gear_changes[1],
        "{gear_changes:?}"
    );
}
