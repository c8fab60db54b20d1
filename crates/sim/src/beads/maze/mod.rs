//! A maze is a box laid flat, on which one bead rolls to a goal. It is won by tilting the board, or
//! by shooting the bead as in mini-golf.

mod ball;
pub mod daily;
mod game;
mod gate;
pub mod map;
#[cfg(test)]
mod tests;

pub use ball::{Ball, GRAVITY, Material, ROLLING_SHARE};
pub use game::{Board, Ending, Fate, Game, Happened, STEEPEST};
pub use gate::Gate;

use super::layout::FARTHEST;
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use tiltyard_geometry::limits::{Cause, Checked, at_most, each, pair, range, refuse, within};

const BEAD_RADII: RangeInclusive<f64> = 0.02..=100.0;
pub const MOST_SHOTS: u32 = 99;
/// In seconds or in shots.
pub const MOST_PAR: u32 = 3600;
const RADII: RangeInclusive<f64> = 0.01..=200.0;
const MOST_HOLES: usize = 500;
const MOST_GEMS: usize = u128::BITS as usize;
const MOST_BUMPERS: usize = 200;
const MOST_GATES: usize = 50;

/// What a maze has besides its layout's box, walls and pegs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Maze {
    /// Where it starts, and its size.
    pub bead: Disc,
    pub goal: Disc,
    /// The seconds that earn a star, or the shots where there are `shots`.
    #[serde(default = "usual_par")]
    pub par: u32,
    /// How many shots the bead may take. With 0, the board is tilted instead.
    #[serde(default)]
    pub shots: u32,
    #[serde(default)]
    pub holes: Vec<Disc>,
    #[serde(default)]
    pub gems: Vec<DVec2>,
    #[serde(default)]
    pub bumpers: Vec<Disc>,
    #[serde(default)]
    pub gates: Vec<Gate>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Disc {
    pub at: DVec2,
    pub radius: f64,
}

fn usual_par() -> u32 {
    Maze::USUAL_PAR
}

impl Disc {
    pub const fn new(at: DVec2, radius: f64) -> Self {
        Self { at, radius }
    }

    fn check(&self) -> Checked {
        pair("at", self.at, -FARTHEST..=FARTHEST)?;
        range("radius", self.radius, RADII)
    }
}

impl Maze {
    pub const USUAL_PAR: u32 = 30;
    /// The usual radii of things, as multiples of the bead's.
    pub const GOAL: f64 = 1.6;
    pub const HOLE: f64 = 1.4;
    pub const BUMPER: f64 = 1.4;
    pub const GEM: f64 = 0.75;
    /// Half the thickness of a wall, a gate and the rim, likewise.
    pub const WALL: f64 = 0.35;

    pub fn new(bead: Disc, goal: Disc) -> Self {
        Self {
            bead,
            goal,
            par: usual_par(),
            shots: 0,
            holes: Vec::new(),
            gems: Vec::new(),
            bumpers: Vec::new(),
            gates: Vec::new(),
        }
    }

    /// Whether it is won by shooting.
    pub fn is_golf(&self) -> bool {
        self.shots > 0
    }

    /// How far a wall, a gate or the rim reaches from its middle line.
    pub fn half_wall(&self) -> f64 {
        Self::WALL * self.bead.radius
    }

    /// `size` is the box's.
    pub(super) fn check(&self, size: DVec2) -> Checked {
        let widest = BEAD_RADII.end().min(size.min_element() / 4.0);
        let radii = *BEAD_RADII.start()..=widest;
        range("bead.radius", self.bead.radius, radii)?;
        for (place, disc) in [("bead", self.bead), ("goal", self.goal)] {
            within(place, disc.check())?;
            if disc.at.min_element() < 0.0 || disc.at.cmpgt(size).any() {
                return refuse(place, Cause::BadArea);
            }
        }
        range("par", self.par.into(), 1.0..=MOST_PAR.into())?;
        range("shots", self.shots.into(), 0.0..=MOST_SHOTS.into())?;
        at_most("holes", self.holes.len(), MOST_HOLES)?;
        at_most("gems", self.gems.len(), MOST_GEMS)?;
        at_most("bumpers", self.bumpers.len(), MOST_BUMPERS)?;
        at_most("gates", self.gates.len(), MOST_GATES)?;
        each("holes", &self.holes, Disc::check)?;
        each("gems", &self.gems, |&at| pair("", at, -FARTHEST..=FARTHEST))?;
        each("bumpers", &self.bumpers, Disc::check)?;
        each("gates", &self.gates, Gate::check)
    }
}
