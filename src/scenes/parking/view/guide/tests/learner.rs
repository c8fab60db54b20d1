//! A simulated learner, who sees the card's words late and steers inexactly.

use super::Practice;
use std::collections::VecDeque;
use tiltyard_geometry::random::Random;
use tiltyard_geometry::{DT, TICK_RATE};
use tiltyard_vehicle::driver::Controls;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Creeps,
    /// With the pedal right down, until the card says to slow down.
    Brisk,
    /// With the pedal right down, whatever the card says.
    FlatOut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hands {
    Wheel,
    /// They turn the wheel at its full rate, or leave it to centre itself.
    Keys,
    /// The same without a look at the wheel: a key is held while the note says to steer.
    KeysByNote,
}

/// When the driver stands still to turn the wheel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pauses {
    ForEveryOrder,
    ForLargeTurns,
    /// They set off while they are still turning it.
    Never,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Seconds. With `None`, each reaction takes anything from 0.2 to 0.6.
    pub reaction: Option<f64>,
    pub pace: Pace,
    /// Whether they only lift off to stop.
    pub coasts: bool,
    /// Whether they also stop by themselves once under 20 cm is left.
    pub counts_down: bool,
    /// Whether they steer only for a headline that also names a gear.
    pub needs_orders: bool,
    pub hands: Hands,
    pub pauses: Pauses,
    /// Degrees by which the wheel is always off, and by which it may be off anew for each order.
    pub bias: f64,
    pub scatter: f64,
    /// The share of the lock that they give for "slightly".
    pub slightly: f64,
}

impl Style {
    pub const CAREFUL: Self = Self {
        reaction: Some(0.4),
        pace: Pace::Creeps,
        coasts: false,
        counts_down: false,
        needs_orders: false,
        hands: Hands::Wheel,
        pauses: Pauses::ForLargeTurns,
        bias: 0.0,
        scatter: 0.0,
        slightly: 0.2,
    };

    pub fn drawn(seed: u32) -> Self {
        let mut random = Random::new(seed, 1);
        let (reaction, error) = (random.between(0.2, 0.6), random.between(-4.0, 4.0));
        let is_steady = random.chance(0.5);
        Self {
            reaction: random.chance(0.7).then_some(reaction),
            pace: [Pace::Creeps, Pace::Creeps, Pace::Brisk, Pace::FlatOut][random.index(4)],
            coasts: random.chance(0.3),
            counts_down: random.chance(0.2),
            hands: [Hands::Wheel, Hands::Wheel, Hands::Keys, Hands::KeysByNote][random.index(4)],
            pauses: [Pauses::ForEveryOrder, Pauses::ForLargeTurns, Pauses::Never][random.index(3)],
            bias: if is_steady { error } else { 0.0 },
            scatter: if is_steady { 0.5 } else { 3.0 },
            slightly: random.between(0.15, 0.3),
            needs_orders: random.chance(0.5),
        }
    }
}

/// The card's headline and the note under it.
pub type Words = (String, String);

pub struct Learner {
    style: Style,
    random: Random,
    /// The latest first.
    shown: VecDeque<Words>,
    reaction: f64,
    heeded: String,
    /// Of the wheel, in radians.
    error: f64,
    is_slowed: bool,
    is_setting_wheel: bool,
    wheel: f64,
}

/// What a run came to.
#[derive(Debug, Default)]
pub struct Outcome {
    pub passed: bool,
    pub contacts: u32,
    pub gear_changes: u32,
    pub alarms: u32,
    pub plans: u32,
}

impl Learner {
    pub fn new(style: Style, seed: u32) -> Self {
        Self {
            style,
            random: Random::new(seed, 2),
            shown: VecDeque::new(),
            reaction: style.reaction.unwrap_or(0.4),
            heeded: String::new(),
            error: 0.0,
            is_slowed: false,
            is_setting_wheel: true,
            wheel: 0.0,
        }
    }

    /// Drives until the run is judged, or for ten minutes.
    pub fn drive(&mut self, practice: &mut Practice) -> Outcome {
        let mut outcome = Outcome::default();
        while practice.sim.attempt.is_driving() && practice.sim.attempt.ticks < 600 * TICK_RATE {
            let words = practice.words();
            if self.shown.front().is_none_or(|last| last.0 != words.0) {
                outcome.alarms += u32::from(words.0.starts_with("Stop!"));
            }
            let controls = self.answer(words, practice);
            practice.tick(controls);
        }
        let judge = &practice.sim.attempt.judge;
        Outcome {
            passed: judge.passed(),
            contacts: judge.contacts(),
            gear_changes: judge.gear_changes,
            plans: 1 + practice.times_said(&tr!("guide.replanning")),
            ..outcome
        }
    }

