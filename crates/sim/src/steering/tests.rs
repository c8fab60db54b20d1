//! These test each behaviour's outcome, most of them beside a run without it.

use super::Behaviour::*;
use super::*;
use glam::{dvec2, vec2};
use tiltyard_geometry::math::direction;
use tiltyard_geometry::random::Random;
use tiltyard_geometry::road::Road;

fn world(weights: &[(Behaviour, f32)]) -> World<'static> {
    let mut world = World {
        size: Vec2::splat(100.0),
        limits: Limits {
            top_speed: 6.0,
            max_force: 18.0,
            prediction: 0.3,
        },
        weights: [0.0; 16],
        spacing: 0.8,
        sight: 3.0,
        panic: 5.0,
        course: None,
        obstacles: &[],
        target: Mover {
            position: Vec2::splat(50.0),
            velocity: Vec2::ZERO,
        },
        ward: Mover::default(),
        time: 0.0,
    };
    weights
        .iter()
        .for_each(|&(behaviour, weight)| world.weights[behaviour as usize] = weight);
    world
}

fn lone(x: f64, y: f64, angle: f64, speed: f32) -> Crowd {
    Crowd::new(vec![Vehicle::new(
        0,
        dvec2(x, y),
        direction(angle),
        speed,
        0.0,
    )])
}

/// At random in a square of this side at the origin.
fn scattered(count: usize, side: f64, speed: f32) -> Crowd {
    let mut random = Random::new(7, 0);
    let vehicle = |id| {
        let position = dvec2(random.unit(), random.unit()) * side;
        Vehicle::new(
            id,
            position,
            direction(random.between(0.0, 6.3)),
            speed,
            0.0,
        )
    };
    Crowd::new((0..count).map(vehicle).collect())
}

/// Runs with the target moving at its velocity, and gives what `read` saw after each tick.
fn run<T>(
    crowd: &mut Crowd,
    mut world: World,
    ticks: u32,
    read: impl Fn(&Crowd, &World) -> T,
) -> Vec<T> {
    let tick = |_| {
        crowd.step(&world);
        world.target.position += world.target.velocity * DT;
        world.time += DT;
        read(crowd, &world)
    };
    (0..ticks).map(tick).collect()
}

fn to_target(crowd: &Crowd, world: &World) -> f32 {
    crowd.watched().position().distance(world.target.position)
}

fn least(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::INFINITY, f32::min)
}

/// Each vehicle's distance to its nearest neighbour, by trying every pair.
fn gaps(crowd: &Crowd) -> Vec<f32> {
    let gap = |me: &Vehicle| {
        let others = crowd
            .vehicles()
            .iter()
            .filter(|other| other.id() != me.id());
        others
            .map(|other| other.position().distance(me.position()))
            .fold(f32::INFINITY, f32::min)
    };
    crowd.vehicles().iter().map(gap).collect()
}

#[test]
fn seek_reaches_the_target_at_top_speed_and_overshoots() {
    let xs = run(
        &mut lone(40.0, 50.0, 0.0, 0.0),
        world(&[(Seek, 1.0)]),
        200,
        |c, _| c.watched().position().x,
    );
    // A third of a second and 1 m to reach 6 m/s, 9 m at that speed, and v² / 2a = 1 m to stop.
    assert!(xs.iter().position(|&x| x >= 50.0).unwrap().abs_diff(110) <= 1);
    assert!((xs.iter().copied().fold(0.0, f32::max) - 51.0).abs() < 0.1);
}

#[test]
fn flee_leaves_the_panic_distance_and_ignores_a_far_target() {
    let gaps = run(
        &mut lone(48.0, 50.5, 0.0, 3.0),
        world(&[(Flee, 1.0)]),
        120,
        to_target,
    );
    assert!(least(&gaps) > 1.5 && gaps[119] > 5.0);
    let gaps = run(
        &mut lone(44.0, 50.0, 0.0, 0.0),
        world(&[(Flee, 1.0)]),
        60,
        to_target,
    );
    assert_eq!(gaps[59], 6.0);
}

#[test]
fn arrive_stops_without_overshoot() {
    for (top_speed, max_force, weight) in [
        (6.0, 18.0, 1.0),
        (30.0, 100.0, 1.0),
        (30.0, 3.0, 1.0),
        (6.0, 18.0, 4.0),
    ] {
        let mut world = world(&[(Arrive, weight)]);
        world.limits = Limits {
            top_speed,
            max_force,
            ..world.limits
        };
        let mut crowd = lone(30.0, 50.0, 0.0, 0.0);
        let xs = run(&mut crowd, world, 600, |c, _| c.watched().position().x);
        assert!(
            xs.iter().all(|&x| x <= 50.0001),
            "{top_speed} {max_force} {weight}"
        );
        assert!(xs[599] > 49.999 && crowd.watched().velocity().length() < 1e-3);
        assert_eq!(crowd.watched().heading().x.round(), 1.0);
    }
}

