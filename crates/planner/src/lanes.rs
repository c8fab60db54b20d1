//! Finds the shortest route by a lot's lanes, from where the car joins them to where it leaves them.

use super::queue::PriorityQueue;
use super::route::{Route, Stretch};
use super::route_map::RouteMap;
use super::world::World;
use glam::DVec2;
use std::f64::consts::PI;
use std::ops::Range;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::polygon::{Bounds, nearest_on_segment, nearest_pair};

/// In car lengths: a car this near to the goal is manoeuvring already, and needs no lane.
const MANOEUVRING: f64 = 2.7;
/// A lane may be joined or left at so many metres further from an end than the nearest one is.
const FURTHER: f64 = 6.0;
/// The cosine of the angle within which two directions are alike.
const ALONG: f64 = 0.9;
/// What these cost, in metres of lane: a metre off the lanes, and a right-angled turn.
const OFF_LANE: f64 = 3.0;
const TURN: f64 = 5.0;
/// Any way round the block is better than going back to a lane, or than turning round for one.
const AWKWARD: f64 = 5000.0;
/// Where lanes do not connect, the car may cross so many metres from one to another, at this cost.
const CROSSING: (f64, f64) = (8.0, 50.0);
/// So many ways onto a short link are tried, and a hairpin is looked for so many links back.
const ARRIVALS: u32 = 4;
const HAIRPIN_LINKS: usize = 24;
/// These bound memory: the ways onto links that are kept, and the metres of a route.
const MAX_VISITS: usize = 400_000;
const MAX_LENGTH: f64 = 50_000.0;

/// A point on the centre line of a lane.
#[derive(Clone, Debug)]
pub struct LanePoint {
    pub position: DVec2,
    pub width: f64,
    /// The places in the list of those that a car may drive on to.
    pub next: Vec<usize>,
}

/// A straight piece of lane, in the goal's frame.
struct Link {
    from: DVec2,
    direction: DVec2,
    length: f64,
    width: f64,
    onward: Range<usize>,
}

impl Link {
    fn point(&self, at: f64) -> DVec2 {
        self.from + self.direction * at
    }

    fn at(&self, point: DVec2) -> f64 {
        self.direction.dot(point - self.from)
    }
}

/// So many metres along a link.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub link: usize,
    pub at: f64,
}

/// A place where the car may join the lanes, or leave them.
#[derive(Clone, Copy)]
struct Join {
    place: Place,
    /// Metres from the start, or to the goal, round the obstacles.
    distance: f64,
    cost: f64,
}

/// A way onto a link.
#[derive(Clone, Copy)]
struct Visit {
    place: Place,
    cost: f64,
    from: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    /// So many metres away.
    Start(f64),
    /// An earlier visit, whose link was left so many metres along.
    Visit(usize, f64),
}

pub(super) struct Lanes {
    links: Vec<Link>,
    entries: Vec<Join>,
    exits: Vec<Join>,
    /// Where the car cannot get by.
    pub closed: Vec<Place>,
}

impl Lanes {
    /// `None` if the goal is nearer than the lanes are, or so near that the car is manoeuvring.
    /// The car may end in any of `goals`.
    pub async fn new(world: &World, points: &[LanePoint], goals: &[Pose]) -> Option<Self> {
        let mut lanes = Self {
            links: links(world, points).await,
            entries: Vec::new(),
            exits: Vec::new(),
            closed: Vec::new(),
        };
        let mut map = RouteMap::blank(world, 0.0);
        let entries = lanes.joins(world, &mut map, 0).await?;
        let exits = lanes.joins(world, &mut map, 1).await?;
        let unturned = |goal: &Pose| direction(goal.yaw - world.frame.yaw);
        let headings: Vec<DVec2> = goals.iter().map(unturned).collect();
        let mut direct = nearest(&entries) + nearest(&exits);
        let is_in_lane = lanes.is_driving_in_lane(world.start, &entries);
        let is_opposed = |goal: &DVec2| goal.dot(world.start.heading()) < -ALONG;
        // However near a space on the other side of the road is, nobody turns across the road for it.
        if !(is_in_lane && headings.iter().all(is_opposed)) {
            direct = direct.max(MANOEUVRING * world.body.size().x);
        }
        if map.ends[0].distance(map.ends[1]) < direct {
            map.flood(world, 1, direct).await;
            if map.length().is_some_and(|it| it < direct) {
                return None;
            }
        }
        lanes.entries = lanes.priced_entries(world.start, entries, is_in_lane);
        lanes.exits = lanes.priced_exits(exits, map.ends[1], &headings);
        Some(lanes)
    }

