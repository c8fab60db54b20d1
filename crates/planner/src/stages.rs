//! Runs the stages of a search in order, and tries smaller margins and finer cells until one succeeds.

use super::contacts::{self, Contact};
use super::distance_field::DistanceField;
use super::plan::{Move, NoPlan, Plan, Tightest, gear_changes, joined};
use super::problem::Problem;
use super::reversing::{self, Reversing};
use super::route_map::RouteMap;
use super::trees::{Heuristic, Trees};
use super::work::WorkCounter;
use super::world::{Ends, World};
use super::{cost, detours, kerbside, polish};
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
pub(super) const PREFERENCE: f64 = 2.0 * cost::GEAR_CHANGE;
/// What a metre of long reversing costs: first so much that any way forwards is better, up to the
/// longest that is looked for; then, where there is none, enough to keep the reversing short.
const FORWARDS_ONLY: f64 = 10_000.0;
const LESS_REVERSING: f64 = 4.0;
pub(super) const LONGEST_DETOUR: f64 = 3000.0;
const REPRICED_BUDGET: u64 = 6_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    #[default]
    Shortest,
    /// For a person to copy: with no long reverse, no tiny move, and see `kerbside`.
    Taught,
}

/// One goal's world, and the distances in it.
struct Setting {
    world: World,
    field: Option<DistanceField>,
    map: Option<RouteMap>,
    /// Whether no opening is wide enough for the margin that is being tried.
    is_cut_off: bool,
}

impl Setting {
    async fn new(problem: &Problem, goal: Pose, counter: &Rc<WorkCounter>) -> Result<Self, NoPlan> {
        let world = World::new(problem, goal, counter.clone()).await?;
        Ok(Self {
            field: DistanceField::new(&world).await,
            map: None,
            is_cut_off: false,
            world,
        })
    }

    async fn keep_share(&mut self, share: f64) {
        self.world.share = share;
        self.map = match self.field {
            Some(_) => None,
            None => RouteMap::new(&self.world).await,
        };
        self.is_cut_off = self.field.is_none() && self.map.is_none();
    }

    /// The field lets its disc through gaps that are too narrow for the car and its margin. If the
    /// map finds the way much longer, it takes over, and this says so.
    async fn reroute(&mut self) -> bool {
        if self.is_cut_off {
            return false;
        }
        let Some(by_field) = (self.field.as_ref()).and_then(|it| it.distance(1, self.world.start))
        else {
            return false;
        };
        let map = RouteMap::new(&self.world).await;
        // With no margin left to give up, the search has the last word.
        self.is_cut_off = map.is_none() && self.world.share > 0.0;
        let enough = 1.2 * by_field + 2.0 * self.world.body.size().x;
        self.map = map.filter(|it| it.length() > Some(enough));
        self.map.is_some()
    }

    async fn best_path(&self, cell_scale: f64, to_beat: f64, budget: u64) -> Option<Vec<Move>> {
        let heuristic: &dyn Heuristic = match &self.map {
            _ if self.is_cut_off => return None,
            Some(map) => map,
            None => self.field.as_ref()?,
        };
        let trees = Trees::new(&self.world, heuristic, cell_scale, to_beat);
        best_of(&self.world, trees.grow(budget).await).await
    }
}

/// To the first of `goals`, or to a later one where that is clearly easier.
pub(super) async fn run(
    problem: &Problem,
    goals: &[Pose],
    ends: &Ends,
    style: Style,
    counter: &Rc<WorkCounter>,
) -> Result<Plan, NoPlan> {
    let mut answer = Err(NoPlan::GoalBlocked);
    let mut settings = Vec::new();
    for &goal in goals {
        match Setting::new(problem, goal, counter).await {
            Err(NoPlan::GoalBlocked) => {}
            setting => {
                let mut setting = setting?;
                setting.world.ends = ends.clone();
                settings.push(setting);
                answer = Err(NoPlan::NotFound);
            }
        }
    }
    for (share, tries) in TRIES {
        if problem.margin == 0.0 && share > 0.0 {
            continue;
        }
        let Some(mut found) = with_share(&mut settings, problem, style, share, tries).await else {
            continue;
        };
        found = match style {
            Style::Shortest if problem.margin == 0.0 => found,
            Style::Shortest => (
                found.0,
                polish::widen(&settings[found.0].world, found.1).await,
            ),
            Style::Taught => {
                found = with_least_reversing(&mut settings, problem, found).await;
                found = eased(&mut settings, found).await;
                let taught = as_taught(&settings[found.0].world, problem, &found.1).await;
                (found.0, taught.unwrap_or(found.1))
            }
        };
        let (world, moves) = (&settings[found.0].world, found.1);
        let changes = gear_changes(&moves);
        if answer
            .as_ref()
            .is_ok_and(|kept: &Plan| 4 * changes > 3 * kept.gear_changes())
        {
            break;
        }
        answer = Ok(measured(world, problem, moves).await);
        if changes <= MOST_GEAR_CHANGES {
            break;
        }
    }
    answer
}

