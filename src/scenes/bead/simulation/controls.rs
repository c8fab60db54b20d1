//! What pointers and keys do: aim and shoot, stir, and turn gravity.

use super::{BeadSimulation, gravity};
use crate::input::{Input, Key, Phase, Pointer};
use crate::scenes::Event;
use crate::scenes::bead::params::AimMode;
use crate::ui::messages::Message;
use crate::ui::text::fixed;
use glam::DVec2;
use tiltyard_geometry::DT;
use tiltyard_geometry::math::{angle_of, direction};
use tiltyard_sim::beads::Beads;

/// Half the width of a touch target, in CSS pixels.
const FINGER: f64 = 22.0;
const TURN_DEGREES_A_TICK: f64 = 1.5;
const MOST_STIRRERS: usize = 5;

#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub bead: usize,
    /// The pointer's id and position; `None` when the keys aim.
    pub pointer: Option<(i32, DVec2)>,
    pub velocity: DVec2,
}

#[derive(Clone, Copy)]
pub(crate) struct Stirrer {
    pointer: i32,
    pub position: DVec2,
    pub reach: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Controls {
    pub aim: Option<Aim>,
    /// The pointer that holds the plumb bob.
    pub on_bob: Option<i32>,
    pub stirrers: [Option<Stirrer>; MOST_STIRRERS],
    /// The keys take up their last shot again.
    last_keyed: Option<DVec2>,
    /// Whether an arrow was down in the last tick. Its result is announced when it is let go.
    adjusting: bool,
    pub has_shot: bool,
    pub has_stirred: bool,
}

/// The pointer with this id, while it is down.
fn held(input: &Input, id: i32) -> Option<&Pointer> {
    input
        .pointer(id)
        .filter(|pointer| pointer.phase == Phase::Held)
}

impl BeadSimulation {
    pub(super) fn take_input(&mut self, input: &Input, events: &mut Vec<Event>) {
        for pointer in input
            .pointers
            .iter()
            .filter(|p| p.began && p.phase == Phase::Held)
        {
            self.press(pointer, input);
        }
        self.drag_aim(input, events);
        self.stir(input);
        let on_bob = self.controls.on_bob.and_then(|id| held(input, id));
        self.controls.on_bob = on_bob.map(|pointer| pointer.id);
        if let Some(pointer) = on_bob {
            gravity::point(
                &mut self.params,
                pointer.position - gravity::pivot(&self.layout),
            );
        }
        self.take_keys(input, events);
    }

    fn press(&mut self, pointer: &Pointer, input: &Input) {
        let (at, finger, crowd) = (pointer.origin, FINGER * input.pixel, self.is_crowd());
        let (bead, miss) = self.beads.best(&|bead| {
            let reach = match crowd {
                true => bead.radius + 0.15 * finger,
                false => finger.max(bead.radius + 0.3 * finger),
            };
            bead.position.distance(at) - reach
        });
        let free = self.controls.aim.is_none_or(|aim| aim.pointer.is_none());
        let on_bead = miss <= 0.0 && free && !(crowd && self.params.stir);
        let bob = self.gravity.bob(&self.params, &self.layout);
        let on_bob = input.tilt.is_none() && bob.distance(at) <= 1.2 * finger;
        // A single bead is drawn over the bob, and a crowd under it.
        if on_bead && !(on_bob && crowd) {
            self.grab(bead, Some((pointer.id, at)), DVec2::ZERO);
        } else if on_bob {
            self.controls.on_bob = Some(pointer.id);
        } else if let Some(slot) = self
            .controls
            .stirrers
            .iter_mut()
            .find(|s| crowd && s.is_none())
        {
            *slot = Some(Stirrer {
                pointer: pointer.id,
                position: at,
                reach: (1.2 * finger).max(0.06 * self.layout.size.min_element()),
            });
        }
    }

    fn grab(&mut self, bead: usize, pointer: Option<(i32, DVec2)>, velocity: DVec2) {
        self.release();
        self.beads.launch(bead, None);
        self.controls.aim = Some(Aim {
            bead,
            pointer,
            velocity,
        });
        self.followed = Some(bead);
        self.trail.fill(self.beads.get(bead).position);
        self.challenges.caught();
    }

    fn release(&mut self) {
        if let Some(aim) = self.controls.aim.take() {
            self.beads.launch(aim.bead, Some(DVec2::ZERO));
        }
    }

    fn shoot(&mut self, events: &mut Vec<Event>) {
        if let Some(Aim { bead, velocity, .. }) = self.controls.aim.take() {
            self.beads.launch(bead, Some(velocity));
            self.controls.has_shot = true;
            self.challenges
                .shot(&self.beads.get(bead), self.layout.size);
            events.push(say_shot(msg!("bead.say.shot"), velocity));
        }
    }

