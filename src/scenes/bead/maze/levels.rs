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
    "12-windmill" "maze.level.windmill",
    "13-labyrinth" "maze.level.labyrinth",
    "14-herringbone" "maze.level.herringbone",
    "15-horseshoe" "maze.level.horseshoe",
    "16-rushHour" "maze.level.rushHour",
    "17-clockwork" "maze.level.clockwork",
    "18-leap" "maze.level.leap",
    "19-cheese" "maze.level.cheese",
    "20-causeway" "maze.level.causeway",
    "21-billiards" "maze.level.billiards",
    "22-minefield" "maze.level.minefield",
    "23-championship" "maze.level.championship",
    "24-finale" "maze.level.finale",
}

/// `level` counts from 1.
pub(crate) fn layout(level: usize) -> Layout {
    map::read(MAPS[level - 1]).expect("the tests read every map")
}
