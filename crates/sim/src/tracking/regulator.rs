//! The Riccati recursion that gives the tracker's gains.
//!
//! The state is the error from the plan: how far the rear axle is to its left, and the yaws of the
//! vehicle and the trailer. The input is curvature, and time is the distance along the plan.

use glam::{DMat3, DVec3};
use tiltyard_geometry::math::direction;
use tiltyard_planner::Move;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Trailer;

/// An error at the end costs as much as one that lasts for this many metres.
const END_WEIGHT: f64 = 6.0;
/// Steering costs as much as missing the plan by this share of both wheelbases, for each radian.
const STEERING_WEIGHT: f64 = 0.35;

pub(super) struct Regulator {
    trailer: Trailer,
    /// From the rear axle to the nose.
    reach: f64,
    input_cost: f64,
    /// The cost still to come, as a quadratic form in the error.
    to_come: DMat3,
}

fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

impl Regulator {
    /// At the end of a plan.
    pub fn new(vehicle: &Vehicle, trailer: Trailer) -> Self {
        let scale = STEERING_WEIGHT * vehicle.wheelbase * (vehicle.wheelbase + trailer.wheelbase);
        let mut regulator = Self {
            trailer,
            reach: vehicle.reach(),
            input_cost: scale * scale,
            to_come: DMat3::ZERO,
        };
        regulator.to_come = regulator.error_cost(1.0) * END_WEIGHT;
        regulator
    }

    /// The sum of the squares by which the nose, the hitch and the trailer's tail lie to one side.
    fn error_cost(&self, cosine: f64) -> DMat3 {
        let trailer = self.trailer;
        let hitch = DVec3::new(1.0, -trailer.hitch, 0.0);
        let tail = hitch * cosine - DVec3::Z * (trailer.wheelbase + trailer.rear_overhang);
        let nose = DVec3::new(1.0, self.reach, 0.0);
        outer(nose, nose) + outer(hitch, hitch) + outer(tail, tail)
    }

    /// Goes back over a short move that starts at this hitch angle, and returns its gain.
    pub fn step_back(&mut self, angle: f64, by: Move) -> DVec3 {
        let (trailer, turn, k) = (self.trailer, direction(angle), by.curvature);
        let by_angle = (turn.x + trailer.hitch * k * turn.y) / trailer.wheelbase;
        let rates = DMat3::from_cols(
            DVec3::new(0.0, -k * k, -k * trailer.yaw_rate(angle, k)),
            DVec3::new(1.0, 0.0, by_angle),
            DVec3::new(0.0, 0.0, -by_angle),
        );
        let a = DMat3::IDENTITY + rates * by.length;
        let b = DVec3::new(0.0, 1.0, -trailer.hitch * turn.x / trailer.wheelbase) * by.length;
        let (cost, metres) = (self.to_come, by.length.abs());
        let input_cost = self.input_cost * metres;
        let gain = a.transpose() * (cost * b) / (input_cost + b.dot(cost * b));
        // This form stays symmetric and positive whatever the rounding.
        let closed = a - outer(b, gain);
        self.to_come = closed.transpose() * cost * closed
            + outer(gain, gain) * input_cost
            + self.error_cost(turn.x) * metres;
        gain
    }
}
