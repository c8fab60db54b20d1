//! Measures and prices long reversing.
//!
//! What counts is how far the car is behind the furthest point that it has driven to, so that a
//! short move forwards does not make two short reverses of a long one.

use super::plan::{Move, end_of, length_of, pose_along};
use tiltyard_geometry::Pose;

/// Metres that a driver reverses gladly. Pricing begins sooner, since a priced path may go a little over.
const ALLOWED: f64 = 14.9;
const LONGEST: f64 = 14.5;

/// How far behind a car is at some point of a path, and what more of it costs.
#[derive(Clone, Copy, Default)]
pub(super) struct Reversing {
    /// For each metre beyond `LONGEST`.
    pub price: f64,
    pub behind: f64,
    /// Whether the path is being followed from its end, so that every move has the other gear.
    pub from_end: bool,
}

impl Reversing {
    pub fn priced(price: f64) -> Self {
        Self {
            price,
            ..Self::default()
        }
    }

    /// Goes on by `moves`, and returns what they cost.
    pub fn drive(&mut self, moves: &[Move]) -> f64 {
        let mut beyond = 0.0;
        for step in moves {
            let back = if self.from_end { 1.0 } else { -1.0 } * step.length;
            beyond += (self.behind + back - self.behind.max(LONGEST)).max(0.0);
            self.behind = (self.behind + back).clamp(0.0, LONGEST);
        }
        self.price * beyond
    }

    /// What a metre more of a stretch in one gear costs, or soon would.
    pub fn rate(self, run: &[Move]) -> f64 {
        let is_priced = run[0].length < 0.0 && length_of(run) > LONGEST - 1.0;
        if is_priced { self.price } else { 0.0 }
    }

    pub fn cost_of(mut self, moves: &[Move]) -> f64 {
        if self.price == 0.0 {
            return 0.0;
        }
        self.drive(moves)
    }
}

pub(super) fn is_long(moves: &[Move]) -> bool {
    Reversing::priced(1.0).cost_of(moves) > ALLOWED - LONGEST
}

/// The pose halfway along each long reverse of a path from `pose`.
pub(super) fn middles(mut pose: Pose, moves: &[Move]) -> Vec<Pose> {
    let mut middles = Vec::new();
    for run in moves.chunk_by(|a, b| a.gear() == b.gear()) {
        if is_long(run) {
            middles.push(pose_along(pose, run, 0.5 * length_of(run)));
        }
        pose = end_of(pose, run);
    }
    middles
}
