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
    /// Where the innermost call of `within` gives up.
    deadline: Cell<Option<u64>>,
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

    fn is_overdue(&self) -> bool {
        self.deadline.get().is_some_and(|it| self.spent() > it)
    }

    /// Gives `job` up at its first pause after it has spent `budget`.
    pub async fn within<T>(&self, budget: u64, job: impl Future<Output = Option<T>>) -> Option<T> {
        let (outer, own) = (self.deadline.get(), self.spent() + budget);
        self.deadline.set(Some(outer.map_or(own, |it| it.min(own))));
        let mut job = Box::pin(job);
        let answer = poll_fn(|context| match job.as_mut().poll(context) {
            Poll::Pending if self.is_overdue() => Poll::Ready(None),
            poll => poll,
        });
        let answer = answer.await;
        self.deadline.set(outer);
        answer
    }

    /// Waits here while more has been spent than is allowed.
    pub fn pause(&self) -> impl Future<Output = ()> {
        self.needed.set(self.spent());
        poll_fn(|_| {
            if self.spent() <= self.allowed.get() && !self.is_overdue() {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
    }
}
