//! A knob that sets which way a reversing trailer goes, and steers the vehicle to suit.

use crate::car::{Car, Vehicle};
use crate::driver::{Controls, Handling};
use crate::trailer::Trailer;
use tiltyard_geometry::math::{atan, cos};

/// At its stop the knob asks for a bend that takes no more than this share of the lock to hold,
/// and no more than this share of the angle of a jackknife. What is left straightens the trailer.
const RESERVE: (f64, f64) = (0.7, 0.8);
/// The hitch angle closes on the one asked for by 1/e in this share of the trailer's wheelbase.
const RESPONSE: f64 = 0.4;
/// The vehicle stands while its steering lags by this many radians, and slows for any less.
const MOST_LAG: f64 = 0.35;

/// Its setting runs from −1 to 1. To the left, the trailer's tail goes to the driver's left.
#[derive(Clone, Copy, Debug)]
pub struct Knob {
    vehicle: Vehicle,
    trailer: Trailer,
    /// The hitch angle that a setting of 1 asks for.
    pub range: f64,
}

impl Knob {
    /// `None` with no trailer.
    pub fn of(vehicle: &Vehicle) -> Option<Self> {
        let trailer = vehicle.trailer?;
        let held = trailer.steady_angle(vehicle.curvature(RESERVE.0 * vehicle.lock));
        // Near a right angle the trailer only pivots.
        let most = (RESERVE.1 * trailer.max_angle).min(1.0);
        Some(Self {
            vehicle: *vehicle,
            trailer,
            range: held.map_or(most, |angle| angle.min(most)),
        })
    }

    /// The curvature that it adds for each radian by which the hitch angle is past the one asked for.
    fn gain(&self, angle: f64) -> f64 {
        let lever = self.trailer.wheelbase + self.trailer.hitch * cos(angle);
        1.0 / (RESPONSE * lever.max(0.1))
    }

    /// The steering angle for a setting, within the lock.
    pub fn steer(&self, setting: f64, angle: f64) -> f64 {
        let excess = angle - setting.clamp(-1.0, 1.0) * self.range;
        let curvature = self.trailer.steady_curvature(angle) + self.gain(angle) * excess;
        atan(curvature * self.vehicle.wheelbase).clamp(-self.vehicle.lock, self.vehicle.lock)
    }

    /// The setting that comes nearest to a steering angle.
    pub fn setting(&self, steer: f64, angle: f64) -> f64 {
        let added = self.vehicle.curvature(steer) - self.trailer.steady_curvature(angle);
        ((angle - added / self.gain(angle)) / self.range).clamp(-1.0, 1.0)
    }

    /// What the vehicle is given for a driver's controls, whose `steer` is the setting. With hands
    /// off the knob springs back, and the trailer goes straight.
    pub fn controls(&self, own: Controls, car: &Car, handling: &Handling) -> Controls {
        let steer = self.steer(own.steer.unwrap_or(0.0), car.hitch_angle);
        // Speed is what folds a trailer before the steering can answer.
        let quickest = 0.8 * handling.steer_rate * self.trailer.wheelbase;
        let speed = quickest * (1.0 - (steer - car.steer).abs() / MOST_LAG).max(0.0);
        let is_too_quick = own.pedal < 0.0 && -car.speed > speed + handling.creep_speed;
        Controls {
            steer: Some(steer / self.vehicle.lock),
            pedal: match is_too_quick {
                true => 0.4,
                false => own.pedal.max(-handling.pedal_for(speed)),
            },
            ..own
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::driver::Driver;
    use crate::library::Model;
    use tiltyard_geometry::Pose;
    use tiltyard_geometry::random::Random;

    /// Reverses with the pedal right down, and fails at a jackknife.
    fn reverse(vehicle: &Vehicle, car: &mut Car, setting: Option<f64>, ticks: u32) {
        let (knob, mut driver) = (Knob::of(vehicle).unwrap(), Driver::default());
        let own = Controls {
            pedal: -1.0,
            steer: setting,
            ..Controls::default()
        };
        for _ in 0..ticks {
            let controls = knob.controls(own, car, &Handling::PARKING);
            let distance = driver.work(car, controls, vehicle, &Handling::PARKING);
            *car = car.advanced(vehicle, distance);
            assert!(car.hitch_angle.abs() < knob.trailer.max_angle);
        }
    }

    #[test]
    fn the_trailer_settles_on_the_side_that_is_set_and_straightens_with_hands_off() {
        for vehicle in Model::TOWING.map(Model::vehicle) {
            let (range, mut car) = (Knob::of(&vehicle).unwrap().range, Car::default());
            reverse(&vehicle, &mut car, Some(0.5), 600);
            assert!(vehicle.trailer.unwrap().pose(car.pose, car.hitch_angle).y > 1.0);
            reverse(&vehicle, &mut car, Some(0.5), 1800);
            assert!((car.hitch_angle - range / 2.0).abs() < 1e-3);
            reverse(&vehicle, &mut car, None, 2400);
            assert!(car.hitch_angle.abs() < 1e-3 && car.speed < -0.7);
        }
    }

    #[test]
    fn no_use_of_it_jackknifes_the_trailer() {
        for (seed, vehicle) in (0..).zip(Model::TOWING.map(Model::vehicle)) {
            let (mut random, mut car) = (Random::new(seed, 0), Car::standing(Pose::default()));
            for _ in 0..100 {
                let setting = [Some(1.0), Some(-1.0), None][random.index(3)];
                reverse(&vehicle, &mut car, setting, random.index(900) as u32);
            }
        }
    }

    #[test]
    fn a_setting_is_found_from_its_steering() {
        let knob = Knob::of(&Model::Caravan.vehicle()).unwrap();
        let steer = knob.steer(0.4, 0.2);
        assert!((knob.setting(steer, 0.2) - 0.4).abs() < 1e-12);
    }
}
