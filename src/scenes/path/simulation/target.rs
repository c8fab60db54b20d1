//! The target that vehicles seek or flee. It roams by itself until the person takes it.

use glam::{DVec2, dvec2};
use tiltyard_geometry::digest::Digest;
use tiltyard_geometry::math::{cos, direction, sin};
use tiltyard_geometry::{DT, TICK_RATE};
use tiltyard_sim::steering::Mover;

/// Ticks that it stays where it was put, and between the hops of one that does not roam.
const REST: u32 = 4 * TICK_RATE;
/// Its figure of eight, as shares of the world's longer and shorter side.
const SWEEP: DVec2 = dvec2(0.34, 0.26);

#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub position: DVec2,
    velocity: DVec2,
    /// Where the person put it.
    placed: Option<DVec2>,
    /// Ticks since it was put down or hopped.
    rested: u32,
    phase: f64,
}

impl Target {
    pub fn new(size: DVec2) -> Self {
        let phase = 0.8;
        Self {
            position: roam(size, phase),
            velocity: DVec2::ZERO,
            placed: None,
            rested: 0,
            phase,
        }
    }

    /// Where it was put, or else where it is.
    pub fn place(&self) -> DVec2 {
        self.placed.unwrap_or(self.position)
    }

    pub fn put(&mut self, place: DVec2) {
        (self.placed, self.rested) = (Some(place), 0);
    }

    /// With a `speed` of 0 it hops from place to place, and once it is put down it stays.
    pub fn step(&mut self, size: DVec2, speed: f64) {
        self.rested += 1;
        if self.rested >= REST {
            self.rested = 0;
            if speed > 0.0 {
                self.placed = None;
            } else {
                self.phase += 2.4;
            }
        }
        let pace = SWEEP
            * dvec2(
                size.max_element() * cos(self.phase),
                size.min_element() * 2.0 * cos(2.0 * self.phase),
            );
        self.phase += speed * DT / pace.length();
        let goal = self.placed.unwrap_or(roam(size, self.phase));
        let most = if self.placed.is_none() && speed > 0.0 {
            1.5 * speed
        } else {
            3.0 * size.max_element()
        };
        let velocity = ((goal - self.position) * 15.0).clamp_length_max(most);
        self.position += velocity * DT;
        // At rest it keeps a trace of its last velocity, by which a formation knows which way it faces.
        if velocity.length() > 1e-3 {
            self.velocity = velocity;
        } else {
            self.velocity = self.velocity.clamp_length_max(1e-3);
        }
    }

    pub fn mover(&self) -> Mover {
        Mover {
            position: self.position.as_vec2(),
            velocity: self.velocity.as_vec2(),
        }
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.point(self.position);
        digest.number(self.phase);
    }
}

fn roam(size: DVec2, phase: f64) -> DVec2 {
    let figure = SWEEP * dvec2(sin(phase), sin(2.0 * phase));
    size * (0.5
        + if size.x >= size.y {
            figure
        } else {
            figure.perp()
        })
}

/// What an interposing vehicle shields. It circles the world slowly.
pub(crate) fn ward(size: DVec2, seconds: f64) -> Mover {
    const TURN_RATE: f64 = 0.2;
    let spoke = direction(3.5 + TURN_RATE * seconds) * 0.38;
    Mover {
        position: (size * (0.5 + spoke)).as_vec2(),
        velocity: (size * spoke.perp() * TURN_RATE).as_vec2(),
    }
}
