//! One form for every kind of curve, which stays exact whatever unit the drawing turns out to have.

use glam::DVec2;

/// Chords of one piece, which an arc of any real site stays far below.
const MOST_CHORDS: f64 = 10_000.0;

/// A chain of cubic Bézier pieces. It may be a mere point, as an upright line is in plan.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// A place in the drawing's layers.
    pub layer: usize,
    /// Of a wide polyline, and otherwise 0.
    pub width: f64,
    /// The start, and then two control points and an end for each piece.
    pub points: Vec<DVec2>,
}

impl Curve {
    /// Two or more points of it, whose chords stray from it by at most `sag`, and each span about `turn` radians at most.
    pub fn flattened(&self, sag: f64, turn: f64) -> Vec<DVec2> {
        let mut points: Vec<DVec2> = self.points.first().copied().into_iter().collect();
        for &[start, b, c, end] in self.points.array_windows().step_by(3) {
            let [b, c, d] = [b - start, c - start, end - start];
            let bend = (c - 2.0 * b).length().max((b - 2.0 * c + d).length());
            let length = b.length() + b.distance(c) + c.distance(d);
            // Wang's bound, and the turn that an arc of this bend and length has.
            let needed = (0.75 * bend / sag).sqrt().max(6.0 * bend / length / turn);
            let chords = needed.min(MOST_CHORDS).ceil();
            points.extend((1..chords as u32).map(|step| {
                let t = f64::from(step) / chords;
                let s = 1.0 - t;
                start + (3.0 * s * (s * b + t * c) + t * t * d) * t
            }));
            points.push(end);
        }
        if let [only] = points[..] {
            points.push(only);
        }
        points
    }

    /// For each curve: its layer, its width, the count of its points, and their coordinates.
    pub fn pack(curves: &[Self]) -> Vec<f64> {
        let mut numbers = Vec::new();
        for curve in curves {
            numbers.extend([curve.layer as f64, curve.width, curve.points.len() as f64]);
            numbers.extend(curve.points.iter().flat_map(|point| point.to_array()));
        }
        numbers
    }

    pub fn unpack(mut numbers: &[f64]) -> Vec<Self> {
        let mut curves = Vec::new();
        while let [layer, width, count, ref rest @ ..] = *numbers
            && let Some((own, others)) = rest.split_at_checked((2.0 * count) as usize)
        {
            curves.push(Self {
                layer: layer as usize,
                width,
                points: own.chunks_exact(2).map(DVec2::from_slice).collect(),
            });
            numbers = others;
        }
        curves
    }
}
