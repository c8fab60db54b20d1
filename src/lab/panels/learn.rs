//! "Understand it": how the scene works, its formulas with live values, and three challenges.

use crate::frame::markup::{Node, button, div, el};
use crate::lab::Lab;
use crate::scenes::Formula;

pub(crate) fn markup(lab: &Lab) -> Node {
    let (scene, met) = (lab.kind().name, lab.challenges());
    let challenge = |(index, &met): (usize, &bool)| {
        let (class, sign, state) = match met {
            true => ("met", "✓".to_owned(), "learn.met"),
            false => ("", (index + 1).to_string(), "learn.open"),
        };
        el("li").class(class).children([
            el("b")
                .attr("role", "img")
                .attr("aria-label", tr!(state))
                .text(sign),
            el("span").text(tr!(&format!("{scene}.challenge.{}", index + 1))),
        ])
    };
    let done = met.iter().filter(|&&met| met).count();
    let count = el("span")
        .class("muted")
        .text(tr!("learn.count", done = done, count = met.len()));
    div("learn").children([
        el("h2").text(tr!("learn.how")),
        el("p").text(tr!(&format!("{scene}.how"))),
        div("formulas").children(lab.scene().formulas(lab.params()).into_iter().map(formula)),
        el("h2").text(tr!("learn.challenges")).child(count),
        el("ol")
            .class("challenges")
            .children(met.iter().enumerate().map(challenge)),
        button(tr!("learn.handIn"), "app.hand-in").class("primary"),
        el("p").class("muted").text(tr!("learn.handInHelp")),
    ])
}

fn formula(
    Formula {
        meaning,
        symbols,
        live,
    }: Formula,
) -> Node {
    div("formula").children([
        el("p").class("symbols").text(symbols),
        el("p").class("live").text(live),
        el("p").class("muted").text(meaning),
    ])
}
