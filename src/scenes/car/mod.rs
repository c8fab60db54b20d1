//! The `car` scene: an Ackermann car on open ground, or in a slalom.

mod art;
mod feats;
mod slalom;

pub(crate) use art::draw_layout;
pub(crate) use slalom::CONE_PITCH;

use super::driving::params::{self as shared, TILT_STEERING};
use super::driving::{self, Player, readouts};
use super::{Formula, Kind, Look, Preset, Scene, Start, Tick};
use crate::frame::errors::Worded;
use crate::frame::json;
use crate::frame::markup::Node;
use crate::frame::param::{Param, Params};
use crate::frame::text::fixed;
use feats::Feats;
use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use slalom::{Course, GATE_WIDTH, Slalom};
use std::ops::RangeInclusive;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::Pose;
use tiltyard_geometry::digest::Digest;
use tiltyard_geometry::limits::{Checked, range};
use tiltyard_geometry::math::tan;
use tiltyard_render::camera::Camera;
use tiltyard_render::picture::Picture;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::contact::Sweep;
use tiltyard_vehicle::driver::{Centring, Handling};

const LOCK: Param = Param::number("lock", "°", 30.0, [5.0, 45.0, 0.5]).primary();
const WHEELBASE: Param = Param::number("wheelbase", "m", 2.8, [1.6, 5.0, 0.05]).primary();
const LENGTH: Param = Param::number("length", "m", 4.27, [2.5, 7.0, 0.01]);
const WIDTH: Param = Param::number("width", "m", 2.13, [1.4, 2.6, 0.01]);
const TOP_SPEED: Param = Param::number(
    "topSpeed",
    "m/s",
    Handling::OPEN.top_speed,
    [1.0, 40.0, 0.5],
);
const CENTRING: Param = shared::centring(Centring::Instant).primary();
const PENALTY: Param = Param::number("penalty", "s", 2.0, [0.0, 10.0, 0.5]).only_in(&["cones"]);
const ACKERMANN: Param = Param::toggle("ackermann", true).view_only().primary();
const VECTORS: Param = Param::toggle("vectors", false).view_only().primary();
const TRACKS: Param = Param::toggle("tracks", true).view_only();

pub(crate) static KIND: Kind = Kind {
    name: "car",
    presets: &[
        Preset {
            name: "open",
            values: &[],
        },
        Preset {
            name: "cones",
            values: &[(&ACKERMANN, 0.0)],
        },
    ],
    params: &[
        LOCK,
        WHEELBASE,
        CENTRING,
        ACKERMANN,
        VECTORS,
        TRACKS,
        TILT_STEERING,
        PENALTY,
        LENGTH,
        WIDTH,
        TOP_SPEED,
        shared::CREEP_SPEED,
        shared::PULL,
        shared::PULL_GROWTH,
        shared::TOP_PULL,
        shared::BRAKING,
        shared::COASTING,
        shared::STEER_RATE,
    ],
    series: &[readouts::SPEED, readouts::STEER, readouts::YAW_RATE],
    keys: &[
        ("↑ W", "driving.key.forward"),
        ("↓ S", "driving.key.back"),
        ("← → A D", "driving.key.steer"),
        ("Space", "driving.key.brake"),
        ("Shift", "driving.key.creep"),
    ],
    driven: true,
    build,
};

/// The marked field, from the origin.
const FIELD: DVec2 = dvec2(42.7, 24.0);
/// Metres from the origin within which a file may put things.
const COORDINATES: RangeInclusive<f64> = -10_000.0..=10_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layout {
    /// The middle of the rear axle.
    start: Pose,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    course: Option<Course>,
}

impl Layout {
    fn of(preset: &str) -> Self {
        let cone = |index| dvec2(19.0 + CONE_PITCH * f64::from(index), FIELD.y / 2.0);
        Self::through((0..6).filter(|_| preset == "cones").map(cone).collect())
    }

