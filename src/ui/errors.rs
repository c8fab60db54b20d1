//! Words the crates' errors and names in the person's language.

use tiltyard_geometry::limits::{Cause, LayoutError};
use tiltyard_planner::tpcap::TpcapError;
use tiltyard_planner::{NoPlan, Part, ProblemError, Quantity, Rolling};
use tiltyard_sim::lot::LotError;
use tiltyard_vehicle::car::{Size, VehicleError};
use tiltyard_vehicle::classes::Class;

/// Why a call was refused, in words for a person.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(words: String) -> Self {
        Self(words)
    }

    /// Says where it was met, such as in which file or field.
    pub(crate) fn at(self, place: &str) -> Self {
        Self(format!("{place}: {self}"))
    }
}

macro_rules! worded_errors {
    ($($error:ty),*) => {$(
        #[doc(hidden)]
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self(error.worded())
            }
        }
    )*};
}

worded_errors!(
    LayoutError,
    LotError,
    ProblemError,
    TpcapError,
    VehicleError
);

pub(crate) trait Worded {
    fn worded(&self) -> String;
}

impl Worded for Class {
    fn worded(&self) -> String {
        match self {
            Self::City => tr!("vehicle.city"),
            Self::Compact => tr!("vehicle.compact"),
            Self::Suv => tr!("vehicle.suv"),
            Self::Minivan => tr!("vehicle.minivan"),
        }
    }
}

impl Worded for Size {
    fn worded(&self) -> String {
        match self {
            Self::Length => tr!("vehicle.length"),
            Self::Width => tr!("vehicle.width"),
            Self::Wheelbase => tr!("vehicle.wheelbase"),
            Self::RearOverhang => tr!("vehicle.rearOverhang"),
            Self::MirrorWidth => tr!("vehicle.mirrorWidth"),
            Self::MirrorPlace => tr!("vehicle.mirrorPlace"),
            Self::Hitch => tr!("vehicle.hitch"),
            Self::TrailerWheelbase => tr!("vehicle.trailerWheelbase"),
            Self::TrailerLength => tr!("vehicle.trailerLength"),
            Self::TrailerWidth => tr!("vehicle.trailerWidth"),
            Self::TrailerOverhang => tr!("vehicle.trailerOverhang"),
        }
    }
}

impl Worded for Quantity {
    fn worded(&self) -> String {
        match self {
            Self::Margin => tr!("planner.margin"),
            Self::Length => tr!("planner.length"),
            Self::Width => tr!("planner.width"),
            Self::Wheelbase => tr!("planner.wheelbase"),
            Self::Overhang => tr!("planner.overhang"),
            Self::Radius => tr!("planner.radius"),
            Self::Distance => tr!("planner.distance"),
        }
    }
}

impl Worded for Part {
    fn worded(&self) -> String {
        match self {
            Self::Start => tr!("planner.start"),
            Self::Goal => tr!("planner.goal"),
            Self::Obstacle { index } => tr!("planner.obstacle", number = index + 1),
        }
    }
}

impl Worded for LayoutError {
    fn worded(&self) -> String {
        let place = &self.place;
        match self.cause {
            Cause::Range { low, high } => tr!("error.range", place = place, low = low, high = high),
            Cause::TooMany { count, most } => {
                tr!("error.too-many", place = place, count = count, most = most)
            }
            Cause::TooFew { least } => tr!("error.too-few", place = place, least = least),
            Cause::Dangling { index } => tr!("lot.dangling", place = place, index = index),
            Cause::OtherKind { index } => tr!("lot.otherKind", place = place, index = index),
            Cause::NoRoom => tr!("bead.error.room", place = place),
            Cause::BadArea => tr!("bead.error.area", place = place),
            Cause::OutOfOrder => tr!("car.error.order", place = place),
        }
    }
}

