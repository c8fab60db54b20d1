//! Every scene keeps one of these seeded generators in its state.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Draws are built on raw 64-bit words, so they depend neither on the width of `usize` nor on how
/// a version of `rand` samples a range.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Different `stream`s of one seed are independent.
    pub fn new(seed: u32, stream: u32) -> Self {
        let word = u64::from(stream) << 32 | u64::from(seed);
        Self(Xoshiro256PlusPlus::seed_from_u64(word))
    }

    /// Uniform in [0, 1).
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Uniform in `0..count`, and 0 when `count` is 0.
    pub fn index(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }
}
