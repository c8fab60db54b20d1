//! Checks a layout's numbers and counts. Each refusal names its place in the file.

use glam::DVec2;
use std::ops::RangeInclusive;

/// Entries in any one list of a lot or a parking case.
pub const MOST_ITEMS: usize = 5_000;
/// Points of all its polygons together.
pub const MOST_POINTS: usize = 50_000;
/// Metres from the origin.
pub const FARTHEST: f64 = 1e11;

pub type Checked = Result<(), LayoutError>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{place} {cause}")]
pub struct LayoutError {
    /// A path into the file, such as `layout.areas[1].points`.
    pub place: String,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Cause {
    #[error("must be from {low} to {high}")]
    Range { low: f64, high: f64 },
    #[error("has {count} entries, more than {most}")]
    TooMany { count: usize, most: usize },
    #[error("needs at least {least} entries")]
    TooFew { least: usize },
    #[error("links to entry {index}, which does not exist")]
    Dangling { index: usize },
    #[error("links to entry {index}, which is of another kind")]
    OtherKind { index: usize },
    #[error("is too small, or not inside the world")]
    BadArea,
    #[error("leave no room")]
    NoRoom,
    #[error("is not beyond the place before it")]
    OutOfOrder,
}

pub fn refuse(place: &str, cause: Cause) -> Checked {
    let place = place.to_owned();
    Err(LayoutError { place, cause })
}

pub fn range(place: &str, value: f64, allowed: RangeInclusive<f64>) -> Checked {
    if allowed.contains(&value) {
        return Ok(());
    }
    let (low, high) = allowed.into_inner();
    refuse(place, Cause::Range { low, high })
}

/// Both of a point's numbers.
pub fn pair(place: &str, point: DVec2, allowed: RangeInclusive<f64>) -> Checked {
    within(place, range("[0]", point.x, allowed.clone()))?;
    within(place, range("[1]", point.y, allowed))
}

pub fn at_most(place: &str, count: usize, most: usize) -> Checked {
    if count <= most {
        return Ok(());
    }
    refuse(place, Cause::TooMany { count, most })
}

pub fn at_least(place: &str, count: usize, least: usize) -> Checked {
    if count >= least {
        return Ok(());
    }
    refuse(place, Cause::TooFew { least })
}

/// Puts an outer place in front of a refusal. The inner place may be a field, an index or empty.
pub fn within(place: &str, checked: Checked) -> Checked {
    checked.or_else(
        |LayoutError {
             place: inner,
             cause,
         }| {
            let is_field = inner.starts_with(|first: char| first.is_ascii_alphabetic());
            refuse(
                &format!("{place}{}{inner}", if is_field { "." } else { "" }),
                cause,
            )
        },
    )
}

pub fn each<T>(place: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    items.iter().enumerate().try_for_each(|(index, item)| {
        check(item).or_else(|error| within(&format!("{place}[{index}]"), Err(error)))
    })
}
