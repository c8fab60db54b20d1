//! Splines, given by control points or by points to pass through.

use crate::path::Path;
use glam::{DVec3, DVec4};

const HIGHEST_DEGREE: usize = 25;
/// Pieces for each span of a spline that is no plain cubic.
const PIECES: u32 = 8;
/// So many points of a closed spline, repeated at each end, hide where it starts.
const OVERLAP: usize = 12;

/// A NURBS curve. `None` if its numbers do not agree.
pub fn controlled(degree: usize, points: &[DVec3], weights: &[f64], knots: &[f64]) -> Option<Path> {
    let is_valid = (1..=HIGHEST_DEGREE).contains(&degree)
        && points.len() > degree
        && knots.len() == points.len() + degree + 1
        && knots.is_sorted();
    // Far from the origin, weights would magnify the rounding of the coordinates.
    let origin = *points.first().filter(|_| is_valid)?;
    let weight = |index| weights.get(index).copied().unwrap_or(1.0);
    let weighted: Vec<DVec4> = (points.iter().enumerate())
        .map(|(index, &point)| (point - origin).extend(1.0) * weight(index))
        .collect();
    let is_plain = degree <= 3 && weighted.iter().all(|it| it.w == weighted[0].w);
    let pieces = if is_plain { 1 } else { PIECES };
    let mut path = Vec::new();
    for span in (degree..points.len()).filter(|&span| knots[span] < knots[span + 1]) {
        let at = |thirds: u32| {
            let share = f64::from(thirds) / f64::from(3 * pieces);
            let t = knots[span] + (knots[span + 1] - knots[span]) * share;
            de_boor(&weighted[span - degree..=span], &knots[span - degree..], t)
        };
        if path.is_empty() {
            path.push(origin + at(0));
        }
        for piece in 0..pieces {
            // The cubic through four evenly spaced points.
            let [a, b, c, d] = [0, 1, 2, 3].map(|third| at(3 * piece + third));
            let handle = |a, b, c, d| (18.0 * b - 5.0 * a - 9.0 * c + 2.0 * d) / 6.0;
            path.extend([handle(a, b, c, d), handle(d, c, b, a), d].map(|it: DVec3| origin + it));
        }
    }
    (!path.is_empty()).then_some(Path(path))
}

/// The point at `t` of the span that these control points shape.
fn de_boor(points: &[DVec4], knots: &[f64], t: f64) -> DVec3 {
    let (degree, mut points) = (points.len() - 1, points.to_vec());
    for level in 1..=degree {
        for index in (level..=degree).rev() {
            let (from, to) = (knots[index], knots[index + degree + 1 - level]);
            points[index] = points[index - 1].lerp(points[index], (t - from) / (to - from));
        }
    }
    points[degree].truncate() / points[degree].w
}

/// The cubic spline through points, with steps of chord length. An end whose direction is zero is left unbent.
pub fn fitted(mut points: Vec<DVec3>, directions: [DVec3; 2], is_closed: bool) -> Option<Path> {
    points.dedup();
    if is_closed {
        let first = *points.first()?;
        points.pop_if(|last| *last == first);
    }
    let count = points.len();
    if count < 2 {
        return None;
    }
    let kept = if is_closed {
        let skipped = count * OVERLAP - OVERLAP;
        let looped = (0..=count + 2 * OVERLAP).map(|index| points[(index + skipped) % count]);
        points = looped.collect();
        OVERLAP..OVERLAP + count
    } else {
        0..count - 1
    };
    let slopes = slopes(&points, directions);
    let mut path = Path::new(points[kept.start]);
    for index in kept {
        let (from, to) = (points[index], points[index + 1]);
        let third = from.distance(to) / 3.0;
        path.0.extend([
            from + slopes[index] * third,
            to - slopes[index + 1] * third,
            to,
        ]);
    }
    Some(path)
}

/// Solves for the derivative at each point that makes the curvature continuous, by the Thomas algorithm.
fn slopes(points: &[DVec3], directions: [DVec3; 2]) -> Vec<DVec3> {
    let last = points.len() - 1;
    let chord = |index: usize| (points[index + 1] - points[index]).normalize_and_length();
    let row = |index: usize| match directions[usize::from(index > 0)].try_normalize() {
        _ if index > 0 && index < last => {
            let ((before, a), (after, b)) = (chord(index - 1), chord(index));
            ([b, 2.0 * (a + b), a], 3.0 * (before * b + after * a))
        }
        Some(direction) => ([0.0, 1.0, 0.0], direction),
        None if index == 0 => ([0.0, 2.0, 1.0], 3.0 * chord(0).0),
        None => ([1.0, 2.0, 0.0], 3.0 * chord(last - 1).0),
    };
    let mut rows: Vec<(f64, DVec3)> = Vec::new();
    for index in 0..=last {
        let ([below, diagonal, above], value) = row(index);
        let (last_above, last_value) = rows.last().copied().unwrap_or_default();
        let pivot = diagonal - below * last_above;
        rows.push((above / pivot, (value - below * last_value) / pivot));
    }
    for index in (0..last).rev() {
        let carried = rows[index].0 * rows[index + 1].1;
        rows[index].1 -= carried;
    }
    rows.into_iter().map(|(_, slope)| slope).collect()
}
