//! Finds how far the body can drive along an arc before it comes within a margin of an edge.
//!
//! This picks the corners, sides and vertices that may meet, and the vehicle crate's `arc` says
//! exactly when they do. Everything is in the frame of the car where it sets off.

use super::plan::Move;
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::atan;
use tiltyard_vehicle::arc::{Arc, TOLERANCE};
use tiltyard_vehicle::parts::{Height, Parts};

/// An edge as the car sees it.
#[derive(Clone, Copy)]
pub(super) struct LocalEdge {
    pub from: DVec2,
    pub to: DVec2,
    pub height: Height,
    pub margin: f64,
    pub guards_end: bool,
}

/// A move of less than a quarter turn, ready to be tried from any pose.
#[derive(Clone, Copy)]
pub(super) struct MarginSweep {
    pub step: Move,
    /// Holds the car all the way, with the greatest margin.
    pub area: Bounds,
    parts: Parts<PartSweep>,
}

#[derive(Clone, Copy)]
struct PartSweep {
    step: Move,
    area: Bounds,
    body: Bounds,
    arc: Arc,
    /// The range of `level` over the part with the greatest margin.
    levels: (f64, f64),
}

impl MarginSweep {
    pub fn new(parts: &Parts, step: Move, margin: f64) -> Self {
        let arc = Arc::new(step.length, step.curvature);
        let parts = parts.map(|&part| PartSweep::new(part, step, arc, margin));
        let area = parts.map(|part| part.area).bounds();
        Self { step, area, parts }
    }

    /// The distance to the first contact, or to `any` one. The body must start clear.
    pub fn contact(&self, edges: &[LocalEdge], any: bool, work: &mut usize) -> Option<f64> {
        let end = self.parts.body.arc.end;
        let mut first = end;
        *work += 1 + edges.len() / 4;
        for edge in edges {
            for part in self
                .parts
                .meeting(edge.height)
                .filter(|part| part.may_meet(edge))
            {
                *work += 5;
                part.corners_against(edge, &mut first);
                part.against_vertex(edge.from, edge.margin, &mut first);
                if edge.guards_end {
                    part.against_vertex(edge.to, edge.margin, &mut first);
                }
            }
            if any && first < end {
                break;
            }
        }
        let k = self.step.curvature;
        // Stored runs depend on how this rounds, which is not as the driven car's distance does.
        (first < end).then(|| {
            if k == 0.0 {
                first
            } else {
                2.0 * atan(0.5 * k * first) / k
            }
        })
    }
}

impl PartSweep {
    fn new(body: Bounds, step: Move, arc: Arc, margin: f64) -> Self {
        let (length, k) = (step.length.abs(), step.curvature);
        let mut sweep = Self {
            step,
            area: body,
            body,
            arc,
            levels: (0.0, 0.0),
        };
        for corner in body.corners() {
            let path = arc.body_path(corner);
            let bulge = path.velocity.length() * k.abs() * length * length / 8.0;
            let chord = Bounds::around(&[corner, path.at(arc.end)]);
            sweep.area = sweep.area.union(chord.padded(bulge));
        }
        sweep.area = sweep.area.padded(margin + TOLERANCE);
        let padded = body.padded(margin + TOLERANCE);
        let inmost = DVec2::new(0.0, (1.0 / k).clamp(padded.min.y, padded.max.y));
        sweep.levels = (padded.corners().iter().chain([&inmost]))
            .map(|&point| sweep.level(point))
            .fold((f64::MAX, f64::MIN), |(low, high), level| {
                (low.min(level), high.max(level))
            });
        sweep
    }

    /// Stays the same along every point's path: it measures the distance from the turning centre.
    fn level(&self, point: DVec2) -> f64 {
        self.step.curvature * point.length_squared() - 2.0 * point.y
    }

    fn may_meet(&self, edge: &LocalEdge) -> bool {
        let (from, to) = (edge.from, edge.to);
        if !self.area.overlaps_box_of(from, to) {
            return false;
        }
        // Along the edge the level is a parabola, which strays from its chord by at most this.
        let sag = -0.25 * self.step.curvature * from.distance_squared(to);
        let (a, b) = (self.level(from), self.level(to));
        let (down, up) = if sag < 0.0 { (sag, 0.0) } else { (0.0, sag) };
        let (low, high) = self.levels;
        ((a + down <= high) | (b + down <= high)) & ((a + up >= low) | (b + up >= low))
    }

    fn corners_against(&self, edge: &LocalEdge, first: &mut f64) {
        let along = (edge.to - edge.from).normalize_or(DVec2::X);
        let length = along.dot(edge.to - edge.from);
        for corner in self.body.corners() {
            let path = self.arc.body_path(corner);
            let height = along.perp_dot(corner - edge.from);
            if height.abs() - edge.margin > *first * path.velocity.abs().element_sum() {
                continue;
            }
            for side in [1.0, -1.0] {
                let gap = height * side - edge.margin;
                if let Some(t) = path.meets_line(along.perp() * side, gap, *first)
                    && (-TOLERANCE..=length + TOLERANCE)
                        .contains(&along.dot(path.at(t) - edge.from))
                {
                    *first = t;
                }
            }
        }
    }

    fn against_vertex(&self, vertex: DVec2, margin: f64, first: &mut f64) {
        let level = self.level(vertex);
        if level < self.levels.0 || level > self.levels.1 || !self.area.contains(vertex) {
            return;
        }
        let path = self.arc.obstacle_path(vertex);
        let Bounds { min, max } = self.body;
        let sides = [
            (DVec2::X, max.x, 1),
            (DVec2::NEG_X, -min.x, 1),
            (DVec2::Y, max.y, 0),
            (DVec2::NEG_Y, -min.y, 0),
        ];
        for (normal, offset, axis) in sides {
            if let Some(t) = path.meets_line(normal, normal.dot(vertex) - offset - margin, *first)
                && (min[axis] - TOLERANCE..=max[axis] + TOLERANCE).contains(&path.at(t)[axis])
            {
                *first = t;
            }
        }
        let k = self.step.curvature.abs();
        let band = margin * (2.0 * path.velocity.abs().element_sum() + k * margin) + TOLERANCE;
        for corner in self.body.corners() {
            if (self.level(corner) - level).abs() <= band {
                *first = path.meets_circle(corner, margin, *first).unwrap_or(*first);
            }
        }
    }
}
