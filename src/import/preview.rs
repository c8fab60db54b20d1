//! The plan on the canvas while it is being imported, to pan and zoom.

use super::{Import, Setup, Stage, Use, picture};
use crate::input::{Input, Key, Phase};
use crate::scenes::car_art::{CarLook, draw_car};
use crate::scenes::lot_art;
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_render::Drawing;
use tiltyard_render::camera::{Camera, View};
use tiltyard_render::palette::{ASPHALT, MIST, NIGHT, YELLOW};
use tiltyard_render::picture::Picture;
use tiltyard_vehicle::classes::Class;

/// In pixels: the row of buttons, the margin round what is fitted, and an arrow key's step in a frame.
const BUTTONS: f64 = 48.0;
const MARGIN: f64 = 16.0;
const KEY_STEP: f64 = 10.0;
/// Past so many curves, wide pens would make the preview slow.
const MOST_BOLD: usize = 10_000;

pub(super) struct Preview {
    camera: Camera,
    /// What the camera keeps in view, until the person moves it.
    fitted: Option<Bounds>,
    /// The pixels of two pinching fingers, or twice that of one.
    grip: Option<(usize, [DVec2; 2])>,
    ground_key: u64,
}

impl Preview {
    pub fn new(view: View) -> Self {
        Self {
            camera: Camera::new(view, DVec2::ZERO, 1.0),
            fitted: None,
            grip: None,
            ground_key: 0,
        }
    }

    pub fn show(&mut self, area: Bounds) {
        let (view, mut uncovered) = (self.camera.view, self.camera.view);
        uncovered.clear.min.y += BUTTONS;
        let fitted = Camera::fitting(uncovered, area, MARGIN);
        self.camera = Camera::new(view, fitted.to_world(view.clear.centre()), fitted.scale);
        self.fitted = Some(area);
        self.repaint();
    }

    pub fn repaint(&mut self) {
        self.ground_key += 1;
    }

    /// What a crop takes.
    pub fn frame(&self) -> Bounds {
        self.camera.visible()
    }

    pub fn zoom_by(&mut self, factor: f64) {
        let middle = self.camera.view.clear.centre();
        self.shift(middle, middle, factor);
    }

    /// Zooms by `factor`, and shows at the pixel `to` what was at the pixel `from`.
    fn shift(&mut self, from: DVec2, to: DVec2, factor: f64) {
        let held = self.camera.to_world(from);
        self.camera.scale = (self.camera.scale * factor).clamp(1e-6, 1e5);
        self.camera.centre += held - self.camera.to_world(to);
        self.fitted = None;
    }

    fn follow_fingers(&mut self, input: &Input) {
        let down = input.pointers.iter().filter(|it| it.phase != Phase::Hover);
        let pixels: Vec<_> = (down.take(2))
            .map(|it| [it.origin, it.position].map(|point| self.camera.to_screen(point)))
            .collect();
        let grip = |moment: usize| {
            Some((
                pixels.len(),
                [pixels.first()?[moment], pixels.last()?[moment]],
            ))
        };
        let is_fresh = pixels.len() == 1 && input.pointers.iter().any(|it| it.began);
        let (before, now) = (if is_fresh { grip(0) } else { self.grip }, grip(1));
        if let (Some((had, [a, b])), Some((has, [c, d]))) = (before, now)
            && had == has
            && a.distance(c) + b.distance(d) > 0.1
        {
            let factor = c.distance(d).max(10.0) / a.distance(b).max(10.0);
            self.shift(a.midpoint(b), c.midpoint(d), factor);
        }
        self.grip = now;
    }
}

impl Import {
    /// Takes a frame's input, with the pixel and factor of any zoom. Says whether to redraw.
    pub fn update(&mut self, input: &Input, wheel: Option<(DVec2, f64)>, view: View) -> bool {
        let preview = &mut self.preview;
        let before = preview.camera;
        preview.follow_fingers(input);
        if let Some((pixel, factor)) = wheel {
            preview.shift(pixel, pixel, factor);
        }
        let keys = DVec2::new(
            input.held.axis(Key::Left, Key::Right),
            input.held.axis(Key::Up, Key::Down),
        );
        if keys != DVec2::ZERO {
            preview.shift(keys * KEY_STEP, DVec2::ZERO, 1.0);
        }
        preview.camera.view = view;
        if let Some(area) = preview.fitted.filter(|_| view != before.view) {
            preview.show(area);
        }
        preview.camera != before
    }
}

impl Drawing for Import {
    fn camera(&self) -> Camera {
        self.preview.camera
    }

    fn ground_key(&self) -> Option<u64> {
        Some(self.preview.ground_key)
    }

    fn draw_ground(&self, picture: &mut Picture) {
        match &self.stage {
            Stage::Reading(_) | Stage::Unloaded(_) => {}
            Stage::Page(page, _) => {
                picture.image(page.image.id.0, picture::laid_out(page).corners(), 1.0);
            }
            Stage::Drawing(setup, _) => draw_curves(picture, setup),
        }
    }

    fn draw(&self, picture: &mut Picture) {
        // A car of true size shows at a glance whether the unit is right.
        if let Stage::Drawing(_, lot) = &self.stage
            && let Ok(lot) = &**lot
        {
            let car = Class::Compact.vehicle();
            draw_car(picture, &car, lot.start.pose(), &CarLook::player(&car));
        }
    }
}

fn draw_curves(picture: &mut Picture, setup: &Setup) {
    let visible = picture.camera().visible();
    picture.rect(visible).fill(ASPHALT);
    for role in [Use::Drawn, Use::Kerb, Use::Wall] {
        let sag = picture.px(0.3) / setup.unit;
        let lines = setup.curves(role, Some(visible)).map(|(bounds, curve)| {
            let mut points = curve.flattened(sag, f64::INFINITY);
            points.iter_mut().for_each(|point| *point *= setup.unit);
            (bounds, points)
        });
        let bold = lot_art::thin_pen(picture, role == Use::Kerb);
        let pen = match role {
            Use::Drawn => picture.hairline(MIST.alpha(0.75)),
            _ if setup.drawing.curves.len() > MOST_BOLD => picture.hairline(bold.color),
            _ => bold,
        };
        lot_art::draw_lines(picture, lines, pen);
    }
    if let Some(crop) = setup.crop() {
        let crop = crop.cut_to(visible.padded(picture.px(4.0)));
        let mut hole = crop.corners();
        hole.reverse();
        picture
            .polygon(&visible.padded(picture.px(8.0)).corners())
            .polygon(&hole);
        let pen = picture.pen(YELLOW, 1.5);
        picture.fill(NIGHT.alpha(0.75)).stroke(pen);
    }
}
