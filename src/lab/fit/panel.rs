//! The fit check's controls and answer. Each part keeps its place, so a field keeps the focus.

use super::form::{LONGEST_NAME, Size, Space};
use super::{FitCheck, Verdict};
use crate::frame::errors::Worded;
use crate::frame::markup::{Node, button, div, el, select, switch};
use crate::frame::units::Units;
use crate::scenes::manoeuvre::fact_list;
use tiltyard_vehicle::classes::Class;

impl FitCheck {
    pub fn markup(&self) -> Node {
        let form = &self.form;
        let (verdict, reason) = self.verdict();
        let spaces = Space::ALL.map(|it| (Space::NAMES[it as usize], it.label(), it == form.space));
        let picture = self.drawing().inline(tr!("fit.drawing"));
        let stale = verdict == Verdict::Refused;
        let view = div("fit-view").children([
            choice("space", &spaces),
            self.banner(verdict, reason),
            picture.class(if stale {
                "fit-drawing stale"
            } else {
                "fit-drawing"
            }),
        ]);
        div("fit").children([
            view,
            div("fit-form").children([self.car_fields(), self.space_fields()]),
            self.answer(verdict),
        ])
    }

    fn banner(&self, verdict: Verdict, reason: String) -> Node {
        let (class, sign) = match verdict {
            Verdict::Searching => ("fit-verdict", "…"),
            Verdict::Fits => ("fit-verdict yes", "✓"),
            Verdict::Tight | Verdict::InTheory => ("fit-verdict maybe", "!"),
            Verdict::NotFound => ("fit-verdict maybe", "?"),
            Verdict::Refused | Verdict::TooBig => ("fit-verdict no", "✕"),
        };
        let detail = match &self.search {
            Some((way, search)) => {
                let share = (*way as f64 + search.progress()) / self.site.ways.len() as f64;
                el("progress")
                    .attr("value", share)
                    .attr("aria-hidden", "true")
            }
            None => el("p").text(reason),
        };
        div(class).attr("role", "status").children([
            el("span").attr("aria-hidden", "true").text(sign),
            el("strong").text(self.headline(verdict)),
            detail,
        ])
    }

    fn space_fields(&self) -> Node {
        let form = &self.form;
        let entries = [
            ("forward", tr!("fit.forward"), !form.reverse),
            ("reverse", tr!("fit.reverse"), form.reverse),
        ];
        let units = [Units::Metres, Units::Feet]
            .map(|it| (it.symbol(), it.symbol().to_owned(), it == form.units));
        let sizes = form.space.sizes().iter().chain(&[Size::Margin]);
        let walls = switch(tr!("fit.walls"), form.walls, "app.fit.walls");
        el("section")
            .child(el("h3").text(tr!("fit.yourSpace")))
            .child(div("fit-sizes").children(sizes.map(|&size| self.field(size))))
            .child(
                div("fit-choices").children([choice("entry", &entries), choice("units", &units)]),
            )
            .child(switch(tr!("fit.left"), form.left, "app.fit.left"))
            .children((form.space == Space::Bay).then_some(walls))
            .child(el("p").class("muted").text(tr!("fit.carHelp")))
    }

    fn car_fields(&self) -> Node {
        let mut classes = Class::ALL
            .map(|class| (class.name(), class.worded()))
            .to_vec();
        classes.push(("own", tr!("fit.ownSizes")));
        let chosen = self.form.class.map_or("own", Class::name);
        let class = select(tr!("fit.class"), classes, chosen, "app.fit.class");
        el("section").children([
            el("h3").text(tr!("fit.car")),
            div("fit-sizes")
                .child(class.class(""))
                .children(Size::CAR.map(|size| self.field(size))),
        ])
    }

    fn field(&self, size: Size) -> Node {
        let units = self.form.units;
        // Feet and inches carry their own marks, which a phone's number pad lacks.
        let (keys, unit) = match units {
            Units::Metres => ("decimal", "m"),
            Units::Feet => ("text", ""),
        };
        el("label").children([
            el("span").text(size.label()),
            text_field(size.name(), self.form.text(size))
                .attr("inputmode", keys)
                .attr("aria-invalid", self.form.fault(size).is_some()),
            el("span").class("unit").text(unit),
        ])
    }

    fn answer(&self, verdict: Verdict) -> Node {
        let (units, found) = (self.form.units, self.manoeuvre());
        let mut facts = found.map(|it| it.facts(units)).unwrap_or_default();
        if verdict != Verdict::Refused {
            facts.extend(self.measures());
        }
        let steps = found.into_iter().flat_map(|manoeuvre| {
            let words = manoeuvre
                .steps
                .iter()
                .map(move |step| manoeuvre.words(step, units));
            self.start_words().into_iter().chain(words)
        });
        let name = text_field("name", self.form.name.clone()).attr("maxlength", LONGEST_NAME);
        let offer =
            |label, action, ready: bool| button(tr!(label), action).flag("disabled", !ready);
        el("section").class("fit-answer").children([
            el("h3").text(tr!("fit.answer")),
            fact_list(facts),
            (el("ol").class("fit-steps").attr("start", 0))
                .children(steps.map(|words| el("li").text(words))),
            el("label")
                .class("field")
                .children([el("span").text(tr!("fit.name")), name]),
            div("fit-actions").children([
                offer("fit.try", "app.try-fit", verdict != Verdict::Refused).class("primary"),
                offer("guide.saveSvg", "app.fit.svg", self.is_answered()),
                offer("guide.saveCsv", "app.fit.csv", found.is_some()),
            ]),
        ])
    }
}

fn text_field(name: &str, value: String) -> Node {
    let input = el("input").attr("type", "text").attr("autocomplete", "off");
    input
        .attr("value", value)
        .action(&format!("app.fit.{name}"))
}

/// A row of buttons of which one is down. Each option is a value, a label and whether it is chosen.
fn choice(name: &str, options: &[(&str, String, bool)]) -> Node {
    let buttons = options.iter().map(|(value, label, chosen)| {
        let option = button(label.clone(), &format!("app.fit.{name}"));
        option.attr("value", value).attr("aria-pressed", chosen)
    });
    let group = div("fit-choice").attr("role", "group");
    group
        .attr("aria-label", tr!(&format!("fit.{name}")))
        .children(buttons)
}
