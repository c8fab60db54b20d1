//! Fingers and the mouse: taps, drags, pans and pinches.

use super::draft::{Draft, ToolState};
use super::handles::Handle;
use super::item::{Item, Role};
use super::placing::Stroke;
use super::snap::{Snap, TRACING_STEP, grid_step, is_landmark};
use super::tools::Tool;
use super::{Device, Editor};
use crate::input::{Input, Key, Phase, Pointer};
use crate::scenes::Event;
use glam::DVec2;
use tiltyard_geometry::math::{angle_of, direction};
use tiltyard_sim::lot::Underlay;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Intent {
    Pan,
    /// With the item to select first, if the press was on one that is not selected.
    Drag(Handle, Option<usize>),
    Use(Tool),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    id: i32,
    pub from: DVec2,
    pub intent: Intent,
    /// Whether it has gone too far to be a tap.
    pub is_drag: bool,
}

impl Editor {
    /// How near to a thing counts as on it, in metres.
    pub(super) fn reach(&self) -> f64 {
        match self.device {
            Device::Finger => 18.0 / self.camera.scale,
            Device::Mouse => 8.0 / self.camera.scale,
            // Anything is this near to some point of the grid, and the next point is farther.
            Device::Keys => 0.75 * grid_step(self.camera.scale),
        }
    }

    pub(super) fn snap(&self) -> Snap {
        let is_tracing = (self.lot()).is_some_and(|it| it.underlay != Underlay::default());
        Snap {
            is_on: self.snaps && !self.measures_picture,
            is_tracing,
            step: match is_tracing {
                true => TRACING_STEP,
                false => grid_step(self.camera.scale),
            },
            reach: self.reach().min(11.0 / self.camera.scale),
        }
    }

    /// Where `tool` takes `point` to mean. A drag gives its start as a `guide`.
    pub(super) fn snapped(&self, tool: Tool, point: DVec2, guide: Option<DVec2>) -> DVec2 {
        let (snap, draft) = (self.snap(), &self.draft);
        let drawn = draft.drawn_points();
        let tip = draft
            .spot()
            .filter(|_| tool.users().is_some() && draft.tool_state != ToolState::Idle);
        let guides = [guide, drawn.last().copied(), drawn.first().copied(), tip];
        let guides: Vec<DVec2> = guides.into_iter().flatten().collect();
        let wide = Snap {
            is_on: true,
            reach: self.reach(),
            ..snap
        };
        let caught = match tool {
            Tool::Select | Tool::Marquee => Some(point),
            Tool::Tape => {
                // The grid could carry the point through a thin wall, to its far face.
                let fine = Snap {
                    step: 0.001,
                    ..snap
                };
                snap.surface(fine.guided(point, &guides), draft)
            }
            Tool::Footpath | Tool::Lane => {
                let is_ours = |_, item: &Item| item.links().map(|it| it.kind) == tool.users();
                wide.corner(point, draft, is_ours)
            }
            // The grid must not carry a tap into the next bay.
            Tool::Car | Tool::Start | Tool::Target => draft.bay_at(point).map(|it| it.centre()),
            _ if matches!(tool, Tool::Row | Tool::Gate(_)) || tool.path_style().is_some() => {
                let mut ends = drawn.last().into_iter().chain(drawn.first()).copied();
                (ends.find(|end| end.distance(point) <= snap.reach))
                    .or_else(|| snap.corner(point, draft, |_, item| is_landmark(item)))
            }
            _ => None,
        };
        caught.unwrap_or_else(|| snap.guided(point, &guides))
    }

    /// A tap at the cursor, or a drag to it.
    pub(super) fn stroke(&self, tool: Tool, from: Option<DVec2>) -> Stroke {
        // Snapping the start of a short drag would turn it by a whole step of the angle.
        let aim = from.filter(|_| tool.aims()).map(|from| self.cursor - from);
        let from = from.map(|from| self.snapped(tool, from, None));
        let to = match from {
            Some(from) if tool.aims() || tool == Tool::Row => {
                let span = aim.unwrap_or(self.cursor - from);
                from + direction(self.snap().angle(angle_of(span))) * span.length()
            }
            _ => self.snapped(tool, self.cursor, from),
        };
        // Snapping has already drawn the point to whatever it is meant to be on.
        let is_exact = tool.users().is_some() || tool.path_style().is_some();
        Stroke {
            from: from.filter(|&from| from != to),
            to,
            reach: if is_exact { 1e-4 } else { self.reach() },
        }
    }

    pub(super) fn with_tool(&self, tool: Tool, from: Option<DVec2>) -> Draft {
        let mut draft = self.draft.clone();
        draft.apply(tool, self.stroke(tool, from), &self.options, &*self.edited);
        draft
    }

    /// The draft as it would be if `press` ended at the cursor.
    pub(super) fn outcome(&self, press: Press) -> Draft {
        let mut draft = self.draft.clone();
        match (press.intent, press.is_drag) {
            (Intent::Use(tool), is_drag) => {
                return self.with_tool(tool, is_drag.then_some(press.from));
            }
            (Intent::Drag(handle, taken), true) => {
                // The target can be dragged out of its garage.
                match taken.map(|index| (index, &self.draft.items[index].role)) {
                    Some((index, Role::Target(_))) => draft.select(vec![index]),
                    Some((index, _)) => draft.select(draft.whole(index)),
                    None => {}
                }
                draft.drag(handle, press.from, self.cursor, &self.snap());
            }
            (Intent::Drag(Handle::Vertex(vertex), _), false) => {
                draft.vertex = Some(vertex).filter(|_| draft.vertex != Some(vertex));
            }
            (Intent::Drag(Handle::Split(vertex), _), false) => draft.split(vertex),
            (Intent::Drag(Handle::Body | Handle::Side(_), _) | Intent::Pan, false)
                if self.tool == Tool::Select =>
            {
                draft.pick(press.from, self.reach());
            }
            _ => {}
        }
        draft
    }

