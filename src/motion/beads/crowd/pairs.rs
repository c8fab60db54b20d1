//! Which beads may meet in the next few substeps, and how hard they pressed before.

use super::{Body, tune};
use crate::motion::grid::Grid;
use glam::Vec2;
use wide::{f32x4, i16x8};

/// A bead's partners in later slots. Only a crushed heap has more.
const MOST_PARTNERS: usize = 16;
/// The first so many of them keep their impulses. Equal discs that only touch have at most six.
const REMEMBERED: usize = 8;

/// For each 4-bit mask, the positions of its set bits, 16 bits apiece.
const SET_BITS: [u64; 16] = {
    let (mut table, mut mask) = ([0; 16], 1usize);
    while mask < 16 {
        table[mask] = table[mask & (mask - 1)] << 16 | mask.trailing_zeros() as u64;
        mask += 1;
    }
    table
};

/// Pairs of slots, in order of the earlier one.
#[derive(Clone, Default)]
pub(super) struct Pairs {
    /// Where each slot's pairs begin, and at the end their number.
    starts: Vec<u32>,
    /// The earlier and the later slot of each pair. Both run on past the last pair.
    pub firsts: Vec<u16>,
    pub seconds: Vec<u16>,
    /// Along the normal and across it, in the last substep.
    pub impulses: Vec<[f32; 2]>,
}

impl Pairs {
    pub fn none(beads: usize) -> Self {
        Self {
            starts: vec![0; beads + 1],
            seconds: vec![0; REMEMBERED],
            ..Self::default()
        }
    }

    pub fn bytes(&self) -> usize {
        4 * (self.starts.len() + self.seconds.len()) + 8 * self.impulses.len()
    }

    /// Takes over the impulses of the pairs in `before`, whose slots `order` gives. Neither
    /// impulse changes sign when the two beads swap places.
    #[inline(never)]
    pub fn inherit(&mut self, before: &Self, order: &[u32]) {
        let count = self.starts[order.len()] as usize;
        let slots = self.firsts[..count].iter().zip(&self.seconds);
        self.impulses.clear();
        self.impulses.extend(slots.map(|(&first, &second)| {
            let (a, b) = (order[first as usize], order[second as usize]);
            let (first, second) = (a.min(b) as usize, a.max(b));
            let (start, end) = (before.starts[first] as usize, before.starts[first + 1]);
            let partners = &before.seconds[start..start + REMEMBERED];
            let partners = i16x8::from_array(std::array::from_fn(|i| partners[i] as i16));
            let matches = partners.simd_eq(i16x8::splat(second as i16)).to_bitmask();
            let pair = start + matches.trailing_zeros() as usize;
            if pair < end as usize && matches != 0 {
                before.impulses[pair]
            } else {
                [0.0; 2]
            }
        }));
    }
}

/// The beads field by field, so that four neighbours load at once.
#[derive(Default)]
pub(super) struct Search {
    /// The position halfway through the round, the way from there to its end, and the radius.
    fields: [Vec<f32>; 5],
}

impl Search {
    /// Lists the pairs whose straight paths come near enough within `seconds`.
    #[inline(never)]
    pub fn find(&mut self, bodies: &[Body], grid: &Grid, seconds: f32, pairs: &mut Pairs) {
        let padded = bodies.len() + 8;
        let [x, y, dx, dy, radii] = self.fields.each_mut().map(|field| {
            field.resize(padded, 0.0);
            &mut field[..padded]
        });
        // Pairs a little apart are listed too, since forces bend the paths.
        let margin = tune(6);
        for (slot, body) in bodies.iter().enumerate() {
            let way = body.velocity() * (0.5 * seconds);
            (x[slot], y[slot]) = (body.position() + way).into();
            (dx[slot], dy[slot], radii[slot]) = (way.x, way.y, body.radius() * margin);
        }

        let mut count = 0;
        pairs.starts.resize(bodies.len() + 1, 0);
        for slot in 0..bodies.len() {
            let room = count + MOST_PARTNERS + 16;
            if pairs.firsts.len() < room {
                pairs.firsts.resize(room + 256, 0);
                pairs.seconds.resize(room + 256, 0);
            }
            let own = [x[slot], y[slot], dx[slot], dy[slot], radii[slot]].map(f32x4::splat);
            let partners = &mut pairs.seconds[count..room];
            let mut found = 0;
            let mut try_four = |from: usize, end: usize| {
                let four = |field: &[f32]| f32x4::from(&field[from..from + 4]);
                let (x, y) = (four(x) - own[0], four(y) - own[1]);
                let (dx, dy) = (own[2] - four(dx), own[3] - four(dy));
                let nearest = (x * dx + y * dy) / (dx * dx + dy * dy + 1e-20);
                let nearest = nearest.fast_max(-f32x4::ONE).fast_min(f32x4::ONE);
                let (x, y) = (x - dx * nearest, y - dy * nearest);
                let reach = four(radii) + own[4];
                let near = (x * x + y * y).simd_lt(reach * reach).to_bitmask();
                let mask = near & ((1 << end.saturating_sub(from).min(4)) - 1);
                let slots = SET_BITS[mask as usize & 15] + from as u64 * 0x0001_0001_0001_0001;
                let slots = [0, 16, 32, 48].map(|shift| (slots >> shift) as u16);
                partners[found..found + 4].copy_from_slice(&slots);
                found = (found + mask.count_ones() as usize).min(MOST_PARTNERS);
                found < MOST_PARTNERS
            };
            for run in grid.after(slot, Vec2::new(x[slot], y[slot])) {
                let mut from = run.start;
                while try_four(from, run.end) && from + 4 < run.end {
                    from += 4;
                }
            }
            pairs.firsts[count..count + MOST_PARTNERS].fill(slot as u16);
            count += found;
            pairs.starts[slot + 1] = count as u32;
        }
    }
}
