//! parry2d measures the gap to both units along random drives. The trailer's place comes from
//! integrating its equation in small steps, and not from the closed form that the sweep uses.

use super::tests::{cases, parry_box_gap, parry_gap, star};
use super::*;
use crate::library::Model;
use crate::trailer::Trailer;
use std::f64::consts::PI;
use tiltyard_geometry::random::Random;

/// By the midpoint rule.
fn integrated(vehicle: &Vehicle, car: Car, distance: f64) -> Car {
    let (trailer, k) = (vehicle.trailer.unwrap(), vehicle.curvature(car.steer));
    let rate = |a: f64| k - (libm::sin(a) - trailer.hitch * k * libm::cos(a)) / trailer.wheelbase;
    let step = distance / 20.0;
    Car {
        pose: car.pose.advanced(distance, k),
        hitch_angle: (0..20).fold(car.hitch_angle, |a, _| {
            a + step * rate(a + step / 2.0 * rate(a))
        }),
        ..car
    }
}

/// Of the vehicle, and of the trailer.
fn gaps(vehicle: &Vehicle, car: Car, polygons: &[Vec<DVec2>]) -> [f64; 2] {
    let trailer = vehicle.trailer.unwrap();
    let hitch = car.pose.advanced(-trailer.hitch, 0.0).position();
    let axle = Pose::at(hitch, car.pose.yaw - car.hitch_angle).advanced(-trailer.wheelbase, 0.0);
    let least =
        |gap: &dyn Fn(&Vec<DVec2>) -> f64| polygons.iter().map(gap).fold(f64::MAX, f64::min);
    [
        least(&|it| parry_gap(vehicle, car.pose, it)),
        least(&|it| parry_box_gap(trailer.outline(), axle, it)),
    ]
}

/// Each rig, with its hitch as it comes, on the axle, and on the other side of it.
fn rig(seed: u32) -> Vehicle {
    let mut vehicle = Model::TOWING[seed as usize % 3].vehicle();
    vehicle.trailer = vehicle.trailer.map(|it| Trailer {
        hitch: it.hitch * [1.0, 0.0, -0.7][seed as usize / 3 % 3],
        max_angle: if seed.is_multiple_of(2) {
            1.9
        } else {
            it.max_angle
        },
        ..it
    });
    vehicle
}

#[test]
fn wandering_rigs_stop_when_either_unit_touches_and_can_back_away() {
    let mut hits = [0; 2];
    for seed in 0..cases(27) {
        let (mut random, vehicle) = (Random::new(seed, 1), rig(seed));
        let origin = DVec2::new(4.5e9, -1e9) * f64::from(seed % 5 / 4);
        let mut car = Car::standing(Pose::at(origin, random.between(-PI, PI)));
        let ring = |index: i32| {
            direction(f64::from(index) * 0.52) * (vehicle.overall().size() / 2.0 + 3.0)
        };
        let middle = car.pose.advanced(vehicle.overall_centre(), 0.0);
        let mut polygons: Vec<_> = (0..12)
            .map(|it| star(&mut random, middle.to_world(ring(it))))
            .collect();
        polygons.retain(|it| vehicle.overall_gap(car.stance(), it, Height::Medium) > 0.05);
        let first_hit = |car: &Car, step: f64| {
            super::tests::first_hit(&Sweep::of_rig(&vehicle, car, step), &polygons)
        };
        for _ in 0..14 {
            car.steer = vehicle.lock * [0.0, 1.0, -1.0, random.between(-1.0, 1.0)][random.index(4)];
            let step = random.between(0.03, 0.2) * [1.0, -1.0][random.index(2)];
            for taken in 0..40 {
                if car.jackknife(&vehicle, step).is_some() {
                    break;
                }
                let hit = first_hit(&car, step);
                let free = hit.map_or(step, |hit| hit.distance);
                assert!((0.0..=1.0 + 1e-9).contains(&(free / step)));
                for share in [0.5, 1.0] {
                    let room = gaps(&vehicle, integrated(&vehicle, car, free * share), &polygons);
                    assert!(
                        room.iter().all(|&it| it > SKIN * 0.7),
                        "seed {seed}: {room:?}"
                    );
                }
                car = car.advanced(&vehicle, free);
                if hit.is_none() {
                    continue;
                }
                let [own, towed] = gaps(&vehicle, car, &polygons);
                hits[usize::from(towed < own)] += 1;
                assert!(own.min(towed) < SKIN * 1.7, "seed {seed} stopped short");
                let is_free = taken == 0 || first_hit(&car, -0.9 * step).is_none();
                assert!(is_free, "seed {seed} stuck");
                break;
            }
        }
    }
    assert!(hits.iter().all(|&it| it > 30), "only {hits:?} contacts");
}

#[test]
fn a_trailer_that_is_pushed_at_a_wall_for_long_never_enters_it() {
    for seed in 0..9 {
        let (mut random, vehicle) = (Random::new(seed, 2), rig(seed));
        let x = vehicle.overall().min.x - 0.5;
        let wall = vec![DVec2::new(x - 9.0, -40.0), DVec2::new(x + 9.0, 40.0)];
        let mut car = Car::default();
        for _ in 0..2000 {
            car.steer = vehicle.lock * random.between(-1.0, 1.0);
            let step = -random.between(0.0, 0.05);
            let hit = Sweep::of_rig(&vehicle, &car, step).against(&wall, Height::Medium);
            car = car.advanced(&vehicle, hit.map_or(step, |it| it.distance));
        }
        let [_, gap] = gaps(&vehicle, car, &[wall]);
        assert!(
            (0.5 * SKIN..2.0 * SKIN).contains(&gap),
            "seed {seed}: {gap}"
        );
    }
}
