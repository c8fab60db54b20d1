//! Runs a scene in a test, as the lab does. Each scene's tests add their own gestures and readings.

use super::{Kind, Look, Scene, Start, Tick};
use crate::frame::event::Event;
use crate::frame::input::{Input, Key, Keys};
use crate::frame::param::{Param, Params};
use glam::DVec2;
use std::collections::BTreeMap;
use tiltyard_geometry::digest::Digest;
use tiltyard_render::camera::View;
use tiltyard_render::picture::Picture;

static NO_BESTS: BTreeMap<String, f64> = BTreeMap::new();

#[derive(Clone)]
pub(crate) struct Rig<S: ?Sized> {
    pub scene: Box<S>,
    pub params: Params,
    /// It stands from tick to tick, but that a key is pressed only once.
    pub input: Input,
    pub events: Vec<Event>,
}

/// A preset's parameters, with these changed.
pub(crate) fn params(kind: &Kind, preset: &str, values: &[(&Param, f64)]) -> Params {
    let mut params = kind.defaults(preset);
    for (param, value) in values {
        params.put(param, *value);
    }
    params
}

impl<S: Scene + ?Sized> Rig<S> {
    pub fn around(scene: Box<S>, start: &Start) -> Self {
        Self {
            scene,
            params: start.params.clone(),
            input: Input::default(),
            events: Vec::new(),
        }
    }

    fn in_tick(&mut self, change: impl Fn(&mut S, &mut Tick)) {
        let mut tick = Tick {
            input: &self.input,
            params: &mut self.params,
            events: &mut self.events,
        };
        change(&mut self.scene, &mut tick);
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.in_tick(S::step);
            self.input.pressed = Keys::default();
        }
        self
    }

    /// Runs with `input` in place of the standing one.
    pub fn send(&mut self, input: Input, ticks: u32) -> &mut Self {
        let standing = std::mem::replace(&mut self.input, input);
        self.run(ticks).input = standing;
        self
    }

    pub fn hold(&mut self, keys: &[Key], ticks: u32) -> &mut Self {
        let held = keys.iter().copied().fold(Keys::default(), Keys::with);
        self.send(
            Input {
                held,
                pressed: held,
                ..self.input.clone()
            },
            ticks,
        )
    }

    pub fn act(&mut self, action: &str, value: &str) {
        self.in_tick(|scene, tick| scene.act(action, value, tick));
    }

    pub fn hash(&self) -> String {
        let mut digest = Digest::default();
        self.scene.digest(&mut digest);
        digest.hex()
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

    pub fn picture(&self, look: &Look) -> Picture {
        let mut picture = Picture::default();
        picture.begin(self.scene.camera(look), 1.0);
        self.scene.draw_ground(&mut picture, look);
        self.scene.draw(&mut picture, look);
        picture
    }

    /// All that the scene shows, as text.
    pub fn shown(&self, look: &Look) -> String {
        let (scene, picture) = (&self.scene, self.picture(look));
        let nodes = scene.overlay(look).into_iter().chain(scene.card(look));
        let formulas = scene.formulas(&self.params).into_iter().map(|it| it.live);
        let texts: Vec<_> = (nodes.map(|node| node.words()).chain(formulas))
            .chain(scene.hint(look))
            .collect();
        format!("{} {} {:?}", texts.join(" "), picture.words, picture.ops)
    }
}
