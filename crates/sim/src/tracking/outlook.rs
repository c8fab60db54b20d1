//! Foresees whether the feedback can still bring a vehicle in, or a new plan is needed.

use super::{FORECAST_STEP, Place, Tracker};
use crate::lot::Solid;
use tiltyard_geometry::Bounds;
use tiltyard_vehicle::car::Car;

/// Within this many metres of the plan, a vehicle is as good as on it.
const SETTLED: f64 = 0.01;
/// Metres to keep from every solid, or else half of what the plan keeps.
const ROOM: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// It gets back on the plan.
    Recovers,
    /// It touches nothing, but is still off the plan at the end, where it stands so.
    Ends(Car),
    /// It comes too near something, or jackknifes, after so many metres.
    Fails(f64),
}

impl Tracker {
    /// `solids` come with their boxes.
    pub fn outlook(&self, place: Place, car: Car, solids: &[(Solid, Bounds)]) -> Outlook {
        let (vehicle, room) = (&self.vehicle, ROOM.min(self.clearance / 2.0));
        let is_cramped = |car: &Car| {
            let corners = vehicle.bodies(car.stance()).flatten();
            let around = corners.fold(Bounds::EMPTY, Bounds::including);
            let near = around.padded(room + vehicle.full_width() - vehicle.width);
            let mut solids = solids.iter().filter(|(_, bounds)| bounds.overlaps(near));
            solids.any(|(it, _)| vehicle.overall_gap(car.stance(), &it.polygon, it.height) <= room)
        };
        let limit = vehicle.trailer.map_or(0.0, |it| it.max_angle);
        let (mut last, mut driven) = ((place, car), 0.0);
        for (place, car) in self.forecast(place, car) {
            let miss = self.miss(place, &car);
            if miss < SETTLED {
                return Outlook::Recovers;
            }
            let may_touch = miss >= self.clearance - room;
            if car.hitch_angle.abs() > limit || may_touch && is_cramped(&car) {
                return Outlook::Fails(driven);
            }
            (last, driven) = ((place, car), driven + FORECAST_STEP);
        }
        Outlook::Ends(last.1)
    }
}
