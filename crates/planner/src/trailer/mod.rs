//! Plans for a vehicle with a trailer.
//!
//! A rough search from both ends (`trees`) chooses the way and where to change gear. `optimise`
//! makes that a path which can be driven, and `simplify` reduces it to a few moves. The `rig`
//! checks each result against the obstacles, with nothing left between samples.

mod end;
mod least_squares;
mod optimise;
mod path;
mod rig;
mod rolling;
mod simplify;
#[cfg(test)]
mod tests;
mod trees;

pub(super) use end::GateEnd;

use super::Search;
use super::distance_field::DistanceField;
use super::plan::{Move, NoPlan, Plan, Towing, first_metres, length_of};
use super::problem::Problem;
use super::route_map::RouteMap;
use super::stages::plan_of;
use super::trees::Heuristic;
use super::work::WorkCounter;
use super::world::{Ends, World};
use end::{End, PAST, Root};
use optimise::{AT_END, Optimiser};
use path::{Path, Piece};
use rig::{Rig, State};
use simplify::Priced;
use std::rc::Rc;
use tiltyard_geometry::Pose;
use tiltyard_vehicle::trailer::Trailer;
use trees::{Grain, Trees};

/// Ever finer searches, and the work that each may take.
const TRIES: [(Grain, u64); 4] = [
    (Grain::new(1.0, 0.3), 9_000_000),
    (Grain::new(0.6, 0.12), 14_000_000),
    (Grain::new(0.36, 0.04), 18_000_000),
    (Grain::new(0.2, 0.02), 6_000_000),
];
/// The shares of the asked margin, and how many of the searches each gets.
const SHARES: [(f64, usize); 3] = [(1.0, 3), (0.5, 2), (0.0, 4)];
/// How many of a search's paths are repaired at a time.
const CANDIDATES: usize = 3;
/// Once one goal has a plan, the others may take this many times its work.
const PATIENCE: u64 = 3;
/// In metres of driving: what a later goal must save, and what a metre of margin is worth.
const PREFERENCE: f64 = 20.0;
const MARGIN: f64 = 300.0;
/// The work for getting the trailer through a gate as well.
const THROUGH_BUDGET: u64 = 25_000_000;
/// How many of a gate's best crossings are tried as the origin of the world.
const ORIGINS: usize = 16;

/// A plan, and its cost.
type Answer = Result<(Plan, f64), NoPlan>;

/// To the gate of `ends`, or else to the first of `goals`, or to a later one where that is clearly easier.
pub(super) async fn run(
    problem: &Problem,
    trailer: Trailer,
    goals: &[Pose],
    ends: &Ends,
    counter: &Rc<WorkCounter>,
) -> Result<Plan, NoPlan> {
    let leg = || Leg {
        problem: problem.clone(),
        trailer,
        ends: ends.clone(),
    };
    if let Some(gate) = &ends.trailer_gate {
        return leg().through(gate, counter).await;
    }
    if let &[goal] = goals {
        return Ok(leg().park(goal, counter.clone()).await?.0);
    }
    let searches = goals
        .iter()
        .map(|&goal| Search::of(|counter| leg().park(goal, counter)));
    let patience = |answer: &Answer| answer.as_ref().map_or(u64::MAX, |_| PATIENCE);
    let answers = counter.race(searches.collect(), patience).await;
    let price = |(plan, cost): &(Plan, f64)| cost - MARGIN * plan.margin;
    let best = answers
        .into_iter()
        .flatten()
        .reduce(|best, other| match (best, other) {
            (Ok(best), Ok(other)) if price(&other) < price(&best) - PREFERENCE => Ok(other),
            (Err(NoPlan::GoalBlocked), other) | (Err(_), other @ Ok(_)) => other,
            (best, _) => best,
        });
    Ok(best.ok_or(NoPlan::NotFound)??.0)
}

/// Whether a plan with a trailer is clear in a world that has the same start.
pub(super) async fn is_clear(world: &World, moves: &[Move], towing: &Towing) -> bool {
    Rig::new(world, towing.trailer)
        .is_clear(moves, towing)
        .await
}

/// The plan, with its clearance.
pub(super) async fn measured(
    world: &World,
    problem: &Problem,
    moves: Vec<Move>,
    towing: Towing,
) -> Plan {
    let nearest = Rig::new(world, towing.trailer)
        .tightest(&moves, &towing)
        .await;
    Plan {
        towing: Some(towing),
        speed: problem.rolling.map(|it| it.speed),
        ..plan_of(world, problem, moves, nearest)
    }
}

struct Leg {
    problem: Problem,
    trailer: Trailer,
    ends: Ends,
}

impl Leg {
    async fn park(self, goal: Pose, counter: Rc<WorkCounter>) -> Answer {
        let problem = &self.problem;
        let mut world = World::new(problem, goal, counter).await?;
        let start = self.start(&world);
        let goal = State {
            pose: World::GOAL,
            angle: problem.hitch_angles[1],
        };
        let gaps = Rig::new(&world, self.trailer).apart(start, goal);
        let Priced { path, cost } = match gaps.iter().all(|gap| gap.abs() <= AT_END) {
            true => Priced {
                path: Path(vec![Piece::new(start, Move::default())]),
                cost: 0.0,
            },
            false => (self.search(&mut world, &End::State(goal)).await).ok_or(NoPlan::NotFound)?,
        };
        let (moves, towing) = path.driven(&Rig::new(&world, self.trailer));
        Ok((measured(&world, problem, moves, towing).await, cost))
    }

