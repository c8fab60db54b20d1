//! The editor's controls: the row over the canvas, the card of tools and fields, and the hint.

use super::fields::label;
use super::item::Role;
use super::layout::Layout;
use super::sheet::Pen;
use super::tools::Tool;
use super::{Device, Editor};
use crate::frame::markup::{
    Node, button, div, el, icon, icon_button, number_field, select, switch,
};
use crate::frame::param::{Param, Range};
use crate::frame::text::fixed;

const UNDO: &str = "M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4";
const REDO: &str = "M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h4";
const FIT: &str = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M9 9h6v6H9z";
const MAGNET: &str = "M5 4v9a7 7 0 0 0 14 0V4h-4v9a3 3 0 0 1-6 0V4zM5 8h4M15 8h4";
const TURN_LEFT: &str = "M4 4v5h5M4.5 9A8 8 0 1 1 5 16";
const TURN_RIGHT: &str = "M20 4v5h-5M19.5 9A8 8 0 1 0 19 16";
const COPY: &str = "M9 9h11v11H9zM5 15H4V4h11v1";
const BIN: &str = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";

fn command(name: &str) -> Node {
    button(tr!(&format!("editor.do.{name}")), name)
}

fn icon_command(path: &str, name: &str) -> Node {
    icon_button(path, tr!(&format!("editor.do.{name}")), name)
}

