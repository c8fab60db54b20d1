//! The card of each step, and the answer at its head.

use super::words::{Tone, Verdict};
use super::{Action, SiteCheck, Step};
use crate::action::File;
use crate::editor::Editor;
use crate::ui::markup::{Node, button, div, el, icon};
use crate::ui::units::Units;

impl SiteCheck {
    /// `panel` makes the garage or the drawing's controls, for the step that has it.
    pub fn card(&self, editor: &Editor, units: Units, panel: impl FnOnce() -> Node) -> Node {
        let answer = self.verdict(units).map(|it| it.markup());
        match self.step {
            Step::Plan if self.offers_plans => div("dock-body card-body").child(plan_sources()),
            Step::Plan => {
                let help = el("p").class("muted site-help").text(tr!("site.plan.help"));
                div("dock-body editor-body").child(editor.card_with(Some(help)))
            }
            Step::Journey => div("dock-body editor-body site-body")
                .children(answer)
                .child(editor.card_with(self.journey_options(editor, units))),
            Step::Vehicle => div("dock-body panel-body")
                .attr("data-key", "vehicle")
                .child(panel()),
            Step::Drawing => div("dock-body panel-body")
                .attr("data-key", "drawing")
                .children(answer.filter(|_| self.path().is_none() && !self.is_planning()))
                .child(panel()),
        }
    }

    /// The chips over the canvas, and the hint.
    pub fn overlay(
        &self,
        editor: &Editor,
        touch: bool,
        units: Units,
    ) -> (Vec<Node>, Option<String>) {
        let is_drawn_on =
            self.step == Step::Journey || self.step == Step::Plan && !self.offers_plans;
        let mut chips = if is_drawn_on || editor.can_undo() && !self.shows_drawing() {
            editor.overlay()
        } else {
            Vec::new()
        };
        chips.extend(self.chip(units));
        let is_new =
            self.step == Step::Journey && editor.is_idle() && editor.journey_bounds().is_none();
        let hint = is_new
            .then(|| tr!("site.journey.hint"))
            .or_else(|| editor.hint(touch));
        (chips, hint.filter(|_| is_drawn_on))
    }

    /// The answer in short, for the steps whose cards have no room for it.
    fn chip(&self, units: Units) -> Option<Node> {
        let verdict = (self.verdict(units)).filter(|_| self.step < Step::Journey)?;
        let (class, path) = verdict.tone.look();
        let chip = el("span").class(&format!("chip site-chip {class}"));
        Some(chip.child(icon(path)).text(verdict.headline))
    }
}

impl Tone {
    /// Its class and its icon.
    fn look(self) -> (&'static str, &'static str) {
        match self {
            Self::Waiting => ("waiting", "M12 3a9 9 0 1 1-9 9"),
            Self::Good => ("good", "M5 12.5l4.5 4.5L19 7.5"),
            Self::Tight => ("tight", "M12 4l9 16H3zM12 10v4M12 17v.01"),
            Self::Bad => ("bad", "M12 3a9 9 0 1 0 .01 0M8 12h8"),
        }
    }
}

impl Verdict {
    fn markup(&self) -> Node {
        let (class, path) = self.tone.look();
        let headline = el("h2").class(class).child(icon(path)).text(&self.headline);
        // It scrolls where the words are long, so the keys must reach it.
        div("site-answer")
            .attr("role", "group")
            .attr("aria-label", tr!("site.answer"))
            .attr("tabindex", 0)
            .children([headline, el("p").text(self.explanation())])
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
