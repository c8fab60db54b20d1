//! Fills polygons with smooth edges.
//!
//! Each edge adds the area that it cuts off to the pixels that it crosses, and a running sum gives
//! each pixel's cover, as in Raph Levien's font-rs. Here the sum runs down the columns, four at a time.

use super::raster::{blend, whole};
use glam::DVec2;
use tiltyard_geometry::simd::{f32x4, u32x4};

/// The height that a level edge is taken to have.
const THINNEST: f32 = 1.0 / 128.0;
const LANES: f32x4 = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
const UNTOUCHED: (usize, usize) = (usize::MAX, 0);

/// A pixel as a raster holds it, and how much of it is laid on.
pub(super) type Ink = (u32x4, f32);

/// The centre and radius of a gradient, and its outer ink.
pub(super) type Glow = (DVec2, f64, Ink);

#[derive(Default)]
pub(super) struct Coverage {
    /// For each strip of four columns, from the top: how much more a row is covered than the one above.
    steps: Vec<f32x4>,
    /// The rows of each strip that edges have reached.
    touched: Vec<(usize, usize)>,
    height: usize,
}

#[inline(always)]
fn within(value: f32x4, most: f32x4) -> f32x4 {
    value.fast_max(f32x4::ZERO).fast_min(most)
}

impl Coverage {
    /// Whatever lies outside so many strips and rows is cut off.
    pub fn begin(&mut self, strips: usize, height: usize) {
        (self.steps).resize(self.steps.len().max(strips * height), f32x4::ZERO);
        self.touched.resize(strips, UNTOUCHED);
        self.height = height;
    }

    /// Polygons that are wound alike add up, and one that is wound the other way makes a hole.
    pub fn polygon(&mut self, points: &[DVec2]) {
        let (mut before, mut index) = (points.len().wrapping_sub(1), 0);
        while index < points.len() {
            let (from, to) = (points[before], points[index]);
            if from.x < to.x {
                self.edge(from, to, 1.0);
            } else if to.x < from.x {
                self.edge(to, from, -1.0);
            }
            (before, index) = (index, index + 1);
        }
    }

    fn edge(&mut self, from: DVec2, to: DVec2, sign: f32) {
        let (steps, touched, height) = (&mut self.steps[..], &mut self.touched[..], self.height);
        let slope = (to.y - from.y) / (to.x - from.x);
        let (rise, at_least_0) = (slope as f32, |it: f64| if it > 0.0 { it } else { 0.0 });
        let mut strip = whole(at_least_0(from.x)) / 4;
        while strip < touched.len() {
            let border = f64::from(4 * strip as i32);
            if border >= to.x {
                break;
            }
            // The piece of the edge in this strip, and then in each of its columns.
            let start = if from.x > border { from.x } else { border };
            let end = if to.x < border + 4.0 {
                to.x
            } else {
                border + 4.0
            };
            let (y, fall) = (from.y + (start - from.x) * slope, (end - start) * slope);
            let high = if fall < 0.0 { y + fall } else { y };
            let first = whole(at_least_0(high));
            let last = whole(at_least_0(
                high + fall.abs() + 2.0 * f64::from(THINNEST) + 1.0,
            ));
            let last = if last < height { last + 1 } else { height };

            let (columns, most) = (LANES + (border - start) as f32, (end - start) as f32);
            let left = within(columns, f32x4::splat(most));
            let right = within(columns + 1.0, f32x4::splat(most));
            let top = (left * rise).fast_min(right * rise);
            let depth = ((right - left) * rise.abs()).fast_max(f32x4::splat(THINNEST));
            let rate = (right - left) * sign / depth;
            // How far the bottom of the row lies below the top of the piece.
            let mut below = (f64::from(first as i32) + 1.0 - y) as f32 - top;
            let (mut row, mut above) = (first, f32x4::ZERO);
            while row < last {
                let (near, far) = (within(below, f32x4::ONE), within(below - depth, f32x4::ONE));
                let cover = (within(below - 1.0, depth) + (near - far) * (near + far) * 0.5) * rate;
                steps[strip * height + row] += cover - above;
                (row, above, below) = (row + 1, cover, below + 1.0);
            }
            let rows = &mut touched[strip];
            rows.0 = if first < rows.0 { first } else { rows.0 };
            rows.1 = if last > rows.1 { last } else { rows.1 };
            strip += 1;
        }
    }

    /// Lays ink on the covered ones of `pixels`, whose rows are `stride` strips apart, and starts afresh.
    pub fn paint(&mut self, pixels: &mut [[u32; 4]], stride: usize, ink: Ink, glow: Option<Glow>) {
        let (centre, radius, outer) = glow.unwrap_or((DVec2::ZERO, 1.0, ink));
        let (glows, per_radius) = (glow.is_some(), (1.0 / radius) as f32);
        for (strip, rows) in self.touched.iter_mut().enumerate() {
            let (mut row, last) = std::mem::replace(rows, UNTOUCHED);
            if row >= last {
                continue;
            }
            let steps = &mut self.steps[strip * self.height..][..last];
            let x = LANES + (f64::from(4 * strip as i32) + 0.5 - centre.x) as f32;
            let mut sum = f32x4::ZERO;
            while row < steps.len() {
                sum += steps[row];
                steps[row] = f32x4::ZERO;
                let mut end = row + 1;
                let (mut color, mut share) = (ink.0, sum.abs().fast_min(f32x4::ONE));
                if glows {
                    let y = (f64::from(row as i32) + 0.5 - centre.y) as f32;
                    let out = ((x * x + y * y).sqrt() * per_radius).fast_min(f32x4::ONE);
                    color = blend(ink.0, outer.0, out);
                    share *= out * (outer.1 - ink.1) + ink.1;
                } else {
                    share *= ink.1;
                    // Down to the next edge, all rows are covered alike.
                    while end < steps.len()
                        && steps[end].simd_eq(f32x4::ZERO).to_bitmask() == 0b1111
                    {
                        end += 1;
                    }
                }
                let (mut index, after) = (row * stride + strip, end * stride);
                if share.simd_lt(f32x4::splat(0.998)).to_bitmask() == 0 {
                    while index < after {
                        pixels[index] = color.to_array();
                        index += stride;
                    }
                } else if share.simd_gt(f32x4::splat(0.002)).to_bitmask() != 0 {
                    while index < after {
                        let below = u32x4::from_array(pixels[index]);
                        pixels[index] = blend(below, color, share).to_array();
                        index += stride;
                    }
                }
                row = end;
            }
        }
    }
}
