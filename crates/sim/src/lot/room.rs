//! Gives a lot another vehicle.

use super::{Lot, Rect};
use tiltyard_geometry::polygon::gap;
use tiltyard_vehicle::car::Vehicle;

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
    /// that then stand in it or at the start.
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
        let middle = (self.start.pose()).advanced(vehicle.overall_centre(), 0.0);
        let places = [self.target.bay, Rect::new(middle, length, width)].map(|it| it.corners());
        (self.cars).retain(|car| places.iter().all(|it| gap(it, &car.body.corners()) > 0.0));
    }
}
