//! The layouts that the editor opens, behind one face.

use super::item::{Item, Role};
use super::sheet::Sheet;
use super::tools::Tool;
use super::{bead, lot, path, slalom};
use crate::frame::errors::Worded;
use crate::frame::json;
use crate::frame::param::Params;
use crate::scenes::car::Layout as SlalomLayout;
use crate::scenes::parking;
use crate::scenes::path::layout::Layout as PathLayout;
use glam::DVec2;
use serde_json::Value;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::Pose;
use tiltyard_sim::beads::layout::Layout as BeadLayout;
use tiltyard_sim::lot::{Lot, Rect};
use tiltyard_vehicle::car::Vehicle;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Layout {
    /// With the car that is to park there.
    Lot(Box<Lot>, Vehicle),
    Bead(BeadLayout),
    Path(PathLayout),
    Slalom(SlalomLayout),
}

pub(super) fn upright(bounds: Bounds) -> Rect {
    let size = bounds.size();
    Rect::new(Pose::at(bounds.centre(), 0.0), size.x, size.y)
}

/// The settings of a scene that reaches from the origin to `size`.
pub(super) fn world(size: DVec2) -> Item {
    Item::rect(Role::World, upright(Bounds::new(DVec2::ZERO, size)))
}

impl Layout {
    pub fn read(scene: &str, value: &Value, params: &Params) -> Result<Self, String> {
        let layout = match scene {
            "bead" => Self::Bead(json::read("layout", value)?),
            "path" => Self::Path(json::read("layout", value)?),
            "car" => Self::Slalom(json::read("layout", value)?),
            _ => {
                let lot: Lot = json::read("layout", value)?;
                let vehicle = parking::vehicle(&lot, params);
                Self::Lot(Box::new(lot), vehicle)
            }
        };
        layout.check()?;
        Ok(layout)
    }

    pub fn write(&self) -> Value {
        match self {
            Self::Lot(lot, _) => json::write(lot),
            Self::Bead(layout) => json::write(layout),
            Self::Path(layout) => json::write(layout),
            Self::Slalom(layout) => json::write(layout),
        }
    }

    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::Lot(lot, _) => lot.check().map_err(|e| e.worded()),
            Self::Bead(layout) => layout.check().map_err(|e| e.worded()),
            Self::Path(layout) => layout.check().map_err(|e| e.worded()),
            Self::Slalom(layout) => layout.check().map_err(|e| e.worded()),
        }
    }

    pub fn sheet(&self) -> Sheet {
        Sheet::new(match self {
            Self::Lot(lot, vehicle) => lot::items(lot, vehicle),
            Self::Bead(layout) => bead::items(layout),
            Self::Path(layout) => path::items(layout),
            Self::Slalom(layout) => slalom::items(layout.cones()),
        })
    }

    /// What this layout becomes with the items of `sheet`, if that is allowed.
    pub fn with(&self, sheet: &Sheet) -> Result<Self, String> {
        let layout = match self {
            Self::Lot(lot, car) => Self::Lot(Box::new(lot::assemble(lot, car, sheet)), *car),
            Self::Bead(layout) => Self::Bead(bead::assemble(layout, sheet)),
            Self::Path(layout) => Self::Path(path::assemble(layout, sheet)),
            Self::Slalom(layout) => Self::Slalom(slalom::assemble(layout, sheet)),
        };
        layout.check()?;
        Ok(layout)
    }

    pub fn blank(&self) -> Sheet {
        Sheet::new(match self {
            Self::Lot(_, vehicle) => lot::blank(vehicle),
            Self::Bead(layout) => vec![world(layout.size)],
            Self::Path(layout) => vec![world(layout.size)],
            Self::Slalom(_) => slalom::items(&[]),
        })
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Lot(lot, car) => lot.bounds().union(Bounds::around(&car.body(lot.start))),
            Self::Bead(layout) => layout.bounds(),
            Self::Path(layout) => Bounds::new(DVec2::ZERO, layout.size),
            Self::Slalom(layout) => layout.bounds(),
        }
    }

    /// The place to open on, in a layout whose cars are too small to work with if all of it shows.
    pub fn heart(&self) -> Option<DVec2> {
        match self {
            Self::Lot(lot, _) => {
                let bay = lot.target.bay.centre();
                Some(bay.move_towards(bay.midpoint(lot.start.position()), 11.0))
            }
            Self::Slalom(layout) => layout.cones().first().copied(),
            _ => None,
        }
    }

    pub fn tools(&self) -> &'static [Tool] {
        use Tool::*;
        match self {
            Self::Lot(..) => &[
                Select, Wall, Garage, Target, Start, Bay, Row, Car, Pillar, Kerb, Block, Footpath,
                Lane, Ground, Mark, Event, Marquee, Tape,
            ],
            Self::Bead(_) => &[Select, ThinWall, Peg, Source, Marquee, Tape],
            Self::Path(_) => &[Select, Road, Boulder, Marquee, Tape],
            Self::Slalom(_) => &[Select, Cone, Marquee, Tape],
        }
    }
}
