//! Decides how far a car may go.
//!
//! A car moves only on track that it holds, and no two hold the same ground. It takes more only
//! up to a place where it could stand without barring another's way, so it crosses a junction
//! whole or not at all, and four cars that meet cannot lock each other in.

use super::motorist::{Activity, GENTLE_BRAKING, HARD_BRAKING, Motorist};
use super::oriented_box::OrientedBox;
use super::pedestrian::RADIUS;
use super::player_space::PlayerSpace;
use super::track::{End, STEP, Step};
use super::{DECISION_TIME, Others};

/// Metres kept beside another car, a person or the player.
const SIDE_GAP: f64 = 0.35;
/// The same beside a player who stands, perhaps in a bay that reaches into the aisle.
const STANDING_GAP: f64 = 0.2;
/// Metres left in front when standing behind a car or before a person.
const QUEUE_GAP: f64 = 1.5;
/// Metres left before the player's car, and before the space that it needs.
const PLAYER_GAP: f64 = 7.0;
const SPACE_GAP: f64 = 3.5;
/// A car nearer than the first to a player who blocks it backs off to the second.
const BACK_OFF: (f64, f64) = (3.0, 5.5);
/// Seconds after which a car that can get nowhere leaves the scene, and one in the player's way.
const STUCK_LIMIT: f64 = 50.0;
const OBSTRUCTION_LIMIT: f64 = 15.0;
/// Seconds of waiting after which a car is let in by others, and no longer waves people across.
const COURTESY_TIMEOUT: f64 = 6.0;
/// Seconds of being held up by people after which they wait for the car, and for how many metres.
const TURN_AFTER: f64 = 3.0;
const TURN_LENGTH: f64 = 5.0;
/// In m/s. Inching forward does not end a wait.
const CRAWL: f64 = 1.5;
/// Cars farther apart than this have no track in common.
const RANGE: f64 = 60.0;
const TOP_YIELD_LEVEL: u8 = 40;

impl Motorist {
    /// Whether `shape` is on ground that this car holds.
    pub fn holds(&self, shape: &OrientedBox) -> bool {
        let reach = self.held.1 - self.held.0 + 2.0 * self.user.vehicle.length;
        shape.distance(self.user.shape.centre) < reach
            && (self.held_steps()).any(|step| step.body.is_within(SIDE_GAP, shape))
    }

    fn will_pass(&self, shape: &OrientedBox) -> impl Iterator<Item = &Step> {
        (self.track.after(self.along)).filter(|step| step.body.is_within(SIDE_GAP, shape))
    }

    /// Whether a car standing at `shape` would be across this one's way, not just ahead in its lane.
    pub fn is_barred_by(&self, shape: &OrientedBox) -> bool {
        let in_line = |step: &Step| {
            let aside = shape.resolve(step.body.centre - shape.centre).y;
            step.body.axis.dot(shape.axis) > 0.95 && aside.abs() < 0.6
        };
        let mut passing = self.will_pass(shape).peekable();
        passing.peek().is_some() && !passing.any(in_line)
    }

    pub fn decide(&mut self, others: &Others) {
        let standing = self.user.speed == 0.0;
        match self.activity {
            Activity::Parked => return,
            Activity::BackingOut { seconds } => self.back_out(seconds, others),
            _ => self.look_ahead(others),
        }
        self.set_speed_and_indicator();
        let count = |seconds: f64, on: bool| if on { seconds + DECISION_TIME } else { 0.0 };
        let in_the_way = self.activity == Activity::MakingRoom
            || others.player.claims(&self.user.shape, SIDE_GAP);
        self.stuck = count(self.stuck, standing && self.yield_level == 0);
        self.obstructing = count(self.obstructing, standing && in_the_way);
        let at_end =
            self.activity == Activity::Driving && self.along >= self.track.last().at - 1e-6;
        if at_end && standing && matches!(self.track.end, End::Bay { .. }) {
            self.activity = Activity::Parked;
        }
        self.user.leaving |= self.stuck > STUCK_LIMIT
            || self.obstructing > OBSTRUCTION_LIMIT
            || (at_end && self.track.end == End::Dead);
    }

