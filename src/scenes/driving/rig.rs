//! What the tests of the two driving scenes share.

use crate::frame::event::Event;
use crate::frame::input::{Drive, Input, Key};
use crate::frame::param::Params;
use crate::scenes::{Kind, Scene, Start, rig};
use serde_json::Value;
use tiltyard_render::camera::View;

pub(crate) type Rig = rig::Rig<dyn Scene>;

impl Rig {
    pub fn build(
        kind: &Kind,
        preset: &'static str,
        params: Params,
        layout: Option<&Value>,
    ) -> Result<Self, String> {
        let start = Start {
            preset,
            seed: 1,
            params: &params,
            view: View::default().size,
            layout,
        };
        Ok(Self::around((kind.build)(&start)?, &start))
    }

    pub fn new(kind: &Kind, preset: &'static str) -> Self {
        Self::build(kind, preset, kind.defaults(preset), None).unwrap()
    }

    pub fn drive(&mut self, pedal: f64, steer: f64, ticks: u32) {
        let drive = Some(Drive {
            pedal,
            steer: Some(steer),
            brake: 0.0,
        });
        self.send(
            Input {
                drive,
                ..Input::default()
            },
            ticks,
        );
    }

    pub fn state(&self) -> Value {
        self.scene.state(&self.params, false)
    }

    pub fn car(&self, field: &str) -> f64 {
        self.state()["car"][field]
            .as_f64()
            .expect("a finite number")
    }

    pub fn records(&self) -> Vec<f64> {
        let value = |event: &Event| match event {
            Event::Record { value, .. } => Some(*value),
            _ => None,
        };
        self.events.iter().filter_map(value).collect()
    }
}

/// Drives about with each parameter at each of its ends, then with all at once.
pub(crate) fn try_every_slider_at_either_end(kind: &Kind, preset: &'static str) {
    let singles = kind.params.iter().map(std::slice::from_ref);
    for chosen in singles.chain([kind.params]) {
        for end in 0..2 {
            let mut params = kind.defaults(preset);
            for param in chosen {
                params.put(param, param.ends()[end]);
            }
            let mut rig = Rig::build(kind, preset, params, None).unwrap();
            for keys in [
                [Key::Down, Key::Left],
                [Key::Up, Key::Right],
                [Key::Up, Key::Shift],
            ] {
                rig.hold(&keys, 100);
                assert!(rig.car("steer").abs() <= rig.car("lock"));
                assert!(rig.car("speed").abs() <= rig.params.number(top_speed(kind)));
                let shown = rig.shown(&rig.look());
                assert!(
                    !shown.contains("NaN") && !shown.contains("inf"),
                    "{}",
                    chosen[0].name
                );
            }
        }
    }
}

fn top_speed(kind: &Kind) -> &crate::frame::param::Param {
    kind.params
        .iter()
        .find(|param| param.name == "topSpeed")
        .unwrap()
}
