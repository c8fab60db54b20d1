//! Keeps the box, walls and pegs as convex surfaces, in a grid that finds those near a bead.

use super::layout::Layout;
use glam::DVec2;
use tiltyard_geometry::polygon::{Bounds, crossing, nearest_on_segment};

/// Cells along the box's longer side.
const CELLS: f64 = 64.0;
/// The first surfaces are the box's sides: left, floor, right and ceiling.
const SIDES: u32 = 4;

#[derive(Clone, Copy, Debug)]
enum Shape {
    /// The half-plane behind a side of the box.
    Side {
        normal: DVec2,
        offset: f64,
    },
    Wall(DVec2, DVec2),
    Peg(DVec2, f64),
}

impl Shape {
    fn distance(self, point: DVec2) -> (f64, DVec2) {
        let (nearest, radius) = match self {
            Self::Side { normal, offset } => return (normal.dot(point) + offset, normal),
            Self::Wall(from, to) => (nearest_on_segment(point, from, to), 0.0),
            Self::Peg(centre, radius) => (centre, radius),
        };
        let length = point.distance_squared(nearest).sqrt();
        if length < 1e-12 {
            return (-radius, DVec2::new(0.6, 0.8));
        }
        (length - radius, (point - nearest) / length)
    }
}

#[derive(Debug)]
pub struct Surfaces {
    pub size: DVec2,
    shapes: Vec<Shape>,
    cell: f64,
    columns: u32,
    rows: u32,
    /// Where each cell's run of `members` begins, row by row.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Surfaces {
    pub fn new(layout: &Layout) -> Self {
        let size = layout.size;
        let sides = [
            (DVec2::X, 0.0),
            (DVec2::Y, 0.0),
            (DVec2::NEG_X, size.x),
            (DVec2::NEG_Y, size.y),
        ];
        let mut shapes = Vec::from(sides.map(|(normal, offset)| Shape::Side { normal, offset }));
        let pieces = layout.walls.iter().flat_map(|wall| wall.windows(2));
        shapes.extend(pieces.map(|ends| Shape::Wall(ends[0], ends[1])));
        shapes.extend(layout.pegs.iter().map(|peg| Shape::Peg(peg.at, peg.radius)));

        let cell = size.max_element() / CELLS;
        let mut surfaces = Self {
            size,
            shapes,
            cell,
            columns: (size.x / cell) as u32 + 1,
            rows: (size.y / cell) as u32 + 1,
            starts: vec![0],
            members: Vec::new(),
        };
        surfaces.fill_cells();
        surfaces
    }

    fn fill_cells(&mut self) {
        let mut cells = vec![Vec::new(); (self.columns * self.rows) as usize];
        for (id, &shape) in (0..).zip(&self.shapes) {
            let bounds = match shape {
                Shape::Side { .. } => continue,
                Shape::Wall(from, to) => Bounds::around(&[from, to]),
                Shape::Peg(centre, radius) => Bounds::new(centre - radius, centre + radius),
            };
            let ((left, bottom), (right, top)) = (self.locate(bounds.min), self.locate(bounds.max));
            for row in bottom..=top {
                for column in left..=right {
                    let centre = (DVec2::new(column.into(), row.into()) + 0.5) * self.cell;
                    if shape.distance(centre).0 < 0.71 * self.cell {
                        cells[(row * self.columns + column) as usize].push(id);
                    }
                }
            }
        }
        for cell in cells {
            self.members.extend(cell);
            self.starts.push(self.members.len() as u32);
        }
    }

    fn locate(&self, point: DVec2) -> (u32, u32) {
        let cell = point / self.cell;
        (
            (cell.x as i32).clamp(0, self.columns as i32 - 1) as u32,
            (cell.y as i32).clamp(0, self.rows as i32 - 1) as u32,
        )
    }

    pub fn is_bare_box(&self) -> bool {
        self.members.is_empty()
    }

    /// How far `point` is outside a surface, and the direction that leads away from it.
    pub(crate) fn distance(&self, id: u32, point: DVec2) -> (f64, DVec2) {
        self.shapes[id as usize].distance(point)
    }

    /// Visits every surface within `reach` of `point`, and some more. One may come several times.
    pub(crate) fn near(&self, point: DVec2, reach: f64, mut visit: impl FnMut(u32)) {
        let (low, high) = (point - reach, point + reach);
        if low.min_element() < 0.0 || high.cmpgt(self.size).any() {
            (0..SIDES).for_each(&mut visit);
        }
        if self.is_bare_box() {
            return;
        }
        let ((left, bottom), (right, top)) = (self.locate(low), self.locate(high));
        for row in bottom..=top {
            let start = |column| self.starts[(row * self.columns + column) as usize] as usize;
            for &id in &self.members[start(left)..start(right + 1)] {
                visit(id);
            }
        }
    }

    /// Whether a disc here touches nothing.
    pub fn has_room(&self, centre: DVec2, radius: f64) -> bool {
        let mut free = true;
        self.near(centre, radius, |id| {
            free = free && self.distance(id, centre).0 >= radius;
        });
        free
    }

    /// The normal, on the side of `from`, of a wall that the straight way to `to` meets, or of a
    /// peg that it enters.
    pub(crate) fn barrier(&self, from: DVec2, to: DVec2) -> Option<DVec2> {
        let mut found = None;
        self.near(
            from.midpoint(to),
            0.5 * from.distance_squared(to).sqrt(),
            |id| {
                let shape = self.shapes[id as usize];
                let met = match shape {
                    Shape::Side { .. } => false,
                    Shape::Wall(a, b) => crossing((from, to), (a, b)).is_some(),
                    Shape::Peg(centre, radius) => {
                        nearest_on_segment(centre, from, to).distance_squared(centre)
                            < radius * radius
                    }
                };
                if met {
                    let (distance, normal) = shape.distance(from);
                    // What starts in a surface has no side yet, and must be let out.
                    found = found.or((distance > 0.0).then_some(normal));
                }
            },
        );
        found
    }
}
