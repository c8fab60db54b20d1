//! The count of beads in each bin of a Galton board, beside the normal curve that fits it.

use crate::frame::text::fixed;
use glam::DVec2;
use std::f64::consts::{PI, TAU};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::exp;
use tiltyard_render::palette::{AMBER, MIST, WHITE};
use tiltyard_render::picture::Picture;
use tiltyard_sim::beads::Beads;
use tiltyard_sim::beads::layout::{Histogram, Layout};

/// The share of a bin's area that settled discs cover.
const PACKING: f64 = 0.78;

pub(super) struct Tally {
    pub counts: Vec<u32>,
    area: Bounds,
    /// The area that the counted beads cover.
    covered: f64,
}

impl Tally {
    pub fn of(layout: &Layout, beads: &Beads) -> Option<Self> {
        let Histogram { area, bins } = layout.histogram?;
        let area = Bounds::new(area.min, area.max);
        let (mut counts, mut covered) = (vec![0; bins as usize], 0.0);
        beads.each(|_, bead| {
            if area.contains(bead.position) {
                let bin = (bead.position.x - area.min.x) / area.size().x * f64::from(bins);
                counts[(bin as u32).min(bins - 1) as usize] += 1;
                covered += PI * bead.radius * bead.radius;
            }
        });
        Some(Self {
            counts,
            area,
            covered,
        })
    }

    /// The number of beads, and their mean and standard deviation in bins, the first being 1.
    fn moments(&self) -> (f64, f64, f64) {
        let sum = |of: &dyn Fn(f64) -> f64| -> f64 {
            let bins = (1u32..).zip(&self.counts);
            bins.map(|(bin, &count)| of(bin.into()) * f64::from(count))
                .sum()
        };
        let total = sum(&|_| 1.0);
        let mean = sum(&|bin| bin) / total.max(1.0);
        let variance = sum(&|bin| (bin - mean) * (bin - mean)) / total.max(1.0);
        (total, mean, variance.sqrt())
    }

    pub fn summary(&self) -> String {
        let (total, mean, spread) = self.moments();
        tr!(
            "bead.tally",
            total = total,
            mean = fixed(mean, 1),
            spread = fixed(spread, 1)
        )
    }

    /// Bars and curve are as high as that many beads would stand.
    pub fn draw(&self, picture: &mut Picture) {
        let (total, mean, spread) = self.moments();
        let (bins, size) = (self.counts.len() as f64, self.area.size());
        let width = size.x / bins;
        let each = self.covered / total.max(1.0) / (PACKING * width);
        let at = |bin: f64, count: f64| self.area.min + DVec2::new(bin * width, count * each);
        for (bin, &count) in (0u32..).zip(&self.counts).filter(|(_, count)| **count > 0) {
            let (bin, height) = (f64::from(bin), f64::from(count));
            let bar = Bounds::new(at(bin, 0.0), at(bin + 1.0, height));
            picture.rect(bar).fill(MIST.alpha(0.14));
            let text = count.to_string();
            if width > picture.px(6.0 * text.len() as f64) {
                let above = at(bin + 0.5, height) + DVec2::Y * picture.px(13.0);
                picture.text(above, &text, 11.0, WHITE, true);
            }
        }
        if total >= 20.0 && spread > 0.5 {
            let curve = (0..=80).map(|step| {
                let bin = f64::from(step) / 80.0 * bins;
                let z = (bin + 0.5 - mean) / spread;
                at(bin, total * exp(-0.5 * z * z) / (spread * TAU.sqrt()))
            });
            let pen = picture.pen(AMBER, 2.0);
            picture.polyline(curve).stroke(pen);
        }
    }
}
