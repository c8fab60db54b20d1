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
    "09-pachinko" "maze.level.pachinko",
    "10-turnstiles" "maze.level.turnstiles",
    "11-deadEnds" "maze.level.deadEnds",
    "12-horseshoe" "maze.level.horseshoe",
    "13-herringbone" "maze.level.herringbone",
    "14-clockwork" "maze.level.clockwork",
    "15-windmill" "maze.level.windmill",
    "16-labyrinth" "maze.level.labyrinth",
    "17-rushHour" "maze.level.rushHour",
    "18-leap" "maze.level.leap",
    "19-causeway" "maze.level.causeway",
    "20-minefield" "maze.level.minefield",
    "21-billiards" "maze.level.billiards",
    "22-finale" "maze.level.finale",
    "23-championship" "maze.level.championship",
    "24-cheese" "maze.level.cheese",
}

/// `level` counts from 1.
pub(crate) fn layout(level: usize) -> Layout {
    map::read(MAPS[level - 1]).expect("the tests read every map")
}
