//! The formulas of the watched vehicle's decision, with their present values.

use crate::scenes::Formula;
use crate::scenes::path::simulation::PathSimulation;
use crate::scenes::path::simulation::fleet::Fleet;
use crate::ui::messages::Message;
use crate::ui::text::fixed;
use glam::DVec2;
use tiltyard_sim::steering::Behaviour;

fn pair(vector: DVec2) -> String {
    format!("({},\u{a0}{})", fixed(vector.x, 1), fixed(vector.y, 1))
}

fn meaning(behaviour: Behaviour) -> Message {
    match behaviour {
        Behaviour::Seek => msg!("path.formula.seek"),
        Behaviour::Flee => msg!("path.formula.flee"),
        Behaviour::Arrive => msg!("path.formula.arrive"),
        Behaviour::Pursue => msg!("path.formula.pursue"),
        Behaviour::Evade => msg!("path.formula.evade"),
        Behaviour::OffsetPursuit => msg!("path.formula.offsetPursuit"),
        Behaviour::Interpose => msg!("path.formula.interpose"),
        Behaviour::Wander => msg!("path.formula.wander"),
        Behaviour::ObstacleAvoidance => msg!("path.formula.obstacleAvoidance"),
        Behaviour::Containment => msg!("path.formula.containment"),
        Behaviour::PathFollowing => msg!("path.formula.pathFollowing"),
        Behaviour::FlowField => msg!("path.formula.flowField"),
        Behaviour::Separation => msg!("path.formula.separation"),
        Behaviour::Alignment => msg!("path.formula.alignment"),
        Behaviour::Cohesion => msg!("path.formula.cohesion"),
        Behaviour::NeighbourAvoidance => msg!("path.formula.neighbourAvoidance"),
    }
}

pub(super) fn formulas(sim: &PathSimulation) -> Vec<Formula> {
    let decision = sim.fleet.decision();
    let (position, velocity) = (pair(decision.position), pair(decision.velocity));
    let cap = fixed(sim.params.max_force, 0);
    let mut formulas = Vec::new();
    let mut add = |meaning: Message, symbols: &'static str, live: String| {
        formulas.push(Formula {
            meaning: tr!(meaning),
            symbols,
            live,
        });
    };

    let road = decision.workings[Behaviour::PathFollowing as usize];
    if let Some(working) = road {
        let seconds = fixed(sim.params.prediction, 2);
        add(
            msg!("path.formula.predict"),
            "q = p + v T",
            format!(
                "{position} + {velocity} × {seconds} s = {} m",
                pair(working.probe)
            ),
        );
        let (origin, tangent) = match (&sim.fleet, &sim.course) {
            (Fleet::Steered(crowd), Some(course)) => {
                let (point, tangent, _) = course.place(crowd.watched().along().min(course.length));
                (point, tangent)
            }
            _ => {
                let [start, end] = sim.rules().line;
                (start, (end - start).normalize_or(DVec2::X))
            }
        };
        let reach = working.probe - origin;
        add(
            msg!("path.formula.project"),
            "s = (q − a) · t",
            format!(
                "{} · ({}, {}) = {} m",
                pair(reach),
                fixed(tangent.x, 2),
                fixed(tangent.y, 2),
                fixed(reach.dot(tangent), 1)
            ),
        );
    }

    let world = sim.open_world();
    let mut terms = Vec::new();
    for (behaviour, working) in Behaviour::ALL.into_iter().zip(decision.workings) {
        let Some(working) = working else { continue };
        let classic = matches!(sim.fleet, Fleet::Classic { .. });
        let weight = if classic {
            1.0
        } else {
            sim.params.weights()[behaviour as usize]
        };
        if behaviour == Behaviour::Separation && sim.fleet.count() == 1 {
            continue;
        }
        terms.push(format!("{} × {}", fixed(weight, 1), pair(working.force)));
        let size = fixed(working.force.length(), 1);
        let gap = fixed(working.goal.distance(decision.position), 1);
        let (goal, probe, desired) = (
            pair(working.goal),
            pair(working.probe),
            pair(working.desired),
        );
        let (symbols, live) = match behaviour {
            Behaviour::PathFollowing => (
                "F = cap((u − v) / Δt)",
                format!("{desired} − {velocity} → {size} m/s²"),
            ),
            Behaviour::Seek => (
                "u = V (g − p) / |g − p|",
                format!(
                    "V = {} m/s, g = {goal}, u = {desired} m/s",
                    fixed(sim.params.top_speed, 1)
                ),
            ),
            Behaviour::Flee | Behaviour::Evade => (
                "u = V (p − g) / |p − g|",
                format!("|p − g| = {gap} m, u = {desired} m/s"),
            ),
            Behaviour::Arrive => (
                "|u| = min(V, √(Fmax d), 8 d)",
                format!(
                    "d = {gap} m, |u| = {} m/s",
                    fixed(working.desired.length(), 1)
                ),
            ),
            Behaviour::Pursue => (
                "g = b + w d / V",
                format!(
                    "b = {}, w = {}, g = {goal} m",
                    pair(world.target.position.as_dvec2()),
                    pair(world.target.velocity.as_dvec2())
                ),
            ),
            Behaviour::OffsetPursuit | Behaviour::Interpose => (
                "u = w + arrive(g)",
                format!("g = {goal} m, u = {desired} m/s"),
            ),
            Behaviour::Wander | Behaviour::FlowField | Behaviour::Alignment => {
                ("F ∝ u − v", format!("{desired} − {velocity} → {size} m/s²"))
            }
            Behaviour::ObstacleAvoidance | Behaviour::Containment => (
                "ℓ = 1 + 0.7 v² / Fmax",
                format!(
                    "q = {probe} m, ℓ = {} m → {size} m/s²",
                    fixed(working.probe.distance(decision.position), 1)
                ),
            ),
            Behaviour::Separation => (
                "F ∝ Σ (s/d − d/s)",
                format!("s = {} m → {size} m/s²", fixed(world.spacing.into(), 1)),
            ),
            Behaviour::Cohesion => (
                "F ∝ mean(pᵢ) − p",
                format!("{goal} − {position} → {size} m/s²"),
            ),
            Behaviour::NeighbourAvoidance => (
                "t = Δp · Δv / |Δv|²",
                format!("q = {probe} m → {size} m/s²"),
            ),
        };
        add(meaning(behaviour), symbols, live);
    }
    if terms.len() > 1 {
        add(
            msg!("path.formula.sum"),
            "F = cap(Σ kᵢ Fᵢ)",
            format!(
                "{} → {} m/s², ≤ {cap}",
                terms.join(" + "),
                pair(decision.force)
            ),
        );
    }
    let next = pair(sim.fleet.watched().velocity.as_dvec2());
    add(
        msg!("path.formula.move"),
        "v′ = cap(v + F Δt)",
        format!("{velocity} + {} / 60 → {next} m/s", pair(decision.force)),
    );
    formulas
}
