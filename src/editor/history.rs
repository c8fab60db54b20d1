//! Undo and redo, in bounded memory.

use super::draft::Draft;
use std::collections::VecDeque;
use std::rc::Rc;

/// The oldest steps are forgotten beyond this.
pub(super) const MOST_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct History {
    /// Each draft comes with the bytes that the step from it took.
    past: VecDeque<(Draft, usize)>,
    future: Vec<(Draft, usize)>,
}

impl History {
    /// Makes `next` the `present`, as one step.
    pub fn advance(&mut self, present: &mut Draft, next: Draft) {
        self.future.clear();
        let fresh = next.items.iter().filter(|item| Rc::strong_count(item) == 1);
        let lists = present.items.capacity() + present.selected.capacity();
        let bytes = size_of::<Draft>()
            + lists * size_of::<usize>()
            + fresh.map(|item| item.bytes()).sum::<usize>();
        (self.past).push_back((std::mem::replace(present, next), bytes));
        let mut total: usize = self.past.iter().map(|(_, bytes)| bytes).sum();
        while total > MOST_BYTES && self.past.len() > 1 {
            total -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    pub fn drafts_mut(&mut self) -> impl Iterator<Item = &mut Draft> {
        (self.past.iter_mut().chain(&mut self.future)).map(|(draft, _)| draft)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Says whether there was a step to take back.
    pub fn undo(&mut self, present: &mut Draft) -> bool {
        let Some((draft, bytes)) = self.past.pop_back() else {
            return false;
        };
        self.future.push((std::mem::replace(present, draft), bytes));
        true
    }

    pub fn redo(&mut self, present: &mut Draft) -> bool {
        let Some((draft, bytes)) = self.future.pop() else {
            return false;
        };
        (self.past).push_back((std::mem::replace(present, draft), bytes));
        true
    }
}
