//! Counts the planner's work and pauses it. The stages are `async` only so that they can be written
//! as plain loops and still stop anywhere; nothing waits on the outside world.

use std::cell::Cell;
use std::future::poll_fn;
use std::task::Poll;

#[derive(Default)]
pub(super) struct WorkCounter {
    spent: Cell<u64>,
    allowed: Cell<u64>,
    needed: Cell<u64>,
}

impl WorkCounter {
    pub fn charge(&self, units: usize) {
        self.spent.set(self.spent.get() + units as u64);
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn allow(&self, total: u64) {
        self.allowed.set(total);
    }

    /// The least allowance that gets past every pause so far.
    pub fn needed(&self) -> u64 {
        self.needed.get()
    }

    /// Waits here while more has been spent than is allowed.
    pub fn pause(&self) -> impl Future<Output = ()> {
        self.needed.set(self.spent());
        poll_fn(|_| {
            if self.spent() <= self.allowed.get() {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
    }
}
