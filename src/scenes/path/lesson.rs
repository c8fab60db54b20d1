//! What the scene measures, explains, announces and sets as challenges.

use super::params::{MAX_FORCE, PREDICTION, TOP_SPEED, WEIGHTS};
use super::{PathScene, fleet::Fleet};
use crate::frame::event::Event;
use crate::frame::param::Params;
use crate::frame::text::fixed;
use crate::scenes::{Formula, Series};
use glam::DVec2;
use tiltyard_geometry::{DT, TICK_RATE};
use tiltyard_sim::steering::Behaviour;

pub(super) const SERIES: &[Series] = &[
    Series {
        name: "distance",
        unit: "m",
        plot: 0,
    },
    Series {
        name: "speed",
        unit: "m/s",
        plot: 1,
    },
    Series {
        name: "force",
        unit: "m/s²",
        plot: 2,
    },
    Series {
        name: "order",
        unit: "",
        plot: 3,
    },
];

/// The second challenge's least mean speed and length of lap.
const LAP_SPEED: f64 = 12.0;
const LAP_LENGTH: f64 = 40.0;
/// The third challenge's least count and order.
const FLOCK_COUNT: usize = 50;
const FLOCK_ORDER: f64 = 0.9;
/// Ticks on or off the road before that counts, and is announced.
const SETTLED: u32 = TICK_RATE / 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Lesson {
    pub met: [bool; 3],
    /// From the centre line, or from the target when there is no road.
    pub distance: f64,
    /// Whether the watched vehicle counts as off the road, and for how many ticks it has been otherwise.
    lost: bool,
    doubt: u32,
    /// Metres of road and seconds since it last was off a closed road, and its progress a tick ago.
    lap: (f64, f64, Option<f32>),
}

impl Lesson {
    pub fn restart_lap(&mut self) {
        self.lap = (0.0, 0.0, None);
    }
}

fn pair(vector: DVec2) -> String {
    format!("({},\u{a0}{})", fixed(vector.x, 1), fixed(vector.y, 1))
}

impl PathScene {
    pub(super) fn distance(&self, params: &Params) -> f64 {
        let position = self.fleet.watched().position.as_dvec2();
        self.offset(params)
            .unwrap_or(position.distance(self.target.position))
    }

    pub(super) fn observe(&mut self, params: &Params, events: &mut Vec<Event>) {
        self.lesson.distance = self.distance(params);
        let has_road = self.road.is_some() || matches!(self.fleet, Fleet::Classic { .. });
        let off = has_road && self.lesson.distance > self.radius(params);
        let lesson = &mut self.lesson;
        lesson.doubt = if off == lesson.lost {
            0
        } else {
            lesson.doubt + 1
        };
        if lesson.doubt == SETTLED {
            (lesson.lost, lesson.doubt) = (off, 0);
            // The textbook's follower comes and goes by itself, which is neither news nor a feat.
            if self.touched && self.road.is_some() {
                lesson.met[0] |= !off;
                events.push(Event::Say(tr!(if off {
                    "path.say.off"
                } else {
                    "path.say.back"
                })));
            }
        }

        match (
            &self.fleet,
            self.road.as_ref().filter(|road| road.closed() && !off),
        ) {
            (Fleet::Steered(crowd), Some(road)) => {
                let (along, length) = (crowd.watched().along(), road.length());
                let (metres, seconds, before) = &mut lesson.lap;
                if let Some(before) = before.replace(along) {
                    let gained = f64::from(along - before);
                    *metres += if gained < -length / 2.0 {
                        gained + length
                    } else {
                        gained
                    };
                    *seconds += DT;
                }
                if *metres >= length {
                    lesson.met[1] |= length >= LAP_LENGTH && *metres / *seconds >= LAP_SPEED;
                    lesson.restart_lap();
                }
            }
            _ => lesson.restart_lap(),
        }

        if self.preset == "wander" && self.fleet.count() >= FLOCK_COUNT {
            lesson.met[2] |= self.fleet.order() >= FLOCK_ORDER;
        }
    }

    pub(super) fn measures(&self) -> [f64; 4] {
        let speed = self.fleet.watched().velocity.length();
        [
            self.lesson.distance,
            speed.into(),
            self.fleet.decision().force.length(),
            self.fleet.order(),
        ]
    }

    pub(super) fn explain(&self, params: &Params) -> Vec<Formula> {
        let decision = self.fleet.decision();
        let (position, velocity) = (pair(decision.position), pair(decision.velocity));
        let cap = fixed(params.number(&MAX_FORCE), 0);
        let mut formulas = Vec::new();
        let mut add = |key: &str, symbols: &'static str, live: String| {
            formulas.push(Formula {
                meaning: tr!(&format!("path.formula.{key}")),
                symbols,
                live,
            });
        };

        let road = decision.workings[Behaviour::PathFollowing as usize];
        if let Some(working) = road {
            let seconds = fixed(params.number(&PREDICTION), 2);
            add(
                "predict",
                "q = p + v T",
                format!(
                    "{position} + {velocity} × {seconds} s = {} m",
                    pair(working.probe)
                ),
            );
            let (origin, tangent) = match (&self.fleet, &self.course) {
                (Fleet::Steered(crowd), Some(course)) => {
                    let (point, tangent, _) =
                        course.place(crowd.watched().along().min(course.length));
                    (point, tangent)
                }
                _ => {
                    let [start, end] = self.rules(params).line;
                    (start, (end - start).normalize_or(DVec2::X))
                }
            };
            let reach = working.probe - origin;
            add(
                "project",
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

        let world = self.open_world(params);
        let mut terms = Vec::new();
        for (behaviour, working) in Behaviour::ALL.into_iter().zip(decision.workings) {
            let Some(working) = working else { continue };
            let classic = matches!(self.fleet, Fleet::Classic { .. });
            let weight = if classic {
                1.0
            } else {
                params.number(&WEIGHTS[behaviour as usize])
            };
            if behaviour == Behaviour::Separation && self.fleet.count() == 1 {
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
                        fixed(params.number(&TOP_SPEED), 1)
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
            add(WEIGHTS[behaviour as usize].name, symbols, live);
        }
        if terms.len() > 1 {
            add(
                "sum",
                "F = cap(Σ kᵢ Fᵢ)",
                format!(
                    "{} → {} m/s², ≤ {cap}",
                    terms.join(" + "),
                    pair(decision.force)
                ),
            );
        }
        let next = pair(self.fleet.watched().velocity.as_dvec2());
        add(
            "move",
            "v′ = cap(v + F Δt)",
            format!("{velocity} + {} / 60 → {next} m/s", pair(decision.force)),
        );
        formulas
    }
}