    fn drag_aim(&mut self, input: &Input, events: &mut Vec<Event>) {
        let Some(Aim {
            bead,
            pointer: Some((id, _)),
            ..
        }) = self.controls.aim
        else {
            return;
        };
        let acting = |pointer: &&Pointer| matches!(pointer.phase, Phase::Held | Phase::Released);
        let Some(pointer) = input.pointer(id).filter(acting) else {
            return self.release();
        };
        let sign = if self.params.aim == AimMode::Pull {
            -1.0
        } else {
            1.0
        };
        let drawn = pointer.position - self.beads.get(bead).position;
        let velocity = drawn * sign * self.params.power;
        self.controls.aim = Some(Aim {
            bead,
            pointer: Some((id, pointer.position)),
            velocity: velocity.clamp_length_max(self.beads.top_speed()),
        });
        if pointer.phase == Phase::Released {
            self.shoot(events);
        }
    }

    fn stir(&mut self, input: &Input) {
        let Beads::Crowd(crowd) = &mut self.beads else {
            return;
        };
        for slot in &mut self.controls.stirrers {
            *slot = slot.and_then(|stirrer| {
                let position = held(input, stirrer.pointer)?.position;
                let velocity = (position - stirrer.position) / DT;
                crowd.stir(
                    position,
                    velocity.clamp_length_max(0.4 * crowd.top_speed()),
                    stirrer.reach,
                );
                self.controls.has_stirred |= velocity != DVec2::ZERO;
                Some(Stirrer {
                    position,
                    ..stirrer
                })
            });
        }
    }

    fn take_keys(&mut self, input: &Input, events: &mut Vec<Event>) {
        let Input { held, pressed, .. } = *input;
        let (across, up) = (
            held.axis(Key::Left, Key::Right),
            held.axis(Key::Down, Key::Up),
        );
        let adjusting = across != 0.0 || up != 0.0;
        let adjusted = std::mem::replace(&mut self.controls.adjusting, adjusting) && !adjusting;
        let fire = pressed.has(Key::Space) || pressed.has(Key::Enter);
        if pressed.has(Key::X) {
            self.gravity.shake();
        }
        if pressed.has(Key::Escape) {
            self.release();
        }
        match self.controls.aim {
            Some(aim @ Aim { pointer: None, .. }) => {
                let fine = if held.has(Key::Shift) { 0.2 } else { 1.0 };
                let velocity = self.adjust(aim.velocity, across * fine, up * fine);
                self.controls.aim = Some(Aim { velocity, ..aim });
                self.controls.last_keyed = Some(velocity);
                if fire {
                    self.shoot(events);
                } else if pressed.has(Key::N) {
                    self.grab((aim.bead + 1) % self.beads.count(), None, velocity);
                } else if adjusted {
                    events.push(say_shot(msg!("bead.say.aim"), velocity));
                }
            }
            None if fire => {
                let (highest, _) = self.beads.best(&|bead| -bead.position.y);
                // Enough to rise about two thirds of the box on Earth.
                let first = DVec2::new(0.5, 0.75_f64.sqrt()) * (16.0 * self.layout.size.y).sqrt();
                let velocity = self.adjust(self.controls.last_keyed.unwrap_or(first), 0.0, 0.0);
                self.grab(highest, None, velocity);
                events.push(say_shot(msg!("bead.say.aim"), velocity));
            }
            _ if input.tilt.is_some() => {}
            _ if pressed.has(Key::Up) => gravity::point(&mut self.params, DVec2::Y),
            _ if pressed.has(Key::Down) => gravity::point(&mut self.params, DVec2::NEG_Y),
            _ if across != 0.0 => gravity::turn(&mut self.params, across * TURN_DEGREES_A_TICK),
            _ if adjusted => {
                let angle = fixed(self.params.gravity_angle, 0);
                events.push(Event::Say(tr!("bead.say.gravity", angle = angle)));
            }
            _ => {}
        }
    }

    /// A keyed shot, turned clockwise and made stronger by one tick's worth of each.
    fn adjust(&self, velocity: DVec2, clockwise: f64, stronger: f64) -> DVec2 {
        let turn = direction((-clockwise * TURN_DEGREES_A_TICK).to_radians());
        let top = self.beads.top_speed().min(200.0);
        (turn.rotate(velocity) * (1.0 + 0.015 * stronger)).clamp_length(top.min(0.5), top)
    }
}

pub(crate) fn say_shot(message: Message, velocity: DVec2) -> Event {
    let (speed, angle) = (velocity.length(), angle_of(velocity).to_degrees());
    Event::Say(tr!(
        message,
        speed = fixed(speed, 1),
        angle = fixed(angle, 0)
    ))
}
