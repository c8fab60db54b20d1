//! Runs hybrid A* from both ends at once, with steps and cells that shrink where there is little room.

use super::cost;
use super::plan::{Move, gear_changes, joined};
use super::queue::PriorityQueue;
use super::reeds_shepp::Word;
use super::reversing::Reversing;
use super::sweep::MarginSweep;
use super::world::World;
use glam::DVec2;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::wrap_angle;

/// Per tree. With their cells and queues, both trees then stay under 100 MB.
const MAX_NODES: usize = 400_000;
/// The longest step, in car lengths, and a cell's side, in such steps.
const STRIDE: f64 = 0.32;
const CELL: f64 = 0.8;
/// Step and cell are halved for each of these that the free share of the six steps is under.
const CRAMPED: [f64; 3] = [0.7, 0.45, 0.33];
/// The weight of the cost still to come, before and after the first path is found.
const HEURISTIC_WEIGHTS: [f64; 2] = [3.0, 1.3];
/// After the first path, the search goes on for as long again and this much more.
const EXTRA_WORK: u64 = 50_000;
/// A path that costs this much more than the best may still be the best once polished.
const NEARLY_AS_GOOD: f64 = 1.0;
/// A move that would touch stops this far short.
const STAND_OFF: f64 = 0.002;
/// So many nodes of a tree all try to link up, and later ones only now and then.
const EARLY_NODES: usize = 400;
/// The layer of cells in which each further root has one to itself.
const ROOT_LAYER: u8 = 15;

/// Distances round the obstacles.
pub(super) trait Heuristic {
    /// About how far `pose` is from the start (`end` 0) or the goal (1); `None` off the ground.
    fn distance(&self, end: usize, pose: Pose) -> Option<f64>;

    /// A length that no path is likely to beat at this distance, given the error of the cells.
    fn at_least(&self, distance: f64) -> f64;
}

#[derive(Clone, Copy)]
struct Node {
    pose: Pose,
    /// The move from its parent. The goal's tree drives the path backwards.
    step: Move,
    parent: u32,
    cell: u64,
    cost: f64,
    /// The estimate of the cost still to come.
    heuristic: f64,
    /// As `Reversing` counts it.
    behind: f32,
    /// How many times step and cell were halved to make it.
    depth: u8,
    /// Whether `heuristic` counts the turning that is needed yet.
    counts_turning: bool,
}

struct Tree {
    nodes: Vec<Node>,
    open: PriorityQueue,
    /// The cheapest node in each cell.
    cells: Cells,
    /// The cheapest expanded node in each of the coarse cells where the trees meet.
    visited: Cells,
}

impl Tree {
    fn new(root: Pose, step: Move) -> Self {
        let mut open = PriorityQueue::default();
        open.push(0, 0);
        let root = Node {
            pose: root,
            step,
            parent: 0,
            cell: 0,
            cost: 0.0,
            heuristic: 0.0,
            behind: 0.0,
            depth: u8::MAX,
            counts_turning: true,
        };
        Self {
            nodes: vec![root],
            open,
            cells: Cells::default(),
            visited: Cells::default(),
        }
    }

    fn add_root(&mut self, pose: Pose, cost: f64, heuristic: f64) {
        let index = self.nodes.len();
        let node = Node {
            pose,
            parent: index as u32,
            cell: cell_key(DVec2::X * index as f64, 0.0, ROOT_LAYER),
            cost,
            heuristic,
            counts_turning: false,
            ..self.nodes[0]
        };
        self.cells.insert(node.cell, node.parent);
        self.open.push(priority(&node, HEURISTIC_WEIGHTS[0]), index);
        self.nodes.push(node);
    }

    fn is_root(&self, index: usize) -> bool {
        self.nodes[index].parent as usize == index
    }

    /// The moves from a node back to its root.
    fn to_root(&self, mut index: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        while !self.is_root(index) {
            moves.push(self.nodes[index].step.reversed());
            index = self.nodes[index].parent as usize;
        }
        moves
    }

    fn ancestor(&self, mut index: usize, mut distance: f64) -> usize {
        while !self.is_root(index) && distance > 0.0 {
            distance -= self.nodes[index].step.length.abs();
            index = self.nodes[index].parent as usize;
        }
        index
    }
}

