//! Steers a vehicle and its trailer along a plan, by feedback.
//!
//! In reverse a trailer's errors grow by themselves, so repeating the plan's steering is not enough.
//! A linear-quadratic regulator about the plan corrects them. Its gains are worked out backward from
//! the end, so each leg also sets the trailer up for the next.

mod outlook;
mod regulator;

pub use outlook::Outlook;

use glam::DVec3;
use regulator::Regulator;
use tiltyard_geometry::math::{atan, wrap_angle};
use tiltyard_planner::{Move, Plan};
use tiltyard_vehicle::car::{Car, Vehicle};

/// The most metres between two stations.
const SPACING: f64 = 0.15;
/// A change of steering is spread over this many metres either side of where the plan has it.
const EASING: f64 = 0.3;
/// Metres between the poses of a forecast.
const FORECAST_STEP: f64 = 0.2;

/// A plan with the feedback that holds a vehicle on it.
#[derive(Debug)]
pub struct Tracker {
    vehicle: Vehicle,
    /// The plan's.
    clearance: f64,
    /// One for each stretch in one gear.
    legs: Vec<Vec<Station>>,
}

/// The start of a short piece of the plan.
#[derive(Clone, Copy, Debug)]
struct Station {
    car: Car,
    by: Move,
    /// Metres from the start of the leg, and the integral of the curvature over them.
    along: f64,
    turned: f64,
    gain: DVec3,
}

/// How far a vehicle has come. It may be before the start of its leg, or past the end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub leg: usize,
    pub along: f64,
}

impl Place {
    pub fn next_leg(self) -> Self {
        Self {
            leg: self.leg + 1,
            along: 0.0,
        }
    }

    pub fn ahead(self, metres: f64) -> Self {
        Self {
            along: self.along + metres,
            ..self
        }
    }
}

impl Tracker {
    /// `None` unless the plan is for a trailer.
    pub fn new(plan: &Plan, vehicle: Vehicle) -> Option<Self> {
        let towing = plan.towing.as_ref()?;
        let (mut from, mut legs) = (plan.start, Vec::<Vec<Station>>::new());
        let (mut gear, mut along, mut turned) = (0.0, 0.0, 0.0);
        for (index, &step) in plan.moves.iter().enumerate() {
            if step.gear() != gear {
                (gear, along, turned) = (step.gear(), 0.0, 0.0);
                legs.push(Vec::new());
            }
            let count = (step.length.abs() / SPACING).ceil().max(1.0);
            let by = Move::new(step.length / count, step.curvature);
            for driven in (0..count as u32).map(|piece| f64::from(piece) * by.length) {
                let car = Car {
                    hitch_angle: towing.angle_in(index, step, driven),
                    steer: atan(by.curvature * vehicle.wheelbase),
                    ..Car::standing(from.advanced(driven, by.curvature))
                };
                legs.last_mut()?.push(Station {
                    car,
                    by,
                    along,
                    turned,
                    gain: DVec3::ZERO,
                });
                along += by.length.abs();
                turned += by.length.abs() * by.curvature;
            }
            from = step.after(from);
        }
        let mut regulator = Regulator::new(&vehicle, towing.trailer);
        for station in legs.iter_mut().flatten().rev() {
            station.gain = regulator.step_back(station.car.hitch_angle, station.by);
        }
        Some(Self {
            vehicle,
            clearance: plan.clearance,
            legs,
        })
    }

    pub fn legs(&self) -> usize {
        self.legs.len()
    }

    pub fn is_done(&self, place: Place) -> bool {
        place.leg >= self.legs.len()
    }

    /// 1 forward, −1 in reverse. This and the rest take a place that is not done.
    pub fn gear(&self, place: Place) -> f64 {
        self.legs[place.leg][0].by.gear()
    }

    /// Metres to the end of the leg.
    pub fn left(&self, place: Place) -> f64 {
        let last = self.station(place.ahead(f64::INFINITY));
        last.along + last.by.length.abs() - place.along
    }

    /// Metres from the start of the plan.
    pub fn driven(&self, place: Place) -> f64 {
        let earlier = (0..place.leg).map(|leg| self.left(Place { leg, along: 0.0 }));
        earlier.sum::<f64>() + place.along
    }

