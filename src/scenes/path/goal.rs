//! What makes a layout a puzzle: vehicles to bring to the road's end, and what lies on the way.

use super::layout::{COORDINATES, MAX_OBSTACLES, RADII};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use tiltyard_geometry::limits::{Checked, at_most, each, pair, range};
use tiltyard_geometry::math::cos;
use tiltyard_geometry::polygon::nearest_on_segment;

const MAX_VEHICLES: f64 = 8.0;
/// Half of a wall's thickness, in metres.
pub(crate) const WALL_RADIUS: f64 = 0.3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Goal {
    /// All of them must arrive in one trip.
    pub vehicles: u32,
    /// The time that earns a star, from the first move.
    pub seconds: u32,
    #[serde(default)]
    pub gems: Vec<DVec2>,
    #[serde(default)]
    pub walls: Vec<Wall>,
    #[serde(default)]
    pub patrols: Vec<Patrol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wall {
    pub from: DVec2,
    pub to: DVec2,
    /// Makes it a door, which opens once a vehicle has been here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<DVec2>,
}

/// A disc that swings to and fro. It sets off with the vehicles, so the same road gives the same trip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Patrol {
    pub from: DVec2,
    pub to: DVec2,
    pub radius: f64,
    /// Seconds there and back.
    pub period: f64,
}

impl Goal {
    pub fn check(&self) -> Checked {
        let place = |name, point| pair(name, point, COORDINATES);
        range("vehicles", self.vehicles.into(), 1.0..=MAX_VEHICLES)?;
        range("seconds", self.seconds.into(), 1.0..=3600.0)?;
        at_most("gems", self.gems.len(), MAX_OBSTACLES)?;
        at_most("walls", self.walls.len(), MAX_OBSTACLES)?;
        at_most("patrols", self.patrols.len(), MAX_OBSTACLES)?;
        each("gems", &self.gems, |&gem| place("", gem))?;
        each("walls", &self.walls, |wall| {
            place("from", wall.from)?;
            place("to", wall.to)?;
            place("key", wall.key.unwrap_or_default())
        })?;
        each("patrols", &self.patrols, |patrol| {
            place("from", patrol.from)?;
            place("to", patrol.to)?;
            range("radius", patrol.radius, RADII)?;
            range("period", patrol.period, 0.5..=600.0)
        })
    }
}

impl Wall {
    /// From its face.
    pub fn distance(&self, point: DVec2) -> f64 {
        nearest_on_segment(point, self.from, self.to).distance(point) - WALL_RADIUS
    }
}

impl Patrol {
    pub fn centre(&self, seconds: f64) -> DVec2 {
        let share = (1.0 - cos(TAU * seconds / self.period)) / 2.0;
        self.from.lerp(self.to, share)
    }
}
