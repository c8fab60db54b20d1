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
}
