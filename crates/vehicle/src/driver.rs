//! Turns the pedals and the steering wheel into a car's speed and steering angle.

use crate::car::{Car, Vehicle};
use tiltyard_geometry::DT;
use tiltyard_geometry::math::{approach, exp, lerp};

/// What a person, or the autopilot, does during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From −1 (back) to 1 (forward). Its depth sets the speed to hold; against the motion it brakes.
    pub pedal: f64,
    /// The share of the lock to turn toward, positive to the left. `None` is hands off.
    pub steer: Option<f64>,
    /// Stops the car whatever the pedal does.
    pub brake: bool,
    /// Makes any press a light one.
    pub creep: bool,
}

/// What the steering does with hands off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Centring {
    Instant,
    /// Returns with the distance driven, as caster makes it.
    Rolling,
    Off,
}

impl Centring {
    pub const ALL: [Self; 3] = [Self::Instant, Self::Rolling, Self::Off];
    pub const NAMES: [&str; 3] = ["instant", "rolling", "off"];
}

/// How a car answers its controls, in metres, seconds and radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handling {
    /// The acceleration at the start of a press.
    pub pull: f64,
    /// What each second of the press adds to it.
    pub pull_growth: f64,
    pub top_pull: f64,
    pub braking: f64,
    pub coasting: f64,
    pub top_speed: f64,
    pub creep_speed: f64,
    pub steer_rate: f64,
    pub centring: Centring,
}

impl Handling {
    pub const OPEN: Self = Self {
        pull: 1.0,
        pull_growth: 0.67,
        top_pull: 4.0,
        braking: 10.0,
        coasting: 1.67,
        top_speed: 33.0,
        creep_speed: 0.5,
        steer_rate: 30f64.to_radians(),
        centring: Centring::Instant,
    };
    pub const PARKING: Self = Self {
        top_speed: 3.0,
        centring: Centring::Rolling,
        ..Self::OPEN
    };

    /// A pedal anywhere between these depths holds the creep speed, so an unsteady finger can.
    const LIGHT: (f64, f64) = (0.15, 0.4);
    /// Rolling takes the steering back to 1/e of its angle in this many metres.
    const CASTER_DISTANCE: f64 = 6.0;

    fn creep(&self) -> f64 {
        self.creep_speed.min(self.top_speed)
    }

    /// The speed that a pedal at `depth` (0 to 1) holds.
    pub fn held_speed(&self, depth: f64) -> f64 {
        let (from, to) = Self::LIGHT;
        if depth <= to {
            self.creep() * (depth / from).min(1.0)
        } else {
            let share = (depth - to) / (1.0 - to);
            lerp(self.top_speed, self.creep(), 1.0 - share * share)
        }
    }

    /// The pedal that holds `speed`, with its sign.
    pub fn pedal_for(&self, speed: f64) -> f64 {
        let (from, to) = Self::LIGHT;
        let excess = speed.abs() - self.creep();
        let depth = if excess <= 0.0 {
            from * speed.abs() / self.creep()
        } else {
            let share = (excess / (self.top_speed - self.creep())).min(1.0);
            lerp(to, 1.0, share.sqrt())
        };
        depth.copysign(speed)
    }
}

/// The memory that the pedal needs: how long it has pulled, and which way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Driver {
    /// In seconds, negative in reverse.
    pub pulled: f64,
}

impl Driver {
    /// Sets the car's speed and steering for one tick, and returns the distance that it then
    /// covers, negative in reverse. The caller moves it, since something may be in the way.
    pub fn work(
        &mut self,
        car: &mut Car,
        controls: Controls,
        vehicle: &Vehicle,
        handling: &Handling,
    ) -> f64 {
        let before = car.speed;
        car.speed = self.next_speed(before, controls, handling);
        let distance = (before + car.speed) / 2.0 * DT;
        let steer = match (controls.steer, handling.centring) {
            (Some(share), _) => {
                let goal = share.clamp(-1.0, 1.0) * vehicle.lock;
                approach(car.steer, goal, handling.steer_rate * DT)
            }
            (None, Centring::Instant) => 0.0,
            (None, Centring::Rolling) => {
                car.steer * exp(-distance.abs() / Handling::CASTER_DISTANCE)
            }
            (None, Centring::Off) => car.steer,
        };
        car.steer = steer.clamp(-vehicle.lock, vehicle.lock);
        distance
    }

    fn next_speed(&mut self, speed: f64, controls: Controls, handling: &Handling) -> f64 {
        let pulled = std::mem::take(&mut self.pulled);
        let pedal = controls.pedal.clamp(-1.0, 1.0);
        let slowed = |rate: f64| approach(speed, 0.0, rate * DT);
        if controls.brake {
            return slowed(handling.braking);
        }
        if pedal == 0.0 {
            return slowed(handling.coasting);
        }
        if pedal * speed < 0.0 {
            return slowed((handling.braking * pedal.abs()).max(handling.coasting));
        }
        let most = if controls.creep {
            Handling::LIGHT.1
        } else {
            1.0
        };
        let goal = handling.held_speed(pedal.abs().min(most)).copysign(pedal);
        if speed.abs() >= goal.abs() {
            return approach(speed, goal, handling.coasting * DT);
        }
        let seconds = (pulled * pedal.signum()).max(0.0);
        self.pulled = (seconds + DT).copysign(pedal);
        let pull = handling.pull + handling.pull_growth * (seconds + DT / 2.0);
        approach(speed, goal, pull.min(handling.top_pull) * DT)
    }
}

#[cfg(test)]
mod tests;
