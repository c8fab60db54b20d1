//! The fit check's controls and answer. Each part keeps its place, so a field keeps the focus.

use super::answer::Verdict;
use super::form::LONGEST_NAME;
use super::sizes::Space;
use super::{Action, FitCheck};
use crate::action::Open;
use crate::garage::Garage;
use crate::scenes::manoeuvre::fact_list;
use crate::ui::markup::{Node, button, div, el, field, switch, text_input};
use crate::ui::units::Units;

impl FitCheck {
    pub fn markup(&self, garage: &Garage) -> Node {
        let form = &self.form;
        let (verdict, reason) = self.verdict();
        let spaces = Space::ALL.map(|it| (Action::Space(it), it.label(), it == form.space));
        let picture = self.drawing().inline(tr!("fit.drawing"));
        let stale = verdict == Verdict::Refused;
        let view = div("fit-view").children([
            choice(tr!("fit.space"), spaces),
            self.banner(verdict, reason),
            picture.class(if stale {
                "fit-drawing stale"
            } else {
                "fit-drawing"
            }),
        ]);
        div("fit").children([
            view,
            div("fit-form").children([self.car_fields(garage), self.space_fields()]),
            self.answer(verdict),
        ])
    }

    fn banner(&self, verdict: Verdict, reason: String) -> Node {
        let (class, sign) = match verdict {
            Verdict::Searching => ("fit-verdict", "…"),
            Verdict::Fits => ("fit-verdict yes", "✓"),
            Verdict::Tight | Verdict::Folded | Verdict::InTheory => ("fit-verdict maybe", "!"),
            Verdict::NotFound => ("fit-verdict maybe", "?"),
            Verdict::Refused | Verdict::TooBig => ("fit-verdict no", "✕"),
        };
        let detail = match &self.search {
            Some((way, search)) => {
                let share = (*way as f64 + search.progress()) / self.scenario.ways.len() as f64;
                el("progress")
                    .attr("value", share)
                    .attr("aria-hidden", "true")
            }
            None => el("p").text(reason),
        };
        let readings = self.form.readings().into_iter();
        let offers = readings.map(|(size, text)| button(text.clone(), Action::Type(size, text)));
        let of_vehicle = self.chosen.readings(self.form.units).into_iter();
        let offers = (of_vehicle.map(|(text, action)| button(text, action))).chain(offers);
        div(class).attr("role", "status").children([
            el("span").attr("aria-hidden", "true").text(sign),
            el("strong").text(self.headline(verdict)),
            detail,
            div("fit-readings").children(offers),
        ])
    }

    fn space_fields(&self) -> Node {
        let form = &self.form;
        let entries = [
            (Action::Reverse(false), tr!("fit.forward"), !form.reverse),
            (Action::Reverse(true), tr!("fit.reverse"), form.reverse),
        ];
        let units = [Units::Metres, Units::Feet]
            .map(|it| (Action::Units(it), it.symbol().to_owned(), it == form.units));
        let typed = |size| {
            form.field(size)
                .markup(move |text| Action::Type(size, text))
        };
        let walls = switch(tr!("fit.walls"), form.walls, Action::Walls);
        el("section")
            .child(el("h3").text(tr!("fit.yourSpace")))
            .child(div("sizes").children(form.sizes().map(typed)))
            .child(div("fit-choices").children([
                choice(tr!("fit.entry"), entries),
                choice(tr!("fit.units"), units),
            ]))
            .child(switch(tr!("fit.left"), form.left, Action::Left))
            .children((form.space == Space::Bay).then_some(walls))
            .child(el("p").class("muted").text(tr!("garage.help")))
    }

    fn car_fields(&self, garage: &Garage) -> Node {
        el("section").child(garage.chooser(&self.chosen, self.form.units))
    }

    fn answer(&self, verdict: Verdict) -> Node {
        let (units, found) = (self.form.units, self.manoeuvre());
        let mut facts = found.map(|it| it.facts(units)).unwrap_or_default();
        if verdict != Verdict::Refused {
            facts.extend(self.measures());
        }
        let doors = self.doors();
        let door_words = doors.as_ref().map(|it| it.sentence(units));
        let steps = found.into_iter().flat_map(|manoeuvre| {
            let words = manoeuvre
                .steps
                .iter()
                .map(move |step| manoeuvre.words(step, units));
            self.start_words().into_iter().chain(words)
        });
        let name = text_input(&self.form.name, Action::Name).attr("maxlength", LONGEST_NAME);
        el("section").class("fit-answer").children([
            el("h3").text(tr!("fit.answer")),
            fact_list(facts),
            (el("ol").class("fit-steps").attr("start", 0))
                .children(steps.map(|words| el("li").text(words))),
            el("p").text(door_words.unwrap_or_default()),
            fact_list(doors.map(|it| it.facts(units)).unwrap_or_default()),
            field(tr!("fit.name"), name),
            div("fit-actions").children([
                button(tr!("fit.try"), Open::Fitted)
                    .flag("disabled", verdict == Verdict::Refused)
                    .class("primary"),
                button(tr!("guide.saveSvg"), Action::SaveSvg).flag("disabled", !self.is_answered()),
                button(tr!("guide.saveCsv"), Action::SaveCsv).flag("disabled", found.is_none()),
            ]),
        ])
    }
}

/// A row of buttons of which one is down. Each option is an action, a label and whether it is chosen.
fn choice(label: String, options: impl IntoIterator<Item = (Action, String, bool)>) -> Node {
    let option = |(action, label, chosen)| button(label, action).attr("aria-pressed", chosen);
    let group = div("fit-choice").attr("role", "group");
    group
        .attr("aria-label", label)
        .children(options.into_iter().map(option))
}
