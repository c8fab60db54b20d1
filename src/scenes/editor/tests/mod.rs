//! The editor is driven as the shell drives it: by frames of input, and by its markup's actions.

mod chains;
mod drawing;
mod properties;
mod warnings;

use super::Editor;
use super::layout::Layout;
use crate::frame::event::Event;
use crate::frame::input::{Input, Key, Keys, Phase, Pointer};
use glam::{DVec2, dvec2};
use tiltyard_render::camera::{Camera, View};
use tiltyard_sim::lot::{Lot, builtin};
use tiltyard_vehicle::classes::Class;

struct Person {
    editor: Editor,
    events: Vec<Event>,
}

fn built_in(preset: &str, seed: u32) -> Lot {
    builtin::generate(preset, seed, &Class::Compact.vehicle(), false)
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() < 1e-5, "{value} is not {expected}");
}

impl Person {
    fn opening(layout: Layout) -> Self {
        Self {
            editor: Editor::new(layout, View::default()),
            events: Vec::new(),
        }
    }

    fn in_lot(lot: Lot) -> Self {
        let vehicle = lot.vehicle.unwrap_or(Class::Compact.vehicle());
        Self::opening(Layout::Lot(Box::new(lot), vehicle))
    }

    /// At 30 pixels to the metre, where the grid has 0.2 m steps.
    fn in_blank_lot() -> Self {
        let mut person = Self::in_lot(built_in("easy", 1));
        person.act("blank", "");
        person.editor.camera = Camera::new(View::default(), dvec2(12.0, 10.0), 30.0);
        person.editor.is_fitted = false;
        person
    }

    fn lot(&self) -> &Lot {
        match &self.editor.layout {
            Layout::Lot(lot, _) => lot,
            _ => panic!("not a lot"),
        }
    }

    fn frame(&mut self, input: &Input) -> bool {
        (self.editor).update(input, None, View::default(), &mut self.events)
    }

    fn act(&mut self, action: &str, value: &str) -> &mut Self {
        self.editor.act(action, value, &mut self.events);
        self
    }

    fn take(&mut self, tool: &str) -> &mut Self {
        self.act("tool", tool)
    }

    fn set(&mut self, field: &str, value: &str) -> &mut Self {
        self.act(&format!("set.{field}"), value)
    }

    /// A finger goes down at `from`, moves to `to` and ends there in this way.
    fn gesture(&mut self, from: DVec2, to: DVec2, ending: Phase) -> &mut Self {
        let pixels = [from, to].map(|point| self.editor.camera().to_screen(point));
        for (step, phase) in [(0, Phase::Held), (1, Phase::Held), (1, ending)] {
            let pointer = Pointer {
                id: 7,
                position: self.editor.camera().to_world(pixels[step]),
                origin: from,
                began: step == 0,
                phase,
            };
            self.frame(&Input {
                pointers: vec![pointer],
                ..Input::default()
            });
        }
        self
    }

    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) -> &mut Self {
        self.gesture(from.into(), to.into(), Phase::Released)
    }

    fn tap(&mut self, points: &[[f64; 2]]) -> &mut Self {
        for &point in points {
            self.drag(point, point);
        }
        self
    }

    fn press(&mut self, keys: &[Key]) -> &mut Self {
        let keys = (keys.iter()).fold(Keys::default(), |all, &key| all.with(key));
        self.frame(&Input {
            held: keys,
            pressed: keys,
            ..Input::default()
        });
        self
    }

    fn last_notice(&self) -> &str {
        let mut notices = self.events.iter().filter_map(|event| match event {
            Event::Notice(text) => Some(text.as_str()),
            _ => None,
        });
        notices.next_back().unwrap_or_default()
    }
}
