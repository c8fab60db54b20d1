//! Lines and arcs as cubic Bézier pieces, which any block's transform keeps exact.

use glam::DVec3;
use std::f64::consts::{FRAC_PI_6, TAU};

/// The points of a [`tiltyard_cad::Curve`], before they are projected.
pub struct Path(pub Vec<DVec3>);

impl Path {
    pub fn new(start: DVec3) -> Self {
        Self(vec![start])
    }

    fn end(&self) -> DVec3 {
        self.0[self.0.len() - 1]
    }

    /// Through vertices with the bulges of the stretches after them.
    pub fn polyline(vertices: impl IntoIterator<Item = (DVec3, f64)>, is_closed: bool) -> Self {
        let mut vertices = vertices.into_iter();
        let Some(first) = vertices.next() else {
            return Self(Vec::new());
        };
        let (mut path, mut bulge) = (Self::new(first.0), first.1);
        for (to, next_bulge) in vertices.chain(is_closed.then_some(first)) {
            path.bulge_to(to, std::mem::replace(&mut bulge, next_bulge));
        }
        path
    }

    /// A bulge is the tangent of a quarter of the arc's angle, counter-clockwise about z.
    fn bulge_to(&mut self, to: DVec3, bulge: f64) {
        let chord = to - self.end();
        if chord == DVec3::ZERO {
            return;
        }
        if bulge.abs() < 1e-9 {
            return self
                .0
                .extend([to - chord * (2.0 / 3.0), to - chord / 3.0, to]);
        }
        let outward = -chord / 2.0 - DVec3::Z.cross(chord) * (1.0 - bulge * bulge) / (4.0 * bulge);
        self.turn(
            [outward, DVec3::Z.cross(outward)],
            0.0,
            4.0 * libm::atan(bulge),
        );
        self.0.pop();
        self.0.push(to);
    }

    /// The points `centre + axes[0] cos t + axes[1] sin t`, as `t` rises from `from` to `to`, by a turn at most.
    pub fn ellipse(centre: DVec3, axes: [DVec3; 2], from: f64, to: f64) -> Self {
        // Files round a whole turn to a few digits, either way.
        let is_whole =
            from != to && libm::remainder(to - from, TAU).abs() < 1e-5 && (to - from).abs() > 1.0;
        let sweep = if is_whole {
            TAU
        } else {
            (to - from).rem_euclid(TAU)
        };
        let mut path = Self::new(centre + spoke(axes, from)[0]);
        path.turn(axes, from, sweep);
        if is_whole {
            path.0.pop();
            path.0.push(path.0[0]);
        }
        path
    }

    /// A piece of 30° strays from its circle by 4 × 10⁻⁷ of the radius.
    fn turn(&mut self, axes: [DVec3; 2], from: f64, sweep: f64) {
        let pieces = (sweep.abs() / FRAC_PI_6 - 1e-9).ceil();
        let handle = 4.0 / 3.0 * libm::tan(sweep / pieces / 4.0);
        let [start, mut leaving] = spoke(axes, from);
        let centre = self.end() - start;
        for piece in 1..=pieces as u32 {
            let [offset, tangent] = spoke(axes, from + sweep * f64::from(piece) / pieces);
            let (start, end) = (self.end(), centre + offset);
            self.0
                .extend([start + leaving * handle, end - tangent * handle, end]);
            leaving = tangent;
        }
    }
}

/// From an ellipse's centre to its point at `t`, and the tangent there.
fn spoke([major, minor]: [DVec3; 2], t: f64) -> [DVec3; 2] {
    let (sin, cos) = libm::sincos(t);
    [major * cos + minor * sin, minor * cos - major * sin]
}
