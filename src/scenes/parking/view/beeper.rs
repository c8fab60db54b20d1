//! The beeps of the parking sensors.

use crate::scenes::parking::simulation::attempt::Attempt;
use crate::scenes::parking::simulation::sensors::{DANGER, readings};
use crate::scenes::{Event, Sound, Wave};
use tiltyard_geometry::DT;

#[derive(Clone, Debug, Default)]
pub(super) struct Beeper {
    since_beep: f64,
    /// It falls silent a moment after the car stops.
    patience: f64,
}

impl Beeper {
    /// Beeps faster as the thing in the car's way comes nearer, and higher for the front.
    pub fn step(&mut self, attempt: &Attempt, events: &mut Vec<Event>) {
        self.since_beep += DT;
        self.patience = if attempt.player.car.speed == 0.0 {
            self.patience - DT
        } else {
            0.8
        };
        if self.patience <= 0.0 {
            return;
        }
        let leading = usize::from(attempt.player.in_reverse);
        let nearest = (readings(attempt).into_iter().enumerate())
            .filter_map(|(side, reading)| Some((side, reading?.distance)))
            .filter(|&(side, distance)| side == leading || distance < DANGER / 2.0)
            .fold(f64::INFINITY, |least, (_, distance)| least.min(distance));
        if self.since_beep >= 0.09 + 0.55 * (nearest - DANGER).max(0.0) {
            self.since_beep = 0.0;
            events.push(Event::Sound(Sound {
                wave: Wave::Sine,
                pitch: [[1320.0, 990.0][leading]; 2],
                gain: 0.18,
                seconds: 0.11,
                delay: 0.0,
            }));
        }
    }
}