/// A path, after the index of its setting.
type Found = (usize, Vec<Move>);

async fn with_share(
    settings: &mut [Setting],
    problem: &Problem,
    style: Style,
    share: f64,
    tries: &[(f64, u64)],
) -> Option<Found> {
    for setting in settings.iter_mut() {
        setting.keep_share(share).await;
        setting.world.reversing = Reversing::default();
        // Openings narrower than the margin asks are common on real sites, and slow to give up on.
        if style == Style::Taught && share > 0.0 && !setting.is_cut_off {
            setting.is_cut_off = !RouteMap::has_opening(&setting.world).await;
        }
    }
    if let Some(found) = first_found(settings, &tries[..1], f64::INFINITY).await {
        return Some(found);
    }
    let mut rerouted = false;
    for setting in settings.iter_mut() {
        rerouted |= setting.reroute().await;
    }
    if rerouted && let Some(found) = first_found(settings, &tries[..1], f64::INFINITY).await {
        return Some(found);
    }
    for (index, setting) in settings.iter().enumerate() {
        if !setting.is_cut_off
            && let Some(moves) = detours::turning_round(&setting.world, problem).await
        {
            return Some((index, moves));
        }
    }
    first_found(settings, &tries[1..], f64::INFINITY).await
}

/// In place of a path with a long reverse, one that has none, or else as little as can be found.
async fn with_least_reversing(settings: &mut [Setting], problem: &Problem, found: Found) -> Found {
    let moves = &found.1;
    if !reversing::is_long(moves) {
        return found;
    }
    if let Some(other) = repriced(settings, FORWARDS_ONLY, moves, f64::INFINITY).await {
        return other;
    }
    if let Some(other) = detours::forwards(&settings[found.0].world, problem, moves).await {
        return (found.0, other);
    }
    let less = repriced(settings, LESS_REVERSING, moves, f64::INFINITY).await;
    less.unwrap_or(found)
}

/// A path that is better than `moves`, and costs under `most`, once long reversing has this price.
async fn repriced(
    settings: &mut [Setting],
    price: f64,
    moves: &[Move],
    most: f64,
) -> Option<Found> {
    let reversing = Reversing::priced(price);
    (settings.iter_mut()).for_each(|setting| setting.world.reversing = reversing);
    let to_beat = cost::of_path(moves) + reversing.cost_of(moves).min(LONGEST_DETOUR);
    first_found(settings, &[(1.0, REPRICED_BUDGET)], to_beat.min(most)).await
}

/// Moved away from obstacles, and with no stubs: by changing this path, or else by finding another.
async fn eased(settings: &mut [Setting], found: Found) -> Found {
    async fn ease(settings: &[Setting], (index, mut moves): Found) -> Found {
        let world = &settings[index].world;
        if world.asked_margin > 0.0 {
            moves = polish::widen(world, moves).await;
        }
        (
            index,
            polish::without_stubs(world, world.start, moves).await,
        )
    }
    let found = ease(settings, found).await;
    if cost::stubs(&found.1) == 0 {
        return found;
    }
    (settings.iter_mut()).for_each(|setting| setting.world.avoids_stubs = true);
    let to_beat = settings[found.0].world.cost_of(&found.1);
    let other = first_found(settings, &[(1.0, RETRY_BUDGET)], to_beat).await;
    (settings.iter_mut()).for_each(|setting| setting.world.avoids_stubs = false);
    let Some(other) = other else { return found };
    let other = ease(settings, other).await;
    let is_better = cost::stubs(&other.1) < cost::stubs(&found.1)
        && reversing::is_long(&other.1) <= reversing::is_long(&found.1);
    if is_better { other } else { found }
}

