//! Grows a tree from each end by hybrid A*, over the trailer's pose and the hitch angle.
//!
//! The search is rough. The bodies may cut a little into the obstacles, at a price, and the trees
//! count as joined where they reach the same cell. The optimiser mends both.

use super::path::{Path, Piece};
use super::rig::{Rig, State};
use crate::plan::Move;
use crate::queue::PriorityQueue;
use crate::trees::{CellHasher, Heuristic};
use glam::DVec2;
use std::collections::HashMap;
use std::f64::consts::TAU;
use std::hash::BuildHasherDefault;
use tiltyard_geometry::math::{direction, wrap_angle};
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_vehicle::parts::Parts;

/// In both trees together, which then stay under 100 MB.
const MAX_NODES: usize = 600_000;
/// At a scale of 1: a step and a cell's side in the rig's size, and a cell's yaw and hitch angle.
const STEP: f64 = 0.36;
const CELL: f64 = 0.24;
const YAW_CELL: f64 = TAU / 36.0;
const ANGLE_CELL: f64 = 0.3;
/// The shares of the lock and of the hitch's limit that a step may use.
const LOCK: f64 = 0.95;
const FOLD: f64 = 0.92;
/// Each tree takes turns between a wide search and a greedy one, which weigh the way to go so.
const WEIGHTS: [f64; 2] = [1.0, 2.0];
/// What these cost, in metres: a metre in reverse, turning the wheel by the whole lock, a metre
/// driven at the deepest cut, and a metre of gap between the trees.
const REVERSE: f64 = 1.25;
const STEERING: f64 = 0.3;
const CUTTING: f64 = 2.0;
const GAP: f64 = 3.0;
const NONE: u32 = u32::MAX;

/// How fine a search is.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    /// Of the steps and the cells.
    pub scale: f64,
    /// The metres that a body may cut into the margin and the obstacles.
    pub cut: f64,
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    /// From its parent. In the goal's tree it is driven the other way.
    step: Move,
    parent: u32,
    cost: f64,
    is_done: bool,
}

/// A node of each tree in one cell.
struct Meeting {
    nodes: [u32; 2],
    cost: f64,
}

pub(super) struct Trees<'a> {
    rig: &'a Rig<'a>,
    heuristic: &'a dyn Heuristic,
    grain: Grain,
    ends: [State; 2],
    parts: [Parts; 2],
    nodes: Vec<Node>,
    /// The cheapest node in each cell, by tree and gear.
    cells: HashMap<u64, [[u32; 2]; 2], BuildHasherDefault<CellHasher>>,
    open: [[PriorityQueue; 2]; 2],
    meetings: Vec<Meeting>,
    /// The lengths of each gear's stretch, in the paths that have been handed out.
    offered: Vec<Vec<f64>>,
}

impl<'a> Trees<'a> {
    pub fn new(rig: &'a Rig, heuristic: &'a dyn Heuristic, grain: Grain, ends: [State; 2]) -> Self {
        // The trailer's wheels are drawn out, so that no step carries them over a kerb.
        let mut parts = rig.parts;
        let reach = DVec2::X * (0.5 * STEP * rig.size * grain.scale + grain.cut);
        parts[1].wheels =
            (parts[1].wheels).map(|it| it.including(reach).including(-reach).cut_to(parts[1].body));
        let mut trees = Self {
            rig,
            heuristic,
            grain,
            ends,
            parts,
            nodes: Vec::new(),
            cells: HashMap::default(),
            open: Default::default(),
            meetings: Vec::new(),
            offered: Vec::new(),
        };
        for (tree, state) in ends.into_iter().enumerate() {
            let root = Node {
                state,
                step: Move::default(),
                parent: NONE,
                cost: 0.0,
                is_done: false,
            };
            trees.add(tree, root, rig.axles(state)[1]);
        }
        trees
    }

    /// Grows until the trees meet and for a while after, or until the counter is at `deadline`.
    /// Returns the best few paths that are unlike those before; none once the search is over.
    pub async fn grow(&mut self, deadline: u64, wanted: usize) -> Vec<(Path, f64)> {
        let counter = &self.rig.world.counter;
        loop {
            let (mut enough, mut is_growing) = (MAX_NODES, true);
            while is_growing && self.nodes.len() < enough {
                is_growing = false;
                for turn in 0..4 {
                    is_growing |= self.expand(turn % 2, turn / 2);
                }
                is_growing &= counter.spent() < deadline && self.nodes.len() < MAX_NODES;
                if !self.meetings.is_empty() {
                    enough = enough.min(self.nodes.len() * 3 / 2 + 3000);
                }
                counter.pause().await;
            }
            let paths = self.best_paths(wanted);
            if !paths.is_empty() || !is_growing {
                return paths;
            }
        }
    }

