//! A pixel buffer under the vectors, for drawing many small things at once.
//!
//! Positions and lengths are in CSS pixels, as `Camera::transform` gives them. Colours are opaque.
//! A stamp finds how much of each pixel it covers, four pixels at a time, and blends by that.

use super::palette::Color;
use crate::motion::geometry::{Bounds, edges};
use crate::motion::simd::{f32x4, u32x4};
use glam::{DVec2, Vec2};

/// Every other byte of a pixel. Two channels spaced like this can be scaled in one multiplication.
const CHANNELS: u32x4 = u32x4::splat(0x00ff_00ff);
const OPAQUE: u32x4 = u32x4::splat(0xff00_0000);

#[derive(Debug, Default)]
pub(crate) struct Raster {
    pub width: usize,
    pub height: usize,
    /// Pixels of this buffer to a CSS pixel.
    pub ratio: f64,
    /// Row by row from the top, each `0xAABBGGRR`, which is RGBA in memory.
    pub pixels: Vec<u32>,
}

impl Raster {
    pub fn clear(&mut self, width: usize, height: usize, ratio: f64, background: Color) {
        (self.width, self.height, self.ratio) = (width, height, ratio);
        self.pixels.resize(width * height, 0);
        fill(&mut self.pixels, background.0.swap_bytes());
    }

    /// An upright rectangle, to the nearest pixel.
    pub fn rect(&mut self, bounds: Bounds, color: Color) {
        let size = DVec2::new(self.width as f64, self.height as f64);
        let [min, max] = [bounds.min, bounds.max].map(|at| (at * self.ratio).round().min(size));
        let columns = min.x as usize..max.x.max(min.x) as usize;
        for row in min.y as usize..max.y as usize {
            fill(
                &mut self.pixels[row * self.width..][columns.clone()],
                color.0.swap_bytes(),
            );
        }
    }

