//! Bays, rows of them and the cars that stand in them, in standard sizes.

use super::item::{Item, Role};
use super::shape::rounded;
use crate::ui::units::Units;
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{direction, wrap_angle};
use tiltyard_sim::lot::{EventKind, Lot, Rect};
use tiltyard_vehicle::car::Vehicle;

pub(super) const WALL_THICKNESS: f64 = 0.2;
pub(super) const MOST_IN_ROW: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standard {
    Korea,
    Uk,
    Us,
}

impl Standard {
    /// A bay's length and width, the same at the roadside, and the aisle's width.
    fn sizes(self) -> ([f64; 2], [f64; 2], f64) {
        let foot = Units::Feet.size();
        match self {
            Self::Korea => ([5.0, 2.5], [6.0, 2.0], 6.0),
            Self::Uk => ([4.8, 2.4], [6.0, 2.0], 6.0),
            Self::Us => (
                [18.0 * foot, 9.0 * foot],
                [22.0 * foot, 8.0 * foot],
                24.0 * foot,
            ),
        }
    }
}

/// Each one's value is the degrees between a bay and its aisle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slant {
    Deg90 = 90,
    Deg60 = 60,
    Deg45 = 45,
    Roadside = 0,
}

/// What the bay, row and garage tools make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub standard: Standard,
    pub slant: Slant,
    pub count: u32,
    /// Whether a second row faces the first across an aisle.
    pub both_sides: bool,
    /// Length and width between the walls.
    pub garage: DVec2,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            standard: Standard::Korea,
            slant: Slant::Deg90,
            count: 5,
            both_sides: false,
            garage: DVec2::new(6.0, 3.2),
        }
    }
}

impl Options {
    pub fn angle(&self) -> f64 {
        f64::from(self.slant as u8).to_radians()
    }

    fn size(&self) -> DVec2 {
        let (bay, roadside, _) = self.standard.sizes();
        rounded(if self.angle() == 0.0 { roadside } else { bay }.into())
    }

    pub fn bay(&self, pose: Pose) -> Item {
        let pose = Pose::at(rounded(pose.position()), wrap_angle(pose.yaw));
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
        let aisle = self.standard.sizes().2;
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

/// The body of an ordinary car.
pub(super) fn car_at(middle: Pose) -> Rect {
    Rect::new(middle, 4.4, 1.8)
}

/// The cars that wait in bays to back out. They are road users, and so not among a lot's `cars`.
pub(crate) fn waiting_cars(lot: &Lot) -> impl Iterator<Item = Rect> {
    let bays = lot.events.iter().filter(|it| it.kind == EventKind::BackOut);
    bays.map(|event| car_at(event.at.pose()))
}

/// `bay`, grown where `vehicle` needs it to be a target.
pub(crate) fn grown_to_fit(bay: Rect, vehicle: &Vehicle) -> Rect {
    let least = rounded(DVec2::new(vehicle.length + 0.4, vehicle.width + 0.6));
    Rect::new(bay.pose(), bay.length.max(least.x), bay.width.max(least.y))
}
