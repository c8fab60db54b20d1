//! Finds a manoeuvre of straights and full-lock arcs from one pose to another.
//!
//! Two trees grow from the two ends (`trees`), guided by distances round the obstacles
//! (`distance_field`) and joined by Reeds-Shepp curves. The best few paths are then simplified
//! (`polish`) and pulled taut (`tighten`). Every move is checked exactly against the swept body
//! (`sweep`).
//!
//! In a lot, that search is the last part of a `drive`, which first finds a route by the `lanes`
//! and fits moves to it (`follow`). On large ground a `route_map` guides the trees.

mod contacts;
mod cost;
mod detours;
mod diagnosis;
mod distance_field;
mod drive;
mod edges;
mod entrance;
mod follow;
mod gate;
mod gate_leg;
mod journey;
mod kerbside;
mod lanes;
mod outside;
mod plan;
mod polish;
mod problem;
mod queue;
mod reeds_shepp;
mod reversing;
mod rolling;
mod route;
mod route_map;
mod simplex;
mod stages;
mod sweep;
#[cfg(test)]
mod tests;
mod tighten;
pub mod tpcap;
mod trailer;
mod trees;
mod work;
mod world;

pub use diagnosis::{Change, Diagnosis, Remedy};
pub use drive::Site;
pub use entrance::{entrance, is_just_ahead};
pub use gate::{Gate, Gear};
pub use journey::Journey;
pub use lanes::LanePoint;
pub use outside::Access;
pub use plan::{Move, NoPlan, Plan, Tightest, Towing};
pub use problem::{DEFAULT_MARGIN, Obstacle, Part, Problem, ProblemError, Quantity, Rolling};
pub use stages::Style;

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use work::WorkCounter;

/// Work that fits in a frame with room to spare. A unit is about one test of an obstacle's edge.
pub const SLICE: u64 = 60_000;

/// A search that is carried out a slice at a time.
///
/// Clones share the work done, yet each answers after exactly the work that it was itself given,
/// so a run that is rewound gets its plan at the same step again.
#[derive(Clone)]
pub struct Search<T = Result<Plan, NoPlan>> {
    given: u64,
    counter: Rc<WorkCounter>,
    job: Rc<RefCell<Job<T>>>,
}

enum Job<T> {
    Running(Pin<Box<dyn Future<Output = T>>>),
    Done(T),
}

impl Search {
    pub fn new(problem: Problem) -> Self {
        Self::on_site(problem, Site::default())
    }

    pub fn on_site(problem: Problem, site: Site) -> Self {
        Journey::new(problem, site).search()
    }
}

impl<T: Clone> Search<T> {
    fn of<F: Future<Output = T> + 'static>(job: impl FnOnce(Rc<WorkCounter>) -> F) -> Self {
        let counter = Rc::new(WorkCounter::default());
        let job = Job::Running(Box::pin(job(counter.clone())));
        Self {
            given: 0,
            counter,
            job: Rc::new(RefCell::new(job)),
        }
    }

    /// Does about `work` more units, of which 60,000 take a few milliseconds, and gives the answer
    /// once there is one. The answer does not depend on how the work is sliced.
    pub fn advance(&mut self, work: u64) -> Option<T> {
        self.given = self.given.saturating_add(work);
        let mut job = self.job.borrow_mut();
        if let Job::Running(future) = &mut *job {
            self.counter.allow(self.given);
            let mut context = Context::from_waker(Waker::noop());
            if let Poll::Ready(answer) = future.as_mut().poll(&mut context) {
                *job = Job::Done(answer);
            }
        }
        match &*job {
            Job::Done(answer) if self.counter.needed() <= self.given => Some(answer.clone()),
            _ => None,
        }
    }

    /// From 0 to 1, never falling. Most searches end early in their budget, so it rises fast at first.
    pub fn progress(&self) -> f64 {
        let done =
            matches!(*self.job.borrow(), Job::Done(_)) && self.counter.needed() <= self.given;
        let share = self.given as f64 / stages::BUDGET as f64;
        if done { 1.0 } else { share.sqrt().min(0.99) }
    }
}

/// Searches to the end in one go.
pub fn solve(problem: Problem) -> Result<Plan, NoPlan> {
    (Search::new(problem).advance(u64::MAX)).expect("a search with no limit never pauses")
}