pub(super) struct Trees<'a> {
    world: &'a World,
    field: &'a dyn Heuristic,
    /// From the start, and from the goal.
    trees: [Tree; 2],
    stride: f64,
    /// Scales every cell.
    cell_scale: f64,
    /// The cost of a path to another goal.
    to_beat: f64,
    /// The weight of the cost still to come.
    heuristic_weight: f64,
    sweeps: Vec<MarginSweep>,
    surroundings: Bounds,
    /// The cheapest path of each kind, cheapest first.
    found: Vec<(f64, Vec<Move>)>,
}

impl<'a> Trees<'a> {
    pub fn new(world: &'a World, field: &'a dyn Heuristic, cell_scale: f64, to_beat: f64) -> Self {
        let stride = (STRIDE * world.body.size().x).min(0.5 * world.radius);
        let sweeps: Vec<MarginSweep> = (world.curvatures().iter())
            .flat_map(|&k| [stride, -stride].map(|length| world.sweep(Move::new(length, k))))
            .collect();
        let mut from_goal = Tree::new(World::GOAL, world.beyond(1).reversed());
        for &(pose, cost) in &world.ends.other_goals {
            let pose = world.local(pose);
            if let Some(distance) = field.distance(0, pose).filter(|_| world.fits(pose)) {
                from_goal.add_root(pose, cost, distance);
            }
        }
        Self {
            world,
            field,
            trees: [Tree::new(world.start, world.beyond(0)), from_goal],
            stride,
            cell_scale,
            to_beat,
            heuristic_weight: HEURISTIC_WEIGHTS[0],
            surroundings: (sweeps.iter()).fold(Bounds::EMPTY, |all, sweep| all.union(sweep.area)),
            sweeps,
            found: Vec::new(),
        }
    }

    /// Clear paths of different kinds, cheapest first; none if `budget` runs out first.
    pub async fn grow(mut self, budget: u64) -> Vec<Vec<Move>> {
        let counter = &self.world.counter;
        let began = counter.spent();
        let mut deadline = began + budget;
        while counter.spent() < deadline {
            // The tree with fewer choices is the one in the tight spot, where the work is.
            let waiting = self.trees.each_ref().map(|tree| tree.open.len());
            let mut side = usize::from(waiting[1] <= waiting[0]);
            // A tree that has filled a walled yard says nothing about the slot that the other is still in.
            let sizes = self.trees.each_ref().map(|tree| tree.nodes.len());
            if waiting[side] == 0 && (!self.found.is_empty() || sizes[1 - side] < 4 * sizes[side]) {
                side = 1 - side;
            }
            let Some((_, index)) = self.trees[side].open.pop() else {
                break;
            };
            let had_none = self.found.is_empty();
            self.visit(side, index);
            if had_none && !self.found.is_empty() {
                // The first path is seldom the best.
                self.heuristic_weight = HEURISTIC_WEIGHTS[1];
                for tree in &mut self.trees {
                    let mut waiting = std::mem::take(&mut tree.open);
                    while let Some((_, index)) = waiting.pop() {
                        tree.open
                            .push(priority(&tree.nodes[index], self.heuristic_weight), index);
                        counter.charge(4);
                        counter.pause().await;
                    }
                }
                let taken = counter.spent() - began;
                deadline = counter.spent() + EXTRA_WORK + taken;
                deadline = deadline.min(began + budget);
            }
            counter.pause().await;
        }
        self.found.into_iter().map(|(_, moves)| moves).collect()
    }

    /// A path that costs more than this is not worth polishing.
    fn limit(&self) -> f64 {
        self.found
            .first()
            .map_or(self.to_beat, |(best, _)| best.min(self.to_beat))
            + NEARLY_AS_GOOD
    }

    fn reversing(&self, side: usize, node: &Node) -> Reversing {
        Reversing {
            behind: node.behind.into(),
            from_end: side == 1,
            ..self.world.reversing
        }
    }

