//! Measures distances round the obstacles for a disc that fits inside the car. They are the
//! heuristic of a search on ground that a fine grid can cover.

use super::trees::Heuristic;
use super::world::World;
use glam::DVec2;
use std::f64::consts::FRAC_1_SQRT_2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::polygon::{Bounds, nearest_on_segment};

const MAX_CELLS: f64 = 600_000.0;
/// How far beyond the start and the goal a way round is looked for, in car lengths.
const DETOUR: f64 = 40.0;
/// The cost of a step to the next cell, and of a diagonal one.
const STEP: u32 = 12;
const DIAGONAL: u32 = 17;
const BUCKETS: usize = (DIAGONAL as usize + 1).next_power_of_two();

#[derive(Clone, Copy, PartialEq)]
enum Occupancy {
    Unknown,
    Free,
    Blocked,
}

pub(super) struct DistanceField {
    origin: DVec2,
    spacing: f64,
    columns: usize,
    cells: Vec<Occupancy>,
    /// How far ahead of the rear axle the disc's centre is.
    offset: f64,
    /// A cell's centre this near to an edge leaves the disc no place in the cell.
    too_near: f64,
    /// The cost from the start and from the goal, plus 1; 0 where the flood did not come.
    costs: [Vec<u32>; 2],
    /// The cost at which each flood stopped.
    horizons: [u32; 2],
}

impl DistanceField {
    /// `None` if the ground is too large, or the disc cannot get from the start to the goal on it.
    pub async fn new(world: &World) -> Option<Self> {
        let area = world.ground(DETOUR * world.body.size().x);
        let (disc, offset) = world.disc();
        let spacing = 0.6 * disc;
        if area.size().element_product() > MAX_CELLS * spacing * spacing {
            return None;
        }
        let [columns, rows] = (area.size() / spacing).to_array().map(|n| n as usize + 3);
        let mut cells = vec![Occupancy::Blocked; columns * rows];
        for row in 1..rows - 1 {
            cells[row * columns + 1..(row + 1) * columns - 1].fill(Occupancy::Unknown);
        }
        world.counter.charge(cells.len() / 16);
        let mut field = Self {
            origin: area.min - spacing,
            spacing,
            columns,
            offset,
            too_near: disc - spacing * FRAC_1_SQRT_2,
            costs: [vec![0; cells.len()], vec![0; cells.len()]],
            cells,
            horizons: [0; 2],
        };
        let ends = [field.cell(world.start)?, field.cell(World::GOAL)?];
        for end in [1, 0] {
            field.flood(world, end, ends[end], ends[1 - end]).await?;
        }
        Some(field)
    }

    fn cell(&self, pose: Pose) -> Option<usize> {
        let place = (pose.to_world(DVec2::X * self.offset) - self.origin) / self.spacing;
        let (column, row) = (place.x as usize, place.y as usize);
        let inside = place.min_element() >= 1.0
            && column < self.columns - 1
            && row < self.cells.len() / self.columns - 1;
        inside.then(|| row * self.columns + column)
    }

    fn is_free(&mut self, world: &World, cell: usize) -> bool {
        if self.cells[cell] == Occupancy::Unknown {
            let place = DVec2::new((cell % self.columns) as f64, (cell / self.columns) as f64);
            let centre = self.origin + (place + 0.5) * self.spacing;
            let mut nearest = f64::INFINITY;
            let area = Bounds::new(centre, centre).padded(self.too_near);
            let work = world.edges.each_near(area, |edge| {
                let point = nearest_on_segment(centre, edge.from, edge.to);
                nearest = nearest.min(point.distance_squared(centre));
            });
            world.counter.charge(work);
            let free = nearest.sqrt() >= self.too_near;
            self.cells[cell] = if free {
                Occupancy::Free
            } else {
                Occupancy::Blocked
            };
        }
        self.cells[cell] == Occupancy::Free
    }

    /// Dijkstra's method from one end, until it is some way past the other.
    async fn flood(&mut self, world: &World, end: usize, from: usize, to: usize) -> Option<()> {
        let beyond = (world.body.size().x / self.spacing) as u32 * STEP;
        let row = self.columns as isize;
        let straight = [1, -1, row, -row].map(|shift| (shift, STEP));
        let diagonal = [row + 1, row - 1, 1 - row, -1 - row].map(|shift| (shift, DIAGONAL));
        // No step costs more than a diagonal, so a ring of buckets, one for each cost, is the queue.
        let mut buckets = [const { Vec::new() }; BUCKETS];
        let (mut cost, mut waiting) = (1, 1);
        buckets[1].push(from);
        self.costs[end][from] = 1;
        while waiting > 0 {
            let Some(cell) = buckets[cost as usize % BUCKETS].pop() else {
                cost += 1;
                continue;
            };
            waiting -= 1;
            if cost > self.costs[end][cell] {
                continue;
            }
            self.horizons[end] = cost;
            let across = self.costs[end][to];
            if across > 0 && cost > across + across / 8 + beyond {
                break;
            }
            for &(shift, step) in [straight, diagonal].as_flattened() {
                let next = cell.wrapping_add_signed(shift);
                let known = self.costs[end][next];
                if (known == 0 || cost + step < known) && self.is_free(world, next) {
                    self.costs[end][next] = cost + step;
                    buckets[(cost + step) as usize % BUCKETS].push(next);
                    waiting += 1;
                }
            }
            world.counter.charge(6);
            world.counter.pause().await;
        }
        (self.costs[end][to] > 0).then_some(())
    }
}

impl Heuristic for DistanceField {
    fn distance(&self, end: usize, pose: Pose) -> Option<f64> {
        let cost = match self.costs[end][self.cell(pose)?] {
            0 => self.horizons[end],
            cost => cost - 1,
        };
        Some(f64::from(cost) * self.spacing / f64::from(STEP))
    }

    fn at_least(&self, distance: f64) -> f64 {
        0.85 * distance - 2.0 * self.spacing
    }
}
