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
/// The impulse left on a contact that bounced. If it closes again at once it may be under load,
/// and must then push steadily instead of rattling.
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

    /// Changes its motion `time` into the substep, by putting it where that motion would have begun.
    /// The change is over at once, so it goes into `earlier` too, and no warm start repeats it.
    pub fn strike(&mut self, earlier: &mut f32x4, change: f32x4, time: f32) {
        self.place -= change * f32x4::from_array([time, time, 0.0, 0.0]);
        self.motion += change;
        *earlier += change;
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
    /// See [`loss`].
    pub loss: f32,
    /// A slower approach does not bounce, but begins a lasting contact.
    pub bounce_speed: f32,
    /// The same for a contact that already pushes, or has just bounced.
    pub loaded_bounce_speed: f32,
    /// The middle of the box.
    pub origin: DVec2,
}

impl Substep {
    pub fn new(physics: &Physics, substeps: u32, count: usize, radius: f32, origin: DVec2) -> Self {
        let gravity = physics.gravity.as_vec2();
        let seconds = DT as f32 / substeps as f32;
        let (restitution, loss) = (physics.restitution as f32, loss(physics));
        // A deep pile of dull beads must give up hops of an eighth of a radius, or it would rattle.
        // Fewer or livelier beads need to give up less, and with no loss nothing ever settles.
        let hop = 0.5 * (gravity.length() * radius).sqrt();
        let depth = (count as f32 / 1000.0).sqrt();
        let fresh = loss.sqrt() * (0.01 + hop * depth.min(1.0));
        // A contact under load must outlast the tremors of the pile, however lively its beads are.
        let dullness = (1.0 - restitution) / (restitution * restitution).max(0.01);
        let loaded = (4.0 * loss.sqrt().sqrt() + 30.0 * dullness * dullness) * (0.01 + hop * depth);
        let [bounce_speed, loaded_bounce_speed] = match loss > 0.0 {
            true => [fresh, loaded],
            false => [f32::NEG_INFINITY; 2],
        };
        Self {
            seconds,
            fall: gravity * seconds,
            restitution,
            friction: physics.friction as f32,
            rolling: physics.rolling as f32,
            loss,
            bounce_speed,
            loaded_bounce_speed,
            origin,
        }
    }

    pub fn gravity(&self) -> DVec2 {
        (self.fall / self.seconds).as_dvec2()
    }

    pub fn impact(&self, at: Vec2, speed: f32, on_surface: bool) -> Impact {
        Impact {
            position: self.origin + at.as_dvec2(),
            speed: speed.into(),
            on_surface,
        }
    }
}

/// Roughly the share of its energy that an impact, and the flight before it, take away.
pub(super) fn loss(physics: &Physics) -> f32 {
    let Physics {
        restitution,
        friction,
        drag,
        ..
    } = *physics;
    (1.0 - restitution * restitution + friction + 0.1 * drag).min(1.0) as f32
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
