//! The editor of lots, and of the bead and path scenes' layouts.
//!
//! A layout is taken apart into the items of a [`Sheet`]. An edit is made on a copy of the sheet,
//! which is put together into a layout again, and is kept only if that passes its check. A preview
//! is the same edit, not kept.

mod bays;
mod bead;
mod card;
mod chain;
mod draw;
mod fields;
mod grip;
mod history;
mod inspection;
mod item;
mod keys;
mod layout;
mod lot;
mod path;
mod pointer;
mod scenery;
mod sheet;
mod snap;
#[cfg(test)]
mod tests;
mod tools;

use super::Kind;
use crate::frame::camera::{Camera, View};
use crate::frame::event::Event;
use crate::frame::input::Input;
use crate::frame::param::Params;
use crate::motion::lot::UserKind;
use bays::Options;
use glam::DVec2;
use history::History;
use inspection::Inspection;
use layout::Layout;
use pointer::{Intent, Press};
use scenery::Scenery;
use serde_json::Value;
use sheet::{Pen, Sheet};
use snap::{ANGLE_STEP, grid_step};
use tools::Tool;

/// Pixels at the top of the canvas that the buttons cover.
const OVERLAY_HEIGHT: f64 = 48.0;

/// What moved the cursor last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Device {
    Finger,
    Mouse,
    Keys,
}

pub(crate) struct Editor {
    /// As it was opened. It supplies whatever items do not hold.
    original: Layout,
    sheet: Sheet,
    /// The `sheet`, put together.
    layout: Layout,
    history: History,
    revision: u32,
    inspection: Inspection,
    /// How often the person has asked to be shown a warning.
    warnings_seen: usize,

    tool: Tool,
    options: Options,
    snaps: bool,
    used_tools: Vec<Tool>,

    camera: Camera,
    /// Whether the camera still shows everything, and so follows the view's size.
    is_fitted: bool,
    /// What the gesture under way, or a tap at the cursor, would make.
    preview: Option<Sheet>,
    scenery: Scenery,

    device: Device,
    cursor: DVec2,
    press: Option<Press>,
    /// In pixels: two pinching fingers, and the mouse.
    fingers: Option<[DVec2; 2]>,
    hover: Option<DVec2>,
    /// The pointer that has been seen to hover.
    mouse: Option<i32>,
}

impl Editor {
    pub fn edits(kind: &Kind) -> bool {
        Layout::SCENES.contains(&kind.name)
    }

    pub fn open(
        kind: &'static Kind,
        layout: &Value,
        params: &Params,
        view: View,
    ) -> Result<Self, String> {
        Ok(Self::new(Layout::read(kind.name, layout, params)?, view))
    }

    fn new(layout: Layout, view: View) -> Self {
        let sheet = layout.sheet();
        let mut editor = Self {
            original: layout.clone(),
            scenery: Scenery::new(&layout),
            sheet,
            history: History::default(),
            revision: 0,
            inspection: Inspection::new(),
            warnings_seen: 0,
            tool: Tool::Select,
            options: Options::default(),
            snaps: true,
            used_tools: Vec::new(),
            camera: Camera::new(view, DVec2::ZERO, 1.0),
            is_fitted: true,
            preview: None,
            device: Device::Finger,
            cursor: layout.bounds().centre(),
            press: None,
            fingers: None,
            hover: None,
            mouse: None,
            layout,
        };
        editor.fit();
        editor
    }

    /// It always passes its check.
    pub fn layout(&self) -> Value {
        self.layout.write()
    }

