//! These behaviours need no neighbours. Each steers four vehicles at once.

use super::course::{Course, Ending, PLANNED_SHARE};
use super::lanes::{Vec2x4, clamp, splat, wave};
use super::{DT, Mover, Working, World};
use glam::{DVec2, Vec2};
use wide::f32x4;

/// Metres that a vehicle keeps from an obstacle.
pub const CLEARANCE: f32 = 0.5;
/// Metres that a contained vehicle keeps from the world's edge.
pub const WALL_MARGIN: f32 = 1.0;
/// Metres, of the circle on which a wanderer's goal drifts.
pub const WANDER_RADIUS: f32 = 1.2;
const WANDER_DISTANCE: f32 = 2.5;
/// Metres between the places of a formation.
const FORMATION_SPACING: f32 = 1.6;
/// The furthest that a vehicle predicts another's motion, in seconds.
pub(super) const HORIZON: f32 = 1.5;
/// Seconds in which the gentle behaviours try to reach their desired velocity.
pub(super) const GENTLE_RESPONSE: f32 = 0.3;

/// Four vehicles.
#[derive(Clone, Copy, Default)]
pub(super) struct Vehicle4 {
    pub position: Vec2x4,
    pub velocity: Vec2x4,
    pub heading: Vec2x4,
    /// Progress on the road, by arc length. Past a stopping end it counts the seconds waited.
    pub along: f32x4,
    pub id: f32x4,
    /// The first and the past-the-last slot of its neighbours in three rows of cells.
    pub runs: [[u32; 2]; 3],
}

/// A force with its working: see [`Working`].
#[derive(Clone, Copy)]
pub(super) struct Steer {
    pub force: Vec2x4,
    pub probe: Vec2x4,
    pub goal: Vec2x4,
    pub desired: Vec2x4,
}

impl Steer {
    pub fn push(force: Vec2x4, probe: Vec2x4, goal: Vec2x4) -> Self {
        Self {
            force,
            probe,
            goal,
            desired: Vec2x4::ZERO,
        }
    }

    pub fn working(&self, lane: usize) -> Working {
        Working {
            force: self.force.lane(lane),
            probe: self.probe.lane(lane),
            goal: self.goal.lane(lane),
            desired: self.desired.lane(lane),
        }
    }
}

impl Vehicle4 {
    /// The force that would make the velocity `desired` in so many `seconds`, capped.
    pub fn toward(&self, desired: Vec2x4, goal: Vec2x4, seconds: f32, world: &World) -> Steer {
        let force = ((desired - self.velocity) * (1.0 / seconds)).capped(world.limits.max_force);
        Steer {
            force,
            probe: self.position,
            goal,
            desired,
        }
    }

    /// Where `mover` will be by the time that the vehicle could get to where it is now.
    fn predict(&self, mover: Mover, world: &World) -> Vec2x4 {
        let place = Vec2x4::splat(mover.position);
        let seconds = (place - self.position).length() / world.limits.top_speed;
        place + Vec2x4::splat(mover.velocity) * seconds.fast_min(splat(HORIZON))
    }

    /// The velocity from which it can just stop at `goal`.
    fn approach(&self, goal: Vec2x4, world: &World) -> Vec2x4 {
        let offset = goal - self.position;
        let distance = offset.length();
        // The last centimetres shrink by a share a tick, since braking cannot end within one.
        let speed = (distance * (2.0 * PLANNED_SHARE * world.limits.max_force))
            .sqrt()
            .fast_min(distance * 8.0);
        offset * (speed.fast_min(splat(world.limits.top_speed)) / distance)
    }

    /// How far ahead to feel for things: a little more than it takes to stop.
    fn feeler(&self, world: &World) -> f32x4 {
        self.velocity.squared() * (0.7 / world.limits.max_force) + 1.0
    }
}

/// Heads for `goal` at top speed.
pub(super) fn seek(me: &Vehicle4, goal: Vec2x4, response: f32, world: &World) -> Steer {
    let desired = (goal - me.position).with_length(splat(world.limits.top_speed));
    me.toward(desired, goal, response, world)
}

/// Heads straight away from `threat` at top speed, while that is within the panic distance.
pub(super) fn flee(me: &Vehicle4, threat: Vec2x4, world: &World) -> Steer {
    let away = me.position - threat;
    let afraid = away.squared().simd_lt(splat(world.panic * world.panic));
    let desired = away.with_length(splat(world.limits.top_speed));
    let steer = me.toward(desired, threat, GENTLE_RESPONSE, world);
    Steer {
        force: steer.force.masked(afraid),
        desired: desired.masked(afraid),
        ..steer
    }
}

