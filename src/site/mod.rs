//! The site check: a guided flow on the editor, from a plan of the site to a drawing to hand in.

mod card;
mod step;

pub(crate) use step::Step;

use crate::document::Document;
use crate::scenes::SceneId;

/// The preset that serves as the example.
pub(crate) const EXAMPLE: &str = "driveway";

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// Starts the flow on the open site, or else on the example.
    Open,
    Close,
    Go(Step),
    /// Shows or hides the ways to come by a plan.
    OfferPlans(bool),
    TryExample,
    DrawPlan,
}

pub(crate) struct SiteCheck {
    pub step: Step,
    /// Whether the first step shows the ways to come by a plan, in place of the tools.
    pub offers_plans: bool,
}

impl SiteCheck {
    pub fn new(step: Step, document: &Document) -> Self {
        Self {
            step,
            offers_plans: document.is_preset(),
        }
    }
}

/// Whether it is a lot of the person's own, or the example.
pub(crate) fn is_site(document: &Document) -> bool {
    document.scene == SceneId::Parking && (!document.is_preset() || document.preset.name == EXAMPLE)
}
