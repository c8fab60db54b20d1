//! Watches a single bead for the three challenges.

use glam::DVec2;
use tiltyard_sim::beads::Bead;
use tiltyard_sim::beads::single::Single;

/// How near the ceiling, in metres, the toss of the third challenge must turn.
const NEAR_MISS: f64 = 0.15;

#[derive(Clone, Copy, Default)]
pub(crate) struct Challenges {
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

    pub fn watch(&mut self, single: &Single, size: DVec2, gravity: DVec2) {
        let bead = &single.bead;
        let hit = single.sides_hit;
        if let Some(sides) = &mut self.sides_hit {
            *sides = std::array::from_fn(|side| sides[side] || hit[side]);
            self.met[0] |= *sides == [true; 4];
        }
        let under_ceiling = |gap: f64| size.y - bead.position.y - bead.radius < gap;
        if single.is_asleep() {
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
