//! The list of keys.

use crate::app::App;
use crate::editor::Editor;
use crate::ui::markup::{Node, div, el};
use crate::ui::messages::Message;

const SHELL_KEYS: &[(&str, Message)] = &[
    ("P", msg!("keys.pause")),
    (", .", msg!("keys.step")),
    ("R", msg!("bar.reset")),
    ("M", msg!("bar.mute")),
    ("+ −", msg!("keys.zoom")),
    ("1 2 3 4", msg!("label.tabs")),
    ("0", msg!("home.title")),
    ("Tab", msg!("keys.tab")),
    ("?", msg!("keys.list")),
];

pub fn markup(app: &App) -> Node {
    let own = if app.view.is_editing {
        Editor::KEYS
    } else {
        app.session.kind().keys
    };
    div("stack").children([list(own, "keys"), list(SHELL_KEYS, "keys section")])
}

fn list(keys: &[(&str, Message)], class: &str) -> Node {
    let entries = keys.iter().flat_map(|(printed, meaning)| {
        [
            el("dt").child(el("kbd").text(*printed)),
            el("dd").text(tr!(meaning)),
        ]
    });
    el("dl").class(class).children(entries)
}
