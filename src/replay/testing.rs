//! What tests of runs share: every preset, and a player who does things at random.

use super::Run;
use crate::document::Document;
use crate::input::{Drive, Input, Key, Keys, Phase, Pointer};
pub(crate) use crate::lab::PLAY_AREA;
use crate::scenes::{Effect, Range, SceneId};
use glam::DVec2;
use tiltyard_geometry::random::Random;

/// With crowds cut down, to be quick.
pub fn every_preset(seed: u32) -> Vec<Document> {
    let presets = |&scene: &SceneId| {
        scene
            .kind()
            .presets
            .iter()
            .map(move |it| Document::new(scene, it, seed))
    };
    SceneId::ALL.iter().flat_map(presets).map(thinned).collect()
}

pub fn thinned(document: Document) -> Document {
    let mut settings = document.settings().clone();
    if let Some(count) = document.scene.params().find(|param| param.name == "count") {
        settings.put(count, settings.get(count).min(40.0));
    }
    document.with_settings(settings)
}

/// Plays so many ticks with changing keys, touches, tilt and parameters. Returns each tick's hash.
pub fn play(run: &mut Run, scene: SceneId, random: &mut Random, ticks: u32) -> Vec<String> {
    let mut input = Input::default();
    let mut hashes = Vec::new();
    for _ in 0..ticks {
        if random.chance(0.02) {
            turn_a_parameter(run, scene, random);
        }
        hashes.push(run.hash());
        input.pressed = Keys::default();
        if random.chance(0.05) {
            let keys = [
                Key::Up,
                Key::Down,
                Key::Left,
                Key::Right,
                Key::Space,
                Key::Enter,
                Key::Shift,
            ];
            input.held = (0..2).fold(Keys::default(), |held, _| {
                held.with(keys[random.index(keys.len())])
            });
            input.pressed = input.held;
            input.tilt = random
                .chance(0.3)
                .then(|| DVec2::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0)));
            input.drive = random.chance(0.3).then(|| Drive {
                pedal: random.between(-1.0, 1.0),
                steer: Some(random.between(-1.0, 1.0)),
                brake: 0.0,
            });
        }
        touch(&mut input, random);
        run.advance(&input, &mut Vec::new());
    }
    hashes.push(run.hash());
    hashes
}

fn turn_a_parameter(run: &mut Run, scene: SceneId, random: &mut Random) {
    let live: Vec<_> = scene
        .params()
        .filter(|it| it.effect == Effect::Live)
        .collect();
    let param = live[random.index(live.len())];
    let [min, max] = param.ends();
    let value = random.between(min, max);
    let value = if matches!(param.range, Range::Number { .. }) {
        value
    } else {
        value.round()
    };
    run.set(param, value);
}

fn touch(input: &mut Input, random: &mut Random) {
    input
        .pointers
        .retain(|pointer| pointer.phase == Phase::Held);
    if let Some(pointer) = input.pointers.first_mut() {
        pointer.began = false;
        pointer.position += DVec2::new(random.between(-0.1, 0.3), random.between(-0.1, 0.2));
        if random.chance(0.05) {
            pointer.phase = Phase::Released;
        }
    } else if random.chance(0.03) {
        let position = DVec2::new(random.between(0.0, 8.0), random.between(0.0, 4.0));
        input.pointers.push(Pointer {
            id: 1,
            position,
            origin: position,
            began: true,
            phase: Phase::Held,
        });
        input.pixel = 0.05;
    }
}
