//! The four steps, and the editor's tools that each one offers.

use crate::editor::{Leg, Tool};
use crate::ui::Error;
use crate::ui::given::Given;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Step {
    Plan,
    Vehicle,
    Journey,
    Drawing,
}

impl Step {
    pub const ALL: [Self; 4] = [Self::Plan, Self::Vehicle, Self::Journey, Self::Drawing];

    /// Its value in the address.
    pub fn name(self) -> &'static str {
        ["plan", "vehicle", "journey", "drawing"][self as usize]
    }

    pub fn read(name: &Given) -> Result<Self, Error> {
        name.choice("site", Self::ALL.into_iter().map(|it| (it.name(), it)))
    }

    pub fn title(self) -> String {
        match self {
            Self::Plan => tr!("site.step.plan"),
            Self::Vehicle => tr!("site.step.vehicle"),
            Self::Journey => tr!("site.step.journey"),
            Self::Drawing => tr!("site.step.drawing"),
        }
    }

    #[rustfmt::skip]
    pub fn icon(self) -> &'static str {
        match self {
            Self::Plan => "M4 4h16v16H4zM4 12h6M10 4v4M14 20v-8h6",
            Self::Vehicle => Tool::Car.icon(),
            Self::Journey => "M6 17a2 2 0 1 0 .01 0M8 19h7a3.5 3.5 0 0 0 0-7H9a3.5 3.5 0 0 1 0-7h10M16.5 2.5L19 5l-2.5 2.5",
            Self::Drawing => "M3 5h18v14H3zM13 19v-5h8M6 15c0-4 2-6 6-6",
        }
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    pub fn previous(self) -> Option<Self> {
        Some(Self::ALL[(self as usize).checked_sub(1)?])
    }

    pub fn tools(self) -> &'static [Tool] {
        use Tool::*;
        match self {
            Self::Plan => &[
                Select, Wall, Kerb, Block, Garage, Pillar, Car, Ground, Mark, Marquee, Tape,
            ],
            Self::Journey => &[
                Select,
                Start,
                Target,
                Gate(Leg::In),
                Gate(Leg::Out),
                Boundary,
            ],
            Self::Vehicle | Self::Drawing => &[Select],
        }
    }
}
