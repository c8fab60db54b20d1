//! Checks of a layout's numbers and counts. Each refusal starts with its place in the file.

use glam::DVec2;
use std::ops::RangeInclusive;

pub(crate) type Checked = Result<(), String>;

pub(crate) fn range(place: &str, value: f64, allowed: RangeInclusive<f64>) -> Checked {
    if allowed.contains(&value) {
        return Ok(());
    }
    let (low, high) = allowed.into_inner();
    Err(tr!("error.range", place = place, low = low, high = high))
}

/// Both of a point's numbers.
pub(crate) fn pair(place: &str, point: DVec2, allowed: RangeInclusive<f64>) -> Checked {
    within(place, range("[0]", point.x, allowed.clone()))?;
    within(place, range("[1]", point.y, allowed))
}

pub(crate) fn at_most(place: &str, count: usize, most: usize) -> Checked {
    if count <= most {
        return Ok(());
    }
    Err(tr!(
        "error.too-many",
        place = place,
        count = count,
        most = most
    ))
}

pub(crate) fn at_least(place: &str, count: usize, least: usize) -> Checked {
    if count >= least {
        return Ok(());
    }
    Err(tr!("error.too-few", place = place, least = least))
}

/// Puts an outer place in front of a refusal. The inner place may be a field, an index or empty.
pub(crate) fn within(place: &str, checked: Checked) -> Checked {
    checked.map_err(|message| {
        let is_field = message.starts_with(|first: char| first.is_ascii_alphabetic());
        format!("{place}{}{message}", if is_field { "." } else { "" })
    })
}

pub(crate) fn each<T>(place: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    each_index(place, items.len(), &|index| check(&items[index]))
}

fn each_index(place: &str, count: usize, check: &dyn Fn(usize) -> Checked) -> Checked {
    (0..count).try_for_each(|index| {
        check(index).or_else(|message| within(&format!("{place}[{index}]"), Err(message)))
    })
}
