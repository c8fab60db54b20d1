//! Runs the stages of a search in order, and tries smaller margins and finer cells until one succeeds.

use super::contacts::{self, Contact};
use super::distance_field::DistanceField;
use super::plan::{Move, NoPlan, Plan, Tightest, gear_changes, joined};
use super::problem::Problem;
use super::trees::Trees;
use super::work::WorkCounter;
use super::world::World;
use super::{cost, kerbside, polish};
use std::rc::Rc;
use tiltyard_geometry::Pose;

/// Each share of the asked margin is tried with ever finer cells: their size, and the work allowed.
const TRIES: [(f64, &[(f64, u64)]); 4] = [
    (
        1.0,
        &[(1.0, 8_000_000), (0.5, 12_000_000), (0.25, 12_000_000)],
    ),
    (0.5, &[(1.0, 4_000_000), (0.4, 8_000_000)]),
    (0.2, &[(0.5, 4_000_000), (0.25, 10_000_000)]),
    (
        0.0,
        &[
            (1.0, 8_000_000),
            (0.5, 12_000_000),
            (0.25, 15_000_000),
            (0.1, 15_000_000),
        ],
    ),
];
/// About the most work that a search takes.
pub(super) const BUDGET: u64 = 120_000_000;
/// A path with this many gear changes is worth another look with other cells.
const MANY_GEAR_CHANGES: usize = 3;
const RETRY_BUDGET: u64 = 3_000_000;
/// How many of a search's paths are polished, and the least work that the best of them get.
const CANDIDATES: usize = 3;
const POLISH: u64 = 300_000;
/// Nobody would drive more gear changes than this for the sake of a margin.
const MOST_GEAR_CHANGES: usize = 20;
/// The other goal is taken only if it saves more than this.
const PREFERENCE: f64 = 2.0 * cost::GEAR_CHANGE;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Shortest,
    /// For a person to copy; see `kerbside`.
    Taught,
}

pub(super) async fn run(
    problem: Problem,
    other_goal: Option<Pose>,
    style: Style,
    counter: Rc<WorkCounter>,
) -> Result<Plan, NoPlan> {
    problem.check().map_err(NoPlan::Invalid)?;
    let mut answer = Err(NoPlan::GoalBlocked);
    let mut settings = Vec::new();
    for goal in [problem.goal].into_iter().chain(other_goal) {
        match World::new(&problem, goal, counter.clone()).await {
            Err(NoPlan::GoalBlocked) => {}
            world => {
                let world = world?;
                settings.extend(DistanceField::new(&world).await.map(|field| (world, field)));
                answer = Err(NoPlan::NotFound);
            }
        }
    }
    for (share, tries) in TRIES {
        if problem.margin == 0.0 && share > 0.0 {
            continue;
        }
        (settings.iter_mut()).for_each(|(world, _)| world.share = share);
        let Some((world, mut moves)) = first_found(&settings, tries).await else {
            continue;
        };
        if problem.margin > 0.0 {
            moves = polish::widen(world, moves).await;
        }
        if style == Style::Taught && share == 1.0 {
            moves = as_taught(world, &problem, &moves).await.unwrap_or(moves);
        }
        let changes = gear_changes(&moves);
        if answer
            .as_ref()
            .is_ok_and(|kept: &Plan| 4 * changes > 3 * kept.gear_changes())
        {
            break;
        }
        answer = Ok(measured(world, &problem, moves).await);
        if changes <= MOST_GEAR_CHANGES {
            break;
        }
    }
    answer
}

/// A way that pulls up level with a roadside space, if there is one about as easy as `shortest`.
async fn as_taught(world: &World, problem: &Problem, shortest: &[Move]) -> Option<Vec<Move>> {
    for stop in kerbside::stops(world, shortest)? {
        let stop = Pose::at(world.frame.to_world(stop.position()), world.frame.yaw);
        let rest = Problem {
            start: stop,
            ..problem.clone()
        };
        if let Some(way_in) = leg(&rest, world.frame, &world.counter).await
            && let Some(approach) = leg(problem, stop, &world.counter).await
        {
            let path = joined(approach.into_iter().chain(way_in));
            if kerbside::is_as_easy(&path, shortest) && world.is_clear(world.start, &path) {
                return Some(path);
            }
        }
    }
    None
}

