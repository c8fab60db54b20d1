//! Measures distances round the obstacles over any size of ground, in a quadtree whose cells are
//! small only near an edge or an end. Unlike the distance field's, its disc keeps the margin.

use super::edges::Edge;
use super::queue::PriorityQueue;
use super::trees::Heuristic;
use super::world::World;
use glam::DVec2;
use std::f64::consts::SQRT_2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::angle_of;
use tiltyard_geometry::polygon::{Bounds, nearest_on_segment};
use tiltyard_vehicle::parts::Height;

const MAX_CELLS: usize = 400_000;
/// Metres beyond the start and the goal that a way round is looked for.
const DETOUR: f64 = 2000.0;
/// The side of the largest cell, in smallest cells and as a share of the map's; the greater holds.
const LARGEST: (f64, f64) = (16.0, 1.0 / 256.0);
/// A cell is at least this many of its sides away from both ends, or else of the smallest size.
const END_SIDES: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Unknown,
    Free,
    Blocked,
    /// With the first of its four quarters.
    Split(u32),
}

#[derive(Clone, Copy)]
struct Cell {
    centre: DVec2,
    side: f64,
    kind: Kind,
    /// From the start and from the goal: the distance, and the cell before this one.
    ways: [(f32, u32); 2],
}

impl Cell {
    fn new(centre: DVec2, side: f64) -> Self {
        Self {
            centre,
            side,
            kind: Kind::Unknown,
            ways: [(f32::INFINITY, 0); 2],
        }
    }

    fn holds(&self, point: DVec2) -> bool {
        (point - self.centre).abs().max_element() <= 0.5 * self.side
    }
}

pub(super) struct RouteMap {
    cells: Vec<Cell>,
    area: Bounds,
    /// The disc's centre at the start and at the goal.
    pub ends: [DVec2; 2],
    radius: f64,
    offset: f64,
    /// The share of the asked margin that the disc keeps.
    share: f64,
    /// How much further it keeps from what would catch the mirrors.
    mirrors: f64,
    smallest: f64,
    largest: f64,
    open: [PriorityQueue; 2],
    /// How far each flood has come.
    horizons: [f64; 2],
}

impl RouteMap {
    /// A map that nothing has been measured on yet.
    pub fn blank(world: &World, share: f64) -> Self {
        let (radius, offset) = world.disc();
        let area = world.ground(DETOUR);
        let smallest = 0.6 * radius;
        let mut side = smallest;
        while side < area.size().max_element() {
            side *= 2.0;
        }
        let mut map = Self {
            cells: vec![Cell::new(area.centre(), side)],
            area,
            ends: [world.start, World::GOAL].map(|end| end.to_world(DVec2::X * offset)),
            radius,
            offset,
            share,
            mirrors: 0.0,
            smallest,
            largest: (LARGEST.0 * smallest).max(LARGEST.1 * side),
            open: Default::default(),
            horizons: [0.0; 2],
        };
        for end in 0..2 {
            let index = map.explore(world, map.ends[end]);
            map.cells[index].ways[end] = (0.0, index as u32);
            map.open[end].push(0, index);
        }
        map
    }

    /// Measured from each end to some way past the other; `None` if the disc cannot get there.
    pub async fn new(world: &World) -> Option<Self> {
        let mut map = Self::blank(world, world.share);
        map.connect(world).await?;
        for end in 0..2 {
            let reach = map.length()? * 1.125 + world.body.size().x;
            map.flood(world, end, reach).await;
        }
        Some(map)
    }

    /// Whether some way from the start to the goal is as wide as the mirrors and the margins.
    pub async fn has_opening(world: &World) -> bool {
        let mut map = Self::blank(world, world.share);
        map.mirrors = world.parts.bounds().max.y - world.body.max.y;
        map.connect(world).await.is_some()
    }

