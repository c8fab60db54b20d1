//! Gravity, from the sensor or the chosen angle, and the plumb bob that shows it.

use crate::scenes::bead::params::Params;
use glam::DVec2;
use std::f64::consts::TAU;
use tiltyard_geometry::DT;
use tiltyard_geometry::math::{angle_of, direction, sin};
use tiltyard_sim::beads::layout::Layout;

/// A weaker reading, in g, is a phone lying flat.
const FLAT: f64 = 0.03;
/// A stronger reading, in g, is cut to this.
const HARDEST_SHAKE: f64 = 4.0;
/// Under this reading, in g, beads hardly move.
const NEARLY_FLAT: f64 = 0.1;
const SHAKE_TICKS: u32 = 72;
const EARTH: f64 = 9.81;
/// The plumb line's length on Earth, as a share of the box's shorter side.
const LINE: f64 = 0.22;
/// Stronger gravity lengthens it up to this many times.
const STRETCH: f64 = 1.8;

#[derive(Clone, Copy)]
pub(crate) struct Gravity {
    tilt: Option<DVec2>,
    shake_left: u32,
    /// The gravity that the bob shows before and after the last tick. It swings after the real one.
    shown: [DVec2; 2],
    swing: DVec2,
    /// Whether gravity has ever pointed well away from straight down.
    pub has_turned: bool,
}

impl Gravity {
    pub fn new(params: &Params) -> Self {
        Self {
            tilt: None,
            shake_left: 0,
            shown: [down(params) * params.gravity; 2],
            swing: DVec2::ZERO,
            has_turned: false,
        }
    }

    pub fn vector(&self, params: &Params) -> DVec2 {
        let steady = self.tilt.unwrap_or_else(|| down(params)) * params.gravity;
        if self.shake_left == 0 {
            return steady;
        }
        // Whole periods of both, so that a shake leaves no net push.
        let phase = TAU * f64::from(self.shake_left) / f64::from(SHAKE_TICKS);
        steady + DVec2::new(sin(3.0 * phase), sin(2.0 * phase)) * HARDEST_SHAKE * EARTH
    }

    pub fn shake(&mut self) {
        if self.shake_left == 0 {
            self.shake_left = SHAKE_TICKS;
        }
    }

    pub fn step(&mut self, tilt: Option<DVec2>, params: &Params) {
        const STIFFNESS: f64 = 400.0;
        const DAMPING: f64 = 20.0;
        self.tilt = tilt.map(|tilt| match tilt.length() {
            ..FLAT => DVec2::ZERO,
            _ => tilt.clamp_length_max(HARDEST_SHAKE),
        });
        self.shake_left = self.shake_left.saturating_sub(1);
        let (gravity, shown) = (self.vector(params), self.shown[1]);
        self.swing += ((gravity - shown) * STIFFNESS - self.swing * DAMPING) * DT;
        self.shown = [shown, shown + self.swing * DT];
        self.has_turned |= gravity.x.abs() > -0.3 * gravity.y && gravity != DVec2::ZERO;
    }

    /// Whether the sensor says that the device lies flat.
    pub fn is_flat(&self) -> bool {
        self.tilt.is_some_and(|tilt| tilt.length() < NEARLY_FLAT)
    }

    /// Where the bob hangs once it is still.
    pub fn bob(&self, params: &Params, layout: &Layout) -> DVec2 {
        hanging(self.vector(params), layout)
    }

    pub fn swinging_bob(&self, blend: f64, layout: &Layout) -> DVec2 {
        hanging(self.shown[0].lerp(self.shown[1], blend), layout)
    }
}

/// What the bob hangs from: the middle of the box, or of the room above a histogram.
pub(crate) fn pivot(layout: &Layout) -> DVec2 {
    let size = layout.size;
    let floor = layout.histogram.map_or(0.0, |it| it.area.max.y);
    let highest = size.y - STRETCH * LINE * size.min_element();
    DVec2::new(0.5 * size.x, floor.midpoint(size.y).min(highest))
}

fn hanging(gravity: DVec2, layout: &Layout) -> DVec2 {
    let line = (gravity / EARTH).clamp_length_max(STRETCH) * LINE;
    pivot(layout) + line * layout.size.min_element()
}

fn down(params: &Params) -> DVec2 {
    -direction(params.gravity_angle.to_radians()).perp()
}

/// Swings gravity toward the right by so many degrees.
pub(crate) fn turn(params: &mut Params, degrees: f64) {
    let angle = params.gravity_angle + degrees;
    params.gravity_angle = 180.0 - (180.0 - angle).rem_euclid(360.0);
}

/// Points gravity along `toward`, to the nearest degree.
pub(crate) fn point(params: &mut Params, toward: DVec2) {
    if toward != DVec2::ZERO {
        params.gravity_angle = angle_of(toward.perp()).to_degrees().round() + 0.0;
    }
}
