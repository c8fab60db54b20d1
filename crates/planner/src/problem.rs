//! Defines a planning problem, and checks its limits.

use super::gate::Gate;
use glam::DVec2;
use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::Pose;
use tiltyard_vehicle::car::{Vehicle, VehicleError};
use tiltyard_vehicle::parts::Height;

/// Metres kept from every obstacle unless another margin is asked for.
pub const DEFAULT_MARGIN: f64 = 0.1;
const MAX_VERTICES: usize = 200_000;
/// Beyond this a double no longer resolves the hundredth of a millimetre that clearance rests on.
const MAX_COORDINATE: f64 = 2e11;
const MAX_MARGIN: f64 = 5.0;
const MAX_DISTANCE: f64 = 2000.0;

#[derive(Clone, Debug)]
pub struct Problem {
    pub vehicle: Vehicle,
    pub start: Pose,
    pub goal: Pose,
    /// At the start and at the goal. They count only if the vehicle has a trailer.
    pub hitch_angles: [f64; 2],
    pub obstacles: Vec<Obstacle>,
    pub margin: f64,
    /// A polygon that the whole vehicle stays inside, unless it is empty.
    pub boundary: Vec<DVec2>,
    /// A line that the rear axle's middle does not cross.
    pub closed: Option<Gate>,
    /// Without this, the wheel is turned at rest between moves.
    pub rolling: Option<Rolling>,
}

/// Steering on the move: the wheel turns only while the vehicle rolls, or at a change of gear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rolling {
    /// In m/s.
    pub speed: f64,
    /// The fastest that the front wheel's angle changes, in rad/s.
    pub steer_rate: f64,
    /// That angle at the start.
    pub steer: f64,
}

impl Rolling {
    /// The least speed and the greatest.
    pub const SPEEDS: [f64; 2] = [0.05, 15.0];
    pub const STEER_RATES: [f64; 2] = [0.01, 10.0];

    fn is_sound(&self) -> bool {
        let within = |value: f64, [least, most]: [f64; 2]| (least..=most).contains(&value);
        within(self.speed, Self::SPEEDS) && within(self.steer_rate, Self::STEER_RATES)
    }

    /// The most that the front wheel's angle changes in a metre.
    pub fn per_metre(&self) -> f64 {
        self.steer_rate / self.speed
    }
}

#[derive(Clone, Debug)]
pub struct Obstacle {
    /// Filled. Two points make a thin wall, and one a post.
    pub polygon: Vec<DVec2>,
    pub height: Height,
}

impl From<Vec<DVec2>> for Obstacle {
    fn from(polygon: Vec<DVec2>) -> Self {
        Self {
            polygon,
            height: Height::Tall,
        }
    }
}

/// A bad value in a problem.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ProblemError {
    #[error("{quantity:?} must be from {least} to {most} m")]
    Range {
        quantity: Quantity,
        least: f64,
        most: f64,
    },
    #[error("a number of {part:?} is not finite, or beyond ±{most}")]
    BadNumber { part: Part, most: f64 },
    #[error("the obstacles have {count} vertices, more than {most}")]
    TooManyVertices { count: usize, most: usize },
    #[error(transparent)]
    Trailer(VehicleError),
    #[error("the hitch angle at {part:?} is beyond ±{most} rad")]
    Jackknifed { part: Part, most: f64 },
    #[error("the speed or the steering rate is out of range")]
    BadRolling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Margin,
    Length,
    Width,
    Wheelbase,
    Overhang,
    Radius,
    Distance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Start,
    Goal,
    Obstacle { index: usize },
}

impl Problem {
    pub fn check(&self) -> Result<(), ProblemError> {
        let car = &self.vehicle;
        let radius = if car.lock > 0.0 && car.lock < FRAC_PI_2 {
            car.least_radius()
        } else {
            f64::NAN
        };
        let distance = self.start.position().distance(self.goal.position());
        let within = |quantity, value: f64, least: f64, most: f64| {
            if (least..=most).contains(&value) {
                return Ok(());
            }
            Err(ProblemError::Range {
                quantity,
                least,
                most,
            })
        };
        within(Quantity::Margin, self.margin, 0.0, MAX_MARGIN)?;
        within(Quantity::Length, car.length, 0.1, 50.0)?;
        within(Quantity::Width, car.width, 0.05, 10.0)?;
        within(Quantity::Wheelbase, car.wheelbase, 0.05, car.length)?;
        within(Quantity::Overhang, car.rear_overhang, 0.0, car.length)?;
        within(Quantity::Radius, radius, 0.05, 200.0)?;
        if let Some(trailer) = car.trailer {
            (trailer.check(car.wheelbase)).map_err(ProblemError::Trailer)?;
            let most = trailer.max_angle;
            for (part, angle) in [Part::Start, Part::Goal].into_iter().zip(self.hitch_angles) {
                if !(0.0..=most + 1e-9).contains(&angle.abs()) {
                    return Err(ProblemError::Jackknifed { part, most });
                }
            }
        }

        if self.rolling.is_some_and(|it| !it.is_sound()) {
            return Err(ProblemError::BadRolling);
        }

        let sound = |point: &DVec2| point.abs().cmple(DVec2::splat(MAX_COORDINATE)).all();
        let bad_number = |part| ProblemError::BadNumber {
            part,
            most: MAX_COORDINATE,
        };
        for (part, pose) in [(Part::Start, self.start), (Part::Goal, self.goal)] {
            if !(sound(&pose.position()) && pose.yaw.abs() <= MAX_COORDINATE) {
                return Err(bad_number(part));
            }
        }
        within(Quantity::Distance, distance, 0.0, MAX_DISTANCE)?;
        let count: usize = self.obstacles.iter().map(|it| it.polygon.len()).sum();
        if count > MAX_VERTICES {
            return Err(ProblemError::TooManyVertices {
                count,
                most: MAX_VERTICES,
            });
        }
        match (self.obstacles.iter()).position(|it| !it.polygon.iter().all(sound)) {
            Some(index) => Err(bad_number(Part::Obstacle { index })),
            None => Ok(()),
        }
    }
}
