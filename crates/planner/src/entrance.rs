//! Finds a site's entrance: the first place where the way from the start to the goal narrows.

use super::Search;
use super::gate::{Gate, Gear};
use super::problem::Problem;
use super::route_map::RouteMap;
use super::work::WorkCounter;
use super::world::World;
use glam::DVec2;
use std::rc::Rc;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, wrap_angle};
use tiltyard_geometry::polygon::{Bounds, nearest_on_segment, nearest_pair};

const BUDGET: u64 = 10_000_000;
/// Metres: between the places that are measured, the widest entrance, and how far ahead of the
/// start a gate is at least.
const SPACING: f64 = 0.1;
const WIDEST: f64 = 16.0;
const AHEAD: f64 = 0.5;
/// A narrowing this wide is the road itself if the way later turns off through another.
const ROAD: f64 = 6.0;
/// Two walls face each other if they are this share of a disc between them apart.
const FACING: f64 = 0.98;
/// The way is at least this many times as wide somewhere before an entrance.
const NARROWING: f64 = 1.2;
/// The share of the vehicle's width that is routed, so that an entrance that is too narrow is found.
const SLIMMED: f64 = 0.7;

/// A gate right across the entrance, to be crossed forwards. Where the way never narrows, it lies
/// just ahead of the start.
pub fn entrance(problem: &Problem) -> Gate {
    let mut slim = problem.clone();
    slim.vehicle = slim.vehicle.folded();
    slim.vehicle.width *= SLIMMED;
    let found = Search::of(|counter| find(slim, counter)).advance(BUDGET);
    found.flatten().unwrap_or_else(|| {
        let ahead = problem.start.advanced(AHEAD, 0.0);
        Gate::new(ahead, 2.0 * problem.vehicle.width, Gear::Forward)
    })
}

/// Whether `gate` lies where `entrance` puts it for want of any narrowing.
pub fn is_just_ahead(gate: &Gate, start: Pose) -> bool {
    let offset = gate.pose().to_local(start.position());
    (offset.x + AHEAD).abs() < 0.01
        && offset.y.abs() <= gate.width / 2.0
        && wrap_angle(gate.yaw - start.yaw).abs() < 0.01
}

async fn find(problem: Problem, counter: Rc<WorkCounter>) -> Option<Gate> {
    let world = World::new(&problem, problem.goal, counter).await.ok()?;
    let mut map = RouteMap::blank(&world, 0.0);
    let length = world.body.size().x;
    let mut reach = length;
    while map.flood(&world, 0, reach).await && map.length().is_none() {
        reach += length;
    }
    // It may stand in the entrance already, so the way begins behind it.
    let behind = world.start.to_world(DVec2::NEG_X * length);
    let behind = (world.first_edge(world.start.position(), behind))
        .map_or(behind, |(wall, _)| wall.midpoint(world.start.position()));
    let route = [vec![behind, world.start.position()], map.route()?].concat();
    let points = spaced(&route);
    let around = (0.5 * length / SPACING) as usize;
    let (mut widest, mut narrowest, mut road) = (0.0, None::<(usize, Gate)>, None::<Gate>);
    // Nearer than this, what narrows the way is the bay's own sides.
    let is_on_way = |point: &&DVec2| point.distance(world.body.centre()) > 0.7 * length;
    for (index, &point) in points.iter().take_while(is_on_way).enumerate() {
        let ahead = points[(index + around).min(points.len() - 1)];
        let place = Pose::at(
            point,
            angle_of(ahead - points[index.saturating_sub(around)]),
        );
        let (width, gate) = width_at(&world, place).unwrap_or((WIDEST, None));
        let so_far = narrowest.map_or(widest / NARROWING, |it| it.1.width - 0.02);
        let leaves_road = |gate: &Gate| {
            road.is_none_or(|road| wrap_angle(gate.yaw - road.yaw).abs() > Gate::ASKEW)
        };
        if let Some(gate) = gate.filter(|it| it.width < so_far && leaves_road(it)) {
            narrowest = Some((index, gate));
        }
        widest = width.max(widest);
        if let Some((_, gate)) = narrowest.filter(|it| index > it.0 + around) {
            if gate.width < ROAD || road.is_some() {
                break;
            }
            (narrowest, road) = (None, Some(gate));
        }
        world.counter.pause().await;
    }
    let is_ahead = |gate: &Gate| gate.pose().to_local(world.start.position()).x < -AHEAD / 2.0;
    let found = narrowest.map(|it| it.1).or(road).filter(is_ahead);
    let gate = found.unwrap_or_else(|| across(&world, world.start.advanced(AHEAD, 0.0)));
    let middle = world.placed(gate.pose());
    Some(Gate::new(
        Pose::at(middle.position(), wrap_angle(middle.yaw)),
        gate.width,
        gate.gear,
    ))
}

/// Points on the route, `SPACING` apart or a little less.
fn spaced(route: &[DVec2]) -> Vec<DVec2> {
    let between = |ends: &[DVec2]| {
        let (from, to) = (ends[0], ends[1]);
        let count = (from.distance(to) / SPACING).ceil();
        (0..count as u32).map(move |index| from.lerp(to, f64::from(index) / count))
    };
    route.windows(2).flat_map(between).collect()
}

/// Square to `pose`, as far to each side as the ground is open.
fn across(world: &World, pose: Pose) -> Gate {
    let [left, right] = [1.0, -1.0].map(|side| {
        let end = pose.to_world(DVec2::Y * side * WIDEST / 2.0);
        (world.first_edge(pose.position(), end)).map_or(end, |(point, _)| point)
    });
    Gate::new(
        Pose::at(left.midpoint(right), pose.yaw),
        left.distance(right),
        Gear::Forward,
    )
}

/// How wide the ground is at `place`: the diameter of the largest free disc over it that touches
/// the nearest wall. With it comes a gate, if the disc lies between two walls that face each other
/// and the way leads between them.
fn width_at(world: &World, place: Pose) -> Option<(f64, Option<Gate>)> {
    let (near, near_edge) = nearest(world, place.position(), WIDEST / 2.0)?;
    let outward = (place.position() - near).try_normalize()?;
    let (mut radius, mut other) = (WIDEST / 2.0, None);
    while let Some((far, edge)) = nearest(world, near + outward * radius, radius - 1e-3) {
        radius = near.distance_squared(far) / (2.0 * outward.dot(far - near));
        other = Some((far, edge));
    }
    let (far, far_edge) = other?;
    let (a, b) = nearest_pair(&near_edge, &far_edge);
    let middle = Pose::at(near.midpoint(far), angle_of((b - a).perp()));
    let gate = Gate::new(middle, a.distance(b), Gear::Forward);
    let is_along = |gate: &Gate| gate.pose().heading().dot(place.heading()) > 0.5;
    let gate = [gate, gate.turned_round()].into_iter().find(is_along);
    Some((
        2.0 * radius,
        gate.filter(|it| it.width > FACING * 2.0 * radius),
    ))
}

/// The nearest point of any edge that is nearer than `most`, and that edge's ends.
fn nearest(world: &World, point: DVec2, mut most: f64) -> Option<(DVec2, [DVec2; 2])> {
    let mut best = None;
    let area = Bounds::new(point, point).padded(most);
    let work = world.edges.each_near(area, |edge| {
        let foot = nearest_on_segment(point, edge.from, edge.to);
        if foot.distance(point) < most {
            (most, best) = (foot.distance(point), Some((foot, [edge.from, edge.to])));
        }
    });
    world.counter.charge(work / 4);
    best
}