#[test]
fn pursue_catches_sooner_than_seek() {
    let [seeking, pursuing] = [Seek, Pursue].map(|behaviour| {
        let mut world = world(&[(behaviour, 1.0)]);
        world.target.velocity = vec2(5.0, 0.0);
        let gaps = run(&mut lone(50.0, 40.0, 0.0, 0.0), world, 480, to_target);
        gaps.iter().position(|&gap| gap < 0.5).unwrap()
    });
    assert!(pursuing * 10 < seeking * 8, "{pursuing} {seeking}");
}

#[test]
fn evade_keeps_further_from_a_fast_target_than_flee() {
    let [fleeing, evading] = [Flee, Evade].map(|behaviour| {
        let mut world = world(&[(behaviour, 1.0)]);
        world.target.velocity = vec2(12.0, 0.0);
        least(&run(&mut lone(70.0, 50.3, 0.0, 0.0), world, 240, to_target))
    });
    assert!(evading > fleeing + 1.5, "{evading} {fleeing}");
}

#[test]
fn offset_pursuit_forms_a_wedge_behind_the_leader() {
    let mut world = world(&[(OffsetPursuit, 1.0)]);
    world.target = Mover {
        position: vec2(20.0, 10.0),
        velocity: vec2(0.0, 3.0),
    };
    let mut crowd = scattered(5, 20.0, 0.0);
    let leader = run(&mut crowd, world, 600, |_, world| world.target.position)[599];
    let places = [
        (0.8, -1.6),
        (-0.8, -1.6),
        (1.6, -3.2),
        (0.0, -3.2),
        (-1.6, -3.2),
    ];
    for vehicle in crowd.vehicles() {
        assert!((vehicle.position() - leader).distance(places[vehicle.id()].into()) < 0.01);
    }
}

#[test]
fn interpose_stays_halfway_between_the_two() {
    let mut world = world(&[(Interpose, 1.0)]);
    (world.target.velocity, world.ward.position) = (vec2(0.0, 4.0), vec2(30.0, 40.0));
    let errors = run(
        &mut lone(30.0, 60.0, 0.0, 0.0),
        world,
        480,
        |crowd, world| {
            crowd
                .watched()
                .position()
                .distance((world.target.position + world.ward.position) / 2.0)
        },
    );
    assert!(errors[300..].iter().all(|&error| error < 0.02));
}

#[test]
fn wander_turns_smoothly_both_ways_and_each_goes_its_own_way() {
    let twins = (0..2).map(|id| Vehicle::new(id, DVec2::splat(50.0), DVec2::X, 6.0, 0.0));
    let mut crowd = Crowd::new(twins.collect());
    let headings = run(&mut crowd, world(&[(Wander, 1.0)]), 1800, |c, _| {
        c.watched().heading()
    });
    let turns: Vec<_> = headings
        .windows(2)
        .map(|pair| pair[0].perp_dot(pair[1]))
        .collect();
    assert!(
        turns
            .windows(2)
            .all(|pair| (pair[0] - pair[1]).abs() < 0.005)
    );
    for side in [1.0, -1.0] {
        assert!(turns.iter().map(|turn| (turn * side).max(0.0)).sum::<f32>() > 5.0);
    }
    assert!(least(&gaps(&crowd)) > 5.0 && crowd.watched().velocity().length() > 5.0);
}

#[test]
fn obstacle_avoidance_goes_round_and_still_gets_there() {
    let obstacles = [(vec2(40.0, 50.0), 2.0)];
    for aside in [0.0, 0.4, -1.0, 2.5] {
        let [blind, careful] = [0.0, 3.0].map(|weight| {
            let world = World {
                obstacles: &obstacles,
                ..world(&[(Arrive, 1.0), (ObstacleAvoidance, weight)])
            };
            let mut crowd = lone(30.0, 50.0 + aside, 0.0, 6.0);
            let gaps = run(&mut crowd, world, 400, |c, _| {
                c.watched().position().distance(obstacles[0].0)
            });
            assert!(to_target(&crowd, &world) < 0.01);
            least(&gaps)
        });
        assert!(blind < 2.0 && careful > 2.2, "{aside}: {blind} {careful}");
    }
}

#[test]
fn containment_keeps_wanderers_off_the_edges() {
    let [free, contained] = [0.0, 3.0].map(|weight| {
        let world = World {
            size: Vec2::splat(20.0),
            ..world(&[(Wander, 0.5), (Containment, weight)])
        };
        let margin = |v: &Vehicle| v.position().min(20.0 - v.position()).min_element();
        let margins = run(&mut scattered(20, 20.0, 0.0), world, 1800, |c, _| {
            c.vehicles().iter().map(margin).fold(20.0, f32::min)
        });
        least(&margins[60..])
    });
    assert!(free < 0.0 && contained > 0.5, "{free} {contained}");
}

