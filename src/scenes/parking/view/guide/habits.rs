//! What a driver has shown of their reaction, braking, pace and steering.

use super::coach::Call;
use crate::scenes::driving::Player;
use tiltyard_geometry::DT;
use tiltyard_geometry::math::lerp;
use tiltyard_vehicle::car::{Car, Vehicle};
use tiltyard_vehicle::driver::{Controls, Driver, Handling};

/// Seconds. Anything quicker was no answer to the call, and anything slower was no attempt at one.
const REACTIONS: (f64, f64) = (0.12, 1.5);
/// However quick a driver has been, the next reaction may take this many seconds.
const SLOW_REACTION: f64 = 0.65;
/// The answers after which a driver's slowest counts as known.
const KNOWN: u32 = 3;
/// Metres that a late answer may carry the car past its place.
const OVERSHOOT: f64 = 0.15;
/// Metres of a turn over which the lock is averaged.
const LOCK_MEMORY: f64 = 0.3;
/// Less than this share of the lock is not meant as full lock.
const LEAST_LOCK: f64 = 0.7;

#[derive(Clone, Debug)]
pub(super) struct Habits {
    /// Seconds from a call to the foot's answer, on average and at the slowest.
    pub reaction: f64,
    slowest: f64,
    answers: u32,
    /// In m/s². Until it is seen, the driver is taken only to lift off.
    braking: Option<f64>,
    /// How the driver last pressed a pedal.
    press: Controls,
    /// The share of the lock that they give when told "full", to the left and to the right.
    locks: [f64; 2],
    /// Shares of the lock: what they add when told "slightly", and how far left they hold the
    /// wheel of where it should be.
    pub slightly: f64,
    pub offset: f64,
    /// Whether they have set off before turning the wheel.
    pub is_hasty: bool,
    answer: Answer,
}

/// How far the driver has got with a call to stop.
#[derive(Clone, Copy, Debug)]
enum Answer {
    None,
    Awaited { seconds: f64 },
    Slowing { from: f64, travelled: f64 },
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            reaction: 0.4,
            slowest: 0.0,
            answers: 0,
            braking: None,
            press: Controls {
                pedal: 1.0,
                creep: true,
                ..Controls::default()
            },
            locks: [1.0; 2],
            slightly: 0.2,
            offset: 0.0,
            is_hasty: false,
            answer: Answer::None,
        }
    }
}

/// Whether the driver keeps the car going.
pub(super) fn pulls(player: &Player) -> bool {
    !player.controls.brake && player.controls.pedal * player.car.speed > 0.0
}

impl Habits {
    /// Starts to time the answer to a call to stop.
    pub fn called(&mut self, player: &Player) {
        if pulls(player) {
            self.answer = Answer::Awaited { seconds: 0.0 };
        }
    }

    /// Call after each tick, with the call `before` it and the one that stands `now`.
    pub fn watch_call(&mut self, before: Call, now: Call, player: &Player) {
        self.is_hasty |= now == Call::Steer && player.car.speed != 0.0;
        match (before == Call::Go, now == Call::Go) {
            (true, false) => self.called(player),
            (false, true) => self.recalled(),
            _ => {}
        }
    }

    /// Forgets a call that no longer stands.
    pub fn recalled(&mut self) {
        self.answer = Answer::None;
    }

    /// Call after each tick.
    pub fn watch(&mut self, player: &Player) {
        let Player { car, previous, .. } = player;
        if pulls(player) {
            self.press = player.controls;
        }
        if let Answer::Awaited { seconds } = &mut self.answer {
            if pulls(player) {
                *seconds += DT;
                return;
            }
            if (REACTIONS.0..REACTIONS.1).contains(seconds) {
                self.answers += 1;
                self.reaction = lerp(
                    self.reaction,
                    *seconds,
                    1.0 / f64::from(self.answers.min(4)),
                );
                self.slowest = self.slowest.max(*seconds);
            }
            self.answer = Answer::Slowing {
                from: previous.speed,
                travelled: player.travelled - (previous.speed + car.speed).abs() / 2.0 * DT,
            };
        }
        if let Answer::Slowing { from, travelled } = self.answer
            && (car.speed == 0.0 || pulls(player))
        {
            let distance = player.travelled - travelled;
            if car.speed == 0.0 && from.abs() > 0.2 && distance > 0.0 {
                let seen = from * from / (2.0 * distance);
                self.braking = Some(
                    self.braking
                        .map_or(seen, |known| seen.min(known.midpoint(seen))),
                );
            }
            self.answer = Answer::None;
        }
    }

