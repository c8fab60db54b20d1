//! A solid sphere that rolls without slipping on a board, seen from above.

use glam::{DQuat, DVec2};

pub const GRAVITY: f64 = 9.81;
/// The share of a slope's pull that speeds a solid sphere up. The rest goes into its spin.
pub const ROLLING_SHARE: f64 = 5.0 / 7.0;

/// What a board is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The steady slowing of a rolling ball, in m/s².
    pub resistance: f64,
    /// The share of its speed that it also loses, per second.
    pub drag: f64,
    /// Of its walls.
    pub restitution: f64,
}

impl Material {
    pub const WOOD: Self = Self {
        resistance: 0.08,
        drag: 0.9,
        restitution: 0.3,
    };
    pub const FELT: Self = Self {
        resistance: 0.7,
        drag: 0.6,
        restitution: 0.8,
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ball {
    pub position: DVec2,
    /// The position before the last tick.
    pub before: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    /// How it has turned since the start, with z up from the board. Nothing depends on it.
    pub attitude: DQuat,
}

impl Ball {
    /// √(g·r), in m/s. Limits of speed are multiples of it, so they suit a ball of any size.
    pub fn natural_speed(&self) -> f64 {
        (GRAVITY * self.radius).sqrt()
    }

    /// Rolls for `seconds` under `slope`, the part of gravity along the board in g.
    pub(super) fn roll(&mut self, slope: DVec2, material: &Material, seconds: f64) {
        let push = slope * (ROLLING_SHARE * GRAVITY) - self.velocity * material.drag;
        let velocity = (self.velocity + push * seconds)
            .move_towards(DVec2::ZERO, material.resistance * seconds)
            // Under half a radius a step, so that it cannot pass a wall.
            .clamp_length_max(0.45 * self.radius / seconds);
        let shift = self.velocity.midpoint(velocity) * seconds;
        let shift = shift.clamp_length_max(0.45 * self.radius);
        (self.position, self.velocity) = (self.position + shift, velocity);
        let axis = shift.perp() / (2.0 * self.radius);
        self.attitude = (DQuat::from_xyzw(axis.x, axis.y, 0.0, 1.0) * self.attitude).normalize();
    }

    /// Bounces off a surface that moves at `moving`, and returns the speed of approach.
    pub(super) fn bounce(&mut self, normal: DVec2, moving: DVec2, restitution: f64) -> f64 {
        let approach = (moving - self.velocity).dot(normal).max(0.0);
        // A ball that leans on a wall does not chatter.
        let is_lasting = approach < 0.1 * self.natural_speed();
        let rebound = if is_lasting { 0.0 } else { restitution };
        self.velocity += normal * (approach * (1.0 + rebound));
        approach
    }
}
