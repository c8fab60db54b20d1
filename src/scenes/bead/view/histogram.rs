//! The bars of a Galton board, beside the normal curve that fits them.

use crate::scenes::bead::simulation::histogram::BinCounts;
use crate::ui::text::fixed;
use glam::DVec2;
use std::f64::consts::TAU;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::exp;
use tiltyard_render::palette::{AMBER, MIST, WHITE};
use tiltyard_render::picture::Picture;

/// The share of a bin's area that settled discs cover.
const PACKING: f64 = 0.78;

pub(super) fn summary(bins: &BinCounts) -> String {
    let (total, mean, spread) = bins.moments();
    tr!(
        "bead.tally",
        total = total,
        mean = fixed(mean, 1),
        spread = fixed(spread, 1)
    )
}

/// Bars and curve are as high as that many beads would stand.
pub(super) fn draw(picture: &mut Picture, bins: &BinCounts) {
    let (total, mean, spread) = bins.moments();
    let (bin_count, size) = (bins.counts.len() as f64, bins.area.size());
    let width = size.x / bin_count;
    let each = bins.covered / total.max(1.0) / (PACKING * width);
    let at = |bin: f64, count: f64| bins.area.min + DVec2::new(bin * width, count * each);
    if total >= 20.0 && spread > 0.5 {
        let curve = (0..=80).map(|step| {
            let bin = f64::from(step) / 80.0 * bin_count;
            let z = (bin + 0.5 - mean) / spread;
            at(bin, total * exp(-0.5 * z * z) / (spread * TAU.sqrt()))
        });
        let pen = picture.pen(AMBER, 2.0);
        picture.polyline(curve).stroke(pen);
    }
    // After the curve, which would strike the counts through.
    for (bin, &count) in (0u32..).zip(&bins.counts).filter(|(_, count)| **count > 0) {
        let (bin, height) = (f64::from(bin), f64::from(count));
        let bar = Bounds::new(at(bin, 0.0), at(bin + 1.0, height));
        picture.rect(bar).fill(MIST.alpha(0.14));
        let text = count.to_string();
        // A bold digit is 0.7 of its size wide, and neighbours need a gap.
        let font = ((width / picture.px(1.0) - 3.0) / (0.7 * text.len() as f64))
            .floor()
            .min(11.0);
        if font >= 7.0 {
            let above = at(bin + 0.5, height) + DVec2::Y * picture.px(13.0);
            picture.text(above, &text, font, WHITE, true);
        }
    }
}
