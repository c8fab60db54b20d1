//! Keeps the box, walls and pegs as convex surfaces, in a grid that finds those near a bead.

use super::layout::Layout;
use super::walls::{self, Piece};
use glam::DVec2;
use tiltyard_geometry::polygon::{crossing, nearest_on_segment};

/// Cells along the box's longer side: the fewest, and the most, for a tangle of walls.
const CELLS: [f64; 2] = [64.0, 256.0];
/// A wall that ends within this many metres of another joins it.
const JOINING_GAP: f64 = 0.002;
/// The first surfaces are the box's sides: left, floor, right and ceiling.
const SIDES: u32 = 4;

#[derive(Clone, Copy, Debug)]
enum Shape {
    /// The half-plane behind a side of the box.
    Side {
        normal: DVec2,
        offset: f64,
    },
    Wall(Piece),
    Peg(DVec2, f64),
}

impl Shape {
    fn distance(&self, point: DVec2) -> (f64, DVec2) {
        let (nearest, radius) = match *self {
            Self::Side { normal, offset } => return (normal.dot(point) + offset, normal),
            Self::Wall(ref piece) => (piece.nearest(point).0, 0.0),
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
    cells_per_metre: f64,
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
        for wall in &layout.walls {
            let pieces = walls::pieces(wall, shapes.len() as u32);
            shapes.extend(pieces.into_iter().map(Shape::Wall));
        }
        shapes.extend(layout.pegs.iter().map(|peg| Shape::Peg(peg.at, peg.radius)));

        // About eight pieces cross a cell.
        let wanted = 8.0 * size.element_product() / layout.wall_length();
        let cell = wanted.clamp(size.max_element() / CELLS[1], size.max_element() / CELLS[0]);
        let mut surfaces = Self {
            size,
            shapes,
            cells_per_metre: 1.0 / cell,
            columns: (size.x / cell) as u32 + 1,
            rows: (size.y / cell) as u32 + 1,
            starts: Vec::new(),
            members: Vec::new(),
        };
        surfaces.fill_cells();
        surfaces.join_walls();
        surfaces
    }

    /// Joins each end of a wall to the piece, of those that it lies on, that goes on most straight.
    fn join_walls(&mut self) {
        for id in 0..self.shapes.len() as u32 {
            let Some(mut piece) = self.piece(id).copied() else {
                continue;
            };
            for end in 0..2 {
                if piece.joins[end].is_some() {
                    continue;
                }
                let (at, mut best, mut straightest) = (piece.ends[end], None, f64::MIN);
                self.near(at, JOINING_GAP, |next| {
                    if let Some(other) = self.piece(next).filter(|_| next != id)
                        && other.nearest(at).0.distance_squared(at) < JOINING_GAP * JOINING_GAP
                        && piece.straightness(end, other) > straightest
                    {
                        (best, straightest) = (Some((next, other)), piece.straightness(end, other));
                    }
                });
                if let Some((next, other)) = best {
                    piece.join(end, next, other);
                }
            }
            self.shapes[id as usize] = Shape::Wall(piece);
        }
    }

    /// A counting sort, which keeps each cell's surfaces in order.
    fn fill_cells(&mut self) {
        let mut starts = vec![0; (self.columns * self.rows) as usize + 2];
        self.each_member(&mut |cell, _| starts[cell + 2] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut members = vec![0; total as usize];
        self.each_member(&mut |cell, id| {
            members[starts[cell + 1] as usize] = id;
            starts[cell + 1] += 1;
        });
        (self.starts, self.members) = (starts, members);
    }

    /// Visits each wall and peg with each cell that it may reach into.
    fn each_member(&self, visit: &mut dyn FnMut(usize, u32)) {
        for (id, shape) in (0..).zip(&self.shapes) {
            let (from, to, radius) = match *shape {
                Shape::Side { .. } => continue,
                Shape::Wall(Piece { ends, .. }) => (ends[0], ends[1], 0.0),
                Shape::Peg(centre, radius) => (centre, centre, radius),
            };
            let (low, high) = (from.min(to) - radius, from.max(to) + radius);
            if high.min_element() < 0.0 || low.cmpgt(self.size).any() {
                continue;
            }
            let slope = (to.x - from.x) / (to.y - from.y);
            for row in self.locate(low).1..=self.locate(high).1 {
                let [a, b] = match slope.is_finite() {
                    true => [row, row + 1].map(|line| {
                        let y = (f64::from(line) / self.cells_per_metre).clamp(low.y, high.y);
                        from.x + slope * (y - from.y)
                    }),
                    false => [low.x, high.x],
                };
                let [a, b] = [a, b].map(|x| self.locate(DVec2::new(x, 0.0)).0);
                for column in a.min(b)..=a.max(b) {
                    visit((row * self.columns + column) as usize, id);
                }
            }
        }
    }

    #[inline]
    fn locate(&self, point: DVec2) -> (u32, u32) {
        let cell = point * self.cells_per_metre;
        (
            (cell.x as u32).min(self.columns - 1),
            (cell.y as u32).min(self.rows - 1),
        )
    }

    pub fn is_bare_box(&self) -> bool {
        self.members.is_empty()
    }

    /// How far `point` is outside a surface, and the direction that leads away from it.
    pub(crate) fn distance(&self, id: u32, point: DVec2) -> (f64, DVec2) {
        self.shapes[id as usize].distance(point)
    }

    /// The piece that joins this one, if the wall comes nearer to `point` there. A bead cannot touch
    /// the end of a piece that the next one covers.
    pub(crate) fn nearer_piece(&self, id: u32, point: DVec2) -> Option<u32> {
        let (own, next) = self.piece(id)?.nearest(point);
        let (other, _) = self.piece(next?)?.nearest(point);
        next.filter(|_| point.distance_squared(other) < point.distance_squared(own))
    }

    /// Follows a wall from this piece to where it comes nearest to `point`.
    pub(crate) fn follow(&self, mut id: u32, point: DVec2) -> u32 {
        while let Some(next) = self.nearer_piece(id, point) {
            id = next;
        }
        id
    }

    /// Like [`Self::distance`], to the whole line that a piece of wall lies on.
    pub(crate) fn distance_to_line(&self, id: u32, point: DVec2) -> Option<(f64, DVec2)> {
        let piece = self.piece(id)?;
        let normal = piece.direction().perp();
        let offset = normal.dot(point - piece.ends[0]);
        Some((offset.abs(), normal * offset.signum()))
    }

    /// Whether a bead meets a piece of a curve at an angle that only its being drawn in pieces makes.
    /// It then follows the curve, and does not bounce. It may have flown straight for `seconds`.
    pub(crate) fn is_grazed(&self, id: u32, velocity: DVec2, normal: DVec2, seconds: f64) -> bool {
        const ALLOWANCE: f64 = 1.25;
        let speed = velocity.length();
        let most = self.piece(id).map_or(0.0, |it| it.turn(speed * seconds));
        (0.0..ALLOWANCE * most * speed).contains(&-velocity.dot(normal))
    }

    /// Whether `point` faces a peg, or the end or corner of a wall. These resist no rolling, so no
    /// bead stays on top of one.
    pub(crate) fn is_round(&self, id: u32, point: DVec2) -> bool {
        match &self.shapes[id as usize] {
            Shape::Side { .. } => false,
            Shape::Wall(piece) => {
                piece.turn(0.0) == 0.0 && piece.ends.contains(&piece.nearest(point).0)
            }
            Shape::Peg(..) => true,
        }
    }

    pub(crate) fn is_peg(&self, id: u32) -> bool {
        matches!(self.shapes[id as usize], Shape::Peg(..))
    }

    pub(crate) fn has_pegs(&self) -> bool {
        matches!(self.shapes.last(), Some(Shape::Peg(..)))
    }

    fn piece(&self, id: u32) -> Option<&Piece> {
        match &self.shapes[id as usize] {
            Shape::Wall(piece) => Some(piece),
            _ => None,
        }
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
                let shape = &self.shapes[id as usize];
                let met = match *shape {
                    Shape::Side { .. } => false,
                    Shape::Wall(Piece { ends, .. }) => crossing((from, to), ends.into()).is_some(),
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
