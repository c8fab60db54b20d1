//! Measures what a profile must keep to, and how each measure changes with the profile's unknowns.
//!
//! Lengthening an arc swings all that follows about its centre, and bending it swings all that
//! follows about its middle. Such swings add up, as velocities of the origin and rates of turn.

use super::profile::{Arc, Profile, STEER};
use crate::contacts::{self, Contact};
use crate::edges::Edge;
use crate::gate::Gate;
use crate::plan::Move;
use crate::world::World;
use glam::{DVec2, DVec3};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::wrap_angle;

/// The nearest contacts that are kept for each ramp and each hold.
const CONTACTS: usize = 8;
/// Metres within which two contacts are one.
const TWIN: f64 = 0.3;
/// Kept inside a gate's limits, in metres and in radians.
const INSIDE: f64 = 0.02;

/// Something that must not fall below 0.
pub(super) struct Limit {
    pub room: f64,
    /// How it changes with a swing.
    pub gradient: DVec3,
    /// The arc that it is on, and the metres into it.
    pub place: (usize, f64),
}

impl Limit {
    fn of(contact: Contact, room: f64, place: (usize, f64)) -> Self {
        let gradient = (contact.normal).extend(contact.point.perp_dot(contact.normal));
        Self {
            room,
            gradient,
            place,
        }
    }
}

/// A profile laid out in a world.
pub(super) struct Track {
    pub arcs: Vec<Arc>,
    /// Before each arc, and after the last.
    pub poses: Vec<Pose>,
}

impl Track {
    pub fn new(world: &World, profile: &Profile, spacing: f64) -> Self {
        let arcs = profile.arcs(spacing);
        let mut poses = vec![world.start];
        (arcs.iter().enumerate()).for_each(|(index, arc)| poses.push(arc.step.after(poses[index])));
        world.counter.charge(6 * arcs.len());
        Self { arcs, poses }
    }

    /// For each hold, how its three unknowns swing what lies at `place`.
    pub fn swings(&self, profile: &Profile, (last, along): (usize, f64)) -> Vec<[DVec3; 3]> {
        let mut swings = vec![[DVec3::ZERO; 3]; profile.holds.len()];
        for (index, arc) in self.arcs.iter().enumerate().take(last + 1) {
            let [from, to] = [index, index + 1].map(|it| self.poses[it]);
            let (gear, k) = (profile.holds[arc.hold].gear, arc.step.curvature);
            let share = match index == last && along < arc.step.length.abs() {
                true => along / arc.step.length.abs(),
                false => 1.0,
            };
            let about = |point: DVec2| (-point.perp()).extend(1.0);
            let rolled = (from.heading().extend(0.0) + about(from.position()) * k) * gear;
            swings[arc.hold][arc.part.0] += rolled * arc.part.1 * share;
            let middle = from.position().lerp(to.position(), share / 2.0);
            let sharpening = 1.0 / profile.wheelbase + k * k * profile.wheelbase;
            let bent = about(middle) * arc.step.length * share * sharpening;
            swings[arc.hold][STEER] += bent * arc.blend;
            swings[arc.hold.saturating_sub(1)][STEER] += bent * (1.0 - arc.blend);
        }
        swings
    }

    /// The gaps beyond the margin, where they are under `range`.
    pub async fn gaps(&self, world: &World, range: f64) -> Vec<Limit> {
        let range = range + world.share * world.asked_margin;
        let (mut limits, mut kept) = (Vec::new(), Vec::<(Contact, Limit)>::new());
        for (index, arc) in self.arcs.iter().enumerate() {
            let mut note = |edge: &Edge, contact: Contact, along: f64| {
                let room = contact.gap - world.target_gap(edge, world.share);
                let is_twin = |(other, _): &(Contact, Limit)| {
                    other.point.distance(contact.point) < TWIN
                        && other.normal.dot(contact.normal) > 0.9
                };
                let new = (contact, Limit::of(contact, room, (index, along)));
                let rival = match kept.iter().position(is_twin) {
                    None if kept.len() < CONTACTS => return kept.push(new),
                    None => (kept.iter_mut()).max_by(|a, b| a.1.room.total_cmp(&b.1.room)),
                    Some(twin) => kept.get_mut(twin),
                };
                if let Some(rival) = rival.filter(|it| room < it.1.room) {
                    *rival = new;
                }
            };
            let from = self.poses[index];
            contacts::along_move(world, from, arc.step, range, |edge, it| {
                note(edge, it, it.along)
            });
            let next = self.arcs.get(index + 1);
            if next.is_some() {
                let to = self.poses[index + 1];
                contacts::at_pose(world, to, range, |edge, it| note(edge, it, f64::INFINITY));
            }
            if next.is_none_or(|it| (it.hold, it.part.0) != (arc.hold, arc.part.0)) {
                limits.extend(kept.drain(..).map(|it| it.1));
            }
            world.counter.pause().await;
        }
        limits
    }

    /// What keeps a crossing of `gate` within its ends and its angle, and a stop near it on its side.
    pub fn gate_limits(&self, gate: &Gate, range: f64, limits: &mut Vec<Limit>) {
        let mut add = |pose: Pose, normal: DVec2, room: f64, place| {
            let gradient = normal.extend(pose.position().perp_dot(normal));
            limits.push(Limit {
                room,
                gradient,
                place,
            });
        };
        let mut turns = Vec::new();
        for (index, arc) in self.arcs.iter().enumerate() {
            let (from, to, Move { length, curvature }) =
                (self.poses[index], self.poses[index + 1], arc.step);
            let stop = gate.pose().to_local(to.position());
            let stops =
                (self.arcs.get(index + 1)).is_some_and(|it| it.step.gear() != arc.step.gear());
            if stops && stop.x.abs() < range && stop.y.abs() < gate.width / 2.0 {
                let normal = gate.pose().heading() * stop.x.signum();
                add(to, normal, stop.x.abs() - INSIDE, (index, f64::INFINITY));
            }
            let Some(along) = gate.crossing(from, arc.step).filter(|_| length != 0.0) else {
                continue;
            };
            let pose = from.advanced(along * arc.step.gear(), curvature);
            let (aside, askew) = (
                gate.pose().to_local(pose.position()).y,
                wrap_angle(pose.yaw - gate.yaw),
            );
            for side in [1.0, -1.0] {
                let room = (gate.width / 2.0 - side * aside - INSIDE)
                    * pose.heading().dot(gate.pose().heading());
                add(pose, pose.heading().perp() * -side, room, (index, along));
                turns.push(Limit {
                    room: Gate::ASKEW - side * askew - INSIDE,
                    gradient: DVec3::Z * -side,
                    place: (index, along),
                });
            }
        }
        limits.extend(turns);
    }
}