    /// A convex quadrilateral, to the nearest pixel. Two that share an edge leave no gap.
    pub fn quad(&mut self, corners: [DVec2; 4], color: Color) {
        let corners = corners.map(|at| at * self.ratio);
        let Bounds { min, max } = Bounds::around(&corners);
        for row in min.y.round() as usize..(max.y.round() as usize).min(self.height) {
            let y = row as f64 + 0.5;
            let (left, right) = edges(&corners)
                .filter(|(a, b)| (a.y > y) != (b.y > y))
                .map(|(a, b)| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
                .fold((max.x, min.x), |(left, right), x| {
                    (left.min(x), right.max(x))
                });
            let right = ((right + 0.501) as usize).min(self.width);
            let left = ((left + 0.499) as usize).min(right);
            fill(
                &mut self.pixels[row * self.width..][left..right],
                color.0.swap_bytes(),
            );
        }
    }

    pub fn disc(&mut self, centre: DVec2, radius: f64, color: Color) {
        let (radius, paint) = ((radius * self.ratio) as f32, paint(color));
        let cover = disc_cover(radius);
        self.stamp(
            centre,
            Vec2::splat(radius),
            #[inline(always)]
            |x, y| (cover(x, y), paint),
        );
    }

    /// A disc shaded like a ball that is lit from the upper left.
    pub fn ball(&mut self, centre: DVec2, radius: f64, color: Color) {
        /// Shading doubles the cost, and hardly shows on a radius of fewer pixels.
        const SHADED_RADIUS: f64 = 4.5;
        if radius * self.ratio < SHADED_RADIUS {
            return self.disc(centre, radius, color);
        }
        let (radius, paint) = ((radius * self.ratio) as f32, paint(color));
        let cover = disc_cover(radius);
        let (light, falloff) = (0.35 * radius, 0.24 / (radius * radius));
        self.stamp(
            centre,
            Vec2::splat(radius),
            #[inline(always)]
            |x, y| {
                let (dx, dy) = (x + light, y + light);
                let shade = (dx * dx + dy * dy) * falloff;
                (cover(x, y), blend(paint, OPAQUE, shade))
            },
        );
    }

    /// A triangle `length` long and 0.6 of that wide, pointing along the unit vector `heading`.
    pub fn dart(&mut self, centre: DVec2, heading: DVec2, length: f64, color: Color) {
        /// Of the angle between the heading and a long side.
        const SINE: f32 = 0.2873;
        const COSINE: f32 = 0.9578;
        let (half, paint) = ((0.5 * length * self.ratio) as f32, paint(color));
        let heading = heading.as_vec2();
        let reach = (heading.abs() + 0.6 * heading.perp().abs()) * half;
        self.stamp(
            centre,
            reach,
            #[inline(always)]
            |x, y| {
                let ahead = x * heading.x + y * heading.y;
                let aside = (y * heading.x - x * heading.y).abs();
                let inside = (ahead + half).fast_min((half - ahead) * SINE - aside * COSINE);
                (inside + 0.5, paint)
            },
        );
    }

    /// Blends in what `shape` gives for pixel centres, which are measured from `centre`: a cover
    /// from 0 to 1 and a colour. The shape lies within `reach` along each axis.
    #[inline(always)]
    fn stamp(
        &mut self,
        centre: DVec2,
        reach: Vec2,
        shape: impl Fn(f32x4, f32x4) -> (f32x4, u32x4),
    ) {
        let centre = (centre * self.ratio).as_vec2();
        let (min, max) = (centre - reach, centre + reach + 1.0);
        let (left, right) = (pixel(min.x, self.width), pixel(max.x, self.width));
        let (mut row, bottom) = (pixel(min.y, self.height), pixel(max.y, self.height));
        if left >= right || self.width < 4 {
            return;
        }
        let span = smaller((right - left + 3) & !3, self.width & !3);
        let left = smaller(left, self.width - span);
        let first_x = f32x4::from_array([0.5, 1.5, 2.5, 3.5]) + (left as i32 as f32 - centre.x);
        let mut y = f32x4::splat(row as i32 as f32 + 0.5 - centre.y);
        let (pixels, width) = (&mut self.pixels[..], self.width);
        while row < bottom {
            let (mut x, mut index) = (first_x, row * width + left);
            let end = index + span;
            while index < end {
                let Some(four) = pixels.split_at_mut(index).1.first_chunk_mut() else {
                    return;
                };
                let (cover, paint) = shape(x, y);
                *four = blend(u32x4::from_array(*four), paint, cover).to_array();
                (x, index) = (x + 4.0, index + 4);
            }
            (y, row) = (y + 1.0, row + 1);
        }
    }
}

#[inline(always)]
fn smaller(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

/// The pixel in which `along` lies, from 0 up to `most`.
#[inline(always)]
fn pixel(along: f32, most: usize) -> usize {
    smaller(
        if along > 0.0 {
            along as i32 as usize
        } else {
            0
        },
        most,
    )
}

/// Like the slice's own `fill`, which a build for size does a pixel at a time.
pub(super) fn fill(pixels: &mut [u32], value: u32) {
    let ((eights, rest), mut index) = (pixels.as_chunks_mut::<8>(), 0);
    let four = u32x4::splat(value);
    while index < eights.len() {
        let halves = eights[index].as_chunks_mut().0;
        (halves[0], halves[1]) = (four.to_array(), four.to_array());
        index += 1;
    }
    rest.fill(value);
}

/// Browsers convert to a signed number much faster than to an unsigned one.
#[inline(always)]
pub(super) fn whole(value: f64) -> usize {
    value as i32 as usize
}

#[inline(always)]
pub(super) fn paint(color: Color) -> u32x4 {
    u32x4::splat(color.0.swap_bytes())
}

/// Near the rim, (r² − d²) / 2r is the distance to it, with no square root. A disc smaller than a
/// pixel fades with its area.
#[inline(always)]
fn disc_cover(radius: f32) -> impl Fn(f32x4, f32x4) -> f32x4 {
    let wide = if radius > 0.5 { radius } else { 0.5 };
    let slope = 0.5 / wide * (radius / wide) * (radius / wide);
    let peak = (wide * wide + wide) * slope;
    #[inline(always)]
    move |x, y| peak - (x * x + y * y) * slope
}

/// The colour `share` of the way from `from` to `to`.
#[inline(always)]
pub(super) fn blend(from: u32x4, to: u32x4, share: f32x4) -> u32x4 {
    // Adding this leaves 256 × share in the low bits of the number.
    const SHIFT: f32 = 32768.0;
    let share = share.fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
    let share = (share + SHIFT).to_bits() & u32x4::splat(0x1ff);
    let (even, odd) = (from & CHANNELS, (from >> 8u32) & CHANNELS);
    let even = (even << 8u32) + ((to & CHANNELS) - even) * share;
    let odd = (odd << 8u32) + (((to >> 8u32) & CHANNELS) - odd) * share;
    ((even >> 8u32) & CHANNELS) | (odd & (CHANNELS << 8u32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::palette::{AMBER, BLACK, WHITE};
    use std::f64::consts::PI;

    fn black(ratio: f64) -> Raster {
        let mut raster = Raster::default();
        raster.clear(61, 50, ratio, BLACK);
        raster
    }

    /// The area of white, in pixels, and its centroid.
    fn ink(raster: &Raster) -> (f64, DVec2) {
        let (mut area, mut moment) = (0.0, DVec2::ZERO);
        for (index, pixel) in raster.pixels.iter().enumerate() {
            let cover = f64::from(pixel & 0xff) / 255.0;
            area += cover;
            moment += (DVec2::new((index % 61) as f64, (index / 61) as f64) + 0.5) * cover;
        }
        (area, moment / area)
    }

    #[test]
    fn a_disc_has_its_area_and_place_between_pixels() {
        for (radius, ratio) in [(1.0, 1.0), (2.3, 1.0), (4.0, 2.0), (1.7, 2.625)] {
            let (mut raster, centre) = (black(ratio), DVec2::new(10.3, 9.8));
            raster.disc(centre, radius, WHITE);
            let (area, centroid) = ink(&raster);
            let expected = PI * radius * radius * ratio * ratio;
            assert!((area / expected - 1.0).abs() < 0.05, "{area} {expected}");
            assert!(centroid.distance(centre * ratio) < 0.1);
        }
    }

    #[test]
    fn a_quad_has_its_area_and_place() {
        let (mut raster, centre) = (black(1.0), DVec2::new(30.2, 25.1));
        let arm = DVec2::new(12.0, 9.0);
        raster.quad(
            [arm, arm.perp(), -arm, -arm.perp()].map(|at| centre + at),
            WHITE,
        );
        let (area, centroid) = ink(&raster);
        assert!((area / 450.0 - 1.0).abs() < 0.02, "{area}");
        assert!(centroid.distance(centre) < 0.2);
    }

    #[test]
    fn a_dart_has_its_area_and_is_heavier_at_the_tail() {
        let (mut raster, centre, heading) = (black(1.0), DVec2::splat(25.0), DVec2::new(0.6, -0.8));
        raster.dart(centre, heading, 30.0, WHITE);
        let (area, centroid) = ink(&raster);
        assert!((area / (0.5 * 30.0 * 18.0) - 1.0).abs() < 0.02, "{area}");
        assert!(centroid.distance(centre - heading * 5.0) < 0.2);
    }

    #[test]
    fn stamps_are_cut_at_the_edges_and_keep_their_colour() {
        let mut raster = black(1.0);
        for far in [-1e9, -9.0, 90.0, 1e30, f64::NAN] {
            raster.ball(DVec2::new(far, 9.0), 5.0, WHITE);
            raster.dart(DVec2::new(9.0, far), DVec2::X, 5.0, WHITE);
        }
        assert_eq!(raster.pixels, black(1.0).pixels);
        raster.disc(DVec2::new(61.0, 25.0), 10.0, WHITE);
        assert!((ink(&raster).0 / (50.0 * PI) - 1.0).abs() < 0.02);
        raster.disc(DVec2::new(61.0, 25.0), 5.0, AMBER);
        assert_eq!(raster.pixels[25 * 61 + 60], AMBER.0.swap_bytes());
    }
}
