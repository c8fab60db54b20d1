//! Which step a car has reached, judged from where it is.

use super::{Manoeuvre, Step};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::atan2;
use tiltyard_vehicle::car::Car;

/// A step is done this many metres before its end.
const REACHED: f64 = 0.01;
/// A car with a corner this far from where the plan has it is not on the plan.
const ASTRAY: f64 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    /// The number of steps that are done, and so the index of the present one.
    pub done: usize,
    /// Metres left of the present step.
    pub left: f64,
    pub astray: bool,
}

impl Step {
    /// How far along its line a car at `pose` is, which may be before its start or past its end.
    pub fn reached(&self, pose: Pose) -> f64 {
        let place = self.pose_at(self.length() / 2.0).to_local(pose.position());
        let ahead = match self.by.curvature {
            0.0 => place.x,
            curvature => atan2(place.x * curvature, 1.0 - place.y * curvature) / curvature,
        };
        self.length() / 2.0 + ahead * self.by.gear()
    }
}

impl Manoeuvre {
    /// The progress after `done` steps of a car that keeps to the plan.
    pub fn progress(&self, mut done: usize, car: &Car) -> Progress {
        let left = |step: &Step| (step.length() - step.reached(car.pose)).max(0.0);
        if self
            .steps
            .get(done)
            .is_some_and(|it| left(it) <= REACHED.min(it.length() / 2.0))
        {
            done += 1;
        }
        let (step, end) = (self.steps.get(done), self.plan.end());
        let miss = step.map_or(self.deviation(car.pose, end), |it| self.miss(it, car.pose));
        Progress {
            done,
            left: step.map_or(0.0, left),
            astray: miss > ASTRAY,
        }
    }

    /// The progress of a car that has jumped to where it is: it is on the nearest step.
    pub fn locate(&self, car: &Car) -> Progress {
        let misses = self.steps.iter().map(|step| self.miss(step, car.pose));
        let closest = misses.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        self.progress(closest.map_or(0, |(index, _)| index), car)
    }

    /// How far a car at `pose` is from the nearest place on a step.
    pub fn miss(&self, step: &Step, pose: Pose) -> f64 {
        self.deviation(
            pose,
            step.pose_at(step.reached(pose).clamp(0.0, step.length())),
        )
    }

    /// The farthest that a corner of the car is from where the plan has it.
    pub fn deviation(&self, pose: Pose, planned: Pose) -> f64 {
        let corners = std::iter::zip(self.vehicle.body(pose), self.vehicle.body(planned));
        corners.map(|(a, b)| a.distance(b)).fold(0.0, f64::max)
    }
}
