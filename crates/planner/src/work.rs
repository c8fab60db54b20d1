//! Counts the planner's work and pauses it. The stages are `async` only so that they can be written
//! as plain loops and still stop anywhere; nothing waits on the outside world.

use super::Search;
use std::cell::Cell;
use std::future::poll_fn;
use std::task::Poll;

#[derive(Default)]
pub(super) struct WorkCounter {
    spent: Cell<u64>,
    allowed: Cell<u64>,
    needed: Cell<u64>,
    before_leg: Cell<u64>,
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

    /// A leg's effort follows its own difficulty, and not that of the legs before it.
    pub fn begin_leg(&self) {
        self.before_leg.set(self.spent());
    }

    pub fn spent_on_leg(&self) -> u64 {
        self.spent() - self.before_leg.get()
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

    /// Advances the searches in turn. `patience` says of an answer how many times its own work the
    /// others may take. Those that are still running then have no answer.
    pub async fn race<T: Clone>(
        &self,
        mut searches: Vec<Search<T>>,
        patience: impl Fn(&T) -> u64,
    ) -> Vec<Option<T>> {
        const TURN: u64 = 10_000;
        let mut answers = vec![None; searches.len()];
        let (mut given, mut most) = (0, u64::MAX);
        while given < most && answers.iter().any(Option::is_none) {
            given += TURN;
            for (search, answer) in searches.iter_mut().zip(&mut answers) {
                if answer.is_none() {
                    *answer = search.advance(TURN);
                    self.charge(TURN as usize);
                    let times = answer.as_ref().map_or(u64::MAX, &patience);
                    most = most.min(given.saturating_mul(times));
                    self.pause().await;
                }
            }
        }
        answers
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
