//! What the `car` and `parking` scenes share: the person's car, its controls and its overlays.

pub(crate) mod overlays;
pub(crate) mod params;
pub(crate) mod readouts;

use super::car_art::CarLook;
use crate::frame::event::{Event, Sound, Wave};
use crate::frame::input::{Input, Key};
use crate::frame::param::Params;
use glam::DVec2;
use serde_json::Value;
use std::collections::VecDeque;
use tiltyard_geometry::DT;
use tiltyard_geometry::Pose;
use tiltyard_geometry::digest::Digest;
use tiltyard_geometry::math::lerp;
use tiltyard_vehicle::car::{Car, Vehicle};
use tiltyard_vehicle::driver::{Controls, Driver, Handling};

/// Sideways gravity, in g, that is too little to steer, and that gives full lock (about 35°).
const TILT_RANGE: (f64, f64) = (0.04, 0.57);
const TRAIL_SPACING: f64 = 0.3;
const TRAIL_LENGTH: usize = 320;

/// Keys come first, then the analogue controls, then the tilt.
pub(crate) fn controls(input: &Input, params: &Params) -> Controls {
    let (keys, drive) = (input.held, input.drive.unwrap_or_default());
    let axis = |negative, positive| Some(keys.axis(negative, positive)).filter(|axis| *axis != 0.0);
    let tilt = input.tilt.filter(|_| params.is_on(&params::TILT_STEERING));
    let tilted = tilt.map(|gravity| {
        let (dead, full) = TILT_RANGE;
        (gravity.x.clamp(-dead, dead) - gravity.x) / (full - dead)
    });
    Controls {
        pedal: axis(Key::Down, Key::Up).unwrap_or(drive.pedal),
        steer: axis(Key::Right, Key::Left).or(drive.steer).or(tilted),
        brake: keys.has(Key::Space) || drive.brake > 0.25,
        creep: keys.has(Key::Shift),
    }
}

/// The person's car.
#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub vehicle: Vehicle,
    pub car: Car,
    /// The car before the last tick.
    pub previous: Car,
    pub driver: Driver,
    /// Those of the last tick.
    pub controls: Controls,
    /// Whether it last moved, or tried to move, backward.
    pub in_reverse: bool,
    /// Metres driven either way.
    pub travelled: f64,
    /// The latest poses, oldest first, with one at each change of gear.
    pub trail: VecDeque<Pose>,
}

impl Player {
    pub fn new(vehicle: Vehicle, start: Pose) -> Self {
        Self {
            vehicle,
            car: Car::standing(start),
            previous: Car::standing(start),
            driver: Driver::default(),
            controls: Controls::default(),
            in_reverse: false,
            travelled: 0.0,
            trail: VecDeque::from([start]),
        }
    }

    /// Begins a tick, and returns the distance to `advance` by if nothing is in the way.
    pub fn work(&mut self, controls: Controls, handling: &Handling) -> f64 {
        (self.previous, self.controls) = (self.car, controls);
        let distance = (self.driver).work(&mut self.car, controls, &self.vehicle, handling);
        if distance != 0.0 && self.in_reverse != (distance < 0.0) {
            self.in_reverse = distance < 0.0;
            self.mark_trail();
        }
        distance
    }

    pub fn advance(&mut self, distance: f64) {
        self.car.pose = self.car.pose.advanced(distance, self.curvature());
        self.travelled += distance.abs();
        let position = self.car.pose.position();
        let far = |last: &Pose| last.position().distance(position) >= TRAIL_SPACING;
        if self.trail.back().is_none_or(far) {
            self.mark_trail();
        }
    }

    fn mark_trail(&mut self) {
        if self.trail.len() == TRAIL_LENGTH {
            self.trail.pop_front();
        }
        self.trail.push_back(self.car.pose);
    }

    pub fn halt(&mut self) {
        (self.car.speed, self.driver) = (0.0, Driver::default());
    }

    pub fn curvature(&self) -> f64 {
        self.vehicle.curvature(self.car.steer)
    }

    /// As a share of the lock.
    pub fn steering(&self) -> f64 {
        self.car.steer / self.vehicle.lock
    }

    pub fn body(&self) -> [DVec2; 4] {
        self.vehicle.body(self.car.pose)
    }

    /// In the car's frame: along its path, and toward the turning centre.
    pub fn acceleration(&self) -> DVec2 {
        let speed = self.car.speed;
        DVec2::new(
            (speed - self.previous.speed) / DT,
            speed * speed * self.curvature(),
        )
    }

    /// The car as it is drawn, `blend` of the way through the last tick.
    pub fn shown(&self, blend: f64) -> Car {
        let (from, to) = (self.previous, self.car);
        Car {
            pose: from.pose.blended(to.pose, blend),
            speed: lerp(from.speed, to.speed, blend),
            steer: lerp(from.steer, to.steer, blend),
        }
    }

    pub fn centre(&self, blend: f64) -> DVec2 {
        (self.shown(blend).pose).to_world(DVec2::X * self.vehicle.centre_offset())
    }

    pub fn look(&self, blend: f64) -> CarLook {
        CarLook {
            steer: self.shown(blend).steer,
            braking: self.controls.brake || self.controls.pedal * self.car.speed < 0.0,
            reversing: self.in_reverse,
            ..CarLook::player(&self.vehicle)
        }
    }

    pub fn bytes(&self) -> usize {
        self.trail.len() * size_of::<Pose>()
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.pose(self.car.pose);
        for number in [
            self.car.speed,
            self.car.steer,
            self.driver.pulled,
            self.travelled,
        ] {
            digest.number(number);
        }
    }

    pub fn state(&self) -> Value {
        let Car { pose, speed, steer } = self.car;
        object! {
            "x": pose.x, "y": pose.y, "yaw": pose.yaw, "speed": speed, "steer": steer,
            "lock": self.vehicle.lock,
            "wheels": self.vehicle.wheel_angles(steer),
            "body": points(&self.body()),
        }
    }
}

/// As `[[x, y]]`.
pub(crate) fn points(points: &[DVec2]) -> Value {
    crate::frame::json::write(&points)
}

/// A short tune, for the end of a run.
pub(crate) fn play_tune(events: &mut Vec<Event>, pitches: &[f64]) {
    events.extend(pitches.iter().enumerate().map(|(index, &pitch)| {
        Event::Sound(Sound {
            wave: Wave::Triangle,
            pitch: [pitch; 2],
            gain: 0.35,
            seconds: 0.35,
            delay: 0.12 * index as f64,
        })
    }));
}

pub(crate) const HAPPY_TUNE: [f64; 4] = [523.25, 659.26, 783.99, 1046.5];
pub(crate) const SAD_TUNE: [f64; 3] = [392.0, 329.63, 261.63];

/// Reports a knock, with its sound.
pub(crate) fn knock(events: &mut Vec<Event>, position: DVec2, speed: f64) {
    events.push(Event::Impact { position, speed });
    events.push(Event::Sound(Sound {
        wave: Wave::Triangle,
        pitch: [170.0, 50.0],
        gain: (0.35 + 0.2 * speed).min(0.9),
        seconds: 0.18,
        delay: 0.0,
    }));
}

#[cfg(test)]
pub(crate) mod rig;
