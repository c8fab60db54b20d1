//! Decides what to call, and when.

use super::super::habits::pulls;
use super::super::lookout::{first_touch, waiting_for};
use super::{Coach, Lesson, ROLLING_TURN, SETTLE};
use crate::scenes::driving::Player;
use crate::scenes::manoeuvre::Step;
use tiltyard_geometry::math::approach;
use tiltyard_geometry::{DT, TICK_RATE};
use tiltyard_planner::Move;
use tiltyard_vehicle::driver::Handling;

/// Metres to spare when stopping short of something fixed, and short of a road user.
const SPARE: (f64, f64) = (0.04, 0.6);
/// The share of its angle that a wheel keeps, on average, when it is let go during a stop.
const UNWOUND: f64 = 0.75;
/// Of full lock: a wheel this far out is too far to drive with.
const WRONG_LOCK: f64 = 0.6;
/// Ticks for which a step is held back for a wheel that does not move.
pub(crate) const PATIENCE: u32 = 3 * TICK_RATE / 2;
/// A car quicker than a creep is told to slow down so many seconds before a stop, and so many
/// before it would have to be stopped for something.
const SLOWING: (f64, f64) = (3.0, 0.6);

/// What the driver is told, the more urgent the later.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) enum Call {
    #[default]
    Go,
    /// The car is too quick for the room that it has.
    Slow,
    /// The wheel must be turned before the car goes on.
    Steer,
    /// The step is ending.
    Stop,
    Astray,
    WaitForCar,
    WaitForPerson,
    Jackknife,
    Touch,
}

impl Call {
    /// Its words, unless they depend on the step.
    pub fn warning(self) -> Option<String> {
        Some(match self {
            Self::Touch => tr!("guide.stop"),
            Self::Jackknife => tr!("towing.stop"),
            Self::WaitForPerson => tr!("guide.waitPerson"),
            Self::WaitForCar => tr!("guide.waitCar"),
            Self::Slow => tr!("guide.tooFast"),
            Self::Astray => tr!("guide.astray"),
            Self::Go | Self::Steer | Self::Stop => return None,
        })
    }
}

impl Coach {
    /// A call is made at once. It is taken back a while after its cause has gone, but not from a
    /// driver who is stopping for it; and the end of a step is never taken back.
    pub(super) fn choose_call(&mut self, lesson: Lesson) {
        let (due, player) = (self.due_call(lesson), &lesson.attempt.player);
        if player.car.speed != 0.0
            || self.call == Call::Steer && player.car.steer != player.previous.steer
        {
            self.unsteered = 0;
        } else if self.call == Call::Steer {
            self.unsteered += 1;
        }
        self.called = self.called.saturating_add(1);
        self.lapsed = if due < self.call { self.lapsed + 1 } else { 0 };
        let is_moving = player.car.speed != 0.0;
        let stands = is_moving && (self.call == Call::Stop || !pulls(player));
        if due > self.call || self.lapsed > SETTLE && !stands {
            if self.call == Call::Go {
                self.called = 0;
            }
            (self.call, self.lapsed) = (due, 0);
        }
    }

