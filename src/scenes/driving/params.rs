//! The parameters that both driving scenes offer.

use crate::frame::param::{Param, Params};
use tiltyard_vehicle::driver::{Centring, Handling};

const USUAL: Handling = Handling::OPEN;

pub(crate) const PULL: Param = Param::number("pull", "m/s²", USUAL.pull, [0.2, 6.0, 0.1]);
pub(crate) const PULL_GROWTH: Param =
    Param::number("pullGrowth", "m/s³", USUAL.pull_growth, [0.0, 4.0, 0.01]);
pub(crate) const TOP_PULL: Param =
    Param::number("topPull", "m/s²", USUAL.top_pull, [0.5, 10.0, 0.1]);
pub(crate) const BRAKING: Param = Param::number("braking", "m/s²", USUAL.braking, [1.0, 15.0, 0.1]);
pub(crate) const COASTING: Param =
    Param::number("coasting", "m/s²", USUAL.coasting, [0.1, 5.0, 0.01]);
pub(crate) const CREEP_SPEED: Param =
    Param::number("creepSpeed", "m/s", USUAL.creep_speed, [0.1, 1.5, 0.05]);
pub(crate) const STEER_RATE: Param = Param::number("steerRate", "°/s", 30.0, [10.0, 180.0, 1.0]);
pub(crate) const TILT_STEERING: Param = Param::toggle("tiltSteering", false);

pub(crate) const fn centring(default: Centring) -> Param {
    Param::choice("centring", &Centring::NAMES, default as usize)
}

/// The top speed and the centring have other defaults in each scene, which declares its own.
pub(crate) fn handling(params: &Params, top_speed: &Param, centring: &Param) -> Handling {
    Handling {
        pull: params.number(&PULL),
        pull_growth: params.number(&PULL_GROWTH),
        top_pull: params.number(&TOP_PULL),
        braking: params.number(&BRAKING),
        coasting: params.number(&COASTING),
        top_speed: params.number(top_speed),
        creep_speed: params.number(&CREEP_SPEED),
        steer_rate: params.number(&STEER_RATE).to_radians(),
        centring: Centring::ALL[params.index(centring)],
    }
}

pub(crate) fn toggle(params: &mut Params, param: &Param) {
    params.put(param, 1.0 - params.number(param));
}
