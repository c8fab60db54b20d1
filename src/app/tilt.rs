//! From a motion sensor's reading to gravity on the screen.

use crate::input::MAX_TILT;
use glam::DVec2;

const STANDARD_GRAVITY: f64 = 9.81;
/// Finer steps are only noise, and make a recorded run larger.
const STEPS_PER_G: f64 = 1000.0;

/// `reading` is `accelerationIncludingGravity`; iOS gives it `negated`. The result is in g, y up.
pub(crate) fn screen_gravity(reading: DVec2, screen_degrees: f64, negated: bool) -> Option<DVec2> {
    let quarter_turns = ((screen_degrees / 90.0).round() as i32).rem_euclid(4);
    let upright = if negated { reading } else { -reading } / STANDARD_GRAVITY;
    let turned = (0..quarter_turns).fold(upright, |gravity, _| gravity.perp());
    let rounded = (turned.clamp_length_max(MAX_TILT) * STEPS_PER_G).round() / STEPS_PER_G + 0.0;
    rounded.is_finite().then_some(rounded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn held_upright_in_any_rotation_gravity_points_down() {
        for (degrees, x, y) in [
            (0, 0, 1),
            (90, 1, 0),
            (180, 0, -1),
            (270, -1, 0),
            (-90, -1, 0),
        ] {
            let reading = DVec2::new(x.into(), y.into()) * 9.81;
            assert_eq!(
                screen_gravity(reading, degrees.into(), false),
                Some(DVec2::NEG_Y)
            );
            assert_eq!(
                screen_gravity(-reading, degrees.into(), true),
                Some(DVec2::NEG_Y)
            );
        }
    }

    #[test]
    fn a_turned_screen_keeps_left_and_right() {
        assert_eq!(
            screen_gravity(DVec2::new(0.0, 9.81), 90.0, false),
            Some(DVec2::X)
        );
        assert_eq!(screen_gravity(DVec2::NAN, 0.0, false), None);
    }
}
