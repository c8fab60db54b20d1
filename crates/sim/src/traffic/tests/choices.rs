//! Random choices come out as often as they should.

use super::super::lot_map::{LotMap, next_waypoint};
use super::super::pedestrian::{Pedestrian, TURN_RATE};
use super::{World, chain, field};
use crate::lot::{Turn, UserKind, Waypoint};
use tiltyard_geometry::DT;
use tiltyard_geometry::math::wrap_angle;
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::classes::Class;

/// Within four standard deviations of the binomial mean.
#[track_caller]
fn assert_share(count: usize, total: usize, probability: f64) {
    let mean = total as f64 * probability;
    let deviation = (mean * (1.0 - probability)).sqrt();
    assert!(
        (count as f64 - mean).abs() <= 4.0 * deviation,
        "{count} of {total}, not {probability}"
    );
}

#[test]
fn branches_share_the_ratio_equally_the_last_one_too() {
    const DRAWS: usize = 40_000;
    let mut random = Random::new(1, 0);
    for kind in [UserKind::Person, UserKind::Car] {
        for (ratio, branches) in [(0.0, 2), (0.3, 1), (0.3, 3), (0.75, 4), (1.0, 2)] {
            let waypoint = Waypoint {
                kind,
                next: Some(0),
                branches: (1..=branches).collect(),
                ratio,
                ..Waypoint::default()
            };
            let mut counts = vec![0; branches + 1];
            for _ in 0..DRAWS {
                counts[next_waypoint(&waypoint, &mut true, &mut random).unwrap()] += 1;
            }
            assert_share(counts[0], DRAWS, 1.0 - ratio);
            for &count in &counts[1..] {
                assert_share(count, DRAWS, ratio / branches as f64);
            }
        }
    }
}

#[test]
fn cars_on_the_road_take_branches_by_the_ratio_and_signal_them() {
    let mut lot = field();
    chain(
        &mut lot,
        UserKind::Car,
        &[(-40.0, 0.0), (0.0, 0.0), (40.0, 0.0)],
        false,
    );
    for (side, turn) in [(1.0, Turn::Left), (-1.0, Turn::Right)] {
        let first = chain(
            &mut lot,
            UserKind::Car,
            &[(6.0, 6.0 * side), (6.0, 40.0 * side)],
            false,
        );
        lot.waypoints[first].turn = turn;
        lot.waypoints[1].branches.push(first);
    }
    (
        lot.waypoints[1].ratio,
        lot.traffic.cars,
        lot.traffic.car_speed,
    ) = (0.6, 6, 7.0);
    let mut world = World::new(lot, Class::Compact);
    let mut counts = [0; 3];
    world.run(900, |world| {
        for car in world.cars() {
            let (now, before) = (car.pose.position(), car.previous.position());
            let way = match now.y {
                1.0.. => Turn::Left,
                ..-1.0 => Turn::Right,
                _ => Turn::None,
            };
            let passes =
                |radius: f64| now.x > 0.0 && before.length() < radius && now.length() >= radius;
            if passes(3.5) {
                assert_eq!(car.indicator, way);
            }
            if passes(20.0) {
                assert_eq!(car.indicator, Turn::None);
                counts[way as usize] += 1;
            }
        }
    });
    let total = counts.iter().sum();
    assert!(total > 200, "{counts:?}");
    for (count, probability) in counts.into_iter().zip([0.4, 0.3, 0.3]) {
        assert_share(count, total, probability);
    }
}

#[test]
fn half_walk_half_run_and_either_way_is_as_likely() {
    const PEOPLE: usize = 10_000;
    let mut lot = field();
    chain(
        &mut lot,
        UserKind::Person,
        &[(0.0, 0.0), (20.0, 0.0), (20.0, 20.0)],
        true,
    );
    let (map, mut random) = (LotMap::new(&lot), Random::new(2, 0));
    let people: Vec<Pedestrian> = (0..PEOPLE)
        .map(|_| Pedestrian::on_footpath(&map, &mut random).unwrap())
        .collect();
    let share = |test: &dyn Fn(&Pedestrian) -> bool, probability: f64| {
        assert_share(
            people.iter().filter(|it| test(it)).count(),
            PEOPLE,
            probability,
        );
    };
    share(&|it| !it.user.running && (1.0..1.5).contains(&it.pace), 0.5);
    share(&|it| it.user.running && (1.5..2.0).contains(&it.pace), 0.5);
    share(&|it| it.route.unwrap().forward, 0.5);
    // Goals are spread evenly across the 2 m of a waypoint.
    let aside = |it: &Pedestrian| {
        lot.waypoints[it.route.unwrap().to]
            .pose()
            .to_local(it.goal)
            .y
    };
    share(&|it| aside(it).abs() <= 1.0, 1.0);
    share(&|it| aside(it) > 0.5, 0.25);
    share(&|it| aside(it) < -0.5, 0.25);
}

#[test]
fn a_walker_keeps_its_pace_and_turns_round_at_each_dead_end() {
    let mut lot = field();
    chain(
        &mut lot,
        UserKind::Person,
        &[(0.0, 0.0), (10.0, 0.0), (20.0, 0.0)],
        false,
    );
    lot.traffic.people = 1;
    let mut world = World::new(lot, Class::Compact);
    let (mut fastest, mut ends) = (0.0_f64, Vec::new());
    world.run(90, |world| {
        let person = world.people().next().unwrap();
        fastest = fastest.max(person.previous.position().distance(person.pose.position()) / DT);
        assert!(wrap_angle(person.pose.yaw - person.previous.yaw).abs() <= TURN_RATE * DT + 1e-9);
        assert!((-0.5..20.5).contains(&person.pose.x) && person.pose.y.abs() < 1.5);
        let end = person.pose.x > 10.0;
        if (person.pose.x - 10.0).abs() > 9.0 && ends.last() != Some(&end) {
            ends.push(end);
        }
    });
    assert!(ends.len() >= 4);
    assert!((fastest - world.traffic.people[0].pace).abs() < 1e-6);
}
