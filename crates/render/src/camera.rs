//! From metres, y up, to the canvas's CSS pixels, y down.

use glam::{DAffine2, DMat2, DVec2};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::direction;

/// The canvas, in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub size: DVec2,
    /// The part that no control covers. A camera centres on it.
    pub clear: Bounds,
}

impl View {
    pub const fn whole(size: DVec2) -> Self {
        Self {
            size,
            clear: Bounds::new(DVec2::ZERO, size),
        }
    }
}

impl Default for View {
    fn default() -> Self {
        Self::whole(DVec2::new(1280.0, 720.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub view: View,
    /// The world point in the middle of the view's clear part.
    pub centre: DVec2,
    /// Pixels to the metre.
    pub scale: f64,
    /// The world direction that points to the right on the screen.
    pub angle: f64,
}

impl Camera {
    pub const fn new(view: View, centre: DVec2, scale: f64) -> Self {
        Self {
            view,
            centre,
            scale,
            angle: 0.0,
        }
    }

    /// Shows all of `bounds`, with `padding` pixels round it.
    pub fn fitting(view: View, bounds: Bounds, padding: f64) -> Self {
        let room = (view.clear.size() - 2.0 * padding).max(DVec2::ONE);
        let scale = (room / bounds.size().max(DVec2::splat(1e-3))).min_element();
        Self::new(view, bounds.centre(), scale)
    }

    pub fn transform(&self) -> DAffine2 {
        let along = direction(self.angle) * self.scale;
        let matrix = DMat2::from_cols(along, DVec2::new(along.y, -along.x));
        DAffine2::from_mat2_translation(matrix, self.view.clear.centre() - matrix * self.centre)
    }

    pub fn to_screen(self, world: DVec2) -> DVec2 {
        self.transform().transform_point2(world)
    }

    pub fn to_world(self, screen: DVec2) -> DVec2 {
        let offset = (screen - self.view.clear.centre()) / self.scale;
        self.centre + direction(self.angle).rotate(DVec2::new(offset.x, -offset.y))
    }

    /// A box round all of the world that is on screen.
    pub fn visible(&self) -> Bounds {
        let corners = Bounds::new(DVec2::ZERO, self.view.size).corners();
        Bounds::around(&corners.map(|corner| self.to_world(corner)))
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(View::default(), DVec2::ZERO, 1.0)
    }
}
