//! The page's markup: bars round the canvas, and panels in the dock beside it.

mod bars;
mod files;
mod icons;
mod keys;
mod learn;
pub(super) mod numbers;
pub(super) mod settings;
pub(super) mod share;
mod stage;

use super::app::App;
use crate::frame::markup::{Node, button, div, el, icon_button};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Settings,
    Numbers,
    Learn,
    Share,
    Files,
    Keys,
    Fit,
}

const PANELS: [(Panel, &str); 7] = [
    (Panel::Settings, "settings"),
    (Panel::Numbers, "numbers"),
    (Panel::Learn, "learn"),
    (Panel::Share, "share"),
    (Panel::Files, "files"),
    (Panel::Keys, "keys"),
    (Panel::Fit, "fit"),
];

impl Panel {
    pub fn named(name: &str) -> Option<Self> {
        PANELS
            .iter()
            .find(|(_, known)| *known == name)
            .map(|(panel, _)| *panel)
    }

    fn name(self) -> &'static str {
        PANELS[self as usize].1
    }

    fn title(self) -> String {
        tr!(&format!("panel.{}", self.name()))
    }
}

impl App {
    /// The content of each region of index.html, by its id.
    pub fn regions(&self) -> [(&'static str, Vec<Node>); 10] {
        let mut dock = self.dock();
        dock.iter_mut().for_each(keep_units_with_numbers);
        [
            ("tabs", bars::tabs(self)),
            ("transport", bars::transport(self)),
            ("tools", bars::tools(self)),
            ("overlay", stage::overlay(self)),
            ("notices", stage::notices(self)),
            ("spoken", vec![el("span").text(&self.notices.spoken)]),
            ("dock", dock),
            ("welcome", stage::welcome(self)),
            ("start", vec![el("span").text(tr!("start.button"))]),
            ("languages", stage::languages()),
        ]
    }

    /// Names for what has no visible text, by id.
    pub fn labels(&self) -> [(&'static str, String); 3] {
        let scene = tr!(&format!("{}.title", self.lab.kind().name));
        [
            ("canvas", tr!("label.canvas", scene = scene)),
            ("tabs", tr!("label.tabs")),
            ("dock", tr!("label.dock")),
        ]
    }

    /// The fit check opens from its scene, and is no page of the menu.
    pub fn is_menu_open(&self) -> bool {
        self.panel.is_some_and(|panel| panel != Panel::Fit)
    }

    fn dock(&self) -> Vec<Node> {
        let Some(panel) = self.panel else {
            return match self.editor() {
                Some(editor) => vec![div("dock-body editor-body").child(editor.card())],
                None => self
                    .lab
                    .scene()
                    .card(&self.look())
                    .map(|card| div("dock-body card-body").child(card))
                    .into_iter()
                    .collect(),
            };
        };
        let content = match panel {
            Panel::Settings => settings::markup(self),
            Panel::Numbers => numbers::markup(&self.lab),
            Panel::Learn => learn::markup(&self.lab),
            Panel::Share => share::markup(self),
            Panel::Files => files::markup(self),
            Panel::Keys => keys::markup(self),
            Panel::Fit => self.fit.markup(),
        };
        let close = icon_button(icons::CLOSE, tr!("panel.close"), "app.panel").attr("value", "");
        let body = div("dock-body panel-body")
            .attr("data-key", panel.name())
            .attr("tabindex", 0)
            .attr("role", "group");
        vec![
            div("dock-head")
                .children(self.panel_tabs(panel))
                .child(close),
            body.attr("aria-label", panel.title()).child(content),
        ]
    }

    fn panel_tabs(&self, open: Panel) -> Vec<Node> {
        if matches!(open, Panel::Keys | Panel::Fit) {
            return vec![el("h2").text(open.title())];
        }
        let offered = &PANELS[..if self.embedded { 3 } else { 5 }];
        (offered.iter())
            .map(|(panel, name)| {
                button(panel.title(), "app.panel")
                    .attr("value", name)
                    .attr("aria-pressed", *panel == open)
            })
            .collect()
    }
}

/// Makes each space between a digit and a letter one that no line breaks at.
fn keep_units_with_numbers(node: &mut Node) {
    for at in (1..node.text.len()).rev() {
        if let [digit, b' ', letter, ..] = node.text.as_bytes()[at - 1..]
            && digit.is_ascii_digit()
            && letter.is_ascii_alphabetic()
        {
            node.text.replace_range(at..=at, "\u{a0}");
        }
    }
    node.children.iter_mut().for_each(keep_units_with_numbers);
}
