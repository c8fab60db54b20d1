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
    "04-putt" "maze.level.putt",
    "05-pinball" "maze.level.pinball",
    "06-rings" "maze.level.rings",
    "07-doors" "maze.level.doors",
    "08-dogleg" "maze.level.dogleg",
    "09-deadEnds" "maze.level.deadEnds",
    "10-turnstiles" "maze.level.turnstiles",
    "11-horseshoe" "maze.level.horseshoe",
    "12-clockwork" "maze.level.clockwork",
    "13-herringbone" "maze.level.herringbone",
    "14-windmill" "maze.level.windmill",
    "15-pachinko" "maze.level.pachinko",
    "16-rushHour" "maze.level.rushHour",
    "17-billiards" "maze.level.billiards",
    "18-labyrinth" "maze.level.labyrinth",
    "19-minefield" "maze.level.minefield",
    "20-leap" "maze.level.leap",
    "21-cheese" "maze.level.cheese",
    "22-causeway" "maze.level.causeway",
    "23-championship" "maze.level.championship",
    "24-finale" "maze.level.finale",
}

/// `level` counts from 1.
pub(crate) fn layout(level: usize) -> Layout {
    map::read(MAPS[level - 1]).expect("the tests read every map")
}
