//! Fits, keeps and zooms the editor's camera.

use super::Editor;
use glam::DVec2;
use tiltyard_render::camera::{Camera, View};

/// Pixels of the canvas that the buttons cover at the top, and the hint at the bottom.
const COVERED: [f64; 2] = [48.0, 28.0];

/// Pixels to the metre at which a finger can tell one bay from the next.
const WORKING_SCALE: f64 = 10.0;

impl Editor {
    pub(super) fn show_everything(&mut self) {
        self.frame(None);
    }

    /// After the layout was replaced, perhaps by one that lies elsewhere.
    pub(super) fn keep_layout_in_view(&mut self) {
        if !self.edited.bounds().overlaps(self.camera.visible()) {
            self.show_everything();
        } else if self.is_fitted {
            self.fit();
        }
    }

    pub(super) fn fit(&mut self) {
        let view = self.camera.view;
        let mut uncovered = view;
        uncovered.clear.min.y = view.clear.min.y.max(COVERED[0]);
        uncovered.clear.max.y = view.clear.max.y.min(view.size.y - COVERED[1]);
        let mut fitted = Camera::fitting(
            uncovered,
            self.framed.unwrap_or_else(|| self.edited.bounds()),
            12.0,
        );
        if let Some(focus) = self.focus.filter(|_| fitted.scale < 0.75 * WORKING_SCALE) {
            fitted = Camera::new(uncovered, focus, WORKING_SCALE);
        }
        self.camera = Camera::new(view, fitted.to_world(view.clear.centre()), fitted.scale);
        self.is_fitted = true;
    }

    /// Once the person has begun, the ground stays put on screen while controls come and go.
    pub(super) fn resize(&mut self, view: View) {
        if view.size == self.camera.view.size {
            self.camera.centre = self.camera.to_world(view.clear.centre());
        }
        self.camera.view = view;
        if self.is_fitted {
            self.fit();
        }
    }

    /// Zooms by `factor`, and shows at the pixel `to` what was at the pixel `from`.
    pub(super) fn zoom(&mut self, from: DVec2, to: DVec2, factor: f64) {
        let held = self.camera.to_world(from);
        self.camera.scale = (self.camera.scale * factor).clamp(0.1, 2000.0);
        self.camera.centre += held - self.camera.to_world(to);
        self.is_fitted = false;
    }
}
