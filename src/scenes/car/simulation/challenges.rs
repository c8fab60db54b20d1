//! Watches for the two challenges of open ground.

use crate::scenes::driving::Player;
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

const FAST: f64 = 20.0;
const STOPPING_ROOM: f64 = 21.0;
const RADII: RangeInclusive<f64> = 9.0..=11.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Challenges {
    pub stopped_short: bool,
    pub circled: bool,
    /// Metres since the car was last `FAST`.
    since_fast: Option<f64>,
    /// The turn since the radius came within `RADII`.
    turned: f64,
}

impl Challenges {
    pub fn watch(&mut self, player: &Player, distance: f64) {
        let (speed, curvature) = (player.car.speed, player.curvature());
        self.since_fast = if speed.abs() >= FAST {
            Some(0.0)
        } else {
            self.since_fast.map(|metres| metres + distance.abs())
        };
        self.stopped_short |= speed == 0.0 && self.since_fast.is_some_and(|it| it <= STOPPING_ROOM);
        let on_circle = RADII.contains(&(1.0 / curvature.abs()));
        self.turned = if on_circle {
            self.turned + distance * curvature
        } else {
            0.0
        };
        self.circled |= self.turned.abs() >= TAU;
    }
}
