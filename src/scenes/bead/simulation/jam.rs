//! Notices when beads have arched over an outlet, as real ones with friction do.

use super::BeadSimulation;
use tiltyard_geometry::TICK_RATE;
use tiltyard_sim::beads::Bead;

/// It takes a pass over the beads, so it is done only once in so many ticks.
const INTERVAL: u32 = 30;

impl BeadSimulation {
    pub(crate) fn is_jammed(&self) -> bool {
        self.stuck_for >= TICK_RATE
    }

    pub(super) fn watch_for_jam(&mut self) {
        if self.tick.is_multiple_of(INTERVAL) {
            self.stuck_for = if self.is_stuck() {
                self.stuck_for + INTERVAL
            } else {
                0
            };
        }
    }

    /// Whether upright gravity leaves beads still above a histogram, or in an hourglass's neck.
    fn is_stuck(&self) -> bool {
        let gravity = self.gravity.vector(&self.params);
        let bins = self.layout.histogram.filter(|_| gravity.y < 0.0);
        if gravity.y.abs() <= 2.0 * gravity.x.abs() || (bins.is_none() && self.neck.is_none()) {
            return false;
        }
        let is_held_up = |bead: &Bead| {
            // A full bin's heap stands a little above it.
            bins.is_some_and(|bins| bead.position.y > 1.5 * bins.area.max.y)
                || self.neck.is_some_and(|neck| neck.contains(bead.position))
        };
        let (mut held_up, mut moving) = (false, false);
        self.beads.each(|_, bead| {
            held_up |= is_held_up(&bead);
            moving |= bead.velocity.length_squared() > 0.01 * gravity.y.abs() * bead.radius;
        });
        held_up && !moving && self.controls.aim.is_none()
    }
}
