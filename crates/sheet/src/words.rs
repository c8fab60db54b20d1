//! Every word on a sheet, in the reader's language.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    /// A language tag, such as `ko`.
    pub language: String,
    /// The name of the site or the job.
    pub project: String,
    pub vehicle: String,
    /// Where the vehicle's figures come from.
    pub source: String,
    pub date: String,
    /// Paragraphs under the plan.
    pub notes: Vec<String>,
    /// A numbered list after the notes.
    pub steps: Vec<String>,
    /// The fixed words, in the order of [`Term::ALL`].
    pub terms: Vec<String>,
}

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident,)*) => {
        /// A fixed word of the sheet.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Term {
            $($(#[$doc])* $term,)*
        }

        impl Term {
            pub const ALL: &[Self] = &[$(Self::$term,)*];
        }
    };
}

terms! {
    Title,
    Project,
    Address,
    Author,
    Date,
    Number,
    Revision,
    /// Stands in a cell of the title block for an entry that is too long for it.
    SeeNotes,
    Scale,
    /// Stands beside the scale bar, with `{bar}` and `{ratio}` to fill in.
    ScaleBar,
    /// Names the arrow that points up the source's y axis.
    Up,
    WayIn,
    WayOut,
    Start,
    Parked,
    End,
    Width,
    MirrorWidth,
    TrailerWidth,
    Wheelbase,
    TrailerWheelbase,
    TurningCircle,
    Lock,
    HitchAngle,
    Key,
    Body,
    Reverse,
    /// With `{length}` to fill in.
    Clearance,
    Mirrors,
    WheelsForward,
    WheelsReverse,
    Stop,
    Spot,
    /// These two follow a gap that is not the body's.
    Wheel,
    Mirror,
    /// A note on the gaps that are a wheel's.
    Overhang,
    /// Comes before an overall size of the body's envelope.
    Extent,
    Boundary,
    Results,
    Distance,
    GearChanges,
    LeastClearance,
    Speed,
    Notes,
    /// Ends notes that have no room, with `{count}` to fill in.
    More,
}

impl Words {
    pub(crate) fn term(&self, term: Term) -> &str {
        self.terms.get(term as usize).map_or("", String::as_str)
    }
}