    /// A slalom through `cones`, which are in order of x. With none, the open field.
    pub fn through(cones: Vec<DVec2>) -> Self {
        let (Some(first), Some(last)) = (cones.first(), cones.last()) else {
            let start = Pose::at((FIELD - DVec2::X * WHEELBASE.default) / 2.0, 0.0);
            return Self {
                start,
                course: None,
            };
        };
        let (start_line, finish_line) = (first.x - CONE_PITCH, last.x + CONE_PITCH);
        Self {
            start: Pose::new(start_line - 4.5, first.y, 0.0),
            course: Some(Course {
                start_line,
                finish_line,
                cones,
            }),
        }
    }

    pub fn cones(&self) -> &[DVec2] {
        self.course.as_ref().map_or(&[], |course| &course.cones)
    }

    pub fn bounds(&self) -> Bounds {
        field(self.course.as_ref())
    }

    pub fn check(&self) -> Checked {
        range("layout.start.x", self.start.x, COORDINATES)?;
        range("layout.start.y", self.start.y, COORDINATES)?;
        range("layout.start.yaw", self.start.yaw, COORDINATES)?;
        self.course.as_ref().map_or(Ok(()), Course::check)
    }
}

/// The marked ground, which grows to hold a course.
fn field(course: Option<&Course>) -> Bounds {
    let Some(course) = course else {
        return Bounds::new(DVec2::ZERO, FIELD);
    };
    let ends = Bounds::new(
        dvec2(course.start_line - 8.0, 0.0),
        dvec2(course.finish_line + 12.0, FIELD.y),
    );
    (course.cones.iter()).fold(ends, |all, &cone| {
        all.union(Bounds::new(cone, cone).padded(GATE_WIDTH))
    })
}

/// The body grows where the wheelbase would not fit in it.
fn vehicle(params: &Params) -> Vehicle {
    let wheelbase = params.number(&WHEELBASE);
    let length = params.number(&LENGTH).max(wheelbase + 0.8);
    Vehicle {
        length,
        width: params.number(&WIDTH),
        wheelbase,
        rear_overhang: (length - wheelbase) / 2.0,
        lock: params.number(&LOCK).to_radians(),
    }
}

/// Whether a time counts as a best: how the person steers is free, and the car is not.
fn is_standard(params: &Params) -> bool {
    params.iter().all(|(param, value)| {
        let free = [CENTRING, TILT_STEERING, ACKERMANN, VECTORS, TRACKS];
        value == param.default || free.iter().any(|it| it.name == param.name)
    })
}

#[derive(Clone)]
struct CarScene {
    start: Pose,
    player: Player,
    slalom: Option<Slalom>,
    feats: Feats,
    /// Ticks for which the controls have not been touched, while that lasts.
    idle: Option<u32>,
}

fn build(start: &Start) -> Result<Box<dyn Scene>, String> {
    let layout = match start.layout {
        Some(layout) => json::read("layout", layout)?,
        None => Layout::of(start.preset),
    };
    layout.check().map_err(|e| e.worded())?;
    let standard = layout == Layout::of("cones");
    Ok(Box::new(CarScene {
        start: layout.start,
        player: Player::new(vehicle(start.params), layout.start),
        slalom: layout.course.map(|course| Slalom::new(course, standard)),
        feats: Feats::default(),
        idle: Some(0),
    }))
}

impl Scene for CarScene {
    fn step(&mut self, tick: &mut Tick) {
        let player = &mut self.player;
        player.vehicle = vehicle(tick.params);
        let handling = shared::handling(tick.params, &TOP_SPEED, &CENTRING);
        let distance = player.work(driving::controls(tick.input, tick.params), &handling);
        let sweep = Sweep::new(
            &player.vehicle,
            player.car.pose,
            distance,
            player.curvature(),
        );
        player.advance(distance);
        self.feats.watch(player, distance);
        self.idle = self
            .idle
            .filter(|_| player.car == player.previous)
            .map(|ticks| ticks + 1);
        if let Some(slalom) = &mut self.slalom {
            slalom.step(player, &sweep, tick);
        }
    }

    fn act(&mut self, action: &str, _value: &str, tick: &mut Tick) {
        if action == TILT_STEERING.name {
            shared::toggle(tick.params, &TILT_STEERING);
        }
    }

