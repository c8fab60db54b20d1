//! A pose is a place and a heading in the plane.

use crate::math::{direction, sin, wrap_angle};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A place in metres and a heading in radians, counter-clockwise from the x axis.
/// For a car it is the middle of the rear axle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Metres along the x axis.
    pub x: f64,
    /// Metres along the y axis, which points up.
    pub y: f64,
    /// The heading.
    pub yaw: f64,
}

// `tiltyard::planning` re-exports this type, and only `new` is part of that API.
impl Pose {
    /// The pose at (`x`, `y`) with heading `yaw`.
    pub const fn new(x: f64, y: f64, yaw: f64) -> Self {
        Self { x, y, yaw }
    }

    #[doc(hidden)]
    pub const fn at(position: DVec2, yaw: f64) -> Self {
        Self::new(position.x, position.y, yaw)
    }

    #[doc(hidden)]
    pub const fn position(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    #[doc(hidden)]
    pub fn heading(self) -> DVec2 {
        direction(self.yaw)
    }

    /// The world point that lies `local.x` ahead and `local.y` to the left.
    #[doc(hidden)]
    pub fn to_world(self, local: DVec2) -> DVec2 {
        self.position() + self.heading().rotate(local)
    }

    #[doc(hidden)]
    pub fn to_local(self, world: DVec2) -> DVec2 {
        direction(-self.yaw).rotate(world - self.position())
    }

    /// The pose after `distance` (negative in reverse) along an arc of `curvature`, exactly.
    #[doc(hidden)]
    pub fn advanced(self, distance: f64, curvature: f64) -> Self {
        let half_turn = 0.5 * distance * curvature;
        let chord = if half_turn.abs() < 1e-9 {
            distance
        } else {
            distance * sin(half_turn) / half_turn
        };
        let position = self.position() + direction(self.yaw + half_turn) * chord;
        Self::at(position, wrap_angle(self.yaw + 2.0 * half_turn))
    }

    /// The pose `share` of the way to `other`, turning the short way round.
    #[doc(hidden)]
    pub fn blended(self, other: Self, share: f64) -> Self {
        Self::at(
            self.position().lerp(other.position(), share),
            self.yaw + wrap_angle(other.yaw - self.yaw) * share,
        )
    }
}
