//! The energy of the beads.

use super::BeadSimulation;
use glam::DVec2;
use tiltyard_sim::beads::Beads;

/// Of the single bead, or of a crowd's centre of mass. Energies are for each kilogram.
pub(crate) struct Energy {
    pub height: f64,
    pub kinetic: f64,
    pub potential: f64,
}

impl BeadSimulation {
    /// Height is counted from a bead on the floor, and potential from the lowest place in the box.
    pub(crate) fn energy(&self) -> Energy {
        let (centre, kinetic) = self.beads.bulk();
        let inset = match &self.beads {
            Beads::Single(single) => single.bead.radius,
            Beads::Crowd(_) => 0.0,
        };
        let gravity = self.gravity.vector(&self.params);
        let lowest = DVec2::select(
            gravity.cmpgt(DVec2::ZERO),
            self.layout.size - inset,
            DVec2::splat(inset),
        );
        Energy {
            height: centre.y - inset,
            kinetic,
            potential: gravity.dot(lowest - centre),
        }
    }
}
