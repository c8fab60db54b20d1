//! Sorts points into a uniform grid, row by row, so that neighbours lie in a few runs.
//!
//! Reorder the bodies' own arrays by [`Grid::order`]; the runs then index them directly.

use glam::Vec2;
use std::array::from_fn;
use std::ops::Range;
use wide::{f32x4, u32x4};

/// Scratch space: it is filled afresh by each [`Grid::sort`], and allocates only when it grows.
#[derive(Default)]
pub struct Grid {
    origin: Vec2,
    cells_per_metre: f32,
    /// The last column and row that may hold a point, counted from 0.
    last: Vec2,
    /// With the border of empty cells, which gives every point's cell all eight neighbours.
    columns: usize,
    /// Where each cell's run begins in `order`, and at the end the number of points.
    starts: Vec<u32>,
    cells: Vec<[u32; 4]>,
    order: Vec<u32>,
}

impl Grid {
    /// Cells grow rather than outnumber the points by more than this, which bounds time and memory.
    const CELLS_PER_POINT: f32 = 8.0;

    /// Sorts `items` into square cells at least `reach` wide that cover `min..max`. A point
    /// outside counts as in the nearest cell. Points of one cell keep their order.
    /// `place` gives an item's x and y in its first two lanes.
    pub fn sort<T>(
        &mut self,
        (min, max): (Vec2, Vec2),
        reach: f32,
        items: &[T],
        place: impl Fn(&T) -> f32x4,
    ) {
        let count = items.len();
        let size = max - min;
        let most = Self::CELLS_PER_POINT * (count + 8) as f32;
        let width = (reach.max((size.x * size.y / most).sqrt())).max(size.max_element() / most);
        self.origin = min;
        self.cells_per_metre = 1.0 / width;
        self.last = (size * self.cells_per_metre).floor();
        self.columns = self.last.x as usize + 3;

        let mut cells = std::mem::take(&mut self.cells);
        cells.resize(count.div_ceil(4), [0; 4]);
        let cells_of = |places| {
            let [x, y, ..] = f32x4::transpose(places);
            self.cells_of(x, y)
        };
        let (groups, rest) = items.as_chunks::<4>();
        for (four, group) in cells.iter_mut().zip(groups) {
            *four = cells_of(group.each_ref().map(&place));
        }
        if let Some(last) = rest.last() {
            cells[groups.len()] = cells_of(from_fn(|lane| place(rest.get(lane).unwrap_or(last))));
        }
        self.hand_out_slots(&cells.as_flattened()[..count]);
        self.cells = cells;
    }

    fn hand_out_slots(&mut self, cells: &[u32]) {
        // Counts go two places on, so that handing out the slots leaves each start in its place.
        let length = self.columns * (self.last.y as usize + 3) + 2;
        self.starts.resize(length.next_multiple_of(4), 0);
        self.starts.fill(0);
        let counts = &mut self.starts[2..];
        for &cell in cells {
            counts[cell as usize] += 1;
        }
        let mut total = u32x4::ZERO;
        for four in self.starts.as_chunks_mut().0 {
            let sums = running_sums(u32x4::from_array(*four));
            *four = (total + sums).to_array();
            total += u32x4::splat(sums.as_array()[3]);
        }
        self.order.resize(cells.len(), 0);
        let (slots, order) = (&mut self.starts[1..], &mut self.order[..]);
        for (index, &cell) in cells.iter().enumerate() {
            let slot = &mut slots[cell as usize];
            order[*slot as usize] = index as u32;
            *slot += 1;
        }
    }

    /// For each sorted slot, the index that its point had.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// The slot of the point that had this index.
    pub fn slot_of(&self, index: usize) -> usize {
        let first = self.starts[self.cells.as_flattened()[index] as usize] as usize;
        first
            + self.order[first..]
                .iter()
                .take_while(|&&other| other as usize != index)
                .count()
    }

