//! Plans for a vehicle with a trailer.
//!
//! A rough search from both ends (`trees`) chooses the way and where to change gear. `optimise`
//! makes that a path which can be driven, and `simplify` reduces it to a few moves. The `rig`
//! checks each result against the obstacles, with nothing left between samples.

mod least_squares;
mod optimise;
mod path;
mod rig;
mod simplify;
#[cfg(test)]
mod tests;
mod trees;

use super::distance_field::DistanceField;
use super::plan::{Move, NoPlan, Plan};
use super::problem::Problem;
use super::route_map::RouteMap;
use super::trees::Heuristic;
use super::work::WorkCounter;
use super::world::World;
use optimise::Optimiser;
use path::{Path, Piece};
use rig::{Rig, State};
use simplify::Priced;
use std::rc::Rc;
use tiltyard_geometry::Pose;
use tiltyard_vehicle::trailer::Trailer;
use trees::{Grain, Trees};

/// Ever finer searches, and the work that each may take.
const TRIES: [(Grain, u64); 3] = [
    (
        Grain {
            scale: 1.0,
            cut: 0.3,
        },
        8_000_000,
    ),
    (
        Grain {
            scale: 0.6,
            cut: 0.12,
        },
        14_000_000,
    ),
    (
        Grain {
            scale: 0.36,
            cut: 0.04,
        },
        18_000_000,
    ),
];
/// The shares of the asked margin, and how many of the searches each gets.
const SHARES: [(f64, usize); 3] = [(1.0, 2), (0.5, 2), (0.0, 3)];
/// How many of a search's paths are repaired at a time.
const CANDIDATES: usize = 3;

/// To the first of `goals` that can be reached.
pub(super) async fn run(
    problem: &Problem,
    trailer: Trailer,
    goals: &[Pose],
    counter: &Rc<WorkCounter>,
) -> Result<Plan, NoPlan> {
    let mut answer = Err(NoPlan::GoalBlocked);
    for &goal in goals {
        match to_goal(problem, trailer, goal, counter).await {
            Err(NoPlan::GoalBlocked) => {}
            Err(NoPlan::NotFound) => answer = Err(NoPlan::NotFound),
            other => return other,
        }
    }
    answer
}

/// `step` from the start, if it touches nothing.
pub(super) async fn one_move(
    problem: &Problem,
    trailer: Trailer,
    step: Move,
    counter: &Rc<WorkCounter>,
) -> Option<Plan> {
    let mut world = World::new(problem, problem.start, counter.clone())
        .await
        .ok()?;
    world.share = 0.0;
    let (rig, angle) = (Rig::new(&world, trailer, None), problem.hitch_angles[0]);
    let start = State {
        pose: world.start,
        angle,
    };
    let end = Piece::new(rig.after(start, step), Move::default());
    let path = Path(vec![Piece::new(start, step), end]);
    let (moves, towing) = path.driven(&rig);
    match rig.is_clear(&moves, &towing).await {
        true => Some(measured(&rig, problem, &path).await),
        false => None,
    }
}

async fn to_goal(
    problem: &Problem,
    trailer: Trailer,
    goal: Pose,
    counter: &Rc<WorkCounter>,
) -> Result<Plan, NoPlan> {
    let mut world = World::new(problem, goal, counter.clone()).await?;
    let ends = [(world.start, 0), (World::GOAL, 1)].map(|(pose, end)| State {
        pose,
        angle: problem.hitch_angles[end],
    });
    if (problem.start, ends[0].angle) == (goal, ends[1].angle) {
        let rig = Rig::new(&world, trailer, problem.rolling);
        let path = Path(vec![Piece::new(ends[0], Move::default())]);
        return Ok(measured(&rig, problem, &path).await);
    }
    let heuristic: Box<dyn Heuristic> = match DistanceField::new(&world).await {
        Some(field) => Box::new(field),
        None => Box::new(RouteMap::new(&world).await.ok_or(NoPlan::NotFound)?),
    };
    for (share, tries) in SHARES {
        if problem.margin == 0.0 && share > 0.0 {
            continue;
        }
        world.share = share;
        let rig = Rig::new(&world, trailer, problem.rolling);
        let optimiser = Optimiser {
            rig: &rig,
            goal: ends[1],
        };
        for (grain, budget) in &TRIES[..tries] {
            let mut trees = Trees::new(&rig, &*heuristic, *grain, ends);
            let deadline = counter.spent() + budget;
            let mut best: Option<(Priced, f64)> = None;
            while best.is_none() && counter.spent() < deadline {
                let paths = trees.grow(deadline, CANDIDATES).await;
                if paths.is_empty() {
                    break;
                }
                for (path, estimate) in paths {
                    if best.as_ref().is_some_and(|it| {
                        it.0.path.runs().len() <= path.runs().len() && estimate > 0.0
                    }) {
                        continue;
                    }
                    let repaired = optimiser.repaired(&path).await;
                    if let Some(repaired) = repaired {
                        let repaired = optimiser.shunted_less(repaired).await;
                        if best.as_ref().is_none_or(|it| repaired.cost < it.0.cost) {
                            best = Some((repaired, estimate));
                        }
                    }
                }
            }
            if let Some((best, _)) = best {
                return Ok(measured(&rig, problem, &optimiser.simplified(best).await.path).await);
            }
        }
    }
    Err(NoPlan::NotFound)
}

async fn measured(rig: &Rig<'_>, problem: &Problem, path: &Path) -> Plan {
    let (moves, towing) = path.driven(rig);
    let nearest = rig.tightest(&moves, &towing).await;
    Plan {
        towing: Some(towing),
        ..super::stages::plan_of(rig.world, problem, moves, nearest)
    }
}