    fn visit(&mut self, side: usize, index: usize) {
        let mut node = self.trees[side].nodes[index];
        self.world.counter.charge(8);
        let owner = self.trees[side].cells.get(&node.cell);
        if index != 0 && owner != Some(&(index as u32)) || node.cost + node.heuristic > self.limit()
        {
            return;
        }
        if !node.counts_turning || index == 0 {
            let distance = self.field.distance(1 - side, node.pose).unwrap_or_default();
            let root = &self.trees[1 - side].nodes[0];
            let target = (root.pose, root.step.reversed());
            let reversing = self.reversing(side, &node);
            let links =
                (self.world).links((node.pose, node.step), target, reversing, f64::INFINITY);
            let least = self.field.at_least(distance);
            // Once many have failed, the next is no likelier to be clear than its neighbour was.
            if index < EARLY_NODES || index.is_multiple_of(4) {
                self.try_links(side, [index, 0], &links, least);
            }
            let heuristic = links[0].0.max(distance);
            let worse = heuristic > node.heuristic + 0.1 * self.stride;
            node.heuristic = heuristic;
            node.counts_turning = true;
            self.trees[side].nodes[index] = node;
            if worse && index != 0 {
                return self.trees[side]
                    .open
                    .push(priority(&node, self.heuristic_weight), index);
            }
        }
        self.meet(side, index);
        if self.trees[side].nodes.len() < MAX_NODES {
            self.expand(side, index);
        }
    }

    /// Where the other tree has been too, tries to join the two from a little way back on each.
    fn meet(&mut self, side: usize, index: usize) {
        let node = self.trees[side].nodes[index];
        let size = self.stride;
        let cell = cell_key(
            node.pose.position() / size,
            node.pose.yaw * self.world.radius / size,
            0,
        );
        let tree = &mut self.trees[side];
        let owner = tree.visited.entry(cell).or_insert(index as u32);
        if node.cost < tree.nodes[*owner as usize].cost {
            *owner = index as u32;
        }
        if index >= EARLY_NODES && *owner != index as u32 && !index.is_multiple_of(8) {
            return;
        }
        let Some(&other) = self.trees[1 - side].visited.get(&cell) else {
            return;
        };
        for back in [1.5 * self.stride, 3.5 * self.stride] {
            let ends = [(side, index), (1 - side, other as usize)];
            let ends = ends.map(|(side, index)| self.trees[side].ancestor(index, back));
            let (near, far) = (
                self.trees[side].nodes[ends[0]],
                self.trees[1 - side].nodes[ends[1]],
            );
            let limit = self.limit() - near.cost - far.cost;
            if limit > near.pose.position().distance(far.pose.position()) {
                let to = (far.pose, far.step.reversed());
                let reversing = self.reversing(side, &near);
                let links = (self.world).links((near.pose, near.step), to, reversing, limit);
                self.try_links(side, ends, &links, 0.0);
            }
        }
    }

    /// Tries `links` from a node of this side's tree to one of the other's.
    fn try_links(&mut self, side: usize, ends: [usize; 2], links: &[(f64, Word)], least: f64) {
        let (near, far) = (
            self.trees[side].nodes[ends[0]],
            self.trees[1 - side].nodes[ends[1]],
        );
        for (cost, word) in links {
            let total = near.cost + cost + far.cost;
            let length: f64 = word.iter().map(|m| m.length.abs()).sum();
            if total >= self.limit() || length < least || !self.world.is_clear(near.pose, word) {
                continue;
            }
            let outward = backwards(self.trees[side].to_root(ends[0]));
            let to_root = self.trees[1 - side].to_root(ends[1]);
            let path = joined([&outward[..], word, &to_root].concat());
            self.world
                .counter
                .charge(20 + outward.len() + to_root.len());
            let path = if side == 0 { path } else { backwards(path) };
            // A reverse may run on from one tree into the other.
            let whole = cost::of_stretch(Move::default(), &path, Move::default());
            let total = match self.world.reversing.cost_of(&path) {
                0.0 => total,
                reversing => whole + reversing,
            };
            if total < self.limit() {
                return self.keep(total, path);
            }
        }
    }

    fn keep(&mut self, cost: f64, path: Vec<Move>) {
        let kind = |path: &[Move]| (gear_changes(path), path.first().map(|m| m.gear()));
        if let Some(rival) = self
            .found
            .iter()
            .position(|(_, other)| kind(other) == kind(&path))
        {
            if self.found[rival].0 <= cost {
                return;
            }
            self.found.remove(rival);
        }
        let rank = self.found.partition_point(|(other, _)| *other <= cost);
        self.found.insert(rank, (cost, path));
        let limit = self.limit();
        self.found.retain(|(cost, _)| *cost <= limit);
    }

