//! Places the beads at the start.

use super::Bead;
use super::surfaces::Surfaces;
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::random::Random;

/// The most that a bead is moved off its site along each axis, in radii.
const JITTER: f64 = 0.25;
/// How often the lattice is made finer in search of sites that are clear of walls and pegs.
const REFINEMENTS: u32 = 8;

/// `count` beads at rest on a lattice that spans `area`. The largest has this `radius`, or less
/// where they would not fit; others are smaller by up to the share `mix`.
pub fn scatter(
    surfaces: &Surfaces,
    area: Bounds,
    count: usize,
    (radius, mix): (f64, f64),
    random: &mut Random,
) -> Vec<Bead> {
    let (jitter, mix) = if count == 1 {
        (0.0, 0.0)
    } else {
        (JITTER, mix)
    };
    // Dust in a corner of a large box would all share a few cells of the solver's grid.
    let fitting = 0.4 * (area.size().element_product() / count as f64).sqrt();
    let dust = fitting < radius.min(surfaces.size.max_element() / 3000.0);
    let area = if dust {
        Bounds::new(DVec2::ZERO, surfaces.size)
    } else {
        area
    };
    let size = area.size();
    let mut beads = Vec::with_capacity(count);
    let mut sites = count as f64;
    for refinement in 0..=REFINEMENTS {
        let columns = (sites * size.x / size.y).sqrt().ceil().min(sites);
        let rows = (sites / columns).ceil();
        let spacing = size / DVec2::new(columns, rows);
        let radius = radius.min(spacing.min_element() / (2.05 + 2.0 * jitter));
        beads.clear();
        for site in 0..(columns * rows) as u32 {
            let cell = DVec2::new(
                f64::from(site) % columns,
                (f64::from(site) / columns).floor(),
            );
            let offset = DVec2::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0));
            let position = area.min + (cell + 0.5) * spacing + offset * jitter * radius;
            if refinement == REFINEMENTS || surfaces.has_room(position, radius) {
                beads.push(Bead {
                    position,
                    before: position,
                    radius: radius * (1.0 - mix * random.unit()),
                    ..Bead::default()
                });
            }
            if beads.len() == count {
                return beads;
            }
        }
        sites = (sites * 1.25).ceil();
    }
    beads
}
