//! Solves a small dense linear programme by the dual simplex method.

use super::work::WorkCounter;

const TOLERANCE: f64 = 1e-9;

/// Minimises `costs`·x over x ≥ 0, subject to rows of the form a·x + b ≥ 0.
pub(super) struct LinearProgramme {
    /// The costs, then the constraints; each row ends with its constant.
    table: Vec<f64>,
    width: usize,
}

impl LinearProgramme {
    /// No cost may be negative: x = 0 is then optimal until the constraints are brought in.
    pub fn new(mut costs: Vec<f64>) -> Self {
        costs.push(0.0);
        Self {
            width: costs.len(),
            table: costs,
        }
    }

    pub fn require(&mut self, factors: &[f64], constant: f64) {
        self.table.extend_from_slice(factors);
        self.table.push(constant);
    }

    /// `None` if the constraints cannot all hold.
    pub async fn solve(mut self, counter: &WorkCounter) -> Option<Vec<f64>> {
        let (width, count) = (self.width, self.width - 1);
        let rows = self.table.len() / width;
        // Which unknown each column and each row stands for; those from `count` on are slacks.
        let mut columns: Vec<usize> = (0..count).collect();
        let mut owners: Vec<usize> = (count..count + rows).collect();
        let mut pivot = vec![0.0; width];
        for _ in 0..6 * width + 20 {
            counter.charge(4 + rows * (width + 8) / 64);
            counter.pause().await;
            let constant = |row: usize| self.table[row * width + count];
            let worst = (1..rows).min_by(|&a, &b| constant(a).total_cmp(&constant(b)));
            let Some(row) = worst.filter(|&row| constant(row) < -TOLERANCE) else {
                let mut solution = vec![0.0; count];
                for row in (1..rows).filter(|&row| owners[row] < count) {
                    solution[owners[row]] = constant(row).max(0.0);
                }
                return Some(solution);
            };
            pivot.copy_from_slice(&self.table[row * width..][..width]);
            let price = |column: usize| (self.table[column] + TOLERANCE) / pivot[column];
            let column = (0..count)
                .filter(|&column| pivot[column] > 1e-7)
                .min_by(|&a, &b| price(a).total_cmp(&price(b)))?;

            let scale = 1.0 / pivot[column];
            pivot.iter_mut().for_each(|factor| *factor *= -scale);
            pivot[column] = scale;
            for other in self.table.chunks_exact_mut(width) {
                let weight = std::mem::take(&mut other[column]);
                if weight != 0.0 {
                    (other.iter_mut().zip(&pivot)).for_each(|(a, b)| *a += weight * b);
                }
            }
            self.table[row * width..][..width].copy_from_slice(&pivot);
            std::mem::swap(&mut columns[column], &mut owners[row]);
        }
        None
    }
}
