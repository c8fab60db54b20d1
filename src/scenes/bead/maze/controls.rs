//! What the sensor, keys and a pointer do in a maze: tip the board, or aim a shot. All of them
//! arrive in the board's own directions.

use crate::input::{Input, Key, Phase};
use crate::scenes::Event;
use crate::scenes::bead::params::AimMode;
use crate::scenes::bead::simulation::controls::say_shot;
use glam::DVec2;
use tiltyard_sim::beads::maze::{Ball, Game, Maze, STEEPEST};

/// Slopes in g: under a key, and the most under a pointer.
const KEY_SLOPE: f64 = 0.2;
const POINTER_SLOPE: f64 = 0.28;
/// Keys and pointers tip the board by this much a tick, so that a tap is a nudge.
const TIPPING_RATE: f64 = 0.035;
/// The drag for the hardest shot, in the bead's radii.
pub(super) const LONGEST_DRAG: f64 = 13.0;
/// A softer shot, as a share of the hardest, is no shot. Dragging back to the start calls one off.
const SOFTEST: f64 = 0.08;

#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// As a share of the hardest shot.
    pub shot: DVec2,
    /// The pointer's id, and where its drag counts from. `None` when the keys aim.
    drag: Option<(i32, DVec2)>,
}

impl Aim {
    pub fn is_shot(&self) -> bool {
        self.shot.length() >= SOFTEST
    }

    pub fn is_keyed(&self) -> bool {
        self.drag.is_none()
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Controls {
    /// The part of gravity along the board, in g.
    pub slope: DVec2,
    /// The share of it that keys or a pointer give.
    by_hand: DVec2,
    /// The place that a pointer leads the bead to.
    pub lure: Option<DVec2>,
    pub aim: Option<Aim>,
    /// For how many ticks an arrow has been down.
    held_for: u32,
}

fn arrows(input: &Input) -> DVec2 {
    let held = input.held;
    DVec2::new(
        held.axis(Key::Left, Key::Right),
        held.axis(Key::Down, Key::Up),
    )
    .normalize_or_zero()
}

fn fineness(input: &Input, fine: f64) -> f64 {
    if input.held.has(Key::Shift) {
        fine
    } else {
        1.0
    }
}

impl Controls {
    pub fn tip(&mut self, input: &Input, ball: &Ball) {
        let pointer = input.pointers.iter().find(|it| it.phase == Phase::Held);
        self.lure = pointer.map(|it| it.position);
        let wanted = match self.lure {
            // It tips back as the bead comes near, so that the bead stops under the pointer.
            Some(lure) => {
                let pull = 0.07 * (lure - ball.position) / ball.radius;
                (pull - 0.4 * ball.velocity / ball.natural_speed()).clamp_length_max(POINTER_SLOPE)
            }
            None => arrows(input) * KEY_SLOPE * fineness(input, 0.4),
        };
        self.by_hand = self.by_hand.move_towards(wanted, TIPPING_RATE);
        let sensed = input.tilt.filter(|_| self.lure.is_none());
        self.slope = (self.by_hand + sensed.unwrap_or_default()).clamp_length_max(STEEPEST);
    }

    /// Returns the velocity of a shot in the tick that it is let go.
    pub fn aim(
        &mut self,
        input: &Input,
        game: &Game,
        maze: &Maze,
        mode: AimMode,
        events: &mut Vec<Event>,
    ) -> Option<DVec2> {
        let is_let_go = self.drag(input, &game.ball, mode) || self.key(input, game, maze, events);
        let aim = self.aim.take_if(|_| is_let_go).filter(Aim::is_shot)?;
        Some(aim.shot * game.hardest_shot())
    }

    /// A drag may begin anywhere, so that the finger hides nothing and has room beside the rim.
    fn drag(&mut self, input: &Input, ball: &Ball, mode: AimMode) -> bool {
        let press = input.pointers.iter().find(|it| it.began);
        let begun = press.map(|it| (it.id, it.origin));
        let Some((id, from)) = self.aim.and_then(|it| it.drag).or(begun) else {
            return false;
        };
        let pointer = input.pointer(id);
        let Some(pointer) = pointer.filter(|it| matches!(it.phase, Phase::Held | Phase::Released))
        else {
            self.aim = None;
            return false;
        };
        // A drag from the bead counts from its centre, though a tap on it stays a tap.
        let is_dragged = pointer.position.distance(from) > ball.radius;
        let is_on_bead = from.distance(ball.position) < 2.0 * ball.radius;
        let anchor = if is_on_bead && is_dragged {
            ball.position
        } else {
            from
        };
        let sign = if mode == AimMode::Pull { -1.0 } else { 1.0 };
        let shot = (pointer.position - anchor) * sign / (LONGEST_DRAG * ball.radius);
        self.aim = Some(Aim {
            shot: shot.clamp_length_max(1.0),
            drag: Some((id, from)),
        });
        pointer.phase == Phase::Released
    }

    /// The arrows move the tip of the aim, slowly at first.
    fn key(&mut self, input: &Input, game: &Game, maze: &Maze, events: &mut Vec<Event>) -> bool {
        let arrows = arrows(input);
        let held_for = if arrows == DVec2::ZERO {
            0
        } else {
            self.held_for + 1
        };
        let is_adjusted = std::mem::replace(&mut self.held_for, held_for) > held_for;
        let fire = input.pressed.has(Key::Space) || input.pressed.has(Key::Enter);
        if input.pressed.has(Key::Escape) {
            self.aim = None;
        }
        let is_new = self.aim.is_none();
        if is_new && (fire || held_for > 0) {
            let toward = (maze.goal.at - game.ball.position).normalize_or(DVec2::Y);
            let (shot, drag) = (0.5 * toward, None);
            self.aim = Some(Aim { shot, drag });
        }
        let Some(aim) = self.aim.as_mut().filter(|it| it.is_keyed()) else {
            return false;
        };
        let rate = 0.0015 + 0.0005 * f64::from(held_for.min(30));
        aim.shot = (aim.shot + arrows * rate * fineness(input, 0.25)).clamp_length_max(1.0);
        if is_new || is_adjusted {
            events.push(say_shot(
                msg!("bead.say.aim"),
                aim.shot * game.hardest_shot(),
            ));
        }
        fire && !is_new && game.can_shoot(maze)
    }
}