    /// Goes up with each finished edit, undo and redo.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Takes a frame's input, with the pixel and factor of any zoom. Says whether to redraw.
    pub fn update(
        &mut self,
        input: &Input,
        wheel: Option<(DVec2, f64)>,
        view: View,
        events: &mut Vec<Event>,
    ) -> bool {
        let mut changed = self.follow_pointers(input, events) | self.follow_keys(input, events);
        if let Some((pixel, factor)) = wheel {
            let is_keyed = self.device == Device::Keys;
            let pixel = if is_keyed {
                self.camera.to_screen(self.cursor)
            } else {
                pixel
            };
            self.zoom(pixel, pixel, factor);
            changed = true;
        }
        if view != self.camera.view {
            self.resize(view);
            changed = true;
        }
        if changed {
            self.foresee();
        }
        if let (Layout::Lot(lot, vehicle), None, None) = (&self.layout, self.press, self.fingers)
            && self.inspection.advance(lot, vehicle)
        {
            let first = self.inspection.warnings.first();
            let said = first.filter(|_| self.inspection.is_done());
            events.extend(said.map(|warning| Event::Say(tr!(warning.key))));
            changed = true;
        }
        changed
    }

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
            }
            Ok(value) => self.options.set(name, value),
        }
    }

    fn command(&mut self, name: &str, events: &mut Vec<Event>) {
        let gap = 2.0 * grid_step(self.camera.scale);
        match name {
            "undo" | "redo" => self.travel(name == "undo", events),
            "snap" => self.snaps = !self.snaps,
            "fit" => self.fit(),
            "warning" => self.show_warning(),
            "blank" | "clear" => {
                self.commit(self.layout.blank(), events);
                self.fit();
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

    fn take_tool(&mut self, tool: Tool, events: &mut Vec<Event>) {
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

    fn edit(&mut self, events: &mut Vec<Event>, change: &dyn Fn(&mut Sheet)) {
        let mut next = self.sheet.clone();
        change(&mut next);
        self.commit(next, events);
    }

    /// Keeps what a tap or a drag made, and puts down a tool that has done its job.
    fn finish_stroke(&mut self, next: Sheet, events: &mut Vec<Event>) {
        let revision = self.revision;
        if !self.commit(next, events) || self.is_drawing() {
            return;
        }
        let is_learnt = self.tool != Tool::Select || revision != self.revision;
        if is_learnt && !self.used_tools.contains(&self.tool) {
            self.used_tools.push(self.tool);
        }
        if self.tool.is_for_once() {
            self.tool = Tool::Select;
        }
    }

    /// Makes `next` the sheet, as one undo step if its items differ, or says why it cannot be.
    fn commit(&mut self, next: Sheet, events: &mut Vec<Event>) -> bool {
        self.preview = None;
        if next.items == self.sheet.items {
            let items = std::mem::take(&mut self.sheet.items);
            self.sheet = Sheet { items, ..next };
        } else {
            match self.original.with(&next) {
                Ok(layout) => {
                    self.history.advance(&mut self.sheet, next);
                    self.adopt(layout);
                }
                Err(reason) => {
                    events.push(Event::Notice(tr!("editor.refused", reason = reason)));
                    return false;
                }
            }
        }
        events.extend(self.describe().map(Event::Say));
        true
    }

    fn adopt(&mut self, layout: Layout) {
        self.layout = layout;
        self.revision += 1;
        (self.inspection, self.warnings_seen) = (Inspection::new(), 0);
    }

    /// For a screen reader.
    fn describe(&self) -> Option<String> {
        if let Pen::Measured([from, to]) = self.sheet.pen {
            return Some(format!("{} m", card::number(from.distance(to))));
        }
        Some(format!(
            "{}: {}",
            self.title(),
            keys::coordinates(self.sheet.spot()?)
        ))
    }

    fn can_undo(&self) -> bool {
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
        let layout = self.original.with(&self.sheet);
        self.adopt(layout.unwrap_or_else(|_| self.original.clone()));
        if self.is_fitted || !self.layout.bounds().overlaps(self.camera.visible()) {
            self.fit();
        }
        events.push(Event::Say(tr!(if back {
            "editor.do.undo"
        } else {
            "editor.do.redo"
        })));
    }

    /// Brings the preview and the scenery up to date with the cursor.
    fn foresee(&mut self) {
        let points =
            self.device == Device::Keys || self.device == Device::Mouse && self.hover.is_some();
        let is_measured = matches!(self.sheet.pen, Pen::Measured(_));
        self.preview = match self.press {
            Some(press) if matches!(press.intent, Intent::Use(_)) => Some(self.outcome(press)),
            Some(press) if press.intent != Intent::Pan && press.is_drag => {
                Some(self.outcome(press))
            }
            None if points && self.tool != Tool::Select && !is_measured => {
                Some(self.worked(self.tool, None))
            }
            _ => None,
        };
        let dragged = self.preview.as_ref().filter(|_| self.is_dragging());
        match dragged.map(|sheet| self.original.with(sheet)) {
            Some(Ok(layout)) => self.scenery.show(layout, &self.layout),
            Some(Err(_)) => {}
            None => self.scenery.show(self.layout.clone(), &self.layout),
        }
    }

    /// Whether the selection, or one of its handles, is on the move.
    fn is_dragging(&self) -> bool {
        (self.press).is_some_and(|press| press.is_drag && matches!(press.intent, Intent::Drag(..)))
    }

    fn fit(&mut self) {
        let view = self.camera.view;
        let mut below_overlay = view;
        below_overlay.clear.min.y = view.clear.min.y.max(OVERLAY_HEIGHT);
        let fitted = Camera::fitting(below_overlay, self.layout.bounds(), 12.0);
        self.camera = Camera::new(view, fitted.to_world(view.clear.centre()), fitted.scale);
        self.is_fitted = true;
    }

    /// Once the person has begun, the ground stays put on screen while controls come and go.
    fn resize(&mut self, view: View) {
        if view.size == self.camera.view.size {
            self.camera.centre = self.camera.to_world(view.clear.centre());
        }
        self.camera.view = view;
        if self.is_fitted {
            self.fit();
        }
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
