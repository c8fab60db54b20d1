//! Holds the car and the obstacles in the goal's frame, and says whether a path is clear.

use super::cost;
use super::edges::{Edge, EdgeTree};
use super::gate::Gate;
use super::plan::{Move, NoPlan};
use super::problem::{Obstacle, Problem};
use super::reeds_shepp::{Word, each_word};
use super::reversing::Reversing;
use super::sweep::{LocalEdge, MarginSweep};
use super::trailer::GateEnd;
use super::work::WorkCounter;
use glam::DVec2;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{direction, wrap_angle};
use tiltyard_geometry::polygon::{Bounds, contains, crossing, edges, gap};
use tiltyard_vehicle::parts::{Height, Parts};

/// Kept on top of any margin, so that a path is still clear after its numbers are rounded.
pub(super) const ROUNDING_MARGIN: f64 = 6e-4;
/// Tightening aims this far outside the margin, since it only approaches its aim.
pub(super) const SLACK: f64 = 8e-4;
/// The most that one `MarginSweep` turns, in radians.
pub(super) const MAX_TURN: f64 = 0.8;

/// What a leg of a journey must heed at its ends, besides their poses.
#[derive(Clone, Default)]
pub(super) struct Ends {
    /// The gear before the start and the gear after the goal; 0 where the car stops anyway.
    pub gears: [f64; 2],
    /// Poses that would do for the goal, each with what it costs more.
    pub other_goals: Vec<(Pose, f64)>,
    /// Where a vehicle with a trailer ends, in place of a goal.
    pub trailer_gate: Option<GateEnd>,
}

pub(super) struct World {
    pub counter: Rc<WorkCounter>,
    pub body: Bounds,
    pub parts: Parts,
    pub radius: f64,
    /// The goal, as the problem gave it.
    pub frame: Pose,
    pub start: Pose,
    pub edges: EdgeTree,
    pub asked_margin: f64,
    /// How much of the asked margin a path must keep.
    pub share: f64,
    /// What long reversing costs.
    pub reversing: Reversing,
    pub avoids_stubs: bool,
    pub ends: Ends,
    pub closed: Option<Gate>,
    nearby: RefCell<Vec<LocalEdge>>,
}

impl World {
    pub const GOAL: Pose = Pose::new(0.0, 0.0, 0.0);
    /// How many margins a driver likes to leave in passing.
    pub const PASSING_MARGINS: f64 = 5.0;

