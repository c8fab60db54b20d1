//! Places the beads at the start.

use super::Bead;
use super::surfaces::Surfaces;
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::random::Random;

/// The most that a bead is moved off its site along each axis, in radii.
const JITTER: f64 = 0.25;
/// How often the lattice is made a little finer in search of sites that are clear of walls and pegs.
const REFINEMENTS: u32 = 8;
/// After that its sites double, up to this many and so many more for each bead.
const MOST_SITES: [f64; 2] = [100_000.0, 100.0];
/// Then only the beads shrink, to a quarter each time.
const SHRINKINGS: u32 = 4;

/// `count` beads at rest on a lattice that spans `area`, clear of walls and pegs. The largest has
/// this `radius`, or less where they would not fit; others are smaller by up to the share `mix`.
pub fn scatter(
    surfaces: &Surfaces,
    area: Bounds,
    count: usize,
    (radius, mix): (f64, f64),
    random: &mut Random,
) -> Vec<Bead> {
    let (jitter, mix) = match count {
        // Dead centre above a peg or the tip of a wall, it would balance there.
        1 if surfaces.has_pegs() => (JITTER, 0.0),
        1 if !surfaces.is_bare_box() => (1e-4, 0.0),
        1 => (0.0, 0.0),
        _ => (JITTER, mix),
    };
    let mut lattice = Lattice {
        count,
        radius,
        jitter,
        mix,
        random,
    };
    let whole = Bounds::new(DVec2::ZERO, surfaces.size);
    // Dust in a corner of a large box would all share a few cells of the solver's grid.
    let fitting = 0.4 * (area.size().element_product() / count as f64).sqrt();
    let dust = fitting < radius.min(surfaces.size.max_element() / 3000.0);
    let has_room = |centre, radius| surfaces.has_room(centre, radius);
    for area in [area, whole].into_iter().skip(usize::from(dust)) {
        if let Some(beads) = lattice.search(area, &has_room) {
            return beads;
        }
    }
    // A checked layout has room, but it may lie between the sites.
    lattice.search(whole, &|_, _| true).unwrap_or_default()
}

struct Lattice<'a> {
    count: usize,
    radius: f64,
    jitter: f64,
    mix: f64,
    random: &'a mut Random,
}

type HasRoom<'a> = &'a dyn Fn(DVec2, f64) -> bool;

impl Lattice<'_> {
    /// Tries ever more sites and ever smaller beads.
    fn search(&mut self, area: Bounds, has_room: HasRoom) -> Option<Vec<Bead>> {
        let most = MOST_SITES[0] + MOST_SITES[1] * self.count as f64;
        let (mut sites, mut refinements, mut shrinkings) = (self.count as f64, 0, 0);
        while shrinkings <= SHRINKINGS {
            let scale = 1.0 / f64::from(1 << (2 * shrinkings));
            if let Some(beads) = self.fill(area, sites, scale, has_room) {
                return Some(beads);
            }
            if sites < most {
                sites = (sites * if refinements < REFINEMENTS { 1.25 } else { 2.0 }).ceil();
                refinements += 1;
            } else {
                shrinkings += 1;
            }
        }
        None
    }

    fn fill(
        &mut self,
        area: Bounds,
        sites: f64,
        scale: f64,
        has_room: HasRoom,
    ) -> Option<Vec<Bead>> {
        let (size, random) = (area.size(), &mut *self.random);
        let columns = (sites * size.x / size.y).sqrt().ceil().min(sites);
        let rows = (sites / columns).ceil();
        let spacing = size / DVec2::new(columns, rows);
        let radius = scale * (self.radius).min(spacing.min_element() / (2.05 + 2.0 * self.jitter));
        let mut beads = Vec::with_capacity(self.count);
        for site in 0..(columns * rows) as u32 {
            let cell = DVec2::new(
                (site % columns as u32).into(),
                (site / columns as u32).into(),
            );
            let offset = DVec2::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0));
            let position = area.min + (cell + 0.5) * spacing + offset * self.jitter * radius;
            if has_room(position, radius) {
                beads.push(Bead {
                    position,
                    before: position,
                    radius: radius * (1.0 - self.mix * random.unit()),
                    ..Bead::default()
                });
            }
            if beads.len() == self.count {
                return Some(beads);
            }
        }
        None
    }
}
