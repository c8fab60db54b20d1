//! The slalom's clock, and the card at its finish.

use crate::action::Play;
use crate::scenes::Look;
use crate::scenes::car::simulation::slalom::{BEST, Slalom};
use crate::ui::markup::{Node, button, div, el};
use crate::ui::text::fixed;

pub(super) fn chips(slalom: &Slalom, look: &Look) -> Vec<Node> {
    let mut texts = vec![format!("{} s", fixed(slalom.seconds.unwrap_or(0.0), 1))];
    if slalom.added > 0.0 {
        texts.push(format!("+{} s", fixed(slalom.added, 1)));
    }
    texts.extend(best(look).filter(|_| !slalom.has_started()));
    texts
        .into_iter()
        .map(|text| div("chip").text(text))
        .collect()
}

pub(super) fn card(slalom: &Slalom, look: &Look) -> Option<Node> {
    let seconds = slalom.seconds.filter(|_| slalom.finished)?;
    let row = |label: String, value: String| {
        el("li").children([el("span").text(label), el("b").text(value)])
    };
    let note = match (slalom.is_standard, look.ranked) {
        (false, _) => Some(tr!("car.unranked")),
        _ if !slalom.took_every_gate() => Some(tr!("car.offCourse")),
        (true, false) => Some(tr!("driving.rewound")),
        (true, true) => best(look),
    };
    let class = match slalom.took_every_gate() {
        true => "result passed",
        false => "result",
    };
    Some(div(class).children([
        el("h2").text(tr!("car.finished", time = fixed(slalom.total(), 2))),
        el("ul").class("deductions").children([
            row(tr!("car.driving"), format!("{} s", fixed(seconds, 2))),
            row(
                tr!("car.faults", hits = slalom.hits(), missed = slalom.misses()),
                format!("+{} s", fixed(slalom.added, 1)),
            ),
        ]),
        el("p").class("best").text(note.unwrap_or_default()),
        div("result-buttons").child(button(tr!("driving.retry"), Play::Reset).class("primary")),
    ]))
}

fn best(look: &Look) -> Option<String> {
    look.bests
        .get(BEST)
        .map(|&best| tr!("car.best", time = fixed(best, 2)))
}
