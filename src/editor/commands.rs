//! What the buttons, the fields and the shortcut keys do.

use super::Editor;
use super::choices::Choice;
use super::draft::{Draft, ToolState};
use super::fields::Field;
use super::history::History;
use super::numbers::{Number, Quantity, Range};
use super::snap::{ANGLE_STEP, grid_step};
use super::tools::Tool;
use crate::scenes::Event;
use crate::ui::Error;
use crate::ui::given::Given;
use glam::DVec2;
use std::f64::consts::PI;
use tiltyard_sim::lot::UserKind;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Take(Tool),
    /// Shows every tool, where there is room only for a strip of them.
    ToggleAllTools,
    Do(Command),
    /// A number as it was typed.
    Type(Quantity, String),
    Choose(Choice),
    /// The item at this place.
    Select(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Undo,
    Redo,
    Snap,
    Fit,
    NextWarning,
    /// Starts a new layout, in place of the edited one.
    Blank,
    /// Ends the line that is being drawn.
    Done,
    /// Ends the line, or else puts the tool down, or else selects less.
    Back,
    /// Puts the tool down and selects nothing.
    Deselect,
    TurnLeft,
    TurnRight,
    Duplicate,
    Delete,
    AddBefore,
    AddAfter,
    Branch,
    Unbranch,
    Cut,
    CloseLoop,
    SelectNetwork,
    FillBays,
    Split,
    Earlier,
    Later,
    TurnRound,
    /// Whether to enter and leave forwards.
    Forwards(bool),
}

impl Editor {
    pub fn act(&mut self, action: Action, events: &mut Vec<Event>) {
        self.press = None;
        match action {
            Action::Take(tool) if self.tools().contains(&tool) => {
                self.shows_all_tools = false;
                self.take_tool(tool, events)
            }
            Action::Take(_) => {}
            Action::ToggleAllTools => self.shows_all_tools ^= true,
            Action::Do(command) => self.command(command, events),
            Action::Type(quantity, text) => self.type_in(quantity, &text, events),
            Action::Choose(choice) => self.choose(choice, events),
            Action::Select(index) if index < self.draft.items.len() => {
                self.take_tool(Tool::Select, events);
                self.edit(events, |draft| draft.select(vec![index]));
            }
            Action::Select(_) => {}
        }
        self.update_preview();
    }

    /// A field reports as it is left, by when the selection may have no such field.
    fn type_in(&mut self, quantity: Quantity, text: &str, events: &mut Vec<Event>) {
        let found = self.fields().into_iter().find_map(|field| match field {
            Field::Number(number) if number.quantity == quantity => Some(number),
            _ => None,
        });
        let Some(number) = found else { return };
        match (number.parse(text)).and_then(|value| self.within_limits(number, value)) {
            Err(reason) => events.push(Event::Notice(reason.to_string())),
            Ok(value) if self.shows_options() => self.options.set(quantity, value),
            Ok(value) => {
                self.edit(events, |draft| draft.set(quantity, value));
                if matches!(quantity, Quantity::WorldWidth | Quantity::WorldHeight) {
                    self.fit();
                }
            }
        }
    }

    /// A scene's check speaks of a file's fields, so the limits of this one are found by bisection.
    fn within_limits(&self, number: Number, value: f64) -> Result<f64, Error> {
        let fits = |value: f64| {
            let mut draft = self.draft.clone();
            draft.set(number.quantity, value);
            draft.assemble().is_ok()
        };
        let limit = |mut bad: f64| {
            let mut good = number.value;
            while (good - bad).abs() > 1e-4 {
                let middle = good.midpoint(bad);
                *if fits(middle) { &mut good } else { &mut bad } = middle;
            }
            (good * 1000.0).round() / 1000.0
        };
        match number.range {
            Range::Metres(ends) if !self.shows_options() && !fits(value) => {
                Given::Number(value).number(&number.label(), ends.map(limit))
            }
            _ => Ok(value),
        }
    }

    fn choose(&mut self, choice: Choice, events: &mut Vec<Event>) {
        if self.shows_options() {
            self.options.choose(choice);
        } else if self
            .fields()
            .iter()
            .any(|it| it.is_like(&Field::Choice(choice)))
        {
            self.edit(events, |draft| draft.choose(choice));
        }
    }

    /// Whether the fields are the tool's, and not the selection's.
    fn shows_options(&self) -> bool {
        !self.options.fields(self.tool).is_empty()
    }

