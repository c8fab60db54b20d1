//! The path scene's parameters and presets.

use crate::frame::param::Param;
use crate::scenes::Preset;

/// Every preset but `classic`, whose one rule mixes with nothing.
const MIXED: &[&str] = &[
    "bend",
    "loop",
    "eight",
    "draw",
    "crowd",
    "flock",
    "seek",
    "flee",
    "arrive",
    "pursue",
    "evade",
    "offsetPursuit",
    "interpose",
    "wander",
    "obstacleAvoidance",
    "containment",
    "flowField",
    "separation",
    "alignment",
    "cohesion",
    "neighbourAvoidance",
];
const ROADS: &[&str] = &[
    "bend",
    "classic",
    "loop",
    "eight",
    "draw",
    "crowd",
    "obstacleAvoidance",
];

pub(super) const COUNT: Param = Param::count("count", 1, 1, 100_000).primary().restarts();
pub(super) const TOP_SPEED: Param =
    Param::number("topSpeed", "m/s", 8.0, [0.5, 30.0, 0.5]).primary();
pub(super) const MAX_FORCE: Param =
    Param::number("maxForce", "m/s²", 30.0, [1.0, 100.0, 1.0]).primary();
pub(super) const PREDICTION: Param = Param::number("prediction", "s", 0.3, [0.0, 1.0, 0.01])
    .primary()
    .only_in(ROADS);
pub(super) const RADIUS: Param = Param::number("radius", "m", 1.2, [0.2, 4.0, 0.1]).only_in(ROADS);
pub(super) const END_Y: Param =
    Param::number("endY", "m", 10.0, [0.0, 20.0, 0.1]).only_in(&["classic"]);
pub(super) const SPACING: Param =
    Param::number("spacing", "m", 1.0, [0.2, 3.0, 0.1]).only_in(MIXED);
pub(super) const SIGHT: Param = Param::number("sight", "m", 2.0, [0.5, 8.0, 0.1]).only_in(MIXED);
pub(super) const PANIC: Param = Param::number("panic", "m", 5.0, [1.0, 20.0, 0.5]).only_in(MIXED);
pub(super) const TARGET_SPEED: Param =
    Param::number("targetSpeed", "m/s", 4.0, [0.0, 15.0, 0.5]).only_in(MIXED);
pub(super) const WORKING: Param = Param::toggle("working", true).view_only();
pub(super) const VECTORS: Param = Param::toggle("vectors", false).view_only().primary();
pub(super) const TRAIL: Param = Param::toggle("trail", true).view_only();

const fn weight(name: &'static str, default: f64) -> Param {
    Param::number(name, "", default, [0.0, 5.0, 0.1]).only_in(MIXED)
}

const SEEK: Param = weight("seek", 0.0);
const FLEE: Param = weight("flee", 0.0);
const ARRIVE: Param = weight("arrive", 0.0);
const PURSUE: Param = weight("pursue", 0.0);
const EVADE: Param = weight("evade", 0.0);
const OFFSET_PURSUIT: Param = weight("offsetPursuit", 0.0);
const INTERPOSE: Param = weight("interpose", 0.0);
const WANDER: Param = weight("wander", 0.0);
const OBSTACLES: Param = weight("obstacleAvoidance", 3.0);
const CONTAINMENT: Param = weight("containment", 0.0);
const FOLLOWING: Param = weight("pathFollowing", 1.0);
const FLOW: Param = weight("flowField", 0.0);
const SEPARATION: Param = weight("separation", 2.0);
const ALIGNMENT: Param = weight("alignment", 0.0);
const COHESION: Param = weight("cohesion", 0.0);
const DODGING: Param = weight("neighbourAvoidance", 0.0);

/// The weights come last, in the order of `Behaviour::ALL`.
pub(super) const PARAMS: &[Param] = &[
    COUNT,
    TOP_SPEED,
    MAX_FORCE,
    PREDICTION,
    VECTORS,
    WORKING,
    TRAIL,
    RADIUS,
    END_Y,
    SPACING,
    SIGHT,
    PANIC,
    TARGET_SPEED,
    SEEK,
    FLEE,
    ARRIVE,
    PURSUE,
    EVADE,
    OFFSET_PURSUIT,
    INTERPOSE,
    WANDER,
    OBSTACLES,
    CONTAINMENT,
    FOLLOWING,
    FLOW,
    SEPARATION,
    ALIGNMENT,
    COHESION,
    DODGING,
];
pub(super) const WEIGHTS: &[Param; 16] = PARAMS.last_chunk().expect("sixteen weights");