/// Seeks `goal`, but no faster than leaves room to stop there: v = √(2 a d).
pub(super) fn arrive(me: &Vehicle4, goal: Vec2x4, response: f32, world: &World) -> Steer {
    me.toward(me.approach(goal, world), goal, response, world)
}

/// Seeks the place where the target will be.
pub(super) fn pursue(me: &Vehicle4, response: f32, world: &World) -> Steer {
    seek(me, me.predict(world.target, world), response, world)
}

/// Flees the place where the target will pass nearest, which takes it out of the target's way.
pub(super) fn evade(me: &Vehicle4, world: &World) -> Steer {
    let (place, velocity) = (
        Vec2x4::splat(world.target.position),
        Vec2x4::splat(world.target.velocity),
    );
    let seconds = (me.position - place).dot(velocity) / (velocity.squared() + 1e-6);
    // A little short of the nearest point, so that one who is dead ahead has a way to run.
    flee(
        me,
        place + velocity * clamp(seconds * 0.9, f32x4::ZERO, splat(HORIZON)),
        world,
    )
}

/// Keeps its own place in a wedge behind the target, at the target's velocity.
pub(super) fn offset_pursuit(me: &Vehicle4, response: f32, world: &World) -> Steer {
    // Row r has r + 1 places, and the target has the one of row 0.
    let place = me.id + 1.0;
    let row = (((place * 8.0 + 1.5).sqrt() - 1.0) * 0.5).floor();
    let aside = place - row * (row + 1.0) * 0.5 - row * 0.5;
    let ahead = Vec2x4::splat(world.target.velocity.normalize_or(Vec2::X));
    let goal = Vec2x4::splat(world.target.position)
        + (ahead.left() * aside - ahead * row) * FORMATION_SPACING;
    let desired = Vec2x4::splat(world.target.velocity) + me.approach(goal, world);
    me.toward(
        desired.capped(world.limits.top_speed),
        goal,
        response,
        world,
    )
}

/// Gets halfway between the target and the ward, and moves with that point.
pub(super) fn interpose(me: &Vehicle4, response: f32, world: &World) -> Steer {
    let goal = Vec2x4::splat(world.target.position.midpoint(world.ward.position));
    let drift = Vec2x4::splat(world.target.velocity.midpoint(world.ward.velocity));
    let desired = (drift + me.approach(goal, world)).capped(world.limits.top_speed);
    me.toward(desired, goal, response, world)
}

/// Heads for a point that drifts on a circle ahead. The drift is smooth noise of time and identity.
pub(super) fn wander(me: &Vehicle4, world: &World) -> Steer {
    let own = |stride: f32| me.id * stride - (me.id * stride).floor();
    let slow = wave(own(0.618_034) + (own(0.414_214) * 0.1 + 0.11) * world.time);
    let quick = wave(own(0.754_878) + (own(0.569_840) * 0.2 + 0.37) * world.time);
    let turns = slow * 0.09 + quick * 0.07;
    let spoke = me.heading * wave(turns + 0.25) + me.heading.left() * wave(turns);
    let probe = me.position + me.heading * WANDER_DISTANCE;
    let goal = probe + spoke.with_length(splat(WANDER_RADIUS));
    let desired = (goal - me.position).with_length(splat(world.limits.top_speed));
    Steer {
        probe,
        ..me.toward(desired, goal, GENTLE_RESPONSE / 2.0, world)
    }
}

/// Swerves from the nearest obstacle that reaches into the corridor ahead, harder when it is near.
pub(super) fn avoid_obstacles(me: &Vehicle4, world: &World) -> Steer {
    let feeler = me.feeler(world);
    let (mut nearest, mut threat) = (feeler, Vec2x4::ZERO);
    for &(centre, radius) in world.obstacles {
        let offset = Vec2x4::splat(centre) - me.position;
        let (ahead, aside) = (offset.dot(me.heading), offset.dot(me.heading.left()));
        let depth = (radius + CLEARANCE) * (radius + CLEARANCE) - aside * aside;
        let entry = ahead - depth.fast_max(f32x4::ZERO).sqrt();
        let hit = depth.simd_gt(f32x4::ZERO) & ahead.simd_gt(f32x4::ZERO) & entry.simd_lt(nearest);
        nearest = hit.select(entry, nearest);
        threat = offset.or(hit, threat);
    }
    let urgency = ((1.0 - nearest / feeler) * 3.0).fast_min(f32x4::ONE);
    let side = threat
        .dot(me.heading.left())
        .simd_gt(f32x4::ZERO)
        .select(splat(-1.0), f32x4::ONE);
    let force =
        (me.heading.left() * side - me.heading * 0.4).with_length(urgency * world.limits.max_force);
    Steer::push(
        force,
        me.position + me.heading * feeler,
        me.position + threat,
    )
}

