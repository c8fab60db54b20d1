//! Plans one drive in a lot: off the verges, by the lanes, and then into the bay.

use super::cost::stubs;
use super::follow::{Followed, follow};
use super::lanes::{LanePoint, Lanes, Place};
use super::plan::{Move, NoPlan, Plan, end_of, joined};
use super::polish;
use super::problem::{Obstacle, Problem};
use super::route::{Route, SPACING};
use super::stages::{self, Style};
use super::trailer;
use super::work::WorkCounter;
use super::world::{Ends, World};
use std::rc::Rc;
use tiltyard_geometry::Pose;

/// In car lengths: how far before the bay the manoeuvre begins, and how far before and after a
/// blockage the way round it begins and ends.
const RUN_UP: f64 = 2.0;
const PASSING: [f64; 3] = [1.5, 3.0, 5.0];
/// A way round a blockage may cost this many metres more than half as much again as the lane.
const DETOUR: f64 = 25.0;
/// The shares of the margin with which the lanes are tried, and how many routes with each.
const SHARES: [f64; 3] = [1.0, 0.5, 0.0];
const ROUTES: usize = 3;
/// The most work for finding where to join the lanes, for a plan by them, and for one off the verges.
const JOINS_BUDGET: u64 = 12_000_000;
const LANES_BUDGET: u64 = 60_000_000;
const VERGES_BUDGET: u64 = 30_000_000;

/// What a driver heeds in a lot besides its obstacles.
#[derive(Clone, Debug, Default)]
pub struct Site {
    pub style: Style,
    /// Taken in place of the problem's goal where that is clearly easier.
    pub other_goal: Option<Pose>,
    pub lanes: Vec<LanePoint>,
    /// Outlines of ground to keep off. The first of these sets that leaves a way is heeded.
    pub verges: Vec<Vec<Obstacle>>,
}

/// To the first of `goals`, or to a later one where that is clearly easier.
pub(super) async fn run(
    problem: &Problem,
    goals: &[Pose],
    ends: &Ends,
    site: &Site,
    counter: &Rc<WorkCounter>,
) -> Result<Plan, NoPlan> {
    let drive = |problem| Drive {
        problem,
        goals,
        ends,
        site,
        counter,
    };
    let plan = drive(problem.clone()).plan().await?;
    for verges in &site.verges {
        let alone = Problem {
            obstacles: verges.clone(),
            margin: 0.0,
            hitch_angles: [0.0, f64::INFINITY].map(|along| plan.hitch_angle_at(along)),
            ..problem.clone()
        };
        let Ok(world) = World::new(&alone, plan.end(), counter.clone()).await else {
            continue;
        };
        let keeps_off = match &plan.towing {
            Some(towing) => trailer::is_clear(&world, &plan.moves, towing).await,
            None => world.is_clear(world.start, &plan.moves),
        };
        if keeps_off {
            break;
        }
        let mut fenced = problem.clone();
        fenced.obstacles.extend(alone.obstacles);
        let other = async { drive(fenced).plan().await.ok() };
        if let Some(other) = counter.within(VERGES_BUDGET, other).await {
            let other = drive(problem.clone()).measured(other).await?;
            // Touching a verge is better than nearly touching a wall.
            if other.margin >= 0.5 * plan.margin {
                return Ok(other);
            }
        }
    }
    Ok(plan)
}

struct Drive<'a> {
    problem: Problem,
    goals: &'a [Pose],
    ends: &'a Ends,
    site: &'a Site,
    counter: &'a Rc<WorkCounter>,
}

/// Why a route was not driven.
enum Failure {
    Blocked(Place),
    /// Another route would do no better.
    Final,
}

