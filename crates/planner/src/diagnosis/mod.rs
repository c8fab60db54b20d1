//! Says where a journey with no way is tightest, and what small change would make a way.
//!
//! A smaller stand-in for the vehicle is planned for instead. Where its path has least room, the
//! wall is moved back, and the real vehicle is planned for again.

mod overlap;
mod pinches;
mod setback;

use super::Search;
use super::drive::Site;
use super::journey::Journey;
use super::plan::{NoPlan, Plan};
use super::problem::Problem;
use super::work::WorkCounter;
use super::world::World;
use glam::DVec2;
use pinches::Pinch;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::atan2;
use tiltyard_vehicle::car::{Mirrors, Vehicle};
use tiltyard_vehicle::trailer::Trailer;

/// How much smaller all round the stand-ins are, in widths; then the scale of the last one.
const INSETS: [f64; 2] = [0.1, 0.25];
const MINIATURE: f64 = 0.25;
/// The work for each plan that is tried.
const TRY: u64 = 12_000_000;
/// How many of the tightest places are tried, and the greatest change, in centimetres.
const PLACES: usize = 4;
const SMALL_CHANGE: u32 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// Where the vehicle lacks most room.
    pub pose: Pose,
    /// The point of the obstacle or the boundary that is most in its way there.
    pub point: DVec2,
    /// A change with which a plan was found.
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remedy {
    pub change: Change,
    /// In metres, rounded up to a centimetre.
    pub by: f64,
    /// The way that there would be.
    pub plan: Plan,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// The gap between these points is widened, by moving what stands at the first.
    WidenGap { between: [DVec2; 2] },
    /// What stands at `point` is moved back, along the unit vector `direction`.
    MoveBack { point: DVec2, direction: DVec2 },
}

impl Journey {
    /// For a journey whose search found no way. There is no answer if it has a bad value.
    pub fn diagnose(self) -> Search<Option<Diagnosis>> {
        Search::of(|counter| async move {
            self.problem.check().ok()?;
            let trials = Trials {
                journey: &self,
                counter: &counter,
            };
            Some(trials.diagnosis().await)
        })
    }
}

struct Trials<'a> {
    journey: &'a Journey,
    counter: &'a Rc<WorkCounter>,
}

