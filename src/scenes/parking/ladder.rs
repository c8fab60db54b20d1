//! The parking ladder's levels, easiest first. docs/levels.md says how to add one.

use crate::scenes::level_files::{LevelFiles, level_files};
use tiltyard_sim::lot::Lot;

pub(super) const LADDER: LevelFiles = level_files!(
    "ladder",
    [
        (
            "straight-in.txt",
            "ladder.straightIn",
            "ladder.straightIn.tip"
        ),
        ("sidestep.txt", "ladder.sidestep", "ladder.sidestep.tip"),
        ("slanted.txt", "ladder.slanted", "ladder.slanted.tip"),
        (
            "quarter-turn.txt",
            "ladder.quarterTurn",
            "ladder.quarterTurn.tip"
        ),
        (
            "straight-back.txt",
            "ladder.straightBack",
            "ladder.straightBack.tip"
        ),
        ("fountain.txt", "ladder.fountain", "ladder.fountain.tip"),
        ("tail-first.txt", "ladder.tailFirst", "ladder.tailFirst.tip"),
        (
            "neighbours.txt",
            "ladder.neighbours",
            "ladder.neighbours.tip"
        ),
        ("market-day.txt", "ladder.marketDay", "ladder.marketDay.tip"),
        ("kerbside.txt", "ladder.kerbside", "ladder.kerbside.tip"),
        ("full-row.txt", "ladder.fullRow", "ladder.fullRow.tip"),
        ("dead-end.txt", "ladder.deadEnd", "ladder.deadEnd.tip"),
        ("pier.txt", "ladder.pier", "ladder.pier.tip"),
        ("pillars.txt", "ladder.pillars", "ladder.pillars.tip"),
        ("back-lane.txt", "ladder.backLane", "ladder.backLane.tip"),
        ("tight-spot.txt", "ladder.tightSpot", "ladder.tightSpot.tip"),
        ("rush-hour.txt", "ladder.rushHour", "ladder.rushHour.tip"),
        (
            "high-street.txt",
            "ladder.highStreet",
            "ladder.highStreet.tip"
        ),
        ("tip-run.txt", "ladder.tipRun", "ladder.tipRun.tip"),
        ("slipway.txt", "ladder.slipway", "ladder.slipway.tip"),
        ("lakeside.txt", "ladder.lakeside", "ladder.lakeside.tip"),
        ("last-bay.txt", "ladder.lastBay", "ladder.lastBay.tip"),
    ]
);

/// `level` counts from 1.
pub(super) fn lot(level: usize) -> Lot {
    Lot::from_shorthand(LADDER.texts[level - 1]).expect("a built-in level is valid")
}
