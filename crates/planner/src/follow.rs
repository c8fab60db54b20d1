//! Follows a route with few, long moves: the cheapest chain of forward links between its stations.

use super::cost::{LEAST_MOVE, SHORT};
use super::plan::{Move, joined, length_of};
use super::reeds_shepp::{Word, each_word};
use super::route::{Route, SPACING};
use super::world::World;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{tan, wrap_angle};

/// What these cost, in metres of driving: a move, an arc that is not at full lock, a square metre
/// out of the lane, and a link that passes anything by less than `ROOM` metres beyond the margin.
const MOVE: f64 = 2.0;
const PART_LOCK: f64 = 1.0;
const STRAYING: f64 = 1.5;
const NEAR_MISS: f64 = 4.0;
const ROOM: f64 = 0.3;
/// A move of fewer metres than this costs up to twice as much.
const BRIEF: f64 = 1.0;
/// Where the route is straight for so many stations either way, only each so many is used.
const SPARSE: usize = 4;
/// A link may begin at any of so many poses back, and beyond them at ever fewer.
const LOOK_BACK: usize = 16;
/// After so many stations that no link reaches, the way is taken to be blocked.
const BLOCKED: usize = 12;
/// A link that is shorter than this share of the lane has left it to cut across.
const LEAST_SHARE: f64 = 0.8;
/// So many joints of the manoeuvre may be driven to directly.
const JOINTS: usize = 3;

/// A pose that the path may pass through, and the best way there.
struct Node {
    pose: Pose,
    /// The station that it is at, or that comes last before it.
    station: usize,
    cost: f64,
    from: usize,
    moves: Vec<Move>,
}

/// How far a route could be followed.
pub(super) struct Followed {
    pub moves: Vec<Move>,
    /// The last station that the car can get to, unless it got all the way.
    pub stuck_at: Option<usize>,
}

/// From `pose`, which is at the station `first` or else at the start, to the station `last`, and
/// on by `manoeuvre`. A path that gets stuck ends `room` stations earlier, to leave a way round.
pub(super) async fn follow(
    world: &mut World,
    route: &Route,
    (pose, first): (Pose, Option<usize>),
    (last, manoeuvre): (usize, &[Move]),
    room: usize,
) -> Followed {
    let mut chain = Chain {
        world,
        route,
        lead_in: first.map_or(route.lead_in, |_| 0.0),
        nodes: vec![Node {
            pose,
            station: first.unwrap_or(0),
            cost: 0.0,
            from: 0,
            moves: Vec::new(),
        }],
    };
    for station in first.map_or(0, |it| it + 1)..=last {
        if station > chain.last().station + BLOCKED {
            break;
        }
        if station == last || station.is_multiple_of(SPARSE) || !route.is_straight(station, SPARSE)
        {
            chain
                .reach(route.stations[station].pose, station, None)
                .await;
        }
    }
    let reached = chain.last().station;
    if reached < last || chain.nodes.len() == 1 && first != Some(last) {
        let end = (chain.nodes.iter()).rposition(|node| node.station + room <= reached);
        return Followed {
            moves: chain.moves_to(end.unwrap_or(0)),
            stuck_at: Some(reached),
        };
    }
    // The last two moves are left alone, since they were chosen for how they enter the bay.
    let forwards = manoeuvre.iter().take_while(|step| step.length > 0.0);
    let joints = (forwards.count().min(JOINTS)).min(manoeuvre.len().saturating_sub(2));
    for &step in &manoeuvre[..joints] {
        chain
            .reach(step.after(chain.last().pose), last, Some(step))
            .await;
    }
    let moves = chain.moves_to(chain.nodes.len() - 1);
    Followed {
        moves: joined([&moves, &manoeuvre[joints..]].concat()),
        stuck_at: None,
    }
}

struct Chain<'a> {
    world: &'a mut World,
    route: &'a Route,
    /// Metres from the first node to its station.
    lead_in: f64,
    /// Only those that can be reached.
    nodes: Vec<Node>,
}

