//! Solves contacts of beads with the box, walls and pegs. They are few, and go one at a time.

use super::body::{Body, DECAY, JUST_STRUCK, RECOVERY, Substep, change, clamp_abs};
use crate::beads::Impact;
use crate::beads::flight::{after_shift, time_to_close, turned_along};
use crate::beads::surfaces::Surfaces;
use glam::{DVec2, Vec2};
use wide::f32x4;

/// A bead keeps the nearest so many.
const MOST_PER_BEAD: usize = 6;
/// Surfaces this many radii beyond a bead's straight path are listed too.
const MARGIN: f32 = 0.5;
/// Steps from tangent to tangent toward an impact on something round.
const ADVANCES: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct SurfaceContact {
    slot: u32,
    surface: u32,
    /// The changes of speed in a substep: along the normal, across it, and against rolling.
    impulses: [f32; 3],
    /// The normal along which they were last applied.
    normal: Vec2,
}

pub(super) fn find(
    bodies: &[Body],
    surfaces: &Surfaces,
    seconds: f32,
    surface_contacts: &mut Vec<SurfaceContact>,
) {
    let origin = 0.5 * surfaces.size;
    let half = origin.as_vec2();
    surface_contacts.clear();
    for (slot, body) in (0..).zip(bodies) {
        let speed = body.velocity().length_squared().sqrt();
        let reach = body.radius() * (1.0 + MARGIN) + speed * seconds;
        if surfaces.is_bare_box() && (body.position().abs() + reach).cmplt(half).all() {
            continue;
        }
        let (at, reach) = (origin + body.position().as_dvec2(), f64::from(reach));
        // Surfaces with their distances, the nearest first.
        let mut nearest = [(None, reach); MOST_PER_BEAD];
        surfaces.near(at, reach, |surface| {
            let distance = surfaces.distance(surface, at).0;
            if distance >= nearest[MOST_PER_BEAD - 1].1
                || nearest.iter().any(|kept| kept.0 == Some(surface))
                || surfaces.nearer_piece(surface, at).is_some()
            {
                return;
            }
            let mut entry = (Some(surface), distance);
            for kept in &mut nearest {
                if entry.1 < kept.1 {
                    std::mem::swap(kept, &mut entry);
                }
            }
        });
        let listed = nearest.iter().map_while(|kept| kept.0);
        surface_contacts.extend(listed.map(|surface| SurfaceContact {
            slot,
            surface,
            impulses: [0.0; 3],
            normal: Vec2::ZERO,
        }));
    }
}

/// Takes over the impulses of the contacts in `before`, whose slots `order` gives.
pub(super) fn inherit(
    surface_contacts: &mut [SurfaceContact],
    before: &[SurfaceContact],
    order: &[u32],
) {
    for contact in surface_contacts {
        let slot = order[contact.slot as usize];
        let own = before[before.partition_point(|old| old.slot < slot)..].iter();
        let mut own = own.take_while(|old| old.slot == slot);
        if let Some(old) = own.find(|old| old.surface == contact.surface) {
            contact.impulses = old.impulses;
        }
    }
}

pub(super) fn scale(surface_contacts: &mut [SurfaceContact], factor: f32) {
    for contact in surface_contacts {
        contact.impulses = contact.impulses.map(|impulse| impulse * factor);
    }
}

pub(super) fn warm_start(
    surface_contacts: &mut [SurfaceContact],
    bodies: &mut [Body],
    surfaces: &Surfaces,
    substep: &Substep,
) {
    for contact in surface_contacts {
        let body = &mut bodies[contact.slot as usize];
        if contact.impulses[0] > 0.0 && body.inverse_mass() > 0.0 {
            let at = substep.origin + body.position().as_dvec2();
            contact.normal = surfaces.distance(contact.surface, at).1.as_vec2();
            body.motion += change(contact.normal, contact.impulses);
        }
    }
}