    /// Call after each tick of a step at full lock with this `curvature`.
    pub fn watch_lock(&mut self, player: &Player, curvature: f64) {
        let Player { car, previous, .. } = player;
        let share = car.steer * curvature.signum() / player.vehicle.lock;
        if share > LEAST_LOCK {
            let lock = &mut self.locks[usize::from(curvature < 0.0)];
            let distance = car.pose.position().distance(previous.pose.position());
            *lock = lerp(*lock, share, (distance / LOCK_MEMORY).min(1.0));
        }
    }

    /// Call after each tick in which they bear to a `side`, or to none, by `added` of the lock.
    pub fn watch_bearing(&mut self, side: f64, added: f64) {
        if side == 0.0 {
            self.offset = lerp(self.offset, added.clamp(-0.15, 0.15), DT);
        } else {
            let share = (side * (added - self.offset)).clamp(0.1, 0.5);
            self.slightly = lerp(self.slightly, share, DT);
        }
    }

    /// The curvature that the driver gets from full lock to the side of `curvature`.
    pub fn full_lock(&self, vehicle: &Vehicle, curvature: f64) -> f64 {
        let share = self.locks[usize::from(curvature < 0.0)];
        vehicle.curvature(share * vehicle.lock).copysign(curvature)
    }

    /// The vehicle with no more lock than the driver uses.
    pub fn as_steered(&self, vehicle: Vehicle) -> Vehicle {
        let lock = vehicle.lock * self.locks[0].min(self.locks[1]);
        Vehicle { lock, ..vehicle }
    }

    /// The longest that a reaction is expected to take.
    pub fn slow_reaction(&self) -> f64 {
        SLOW_REACTION.max(self.slowest + 0.05)
    }

    /// How many metres before its place a stop is called. A stop that falls short is easily made
    /// good, so where a late answer would overshoot by much, the call is made for that one.
    pub fn lead(&self, player: &Player, handling: &Handling) -> f64 {
        let late = if self.answers < KNOWN {
            self.slow_reaction()
        } else {
            self.slowest
        };
        let usual = self.roll(player, handling, self.reaction + DT);
        usual.max(self.roll(player, handling, late) - OVERSHOOT)
    }

    /// Metres that the car would still cover after a call made now and answered in `seconds`.
    pub fn roll(&self, player: &Player, handling: &Handling, seconds: f64) -> f64 {
        // One who has lifted off may yet press again.
        let pedal = self.press.pedal.copysign(player.car.speed);
        let motion = (
            player.car,
            player.driver,
            Controls {
                pedal,
                ..self.press
            },
        );
        self.roll_from(motion, &player.vehicle, handling, seconds)
    }

    /// The shortest move that can be called: the driver sets off, is told at once to stop, and
    /// answers in `seconds`.
    pub fn least_move(&self, vehicle: &Vehicle, handling: &Handling, seconds: f64) -> f64 {
        let motion = (Car::default(), Driver::default(), self.press);
        self.roll_from(motion, vehicle, handling, seconds + 2.0 * DT)
    }

    /// The room that a plan should leave this driver.
    pub fn margin(&self, vehicle: &Vehicle, handling: &Handling) -> f64 {
        (0.2 + self.least_move(vehicle, handling, self.reaction) / 2.0).min(0.4)
    }

    fn roll_from(
        &self,
        (mut car, mut driver, controls): (Car, Driver, Controls),
        vehicle: &Vehicle,
        handling: &Handling,
        seconds: f64,
    ) -> f64 {
        let ticks = (seconds / DT).round() as u32;
        let covered = (0..ticks).map(|_| driver.work(&mut car, controls, vehicle, handling));
        let covered = covered.sum::<f64>().abs();
        let braking = self
            .braking
            .unwrap_or(handling.coasting)
            .min(handling.braking);
        // With no drag at all, nobody stops by lifting off.
        covered + car.speed * car.speed / (2.0 * braking.max(1.0))
    }
}
