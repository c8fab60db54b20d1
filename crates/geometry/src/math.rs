//! These scalar functions give the same bits natively and in wasm, which those of `std` do not.

use glam::DVec2;
pub use libm::{acos, asin, atan, atan2, atanh, cos, exp, log as ln, sin, tan, tanh};
use std::f64::consts::{PI, TAU};

/// The unit vector at `angle` from the x axis.
pub fn direction(angle: f64) -> DVec2 {
    let (y, x) = libm::sincos(angle);
    DVec2::new(x, y)
}

/// The angle of `vector` from the x axis, in [−π, π].
pub fn angle_of(vector: DVec2) -> f64 {
    atan2(vector.y, vector.x)
}

/// The same angle in [−π, π].
pub fn wrap_angle(angle: f64) -> f64 {
    if angle.abs() <= PI {
        angle
    } else {
        (angle + PI).rem_euclid(TAU) - PI
    }
}

pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// `value` moved toward `goal` by at most `step`, landing on it exactly.
pub fn approach(value: f64, goal: f64, step: f64) -> f64 {
    if (goal - value).abs() <= step {
        goal
    } else {
        value + step.copysign(goal - value)
    }
}
