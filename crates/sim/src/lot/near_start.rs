//! Finds a place to start from that is close to the target.

use super::{Lot, Mark, MarkKind, UserKind};
use glam::dvec2;
use tiltyard_geometry::Pose;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::parts::Height;

/// Metres from the middle of the car to the target's, along the road, in order of preference.
const SHORT_OF_TARGET: [f64; 5] = [7.0, 8.5, 5.5, 4.0, 2.5];
/// A lane that is further to the side of the start belongs to another road.
const LANE_REACH: f64 = 3.0;

impl Lot {
    /// A start a little short of the target and off any crossing, for a lot whose target lies
    /// beside the straight road ahead of its own start.
    pub fn near_start(&self, vehicle: &Vehicle) -> Pose {
        let start = self.start.pose();
        let ahead = start.to_local(self.target.bay.centre()).x;
        // A start at the kerb is not in line with the road, so take the nearest lane's line.
        let aside = (self.waypoints.iter())
            .filter(|it| it.kind == UserKind::Car)
            .filter(|it| it.pose().heading().dot(start.heading()) > 0.999)
            .map(|it| start.to_local(it.position()).y)
            .filter(|aside| aside.abs() < LANE_REACH)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))
            .unwrap_or(0.0);
        let places = SHORT_OF_TARGET.map(|short| {
            let axle = dvec2(ahead - short - vehicle.centre_offset(), aside);
            Pose::at(start.to_world(axle), start.yaw)
        });
        let is_free = |&place: &Pose| {
            let mut crossings = self.marks.iter().filter(|it| it.kind == MarkKind::Crossing);
            crossings.all(|Mark { at, .. }| vehicle.gap(place, &at.corners(), Height::Tall) > 0.3)
        };
        places.into_iter().find(is_free).unwrap_or(places[0])
    }
}
