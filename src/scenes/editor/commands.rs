//! What the buttons, the fields and the shortcut keys do.

use super::history::History;
use super::sheet::Pen;
use super::snap::{ANGLE_STEP, grid_step};
use super::tools::Tool;
use super::{Editor, fields};
use crate::frame::event::Event;
use glam::DVec2;
use tiltyard_sim::lot::UserKind;

impl Editor {
    /// Answers an action of the editor's markup.
    pub fn act(&mut self, action: &str, value: &str, events: &mut Vec<Event>) {
        self.press = None;
        if let Some(name) = action.strip_prefix("set.") {
            self.set(name, value, events);
        } else if action != "tool" {
            self.command(action, events);
        } else if let Some(&tool) = self.layout.tools().iter().find(|it| it.badge().0 == value) {
            self.take_tool(tool, events);
        }
        self.foresee();
    }

    fn set(&mut self, name: &str, text: &str, events: &mut Vec<Event>) {
        let Some(field) = self.fields().into_iter().find(|field| field.name == name) else {
            return;
        };
        match fields::parse(&field, text) {
            Err(reason) => events.push(Event::Notice(reason)),
            Ok(value) if self.options.fields(self.tool).is_empty() => {
                self.edit(events, &|sheet| sheet.set(name, value));
                if matches!(name, "across" | "up") {
                    self.fit();
                }
            }
            Ok(value) => self.options.set(name, value),
        }
    }

    pub(super) fn command(&mut self, name: &str, events: &mut Vec<Event>) {
        let gap = 2.0 * grid_step(self.camera.scale);
        match name {
            "undo" | "redo" => self.travel(name == "undo", events),
            "snap" => self.snaps = !self.snaps,
            "fit" => self.show_everything(),
            "warning" => self.show_warning(),
            "blank" | "clear" => {
                self.commit(self.layout.blank(), events);
                self.show_everything();
                events.push(Event::Notice(tr!("editor.cleared")));
            }
            "done" | "back" if self.is_drawing() => {
                let mut next = self.sheet.clone();
                next.select(self.sheet.selected.clone());
                self.finish_stroke(next, events);
                if name == "done" {
                    self.take_tool(Tool::Select, events);
                }
            }
            "back" if self.tool != Tool::Select => self.take_tool(Tool::Select, events),
            "back" if self.sheet.vertex.is_some() => self.sheet.vertex = None,
            "back" => self.sheet.select(Vec::new()),
            "branch" => self.start_branch(events),
            _ => self.edit(events, &|sheet| match name {
                "left" => sheet.shift(ANGLE_STEP, DVec2::ZERO),
                "right" => sheet.shift(-ANGLE_STEP, DVec2::ZERO),
                "duplicate" => sheet.duplicate(gap),
                "delete" => sheet.delete(),
                "before" | "after" => sheet.insert_waypoint(name == "after"),
                "cut" | "unbranch" => sheet.cut(name == "unbranch"),
                "loop" => sheet.close_loop(),
                "network" => sheet.select(sheet.network()),
                "fill" => sheet.fill_bays(),
                "split" => sheet.split(sheet.vertex.unwrap_or(1).max(1)),
                _ => {}
            }),
        }
    }

    fn show_everything(&mut self) {
        self.heart = None;
        self.fit();
    }

    pub(super) fn take_tool(&mut self, tool: Tool, events: &mut Vec<Event>) {
        if self.tool != tool || self.sheet.pen != Pen::Up {
            let kept = (tool == Tool::Select).then(|| self.sheet.selected.clone());
            self.sheet.select(kept.unwrap_or_default());
            self.tool = tool;
            events.push(Event::Say(tool.name()));
        }
    }

    fn start_branch(&mut self, events: &mut Vec<Event>) {
        if let Some(links) = self.sheet.only().and_then(|(_, item)| item.links()) {
            self.tool = match links.kind {
                UserKind::Person => Tool::Footpath,
                UserKind::Car => Tool::Lane,
            };
            self.sheet.pen = Pen::Branching;
            events.push(Event::Say(self.tool.name()));
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        self.history.can_undo() || matches!(self.sheet.pen, Pen::Begun(_))
    }

    /// Undoes or redoes a step. A line that is being drawn goes on from the point before.
    fn travel(&mut self, back: bool, events: &mut Vec<Event>) {
        if back && let Pen::Begun(points) = &mut self.sheet.pen {
            points.pop();
            if points.is_empty() {
                self.sheet.pen = Pen::Up;
            }
            return;
        }
        let was_drawing = self.is_drawing();
        let step = if back { History::undo } else { History::redo };
        if !step(&mut self.history, &mut self.sheet) {
            return;
        }
        if !(was_drawing && back) {
            self.sheet.pen = Pen::Up;
        }
        self.revision += 1;
        self.rebuild();
        if !self.layout.bounds().overlaps(self.camera.visible()) {
            self.show_everything();
        } else if self.is_fitted {
            self.fit();
        }
        events.push(Event::Say(tr!(if back {
            "editor.do.undo"
        } else {
            "editor.do.redo"
        })));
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
