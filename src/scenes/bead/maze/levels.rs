//! The levels, in the order of play.

use crate::ui::messages::Message;
use tiltyard_sim::beads::layout::Layout;
use tiltyard_sim::beads::maze::map;

macro_rules! levels {
    ($($file:literal $title:literal,)+) => {
        pub(crate) const TITLES: &[Message] = &[$(msg!($title),)+];
        const MAPS: &[&str] = &[$(include_str!(concat!("../../../../assets/levels/maze/", $file, ".txt")),)+];
    };
}

levels! {
    "01-first" "maze.level.first",
    "02-switchback" "maze.level.switchback",
    "03-potholes" "maze.level.potholes",
}

/// `level` counts from 1.
pub(crate) fn layout(level: usize) -> Layout {
    map::read(MAPS[level - 1]).expect("the tests read every map")
}
