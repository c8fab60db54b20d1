//! Fingers, the mouse and the keys, and the challenges.

use super::*;
use tiltyard_geometry::math::direction;

fn said(scene: &Test, words: &str) -> bool {
    scene
        .events
        .iter()
        .any(|event| matches!(event, Event::Say(text) if text.contains(words)))
}

#[test]
fn the_road_passes_through_every_finger_and_is_saved_so() {
    let mut scene = Test::new("bend", &[]);
    let places = [dvec2(24.0, 15.0), dvec2(8.0, 3.0), dvec2(8.0, 12.0)];
    let fingers: Vec<_> = (0..)
        .zip(places)
        .map(|(id, place)| finger(id, place))
        .collect();
    scene.point(&fingers);
    scene.point(&[Pointer {
        began: false,
        ..fingers[0]
    }]);
    let saved = Test::open("bend", &[], PHONE, Some(&scene.layout())).unwrap();
    assert!(
        places
            .iter()
            .all(|&place| saved.road().project(place).distance < 1e-9)
    );
    let track = scene.track(1200);
    assert!(
        places
            .iter()
            .all(|place| track.iter().any(|at| at.distance(*place) < 1.2))
    );
    assert!(
        track
            .windows(2)
            .any(|pair| pair[0].x > 32.0 && pair[1].x < 0.0)
    );
}

#[test]
fn the_keys_bend_the_road_in_two_places_while_a_mouse_lies_on_it() {
    let mut scene = Test::new("bend", &[]);
    let mouse = Pointer {
        began: false,
        phase: Phase::Hover,
        ..finger(0, dvec2(5.0, 5.0))
    };
    scene.point(&[mouse]);
    assert!(scene.road().project(mouse.position).distance < 1e-9);
    assert_eq!(scene.reshapes(), []);
    for (key, ticks) in [
        (Key::Up, 50),
        (Key::Space, 1),
        (Key::Right, 50),
        (Key::Down, 100),
    ] {
        let held = Keys::default().with(key);
        for _ in 0..ticks {
            scene.send(
                Input {
                    held,
                    pressed: held,
                    pointers: vec![mouse],
                    ..Input::default()
                },
                1,
            );
        }
    }
    assert!(
        [dvec2(16.0, 15.0), dvec2(22.0, 3.0)]
            .iter()
            .all(|&p| scene.road().project(p).distance < 1e-6)
    );
    assert!(said(&scene, "pinned at 16, 15"));
    scene.hold(&[Key::Delete], 1);
    assert!(
        scene
            .road()
            .points()
            .iter()
            .all(|point| (point.y - 9.0).abs() < 1e-9)
    );
}

#[test]
fn a_point_is_dragged_by_finger_or_keys_and_a_press_elsewhere_moves_nothing() {
    let mut scene = Test::new("loop", &[]);
    let before = scene.sim().layout.road.points.clone();
    scene.stroke(&[dvec2(16.0, 7.0), dvec2(20.0, 8.0)]);
    assert_eq!(scene.reshapes(), []);
    scene.stroke(&[before[2] + 0.25, before[2] + 2.25]);
    scene.hold(&[Key::Space], 1);
    scene.hold(&[Key::BracketLeft], 1);
    scene.hold(&[Key::Down], 25);
    let after = &scene.sim().layout.road.points;
    assert!(
        after[2].distance(before[2] + 2.0) < 1e-9
            && after[7].distance(before[7] - dvec2(0.0, 3.0)) < 1e-9
    );
    assert!(said(&scene, "Point 8 of 8") && scene.reshapes().contains(&Reshape::Adjusted));
}

#[test]
fn the_keys_keep_their_directions_when_the_world_is_turned_to_fit_the_screen() {
    let mut scene = Test::new("loop", &[]);
    let before = scene.sim().layout.road.points[0];
    scene.send(
        Input {
            held: Keys::default().with(Key::Up),
            view: Some(PHONE),
            ..Input::default()
        },
        1,
    );
    let look = Look {
        view: View::whole(PHONE),
        play_area: Some(PHONE),
        ..scene.look()
    };
    let camera = scene.presentation.camera(&look);
    let moved = camera.to_screen(scene.sim().layout.road.points[0]) - camera.to_screen(before);
    assert!(moved.normalize().distance(DVec2::NEG_Y) < 1e-9 && camera.scale == 560.0 / 32.0);
}

#[test]
fn a_stroke_becomes_the_road_and_a_ring_closes() {
    let mut scene = Test::new("draw", &[]);
    let vee = [dvec2(5.0, 15.0), dvec2(10.0, 3.0), dvec2(15.0, 15.0)];
    scene.stroke(&vee);
    assert_eq!(scene.road().points(), vee);
    assert!(scene.position().distance(vee[0]) < 0.1 && said(&scene, "26 metres"));
    let ring: Vec<_> = (0..65)
        .map(|i| dvec2(16.0, 9.0) + direction(0.1 * f64::from(i)) * 6.0)
        .collect();
    scene.stroke(&ring);
    assert!(scene.road().closed() && (scene.road().length() - 37.7).abs() < 0.1);
    let replaced = scene
        .reshapes()
        .into_iter()
        .filter(|it| *it == Reshape::Replaced);
    assert_eq!(replaced.count(), 2);
}

