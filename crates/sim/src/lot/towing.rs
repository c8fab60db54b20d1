//! The campsite and the loading dock. The seed picks the target, fills the other bays and places
//! the start, which is always near enough to see the target from.

use super::{Lot, ParkedCar, Rect};
use glam::{DVec2, dvec2};
use std::f64::consts::PI;
use tiltyard_geometry::Pose;
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::library::Model;

const RANDOM_STREAM: u32 = 34;

/// Its bays for a trailer stand in a row along the x axis, and open toward +y.
pub struct Yard {
    text: &'static str,
    model: Model,
    /// The lengths and widths of what stands in the other bays, and the share of them that is taken.
    neighbours: [DVec2; 3],
    fullness: f64,
    /// How far out from the bay's mouth the start may be, and how far to either side.
    out: (f64, f64),
    aside: f64,
}

pub const CAMPSITE: Yard = Yard {
    text: include_str!("../../lots/campsite.txt"),
    model: Model::Caravan,
    neighbours: [dvec2(7.2, 2.3), dvec2(6.4, 2.25), dvec2(5.0, 1.95)],
    fullness: 0.75,
    out: (2.6, 4.4),
    aside: 5.0,
};

pub const DOCK: Yard = Yard {
    text: include_str!("../../lots/dock.txt"),
    model: Model::EuropeanSemi,
    neighbours: [dvec2(16.4, 2.55), dvec2(15.6, 2.55), dvec2(9.4, 2.5)],
    fullness: 0.6,
    out: (3.5, 6.0),
    aside: 7.0,
};

impl Yard {
    pub fn generate(&self, seed: u32) -> Lot {
        let mut lot = Lot::from_shorthand(self.text).expect("a built-in lot is valid");
        let (vehicle, mut random) = (self.model.vehicle(), Random::new(seed, RANDOM_STREAM));
        let mut bays = lot.bays.clone();
        bays.retain(|bay| bay.length > vehicle.overall_length());
        let target = bays[2 + random.index(bays.len() - 4)];
        for bay in bays.into_iter().filter(|bay| *bay != target) {
            let size = self.neighbours[random.index(self.neighbours.len())];
            // Backed in as far as it goes.
            let centre = bay.pose().advanced((bay.length - size.x) / 2.0 - 0.2, 0.0);
            let centre = Pose::new(
                centre.x + random.between(-0.15, 0.15),
                centre.y,
                bay.yaw + PI,
            );
            let car = ParkedCar {
                body: Rect::new(centre, size.x, size.y),
                paint: random.index(256) as u8,
            };
            lot.cars.extend(random.chance(self.fullness).then_some(car));
        }
        let middle = Pose::new(
            target.x + random.between(-self.aside, self.aside),
            target.y + target.length / 2.0 + random.between(self.out.0, self.out.1),
            if random.chance(0.5) { 0.0 } else { PI },
        );
        lot.start = middle.advanced(-vehicle.overall_centre(), 0.0).into();
        (lot.target.bay, lot.vehicle, lot.traffic.seed) = (target, Some(vehicle), seed);
        lot
    }
}
