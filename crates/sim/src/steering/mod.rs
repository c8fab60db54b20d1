//! Implements Craig Reynolds's steering behaviours, for one vehicle or a hundred thousand.
//!
//! A vehicle is a point of unit mass with a top speed and a force cap. Each behaviour is a function
//! that returns a force and its working; a tick adds the forces by weight and caps the sum.

mod behaviours;
pub mod classic;
mod course;
mod crowd;
mod detour;
mod lanes;
mod neighbours;
#[cfg(test)]
mod tests;

pub use behaviours::{CLEARANCE, WALL_MARGIN, WANDER_RADIUS, flow_at};
pub use course::{Course, Ending};
pub use crowd::{Crowd, Vehicle};
pub use detour::detour;

use glam::{DVec2, Vec2};

/// Seconds in a tick.
const DT: f32 = tiltyard_geometry::DT as f32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Seek,
    Flee,
    Arrive,
    Pursue,
    Evade,
    OffsetPursuit,
    Interpose,
    Wander,
    ObstacleAvoidance,
    Containment,
    PathFollowing,
    FlowField,
    Separation,
    Alignment,
    Cohesion,
    NeighbourAvoidance,
}

impl Behaviour {
    pub const ALL: [Self; 16] = [
        Self::Seek,
        Self::Flee,
        Self::Arrive,
        Self::Pursue,
        Self::Evade,
        Self::OffsetPursuit,
        Self::Interpose,
        Self::Wander,
        Self::ObstacleAvoidance,
        Self::Containment,
        Self::PathFollowing,
        Self::FlowField,
        Self::Separation,
        Self::Alignment,
        Self::Cohesion,
        Self::NeighbourAvoidance,
    ];

    pub const fn uses_target(self) -> bool {
        self as u8 <= Self::Interpose as u8 || matches!(self, Self::FlowField)
    }

    /// Whether it asks at all times for a velocity, to be reached within a tick.
    const fn sets_velocity(self) -> bool {
        use Behaviour::*;
        matches!(
            self,
            Seek | Arrive | Pursue | OffsetPursuit | Interpose | PathFollowing | FlowField
        )
    }
}

/// What every vehicle can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub top_speed: f32,
    /// Per unit mass, so in m/s².
    pub max_force: f32,
    /// How many seconds ahead a vehicle predicts its place on the road.
    pub prediction: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mover {
    pub position: Vec2,
    pub velocity: Vec2,
}

/// All that vehicles steer by in one tick, apart from each other.
#[derive(Clone, Copy)]
pub struct World<'a> {
    /// The world reaches from the origin to this corner.
    pub size: Vec2,
    pub limits: Limits,
    /// By [`Behaviour`].
    pub weights: [f32; 16],
    /// The distance within which vehicles push each other away.
    pub spacing: f32,
    /// The distance within which vehicles see each other.
    pub sight: f32,
    /// The distance within which a vehicle flees or evades the target.
    pub panic: f32,
    pub course: Option<&'a Course>,
    /// Discs, as centre and radius.
    pub obstacles: &'a [(Vec2, f32)],
    pub target: Mover,
    /// What an interposing vehicle shields from the target.
    pub ward: Mover,
    /// Seconds, from any origin.
    pub time: f32,
}

impl World<'_> {
    pub fn uses(&self, behaviour: Behaviour) -> bool {
        let idle = match behaviour {
            Behaviour::PathFollowing => self.course.is_none(),
            Behaviour::ObstacleAvoidance => self.obstacles.is_empty(),
            _ => false,
        };
        self.weights[behaviour as usize] > 0.0 && !idle
    }

    /// The time in which a behaviour tries to reach its desired velocity: one tick, and more when
    /// weights add up to more than one, since together they would overshoot and jitter.
    pub(crate) fn response(&self) -> f32 {
        let setters = Behaviour::ALL
            .into_iter()
            .filter(|&b| b.sets_velocity() && self.uses(b));
        setters
            .map(|b| self.weights[b as usize])
            .sum::<f32>()
            .max(1.0)
            * DT
    }
}

/// How one behaviour came to its force, for one vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Working {
    /// Before its weight.
    pub force: DVec2,
    /// The point that it predicted or felt with.
    pub probe: DVec2,
    /// The point that it steered for, or away from.
    pub goal: DVec2,
    /// The velocity that it wanted, if it works that way.
    pub desired: DVec2,
}

/// The last decision of the vehicle that is being watched.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Decision {
    /// Where it was, and how it moved, when it decided.
    pub position: DVec2,
    pub velocity: DVec2,
    /// By [`Behaviour`], for those in use.
    pub workings: [Option<Working>; 16],
    /// The capped sum.
    pub force: DVec2,
}
