//! What a scene tells the app about a game that can be won: a maze, a road puzzle or a parking level.

use super::Param;
use crate::ui::messages::Message;

/// The preset whose level is made from its seed, which is the date unless another is given.
pub(crate) const DAILY_PRESET: &str = "daily";

/// A scene's numbered levels.
pub(crate) struct Levels {
    /// The name of the preset that plays them.
    pub preset: &'static str,
    /// Chooses among them, from 1.
    pub param: &'static Param,
    pub titles: &'static [Message],
    /// Takes the place of the scene's own paragraph on how it works.
    pub how: Message,
}

/// How a run of a level stands. Once it is won or lost, it stays so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Playing,
    Lost,
    Won(Win),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    /// From 1 to 3.
    pub stars: u8,
    /// The level's own clock, which starts with the first move.
    pub ticks: u32,
}

impl Win {
    pub const MOST_STARS: u8 = 3;

    /// Stars count first, and then time.
    pub fn beats(self, other: Self) -> bool {
        (self.stars, other.ticks) > (other.stars, self.ticks)
    }
}

/// The scene's words for a level that has ended.
#[derive(Default)]
pub(crate) struct Verdict {
    /// Why it was lost, or what to try next time.
    pub remark: Option<String>,
    /// What each star asks for, and whether this run did it.
    pub goals: Vec<(String, bool)>,
}