    fn due_call(&self, lesson: Lesson) -> Call {
        let Lesson {
            attempt,
            handling,
            habits,
            ..
        } = &lesson;
        let (player, left) = (&attempt.player, self.progress.left);
        let (car, vehicle) = (&player.car, &player.vehicle);
        let waiting = |way: Move| waiting_for(way, attempt);
        let calm = if self.progress.astray {
            Call::Astray
        } else {
            Call::Go
        };
        let wheel_error = (self.step()).map_or(0.0, |it| {
            (self.manoeuvre.lock_share(it) - player.steering()).abs()
        });
        if car.speed == 0.0 {
            let is_risky = |step: &Step| {
                let reach = habits.least_move(vehicle, handling, habits.slow_reaction()) + SPARE.0;
                let way = Move::new(reach * step.by.gear(), player.curvature());
                first_touch(car.pose, way, attempt).is_some()
            };
            let is_unready = self.steer != 0.0
                && (habits.is_hasty && wheel_error > ROLLING_TURN
                    || self.step().is_some_and(is_risky));
            let calm = match calm {
                Call::Go if is_unready && self.unsteered < PATIENCE => Call::Steer,
                _ => calm,
            };
            let reach = (habits.least_move(vehicle, handling, habits.reaction) + SPARE.1).min(left)
                + SPARE.1;
            let step = self.step().filter(|_| !self.progress.astray);
            let way = step.map(|it| Move::new(reach * it.by.gear(), it.by.curvature));
            return way.and_then(waiting).unwrap_or(calm);
        }
        let way =
            |length: f64, steer| Move::new(length.copysign(car.speed), vehicle.curvature(steer));
        let roll = habits.roll(player, handling, habits.slow_reaction());
        let free = first_touch(car.pose, way(roll + SPARE.0, car.steer), attempt);
        let is_on_step = self.step().is_some_and(|it| it.by.gear() * car.speed > 0.0);
        let is_stopping = !matches!(self.call, Call::Go | Call::Touch)
            && (!pulls(player) || f64::from(self.called) * DT < habits.slow_reaction());
        // What lies beyond the end of the step only brings its stop forward.
        let is_beyond = |free: f64| self.call == Call::Go && is_on_step && free >= left;
        if free.is_some_and(|free| !is_stopping && !is_beyond(free)) {
            return Call::Touch;
        }
        if let Some(call) = waiting(way(roll + SPARE.1, car.steer)) {
            return call;
        }
        if calm != Call::Go || !is_on_step {
            return calm;
        }
        if free.is_some_and(is_beyond) || self.to_stop() <= habits.lead(player, handling) {
            return Call::Stop;
        }
        if wheel_error > WRONG_LOCK {
            return Call::Steer;
        }
        // The wheel may yet move, so a quick car needs room as it steers, as it was told to, as
        // the hands are turning it, and with hands off.
        let reach = habits
            .roll(player, handling, habits.slow_reaction() + SLOWING.1)
            .min(left);
        let is_cramped = |steer: f64| {
            let way = way(reach, steer);
            first_touch(car.pose, way, attempt).is_some() || waiting(way).is_some()
        };
        let goal = (player.controls.steer).map_or(car.steer, |share| share * vehicle.lock);
        let turned = approach(car.steer, goal, handling.steer_rate * habits.reaction);
        let steers = [
            car.steer,
            self.bearing.steer.unwrap_or(car.steer),
            turned,
            UNWOUND * car.steer,
        ];
        if is_quick(player, handling) && steers.into_iter().any(is_cramped) {
            Call::Slow
        } else {
            Call::Go
        }
    }

    /// Whether the car comes up to a stop too quickly to make it well.
    pub fn is_too_fast(&self, player: &Player, handling: &Handling) -> bool {
        self.stretch.is_some()
            && is_quick(player, handling)
            && self.to_stop() < SLOWING.0 * player.car.speed.abs()
    }

    /// Metres to the next stop, through the steps that need none.
    fn to_stop(&self) -> f64 {
        let mut steps = (self.progress.done..self.manoeuvre.steps.len())
            .filter_map(|it| Some((it, self.told(it)?)));
        let Some((mut last, first)) = steps.next() else {
            return 0.0;
        };
        let planned = &self.manoeuvre.steps;
        let rolling = steps.take_while(|(index, _)| {
            !self.needs_stop(
                &planned[std::mem::replace(&mut last, *index)],
                &planned[*index],
            )
        });
        rolling.fold(first.length(), |sum, (_, step)| sum + step.length())
    }
}

fn is_quick(player: &Player, handling: &Handling) -> bool {
    player.car.speed.abs() > handling.creep_speed + 0.25
}