    fn best_paths(&mut self, wanted: usize) -> Vec<(Path, f64)> {
        let mut meetings = std::mem::take(&mut self.meetings);
        meetings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut paths = Vec::new();
        for meeting in meetings.iter().take(200) {
            let path = self.path(meeting);
            let length =
                |run: std::ops::Range<usize>| path.0[run].iter().map(|it| it.step.length).sum();
            let runs: Vec<f64> = path.runs().into_iter().map(length).collect();
            let is_alike = |other: &Vec<f64>| {
                other.len() == runs.len()
                    && other
                        .iter()
                        .zip(&runs)
                        .all(|(a, b)| a * b > 0.0 && (a - b).abs() < 0.6 * self.rig.size)
            };
            self.rig.world.counter.charge(path.count());
            if paths.len() < wanted && !runs.is_empty() && !self.offered.iter().any(is_alike) {
                self.offered.push(runs);
                paths.push((path, meeting.cost));
            }
        }
        paths
    }

    fn path(&self, meeting: &Meeting) -> Path {
        let [out, back] = meeting.nodes.map(|index| {
            let parent = |node: &&Node| self.nodes.get(node.parent as usize);
            Vec::from_iter(std::iter::successors(
                self.nodes.get(index as usize),
                parent,
            ))
        });
        let out = out
            .windows(2)
            .rev()
            .map(|it| Piece::new(it[1].state, it[0].step));
        let back = back
            .iter()
            .map(|it| Piece::new(it.state, it.step.reversed()));
        let mut pieces: Vec<Piece> = out.chain(back).collect();
        pieces[0].from = self.ends[0];
        Path(pieces)
    }

    /// Returns whether the queue had a node.
    fn expand(&mut self, tree: usize, queue: usize) -> bool {
        let Some((_, index)) = self.open[tree][queue].pop() else {
            return false;
        };
        let node = self.nodes[index];
        self.rig.world.counter.charge(2);
        if std::mem::replace(&mut self.nodes[index].is_done, true) {
            return true;
        }
        let (rig, own) = (
            self.rig,
            self.key(node.state, self.rig.axles(node.state)[1]),
        );
        for gear in [1.0, -1.0] {
            let length = gear * STEP * rig.size * self.grain.scale;
            let mut curvatures = self.curvatures(node.state.angle, length).to_vec();
            curvatures.dedup_by(|a, b| (*a - *b).abs() < 0.1 * rig.sharpest);
            for curvature in curvatures {
                // The trailer of a folded rig hardly moves, so a step may have to be longer.
                for stretch in [1.0, 2.0] {
                    let step = Move::new(length * stretch, curvature);
                    let state = rig.after(node.state, step);
                    let axle = rig.axles(state)[1];
                    rig.world.counter.charge(5);
                    if state.angle.abs() > rig.trailer.max_angle
                        || rig.world.crosses_closed(node.state.pose, &[step])
                    {
                        break;
                    }
                    if self.key(state, axle) != own {
                        let cost = node.cost + self.price(tree, node.step, step);
                        self.add(
                            tree,
                            Node {
                                state,
                                step,
                                parent: index as u32,
                                cost,
                                is_done: false,
                            },
                            axle,
                        );
                        break;
                    }
                }
            }
        }
        true
    }

    /// In order, those that fold the hitch as far as may be either way, hold it, and straighten it.
    fn curvatures(&self, angle: f64, length: f64) -> [f64; 4] {
        let (trailer, most) = (&self.rig.trailer, LOCK * self.rig.sharpest);
        let limit = FOLD * trailer.max_angle;
        let mut curvatures = [-limit, 0.0, angle, limit].map(|aim| {
            let reach = most * length.abs();
            let middle = direction(angle + 0.5 * (aim - angle).clamp(-reach, reach));
            let wanted = (aim - angle) / length * trailer.wheelbase + middle.y;
            (wanted / (trailer.wheelbase + trailer.hitch * middle.x)).clamp(-most, most)
        });
        curvatures.sort_by(f64::total_cmp);
        curvatures
    }

    fn price(&self, tree: usize, before: Move, step: Move) -> f64 {
        let is_reverse = (step.length < 0.0) == (tree == 0);
        let joint = match before.length * step.length {
            ..0.0 => self.rig.gear_change(),
            _ => STEERING * (step.curvature - before.curvature).abs() / self.rig.sharpest,
        };
        joint + step.length.abs() * if is_reverse { REVERSE } else { 1.0 }
    }

