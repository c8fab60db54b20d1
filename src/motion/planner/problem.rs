//! What the planner is asked, and the limits on it.

use crate::motion::car::Vehicle;
use crate::motion::geometry::Bounds;
use crate::motion::pose::Pose;
use glam::DVec2;
use std::f64::consts::FRAC_PI_2;

/// Metres kept from every obstacle unless another margin is asked for.
pub(crate) const DEFAULT_MARGIN: f64 = 0.1;
const MAX_VERTICES: usize = 200_000;
/// Beyond this a double no longer resolves the hundredth of a millimetre that clearance rests on.
const MAX_COORDINATE: f64 = 2e11;
const MAX_MARGIN: f64 = 5.0;
const MAX_DISTANCE: f64 = 2000.0;

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub vehicle: Vehicle,
    pub start: Pose,
    pub goal: Pose,
    /// Filled polygons. Two points make a thin wall, and one a post.
    pub obstacles: Vec<Vec<DVec2>>,
    pub margin: f64,
    /// A wall all round, if there is one.
    pub bounds: Option<Bounds>,
}

impl Problem {
    pub fn check(&self) -> Result<(), String> {
        let car = &self.vehicle;
        let radius = if car.lock > 0.0 && car.lock < FRAC_PI_2 {
            car.least_radius()
        } else {
            f64::NAN
        };
        let distance = self.start.position().distance(self.goal.position());
        let within = |key: &str, value: f64, least: f64, most: f64| {
            if (least..=most).contains(&value) {
                return Ok(());
            }
            let name = tr!(key);
            Err(tr!(
                "planner.range",
                name = name,
                least = least,
                most = most
            ))
        };
        within("planner.margin", self.margin, 0.0, MAX_MARGIN)?;
        within("planner.length", car.length, 0.1, 50.0)?;
        within("planner.width", car.width, 0.05, 10.0)?;
        within("planner.wheelbase", car.wheelbase, 0.05, car.length)?;
        within("planner.overhang", car.rear_overhang, 0.0, car.length)?;
        within("planner.radius", radius, 0.05, 200.0)?;

        let sound = |point: &DVec2| point.abs().cmple(DVec2::splat(MAX_COORDINATE)).all();
        let bad_number = |name: String| tr!("planner.number", name = name, most = MAX_COORDINATE);
        for (key, pose) in [("planner.start", self.start), ("planner.goal", self.goal)] {
            if !(sound(&pose.position()) && pose.yaw.abs() <= MAX_COORDINATE) {
                return Err(bad_number(tr!(key)));
            }
        }
        within("planner.distance", distance, 0.0, MAX_DISTANCE)?;
        let count: usize = self.obstacles.iter().map(Vec::len).sum();
        if count > MAX_VERTICES {
            return Err(tr!("planner.vertices", count = count, most = MAX_VERTICES));
        }
        match (self.obstacles.iter()).position(|polygon| !polygon.iter().all(sound)) {
            Some(index) => Err(bad_number(tr!("planner.obstacle", number = index + 1))),
            None => Ok(()),
        }
    }
}
