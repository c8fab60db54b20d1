//! The `parking` scene: drive into the red bay among traffic, and be judged.

mod aids;
pub(crate) mod autopilot;
mod guide;
mod handover;
mod judge;
mod learn;
mod marker;
mod result;
pub(crate) mod run;
mod sensors;
mod view;

use super::driving::params::{self as shared, TILT_STEERING};
use super::driving::{points, readouts};
use super::{Formula, Kind, Look, Preset, Scene, Series, Start, Tick};
use crate::frame::errors::Worded;
use crate::frame::event::Event;
use crate::frame::input::Key;
use crate::frame::json;
use crate::frame::markup::Node;
use crate::frame::param::{Param, Params};
use tiltyard_geometry::digest::Digest;
use tiltyard_render::camera::Camera;
use tiltyard_render::picture::Picture;
use tiltyard_sim::lot::{Lot, builtin};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::classes::Class;
use tiltyard_vehicle::driver::{Centring, Handling};

use autopilot::Autopilot;
use guide::Guide;
use run::Run;
use sensors::Beeper;
use serde_json::Value;
use std::cell::Cell;
use tiltyard_planner::DEFAULT_MARGIN;
use tiltyard_planner::Search;

const VEHICLE: Param = Param::choice("vehicle", &Class::NAMES, Class::Compact as usize)
    .restarts()
    .primary();
const LEFT_HAND: Param = Param::toggle("leftHand", false).restarts();
const TOP_SPEED: Param = Param::number(
    "topSpeed",
    "m/s",
    Handling::PARKING.top_speed,
    [0.5, 3.0, 0.1],
);
const CENTRING: Param = shared::centring(Centring::Rolling);

const MARGIN: Param = Param::number("margin", "m", DEFAULT_MARGIN, [0.0, 0.5, 0.01]);
const GUIDE_LINES: Param = Param::toggle("guideLines", true).view_only().primary();
const SENSORS: Param = Param::toggle("sensors", true).view_only().primary();
const REAR_VIEW: Param = Param::toggle("rearView", true).view_only().primary();
const TRAIL: Param = Param::toggle("trail", false).view_only().primary();
const TURN_CAMERA: Param = Param::toggle("turnCamera", false).view_only().primary();
const WAYPOINTS: Param = Param::toggle("waypoints", false).view_only();
const ACKERMANN: Param = Param::toggle("ackermann", false).view_only();
const VECTORS: Param = Param::toggle("vectors", false).view_only();

const SWITCH_KEYS: [(Key, Param); 5] = [
    (Key::G, GUIDE_LINES),
    (Key::B, SENSORS),
    (Key::V, REAR_VIEW),
    (Key::T, TRAIL),
    (Key::C, TURN_CAMERA),
];

pub(crate) static KIND: Kind = Kind {
    name: "parking",
    presets: &[
        Preset {
            name: "easy",
            values: &[],
        },
        Preset {
            name: "medium",
            values: &[],
        },
        Preset {
            name: "hard",
            values: &[],
        },
    ],
    params: &[
        VEHICLE,
        GUIDE_LINES,
        SENSORS,
        REAR_VIEW,
        TRAIL,
        TURN_CAMERA,
        TILT_STEERING,
        LEFT_HAND,
        WAYPOINTS,
        ACKERMANN,
        VECTORS,
        MARGIN,
        CENTRING,
        TOP_SPEED,
        shared::CREEP_SPEED,
        shared::STEER_RATE,
        shared::PULL,
        shared::PULL_GROWTH,
        shared::TOP_PULL,
        shared::BRAKING,
        shared::COASTING,
    ],
    series: &[
        readouts::SPEED,
        readouts::STEER,
        readouts::YAW_RATE,
        Series {
            name: "distance",
            unit: "m",
            plot: 3,
        },
    ],
    keys: &[
        ("↑ W", "driving.key.forward"),
        ("↓ S", "driving.key.back"),
        ("← → A D", "driving.key.steer"),
        ("Space", "driving.key.brake"),
        ("Shift", "driving.key.creep"),
        ("H", "guide.show"),
        ("G", "parking.param.guideLines"),
        ("B", "parking.param.sensors"),
        ("V", "parking.param.rearView"),
        ("T", "parking.param.trail"),
        ("C", "parking.param.turnCamera"),
    ],
    driven: true,
    build,
};

fn class(params: &Params) -> Class {
    Class::ALL[params.index(&VEHICLE)]
}

/// The lot's own car, or else the chosen class.
pub(crate) fn vehicle(lot: &Lot, params: &Params) -> Vehicle {
    lot.vehicle.unwrap_or_else(|| class(params).vehicle())
}

pub(crate) fn handling(params: &Params) -> Handling {
    shared::handling(params, &TOP_SPEED, &CENTRING)
}

#[derive(Clone)]
struct Parking {
    run: Run,
    autopilot: Option<Autopilot>,
    guide: Guide,
    beeper: Beeper,
    /// What its best score is kept under.
    best_key: String,
    /// Kept by drawing, and no part of the run.
    rear_view_corner: Cell<usize>,
}

