//! A trailer on one axle follows the vehicle that tows it.
//!
//! The hitch angle is the vehicle's yaw less the trailer's, so it is positive after a bend to the
//! left. On an arc of curvature k it obeys a′ = k − (sin a − hitch × k × cos a) / wheelbase. That is
//! a Riccati equation in tan(a/2), so the vector at angle a/2 obeys a linear one, which has a closed
//! form.

use crate::car::{Size, VehicleError};
use crate::parts::{Parts, TYRE_REACH};
use glam::{DMat2, DVec2};
use serde::{Deserialize, Serialize};
use tiltyard_geometry::math::{angle_of, asin, atan, atanh, cos, direction, sin, tanh, wrap_angle};
use tiltyard_geometry::{Bounds, Pose};

/// A trailer's sizes in metres. Its own frame is that of its axle's middle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trailer {
    /// How far behind the vehicle's rear axle the hitch is; negative ahead of it.
    pub hitch: f64,
    /// From the hitch to the trailer's axle.
    pub wheelbase: f64,
    pub length: f64,
    pub width: f64,
    pub rear_overhang: f64,
    /// The hitch angle at which it jackknifes, in radians.
    pub max_angle: f64,
}

impl Trailer {
    /// The least and the greatest `max_angle`.
    pub const ANGLES: [f64; 2] = [0.1, 2.0];

    /// `tractor` is the wheelbase of what tows it.
    pub fn check(&self, tractor: f64) -> Result<(), VehicleError> {
        // An axle that is not behind the vehicle's own would be pushed when the vehicle pulls.
        let shortest = 0.5 + (0.0 - self.hitch).max(0.0);
        for (size, value, least, most) in [
            (Size::Hitch, self.hitch, -tractor, 10.0),
            (Size::TrailerWheelbase, self.wheelbase, shortest, 30.0),
            (Size::TrailerLength, self.length, 0.5, 30.0),
            (Size::TrailerWidth, self.width, 0.5, 5.0),
            (Size::TrailerOverhang, self.rear_overhang, 0.0, self.length),
        ] {
            if !(least..=most).contains(&value) {
                return Err(VehicleError::BadSize { size, least, most });
            }
        }
        let [least, most] = Self::ANGLES;
        match (least..=most).contains(&self.max_angle) {
            true => Ok(()),
            false => Err(VehicleError::BadHitchLimit { least, most }),
        }
    }

    /// The middle of its axle, behind a vehicle whose rear axle is at `pose`.
    pub fn pose(&self, pose: Pose, angle: f64) -> Pose {
        let yaw = wrap_angle(pose.yaw - angle);
        Pose::at(self.hitch_at(pose) - direction(yaw) * self.wheelbase, yaw)
    }

    /// The vehicle's rear axle, ahead of a trailer whose axle is at `pose`.
    pub fn tractor_pose(&self, pose: Pose, angle: f64) -> Pose {
        let yaw = wrap_angle(pose.yaw + angle);
        let hitch = pose.position() + pose.heading() * self.wheelbase;
        Pose::at(hitch + direction(yaw) * self.hitch, yaw)
    }

    /// The hitch of a vehicle whose rear axle is at `pose`.
    pub fn hitch_at(&self, pose: Pose) -> DVec2 {
        pose.position() - pose.heading() * self.hitch
    }

    /// From the axle to the middle of the body.
    pub fn centre_offset(&self) -> f64 {
        self.length / 2.0 - self.rear_overhang
    }

    /// The body in the trailer's frame.
    pub fn outline(&self) -> Bounds {
        let corner = DVec2::new(-self.rear_overhang, -self.width / 2.0);
        Bounds::new(corner, corner + DVec2::new(self.length, self.width))
    }

    /// The body and the wheels, in the trailer's frame.
    pub fn parts(&self) -> Parts {
        let body = self.outline();
        let tyre = DVec2::new(TYRE_REACH, self.width / 2.0);
        Parts {
            wheels: Some(Bounds::new((-tyre).max(body.min), tyre.min(body.max))),
            body,
            mirrors: None,
        }
    }

    /// The body's corners, in the order of a vehicle's, behind a rear axle at `pose`.
    pub fn body(&self, pose: Pose, angle: f64) -> [DVec2; 4] {
        self.parts().at(self.pose(pose, angle)).body
    }

    /// How far the trailer turns for each metre that the vehicle drives forward.
    pub fn yaw_rate(&self, angle: f64, curvature: f64) -> f64 {
        let turn = direction(angle);
        (turn.y - self.hitch * curvature * turn.x) / self.wheelbase
    }

