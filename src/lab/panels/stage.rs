//! What lies over the canvas: readouts, the hint, messages and the start screen.

use super::icons;
use crate::frame::markup::{Node, button, div, el, icon_button};
use crate::frame::text::{LANGUAGES, fixed, language};
use crate::lab::app::App;

pub fn overlay(app: &App) -> Vec<Node> {
    if !app.started {
        return Vec::new();
    }
    let look = app.look();
    let (mut chips, hint) = match app.editor() {
        Some(editor) => (editor.overlay(), editor.hint(look.touch)),
        None => (app.lab.scene().overlay(&look), app.lab.scene().hint(&look)),
    };
    let chip = |text: String| el("span").class("chip").text(text);
    if app.lab.is_replaying() {
        chips.push(chip(tr!("replay.playing")));
    }
    if let Some(speed) = app.clock.lagging_speed().filter(|_| app.is_running()) {
        chips.push(
            chip(tr!("stage.lagging", percent = fixed(speed * 100.0, 0))).attr("id", "lagging"),
        );
    }
    let (first, last) = app.lab.reach();
    if app.paused && app.editor().is_none() && last > first && !app.lab.is_replaying() {
        chips.push(button(tr!("replay.start"), "app.replay"));
    }
    let hint = hint.filter(|_| !app.lab.is_replaying()).map(|hint| {
        el("p")
            .attr("id", "hint")
            .class(app.lab.kind().name)
            .text(hint)
    });
    [div("chips").children(chips)]
        .into_iter()
        .chain(hint)
        .collect()
}

pub fn notices(app: &App) -> Vec<Node> {
    (app.notices.shown.iter())
        .map(|notice| {
            div(if notice.seconds_left.is_none() {
                "notice warning"
            } else {
                "notice"
            })
            .child(el("p").text(&notice.text))
            .children(
                notice
                    .offer
                    .map(|(label, action)| button(tr!(label), action)),
            )
            .child(
                icon_button(icons::CLOSE, tr!("stage.dismiss"), "app.dismiss")
                    .attr("value", &notice.text),
            )
        })
        .collect()
}

pub fn welcome(app: &App) -> Vec<Node> {
    let named = Some(app.lab.name()).filter(|name| !name.is_empty());
    vec![match named {
        Some(name) => el("strong").text(name),
        None => el("span").text(tr!(&format!("start.{}", app.lab.kind().name))),
    }]
}

pub fn languages() -> Vec<Node> {
    (LANGUAGES.iter())
        .map(|(code, name)| {
            button((*name).to_owned(), "app.language")
                .attr("value", code)
                .attr("lang", code)
                .attr("aria-pressed", *code == language())
        })
        .collect()
}
