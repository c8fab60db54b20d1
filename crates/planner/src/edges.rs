//! Keeps the obstacles' edges in a bounding volume hierarchy.

use super::work::WorkCounter;
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_vehicle::parts::Height;

const LEAF: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: DVec2,
    pub to: DVec2,
    pub height: Height,
    /// How far it is from the body at the start or at the goal, whichever is less.
    pub end_clearance: f64,
    /// False where the next edge keeps the car at least as far from their shared vertex.
    pub guards_end: bool,
}

impl Edge {
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.from.min(self.to), self.from.max(self.to))
    }
}

/// Branches are stored depth first, so a walk needs no stack.
struct Branch {
    bounds: Bounds,
    /// Its edges are `first..end`.
    first: usize,
    end: usize,
    /// The branch that follows all of this one's descendants.
    skip: usize,
}

pub(super) struct EdgeTree {
    edges: Vec<Edge>,
    branches: Vec<Branch>,
}

impl EdgeTree {
    pub async fn new(mut edges: Vec<Edge>, counter: &WorkCounter) -> Self {
        let mut branches: Vec<Branch> = Vec::new();
        let mut waiting = vec![(0, edges.len())];
        let mut open: Vec<usize> = Vec::new();
        while let Some((first, end)) = waiting.pop() {
            while let Some(done) = open.pop_if(|index| branches[*index].end <= first) {
                branches[done].skip = branches.len();
            }
            let part = &mut edges[first..end];
            let bounds = (part.iter()).fold(Bounds::EMPTY, |all, edge| all.union(edge.bounds()));
            open.push(branches.len());
            branches.push(Branch {
                bounds,
                first,
                end,
                skip: usize::MAX,
            });
            if part.len() > LEAF {
                let middle = first + split(part);
                waiting.extend([(middle, end), (first, middle)]);
            }
            counter.charge(part.len());
            counter.pause().await;
        }
        Self { edges, branches }
    }

    pub fn bounds(&self) -> Bounds {
        self.branches[0].bounds
    }

    /// Visits every edge whose box overlaps `area`, and returns the work that it took.
    pub fn each_near(&self, area: Bounds, mut visit: impl FnMut(&Edge)) -> usize {
        let (mut index, mut boxes, mut found) = (0, 0, 0);
        while let Some(branch) = self.branches.get(index) {
            boxes += 1;
            if !branch.bounds.overlaps(area) {
                index = branch.skip;
                continue;
            }
            index += 1;
            if branch.end - branch.first <= LEAF {
                for edge in &self.edges[branch.first..branch.end] {
                    if area.overlaps_box_of(edge.from, edge.to) {
                        found += 1;
                        visit(edge);
                    }
                }
            }
        }
        1 + boxes / 2 + found
    }
}

/// Parts edges at the middle of their longer spread, and returns how many come first.
fn split(edges: &mut [Edge]) -> usize {
    let centre = |edge: &Edge| edge.from + edge.to;
    let spread = (edges.iter()).fold(Bounds::EMPTY, |all, edge| all.including(centre(edge)));
    let axis = usize::from(spread.size().y > spread.size().x);
    let mut count = 0;
    for index in 0..edges.len() {
        if centre(&edges[index])[axis] < spread.centre()[axis] {
            edges.swap(index, count);
            count += 1;
        }
    }
    // Any cut is valid, and one near the middle keeps the tree shallow.
    let least = edges.len().div_ceil(16);
    count.clamp(least, edges.len() - least)
}
