//! A trailer's plan on the ground.

use super::super::art::{draw_ghost, draw_stop_line, draw_swept, draw_track};
use super::TrailerCoach;
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_render::picture::Picture;
use tiltyard_sim::tracking::Place;

/// Metres between the points of a drawn track.
const PITCH: f64 = 0.4;

impl TrailerCoach {
    /// The axle that leads: the vehicle's going forward, and the trailer's in reverse.
    fn leading_axle(&self, place: Place) -> Pose {
        let car = self.tracker.planned(place);
        match self.manoeuvre.vehicle.trailer {
            Some(it) if self.tracker.gear(place) < 0.0 => it.pose(car.pose, car.hitch_angle),
            _ => car.pose,
        }
    }

    /// The swept area, a ghost at each stop and the track of the leading axle.
    pub fn draw_under(&self, picture: &mut Picture) {
        draw_swept(picture, &self.manoeuvre);
        for leg in 0..self.tracker.legs() {
            let start = Place { leg, along: 0.0 };
            let (length, gear) = (self.tracker.left(start), self.tracker.gear(start));
            if leg >= self.place.leg {
                let end = self.tracker.planned(start.ahead(length));
                draw_ghost(picture, &self.manoeuvre.vehicle, end.stance());
            }
            let at = |share: f64| self.leading_axle(start.ahead(length * share));
            let count = (length / PITCH).ceil();
            let track: Vec<DVec2> = (0..=count as u32)
                .map(|index| at(f64::from(index) / count).position())
                .collect();
            let order = leg.cmp(&self.place.leg);
            draw_track(picture, &track, at(0.5), length * gear, order);
        }
    }

    /// Where the leading axle ends the present leg.
    pub fn draw_over(&self, picture: &mut Picture) {
        if !self.is_done() && !self.astray {
            let end = self.leading_axle(self.place.ahead(self.tracker.left(self.place)));
            draw_stop_line(picture, end, self.manoeuvre.vehicle.overall_width());
        }
    }
}
