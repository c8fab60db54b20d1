//! The touch wheel and pedals in `#driving`, and the gamepad.

use crate::lab::app::App;
use crate::motion::geometry::Bounds;
use glam::DVec2;

pub fn install() {}

#[derive(Default)]
pub struct Driving;

impl Driving {
    /// Each frame, and before `tiltyard.step`: sets `app.hands.drive`.
    pub fn poll(&mut self, _app: &mut App) {}

    /// The part of a canvas of this size that the controls leave clear.
    pub fn clear_part(&mut self, _app: &App, size: DVec2) -> Bounds {
        Bounds::new(DVec2::ZERO, size)
    }

    pub fn let_go(&mut self) {}
}
