//! What the last step draws.

use super::planning::Status;
use super::{SiteCheck, Step, journey_card};
use crate::drawing::{self, Preview};
use crate::scenes::manoeuvre::Manoeuvre;
use crate::site::Settings;
use crate::ui::markup::Node;
use crate::ui::units::Units;
use std::rc::Rc;

impl SiteCheck {
    /// The path for the site as it is.
    pub fn path(&self) -> Option<&Rc<Manoeuvre>> {
        self.answer().and(self.planning.found())
    }

    pub fn wants_answer(&self) -> bool {
        self.answer().is_some()
    }

    pub fn is_planning(&self) -> bool {
        matches!(self.answer(), Some((Status::Working, _)))
    }

    pub fn shows_drawing(&self) -> bool {
        self.step == Step::Drawing
    }

    pub fn drawing(&self, units: Units) -> Option<drawing::Subject> {
        let (path, (_, site)) = (self.path()?, self.answer()?);
        let driven = site
            .settings
            .chosen_drive()
            .map(|_| tr!("drawing.note.driven"));
        let verdict = self.verdict(units).map(|it| it.finding());
        Some(drawing::Subject {
            clearance: site.settings.clearance,
            notes: verdict.into_iter().chain(driven).collect(),
            ..drawing::Subject::new(site.lot.clone(), site.vehicle, Some(path.plan.clone()))
        })
    }

    pub fn drawing_controls(
        &self,
        preview: &Preview,
        settings: &Settings,
        project: &str,
        units: Units,
    ) -> Node {
        let has_way_out = self.answer().is_some_and(|it| !it.1.lot.exit.is_empty());
        let clearance = journey_card::clearance(settings, units);
        preview.controls(&settings.drawing, project, has_way_out, clearance)
    }
}
