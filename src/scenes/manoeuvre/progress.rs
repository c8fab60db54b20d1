//! Which step a person has reached, judged from where the car is.

use super::{Manoeuvre, Step};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::wrap_angle;
use tiltyard_vehicle::car::Car;

/// A step is done this far before its end, about what a creeping car rolls while its driver reacts.
const REACTION: f64 = 0.08;
/// A driver who begins the next step within this distance of the end has finished this one.
const EARLY: f64 = 0.4;
/// A car with a corner this far from where the plan has it is off the path.
const ASTRAY: f64 = 0.6;
/// Along a straight, a driver aims at the line so many metres on.
const AIM: f64 = 3.0;
/// Of full lock: the least steering that is worth a word.
pub(crate) const NOTICEABLE: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    /// The number of steps that are done, and so the index of the present one.
    pub done: usize,
    /// Metres left of the present step.
    pub left: f64,
    pub astray: bool,
    /// Whether the car will touch something before the step ends. Whoever knows the lot sets it.
    pub endangered: bool,
}

/// How much of a step lies behind a car at `pose`. A turn is measured by heading, so that the
/// car comes out of it pointing the right way even if it went in a little off.
fn driven(step: &Step, pose: Pose) -> f64 {
    let middle = step.pose_at(step.length() / 2.0);
    let ahead = if step.by.curvature == 0.0 {
        middle.to_local(pose.position()).x
    } else {
        wrap_angle(pose.yaw - middle.yaw) / step.by.curvature
    };
    step.length() / 2.0 + ahead * step.by.gear()
}

/// The pose on a step that a car at `pose` has reached.
fn nearest(step: &Step, pose: Pose) -> Pose {
    step.pose_at(driven(step, pose).clamp(0.0, step.length()))
}

impl Manoeuvre {
    /// The progress after `done` steps, now that the car is where it is.
    pub fn progress(&self, mut done: usize, car: &Car) -> Progress {
        let is_on = |step: &Step| self.deviation(car.pose, nearest(step, car.pose)) < ASTRAY;
        let is_on_course = |done: usize| match self.steps.get(done) {
            Some(step) => is_on(step),
            None => self.deviation(car.pose, self.plan.end()) < ASTRAY,
        };
        if !is_on_course(done) {
            done = self.steps.iter().position(is_on).unwrap_or(done);
        }
        if is_on_course(done) && self.has_finished(done, car) {
            done += 1;
        }
        let left = |step: &Step| (step.length() - driven(step, car.pose)).max(0.0);
        Progress {
            done,
            left: self.steps.get(done).map_or(0.0, left),
            astray: !is_on_course(done),
            endangered: false,
        }
    }

    /// The progress of a car that has jumped to where it is: it is on the nearest step.
    pub fn locate(&self, car: &Car) -> Progress {
        let miss = |step: &Step| self.deviation(car.pose, nearest(step, car.pose));
        let misses = self.steps.iter().map(miss).enumerate();
        let closest = misses.min_by(|a, b| a.1.total_cmp(&b.1));
        self.progress(closest.map_or(0, |(index, _)| index), car)
    }

    /// The step as a car at `pose` should take it, and the share of full lock for that. A straight
    /// bears back to its line, with a share for each metre by which the car's aim misses it.
    pub fn corrected(&self, step: &Step, pose: Pose) -> (Step, f64) {
        if step.by.curvature != 0.0 {
            return (*step, self.lock_share(step));
        }
        let aim = pose.advanced(AIM * step.by.gear(), 0.0).position();
        let share = (-step.from.to_local(aim).y).clamp(-1.0, 1.0);
        let bears = if share.abs() < NOTICEABLE { 0.0 } else { share };
        (Step { bears, ..*step }, share)
    }

    /// The next `metres` of what is still to drive, laid out from where the car really stands.
    pub fn rest(&self, progress: Progress, mut from: Pose, mut metres: f64) -> Vec<Step> {
        let mut rest = self.steps[progress.done..].to_vec();
        for (index, step) in rest.iter_mut().enumerate() {
            let length = if index == 0 {
                progress.left
            } else {
                step.length()
            }
            .min(metres);
            (step.from, step.by.length) = (from, length.copysign(step.by.length));
            (from, metres) = (step.end(), metres - length);
        }
        rest
    }

    fn has_finished(&self, index: usize, car: &Car) -> bool {
        let Some(step) = self.steps.get(index) else {
            return false;
        };
        let left = step.length() - driven(step, car.pose);
        let steering_error =
            |step: &Step| (self.lock_share(step) - car.steer / self.vehicle.lock).abs();
        let has_begun = |next: &Step| {
            let regeared = next.reverses() != step.reverses();
            car.speed * next.by.gear() > 0.0
                && (regeared || steering_error(next) < steering_error(step))
        };
        left <= REACTION.min(step.length() / 4.0)
            || left <= EARLY.min(step.length() / 2.0)
                && self.steps.get(index + 1).is_some_and(has_begun)
    }

    /// The farthest that a corner of the car is from where the plan has it.
    fn deviation(&self, pose: Pose, planned: Pose) -> f64 {
        let corners = std::iter::zip(self.vehicle.body(pose), self.vehicle.body(planned));
        corners.map(|(a, b)| a.distance(b)).fold(0.0, f64::max)
    }
}
