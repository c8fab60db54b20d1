//! The import's controls: progress, the choice of a page, and a drawing's unit, crop and layers.

use super::guess::{UNITS, own_name};
use super::{Action, Import, Page, Setup, Stage, Use};
use crate::action::Show;
use crate::ui::Error;
use crate::ui::errors::Worded;
use crate::ui::markup::{Node, button, div, el, field, icon_button, select, text_input};
use crate::ui::messages::Message;
use crate::ui::text::shortened;
use crate::ui::units::{Units, trimmed};
use tiltyard_cad::{ReadError, Skipped};
use tiltyard_sim::lot::Lot;

const PLUS: &str = "M12 5v14M5 12h14";
const MINUS: &str = "M5 12h14";
const LEFT: &str = "M15 5l-7 7 7 7";
const RIGHT: &str = "M9 5l7 7-7 7";
const ZOOM_STEP: f64 = 1.6;

const USES: [(Use, &str, Message); 4] = [
    (Use::Wall, "wall", msg!("editor.name.wall")),
    (Use::Kerb, "kerb", msg!("editor.name.kerb")),
    (Use::Drawn, "drawn", msg!("import.use.drawn")),
    (Use::Hidden, "hidden", msg!("import.use.hidden")),
];

impl Import {
    /// The buttons over the preview.
    pub fn overlay(&self) -> Vec<Node> {
        let Stage::Drawing(setup, _) = &self.stage else {
            return Vec::new();
        };
        let whole = setup
            .crop()
            .map(|_| button(tr!("import.uncrop"), Action::Crop(false)));
        let buttons = [
            icon_button(MINUS, tr!("import.zoom-out"), Action::Zoom(1.0 / ZOOM_STEP)),
            icon_button(PLUS, tr!("import.zoom-in"), Action::Zoom(ZOOM_STEP)),
            button(tr!("import.crop"), Action::Crop(true)),
        ];
        buttons.into_iter().chain(whole).collect()
    }

    pub fn markup(&self, units: Units) -> Node {
        let stack = div("stack import");
        let finish = |label, is_ready: bool| {
            button(label, Action::Finish)
                .class("primary")
                .flag("disabled", !is_ready)
        };
        match &self.stage {
            Stage::Reading(share) => {
                let words = tr!("import.reading", name = shortened(&self.name));
                let bar = el("progress").attr("aria-label", &words);
                stack.children([
                    el("p").text(words),
                    share
                        .iter()
                        .fold(bar, |bar, share| bar.attr("value", share)),
                    muted(tr!("import.private")),
                    button(tr!("import.cancel"), Show::Panel(None)),
                ])
            }
            Stage::Unloaded(cause) => stack.children([
                fault(cause),
                button(tr!("import.retry"), Action::Retry).class("primary"),
            ]),
            Stage::Page(page, wanted) => stack.children([
                el("p").text(tr!("import.page.which")),
                pages(page, *wanted),
                finish(tr!("import.page.use"), page.number == *wanted),
            ]),
            Stage::Drawing(setup, lot) => {
                let lot: &Result<Lot, Error> = lot;
                let foot = div("import-foot")
                    .children(lot.as_ref().err().map(fault))
                    .child(finish(tr!("import.finish"), lot.is_ok()));
                stack
                    .children([size(setup, units), layers(setup)])
                    .children(skipped(setup))
                    .child(foot)
            }
        }
    }
}

fn muted(text: String) -> Node {
    el("p").class("muted").text(text)
}

fn fault(cause: &Error) -> Node {
    el("p")
        .class("bad")
        .attr("role", "alert")
        .text(cause.to_string())
}

fn pages(page: &Page, wanted: u32) -> Node {
    let typed = text_input(wanted, move |text| {
        Action::Page(text.trim().parse().unwrap_or(wanted))
    });
    div("row import-pages").children([
        icon_button(LEFT, tr!("import.page.previous"), Action::Page(wanted - 1))
            .flag("disabled", wanted == 1),
        typed
            .attr("inputmode", "numeric")
            .attr("aria-label", tr!("import.page.number")),
        el("span").text(format!("/ {}", page.count)),
        icon_button(RIGHT, tr!("import.page.next"), Action::Page(wanted + 1))
            .flag("disabled", wanted == page.count),
    ])
}

