//! Defines a bead as the solver holds it, and the constants of its contacts.

use crate::beads::{Impact, Physics};
use glam::{DVec2, Vec2};
use tiltyard_geometry::DT;
use wide::f32x4;

/// The share of an overlap that a contact opens in a substep.
pub(super) const RECOVERY: f32 = 0.01;
/// The share of its impulse that a contact forgets in a substep. Stiffness goes with `RECOVERY`
/// over this. The nearer that is to 1, the longer a deep pile rings; past 1 it is unstable.
pub(super) const DECAY: f32 = 0.021;
/// The impulse left on a contact that bounced. If it closes again at once it is under load, and
/// must push steadily instead of rattling.
pub(super) const JUST_STRUCK: f32 = 1e-12;

/// Half a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Body {
    /// x, y, radius and inverse mass, which is 0 while it is held.
    pub place: f32x4,
    /// Velocity, the rim's speed, and 0.
    pub motion: f32x4,
}

impl Body {
    pub fn position(&self) -> Vec2 {
        Vec2::from_slice(self.place.as_array())
    }

    pub fn velocity(&self) -> Vec2 {
        Vec2::from_slice(self.motion.as_array())
    }

    pub fn radius(&self) -> f32 {
        self.place.as_array()[2]
    }

    pub fn inverse_mass(&self) -> f32 {
        self.place.as_array()[3]
    }

    pub fn spin(&self) -> f32 {
        self.motion.as_array()[2]
    }

    pub fn set_position(&mut self, position: Vec2) {
        position.write_to_slice(self.place.as_mut_array());
    }

    pub fn set_velocity(&mut self, velocity: Vec2) {
        velocity.write_to_slice(self.motion.as_mut_array());
    }
}

/// What all the substeps of a tick share.
#[derive(Clone, Copy)]
pub(super) struct Substep {
    pub seconds: f32,
    /// The change of velocity that gravity makes in one.
    pub fall: Vec2,
    pub restitution: f32,
    pub friction: f32,
    pub rolling: f32,
    /// A slower approach does not bounce.
    pub bounce_speed: f32,
    /// The middle of the box.
    pub origin: DVec2,
}

impl Substep {
    pub fn new(physics: &Physics, substeps: u32, radius: f32, origin: DVec2) -> Self {
        let gravity = physics.gravity.as_vec2();
        let seconds = DT as f32 / substeps as f32;
        Self {
            seconds,
            fall: gravity * seconds,
            restitution: physics.restitution as f32,
            friction: physics.friction as f32,
            rolling: physics.rolling as f32,
            // Enough to hop an eighth of a radius.
            bounce_speed: 0.01 + 0.5 * (gravity.length() * radius).sqrt(),
            origin,
        }
    }

    pub fn impact(&self, at: Vec2, speed: f32, on_surface: bool) -> Impact {
        Impact {
            position: self.origin + at.as_dvec2(),
            speed: speed.into(),
            on_surface,
        }
    }
}

/// The change of motion that impulses along `normal`, across it and against rolling give a unit mass.
pub(super) fn change(normal: Vec2, [push, tangential, torque]: [f32; 3]) -> f32x4 {
    let velocity = normal * push + normal.perp() * tangential;
    f32x4::from_array([velocity.x, velocity.y, 2.0 * (torque - tangential), 0.0])
}

pub(super) fn clamp_abs(value: f32, limit: f32) -> f32 {
    if value < -limit {
        -limit
    } else if value > limit {
        limit
    } else {
        value
    }
}