/// A way that pulls up level with a roadside space, if there is one about as easy as `shortest`.
async fn as_taught(world: &World, problem: &Problem, shortest: &[Move]) -> Option<Vec<Move>> {
    if world.share < 1.0 || world.ends.gears[1] != 0.0 {
        return None;
    }
    for stop in kerbside::stops(world, shortest)? {
        let stop = world.placed(stop);
        let rest = Problem {
            start: stop,
            ..problem.clone()
        };
        if let Some(way_in) = leg(&rest, world.frame, f64::INFINITY, &world.counter).await
            && let Some(approach) = leg(
                problem,
                kerbside::LEVEL.reversed().after(stop),
                f64::INFINITY,
                &world.counter,
            )
            .await
        {
            let path = joined([approach, vec![kerbside::LEVEL], way_in].concat());
            if kerbside::is_as_easy(&path, shortest) && world.is_clear(world.start, &path) {
                return Some(path);
            }
        }
    }
    None
}

/// A quick search from the problem's start to another goal, for a taught path that costs under `most`.
pub(super) async fn leg(
    problem: &Problem,
    goal: Pose,
    most: f64,
    counter: &Rc<WorkCounter>,
) -> Option<Vec<Move>> {
    let mut setting = [Setting::new(problem, goal, counter).await.ok()?];
    setting[0].keep_share(1.0).await;
    let (_, mut moves) = first_found(&setting, &[(1.0, RETRY_BUDGET)], most).await?;
    if reversing::is_long(&moves) {
        let forwards = repriced(&mut setting, FORWARDS_ONLY, &moves, most).await;
        moves = forwards.map_or(moves, |found| found.1);
    }
    Some(eased(&mut setting, (0, moves)).await.1)
}

/// The path of the first try that finds one for less than `most`.
async fn first_found(settings: &[Setting], tries: &[(f64, u64)], most: f64) -> Option<Found> {
    for &(cell_scale, budget) in tries {
        let mut budget = budget / settings.len().max(1) as u64;
        let (mut best, mut to_beat) = (None, most);
        for (index, setting) in settings.iter().enumerate() {
            let world = &setting.world;
            if let Some(moves) = setting.best_path(cell_scale, to_beat, budget).await
                && world.cost_of(&moves) < to_beat
            {
                to_beat = world.cost_of(&moves) - PREFERENCE;
                budget = budget.min(world.counter.spent_on_leg());
                best = Some((index, moves));
            }
        }
        let Some((index, mut moves)) = best else {
            continue;
        };
        let setting = &settings[index];
        for finer in [0.7, 0.5] {
            if !(MANY_GEAR_CHANGES..=2 * MOST_GEAR_CHANGES).contains(&gear_changes(&moves)) {
                break;
            }
            let to_beat = setting.world.cost_of(&moves);
            let limit = to_beat + 1.5 * cost::GEAR_CHANGE;
            let other = setting.best_path(cell_scale * finer, limit, RETRY_BUDGET);
            moves = (other.await)
                .filter(|other| setting.world.cost_of(other) < to_beat)
                .unwrap_or(moves);
        }
        return Some((index, moves));
    }
    None
}

/// Polishes the paths roughly, and then finely those that come out near the best.
async fn best_of(world: &World, paths: Vec<Vec<Move>>) -> Option<Vec<Move>> {
    let searched = world.counter.spent_on_leg();
    let mut candidates = Vec::new();
    for path in paths.into_iter().take(CANDIDATES) {
        candidates.push(polish::rough(world, path).await);
    }
    let least = candidates
        .iter()
        .map(|path| world.cost_of(path))
        .fold(f64::INFINITY, f64::min);
    let mut best: Option<Vec<Move>> = None;
    for candidate in candidates {
        if world.cost_of(&candidate) <= least + 0.5 {
            let deadline = world.counter.spent() + POLISH + (searched / 4).min(1_000_000);
            let path = polish::fine(world, candidate, deadline).await;
            if best
                .as_ref()
                .is_none_or(|best| world.cost_of(&path) < world.cost_of(best))
            {
                best = Some(path);
            }
        }
    }

    best
}

/// The plan, with its exact clearance.
pub(super) async fn measured(world: &World, problem: &Problem, moves: Vec<Move>) -> Plan {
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
    plan_of(world, problem, moves, nearest)
}

/// `nearest` is the path's tightest contact, if there is anything to touch.
pub(super) fn plan_of(
    world: &World,
    problem: &Problem,
    moves: Vec<Move>,
    nearest: Option<Contact>,
) -> Plan {
    let clearance = nearest.map_or(f64::INFINITY, |contact| contact.gap);
    let mut plan = Plan {
        start: problem.start,
        moves,
        clearance,
        tightest: None,
        margin: problem.margin.min(clearance),
        ..Plan::default()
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
