//! A vehicle and its trailer as one thing. Without a trailer, each call gives what the vehicle's own does.

use crate::car::Vehicle;
use crate::classes::Class;
use crate::parts::Height;
use crate::trailer::{Stance, Trailer};
use glam::DVec2;
use tiltyard_geometry::{Bounds, Pose};

/// The combinations of the built-in lots. Their sizes are typical ones, not those of any make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rig {
    BoxTrailer,
    Caravan,
    SemiTrailer,
}

impl Rig {
    pub const ALL: [Self; 3] = [Self::BoxTrailer, Self::Caravan, Self::SemiTrailer];

    pub fn vehicle(self) -> Vehicle {
        let (vehicle, [hitch, wheelbase, length, width, rear_overhang, max_angle]) = match self {
            Self::BoxTrailer => (Class::Compact.vehicle(), [0.85, 2.6, 2.6, 1.6, 1.15, 1.2]),
            Self::Caravan => (Class::Suv.vehicle(), [1.07, 4.1, 5.3, 2.25, 2.35, 1.1]),
            Self::SemiTrailer => (
                Vehicle::with_turning_circle(5.9, 2.5, 3.7, 0.8, 14.4),
                [-0.6, 7.7, 13.6, 2.55, 4.3, 1.4],
            ),
        };
        let trailer = Some(Trailer {
            hitch,
            wheelbase,
            length,
            width,
            rear_overhang,
            max_angle,
        });
        Vehicle { trailer, ..vehicle }
    }
}

impl Vehicle {
    /// Holds both bodies when they stand in line, in the rear axle's frame.
    pub fn overall(&self) -> Bounds {
        let trailer = self.trailer.map(|it| it.body(Pose::default(), 0.0));
        (trailer.into_iter().flatten()).fold(self.outline(), Bounds::including)
    }

    /// From the nose to the tail of the trailer, when they stand in line.
    pub fn overall_length(&self) -> f64 {
        self.trailer
            .map_or(self.length, |_| self.overall().size().x)
    }

    /// Of the wider body.
    pub fn overall_width(&self) -> f64 {
        self.trailer
            .map_or(self.width, |it| it.width.max(self.width))
    }

    /// From the rear axle to the middle of `overall`.
    pub fn overall_centre(&self) -> f64 {
        (self.trailer).map_or(self.centre_offset(), |_| self.overall().centre().x)
    }

    /// The corners of the vehicle's body, and then of the trailer's.
    pub fn bodies(&self, stance: Stance) -> impl Iterator<Item = [DVec2; 4]> + use<> {
        let trailer = (self.trailer).map(|it| it.body(stance.pose(), stance.hitch_angle()));
        std::iter::once(self.body(stance.pose())).chain(trailer)
    }

    /// The distance from the nearer unit to a polygon of this height; 0 if they overlap.
    pub fn overall_gap(&self, stance: Stance, polygon: &[DVec2], height: Height) -> f64 {
        let own = self.gap(stance.pose(), polygon, height);
        self.trailer.map_or(own, |trailer| {
            let axle = trailer.pose(stance.pose(), stance.hitch_angle());
            own.min(trailer.parts().at(axle).gap(polygon, height))
        })
    }
}
