//! Fingers, the mouse and the keys, and the challenges.

use super::*;
use tiltyard_geometry::math::direction;

fn said(rig: &Rig, words: &str) -> bool {
    rig.events
        .iter()
        .any(|event| matches!(event, Event::Say(text) if text.contains(words)))
}

#[test]
fn the_road_passes_through_every_finger_and_is_saved_so() {
    let mut rig = Rig::new("bend", &[]);
    let places = [dvec2(24.0, 15.0), dvec2(8.0, 3.0), dvec2(8.0, 12.0)];
    let fingers: Vec<_> = (0..)
        .zip(places)
        .map(|(id, place)| finger(id, place))
        .collect();
    rig.point(&fingers);
    rig.point(&[Pointer {
        began: false,
        ..fingers[0]
    }]);
    let saved = Rig::open("bend", &[], PHONE, Some(&rig.scene.layout())).unwrap();
    assert!(
        places
            .iter()
            .all(|&place| saved.road().project(place).distance < 1e-9)
    );
    let track = rig.track(1200);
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
    let mut rig = Rig::new("bend", &[]);
    let mouse = Pointer {
        began: false,
        phase: Phase::Hover,
        ..finger(0, dvec2(5.0, 5.0))
    };
    rig.point(&[mouse]);
    assert!(rig.road().project(mouse.position).distance < 1e-9);
    for (key, ticks) in [
        (Key::Up, 50),
        (Key::Space, 1),
        (Key::Right, 50),
        (Key::Down, 100),
    ] {
        let held = Keys::default().with(key);
        for _ in 0..ticks {
            rig.send(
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
            .all(|&p| rig.road().project(p).distance < 1e-6)
    );
    assert!(said(&rig, "pinned at 16, 15"));
    rig.hold(&[Key::Delete], 1);
    assert!(
        rig.road()
            .points()
            .iter()
            .all(|point| (point.y - 9.0).abs() < 1e-9)
    );
}

#[test]
fn a_point_is_dragged_by_finger_or_keys_and_a_press_elsewhere_moves_nothing() {
    let mut rig = Rig::new("loop", &[]);
    let before = rig.scene.layout.road.points.clone();
    rig.stroke(&[dvec2(16.0, 7.0), dvec2(20.0, 8.0)]);
    assert_eq!(rig.scene.revision(), 0);
    rig.stroke(&[before[2] + 0.25, before[2] + 2.25]);
    rig.hold(&[Key::Space], 1);
    rig.hold(&[Key::BracketLeft], 1);
    rig.hold(&[Key::Down], 25);
    let after = &rig.scene.layout.road.points;
    assert!(
        after[2].distance(before[2] + 2.0) < 1e-9
            && after[7].distance(before[7] - dvec2(0.0, 3.0)) < 1e-9
    );
    assert!(said(&rig, "Point 8 of 8") && rig.scene.revision() > 0);
}

#[test]
fn the_keys_keep_their_directions_when_the_world_is_turned_to_fit_the_screen() {
    let mut rig = Rig::new("loop", &[]);
    let before = rig.scene.layout.road.points[0];
    rig.send(
        Input {
            held: Keys::default().with(Key::Up),
            view: Some(PHONE),
            ..Input::default()
        },
        1,
    );
    let look = Look {
        view: View::whole(PHONE),
        ..rig.look()
    };
    let camera = rig.scene.camera(&look);
    let moved = camera.to_screen(rig.scene.layout.road.points[0]) - camera.to_screen(before);
    assert!(moved.normalize().distance(DVec2::NEG_Y) < 1e-9 && camera.scale == 560.0 / 32.0);
}

#[test]
fn a_stroke_becomes_the_road_and_a_ring_closes() {
    let mut rig = Rig::new("draw", &[]);
    let vee = [dvec2(5.0, 15.0), dvec2(10.0, 3.0), dvec2(15.0, 15.0)];
    rig.stroke(&vee);
    assert_eq!(rig.road().points(), vee);
    assert!(rig.position().distance(vee[0]) < 0.1 && said(&rig, "26 metres"));
    let ring: Vec<_> = (0..65)
        .map(|i| dvec2(16.0, 9.0) + direction(0.1 * f64::from(i)) * 6.0)
        .collect();
    rig.stroke(&ring);
    assert!(rig.road().closed() && (rig.road().length() - 37.7).abs() < 0.1);
}

#[test]
fn a_stroke_that_vanishes_without_its_release_is_over() {
    let mut rig = Rig::new("draw", &[]);
    rig.point(&[finger(4, dvec2(5.0, 5.0))]);
    rig.run(1);
    rig.stroke(&[dvec2(9.0, 9.0), dvec2(20.0, 9.0)]);
    assert_eq!(rig.road().length(), 11.0);
}

#[test]
fn the_keys_draw_a_road() {
    let mut rig = Rig::new("draw", &[]);
    for (key, ticks) in [
        (Key::Left, 50),
        (Key::Space, 1),
        (Key::Up, 50),
        (Key::Right, 100),
        (Key::Enter, 1),
        (Key::Down, 20),
    ] {
        rig.hold(&[key], ticks);
    }
    assert!(
        rig.road().at(0.0).0.distance(dvec2(10.0, 9.0)) < 1e-6
            && (rig.road().length() - 18.0).abs() < 0.1
    );
    assert!(
        rig.track(300)
            .iter()
            .any(|place| place.distance(dvec2(22.0, 15.0)) < 0.01)
    );
}

#[test]
fn the_pointer_and_keys_set_the_classic_end_and_the_target() {
    let mut rig = Rig::new("classic", &[]);
    rig.stroke(&[dvec2(3.0, 17.0)]);
    rig.hold(&[Key::Down], 30);
    assert!((rig.params.number(&END_Y) - 13.0).abs() < 1e-9);
    let mut rig = Rig::new("arrive", &[]);
    rig.stroke(&[dvec2(4.0, 4.0)]);
    rig.hold(&[Key::Right], 50);
    rig.run(600);
    assert!(rig.position().distance(dvec2(10.0, 4.0)) < 0.01);
}

#[test]
fn a_tap_or_n_chooses_the_watched_vehicle() {
    let mut rig = Rig::new("wander", &[(&COUNT, 8.0)]);
    let sixth = rig.scene.fleet.bodies().find(|body| body.id == 5).unwrap();
    rig.stroke(&[sixth.position.as_dvec2()]);
    rig.run(60);
    assert_eq!(rig.scene.fleet.watched().id, 5);
    rig.hold(&[Key::N], 3);
    assert!(said(&rig, "vehicle 7 of 8"));
}

#[test]
fn no_challenge_is_met_by_waiting_and_each_can_be_met() {
    for preset in PRESETS.iter().filter(|preset| preset.name != "crowd") {
        let mut rig = Rig::new(preset.name, &[]);
        rig.run(900);
        assert_eq!(rig.scene.challenges(), [false; 3], "{}", preset.name);
    }
    let mut rig = Rig::new("bend", &[]);
    rig.run(80);
    rig.stroke(&[dvec2(rig.position().x + 4.0, 1.0)]);
    rig.run(300);
    assert_eq!(rig.scene.challenges(), [true, false, false]);
    assert!(said(&rig, "left the road") && said(&rig, "back on the road"));

    let mut rig = Rig::new(
        "loop",
        &[(&TOP_SPEED, 20.0), (&MAX_FORCE, 90.0), (&PREDICTION, 0.15)],
    );
    rig.run(600);
    assert_eq!(rig.scene.challenges(), [false, true, false]);

    let mut rig = Rig::new(
        "wander",
        &[
            (&WEIGHTS[Behaviour::Alignment as usize], 5.0),
            (&SIGHT, 5.0),
        ],
    );
    rig.run(1200);
    assert_eq!(rig.scene.challenges(), [false, false, true]);
}
