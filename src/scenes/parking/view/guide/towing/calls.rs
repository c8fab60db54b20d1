//! Decides when a driver with a trailer is told to stop, to wait or to slow down.

use super::super::coach::{Call, Lesson, PATIENCE};
use super::super::habits::pulls;
use super::super::lookout::{first_touch, waiting_for};
use super::TrailerCoach;
use crate::scenes::driving::Player;
use tiltyard_planner::Move;
use tiltyard_vehicle::driver::Handling;

/// Metres to spare when stopping short of something fixed, and short of a road user.
const SPARE: (f64, f64) = (0.03, 0.8);
/// Of full lock: a wheel this far out is too far to set off with, and too far to drive on with.
const WRONG_LOCK: (f64, f64) = (0.35, 0.7);
/// The seconds ahead in which a quick vehicle must have no stop and no turn of the wheel to make.
const SLOWING: f64 = 3.0;
/// In m/s over a creep: too quick for the wheel to be called, and quick enough to be stopped for it.
const QUICK: (f64, f64) = (0.25, 0.6);

impl TrailerCoach {
    /// A call to stop stands until the vehicle does, or the driver has shown that they will not stop.
    pub(super) fn choose_call(&mut self, lesson: Lesson) {
        let (due, player) = (self.due_call(lesson), &lesson.attempt.player);
        let is_moving = player.car.speed != 0.0;
        if is_moving || self.call == Call::Steer && player.car.steer != player.previous.steer {
            self.unsteered = 0;
        } else if self.call == Call::Steer {
            self.unsteered += 1;
        }
        let stands = is_moving && (self.call >= Call::Stop || !pulls(player));
        let has_lapsed = self.ticks.is_multiple_of(4 * super::REVIEW) && pulls(player);
        if due > self.call || !stands || has_lapsed && self.call != Call::Stop {
            self.call = due;
        }
    }

    fn due_call(&self, lesson: Lesson) -> Call {
        let Lesson {
            attempt,
            handling,
            habits,
            ..
        } = &lesson;
        let player = &attempt.player;
        let Player { vehicle, car, .. } = player;
        let calm = if self.astray { Call::Astray } else { Call::Go };
        let error = self.error(player).abs();
        if car.speed == 0.0 {
            if self.astray || self.is_done() {
                return calm;
            }
            let reach = (2.0 * SPARE.1).min(self.tracker.left(self.place) + SPARE.1);
            let curvature = vehicle.curvature(self.called_steer(player));
            let way = Move::new(reach * self.tracker.gear(self.place), curvature);
            let is_unready = error > WRONG_LOCK.0 && habits.is_hasty && self.unsteered < PATIENCE;
            return waiting_for(way, attempt).unwrap_or(if is_unready {
                Call::Steer
            } else {
                calm
            });
        }
        let roll = habits.roll(player, handling, habits.slow_reaction());
        let way = |length: f64| Move::new(length.copysign(car.speed), player.curvature());
        let is_on_leg = !self.is_done() && self.tracker.gear(self.place) * car.speed > 0.0;
        let left = is_on_leg.then(|| self.tracker.left(self.place));
        let touch = first_touch(car.stance(), way(roll + SPARE.0), attempt);
        let jackknife = car.jackknife(vehicle, way(roll).length).map(f64::abs);
        let limits = [(touch, Call::Touch), (jackknife, Call::Jackknife)];
        if let Some((free, call)) = (limits.into_iter()).find_map(|it| Some((it.0?, it.1))) {
            // What lies beyond the end of the leg only brings its stop forward.
            return if left.is_some_and(|it| it <= free) {
                Call::Stop
            } else {
                call
            };
        }
        if let Some(call) = waiting_for(way(roll + SPARE.1), attempt) {
            return call;
        }
        match left.filter(|_| !self.astray) {
            None => calm,
            Some(left) if left <= habits.lead(player, handling) => Call::Stop,
            _ if error > WRONG_LOCK.1 => Call::Steer,
            _ if self.is_quicker_than(QUICK.1, player, handling) => Call::Slow,
            _ => Call::Go,
        }
    }

    pub(super) fn is_too_fast(&self, player: &Player, handling: &Handling) -> bool {
        self.is_quicker_than(QUICK.0, player, handling)
    }

    /// Any speed will do only forward, where the wheel has little to do.
    fn is_quicker_than(&self, excess: f64, player: &Player, handling: &Handling) -> bool {
        let (speed, tracker) = (player.car.speed, &self.tracker);
        let reach = SLOWING * speed;
        let turns = |part: u32| {
            let steer = tracker.planned_steer(self.place.ahead(reach * f64::from(part) / 8.0));
            (steer - player.car.steer).abs() > WRONG_LOCK.0 * player.vehicle.lock
        };
        speed.abs() > handling.creep_speed + excess
            && (speed < 0.0 || tracker.left(self.place) < reach || (0..=8).any(turns))
    }
}