/// To the millimetre, with no trailing zeros.
pub(super) fn number(value: f64) -> String {
    let text = fixed(value, 3);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn control(field: &Param) -> Node {
    let (label, action) = (label(field).to_owned(), format!("set.{}", field.name));
    match field.range {
        Range::Toggle => switch(label, field.default != 0.0, &action),
        Range::Choice(names) => {
            let option = |&name| (name, tr!(&format!("editor.name.{name}")));
            let options = names.iter().map(option).collect();
            select(label, options, names[field.default as usize], &action)
        }
        _ => number_field(label, number(field.default), field.unit, &action),
    }
}

impl Editor {
    pub fn overlay(&self) -> Vec<Node> {
        let mut nodes = vec![
            icon_command(UNDO, "undo").flag("disabled", !self.can_undo()),
            icon_command(REDO, "redo").flag("disabled", !self.history.can_redo()),
            icon_command(MAGNET, "snap").attr("aria-pressed", self.snaps),
            icon_command(FIT, "fit"),
        ];
        nodes.extend(matches!(self.layout, Layout::Lot(..)).then(|| self.verdict()));
        nodes
    }

    /// The warning whose turn it is, or the good news.
    fn verdict(&self) -> Node {
        let warnings = &self.inspection.warnings;
        let place = self.warnings_seen.saturating_sub(1) % warnings.len().max(1);
        let chip = |class, text: String| el("span").class(class).text(text);
        match warnings.get(place) {
            Some(warning) => {
                let mut text = format!("⚠ {}", tr!(warning.key));
                if warnings.len() > 1 {
                    text += &format!(" ({}/{})", place + 1, warnings.len());
                }
                button(text, "warning").class("chip editor-warning")
            }
            None if self.inspection.is_done() => {
                chip("chip editor-verdict good", tr!("editor.reachable"))
            }
            None => chip("chip editor-verdict muted", tr!("editor.checking")),
        }
    }

    pub fn card(&self) -> Node {
        let tools = self.layout.tools().iter().map(|&tool| {
            let (name, path) = tool.badge();
            (el("button")
                .attr("type", "button")
                .action("tool")
                .attr("value", name))
            .attr("aria-pressed", tool == self.tool)
            .children([icon(path), el("span").text(tool.name())])
        });
        let tools = (div("editor-tools").attr("role", "group"))
            .attr("aria-label", tr!("editor.tools"))
            .children(tools);
        // With a new key it is made anew, and so is scrolled back to its start.
        let key = self.sheet.selection().next().map(|item| item.role.name());
        let key = key
            .filter(|_| self.tool == Tool::Select)
            .unwrap_or_else(|| self.tool.name());
        let strip = div("editor-strip")
            .attr("data-key", key)
            .children(self.commands().into_iter().map(command))
            .children(self.fields().iter().map(control));
        div("editor").children([tools, self.heading(), strip])
    }

    /// What the tool takes, or else what the selection has.
    pub(super) fn fields(&self) -> Vec<Param> {
        let options = self.options.fields(self.tool);
        let is_idle = self.tool != Tool::Select && self.sheet.selected.is_empty();
        if is_idle || !options.is_empty() {
            options
        } else {
            self.sheet.fields()
        }
    }

    pub(super) fn title(&self) -> String {
        match (
            self.sheet.only(),
            self.sheet.vertex,
            self.sheet.selected.len(),
        ) {
            (Some((_, item)), Some(at), _) => {
                tr!("editor.point", name = item.role.name(), number = at + 1)
            }
            (Some((_, item)), ..) => item.role.name(),
            (.., 0) if self.tool == Tool::Select => self.sheet.items[0].role.name(),
            (.., 0) => self.tool.name(),
            _ if self.sheet.garage().is_some() => Tool::Garage.name(),
            (.., count) => {
                let first = &self.sheet.items[self.sheet.selected[0]].role;
                let is_like = |role: &Role| role.is_like(first) && role.name() == first.name();
                if self.sheet.selection().all(|item| is_like(&item.role)) {
                    format!("{} × {count}", first.name())
                } else {
                    tr!("editor.several", count = count)
                }
            }
        }
    }

    /// The selection's name, and what can be done to any selection.
    fn heading(&self) -> Node {
        let sheet = &self.sheet;
        let any = |test: fn(&Role) -> bool| sheet.selection().any(|item| test(&item.role));
        let mut row = div("editor-heading").child(el("h2").text(self.title()));
        if self.is_drawing() {
            row = row.child(command("done").class("primary"));
        } else if self.tool == Tool::Select && sheet.selected.is_empty() {
            let is_lot = matches!(self.layout, Layout::Lot(..));
            row = row.child(command(if is_lot { "blank" } else { "clear" }));
        } else if !sheet.selected.is_empty() {
            let turns = sheet.can_turn();
            row = row.children([
                icon_command(TURN_LEFT, "left").flag("disabled", !turns),
                icon_command(TURN_RIGHT, "right").flag("disabled", !turns),
                icon_command(COPY, "duplicate").flag("disabled", !any(|it| !it.is_single())),
                icon_command(BIN, "delete").flag("disabled", !any(|it| !it.is_needed())),
            ]);
        }
        row
    }

    pub(super) fn is_drawing(&self) -> bool {
        !matches!(self.sheet.pen, Pen::Up | Pen::Measured(_))
    }

    /// What can be done to this selection in particular.
    fn commands(&self) -> Vec<&'static str> {
        let sheet = &self.sheet;
        let links = sheet
            .only()
            .and_then(|(index, item)| Some((index, item.links()?)));
        let offers = match links {
            Some((index, _)) if self.is_drawing() => {
                vec![("loop", sheet.loose_ends(index).is_some())]
            }
            Some((index, links)) => vec![
                ("before", true),
                ("after", true),
                ("branch", true),
                ("loop", sheet.loose_ends(index).is_some()),
                ("cut", links.next.is_some()),
                ("unbranch", !links.branches.is_empty()),
                ("network", true),
            ],
            None if sheet.garage().is_some() => Vec::new(),
            None => vec![
                (
                    "fill",
                    self.tool == Tool::Select && sheet.selection().any(|it| it.role == Role::Bay),
                ),
                (
                    "split",
                    !self.is_drawing() && sheet.vertex.is_some_and(|it| it > 0),
                ),
            ],
        };
        offers
            .into_iter()
            .filter(|it| it.1)
            .map(|it| it.0)
            .collect()
    }

    /// One line on how to use the present tool, until it has been used.
    pub fn hint(&self, touch: bool) -> Option<String> {
        let key = match (self.tool, &self.sheet.pen) {
            (_, Pen::Branching) => "branch",
            _ if self.used_tools.contains(&self.tool) => return None,
            _ if self.device == Device::Keys => "keys",
            (Tool::Select, _) if !self.sheet.selected.is_empty() => "move",
            (Tool::Select, _) if touch => "selectTouch",
            (Tool::Select, _) => "select",
            (Tool::Footpath | Tool::Lane, Pen::Up) => "chain",
            (Tool::Footpath | Tool::Lane, _) => "chainOn",
            (Tool::Block | Tool::Ground, Pen::Up) => "polygon",
            (tool, Pen::Up) if tool.ink().is_some() => "line",
            (tool, _) if tool.ink().is_some() => "lineOn",
            (Tool::Tape, _) => "tape",
            (Tool::Marquee | Tool::Source, _) => "area",
            (Tool::Row, _) => "row",
            (Tool::Peg | Tool::Boulder | Tool::Cone, _) => "discs",
            (Tool::Target, _) => "target",
            _ => "place",
        };
        let tap = tr!(if touch { "editor.tap" } else { "editor.click" });
        Some(tr!(&format!("editor.hint.{key}"), tap = tap))
    }
}
