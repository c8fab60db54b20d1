//! Moves a stretch of wall back, whatever polygons it is made of.

use super::pinches::Pinch;
use crate::problem::Problem;
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::polygon::edges;

/// Metres before the wall's face and beyond its ends that go with it.
const SURROUND: f64 = 0.3;

/// With what stands at `pinch` moved back by at most `by`. Nothing is cut, so no wall gets a hole.
pub(super) fn applied(problem: &Problem, pinch: &Pinch, by: f64) -> Problem {
    let [right, left] = pinch.extent;
    let area = Bounds::new(DVec2::new(0.0, right), DVec2::new(by, left)).padded(SURROUND);
    let unturn = DVec2::new(pinch.direction.x, -pinch.direction.y);
    let local = |point: DVec2| unturn.rotate(point - pinch.point);
    let moved = |point: DVec2| point + pinch.direction * by.min(area.max.x - local(point).x);
    let mut changed = problem.clone();
    let polygons = changed.obstacles.iter_mut().map(|it| &mut it.polygon);
    for polygon in polygons.chain([&mut changed.boundary]) {
        let mut points = Vec::new();
        for (from, to) in edges(polygon) {
            let Some([enters, leaves]) = shares_inside(area, local(from), local(to)) else {
                points.push(from);
                continue;
            };
            let [first, last] = [enters, leaves].map(|share| from + (to - from) * share);
            if enters > 0.0 {
                points.extend([from, first]);
            }
            points.push(moved(first));
            if leaves < 1.0 {
                points.extend([moved(last), last]);
            }
        }
        *polygon = points;
    }
    changed
}

/// The shares of a segment at which it enters `area` and leaves it (Liang and Barsky, 1984).
fn shares_inside(area: Bounds, from: DVec2, to: DVec2) -> Option<[f64; 2]> {
    let [low, high] = [area.min, area.max].map(|side| (side - from) / (to - from));
    let enters = low.min(high).max_element().max(0.0);
    let leaves = low.max(high).min_element().min(1.0);
    (enters <= leaves).then_some([enters, leaves])
}
