//! Hashes simulated state, to show that two runs are the same.

use crate::Pose;
use glam::DVec2;

/// FNV-1a over 64-bit words, with a fold so that high bits reach the low ones.
#[derive(Clone, Copy, Debug)]
pub struct Digest(u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    pub fn word(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_mul(0x0100_0000_01b3);
        self.0 = mixed ^ (mixed >> 32);
    }

    /// Both zeros hash alike, since `min` and `max` may return either.
    pub fn number(&mut self, number: f64) {
        self.word((number + 0.0).to_bits());
    }

    pub fn point(&mut self, point: DVec2) {
        self.number(point.x);
        self.number(point.y);
    }

    pub fn pose(&mut self, pose: Pose) {
        self.point(pose.position());
        self.number(pose.yaw);
    }

    pub fn value(self) -> u64 {
        self.0
    }

    pub fn hex(self) -> String {
        format!("{:016x}", self.0)
    }
}