    /// Floods from the two ends in turn, so that one that is walled in soon says so.
    async fn connect(&mut self, world: &World) -> Option<f64> {
        let step = world.body.size().x;
        let mut reach = step;
        while self.length().is_none() {
            for end in 0..2 {
                if !self.flood(world, end, reach).await && self.length().is_none() {
                    return None;
                }
            }
            reach += step.max(reach / 8.0);
        }
        self.length()
    }

    /// From the start to the goal, once a flood has come that far.
    pub fn length(&self) -> Option<f64> {
        (self.way_to(0, self.ends[1])).or_else(|| self.way_to(1, self.ends[0]))
    }

    /// Points on the way from the start to the goal, once the start's flood has come that far.
    pub fn route(&self) -> Option<Vec<DVec2>> {
        self.way_to(0, self.ends[1])?;
        let mut index = self.leaf(0, self.ends[1]);
        let mut points = Vec::new();
        while self.cells[index].ways[0].0 > 0.0 {
            points.push(self.cells[index].centre);
            index = self.cells[index].ways[0].1 as usize;
        }
        points.reverse();
        Some(points)
    }

    /// How far `point` is from the start (`end` 0) or the goal (1), if that flood has come to it.
    pub fn way_to(&self, end: usize, point: DVec2) -> Option<f64> {
        let (distance, before) = self.cells[self.leaf(0, point)].ways[end];
        let before = &self.cells[before as usize];
        (distance.is_finite() && self.area.contains(point))
            .then(|| f64::from(before.ways[end].0) + before.centre.distance(point))
    }

    /// The nearest place to an end with `room` car lengths free all round, and how far away it is.
    /// The car stands in its middle, heading as it would from the start or to the goal.
    pub async fn open_ground(
        &mut self,
        world: &World,
        end: usize,
        room: f64,
    ) -> Option<(f64, Pose)> {
        let length = world.body.size().x;
        let (mut searched, mut has_more) = (0.0, true);
        while has_more {
            let reach = 1.25 * searched + length;
            has_more = self.flood(world, end, reach).await || self.horizons[end] > reach;
            let mut nearest: Option<(f64, Pose)> = None;
            for cell in &self.cells {
                let (distance, before) = (f64::from(cell.ways[end].0), cell.ways[end].1);
                if (searched..nearest.map_or(reach, |it| it.0)).contains(&distance)
                    && (self.overlap(world, cell.centre, room * length - self.radius)).is_none()
                {
                    let outward = cell.centre - self.cells[before as usize].centre;
                    let yaw = angle_of(if end == 0 { outward } else { -outward });
                    let pose = Pose::at(cell.centre, yaw).advanced(-world.body.centre().x, 0.0);
                    nearest = Some((distance, pose));
                }
                world.counter.charge(1);
                world.counter.pause().await;
            }
            if nearest.is_some() {
                return nearest;
            }
            searched = reach;
        }
        None
    }