    pub(super) fn command(&mut self, command: Command, events: &mut Vec<Event>) {
        use Command::*;
        let gap = 2.0 * grid_step(self.camera.scale);
        match command {
            Undo | Redo => self.undo_or_redo(command == Undo, events),
            Snap => self.snaps = !self.snaps,
            Fit => self.show_everything(),
            NextWarning => self.show_warning(),
            Blank => {
                let blank = Draft::new(self.draft.base.clone(), self.edited.blank());
                self.commit_as(blank, true, events);
                self.show_everything();
                events.push(Event::Notice(tr!("editor.cleared")));
            }
            Done | Back if self.is_drawing() => {
                let mut next = self.draft.clone();
                next.select(self.draft.selected.clone());
                self.finish_stroke(next, events);
                if command == Done {
                    self.take_tool(Tool::Select, events);
                }
            }
            Done => {}
            Back if self.tool != Tool::Select => self.take_tool(Tool::Select, events),
            Back if self.draft.vertex.is_some() => self.draft.vertex = None,
            Back => self.draft.select(Vec::new()),
            Deselect => {
                self.take_tool(Tool::Select, events);
                self.draft.select(Vec::new());
            }
            Branch => self.start_branch(events),
            TurnLeft => self.edit(events, |it| it.shift(ANGLE_STEP, DVec2::ZERO)),
            TurnRight => self.edit(events, |it| it.shift(-ANGLE_STEP, DVec2::ZERO)),
            Duplicate => self.edit(events, |it| it.duplicate(gap)),
            Delete => self.edit(events, Draft::delete),
            AddBefore | AddAfter => self.edit(events, |it| it.insert_waypoint(command == AddAfter)),
            Cut | Unbranch => self.edit(events, |it| it.cut(command == Unbranch)),
            CloseLoop => self.edit(events, Draft::close_loop),
            SelectNetwork => self.edit(events, |it| it.select(it.network())),
            Earlier | Later => self.edit(events, |it| it.reorder_gate(command == Later)),
            TurnRound => self.edit(events, |it| it.shift(PI, DVec2::ZERO)),
            Forwards(false) => self.edit(events, Draft::stay_parked),
            Forwards(true) => {
                if let Some((lot, vehicle)) = self.edited.clone().lot() {
                    let entrance = || lot.forwards_gates(vehicle);
                    self.edit(events, |it| it.enter_and_leave_forwards(entrance));
                }
            }
            FillBays => self.edit(events, Draft::fill_bays),
            Split => self.edit(events, |it| it.split(it.vertex.unwrap_or(1).max(1))),
        }
    }

    pub(super) fn take_tool(&mut self, tool: Tool, events: &mut Vec<Event>) {
        if self.tool != tool || self.draft.tool_state != ToolState::Idle {
            let kept = (tool == Tool::Select).then(|| self.draft.selected.clone());
            self.draft.select(kept.unwrap_or_default());
            self.tool = tool;
            events.push(Event::Say(tool.name()));
        }
    }

    fn start_branch(&mut self, events: &mut Vec<Event>) {
        if let Some(links) = self.draft.only().and_then(|(_, item)| item.links()) {
            self.tool = match links.kind {
                UserKind::Person => Tool::Footpath,
                UserKind::Car => Tool::Lane,
            };
            self.draft.tool_state = ToolState::Branching;
            events.push(Event::Say(self.tool.name()));
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || matches!(self.draft.tool_state, ToolState::Begun(_))
    }

    /// Undoes or redoes a step. A line that is being drawn goes on from the point before.
    fn undo_or_redo(&mut self, back: bool, events: &mut Vec<Event>) {
        if back && let ToolState::Begun(points) = &mut self.draft.tool_state {
            points.pop();
            if points.is_empty() {
                self.draft.tool_state = ToolState::Idle;
            }
            return;
        }
        let was_drawing = self.is_drawing();
        let step = if back { History::undo } else { History::redo };
        if !step(&mut self.history, &mut self.draft) {
            return;
        }
        if !(was_drawing && back) {
            self.draft.tool_state = ToolState::Idle;
        }
        // A draft in the history has passed its check before.
        if let Ok(edited) = self.draft.assemble() {
            events.push(Event::Drawn {
                layout: edited.layout(),
                is_new: false,
            });
            self.adopt(edited.into());
        }
        self.keep_layout_in_view();
        events.push(Event::Say(if back {
            tr!("editor.do.undo")
        } else {
            tr!("editor.do.redo")
        }));
    }

    fn show_warning(&mut self) {
        let warnings = &self.inspection.warnings;
        if let Some(warning) = warnings.get(self.warnings_seen % warnings.len().max(1)) {
            (self.camera.centre, self.cursor) = (warning.at, warning.at);
            self.camera.scale = self.camera.scale.max(20.0);
            self.is_fitted = false;
            self.warnings_seen += 1;
        }
    }
}
