//! Where the vehicles start.

use glam::{DVec2, dvec2};
use std::f64::consts::TAU;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::random::Random;
use tiltyard_sim::steering::classic::Follower;
use tiltyard_sim::steering::{Course, Ending, Vehicle};

/// Spread over the road, the first on the centre line at its start. Several on a closed road start
/// at top speed, and others at the road's speed limit.
pub(super) fn on_road(count: usize, course: &Course, seed: u32) -> Vec<Vehicle> {
    let mut random = Random::new(seed, 2);
    let vehicle = |id: usize| {
        let spread = if id == 0 { 0.0 } else { f64::from(course.band) };
        let along = course.length * (id as f32 / count as f32);
        let (point, tangent, limit) = course.place(along);
        let flying = count > 1 && course.ending == Ending::Lap;
        let speed = if flying {
            course.limits.top_speed
        } else {
            limit
        };
        let offset = tangent.perp() * random.between(-spread, spread);
        Vehicle::new(id, point + offset, tangent, speed, along)
    };
    (0..count).map(vehicle).collect()
}

/// Anywhere away from the edges, heading any way.
pub(super) fn scattered(count: usize, size: DVec2, speed: f32, seed: u32) -> Vec<Vehicle> {
    let mut random = Random::new(seed, 2);
    let vehicle = |id: usize| {
        let position = size * dvec2(random.between(0.15, 0.85), random.between(0.15, 0.85));
        Vehicle::new(
            id,
            position,
            direction(random.between(0.0, TAU)),
            speed,
            0.0,
        )
    };
    (0..count).map(vehicle).collect()
}

/// The textbook's own vehicle, and any others at random.
pub(super) fn followers(count: usize, size: DVec2, seed: u32) -> Vec<Follower> {
    let mut random = Random::new(seed, 2);
    let follower = |id: usize| {
        let share = if id == 0 {
            dvec2(0.25, 0.75)
        } else {
            dvec2(random.unit(), random.unit())
        };
        Follower {
            position: size * share,
            velocity: dvec2(6.0, 0.0),
        }
    };
    (0..count).map(follower).collect()
}
