//! A uniform grid that sorts points by cell, row by row, so that neighbours lie in a few runs.
//!
//! Reorder the bodies' own arrays by [`Grid::order`]; the runs then index them directly.

use glam::Vec2;
use std::ops::Range;

/// Scratch space: it is filled afresh by each [`Grid::sort`], and allocates only when it grows.
#[derive(Default)]
pub(crate) struct Grid {
    origin: Vec2,
    cells_per_metre: f32,
    columns: u32,
    rows: u32,
    /// Where each cell's run begins in `order`, and at the end the number of points.
    starts: Vec<u32>,
    cells: Vec<u32>,
    order: Vec<u32>,
}

impl Grid {
    /// Cells grow rather than outnumber the points by more than this, which bounds time and memory.
    const CELLS_PER_POINT: f32 = 8.0;

    /// Sorts `points` into square cells at least `reach` wide that cover `min..max`. A point
    /// outside counts as in the nearest cell. Points of one cell keep their order.
    pub fn sort(
        &mut self,
        (min, max): (Vec2, Vec2),
        reach: f32,
        points: impl ExactSizeIterator<Item = Vec2>,
    ) {
        let size = max - min;
        let most = Self::CELLS_PER_POINT * (points.len() + 8) as f32;
        let width = (reach.max((size.x * size.y / most).sqrt())).max(size.max_element() / most);
        self.origin = min;
        self.cells_per_metre = 1.0 / width;
        self.columns = (size.x * self.cells_per_metre) as u32 + 1;
        self.rows = (size.y * self.cells_per_metre) as u32 + 1;

        let mut cells = std::mem::take(&mut self.cells);
        cells.clear();
        cells.extend(points.map(|point| {
            let (column, row) = self.locate(point);
            row * self.columns + column
        }));

        // Counts go two places on, so that handing out the slots leaves each start in its place.
        self.starts.clear();
        (self.starts).resize((self.columns * self.rows) as usize + 2, 0);
        for &cell in &cells {
            self.starts[cell as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.order.resize(cells.len(), 0);
        for (index, &cell) in (0..).zip(&cells) {
            let slot = &mut self.starts[cell as usize + 1];
            self.order[*slot as usize] = index;
            *slot += 1;
        }
        self.cells = cells;
    }

    /// For each sorted slot, the index that its point had.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// The slots of every point within `reach` of `point`, and some more, in three runs.
    #[inline]
    pub fn around(&self, point: Vec2) -> [Range<usize>; 3] {
        let (column, row) = self.locate(point);
        [row.wrapping_sub(1), row, row + 1].map(|row| self.run(column, row))
    }

    /// Like [`Grid::around`] for the point in `slot`, but later slots only: each pair comes once.
    #[inline]
    pub fn after(&self, slot: usize, point: Vec2) -> [Range<usize>; 2] {
        let (column, row) = self.locate(point);
        [
            slot + 1..self.run(column, row).end,
            self.run(column, row + 1),
        ]
    }

    /// The slots of every point in the box `min..max`, and some more, in one run for each row.
    pub fn within(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = Range<usize>> + '_ {
        let ((left, bottom), (right, top)) = (self.locate(min), self.locate(max));
        (bottom..=top).map(move |row| self.span(left, right, row))
    }

    #[inline]
    fn locate(&self, point: Vec2) -> (u32, u32) {
        let cell = (point - self.origin) * self.cells_per_metre;
        // Browsers convert to a signed number much faster than to an unsigned one.
let index = |along: f32, count: u32| ((along as i32).max(0) as u32).min(count - 1);
(index(cell.x, self.columns), index(cell.y, self.rows))
    }

    #[inline]
    fn run(&self, column: u32, row: u32) -> Range<usize> {
        if row >= self.rows {
            return 0..0;
        }
        let right = (column + 1).min(self.columns - 1);
        self.span(column.saturating_sub(1), right, row)
    }

    #[inline]
    fn span(&self, left: u32, right: u32, row: u32) -> Range<usize> {
        let start = |column| self.starts[(row * self.columns + column) as usize] as usize;
        start(left)..start(right + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::motion::random::Random;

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
            grid.sort(bounds, reach, points.iter().copied());
            let sorted: Vec<_> = grid.order().iter().map(|&i| points[i as usize]).collect();
            for (slot, &point) in sorted.iter().enumerate() {
                let near = |other: &usize| sorted[*other].distance(point) < reach;
                let all: Vec<_> = (0..count).filter(near).collect();
                let around = grid.around(point).into_iter().flatten();
                assert_eq!(around.filter(near).collect::<Vec<_>>(), all);
                let within = grid.within(point - reach, point + reach).flatten();
                assert_eq!(within.filter(near).collect::<Vec<_>>(), all);
                let after = grid.after(slot, point).into_iter().flatten();
                assert!(after.filter(near).eq(all.into_iter().filter(|&s| s > slot)));
            }
        }
    }
}
