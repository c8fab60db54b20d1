//! A CAD drawing in plan: its layers, and its curves in the drawing's own units.
//!
//! The reader in `parts/cad` makes one in a worker, and the app turns it into a lot.

mod curve;

pub use curve::Curve;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// Metres to a unit, if the file says.
    pub unit: Option<f64>,
    /// Only those that have curves.
    pub layers: Vec<Layer>,
    /// How many things of each kind were left out.
    pub skipped: Vec<(Skipped, usize)>,
    /// These are too many for JSON, and travel as [`Curve::pack`] has them.
    #[serde(skip)]
    pub curves: Vec<Curve>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub name: String,
    /// Turned off or frozen in the file.
    pub is_off: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Skipped {
    /// Things that could not be read, or make no sense.
    Damaged,
    /// Blocks that are kept in another file.
    Reference,
    Text,
    Dimension,
    Hatch,
    Picture,
    Solid,
    PaperSpace,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum ReadError {
    #[error("line {line} of the DXF file is not valid")]
    BadLine { line: usize },
    #[error("the DXF file ends too soon")]
    Cut,
    #[error("the DXF file is damaged")]
    Damaged,
    #[error("the DWG file cannot be read")]
    Dwg,
    #[error("the drawing has over {most} pieces")]
    TooComplex { most: usize },
}