    /// Carries Dijkstra's method on to `reach` metres from an end, and says whether ground is left.
    pub async fn flood(&mut self, world: &World, end: usize, reach: f64) -> bool {
        while self.horizons[end] < reach {
            let Some((priority, index)) = self.open[end].pop() else {
                return false;
            };
            let cell = self.cells[index];
            if priority > centimetres(cell.ways[end].0) {
                continue;
            }
            self.horizons[end] = cell.ways[end].0.into();
            // Along each side from its corner, just outside, a neighbour at a time.
            let half = 0.5 * (cell.side + self.smallest);
            for out in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
                let mut along = -half;
                while along < 0.5 * cell.side {
                    let point = cell.centre + out * half + out.perp() * along;
                    let next = self.explore(world, point);
                    let Cell { centre, side, .. } = self.cells[next];
                    if self.cells[next].kind == Kind::Free && self.area.contains(point) {
                        let distance = cell.ways[end].0 + centre.distance(cell.centre) as f32;
                        if distance < self.cells[next].ways[end].0 {
                            self.cells[next].ways[end] = (distance, index as u32);
                            self.open[end].push(centimetres(distance), next);
                        }
                    }
                    let past = (centre - cell.centre).dot(out.perp()) + 0.5 * side;
                    along = (past + 0.5 * self.smallest).max(along + self.smallest);
                    world.counter.charge(3);
                }
            }
            world.counter.pause().await;
        }
        true
    }

    fn leaf(&self, mut index: usize, point: DVec2) -> usize {
        while let Kind::Split(first) = self.cells[index].kind {
            let quarter = point.cmpgt(self.cells[index].centre).bitmask();
            index = (first + quarter) as usize;
        }
        index
    }

    /// The leaf at `point`, after splitting cells as far as is needed to tell what is there.
    fn explore(&mut self, world: &World, point: DVec2) -> usize {
        let mut index = self.leaf(0, point);
        while self.cells[index].kind == Kind::Unknown {
            let cell = self.cells[index];
            self.cells[index].kind = self.survey(world, &cell);
            if matches!(self.cells[index].kind, Kind::Split(_)) {
                let quarters = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
                let centres = quarters.map(|it| cell.centre + DVec2::from(it) * cell.side / 4.0);
                (self.cells).extend(centres.map(|centre| Cell::new(centre, cell.side / 2.0)));
                index = self.leaf(index, point);
            }
        }
        index
    }

    fn survey(&self, world: &World, cell: &Cell) -> Kind {
        let reach = cell.side / SQRT_2;
        let is_free = if cell.side > 1.5 * self.smallest {
            let is_near = |end: &DVec2| end.distance(cell.centre) < END_SIDES * cell.side;
            let is_plain = cell.side <= self.largest
                && !self.ends.iter().any(is_near)
                && self.overlap(world, cell.centre, reach).is_none();
            if !is_plain && self.cells.len() < MAX_CELLS {
                return Kind::Split(self.cells.len() as u32);
            }
            is_plain
        } else {
            // The disc may have a place in the cell though it has none at the centre.
            let fits_aside = |shift: DVec2| {
                let rest = || self.overlap(world, cell.centre + shift, -0.01 * self.radius);
                shift.length() <= reach && rest().is_none()
            };
            self.ends.iter().any(|&end| cell.holds(end))
                || (self.overlap(world, cell.centre, 0.0)).is_none_or(fits_aside)
        };
        if is_free { Kind::Free } else { Kind::Blocked }
    }

    /// The shift that frees a disc, `larger` than the car's, from the edge that it overlaps most.
    fn overlap(&self, world: &World, centre: DVec2, larger: f64) -> Option<DVec2> {
        let radius = self.radius + larger;
        let most = radius + self.mirrors + self.share * world.asked_margin;
        let area = Bounds::new(centre, centre).padded(most);
        let mut deepest = (0.0, None);
        let work = world.edges.each_near(area, |edge: &Edge| {
            let away = centre - nearest_on_segment(centre, edge.from, edge.to);
            let mirrors = match edge.height {
                Height::Tall => (edge.end_clearance - world.asked_margin).clamp(0.0, self.mirrors),
                _ => 0.0,
            };
            let depth = radius + mirrors + world.target_gap(edge, self.share) - away.length();
            if depth > deepest.0 {
                deepest = (depth, Some(away.normalize_or(DVec2::X) * depth));
            }
        });
        world.counter.charge(2 + work);
        deepest.1
    }
}

impl Heuristic for RouteMap {
    fn distance(&self, end: usize, pose: Pose) -> Option<f64> {
        let point = pose.to_world(DVec2::X * self.offset);
        (self.area.contains(point)).then(|| self.way_to(end, point).unwrap_or(self.horizons[end]))
    }

    fn at_least(&self, distance: f64) -> f64 {
        0.8 * distance - 4.0 * self.smallest
    }
}

fn centimetres(metres: f32) -> u32 {
    (100.0 * metres) as u32
}
