//! The count of beads in each bin of a Galton board.

use std::f64::consts::PI;
use tiltyard_geometry::Bounds;
use tiltyard_sim::beads::Beads;
use tiltyard_sim::beads::layout::{Histogram, Layout};

pub(crate) struct BinCounts {
    pub counts: Vec<u32>,
    pub area: Bounds,
    /// The area that the counted beads cover.
    pub covered: f64,
}

impl BinCounts {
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
    pub fn moments(&self) -> (f64, f64, f64) {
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
}
