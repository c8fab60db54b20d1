//! The drawing to hand in: what the app asks `tiltyard_sheet` to draw, and the panel that sets it up.

mod panel;
mod terms;

pub(crate) use panel::{Action, Change, Preview, Shown};

use crate::document::Document;
use crate::garage::{Chosen, Doors, source_words};
use crate::replay::Run;
use crate::scenes::manoeuvre::Manoeuvre;
use crate::scenes::{Layout, parking};
use crate::ui::Error;
use crate::ui::messages::Language;
use crate::ui::text::listed;
use crate::ui::units::Units;
use glam::DVec2;
use std::rc::Rc;
use tiltyard_planner::Plan;
use tiltyard_sheet::{Options, Sheet, Track, Words};
use tiltyard_sim::lot::Lot;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Stance;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Dxf,
}

impl Format {
    /// Its file extension, which also names the function of `parts/sheet` that writes it.
    pub fn name(self) -> &'static str {
        ["svg", "dxf"][self as usize]
    }

    #[cfg_attr(
        not(target_arch = "wasm32"),
        allow(dead_code, reason = "only web calls it")
    )]
    pub fn media_type(self) -> &'static str {
        ["image/svg+xml", "image/vnd.dxf"][self as usize]
    }
}

/// What there is to draw.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Subject {
    pub title: String,
    pub lot: Rc<Lot>,
    pub vehicle: Vehicle,
    /// Which of the garage's it is, where the open lot does not tell.
    pub chosen: Option<Chosen>,
    /// With none, the vehicle stands at the lot's start.
    pub plan: Option<Plan>,
    pub clearance: f64,
    pub dimensions: Vec<[DVec2; 2]>,
    pub notes: Vec<String>,
    /// Whether to list the steps, for a driver.
    pub has_steps: bool,
}

/// Where a plan leaves the vehicle parked.
pub(crate) fn parked(plan: &Plan) -> Stance {
    Stance::new(plan.parked(), plan.hitch_angle_at(plan.length_in()))
}

impl Subject {
    pub fn new(lot: Rc<Lot>, vehicle: Vehicle, plan: Option<Plan>) -> Self {
        Self {
            title: String::new(),
            lot,
            vehicle,
            chosen: None,
            plan,
            clearance: Sheet::CLEARANCE,
            dimensions: Vec::new(),
            notes: Vec::new(),
            has_steps: false,
        }
    }

    /// A run's lot and vehicle, with no plan yet.
    pub fn of_run(document: &Document, run: &Run) -> Result<Self, Error> {
        let Layout::Parking(lot) = run.simulation().layout() else {
            return Err(error!("error.no-target", scene = run.kind().name));
        };
        let vehicle = parking::vehicle(&lot, &parking::Params::from(&run.settings(document)));
        Ok(Self {
            title: document.name.clone(),
            clearance: document
                .site
                .as_ref()
                .map_or(Sheet::CLEARANCE, |it| it.clearance),
            ..Self::new(lot, vehicle, None)
        })
    }

    /// `chosen` names the vehicle, and says where its figures come from.
    pub fn sheet(&self, chosen: &Chosen, options: Options, units: Units, date: String) -> Sheet {
        let mut notes = self.notes.clone();
        if chosen.sizes.vehicle().mirrors != self.vehicle.mirrors {
            notes.push(tr!("drawing.note.folded"));
        }
        if let Some(plan) = &self.plan {
            let doors = Doors::new(&self.lot, &self.vehicle, parked(plan)).facts(units);
            notes.push(tr!("drawing.note.doors", doors = listed(&doors)));
            notes.push(match plan.speed() {
                Some(_) => tr!("drawing.note.rolling"),
                None => tr!("drawing.note.atRest"),
            });
        }
        notes.push(match self.lot.underlay.picture {
            Some(picture) if picture.unscaled => tr!("drawing.note.unscaled"),
            Some(_) => tr!("drawing.note.traced"),
            None => tr!("drawing.note.model"),
        });
        let told = self.plan.clone().filter(|_| self.has_steps);
        let steps = told.map(|plan| {
            let manoeuvre = Manoeuvre::new(self.vehicle, plan);
            manoeuvre
                .steps
                .iter()
                .map(|it| manoeuvre.words(it, units))
                .collect()
        });
        let start = self.lot.start;
        Sheet {
            lot: Lot::clone(&self.lot),
            vehicle: self.vehicle,
            track: (self.plan.as_ref()).map_or_else(
                || Track::standing(start.pose(), start.hitch_angle()),
                Track::from,
            ),
            clearance: self.clearance,
            dimensions: self.dimensions.clone(),
            in_feet: units == Units::Feet,
            picture: None,
            options,
            words: Words {
                language: Language::current().code().to_owned(),
                project: self.title.clone(),
                vehicle: chosen.name.clone(),
                source: source_words(chosen, units),
                date,
                notes,
                steps: steps.unwrap_or_default(),
                terms: terms::worded(),
            },
        }
    }
}
