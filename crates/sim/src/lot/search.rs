//! Turns a lot into a problem for the planner.

use super::Lot;
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_planner::{Obstacle, Problem, Search, Style};
use tiltyard_vehicle::car::Vehicle;

impl Lot {
    /// From `start` into the target, nose first or tail first as it allows, keeping clear of `bodies` too.
    pub fn search(
        &self,
        vehicle: &Vehicle,
        start: Pose,
        margin: f64,
        bodies: Vec<[DVec2; 4]>,
    ) -> Search {
        let goals = self.goals(vehicle);
        let solids = self.solids().into_iter().map(Obstacle::from);
        let problem = Problem {
            vehicle: *vehicle,
            start,
            goal: goals[0],
            obstacles: solids
                .chain(bodies.into_iter().map(|it| it.to_vec().into()))
                .collect(),
            margin,
            bounds: None,
        };
        // An exact goal comes from a test case or a fit check, whose figures are for the shortest way.
        let style = self.target.goal.map_or(Style::Taught, |_| Style::Shortest);
        Search::either(problem, goals.get(1).copied(), style)
    }
}
