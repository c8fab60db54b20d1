//! A course is a road resampled into evenly spaced stations, each with a direction and a speed limit.

use super::Limits;
use super::lanes::{Vec2x4, clamp, splat};
use glam::{DVec2, Vec2};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::road::Road;
use wide::f32x4;

const MAX_STATIONS: usize = 8192;
/// The share of the force cap that is planned for bends and brakes. The rest corrects errors.
pub(super) const PLANNED_SHARE: f32 = 0.5;

/// What happens at the last point of a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The road is closed.
    Lap,
    /// The vehicle comes back at the first point, at speed.
    Return,
    /// The vehicle stops, waits, and sets off from the first point.
    Stop,
}

#[derive(Clone, Copy, Debug)]
struct Station {
    /// Its place, and the direction to the next.
    line: f32x4,
    speed: f32,
}

#[derive(Clone, Debug)]
pub struct Course {
    stations: Vec<Station>,
    step: f32,
    pub length: f32,
    pub radius: f32,
    /// A prediction that is no further than this from the centre line needs no steering.
    pub band: f32,
    pub ending: Ending,
    /// A box round the whole width of the road.
    pub bounds: (Vec2, Vec2),
    /// Those that its speeds were planned for.
    pub limits: Limits,
}

/// Four places on a course.
pub(super) struct Places {
    pub point: Vec2x4,
    pub tangent: Vec2x4,
    pub speed: f32x4,
}

pub(super) fn station_count(length: f64, radius: f64) -> usize {
    ((length / (radius / 6.0).min(0.25)) as usize).clamp(1, MAX_STATIONS)
}

/// See [`Course::band`].
pub(super) fn free_band(radius: f64) -> f64 {
    (radius / 2.0).max(radius - 0.5)
}

/// For bends and brakes, on a road of this radius.
pub(super) fn planned_acceleration(radius: f64, limits: Limits) -> f64 {
    // A long prediction pulls a vehicle to the inside of a bend, so it must take them slower.
    let prediction = f64::from(limits.prediction).max(0.01);
    f64::from(PLANNED_SHARE * limits.max_force).min(1.6 * radius / (prediction * prediction))
}

impl Course {
    /// `open_end` is the ending of a road that is not closed.
    pub fn new(road: &Road, radius: f64, open_end: Ending, limits: Limits) -> Self {
        let length = road.length();
        let ending = match road.closed() {
            _ if length < radius => Ending::Stop,
            true => Ending::Lap,
            false => open_end,
        };
        let count = station_count(length, radius);
        let step = (length / count as f64).max(1e-3);
        let acceleration = planned_acceleration(radius, limits);
        let top = f64::from(limits.top_speed);
        let span = (radius / 2.0).min(1.0).max(step);

        let chord = |from: f64, to: f64| {
            let (start, tangent) = road.at(from);
            (road.at(to).0 - start).normalize_or(tangent)
        };
        let station = |index: usize| {
            let along = index as f64 * step;
            let (point, tangent) = (road.at(along).0, chord(along, along + step));
            let turn = chord(along - span, along).distance(chord(along, along + span));
            // v² = a R on a bend. A corner is no bend of radius `span`, and is taken slower still.
            let speed = (acceleration * span / turn.max(1e-9)).sqrt() / (1.0 + 0.25 * turn * turn);
            Station {
                line: f32x4::from_array([point.x, point.y, tangent.x, tangent.y].map(|v| v as f32)),
                speed: speed.min(top) as f32,
            }
        };
        let mut stations: Vec<_> = (0..count).map(station).collect();

        // Backward, so that each speed leaves room to brake for the next; twice, for the seam.
        let gain = (2.0 * acceleration * step) as f32;
        let mut next = limits.top_speed;
        for _ in 0..2 {
            if ending == Ending::Stop {
                next = 0.0;
            }
            for station in stations.iter_mut().rev() {
                station.speed = station.speed.min((next * next + gain).sqrt());
                next = station.speed;
            }
        }

        let bounds = Bounds::around(road.points()).padded(radius);
        Self {
            stations,
            step: step as f32,
            length: length as f32,
            radius: radius as f32,
            band: free_band(radius) as f32,
            ending,
            bounds: (bounds.min.as_vec2(), bounds.max.as_vec2()),
            limits,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.stations[..])
    }

    /// The point, the tangent and the speed limit at arc length `along`.
    pub fn place(&self, along: f32) -> (DVec2, DVec2, f32) {
        let Places {
            point,
            tangent,
            speed,
        } = self.at(splat(along));
        (point.lane(0), tangent.lane(0), speed.as_array()[0])
    }

    /// Past either end the centre line runs straight on.
    pub(super) fn at(&self, along: f32x4) -> Places {
        // Adding 2²³ leaves a whole number in the low bits, which is quicker in wasm than a cast.
        const SHIFT: f32 = 8_388_608.0;
        let last = splat((self.stations.len() - 1) as f32);
        let index = clamp((along * (1.0 / self.step)).floor(), f32x4::ZERO, last);
        let bits = (index + SHIFT).to_bits().to_array();
        let stations = bits.map(|bits| &self.stations[usize::from(bits as u16)]);
        let [x, y, tangent_x, tangent_y] = f32x4::transpose(stations.map(|station| station.line));
        let tangent = Vec2x4::new(tangent_x, tangent_y);
        Places {
            point: Vec2x4::new(x, y) + tangent * (along - index * self.step),
            tangent,
            speed: f32x4::from_array(stations.map(|station| station.speed)),
        }
    }

    /// `along` brought into the first lap of a closed road.
    pub(super) fn wrapped(&self, along: f32x4) -> f32x4 {
        if self.ending == Ending::Lap {
            along - (along * (1.0 / self.length)).floor() * self.length
        } else {
            along
        }
    }
}
