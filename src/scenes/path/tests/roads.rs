//! Roads that break path followers.

use super::*;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::random::Random;

/// The `draw` preset on a road through these points.
fn on(points: &[DVec2], smooth: bool) -> Test {
    let layout = json!({"size": [32, 18], "play": "draw", "road": {"points": points, "radius": 1, "smooth": smooth}});
    Test::open("draw", &[], DESKTOP, Some(&layout)).unwrap()
}

/// The same straight lines with a point every `spacing` metres or less.
fn dense(corners: &[DVec2], spacing: f64) -> Vec<DVec2> {
    let mut points = vec![corners[0]];
    for pair in corners.windows(2) {
        let steps = (pair[0].distance(pair[1]) / spacing).ceil() as u32;
        points.extend(
            (1..=steps).map(|step| pair[0].lerp(pair[1], f64::from(step) / f64::from(steps))),
        );
    }
    points
}

/// The vehicle's places up to the tick before it is taken back to the start.
fn one_run(scene: &mut Test) -> Vec<DVec2> {
    let mut track = scene.track(3600);
    let jump = track
        .windows(2)
        .position(|pair| pair[0].distance(pair[1]) > 0.5)
        .expect("it starts again");
    assert!(track[jump + 1].distance(scene.road().at(0.0).0) < 0.01);
    track.truncate(jump + 1);
    track
}

/// It keeps to the road, passes each corner in turn, goes no further than the road is long, and stops at the end.
fn assert_driven(corners: &[DVec2]) {
    let mut scene = on(&dense(corners, 0.3), false);
    let track = one_run(&mut scene);
    assert!(
        track
            .iter()
            .all(|&place| scene.road().project(place).distance < 0.8),
        "{corners:?}"
    );
    let mut rest = track.iter();
    assert!(
        corners
            .iter()
            .all(|corner| rest.any(|place| place.distance(*corner) < 0.7)),
        "{corners:?}"
    );
    let driven: f64 = track.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    assert!(
        (driven / scene.road().length() - 1.0).abs() < 0.08,
        "{corners:?}"
    );
    let (end, tangent) = scene.road().at(scene.road().length());
    let last = track
        .iter()
        .rev()
        .take_while(|place| place.distance(end) < 1.0);
    assert!(
        last.clone().all(|&place| (place - end).dot(tangent) < 0.01),
        "{corners:?}"
    );
    assert!(
        last.filter(|place| place.distance(end) < 0.01).count() > 30,
        "{corners:?}"
    );
}

#[test]
fn a_lone_vehicle_is_on_the_road_99_percent_of_the_time_at_half_its_top_speed() {
    let check = |scene: &mut Test, name: &str| {
        scene.run(300);
        let (mut inside, mut speed, mut moving) = (0, 0.0, 0.0);
        for _ in 0..1500 {
            scene.run(1);
            inside += u32::from(
                scene.road().project(scene.position()).distance <= scene.sim().layout.road.radius,
            );
            let now = scene.sim().fleet.watched().velocity.length();
            let waits = now < 0.5
                && !scene.road().closed()
                && scene.position().distance(scene.road().at(1e9).0) < 0.1;
            (speed, moving) = (speed + now, moving + f32::from(!waits));
        }
        assert!(
            inside >= 1485 && speed / moving >= 4.0,
            "{name}: {inside}, {} m/s",
            speed / moving
        );
    };
    let mut random = Random::new(1, 0);
    for view in [DESKTOP, PHONE, dvec2(915.0, 340.0)] {
        for preset in ["bend", "loop", "eight", "draw"] {
            check(&mut Test::open(preset, &[], view, None).unwrap(), preset);
        }
        for round in 0..12 {
            let mut scene =
                Test::open(["bend", "loop", "eight"][round % 3], &[], view, None).unwrap();
            scene.run(40 * round as u32);
            let size = scene.sim().layout.size;
            let mut anywhere = || size * dvec2(random.unit(), random.unit());
            if round % 3 == 0 {
                scene.point(&[
                    finger(1, anywhere()),
                    finger(2, anywhere()),
                    finger(3, anywhere()),
                ]);
            } else {
                scene.stroke(&[scene.sim().layout.road.points[round % 7], anywhere()]);
            }
            check(&mut scene, &format!("round {round} at {view}"));
        }
    }
}

#[test]
fn a_road_in_any_direction_is_followed_alike() {
    let middle = dvec2(16.0, 9.0);
    let progress = |way: DVec2| -> Vec<f64> {
        let ends = [middle - way * 7.0, middle + way * 7.0];
        assert_driven(&ends);
        on(&ends, false)
            .track(200)
            .iter()
            .map(|&place| (place - middle).dot(way))
            .collect()
    };
    let rightward = progress(DVec2::X);
    for way in [DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y, direction(4.0)] {
        assert!(
            progress(way)
                .iter()
                .zip(&rightward)
                .all(|(a, b)| (a - b).abs() < 0.02)
        );
    }
}

