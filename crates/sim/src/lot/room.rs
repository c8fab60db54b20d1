//! Gives a lot another vehicle.

use super::{Lot, Rect};
use tiltyard_geometry::polygon::gap;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Stance;

/// Metres that a cleared place leaves round the vehicle.
const ROOM: f64 = 0.3;

impl Lot {
    /// An exact goal was one vehicle's, so it moves to keep the middle of the next where it was.
    pub fn set_vehicle(&mut self, vehicle: Vehicle) {
        if let (Some(old), Some(goal)) = (self.vehicle, &mut self.target.goal) {
            let pose = goal
                .pose()
                .advanced(old.overall_centre() - vehicle.overall_centre(), 0.0);
            *goal = goal.moved_to(pose);
        }
        if vehicle.trailer != self.vehicle.and_then(|it| it.trailer) {
            self.start.trailer_yaw = None;
            self.target.goal = self.target.goal.map(|it| it.pose().into());
        }
        self.vehicle = Some(vehicle);
    }

    /// Grows the target out of its mouth to hold the lot's vehicle, and takes away the parked cars
    /// that then stand in it. The start moves on until the vehicle stands clear.
    pub fn make_room(&mut self) {
        let Some(vehicle) = self.vehicle else { return };
        let (length, bay) = (vehicle.overall_length(), self.target.bay);
        let width = vehicle.overall_width();
        let more = (length + 0.4 - bay.length).max(0.0);
        self.target.bay = Rect::new(
            bay.pose().advanced(-more / 2.0, 0.0),
            bay.length + more,
            bay.width.max(width + 2.0 * ROOM),
        );
        let bay = self.target.bay.corners();
        self.cars.retain(|car| gap(&bay, &car.body.corners()) > 0.0);
        let (solids, first) = (self.solids(), self.start);
        let is_clear = |&start: &Stance| {
            solids
                .iter()
                .all(|it| vehicle.overall_gap(start, &it.polygon, it.height) > 0.1)
        };
        let mut starts =
            (0..30).map(|metres| first.moved_to(first.pose().advanced(metres.into(), 0.0)));
        self.start = starts.find(is_clear).unwrap_or(first);
    }
}