    pub async fn new(
        problem: &Problem,
        goal: Pose,
        counter: Rc<WorkCounter>,
    ) -> Result<Self, NoPlan> {
        let vehicle = problem.vehicle;
        let unturn = direction(-goal.yaw);
        let local = |point: DVec2| unturn.rotate(point - goal.position());
        let turn = wrap_angle(problem.start.yaw - goal.yaw);
        let start = Pose::at(local(problem.start.position()), turn);
        let mut parts = vehicle.parts();
        parts.wheels =
            (parts.wheels).filter(|_| problem.obstacles.iter().any(|it| it.height == Height::Low));
        // Each unit at each end: which end, its parts, and the ground near them.
        let mut units = Vec::new();
        for (end, pose) in [start, Self::GOAL].into_iter().enumerate() {
            let towed =
                (vehicle.trailer).map(|it| (it.parts(), it.pose(pose, problem.hitch_angles[end])));
            for (parts, pose) in [(parts, pose)].into_iter().chain(towed) {
                let corners = parts.bounds().corners().map(|corner| pose.to_world(corner));
                let surroundings = Bounds::around(&corners).padded(2.0 * problem.margin + 0.1);
                units.push((end, parts.at(pose), surroundings));
            }
        }

        let fence =
            (!problem.boundary.is_empty()).then(|| Obstacle::from(problem.boundary.clone()));
        let mut all: Vec<Edge> = Vec::new();
        let mut blocked = [false; 2];
        for (index, obstacle) in problem.obstacles.iter().chain(&fence).enumerate() {
            let Obstacle {
                ref polygon,
                height,
            } = *obstacle;
            let mut polygon: Vec<DVec2> = polygon.iter().map(|&point| local(point)).collect();
            polygon.dedup();
            let is_fence = index == problem.obstacles.len();
            for &(end, ref shapes, _) in &units {
                blocked[end] |= shapes
                    .meeting(height)
                    .any(|it| contains(&polygon, it[0]) != is_fence);
            }
            // A wall of two points has one edge, not two.
            let count = if polygon.len() == 2 { 1 } else { polygon.len() };
            for (from, to) in edges(&polygon).take(count) {
                let end_clearance = f64::INFINITY;
                let mut edge = Edge {
                    from,
                    to,
                    height,
                    end_clearance,
                    guards_end: true,
                };
                for &(end, ref shapes, _) in
                    units.iter().filter(|it| it.2.overlaps_box_of(from, to))
                {
                    let end_clearance = shapes.gap(&[from, to], height);
                    blocked[end] |= end_clearance < 1e-9;
                    edge.end_clearance = edge.end_clearance.min(end_clearance);
                    counter.charge(20);
                }
                if let Some(last) = all
                    .last_mut()
                    .filter(|last| (last.to, last.height) == (from, height))
                {
                    last.guards_end = edge.end_clearance < last.end_clearance;
                }
                all.push(edge);
                counter.charge(3);
                counter.pause().await;
            }
        }
        match blocked {
            [true, _] => return Err(NoPlan::StartBlocked),
            [_, true] => return Err(NoPlan::GoalBlocked),
            _ => {}
        }
        let mut world = Self {
            edges: EdgeTree::new(all, &counter).await,
            counter,
            body: parts.body,
            parts,
            radius: vehicle.least_radius(),
            frame: goal,
            start,
            asked_margin: problem.margin,
            share: 1.0,
            reversing: Reversing::default(),
            avoids_stubs: false,
            ends: Ends::default(),
            closed: None,
            nearby: RefCell::default(),
        };
        world.closed = problem.closed.map(|line| world.to_the_walls(line));
        Ok(world)
    }

    /// In this frame, and lengthened to any wall that is within the car's width of an end.
    fn to_the_walls(&self, line: Gate) -> Gate {
        let middle = self.local(line.pose());
        let [right, left] = [-1.0, 1.0].map(|side| {
            let beyond =
                |metres: f64| middle.to_world(DVec2::Y * side * (line.width / 2.0 + metres));
            let wall = self.first_edge(beyond(0.0), beyond(self.body.size().y));
            wall.map_or(beyond(0.0), |(point, _)| point)
        });
        let middle = Pose::at(right.midpoint(left), middle.yaw);
        Gate::new(middle, right.distance(left), line.gear)
    }

    /// A pose of this frame, as the problem would give it.
    pub fn placed(&self, pose: Pose) -> Pose {
        Pose::at(
            self.frame.to_world(pose.position()),
            self.frame.yaw + pose.yaw,
        )
    }

    /// A pose of the problem, in this frame.
    pub fn local(&self, pose: Pose) -> Pose {
        let yaw = wrap_angle(pose.yaw - self.frame.yaw);
        Pose::at(self.frame.to_local(pose.position()), yaw)
    }

    /// Stands for the move before the start (`end` 0) or after the goal (1), which steers like no other.
    pub fn beyond(&self, end: usize) -> Move {
        match self.ends.gears[end] {
            0.0 => Move::default(),
            gear => Move::new(gear, f64::INFINITY),
        }
    }

    /// The radius of a disc inside the part of the car that everything stops, and how far ahead of
    /// the rear axle its centre is.
    pub fn disc(&self) -> (f64, f64) {
        let core = self.parts.wheels.unwrap_or(self.body);
        let radius = core.size().min_element() / 2.0;
        let offset = 0.0_f64.max(core.min.x + radius).min(core.max.x - radius);
        (radius, offset)
    }

