//! Plans a journey: through gates to the goal, and through more gates out again.
//!
//! A journey is a chain of legs, each of which ends at a goal or just past a gate. Only `leg` knows
//! what kind of vehicle is driven.

use super::Search;
use super::cost;
use super::drive::{self, Site};
use super::gate::{Gate, Gear};
use super::gate_leg::GateLeg;
use super::outside::{Access, shared_line};
use super::plan::{NoPlan, Plan};
use super::problem::Problem;
use super::rolling;
use super::stages::PREFERENCE;
use super::work::WorkCounter;
use super::world::Ends;
use std::ops::Range;
use std::rc::Rc;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::atan;

/// How many ways through a gate are tried, where the leg after it fails.
const CROSSINGS: usize = 3;
/// The metres of driving that a metre of margin is worth, and crossing an exit once less.
const MARGIN: f64 = 100.0;
const RECROSSING: f64 = 10.0;
/// The same for not reversing outside the gates, and the work that may go into a way that does not.
const OUTSIDE: f64 = 50.0;
const SECOND_TRY: u64 = 3_000_000;

#[derive(Clone, Debug)]
pub struct Journey {
    pub problem: Problem,
    pub site: Site,
    /// Gates to cross in order, before the goal and after it.
    pub via: Vec<Gate>,
    pub exit: Vec<Gate>,
    /// How many of `via` are behind the vehicle already.
    pub crossed: usize,
    /// Where a car has no room to steer on the move, whether it may slow down or stop to steer.
    /// Otherwise it changes gear for that.
    pub may_stop: bool,
    /// Whether the first way that is found will do, even if it reverses outside the gates.
    pub takes_any_way: bool,
}

