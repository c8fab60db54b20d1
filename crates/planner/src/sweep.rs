//! How far a box can drive along an arc before it comes within a margin of an edge, exactly.
//!
//! With u = (2/k) tan(ks/2) for distance s at curvature k, a point that starts with velocity v has
//! moved by (u v + u² k/2 v⊥) / (1 + k²u²/4). Meeting a line or a circle is then a quadratic in u,
//! for arcs and straights alike. Everything here is in the frame of the car where it sets off.

use super::plan::Move;
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::{atan, tan};

/// Lets neighbouring features overlap, so that rounding opens no crack between them.
const SEAL: f64 = 1e-7;

/// An edge as the car sees it.
#[derive(Clone, Copy)]
pub(super) struct Nearby {
    pub from: DVec2,
    pub to: DVec2,
    /// The unit vector from one end to the other.
    pub along: DVec2,
    pub margin: f64,
    pub guards_end: bool,
}

/// A move of less than a quarter turn, ready to be tried from any pose.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub step: Move,
    /// Holds the body all the way, with the greatest margin.
    pub area: Bounds,
    body: Bounds,
    /// u at the end of the move.
    end: f64,
    /// The range of `level` over the body with the greatest margin.
    levels: (f64, f64),
}

impl Sweep {
    pub fn new(body: Bounds, step: Move, margin: f64) -> Self {
        let (length, k) = (step.length.abs(), step.curvature);
        let end = if k == 0.0 {
            length
        } else {
            2.0 * tan(0.5 * k * length) / k
        };
        let mut sweep = Self {
            step,
            area: body,
            body,
            end,
            levels: (0.0, 0.0),
        };
        for &corner in &body.corners() {
            let path = sweep.path(corner, step.gear());
            let bulge = path.velocity.length() * k.abs() * length * length / 8.0;
            let chord = Bounds::around(&[corner, path.at(end)]);
            sweep.area = sweep.area.union(chord.padded(bulge));
        }
        sweep.area = sweep.area.padded(margin + SEAL);
        let padded = body.padded(margin + SEAL);
        let inmost = DVec2::new(0.0, (1.0 / k).clamp(padded.min.y, padded.max.y));
        sweep.levels = (padded.corners().iter().chain([&inmost]))
            .map(|&point| sweep.level(point))
            .fold((f64::MAX, f64::MIN), |(low, high), level| {
                (low.min(level), high.max(level))
            });
        sweep
    }

    /// The distance to the first contact, or to `any` one. The body must start clear.
    pub fn contact(&self, edges: &[Nearby], any: bool, work: &mut usize) -> Option<f64> {
        let mut first = self.end;
        *work += 1 + edges.len() / 4;
        for edge in edges.iter().filter(|edge| self.may_meet(edge)) {
            *work += 5;
            self.corners_against(edge, &mut first);
            self.against_vertex(edge.from, edge.margin, &mut first);
            if edge.guards_end {
                self.against_vertex(edge.to, edge.margin, &mut first);
            }
            if any && first < self.end {
                break;
            }
        }
        let k = self.step.curvature;
        (first < self.end).then(|| {
            if k == 0.0 {
                first
            } else {
                2.0 * atan(0.5 * k * first) / k
            }
        })
    }

    /// Stays the same along every point's path: it measures the distance from the turning centre.
    fn level(&self, point: DVec2) -> f64 {
        self.step.curvature * point.length_squared() - 2.0 * point.y
    }

    fn may_meet(&self, edge: &Nearby) -> bool {
        let (from, to) = (edge.from, edge.to);
        if !self.area.overlaps(Bounds::new(from.min(to), from.max(to))) {
            return false;
        }
        // Along the edge the level is a parabola, which strays from its chord by at most this.
        let sag = -0.25 * self.step.curvature * from.distance_squared(to);
        let (a, b) = (self.level(from), self.level(to));
        a.min(b) + sag.min(0.0) <= self.levels.1 && a.max(b) + sag.max(0.0) >= self.levels.0
    }

