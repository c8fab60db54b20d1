//! Solves contacts of beads with the box, walls and pegs. They are few, and go one at a time.

use super::body::{Body, DECAY, JUST_STRUCK, RECOVERY, Substep, change, clamp_abs};
use crate::beads::Impact;
use crate::beads::surfaces::Surfaces;
use glam::Vec2;
use wide::f32x4;

/// A bead keeps the nearest so many.
const MOST_PER_BEAD: usize = 6;
/// Surfaces this many radii beyond a bead's straight path are listed too.
const MARGIN: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct SurfaceContact {
    slot: u32,
    surface: u32,
    /// The changes of speed in a substep: along the normal, across it, and against rolling.
    impulses: [f32; 3],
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
        let first = surface_contacts.len();
        surfaces.near(at, reach, |surface| {
            let distance = |surface| surfaces.distance(surface, at).0;
            let own = &mut surface_contacts[first..];
            if own.iter().any(|contact| contact.surface == surface) || distance(surface) > reach {
                return;
            }
            let mut contact = SurfaceContact {
                slot,
                surface,
                impulses: [0.0; 3],
            };
            if own.len() < MOST_PER_BEAD {
                return surface_contacts.push(contact);
            }
            for kept in own {
                if distance(contact.surface) < distance(kept.surface) {
                    std::mem::swap(kept, &mut contact);
                }
            }
        });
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

impl SurfaceContact {
    /// The gap, and the normal toward the bead.
    fn measure(&self, body: &Body, surfaces: &Surfaces, substep: &Substep) -> (f32, Vec2) {
        let at = substep.origin + body.position().as_dvec2();
        let (distance, normal) = surfaces.distance(self.surface, at);
        (distance as f32 - body.radius(), normal.as_vec2())
    }
}

pub(super) fn warm_start(
    surface_contacts: &[SurfaceContact],
    bodies: &mut [Body],
    surfaces: &Surfaces,
    substep: &Substep,
) {
    for contact in surface_contacts {
        let body = &mut bodies[contact.slot as usize];
        if contact.impulses[0] > 0.0 && body.inverse_mass() > 0.0 {
            body.motion += change(contact.measure(body, surfaces, substep).1, contact.impulses);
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
        let body = &mut bodies[contact.slot as usize];
        let (gap, normal) = contact.measure(body, surfaces, substep);
        let parting = body.velocity().dot(normal);
        let [old_push, old_tangential, old_torque] = contact.impulses;
        let allowed = gap.max(gap * RECOVERY) / substep.seconds;
        // A surface bears a whole column, so it is made stiffer than a bead.
        let push = (old_push * (1.0 - 0.25 * DECAY) - parting - allowed).max(0.0);
        if (push == 0.0 && old_push == 0.0) || body.inverse_mass() == 0.0 {
            continue;
        }
        let slip = body.velocity().dot(normal.perp()) - body.spin();
        if old_push == 0.0 && parting < -substep.bounce_speed {
            // Velocities run half a substep ahead of positions. Reflecting that lead adds energy.
            let speed = 0.5 * substep.fall.dot(normal) - parting;
            let push = (1.0 + substep.restitution) * speed.max(0.0);
            let tangential = clamp_abs(-slip / 3.0, substep.friction * push);
            let bounce = change(normal, [push, tangential, 0.0]);
            body.motion += bounce;
            contact.impulses[0] = JUST_STRUCK;
            earlier[contact.slot as usize] += bounce;
            if f64::from(speed) > hardest.speed {
                let rim = body.position() - normal * body.radius();
                *hardest = substep.impact(rim, speed, true);
            }
            continue;
        }
        let tangential = clamp_abs(old_tangential - slip / 3.0, substep.friction * push);
        let spin = body.spin() - 2.0 * (tangential - old_tangential);
        let torque = clamp_abs(old_torque - 0.5 * spin, substep.rolling * push);
        body.motion += change(
            normal,
            [
                push - old_push,
                tangential - old_tangential,
                torque - old_torque,
            ],
        );
        contact.impulses = [push, tangential, torque];
    }
}
