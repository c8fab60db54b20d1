//! The files panel: name, download, open, and the scenes saved in this browser.

use super::icons;
use crate::frame::markup::{Node, button, div, el, icon, icon_button};
use crate::lab::app::App;
use crate::lab::file::MAX_NAME_CHARS;
use crate::lab::shelf::Saved;

pub fn markup(app: &App) -> Node {
    let name = (el("input")
        .attr("type", "text")
        .attr("autocomplete", "off")
        .attr("maxlength", MAX_NAME_CHARS))
    .attr("placeholder", tr!("files.name-hint"))
    .attr("value", app.lab.name())
    .action("app.name");
    let saved = match app.listed.as_slice() {
        [] => el("p").class("muted").text(tr!("files.none")),
        listed => el("ul")
            .class("saved")
            .children(listed.iter().map(|saved| entry(app, saved))),
    };
    div("stack").children([
        el("label")
            .class("field wide")
            .children([el("span").text(tr!("files.name")), name]),
        div("row").children([
            button(tr!("files.download"), "app.download"),
            button(tr!("files.open"), "app.pick-file"),
        ]),
        el("p").class("muted").text(tr!("files.formats")),
        el("h2").text(tr!("files.saved")),
        saved,
    ])
}

fn entry(app: &App, saved: &Saved) -> Node {
    let name = if saved.name.is_empty() {
        tr!("files.untitled")
    } else {
        saved.name.clone()
    };
    let open = (el("button")
        .attr("type", "button")
        .action("app.open-saved")
        .attr("value", &saved.id))
    .attr("aria-current", app.document_id() == Some(&saved.id))
    .children([
        icon(icons::of_scene(&saved.scene)),
        el("span").text(&name),
        el("small").text(app.host.date_text(saved.changed)),
    ]);
    el("li").children([
        open,
        icon_button(
            icons::BIN,
            tr!("files.delete", name = name),
            "app.delete-saved",
        )
        .attr("value", &saved.id),
    ])
}
