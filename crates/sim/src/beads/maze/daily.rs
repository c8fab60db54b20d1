//! Makes a maze from a seed. Its passages are a spanning tree of a grid, so every cell can be
//! reached, and holes lie only in unused dead ends and in the outer corners of bends.

use super::map::{disc, rounded, straight_runs};
use super::{Gate, Maze};
use crate::beads::layout::Layout;
use glam::{DVec2, IVec2};
use std::f64::consts::TAU;
use tiltyard_geometry::math::angle_of;
use tiltyard_geometry::random::Random;

const CELLS: IVec2 = IVec2::new(6, 9);
const COUNT: usize = (CELLS.x * CELLS.y) as usize;
/// In metres.
const CELL: f64 = 1.0 / 3.0;
const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
const GEMS: usize = 3;
const CORNER_HOLES: usize = 5;
/// Par allows so many seconds for each cell on the way past every gem, and so many for the gates.
const PAR: [f64; 2] = [0.72, 4.0];
/// Of so many trees, the one with the best walk is taken.
const TRIES: u32 = 24;

/// Each cell's next cell on the way to the start, which leads to itself.
struct Tree {
    parents: [IVec2; COUNT],
    /// The lower left cells of the rooms, which are two cells square.
    rooms: [IVec2; 2],
}

fn index(cell: IVec2) -> usize {
    (cell.y * CELLS.x + cell.x) as usize
}

fn is_cell(cell: IVec2) -> bool {
    cell.min_element() >= 0 && cell.cmplt(CELLS).all()
}

fn cells() -> impl Iterator<Item = IVec2> {
    (0..CELLS.y).flat_map(|y| (0..CELLS.x).map(move |x| IVec2::new(x, y)))
}

fn middle(cell: IVec2) -> DVec2 {
    (cell.as_dvec2() + 0.5) * CELL
}

fn take<T>(items: &mut Vec<T>, random: &mut Random) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(random.index(items.len())))
}

impl Tree {
    /// Mostly digs on from the newest cell, which makes long passages, and at times from any.
    fn grow(start: IVec2, random: &mut Random) -> Self {
        let (mut parents, mut open) = ([IVec2::NEG_ONE; COUNT], vec![start]);
        parents[index(start)] = start;
        while !open.is_empty() {
            let place = match random.chance(0.85) {
                true => open.len() - 1,
                false => random.index(open.len()),
            };
            let mut fresh = WAYS.map(|way| open[place] + way).to_vec();
            fresh.retain(|&it| is_cell(it) && !is_cell(parents[index(it)]));
            if let Some(next) = take(&mut fresh, random) {
                parents[index(next)] = open[place];
                open.push(next);
            } else {
                open.remove(place);
            }
        }
        let room = |y| IVec2::new(random.index(5) as i32, y + random.index(2) as i32);
        let rooms = [2, 5].map(room);
        Self { parents, rooms }
    }

    fn room_of(&self, cell: IVec2) -> Option<IVec2> {
        let holds = |room: &IVec2| cell.cmpge(*room).all() && cell.cmple(*room + 1).all();
        self.rooms.into_iter().find(holds)
    }

    fn is_open(&self, from: IVec2, to: IVec2) -> bool {
        let leads = |from, to| self.parents[index(from)] == to;
        let share_a_room = self.room_of(from).is_some() && self.room_of(from) == self.room_of(to);
        is_cell(from) && is_cell(to) && (leads(from, to) || leads(to, from) || share_a_room)
    }

    fn exits(&self, cell: IVec2) -> Vec<IVec2> {
        (WAYS
            .into_iter()
            .filter(|&way| self.is_open(cell, cell + way)))
        .collect()
    }

    /// How many cells each is from this one.
    fn distances(&self, from: IVec2) -> [u32; COUNT] {
        let (mut distances, mut queue, mut next) = ([u32::MAX; COUNT], vec![from], 0);
        distances[index(from)] = 0;
        while let Some(&cell) = queue.get(next) {
            for beside in self.exits(cell).into_iter().map(|way| cell + way) {
                if distances[index(beside)] == u32::MAX {
                    distances[index(beside)] = distances[index(cell)] + 1;
                    queue.push(beside);
                }
            }
            next += 1;
        }
        distances
    }

    fn walls(&self) -> Vec<Vec<DVec2>> {
        let mut walls = Vec::new();
        for (way, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            let is_wall =
                |at: IVec2| is_cell(at) && is_cell(at - across) && !self.is_open(at, at - across);
            let in_metres = |at: IVec2| rounded(at.as_dvec2() * CELL);
            walls.extend(straight_runs(CELLS, way, &is_wall).map(|it| it.map(in_metres).to_vec()));
        }
        walls
    }
}

