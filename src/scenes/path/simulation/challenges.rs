//! Watches the chosen vehicle, to say when it leaves the road and to judge the challenges.

use super::PathSimulation;
use super::fleet::Fleet;
use crate::scenes::Event;
use crate::scenes::path::params::Preset;
use tiltyard_geometry::{DT, TICK_RATE};
use tiltyard_sim::steering::Ending;

/// The second challenge's least mean speed and length of lap.
const LAP_SPEED: f64 = 12.0;
const LAP_LENGTH: f64 = 40.0;
/// The third challenge's least count and order.
const FLOCK_COUNT: usize = 50;
const FLOCK_ORDER: f64 = 0.9;
/// Ticks on or off the road before that counts, and is announced.
const SETTLED: u32 = TICK_RATE / 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Challenges {
    pub met: [bool; 3],
    /// From the centre line, or from the target when there is no road.
    pub distance: f64,
    /// Whether the watched vehicle counts as off the road, and for how many ticks it has been otherwise.
    lost: bool,
    changed_for: u32,
    /// Metres of road and seconds since it last was off a closed road, and its progress a tick ago.
    lap: (f64, f64, Option<f32>),
}

impl Challenges {
    pub fn restart_lap(&mut self) {
        self.lap = (0.0, 0.0, None);
    }
}

impl PathSimulation {
    pub(super) fn distance(&self) -> f64 {
        let position = self.fleet.watched().position.as_dvec2();
        self.offset()
            .unwrap_or(position.distance(self.target.position))
    }

    pub(super) fn observe(&mut self, events: &mut Vec<Event>) {
        self.challenges.distance = self.distance();
        let has_road = self.road.is_some() || matches!(self.fleet, Fleet::Classic { .. });
        let off = has_road && self.challenges.distance > self.radius();
        let challenges = &mut self.challenges;
        challenges.changed_for = if off == challenges.lost {
            0
        } else {
            challenges.changed_for + 1
        };
        if challenges.changed_for == SETTLED {
            (challenges.lost, challenges.changed_for) = (off, 0);
            // The textbook's follower comes and goes by itself, which is neither news nor an achievement.
            if self.touched && self.road.is_some() {
                challenges.met[0] |= !off;
                events.push(Event::Say(if off {
                    tr!("path.say.off")
                } else {
                    tr!("path.say.back")
                }));
            }
        }

        match (
            &self.fleet,
            self.course
                .as_ref()
                .filter(|it| it.ending == Ending::Lap && !off),
        ) {
            (Fleet::Steered(crowd), Some(course)) => {
                let (along, length) = (crowd.watched().along(), f64::from(course.length));
                let (metres, seconds, before) = &mut challenges.lap;
                if let Some(before) = before.replace(along) {
                    let gained = f64::from(along - before);
                    *metres += if gained < -length / 2.0 {
                        gained + length
                    } else {
                        gained
                    };
                    *seconds += DT;
                }
                if *metres >= length {
                    challenges.met[1] |= length >= LAP_LENGTH && *metres / *seconds >= LAP_SPEED;
                    challenges.restart_lap();
                }
            }
            _ => challenges.restart_lap(),
        }

        if self.preset == Preset::Wander && self.fleet.count() >= FLOCK_COUNT {
            challenges.met[2] |= self.fleet.order() >= FLOCK_ORDER;
        }
    }
}