/// Pushes back in when the tip of its feeler is outside the world.
pub(super) fn contain(me: &Vehicle4, world: &World) -> Steer {
    let probe = me.position + me.heading * me.feeler(world);
    let goal = probe.clamp(Vec2::splat(WALL_MARGIN), world.size - WALL_MARGIN);
    let most = world.limits.max_force;
    Steer::push(((goal - probe) * most).capped(most), probe, goal)
}

/// Drives along the road at its speed limit, and turns toward the target, a point further along the
/// centre line, by as much as its prediction has strayed from the road.
///
/// Progress never runs backward and never jumps, so a vehicle takes every corner and goes straight
/// over a crossing. The drive is along the road at the vehicle itself, so no corner can stall it.
#[inline(always)] // It is too long for a plain hint, and a call costs a crowd 8% in wasm.
pub(super) fn follow(me: &mut Vehicle4, course: &Course, response: f32, world: &World) -> Steer {
    let reach = me.velocity.length() * world.limits.prediction;
    let here = course.at(me.along);
    let probe = me.position + me.velocity * world.limits.prediction;
    let goal = course.at(course.wrapped(me.along + reach)).point;

    let stride = splat(course.radius + 2.0 * DT * world.limits.top_speed);
    let advance = clamp(
        (me.position - here.point).dot(here.tangent),
        f32x4::ZERO,
        stride,
    );
    let left = here.tangent.left();
    let miss = (goal - probe).dot(left);
    // Aiming from further off than the prediction keeps the correction from feeding on itself.
    let lead = reach * 1.1 + 0.5 * course.radius.min(1.0);
    let (stops, remaining) = (course.ending == Ending::Stop, course.length - me.along);
    let mut band = splat(course.band);
    if stops {
        band = clamp((remaining - reach) * 0.1, f32x4::ZERO, band);
    }
    let stray = miss - clamp(miss, -band, band);
    let drive = (here.tangent * lead + left * stray).with_length(here.speed);
    let (desired, goal) = if stops {
        let last = remaining.simd_lt(splat(course.radius));
        let end = course.at(splat(course.length)).point;
        wait_at_end(me, advance, last, end, course);
        let desired = me.approach(end, world).or(last, drive);
        (desired, end.or(last | remaining.simd_lt(reach), goal))
    } else {
        me.along = course.wrapped(me.along + advance);
        (drive, goal)
    };
    Steer {
        probe,
        ..me.toward(desired, goal, response, world)
    }
}

/// Advances no further than the end, and from there counts the time that the vehicle stands.
fn wait_at_end(me: &mut Vehicle4, advance: f32x4, last: f32x4, end: Vec2x4, course: &Course) {
    let creep = (0.2 * course.limits.top_speed).min(0.5);
    let standing = last
        & me.velocity.length().simd_lt(splat(creep))
        & (end - me.position).length().simd_lt(splat(course.radius));
    let length = splat(course.length);
    let moved = (me.along + advance).fast_min(length).fast_max(me.along);
    me.along = standing.select(me.along.fast_max(length) + DT, moved);
}

/// Takes the direction of the field where it is about to be, at top speed.
pub(super) fn follow_flow(me: &Vehicle4, response: f32, world: &World) -> Steer {
    let probe = me.position + me.velocity * 0.1;
    let direction = flow(probe, world);
    let desired = direction * world.limits.top_speed;
    Steer {
        probe,
        ..me.toward(desired, probe + direction * 1.5, response, world)
    }
}

/// A meandering wind along the world's length, which repeats across its edges, and a whirl round the target.
fn flow(point: Vec2x4, world: &World) -> Vec2x4 {
    let (x, y) = (point.x / world.size.x, point.y / world.size.y);
    let drift = world.time * 0.03;
    let wind = if world.size.x >= world.size.y {
        Vec2x4::new(wave(y + drift) * 0.4 + 1.0, wave(x * 2.0 - drift) * 0.9)
    } else {
        Vec2x4::new(wave(y * 2.0 - drift) * 0.9, wave(x + drift) * 0.4 + 1.0)
    };
    let offset = (point - Vec2x4::splat(world.target.position)) * (6.0 / world.size.min_element());
    let fade = offset.squared() + 1.0;
    (wind + offset.left() * (12.0 / (fade * fade))).with_length(f32x4::ONE)
}

/// The direction of the flow field at one point.
pub fn flow_at(point: DVec2, world: &World) -> DVec2 {
    flow(Vec2x4::splat(point.as_vec2()), world).lane(0)
}
