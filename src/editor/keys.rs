//! The keyboard. It moves a cursor and taps with it, so every tool works without a pointer.

use super::commands::Command;
use super::snap::{ANGLE_STEP, grid_step};
use super::tools::Tool;
use super::{Device, Editor};
use crate::input::{Input, Key};
use crate::scenes::Event;
use crate::ui::messages::Message;
use crate::ui::text::fixed;
use glam::DVec2;

/// Pixels that the cursor keeps from the edge of the view.
const EDGE: f64 = 40.0;

impl Editor {
    /// The keys as printed on them, and the message that says what they do.
    pub const KEYS: &[(&str, Message)] = &[
        ("[ ]", msg!("editor.key.tools")),
        ("V", msg!("editor.name.select")),
        ("T", msg!("editor.name.tape")),
        ("← ↑ → ↓", msg!("editor.key.move")),
        ("Enter", msg!("editor.key.tap")),
        ("Shift Enter", msg!("editor.key.add")),
        ("N, Shift N", msg!("editor.key.next")),
        ("H, Shift H", msg!("editor.key.point")),
        ("Q E", msg!("editor.key.turn")),
        ("C, Ctrl D", msg!("editor.do.duplicate")),
        ("Delete, X", msg!("editor.do.delete")),
        ("B", msg!("editor.do.branch")),
        ("Esc", msg!("editor.key.escape")),
        ("Ctrl Z", msg!("editor.do.undo")),
        ("Ctrl Y", msg!("editor.do.redo")),
        ("G", msg!("editor.do.snap")),
        ("F", msg!("editor.do.fit")),
        ("Space", msg!("editor.key.pan")),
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
            (Key::Z, if shift { Command::Redo } else { Command::Undo }),
            (Key::Y, Command::Redo),
            (Key::C, Command::Duplicate),
            (Key::D, Command::Duplicate),
            (Key::Delete, Command::Delete),
            (Key::X, Command::Delete),
            (Key::B, Command::Branch),
            (Key::G, Command::Snap),
            (Key::F, Command::Fit),
            (Key::Escape, Command::Back),
        ];
        for (_, command) in commands.into_iter().filter(|(key, _)| pressed.has(*key)) {
            self.command(command, events);
        }
        let (tools, tool) = (self.tools(), self.tool);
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
            self.edit(events, |draft| draft.shift(turn * step, DVec2::ZERO));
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
                self.with_tool(self.tool, None)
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
        if self.tool == Tool::Select && !self.draft.selected.is_empty() {
            self.edit(events, |draft| draft.nudge(steps * step));
            self.cursor = self.draft.spot().unwrap_or(self.cursor);
        } else {
            self.cursor = self.snap().grid(self.cursor + steps * step);
            events.push(Event::Say(coordinates(self.cursor)));
        }
        self.keep_cursor_in_view();
    }

    /// Selects the next item, or the next point of the selected path.
    fn select_next(&mut self, point: bool, backward: bool, events: &mut Vec<Event>) {
        self.take_tool(Tool::Select, events);
        let mut next = self.draft.clone();
        if point {
            let path = self.draft.only().and_then(|(_, item)| item.free_path());
            next.vertex = path.map(|path| cycled(next.vertex, path.points.len(), backward));
        } else if next.items.len() > 1 {
            let place = next.selected.first().map(|index| index - 1);
            next.select(vec![1 + cycled(place, next.items.len() - 1, backward)]);
        }
        self.commit(next, events);
        self.device = Device::Keys;
        self.cursor = self.draft.spot().unwrap_or(self.cursor);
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
