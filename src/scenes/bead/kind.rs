//! The scene's parameters, presets, measures and keys.

use super::BeadScene;
use crate::frame::param::Param;
use crate::scenes::{Kind, Preset, Series};
use tiltyard_sim::beads::crowd::MOST_BEADS;

pub(super) const COUNT: Param = Param::count("count", 1, 1, MOST_BEADS).restarts().primary();
pub(super) const GRAVITY: Param =
    Param::number("gravity", "m/s²", 9.81, [0.0, 30.0, 0.01]).primary();
pub(super) const RESTITUTION: Param =
    Param::number("restitution", "", 0.6, [0.0, 1.0, 0.01]).primary();
pub(super) const FRICTION: Param = Param::number("friction", "", 0.1, [0.0, 1.0, 0.01]).primary();
pub(super) const DRAG: Param = Param::number("drag", "1/s", 0.03, [0.0, 5.0, 0.01]);
pub(super) const ROLLING: Param = Param::number("rolling", "", 0.06, [0.0, 0.3, 0.01]);
pub(super) const GRAVITY_ANGLE: Param =
    Param::number("gravityAngle", "°", 0.0, [-180.0, 180.0, 1.0]);
pub(super) const RADIUS: Param = Param::number("radius", "m", 0.25, [0.05, 0.5, 0.01]).restarts();
pub(super) const MIX: Param = Param::number("mix", "", 0.4, [0.0, 0.6, 0.05]).restarts();
pub(super) const POWER: Param = Param::number("power", "1/s", 10.0, [1.0, 30.0, 0.5]);
pub(super) const AIM: Param = Param::choice("aim", &["push", "pull"], 0);
pub(super) const STIR: Param = Param::toggle("stir", false);
pub(super) const VECTORS: Param = Param::toggle("vectors", false).view_only().primary();
pub(super) const TRAIL: Param = Param::toggle("trail", true).view_only();
pub(super) const COLOUR: Param = Param::choice("colour", &["layers", "speed"], 0).view_only();

const fn series(name: &'static str, unit: &'static str, plot: u8) -> Series {
    Series { name, unit, plot }
}

pub(crate) const KIND: Kind = Kind {
    name: "bead",
    presets: &[
        Preset {
            name: "single",
            values: &[],
        },
        Preset {
            name: "pile",
            values: &[
                (&COUNT, 2000.0),
                (&RESTITUTION, 0.3),
                (&DRAG, 0.0),
                (&ROLLING, 0.0),
                (&MIX, 0.0),
            ],
        },
        Preset {
            name: "pegs",
            values: &[
                (&COUNT, 800.0),
                (&RADIUS, 0.1),
                (&RESTITUTION, 0.2),
                // Drag makes a bead forget its last bounce, so that each row is a fresh toss.
                (&DRAG, 2.5),
                (&FRICTION, 0.05),
                (&ROLLING, 0.0),
                (&MIX, 0.0),
            ],
        },
        Preset {
            name: "hourglass",
            values: &[
                (&COUNT, 2000.0),
                (&RADIUS, 0.1),
                (&RESTITUTION, 0.2),
                (&FRICTION, 0.3),
                (&MIX, 0.3),
            ],
        },
    ],
    params: &[
        COUNT,
        GRAVITY,
        RESTITUTION,
        FRICTION,
        VECTORS,
        TRAIL,
        DRAG,
        ROLLING,
        GRAVITY_ANGLE,
        AIM,
        POWER,
        STIR,
        RADIUS,
        MIX,
        COLOUR,
    ],
    series: &[
        series("height", "m", 0),
        series("kinetic", "J/kg", 1),
        series("potential", "J/kg", 1),
        series("energy", "J/kg", 1),
    ],
    keys: &[
        ("← →", "bead.key.turn"),
        ("↑ ↓", "bead.key.flip"),
        ("Space, Enter", "bead.key.shoot"),
        ("Esc", "bead.key.cancel"),
        ("N", "bead.key.next"),
        ("X", "bead.key.shake"),
    ],
    driven: false,
    build: |start| Ok(Box::new(BeadScene::new(start)?)),
};
