//! Bays and rows of them, in standard sizes.

use super::item::{Item, Role, tidy};
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{direction, wrap_angle};
use tiltyard_sim::lot::Rect;

pub(super) const FOOT: f64 = 0.3048;
pub(super) const WALL_THICKNESS: f64 = 0.2;
pub(super) const MOST_IN_ROW: u32 = 200;

pub(super) const STANDARDS: [&str; 3] = ["korea", "uk", "us"];
/// For each standard: a bay's length and width, the same at the roadside, and the aisle's width.
const SIZES: [([f64; 2], [f64; 2], f64); 3] = [
    ([5.0, 2.5], [6.0, 2.0], 6.0),
    ([4.8, 2.4], [6.0, 2.0], 6.0),
    (
        [18.0 * FOOT, 9.0 * FOOT],
        [22.0 * FOOT, 8.0 * FOOT],
        24.0 * FOOT,
    ),
];

pub(super) const SLANTS: [&str; 4] = ["deg90", "deg60", "deg45", "roadside"];
/// For each slant, the degrees between a bay and its aisle.
const DEGREES: [f64; 4] = [90.0, 60.0, 45.0, 0.0];

/// What the bay, row and garage tools make.
#[derive(Clone, Copy, Debug)]
pub(super) struct Options {
    /// Places in `STANDARDS` and `SLANTS`.
    pub standard: usize,
    pub slant: usize,
    pub count: u32,
    /// Whether a second row faces the first across an aisle.
    pub both_sides: bool,
    /// Length and width between the walls.
    pub garage: DVec2,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            standard: 0,
            slant: 0,
            count: 5,
            both_sides: false,
            garage: DVec2::new(6.0, 3.2),
        }
    }
}

impl Options {
    pub fn angle(&self) -> f64 {
        DEGREES[self.slant].to_radians()
    }

    fn size(&self) -> DVec2 {
        let (bay, roadside, _) = SIZES[self.standard];
        tidy(if self.angle() == 0.0 { roadside } else { bay }.into())
    }

    pub fn bay(&self, pose: Pose) -> Item {
        let pose = Pose::at(tidy(pose.position()), wrap_angle(pose.yaw));
        Item::rect(Role::Bay, Rect::new(pose, self.size().x, self.size().y))
    }

    /// From one bay to the next, along the aisle.
    pub fn pitch(&self) -> f64 {
        if self.angle() == 0.0 {
            self.size().x
        } else {
            self.size().y / direction(self.angle()).y
        }
    }

    /// Bays on the left of the aisle's edge that begins at `edge`.
    pub fn row(&self, edge: Pose, count: u32) -> Vec<Item> {
        let (half, axis) = (self.size() / 2.0, direction(self.angle()));
        // The first bay's corner touches the edge, and its other corner stands over the edge's start.
        let first = DVec2::new(half.dot(axis), half.x * axis.y + half.y * axis.x);
        let aisle = SIZES[self.standard].2;
        let mut bays = Vec::new();
        let mut line_up = |across: f64, turn: f64| {
            for index in 0..count {
                let along = first.x + f64::from(index) * self.pitch();
                let centre = edge.to_world(DVec2::new(along, across));
                bays.push(self.bay(Pose::at(centre, edge.yaw + turn)));
            }
        };
        line_up(first.y, self.angle());
        if self.both_sides {
            line_up(-aisle - first.y, -self.angle());
        }
        bays
    }
}