    /// The places, a metre apart, that are about the nearest to the start (`end` 0) or the goal (1).
    async fn joins(&self, world: &World, map: &mut RouteMap, end: usize) -> Option<Vec<Join>> {
        let (centre, mut reach) = (map.ends[end], FURTHER);
        loop {
            let has_more = map.flood(world, end, reach).await;
            let mut joins = Vec::new();
            for (index, link) in self.links.iter().enumerate() {
                let foot = nearest_on_segment(centre, link.from, link.point(link.length));
                if foot.distance(centre) <= reach && link.length > 0.0 {
                    let (middle, count) = (link.at(foot), reach.min(link.length) as i32);
                    let places = (-count..=count).map(|step| middle + f64::from(step));
                    for at in places.filter(|at| (-1e-6..=link.length + 1e-6).contains(at)) {
                        joins.extend(map.way_to(end, link.point(at)).map(|distance| Join {
                            place: Place { link: index, at },
                            distance,
                            cost: OFF_LANE * distance,
                        }));
                    }
                    world.counter.charge(16 * count as usize);
                }
                world.counter.charge(1);
                world.counter.pause().await;
            }
            let furthest = nearest(&joins) + FURTHER;
            if furthest <= reach + 1.0 || !has_more {
                joins.retain(|join| join.distance <= furthest);
                return (!joins.is_empty()).then_some(joins);
            }
            reach = furthest.min(2.0 * reach);
        }
    }

    fn is_driving_in_lane(&self, start: Pose, entries: &[Join]) -> bool {
        let heading = start.heading();
        entries.iter().any(|entry| {
            let link = &self.links[entry.place.link];
            entry.distance < 0.5 * link.width && link.direction.dot(heading) > ALONG
        })
    }

    fn priced_entries(&self, start: Pose, mut entries: Vec<Join>, is_in_lane: bool) -> Vec<Join> {
        let least = nearest(&entries);
        // From further off, the car can turn on its way to the lane.
        let is_near = least < FURTHER;
        let heading = start.heading();
        for entry in &mut entries {
            let link = &self.links[entry.place.link];
            let offset = link.point(entry.place.at) - start.position();
            let faults = [
                link.direction.dot(offset) < -1.0 && entry.distance > least + 0.5,
                is_near && heading.dot(offset) < -1.0 && entry.distance > least + 0.5,
                is_near && heading.dot(link.direction) < -0.5,
                is_in_lane && heading.dot(link.direction) < ALONG,
            ];
            entry.cost += awkwardness(&faults) + TURN * (1.0 - heading.dot(link.direction));
        }
        entries
    }

    fn priced_exits(&self, mut exits: Vec<Join>, goal: DVec2, headings: &[DVec2]) -> Vec<Join> {
        let least = nearest(&exits);
        for exit in &mut exits {
            let link = &self.links[exit.place.link];
            let offset = goal - link.point(exit.place.at);
            // A space at the roadside is entered from the lane beside it, facing the same way.
            let is_roadside = least < FURTHER && link.direction.x.abs() > ALONG;
            let faults = [
                link.direction.dot(offset) < -1.0 && exit.distance > least + 0.5,
                is_roadside && exit.distance > least + 2.0,
                is_roadside && headings.iter().all(|it| it.dot(link.direction) < 0.0),
            ];
            exit.cost += awkwardness(&faults) + if faults[2] { AWKWARD } else { 0.0 };
        }
        exits
    }

    /// Crosses between lanes only if they do not connect.
    pub async fn route(&self, world: &World) -> Option<Route> {
        for may_cross in [false, true] {
            if let Some(route) = self.shortest(world, may_cross).await {
                return Some(route);
            }
        }
        None
    }

