//! Drives a plan with a trailer. It steers on the move, by feedback, and slows to let the wheel keep up.

use super::lookout::free_distance;
use super::{GENTLE_BRAKING, Surroundings, pedals};
use std::rc::Rc;
use tiltyard_planner::{Journey, Obstacle, Plan};
use tiltyard_sim::lot::Placing;
use tiltyard_sim::tracking::{Outlook, Place, Tracker};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::driver::Controls;
use tiltyard_vehicle::trailer::{Stance, Trailer};

/// In m/s: forward, and in reverse.
const SPEEDS: [f64; 2] = [2.0, 1.2];
/// The share of the steering rate that the plan may take. The rest is the feedback's.
const RATE_SHARE: f64 = 0.8;
/// The vehicle stands while its steering lags by this many radians, and slows for any less.
const MOST_LAG: f64 = 0.1;
/// Metres short of a leg's end that count as its end.
const ARRIVED: f64 = 1e-3;
/// Ticks between two looks at whether the plan can still be regained.
const REVIEW: u32 = 10;
/// No corner may end further than this many metres from an exact goal, and from the middle of a bay.
const END_MISS: (f64, f64) = (0.04, 0.12);

/// The share of the room round the parked rig that a margin may take. The rest is for swinging in.
const ROOM_SHARE: f64 = 0.8;

/// What a plan leaves unused, so that the feedback has something to correct with.
#[derive(Clone, Copy)]
pub(crate) struct Reserve {
    /// A share of the lock, and of the angle of a jackknife.
    pub share: f64,
    /// The least margin in metres, where the bay has room for it.
    pub margin: f64,
}

impl Reserve {
    pub const AUTOPILOT: Self = Self {
        share: 0.15,
        margin: 0.25,
    };

    /// It changes nothing without a trailer.
    pub fn kept_in(self, mut journey: Journey) -> Journey {
        let problem = &mut journey.problem;
        if let Some(trailer) = &mut problem.vehicle.trailer {
            let [start, goal] = problem.hitch_angles.map(f64::abs);
            let needed = (start.max(goal) + 0.02).max(Trailer::ANGLES[0]);
            let limit = trailer.max_angle;
            trailer.max_angle = (limit * (1.0 - self.share)).max(needed).min(limit);
            problem.vehicle.lock *= 1.0 - self.share;
            let parked = Stance::new(problem.goal, problem.hitch_angles[1]);
            let gap = |it: &Obstacle| problem.vehicle.overall_gap(parked, &it.polygon, it.height);
            let room = problem
                .obstacles
                .iter()
                .map(gap)
                .fold(f64::INFINITY, f64::min);
            problem.margin = problem.margin.max(self.margin.min(ROOM_SHARE * room));
        }
        journey
    }
}

#[derive(Clone)]
pub(super) struct TrailerRoute {
    pub plan: Rc<Plan>,
    vehicle: Vehicle,
    tracker: Rc<Tracker>,
    place: Place,
    ticks: u32,
}

impl TrailerRoute {
    /// `None` unless the plan is for a trailer.
    pub fn new(plan: &Plan, vehicle: Vehicle) -> Option<Self> {
        Some(Self {
            tracker: Rc::new(Tracker::new(plan, vehicle)?),
            plan: Rc::new(plan.clone()),
            vehicle,
            place: Place::default(),
            ticks: 0,
        })
    }

    pub fn along(&self) -> f64 {
        self.tracker.driven(self.place)
    }

    /// Catches up with the vehicle, and says whether the plan will still bring it in.
    pub fn follow(&mut self, around: &Surroundings) -> bool {
        let (tracker, car) = (&self.tracker, around.car);
        if tracker.is_done(self.place) {
            return true;
        }
        self.place = tracker.locate(self.place, car);
        self.ticks += 1;
        let has_arrived = car.speed == 0.0 && tracker.left(self.place) < ARRIVED;
        let is_due = has_arrived || self.ticks.is_multiple_of(REVIEW);
        let works = !is_due || self.works(around);
        if has_arrived {
            self.place = self.place.next_leg();
        }
        works && self.vehicle == *around.vehicle
    }

    fn works(&self, around: &Surroundings) -> bool {
        match self.tracker.outlook(self.place, *around.car, around.solids) {
            Outlook::Recovers => true,
            Outlook::Ends(car) => {
                let placing = |stance| Placing::of(&around.lot.target.bay, &self.vehicle, stance);
                let end = self.tracker.end();
                let planned = self.tracker.planned(end).stance();
                let most = around.lot.target.goal.map_or(END_MISS.1, |_| END_MISS.0);
                self.tracker.miss(end, &car) < most
                    && (placing(car.stance()).is_good() || !placing(planned).is_good())
            }
            Outlook::Fails(_) => false,
        }
    }

    /// The metres that are free of road users, and the controls. `None` at the end.
    pub fn drive(&self, around: &Surroundings) -> Option<(f64, Controls)> {
        let (tracker, place, car) = (&self.tracker, self.place, around.car);
        if tracker.is_done(place) {
            return None;
        }
        let (left, gear) = (tracker.left(place).max(0.0), tracker.gear(place));
        let after = |metres: f64| match metres {
            0.0 => car.stance(),
            _ => tracker.planned(place.ahead(metres)).stance(),
        };
        let tightest = self.vehicle.curvature(self.vehicle.lock);
        let free = free_distance(around, left, tightest, &after);
        let steer = tracker.steer(place, car);
        let readiness = (1.0 - (steer - car.steer).abs() / MOST_LAG).max(0.0);
        let cruise = readiness * self.pace(around, gear);
        let controls = Controls {
            steer: Some(steer / self.vehicle.lock),
            ..pedals(around, gear, cruise, free)
        };
        Some((if left == 0.0 { ARRIVED } else { free }, controls))
    }

    /// The speed from which it can slow gently for each turn of the wheel ahead.
    fn pace(&self, around: &Surroundings, gear: f64) -> f64 {
        const STEP: f64 = 0.15;
        let top = SPEEDS[usize::from(gear < 0.0)];
        let steer = |metres: f64| self.tracker.planned_steer(self.place.ahead(metres));
        let count = (top * top / (2.0 * GENTLE_BRAKING * STEP)) as u32;
        (0..=count).fold(top, |least, index| {
            let metres = f64::from(index) * STEP;
            let turn = (steer(metres + STEP) - steer(metres)).abs();
            let there = RATE_SHARE * around.handling.steer_rate * STEP / turn;
            least.min((there * there + 2.0 * GENTLE_BRAKING * metres).sqrt())
        })
    }
}