pub(super) fn solve(
    surface_contacts: &mut [SurfaceContact],
    bodies: &mut [Body],
    earlier: &mut [f32x4],
    surfaces: &Surfaces,
    substep: &Substep,
    hardest: &mut Impact,
) {
    for contact in surface_contacts {
        let slot = contact.slot as usize;
        let (body, earlier) = (&mut bodies[slot], &mut earlier[slot]);
        let at = substep.origin + body.position().as_dvec2();
        let surface = surfaces.follow(contact.surface, at);
        let (distance, normal) = surfaces.distance(surface, at);
        let (gap, normal) = (distance as f32 - body.radius(), normal.as_vec2());
        let old_push = contact.impulses[0];
        let is_new = old_push == 0.0 || surface != contact.surface;
        contact.surface = surface;
        let mut allowed = gap.max(gap * RECOVERY) / substep.seconds;
        let parting = body.velocity().dot(normal);
        if (old_push == 0.0 && parting + allowed >= 0.0) || body.inverse_mass() == 0.0 {
            continue;
        }
        let bounce_speed = if old_push == 0.0 {
            substep.bounce_speed
        } else {
            substep.loaded_bounce_speed
        };
        let is_fast = -parting > bounce_speed;
        let meeting =
            (is_fast || is_new).then(|| Meeting::find(body, *earlier, surface, surfaces, substep));
        // The impulses are found afresh, since the normal may have turned.
        body.motion -= change(contact.normal, contact.impulses);
        let old_torque = contact.impulses[2];
        (contact.normal, contact.impulses) = (normal, [0.0; 3]);
        match meeting.flatten() {
            Some(meeting) if meeting.is_grazing => {
                meeting.turn(body, earlier, substep);
                if substep.loss == 0.0 {
                    continue;
                }
                allowed = 0.0;
            }
            // A rebound that the forces would undo within the substep is a lasting contact.
            Some(meeting) if is_fast && meeting.speed() > meeting.pressing + bounce_speed => {
                meeting.bounce(body, earlier, substep, hardest);
                contact.impulses[0] = JUST_STRUCK;
                continue;
            }
            None if is_fast => continue,
            _ => {}
        }
        let rolling = if surfaces.is_round(surface, at) {
            0.0
        } else {
            substep.rolling
        };
        // A surface bears a whole column, so it is made stiffer than a bead.
        let push = (-0.25 * DECAY * old_push - body.velocity().dot(normal) - allowed).max(0.0);
        let slip = body.velocity().dot(normal.perp()) - body.spin() - 2.0 * old_torque;
        let tangential = clamp_abs(-slip / 3.0, substep.friction * push);
        let torque = clamp_abs(tangential - 0.5 * body.spin(), rolling * push);
        contact.impulses = [push, tangential, torque];
        body.motion += change(normal, contact.impulses);
    }
}

/// A bead at the moment when its parabola meets a surface. An impulse that is worked out from the
/// velocity of that moment leaves the energy as it should be.
struct Meeting {
    /// Since the substep began.
    time: f32,
    velocity: DVec2,
    normal: DVec2,
    overlap: f64,
    is_grazing: bool,
    /// The speed of approach that the forces on the bead add in a substep.
    pressing: f32,
}

impl Meeting {
    fn find(
        body: &Body,
        earlier: f32x4,
        surface: u32,
        surfaces: &Surfaces,
        substep: &Substep,
    ) -> Option<Self> {
        let seconds = f64::from(substep.seconds);
        let gain = Vec2::from_slice((body.motion - earlier).as_array()).as_dvec2();
        let acceleration = gain / seconds;
        // A body holds its velocity for the middle of the substep.
        let mut velocity = body.velocity().as_dvec2() - 0.5 * gain;
        let mut at = substep.origin + body.position().as_dvec2();
        let radius = f64::from(body.radius());
        let (mut time, mut advances) = (0.0, 0);
        loop {
            let surface = surfaces.follow(surface, at);
            let (distance, normal) = surfaces.distance(surface, at);
            let gap = distance - radius;
            if gap < 1e-6 * radius || advances == ADVANCES {
                return Some(Self {
                    time: time as f32,
                    velocity,
                    normal,
                    overlap: (-gap).max(0.0),
                    is_grazing: surfaces.is_grazed(surface, velocity, normal, seconds),
                    pressing: (-gain.dot(normal)).max(0.0) as f32,
                });
            }
            let more = time_to_close(gap, velocity.dot(normal), acceleration.dot(normal));
            (time, advances) = (time + more, advances + 1);
            if time > seconds {
                return None;
            }
            at += (velocity + 0.5 * acceleration * more) * more;
            velocity += acceleration * more;
        }
    }

    /// Of approach.
    fn speed(&self) -> f32 {
        (-self.velocity.dot(self.normal)).max(0.0) as f32
    }

    /// What friction does in an impact with this impulse along the normal.
    fn friction(&self, body: &Body, push: f32, substep: &Substep) -> f32 {
        let slip = self.velocity.dot(self.normal.perp()) as f32 - body.spin();
        clamp_abs(-slip / 3.0, substep.friction * push)
    }

    fn bounce(
        &self,
        body: &mut Body,
        earlier: &mut f32x4,
        substep: &Substep,
        hardest: &mut Impact,
    ) {
        let (speed, normal) = (self.speed(), self.normal.as_vec2());
        let push = (1.0 + substep.restitution) * speed;
        if f64::from(speed) > hardest.speed {
            *hardest = substep.impact(body.position() - normal * body.radius(), speed, true);
        }
        let impulses = [push, self.friction(body, push, substep), 0.0];
        body.strike(earlier, change(normal, impulses), self.time);
    }

    /// Sets the bead on the surface and along it, with the energy that it has.
    fn turn(&self, body: &mut Body, earlier: &mut f32x4, substep: &Substep) {
        let shift = self.normal * self.overlap;
        let along = turned_along(self.velocity, self.normal);
        let turn = (after_shift(along, substep.gravity(), shift) - self.velocity).as_vec2();
        let friction = [0.0, self.friction(body, self.speed(), substep), 0.0];
        let change =
            change(self.normal.as_vec2(), friction) + f32x4::from_array([turn.x, turn.y, 0.0, 0.0]);
        body.set_position(body.position() + shift.as_vec2());
        body.strike(earlier, change, self.time);
    }
}
