//! A vehicle and its trailer as one thing. Without a trailer, each call gives what the vehicle's own does.

use crate::car::Vehicle;
use crate::parts::Height;
use crate::trailer::Stance;
use glam::DVec2;
use tiltyard_geometry::{Bounds, Pose};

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