#[test]
fn repeated_points_change_nothing_and_a_single_point_is_a_place_to_stop() {
    let (a, b, c) = (dvec2(4.0, 4.0), dvec2(14.0, 12.0), dvec2(26.0, 5.0));
    for smooth in [false, true] {
        assert_eq!(
            on(&[a, a, b, b, b, c, c], smooth).track(400),
            on(&[a, b, c], smooth).track(400)
        );
        assert!(
            on(&[b], smooth)
                .track(400)
                .iter()
                .all(|place| place.distance(b) < 0.1)
        );
    }
}

#[test]
fn a_v_of_any_sharpness_has_no_cut_corner_and_no_loop() {
    for half_width in [0.0, 0.3, 1.0, 3.0, 7.0, 14.0] {
        assert_driven(&[
            dvec2(16.0 - half_width, 16.0),
            dvec2(16.0, 2.0),
            dvec2(16.0 + half_width, 14.0),
        ]);
    }
}

#[test]
fn a_p_is_driven_to_its_end_although_that_touches_its_stem() {
    let mut corners = vec![dvec2(12.0, 1.0)];
    corners
        .extend((0..=6).map(|i| {
            dvec2(12.0, 12.0) + direction(1.571 - 0.524 * f64::from(i)) * dvec2(6.0, 4.0)
        }));
    assert_driven(&corners);
    corners.push(dvec2(8.0, 8.0));
    assert_driven(&corners);
}

#[test]
fn random_zigzags_are_driven_to_the_end() {
    let mut random = Random::new(2, 0);
    let rounds = if std::env::var("TILTYARD_THOROUGH").is_ok() {
        2000
    } else {
        40
    };
    for _ in 0..rounds {
        let mut corners = vec![dvec2(2.0, 9.0)];
        while corners.len() < 7 {
            let next = dvec2(random.between(6.0, 30.0), random.between(2.0, 16.0));
            if next.distance(corners[corners.len() - 1]) > 4.0 {
                corners.push(next);
            }
        }
        assert_driven(&corners);
    }
}

#[test]
fn points_five_times_as_far_apart_give_the_same_motion() {
    let corners = [
        dvec2(3.0, 15.0),
        dvec2(12.0, 3.0),
        dvec2(20.0, 14.0),
        dvec2(29.0, 14.0),
    ];
    let arc = |count: u32| -> Vec<_> {
        (0..=count)
            .map(|i| dvec2(16.0, 9.0) + direction(5.0 * f64::from(i) / f64::from(count)) * 7.0)
            .collect()
    };
    for (near, far, smooth, tolerance) in [
        (dense(&corners, 0.4), dense(&corners, 2.0), false, 0.01),
        (arc(100), arc(20), true, 0.1),
    ] {
        let (first, second) = (on(&near, smooth).track(330), on(&far, smooth).track(330));
        assert!(
            first
                .iter()
                .zip(&second)
                .all(|(a, b)| a.distance(*b) < tolerance),
            "{smooth}"
        );
    }
}

#[test]
fn it_slows_for_bends_at_any_setting() {
    for values in [
        [(&TOP_SPEED, 30.0)],
        [(&MAX_FORCE, 3.0)],
        [(&PREDICTION, 0.0)],
        [(&PREDICTION, 1.0)],
        [(&RADIUS, 0.2)],
        [(&RADIUS, 4.0)],
    ] {
        for preset in ["bend", "loop", "eight", "draw"] {
            let mut scene = Test::new(preset, &values);
            let track = scene.track(1800);
            let worst = track
                .iter()
                .map(|&place| scene.road().project(place).distance)
                .fold(0.0, f64::max);
            assert!(
                worst <= scene.sim().layout.road.radius,
                "{preset}, {} = {}: {worst}",
                values[0].0.name,
                values[0].1
            );
            let passed = |corner: &DVec2| {
                track
                    .iter()
                    .any(|place| place.distance(*corner) < scene.sim().layout.road.radius + 0.2)
            };
            assert!(
                scene.sim().layout.road.points.iter().all(passed),
                "{preset}, {}",
                values[0].0.name
            );
        }
    }
}

#[test]
fn vehicles_on_a_road_go_round_its_obstacles() {
    for view in [DESKTOP, PHONE] {
        let mut scene = Test::open("obstacleAvoidance", &[], view, None).unwrap();
        let mut speed = 0.0;
        for _ in 0..3600 {
            scene.run(1);
            speed += scene.sim().fleet.watched().velocity.length() / 3600.0;
            for (centre, radius) in scene.sim().obstacles.iter() {
                assert!(
                    scene
                        .sim()
                        .fleet
                        .bodies()
                        .all(|body| body.position.distance(*centre) > *radius)
                );
            }
        }
        assert!(speed > 4.0, "{speed}");
    }
}