    fn snapshot(&self) -> Option<Box<dyn Scene>> {
        Some(Box::new(self.clone()))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.player.bytes() + self.slalom.as_ref().map_or(0, Slalom::bytes)
    }

    fn digest(&self, digest: &mut Digest) {
        self.player.digest(digest);
        if let Some(slalom) = &self.slalom {
            slalom.digest(digest);
        }
    }

    fn state(&self, _params: &Params, _bodies: bool) -> Value {
        object! { "car": self.player.state(), "slalom": self.slalom.as_ref().map(Slalom::state) }
    }

    fn layout(&self) -> Value {
        json::write(&Layout {
            start: self.start,
            course: self
                .slalom
                .as_ref()
                .map(|slalom| Course::clone(&slalom.course)),
        })
    }

    fn steering(&self) -> Option<f64> {
        Some(self.player.steering())
    }

    fn camera(&self, look: &Look) -> Camera {
        art::camera(self, look)
    }

    fn draw_ground(&self, picture: &mut Picture, _look: &Look) {
        art::draw_field(picture, self.slalom.as_ref().map(|it| &*it.course));
    }

    fn draw(&self, picture: &mut Picture, look: &Look) {
        art::draw(self, picture, look);
    }

    fn hint(&self, look: &Look) -> Option<String> {
        let (done, key) = match (&self.slalom, look.touch) {
            (Some(slalom), _) => (slalom.has_started(), "car.hint.cones"),
            (None, true) => (self.player.travelled > 3.0, "car.hint.touch"),
            (None, false) => (self.player.travelled > 3.0, "car.hint.keys"),
        };
        (!done).then(|| tr!(key))
    }

    fn overlay(&self, look: &Look) -> Vec<Node> {
        let mut nodes = vec![self.player.speed_chip(0)];
        nodes.extend(self.player.steering_chip(look));
        nodes.extend(self.slalom.iter().flat_map(|slalom| slalom.chips(look)));
        nodes.extend(readouts::tilt_button(look));
        nodes
    }

    fn card(&self, look: &Look) -> Option<Node> {
        self.slalom.as_ref()?.card(look)
    }

    fn measure(&self, _params: &Params, values: &mut [f64]) {
        values.copy_from_slice(&self.player.measures());
    }

    fn formulas(&self, params: &Params) -> Vec<Formula> {
        let Player { vehicle, car, .. } = &self.player;
        // Going straight both cotangents are infinite, so the example is the full lock.
        let steer = if car.steer.abs() < 0.01 {
            vehicle.lock
        } else {
            car.steer.abs()
        };
        let [inner, outer] = vehicle.wheel_angles(steer);
        let (speed, braking) = (car.speed.abs(), params.number(&shared::BRAKING));
        vec![
            self.player.radius_formula(),
            self.player.yaw_rate_formula(),
            Formula {
                meaning: tr!("car.formula.ackermann"),
                symbols: "cot δₒ − cot δᵢ = t / L",
                live: format!(
                    "cot {}° − cot {}° = {} = {} m / {} m",
                    fixed(outer.to_degrees(), 1),
                    fixed(inner.to_degrees(), 1),
                    fixed(1.0 / tan(outer) - 1.0 / tan(inner), 3),
                    fixed(vehicle.track(), 2),
                    fixed(vehicle.wheelbase, 2),
                ),
            },
            Formula {
                meaning: tr!("car.formula.stopping"),
                symbols: "d = v² / 2b",
                live: format!(
                    "({} m/s)² / (2 · {} m/s²) = {} m",
                    fixed(speed, 1),
                    fixed(braking, 1),
                    fixed(speed * speed / (2.0 * braking), 1),
                ),
            },
        ]
    }

    fn challenges(&self) -> [bool; 3] {
        let clean = self.slalom.as_ref().is_some_and(Slalom::was_clean);
        [self.feats.stopped_short, self.feats.circled, clean]
    }
}

#[cfg(test)]
mod tests;
