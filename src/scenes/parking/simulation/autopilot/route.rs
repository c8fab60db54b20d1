//! Drives a car's plan.

use super::lookout::free_distance;
use super::{Surroundings, pedals};
use std::rc::Rc;
use tiltyard_geometry::math::{atan, wrap_angle};
use tiltyard_planner::{Move, Plan};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::driver::Controls;

/// In m/s: forward on a straight, forward in a turn, and in reverse.
const SPEEDS: [f64; 3] = [2.4, 1.5, 1.1];

#[derive(Clone)]
pub(super) struct Route {
    pub plan: Rc<Plan>,
    vehicle: Vehicle,
    /// The move that is being driven, the metres before it, and the metres of it so far.
    index: usize,
    before: f64,
    pub driven: f64,
}

impl Route {
    /// Metres short of a move's end that count as its end.
    pub const ARRIVED: f64 = 1e-5;

    pub fn new(plan: Plan, vehicle: Vehicle) -> Self {
        Self {
            plan: Rc::new(plan),
            vehicle,
            index: 0,
            before: 0.0,
            driven: 0.0,
        }
    }

    pub fn step(&self) -> Option<Move> {
        self.plan.moves.get(self.index).copied()
    }

    pub fn along(&self) -> f64 {
        self.before + self.driven
    }

    /// Catches up with the car, and says whether it is still on the plan.
    pub fn follow(&mut self, around: &Surroundings) -> bool {
        let (car, expected) = (around.car, self.plan.pose_at(self.along()));
        let offset = expected.to_local(car.pose.position());
        let Some(step) = self.step() else { return true };
        self.driven += offset.x * step.gear();
        let askew = wrap_angle(car.pose.yaw - expected.yaw - offset.x * step.curvature);
        if car.speed == 0.0 && self.driven > step.length.abs() - 2.0 * Self::ARRIVED {
            (self.index, self.driven) = (self.index + 1, 0.0);
            self.before += step.length.abs();
        }
        self.vehicle == *around.vehicle && offset.y.abs() < 0.01 && askew.abs() < 0.005
    }

    /// The metres that are free of road users, and the controls. `None` at the end.
    pub fn drive(&self, around: &Surroundings) -> Option<(f64, Controls)> {
        let (step, car) = (self.step()?, around.car);
        let after = |metres: f64| {
            car.pose
                .advanced(metres * step.gear(), step.curvature)
                .into()
        };
        let free = free_distance(
            around,
            step.length.abs() - self.driven,
            step.curvature,
            &after,
        );
        let angle = atan(step.curvature * around.vehicle.wheelbase);
        let steered = (car.steer - angle).abs() < 1e-9;
        let cruise = SPEEDS[if step.length < 0.0 {
            2
        } else {
            usize::from(step.curvature != 0.0)
        }];
        let controls = Controls {
            steer: Some(angle / around.vehicle.lock),
            ..pedals(
                around,
                step.gear(),
                cruise,
                if steered { free } else { 0.0 },
            )
        };
        Some((free, controls))
    }
}
