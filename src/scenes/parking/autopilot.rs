//! Parks the car through the player's own pedals and steering wheel.
//!
//! It turns the wheel while standing and then drives one move of the plan, so the car follows the
//! very arcs that were checked, and nothing has to correct it.

use crate::motion::DT;
use crate::motion::car::{Car, Vehicle};
use crate::motion::digest::Digest;
use crate::motion::driver::{Controls, Handling};
use crate::motion::geometry::gap;
use crate::motion::lot::{Lot, UserKind};
use crate::motion::math::{atan, wrap_angle};
use crate::motion::planner::{DEFAULT_MARGIN, Move, NoPlan, Plan, SLICE, Search};
use crate::motion::pose::Pose;
use crate::motion::traffic::{Traffic, User};
use std::rc::Rc;

/// In m/s: forward on a straight, forward in a turn, and in reverse.
const SPEEDS: [f64; 3] = [2.4, 1.5, 1.1];
/// In m/s².
const GENTLE_BRAKING: f64 = 1.2;
/// Metres of the plan that traffic is asked to keep out of.
const CLAIM: u32 = 18;
/// Seconds of waiting before it looks for a way round, and between two looks.
const PATIENCE: f64 = 6.0;
/// Seconds of waiting after which any way round will do, however long.
const LONG_WAIT: f64 = 30.0;

/// What the autopilot sees.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub lot: &'a Lot,
    pub vehicle: &'a Vehicle,
    pub car: &'a Car,
    pub handling: &'a Handling,
    pub traffic: &'a Traffic,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Status {
    /// With its progress, from 0 to 1.
    Planning(f64),
    Driving,
    /// For someone who is in the way.
    Waiting,
    Arrived,
    NoPlan(NoPlan),
}

#[derive(Clone)]
pub(crate) struct Autopilot {
    status: Status,
    search: Option<Search>,
    route: Option<Route>,
    claim: Vec<Pose>,
    /// Seconds of waiting since the car last moved, and since the last search ended.
    waited: f64,
    since_search: f64,
}

impl Default for Autopilot {
    fn default() -> Self {
        Self {
            status: Status::Planning(0.0),
            search: None,
            route: None,
            claim: Vec::new(),
            waited: 0.0,
            since_search: 0.0,
        }
    }
}

/// A search from `start` into the target that also goes round the road users parked in bays.
pub(crate) fn search(
    lot: &Lot,
    vehicle: &Vehicle,
    start: Pose,
    margin: f64,
    traffic: &Traffic,
) -> Search {
    let parked = traffic.users().filter(|user| user.parked);
    Search::in_lot_among(
        lot,
        vehicle,
        start,
        margin,
        parked.map(User::body).collect(),
    )
}

impl Autopilot {
    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn label(&self) -> String {
        match &self.status {
            Status::Planning(progress) => {
                tr!("autopilot.planning", percent = (100.0 * progress).floor())
            }
            Status::Driving => tr!("autopilot.driving"),
            Status::Waiting => tr!("autopilot.waiting"),
            Status::Arrived => tr!("autopilot.arrived"),
            Status::NoPlan(reason) => reason.to_string(),
        }
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.route.as_ref().map(|route| &*route.plan)
    }

    /// Poses a metre apart that the car is about to drive.
    pub fn claim(&self) -> &[Pose] {
        &self.claim
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.number(self.route.as_ref().map_or(-1.0, Route::along));
        digest.number(self.waited);
    }

    /// What to do this tick. Any planning is a fixed amount of work, so a run replays exactly.
    pub fn controls(&mut self, around: &Surroundings) -> Controls {
        let standing = around.car.speed == 0.0;
        self.claim.clear();
        if self
            .route
            .as_mut()
            .is_some_and(|route| !route.follow(around))
        {
            *self = Self::default();
        }
        if standing && !matches!(self.status, Status::NoPlan(_)) {
            self.think(around);
        }
        let Some(route) = &self.route else {
            return Controls {
                brake: true,
                ..Controls::default()
            };
        };
        let Some(step) = route.step() else {
            self.status = Status::Arrived;
            return Controls {
                brake: true,
                steer: Some(0.0),
                ..Controls::default()
            };
        };

        let ahead = (1..=CLAIM).map(|metres| route.along() + f64::from(metres));
        let ahead = ahead.take_while(|along| *along < route.plan.length() + 1.0);
        self.claim
            .extend(ahead.map(|along| route.plan.pose_at(along)));
        let left = step.length.abs() - route.driven;
        let free = route.free_distance(around, left);
        if standing && free == 0.0 {
            self.status = Status::Waiting;
            self.waited += DT;
            self.since_search += DT;
        } else {
            self.status = Status::Driving;
            (self.search, self.waited, self.since_search) = (None, 0.0, 0.0);
        }
        let angle = atan(step.curvature * around.vehicle.wheelbase);
        let steered = (around.car.steer - angle).abs() < 1e-9;
        Controls {
            steer: Some(angle / around.vehicle.lock),
            ..pedals(around, step, if steered { free } else { 0.0 })
        }
    }

