//! What the `car` and `parking` scenes share: the person's car, its controls and its overlays.

mod overlays;
pub(crate) mod params;
mod player;
pub(crate) mod readouts;
pub(crate) mod sounds;

pub(crate) use player::Player;

use crate::input::{Input, Key};
use tiltyard_vehicle::driver::Controls;

/// Sideways gravity, in g, that is too little to steer, and that gives full lock (about 35°).
const TILT_RANGE: (f64, f64) = (0.04, 0.57);

/// Keys come first, then the analogue controls, then the tilt.
pub(crate) fn controls(input: &Input, tilt_steering: bool) -> Controls {
    let (keys, drive) = (input.held, input.drive.unwrap_or_default());
    let axis = |negative, positive| Some(keys.axis(negative, positive)).filter(|axis| *axis != 0.0);
    let tilt = input.tilt.filter(|_| tilt_steering);
    let tilted = tilt.map(|gravity| {
        let (dead, full) = TILT_RANGE;
        (gravity.x.clamp(-dead, dead) - gravity.x) / (full - dead)
    });
    Controls {
        pedal: axis(Key::Down, Key::Up).unwrap_or(drive.pedal),
        steer: axis(Key::Right, Key::Left).or(drive.steer).or(tilted),
        brake: keys.has(Key::Space) || drive.brake > 0.25,
        creep: keys.has(Key::Shift),
    }
}
