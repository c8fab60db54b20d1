//! What a site check adds to its document. Files have it as `siteCheck`.

use crate::json;
use crate::ui::Error;
use crate::ui::given::Given;
use crate::ui::text::shortened;
use crate::ui::units::Units;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;
use tiltyard_geometry::digest::Digest;
use tiltyard_planner::{Move, Rolling};
use tiltyard_sheet::{Options, Sheet};
use tiltyard_sim::lot::Lot;
use tiltyard_vehicle::car::Vehicle;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Settings {
    /// Metres to keep all round the vehicle.
    pub clearance: f64,
    /// In m/s. With it, the planner steers on the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    pub path: PathSource,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drive: Option<Rc<Drive>>,
    #[serde(skip_serializing_if = "is_plain")]
    pub drawing: Options,
}

fn is_plain(options: &Options) -> bool {
    *options == Options::default()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum PathSource {
    #[default]
    Planned,
    Driven,
}

/// A path that the person drove from the lot's start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drive {
    /// The `fingerprint` of what it was driven on, or last checked against.
    pub site: String,
    /// Each one's length and curvature.
    pub moves: Vec<[f64; 2]>,
}

/// An edit of the settings. Numbers are as they were typed.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Clearance(String),
    Rolling(bool),
    Speed(String),
    Path(PathSource),
    Drive(Rc<Drive>),
    /// Has the drive checked against the site with this fingerprint.
    DriveSite(String),
    Drawing(crate::drawing::Change),
}

/// Its symbol, and its size in m/s.
pub(super) fn speed_unit(units: Units) -> (&'static str, f64) {
    match units {
        Units::Metres => ("km/h", 1.0 / 3.6),
        Units::Feet => ("mph", 0.44704),
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            clearance: Sheet::CLEARANCE,
            speed: None,
            path: PathSource::Planned,
            drive: None,
            drawing: Options::default(),
        }
    }
}

impl Settings {
    const CLEARANCES: [f64; 2] = [0.0, 2.0];
    /// In km/h or mph, and the one that is offered first in each.
    const TYPED_SPEEDS: [f64; 2] = [1.0, 30.0];
    const USUAL_SPEEDS: [f64; 2] = [5.0, 3.0];

    pub fn read(value: &Value) -> Result<Self, Error> {
        let settings: Self = json::read("siteCheck", value)?;
        Given::Number(settings.clearance).number("siteCheck.clearance", Self::CLEARANCES)?;
        if let Some(speed) = settings.speed {
            Given::Number(speed).number("siteCheck.speed", Rolling::SPEEDS)?;
        }
        if let Some(drive) = &settings.drive {
            drive.check().map_err(|cause| cause.at("siteCheck.drive"))?;
        }
        Ok(settings)
    }

    pub fn change(&mut self, change: Change, units: Units) -> Result<(), Error> {
        let (unit, size) = speed_unit(units);
        match change {
            Change::Clearance(text) => {
                let [least, most] = Self::CLEARANCES;
                let metres = units.parse(&text).filter(|it| (least..=most).contains(it));
                let (text, most) = (shortened(&text), units.length(most));
                self.clearance = metres
                    .ok_or_else(|| error!("site.clearance.refused", text = text, most = most))?;
            }
            Change::Rolling(on) => {
                self.speed = on.then(|| Self::USUAL_SPEEDS[units as usize] * size);
            }
            Change::Speed(text) => {
                let bare = text.trim().trim_end_matches(unit);
                self.speed =
                    Some(Given::from(bare).number(&tr!("site.speed"), Self::TYPED_SPEEDS)? * size);
            }
            Change::Drawing(change) => change.apply(&mut self.drawing),
            Change::Path(path) => self.path = path,
            Change::Drive(drive) => (self.drive, self.path) = (Some(drive), PathSource::Driven),
            Change::DriveSite(site) => {
                if let Some(drive) = &mut self.drive {
                    Rc::make_mut(drive).site = site;
                }
            }
        }
        Ok(())
    }

    /// The drive, if that is the chosen path.
    pub fn chosen_drive(&self) -> Option<&Drive> {
        (self.drive.as_deref()).filter(|_| self.path == PathSource::Driven)
    }
}

impl Drive {
    const MOST_MOVES: usize = 20_000;
    const LONGEST: f64 = 2_000.0;

    /// From what the vehicle drove in each tick. A stop always ends a move, since it may be in the bay.
    pub fn of_ticks(ticks: &[Move], site: String) -> Result<Self, Error> {
        let alike = |a: &Move, b: &Move| a.curvature == b.curvature && a.length * b.length > 0.0;
        let joined = |ticks: &[Move]| [ticks.iter().map(|it| it.length).sum(), ticks[0].curvature];
        let moves = ticks.chunk_by(alike).map(joined).filter(|it| it[0] != 0.0);
        let drive = Self {
            site,
            moves: moves.collect(),
        };
        match drive.moves.is_empty() {
            true => Err(error!("site.drive.empty")),
            false => drive.check().map(|()| drive),
        }
    }

    fn check(&self) -> Result<(), Error> {
        let length: f64 = self.moves.iter().map(|it| it[0].abs()).sum();
        match length <= Self::LONGEST && self.moves.len() <= Self::MOST_MOVES {
            true => Ok(()),
            false => Err(error!(
                "site.drive.tooLong",
                metres = Self::LONGEST,
                moves = Self::MOST_MOVES
            )),
        }
    }
}

/// Changes with all that a path is checked against.
pub(crate) fn fingerprint(lot: &Lot, vehicle: &Vehicle) -> String {
    let mut digest = Digest::default();
    let journey = serde_json::json!([lot.start, lot.target, lot.via, lot.exit, vehicle]);
    (journey.to_string().bytes()).for_each(|byte| digest.word(byte.into()));
    for solid in lot.solids() {
        digest.word(solid.height as u64);
        solid.polygon.iter().for_each(|&point| digest.point(point));
    }
    digest.hex()
}