    fn look_ahead(&mut self, others: &Others) {
        let standing = self.user.speed == 0.0;
        let centre = self.user.shape.centre;
        let near = |car: &&Motorist| car.user.shape.centre.distance(centre) < RANGE;
        let cars: Vec<&Motorist> = others.cars().filter(near).collect();
        self.held = match (standing, self.is_backing()) {
            (true, _) => (self.along, self.along),
            (false, true) => (self.held.0, self.along),
            (false, false) => (self.along, self.held.1),
        };
        let blocker = (self.track.after(self.along))
            .find_map(|step| Some((step.at, *cars.iter().find(|car| car.holds(&step.body))?)));
        let gap = if others.player.speed == 0.0 {
            STANDING_GAP
        } else {
            SIDE_GAP
        };
        let player = self.first_step(|body| {
            (others.player.units()).any(|it| body.closes_on(it, gap, &self.user.shape))
        });

        let backing = self.activity == Activity::MakingRoom;
        let least = if backing { BACK_OFF.1 } else { BACK_OFF.0 };
        let crowds_player = player.is_finite()
            && (player - self.along < least || others.player.claims(&self.user.shape, 1.0));
        let crowds_car = blocker.is_some_and(|(at, car)| {
            car.activity == Activity::MakingRoom
                && car.yield_level > self.yield_level
                && at - self.along < least
        });
        let queued = blocker.map_or(0, |(_, car)| car.yield_level.saturating_sub(1));
        if standing && (crowds_player || crowds_car) {
            self.activity = Activity::MakingRoom;
        } else if standing && backing {
            self.activity = Activity::Driving;
        }
        if self.activity == Activity::MakingRoom {
            self.yield_level = if crowds_player {
                TOP_YIELD_LEVEL
            } else {
                queued
            };
            if crowds_player || crowds_car {
                self.hold_behind(self.along - 3.0 * STEP, others);
            }
            self.stop_at = self.held.0.max(self.clear_behind(others));
            return;
        }

        let for_player = self.stop_for_player(player, others.player);
        let for_car = blocker.map_or(f64::INFINITY, |(at, _)| at - QUEUE_GAP - STEP);
        self.hold_ahead(for_car.min(for_player), &cars);
        let (free, for_people) = (self.held.1.min(for_player), self.stop_for_people(others));
        self.stop_at = free.min(for_people);
        self.take_turns(for_people, free);
        self.yield_level = match for_player < for_car {
            true => TOP_YIELD_LEVEL,
            false => queued,
        };
        if let Activity::Halting { at, seconds } = &mut self.activity {
            self.stop_at = self.stop_at.min(*at);
            *seconds -= if standing { DECISION_TIME } else { 0.0 };
            if *seconds <= 0.0 {
                self.activity = Activity::Driving;
            }
        }
    }

    /// A stream of people may never end, so a car that has waited for long enough gets a turn.
    fn take_turns(&mut self, for_people: f64, free: f64) {
        let is_held_up = for_people < free.min(self.along + QUEUE_GAP);
        self.waited_for_people = match is_held_up {
            true => self.waited_for_people + DECISION_TIME,
            false if self.user.speed > CRAWL => 0.0,
            false => self.waited_for_people,
        };
        if is_held_up && self.waited_for_people > TURN_AFTER {
            self.turn_until = self.along + TURN_LENGTH;
        } else if free < self.along + STEP {
            // It could not use its turn.
            self.turn_until = f64::NEG_INFINITY;
        }
    }

    /// The distance along the track of the first step ahead whose body passes `test`.
    fn first_step(&self, test: impl Fn(&OrientedBox) -> bool) -> f64 {
        let found = self.track.after(self.along).find(|step| test(&step.body));
        found.map_or(f64::INFINITY, |step| step.at)
    }

    /// Holds enough to drive on at ease, and no more than `limit`.
    fn hold_ahead(&mut self, limit: f64, cars: &[&Motorist]) {
        let wanted = self.along + self.braking_distance(GENTLE_BRAKING) + self.cruise + 1.0;
        let mut steps = self.track.span(self.held.1, f64::INFINITY);
        let Some(from) = steps.next().filter(|_| self.held.1 < wanted) else {
            return;
        };
        // A car whose way this one is in already gains nothing by its waiting.
        let mut crossing = cars.to_vec();
        crossing.retain(|car| car.will_pass(&from.body).next().is_none());
        let lets_in = |car: &Motorist, step: &Step| {
            const WAY_IN: f64 = 12.0;
            self.stuck < 2.0 * COURTESY_TIMEOUT
                && car.stuck > self.stuck.max(COURTESY_TIMEOUT)
                && (car.will_pass(&step.body).next()).is_some_and(|it| it.at < car.along + WAY_IN)
        };
        let mut end = self.held.1;
        for step in steps.take_while(|step| step.at <= limit) {
            if crossing.iter().any(|car| lets_in(car, step)) {
                break;
            }
            if !crossing.iter().any(|car| car.is_barred_by(&step.body)) {
                end = step.at;
                if step.at >= wanted {
                    break;
                }
            }
        }
        self.held.1 = end;
    }

