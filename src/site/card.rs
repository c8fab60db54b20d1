//! The card of each step.

use super::{Action, SiteCheck, Step};
use crate::action::File;
use crate::editor::Editor;
use crate::ui::markup::{Node, button, div, el};

impl SiteCheck {
    pub fn card(&self, editor: &Editor) -> Node {
        match self.step {
            Step::Plan if self.offers_plans => div("dock-body card-body").child(plan_sources()),
            Step::Plan | Step::Journey => div("dock-body editor-body").child(editor.card()),
            Step::Vehicle | Step::Drawing => {
                div("dock-body card-body").child(el("h2").text(self.step.title()))
            }
        }
    }
}

fn plan_sources() -> Node {
    div("stack").children([
        el("h2").text(tr!("site.plan.title")),
        el("p").class("muted").text(tr!("site.plan.formats")),
        button(tr!("site.plan.open"), File::Pick).class("primary"),
        div("row site-pair").children([
            button(tr!("site.plan.example"), Action::TryExample),
            button(tr!("site.plan.draw"), Action::DrawPlan),
        ]),
    ])
}