impl Trials<'_> {
    async fn diagnosis(&self) -> Diagnosis {
        let found = self.by_stand_ins().await;
        match found.remedy {
            Some(_) => found,
            None => self.blocked_end().await.unwrap_or(found),
        }
    }

    /// An end at which the vehicle cannot stand, which is tighter than any place on the way.
    async fn blocked_end(&self) -> Option<Diagnosis> {
        let problem = &self.journey.problem;
        let mut end = 1;
        for goal in [problem.goal]
            .into_iter()
            .chain(self.journey.site.other_goal)
        {
            if World::new(problem, goal, self.counter.clone())
                .await
                .err()?
                == NoPlan::StartBlocked
            {
                end = 0;
            }
        }
        let pose = [problem.start, problem.goal][end];
        Some(Diagnosis {
            pose,
            point: overlap::at(problem, pose, problem.hitch_angles[end]),
            remedy: None,
        })
    }

    async fn by_stand_ins(&self) -> Diagnosis {
        let real = &self.journey.problem;
        let vehicle = &real.vehicle;
        let stand_ins = INSETS.map(|share| inset(vehicle, share * vehicle.width));
        let mut problem = Problem {
            rolling: None,
            ..real.clone()
        };
        let mut failure = None;
        for stand_in in stand_ins.into_iter().chain([miniature(vehicle)]) {
            problem.vehicle = stand_in;
            match self
                .plan(problem.clone(), self.journey.site.other_goal)
                .await
            {
                Err(reason) => failure = Some(reason),
                Ok(plan) => {
                    if let Some(found) = self.along(&problem, &plan).await {
                        return found;
                    }
                }
            }
        }
        self.walled_off(&problem, failure).await
    }

    /// Any way at all, if a short search finds one.
    async fn plan(&self, problem: Problem, other_goal: Option<Pose>) -> Result<Plan, NoPlan> {
        let journey = Journey {
            problem: Problem {
                margin: 0.0,
                ..problem
            },
            site: Site {
                other_goal,
                ..Site::default()
            },
            via: self.journey.via.clone(),
            exit: self.journey.exit.clone(),
            takes_any_way: true,
            ..*self.journey
        };
        let search = async { Some(Rc::new(journey).plan(self.counter.clone()).await) };
        let answer = self.counter.within(TRY, search).await;
        answer.unwrap_or(Err(NoPlan::NotFound))
    }

    /// From the plan for a stand-in.
    async fn along(&self, problem: &Problem, plan: &Plan) -> Option<Diagnosis> {
        let world = World::new(problem, problem.start, self.counter.clone()).await;
        let width = self.journey.problem.vehicle.full_width();
        let reach = [1.5 * (width - problem.vehicle.full_width()), 1.5 * width];
        let pinches = pinches::along(&world.ok()?, problem, plan, reach).await;
        let found = |pinch: &Pinch, remedy| Diagnosis {
            pose: pinch.pose,
            point: pinch.point,
            remedy,
        };
        // The facing that suited the stand-in is the only one tried.
        let is_taken = |goal: &Pose| goal.heading().dot(plan.parked().heading()) > 0.0;
        let goal = self.journey.site.other_goal.filter(is_taken);
        let real = Problem {
            goal: goal.unwrap_or(problem.goal),
            ..self.journey.problem.clone()
        };
        for pinch in pinches.iter().take(PLACES) {
            if let Some(remedy) = self.remedy(&real, pinch).await {
                return Some(found(pinch, Some(remedy)));
            }
        }
        pinches.first().map(|pinch| found(pinch, None))
    }

    /// The least change here that makes a way, by bisection.
    async fn remedy(&self, problem: &Problem, pinch: &Pinch) -> Option<Remedy> {
        let metres = |centimetres: u32| f64::from(centimetres) / 100.0;
        let with = |by| self.plan(setback::applied(problem, pinch, metres(by)), None);
        let mut plan = with(SMALL_CHANGE).await.ok()?;
        let gap = pinch.across.map(|far| far.distance(pinch.point));
        let lacking = gap.map_or(0.0, |gap| problem.vehicle.width - gap);
        let (mut too_little, mut enough) = ((100.0 * lacking) as u32, SMALL_CHANGE);
        while too_little + 1 < enough {
            let middle = too_little.midpoint(enough);
            match with(middle).await {
                Ok(other) => (enough, plan) = (middle, other),
                Err(_) => too_little = middle,
            }
        }
        let Pinch {
            point, direction, ..
        } = *pinch;
        let change = match pinch.across {
            Some(far) => Change::WidenGap {
                between: [point, far],
            },
            None => Change::MoveBack { point, direction },
        };
        Some(Remedy {
            change,
            by: metres(enough),
            plan,
        })
    }

    /// Where even the smallest stand-in has no way: the end that is blocked, or else the first wall
    /// on the straight line through the gates and the goal.
    async fn walled_off(&self, problem: &Problem, failure: Option<NoPlan>) -> Diagnosis {
        let at = |pose: Pose, point| Diagnosis {
            pose,
            point,
            remedy: None,
        };
        let Problem { start, goal, .. } = *problem;
        let Ok(world) = World::new(problem, start, self.counter.clone()).await else {
            return at(start, start.position());
        };
        let Journey { via, exit, .. } = self.journey;
        let [via, exit] = [via, exit].map(|gates| gates.iter().map(|it| it.pose()));
        let stops: Vec<Pose> = [start]
            .into_iter()
            .chain(via)
            .chain([goal])
            .chain(exit)
            .collect();
        let wall = stops.windows(2).find_map(|ends| {
            let [from, to] = [ends[0], ends[1]].map(|it| world.local(it).position());
            let point = world.frame.to_world(world.first_edge(from, to)?.0);
            let facing = Pose::at(point, world.frame.yaw + atan2(to.y - from.y, to.x - from.x));
            Some(at(
                facing.advanced(-self.journey.problem.vehicle.reach(), 0.0),
                point,
            ))
        });
        let wall = wall.filter(|_| failure != Some(NoPlan::GoalBlocked));
        wall.unwrap_or(at(goal, goal.position()))
    }
}

/// Smaller all round, with the same turning radius.
fn inset(vehicle: &Vehicle, by: f64) -> Vehicle {
    let shortened = |length: f64, overhang: f64| {
        let less = overhang.min(by);
        (length - less - by.min(0.25 * length), overhang - less)
    };
    let narrowed = |width: f64| (width - 2.0 * by).max(0.5 * width);
    let (length, rear_overhang) = shortened(vehicle.length, vehicle.rear_overhang);
    let wheelbase = vehicle.wheelbase.min(length - rear_overhang);
    Vehicle {
        length,
        width: narrowed(vehicle.width),
        wheelbase,
        rear_overhang,
        lock: atan2(wheelbase, vehicle.least_radius()),
        mirrors: vehicle.mirrors.map(|it| Mirrors {
            width: narrowed(it.width),
            ..it
        }),
        trailer: vehicle.trailer.map(|it| {
            let (length, rear_overhang) = shortened(it.length, it.rear_overhang);
            Trailer {
                length,
                width: narrowed(it.width),
                rear_overhang,
                ..it
            }
        }),
    }
}

fn miniature(vehicle: &Vehicle) -> Vehicle {
    Vehicle {
        length: MINIATURE * vehicle.length,
        width: MINIATURE * vehicle.width,
        wheelbase: MINIATURE * vehicle.wheelbase,
        rear_overhang: MINIATURE * vehicle.rear_overhang,
        lock: vehicle.lock,
        mirrors: None,
        trailer: None,
    }
}
