//! Finds every place where the swept body comes locally nearest to an edge, and the gap there.
//!
//! Such a place is at a pose between two moves, or else abreast of a straight, or on a line through
//! an arc's centre. A shallow overlap has a negative gap, which tells tightening the way out.

use super::edges::Edge;
use super::gate::Gear;
use super::plan::Move;
use super::world::{MAX_TURN, World};
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::atan2;
use tiltyard_geometry::polygon::{Bounds, nearest_on_segment};
use tiltyard_vehicle::parts::Parts;

#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// On the obstacle.
    pub point: DVec2,
    /// The way in which the body would get clearer.
    pub normal: DVec2,
    pub gap: f64,
    /// Metres into the move.
    pub along: f64,
}

impl Contact {
    fn placed(self, origin: DVec2, heading: DVec2, along: f64) -> Self {
        Self {
            point: origin + heading.rotate(self.point),
            normal: heading.rotate(self.normal),
            gap: self.gap,
            along: self.along + along,
        }
    }
}

/// Those within `range` of the body at `pose`.
pub(super) fn at_pose(world: &World, pose: Pose, range: f64, visit: impl FnMut(&Edge, Contact)) {
    of_parts(world, &world.parts, pose, range, visit);
}

/// Those within `range` of any unit's parts, with its axle at `pose`.
pub(super) fn of_parts(
    world: &World,
    parts: &Parts,
    pose: Pose,
    range: f64,
    mut visit: impl FnMut(&Edge, Contact),
) {
    let heading = pose.heading();
    world.each_local_edge(pose, parts.bounds().padded(range), |edge, from, to| {
        world.counter.charge(4);
        let mut offer =
            |contact: Contact| visit(edge, contact.placed(pose.position(), heading, 0.0));
        for &part in parts.meeting(edge.height) {
            if part.padded(range).overlaps_box_of(from, to) {
                standing(part, [from, to], range, &mut offer);
            }
        }
    });
}

/// That of the rear axle's middle with the closed line, if it is within `range` on the site's side.
pub(super) fn with_closed(world: &World, pose: Pose, range: f64) -> Option<Contact> {
    const KEPT: f64 = 0.02;
    let line = world.closed?;
    let place = line.pose().to_local(pose.position());
    let inward = if line.gear == Gear::Reverse {
        -1.0
    } else {
        1.0
    };
    (place.x.abs() < range && place.y.abs() < line.width / 2.0).then(|| Contact {
        point: pose.position(),
        normal: line.pose().heading() * inward,
        gap: place.x * inward - KEPT,
        along: 0.0,
    })
}

fn standing(body: Bounds, [from, to]: [DVec2; 2], range: f64, mut visit: impl FnMut(Contact)) {
    let mut offer = |point: DVec2, away: DVec2, sign: f64| {
        let gap = sign * away.length();
        if gap < range && gap != 0.0 {
            visit(Contact {
                point,
                normal: away / gap,
                gap,
                along: 0.0,
            });
        }
    };
    for corner in body.corners() {
        let foot = nearest_on_segment(corner, from, to);
        let outward = (foot - corner) * (corner - body.centre());
        // Otherwise some other part of the body is nearer to this edge.
        let facing = outward.x * outward.y >= -0.01 * outward.length_squared();
        if facing && foot != from && foot.distance_squared(to) > 1e-18 {
            let sign = outward.element_sum().signum();
            if sign > 0.0 || body.padded(1e-9).contains(foot) {
                offer(foot, corner - foot, sign);
            }
        }
    }
    for vertex in [from, to] {
        if body.contains(vertex) {
            offer(vertex, way_out(body, vertex), -1.0);
        } else {
            offer(vertex, vertex.clamp(body.min, body.max) - vertex, 1.0);
        }
    }
}

/// From a point inside a box to the nearest side.
fn way_out(body: Bounds, point: DVec2) -> DVec2 {
    let (low, high) = (body.min - point, body.max - point);
    let out = DVec2::select((-low).cmplt(high), low, high);
    out * if out.x.abs() < out.y.abs() {
        DVec2::X
    } else {
        DVec2::Y
    }
}

/// Those within `range` during a move from `pose`, its two ends aside.
pub(super) fn along_move(
    world: &World,
    mut pose: Pose,
    step: Move,
    range: f64,
    mut visit: impl FnMut(&Edge, Contact),
) {
    let longest = (4.0 * world.body.size().x).min(MAX_TURN / step.curvature.abs());
    let count = (step.length.abs() / longest).ceil().max(1.0);
    let piece = Move::new(step.length / count, step.curvature);
    let area = world.sweep(piece).area.padded(range);
    for index in 0..count as u32 {
        let (heading, driven) = (pose.heading(), f64::from(index) * piece.length.abs());
        world.counter.charge(10);
        world.each_local_edge(pose, area, |edge, from, to| {
            world.counter.charge(4);
            let mut offer =
                |contact: Contact| visit(edge, contact.placed(pose.position(), heading, driven));
            for &part in world.parts.meeting(edge.height) {
                if piece.curvature == 0.0 {
                    abreast(part, piece, [from, to], range, &mut offer);
                } else {
                    radial(part, piece, [from, to], range, &mut offer);
                }
            }
        });
        pose = piece.after(pose);
    }
}

fn abreast(body: Bounds, step: Move, ends: [DVec2; 2], range: f64, mut offer: impl FnMut(Contact)) {
    let passed = body.min.x + step.length.min(0.0)..=body.max.x + step.length.max(0.0);
    for point in ends.into_iter().filter(|end| passed.contains(&end.x)) {
        let gap = point.y.abs() - body.max.y;
        if gap < range {
            let along = ((point.x - body.centre().x) * step.gear()).clamp(0.0, step.length.abs());
            let normal = DVec2::new(0.0, -point.y.signum());
            offer(Contact {
                point,
                normal,
                gap,
                along,
            });
        }
    }
}

/// The outer corners pass inside what they meet, and the inner side, nearest the rear axle, outside it.
fn radial(
    body: Bounds,
    step: Move,
    [from, to]: [DVec2; 2],
    range: f64,
    mut offer: impl FnMut(Contact),
) {
    let centre = DVec2::new(0.0, 1.0 / step.curvature);
    let inner = body.max.y.copysign(step.curvature);
    let mut pass = |part: DVec2, point: DVec2, outside: f64| {
        let (arm, reach) = (part - centre, point - centre);
        let gap = (reach.length() - arm.length()) * outside;
        if gap < range && gap > -body.max.y {
            let along = atan2(arm.perp_dot(reach), arm.dot(reach)) / step.curvature * step.gear();
            if (0.0..=step.length.abs()).contains(&along) {
                let normal = reach.normalize_or_zero() * -outside;
                offer(Contact {
                    point,
                    normal,
                    gap,
                    along,
                });
            }
        }
    };
    let nearest = nearest_on_segment(centre, from, to);
    for x in [body.max.x, body.min.x] {
        pass(DVec2::new(x, -inner), nearest, 1.0);
    }
    if centre.y.abs() > body.max.y {
        for vertex in [from, to] {
            pass(
                DVec2::new(0.0_f64.clamp(body.min.x, body.max.x), inner),
                vertex,
                -1.0,
            );
        }
    } else {
        // The car turns about a point inside itself, so its inner corners swing outward too.
        for x in [body.max.x, body.min.x] {
            pass(DVec2::new(x, inner), nearest, 1.0);
        }
    }
}