    /// Of the last leg.
    pub fn end(&self) -> Place {
        let last = Place {
            leg: self.legs.len() - 1,
            along: 0.0,
        };
        last.ahead(self.left(last))
    }

    fn station(&self, place: Place) -> &Station {
        let stations = &self.legs[place.leg];
        let passed = stations.partition_point(|it| it.along <= place.along);
        &stations[passed.saturating_sub(1)]
    }

    /// How the plan has the vehicle stand and steer.
    pub fn planned(&self, place: Place) -> Car {
        let Station { car, by, along, .. } = self.station(place);
        car.advanced(&self.vehicle, (place.along - along) * by.gear())
    }

    /// The place abreast of `car`, which has come a little way from `near`.
    pub fn locate(&self, near: Place, car: &Car) -> Place {
        (0..2).fold(near, |place, _| {
            let offset = self.planned(place).pose.to_local(car.pose.position());
            place.ahead(offset.x * self.gear(place))
        })
    }

    /// The place where the plan has a vehicle stand most like `car`.
    pub fn nearest(&self, car: &Car) -> Place {
        let places = self.legs.iter().enumerate().flat_map(|(leg, stations)| {
            let place = move |it: &Station| Place {
                leg,
                along: it.along,
            };
            stations.iter().map(place)
        });
        let misses = places.map(|place| (self.miss(place, car), place));
        let best = misses.min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or_else(Place::default, |(_, place)| self.locate(place, car))
    }

    /// The farthest that a corner of either unit is from where the plan has it.
    pub fn miss(&self, place: Place, car: &Car) -> f64 {
        let corners = |car: &Car| self.vehicle.bodies(car.stance()).flatten();
        let pairs = corners(car).zip(corners(&self.planned(place)));
        pairs.fold(0.0, |most, (a, b)| a.distance(b).max(most))
    }

    /// The plan's curvature, with its steps eased.
    fn eased_curvature(&self, place: Place) -> f64 {
        let end = place.along + self.left(place);
        let along = place.along.clamp(0.0, end);
        let [from, to] = [(along - EASING).max(0.0), (along + EASING).min(end)];
        let turned = |along: f64| {
            let station = self.station(Place { along, ..place });
            station.turned + (along - station.along) * station.by.curvature
        };
        (turned(to) - turned(from)) / (to - from)
    }

    /// The steering angle of a vehicle that is on the plan.
    pub fn planned_steer(&self, place: Place) -> f64 {
        atan(self.eased_curvature(place) * self.vehicle.wheelbase)
    }

    /// The steering angle that brings `car` back to the plan, within the lock.
    pub fn steer(&self, place: Place, car: &Car) -> f64 {
        let planned = self.planned(place);
        let askew = wrap_angle(car.pose.yaw - planned.pose.yaw);
        let error = DVec3::new(
            planned.pose.to_local(car.pose.position()).y,
            askew,
            askew - (car.hitch_angle - planned.hitch_angle),
        );
        let curvature = self.eased_curvature(place) - self.station(place).gain.dot(error);
        atan(curvature * self.vehicle.wheelbase).clamp(-self.vehicle.lock, self.vehicle.lock)
    }

    /// Where the feedback takes `car` from `place`, to the end of the plan. Nothing is in its way.
    pub fn forecast(&self, place: Place, car: Car) -> impl Iterator<Item = (Place, Car)> {
        // A vehicle that has left the plan for good may never come abreast of its end.
        let stations = self.legs.iter().skip(place.leg).map(Vec::len);
        let most = 2 * stations.sum::<usize>() + 50;
        let step = move |&(mut place, mut car): &(Place, Car)| {
            while !self.is_done(place) && self.left(place) < 1e-3 {
                place = place.next_leg();
            }
            (!self.is_done(place)).then(|| {
                let distance = self.left(place).min(FORECAST_STEP);
                let ahead = self.planned_steer(place.ahead(distance / 2.0));
                let steer = self.steer(place, &car) + ahead - self.planned_steer(place);
                car.steer = steer.clamp(-self.vehicle.lock, self.vehicle.lock);
                car = car.advanced(&self.vehicle, distance * self.gear(place));
                (self.locate(place.ahead(distance), &car), car)
            })
        };
        std::iter::successors(Some((place, car)), step).take(most)
    }
}
