//! What the lab's tests share: every preset, and a player who does things at random.

use super::Lab;
use super::setup::Setup;
use crate::frame::input::{Drive, Input, Key, Keys, Phase, Pointer};
use crate::frame::param::{Effect, Range};
use crate::scenes::KINDS;
use glam::DVec2;
use tiltyard_geometry::random::Random;
use tiltyard_render::camera::View;

/// With crowds cut down, to be quick.
pub fn every_preset(seed: u32) -> Vec<Setup> {
    let presets = KINDS
        .iter()
        .flat_map(|kind| kind.presets.iter().map(move |preset| (kind, preset.name)));
    presets
        .map(|(kind, preset)| thinned(Setup::new(kind, Some(preset), seed).unwrap()))
        .collect()
}

pub fn thinned(mut setup: Setup) -> Setup {
    let counts: Vec<_> = setup
        .params
        .iter()
        .filter(|(param, _)| param.name == "count")
        .collect();
    for (param, count) in counts {
        setup.params.put(param, count.min(40.0));
    }
    setup
}

pub fn start(setup: Setup) -> Lab {
    Lab::start(setup, View::default().size).unwrap()
}

/// Plays so many ticks with changing keys, touches, tilt and parameters. Returns each tick's hash.
pub fn play(lab: &mut Lab, random: &mut Random, ticks: u32) -> Vec<String> {
    let mut input = Input::default();
    let mut hashes = Vec::new();
    for _ in 0..ticks {
        if random.chance(0.02) {
            turn_a_parameter(lab, random);
        }
        hashes.push(lab.hash());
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
        lab.advance(&input);
        lab.events.clear();
    }
    hashes.push(lab.hash());
    hashes
}

fn turn_a_parameter(lab: &mut Lab, random: &mut Random) {
    let live: Vec<_> = lab
        .kind()
        .params
        .iter()
        .filter(|param| param.effect != Effect::Restart)
        .collect();
    let param = live[random.index(live.len())];
    let [min, max] = param.ends();
    let value = random.between(min, max);
    let value = if matches!(param.range, Range::Number { .. }) {
        value
    } else {
        value.round()
    };
    lab.set_param(param, &param.text(value)).unwrap();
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
