//! The sheet's preview, and the controls beside it.

use super::Format;
use crate::action::Edit;
use crate::ui::Error;
use crate::ui::markup::{Node, bare_button, button, div, el, field, select, switch, text_input};
use tiltyard_sheet::{Options, Paper};

const LONGEST_ENTRY: usize = 120;

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Change(Change),
    Save(Format),
    Print,
    ToggleZoom,
    Retry,
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Paper(Paper),
    Scale(u32),
    Apart(bool),
    /// A cell of the title block, and what was typed in it.
    Entry(fn(&mut Options) -> &mut String, String),
}

impl Change {
    pub fn apply(self, options: &mut Options) {
        match self {
            Self::Paper(paper) => options.paper = paper,
            Self::Scale(scale) => options.scale = scale,
            Self::Apart(on) => options.one_view = !on,
            Self::Entry(cell, text) => {
                *cell(options) = text.trim().chars().take(LONGEST_ENTRY).collect()
            }
        }
    }
}

/// A sheet that the browser can show.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    pub address: String,
    pub scale: u32,
    /// Those that fit, the largest first.
    pub scales: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Preview {
    /// Counts the sheets asked for. Only the last one's answer is taken.
    number: u32,
    state: State,
    /// Those that fitted last, which the list keeps while another sheet is drawn.
    scales: Vec<u32>,
    pub is_zoomed: bool,
}

#[derive(Default)]
enum State {
    #[default]
    NoPath,
    Drawing(Paper),
    Ready(Paper, Shown),
    Failed(Error),
}

impl Preview {
    /// Drops the sheet on show. Gives the number by which the next is known, if there is to be one.
    pub fn expect(&mut self, paper: Option<Paper>) -> u32 {
        self.state = paper.map_or(State::NoPath, State::Drawing);
        self.number += 1;
        self.number
    }

    pub fn receive(&mut self, number: u32, sheet: Result<Shown, Error>) {
        match (sheet, &self.state) {
            _ if number != self.number => {}
            (Ok(shown), &State::Drawing(paper)) => {
                self.scales.clone_from(&shown.scales);
                self.state = State::Ready(paper, shown);
            }
            (Ok(_), _) => {}
            (Err(cause), _) => self.state = State::Failed(cause),
        }
    }

    /// The sheet, which the styles size to its paper for printing.
    pub fn image(&self) -> Option<Node> {
        let State::Ready(paper, shown) = &self.state else {
            return None;
        };
        let words = tr!("drawing.preview", scale = shown.scale, paper = paper.name());
        let image = el("img").attr("src", &shown.address).attr("alt", words);
        Some(image.attr("data-paper", paper.name()))
    }

    /// What takes the canvas's place.
    pub fn stage(&self) -> Node {
        let content = match &self.state {
            State::NoPath | State::Drawing(_) => el("p").text(tr!("drawing.drawing")),
            State::Failed(cause) => div("stack").children([
                el("p").attr("role", "alert").text(cause.to_string()),
                button(tr!("drawing.retry"), Action::Retry),
            ]),
            State::Ready(..) => (bare_button(Action::ToggleZoom).class("sheet-page"))
                .attr("aria-pressed", self.is_zoomed)
                .children(self.image()),
        };
        div("sheet").child(content)
    }

    /// `clearance` is that setting's field.
    pub fn controls(
        &self,
        options: &Options,
        project: &str,
        has_way_out: bool,
        clearance: Node,
    ) -> Node {
        let change = Action::Change;
        let papers =
            Paper::ALL.map(|it| (it.name(), it.name().to_owned(), change(Change::Paper(it))));
        let entry = |label, cell: fn(&mut Options) -> &mut String| {
            let input = text_input(cell(&mut options.clone()), move |text| {
                change(Change::Entry(cell, text))
            });
            field(label, input.attr("maxlength", LONGEST_ENTRY))
        };
        let apart = switch(tr!("drawing.apart"), !options.one_view, move |on| {
            change(Change::Apart(on))
        });
        // A file is drawn anew, so it need not wait for the preview.
        let save = |format: Format| {
            button(format.name().to_uppercase(), Action::Save(format))
                .flag("disabled", matches!(self.state, State::NoPath))
        };
        div("stack sheet-controls").children([
            div("row").children([
                (button(tr!("drawing.print"), Action::Print).class("primary"))
                    .flag("disabled", self.image().is_none()),
                save(Format::Svg),
                save(Format::Dxf),
            ]),
            div("fields")
                .child(field(
                    tr!("drawing.paper"),
                    select(papers, options.paper.name()),
                ))
                .child(field(tr!("sheet.scale"), self.scale_list(options.scale)))
                .child(clearance)
                .children(has_way_out.then_some(apart)),
            el("h2").text(tr!("drawing.titleBlock")),
            div("sizes").children([
                field(tr!("sheet.project"), text_input(project, Edit::Rename)).class("wide"),
                entry(tr!("sheet.address"), |it| &mut it.address).class("wide"),
                entry(tr!("sheet.author"), |it| &mut it.author),
                entry(tr!("sheet.number"), |it| &mut it.number),
                entry(tr!("drawing.revision"), |it| &mut it.revision),
            ]),
            el("p").class("muted").text(tr!("drawing.printHelp")),
        ])
    }

    /// A scale that was chosen and no longer fits gives way to the largest that does.
    fn scale_list(&self, wanted: u32) -> Node {
        let largest = self.scales.first().copied();
        let chosen = match &self.state {
            _ if largest.is_some_and(|it| it >= wanted) => 0,
            State::Ready(_, shown) => shown.scale,
            _ => wanted,
        };
        let mut scales: Vec<u32> = self.scales.iter().copied().skip(1).collect();
        scales.extend(Some(chosen).filter(|it| *it > 0 && !scales.contains(it)));
        let first = largest.map_or_else(
            || tr!("drawing.largest"),
            |it| tr!("drawing.fit", scale = it),
        );
        let option = |scale: u32, label| el("option").attr("value", scale).text(label);
        el("select")
            .attr("value", chosen)
            .child(option(0, first))
            .children(scales.into_iter().map(|it| option(it, format!("1:{it}"))))
            .on_change(|scale| Some(Action::Change(Change::Scale(scale.parse().ok()?)).into()))
    }
}
