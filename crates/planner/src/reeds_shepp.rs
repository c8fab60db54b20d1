//! Finds the shortest paths for a car that can reverse, with nothing in the way (Reeds and Shepp, 1990).
//!
//! Every such path begins and ends on a turning circle. What lies between fixes the distance from
//! the first circle's centre to the last one's, so that distance gives the middle's lengths, its
//! bearing gives the first arc, and the goal's heading gives the last.

use super::plan::Move;
use glam::DVec2;
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{acos, angle_of, asin, atan2, direction};

/// Moves that are not needed have no length.
pub(super) type Word = [Move; 5];

const LEFT: f64 = 1.0;
const RIGHT: f64 = -1.0;

/// Calls `visit` with up to 40 paths from `from` to `to`, the shortest among them, and their lengths.
/// It gives back the length past which it has no use for more, which is `longest` at first.
pub(super) fn each_word(
    from: Pose,
    to: Pose,
    radius: f64,
    mut longest: f64,
    mut visit: impl FnMut(&Word, f64) -> f64,
) {
    let goal = from.to_local(to.position()) / radius;
    let turn = wrapped(to.yaw - from.yaw);
    let to_left = direction(turn).perp();
    let curvature = 1.0 / radius;
    for (first, last) in [(LEFT, LEFT), (LEFT, RIGHT), (RIGHT, LEFT), (RIGHT, RIGHT)] {
        // Paths that begin to the right are mirror images of those that begin to the left.
        let centres = (goal + to_left * last) * DVec2::new(1.0, first) - DVec2::Y;
        let bearing = angle_of(centres);
        each_middle(centres.length(), first == last, |middle, skew| {
            let middle_length: f64 = middle.iter().map(|(length, _)| length.abs()).sum();
            if middle_length * radius > longest + 1e-6 {
                return;
            }
            let middle_turn: f64 = middle.iter().map(|(length, side)| length * side).sum();
            for (gear, skew) in [(1.0, skew), (-1.0, PI - skew)] {
                let opening = wrapped(bearing - skew);
                let closing = wrapped(turn * first - opening - gear * middle_turn) * first * last;
                if (opening.abs() + middle_length + closing.abs()) * radius > longest + 1e-6 {
                    continue;
                }
                let scaled = |length: f64, side: f64| {
                    let length = if length.abs() < 1e-9 { 0.0 } else { length };
                    Move::new(length * radius, side * curvature + 0.0)
                };
                let mut word = Word::default();
                word[0] = scaled(opening, first);
                for (slot, (length, side)) in word[1..].iter_mut().zip(middle) {
                    *slot = scaled(gear * length, side * first);
                }
                word[4] = scaled(closing, last);
                longest = visit(&word, word.iter().map(|m| m.length.abs()).sum());
            }
        });
    }
}

/// The middles that carry a unit left circle to a circle `apart` from it, as (length, side), each
/// with the bearing of the far centre from the heading at which the middle begins.
fn each_middle(apart: f64, ends_left: bool, mut visit: impl FnMut(&[(f64, f64)], f64)) {
    let crossing = (apart >= 2.0 - 1e-12).then(|| {
        let tangent = (apart * apart - 4.0).max(0.0).sqrt();
        (tangent, atan2(2.0, tangent))
    });
    let (quarter_left, quarter_right) = ((FRAC_PI_2, LEFT), (FRAC_PI_2, RIGHT));
    if ends_left {
        visit(&[(apart, 0.0)], 0.0);
        if apart <= 4.0 {
            let half = asin(apart / 4.0);
            visit(&[(2.0 * half, RIGHT)], -half);
        }
        if let Some((tangent, slant)) = crossing {
            visit(&[quarter_right, (tangent - 2.0, 0.0)], slant - FRAC_PI_2);
            visit(&[(tangent - 2.0, 0.0), quarter_right], -slant);
        }
        return;
    }
    if let Some((tangent, slant)) = crossing {
        visit(&[(tangent, 0.0)], -slant);
        visit(&[quarter_right, (apart - 2.0, 0.0)], -FRAC_PI_2);
        visit(&[(apart - 2.0, 0.0), quarter_left], 0.0);
        let straight = (tangent - 4.0, 0.0);
        visit(&[quarter_right, straight, quarter_left], slant - FRAC_PI_2);
    } else {
        let arc = acos((2.0 + apart) / 4.0);
        visit(&[(arc, RIGHT), (-arc, LEFT)], -FRAC_PI_2 - arc);
    }
    let cosine = (20.0 - apart * apart) / 16.0;
    if (0.0..=1.0).contains(&cosine) {
        let (arc, sine) = (acos(cosine), (1.0 - cosine * cosine).sqrt());
        visit(&[(arc, RIGHT), (arc, LEFT)], atan2(cosine - 2.0, sine));
    }
}

/// As `wrap_angle`, without its division: this is the planner's innermost loop.
fn wrapped(angle: f64) -> f64 {
    angle - TAU * f64::from((angle * (1.0 / TAU) + 0.5_f64.copysign(angle)) as i32)
}
