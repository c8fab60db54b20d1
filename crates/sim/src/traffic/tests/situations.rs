//! Each of these small scenes has one right outcome.

use super::super::motorist::{HARD_BRAKING, Motorist};
use super::super::track::Track;
use super::{User, World, chain, each_seed, effort, field};
use crate::lot::builtin::generate;
use crate::lot::{Event, EventKind, Lot, Obstacle, ObstacleKind, Rect, UserKind};
use glam::DVec2;
use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::DT;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, approach, direction};
use tiltyard_geometry::polygon::{gap, rectangle};
use tiltyard_vehicle::classes::Class;

impl World {
    /// Puts a compact car on the link from waypoint `from`, so many metres along it.
    fn add_car(&mut self, from: usize, along: f64) {
        let traffic = &mut self.traffic;
        let (map, random) = (&traffic.map, &mut traffic.random);
        let (start, next) = (
            map.waypoints[from].position(),
            map.waypoints[from].next.unwrap(),
        );
        let pose = Pose::at(start, angle_of(map.waypoints[next].position() - start));
        let mut track = Track::new(Class::Compact.vehicle(), pose, next);
        track.extend(along, None, map, random);
        let mut car = Motorist::new(Class::Compact, track, along, map, random);
        car.cruise = map.population.car_speed;
        traffic.cars.push(car);
    }

    fn gap_to_player(&self) -> f64 {
        let player = self.vehicle.body(self.car.pose);
        self.cars()
            .map(|it| gap(&it.body(), &player))
            .fold(f64::INFINITY, f64::min)
    }
}

/// A lane along the x axis.
fn street(speed: f64) -> Lot {
    let mut lot = field();
    chain(
        &mut lot,
        UserKind::Car,
        &[(-80.0, 0.0), (400.0, 0.0)],
        false,
    );
    lot.traffic.car_speed = speed;
    lot
}

#[test]
fn cars_brake_hard_to_zero_never_reverse_and_move_on_when_the_lane_clears() {
    let mut world = World::new(street(7.0), Class::Compact);
    for along in [30.0, 20.0, 10.0] {
        world.add_car(0, along);
    }
    world.run(12, |_| {});
    let mut speeds: Vec<f64> = world.cars().map(|it| it.speed).collect();
    assert!(speeds.iter().all(|&speed| speed > 6.0), "{speeds:?}");
    let first = world.cars().next().unwrap().pose;
    world.car.pose = first.advanced(14.0, 0.0);
    world.run(30, |world| {
        for (car, before) in world.cars().zip(&mut speeds) {
            assert!(car.speed >= 0.0 && car.pose.x >= car.previous.x);
            assert!(*before - car.speed < 0.3 + HARD_BRAKING * DT);
            *before = car.speed;
        }
    });
    assert_eq!(speeds, [0.0; 3]);
    let bodies: Vec<_> = world.cars().map(|it| it.body()).collect();
    assert!(
        bodies
            .windows(2)
            .all(|pair| (1.0..3.5).contains(&gap(&pair[0], &pair[1])))
    );
    assert!(!world.traffic.holds_up_player());
    world.car.pose = world.lot.start.pose();
    world.run(12, |_| {});
    assert_eq!(world.cars().filter(|it| it.speed > 6.0).count(), 3);
}

#[test]
fn four_cars_that_reach_a_junction_at_once_all_get_across() {
    // Straight over, and each turning left across the others.
    for [past, exit] in [[(4.0, -1.7), (90.0, -1.7)], [(1.7, 4.0), (1.7, 90.0)]] {
        let mut lot = field();
        for arm in 0..4 {
            let turn = direction(f64::from(arm) * FRAC_PI_2);
            let points = [(-40.0, -1.7), (-4.0, -1.7), past, exit].map(DVec2::from);
            chain(
                &mut lot,
                UserKind::Car,
                &points.map(|it| turn.rotate(it).into()),
                false,
            );
        }
        let mut world = World::new(lot, Class::Compact);
        (0..4).for_each(|arm| world.add_car(4 * arm, 20.0));
        let mut across = [false; 4];
        world.run(22, |world| {
            for (car, across) in world.cars().zip(&mut across) {
                let position = car.pose.position();
                *across |= position.dot(car.velocity()) > 0.0 && position.length() > 8.0;
                assert!(car.speed >= 0.0 && !car.leaving);
            }
        });
        assert_eq!(across, [true; 4]);
    }
}