/// A quick search from the problem's start to another goal.
async fn leg(problem: &Problem, goal: Pose, counter: &Rc<WorkCounter>) -> Option<Vec<Move>> {
    let world = World::new(problem, goal, counter.clone()).await.ok()?;
    let field = DistanceField::new(&world).await?;
    let setting = [(world, field)];
    let (world, moves) = first_found(&setting, &[(1.0, RETRY_BUDGET)]).await?;
    Some(polish::widen(world, moves).await)
}

/// The path of the first try that finds one, and the world of the goal that it leads to.
async fn first_found<'a>(
    settings: &'a [(World, DistanceField)],
    tries: &[(f64, u64)],
) -> Option<(&'a World, Vec<Move>)> {
    for &(cell_scale, budget) in tries {
        let mut budget = budget / settings.len().max(1) as u64;
        let (mut best, mut to_beat) = (None, f64::INFINITY);
        for (world, field) in settings {
            let paths = Trees::new(world, field, cell_scale, to_beat)
                .grow(budget)
                .await;
            if let Some(moves) = best_of(world, paths).await
                && cost::of_path(&moves) < to_beat
            {
                to_beat = cost::of_path(&moves) - PREFERENCE;
                budget = budget.min(world.counter.spent());
                best = Some((world, field, moves));
            }
        }
        let Some((world, field, mut moves)) = best else {
            continue;
        };
        for finer in [0.7, 0.5] {
            if !(MANY_GEAR_CHANGES..=2 * MOST_GEAR_CHANGES).contains(&gear_changes(&moves)) {
                break;
            }
            let to_beat = cost::of_path(&moves);
            let trees = Trees::new(
                world,
                field,
                cell_scale * finer,
                to_beat + 1.5 * cost::GEAR_CHANGE,
            );
            let other = best_of(world, trees.grow(RETRY_BUDGET).await).await;
            moves = other
                .filter(|other| cost::of_path(other) < to_beat)
                .unwrap_or(moves);
        }
        return Some((world, moves));
    }
    None
}

/// Polishes the paths roughly, and then finely those that come out near the best.
async fn best_of(world: &World, paths: Vec<Vec<Move>>) -> Option<Vec<Move>> {
    let searched = world.counter.spent();
    let mut candidates = Vec::new();
    for path in paths.into_iter().take(CANDIDATES) {
        candidates.push(polish::rough(world, path).await);
    }
    let least = candidates
        .iter()
        .map(|path| cost::of_path(path))
        .fold(f64::INFINITY, f64::min);
    let mut best: Option<Vec<Move>> = None;
    for candidate in candidates {
        if cost::of_path(&candidate) <= least + 0.5 {
            let deadline = world.counter.spent() + POLISH + (searched / 4).min(1_000_000);
            let path = polish::fine(world, candidate, deadline).await;
            if best
                .as_ref()
                .is_none_or(|best| cost::of_path(&path) < cost::of_path(best))
            {
                best = Some(path);
            }
        }
    }

    best
}

/// The plan, with its exact clearance.
async fn measured(world: &World, problem: &Problem, moves: Vec<Move>) -> Plan {
    let mut nearest: Option<Contact> = None;
    let mut range = problem.margin + 0.5;
    while nearest.is_none() && range < 1e13 {
        let (mut pose, mut driven) = (world.start, 0.0);
        for &step in moves.iter().chain([&Move::default()]) {
            let mut note = |_: &_, mut contact: Contact| {
                contact.along += driven;
                if nearest.is_none_or(|other| contact.gap < other.gap) {
                    nearest = Some(contact);
                }
            };
            contacts::at_pose(world, pose, range, &mut note);
            contacts::along_move(world, pose, step, range, &mut note);
            (pose, driven) = (step.after(pose), driven + step.length.abs());
            world.counter.pause().await;
        }
        range *= 8.0;
    }
    let clearance = nearest.map_or(f64::INFINITY, |contact| contact.gap);
    let mut plan = Plan {
        start: problem.start,
        moves,
        clearance,
        tightest: None,
        margin: problem.margin.min(clearance),
    };
    plan.tightest = nearest.map(|contact| Tightest {
        pose: plan.pose_at(contact.along),
        on_car: world
            .frame
            .to_world(contact.point + contact.normal * contact.gap),
        on_obstacle: world.frame.to_world(contact.point),
        along: contact.along,
    });
    plan
}