/// A tree with its goal and its dead ends.
struct Plan {
    tree: Tree,
    goal: IVec2,
    /// In cells, from the start to the goal.
    length: u32,
    /// Each with the cells that a visit adds, the nearest to the way first.
    dead_ends: Vec<(IVec2, u32)>,
}

impl Plan {
    fn new(start: IVec2, random: &mut Random) -> Self {
        let tree = Tree::grow(start, random);
        let out = tree.distances(start);
        let far = cells().filter(|&it| it.y >= CELLS.y - 2 && tree.room_of(it).is_none());
        let goal = (far.max_by_key(|&it| out[index(it)])).expect("no room is in the top row");
        let (back, length) = (tree.distances(goal), out[index(goal)]);
        let mut dead_ends = Vec::new();
        for cell in cells().filter(|&it| it != start && tree.exits(it).len() == 1) {
            let detour = out[index(cell)] + back[index(cell)] - length;
            // What lies beyond the goal cannot be visited.
            if out[index(cell)] < length + back[index(cell)] {
                let place = dead_ends.partition_point(|&(_, other)| other <= detour);
                dead_ends.insert(place, (cell, detour));
            }
        }
        Self {
            tree,
            goal,
            length,
            dead_ends,
        }
    }

    fn detours(&self) -> u32 {
        self.dead_ends.iter().take(GEMS).map(|it| it.1).sum()
    }

    /// Enough dead ends come first, and then a long way with short detours.
    fn merit(&self) -> (usize, i32) {
        let walk = 2 * self.length.min(30) as i32 - self.detours() as i32;
        (self.dead_ends.len().min(GEMS + 2), walk)
    }
}

pub fn layout(seed: u32) -> Layout {
    let random = &mut Random::new(seed, 1);
    let start = IVec2::new(random.index(CELLS.x as usize) as i32, 0);
    let plans = (0..TRIES).map(|_| Plan::new(start, random));
    let plan = plans.max_by_key(Plan::merit).expect("there are tries");
    let (tree, goal) = (&plan.tree, plan.goal);
    let mut maze = Maze::new(disc(middle(start), 1.0), disc(middle(goal), Maze::GOAL));
    maze.par = (f64::from(plan.length + plan.detours()) * PAR[0] + PAR[1]).ceil() as u32;
    for (rank, &(cell, _)) in plan.dead_ends.iter().enumerate() {
        match rank < GEMS {
            true => maze.gems.push(rounded(middle(cell))),
            false => maze.holes.push(disc(middle(cell), Maze::HOLE)),
        }
    }

    // The first bends are left clear, for the hand to find its feel.
    let is_far = |it: &IVec2| (*it - start).abs().element_sum() > 2;
    let is_plain = |it: &IVec2| is_far(it) && *it != goal && tree.room_of(*it).is_none();
    let (mut bends, mut straights) = (Vec::new(), Vec::new());
    for cell in cells().filter(is_plain) {
        match tree.exits(cell)[..] {
            [one, other] if one == -other => straights.push((cell, one.perp())),
            [one, other] => bends.push(middle(cell) - (one + other).as_dvec2() * 0.19 * CELL),
            _ => {}
        }
    }
    let corners = std::iter::from_fn(|| take(&mut bends, random)).take(CORNER_HOLES);
    maze.holes.extend(corners.map(|at| disc(at, 1.15)));

    let gate = |at, yaw, length, period| Gate {
        at: rounded(at),
        yaw,
        length,
        slide: 0.0,
        spin: 0.0,
        period,
        phase: 0.0,
    };
    // A door slides along the line between two cells, into a wall that goes on from it.
    let doors = straights
        .iter()
        .flat_map(|&(cell, side)| [(cell, side), (cell, -side)]);
    let mut doors: Vec<_> = doors
        .map(|(cell, side)| (cell, side, side.perp()))
        .filter(|&(cell, side, ahead)| {
            let (beside, beyond) = (cell + side, cell + side + ahead);
            is_cell(beside) && !tree.is_open(beside, beyond)
        })
        .collect();
    maze.gates
        .extend(take(&mut doors, random).map(|(cell, side, ahead)| Gate {
            slide: 0.33,
            ..gate(
                middle(cell).midpoint(middle(cell + ahead)),
                angle_of(side.as_dvec2()),
                0.33,
                3.0,
            )
        }));
    let mut hubs = tree.rooms.map(|room| (room + 1).as_dvec2() * CELL);
    hubs.rotate_left(random.index(2));
    maze.gates.push(Gate {
        spin: if random.chance(0.5) { TAU } else { -TAU },
        ..gate(hubs[0], 0.0, 0.54, 6.0)
    });
    match random.chance(0.6) {
        true => maze.bumpers.push(disc(hubs[1], 1.0)),
        false => maze.holes.push(disc(hubs[1], 1.6)),
    }
    Layout {
        walls: tree.walls(),
        maze: Some(maze),
        ..Layout::empty(rounded(CELLS.as_dvec2() * CELL))
    }
}
