//! The car scene's parameters and presets.

use crate::scenes::Param;
use crate::scenes::driving::params as driving;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::driver::{Centring, Handling};

parameters! {
    params {
        LOCK lock: f64 = Param::number("lock", msg!("car.param.lock"), "°", 30.0, [5.0, 45.0, 0.5]).primary(),
        WHEELBASE wheelbase: f64 = Param::number("wheelbase", msg!("car.param.wheelbase"), "m", 2.8, [1.6, 5.0, 0.05]).primary(),
        CENTRING centring: Centring = driving::centring(Centring::Instant).primary(),
    }
    aids {
        ACKERMANN ackermann: bool = Param::toggle("ackermann", msg!("car.param.ackermann"), true).primary(),
        VECTORS vectors: bool = Param::toggle("vectors", msg!("car.param.vectors"), false).primary(),
        TRACKS tracks: bool = Param::toggle("tracks", msg!("car.param.tracks"), true),
    }
    params {
        TILT_STEERING tilt_steering: bool = driving::TILT_STEERING,
        PENALTY penalty: f64 = Param::number("penalty", msg!("car.param.penalty"), "s", 2.0, [0.0, 10.0, 0.5]).only_in(among![Cones]),
        LENGTH length: f64 = Param::number("length", msg!("car.param.length"), "m", 4.27, [2.5, 7.0, 0.01]),
        WIDTH width: f64 = Param::number("width", msg!("car.param.width"), "m", 2.13, [1.4, 2.6, 0.01]),
        TOP_SPEED top_speed: f64 = Param::number("topSpeed", msg!("car.param.topSpeed"), "m/s", Handling::OPEN.top_speed, [1.0, 40.0, 0.5]),
        CREEP_SPEED creep_speed: f64 = driving::CREEP_SPEED,
        PULL pull: f64 = driving::PULL,
        PULL_GROWTH pull_growth: f64 = driving::PULL_GROWTH,
        TOP_PULL top_pull: f64 = driving::TOP_PULL,
        BRAKING braking: f64 = driving::BRAKING,
        COASTING coasting: f64 = driving::COASTING,
        STEER_RATE steer_rate: f64 = driving::STEER_RATE,
    }
    aids {}
}

presets! {
    Open("open", "car.preset.open") {}
    Cones("cones", "car.preset.cones") { ACKERMANN: 0.0 }
}

impl Params {
    /// The body grows where the wheelbase would not fit in it.
    pub fn vehicle(&self) -> Vehicle {
        let length = self.length.max(self.wheelbase + 0.8);
        Vehicle {
            length,
            width: self.width,
            wheelbase: self.wheelbase,
            rear_overhang: (length - self.wheelbase) / 2.0,
            lock: self.lock.to_radians(),
            mirrors: None,
            trailer: None,
        }
    }

    pub fn handling(&self) -> Handling {
        driving::handling!(self)
    }

    /// Whether a time counts as a best: how the person steers is free, and the car is not.
    pub fn are_standard(&self) -> bool {
        *self
            == Self {
                centring: self.centring,
                tilt_steering: self.tilt_steering,
                ..Self::default()
            }
    }
}
