//! Keeps a board that is played flat in step with the device: level in the pose that the device has
//! at the start, and fixed to its body when the screen turns.

use crate::input::{Input, Key, Keys};
use glam::{DQuat, DVec2, DVec3};

/// The pose is averaged over so many ticks, which outlast the jolt of the tap that starts a run.
const SETTLING_TICKS: u32 = 10;
/// About half a degree. Finer steps are only noise, and make a recorded run larger.
const STEPS_PER_G: f64 = 100.0;
/// Counter-clockwise.
const ARROWS: [Key; 4] = [Key::Right, Key::Up, Key::Left, Key::Down];

#[derive(Default)]
pub(super) struct Tabletop {
    /// The direction of gravity in the device's own axes, with z out of the screen.
    down: Option<DVec3>,
    /// How far the screen is turned from the device's natural way up, counter-clockwise.
    screen_turns: u8,
    /// Whether the play area is wider than tall when the device is that way up.
    is_wide: bool,
    /// `down` as it was at the start, and for how many ticks it has been averaged.
    level: Option<(DVec3, u32)>,
}

impl Tabletop {
    /// `reading` is `accelerationIncludingGravity`, with the standard's signs.
    pub fn sense(&mut self, reading: DVec3) {
        let (flat, z) = (reading.truncate() / 9.81, reading.z / 9.81);
        // A sensor with two axes is taken to face up.
        let up = flat.extend(match z == 0.0 && flat.length() < 0.9 {
            true => (1.0 - flat.length_squared()).sqrt(),
            false => z,
        });
        self.down = (-up).try_normalize().or(self.down);
    }

    /// Says whether a board has turned on the screen.
    pub fn measure(&mut self, play_area: DVec2, screen_degrees: f64) -> bool {
        let before = (self.screen_turns, self.is_wide);
        self.screen_turns = ((screen_degrees / 90.0).round() as i32).rem_euclid(4) as u8;
        // The angle and the size change in different frames, which must not turn a board in play.
        if self.level.is_none_or(|(_, ticks)| ticks < SETTLING_TICKS) {
            self.is_wide = (play_area.x > play_area.y) != (self.screen_turns % 2 == 1);
        }
        before != (self.screen_turns, self.is_wide)
    }

    /// The next pose will be the level one.
    pub fn forget_level(&mut self) {
        self.level = None;
    }

    /// The board's long side lies along the device's.
    fn device_turns(&self, board: DVec2) -> u8 {
        (board.x != board.y && (board.x > board.y) != self.is_wide).into()
    }

    /// From the board's x axis to the right of the screen, counter-clockwise.
    pub fn quarter_turns(&self, board: DVec2) -> u8 {
        (self.device_turns(board) + 4 - self.screen_turns) % 4
    }

    /// Puts one tick's tilt and arrow keys in the directions of a board of this size.
    pub fn adapt(&mut self, input: &mut Input, board: DVec2) {
        let is_turned = self.device_turns(board) == 1;
        let slope = self
            .slope()
            .map(|it| if is_turned { it.perp() } else { it });
        input.tilt = slope.map(|it| (it * STEPS_PER_G).round() / STEPS_PER_G + 0.0);
        let turns = self.quarter_turns(board).into();
        (input.held, input.pressed) = (turned(input.held, turns), turned(input.pressed, turns));
    }

    /// Gravity along the screen, had the device started flat.
    fn slope(&mut self) -> Option<DVec2> {
        let down = self.down?;
        let (level, ticks) = self.level.get_or_insert((down, 0));
        if *ticks < SETTLING_TICKS {
            (*level, *ticks) = (level.lerp(down, 0.4).normalize_or(down), *ticks + 1);
            return Some(DVec2::ZERO);
        }
        // Over a person who is lying down, the bead still rolls to the lower edge.
        let flat = if level.z > 0.5 {
            DVec3::Z
        } else {
            DVec3::NEG_Z
        };
        Some((DQuat::from_rotation_arc(*level, flat) * down).truncate())
    }
}

fn turned(keys: Keys, turns: usize) -> Keys {
    let others = ARROWS.into_iter().fold(keys, Keys::without);
    let held = (0..4).filter(|&index| keys.has(ARROWS[index]));
    held.fold(others, |keys, index| keys.with(ARROWS[(index + turns) % 4]))
}
