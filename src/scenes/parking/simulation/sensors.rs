//! Parking sensors: the nearest thing off each side of the body, or of the trailer.

use super::attempt::Attempt;
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::polygon::{Bounds, edges, nearest_pair};
use tiltyard_vehicle::parts::{Height, Parts};

/// How far the front, the rear, the left and the right hear, in metres. Readings come in this order.
const RANGES: [f64; 4] = [1.5, 1.5, 0.6, 0.6];
/// Nearer than this, the beeps run together.
pub(crate) const DANGER: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    /// In the car's frame.
    pub on_car: DVec2,
    pub on_thing: DVec2,
    pub distance: f64,
}

impl Reading {
    pub fn text(&self) -> String {
        format!("{} cm", (self.distance * 100.0).round())
    }
}

pub(crate) fn readings(attempt: &Attempt) -> [Option<Reading>; 4] {
    let (pose, parts) = (attempt.player.car.pose, attempt.player.vehicle.parts());
    let mut nearest = [None; 4];
    listen_round(attempt, pose, parts, &mut nearest);
    if let Some((trailer, axle)) = attempt.player.trailer(1.0) {
        listen_round(attempt, axle, trailer.parts(), &mut nearest);
    }
    nearest
}

/// Keeps whatever one unit, with its axle at `pose`, hears nearer.
fn listen_round(attempt: &Attempt, pose: Pose, parts: Parts, nearest: &mut [Option<Reading>; 4]) {
    let near = Bounds::around(&parts.at(pose).body).padded(RANGES[0]);
    let car = attempt.player.car.pose;
    let in_car = |point: DVec2| match pose == car {
        true => point,
        false => car.to_local(pose.to_world(point)),
    };
    let mut listen = |polygon: &[DVec2], height| {
        for (from, to) in edges(polygon).filter(|&(a, b)| Bounds::around(&[a, b]).overlaps(near)) {
            let edge = [from, to].map(|point| pose.to_local(point));
            for outline in parts.meeting(height) {
                let (on_car, on_thing) = nearest_pair(&outline.corners(), &edge);
                let way = on_thing - on_car;
                let distance = way.length();
                let side = if way.x.abs() >= way.y.abs() {
                    usize::from(on_car.x < outline.centre().x)
                } else {
                    2 + usize::from(way.y < 0.0)
                };
                if distance < nearest[side].map_or(RANGES[side], |best| best.distance) {
                    nearest[side] = Some(Reading {
                        on_car: in_car(on_car),
                        on_thing: in_car(on_thing),
                        distance,
                    });
                }
            }
        }
    };
    for (solid, _) in attempt
        .solids
        .iter()
        .filter(|(_, bounds)| bounds.overlaps(near))
    {
        listen(&solid.polygon, solid.height);
    }
    attempt
        .traffic
        .users()
        .for_each(|user| listen(&user.body(), Height::Tall));
}