fn unit_name(unit: f64) -> String {
    let known = UNITS.iter().find(|it| it.0 == unit);
    known.map_or_else(|| format!("{} m", trimmed(unit, 6)), |it| tr!(it.2))
}

fn size(setup: &Setup, units: Units) -> Node {
    let own = setup
        .drawing
        .unit
        .filter(|own| UNITS.iter().all(|it| it.0 != *own));
    let choices = (UNITS.iter().map(|it| (it.0, it.1))).chain(own.map(|it| (it, "own")));
    let chosen = choices
        .clone()
        .find(|it| it.0 == setup.unit)
        .map_or("", |it| it.1);
    let list = select(
        choices.map(|(unit, name)| (name, unit_name(unit), Action::Unit(unit))),
        chosen,
    );
    let size = setup.extent().map(|it| it.size()).unwrap_or_default();
    let [width, height] = size.to_array().map(|it| units.distance(it));
    let doubt = match setup.drawing.unit {
        None => Some(tr!("import.unit.none")),
        Some(own) => (own != setup.unit).then(|| tr!("import.unit.other", unit = unit_name(own))),
    };
    div("fields")
        .child(div("import-size").children([
            el("p").attr("role", "status").children([
                el("small").text(tr!("import.size")),
                el("strong").text(format!("{width} × {height}")),
            ]),
            list.attr("aria-label", tr!("import.unit")),
        ]))
        .children(doubt.map(|it| el("p").class("import-doubt").text(it)))
}

fn uses(layer: Option<usize>, chosen: Option<Use>) -> Node {
    let options = USES.map(|(role, name, label)| (name, tr!(label), Action::Use(layer, role)));
    select(options, chosen.map_or("", |it| USES[it as usize].1))
}

fn layers(setup: &Setup) -> Node {
    /// More than these are worth a control for all at once.
    const FEW: usize = 6;
    let mut counts = vec![0; setup.uses.len()];
    for curve in &setup.drawing.curves {
        counts[curve.layer] += 1;
    }
    let row = |index: usize| {
        let (name, role) = (&setup.drawing.layers[index].name, setup.uses[index]);
        let list = uses(Some(index), Some(role)).attr("aria-label", name);
        field(own_name(name).to_owned(), list)
            .attr("title", name)
            .attr("data-use", USES[role as usize].1)
            .child(el("small").text(counts[index].to_string()))
    };
    let all = (counts.len() > FEW).then(|| {
        let common = Some(setup.uses[0]).filter(|first| setup.uses.iter().all(|it| it == first));
        let mixed = el("option")
            .attr("value", "")
            .flag("hidden", true)
            .text(tr!("import.use.mixed"));
        field(tr!("import.all-layers"), uses(None, common).child(mixed))
    });
    let has_solids = setup.uses.iter().any(|&it| it <= Use::Kerb);
    div("fields import-layers")
        .child(el("h2").text(tr!("import.layers")))
        .children((!has_solids).then(|| el("p").class("import-doubt").text(tr!("import.no-walls"))))
        .children(all)
        .children(setup.order.iter().copied().map(row))
}

fn skipped(setup: &Setup) -> Option<Node> {
    let item = |&(kind, count): &(Skipped, usize)| format!("{} × {count}", kind.worded());
    let list: Vec<_> = setup.drawing.skipped.iter().map(item).collect();
    (!list.is_empty()).then(|| muted(tr!("import.skipped", list = list.join(", "))))
}

impl Worded for Skipped {
    fn worded(&self) -> String {
        match self {
            Self::Damaged => tr!("import.skipped.damaged"),
            Self::Reference => tr!("import.skipped.reference"),
            Self::Text => tr!("import.skipped.text"),
            Self::Dimension => tr!("import.skipped.dimension"),
            Self::Hatch => tr!("import.skipped.hatch"),
            Self::Picture => tr!("import.skipped.picture"),
            Self::Solid => tr!("import.skipped.solid"),
            Self::PaperSpace => tr!("import.skipped.paper"),
            Self::Other => tr!("import.skipped.other"),
        }
    }
}

impl Worded for ReadError {
    fn worded(&self) -> String {
        match *self {
            Self::BadLine { line } => tr!("import.error.line", line = line),
            Self::Cut => tr!("import.error.cut"),
            Self::Damaged => tr!("import.error.damaged"),
            Self::Dwg => tr!("import.error.dwg"),
            Self::TooComplex { most } => tr!("import.error.complex", most = most),
        }
    }
}
