//! Common shapes. Those that return the picture add to its path: `picture.circle(c, r).fill(RED)`.

use super::palette::Color;
use super::picture::Picture;
use glam::DVec2;
use std::f64::consts::TAU;
use tiltyard_geometry::Bounds;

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
}
