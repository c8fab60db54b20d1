//! Where to start so that the way in is the one a driving school teaches. From anywhere else the
//! planner may save a little distance with more turns of the wheel.

use super::scenario::Scenario;
use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::acos;
use tiltyard_geometry::polygon::Bounds;
use tiltyard_planner::Move;
use tiltyard_sim::lot::Solid;

/// Starts are tried this far apart, outward from the space.
const SPACING: f64 = 0.2;
const STARTS: u32 = 20;
/// Poses looked at in each move. The planner then checks the whole sweep.
const SAMPLES: u32 = 12;
/// Clearance beyond the margin that is worth starting farther out for.
const COMFORT: f64 = 0.2;

impl Scenario {
    /// The start that has the most room, if any keeps the margin. No school teaches one for a trailer.
    pub fn textbook_start(&self, goal: Pose, roadside: bool, reverse: bool) -> Option<Pose> {
        if self.vehicle.trailer.is_some() {
            return None;
        }
        let (radius, solids) = (self.vehicle.least_radius(), self.lot.solids());
        let gear = if reverse { -1.0 } else { 1.0 };
        let arc = |turn: f64, side: f64| Move::new(gear * turn * radius, side / radius);
        let mut best = (self.margin, None);
        for index in 1..=STARTS {
            let across = self.vehicle.width / 2.0 + f64::from(index) * SPACING - goal.y;
            let moves = if roadside && across < 2.0 * radius {
                let turn = acos(1.0 - across / (2.0 * radius));
                [arc(turn, -1.0), arc(turn, 1.0)]
            } else if !roadside && across > radius {
                [
                    arc(FRAC_PI_2, -1.0),
                    Move::new(gear * (across - radius), 0.0),
                ]
            } else {
                continue;
            };
            let (mut pose, mut room) = (goal, self.margin + COMFORT);
            for next in moves.iter().rev() {
                for _ in 0..SAMPLES {
                    pose = pose.advanced(-next.length / f64::from(SAMPLES), next.curvature);
                    room = self.room_at(pose, &solids, room);
                }
            }
            if room > best.0 + 1e-6 {
                best = (room, Some(pose));
            }
        }
        best.1
    }

    /// The distance to the nearest solid, if that is less than `most`.
    fn room_at(&self, pose: Pose, solids: &[Solid], most: f64) -> f64 {
        let mirrors = self.vehicle.full_width() - self.vehicle.width;
        let reach = Bounds::around(&self.vehicle.body(pose)).padded(most + mirrors);
        let near = solids
            .iter()
            .filter(|solid| Bounds::around(&solid.polygon).overlaps(reach));
        near.fold(most, |room, solid| {
            room.min(self.vehicle.gap(pose, &solid.polygon, solid.height))
        })
    }
}
