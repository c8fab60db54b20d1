//! What a player sees at a glance: the way to each gem and to the goal, clear of the holes.

use super::super::{Board, Game};
use crate::beads::layout::Layout;
use glam::{DVec2, IVec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// In metres.
const CELL: f64 = 0.025;
const MOVES: [[i32; 2]; 8] = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
];

pub struct Course {
    pub board: Board,
    cells: IVec2,
    /// For each gem and then the goal, the cost of the way there from each cell.
    fields: Vec<Vec<f64>>,
}

impl Course {
    pub fn new(layout: &Layout) -> Self {
        let mut course = Self {
            board: Board::new(layout).unwrap(),
            cells: (layout.size / CELL).round().as_ivec2() + 1,
            fields: Vec::new(),
        };
        let rows = 0..course.cells.y;
        let places = rows.flat_map(|y| (0..course.cells.x).map(move |x| IVec2::new(x, y)));
        let tolls: Vec<_> = places.map(|it| course.toll(it.as_dvec2() * CELL)).collect();
        let fields = (0..=course.goal()).map(|target| course.flood(target, &tolls));
        course.fields = fields.collect();
        course
    }

    /// The goal's number among the targets.
    fn goal(&self) -> usize {
        self.board.maze.gems.len()
    }

    fn place(&self, target: usize) -> DVec2 {
        let maze = &self.board.maze;
        *maze.gems.get(target).unwrap_or(&maze.goal.at)
    }

    /// From the bead's centre to the nearest lip, or from its side to the nearest bumper.
    pub fn safety(&self, at: DVec2) -> f64 {
        let maze = &self.board.maze;
        let holes = maze.holes.iter().map(|it| it.at.distance(at) - it.radius);
        let bumpers =
            (maze.bumpers.iter()).map(|it| it.at.distance(at) - it.radius - maze.bead.radius);
        holes.chain(bumpers).fold(f64::INFINITY, f64::min)
    }

    /// What a metre costs here.
    fn toll(&self, at: DVec2) -> f64 {
        const ROOM: f64 = 0.06;
        let maze = &self.board.maze;
        let mut crowding: f64 = 0.0;
        (self.board).each_overlap(at, maze.bead.radius + ROOM, |depth, _| {
            crowding = crowding.max(depth)
        });
        let is_hub = |gate: &super::super::Gate| gate.spin != 0.0 && gate.at.distance(at) < 0.14;
        match self.safety(at) {
            _ if crowding > ROOM => f64::INFINITY,
            // A shot may jump a hole.
            ..0.0 if maze.is_golf() => 8.0,
            ..0.0 => f64::INFINITY,
            _ if maze.is_golf() => 1.0,
            safety => {
                let danger = (1.0 - safety / 0.16).max(0.0);
                let hub = f64::from(maze.gates.iter().any(is_hub));
                1.0 + crowding / ROOM + 10.0 * danger * danger + 20.0 * hub
            }
        }
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.min_element() >= 0 && cell.cmplt(self.cells).all();
        is_inside.then(|| (cell.y * self.cells.x + cell.x) as usize)
    }

    /// Dijkstra's search, outward from the target.
    fn flood(&self, target: usize, tolls: &[f64]) -> Vec<f64> {
        let maze = &self.board.maze;
        let mut costs = vec![f64::INFINITY; tolls.len()];
        let first = (self.place(target) / CELL).round().as_ivec2();
        let mut queue = BinaryHeap::from([Reverse((0, first.to_array()))]);
        costs[self.index(first).unwrap()] = 0.0;
        while let Some(Reverse((bits, cell))) = queue.pop() {
            let (cost, cell) = (f64::from_bits(bits), IVec2::from(cell));
            for step in MOVES.map(IVec2::from) {
                let Some(index) = self.index(cell + step) else {
                    continue;
                };
                let (at, way) = ((cell + step).as_dvec2() * CELL, -step.as_dvec2() * CELL);
                let is_opposed = maze.gates.iter().any(|gate| {
                    let arm = at - gate.at;
                    arm.length() < 0.5 * gate.length + 0.05 && arm.perp_dot(way) * gate.spin < 0.0
                });
                let ends_early =
                    target != self.goal() && at.distance(maze.goal.at) < 1.5 * maze.goal.radius;
                let factor = if (is_opposed || ends_early) && !maze.is_golf() {
                    12.0
                } else {
                    1.0
                };
                let cost = cost + way.length() * tolls[index] * factor;
                if cost < costs[index] {
                    costs[index] = cost;
                    queue.push(Reverse((cost.to_bits(), (cell + step).to_array())));
                }
            }
        }
        costs
    }

    /// The cheapest cell round this place, and its cost.
    fn downhill(&self, target: usize, at: DVec2, reach: i32) -> (DVec2, f64) {
        let (cell, mut best) = ((at / CELL).round().as_ivec2(), (at, f64::INFINITY));
        for step in MOVES.map(IVec2::from).into_iter().chain([IVec2::ZERO]) {
            let next = cell + step * reach;
            let cost = self
                .index(next)
                .map_or(f64::INFINITY, |it| self.fields[target][it]);
            if cost < best.1 {
                best = (next.as_dvec2() * CELL, cost);
            }
        }
        match best.1 {
            f64::INFINITY if reach < 4 => self.downhill(target, at, reach + 1),
            _ => best,
        }
    }

    /// The place so many cells along the way to a target.
    pub fn ahead(&self, target: usize, from: DVec2, cells: u32) -> DVec2 {
        (0..cells).fold(from, |at, _| self.downhill(target, at, 1).0)
    }

    /// The first target of the cheapest way past the remaining gems to the goal, and that way's cost.
    pub fn tour(&self, game: &Game) -> (usize, f64) {
        let left: Vec<_> = (0..self.goal()).filter(|&it| !game.has_gem(it)).collect();
        self.tour_from(game.ball.position, &left)
    }

    fn tour_from(&self, at: DVec2, gems: &[usize]) -> (usize, f64) {
        let by = |&gem: &usize| {
            let others: Vec<_> = gems.iter().copied().filter(|&it| it != gem).collect();
            (
                gem,
                self.downhill(gem, at, 1).1 + self.tour_from(self.place(gem), &others).1,
            )
        };
        let best = gems.iter().map(by).min_by(|a, b| a.1.total_cmp(&b.1));
        best.unwrap_or_else(|| (self.goal(), self.downhill(self.goal(), at, 1).1))
    }
}
