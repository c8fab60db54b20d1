//! Nobody would plan these lots, but somebody may draw them.

use super::{World, chain, effort, field};
use crate::lot::builtin::generate;
use crate::lot::{Event, EventKind, Lot, Obstacle, ObstacleKind, Rect, UserKind};
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::classes::Class;

fn scribble(seed: u32) -> Lot {
    let (mut lot, random) = (field(), &mut Random::new(seed, 0));
    let size = [0.0, 2.0, 15.0, 40.0][seed as usize % 4];
    let points = |random: &mut Random, most: usize| -> Vec<(f64, f64)> {
        let count = 1 + random.index(most);
        (0..count)
            .map(|_| (random.between(-size, size), random.between(-size, size)))
            .collect()
    };
    for kind in [UserKind::Person, UserKind::Car] {
        let first = lot.waypoints.len();
        for _ in 0..3 {
            chain(&mut lot, kind, &points(random, 6), random.chance(0.5));
        }
        let count = lot.waypoints.len() - first;
        for _ in 0..5 {
            let waypoint = &mut lot.waypoints[first + random.index(count)];
            waypoint.branches.push(first + random.index(count));
            (waypoint.ratio, waypoint.width) = (random.unit(), random.between(0.0, 6.0));
        }
    }
    for kind in [ObstacleKind::Wall, ObstacleKind::Kerb, ObstacleKind::Block] {
        let points: Vec<DVec2> = points(random, 4).into_iter().map(DVec2::from).collect();
        let thickness = (kind != ObstacleKind::Block && points.len() > 1).then_some(0.1);
        if random.chance(0.6) {
            lot.obstacles.push(Obstacle {
                kind,
                points,
                thickness,
                height: None,
            });
        }
    }
    for kind in [EventKind::StepOut, EventKind::BackOut, EventKind::Stop].repeat(3) {
        let pose = Pose::at(points(random, 1)[0].into(), random.between(-4.0, 4.0));
        lot.events.push(Event {
            kind,
            at: Rect::new(pose, 6.0, 3.0),
        });
    }
    lot.start = Pose::at(points(random, 1)[0].into(), 1.0).into();
    (lot.traffic.people, lot.traffic.cars, lot.traffic.seed) = (12, 8, seed);
    (lot.traffic.events_per_minute, lot.traffic.car_speed) = (20.0, random.between(0.5, 7.0));
    lot
}

#[test]
fn nobody_touches_anything_or_waits_for_ever_on_a_scribble() {
    let mut travelled = 0.0;
    for seed in 0..effort(12, 200) {
        let mut world = World::new(scribble(seed), Class::Compact);
        let bounds = world.lot.bounds().padded(10.0);
        world.run(90, |world| {
            for user in world.traffic.users() {
                assert!(bounds.contains(user.pose.position()), "{}", world.when());
                travelled += user.previous.position().distance(user.pose.position());
            }
            assert!(world.traffic.cars.iter().all(|car| car.stuck < 60.0));
        });
    }
    assert!(travelled > 5_000.0, "{travelled}");
}

#[test]
fn traffic_flows_far_from_the_origin() {
    let lot = generate("hard", 3, &Class::Compact.vehicle(), false);
    let mut world = World::new(
        lot.mapped(|it| Pose::at(it.position() + DVec2::new(9e9, -9e9), it.yaw)),
        Class::Compact,
    );
    let mut moving = 0;
    world.run(30, |world| {
        moving += world.cars().filter(|it| it.speed > 1.0).count()
    });
    assert!(moving > 3 * 30 * 60, "{moving}");
}

#[test]
fn cars_leave_where_a_lane_meets_a_wall_and_others_come() {
    let mut lot = field();
    chain(&mut lot, UserKind::Car, &[(0.0, 0.0), (60.0, 0.0)], false);
    lot.obstacles.push(Obstacle {
        kind: ObstacleKind::Wall,
        points: vec![DVec2::new(40.0, -5.0), DVec2::new(40.0, 5.0)],
        thickness: Some(0.01),
        height: None,
    });
    lot.traffic.cars = 2;
    let mut passed = 0;
    World::new(lot, Class::Compact).run(120, |world| {
        passed += world
            .cars()
            .filter(|it| it.previous.x < 30.0 && it.pose.x >= 30.0)
            .count();
    });
    assert!(passed >= 8, "{passed}");
}
