//! Prices a path in metres of driving, with extra for what a driver finds awkward.

use super::plan::Move;

pub(super) const GEAR_CHANGE: f64 = 2.0;
/// For each turn of the steering wheel.
pub(super) const MOVE: f64 = 0.15;
/// A move shorter than this is too fine to drive by eye, and costs up to `SHORT_MOVE_COST` more.
pub(super) const SHORT: f64 = 0.25;
const SHORT_MOVE_COST: f64 = 0.3;
/// A shorter move is a stub, and a taught path goes up to `STUB` out of its way to be rid of one.
pub(super) const LEAST_MOVE: f64 = 0.2;
pub(super) const STUB: f64 = 6.0;
/// For each metre of a straight that a nudge aims.
const AIMING: f64 = 0.03;
/// A turn of less than this many radians is a nudge.
pub(super) const NUDGE: f64 = 0.1;
/// A last approach that is straight for less than this costs up to `CROOKED_END`.
pub(super) const APPROACH: f64 = 0.3;
const CROOKED_END: f64 = 0.3;

pub(super) fn stubs(moves: &[Move]) -> usize {
    let is_stub = |step: &&Move| step.length != 0.0 && step.length.abs() < LEAST_MOVE;
    moves.iter().filter(is_stub).count()
}

/// The cost of going from one move on to the next. A move of no length stands for none.
pub(super) fn between(before: Move, after: Move) -> f64 {
    if before.length * after.length < 0.0 {
        GEAR_CHANGE + MOVE
    } else if before.length != 0.0 && after.length != 0.0 && before.curvature != after.curvature {
        MOVE
    } else {
        0.0
    }
}

/// The cost of `moves` as a stretch of a path, with the joints to its neighbours.
pub(super) fn of_stretch(before: Move, moves: &[Move], after: Move) -> f64 {
    let (mut sum, mut last) = (0.0, before);
    for &next in moves.iter().filter(|next| next.length != 0.0) {
        sum += next.length.abs() + between(last, next);
        last = next;
    }
    sum + between(last, after)
}

/// A nudge of the wheel that aims a long straight: the least error in it is metres at the far end.
fn aiming(pair: &[Move]) -> f64 {
    let turn = (pair[0].length * pair[0].curvature).abs();
    if pair[1].curvature == 0.0 && turn < NUDGE {
        AIMING * pair[1].length.abs()
    } else {
        0.0
    }
}

pub(super) fn of_path(moves: &[Move]) -> f64 {
    let lack = |length: f64, wanted: f64| (1.0 - length.abs() / wanted).max(0.0);
    let shortness: f64 = moves.iter().map(|m| lack(m.length, SHORT).sqrt()).sum();
    let crooked = moves.last().map_or(0.0, |last| {
        let straight = if last.curvature == 0.0 {
            last.length
        } else {
            0.0
        };
        lack(straight, APPROACH)
    });
    of_stretch(Move::default(), moves, Move::default())
        + moves.windows(2).map(aiming).sum::<f64>()
        + SHORT_MOVE_COST * shortness
        + CROOKED_END * crooked
}