    fn path(&self, start: DVec2, gear: f64) -> PointPath {
        let k = self.step.curvature;
        let forward = DVec2::new(1.0 - k * start.y, k * start.x);
        PointPath {
            start,
            velocity: forward * gear,
            bend: forward.perp() * (0.5 * k),
            spread: 0.25 * k * k,
        }
    }

    fn corners_against(&self, edge: &Nearby, first: &mut f64) {
        let (along, length) = (edge.along, edge.along.dot(edge.to - edge.from));
        for &corner in &self.body.corners() {
            let path = self.path(corner, self.step.gear());
            let height = along.perp_dot(corner - edge.from);
            if height.abs() - edge.margin > *first * path.velocity.abs().element_sum() {
                continue;
            }
            for &side in &[1.0, -1.0] {
                let gap = height * side - edge.margin;
                if let Some(u) = path.meets_line(along.perp() * side, gap, *first)
                    && (-SEAL..=length + SEAL).contains(&along.dot(path.at(u) - edge.from))
                {
                    *first = u;
                }
            }
        }
    }

    /// Seen from the car, a vertex drives the same arc the other way.
    fn against_vertex(&self, vertex: DVec2, margin: f64, first: &mut f64) {
        let level = self.level(vertex);
        if level < self.levels.0 || level > self.levels.1 || !self.area.contains(vertex) {
            return;
        }
        let path = self.path(vertex, -self.step.gear());
        let Bounds { min, max } = self.body;
        let sides = [
            (DVec2::X, max.x, 1),
            (DVec2::NEG_X, -min.x, 1),
            (DVec2::Y, max.y, 0),
            (DVec2::NEG_Y, -min.y, 0),
        ];
        for &(normal, offset, axis) in &sides {
            if let Some(u) = path.meets_line(normal, normal.dot(vertex) - offset - margin, *first)
                && (min[axis] - SEAL..=max[axis] + SEAL).contains(&path.at(u)[axis])
            {
                *first = u;
            }
        }
        let k = self.step.curvature.abs();
        let band = margin * (2.0 * path.velocity.abs().element_sum() + k * margin) + SEAL;
        for &corner in &self.body.corners() {
            if (self.level(corner) - level).abs() <= band {
                *first = path.meets_circle(corner, margin, *first).unwrap_or(*first);
            }
        }
    }
}

struct PointPath {
    start: DVec2,
    velocity: DVec2,
    bend: DVec2,
    spread: f64,
}

impl PointPath {
    #[inline(always)]
    fn at(&self, u: f64) -> DVec2 {
        self.start + (self.velocity + self.bend * u) * (u / (1.0 + self.spread * u * u))
    }

    /// Where it crosses, against `normal`, the line that it starts `gap` in front of.
    #[inline(always)]
    fn meets_line(&self, normal: DVec2, gap: f64, before: f64) -> Option<f64> {
        let square = gap * self.spread + normal.dot(self.bend);
        falling_root(square, normal.dot(self.velocity), gap, before)
    }

    fn meets_circle(&self, centre: DVec2, radius: f64, before: f64) -> Option<f64> {
        let offset = self.start - centre;
        let gap = offset.length_squared() - radius * radius;
        let square =
            gap * self.spread + 2.0 * offset.dot(self.bend) + self.velocity.length_squared();
        falling_root(square, 2.0 * offset.dot(self.velocity), gap, before)
    }
}

/// Where a u² + b u + c falls through zero, if that is in 0..`before`.
#[inline(always)]
fn falling_root(a: f64, b: f64, c: f64, before: f64) -> Option<f64> {
    // Most calls end here, with no square root: the sign is the same at both ends and in between.
    let (last, last_slope) = ((a * before + b) * before + c, 2.0 * a * before + b);
    if (c.min(last) > 0.0 && (b >= 0.0 || last_slope <= 0.0))
        | (c < -SEAL && (b <= 0.0 || last_slope >= 0.0))
    {
        return None;
    }
    let discriminant = b * b - 4.0 * a * c;
    if discriminant <= 0.0 {
        return None;
    }
    let root = discriminant.sqrt();
    let u = if b <= 0.0 {
        2.0 * c / (root - b)
    } else {
        (b + root) / (-2.0 * a)
    };
    (u >= -SEAL && u < before).then(|| u.max(0.0))
}