    /// Of the car, they know only whether it moves and where its wheel is.
    pub fn answer(&mut self, words: Words, practice: &Practice) -> Controls {
        let player = &practice.sim.attempt.player;
        let (speed, lock) = (player.car.speed, player.vehicle.lock);
        // A new reaction time begins only once all that was shown before has been seen.
        if self.style.reaction.is_none() && self.shown.iter().all(|it| it.0 == self.heeded) {
            self.reaction = self.random.between(0.2, 0.6);
        }
        self.shown.push_front(words);
        self.shown
            .truncate((self.reaction / DT).round() as usize + 1);
        let (headline, note) = &self.shown[self.shown.len() - 1];
        let order = self.read(headline);
        if *headline != self.heeded {
            let scatter = self.style.scatter * self.random.between(-1.0, 1.0);
            self.error = (self.style.bias + scatter).to_radians();
            self.heeded.clone_from(headline);
            self.is_setting_wheel |= self.style.pauses == Pauses::ForEveryOrder;
            self.is_slowed &= !headline.starts_with("Stop now");
        }
        self.is_slowed |= self.style.pace == Pace::Brisk
            && (note.starts_with("Slow down") || headline.contains("creep"));
        if let Some((share, gear)) = order {
            let wheel = (share + self.error / lock).clamp(-1.0, 1.0);
            self.is_setting_wheel |= speed * gear <= 0.0 || (wheel - self.wheel).abs() > 0.6;
            if speed == 0.0 || !self.is_setting_wheel {
                self.wheel = wheel;
            }
        }
        let first = headline
            .strip_prefix("Stop. ")
            .and_then(|it| it.strip_suffix(" first."));
        if let Some(share) = first
            .filter(|_| !self.style.needs_orders)
            .and_then(|it| self.read_wheel(it))
        {
            self.wheel = (share + self.error / lock).clamp(-1.0, 1.0);
        }
        let off = match self.style.hands {
            Hands::KeysByNote if note.starts_with("Steer left") => 1.0,
            Hands::KeysByNote if note.starts_with("Steer right") => -1.0,
            Hands::KeysByNote if !headline.contains("Full") => 0.0,
            _ => self.wheel - player.car.steer / lock,
        };
        let is_set =
            off.abs() <= 0.03 || headline.starts_with("Knob") || self.style.pauses == Pauses::Never;
        self.is_setting_wheel &= speed != 0.0 || !is_set;
        let centimetres = note
            .strip_suffix("\u{a0}cm to go")
            .or(note.strip_suffix(" cm to go"));
        let left = centimetres.and_then(|it| it.rsplit(' ').next()?.parse::<f64>().ok());
        let is_there =
            self.style.counts_down && speed.abs() > 0.3 && left.is_some_and(|it| it < 20.0);
        let pedal = order
            .filter(|_| !self.is_setting_wheel && !is_there)
            .map(|it| it.1);
        Controls {
            pedal: pedal.unwrap_or(0.0),
            steer: match self.style.hands {
                Hands::Wheel => Some(self.wheel),
                _ => (off.abs() > 0.02).then_some(off.signum()),
            },
            brake: pedal.is_none() && !self.style.coasts,
            creep: self.style.pace == Pace::Creeps || self.is_slowed,
        }
    }

    /// The share of the lock and the gear, if the headline is an order to drive.
    fn read(&self, headline: &str) -> Option<(f64, f64)> {
        let (wheel, gear) = headline.trim().split_once(", ")?;
        let gear = [("forward", 1.0), ("reverse", -1.0)]
            .into_iter()
            .find(|it| it.0 == gear)?
            .1;
        Some((self.read_wheel(wheel)?, gear))
    }

    fn read_wheel(&self, wheel: &str) -> Option<f64> {
        let wheel = wheel.trim_start_matches("Knob ");
        let amount = match wheel.split([' ', '%']).next()? {
            "Full" => 1.0,
            "Slightly" => self.style.slightly,
            "Wheels" | "centred" => 0.0,
            percent => percent.parse::<f64>().ok()? / 100.0,
        };
        Some(if wheel.contains("left") {
            amount
        } else {
            -amount
        })
    }
}
