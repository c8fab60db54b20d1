//! Solves linear least squares in which each row ties one piece of a path to the next, and may
//! count on one side only. The normal equations are banded, so the work grows as the path does.

use crate::work::WorkCounter;

/// The unknowns of one piece, and of a row.
pub(super) const BLOCK: usize = 6;
pub(super) const SPAN: usize = 2 * BLOCK;
/// How often the one-sided rows that count are chosen again.
const PASSES: usize = 5;

/// Costs `weight` × (`value` + `slopes` · x)², where x starts at the unknowns of `piece`.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub piece: usize,
    pub value: f64,
    pub slopes: [f64; SPAN],
    pub weight: f64,
    /// It costs nothing while its value is positive.
    pub is_bound: bool,
}

impl Row {
    pub fn zero(piece: usize, value: f64, slopes: &[(usize, f64)], weight: f64) -> Self {
        let mut row = Self {
            piece,
            value,
            slopes: [0.0; SPAN],
            weight,
            is_bound: false,
        };
        slopes
            .iter()
            .for_each(|&(at, slope)| row.slopes[at] += slope);
        row
    }

    pub fn positive(piece: usize, value: f64, slopes: &[(usize, f64)], weight: f64) -> Self {
        Self {
            is_bound: true,
            ..Self::zero(piece, value, slopes, weight)
        }
    }

    pub fn cost(&self) -> f64 {
        match self.counts(self.value) {
            true => self.weight * self.value * self.value,
            false => 0.0,
        }
    }

    fn counts(&self, value: f64) -> bool {
        !self.is_bound || value < 0.0
    }

    fn after(&self, step: &[f64]) -> f64 {
        let terms = self.slopes.iter().zip(&step[self.piece * BLOCK..]);
        terms.fold(self.value, |sum, (slope, change)| sum + slope * change)
    }
}

/// The x that minimises the rows' costs, plus `prices` · x, plus `damping` · x².
pub(super) fn solve(
    rows: &[Row],
    prices: &[f64],
    damping: &[f64],
    counter: &WorkCounter,
) -> Vec<f64> {
    let mut system = System {
        band: vec![[0.0; SPAN]; prices.len() + BLOCK],
        right: prices.iter().map(|price| -0.5 * price).collect(),
    };
    system.right.extend([0.0; BLOCK]);
    for (index, line) in system.band.iter_mut().enumerate() {
        line[0] = damping.get(index).copied().unwrap_or(1.0);
    }
    let mut step = vec![0.0; system.right.len()];
    // Rows are only ever added, so that the choice cannot cycle.
    let mut waiting: Vec<&Row> = rows.iter().collect();
    for pass in 0..PASSES {
        let before = waiting.len();
        waiting.retain(|row| {
            let counts = row.counts(row.after(&step));
            if counts {
                system.add(row);
            }
            !counts
        });
        counter.charge(before / 4 + before - waiting.len());
        if pass > 0 && waiting.len() == before {
            break;
        }
        step = system.clone().solve();
        counter.charge(2 * step.len());
    }
    step.truncate(prices.len());
    step
}

#[derive(Clone)]
struct System {
    /// Each line of a symmetric matrix, from its diagonal on.
    band: Vec<[f64; SPAN]>,
    right: Vec<f64>,
}

impl System {
    fn add(&mut self, row: &Row) {
        for (index, slope) in row.slopes.iter().enumerate().filter(|it| *it.1 != 0.0) {
            let (line, factor) = (row.piece * BLOCK + index, row.weight * slope);
            self.right[line] -= factor * row.value;
            for (entry, other) in self.band[line].iter_mut().zip(&row.slopes[index..]) {
                *entry += factor * other;
            }
        }
    }

    /// By Gaussian elimination, which needs no pivoting as the matrix is positive definite.
    fn solve(self) -> Vec<f64> {
        let (mut band, mut right) = (self.band, self.right);
        for index in 0..band.len() {
            let pivot = band[index];
            for below in (1..SPAN.min(band.len() - index)).filter(|&it| pivot[it] != 0.0) {
                let factor = pivot[below] / pivot[0];
                right[index + below] -= factor * right[index];
                for (entry, other) in band[index + below].iter_mut().zip(&pivot[below..]) {
                    *entry -= factor * other;
                }
            }
        }
        for (index, line) in band.iter().enumerate().rev() {
            let later = line[1..].iter().zip(&right[index + 1..]);
            right[index] = later.fold(right[index], |sum, (a, x)| sum - a * x) / line[0];
        }
        right
    }
}