impl Worded for VehicleError {
    fn worded(&self) -> String {
        match self {
            Self::BadSize { size, least, most } => tr!(
                "vehicle.badSize",
                name = size.worded(),
                least = least,
                most = most
            ),
            Self::AxleOutside => tr!("vehicle.axleOutside"),
            Self::TurnsTooTightly => tr!("vehicle.turnsTooTightly"),
            Self::TurnsTooWidely => tr!("vehicle.turnsTooWidely"),
            Self::BadHitchLimit { least, most } => {
                tr!("vehicle.badHitchLimit", least = least, most = most)
            }
        }
    }
}

impl Worded for LotError {
    fn worded(&self) -> String {
        match self {
            Self::Layout(error) => error.worded(),
            Self::Vehicle(error) => format!("layout.vehicle: {}", error.worded()),
            Self::TooWide { size, most } => tr!("lot.tooWide", size = size.ceil(), most = most),
        }
    }
}

impl Worded for ProblemError {
    fn worded(&self) -> String {
        match self {
            Self::Range {
                quantity,
                least,
                most,
            } => tr!(
                "planner.range",
                name = quantity.worded(),
                least = least,
                most = most
            ),
            Self::BadRolling => tr!(
                "planner.rolling",
                slowest = Rolling::SPEEDS[0],
                fastest = Rolling::SPEEDS[1],
                least = Rolling::STEER_RATES[0],
                most = Rolling::STEER_RATES[1]
            ),
            Self::BadNumber { part, most } => {
                tr!("planner.number", name = part.worded(), most = most)
            }
            Self::TooManyVertices { count, most } => {
                tr!("planner.vertices", count = count, most = most)
            }
            Self::Trailer(error) => error.worded(),
            Self::Jackknifed { part, most } => {
                tr!("planner.jackknifed", name = part.worded(), most = most)
            }
        }
    }
}

impl Worded for NoPlan {
    fn worded(&self) -> String {
        match self {
            Self::StartBlocked => tr!("planner.startBlocked"),
            Self::GoalBlocked => tr!("planner.goalBlocked"),
            Self::NotFound => tr!("planner.notFound"),
            Self::Invalid(error) => error.worded(),
        }
    }
}

impl Worded for TpcapError {
    fn worded(&self) -> String {
        match self {
            Self::TooBig { most_bytes } => tr!("tpcap.tooBig", most = most_bytes / 1_000_000),
            Self::NotNumber { at, text } => tr!(
                "tpcap.notNumber",
                line = at.line,
                field = at.field,
                text = text
            ),
            Self::TooFar { at, text, most } => tr!(
                "tpcap.tooFar",
                line = at.line,
                field = at.field,
                text = text,
                most = most
            ),
            Self::Rounded { at, text } => tr!(
                "tpcap.rounded",
                line = at.line,
                field = at.field,
                text = text
            ),
            Self::NoHead { found } => tr!("tpcap.noHead", found = found),
            Self::CutInCounts { found } => tr!("tpcap.cutInCounts", found = found),
            Self::BadCount {
                at,
                obstacle,
                value,
                least,
                most,
            } => {
                let what = match obstacle {
                    Some(number) => tr!("tpcap.vertices", number = number),
                    None => tr!("tpcap.obstacles"),
                };
                tr!(
                    "tpcap.badCount",
                    line = at.line,
                    field = at.field,
                    what = what,
                    value = value,
                    least = least,
                    most = most
                )
            }
            Self::Extra { at, wanted, found } => tr!(
                "tpcap.extra",
                line = at.line,
                field = at.field,
                wanted = wanted,
                found = found
            ),
            Self::CutOff {
                obstacle,
                wanted,
                found,
            } => tr!(
                "tpcap.cutOff",
                number = obstacle,
                wanted = wanted,
                found = found
            ),
            Self::EmptyCell { at, cause } => tr!(
                "tpcap.emptyCell",
                cause = cause.worded(),
                line = at.line,
                field = at.field
            ),
        }
    }
}

#[cfg(test)]
mod tests;
