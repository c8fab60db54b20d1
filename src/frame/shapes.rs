//! Common shapes. Those that return the picture add to its path: `picture.circle(c, r).fill(RED)`.

use super::palette::Color;
use super::picture::Picture;
use crate::motion::geometry::Bounds;
use glam::DVec2;
use std::f64::consts::TAU;

const LABEL_SIZE: f64 = 13.0;

impl Picture {
    pub fn line(&mut self, from: DVec2, to: DVec2) -> &mut Self {
        self.move_to(from).line_to(to)
    }

    pub fn polyline(&mut self, points: impl IntoIterator<Item = DVec2>) -> &mut Self {
        let mut points = points.into_iter();
        // Even an empty line starts a path, or the path before it would be painted again.
        self.move_to(points.next().unwrap_or_default());
        points.fold(self, Self::line_to)
    }

    pub fn polygon(&mut self, points: &[DVec2]) -> &mut Self {
        self.polyline(points.iter().copied()).close()
    }

    pub fn rect(&mut self, bounds: Bounds) -> &mut Self {
        self.polygon(&bounds.corners())
    }

    pub fn rounded(&mut self, bounds: Bounds, radius: f64) -> &mut Self {
        self.rounded_polygon(&bounds.corners(), radius)
    }

    /// A polygon with each corner rounded off from `radius` before it to `radius` after it.
    pub fn rounded_polygon(&mut self, points: &[DVec2], radius: f64) -> &mut Self {
        let count = points.len();
        for (index, &corner) in points.iter().enumerate() {
            let toward = |offset: usize| {
                let half_edge = (points[(index + offset) % count] - corner) * 0.5;
                corner + half_edge.clamp_length_max(radius.max(0.0))
            };
            let entry = toward(count - 1);
            if index == 0 {
                self.move_to(entry)
            } else {
                self.line_to(entry)
            };
            self.curve_to(corner, toward(1));
        }
        self.close()
    }

    pub fn circle(&mut self, centre: DVec2, radius: f64) -> &mut Self {
        self.move_to(centre + DVec2::X * radius)
            .arc(centre, radius, 0.0, TAU)
    }

    /// An arrow whose shaft is `pixels` wide.
    pub fn arrow(&mut self, from: DVec2, to: DVec2, color: Color, pixels: f64) {
        let Some(along) = (to - from).try_normalize() else {
            return;
        };
        let head = self.px(5.0 + 2.5 * pixels).min(from.distance(to));
        let (neck, wing) = (to - along * head, along.perp() * head * 0.45);
        let pen = self.pen(color, pixels);
        self.line(from, neck).stroke(pen);
        self.polygon(&[to, neck + wing, neck - wing]).fill(color);
    }

    /// A small readable text, which is moved in from the canvas's edge if it would be cut.
    pub fn label(&mut self, at: DVec2, text: &str, color: Color) {
        let columns: f64 = text
            .chars()
            .map(|c| if c > '\u{2fff}' { 1.0 } else { 0.58 })
            .sum();
        let half = DVec2::new(columns * 0.5 + 0.3, 0.8) * LABEL_SIZE;
        if self.sees(at, self.px(half.x + 40.0)) {
            let spot = self
                .project(at)
                .min(self.camera().view.size - half)
                .max(half);
            self.on_screen(|picture| picture.text(spot, text, LABEL_SIZE, color, true));
        }
    }

    /// An arrow with its value written past its tip.
    pub fn vector(&mut self, from: DVec2, to: DVec2, color: Color, value: &str) {
        self.arrow(from, to, color, 2.5);
        let beyond = (to - from).normalize_or(DVec2::Y) * DVec2::new(self.px(38.0), self.px(14.0));
        self.label(to + beyond, value, color);
    }
}
