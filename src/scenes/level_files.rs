//! Builds a folder of levels under `assets/levels` into the app.

use crate::ui::messages::Message;

/// Each list has one entry a level, in the order of play.
pub(super) struct LevelFiles {
    pub texts: &'static [&'static str],
    pub titles: &'static [Message],
    /// One line on what to try.
    pub tips: &'static [Message],
}

impl LevelFiles {
    pub const fn count(&self) -> u32 {
        self.texts.len() as u32
    }
}

/// Takes the folder, and each level's file with the keys of its title and tip.
macro_rules! level_files {
    ($folder:literal, [$(($file:literal, $title:literal, $tip:literal),)+]) => {
        LevelFiles {
            texts: &[$(include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"), "/assets/levels/", $folder, "/", $file
            )),)+],
            titles: &[$(msg!($title),)+],
            tips: &[$(msg!($tip),)+],
        }
    };
}
pub(super) use level_files;
