//! Finds where a driven car first meets a polygon.
//!
//! Two shapes first meet corner to edge, and `arc` says when. The rules here let a car that already
//! touches something slide along it or drive away. The work is done in the car's frame, so far-off
//! coordinates cost no accuracy.

mod trailer;

use crate::arc::{Arc, PointPath, scaled};
use crate::car::{Car, Vehicle};
use crate::parts::{Height, Parts};
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{atan, direction};
use tiltyard_geometry::polygon::{Bounds, edges, gap};

/// The car stops this far short, so that rounding never leaves it inside what it touched.
const SKIN: f64 = 0.0005;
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
    vehicle: Parts<PartSweep>,
    trailer: Vec<trailer::Piece>,
}

struct PartSweep {
    origin: DVec2,
    heading: DVec2,
    outline: Bounds,
    arc: Arc,
    /// Holds the part throughout the move, in the car's frame.
    reach: Bounds,
}

impl Sweep {
    /// Of the vehicle alone.
    pub fn new(vehicle: &Vehicle, pose: Pose, distance: f64, curvature: f64) -> Self {
        let span = vehicle.length + vehicle.full_width();
        Self {
            vehicle: PartSweep::of_unit(vehicle.parts(), span, pose, distance, curvature),
            trailer: Vec::new(),
        }
    }

    /// Of the vehicle and any trailer, as `car` stands and steers.
    pub fn of_rig(vehicle: &Vehicle, car: &Car, distance: f64) -> Self {
        Self {
            trailer: trailer::pieces(vehicle, car, distance),
            ..Self::new(vehicle, car.pose, distance, vehicle.curvature(car.steer))
        }
    }

    /// A box of the world outside which nothing can be hit.
    pub fn bounds(&self) -> Bounds {
        let pieces = self.trailer.iter().map(trailer::Piece::bounds);
        pieces.fold(PartSweep::bounds(&self.vehicle), Bounds::union)
    }

    /// The first contact with `polygon`. A move away from something touched is always free.
    pub fn against(&self, polygon: &[DVec2], height: Height) -> Option<Hit> {
        let own = self.vehicle.meeting(height).map(|it| it.against(polygon));
        let towed = (self.trailer.iter()).find_map(|piece| piece.against(polygon, height));
        first_of(own.chain([towed]))
    }
}

fn first_of(hits: impl Iterator<Item = Option<Hit>>) -> Option<Hit> {
    (hits.flatten()).min_by(|a, b| a.distance.abs().total_cmp(&b.distance.abs()))
}

impl PartSweep {
    /// No point of the `parts` is further than `span` from their axle.
    fn of_unit(parts: Parts, span: f64, pose: Pose, distance: f64, curvature: f64) -> Parts<Self> {
        let fastest = 1.0 + curvature.abs() * span;
        let (heading, arc) = (direction(pose.yaw), Arc::new(distance, curvature));
        parts.map(|&outline| Self {
            origin: pose.position(),
            heading,
            outline,
            arc,
            reach: outline.padded(distance.abs() * fastest + 2.0 * SKIN),
        })
    }

    fn bounds(unit: &Parts<Self>) -> Bounds {
        let reach = unit.map(|part| part.reach).bounds();
        Bounds::around(&reach.corners().map(|corner| unit.body.world(corner)))
    }

    fn against(&self, polygon: &[DVec2]) -> Option<Hit> {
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
            distance: self.arc.gear * scaled(atan, t, self.arc.curvature),
            point: self.world(point),
        })
    }

    fn world(&self, local: DVec2) -> DVec2 {
        self.origin + self.heading.rotate(local)
    }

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
        if alongside && self.arc.curvature.abs() < 1e-6 {
            return None;
        }
        let path = self.arc.obstacle_path(vertex);
        (sides.into_iter())
            .filter(|&(_, height)| height >= outermost.min(0.0))
            .filter_map(|(normal, height)| self.landing(&path, normal, height))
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
        self.landing(&self.arc.body_path(corner), normal, height)
            .filter(|(_, point)| along.dot(*point - from) >= 0.0 && along.dot(*point - to) <= 0.0)
    }

    /// When and where a point comes down on a line `height` below it along `normal`.
    fn landing(&self, path: &PointPath, normal: DVec2, height: f64) -> Option<(f64, DVec2)> {
        let t = path.sinks_to_line(normal, height, self.arc.end)?;
        Some((t, path.at(t)))
    }
}

#[cfg(test)]
mod tests;
#[cfg(test)]
mod trailer_tests;
