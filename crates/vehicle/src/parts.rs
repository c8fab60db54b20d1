//! Says which parts of a vehicle an obstacle can meet, by its height.

use crate::car::Vehicle;
use glam::DVec2;
use tiltyard_geometry::polygon::gap;
use tiltyard_geometry::{Bounds, Pose};

/// How far from its axle a tyre of 32 cm radius meets a 12 cm step.
pub(crate) const TYRE_REACH: f64 = 0.25;
/// From front to back.
const MIRROR_DEPTH: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Height {
    /// It stops the wheels, and the bumpers pass over it.
    Low,
    /// It stops the body, and the mirrors pass over it.
    Medium,
    #[default]
    Tall,
}

impl Height {
    /// What has no stated height stops everything.
    pub fn of(metres: Option<f64>) -> Self {
        match metres {
            Some(metres) if metres <= 0.15 => Self::Low,
            Some(metres) if metres < 0.9 => Self::Medium,
            _ => Self::Tall,
        }
    }
}

/// Rectangles in the rear axle's frame.
#[derive(Clone, Copy, Debug)]
pub struct Parts<T = Bounds> {
    /// One rectangle round all four, so nothing is straddled. A planner with nothing low leaves it out.
    pub wheels: Option<T>,
    pub body: T,
    /// One rectangle from tip to tip.
    pub mirrors: Option<T>,
}

impl<T> Parts<T> {
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Parts<U> {
        Parts {
            wheels: self.wheels.as_ref().map(&change),
            body: change(&self.body),
            mirrors: self.mirrors.as_ref().map(&change),
        }
    }

    /// Those that something of this height can meet.
    pub fn meeting(&self, height: Height) -> impl Iterator<Item = &T> {
        let lowest = self.wheels.as_ref().filter(|_| height == Height::Low);
        let mirrors = self.mirrors.as_ref().filter(|_| height == Height::Tall);
        std::iter::once(lowest.unwrap_or(&self.body)).chain(mirrors)
    }
}

impl Parts {
    /// Holds them all.
    pub fn bounds(&self) -> Bounds {
        self.mirrors.map_or(self.body, |it| it.union(self.body))
    }

    /// The corners of each, with the rear axle at `pose`.
    pub fn at(&self, pose: Pose) -> Parts<[DVec2; 4]> {
        let heading = pose.heading();
        self.map(|part| {
            part.corners()
                .map(|it| pose.position() + heading.rotate(it))
        })
    }
}

impl Parts<[DVec2; 4]> {
    /// The distance to a polygon of this height; 0 if they overlap.
    pub fn gap(&self, polygon: &[DVec2], height: Height) -> f64 {
        (self.meeting(height)).fold(f64::INFINITY, |least, shape| least.min(gap(shape, polygon)))
    }
}

impl Vehicle {
    pub fn parts(&self) -> Parts {
        let body = self.outline();
        let between = |[back, front]: [f64; 2], width: f64| {
            Bounds::new(
                DVec2::new(back, -width / 2.0),
                DVec2::new(front, width / 2.0),
            )
        };
        let tyres =
            [-TYRE_REACH, self.wheelbase + TYRE_REACH].map(|x| x.clamp(body.min.x, body.max.x));
        Parts {
            wheels: Some(between(tyres, self.width)),
            body,
            mirrors: (self.mirrors).map(|it| {
                between(
                    [it.at - MIRROR_DEPTH / 2.0, it.at + MIRROR_DEPTH / 2.0],
                    it.width,
                )
            }),
        }
    }

    /// The corners of each part that something of this height can meet.
    pub fn shapes(&self, pose: Pose, height: Height) -> Vec<[DVec2; 4]> {
        self.parts().at(pose).meeting(height).copied().collect()
    }

    /// The distance from the vehicle at `pose` to a polygon of this height; 0 if they overlap.
    pub fn gap(&self, pose: Pose, polygon: &[DVec2], height: Height) -> f64 {
        self.parts().at(pose).gap(polygon, height)
    }
}
