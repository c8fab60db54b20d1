//! The formulas of "How it works".

use crate::scenes::Formula;
use crate::scenes::parking::simulation::attempt::Attempt;
use crate::ui::text::fixed;
use glam::dvec2;
use tiltyard_sim::lot::Waypoint;

pub(super) fn formulas(attempt: &Attempt) -> Vec<Formula> {
    let mut formulas = vec![attempt.player.radius_formula(), swept_width(attempt)];
    formulas.extend(branch_choice(attempt));
    formulas
}

fn swept_width(attempt: &Attempt) -> Formula {
    let vehicle = attempt.player.vehicle;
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
fn branch_choice(attempt: &Attempt) -> Option<Formula> {
    let distance = |fork: &Waypoint| fork.position().distance(attempt.player.car.pose.position());
    let forks = attempt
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