#[test]
fn path_following_finds_the_road_and_leaves_a_vehicle_on_it_alone() {
    let world = world(&[(PathFollowing, 1.0)]);
    let road = Road::straight(&[dvec2(0.0, 50.0), dvec2(100.0, 50.0)], false);
    let course = Course::new(&road, 1.0, Ending::Return, world.limits);
    let world = World {
        course: Some(&course),
        ..world
    };
    let mut stray = lone(5.0, 58.0, 2.0, 6.0);
    let offsets = run(&mut stray, world, 480, |c, _| {
        (c.watched().position().y - 50.0).abs()
    });
    assert!(offsets[180..].iter().all(|&offset| offset < 1.0));
    assert!(stray.watched().velocity().distance(vec2(6.0, 0.0)) < 0.01);
    let forces = run(&mut lone(0.0, 50.4, 0.0, 6.0), world, 300, |c, _| {
        c.decision().force.length()
    });
    assert!(forces.iter().all(|&force| force < 1e-3));
}

#[test]
fn a_flow_field_turns_every_vehicle_its_way() {
    let world = world(&[(FlowField, 1.0)]);
    let agreement = run(
        &mut scattered(50, 100.0, 6.0),
        world,
        120,
        |crowd, world| {
            let agrees = |v: &Vehicle| {
                flow_at(v.position().as_dvec2(), world)
                    .as_vec2()
                    .dot(v.heading())
            };
            crowd.vehicles().iter().map(agrees).sum::<f32>() / 50.0
        },
    );
    assert!(agreement[0] < 0.3 && agreement[119] > 0.99);
}

#[test]
fn separation_keeps_those_with_one_goal_apart() {
    let [heaped, spaced] = [0.0, 3.0].map(|weight| {
        let mut world = world(&[(Arrive, 0.3), (Separation, weight)]);
        world.target.position = Vec2::splat(5.0);
        let mut crowd = scattered(30, 10.0, 0.0);
        run(&mut crowd, world, 600, |_, _| ());
        least(&gaps(&crowd))
    });
    assert!(heaped < 0.01 && spaced > 0.4, "{heaped} {spaced}");
}

#[test]
fn separation_equals_the_sum_over_every_pair() {
    let mut world = world(&[(Separation, 1.0)]);
    world.size = Vec2::splat(9.0);
    let start = scattered(203, 9.0, 0.0);
    for me in start.vehicles() {
        let push = |other: &Vehicle| {
            let away = (me.position() - other.position()).as_dvec2();
            away.normalize_or_zero()
                * (0.8 / away.length().max(1e-9) - away.length() / 0.8).max(0.0)
        };
        let expected =
            (start.vehicles().iter().map(push).sum::<DVec2>() * 18.0).clamp_length_max(18.0);
        let mut crowd = start.clone();
        crowd.watch(me.id());
        crowd.step(&world);
        assert!(crowd.decision().force.distance(expected) < 2e-3);
        assert!((crowd.watched().velocity().as_dvec2() * 60.0).distance(expected) < 2e-3);
    }
}

#[test]
fn alignment_raises_the_order() {
    let world = World {
        size: Vec2::splat(20.0),
        ..world(&[(Alignment, 1.0)])
    };
    let order = run(&mut scattered(200, 20.0, 6.0), world, 600, |crowd, _| {
        crowd
            .vehicles()
            .iter()
            .map(Vehicle::heading)
            .sum::<Vec2>()
            .length()
            / 200.0
    });
    assert!(
        order[0] < 0.2 && order[599] > 0.9,
        "{} {}",
        order[0],
        order[599]
    );
}

#[test]
fn cohesion_gathers_wanderers() {
    let [loose, gathered] = [0.0, 2.0].map(|weight| {
        let world = World {
            size: Vec2::splat(30.0),
            ..world(&[(Wander, 0.3), (Cohesion, weight)])
        };
        let mut crowd = scattered(100, 30.0, 3.0);
        run(&mut crowd, world, 900, |_, _| ());
        gaps(&crowd).iter().sum::<f32>() / 100.0
    });
    assert!(gathered < loose / 2.0, "{gathered} {loose}");
}

#[test]
fn neighbour_avoidance_turns_collisions_into_misses() {
    for angle in [std::f64::consts::PI, 2.0, 1.0] {
        let [blind, careful] = [0.0, 3.0].map(|weight| {
            let bound =
                |id, heading: DVec2| Vehicle::new(id, 50.0 - heading * 8.0, heading, 4.0, 0.0);
            let mut pair = Crowd::new(vec![bound(0, DVec2::X), bound(1, direction(angle))]);
            least(&run(
                &mut pair,
                world(&[(NeighbourAvoidance, weight)]),
                240,
                |c, _| gaps(c)[0],
            ))
        });
        assert!(blind < 0.1 && careful > 0.8, "{angle}: {blind} {careful}");
    }
}

#[test]
fn a_heap_too_dense_to_scan_is_sampled_without_drift() {
    let mut crowd = scattered(4000, 2.0, 0.0);
    crowd.step(&world(&[(Cohesion, 1.0)]));
    let drift = crowd
        .vehicles()
        .iter()
        .map(Vehicle::velocity)
        .sum::<Vec2>()
        .length();
    let stir: f32 = crowd.vehicles().iter().map(|v| v.velocity().length()).sum();
    assert!(drift < 0.3 * stir, "{drift} {stir}");
}
