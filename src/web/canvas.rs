//! The canvas: its size, and a frame's layers.

use super::dom::{document, element, listen, window};
use super::page;
use super::painter::Painter;
use crate::frame::camera::{Camera, View};
use crate::frame::picture::Picture;
use crate::lab::app::App;
use crate::motion::geometry::Bounds;
use glam::DVec2;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

/// The largest canvas that iOS allows.
const MAX_PIXELS: f64 = 4096.0 * 4096.0;
/// CSS pixels of ground kept beyond each edge, so that a moving camera seldom needs it painted again.
const GROUND_MARGIN: f64 = 160.0;
/// Frames for which the editor's zoom must rest before the ground is painted sharp again.
const ZOOM_REST_FRAMES: u32 = 8;

pub struct Canvas {
    pub screen: Painter,
    ground: Painter,
    /// The key and the camera of what `ground` holds.
    kept: Option<(u64, Camera)>,
    previous: Camera,
    /// Frames since the camera's scale last changed.
    steady_frames: u32,
    picture: Picture,
    ratio: f64,
}

impl Canvas {
    pub fn new() -> Self {
        let spare = document().create_element("canvas").expect("a valid tag");
        let [screen, ground] = [element("canvas").into(), spare].map(|canvas: web_sys::Element| {
            listen(&canvas, "contextrestored", |_: JsValue| {
                page::with(|page| (page.app.stale.ground, page.app.stale.picture) = (true, true));
            });
            Painter::new(canvas.unchecked_into())
        });
        Self {
            screen,
            ground,
            kept: None,
            previous: Camera::default(),
            steady_frames: 0,
            picture: Picture::default(),
            ratio: 1.0,
        }
    }

    /// Where the canvas lies in the window.
    pub fn bounds(&self) -> Bounds {
        let rect = self.screen.element.get_bounding_client_rect();
        Bounds::new(
            DVec2::new(rect.left(), rect.top()),
            DVec2::new(rect.right(), rect.bottom()),
        )
    }

    /// Fits the backing store to the size that CSS gave. Returns that size, and whether the store changed.
    pub fn measure(&mut self) -> (DVec2, bool) {
        let size = self.bounds().size().max(DVec2::ONE);
        let wanted = window().device_pixel_ratio();
        let allowed = (MAX_PIXELS / (size + 1.0).element_product()).sqrt();
        self.ratio = wanted.min(allowed);
        let resized = self
            .screen
            .resize((size * self.ratio).round().max(DVec2::ONE));
        if resized {
            self.kept = None;
        }
        (size, resized)
    }

    pub fn draw(&mut self, app: &mut App) {
        if std::mem::take(&mut app.stale.ground) {
            self.kept = None;
        }
        let camera = app.camera();
        // A raster hides the ground, so the ground is left out for as long as one is in use.
        let skipped_ground = self.picture.uses_raster;
        if self.stretch_ground(app, camera) {
            app.stale.picture = true;
        } else if !skipped_ground {
            self.draw_ground(app, camera);
        }
        self.picture.begin(camera, self.ratio);
        app.draw(&mut self.picture);
        if self.picture.uses_raster {
            let raster = &self.picture.pixels;
            let bytes = Clamped(wide::bytemuck::cast_slice(&raster.pixels));
            if let Ok(image) = ImageData::new_with_u8_clamped_array(bytes, raster.width as u32) {
                let _ = self.screen.context.put_image_data(&image, 0.0, 0.0);
            }
        } else if skipped_ground {
            return self.draw(app);
        }
        self.screen.paint(&self.picture, self.ratio);
        self.previous = camera;
    }

    /// While the editor zooms, shows the kept ground at the new scale, and says so. Painting a
    /// large lot anew at each step would take several frames.
    fn stretch_ground(&mut self, app: &App, camera: Camera) -> bool {
        let steady = camera.scale == self.previous.scale;
        self.steady_frames = if steady {
            self.steady_frames.saturating_add(1)
        } else {
            0
        };
        let zooming = app.editor().is_some() && self.steady_frames < ZOOM_REST_FRAMES;
        let Some((_, kept)) = self.kept.filter(|(key, kept)| {
            zooming && kept.scale != camera.scale && app.ground_key() == Some(*key)
        }) else {
            return false;
        };
        let corner = camera.to_screen(kept.to_world(DVec2::ZERO)) * self.ratio;
        let stretch = camera.scale / kept.scale;
        self.screen.clear();
        let context = &self.screen.context;
        let _ = context.set_transform(stretch, 0.0, 0.0, stretch, corner.x, corner.y);
        context
            .draw_image_with_html_canvas_element(&self.ground.element, 0.0, 0.0)
            .is_ok()
    }

    fn draw_ground(&mut self, app: &App, camera: Camera) {
        let alike = |other: Camera| (other.scale, other.angle) == (camera.scale, camera.angle);
        let wide = camera.view.size + 2.0 * GROUND_MARGIN;
        let wide_pixels = (wide * self.ratio).ceil();
        // While the camera zooms or turns, a kept ground would serve one frame only.
        let key = app
            .ground_key()
            .filter(|_| alike(self.previous) && wide_pixels.element_product() <= MAX_PIXELS);
        let Some(key) = key else {
            self.picture.begin(camera, self.ratio);
            app.draw_ground(&mut self.picture);
            self.screen.clear();
            return self.screen.paint(&self.picture, self.ratio);
        };
        let margin = (GROUND_MARGIN * self.ratio).floor() / self.ratio;
        let offset = |kept: Camera| camera.to_screen(kept.centre) - kept.view.clear.centre();
        let covers = |kept: Camera| (offset(kept) + margin).abs().max_element() <= margin;
        let kept = match self.kept {
            Some((kept_key, kept)) if kept_key == key && alike(kept) && covers(kept) => kept,
            _ => {
                let clear = Bounds::new(
                    camera.view.clear.min + margin,
                    camera.view.clear.max + margin,
                );
                let wider = Camera {
                    view: View { size: wide, clear },
                    ..camera
                };
                self.picture.begin(wider, self.ratio);
                app.draw_ground(&mut self.picture);
                self.ground.resize(wide_pixels);
                self.ground.clear();
                self.ground.paint(&self.picture, self.ratio);
                self.kept.insert((key, wider)).1
            }
        };
        let corner = (offset(kept) * self.ratio).round();
        self.screen.use_ratio(1.0);
        let _ = self.screen.context.draw_image_with_html_canvas_element(
            &self.ground.element,
            corner.x,
            corner.y,
        );
    }
}
