//! Where a car's body, driven along an arc, first meets a polygon.
//!
//! Two shapes first meet corner to edge. With t = 2 tan(turn / 2) / curvature, a point that rides
//! an arc crosses a line at a root of a quadratic in t, which stays well-conditioned as the arc
//! straightens. All is worked out in the car's frame, so far-off coordinates cost no accuracy.

use crate::car::Vehicle;
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{atan, direction, tan};
use tiltyard_geometry::polygon::{Bounds, edges, gap};

/// The car stops this far short, so that rounding never leaves it inside what it touched.
pub const SKIN: f64 = 0.0005;
/// What already reaches this far into the body does not hold it, so a car that a file placed in a
/// wall can drive out.
const EMBEDDED: f64 = 0.01;

/// The end of a move that met something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far the car can go, negative in reverse.
    pub distance: f64,
    pub point: DVec2,
}

/// One tick's move, which must be shorter than half the car's width.
pub struct Sweep {
    origin: DVec2,
    heading: DVec2,
    outline: Bounds,
    curvature: f64,
    gear: f64,
    /// The value of t at the move's end.
    end: f64,
    /// Holds the body throughout the move, in the car's frame.
    reach: Bounds,
}

impl Sweep {
    pub fn new(vehicle: &Vehicle, pose: Pose, distance: f64, curvature: f64) -> Self {
        let outline = vehicle.outline();
        let fastest = 1.0 + curvature.abs() * (vehicle.length + vehicle.width);
        Self {
            origin: pose.position(),
            heading: direction(pose.yaw),
            outline,
            curvature,
            gear: distance.signum(),
            end: scaled(tan, distance.abs(), curvature),
            reach: outline.padded(distance.abs() * fastest + 2.0 * SKIN),
        }
    }

    /// A box of the world outside which nothing can be hit.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(&self.reach.corners().map(|corner| self.world(corner)))
    }

    /// The first contact with `polygon`. A move away from something touched is always free.
    pub fn against(&self, polygon: &[DVec2]) -> Option<Hit> {
        let unturn = DVec2::new(self.heading.x, -self.heading.y);
        let local = |point: DVec2| unturn.rotate(point - self.origin);
        let mut first: Option<(f64, DVec2)> = None;
        let mut note = |found: Option<(f64, DVec2)>| {
            if found.is_some_and(|(t, _)| first.is_none_or(|(least, _)| t < least)) {
                first = found;
            }
        };
        for (from, to) in edges(polygon) {
            let (from, to) = (local(from), local(to));
            if Bounds::around(&[from, to]).overlaps(self.reach) {
                note(self.vertex_on_body(from));
                for corner in self.outline.corners() {
                    note(self.corner_on_edge(corner, from, to));
                }
            }
        }
        let (t, point) = first?;
        let shape: Vec<DVec2> = polygon.iter().map(|&point| local(point)).collect();
        (gap(&self.outline.padded(-EMBEDDED).corners(), &shape) > 0.0).then(|| Hit {
            distance: self.gear * scaled(atan, t, self.curvature),
            point: self.world(point),
        })
    }

    fn world(&self, local: DVec2) -> DVec2 {
        self.origin + self.heading.rotate(local)
    }

    /// Seen from the car, an obstacle's vertex rides the same arc backward.
    fn vertex_on_body(&self, vertex: DVec2) -> Option<(f64, DVec2)> {
        let skin = self.outline.padded(SKIN);
        let sides = [
            (DVec2::X, vertex.x - skin.max.x),
            (DVec2::NEG_X, skin.min.x - vertex.x),
            (DVec2::Y, vertex.y - skin.max.y),
            (DVec2::NEG_Y, skin.min.y - vertex.y),
        ];
        let outermost = sides.iter().fold(f64::MIN, |most, side| most.max(side.1));
        // A vertex that has slid straight along the side must not catch the bumper on its way back.
        let alongside = vertex.y.abs() > skin.max.y - SKIN / 10.0;
        if alongside && self.curvature.abs() < 1e-6 {
            return None;
        }
        (sides.into_iter())
            .filter(|&(_, height)| height >= outermost.min(0.0))
            .filter_map(|(normal, height)| self.landing(vertex, -self.gear, normal, height))
            .filter(|&(_, point)| skin.padded(1e-9).contains(point))
            .map(|(t, _)| (t, vertex))
            .reduce(|a, b| if b.0 < a.0 { b } else { a })
    }

    fn corner_on_edge(&self, corner: DVec2, from: DVec2, to: DVec2) -> Option<(f64, DVec2)> {
        let along = (to - from).try_normalize()?;
        // The body is convex, so an edge that a corner touches has all of it on one side.
        let normal = along.perp() * along.perp_dot(self.outline.centre() - from).signum();
        let height = normal.dot(corner - from) - SKIN;
        // Past the line, a corner counts only where the edge itself, not its extension, is in the body.
        let foot = corner - normal * (height + SKIN);
        let grazing = height > -EMBEDDED && self.outline.padded(SKIN / 10.0).contains(foot);
        if height < -SKIN && !grazing {
            return None;
        }
        let landing = self.landing(corner, self.gear, normal, height);
        landing
            .filter(|(_, point)| along.dot(*point - from) >= 0.0 && along.dot(*point - to) <= 0.0)
    }

    /// When and where `point`, riding the arc in `gear`, comes down on a line `height` below it
    /// along `normal`. A point already under the line may rise, but not sink.
    fn landing(&self, point: DVec2, gear: f64, normal: DVec2, height: f64) -> Option<(f64, DVec2)> {
        let velocity = (DVec2::X + point.perp() * self.curvature) * gear;
        let half_bend = self.curvature * gear / 2.0;
        let c = height.max(0.0);
        let b = normal.dot(velocity);
        let a = half_bend * (normal.dot(velocity.perp()) + c * half_bend);
        let root = (b * b - 4.0 * a * c).sqrt();
        // The root at which the height falls, in whichever form does not cancel.
        let t = if b < 0.0 {
            2.0 * c / (root - b)
        } else if a < 0.0 {
            (b + root) / (-2.0 * a)
        } else {
            return None;
        };
        let turn = half_bend * t;
        let moved = (velocity + velocity.perp() * turn) * (t / (1.0 + turn * turn));
        (t < self.end).then_some((t, point + moved))
    }
}

/// 2 f(curvature × length / 2) / curvature: from distance to t with `tan`, and back with `atan`.
fn scaled(f: fn(f64) -> f64, length: f64, curvature: f64) -> f64 {
    let half_turn = curvature * length / 2.0;
    if half_turn.abs() < 1e-9 {
        length
    } else {
        length * f(half_turn) / half_turn
    }
}

#[cfg(test)]
mod tests;