#[test]
fn cars_hold_back_from_the_player_and_back_off_when_the_player_needs_more() {
    let mut lot = street(3.0);
    lot.start = Pose::new(-20.0, 0.0, 0.0).into();
    let mut world = World::new(lot, Class::Minivan);
    for along in [30.0, 20.0] {
        world.add_car(0, along);
    }
    world.run(20, |_| {});
    assert!(
        (6.0..8.0).contains(&world.gap_to_player()),
        "{}",
        world.gap_to_player()
    );
    // The player reverses 12 m, waiting whenever a car is near.
    let mut ticks = 0;
    while world.car.pose.x > -32.0 {
        world.car.speed = if world.gap_to_player() > 1.0 {
            -1.0
        } else {
            0.0
        };
        world.roll();
        world.step();
        ticks += 1;
        assert!(f64::from(ticks) * DT < 40.0, "boxed in");
        assert!(world.cars().all(|it| !it.leaving));
    }
}

#[test]
fn a_car_lets_a_person_cross_and_the_player_is_seen_to_wait_for_one() {
    let mut lot = street(3.0);
    let at = Rect::new(Pose::new(-60.0, 0.0, FRAC_PI_2), 10.0, 1.0);
    lot.events.push(Event {
        kind: EventKind::StepOut,
        at,
    });
    let mut world = World::new(lot, Class::Compact);
    world.add_car(0, 7.0);
    assert!(world.traffic.start_event(0));
    let mut stood = false;
    world.run(14, |world| {
        let car = world.cars().next().unwrap();
        if world.people().any(|it| it.pose.y.abs() < 1.0) {
            assert!(car.body()[1].x < -60.5);
            stood |= car.speed < 1.5;
        }
    });
    assert!(stood && world.people().count() == 0 && world.cars().all(|it| it.pose.x > -58.0));

    world.car.pose = Pose::new(-66.0, 0.0, 0.0);
    world.run(5, |world| {
        assert!(!world.traffic.holds_up_player() || world.gap_to_player() < 5.1)
    });
    assert!(world.traffic.start_event(0));
    world.run(10, |world| {
        for aside in world.people().map(|it| it.pose.y.abs()) {
            assert!(
                (1.0..3.0).contains(&aside) || world.traffic.holds_up_player() == (aside < 1.0)
            );
        }
    });
}

#[test]
fn people_go_round_a_wall_and_the_player_even_on_a_waypoint() {
    let mut lot = field();
    chain(
        &mut lot,
        UserKind::Person,
        &[(0.0, 0.0), (20.0, 0.0), (30.0, 0.0)],
        false,
    );
    lot.obstacles.push(Obstacle {
        kind: ObstacleKind::Wall,
        points: rectangle(Pose::new(8.0, 0.0, 0.0), 0.3, 6.0).to_vec(),
        thickness: None,
        height: None,
    });
    (lot.start, lot.traffic.people) = (Pose::new(20.0, -1.3, FRAC_PI_2).into(), 5);
    let mut world = World::new(lot, Class::Minivan);
    let mut reached = [[false; 2]; 5];
    world.run(100, |world| {
        for (person, reached) in world.people().zip(&mut reached) {
            reached[0] |= person.pose.x < 3.0;
            reached[1] |= person.pose.x > 27.0;
            assert!(!person.leaving);
        }
    });
    assert_eq!(reached, [[true; 2]; 5]);
}

#[test]
fn no_event_starts_where_the_player_could_not_stop() {
    let mut world = World::new(
        generate("hard", 0, &Class::Compact.vehicle(), false),
        Class::Compact,
    );
    let settled = world.traffic.clone();
    let (mut started, mut refused) = (0, 0);
    for x in 0..60 {
        world.traffic = settled.clone();
        (world.car.pose, world.car.speed) = (Pose::new(f64::from(x), 8.0, 0.0), 3.0);
        let player = super::Player {
            vehicle: &world.vehicle,
            car: &world.car,
            claim: &[],
        };
        world.traffic.player.follow(&player, &settled.map.target);
        for (index, event) in world.lot.events.iter().enumerate() {
            let distance = gap(&world.vehicle.body(world.car.pose), &event.at.corners());
            let starts = world.traffic.start_event(index);
            // 1.5 s to react at 3 m/s, then braking at 2 m/s².
            assert!(!starts || distance > 4.5 + 2.25);
            started += u32::from(starts);
            refused += u32::from(distance < 6.0);
        }
    }
    assert!(started > 100 && refused > 50, "{started} {refused}");
}

