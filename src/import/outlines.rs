//! A drawing's curves as polylines in metres, cut to the crop.

use super::{Setup, Use};
use glam::DVec2;
use tiltyard_geometry::Bounds;

/// Metres that a chord may stray from its curve, and radians that it may span. The first that
/// needs few enough points is used; with rounding and a line's thickness, both stay within 5 mm.
const FINENESS: [(f64, f64); 2] = [(0.002, 0.1), (0.004, f64::INFINITY)];

pub(super) struct Outline {
    pub role: Use,
    pub width: f64,
    pub points: Vec<DVec2>,
}

/// `None` if they come to more than the `most` lines or points.
pub(super) fn within_budget(
    setup: &Setup,
    roles: &[Use],
    extent: Bounds,
    most: [usize; 2],
) -> Option<Vec<Outline>> {
    // A tenth of a millimetre keeps files short. A drawing smaller than any site keeps more digits.
    let mut steps = 1e4;
    while steps * extent.size().max_element() < 1e5 && steps < 1e12 {
        steps *= 10.0;
    }
    FINENESS.into_iter().find_map(|(sag, turn)| {
        let (mut outlines, mut count) = (Vec::new(), 0);
        for &role in roles {
            for (_, curve) in setup.curves(role, setup.crop()) {
                let mut line = curve.flattened(sag / setup.unit, turn);
                line.iter_mut().for_each(|point| *point *= setup.unit);
                for mut points in clipped(line, setup.crop()) {
                    points
                        .iter_mut()
                        .for_each(|it| *it = (*it * steps).round() / steps + 0.0);
                    points.dedup();
                    points.resize(points.len().max(2), points[0]);
                    count += points.len();
                    let width = (curve.width * setup.unit * steps).round() / steps;
                    outlines.push(Outline {
                        role,
                        width,
                        points,
                    });
                }
                if outlines.len() > most[0] || count > most[1] {
                    return None;
                }
            }
        }
        Some(outlines)
    })
}

/// The runs of a polyline that lie in `area`.
fn clipped(line: Vec<DVec2>, area: Option<Bounds>) -> Vec<Vec<DVec2>> {
    let Some(area) = area else { return vec![line] };
    let mut runs: Vec<Vec<DVec2>> = Vec::new();
    for [from, to] in line.array_windows().filter_map(|&ends| inside(ends, area)) {
        match runs.last_mut().filter(|run| run.last() == Some(&from)) {
            Some(run) => run.push(to),
            None => runs.push(vec![from, to]),
        }
    }
    runs
}

/// The part of a segment that lies in `area`, cut by one side after another.
fn inside(mut ends: [DVec2; 2], area: Bounds) -> Option<[DVec2; 2]> {
    for axis in 0..2 {
        for (edge, outward) in [(area.min[axis], -1.0), (area.max[axis], 1.0)] {
            let [a, b] = ends.map(|end| (end[axis] - edge) * outward);
            match (a > 0.0, b > 0.0) {
                (true, true) => return None,
                (false, false) => {}
                (_, is_last) => ends[usize::from(is_last)] = ends[0].lerp(ends[1], a / (a - b)),
            }
        }
    }
    Some(ends)
}