    /// A vehicle that is just over the line may have no way to bring its trailer after it. So the
    /// trailer is planned through as well, wherever there is room for that.
    async fn through(mut self, gate: &GateEnd, counter: &Rc<WorkCounter>) -> Result<Plan, NoPlan> {
        self.problem.hitch_angles[1] = self.problem.hitch_angles[0];
        let world = World::new(&self.problem, self.problem.start, counter.clone()).await?;
        let whole = GateEnd {
            with_trailer: true,
            ..gate.clone()
        };
        let whole = counter
            .within(THROUGH_BUDGET, self.cross(&world, &whole))
            .await;
        let (mut moves, mut towing) = match whole {
            Some(found) => found,
            None => self.cross(&world, gate).await.ok_or(NoPlan::NotFound)?,
        };
        // The next leg is free to choose another way on. Only a journey's last one is kept whole.
        let crossed = gate.gate.first_crossing(self.problem.start, &moves, 0.0);
        let length = crossed.ok_or(NoPlan::NotFound)? + PAST;
        if !gate.is_last && length < length_of(&moves) - PAST {
            let kept = first_metres(&moves, length);
            let last = kept.len() - 1;
            let mut step = kept[last];
            // A turn of the wheel is made of whole steps.
            if (moves[last].length - step.length).abs() < PAST || step.length.abs() < PAST {
                step.length = moves[last]
                    .length
                    .clamp(-step.length.abs() - PAST, step.length.abs() + PAST);
            }
            let angle = towing.angle_in(last, moves[last], step.length);
            moves.splice(last.., [step]);
            towing.angles.splice(last + 1.., [angle]);
        }
        Ok(measured(&world, &self.problem, moves, towing).await)
    }

    /// `around` is the world that has the start as its origin.
    async fn cross(&self, around: &World, gate: &GateEnd) -> Option<(Vec<Move>, Towing)> {
        let (rig, mut problem) = (Rig::new(around, self.trailer), self.problem.clone());
        let roots = gate.local(around).roots(&rig).await;
        for Root { state, .. } in roots.into_iter().take(ORIGINS) {
            problem.hitch_angles[1] = state.angle;
            let world = World::new(&problem, around.placed(state.pose), around.counter.clone());
            if let Ok(mut world) = world.await {
                let end = gate.local(&world);
                let found = self.search(&mut world, &end).await?;
                return Some(found.path.driven(&Rig::new(&world, self.trailer)));
            }
        }
        None
    }

    fn start(&self, world: &World) -> State {
        State {
            pose: world.start,
            angle: self.problem.hitch_angles[0],
        }
    }

    /// Tries finer searches and smaller margins until one succeeds.
    async fn search(&self, world: &mut World, end: &End) -> Option<Priced> {
        world.ends.gears = self.ends.gears;
        let field = DistanceField::new(world).await;
        for (share, tries) in SHARES {
            if self.problem.margin == 0.0 && share > 0.0 {
                continue;
            }
            world.share = share;
            // The field lets its disc through gaps that are too narrow; the map does not.
            let mut map = None;
            let rig = Rig::new(world, self.trailer).steered(&self.problem);
            let (optimiser, roots) = (Optimiser { rig: &rig, end }, end.roots(&rig).await);
            for (index, &(grain, budget)) in TRIES[..tries].iter().enumerate() {
                if map.is_none() && (field.is_none() || index > 0) {
                    map = RouteMap::new(world).await;
                }
                let heuristic: &dyn Heuristic = match (&map, &field) {
                    (Some(map), _) => map,
                    (None, Some(field)) if index == 0 || share == 0.0 => field,
                    _ => break,
                };
                let trees = Trees::new(&optimiser, heuristic, grain, self.start(world), &roots);
                if let Some(found) = best_of(&optimiser, trees, budget).await {
                    return Some(found);
                }
            }
        }
        None
    }
}

/// Grows the trees until one of their paths can be made drivable.
async fn best_of(optimiser: &Optimiser<'_>, mut trees: Trees<'_>, budget: u64) -> Option<Priced> {
    let deadline = optimiser.rig.world.counter.spent() + budget;
    while optimiser.rig.world.counter.spent() < deadline {
        let paths = trees.grow(deadline, CANDIDATES).await;
        if paths.is_empty() {
            break;
        }
        let mut best: Option<(Priced, &Path)> = None;
        for rough in &paths {
            // They come cheapest first, so a later one is worth a look only for its fewer gear changes.
            if best
                .as_ref()
                .is_none_or(|it| rough.runs().len() < it.0.path.runs().len())
                && let Some(repaired) = optimiser.repaired(rough).await
                && best.as_ref().is_none_or(|it| repaired.cost < it.0.cost)
            {
                best = Some((repaired, rough));
            }
        }
        let Some((best, rough)) = best else { continue };
        let simple = optimiser.simplified(best).await;
        let Some(wheel) = optimiser.rig.wheel else {
            return Some(simple);
        };
        if let Some(path) = optimiser.rolled(&simple.path, rough, wheel.rate).await {
            return Some(Priced { path, ..simple });
        }
    }
    None
}
