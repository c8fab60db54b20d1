//! Gives a new lot a start and a target, in the largest stretch of open ground.

use crate::editor::rounded;
use glam::{DVec2, dvec2};
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_4};
use tiltyard_geometry::math::{angle_of, direction, wrap_angle};
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_sim::lot::{Lot, Obstacle, ObstacleKind, Rect};

/// The bay, in which a car of any class fits.
const LENGTH: f64 = 5.6;
const WIDTH: f64 = 2.6;
/// From the middle of a car's body back to its rear axle, near enough.
const AXLE: f64 = 1.4;
/// From the start to the target, if there is room.
const APART: f64 = 12.0;
const FINEST_CELL: f64 = 0.25;
const MOST_CELLS_ACROSS: f64 = 300.0;

/// Within the walls if there is room, since a drawing often shows the street and the neighbours too.
pub(super) fn place(lot: &mut Lot, site: Bounds) {
    let walls = (lot.obstacles.iter()).filter(|it| it.kind == ObstacleKind::Wall);
    let walled = walls
        .map(|it| Bounds::around(&it.points))
        .reduce(Bounds::union);
    let widest = lot.obstacles.iter().map(spread).fold(0.0, f64::max);
    // With no room on the site, they stand below it.
    let beside = [-0.5, 0.5].map(|share| {
        let x = site.centre().x + share * APART;
        Pose::at(rounded(dvec2(x, site.min.y - widest - 2.0 * WIDTH)), 0.0)
    });
    let mut areas = walled.into_iter().chain([site]);
    let [start, bay] = areas
        .find_map(|area| free_places(lot, area))
        .unwrap_or(beside);
    let start = start.advanced(-AXLE, 0.0);
    lot.start = Pose::at(rounded(start.position()), start.yaw).into();
    lot.target.bay = Rect::new(bay, LENGTH, WIDTH);
}

/// The middles of the car and of the bay.
fn free_places(lot: &Lot, area: Bounds) -> Option<[Pose; 2]> {
    let ground = Ground::new(&lot.obstacles, area);
    let stretches = lot
        .obstacles
        .iter()
        .flat_map(|it| it.points.array_windows());
    let longest = (stretches.map(|&[from, to]| to - from))
        .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let along = longest.map_or(0.0, angle_of);
    let open = ground.largest_region();
    let best = |cost: &dyn Fn(DVec2) -> f64| {
        let mut best = (f64::INFINITY, None);
        for &centre in &open {
            let price = cost(centre);
            let fits = |&yaw: &f64| price < best.0 && ground.has_room(centre, yaw);
            if let Some(yaw) = [0.0, 2.0, 1.0, 3.0]
                .map(|it| along + it * FRAC_PI_4)
                .into_iter()
                .find(fits)
            {
                best = (price, Some(Pose::at(rounded(centre), wrap_angle(yaw))));
            }
        }
        best.1
    };
    let bay = best(&|it| it.distance(area.centre() + DVec2::X * APART / 2.0))?;
    let start = best(&|it| match it.distance(bay.position()) {
        apart if apart < LENGTH + 1.0 => f64::INFINITY,
        _ => it.distance(bay.position() - bay.heading() * APART),
    });
    Some([start?, bay])
}

/// How far the square corners of a thick line reach from it.
fn spread(obstacle: &Obstacle) -> f64 {
    obstacle.thickness.unwrap_or(0.0) * FRAC_1_SQRT_2
}

/// A grid over the site, whose open cells are half a bay's width or more from every obstacle.
struct Ground {
    corner: DVec2,
    pitch: f64,
    counts: DVec2,
    is_open: Vec<bool>,
}

impl Ground {
    fn new(obstacles: &[Obstacle], site: Bounds) -> Self {
        let pitch = FINEST_CELL.max(site.size().max_element() / MOST_CELLS_ACROSS);
        let counts = (site.size() / pitch).floor() + 1.0;
        let mut ground = Self {
            corner: site.min,
            pitch,
            counts,
            is_open: vec![true; counts.element_product() as usize],
        };
        // How far round each cell is closed, by the thickest obstacle in it.
        let mut reaches = vec![0.0; ground.is_open.len()];
        for obstacle in obstacles {
            let reach = WIDTH / 2.0 + spread(obstacle) + 1.5 * pitch;
            for &[from, to] in obstacle.points.array_windows() {
                let near = ground
                    .along(from, to)
                    .filter(|&it| site.padded(reach).contains(it));
                let inside = near.map(|it| it.clamp(site.min, site.max));
                for cell in inside.filter_map(|it| ground.cell(it)) {
                    reaches[cell] = reach.max(reaches[cell]);
                }
            }
        }
        for (cell, &reach) in reaches.iter().enumerate().filter(|it| *it.1 > 0.0) {
            ground.close_disc(ground.centre(cell), reach);
        }
        ground
    }

    fn close_disc(&mut self, centre: DVec2, radius: f64) {
        let steps = (radius / self.pitch) as i32;
        for row in -steps..=steps {
            for column in -steps..=steps {
                let offset = dvec2(column.into(), row.into()) * self.pitch;
                if let Some(cell) = self
                    .cell(centre + offset)
                    .filter(|_| offset.length() <= radius)
                {
                    self.is_open[cell] = false;
                }
            }
        }
    }

    fn cell(&self, point: DVec2) -> Option<usize> {
        let at = ((point - self.corner) / self.pitch).floor();
        (at.min_element() >= 0.0 && at.cmplt(self.counts).all())
            .then_some((at.y * self.counts.x + at.x) as usize)
    }

    fn centre(&self, cell: usize) -> DVec2 {
        let columns = self.counts.x as usize;
        self.corner + (dvec2((cell % columns) as f64, (cell / columns) as f64) + 0.5) * self.pitch
    }

    /// Points of a segment, at most a cell apart.
    fn along(&self, from: DVec2, to: DVec2) -> impl Iterator<Item = DVec2> {
        let steps = (from.distance(to) / self.pitch).ceil().max(1.0);
        (0..=steps as u32).map(move |step| from.lerp(to, f64::from(step) / steps))
    }

    fn has_room(&self, centre: DVec2, yaw: f64) -> bool {
        let half = direction(yaw) * LENGTH / 2.0;
        (self.along(centre - half, centre + half))
            .all(|it| self.cell(it).is_some_and(|cell| self.is_open[cell]))
    }

    /// The middles of its cells. A door is too narrow to join a house's rooms to the yard.
    fn largest_region(&self) -> Vec<DVec2> {
        let (mut is_new, mut largest) = (self.is_open.clone(), Vec::new());
        for seed in 0..is_new.len() {
            let mut region = Vec::new();
            let mut next = vec![seed];
            while let Some(cell) = next.pop() {
                if std::mem::take(&mut is_new[cell]) {
                    region.push(self.centre(cell));
                    let ways = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter();
                    next.extend(
                        ways.filter_map(|way| self.cell(self.centre(cell) + way * self.pitch)),
                    );
                }
            }
            if region.len() > largest.len() {
                largest = region;
            }
        }
        largest
    }
}