    /// The draft with what is under the cursor added to the selection, or taken out of it.
    pub(super) fn toggled(&self) -> Draft {
        let mut draft = self.draft.clone();
        if let Some(&index) = draft.under(self.cursor, self.reach()).first() {
            draft.toggle(index);
        }
        draft
    }

    fn intent(&self, at: DVec2, input: &Input) -> Intent {
        if input.held.has(Key::Space) {
            return Intent::Pan;
        } else if self.tool != Tool::Select {
            return Intent::Use(self.tool);
        } else if input.held.has(Key::Shift) {
            return Intent::Use(Tool::Marquee);
        }
        let handles = self.draft.handles(self.camera).into_iter();
        let nearest = (handles.map(|(handle, place)| (handle, place.distance(at))))
            .filter(|it| it.1 < self.reach() * 1.2)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((handle, _)) = nearest {
            return Intent::Drag(handle, None);
        } else if self.draft.holds(at, self.reach()) {
            return Intent::Drag(Handle::Body, None);
        }
        // A finger that wants to pan a full lot has no empty place to start from.
        let comes_at_once = |&index: &usize| match &self.draft.items[index].role {
            Role::Start | Role::Target(_) | Role::Gate(..) => true,
            role => self.device == Device::Mouse && !role.is_backdrop(),
        };
        let top = self.draft.under(at, self.reach()).first().copied();
        (top.filter(comes_at_once)).map_or(Intent::Pan, |it| Intent::Drag(Handle::Body, Some(it)))
    }

    /// Says whether anything changed.
    pub(super) fn follow_pointers(&mut self, input: &Input, events: &mut Vec<Event>) -> bool {
        let mut held = input.pointers.iter().filter(|it| it.phase == Phase::Held);
        if let (Some(first), Some(second)) = (held.next(), held.next()) {
            self.pinch([first, second].map(|it| self.camera.to_screen(it.position)));
            return true;
        }
        self.fingers = None;
        let is_lost = |press: &mut Press| input.pointer(press.id).is_none();
        let mut changed = self.press.take_if(is_lost).is_some();
        for pointer in &input.pointers {
            changed |= self.follow_pointer(pointer, input, events);
        }
        let is_gone = self.device == Device::Mouse && input.pointers.is_empty();
        changed | (is_gone && self.hover.take().is_some())
    }

    fn follow_pointer(
        &mut self,
        pointer: &Pointer,
        input: &Input,
        events: &mut Vec<Event>,
    ) -> bool {
        if pointer.phase == Phase::Hover {
            // A mouse that rests on the canvas must not take the cursor from the keys.
            let pixel = self.camera.to_screen(pointer.position);
            let has_moved = self.hover.is_none_or(|last| last.distance(pixel) > 0.1);
            let was = self.cursor;
            if has_moved || self.device == Device::Mouse {
                (self.device, self.cursor) = (Device::Mouse, pointer.position);
            }
            (self.hover, self.mouse) = (Some(pixel), Some(pointer.id));
            return has_moved || was != self.cursor;
        }
        if pointer.began {
            let is_mouse = self.mouse == Some(pointer.id);
            self.device = if is_mouse {
                Device::Mouse
            } else {
                Device::Finger
            };
            self.is_fitted = false;
            self.press = Some(Press {
                id: pointer.id,
                from: pointer.origin,
                intent: self.intent(pointer.origin, input),
                is_drag: false,
            });
        }
        let Some(mut press) = self.press.filter(|press| press.id == pointer.id) else {
            return false;
        };
        let has_moved = pointer.position != self.cursor;
        press.is_drag |= pointer.position.distance(press.from) > 0.55 * self.reach();
        self.cursor = pointer.position;
        if press.is_drag && press.intent == Intent::Pan {
            self.camera.centre += press.from - pointer.position;
            self.cursor = press.from;
        }
        self.press = Some(press).filter(|_| pointer.phase == Phase::Held);
        if pointer.phase == Phase::Released {
            let is_shift_click = self.tool == Tool::Select
                && press.intent == Intent::Use(Tool::Marquee)
                && !press.is_drag;
            let next = if is_shift_click {
                self.toggled()
            } else {
                self.outcome(press)
            };
            self.finish_stroke(next, events);
        }
        has_moved || pointer.began || self.press.is_none()
    }

    /// Two fingers keep hold of the ground between them. What the first had begun is dropped.
    fn pinch(&mut self, now: [DVec2; 2]) {
        (self.press, self.device) = (None, Device::Finger);
        if let Some(before) = self.fingers.replace(now) {
            let spread = |[a, b]: [DVec2; 2]| a.distance(b).max(10.0);
            let (from, to) = (before[0].midpoint(before[1]), now[0].midpoint(now[1]));
            self.zoom(from, to, spread(now) / spread(before));
        }
    }
}
