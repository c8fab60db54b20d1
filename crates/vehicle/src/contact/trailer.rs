//! Sweeps a trailer. Its path is no arc, so it is cut into pieces that are as good as arcs.

use super::{Hit, PartSweep, first_of};
use crate::car::{Car, Vehicle};
use crate::parts::{Height, Parts};
use glam::DVec2;
use tiltyard_geometry::math::{direction, wrap_angle};
use tiltyard_geometry::{Bounds, Pose};

/// The most that the vehicle drives in one piece. A corner then strays from its arc by under 0.1 mm.
const PIECE: f64 = 0.015;
/// An arc cannot pivot on the spot, so the axle moves by at least this share of the piece.
const LEAST_ROLL: f64 = 1e-3;

pub(super) struct Piece {
    parts: Parts<PartSweep>,
    /// What the vehicle has driven before it, and for each metre that the trailer's axle rolls.
    before: f64,
    ratio: f64,
}

/// In driving order. There are none without a trailer.
pub(super) fn pieces(vehicle: &Vehicle, car: &Car, distance: f64) -> Vec<Piece> {
    let Some(trailer) = vehicle.trailer else {
        return Vec::new();
    };
    let count = (distance.abs() / PIECE).ceil();
    let length = distance / count;
    // About the origin, so that a short piece is not lost in the rounding of a far-off place.
    let near = Car {
        pose: Pose::new(0.0, 0.0, car.pose.yaw),
        ..*car
    };
    let axle = |driven: f64| {
        let car = near.advanced(vehicle, driven);
        trailer.pose(car.pose, car.hitch_angle)
    };
    let piece = |before: f64| {
        let (from, to) = (axle(before), axle(before + length));
        let turn = wrap_angle(to.yaw - from.yaw);
        let chord = (to.position() - from.position()).dot(direction(from.yaw + turn / 2.0));
        let roll = chord.abs().max(LEAST_ROLL * length.abs()).copysign(chord);
        let pose = Pose::at(car.pose.position() + from.position(), from.yaw);
        let span = trailer.length + trailer.width;
        Piece {
            parts: PartSweep::of_unit(trailer.parts(), span, pose, roll, turn / roll),
            before,
            ratio: length / roll,
        }
    };
    (0..count as u32)
        .map(|index| piece(f64::from(index) * length))
        .collect()
}

impl Piece {
    pub fn bounds(&self) -> Bounds {
        PartSweep::bounds(&self.parts)
    }

    /// The hit's distance is the vehicle's.
    pub fn against(&self, polygon: &[DVec2], height: Height) -> Option<Hit> {
        let hits = self.parts.meeting(height).map(|it| it.against(polygon));
        first_of(hits).map(|hit| Hit {
            distance: self.before + hit.distance * self.ratio,
            ..hit
        })
    }
}