    /// Dijkstra's method over the links.
    async fn shortest(&self, world: &World, may_cross: bool) -> Option<Route> {
        let mut visits: Vec<Visit> = Vec::new();
        let mut open = PriorityQueue::default();
        let mut fresh: Vec<Visit> = (self.entries.iter())
            .map(|entry| Visit {
                place: entry.place,
                cost: entry.cost,
                from: Origin::Start(entry.distance),
            })
            .collect();
        // Each link has been driven from here on.
        let mut earliest = vec![f64::INFINITY; self.links.len()];
        let mut arrivals = vec![0; self.links.len()];
        let mut best: Option<(f64, usize, f64)> = None;
        while visits.len() < MAX_VISITS {
            world.counter.charge(4 + 8 * fresh.len());
            world.counter.pause().await;
            for visit in fresh.drain(..) {
                open.push((100.0 * visit.cost) as u32, visits.len());
                visits.push(visit);
            }
            let Some((_, index)) = open.pop() else { break };
            let Visit { place, cost, .. } = visits[index];
            if best.is_some_and(|(least, ..)| least <= cost) {
                break;
            }
            let link = &self.links[place.link];
            let is_ahead = |other: &Place| other.link == place.link && other.at >= place.at - 1e-6;
            let closure = (self.closed.iter().filter(|it| is_ahead(it)))
                .fold(f64::INFINITY, |first, it| first.min(it.at));
            if place.at >= earliest[place.link] {
                continue;
            }
            // Whether the turn at the end of a short link is too tight depends on the way to it.
            arrivals[place.link] += 1;
            if closure.is_infinite()
                && (link.length > PI * world.radius || arrivals[place.link] >= ARRIVALS)
            {
                earliest[place.link] = place.at;
            }
            world.counter.charge(self.exits.len() / 4);
            for exit in (self.exits.iter()).filter(|it| is_ahead(&it.place)) {
                let total = cost + exit.place.at - place.at + exit.cost;
                if exit.place.at < closure && best.is_none_or(|(least, ..)| total < least) {
                    best = Some((total, index, exit.place.at));
                }
            }
            let mut leave = |left: f64, to: Place, extra: f64| {
                let turn = 1.0 - link.direction.dot(self.links[to.link].direction);
                if to.at < earliest[to.link] && left < closure {
                    let extra =
                        extra + awkwardness(&[self.is_hairpin(world, &visits, index, left, to)]);
                    fresh.push(Visit {
                        place: to,
                        cost: cost + (left - place.at).max(0.0) + TURN * turn + extra,
                        from: Origin::Visit(index, left),
                    });
                }
            };
            for next in link.onward.clone() {
                leave(
                    link.length,
                    Place {
                        link: next,
                        at: 0.0,
                    },
                    0.0,
                );
            }
            if may_cross {
                let rest = [link.point(place.at), link.point(link.length.min(closure))];
                let around = Bounds::around(&rest).padded(CROSSING.0);
                for (next, other) in self.links.iter().enumerate() {
                    let ends = [other.from, other.point(other.length)];
                    if next == place.link || !around.overlaps_box_of(ends[0], ends[1]) {
                        continue;
                    }
                    let (here, there) = nearest_pair(&rest, &ends);
                    if here.distance(there) <= CROSSING.0 {
                        let at = other.at(there);
                        let extra = CROSSING.1 + OFF_LANE * here.distance(there);
                        leave(link.at(here), Place { link: next, at }, extra);
                    }
                    world.counter.charge(8);
                }
                world.counter.charge(self.links.len() / 4);
            }
        }
        best = best.filter(|(cost, ..)| *cost < MAX_LENGTH);
        best.map(|(_, last, left)| self.traced(&visits, last, left))
    }

    /// Whether going on to `to` turns back on the way so far more tightly than the car can turn.
    fn is_hairpin(
        &self,
        world: &World,
        visits: &[Visit],
        mut index: usize,
        mut left: f64,
        to: Place,
    ) -> bool {
        let (next, mut back) = (&self.links[to.link], 0.0);
        for _ in 0..HAIRPIN_LINKS {
            let Visit { place, from, .. } = visits[index];
            let link = &self.links[place.link];
            world.counter.charge(1);
            if link.direction.dot(next.direction) < -ALONG {
                return link.point(left).distance(next.point(to.at)) < 1.5 * world.radius;
            }
            back += left - place.at;
            match from {
                Origin::Visit(before, at) if back < PI * world.radius => {
                    (index, left) = (before, at)
                }
                _ => break,
            }
        }
        false
    }

    fn traced(&self, visits: &[Visit], mut index: usize, mut left: f64) -> Route {
        let mut stretches = Vec::new();
        loop {
            let Visit { place, from, .. } = visits[index];
            let link = &self.links[place.link];
            stretches.push(Stretch {
                place,
                from: link.point(place.at),
                to: link.point(left),
                width: link.width,
            });
            match from {
                Origin::Visit(before, at) => (index, left) = (before, at),
                Origin::Start(distance) => {
                    stretches.reverse();
                    return Route::new(stretches, distance);
                }
            }
        }
    }
}

async fn links(world: &World, points: &[LanePoint]) -> Vec<Link> {
    let mut firsts = vec![0];
    for (index, point) in points.iter().enumerate() {
        firsts.push(firsts[index] + point.next.len());
    }
    let mut links = Vec::new();
    for point in points {
        let from = world.frame.to_local(point.position);
        for &next in &point.next {
            let along = world.frame.to_local(points[next].position) - from;
            links.push(Link {
                from,
                direction: along.normalize_or_zero(),
                length: along.length(),
                width: point.width.min(points[next].width),
                onward: firsts[next]..firsts[next + 1],
            });
        }
        world.counter.charge(2 + 3 * point.next.len());
        world.counter.pause().await;
    }
    links
}

fn nearest(joins: &[Join]) -> f64 {
    (joins.iter()).fold(f64::INFINITY, |least, join| least.min(join.distance))
}

fn awkwardness(faults: &[bool]) -> f64 {
    AWKWARD * faults.iter().filter(|&&fault| fault).count() as f64
}
