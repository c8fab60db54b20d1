//! Runs a driving scene in a test, as the lab does.

use crate::frame::camera::View;
use crate::frame::event::Event;
use crate::frame::input::{Drive, Input, Key, Keys};
use crate::frame::markup::Node;
use crate::frame::param::Params;
use crate::frame::picture::Picture;
use crate::motion::digest::Digest;
use crate::scenes::{Kind, Look, Scene, Start, Tick};
use glam::DVec2;
use serde_json::Value;
use std::collections::BTreeMap;

static NO_BESTS: BTreeMap<String, f64> = BTreeMap::new();

pub(crate) struct Rig {
    pub scene: Box<dyn Scene>,
    pub params: Params,
    pub events: Vec<Event>,
}

impl Rig {
    pub fn build(
        kind: &Kind,
        preset: &'static str,
        params: Params,
        layout: Option<&Value>,
    ) -> Result<Self, String> {
        let view = View::default().size;
        let scene = (kind.build)(&Start {
            preset,
            seed: 1,
            params: &params,
            view,
            layout,
        })?;
        Ok(Self {
            scene,
            params,
            events: Vec::new(),
        })
    }

    pub fn new(kind: &Kind, preset: &'static str) -> Self {
        Self::build(kind, preset, kind.defaults(preset), None).unwrap()
    }

    pub fn run(&mut self, input: &Input, ticks: u32) {
        for _ in 0..ticks {
            self.scene.step(&mut Tick {
                input,
                params: &mut self.params,
                events: &mut self.events,
            });
        }
    }

    pub fn act(&mut self, action: &str, value: &str) {
        let (input, params, events) = (&Input::default(), &mut self.params, &mut self.events);
        self.scene.act(
            action,
            value,
            &mut Tick {
                input,
                params,
                events,
            },
        );
    }

    pub fn hold(&mut self, keys: &[Key], ticks: u32) {
        let held = keys.iter().copied().fold(Keys::default(), Keys::with);
        self.run(
            &Input {
                held,
                ..Input::default()
            },
            ticks,
        );
    }

    pub fn drive(&mut self, pedal: f64, steer: f64, ticks: u32) {
        let drive = Some(Drive {
            pedal,
            steer: Some(steer),
            brake: 0.0,
        });
        self.run(
            &Input {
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

    pub fn hash(&self) -> String {
        let mut digest = Digest::default();
        self.scene.digest(&mut digest);
        digest.hex()
    }

    pub fn records(&self) -> Vec<f64> {
        let value = |event: &Event| match event {
            Event::Record { value, .. } => Some(*value),
            _ => None,
        };
        self.events.iter().filter_map(value).collect()
    }

    /// On a phone.
    pub fn look(&self) -> Look<'_> {
        Look {
            params: &self.params,
            view: View::whole(DVec2::new(360.0, 400.0)),
            blend: 1.0,
            zoom: 1.0,
            touch: true,
            tilt: true,
            reduced_motion: false,
            bests: &NO_BESTS,
        }
    }

    /// All that the scene shows, as text.
    pub fn shown(&self) -> String {
        fn words(node: &Node) -> String {
            node.children
                .iter()
                .fold(node.text.clone(), |text, child| text + " " + &words(child))
        }
        let (scene, look) = (&self.scene, self.look());
        let mut picture = Picture::default();
        picture.begin(scene.camera(&look), 1.0);
        scene.draw_ground(&mut picture, &look);
        scene.draw(&mut picture, &look);
        let nodes = scene.overlay(&look).into_iter().chain(scene.card(&look));
        let formulas = scene
            .formulas(&self.params)
            .into_iter()
            .map(|formula| formula.live);
        let texts: Vec<_> = nodes
            .map(|node| words(&node))
            .chain(formulas)
            .chain(scene.hint(&look))
            .collect();
        format!("{} {} {:?}", texts.join(" "), picture.words, picture.ops)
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
                let shown = rig.shown();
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
