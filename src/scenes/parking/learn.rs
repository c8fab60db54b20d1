//! The formulas of "How it works", and the challenges.

use super::run::Run;
use crate::frame::text::fixed;
use crate::scenes::Formula;
use glam::dvec2;
use tiltyard_sim::lot::Waypoint;

pub(super) fn formulas(run: &Run) -> Vec<Formula> {
    let mut formulas = vec![run.player.radius_formula(), swept_width(run)];
    formulas.extend(branch_choice(run));
    formulas
}

fn swept_width(run: &Run) -> Formula {
    let vehicle = run.player.vehicle;
    let radius = vehicle.least_radius();
    let (inner, outer) = (radius - vehicle.width / 2.0, radius + vehicle.width / 2.0);
    let width = dvec2(outer, vehicle.reach()).length() - inner;
    let [inner, outer, reach, width] =
        [inner, outer, vehicle.reach(), width].map(|it| fixed(it, 2));
    Formula {
        meaning: tr!("parking.formula.sweptWidth"),
        symbols: "s = √((R + w/2)² + f²) − (R − w/2)",
        live: format!("√({outer}² + {reach}²) − {inner} = {width} m"),
    }
}

/// For the fork nearest the car.
fn branch_choice(run: &Run) -> Option<Formula> {
    let distance = |fork: &Waypoint| fork.position().distance(run.player.car.pose.position());
    let forks = run
        .lot
        .waypoints
        .iter()
        .filter(|it| !it.branches.is_empty());
    let fork = forks.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let count = fork.branches.len();
    Some(Formula {
        meaning: tr!("parking.formula.branch"),
        symbols: "P = r / n",
        live: format!(
            "{} / {count} = {}%",
            fixed(fork.ratio, 2),
            fixed(100.0 * fork.ratio / count as f64, 0)
        ),
    })
}

pub(super) fn challenges(run: &Run) -> [bool; 3] {
    let judge = &run.judge;
    let passed = judge.passed() && !run.assisted && judge.gear != 0.0;
    [
        passed,
        passed && judge.gear < 0.0 && judge.gear_changes <= 1,
        passed
            && judge.score() == 100
            && judge.placing.offset.abs() < 0.05
            && judge.placing.askew < 1.0,
    ]
}
