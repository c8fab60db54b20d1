//! Lists the pairs of beads that may meet in the next few substeps, with their earlier impulses.

use super::body::Body;
use tiltyard_geometry::grid::Grid;
use wide::{f32x4, u32x4};

/// Pairs that pass within this many times their span are listed, since forces bend their paths.
const MARGIN: f32 = 1.05;
/// A bead's partners in later slots. Only a crushed heap has more.
const MOST_PARTNERS: usize = 16;
/// The first so many of them keep their impulses. Equal discs that only touch have at most six.
const REMEMBERED: usize = 8;

/// Room after the last pair for a vector and for the spare lanes of the last batches.
const SLACK: usize = 64;

/// For each 4-bit mask, the positions of its set bits.
static SET_BITS: [[u32; 4]; 16] = {
    let (mut table, mut mask) = ([[0; 4]; 16], 1usize);
    while mask < 16 {
        let [a, b, c, _] = table[mask & (mask - 1)];
        table[mask] = [mask.trailing_zeros(), a, b, c];
        mask += 1;
    }
    table
};

/// Two slots in one word, the earlier in the high half.
pub(super) const fn key(first: usize, second: usize) -> u32 {
    (first << 16 | second) as u32
}

/// Pairs of slots, in order of the earlier one.
#[derive(Clone, Default)]
pub(super) struct Pairs {
    /// Where each slot's pairs begin, and at the end their number.
    starts: Vec<u32>,
    /// This runs on past the last pair, so that a vector can always be loaded or stored.
    pub keys: Vec<u32>,
    /// Along the normal and across it, in the last substep.
    pub impulses: Vec<[f32; 2]>,
}

impl Pairs {
    pub fn none(beads: usize) -> Self {
        Self {
            starts: vec![0; beads + 1],
            keys: vec![0; REMEMBERED],
            impulses: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        4 * (self.starts.len() + self.keys.len()) + 8 * self.impulses.len()
    }

    /// Takes over the impulses of the pairs in `before`, whose slots `order` gives. Neither
    /// impulse changes sign when the two beads swap places.
    pub fn inherit(&mut self, before: &Self, order: &[u32]) {
        let count = self.starts[order.len()] as usize;
        let (starts, keys) = (&*before.starts, &*before.keys);
        self.impulses.clear();
        self.impulses.extend(self.keys[..count].iter().map(|&pair| {
            let (a, b) = (order[pair as usize >> 16], order[pair as usize & 0xffff]);
            let (first, second) = (a.min(b) as usize, a.max(b) as usize);
            let (start, wanted) = (starts[first] as usize, key(first, second));
            let (own, _) = keys[start..start + REMEMBERED].as_chunks();
            let matches = lanes_with(own[0], wanted) | lanes_with(own[1], wanted) << 4;
            let found = start + matches.trailing_zeros() as usize;
            match before.impulses.get(found) {
                Some(&impulses) if matches != 0 => impulses,
                _ => [0.0; 2],
            }
        }));
    }
}

/// The beads field by field, so that four neighbours load at once.
#[derive(Default)]
pub(super) struct BroadPhase {
    /// The position halfway through the round, the way from there to its end, and the radius.
    fields: [Vec<f32>; 5],
}

impl BroadPhase {
    /// Lists the pairs whose straight paths come near enough within `seconds`.
    pub fn find(&mut self, bodies: &[Body], grid: &Grid, seconds: f32, pairs: &mut Pairs) {
        let padded = bodies.len() + 4;
        let [x, y, dx, dy, radii] = &mut self.fields;
        let (x, y, radii) = (
            resized(x, padded),
            resized(y, padded),
            resized(radii, padded),
        );
        let (dx, dy) = (resized(dx, padded), resized(dy, padded));
        for (slot, body) in bodies.iter().enumerate() {
            let way = body.velocity() * (0.5 * seconds);
            (x[slot], y[slot]) = (body.position() + way).into();
            (dx[slot], dy[slot], radii[slot]) = (way.x, way.y, body.radius() * MARGIN);
        }

        let mut count = 0;
        pairs.starts.resize(bodies.len() + 1, 0);
        let starts = &mut *pairs.starts;
        for slot in 0..bodies.len() {
            let most = count + MOST_PARTNERS;
            if pairs.keys.len() < most + SLACK {
                pairs.keys.resize(most + 4 * SLACK, 0);
            }
            let keys = &mut *pairs.keys;
            let (own_x, own_y, own_radius) = (x[slot], y[slot], radii[slot]);
            let (own_dx, own_dy) = (dx[slot], dy[slot]);
            for run in &grid.after(slot) {
                let mut from = run.start;
                loop {
                    let apart = [load_four(x, from) - own_x, load_four(y, from) - own_y];
                    let closing = [own_dx - load_four(dx, from), own_dy - load_four(dy, from)];
                    let near = pass_within(apart, closing, load_four(radii, from) + own_radius);
                    let mask = near & ((1 << (run.end - from).min(4)) - 1);
                    let found = u32x4::from_array(SET_BITS[mask as usize & 15]) + key(slot, from);
                    keys[count..count + 4].copy_from_slice(found.as_array());
                    count += mask.count_ones() as usize;
                    from += 4;
                    if from >= run.end || count >= most {
                        break;
                    }
                }
            }
            starts[slot + 1] = count as u32;
        }
    }
}

/// Fields whose length the compiler knows to be the same share their bounds checks.
fn resized(field: &mut Vec<f32>, length: usize) -> &mut [f32] {
    field.resize(length, 0.0);
    &mut field[..length]
}

fn lanes_with(keys: [u32; 4], wanted: u32) -> u32 {
    u32x4::from_array(keys)
        .simd_eq(u32x4::splat(wanted))
        .to_bitmask()
}

fn load_four(field: &[f32], from: usize) -> f32x4 {
    f32x4::from_array(field[from..from + 4].as_chunks().0[0])
}

/// The lanes in which `apart − t·closing` is shorter than `reach` for some t from −1 to 1.
fn pass_within([x, y]: [f32x4; 2], [dx, dy]: [f32x4; 2], reach: f32x4) -> u32 {
    let (along, squared) = ((x * dx + y * dy).abs(), dx * dx + dy * dy);
    // With no relative motion this is 0 / 0, and the comparison picks the other side.
    let nearest = along.simd_lt(squared).select(along / squared, f32x4::ONE);
    let gain = nearest * (along + along - nearest * squared);
    (x * x + y * y - gain).simd_lt(reach * reach).to_bitmask()
}
