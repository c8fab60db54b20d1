//! Makes a car's plan one that is steered on the move.
//!
//! The plan is cut into stretches. In each, every turn of the wheel becomes a ramp (`profile`) that
//! is lengthened until the wheel can keep up (`easing`), within the `limits` of walls and gates.

mod easing;
mod limits;
mod profile;

use super::cost::LEAST_MOVE;
use super::gate::Gate;
use super::journey::Journey;
use super::plan::{Move, Plan, chained, length_of};
use super::problem::{Problem, Rolling};
use super::stages::{self, Style};
use super::work::WorkCounter;
use super::world::World;
use easing::Easing;
use profile::Profile;
use std::rc::Rc;
use tiltyard_geometry::math::atan;

/// A stretch ends at the first change of gear after so many moves.
const STRETCH: usize = 10;
/// It also ends halfway along a move that is so many metres longer than four turns to full lock.
const LONG_MOVE: f64 = 3.0;
const SHARES: [f64; 4] = [1.0, 0.5, 0.2, 0.0];
/// The most changes of gear that are added to a stretch, in pairs.
const SHUNTS: usize = 8;
/// A shortest path that has grown by more than this changes gear at its widest turns of the wheel.
const DETOUR: f64 = 1.14;
/// The share of the speed that is tried next by a driver who may stop.
const SLOWER: f64 = 0.4;

/// `plan`, with the wheel turned only as `rolling` allows.
pub(super) async fn eased(
    journey: &Journey,
    rolling: Rolling,
    plan: &Plan,
    counter: &Rc<WorkCounter>,
) -> Option<Plan> {
    let vehicle = &journey.problem.vehicle;
    let to_lock = vehicle.lock / rolling.per_metre();
    let (way_in, way_out) = plan
        .moves
        .split_at(plan.way_out.unwrap_or(plan.moves.len()));
    let (mut done, mut first_out) = (Vec::<Move>::new(), 0);
    for way in [way_in, way_out] {
        first_out = done.len();
        for moves in stretches(way, 4.0 * to_lock + LONG_MOVE) {
            let given = match done.last() {
                None => Some(rolling.steer),
                Some(last) if last.gear() != moves[0].gear() => None,
                Some(last) => Some(atan(last.curvature * vehicle.wheelbase)),
            };
            let start = Plan::pose_after(plan.start, &done);
            let stretch = Stretch {
                journey,
                problem: Problem {
                    start,
                    goal: Plan::pose_after(start, &moves),
                    ..journey.problem.clone()
                },
                profile: Profile::of(&moves, vehicle.wheelbase, given, 2.0 * to_lock),
                moves,
            };
            let eased = stretch.eased(rolling.per_metre(), counter).await;
            let eased = eased.or(journey.may_stop.then_some(stretch.moves))?;
            let this_way = done.split_off(first_out);
            done.extend(chained(&this_way, &eased));
        }
    }
    let world = World::new(&journey.problem, plan.parked(), counter.clone()).await;
    Some(Plan {
        way_out: plan.way_out.map(|_| first_out),
        speed: (!journey.may_stop).then_some(rolling.speed),
        ..stages::measured(&world.ok()?, &journey.problem, done).await
    })
}

/// Short ones keep the linear programmes small, and the path near to where it was.
fn stretches(moves: &[Move], long: f64) -> Vec<Vec<Move>> {
    let mut stretches = vec![Vec::<Move>::new()];
    for &step in moves {
        let open = stretches.last_mut().expect("it starts with one");
        if open.len() >= STRETCH && open.last().is_some_and(|it| it.gear() != step.gear()) {
            stretches.push(vec![step]);
        } else if step.length.abs() > long {
            let half = Move::new(step.length / 2.0, step.curvature);
            open.push(half);
            stretches.push(vec![half]);
        } else {
            open.push(step);
        }
    }
    stretches.retain(|it| !it.is_empty());
    stretches
}

struct Stretch<'a> {
    journey: &'a Journey,
    problem: Problem,
    moves: Vec<Move>,
    profile: Profile,
}

impl Stretch<'_> {
    /// `moves` are what `profile` was eased into.
    async fn without_detour(
        &self,
        easing: &Easing<'_>,
        mut profile: Profile,
        mut moves: Vec<Move>,
    ) -> Vec<Move> {
        for _ in 0..2 {
            if !easing.shortens || length_of(&moves) <= DETOUR * length_of(&self.moves) {
                break;
            }
            let mut best = None;
            for index in (0..profile.holds.len()).filter(|&it| profile.turn(it) != 0.0) {
                let other = profile.clone().shunted(index);
                if let Ok(shorter) = easing.ease(other.clone()).await
                    && length_of(&shorter) < length_of(&moves) - LEAST_MOVE
                {
                    (moves, best) = (shorter, Some(other));
                }
            }
            let Some(best) = best else { break };
            profile = best;
        }
        moves
    }

    async fn eased(&self, rate: f64, counter: &Rc<WorkCounter>) -> Option<Vec<Move>> {
        let mut world =
            (World::new(&self.problem, self.problem.goal, counter.clone()).await).ok()?;
        let start = world.start;
        let kept = SHARES.into_iter().position(|share| {
            world.share = share;
            world.is_clear(start, &self.moves)
        });
        let all = self.journey.via.iter().chain(&self.journey.exit);
        let gates = all.map(|it| Gate::new(world.local(it.pose()), it.width, it.gear));
        let gates: Vec<Gate> = gates.collect();
        let crossings = |moves: &[Move]| Gate::order_crossed(&gates, start, moves);
        let times_met = |moves: &[Move]| {
            let entrance = self.journey.entrance().map(|it| gates[it[0]]);
            entrance.map(|gate| gate.times_met(start, moves))
        };
        let asked = (crossings(&self.moves), times_met(&self.moves));
        let keeps_to_gates = |moves: &[Move]| {
            let mut crossed = crossings(moves).into_iter();
            asked.0.iter().all(|gate| crossed.any(|it| it == *gate)) && times_met(moves) == asked.1
        };

        for &share in &SHARES[kept.unwrap_or(SHARES.len() - 1)..] {
            world.share = share;
            let mut easing = Easing {
                world: &world,
                lock: self.problem.vehicle.lock,
                rate,
                shortens: self.journey.site.style == Style::Shortest && !self.journey.may_stop,
                gates: &gates,
                keeps_to_gates: &keeps_to_gates,
            };
            let mut profile = self.profile.clone();
            for _ in 0..=SHUNTS {
                match easing.ease(profile.clone()).await {
                    Ok(moves) => return Some(self.without_detour(&easing, profile, moves).await),
                    Err(_) if self.journey.may_stop => {
                        easing.rate /= SLOWER;
                        return easing.ease(profile).await.ok();
                    }
                    Err(0) => break,
                    Err(hurried) => profile = profile.shunted(hurried),
                }
            }
            if self.problem.margin == 0.0 {
                break;
            }
        }
        None
    }
}