    /// The cells of four points.
    pub fn cells_of(&self, x: f32x4, y: f32x4) -> [u32; 4] {
        // Adding 2²³ leaves a whole number in the low bits, which is quicker in wasm than a cast.
        const SHIFT: f32 = 8_388_608.0;
        let column = self.line(x - self.origin.x, self.last.x);
        let row = self.line(y - self.origin.y, self.last.y);
        let cell = (row + 1.0) * self.columns as f32 + column + (SHIFT + 1.0);
        (cell.to_bits() - u32x4::splat(SHIFT.to_bits())).to_array()
    }

    /// The column or row that is so far from the origin.
    fn line(&self, offset: f32x4, last: f32) -> f32x4 {
        let line = (offset * self.cells_per_metre).floor();
        (line & line.simd_gt(f32x4::ZERO)).fast_min(f32x4::splat(last))
    }

    /// The slots of every point within `reach` of any in the cells `first..=last`, and some more, in
    /// three runs that do not overlap. A run is its start and its end.
    pub fn around(&self, first: u32, last: u32) -> [[u32; 2]; 3] {
        let (first, last, starts) = (first as usize - 1, last as usize + 2, &*self.starts);
        let below = [starts[first - self.columns], starts[last - self.columns]];
        let beside = [starts[first].max(below[1]), starts[last]];
        let above = [
            starts[first + self.columns].max(beside[1]),
            starts[last + self.columns],
        ];
        [below, beside, above]
    }

    /// The later slots within `reach` of the point in `slot`, and some more: each pair comes once.
    pub fn after(&self, slot: usize) -> [Range<usize>; 2] {
        let cell = self.cell_at(slot);
        [slot + 1..self.run(cell).end, self.run(cell + self.columns)]
    }

    fn cell_at(&self, slot: usize) -> usize {
        self.cells.as_flattened()[self.order()[slot] as usize] as usize
    }

    /// The slots of `cell` and of the two beside it.
    fn run(&self, cell: usize) -> Range<usize> {
        let starts = &*self.starts;
        starts[cell - 1] as usize..starts[cell + 2] as usize
    }
}

/// Each lane plus those before it.
fn running_sums(values: u32x4) -> u32x4 {
    let [a, b, c, _] = values.to_array();
    let pairs = values + u32x4::from_array([0, a, b, c]);
    let [a, b, ..] = pairs.to_array();
    pairs + u32x4::from_array([0, 0, a, b])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn finds_the_same_neighbours_as_trying_every_pair() {
        let mut random = Random::new(1, 0);
        let mut grid = Grid::default();
        for (count, width, reach) in [(300, 10.0, 1.0), (40, 1e4, 900.0), (200, 3.0, 0.05)] {
            let mut coordinate = || random.between(-0.2, 1.2) as f32 * width;
            let points: Vec<_> = (0..count)
                .map(|_| Vec2::new(coordinate(), coordinate()))
                .collect();
            let bounds = (Vec2::ZERO, Vec2::splat(width));
            grid.sort(bounds, reach, &points, |p| {
                f32x4::from_array([p.x, p.y, 0.0, 0.0])
            });
            let sorted: Vec<_> = grid.order().iter().map(|&i| points[i as usize]).collect();
            for (slot, &point) in sorted.iter().enumerate() {
                let near = |other: &usize| sorted[*other].distance(point) < reach;
                let all: Vec<_> = (0..count).filter(near).collect();
                let cells =
                    [slot, (slot + slot % 30).min(count - 1)].map(|slot| grid.cell_at(slot) as u32);
                let around = grid
                    .around(cells[0], cells[1])
                    .into_iter()
                    .flat_map(|[start, end]| start as usize..end as usize);
                assert_eq!(around.filter(near).collect::<Vec<_>>(), all);
                assert_eq!(grid.slot_of(grid.order()[slot] as usize), slot);
                let after = grid.after(slot).into_iter().flatten();
                assert!(after.filter(near).eq(all.into_iter().filter(|&s| s > slot)));
            }
        }
    }
}