impl Chain<'_> {
    fn last(&self) -> &Node {
        &self.nodes[self.nodes.len() - 1]
    }

    fn moves_to(&self, mut index: usize) -> Vec<Move> {
        let mut backwards = Vec::new();
        while index != 0 {
            backwards.extend(self.nodes[index].moves.iter().rev());
            index = self.nodes[index].from;
        }
        joined(backwards.into_iter().rev())
    }

    /// Adds a node if there is a way to it. `known` is a clear one from the last node.
    async fn reach(&mut self, pose: Pose, station: usize, known: Option<Move>) {
        let count = self.nodes.len();
        let mut best = Node {
            pose,
            station,
            cost: f64::INFINITY,
            from: count - 1,
            moves: known.into_iter().collect(),
        };
        if known.is_some() {
            let cost = self.cost_of(best.from, &best.moves);
            best.cost = self.with_surroundings(best.from, &best.moves, cost, f64::INFINITY, true);
        }
        let far = (0..16).filter_map(|doublings| count.checked_sub((2 * LOOK_BACK) << doublings));
        let mut links: Vec<(f64, usize, Vec<Move>)> = Vec::new();
        for from in far.chain(count.saturating_sub(LOOK_BACK)..count) {
            let node = &self.nodes[from];
            let lead_in = if from == 0 { self.lead_in } else { 0.0 };
            let by_lane = SPACING * (station - node.station) as f64 + lead_in;
            let direct = node.pose.position().distance(pose.position());
            let longest = 1.2 * by_lane.max(direct) + self.world.radius;
            for moves in forward_links(node.pose, pose, self.world.radius, longest) {
                if length_of(&moves) < LEAST_SHARE * (by_lane - lead_in) - self.world.radius {
                    continue;
                }
                let cost = self.cost_of(from, &moves);
                let rank = links.partition_point(|link| link.0 <= cost);
                links.insert(rank, (cost, from, moves));
            }
            self.world.counter.charge(60);
        }
        for (cost, from, moves) in links {
            if cost >= best.cost {
                break;
            }
            let cost = self.with_surroundings(from, &moves, cost, best.cost, false);
            if cost < best.cost {
                (best.cost, best.from, best.moves) = (cost, from, moves);
            }
            self.world.counter.pause().await;
        }
        if best.cost.is_finite() {
            self.nodes.push(best);
        }
        self.world.counter.pause().await;
    }

    /// Of the way to the end of `moves`, wherever they lead.
    fn cost_of(&self, from: usize, moves: &[Move]) -> f64 {
        let node = &self.nodes[from];
        let mut steering = node.moves.last().map(|step| step.curvature);
        let mut cost = node.cost + length_of(moves);
        for step in moves {
            if steering.replace(step.curvature) != Some(step.curvature) {
                let is_usual = self.world.curvatures().contains(&step.curvature);
                let brevity = (1.0 - step.length / BRIEF).max(0.0);
                cost += MOVE * (1.0 + brevity) + if is_usual { 0.0 } else { PART_LOCK };
            }
        }
        cost
    }

    /// `cost` with straying and near misses; infinite if that is over `limit` or the way is not clear.
    fn with_surroundings(
        &mut self,
        from: usize,
        moves: &[Move],
        cost: f64,
        limit: f64,
        is_clear: bool,
    ) -> f64 {
        let (node, world) = (&self.nodes[from], &mut *self.world);
        let (near, enough) = ((node.pose, node.station), (limit - cost) / STRAYING);
        let width = world.body.size().y;
        // A car that starts outside the lane needs some way to get into it.
        let is_outside = from == 0 && self.lead_in > width;
        let excused = if is_outside {
            self.lead_in + 2.0 * world.radius
        } else {
            0.0
        };
        let straying = (self.route).straying(near, moves, width, excused, enough);
        world.counter.charge(length_of(moves) as usize);
        if straying >= enough || !(is_clear || world.is_clear(node.pose, moves)) {
            return f64::INFINITY;
        }
        let share = world.share;
        world.share += ROOM / world.asked_margin.max(0.01);
        let has_room = world.is_clear(node.pose, moves);
        world.share = share;
        cost + STRAYING * straying + if has_room { 0.0 } else { NEAR_MISS }
    }
}

/// Ways forwards that have no move too short to drive: round one bend, or by two arcs and a straight.
fn forward_links(from: Pose, to: Pose, radius: f64, longest: f64) -> Vec<Vec<Move>> {
    let mut links: Vec<Vec<Move>> = Vec::new();
    let mut offer = |moves: &[Move]| {
        let moves = joined(moves.iter().copied());
        if moves.iter().all(|step| step.length >= LEAST_MOVE)
            && length_of(&moves) <= longest
            && !links.contains(&moves)
        {
            links.push(moves);
        }
    };
    offer(&bend(from, to, radius));
    let is_forwards = |word: &Word| word.iter().all(|step| step.length >= 0.0);
    let mut slight = None;
    each_word(from, to, radius, longest, |word, _| {
        if is_forwards(word) {
            offer(word);
            let arcs = [word[0].length, word[4].length];
            if arcs[0].min(arcs[1]) > 1e-8 && arcs[0].max(arcs[1]) < 4.0 * SHORT {
                slight = Some(arcs[0].min(arcs[1])).filter(|&least| least < LEAST_MOVE);
            }
        }
        longest
    });
    // A slight turn is driven with less lock.
    if let Some(least) = slight.filter(|least| *least > 1e-4) {
        each_word(from, to, radius * SHORT / least, longest, |word, _| {
            if word[0].length.max(word[4].length) < 2.0 * BRIEF {
                offer(word);
            }
            longest
        });
    }
    links.retain(|moves| !moves.is_empty());
    links
}

/// Straight on, round the corner where the two poses' lines cross, and straight on again.
/// If there is no such way, a length is negative.
fn bend(from: Pose, to: Pose, radius: f64) -> [Move; 3] {
    let (end, turn) = (from.to_local(to.position()), wrap_angle(to.yaw - from.yaw));
    if !(1e-4..3.0).contains(&turn.abs()) {
        return [Move::new(-1.0, 0.0); 3];
    }
    let heading = Pose::new(0.0, 0.0, turn).heading();
    let after_corner = end.y / heading.y;
    let to_corner = end.x - after_corner * heading.x;
    let radius = radius.max(SHORT / turn.abs());
    let tangent = radius * tan(0.5 * turn.abs());
    [
        Move::new(to_corner - tangent, 0.0),
        Move::new(radius * turn.abs(), (1.0 / radius).copysign(turn)),
        Move::new(after_corner - tangent, 0.0),
    ]
}