const fn preset(name: &'static str, values: &'static [(&'static Param, f64)]) -> Preset {
    Preset { name, values }
}

#[rustfmt::skip]
pub(super) const PRESETS: &[Preset] = &[
    preset("bend", &[]),
    preset("classic", &[(&TOP_SPEED, 18.0), (&MAX_FORCE, 18.0), (&PREDICTION, 1.0 / 3.0), (&RADIUS, 1.0)]),
    preset("loop", &[]),
    preset("eight", &[]),
    preset("draw", &[(&RADIUS, 1.0)]),
    preset("crowd", &[(&COUNT, 1000.0), (&TOP_SPEED, 6.0), (&MAX_FORCE, 18.0), (&RADIUS, 2.0), (&SPACING, 0.6)]),
    preset("flock", &[(&COUNT, 300.0), (&TOP_SPEED, 6.0), (&MAX_FORCE, 18.0), (&SPACING, 0.8), (&PANIC, 4.0),
        (&ALIGNMENT, 1.0), (&COHESION, 0.8), (&WANDER, 0.4), (&EVADE, 3.0)]),
    preset("seek", &[(&SEEK, 1.0), (&MAX_FORCE, 12.0), (&TARGET_SPEED, 0.0)]),
    preset("flee", &[(&COUNT, 60.0), (&TOP_SPEED, 4.0), (&FLEE, 4.0), (&WANDER, 0.3)]),
    preset("arrive", &[(&ARRIVE, 1.0), (&MAX_FORCE, 12.0), (&TARGET_SPEED, 0.0)]),
    preset("pursue", &[(&PURSUE, 1.0), (&TOP_SPEED, 6.0), (&MAX_FORCE, 12.0), (&TARGET_SPEED, 7.0)]),
    preset("evade", &[(&COUNT, 60.0), (&TOP_SPEED, 4.0), (&EVADE, 4.0), (&WANDER, 0.3),
        (&PANIC, 3.0), (&TARGET_SPEED, 7.0)]),
    preset("offsetPursuit", &[(&COUNT, 9.0), (&OFFSET_PURSUIT, 1.0), (&TOP_SPEED, 10.0), (&SPACING, 0.8)]),
    preset("interpose", &[(&INTERPOSE, 1.0)]),
    preset("wander", &[(&COUNT, 60.0), (&TOP_SPEED, 4.0), (&WANDER, 1.0)]),
    preset("obstacleAvoidance", &[(&COUNT, 6.0), (&TOP_SPEED, 6.0), (&RADIUS, 2.0)]),
    preset("containment", &[(&COUNT, 12.0), (&WANDER, 0.5), (&CONTAINMENT, 3.0)]),
    preset("flowField", &[(&COUNT, 300.0), (&TOP_SPEED, 5.0), (&FLOW, 1.0), (&TARGET_SPEED, 1.0)]),
    preset("separation", &[(&COUNT, 60.0), (&ARRIVE, 0.3), (&SEPARATION, 1.0), (&SPACING, 1.6), (&TOP_SPEED, 4.0),
        (&TARGET_SPEED, 0.0)]),
    preset("alignment", &[(&COUNT, 150.0), (&TOP_SPEED, 4.0), (&ALIGNMENT, 0.5), (&WANDER, 0.1), (&SEPARATION, 0.5)]),
    preset("cohesion", &[(&COUNT, 100.0), (&TOP_SPEED, 3.0), (&COHESION, 1.5), (&WANDER, 0.3), (&SIGHT, 3.0),
        (&SPACING, 0.7)]),
    preset("neighbourAvoidance", &[(&COUNT, 50.0), (&TOP_SPEED, 4.0), (&DODGING, 3.0), (&WANDER, 0.3),
        (&SEPARATION, 0.0), (&SIGHT, 4.0), (&SPACING, 0.8)]),
];
