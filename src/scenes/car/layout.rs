//! What a file keeps of the car scene: the start, and any slalom course.

use super::params::{Preset, WHEELBASE};
use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::ops::RangeInclusive;
use tiltyard_geometry::limits::{Cause, Checked, at_most, each, pair, range, refuse};
use tiltyard_geometry::{Bounds, Pose};

/// The marked field, from the origin.
pub(super) const FIELD: DVec2 = dvec2(42.7, 24.0);
/// Metres from the origin within which a file may put things.
const COORDINATES: RangeInclusive<f64> = -10_000.0..=10_000.0;
pub(super) const CONE_RADIUS: f64 = 0.25;
/// From a cone to the far side of its gate.
pub(super) const GATE_WIDTH: f64 = 6.0;
/// The usual distance from one cone to the next, and from the end ones to the lines.
pub(crate) const CONE_PITCH: f64 = 11.0;
const MOST_CONES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layout {
    /// The middle of the rear axle.
    pub start: Pose,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub course: Option<Course>,
}

impl Layout {
    pub(super) fn of(preset: Preset) -> Self {
        let cone = |index| dvec2(19.0 + CONE_PITCH * f64::from(index), FIELD.y / 2.0);
        Self::through(
            (0..6)
                .filter(|_| preset == Preset::Cones)
                .map(cone)
                .collect(),
        )
    }

    /// A slalom through `cones`, which are in order of x. With none, the open field.
    pub fn through(cones: Vec<DVec2>) -> Self {
        let (Some(first), Some(last)) = (cones.first(), cones.last()) else {
            let start = Pose::at((FIELD - DVec2::X * WHEELBASE.default) / 2.0, 0.0);
            return Self {
                start,
                course: None,
            };
        };
        let (start_line, finish_line) = (first.x - CONE_PITCH, last.x + CONE_PITCH);
        Self {
            start: Pose::new(start_line - 4.5, first.y, 0.0),
            course: Some(Course {
                start_line,
                finish_line,
                cones,
            }),
        }
    }

    pub fn cones(&self) -> &[DVec2] {
        self.course.as_ref().map_or(&[], |course| &course.cones)
    }

    pub fn bounds(&self) -> Bounds {
        field(self.course.as_ref())
    }

    pub fn check(&self) -> Checked {
        range("layout.start.x", self.start.x, COORDINATES)?;
        range("layout.start.y", self.start.y, COORDINATES)?;
        range("layout.start.yaw", self.start.yaw, COORDINATES)?;
        self.course.as_ref().map_or(Ok(()), Course::check)
    }
}

/// The marked ground, which grows to hold a course.
pub(super) fn field(course: Option<&Course>) -> Bounds {
    let Some(course) = course else {
        return Bounds::new(DVec2::ZERO, FIELD);
    };
    let ends = Bounds::new(
        dvec2(course.start_line - 8.0, 0.0),
        dvec2(course.finish_line + 12.0, FIELD.y),
    );
    (course.cones.iter()).fold(ends, |all, &cone| {
        all.union(Bounds::new(cone, cone).padded(GATE_WIDTH))
    })
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Course {
    /// The x of each line.
    pub start_line: f64,
    pub finish_line: f64,
    /// In order of x. The first is passed on its left, which is the side of greater y.
    pub cones: Vec<DVec2>,
}

impl Course {
    pub fn check(&self) -> Checked {
        at_most("layout.course.cones", self.cones.len(), MOST_CONES)?;
        range("layout.course.startLine", self.start_line, COORDINATES)?;
        range("layout.course.finishLine", self.finish_line, COORDINATES)?;
        let before = Cell::new(self.start_line);
        let follows = |place, x| {
            if x > before.replace(x) {
                Ok(())
            } else {
                refuse(place, Cause::OutOfOrder)
            }
        };
        each("layout.course.cones", &self.cones, |&cone| {
            pair("", cone, COORDINATES)?;
            follows("", cone.x)
        })?;
        follows("layout.course.finishLine", self.finish_line)
    }
}

/// 1 where the gate lies to the left of cone `index`, and −1 where it lies to the right.
pub(super) fn gate_side(index: usize) -> f64 {
    [1.0, -1.0][index % 2]
}
