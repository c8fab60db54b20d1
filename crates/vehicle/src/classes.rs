//! A person can park four classes of car, whose sizes are second-hand figures of real ones.
//! Their mirrors are estimates.

use crate::car::Vehicle;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Class {
    City,
    #[default]
    Compact,
    Suv,
    Minivan,
}

impl Class {
    pub const ALL: [Self; 4] = [Self::City, Self::Compact, Self::Suv, Self::Minivan];
    /// As addresses and files spell them, in the order of `ALL`.
    pub const NAMES: [&str; 4] = ["city", "compact", "suv", "minivan"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn vehicle(self) -> Vehicle {
        let (length, width, wheelbase, rear_overhang, turning_circle) = match self {
            Self::City => (3.615, 1.646, 2.492, 0.494, 8.65),
            Self::Compact => (4.190, 1.825, 2.580, 0.745, 10.4),
            Self::Suv => (4.660, 1.865, 2.690, 0.963, 11.6),
            Self::Minivan => (5.155, 1.995, 3.090, 1.130, 11.8),
        };
        Vehicle::with_turning_circle(length, width, wheelbase, rear_overhang, turning_circle)
            .with_mirrors(width + Vehicle::MIRRORS_ADD)
    }
}