    /// Holds both ends, the obstacles up to `detour` metres from them, and room to turn outside those.
    pub fn ground(&self, detour: f64) -> Bounds {
        let ends = Bounds::around(&[self.start.position(), DVec2::ZERO]);
        let others = self.ends.other_goals.iter();
        let ends = others.fold(ends, |all, it| all.including(self.local(it.0).position()));
        let (all, most) = (ends.union(self.edges.bounds()), ends.padded(detour));
        Bounds::new(all.min.max(most.min), all.max.min(most.max))
            .padded(2.0 * (self.radius + self.body.size().x))
    }

    pub fn cost_of(&self, moves: &[Move]) -> f64 {
        let joint = |end: usize, own: Option<&Move>| {
            own.map_or(0.0, |&it| cost::between(self.beyond(end), it))
        };
        let joints = joint(0, moves.first()) + joint(1, moves.last());
        cost::of_path(moves) + self.extra_cost(self.reversing, moves) + joints
    }

    fn extra_cost(&self, reversing: Reversing, moves: &[Move]) -> f64 {
        let stubs = if self.avoids_stubs {
            cost::stubs(moves)
        } else {
            0
        };
        reversing.cost_of(moves) + cost::STUB * stubs as f64
    }

    pub fn curvatures(&self) -> [f64; 3] {
        [0.0, 1.0 / self.radius, -1.0 / self.radius]
    }

    /// An edge that is nearer than the margin at the start or the goal gets a margin to suit,
    /// and the other edges keep theirs.
    fn margin_of(&self, edge: &Edge) -> f64 {
        (self.share * self.asked_margin.min(edge.end_clearance) + ROUNDING_MARGIN)
            .min(0.998 * edge.end_clearance)
    }

    /// What tightening aims to keep from an edge, for a `share` of the asked margin.
    pub fn target_gap(&self, edge: &Edge, share: f64) -> f64 {
        (share * self.asked_margin.min(edge.end_clearance) + ROUNDING_MARGIN + SLACK)
            .min(0.9999 * edge.end_clearance)
    }

    /// What it prefers to keep at `point` of an edge: the whole margin, or once it has that,
    /// more where the car is only passing by.
    pub fn preferred_gap(&self, edge: &Edge, point: DVec2) -> f64 {
        let ends =
            [self.start, Self::GOAL].map(|end| end.to_world(self.body.centre()).distance(point));
        let passing = (ends[0].min(ends[1]) / self.body.size().x - 1.0).clamp(0.0, 1.0);
        let extra = if self.share < 1.0 {
            0.0
        } else {
            passing * (Self::PASSING_MARGINS - 1.0)
        };
        self.target_gap(edge, 1.0) + extra * self.asked_margin
    }

    pub fn sweep(&self, step: Move) -> MarginSweep {
        MarginSweep::new(
            &self.parts,
            step,
            self.share * self.asked_margin + ROUNDING_MARGIN,
        )
    }

    /// Visits the edges that may reach into `area` of the frame of `pose`, with their ends in that frame.
    pub fn each_local_edge(
        &self,
        pose: Pose,
        area: Bounds,
        mut visit: impl FnMut(&Edge, DVec2, DVec2),
    ) {
        let heading = pose.heading();
        let centre = pose.position() + heading.rotate(area.centre());
        let half = area.size() * 0.5;
        let extent = heading.abs() * half.x + heading.perp().abs() * half.y;
        let unturn = DVec2::new(heading.x, -heading.y);
        let outer = Bounds::new(centre - extent, centre + extent);
        let work = self.edges.each_near(outer, |edge| {
            let from = unturn.rotate(edge.from - pose.position());
            let to = unturn.rotate(edge.to - pose.position());
            let across = (to - from).perp();
            if area.overlaps_box_of(from, to)
                && across.dot(area.centre() - from).abs() <= across.abs().dot(half)
            {
                visit(edge, from, to);
            }
        });
        self.counter.charge(work + 3);
    }

