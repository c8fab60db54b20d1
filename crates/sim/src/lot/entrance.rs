//! Makes the gates for entering a site forwards and leaving it forwards.

use super::{Gate, Gear, Lot};
use tiltyard_vehicle::car::Vehicle;

impl Lot {
    /// The gate for `via` and the gate for `exit`, both across the site's entrance.
    pub fn forwards_gates(&self, vehicle: &Vehicle) -> [Gate; 2] {
        let ahead = self.start.pose().advanced(0.5, 0.0);
        let way_in = Gate::new(ahead, 2.0 * vehicle.width, Gear::Forward);
        [way_in, way_in.turned_round()]
    }
}
