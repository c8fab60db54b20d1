//! Parking sensors: the nearest thing off each side of the body, and the beeps.

use super::run::Run;
use crate::frame::event::{Event, Sound, Wave};
use glam::DVec2;
use tiltyard_geometry::DT;
use tiltyard_geometry::polygon::{Bounds, edges, nearest_pair};

/// In the order of `readings`.
pub(super) const SIDES: [&str; 4] = ["front", "rear", "left", "right"];
/// How far each side hears, in metres.
const RANGES: [f64; 4] = [1.5, 1.5, 0.6, 0.6];
/// Nearer than this, the beeps run together.
pub(super) const DANGER: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    /// In the car's frame.
    pub on_car: DVec2,
    pub on_thing: DVec2,
    pub distance: f64,
}

impl Reading {
    pub fn text(&self) -> String {
        format!("{} cm", (self.distance * 100.0).round())
    }
}

pub(super) fn readings(run: &Run) -> [Option<Reading>; 4] {
    let (pose, outline) = (run.player.car.pose, run.player.vehicle.outline());
    let near = Bounds::around(&run.player.body()).padded(RANGES[0]);
    let mut nearest: [Option<Reading>; 4] = [None; 4];
    let mut listen = |polygon: &[DVec2]| {
        for (from, to) in edges(polygon).filter(|&(a, b)| Bounds::around(&[a, b]).overlaps(near)) {
            let edge = [from, to].map(|point| pose.to_local(point));
            let (on_car, on_thing) = nearest_pair(&outline.corners(), &edge);
            let way = on_thing - on_car;
            let distance = way.length();
            let side = if way.x.abs() >= way.y.abs() {
                usize::from(on_car.x < outline.centre().x)
            } else {
                2 + usize::from(way.y < 0.0)
            };
            if distance < nearest[side].map_or(RANGES[side], |best| best.distance) {
                nearest[side] = Some(Reading {
                    on_car,
                    on_thing,
                    distance,
                });
            }
        }
    };
    for (solid, _) in run
        .solids
        .iter()
        .filter(|(_, bounds)| bounds.overlaps(near))
    {
        listen(&solid.polygon);
    }
    run.traffic.users().for_each(|user| listen(&user.body()));
    nearest
}

#[derive(Clone, Debug, Default)]
pub(super) struct Beeper {
    since_beep: f64,
    /// It falls silent a moment after the car stops.
    patience: f64,
}

impl Beeper {
    /// Beeps faster as the thing in the car's way comes nearer, and higher for the front.
    pub fn step(&mut self, run: &Run, events: &mut Vec<Event>) {
        self.since_beep += DT;
        self.patience = if run.player.car.speed == 0.0 {
            self.patience - DT
        } else {
            0.8
        };
        if self.patience <= 0.0 {
            return;
        }
        let leading = usize::from(run.player.in_reverse);
        let nearest = (readings(run).into_iter().enumerate())
            .filter_map(|(side, reading)| Some((side, reading?.distance)))
            .filter(|&(side, distance)| side == leading || distance < DANGER / 2.0)
            .fold(f64::INFINITY, |least, (_, distance)| least.min(distance));
        if self.since_beep >= 0.09 + 0.55 * (nearest - DANGER).max(0.0) {
            self.since_beep = 0.0;
            events.push(Event::Sound(Sound {
                wave: Wave::Sine,
                pitch: [[1320.0, 990.0][leading]; 2],
                gain: 0.18,
                seconds: 0.11,
                delay: 0.0,
            }));
        }
    }
}