    /// The curvature that holds a hitch angle.
    pub fn steady_curvature(&self, angle: f64) -> f64 {
        sin(angle) / (self.wheelbase + self.hitch * cos(angle))
    }

    /// The hitch angle that a long drive forward settles at. On too tight a circle there is none.
    pub fn steady_angle(&self, curvature: f64) -> Option<f64> {
        let offset = self.hitch * curvature;
        let sine = self.wheelbase * curvature / (1.0 + offset * offset).sqrt();
        (sine.abs() <= 1.0).then(|| atan(offset) + asin(sine))
    }

    /// The hitch angle after `distance` (negative in reverse) along an arc of `curvature`, exactly.
    /// It does not stop at `max_angle`: `jackknife` says when that is reached.
    pub fn angle_after(&self, angle: f64, distance: f64, curvature: f64) -> f64 {
        let half = self.flow(distance, curvature) * direction(angle / 2.0);
        angle_of(half.rotate(half))
    }

    /// How much of `distance` can be driven before the hitch angle passes `max_angle`, if not all.
    /// A move that unfolds the hitch is free.
    pub fn jackknife(&self, angle: f64, distance: f64, curvature: f64) -> Option<f64> {
        let gear = distance.signum();
        let rate = gear * (curvature - self.yaw_rate(angle, curvature));
        if rate == 0.0 || distance == 0.0 {
            return None;
        }
        if angle * rate.signum() >= self.max_angle {
            return Some(0.0);
        }
        let limit = direction(self.max_angle.copysign(rate) / 2.0);
        let (half, matrix) = (direction(angle / 2.0), self.generator(curvature));
        // The limit is met where half + t × matrix × half points along it.
        let t = -gear * half.perp_dot(limit) / (matrix * half).perp_dot(limit);
        let square = -matrix.determinant();
        let root = square.abs().sqrt();
        let reach = match square {
            0.0 => t,
            0.0.. => atanh(root * t) / root,
            _ => atan(root * t).rem_euclid(std::f64::consts::PI) / root,
        };
        (0.0..distance.abs())
            .contains(&reach)
            .then_some(gear * reach)
    }

    /// Maps the direction of half the hitch angle before an arc to that after it, up to a factor.
    pub fn flow(&self, distance: f64, curvature: f64) -> DMat2 {
        let matrix = self.generator(curvature);
        let square = -matrix.determinant();
        let root = square.abs().sqrt();
        let parts = match square {
            0.0 => DVec2::new(1.0, distance),
            0.0.. => DVec2::new(1.0, tanh(root * distance) / root),
            _ => direction(root * distance) / DVec2::new(1.0, root),
        };
        DMat2::IDENTITY * parts.x + matrix * parts.y
    }

    /// The rate of `flow`. Its square is a multiple of the identity.
    fn generator(&self, curvature: f64) -> DMat2 {
        let (decay, offset) = (0.5 / self.wheelbase, self.hitch / self.wheelbase);
        DMat2::from_cols(
            DVec2::new(decay, 0.5 * curvature * (1.0 + offset)),
            DVec2::new(0.5 * curvature * (offset - 1.0), -decay),
        )
    }
}

/// How a vehicle stands: its rear axle's pose, and which way its trailer points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stance {
    pub x: f64,
    pub y: f64,
    pub yaw: f64,
    /// In line with the vehicle when absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trailer_yaw: Option<f64>,
}

impl Stance {
    pub fn new(pose: Pose, hitch_angle: f64) -> Self {
        let Pose { x, y, yaw } = pose;
        Self {
            x,
            y,
            yaw,
            trailer_yaw: (hitch_angle != 0.0).then(|| wrap_angle(yaw - hitch_angle)),
        }
    }

    pub fn pose(self) -> Pose {
        Pose::new(self.x, self.y, self.yaw)
    }

    pub fn position(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    pub fn hitch_angle(self) -> f64 {
        (self.trailer_yaw).map_or(0.0, |yaw| wrap_angle(self.yaw - yaw))
    }

    /// At another pose, with the same hitch angle.
    pub fn moved_to(self, pose: Pose) -> Self {
        Self::new(pose, self.hitch_angle())
    }

    /// With `change`, which may reflect, applied to both units.
    pub fn mapped(self, change: impl Fn(Pose) -> Pose) -> Self {
        Self {
            trailer_yaw: (self.trailer_yaw).map(|yaw| change(Pose::at(self.position(), yaw)).yaw),
            ..change(self.pose()).into()
        }
    }
}

impl From<Pose> for Stance {
    fn from(pose: Pose) -> Self {
        Self::new(pose, 0.0)
    }
}

#[cfg(test)]
mod tests;
