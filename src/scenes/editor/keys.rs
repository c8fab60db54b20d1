//! The keyboard. It moves a cursor and taps with it, so every tool works without a pointer.

use super::snap::{ANGLE_STEP, grid_step};
use super::tools::Tool;
use super::{Device, Editor};
use crate::frame::event::Event;
use crate::frame::input::{Input, Key};
use crate::frame::text::fixed;
use glam::DVec2;

/// Pixels that the cursor keeps from the edge of the view.
const EDGE: f64 = 40.0;

impl Editor {
    /// The keys as printed on them, and the message that says what they do.
    pub const KEYS: &[(&str, &str)] = &[
        ("[ ]", "editor.key.tools"),
        ("V", "editor.name.select"),
        ("T", "editor.name.tape"),
        ("← ↑ → ↓", "editor.key.move"),
        ("Enter", "editor.key.tap"),
        ("Shift Enter", "editor.key.add"),
        ("N, Shift N", "editor.key.next"),
        ("H, Shift H", "editor.key.point"),
        ("Q E", "editor.key.turn"),
        ("C, Ctrl D", "editor.do.duplicate"),
        ("Delete, X", "editor.do.delete"),
        ("B", "editor.do.branch"),
        ("Esc", "editor.key.escape"),
        ("Ctrl Z", "editor.do.undo"),
        ("Ctrl Y", "editor.do.redo"),
        ("G", "editor.do.snap"),
        ("F", "editor.do.fit"),
        ("Space", "editor.key.pan"),
    ];

    /// Says whether anything changed.
    pub(super) fn follow_keys(&mut self, input: &Input, events: &mut Vec<Event>) -> bool {
        let (pressed, shift) = (input.pressed, input.held.has(Key::Shift));
        if pressed.has(Key::Escape) && self.press.take().is_some() {
            return true;
        } else if !pressed.any() || self.press.is_some() {
            return false;
        }
        let commands = [
            (Key::Z, if shift { "redo" } else { "undo" }),
            (Key::Y, "redo"),
            (Key::C, "duplicate"),
            (Key::D, "duplicate"),
            (Key::Delete, "delete"),
            (Key::X, "delete"),
            (Key::B, "branch"),
            (Key::G, "snap"),
            (Key::F, "fit"),
            (Key::Escape, "back"),
        ];
        for (_, command) in commands.into_iter().filter(|(key, _)| pressed.has(*key)) {
            self.command(command, events);
        }
        let (tools, tool) = (self.layout.tools(), self.tool);
        let place = tools.iter().position(|&it| it == tool);
        for (key, tool) in [
            (Key::V, Tool::Select),
            (Key::T, Tool::Tape),
            (Key::BracketRight, tools[cycled(place, tools.len(), false)]),
            (Key::BracketLeft, tools[cycled(place, tools.len(), true)]),
        ] {
            if pressed.has(key) {
                self.take_tool(tool, events);
            }
        }
        let turn = pressed.axis(Key::E, Key::Q);
        if turn != 0.0 {
            let step = if shift { 1f64.to_radians() } else { ANGLE_STEP };
            self.edit(events, &|sheet| sheet.shift(turn * step, DVec2::ZERO));
        }
        if pressed.has(Key::N) || pressed.has(Key::H) {
            self.select_next(pressed.has(Key::H), shift, events);
        }
        let way = DVec2::new(
            pressed.axis(Key::Left, Key::Right),
            pressed.axis(Key::Down, Key::Up),
        );
        if way != DVec2::ZERO {
            self.step(way * if shift { 10.0 } else { 1.0 }, events);
        }
        if pressed.has(Key::Enter) {
            self.take_cursor();
            let adds = shift && self.tool == Tool::Select;
            let next = if adds {
                self.toggled()
            } else {
                self.worked(self.tool, None)
            };
            self.finish_stroke(next, events);
        }
        true
    }

    /// Hands the cursor to the keys. One that is out of sight comes to the middle.
    fn take_cursor(&mut self) {
        if self.device != Device::Keys
            && !self
                .camera
                .view
                .clear
                .contains(self.camera.to_screen(self.cursor))
        {
            self.cursor = self.camera.centre;
        }
        self.device = Device::Keys;
    }

    /// Moves the selection, or else the cursor, by so many steps of the grid.
    fn step(&mut self, steps: DVec2, events: &mut Vec<Event>) {
        self.take_cursor();
        let step = grid_step(self.camera.scale) * if self.snaps { 1.0 } else { 0.1 };
        if self.tool == Tool::Select && !self.sheet.selected.is_empty() {
            self.edit(events, &|sheet| sheet.nudge(steps * step));
            self.cursor = self.sheet.spot().unwrap_or(self.cursor);
        } else {
            self.cursor = self.snap().grid(self.cursor + steps * step);
            events.push(Event::Say(coordinates(self.cursor)));
        }
        self.keep_cursor_in_view();
    }

    /// Selects the next item, or the next point of the selected path.
    fn select_next(&mut self, point: bool, backward: bool, events: &mut Vec<Event>) {
        self.take_tool(Tool::Select, events);
        let mut next = self.sheet.clone();
        if point {
            let path = self.sheet.only().and_then(|(_, item)| item.free_path());
            next.vertex = path.map(|path| cycled(next.vertex, path.points.len(), backward));
        } else if next.items.len() > 1 {
            let place = next.selected.first().map(|index| index - 1);
            next.select(vec![1 + cycled(place, next.items.len() - 1, backward)]);
        }
        self.commit(next, events);
        self.device = Device::Keys;
        self.cursor = self.sheet.spot().unwrap_or(self.cursor);
        self.keep_cursor_in_view();
    }

    fn keep_cursor_in_view(&mut self) {
        let half = (self.camera.view.clear.size() / 2.0 - EDGE).max(DVec2::ONE) / self.camera.scale;
        let centre = (self.camera.centre).clamp(self.cursor - half, self.cursor + half);
        self.is_fitted &= centre == self.camera.centre;
        self.camera.centre = centre;
    }
}

/// The place after or before `place` in a ring of `count`.
fn cycled(place: Option<usize>, count: usize, backward: bool) -> usize {
    match backward {
        true => (place.unwrap_or(0) + count - 1) % count,
        false => place.map_or(0, |place| (place + 1) % count),
    }
}

pub(super) fn coordinates(point: DVec2) -> String {
    format!("{}, {}", fixed(point.x, 2), fixed(point.y, 2))
}