impl Drive<'_> {
    async fn plan(&self) -> Result<Plan, NoPlan> {
        if let Some(towed) = self.problem.vehicle.trailer {
            return trailer::run(&self.problem, towed, self.goals, self.ends, self.counter).await;
        }
        if !self.site.lanes.is_empty()
            && let Some(plan) = self.counter.within(LANES_BUDGET, self.by_lanes()).await
        {
            return Ok(plan);
        }
        stages::run(
            &self.problem,
            self.goals,
            self.ends,
            self.site.style,
            self.counter,
        )
        .await
    }

    /// The world of the first goal that is not blocked.
    async fn world(&self) -> Option<World> {
        for &goal in self.goals {
            if let Ok(world) = World::new(&self.problem, goal, self.counter.clone()).await {
                return Some(world);
            }
        }
        None
    }

    /// A plan that was made among other obstacles, with its clearance from these.
    async fn measured(&self, plan: Plan) -> Result<Plan, NoPlan> {
        let (end, angle) = (plan.end(), plan.hitch_angle_at(f64::INFINITY));
        let Some(towing) = plan.towing else {
            let world = self.world().await.ok_or(NoPlan::NotFound)?;
            return Ok(stages::measured(&world, &self.problem, plan.moves).await);
        };
        let mut problem = self.problem.clone();
        problem.hitch_angles[1] = angle;
        let world = World::new(&problem, end, self.counter.clone()).await?;
        Ok(trailer::measured(&world, &problem, plan.moves, towing).await)
    }

    async fn by_lanes(&self) -> Option<Plan> {
        let mut world = self.world().await?;
        let lanes = Lanes::new(&world, &self.site.lanes, self.goals);
        let mut lanes = self.counter.within(JOINS_BUDGET, lanes).await?;
        for share in SHARES {
            world.share = share;
            lanes.closed.clear();
            for _ in 0..ROUTES {
                let Some(route) = lanes.route(&world).await else {
                    break;
                };
                match self.drive(&mut world, route).await {
                    Ok(moves) => return Some(stages::measured(&world, &self.problem, moves).await),
                    Err(Failure::Blocked(place)) => lanes.closed.push(place),
                    Err(Failure::Final) => return None,
                }
            }
            if lanes.closed.is_empty() || self.problem.margin == 0.0 {
                break;
            }
        }
        None
    }

    /// Along the route as far as forward links go, round whatever stops them, and into the bay.
    async fn drive(&self, world: &mut World, mut route: Route) -> Result<Vec<Move>, Failure> {
        let length = world.body.size().x.max(world.radius);
        let stations = |lengths: f64| (lengths * length / SPACING).ceil() as usize;
        let last = (route.stations.len() - 1).saturating_sub(stations(RUN_UP));
        let last = (1..=last)
            .rev()
            .find(|&it| world.fits(route.stations[it].pose));
        let last = last.ok_or(Failure::Final)?;
        let rest = Problem {
            start: world.placed(route.stations[last].pose),
            ..self.problem.clone()
        };
        let mut ends = self.ends.clone();
        ends.gears[0] = 0.0;
        let manoeuvre = stages::run(&rest, self.goals, &ends, self.site.style, self.counter).await;
        let mut manoeuvre = manoeuvre.map_err(|_| Failure::Final)?.moves;
        if let Some(straighter) = lined_up(world, &route, last, &manoeuvre) {
            (route, manoeuvre) = straighter;
        }

        let (mut path, mut first) = (Vec::new(), None);
        loop {
            let from = (end_of(world.start, &path), first);
            let Followed { moves, stuck_at } = follow(
                world,
                &route,
                from,
                (last, &manoeuvre),
                stations(PASSING[0]),
            )
            .await;
            path.extend(moves);
            let Some(stuck) = stuck_at else {
                return Ok(smoothed(world, joined(path)).await);
            };
            let pose = end_of(world.start, &path);
            let beyond = PASSING.map(|lengths| (stuck + stations(lengths)).min(last));
            let lead_in = if path.is_empty() { route.lead_in } else { 0.0 };
            let mut round: Option<(Vec<Move>, usize)> = None;
            for (index, &station) in beyond.iter().enumerate() {
                let to = route.stations[station].pose;
                let is_settled = round.as_ref().is_some_and(|it| stubs(&it.0) == 0);
                if is_settled || beyond[..index].contains(&station) || !world.fits(to) {
                    continue;
                }
                let by_lane = lead_in + SPACING * (station - stuck + stations(PASSING[0])) as f64;
                let other = self
                    .way_round(world, pose, to, 1.5 * by_lane + DETOUR)
                    .await;
                round = other.map(|moves| (moves, station)).or(round);
            }
            let blocked = route.stations[(stuck + 1).min(last)].place;
            let (moves, station) = round.ok_or(Failure::Blocked(blocked))?;
            path.extend(moves);
            first = Some(station);
        }
    }

    async fn way_round(&self, world: &World, from: Pose, to: Pose, most: f64) -> Option<Vec<Move>> {
        let problem = Problem {
            start: world.placed(from),
            margin: world.share * self.problem.margin,
            ..self.problem.clone()
        };
        stages::leg(&problem, world.placed(to), most, self.counter).await
    }
}

/// Where two legs meet, a move may undo most of another. Only the moves around it are changed for
/// that, so that the rest stays in its lane.
async fn smoothed(world: &World, mut path: Vec<Move>) -> Vec<Move> {
    const AROUND: usize = 3;
    for index in (0..path.len()).rev() {
        if path.get(index..=index).is_some_and(|step| stubs(step) > 0) {
            let (first, end) = (
                index.saturating_sub(AROUND),
                path.len().min(index + AROUND + 1),
            );
            let from = end_of(world.start, &path[..first]);
            let around = polish::without_stubs(world, from, path[first..end].to_vec()).await;
            path = joined([&path[..first], &around, &path[end..]].concat());
        }
    }
    path
}

/// Where the manoeuvre only shifts a little sideways before it reverses, a driver lines up for it
/// from the start of the straight.
fn lined_up(
    world: &World,
    route: &Route,
    last: usize,
    manoeuvre: &[Move],
) -> Option<(Route, Vec<Move>)> {
    let (approach, rest) = manoeuvre.split_at(manoeuvre.iter().position(|it| it.length < 0.0)?);
    let stop = end_of(route.stations[last].pose, approach);
    let mut route = route.clone();
    let straight = [Move::new(
        route.line_up(last, stop, world.body.size().y)?,
        0.0,
    )];
    let from = route.stations[last].pose;
    (world.fits(from) && world.is_clear(from, &straight))
        .then(|| (route, [&straight, rest].concat()))
}
