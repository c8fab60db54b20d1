//! Finds the ways that lead away from the goal at first, which a search drawn towards it misses:
//! to open ground to turn round, or round the block in place of a long reverse.

use super::plan::{Move, joined};
use super::polish;
use super::problem::{Obstacle, Problem};
use super::reversing;
use super::route_map::RouteMap;
use super::stages::{LONGEST_DETOUR, leg};
use super::world::World;
use glam::DVec2;
use tiltyard_geometry::Pose;

/// In car lengths: the radius of a place to turn round in, the roomiest first.
const TURNING_ROOM: [f64; 2] = [1.0, 0.65];
/// In car lengths: a place to turn that is nearer than this needs no help to be found.
const NEAR: f64 = 3.0;
const POLISH: u64 = 500_000;

/// A way by the nearest open ground, for a car that has no room to turn where it is.
pub(super) async fn turning_round(world: &World, problem: &Problem) -> Option<Vec<Move>> {
    let problem = with_share(world, problem);
    let mut map = RouteMap::blank(world, world.share);
    for room in TURNING_ROOM {
        if let Some((distance, pose)) = map.open_ground(world, 0, room).await {
            if distance < NEAR * world.body.size().x {
                return None;
            }
            return by_way_of(world, [&problem; 2], world.placed(pose)).await;
        }
    }
    None
}

/// A way with no long reverse, found by walling off the one that `moves` has.
pub(super) async fn forwards(
    world: &World,
    problem: &Problem,
    moves: &[Move],
) -> Option<Vec<Move>> {
    let open = with_share(world, problem);
    let mut walled = open.clone();
    let reach = DVec2::Y * 0.7 * world.body.size().x;
    for pose in reversing::middles(world.start, moves) {
        let wall = [reach, -reach].map(|end| world.placed(pose).to_world(end));
        walled.obstacles.push(Obstacle::from(wall.to_vec()));
    }
    let is_forwards = |moves: &Vec<Move>| !reversing::is_long(moves);
    let round = leg(&walled, world.frame, LONGEST_DETOUR, &world.counter).await;
    let mut ways = Vec::from_iter(round.filter(is_forwards));
    let beyond = World::new(&walled, world.frame, world.counter.clone())
        .await
        .ok()?;
    // After turning round, or before it, the car passes the wall forwards.
    for (end, legs) in [[&walled, &open], [&open, &walled]].into_iter().enumerate() {
        let mut map = RouteMap::blank(&beyond, 1.0);
        for room in TURNING_ROOM {
            if let Some((_, pose)) = map.open_ground(&beyond, end, room).await {
                let way = by_way_of(world, legs, world.placed(pose)).await;
                ways.extend(way.filter(is_forwards));
                break;
            }
        }
    }
    (ways.into_iter()).min_by(|a, b| world.cost_of(a).total_cmp(&world.cost_of(b)))
}

fn with_share(world: &World, problem: &Problem) -> Problem {
    Problem {
        margin: world.share * problem.margin,
        ..problem.clone()
    }
}

/// To `stop` in the first problem, and from there to the goal in the second.
async fn by_way_of(world: &World, [out, back]: [&Problem; 2], stop: Pose) -> Option<Vec<Move>> {
    let back = Problem {
        start: stop,
        ..back.clone()
    };
    let second = leg(&back, world.frame, LONGEST_DETOUR, &world.counter).await?;
    let first = leg(out, stop, LONGEST_DETOUR, &world.counter).await?;
    let path = polish::rough(world, joined([first, second].concat())).await;
    Some(polish::fine(world, path, world.counter.spent() + POLISH).await)
}
