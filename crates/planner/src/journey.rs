//! Plans a journey: through gates to the goal, and through more gates out again.

use super::Search;
use super::drive::{self, Site};
use super::gate::Gate;
use super::problem::Problem;

#[derive(Clone, Debug)]
pub struct Journey {
    pub problem: Problem,
    pub site: Site,
    /// Gates to cross in order, before the goal and after it.
    pub via: Vec<Gate>,
    pub exit: Vec<Gate>,
}

impl Journey {
    /// With no gates.
    pub fn new(problem: Problem, site: Site) -> Self {
        Self {
            problem,
            site,
            via: Vec::new(),
            exit: Vec::new(),
        }
    }

    pub fn search(self) -> Search {
        Search::of(|counter| drive::run(self.problem, self.site, counter))
    }
}
