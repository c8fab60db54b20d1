//! Obstacles that stand on the road.

use super::*;
use std::f64::consts::TAU;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::random::Random;

type Discs = Vec<(DVec2, f64)>;

fn among(road: Value, discs: &Discs, values: &[(&Param, f64)]) -> Test {
    let obstacles = discs
        .iter()
        .map(|(at, it)| json!({"centre": at, "radius": it}));
    let layout = json!({"size": [80, 60], "road": road, "obstacles": Value::from_iter(obstacles)});
    Test::open("loop", values, DESKTOP, Some(&layout)).unwrap()
}

fn straight(radius: f64) -> Value {
    json!({"points": [[4, 30], [76, 30]], "radius": radius})
}

fn room(scene: &Test, discs: &Discs) -> f64 {
    let gaps = scene.sim().fleet.bodies().flat_map(|body| {
        let gap =
            move |(at, radius): &(DVec2, f64)| body.position.as_dvec2().distance(*at) - radius;
        discs.iter().map(gap)
    });
    gaps.fold(f64::INFINITY, f64::min)
}

/// Runs until `is_past`, and gives a fault if the vehicle touches, crawls or never gets there.
fn fault(
    scene: &mut Test,
    discs: &Discs,
    mut is_past: impl FnMut(DVec2) -> bool,
) -> Option<String> {
    let (mut slowest, mut least_room) = (f64::INFINITY, f64::INFINITY);
    let top_speed = scene.sim().params.top_speed;
    let arrives = (0..3000).any(|_| {
        scene.run(1);
        slowest = slowest.min(scene.sim().fleet.watched().velocity.length().into());
        least_room = least_room.min(room(scene, discs));
        is_past(scene.position())
    });
    (!arrives || slowest < top_speed / 2.0 || least_room <= 0.0).then(|| {
        format!("{discs:.1?}: {arrives}, {slowest:.2} of {top_speed} m/s, {least_room:.2} m")
    })
}

#[test]
fn a_vehicle_swerves_round_any_obstacle_at_half_its_top_speed_or_more() {
    let mut faults = Vec::new();
    for road_radius in [0.3, 1.2, 2.0, 4.0] {
        for radius in [0.1, 0.5, 1.0, 3.0, 10.0] {
            for aside in [0.0, 0.5, -1.0] {
                for top_speed in [3.0, 8.0, 12.0] {
                    let discs = vec![(dvec2(40.0, 30.0 + aside * radius), radius)];
                    let mut scene =
                        among(straight(road_radius), &discs, &[(&TOP_SPEED, top_speed)]);
                    let is_past = |at: DVec2| at.x > 62.0 && (at.y - 30.0).abs() < road_radius;
                    let fault = fault(&mut scene, &discs, is_past);
                    faults.extend(fault.map(|it| format!("road {road_radius}, {it}")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn walls_pockets_and_rows_are_passed_as_fast() {
    let chain = |count: u32, place: &dyn Fn(f64) -> DVec2| -> Discs {
        (0..count).map(|it| (place(it.into()), 1.0)).collect()
    };
    let mut layouts = vec![
        chain(9, &|it| dvec2(40.0, 24.0 + 1.5 * it)),
        chain(11, &|it| {
            dvec2(38.0, 30.0) + direction(0.3 * it - 1.5) * 5.0
        }),
        chain(6, &|it| dvec2(22.0 + 6.0 * it, 30.0)),
        chain(5, &|it| dvec2(20.0 + 8.0 * it, 29.0 + 2.0 * (it % 2.0))),
        // It reaches the edge of the world on its nearer side.
        vec![
            (dvec2(40.0, 33.0), 5.0),
            (dvec2(40.0, 18.0), 10.0),
            (dvec2(40.0, 4.0), 5.0),
        ],
    ];
    let mut random = Random::new(3, 0);
    for _ in 0..40 {
        let disc = |_| {
            let at = dvec2(random.between(22.0, 52.0), random.between(24.0, 36.0));
            (at, random.between(0.3, 3.0))
        };
        layouts.push((0..6).map(disc).collect());
    }
    let passes = |discs| {
        fault(&mut among(straight(1.2), discs, &[]), discs, |at| {
            at.x > 66.0
        })
    };
    let faults: Vec<_> = layouts.iter().filter_map(passes).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_ring_is_lapped_with_an_obstacle_anywhere_on_it() {
    let centre = dvec2(40.0, 30.0);
    let on_ring = |turns: f64| centre + direction(TAU * turns) * 14.0;
    let points: Vec<_> = (0..12).map(|it| on_ring(f64::from(it) / 12.0)).collect();
    let road = json!({"points": points, "radius": 1.2, "closed": true, "smooth": true});
    for turns in [0.0, 0.03, 0.4, 0.97] {
        let discs = vec![(on_ring(turns), 3.0), (on_ring(turns + 0.3), 1.5)];
        let mut scene = among(road.clone(), &discs, &[]);
        let (mut last, mut turned) = (scene.position() - centre, 0.0);
        let has_lapped_twice = |at: DVec2| {
            turned += std::mem::replace(&mut last, at - centre)
                .normalize()
                .perp_dot(last.normalize());
            turned > 2.0 * TAU
        };
        assert_eq!(fault(&mut scene, &discs, has_lapped_twice), None);
    }
}

#[test]
fn a_road_that_begins_and_ends_under_obstacles_is_driven_again_and_again() {
    let discs = vec![(dvec2(5.0, 30.0), 3.0), (dvec2(75.0, 30.5), 3.0)];
    let mut scene = among(straight(1.2), &discs, &[]);
    let track = scene.track(1500);
    let returns = track.windows(2).filter(|it| it[1].x < it[0].x - 50.0);
    assert_eq!(returns.count(), 2);
    assert!(track.iter().all(|at| (8.0..72.0).contains(&at.x)));
}

#[test]
fn a_queue_takes_the_detour_only_while_avoidance_has_a_weight() {
    let discs = vec![(dvec2(40.0, 30.0), 3.0)];
    let mut scene = among(straight(1.2), &discs, &[(&COUNT, 30.0)]);
    for (weight, keeps_off) in [(3.0, true), (0.0, false), (3.0, true)] {
        scene.set(&OBSTACLE_AVOIDANCE, weight);
        scene.run(300);
        let is_clear = |_| {
            scene.run(1);
            room(&scene, &discs) > 0.0
        };
        assert_eq!((0..600).all(is_clear), keeps_off);
    }
}

#[test]
fn any_heap_of_obstacles_on_any_road_leaves_finite_numbers() {
    let mut random = Random::new(9, 0);
    for case in 0..150 {
        let mut place =
            |spread: f64| dvec2(40.0, 30.0) + dvec2(random.unit(), random.unit()) * spread;
        let spread = [0.0, 1.0, 30.0][case % 3];
        let points = Vec::from_iter((0..1 + case % 7).map(|_| place(spread)));
        let radii = [0.1, 2.0, 5.0, 100.0];
        let discs = Vec::from_iter(
            (0..1 + case % 11).map(|it| (place(spread), radii[it % (1 + case % 4)])),
        );
        let road = json!({
            "points": points, "radius": radii[case / 4 % 4], "closed": case % 2 == 0, "smooth": case % 5 < 2,
        });
        let mut scene = among(road, &discs, &[(&COUNT, 5.0)]);
        scene.run(20);
        assert!(
            scene.sim().fleet.bodies().all(|it| it.position.is_finite()),
            "{case}"
        );
    }
}