    /// Where the line from one point to another first meets an edge, and that edge's ends.
    pub fn first_edge(&self, from: DVec2, to: DVec2) -> Option<(DVec2, [DVec2; 2])> {
        let mut first = None;
        let mut end = to;
        let work = self.edges.each_near(Bounds::around(&[from, to]), |edge| {
            if let Some(point) = crossing((from, end), (edge.from, edge.to)) {
                (end, first) = (point, Some((point, [edge.from, edge.to])));
            }
        });
        self.counter.charge(work + 3);
        first
    }

    pub fn nearby(&self, pose: Pose, area: Bounds) -> RefMut<'_, Vec<LocalEdge>> {
        let mut nearby = self.nearby.borrow_mut();
        nearby.clear();
        self.each_local_edge(pose, area, |edge, from, to| {
            let margin = self.margin_of(edge);
            nearby.push(LocalEdge {
                from,
                to,
                height: edge.height,
                margin,
                guards_end: edge.guards_end,
            });
        });
        nearby
    }

    /// Whether the car keeps the margin from every edge at `pose`.
    pub fn fits(&self, pose: Pose) -> bool {
        let parts = &self.parts;
        let area = (parts.bounds()).padded(self.share * self.asked_margin + SLACK);
        self.nearby(pose, area).iter().all(|edge| {
            let gap_to = |part: &Bounds| gap(&part.corners(), &[edge.from, edge.to]);
            (parts.meeting(edge.height)).all(|part| gap_to(part) > edge.margin)
        })
    }

    /// Whether `moves` may be driven from `pose`, which must be clear.
    pub fn is_clear(&self, pose: Pose, moves: &[Move]) -> bool {
        self.misses_edges(pose, moves) && !self.crosses_closed(pose, moves)
    }

    pub fn crosses_closed(&self, pose: Pose, moves: &[Move]) -> bool {
        self.closed.is_some_and(|line| {
            self.counter.charge(4 * moves.len());
            line.times_met(pose, moves) > 0
        })
    }

    /// Whether the swept body keeps the margin all the way from `pose`, where it must be clear.
    pub fn misses_edges(&self, mut pose: Pose, moves: &[Move]) -> bool {
        moves.iter().filter(|next| next.length != 0.0).all(|next| {
            let longest = (2.0 * self.body.size().x).min(MAX_TURN / next.curvature.abs());
            let count = (next.length.abs() / longest).ceil();
            let sweep = self.sweep(Move::new(next.length / count, next.curvature));
            (0..count as u32).all(|_| {
                let mut work = 8;
                let contact = sweep.contact(&self.nearby(pose, sweep.area), true, &mut work);
                self.counter.charge(work);
                pose = sweep.step.after(pose);
                contact.is_none()
            })
        })
    }

    /// The three cheapest Reeds-Shepp paths that cost less than `limit`, cheapest first.
    /// Each pose comes with the move on its far side, and `reversing` is as it stands at `from`.
    pub fn links(
        &self,
        from: (Pose, Move),
        to: (Pose, Move),
        reversing: Reversing,
        limit: f64,
    ) -> [(f64, Word); 3] {
        let mut best = [(f64::INFINITY, Word::default()); 3];
        each_word(from.0, to.0, self.radius, limit, |word, length| {
            if length >= limit.min(best[2].0) {
                return limit.min(best[2].0);
            }
            let cost = cost::of_stretch(from.1, word, to.1) + self.extra_cost(reversing, word);
            let rank = best.iter().position(|(other, _)| cost < other + 1e-9);
            if let Some(rank) = rank.filter(|&rank| cost < limit.min(best[rank].0 - 1e-9)) {
                best.copy_within(rank..2, rank + 1);
                best[rank] = (cost, *word);
            }
            limit.min(best[2].0)
        });
        self.counter.charge(80);
        best
    }
}
