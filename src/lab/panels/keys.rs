//! The list of keys.

use crate::frame::markup::{Node, div, el};
use crate::lab::app::App;
use crate::scenes::editor::Editor;

const SHELL_KEYS: &[(&str, &str)] = &[
    ("P", "keys.pause"),
    (", .", "keys.step"),
    ("R", "bar.reset"),
    ("M", "bar.mute"),
    ("+ −", "keys.zoom"),
    ("1 2 3 4", "label.tabs"),
    ("Tab", "keys.tab"),
    ("?", "keys.list"),
];

pub fn markup(app: &App) -> Node {
    let own = if app.editor().is_some() {
        Editor::KEYS
    } else {
        app.lab.kind().keys
    };
    div("stack").children([list(own, "keys"), list(SHELL_KEYS, "keys section")])
}

fn list(keys: &[(&str, &str)], class: &str) -> Node {
    let entries = keys.iter().flat_map(|(printed, meaning)| {
        [
            el("dt").child(el("kbd").text(*printed)),
            el("dd").text(tr!(meaning)),
        ]
    });
    el("dl").class(class).children(entries)
}
