//! Holds what traffic needs of a lot, which never changes: its graph, its events and its solid edges.

use super::oriented_box::OrientedBox;
use crate::lot::{Event, Lot, ObstacleKind, Population, Solid, SolidKind, UserKind, Waypoint};
use glam::DVec2;
use tiltyard_geometry::polygon::{Bounds, contains, edges};
use tiltyard_geometry::random::Random;

/// A place with more edges near it than this counts as blocked, which bounds the work of a tick.
const MOST_NEAR: usize = 256;
/// How far outside the lot's bounds a car may get, in metres.
const OUTSIDE_MARGIN: f64 = 6.0;

#[derive(Debug)]
pub(super) struct LotMap {
    pub waypoints: Vec<Waypoint>,
    pub events: Vec<Event>,
    pub population: Population,
    pub target: OrientedBox,
    pub bounds: Bounds,
    /// Where people may go: the lot, and a little way round its footpaths.
    pub walkable: Bounds,
    /// Waypoints for people that lead somewhere.
    pub footpaths: Vec<usize>,
    /// Waypoints for cars that lead somewhere.
    pub lanes: Vec<usize>,
    /// Those of `lanes` to which nothing leads.
    pub entrances: Vec<usize>,
    pub solid_to_people: SolidEdges,
    pub solid_to_cars: SolidEdges,
}

impl LotMap {
    pub fn new(lot: &Lot) -> Self {
        let waypoints = lot.waypoints.clone();
        let mut reached = vec![false; waypoints.len()];
        for waypoint in &waypoints {
            for &index in waypoint.next.iter().chain(&waypoint.branches) {
                reached[index] = true;
            }
        }
        let leading = |kind: UserKind| -> Vec<usize> {
            let leads = |it: &Waypoint| {
                let back = it.previous.filter(|_| kind == UserKind::Person);
                it.kind == kind && (it.next.or(back).is_some() || !it.branches.is_empty())
            };
            (0..waypoints.len())
                .filter(|&index| leads(&waypoints[index]))
                .collect()
        };
        let (footpaths, lanes) = (leading(UserKind::Person), leading(UserKind::Car));
        let around = |it: &Waypoint| Bounds::around(&[it.position()]).padded(it.width / 2.0 + 2.0);
        let on_foot = waypoints.iter().filter(|it| it.kind == UserKind::Person);
        let walkable = on_foot.map(around).fold(lot.bounds(), Bounds::union);
        let solids = lot.obstacles_and_cars();
        let kerb = SolidKind::Obstacle(ObstacleKind::Kerb);
        let tall = solids.iter().filter(|solid| solid.kind != kerb);
        Self {
            events: lot.events.clone(),
            population: lot.traffic,
            target: OrientedBox::rect(&lot.target.bay),
            bounds: lot.bounds().padded(OUTSIDE_MARGIN),
            entrances: lanes.iter().copied().filter(|&it| !reached[it]).collect(),
            solid_to_people: SolidEdges::new(tall.cloned().collect()),
            solid_to_cars: SolidEdges::new(solids),
            walkable,
            waypoints,
            footpaths,
            lanes,
        }
    }
}

/// Where a road user goes from `waypoint`. A person turns round at a dead end, which flips
/// `forward`. A car takes a branch if there is no other way on.
pub(super) fn next_waypoint(
    waypoint: &Waypoint,
    forward: &mut bool,
    random: &mut Random,
) -> Option<usize> {
    let branch = pick(&waypoint.branches, random);
    if branch.is_some() && random.chance(waypoint.ratio) {
        return branch;
    }
    let link = |forward: bool| match forward {
        true => waypoint.next,
        false => waypoint.previous,
    };
    if waypoint.kind == UserKind::Person && link(*forward).is_none() {
        *forward = !*forward;
    }
    link(*forward).or(branch)
}

pub(super) fn pick(among: &[usize], random: &mut Random) -> Option<usize> {
    among.get(random.index(among.len())).copied()
}

/// The edges of solids under a binary tree of boxes. They stay in the lot's order, in which
/// neighbours already lie together.
#[derive(Debug)]
pub(super) struct SolidEdges {
    solids: Vec<(Bounds, Vec<DVec2>)>,
    edges: Vec<OrientedBox>,
    /// Node n has the children 2n and 2n + 1, and the second half are the leaves.
    tree: Vec<Bounds>,
}

impl SolidEdges {
    fn new(solids: Vec<Solid>) -> Self {
        let sides = solids.iter().flat_map(|solid| edges(&solid.polygon));
        let edges: Vec<OrientedBox> = sides
            .map(|(from, to)| OrientedBox::segment(from, to))
            .collect();
        let leaves = edges.len().next_power_of_two();
        let mut tree = vec![Bounds::EMPTY; 2 * leaves];
        for (leaf, edge) in tree[leaves..].iter_mut().zip(&edges) {
            *leaf = edge.bounds();
        }
        for node in (1..leaves).rev() {
            tree[node] = tree[2 * node].union(tree[2 * node + 1]);
        }
        let boxed = |solid: Solid| (Bounds::around(&solid.polygon), solid.polygon);
        Self {
            solids: solids.into_iter().map(boxed).collect(),
            edges,
            tree,
        }
    }

    /// Whether `test` holds for an edge whose box meets `region`, or there are too many to try.
    pub fn any(&self, region: Bounds, mut test: impl FnMut(&OrientedBox) -> bool) -> bool {
        let leaves = self.tree.len() / 2;
        let (mut node, mut visits) = (1, 0);
        while node > 0 {
            visits += 1;
            if visits > 8 * MOST_NEAR {
                return true;
            }
            if self.tree[node].overlaps(region) {
                if node < leaves {
                    node *= 2;
                    continue;
                }
                if test(&self.edges[node - leaves]) {
                    return true;
                }
            }
            // Up past every right child, then on to the sibling.
            node >>= node.trailing_ones();
            node += usize::from(node > 0);
        }
        false
    }

    pub fn touch(&self, shape: &OrientedBox, margin: f64) -> bool {
        let region = shape.bounds().padded(margin);
        self.any(region, |edge| shape.is_within(margin, edge))
    }

    /// Unlike `touch`, this also finds a shape that lies wholly inside a solid.
    pub fn have_room_for(&self, shape: &OrientedBox, margin: f64) -> bool {
        let holds = |(bounds, polygon): &(Bounds, Vec<DVec2>)| {
            bounds.contains(shape.centre) && contains(polygon, shape.centre)
        };
        !self.touch(shape, margin) && !self.solids.iter().any(holds)
    }
}
