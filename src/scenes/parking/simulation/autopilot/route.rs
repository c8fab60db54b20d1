//! The autopilot's place on its plan, and how far ahead the way is free.

use super::{GENTLE_BRAKING, Surroundings, safe_gap};
use std::rc::Rc;
use tiltyard_geometry::math::wrap_angle;
use tiltyard_planner::{Move, Plan};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::parts::Height;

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

    pub fn is_much_easier_than(&self, other: &Plan) -> bool {
        const DETOUR: f64 = 10.0;
        other.gear_changes() > self.gear_changes_left() + 1
            || other.length() > self.plan.length() - self.along() + DETOUR
    }

    fn gear_changes_left(&self) -> usize {
        let pairs = self.plan.moves[self.index..].windows(2);
        pairs
            .filter(|pair| pair[0].gear() != pair[1].gear())
            .count()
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

    /// How much of the `left` metres of this move can be driven without nearing a road user.
    pub fn free_distance(&self, around: &Surroundings, left: f64) -> f64 {
        const STEP: f64 = 0.2;
        /// Metres short of someone at which to stop.
        const COURTESY: f64 = 0.8;
        /// Seconds ahead that others' motion is foreseen.
        const FORESIGHT: [f64; 3] = [0.0, 0.6, 1.2];
        let (car, Some(step)) = (around.car, self.step()) else {
            return 0.0;
        };
        let horizon =
            left.min(car.speed * car.speed / (2.0 * GENTLE_BRAKING) + COURTESY + 3.0 * STEP);
        let gap_after = |distance: f64, other: &[_]| {
            let pose = car.pose.advanced(distance * step.gear(), step.curvature);
            self.vehicle.gap(pose, other, Height::Tall)
        };
        let reach = self.vehicle.length + self.vehicle.width;
        // No point of the car moves further than this, however it turns.
        let travel = (horizon + STEP) * (1.0 + step.curvature.abs() * reach);
        let mut free = left;
        for user in around.traffic.users() {
            let range =
                horizon + self.vehicle.length + user.vehicle().length + 2.0 * user.speed.abs();
            if user.pose.position().distance(car.pose.position()) > range {
                continue;
            }
            for seconds in FORESIGHT
                .into_iter()
                .filter(|&it| it == 0.0 || user.speed != 0.0)
            {
                let other = user.body().map(|corner| corner + user.velocity() * seconds);
                let gap_now = gap_after(0.0, &other);
                if gap_now - travel > safe_gap(user) + 1e-3 {
                    continue;
                }
                // Whoever is near already holds the car up only if it would come nearer still.
                let least = (safe_gap(user) + 1e-3).min(gap_now - 1e-3);
                let samples = (1..=(horizon / STEP).ceil() as u32)
                    .map(|count| (f64::from(count) * STEP).min(left));
                if let Some(blocked) =
                    { samples }.find(|&distance| gap_after(distance, &other) < least)
                {
                    free = free.min(blocked - COURTESY);
                }
            }
        }
        // Creeping up by inches would only look nervous.
        if free < left && free < 2.0 * STEP && car.speed == 0.0 {
            0.0
        } else {
            free.max(0.0)
        }
    }
}