fn build(start: &Start) -> Result<Box<dyn Scene>, String> {
    let (class, left_hand) = (class(start.params), start.params.is_on(&LEFT_HAND));
    let generated = builtin::generate(start.preset, start.seed, &class.vehicle(), left_hand);
    let mut best_key = format!("parking.{}.{}", start.preset, class.name());
    let lot = match start.layout {
        Some(layout) => json::read("layout", layout)?,
        None => generated.clone(),
    };
    lot.check().map_err(|e| e.worded())?;
    let own = lot != generated;
    let run = Run::new(vehicle(&lot, start.params), lot);
    if own {
        best_key = format!("parking.{}", run.fingerprint());
    }
    Ok(Box::new(Parking {
        run,
        autopilot: None,
        guide: Guide::default(),
        beeper: Beeper::default(),
        best_key,
        rear_view_corner: Cell::default(),
    }))
}

impl Scene for Parking {
    fn step(&mut self, tick: &mut Tick) {
        for (key, param) in &SWITCH_KEYS {
            if tick.input.pressed.has(*key) && !tick.input.held.has(Key::Control) {
                shared::toggle(tick.params, param);
            }
        }
        let was_driving = self.run.is_driving();
        if tick.input.pressed.has(Key::H) && !tick.input.held.has(Key::Control) {
            self.guide.act("guide.toggle", &self.run, tick);
        }
        self.drive(tick);
        self.guide.follow(&self.run, self.autopilot.as_ref(), tick);
        if was_driving {
            self.announce(tick);
        }
    }

    fn act(&mut self, action: &str, value: &str, tick: &mut Tick) {
        match action {
            "autopilot" => self.hand_over(value == "1"),
            "tiltSteering" => shared::toggle(tick.params, &TILT_STEERING),
            _ => self.guide.act(action, &self.run, tick),
        }
    }

    fn work(&mut self, events: &mut Vec<Event>) -> bool {
        self.guide.work(&self.run, events)
    }

    fn snapshot(&self) -> Option<Box<dyn Scene>> {
        // A copy would keep the search's megabytes alive if the search were then given up.
        let searches = self.autopilot.as_ref().is_some_and(Autopilot::is_searching);
        (!searches).then(|| Box::new(self.clone()) as _)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.run.bytes() + self.guide.bytes()
    }

    fn digest(&self, digest: &mut Digest) {
        self.run.digest(digest);
        if let Some(autopilot) = &self.autopilot {
            autopilot.digest(digest);
        }
    }

    fn state(&self, _params: &Params, bodies: bool) -> Value {
        let Run {
            lot, player, judge, ..
        } = &self.run;
        let mut state = object! {
            "car": player.state(),
            "status": judge.status.name(),
            "score": judge.score(),
            "contacts": judge.contacts(),
            "gearChanges": judge.gear_changes,
            "assisted": self.run.assisted,
            "autopilot": self.autopilot.as_ref().map(handover::status_name),
            "bay": points(&lot.target.bay.corners()),
        };
        if bodies {
            state["obstacles"] = self
                .run
                .solids
                .iter()
                .map(|(solid, _)| points(&solid.polygon))
                .collect();
            state["npcs"] = (self.run.traffic.users())
                .map(|user| {
                    object! {
                        "kind": json::write(&user.kind), "x": user.pose.x, "y": user.pose.y, "yaw": user.pose.yaw,
                        "speed": user.speed, "body": points(&user.body()),
                    }
                })
                .collect();
        }
        state
    }

    fn layout(&self) -> Value {
        json::write(&self.run.lot)
    }

    fn search(&self, margin: f64) -> Option<Search> {
        let Run {
            lot,
            player,
            traffic,
            ..
        } = &self.run;
        Some(autopilot::search(
            lot,
            &player.vehicle,
            player.car.pose,
            margin,
            traffic,
        ))
    }

    fn steering(&self) -> Option<f64> {
        self.run.is_driving().then(|| self.run.player.steering())
    }

    fn camera(&self, look: &Look) -> Camera {
        (self.guide.overview).camera(view::camera(&self.run, look), &self.run, look)
    }

    fn ground_key(&self, _look: &Look) -> Option<u64> {
        Some(self.lot_key())
    }

    fn draw_ground(&self, picture: &mut Picture, _look: &Look) {
        self.draw_lot(picture);
    }

    fn draw(&self, picture: &mut Picture, look: &Look) {
        self.draw_play(picture, look);
    }

    fn hint(&self, look: &Look) -> Option<String> {
        let key = if look.touch {
            "parking.hint.touch"
        } else {
            "parking.hint.keys"
        };
        // In reverse, the rear view needs its place.
        let is_new = self.run.player.travelled < 2.0 && !self.run.player.in_reverse;
        (is_new && !self.guide.is_open() && self.run.is_driving()).then(|| tr!(key))
    }

    fn overlay(&self, look: &Look) -> Vec<Node> {
        let mut nodes = self.chips(look);
        nodes.extend(self.guide.buttons(&self.run, self.autopilot.as_ref()));
        nodes.extend(readouts::tilt_button(look).filter(|_| self.run.is_driving()));
        nodes
    }

    fn card(&self, look: &Look) -> Option<Node> {
        self.result_card(look)
            .or_else(|| self.guide.card(&self.run, self.autopilot.as_ref()))
    }

    fn measure(&self, _params: &Params, values: &mut [f64]) {
        let Run { player, lot, .. } = &self.run;
        values[..3].copy_from_slice(&player.measures());
        values[3] = player.centre(1.0).distance(lot.target.bay.centre());
    }

    fn formulas(&self, _params: &Params) -> Vec<Formula> {
        learn::formulas(&self.run)
    }

    fn challenges(&self) -> [bool; 3] {
        learn::challenges(&self.run)
    }
}

#[cfg(test)]
mod tests;