/// Where a leg ends.
#[derive(Clone, Copy)]
enum End<'a> {
    /// At any of these, the first for choice.
    Goal(&'a [Pose]),
    Gate(GateLeg<'a>),
}

impl Journey {
    /// With no gates.
    pub fn new(problem: Problem, site: Site) -> Self {
        Self {
            problem,
            site,
            via: Vec::new(),
            exit: Vec::new(),
            crossed: 0,
            may_stop: false,
            takes_any_way: false,
        }
    }

    pub fn search(self) -> Search {
        Search::of(|counter| Rc::new(self).plan(counter))
    }

    pub(super) async fn plan(self: Rc<Self>, counter: Rc<WorkCounter>) -> Result<Plan, NoPlan> {
        self.problem.check().map_err(NoPlan::Invalid)?;
        let plan = self.clone().legs(counter.clone()).await?;
        // A trailer's legs are steered on the move as they are planned.
        match self.problem.rolling.filter(|_| plan.towing.is_none()) {
            None => Ok(plan),
            Some(it) => (rolling::eased(&self, it, &plan, &counter).await).ok_or(NoPlan::NotFound),
        }
    }

    async fn legs(self: Rc<Self>, counter: Rc<WorkCounter>) -> Result<Plan, NoPlan> {
        let goals = self.goals();
        if self.exit.is_empty() {
            return self.way_in(&goals, &counter).await;
        }
        // Each facing is a journey of its own, since the easier way in may leave the harder way out.
        let searches = (goals.iter())
            .map(|&goal| Search::of(|counter| self.clone().in_and_out(goal, counter)));
        let patience = |answer: &Result<Plan, NoPlan>| match answer {
            Ok(plan) if self.recrossings(plan) == 0 && plan.margin == self.problem.margin => 2,
            Ok(_) => 8,
            Err(_) => u64::MAX,
        };
        let answers = counter.race(searches.collect(), patience).await;
        let mut answers = answers.into_iter().flatten();
        let first = answers.next().unwrap_or(Err(NoPlan::NotFound));
        let price = |plan: &Plan| {
            let recrossing = RECROSSING * self.recrossings(plan) as f64;
            let outside = Access::of(&self.via, &self.exit).reverses_outside(plan);
            let outside = OUTSIDE * outside.map(f64::from).iter().sum::<f64>();
            cost::of_path(&plan.moves) + recrossing + outside - MARGIN * plan.margin
        };
        answers.fold(first, |best, other| match (best, other) {
            (Ok(best), Ok(other)) if price(&other) < price(&best) - PREFERENCE => Ok(other),
            (Err(NoPlan::GoalBlocked), other) | (Err(_), other @ Ok(_)) => other,
            (best, _) => best,
        })
    }

    /// How often the way out is over its gates, besides the once that each asks for.
    fn recrossings(&self, plan: &Plan) -> usize {
        let way_out = &plan.moves[plan.way_out.unwrap_or_default()..];
        let times = |gate: &Gate| gate.times_met(plan.parked(), way_out).saturating_sub(1);
        self.exit.iter().map(times).sum()
    }

    fn goals(&self) -> Vec<Pose> {
        let first = [self.problem.goal].into_iter();
        first.chain(self.site.other_goal).collect()
    }

    /// Counted through `via` and on through `exit`.
    pub(super) fn gate(&self, index: usize) -> Gate {
        let later = || self.exit[index - self.via.len()];
        self.via.get(index).copied().unwrap_or_else(later)
    }

    /// The indices of a line that is a gate both on the way in and, the other way, on the way out.
    /// Between the two the vehicle stays on the site, since turning in the road is not turning there.
    pub(super) fn entrance(&self) -> Option<[usize; 2]> {
        let [way_in, way_out] = shared_line(&self.via, &self.exit)?;
        Some([way_in, self.via.len() + way_out])
    }

    async fn way_in(&self, goals: &[Pose], counter: &Rc<WorkCounter>) -> Result<Plan, NoPlan> {
        let start = Plan::standing(
            &self.problem,
            self.problem.start,
            self.problem.hitch_angles[0],
        );
        let gates = self.crossed.min(self.via.len())..self.via.len();
        self.way(&start, gates, End::Goal(goals), counter).await
    }

    async fn in_and_out(
        self: Rc<Self>,
        goal: Pose,
        counter: Rc<WorkCounter>,
    ) -> Result<Plan, NoPlan> {
        let way_in = self.way_in(&[goal], &counter).await?;
        let hitch_angle = way_in.hitch_angle_at(f64::INFINITY);
        let parked = Plan::standing(&self.problem, way_in.end(), hitch_angle);
        let last = self.via.len() + self.exit.len() - 1;
        let end = End::Gate(GateLeg {
            gate: self.gate(last),
            onward: &[],
            avoided: &[],
        });
        // A trailer's legs are steered on the move, so the way out begins with the wheel as it was left.
        let mut onward = self.clone();
        if let (Some(_), Some(last)) = (&way_in.towing, way_in.moves.last())
            && let Some(rolling) = &mut Rc::make_mut(&mut onward).problem.rolling
        {
            rolling.steer = atan(last.curvature * self.problem.vehicle.wheelbase);
        }
        let way_out = onward
            .way(&parked, self.via.len()..last, end, &counter)
            .await;
        Ok(way_in.then_out(way_out.map_err(|_| NoPlan::NotFound)?))
    }

    /// From where `from` stands, through `gates` to `end`.
    async fn way(
        &self,
        from: &Plan,
        gates: Range<usize>,
        end: End<'_>,
        counter: &Rc<WorkCounter>,
    ) -> Result<Plan, NoPlan> {
        // A gate is mostly an opening that any way goes through, and with no way at all there is
        // none by the gates.
        let direct = self.leg(from, gates.clone(), end, counter).await?;
        if !self.keeps_to(&direct, gates.clone()) {
            return self.by_last_gate(from, gates, end, counter).await;
        }
        if self.takes_any_way || !self.reverses_outside(&direct, &gates) {
            return Ok(direct);
        }
        // Planned by itself, the part outside does no shunting that only eases the part inside.
        let split = async {
            self.by_last_gate(from, gates.clone(), end, counter)
                .await
                .ok()
        };
        let is_better =
            |it: &Plan| it.margin >= direct.margin && !self.reverses_outside(it, &gates);
        let split = counter.within(SECOND_TRY, split).await;
        Ok(split.filter(is_better).unwrap_or(direct))
    }

    /// Whether a leg through `gates` reverses on the outer side of the entrance.
    fn reverses_outside(&self, leg: &Plan, gates: &Range<usize>) -> bool {
        let crossing = |index: usize| {
            let gate = self.gate(index);
            let counts = gates.contains(&index) && gate.gear == Gear::Forward;
            gate.first_crossing(leg.start, &leg.moves, 0.0)
                .filter(|_| counts)
        };
        self.entrance().is_some_and(|[way_in, way_out]| {
            crossing(way_in).is_some_and(|it| leg.reverses_between(0.0, it))
                || crossing(way_out).is_some_and(|it| leg.reverses_between(it, f64::INFINITY))
        })
    }

    /// As `way`, but planned to the last of `gates` and on from there.
    async fn by_last_gate(
        &self,
        from: &Plan,
        gates: Range<usize>,
        end: End<'_>,
        counter: &Rc<WorkCounter>,
    ) -> Result<Plan, NoPlan> {
        let last = gates.clone().last().ok_or(NoPlan::NotFound)?;
        let onward = match end {
            End::Goal(goals) => goals.to_vec(),
            End::Gate(leg) => vec![leg.gate.pose()],
        };
        let mut avoided = Vec::new();
        for _ in 0..CROSSINGS {
            let gate = End::Gate(GateLeg {
                gate: self.gate(last),
                onward: &onward,
                avoided: &avoided,
            });
            let before = Box::pin(self.way(from, gates.start..last, gate, counter)).await?;
            let none = gates.end..gates.end;
            match self.leg(&before, none.clone(), end, counter).await {
                Ok(rest) if self.keeps_to(&rest, none) => return Ok(before.then(rest)),
                _ => avoided.push(before.end()),
            }
        }
        Err(NoPlan::NotFound)
    }

    /// Whether a leg crosses `gates` in order, and the entrance only if it is one of them.
    fn keeps_to(&self, leg: &Plan, gates: Range<usize>) -> bool {
        let crosses_once = |index: usize| {
            !gates.contains(&index) || self.gate(index).times_met(leg.start, &leg.moves) == 1
        };
        let cross = |after, index| {
            self.gate(index)
                .first_crossing(leg.start, &leg.moves, after)
        };
        gates.clone().try_fold(0.0, cross).is_some()
            && self.entrance().into_iter().flatten().all(crosses_once)
    }

    /// From where `before` ends to `end`, heedless of the `gates` that lie between.
    async fn leg(
        &self,
        before: &Plan,
        gates: Range<usize>,
        end: End<'_>,
        counter: &Rc<WorkCounter>,
    ) -> Result<Plan, NoPlan> {
        // Once in, the vehicle crosses the entrance only to leave, and then stays out.
        let is_closed =
            |&[way_in, way_out]: &[usize; 2]| way_in < gates.start && !gates.contains(&way_out);
        let mut problem = self.problem.clone();
        (problem.start, problem.hitch_angles[0]) =
            (before.end(), before.hitch_angle_at(f64::INFINITY));
        // Its two gates may lie a little apart, and neither must shut the other off.
        let is_leaving = matches!(end, End::Gate(_)) && gates.start >= self.via.len();
        let line = |[way_in, way_out]: [usize; 2]| match is_leaving {
            true => self.gate(way_out).turned_round(),
            false => self.gate(way_in),
        };
        problem.closed = self.entrance().filter(is_closed).map(line);
        let gear = before.moves.last().map_or(0.0, |it| it.gear());
        if let (Some(rolling), Some(last)) = (&mut problem.rolling, before.moves.last()) {
            rolling.steer = atan(last.curvature * problem.vehicle.wheelbase);
        }
        counter.begin_leg();
        match (end, problem.vehicle.trailer) {
            (End::Gate(leg), None) => leg.by_car(&problem, &self.site, gear, counter).await,
            (End::Gate(leg), Some(_)) => leg.towing(&problem, &self.site, gear, counter).await,
            (End::Goal(goals), _) => {
                let ends = Ends {
                    gears: [gear, 0.0],
                    ..Ends::default()
                };
                drive::run(&problem, goals, &ends, &self.site, counter).await
            }
        }
    }
}