#[test]
fn every_car_that_can_back_out_does_and_comes_home_again() {
    for (preset, seed) in [
        ("medium", 0),
        ("medium", 1),
        ("hard", 0),
        ("hard", 1),
        ("hard", 2),
    ] {
        let mut lot = generate(preset, seed, &Class::Compact.vehicle(), seed == 1);
        lot.events.retain(|it| it.kind == EventKind::BackOut);
        (
            lot.traffic.events_per_minute,
            lot.traffic.cars,
            lot.traffic.people,
        ) = (0.0, 0, 0);
        let events = lot.events.clone();
        let mut world = World::new(lot, Class::Compact);
        for (index, event) in events.iter().enumerate() {
            let starts = (0..20).any(|_| {
                world.run(1, |_| {});
                world.traffic.start_event(index)
            });
            assert!(starts, "{preset}, {}", world.when());
            world.run(25, |_| {});
            assert!(
                world
                    .cars()
                    .nth(index)
                    .unwrap()
                    .pose
                    .position()
                    .distance(event.at.centre())
                    > 8.0
            );
        }
        world.run(300, |_| {});
        for (car, event) in world.cars().zip(&events) {
            assert!(
                car.parked && car.shape.centre.distance(event.at.centre()) < 1e-3,
                "{preset}, {}",
                world.when()
            );
        }
    }
}

#[test]
fn a_driver_who_brakes_a_second_after_seeing_someone_hits_nobody() {
    const REACTION_TICKS: u32 = 60;
    let mut stops = 0;
    for seed in 0..effort(40, 100) {
        let mut lot = generate("hard", seed, &Class::Compact.vehicle(), false);
        (lot.traffic.cars, lot.traffic.events_per_minute) = (0, 60.0);
        let mut world = World::new(lot, Class::Compact);
        let mut seen_for = 0;
        while world.car.pose.x < 62.0 {
            let ahead = world.car.pose.advanced(world.vehicle.reach() + 3.0, 0.0);
            let way = rectangle(ahead, 6.0, world.vehicle.width + 0.4);
            let sees = world.traffic.users().any(|it| gap(&it.body(), &way) == 0.0);
            seen_for = if sees { seen_for + 1 } else { 0 };
            stops += u32::from(seen_for == REACTION_TICKS);
            world.car.speed = match seen_for {
                0 => approach(world.car.speed, 3.0, 1.5 * DT),
                1..REACTION_TICKS => world.car.speed,
                _ => approach(world.car.speed, 0.0, 4.0 * DT),
            };
            world.roll();
            world.step();
            assert!(world.traffic.tick() < 200 * 60, "{}", world.when());
        }
    }
    assert!(stops >= 8, "{stops}");
}

#[test]
fn cars_and_people_take_turns_at_a_busy_crossing() {
    each_seed(3, 30, |seed| {
        // The last is a jam, in which those who are on the road can hardly get off it.
        for (people, cars, width, most_seconds) in
            [(20, 4, 2.0, 10.0), (8, 2, 1.0, 10.0), (40, 6, 4.0, 30.0)]
        {
            let mut lot = field();
            let block = [(0.0, 0.0), (40.0, 0.0), (40.0, 30.0), (0.0, 30.0)];
            chain(&mut lot, UserKind::Car, &block, true);
            let first = chain(
                &mut lot,
                UserKind::Person,
                &[(20.0, -8.0), (20.0, 8.0)],
                false,
            );
            lot.waypoints[first..]
                .iter_mut()
                .for_each(|it| it.width = width);
            (lot.traffic.seed, lot.traffic.people, lot.traffic.cars) = (seed, people, cars);
            let mut world = World::new(lot, Class::Compact);
            let (mut stood, mut longest) = (vec![0.0; cars as usize], 0.0_f64);
            let mut crossings = [0, 0];
            world.run(120, |world| {
                for (car, stood) in world.cars().zip(&mut stood) {
                    *stood = if car.speed < 0.1 { *stood + DT } else { 0.0 };
                    longest = longest.max(*stood);
                    crossings[0] += u32::from(car.previous.x < 20.0 && car.pose.x >= 20.0);
                }
                let crosses = |it: &&User| it.previous.y * it.pose.y < 0.0;
                crossings[1] += world.people().filter(crosses).count() as u32;
                assert!(
                    world.traffic.users().all(|it| !it.leaving),
                    "{}",
                    world.when()
                );
            });
            assert!(longest < most_seconds, "{people} people: {longest} s");
            assert!(
                crossings[0] >= cars / 2 && crossings[1] > 3 * people,
                "{crossings:?}"
            );
        }
    });
}
