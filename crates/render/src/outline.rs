//! Polygons that stand for curves, and for the lines that a pen draws. Lengths are in pixels.

use super::picture::Pen;
use glam::DVec2;
use tiltyard_geometry::math::{angle_of, direction};

/// How far a polygon may stray from its curve.
const TOLERANCE: f64 = 0.125;

/// Continues `points` with a quadratic Bézier curve.
pub(super) fn curve(points: &mut Vec<DVec2>, control: DVec2, end: DVec2) {
    let start = points.last().copied().unwrap_or(control);
    let (pull, bend) = ((control - start) * 2.0, start + end - control * 2.0);
    let pieces = 1 + (bend.length() / (4.0 * TOLERANCE)).sqrt() as i32;
    for piece in 1..pieces {
        let share = f64::from(piece) / f64::from(pieces);
        points.push(start + (pull + bend * share) * share);
    }
    points.push(end);
}

/// Continues `points` with an arc that starts in the direction `from`.
pub(super) fn arc(points: &mut Vec<DVec2>, centre: DVec2, from: DVec2, radius: f64, sweep: f64) {
    let pieces = 1 + (sweep.abs() * (radius / (8.0 * TOLERANCE)).sqrt()) as i32;
    let (turn, mut arm) = (direction(sweep / f64::from(pieces)), from * radius);
    // Inner corners a little outside the circle give the polygon the circle's area.
    let swell = 1.0 + (1.0 - turn.x) / 6.0;
    for piece in 0..pieces + 1 {
        points.push(centre + arm * if piece % pieces == 0 { 1.0 } else { swell });
        arm = turn.rotate(arm);
    }
}

/// Its buffers are kept from line to line.
#[derive(Default)]
pub(super) struct Stroker {
    line: Vec<DVec2>,
    outline: Vec<DVec2>,
}

type Fill<'a> = &'a mut dyn FnMut(&[DVec2]);

impl Stroker {
    /// Gives polygons that together cover what the pen draws. A line that ends at its start is closed.
    pub fn stroke(&mut self, points: &[DVec2], pen: Pen, fill: Fill) {
        let [first, _, ..] = *points else { return };
        let is_solid = pen.dash[0] + pen.dash[1] < 1.0;
        let (mut from, mut in_gap, mut left) = (first, false, pen.dash[0]);
        self.add(first);
        for &to in &points[1..] {
            while !is_solid && from.distance(to) > left {
                from += (to - from).normalize() * left;
                self.add(from);
                in_gap = !in_gap;
                if in_gap {
                    self.finish(pen, fill);
                }
                left = pen.dash[usize::from(in_gap)];
            }
            if !in_gap {
                self.add(to);
            }
            (from, left) = (to, left - from.distance(to));
        }
        self.finish(pen, fill);
    }

    fn add(&mut self, point: DVec2) {
        if (self.line.last()).is_none_or(|last| last.distance_squared(point) > 1e-6) {
            self.line.push(point);
        }
    }

    fn finish(&mut self, pen: Pen, fill: Fill) {
        match self.line[..] {
            [] => return,
            [dot] => self.line.push(dot + DVec2::X * 1e-3),
            [first, _, .., last] if first.distance_squared(last) <= 1e-6 => {
                self.line.pop();
                self.follow_one_side(pen, fill);
                self.line.reverse();
            }
            // There and back again, with a half turn at each end.
            _ => {
                for index in (1..self.line.len() - 1).rev() {
                    self.line.push(self.line[index]);
                }
            }
        }
        self.follow_one_side(pen, fill);
        self.line.clear();
    }

    /// Goes round the line, as a loop, half the pen's width to one side.
    fn follow_one_side(&mut self, pen: Pen, fill: Fill) {
        let (line, radius) = (&self.line[..], pen.width / 2.0);
        let aside = |from: DVec2, to: DVec2| (to - from).normalize_or(DVec2::X).perp();
        // Cosines of the sharpest turn that is mitred. The second is the canvas's limit.
        let sharpest = if pen.round { 0.9 } else { -0.98 };
        let mut before = aside(line[line.len() - 1], line[0]);
        self.outline.clear();
        for (index, &corner) in line.iter().enumerate() {
            let after = aside(corner, line[(index + 1) % line.len()]);
            let (cosine, sine) = (before.dot(after), before.perp_dot(after));
            if cosine > sharpest {
                (self.outline).push(corner + (before + after) * (radius / (1.0 + cosine)));
            } else if pen.round && sine < 1e-9 {
                let sweep = -angle_of(DVec2::new(cosine, sine.abs()));
                arc(&mut self.outline, corner, before, radius, sweep);
            } else {
                self.outline.push(corner + before * radius);
                self.outline.push(corner + after * radius);
            }
            before = after;
        }
        fill(&self.outline);
    }
}
