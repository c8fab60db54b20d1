//! The parts that vans, lorries, buses and trailers are drawn from. Places are in metres ahead of
//! the axle, and shares of the half width to the left.

use super::{CarLook, GLASS, Shell, TYRE, is_detailed};
use glam::{DVec2, dvec2};
use tiltyard_geometry::Bounds;
use tiltyard_render::palette::{BLACK, Color, WHITE};
use tiltyard_render::picture::{Pen, Picture};

pub(super) const STEEL: Color = Color::rgb(0x9aa3b5);
pub(super) const CHASSIS: Color = Color::rgb(0x232734);
const PANEL: Color = Color::rgb(0xeef0f5);
const SKYLIGHT: Color = Color::rgb(0x7fa9cc);
/// Lamps are as large as those of a car of this length.
const LAMP_SCALE: f64 = 4.0;

pub(super) struct Bodywork<'a> {
    pub picture: &'a mut Picture,
    pub outline: Bounds,
    pub look: &'a CarLook,
}

impl Bodywork<'_> {
    pub fn at(&self, x: f64, across: f64) -> DVec2 {
        dvec2(x, across * self.outline.max.y)
    }

    pub fn ends(&self) -> [f64; 2] {
        [self.outline.min.x, self.outline.max.x]
    }

    /// A rounded rectangle between two places along and two across.
    pub fn plate(&mut self, along: [f64; 2], across: [f64; 2], radius: f64) -> &mut Picture {
        let corners = [self.at(along[0], across[0]), self.at(along[1], across[1])];
        self.picture.rounded(Bounds::around(&corners), radius)
    }

    /// A roof, with its darker sides showing round it.
    pub fn roof(&mut self, [back, front]: [f64; 2], radius: f64, color: Color) {
        self.plate([back, front], [-1.0, 1.0], radius)
            .fill(color.mixed(BLACK, 0.3));
        self.plate([back + 0.06, front - 0.06], [-0.93, 0.93], radius * 1.2)
            .fill(color);
    }

    /// A line along each side.
    pub fn rails(&mut self, [back, front]: [f64; 2], across: f64, pen: Pen) {
        for side in [across, -across] {
            let (from, to) = (self.at(back, side), self.at(front, side));
            self.picture.line(from, to);
        }
        self.picture.stroke(pen);
    }

    /// Lines across, about `pitch` apart.
    pub fn ribs(&mut self, [back, front]: [f64; 2], across: f64, pitch: f64, pen: Pen) {
        let count = ((front - back) / pitch).round().max(2.0);
        for index in 1..count as u32 {
            let x = back + (front - back) * f64::from(index) / count;
            let (from, to) = (self.at(x, across), self.at(x, -across));
            self.picture.line(from, to);
        }
        self.picture.stroke(pen);
    }

    /// A curved window from the edge of the roof down to its `sill`, which may lie either way.
    pub fn screen(&mut self, top: f64, sill: f64) {
        let bulge = 0.16_f64.copysign(sill - top);
        let [a, b, c, d, e, f] = [
            (top, 0.72),
            (top + bulge, 0.0),
            (top, -0.72),
            (sill - bulge, -0.86),
            (sill + bulge, 0.0),
            (sill - bulge, 0.86),
        ]
        .map(|(x, across)| self.at(x, across));
        let glint = [(0.25, 0.5), (0.7, 0.6), (0.8, 0.25), (0.3, 0.2)]
            .map(|(share, across)| self.at(top + (sill - top) * share, across));
        let outline = self.picture.move_to(a).curve_to(b, c).line_to(d);
        outline.curve_to(e, f).close().fill(GLASS);
        self.picture.polygon(&glint).fill(WHITE.alpha(0.13));
    }

    /// A roof light or a vent in its frame.
    pub fn hatch(&mut self, along: [f64; 2], across: [f64; 2], color: Color) {
        (self.plate(along, across, 0.1).fill(color)).stroke(Pen::new(BLACK.alpha(0.3), 0.05));
    }

    /// A cargo box with a band of the paint along each edge, and a door's frame at the back.
    pub fn cargo_box(&mut self, [back, front]: [f64; 2]) {
        let paint = self.look.paint;
        self.roof([back, front], 0.1, PANEL);
        let band = Pen::new(paint, 0.22).square();
        self.rails([back + 0.06, front - 0.06], 0.82, band);
        self.plate([back, back + 0.22], [-1.0, 1.0], 0.05)
            .fill(STEEL);
        if is_detailed(self.picture) {
            let seam = Pen::new(BLACK.alpha(0.12), 0.05).square();
            self.ribs([back, front], 0.72, 1.1, seam);
        }
    }

    /// The roof of a caravan or a motorhome.
    pub fn living_space(&mut self, [back, front]: [f64; 2]) {
        let along = |from: f64, to: f64| [from, to].map(|share| back + (front - back) * share);
        self.roof([back, front], 0.4, PANEL);
        self.rails(along(0.07, 0.92), 0.8, Pen::new(self.look.paint, 0.17));
        self.hatch(along(0.56, 0.72), [-0.34, 0.34], SKYLIGHT);
        self.hatch(along(0.13, 0.33), [-0.12, 0.55], Color::rgb(0x27376a));
        if is_detailed(self.picture) {
            self.rails(along(0.12, 0.86), 0.68, Pen::new(BLACK.alpha(0.2), 0.03));
            self.hatch(along(0.4, 0.48), [-0.52, -0.16], PANEL.mixed(BLACK, 0.12));
            for share in [0.18, 0.23, 0.28] {
                let [x, _] = along(share, share);
                let (from, to) = (self.at(x, -0.1), self.at(x, 0.53));
                self.picture.line(from, to);
            }
            self.picture.stroke(Pen::new(SKYLIGHT.alpha(0.6), 0.025));
        }
    }

    /// A pair of wheels, seen through the body, at each of these places.
    pub fn axles(&mut self, places: &[f64], length: f64, width: f64) {
        let outer = 1.0 - 0.03 / self.outline.max.y;
        let inner = outer - width / self.outline.max.y;
        for x in places {
            for side in [1.0, -1.0] {
                let along = [x - length / 2.0, x + length / 2.0];
                self.plate(along, [inner * side, outer * side], 0.08);
            }
        }
        let rim = self.picture.pen(WHITE.alpha(0.55), 0.8);
        self.picture.fill(TYRE.alpha(0.9)).stroke(rim);
    }

    pub fn head_lamps(&mut self) {
        let nose = self.outline.max.x;
        self.shell(nose - LAMP_SCALE, Shell::head_lamps);
    }

    pub fn tail_lamps(&mut self) {
        self.shell(self.outline.min.x, Shell::tail_lamps);
    }

    fn shell(&mut self, from: f64, draw: fn(&Shell, &mut Picture)) {
        let shell = Shell {
            outline: Bounds::new(self.at(from, -1.0), self.at(from + LAMP_SCALE, 1.0)),
            mirrors: None,
            look: *self.look,
        };
        if is_detailed(self.picture) {
            draw(&shell, self.picture);
        }
    }
}