    /// Searches for the first plan, or for a way round those who have stood in the way for a while.
    fn think(&mut self, around: &Surroundings) {
        let Surroundings {
            lot,
            vehicle,
            car,
            traffic,
            ..
        } = *around;
        if self.search.is_none() && self.route.is_none() {
            self.search = Some(search(lot, vehicle, car.pose, DEFAULT_MARGIN, traffic));
        } else if self.search.is_none() && self.since_search > PATIENCE {
            let standing = traffic.users().filter(|user| user.speed == 0.0);
            let grown = |user: &User| {
                let area = user.vehicle().outline().padded(berth(user));
                let own_gap = gap(&vehicle.body(car.pose), &user.body());
                let corners = area.corners().map(|corner| user.pose.to_world(corner));
                if own_gap > 2.0 * berth(user) {
                    corners
                } else {
                    user.body()
                }
            };
            let others = standing.map(grown).collect();
            self.search = Some(Search::in_lot_among(
                lot,
                vehicle,
                car.pose,
                DEFAULT_MARGIN,
                others,
            ));
        }
        let Some(search) = &mut self.search else {
            return;
        };
        let Some(answer) = search.advance(SLICE) else {
            self.status = Status::Planning(search.progress());
            return;
        };
        (self.search, self.since_search) = (None, 0.0);
        match (answer, &self.route) {
            (Ok(plan), Some(old)) if self.waited < LONG_WAIT && old.is_much_easier_than(&plan) => {}
            (Ok(plan), _) => self.route = Some(Route::new(plan, *vehicle)),
            (Err(reason), None) => self.status = Status::NoPlan(reason),
            (Err(_), Some(_)) => {}
        }
    }
}

/// Metres to keep from a road user.
fn berth(user: &User) -> f64 {
    match user.kind {
        UserKind::Person => 0.35,
        UserKind::Car if user.parked => 0.0,
        UserKind::Car => 0.15,
    }
}

/// The pedals that stop the car exactly `distance` further on.
fn pedals(around: &Surroundings, step: Move, distance: f64) -> Controls {
    let (speed, handling) = (around.car.speed.abs(), around.handling);
    let cruise = SPEEDS[if step.length < 0.0 {
        2
    } else {
        usize::from(step.curvature != 0.0)
    }];
    // Half of this tick's distance is due to the speed that the car has already.
    let spare = (distance - 0.5 * speed * DT).max(0.0);
    let braking = GENTLE_BRAKING.min(handling.braking);
    let wanted = cruise.min(braking * ((DT * DT + 2.0 * spare / braking).sqrt() - DT));
    let slowing = (speed - wanted) / DT;
    let pedal = if slowing > handling.coasting {
        -(slowing / handling.braking).min(1.0)
    } else {
        handling.pedal_for(wanted)
    };
    Controls {
        pedal: pedal * step.gear(),
        brake: spare < Route::ARRIVED,
        ..Controls::default()
    }
}

/// A plan, and how far along it the car is.
#[derive(Clone)]
struct Route {
    plan: Rc<Plan>,
    vehicle: Vehicle,
    /// The move that is being driven, the metres before it, and the metres of it so far.
    index: usize,
    before: f64,
    driven: f64,
}

impl Route {
    /// Metres short of a move's end that count as its end.
    const ARRIVED: f64 = 1e-5;

    fn new(plan: Plan, vehicle: Vehicle) -> Self {
        Self {
            plan: Rc::new(plan),
            vehicle,
            index: 0,
            before: 0.0,
            driven: 0.0,
        }
    }

    fn step(&self) -> Option<Move> {
        self.plan.moves.get(self.index).copied()
    }

    fn along(&self) -> f64 {
        self.before + self.driven
    }

    fn is_much_easier_than(&self, other: &Plan) -> bool {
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
    fn follow(&mut self, around: &Surroundings) -> bool {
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
    fn free_distance(&self, around: &Surroundings, left: f64) -> f64 {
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
        let body_after = |distance: f64| {
            (self.vehicle).body(car.pose.advanced(distance * step.gear(), step.curvature))
        };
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
                // Whoever is near already holds the car up only if it would come nearer still.
                let least = (berth(user) + 1e-3).min(gap(&body_after(0.0), &other) - 1e-3);
                let samples = (1..=(horizon / STEP).ceil() as u32)
                    .map(|count| (f64::from(count) * STEP).min(left));
                if let Some(blocked) =
                    { samples }.find(|&distance| gap(&body_after(distance), &other) < least)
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
