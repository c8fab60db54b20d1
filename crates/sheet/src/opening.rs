//! Measures the opening that a gate stands in.

use crate::spots::REACH;
use glam::{DVec2, dvec2};
use tiltyard_geometry::polygon::{crossing, edges, nearest_pair};
use tiltyard_sim::lot::{Gate, Solid};

/// Of two widths that are alike, the one nearer to the gate's line wins by this much a metre.
const TIE_BREAK: f64 = 1e-5;

/// The part of a segment that lies in the box with these opposite corners.
fn clipped((from, to): (DVec2, DVec2), a: DVec2, b: DVec2) -> Option<[DVec2; 2]> {
    let (min, max, along) = (a.min(b), a.max(b), to - from);
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        if along[axis] != 0.0 {
            let [a, b] = [min, max].map(|it| (it[axis] - from[axis]) / along[axis]);
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        } else if !(min[axis]..=max[axis]).contains(&from[axis]) {
            return None;
        }
    }
    (first <= last).then(|| [first, last].map(|share| from + along * share))
}

/// The ends of the narrowest clear width near a gate, if something stands on both sides of it.
/// A gate is seldom drawn just on its wall's line, so the ground before and behind it counts too.
pub(crate) fn opening(gate: &Gate, solids: &[Solid]) -> Option<[DVec2; 2]> {
    let pose = gate.pose();
    let faces: Vec<_> = (solids.iter().flat_map(|it| edges(&it.polygon)))
        .map(|(from, to)| (pose.to_local(from), pose.to_local(to)))
        .collect();
    // What lies across the way is no side of the opening, so the search stops well short of it.
    let depths = [-1.0, 1.0].map(|way| {
        let axis = (DVec2::ZERO, DVec2::X * way * 2.0 * REACH);
        let across = faces.iter().filter_map(|&it| crossing(axis, it));
        way * across.fold(REACH, |depth, it| depth.min(it.x.abs() / 2.0))
    });
    let [right, left] = [-1.0, 1.0].map(|side| {
        let corners = depths.map(|depth| dvec2(depth, side * (gate.width / 2.0 + REACH)));
        let parts = |&face| corners.map(|corner| clipped(face, DVec2::ZERO, corner));
        faces.iter().flat_map(parts).flatten().collect::<Vec<_>>()
    });
    let cost = |&(a, b): &(DVec2, DVec2)| a.distance(b) + TIE_BREAK * a.midpoint(b).x.abs();
    let pairs = (right.iter()).flat_map(|a| left.iter().map(move |b| nearest_pair(a, b)));
    let (from, to) = pairs.min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    (from != to).then(|| [from, to].map(|it| pose.to_world(it)))
}
