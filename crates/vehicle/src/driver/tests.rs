use super::*;
use crate::classes::Class;
use glam::DVec2;
use libm::pow;
use tiltyard_geometry::math::tan;

struct Rig {
    car: Car,
    driver: Driver,
    vehicle: Vehicle,
    handling: Handling,
}

impl Rig {
    fn new(handling: Handling, speed: f64) -> Self {
        Self {
            car: Car {
                speed,
                ..Car::default()
            },
            driver: Driver::default(),
            vehicle: Class::Compact.vehicle(),
            handling,
        }
    }

    fn hold(&mut self, controls: Controls, ticks: u32) -> Car {
        for _ in 0..ticks {
            let distance =
                (self.driver).work(&mut self.car, controls, &self.vehicle, &self.handling);
            self.car.pose = self
                .car
                .pose
                .advanced(distance, self.vehicle.curvature(self.car.steer));
        }
        self.car
    }
}

fn pedal(pedal: f64) -> Controls {
    Controls {
        pedal,
        ..Controls::default()
    }
}

fn steering(pedal: f64, share: f64) -> Controls {
    Controls {
        pedal,
        steer: Some(share),
        ..Controls::default()
    }
}

#[test]
fn each_class_draws_its_published_turning_circle() {
    for (class, diameter) in Class::ALL.into_iter().zip([8.65, 10.4, 11.6, 11.8]) {
        let mut rig = Rig::new(Handling::PARKING, 0.0);
        rig.vehicle = class.vehicle();
        assert_eq!(rig.vehicle.check(), Ok(()));
        assert!((rig.vehicle.turning_circle() - diameter).abs() < 1e-9);
        rig.hold(steering(0.0, 1.0), 120);
        let outer_wheel = DVec2::new(rig.vehicle.wheelbase, -rig.vehicle.track() / 2.0);
        let centre = DVec2::new(0.0, rig.vehicle.wheelbase / tan(rig.vehicle.lock));
        for _ in 0..100 {
            let wheel = rig.hold(steering(1.0, 1.0), 60).pose.to_world(outer_wheel);
            assert!((2.0 * wheel.distance(centre) - diameter).abs() < 1e-9);
        }
    }
}

#[test]
fn the_front_wheels_obey_ackermann() {
    let vehicle = Class::Suv.vehicle();
    for steer in [-0.5, -0.01, 0.2, vehicle.lock] {
        let [left, right] = vehicle.wheel_angles(steer);
        let difference = 1.0 / tan(right) - 1.0 / tan(left);
        assert!((difference - vehicle.track() / vehicle.wheelbase).abs() < 1e-9);
    }
}

#[test]
fn stopping_distance_is_speed_squared_over_twice_the_deceleration() {
    let braking = Controls {
        brake: true,
        ..pedal(1.0)
    };
    for speed in [0.5, 3.0, -13.9, 33.0] {
        for (controls, rate) in [(braking, 10.0), (pedal(0.0), 1.67)] {
            let car = Rig::new(Handling::OPEN, speed).hold(controls, 1300);
            assert_eq!(car.speed, 0.0);
            assert!((car.pose.x - speed * speed.abs() / (2.0 * rate)).abs() < 0.0015);
        }
    }
}

#[test]
fn the_pull_grows_to_its_cap_and_starts_afresh() {
    let mut rig = Rig::new(Handling::OPEN, 0.0);
    assert!((rig.hold(pedal(1.0), 180).speed - (3.0 + 0.67 * 9.0 / 2.0)).abs() < 1e-9);
    let before = rig.hold(pedal(1.0), 120).speed;
    assert!((rig.hold(pedal(1.0), 60).speed - before - 4.0).abs() < 1e-9);
    let before = rig.hold(pedal(0.0), 1).speed;
    assert!((rig.hold(pedal(1.0), 60).speed - before - 1.335).abs() < 1e-9);
    assert_eq!(rig.hold(pedal(1.0), 600).speed, 33.0);
}

#[test]
fn the_opposite_pedal_brakes_to_rest_and_then_pulls() {
    for way in [1.0, -1.0] {
        let mut rig = Rig::new(Handling::OPEN, 4.9 * way);
        assert_eq!(rig.hold(pedal(-way), 30).speed, 0.0);
        assert!((rig.hold(pedal(-way), 60).speed + 1.335 * way).abs() < 1e-9);
    }
}

#[test]
fn a_light_press_or_shift_creeps_and_a_tap_moves_about_a_centimetre() {
    for controls in [
        pedal(0.2),
        pedal(0.4),
        Controls {
            creep: true,
            ..pedal(1.0)
        },
    ] {
        assert_eq!(
            Rig::new(Handling::PARKING, 0.0).hold(controls, 300).speed,
            0.5
        );
    }
    let mut rig = Rig::new(Handling::PARKING, 0.0);
    rig.hold(pedal(1.0), 6);
    assert!((0.005..0.01).contains(&rig.hold(pedal(0.0), 60).pose.x));
}

#[test]
fn the_pedal_for_a_speed_holds_it() {
    for speed in [0.01, -0.3, 0.5, 1.7, -3.0] {
        let controls = pedal(Handling::PARKING.pedal_for(speed));
        let car = Rig::new(Handling::PARKING, 0.0).hold(controls, 300);
        assert!((car.speed - speed).abs() < 1e-12);
    }
}

#[test]
fn the_wheel_turns_at_its_rate_and_centres_as_set() {
    let turned = 15f64.to_radians();
    let rolled = turned * pow(std::f64::consts::E, -1.0);
    for (centring, standing, moved) in [
        (Centring::Instant, 0.0, 0.0),
        (Centring::Rolling, turned, rolled),
        (Centring::Off, turned, turned),
    ] {
        let mut rig = Rig::new(
            Handling {
                centring,
                ..Handling::PARKING
            },
            0.0,
        );
        assert!((rig.hold(steering(0.0, 1.0), 30).steer - turned).abs() < 1e-12);
        assert!((rig.hold(pedal(0.0), 30).steer - standing).abs() < 1e-12);
        rig.car.speed = 3.0;
        assert!((rig.hold(pedal(1.0), 120).steer - moved).abs() < 1e-12);
    }
}
