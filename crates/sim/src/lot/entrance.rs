//! Makes the gates for entering a site forwards and leaving it forwards.

use super::{Gate, Lot};
use tiltyard_vehicle::car::Vehicle;

impl Lot {
    /// The gate for `via` and the gate for `exit`, both across the site's entrance.
    pub fn forwards_gates(&self, vehicle: &Vehicle) -> [Gate; 2] {
        // A car at the kerb narrows the road, but is no entrance.
        let without_cars = Self {
            cars: Vec::new(),
            ..self.clone()
        };
        let journey = without_cars.journey(vehicle, self.start, 0.0, Vec::new());
        let mut way_in = tiltyard_planner::entrance(&journey.problem);
        way_in.width = way_in.width.max(*Self::GATE_WIDTHS.start());
        [way_in, way_in.turned_round()]
    }

    /// Whether the first gate of each leg lies where `forwards_gates` puts it.
    pub fn has_forwards_gates(&self, vehicle: &Vehicle) -> bool {
        let is_same = |ours: &Gate, theirs: &Gate| {
            let mut ends = ours.ends().into_iter().zip(theirs.ends());
            ours.gear == theirs.gear && ends.all(|(a, b)| a.distance(b) < 0.01)
        };
        let ([way_in], [way_out, later @ ..]) = (&self.via[..], &self.exit[..]) else {
            return false;
        };
        // The first holds even if the walls or the vehicle have changed since.
        is_same(way_out, &way_in.turned_round())
            && (tiltyard_planner::is_just_ahead(way_in, self.start.pose())
                || later.is_empty() && is_same(way_in, &self.forwards_gates(vehicle)[0]))
    }
}
