//! Drives a car's plan. It rolls through gentle turns of the wheel, and stops for sudden ones.

use super::lookout::free_distance;
use super::{GENTLE_BRAKING, Surroundings, pedals};
use std::ops::Range;
use std::rc::Rc;
use tiltyard_geometry::math::{atan, lerp, wrap_angle};
use tiltyard_geometry::{DT, Pose};
use tiltyard_planner::{Journey, Move, Plan, Rolling};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::driver::{Controls, Handling};

/// In m/s: forward on a straight, forward at full lock, and in reverse.
const SPEEDS: [f64; 3] = [2.7, 1.6, 1.25];
/// The share of the wheel's speed that a plan may take. The rest is for corrections.
const WHEEL_SHARE: f64 = 0.9;
/// A step in the wheel's angle of up to this many radians is spread over so many metres, and the
/// car stops for a greater one.
const GENTLE_STEP: f64 = 0.045;
const SPREAD: f64 = 0.05;
/// Metres in which an error is steered away.
const SETTLING: f64 = 1.0;

/// A move, and where it begins in the frame of the plan's start.
struct Piece {
    step: Move,
    from: Pose,
    along: f64,
    /// The most speed on it and at its end, which is 0 at a stop.
    cruise: f64,
    leaving: f64,
}

#[derive(Clone)]
pub(super) struct Route {
    pub plan: Rc<Plan>,
    pieces: Rc<[Piece]>,
    vehicle: Vehicle,
    /// The pieces from the last stop to the next, and the metres of the plan that are driven.
    run: Range<usize>,
    along: f64,
}

impl Route {
    /// Metres short of a stop that count as there.
    pub const ARRIVED: f64 = 1e-5;

    /// Asks for a plan that a car can roll through.
    pub fn flowing(mut journey: Journey, around: &Surroundings) -> Journey {
        if around.vehicle.trailer.is_none() {
            let steer_rate = around.handling.steer_rate.min(Handling::PARKING.steer_rate);
            journey.may_stop = true;
            journey.problem.rolling = Some(Rolling {
                speed: SPEEDS[1],
                steer_rate: WHEEL_SHARE * steer_rate,
                steer: around.car.steer,
            });
        }
        journey
    }

    pub fn new(plan: Plan, vehicle: Vehicle, handling: &Handling) -> Self {
        let steer = |step: &Move| atan(step.curvature * vehicle.wheelbase);
        let (mut from, mut along) = (Pose::new(0.0, 0.0, plan.start.yaw), 0.0);
        let mut pieces = Vec::new();
        for (index, step) in plan.moves.iter().enumerate() {
            let cruise = match step.length < 0.0 {
                true => SPEEDS[2],
                false => lerp(SPEEDS[0], SPEEDS[1], steer(step).abs() / vehicle.lock),
            };
            let next = (plan.moves.get(index + 1)).filter(|it| it.gear() == step.gear());
            let turn = next.map(|it| (steer(it) - steer(step)).abs());
            let leaving = turn.filter(|&it| it <= GENTLE_STEP).map_or(0.0, |turn| {
                cruise.min(WHEEL_SHARE * handling.steer_rate * SPREAD / turn)
            });
            pieces.push(Piece {
                step: *step,
                from,
                along,
                cruise,
                leaving,
            });
            (from, along) = (step.after(from), along + step.length.abs());
        }
        let mut route = Self {
            plan: Rc::new(plan),
            pieces: pieces.into(),
            vehicle,
            run: 0..0,
            along: 0.0,
        };
        route.begin_run();
        route
    }

    fn begin_run(&mut self) {
        let first = self.run.end;
        let stop = self.pieces[first..].iter().position(|it| it.leaving == 0.0);
        self.run = first..stop.map_or(first, |it| first + it + 1);
    }

    pub fn along(&self) -> f64 {
        self.along
    }

    /// The pieces of this run from the one that holds `along`.
    fn ahead(&self, along: f64) -> &[Piece] {
        let run = &self.pieces[self.run.clone()];
        &run[run
            .partition_point(|it| it.along <= along)
            .saturating_sub(1)..]
    }

    /// Beyond the run's ends, its first and last arcs go on.
    fn pose_at(&self, along: f64) -> Pose {
        let piece = &self.ahead(along)[0];
        let driven = (along - piece.along) * piece.step.gear();
        let pose = piece.from.advanced(driven, piece.step.curvature);
        Pose::at(self.plan.start.position() + pose.position(), pose.yaw)
    }

    /// Metres to the next stop.
    fn left(&self) -> f64 {
        let last = &self.pieces[self.run.end - 1];
        last.along + last.step.length.abs() - self.along
    }

    /// How far the car is to the left of the plan, and turned to the left of it.
    fn errors(&self, pose: Pose) -> (f64, f64) {
        let expected = self.pose_at(self.along);
        let aside = expected.to_local(pose.position()).y;
        (aside, wrap_angle(pose.yaw - expected.yaw))
    }

    /// Catches up with the car, and says whether it is still on the plan.
    pub fn follow(&mut self, around: &Surroundings) -> bool {
        if self.run.is_empty() {
            return true;
        }
        let (car, gear) = (around.car, self.pieces[self.run.start].step.gear());
        self.along += self.pose_at(self.along).to_local(car.pose.position()).x * gear;
        let (aside, askew) = self.errors(car.pose);
        if car.speed == 0.0 && self.left() < 2.0 * Self::ARRIVED {
            self.begin_run();
        }
        self.vehicle == *around.vehicle && aside.abs() < 0.01 && askew.abs() < 0.005
    }

    /// The metres that are free of road users, and the controls. `None` at the end.
    pub fn drive(&self, around: &Surroundings) -> Option<(f64, Controls)> {
        let ahead = self.ahead(self.along);
        let (car, gear) = (around.car, ahead.first()?.step.gear());
        let after = |metres: f64| self.pose_at(self.along + metres).into();
        let free = free_distance(
            around,
            self.left(),
            1.0 / self.vehicle.least_radius(),
            &after,
        );

        let middle = self.along + 0.5 * car.speed.abs() * DT;
        let [from, to] = [-0.5, 0.5].map(|side| self.pose_at(middle + side * SPREAD).yaw);
        let (aside, askew) = self.errors(car.pose);
        let correction = (2.0 * askew * gear + aside / SETTLING) / SETTLING;
        let curvature = wrap_angle(to - from) * gear / SPREAD - correction;
        let lock = self.vehicle.lock;
        let angle = atan(curvature * self.vehicle.wheelbase).clamp(-lock, lock);
        let is_steered = car.speed != 0.0 || (car.steer - angle).abs() < 1e-6;

        let allowed = |piece: &Piece| {
            let braked =
                |speed: f64, metres: f64| speed * speed + 2.0 * GENTLE_BRAKING * metres.max(0.0);
            let before = piece.along - self.along;
            let at_end = match piece.leaving {
                0.0 => f64::INFINITY,
                leaving => braked(leaving, before + piece.step.length.abs() - 2.0 * SPREAD),
            };
            braked(piece.cruise, before).min(at_end).sqrt()
        };
        let in_sight = SPEEDS[0] * SPEEDS[0] / GENTLE_BRAKING;
        let near = ahead
            .iter()
            .take_while(|it| it.along < self.along + in_sight);
        let cruise = near.map(allowed).fold(SPEEDS[0], f64::min);
        let controls = Controls {
            steer: Some(angle / lock),
            ..pedals(around, gear, cruise, if is_steered { free } else { 0.0 })
        };
        Some((free, controls))
    }
}