    fn key(&self, state: State, axle: Pose) -> u64 {
        let (side, scale) = (CELL * self.rig.size * self.grain.scale, self.grain.scale);
        let cell = |value: f64, size: f64, bits: u32| {
            (value / size + 0.5).floor() as i64 as u64 & ((1 << bits) - 1)
        };
        cell(axle.x, side, 22) << 42
            | cell(axle.y, side, 22) << 20
            | cell(
                (axle.yaw + 0.5 * YAW_CELL * scale).rem_euclid(TAU) - 0.5 * YAW_CELL * scale,
                YAW_CELL * scale,
                10,
            ) << 10
            | cell(state.angle, ANGLE_CELL * scale, 10)
    }

    fn add(&mut self, tree: usize, mut node: Node, axle: Pose) {
        let (key, gear) = (
            self.key(node.state, axle),
            usize::from(node.step.length < 0.0),
        );
        let known = self.cells.get(&key).copied().unwrap_or([[NONE; 2]; 2]);
        let rivals = [known[tree][gear], known[tree][1 - gear]].map(|it| {
            self.nodes
                .get(it as usize)
                .map_or(f64::INFINITY, |it| it.cost)
        });
        let to_beat = rivals[0].min(rivals[1] + self.rig.gear_change()) - 0.05;
        if node.cost >= to_beat {
            return;
        }
        if node.parent != NONE {
            let Some(cut) = self.cut([node.state.pose, axle]) else {
                return;
            };
            node.cost += CUTTING * cut * cut * node.step.length.abs();
        }
        let distance = self.heuristic.distance(1 - tree, node.state.pose);
        let Some(distance) = distance.filter(|_| node.cost < to_beat) else {
            return;
        };
        let far = self.ends[1 - tree];
        let turn = wrap_angle(axle.yaw - (far.pose.yaw - far.angle)).abs();
        let to_go = distance.max(1.5 * self.rig.size * turn);
        let index = self.nodes.len();
        for (queue, weight) in self.open[tree].iter_mut().zip(WEIGHTS) {
            queue.push((100.0 * (node.cost + weight * to_go)) as u32, index);
        }
        if let Some(beaten) = self.nodes.get_mut(known[tree][gear] as usize) {
            beaten.is_done |= beaten.parent != NONE;
        }
        self.nodes.push(node);
        self.cells.entry(key).or_insert(known)[tree][gear] = index as u32;
        self.rig.world.counter.charge(6);
        for other in known[1 - tree].into_iter().filter(|&it| it != NONE) {
            let mut nodes = [other; 2];
            nodes[tree] = index as u32;
            self.meet(nodes);
        }
    }

    fn meet(&mut self, nodes: [u32; 2]) {
        let [out, back] = nodes.map(|index| self.nodes[index as usize]);
        let [near, far] = [out, back].map(|it| self.rig.axles(it.state)[1]);
        let offset = near.to_local(far.position()).abs();
        let turns =
            wrap_angle(near.yaw - far.yaw).abs() + 0.5 * (out.state.angle - back.state.angle).abs();
        let gap = 0.3 * offset.x + offset.y + turns * self.rig.size;
        let shunt = f64::from(out.step.length * back.step.length > 0.0) * self.rig.gear_change();
        let cost = out.cost + back.cost + shunt + GAP * gap;
        self.meetings.push(Meeting { nodes, cost });
    }

    /// How deep the bodies cut, as a share of what they may; `None` if deeper.
    fn cut(&self, axles: [Pose; 2]) -> Option<f64> {
        let (rig, mut deepest) = (self.rig, 0.0_f64);
        for (parts, axle) in self.parts.iter().zip(axles) {
            let area = parts.bounds().padded(rig.margin());
            rig.world.each_local_edge(axle, area, |edge, from, to| {
                for &part in parts.meeting(edge.height) {
                    deepest = deepest.max(rig.margin_of(edge) - separation(part, from, to));
                }
            });
            if deepest > self.grain.cut {
                return None;
            }
        }
        Some(deepest / self.grain.cut)
    }
}

/// The gap between a box and a segment along the best of their axes; negative if they overlap.
fn separation(part: Bounds, from: DVec2, to: DVec2) -> f64 {
    let sides = (from.min(to) - part.max).max(part.min - from.max(to));
    let across = (to - from).perp().normalize_or(DVec2::X);
    let beside = across.dot(part.centre() - from).abs() - across.abs().dot(0.5 * part.size());
    sides.max_element().max(beside)
}
