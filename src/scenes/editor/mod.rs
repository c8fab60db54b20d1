//! The editor of lots, and of the other scenes' layouts.
//!
//! A layout is taken apart into the items of a [`Sheet`]. An edit is made on a copy of the sheet,
//! which is put together into a layout again, and is kept only if that passes its check. A preview
//! is the same edit, not kept.

mod bays;
mod bead;
mod card;
mod chain;
mod commands;
mod draw;
mod fields;
mod garage;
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
mod slalom;
mod snap;
#[cfg(test)]
mod tests;
mod tools;

use super::{Kind, parking};
use crate::frame::event::Event;
use crate::frame::input::Input;
use crate::frame::param::Params;
use bays::Options;
use glam::DVec2;
use history::History;
use inspection::Inspection;
use layout::Layout;
use pointer::{Intent, Press};
use scenery::Scenery;
use serde_json::Value;
use sheet::{Pen, Sheet};
use tiltyard_render::camera::{Camera, View};
use tools::Tool;

/// Pixels of the canvas that the buttons cover at the top, and the hint at the bottom.
const COVERED: [f64; 2] = [48.0, 28.0];

/// Pixels to the metre at which a finger can tell one bay from the next.
const WORKING_SCALE: f64 = 10.0;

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
    /// Whether the person has yet to move the camera, which until then follows the view's size.
    is_fitted: bool,
    /// Where the editor opened, until everything is asked for.
    heart: Option<DVec2>,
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
            heart: layout.heart(),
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

    /// Takes up a change of the car that is to park. The start stays where it is, in every undo step.
    pub fn heed(&mut self, params: &Params) {
        let Layout::Lot(lot, vehicle) = &mut self.original else {
            return;
        };
        let new = parking::vehicle(lot, params);
        if new != *vehicle {
            for sheet in self.history.sheets_mut().chain([&mut self.sheet]) {
                lot::change_vehicle(lot, vehicle, &new, sheet);
            }
            *vehicle = new;
            self.rebuild();
            self.foresee();
        }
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
                    self.revision += 1;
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

    /// For a sheet that has passed its check before.
    fn rebuild(&mut self) {
        let layout = self.original.with(&self.sheet);
        self.adopt(layout.unwrap_or_else(|_| self.layout.clone()));
    }

    fn adopt(&mut self, layout: Layout) {
        self.layout = layout;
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

    /// Brings the preview and the scenery up to date with the cursor.
    fn foresee(&mut self) {
        let points = self.is_pointing();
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

    /// Whether the cursor shows where the next tap would fall. A finger's does not.
    fn is_pointing(&self) -> bool {
        self.device == Device::Keys || self.device == Device::Mouse && self.hover.is_some()
    }

    /// Whether the selection, or one of its handles, is on the move.
    fn is_dragging(&self) -> bool {
        (self.press).is_some_and(|press| press.is_drag && matches!(press.intent, Intent::Drag(..)))
    }

    fn fit(&mut self) {
        let view = self.camera.view;
        let mut uncovered = view;
        uncovered.clear.min.y = view.clear.min.y.max(COVERED[0]);
        uncovered.clear.max.y = view.clear.max.y.min(view.size.y - COVERED[1]);
        let mut fitted = Camera::fitting(uncovered, self.layout.bounds(), 12.0);
        if let Some(heart) = self.heart.filter(|_| fitted.scale < 0.75 * WORKING_SCALE) {
            fitted = Camera::new(uncovered, heart, WORKING_SCALE);
        }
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
}