#[test]
fn a_tap_where_roads_are_drawn_selects_a_vehicle_and_draws_nothing() {
    let mut scene = Test::new("draw", &[(&COUNT, 4.0)]);
    assert!(
        scene.simulation.waits_for_drag() && !Test::new("loop", &[]).simulation.waits_for_drag()
    );
    let before = scene.layout();
    let third = scene
        .sim()
        .fleet
        .bodies()
        .find(|body| body.id == 2)
        .unwrap();
    scene.point(&[Pointer {
        phase: Phase::Released,
        ..finger(1, third.position.as_dvec2())
    }]);
    scene.run(5);
    assert_eq!(scene.state()["selected"], 2);
    assert_eq!((scene.layout(), scene.reshapes()), (before, Vec::new()));
}

#[test]
fn the_radius_reaches_the_layout_at_once_as_it_does_a_documents_and_is_no_edit() {
    let mut scene = Test::new("crowd", &[(&COUNT, 250.0)]);
    let (mut kept, old) = (scene.simulation.layout(), scene.look().settings.clone());
    scene.set(&RADIUS, 3.0);
    kept.retune(&old, scene.look().settings);
    assert_eq!(scene.layout()["road"]["radius"], 1.5);
    assert_eq!(scene.simulation.layout(), kept);
    assert_eq!(scene.run(2).simulation.layout(), kept);
    assert_eq!(scene.reshapes(), []);
}

#[test]
fn a_stroke_that_vanishes_without_its_release_is_over() {
    let mut scene = Test::new("draw", &[]);
    scene.point(&[finger(4, dvec2(5.0, 5.0))]);
    scene.run(1);
    scene.stroke(&[dvec2(9.0, 9.0), dvec2(20.0, 9.0)]);
    assert_eq!(scene.road().length(), 11.0);
}

#[test]
fn the_keys_draw_a_road() {
    let mut scene = Test::new("draw", &[]);
    for (key, ticks) in [
        (Key::Left, 50),
        (Key::Space, 1),
        (Key::Up, 50),
        (Key::Right, 100),
        (Key::Enter, 1),
        (Key::Down, 20),
    ] {
        scene.hold(&[key], ticks);
    }
    assert!(
        scene.road().at(0.0).0.distance(dvec2(10.0, 9.0)) < 1e-6
            && (scene.road().length() - 18.0).abs() < 0.1
    );
    assert!(
        scene
            .track(300)
            .iter()
            .any(|place| place.distance(dvec2(22.0, 15.0)) < 0.01)
    );
}

#[test]
fn the_pointer_and_keys_set_the_classic_end_and_the_target() {
    let mut scene = Test::new("classic", &[]);
    scene.stroke(&[dvec2(3.0, 17.0)]);
    scene.hold(&[Key::Down], 30);
    assert!((scene.get(&END_Y) - 13.0).abs() < 1e-9);
    let mut scene = Test::new("arrive", &[]);
    scene.stroke(&[dvec2(4.0, 4.0)]);
    scene.hold(&[Key::Right], 50);
    scene.run(600);
    assert!(scene.position().distance(dvec2(10.0, 4.0)) < 0.01);
}

#[test]
fn a_tap_or_n_chooses_the_watched_vehicle() {
    let mut scene = Test::new("wander", &[(&COUNT, 8.0)]);
    let sixth = scene
        .sim()
        .fleet
        .bodies()
        .find(|body| body.id == 5)
        .unwrap();
    scene.stroke(&[sixth.position.as_dvec2()]);
    scene.run(60);
    assert_eq!(scene.sim().fleet.watched().id, 5);
    scene.hold(&[Key::N], 3);
    assert!(said(&scene, "vehicle 7 of 8"));
}

#[test]
fn no_challenge_is_met_by_waiting_and_each_can_be_met() {
    for preset in PRESETS.iter().filter(|preset| preset.name != "crowd") {
        let mut scene = Test::new(preset.name, &[]);
        scene.run(900);
        assert_eq!(scene.simulation.challenges(), [false; 3], "{}", preset.name);
    }
    let mut scene = Test::new("bend", &[]);
    scene.run(80);
    scene.stroke(&[dvec2(scene.position().x + 4.0, 1.0)]);
    scene.run(300);
    assert_eq!(scene.simulation.challenges(), [true, false, false]);
    assert!(said(&scene, "left the road") && said(&scene, "back on the road"));

    let mut scene = Test::new(
        "loop",
        &[(&TOP_SPEED, 20.0), (&MAX_FORCE, 90.0), (&PREDICTION, 0.15)],
    );
    scene.run(600);
    assert_eq!(scene.simulation.challenges(), [false, true, false]);

    let mut scene = Test::new(
        "wander",
        &[
            (&WEIGHTS[Behaviour::Alignment as usize], 5.0),
            (&SIGHT, 5.0),
        ],
    );
    scene.run(1200);
    assert_eq!(scene.simulation.challenges(), [false, false, true]);
}