    /// Holds the track back to `to`, or as much of that as is free.
    pub fn hold_behind(&mut self, to: f64, others: &Others) {
        let steps = self.track.span(to, self.held.0).rev();
        for step in steps.filter(|step| step.at < self.along) {
            if others.cars().any(|car| car.holds(&step.body)) {
                break;
            }
            self.held.0 = self.held.0.min(step.at);
        }
    }

    /// How far back the held track is clear of people, of the player and of the player's way.
    fn clear_behind(&self, others: &Others) -> f64 {
        let now = &self.user.shape;
        let blocked = |step: &&Step| {
            let closes = |shape: &OrientedBox, gap: f64| step.body.closes_on(shape, gap, now);
            others.player.units().any(|it| closes(it, 1.0))
                || others.player.ahead.iter().any(|it| closes(it, SIDE_GAP))
                || (others.people()).any(|it| closes(&it.user.shape, RADIUS + SIDE_GAP))
        };
        let steps = self.track.span(self.held.0, self.along).rev();
        let found = steps.filter(|step| step.at < self.along).find(blocked);
        found.map_or(f64::NEG_INFINITY, |step| step.at + 2.0 * STEP)
    }

    fn back_out(&mut self, seconds: f64, others: &Others) {
        self.held.1 = self.along;
        self.activity = Activity::BackingOut {
            seconds: seconds - DECISION_TIME,
        };
        self.stop_at = match seconds > 0.0 {
            true => self.along,
            false => self.held.0.max(self.clear_behind(others)),
        };
        let player = others.player;
        let blocked = (self.held_steps()).any(|step| player.is_within(1.0, &step.body));
        self.yield_level = if blocked { TOP_YIELD_LEVEL } else { 0 };
        if self.user.speed != 0.0 {
            return;
        }
        if self.along <= self.held.0 {
            self.track.rejoin_lane(self.along);
            self.activity = Activity::Driving;
        } else if blocked {
            // Back into the bay, out of the player's way.
            self.activity = Activity::Driving;
            self.stop_at = self.along;
        }
    }

    /// `body` is where the track meets the player's car.
    fn stop_for_player(&self, body: f64, player: &PlayerSpace) -> f64 {
        let now = &self.user.shape;
        let claimed = player.claims(now, SIDE_GAP);
        // Whoever is in that space already, or will be through it first, does best to drive on.
        let first_there = |space: &OrientedBox| {
            let distance = |from: &OrientedBox| from.centre.distance(space.centre);
            claimed
                || now.is_within(SIDE_GAP, space)
                || player.units().all(|it| distance(now) < distance(it))
        };
        let space = player.working_space.filter(|space| !first_there(space));
        let led = claimed || player.ahead.iter().any(|it| it.is_within(SIDE_GAP, now));
        let needed = self.first_step(|body| {
            let mut soon = player.ahead.iter().chain(&player.claim);
            space.is_some_and(|space| space.is_within(SIDE_GAP, body))
                || (!led && soon.any(|it| it.is_within(2.0 * SIDE_GAP, body)))
        });
        let soonest = self.along + self.braking_distance(1.5 * GENTLE_BRAKING);
        let for_space = match needed - STEP < soonest {
            true if self.user.speed > 0.0 => f64::INFINITY,
            _ => needed - SPACE_GAP,
        };
        (for_space.min(body - PLAYER_GAP).max(soonest)).min(body - 2.0 * STEP)
    }

    fn stop_for_people(&self, others: &Others) -> f64 {
        let now = &self.user.shape;
        let range = self.held.1 - self.along + self.user.vehicle.length + 6.0;
        let soonest = self.along + self.braking_distance(HARD_BRAKING / 2.0);
        let mut stop = f64::INFINITY;
        for person in others.people() {
            if now.distance(person.user.shape.centre) > range {
                continue;
            }
            let meets = |shape: &OrientedBox| {
                self.first_step(|body| body.closes_on(shape, RADIUS + SIDE_GAP, now)) - QUEUE_GAP
            };
            stop = stop.min(meets(&person.user.shape));
            // Someone about to cross is let over, unless it is too late to stop with ease.
            let intent = person.intent();
            let courtesy = meets(&intent);
            let in_time = courtesy + QUEUE_GAP - STEP > soonest;
            let is_patient = self.stuck < COURTESY_TIMEOUT && !self.has_turn();
            if in_time && is_patient && !intent.is_within(0.0, now) {
                stop = stop.min(courtesy.max(soonest));
            }
        }
        stop
    }
}
