//! When to say "slightly left" or "slightly right", to hold a car on the line of a step.

use super::habits::Habits;
use crate::scenes::driving::Player;
use crate::scenes::manoeuvre::Step;
use tiltyard_geometry::DT;
use tiltyard_geometry::math::atan;

/// The share of the lock that "slightly" is taken to mean.
const SLIGHTLY: f64 = 0.2;
/// A driver aims at the line so many metres on, and so many seconds beyond that.
const AIM: (f64, f64) = (2.5, 0.8);
/// Metres by which the aim may miss the line: near the end of a step, and far from it.
const SLACK: (f64, f64) = (0.06, 0.14);
/// Metres before the end at which the slack begins to shrink.
const FAR: f64 = 8.0;

/// Seconds that the words stand at least, so that they can be read.
const DWELL: f64 = 0.35;
/// Seconds that it takes to turn the wheel slightly.
const TURNING: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearing {
    /// 1 to the left, −1 to the right, or 0.
    side: f64,
    /// The steering angle that the last change asks for, and the seconds since.
    pub steer: Option<f64>,
    since: f64,
}

impl Bearing {
    /// As the plan has it, until the car's aim says otherwise.
    pub fn of(step: Option<&Step>) -> Self {
        let bears = step.map(|it| it.bears).filter(|&it| it != 0.0);
        Self {
            side: bears.map_or(0.0, f64::signum),
            ..Self::default()
        }
    }

    /// The share of the lock to add to the step's own.
    pub fn share(&self) -> f64 {
        self.side * SLIGHTLY
    }

    /// The side that is called, once the driver has had time to answer it.
    pub fn answered(&self, habits: &Habits) -> Option<f64> {
        (self.since >= habits.reaction + TURNING).then_some(self.side)
    }

    /// Judges the aim that the car will have once the driver has had time to answer.
    pub fn follow(&mut self, step: &Step, left: f64, player: &Player, habits: &Habits) {
        let Habits {
            reaction,
            slightly,
            offset,
            ..
        } = *habits;
        let Player { vehicle, car, .. } = player;
        self.since += DT;
        let pending = self.steer.filter(|_| self.answered(habits).is_none());
        let delay = reaction + TURNING / 2.0;
        let (unanswered, steer) = ((delay - self.since).max(0.0), pending.unwrap_or(car.steer));
        let pose = (car.pose)
            .advanced(car.speed * unanswered, player.curvature())
            .advanced(car.speed * (delay - unanswered), vehicle.curvature(steer));
        let aim = (AIM.0 + AIM.1 * car.speed.abs()) * step.by.gear();
        let on_line = step
            .pose_at(step.reached(pose))
            .advanced(aim, step.by.curvature);
        // Metres by which the aim passes to the right of the line.
        let miss = -on_line
            .to_local(pose.advanced(aim, step.by.curvature).position())
            .y;
        // The quicker the car, the more even the shortest correction moves its aim.
        let least =
            aim.abs() * vehicle.curvature(slightly * vehicle.lock) * car.speed.abs() * DWELL;
        let slack = (SLACK.1 * left / FAR).clamp(SLACK.0, SLACK.1).max(least);
        let side = match self.side {
            side if self.steer.is_some() && self.since < DWELL => side,
            0.0 if miss.abs() > slack => miss.signum(),
            side if side * miss > 0.0 => side,
            _ => 0.0,
        };
        if side != self.side {
            let steer = atan(step.by.curvature * vehicle.wheelbase)
                + (offset + side * slightly) * vehicle.lock;
            (self.steer, self.since, self.side) = (Some(steer), 0.0, side);
        }
    }
}
