//! The priority queue of the planner's searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Indices by rising priority, and by rising index among equals.
#[derive(Default)]
pub(super) struct PriorityQueue(BinaryHeap<Reverse<u64>>);

impl PriorityQueue {
    pub fn push(&mut self, priority: u32, index: usize) {
        (self.0).push(Reverse(u64::from(priority) << 32 | index as u64));
    }

    pub fn pop(&mut self) -> Option<(u32, usize)> {
        let Reverse(entry) = self.0.pop()?;
        Some(((entry >> 32) as u32, entry as u32 as usize))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
