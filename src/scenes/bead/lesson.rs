//! The numbers behind the motion, and the three challenges.

use super::BeadScene;
use super::kind::{DRAG, RESTITUTION};
use crate::frame::param::Params;
use crate::frame::text::fixed;
use crate::scenes::Formula;
use glam::DVec2;
use tiltyard_geometry::DT;
use tiltyard_sim::beads::single::Single;
use tiltyard_sim::beads::{Bead, Beads};

/// How near the ceiling, in metres, the toss of the third challenge must turn.
const NEAR_MISS: f64 = 0.15;

/// Of the lone bead, or of a crowd's centre of mass. Energies are for each kilogram.
pub(super) struct Energy {
    pub height: f64,
    pub kinetic: f64,
    pub potential: f64,
}

impl BeadScene {
    /// Height is counted from a bead on the floor, and potential from the lowest place in the box.
    pub(super) fn energy(&self, params: &Params) -> Energy {
        let (centre, kinetic) = self.beads.bulk();
        let inset = match &self.beads {
            Beads::Single(lone) => lone.bead.radius,
            Beads::Crowd(_) => 0.0,
        };
        let gravity = self.plumb.gravity(params);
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

    pub(super) fn live_formulas(&self, params: &Params) -> Vec<Formula> {
        let bead = self.beads.get(self.followed.unwrap_or(0));
        let [y, before, vy] = [bead.position.y, bead.before.y, bead.velocity.y];
        let (gravity, drag) = (self.plumb.gravity(params).y, params.number(&DRAG));
        let (restitution, approach) = (params.number(&RESTITUTION), self.impacts[0].0.speed);
        let Energy {
            kinetic, potential, ..
        } = self.energy(params);
        let two = |value: f64| fixed(value, 2);
        let formula = |key: &str, symbols, live| Formula {
            meaning: tr!(key),
            symbols,
            live,
        };
        vec![
            formula(
                "bead.formula.velocity",
                "v ≈ (y₁ − y₀) / Δt",
                format!(
                    "({} − {}) m / (1/60) s = {} m/s",
                    fixed(y, 3),
                    fixed(before, 3),
                    two((y - before) / DT)
                ),
            ),
            formula(
                "bead.formula.acceleration",
                "a = g − k·v",
                format!(
                    "{} − {} × ({}) = {} m/s²",
                    two(gravity),
                    two(drag),
                    two(vy),
                    two(gravity - drag * vy)
                ),
            ),
            formula(
                "bead.formula.bounce",
                "v′ = e·v",
                format!(
                    "{} × {} m/s = {} m/s",
                    two(restitution),
                    two(approach),
                    two(restitution * approach)
                ),
            ),
            formula(
                "bead.formula.energy",
                "E / m = (½v² + ¼ω²r²) + g·h",
                format!(
                    "{} + {} = {} J/kg",
                    two(kinetic),
                    two(potential),
                    two(kinetic + potential)
                ),
            ),
        ]
    }
}

pub(super) fn resting_place(bead: &Bead) -> String {
    let [x, y] = bead.position.to_array().map(|value| fixed(value, 1));
    tr!("bead.say.rest", x = x, y = y)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Challenges {
    pub met: [bool; 3],
    /// The sides of the box that the bead has hit since it was shot.
    sides_hit: Option<[bool; 4]>,
    /// Whether it is still rising from a shot in the lower half of the box.
    rising: bool,
}

impl Challenges {
    pub fn caught(&mut self) {
        (self.sides_hit, self.rising) = (None, false);
    }

    pub fn shot(&mut self, bead: &Bead, size: DVec2) {
        self.sides_hit = Some([false; 4]);
        self.rising = bead.velocity.y > 0.0 && bead.position.y < 0.5 * size.y;
    }

    pub fn watch(&mut self, lone: &Single, size: DVec2, gravity: DVec2) {
        let bead = &lone.bead;
        let hit = lone.sides_hit;
        if let Some(sides) = &mut self.sides_hit {
            *sides = std::array::from_fn(|side| sides[side] || hit[side]);
            self.met[0] |= *sides == [true; 4];
        }
        let under_ceiling = |gap: f64| size.y - bead.position.y - bead.radius < gap;
        if lone.is_asleep() {
            self.met[1] |= under_ceiling(1e-3) && gravity.y > 0.0;
            self.sides_hit = None;
        }
        self.rising &= !hit[3];
        if self.rising && bead.velocity.y <= 0.0 {
            self.met[2] |= under_ceiling(NEAR_MISS);
            self.rising = false;
        }
    }
}
