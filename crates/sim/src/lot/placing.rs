//! Measures how well a car stands in a bay.

use super::Rect;
use tiltyard_geometry::math::wrap_angle;
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Stance;

const MOST_ASKEW: f64 = 10.0;

/// How a car stands in the target, nose in or tail in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// How far the farthest corner sticks out, in metres; negative when the body is inside.
    pub overhang: f64,
    /// Metres from the centre line to the body's middle, positive when the car is to its own left.
    pub offset: f64,
    /// Degrees from the axis.
    pub askew: f64,
}

impl Placing {
    /// A measure that misses a threshold only by rounding counts as on it.
    pub const ROUNDING: f64 = 1e-9;

    /// With a trailer, each measure is that of the unit that is worse by it.
    pub fn of(bay: &Rect, vehicle: &Vehicle, stance: impl Into<Stance>) -> Self {
        let stance = stance.into();
        let own = Self::of_unit(
            bay,
            vehicle.outline(),
            vehicle.centre_offset(),
            stance.pose(),
        );
        let Some(trailer) = vehicle.trailer else {
            return own;
        };
        let axle = trailer.pose(stance.pose(), stance.hitch_angle());
        let towed = Self::of_unit(bay, trailer.outline(), trailer.centre_offset(), axle);
        Self {
            overhang: own.overhang.max(towed.overhang),
            offset: std::cmp::max_by(own.offset, towed.offset, |a, b| a.abs().total_cmp(&b.abs())),
            askew: own.askew.max(towed.askew),
        }
    }

    fn of_unit(bay: &Rect, outline: Bounds, centre_offset: f64, pose: Pose) -> Self {
        let turn = wrap_angle(pose.yaw - bay.yaw);
        let local = Pose::at(bay.pose().to_local(pose.position()), turn);
        let beyond = |corner: glam::DVec2| {
            (corner.x.abs() - bay.length / 2.0).max(corner.y.abs() - bay.width / 2.0)
        };
        let degrees = turn.abs().to_degrees();
        Self {
            overhang: outline
                .corners()
                .map(|corner| local.to_world(corner))
                .map(beyond)
                .into_iter()
                .fold(f64::MIN, f64::max),
            offset: local.advanced(centre_offset, 0.0).y * local.heading().x.signum(),
            askew: degrees.min(180.0 - degrees),
        }
    }

    pub fn is_inside(&self) -> bool {
        self.overhang <= Self::ROUNDING
    }

    pub fn is_good(&self) -> bool {
        self.is_inside() && self.askew <= MOST_ASKEW + Self::ROUNDING
    }
}
