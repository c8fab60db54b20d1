//! What a person chooses of a sheet.

use glam::DVec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Paper {
    #[default]
    A4,
    A3,
    Letter,
}

impl Paper {
    pub const ALL: [Self; 3] = [Self::A4, Self::A3, Self::Letter];

    pub fn name(self) -> &'static str {
        ["A4", "A3", "Letter"][self as usize]
    }

    /// In millimetres, on its side.
    pub fn size(self) -> DVec2 {
        [[297.0, 210.0], [420.0, 297.0], [279.4, 215.9]][self as usize].into()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Options {
    pub paper: Paper,
    /// The plan is drawn at the largest round scale that fits and is at most 1 to this.
    pub scale: u32,
    /// The way in and the way out share one view, in place of having one each.
    pub one_view: bool,
    /// These four go in the title block.
    pub address: String,
    pub author: String,
    pub number: String,
    pub revision: String,
}