    fn expand(&mut self, side: usize, index: usize) {
        let node = self.trees[side].nodes[index];
        let mut reaches = [self.stride; 6];
        let mut work = 0;
        let nearby = self.world.nearby(node.pose, self.surroundings);
        for (reach, sweep) in reaches.iter_mut().zip(&self.sweeps) {
            if let Some(contact) = sweep.contact(&nearby, false, &mut work) {
                *reach = (contact - STAND_OFF).max(0.0);
            }
        }
        self.world.counter.charge(work);
        let free_share = reaches.iter().sum::<f64>() / (6.0 * self.stride);
        let depth = CRAMPED
            .iter()
            .filter(|&&enough| free_share < enough)
            .count() as u8;
        // Only the tight spot round the root gets fine cells, not every corner that the car noses into.
        let depth = depth.min(node.depth);
        let stride = self.stride * (self.cell_scale * 2.0).min(1.0) / f64::from(1 << depth);
        for (choice, reach) in reaches.into_iter().enumerate() {
            let full = self.sweeps[choice].step;
            let step = |length: f64| Move::new(length * full.gear(), full.curvature);
            if full.curvature == node.step.curvature && full.length * node.step.length < 0.0 {
                continue;
            }
            if reach >= stride {
                self.add(side, index, step(stride), depth);
            }
            if reach < self.stride && reach > 0.1 * stride {
                self.add(side, index, step(reach), depth);
            }
        }
    }

    fn add(&mut self, side: usize, parent: usize, step: Move, depth: u8) {
        self.world.counter.charge(14);
        let limit = self.limit();
        let mut reversing = self.reversing(side, &self.trees[side].nodes[parent]);
        let extra = reversing.drive(&[step]);
        let tree = &mut self.trees[side];
        let (from, root) = (tree.nodes[parent], tree.nodes[0].pose);
        let pose = step.after(from.pose);
        let Some(distance) = self.field.distance(1 - side, pose) else {
            return;
        };
        // A shuffle gains sideways with the square of its length, so cells narrow faster than they shorten.
        let fineness = f64::from(1 << depth);
        let size = CELL * self.stride * self.cell_scale / fineness;
        let place = root.to_local(pose.position()) / DVec2::new(size, size / fineness);
        let turn = wrap_angle(pose.yaw - root.yaw) * self.world.radius / size;
        let node = Node {
            pose,
            step,
            parent: parent as u32,
            cell: cell_key(place, turn, 2 * depth + u8::from(step.length < 0.0)),
            cost: from.cost + step.length.abs() + cost::between(from.step, step) + extra,
            heuristic: distance
                .max(from.heuristic - step.length.abs() - cost::between(from.step, step) - extra),
            behind: reversing.behind as f32,
            depth,
            counts_turning: false,
        };
        if node.cost + node.heuristic > limit || self.world.crosses_closed(from.pose, &[step]) {
            return;
        }
        let index = tree.nodes.len();
        let owner = tree.cells.entry(node.cell).or_insert(index as u32);
        if (tree.nodes.get(*owner as usize)).is_none_or(|rival| node.cost < rival.cost - 1e-6) {
            *owner = index as u32;
            tree.open
                .push(priority(&node, self.heuristic_weight), index);
            tree.nodes.push(node);
        }
    }
}

/// In millimetres. Weighting what is still to come finds a path sooner, and polish makes up for it.
fn priority(node: &Node, heuristic_weight: f64) -> u32 {
    (1000.0 * (node.cost + heuristic_weight * node.heuristic)) as u32
}

fn backwards(moves: Vec<Move>) -> Vec<Move> {
    moves.into_iter().rev().map(Move::reversed).collect()
}

/// Cells are centred on whole numbers, so that a mirrored problem gets mirrored cells.
fn cell_key(place: DVec2, turn: f64, layer: u8) -> u64 {
    let bits = |value: f64, count: u32| {
        (value + 0.5_f64.copysign(value)) as i64 as u64 & ((1 << count) - 1)
    };
    bits(place.x, 22) << 42 | bits(place.y, 24) << 18 | bits(turn, 14) << 4 | u64::from(layer)
}

type Cells = HashMap<u64, u32, BuildHasherDefault<CellHasher>>;

#[derive(Default)]
pub(super) struct CellHasher(u64);

impl Hasher for CellHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        let mixed = (self.0 ^ key ^ key >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ mixed >> 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
