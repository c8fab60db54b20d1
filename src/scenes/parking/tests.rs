use super::Parking;
use super::params::*;
use super::simulation::attempt::{Assist, Attempt};
use super::simulation::judge::{Judge, Placing, Status, Struck};
use super::simulation::{sensors, words};
use super::view::rear_view::rear_view_frame;
use crate::action::{Action, Edit};
use crate::input::Key;
use crate::scenes::harness::{DESKTOP, Harness};
use crate::scenes::{Effect, Event, Look, SceneId, Simulate};
use glam::{DVec2, dvec2};
use std::f64::consts::PI;
use tiltyard_geometry::Pose;
use tiltyard_geometry::polygon::{gap, rectangle};
use tiltyard_render::camera::Camera;
use tiltyard_sim::lot::{Lot, Obstacle, ObstacleKind, ParkedCar, Rect, Target, UserKind, builtin};
use tiltyard_vehicle::car::{Car, Vehicle};
use tiltyard_vehicle::classes::Class;
use tiltyard_vehicle::driver::{Controls, Handling};

type Test = Harness<Parking>;

/// Turned and off the origin, so that no test passes by symmetry.
const BAY: Rect = Rect {
    x: 7.0,
    y: -3.0,
    yaw: 2.0,
    length: 5.0,
    width: 2.5,
};

/// A lot with the middle of the car at (`along`, `across`) in the bay's frame.
fn placed(bay: Rect, along: f64, across: f64, degrees: f64) -> Lot {
    let centre = Pose::at(
        bay.pose().to_world(dvec2(along, across)),
        bay.yaw + degrees.to_radians(),
    );
    Lot {
        start: centre
            .advanced(-Class::Compact.vehicle().centre_offset(), 0.0)
            .into(),
        target: Target {
            bay,
            ..Target::default()
        },
        ..Lot::default()
    }
}

fn open(lot: &Lot) -> Test {
    Test::on(lot, &[]).unwrap()
}

/// The score after standing for a second, if that parks the car.
fn standing(lot: &Lot) -> Option<i64> {
    let mut scene = open(lot);
    scene.hold(&[], 60);
    (scene.state()["status"] == "parked").then(|| scene.state()["score"].as_i64().unwrap())
}

/// A square of side 1 m whose near face is `room` from the car's front bumper.
fn ahead(lot: &Lot, room: f64) -> Rect {
    Rect::new(
        lot.start
            .pose()
            .advanced(Class::Compact.vehicle().reach() + room + 0.5, 0.0),
        1.0,
        1.0,
    )
}

fn with_obstacle(mut lot: Lot, kind: ObstacleKind, room: f64) -> Lot {
    let points = ahead(&lot, room).corners().to_vec();
    lot.obstacles.push(Obstacle {
        kind,
        points,
        thickness: None,
        height: None,
    });
    lot
}

#[test]
fn the_whole_body_must_be_inside() {
    // The compact is 4.19 by 1.825 m, which leaves 0.405 and 0.3375 m.
    for sign in [1.0, -1.0] {
        assert!(standing(&placed(BAY, 0.404 * sign, 0.0, 0.0)).is_some());
        assert!(standing(&placed(BAY, 0.406 * sign, 0.0, 0.0)).is_none());
        assert!(standing(&placed(BAY, 0.0, 0.337 * sign, 180.0)).is_some());
        assert!(standing(&placed(BAY, 0.0, 0.338 * sign, 180.0)).is_none());
    }
}

#[test]
fn each_full_two_degrees_cost_three_points_up_to_ten_degrees() {
    let wide = Rect { width: 4.0, ..BAY };
    let cases = [
        (1.99, Some(100)),
        (2.0, Some(97)),
        (3.99, Some(97)),
        (4.01, Some(94)),
        (9.99, Some(88)),
        (10.0, Some(85)),
        (10.01, None),
    ];
    for (degrees, score) in cases {
        for degrees in [degrees, -degrees, 180.0 + degrees, 180.0 - degrees] {
            assert_eq!(
                standing(&placed(wide, 0.0, 0.0, degrees)),
                score,
                "{degrees}°"
            );
        }
    }
}

#[test]
fn each_full_ten_centimetres_off_centre_cost_three_points() {
    for (metres, score) in [
        (0.099, 100),
        (0.1, 97),
        (0.199, 97),
        (-0.201, 94),
        (0.3, 91),
    ] {
        assert_eq!(
            standing(&placed(BAY, 0.3, metres, 0.0)),
            Some(score),
            "{metres} m"
        );
    }
}

#[test]
fn the_car_must_stand_for_a_whole_second() {
    let mut scene = open(&placed(BAY, 0.0, 0.0, 0.0));
    scene.hold(&[], 59);
    scene.hold(&[Key::Up], 1);
    scene.hold(&[], 60);
    assert_eq!(scene.state()["status"], "driving");
    scene.hold(&[], 1);
    assert_eq!(scene.state()["status"], "parked");
    let x = scene.car("x");
    scene.hold(&[Key::Up], 60);
    assert_eq!((scene.car("x"), scene.records()), (x, vec![100.0]));
}

#[test]
fn gear_changes_cost_after_the_third() {
    let mut scene = open(&placed(BAY, -9.0, 0.0, 0.0));
    for (changes, score) in [100, 100, 100, 100, 97, 94].into_iter().enumerate() {
        scene.hold(&[[Key::Down, Key::Up][changes % 2]], 20);
        scene.hold(&[], 20);
        assert_eq!(
            (&scene.state()["gearChanges"], &scene.state()["score"]),
            (&changes.into(), &score.into())
        );
    }
}

#[test]
fn each_full_two_minutes_cost_ten_points_and_waiting_is_free() {
    let outside = Placing {
        overhang: 1.0,
        offset: 0.0,
        askew: 0.0,
    };
    let mut judge = Judge::new(outside);
    for (ticks, waiting, score) in [
        (7199, false, 100),
        (9000, true, 100),
        (1, false, 90),
        (7199, false, 90),
        (1, false, 80),
    ] {
        (0..ticks).for_each(|_| judge.watch(outside, 0.0, true, waiting));
        assert_eq!(judge.score(), score);
    }
}

#[test]
fn eighty_passes_and_the_tip_is_about_what_cost_most() {
    let judged = |touches: u32, minutes: u32, offset: f64| {
        let placing = Placing {
            overhang: -0.1,
            offset,
            askew: 0.0,
        };
        let mut judge = Judge::new(placing);
        (0..touches).for_each(|_| judge.touch(Struck::Kerb, false));
        (0..minutes * 3600).for_each(|_| judge.watch(placing, 0.01, false, false));
        (0..60).for_each(|_| judge.watch(placing, 0.0, true, false));
        assert_eq!(judge.status, Status::Parked);
        (judge.score(), judge.passed(), words::tip(&judge))
    };
    assert_eq!(judged(0, 4, 0.0), (80, true, tr!("parking.tip.time")));
    assert_eq!(judged(1, 0, 0.2), (79, false, tr!("parking.tip.kerb")));
    assert_eq!(
        judged(0, 0, -0.1),
        (97, true, tr!("parking.tip.tooFarRight"))
    );
    assert_eq!(judged(9, 0, 0.0).0, 0);
}

#[test]
fn the_offset_is_told_from_the_drivers_seat() {
    let vehicle = Class::Compact.vehicle();
    let offset =
        |degrees| Placing::of(&BAY, &vehicle, placed(BAY, 0.0, 0.2, degrees).start.pose()).offset;
    assert!((offset(0.0) - 0.2).abs() < 1e-9 && (offset(180.0) + 0.2).abs() < 1e-9);
}

#[test]
fn leaning_on_a_wall_is_one_touch_and_coming_back_is_another() {
    for shift in [DVec2::ZERO, dvec2(4.5e9, -9e9)] {
        let lot = with_obstacle(placed(BAY, -20.0, 0.0, 0.0), ObstacleKind::Wall, 4.0)
            .mapped(|it| Pose::at(it.position() + shift, it.yaw));
        let mut scene = open(&lot);
        for (touches, score) in [(1, 85), (2, 70)] {
            scene.hold(&[Key::Up], 400);
            let pose = Pose::new(scene.car("x"), scene.car("y"), scene.car("yaw"));
            let room = gap(
                &Class::Compact.vehicle().body(pose),
                &lot.obstacles[0].points,
            );
            assert!(room > 0.0 && room < 0.001, "{room}");
            assert_eq!(
                (&scene.state()["contacts"], &scene.state()["score"]),
                (&touches.into(), &score.into())
            );
            scene.hold(&[Key::Down], 30);
            assert!(scene.car("speed") < -0.5);
        }
        let impacts = scene
            .events
            .iter()
            .filter(|event| matches!(event, Event::Impact { .. }));
        assert_eq!(impacts.count(), 2);
    }
}

#[test]
fn hitting_a_car_fails_and_sets_no_record() {
    let mut lot = placed(BAY, -20.0, 0.0, 0.0);
    lot.cars.push(ParkedCar {
        body: ahead(&lot, 2.0),
        paint: 0,
    });
    let mut scene = open(&lot);
    scene.hold(&[Key::Up], 300);
    assert_eq!(
        (&scene.state()["status"], &scene.state()["score"]),
        (&"failed".into(), &0.into())
    );
    assert!(scene.events.contains(&Event::Failed { reason: "car" }) && scene.records().is_empty());
    assert!(
        scene
            .shown(&scene.look())
            .contains(&tr!("parking.tip.creep"))
    );
}

#[test]
fn sensors_measure_each_side_and_beep_faster_when_nearer() {
    let lot = with_obstacle(placed(BAY, -20.0, 0.0, 0.0), ObstacleKind::Pillar, 1.2);
    let mut walled = lot.clone();
    let beside = Pose::at(
        lot.start
            .pose()
            .to_world(dvec2(1.0, 2.025 / 2.0 + 0.4 + 0.1)),
        BAY.yaw + PI,
    );
    walled.obstacles.push(Obstacle {
        kind: ObstacleKind::Wall,
        points: rectangle(beside, 30.0, 0.2).to_vec(),
        thickness: None,
        height: None,
    });
    let centimetres = sensors::readings(&Attempt::new(Class::Compact.vehicle(), walled.into()))
        .map(|reading| reading.map(|it| (it.distance * 100.0).round()));
    assert_eq!(centimetres, [Some(120.0), None, Some(40.0), None]);

    let mut scene = open(&lot);
    let mut beeps = || {
        scene.events.clear();
        scene.hold(&[Key::Up, Key::Shift], 70);
        scene
            .events
            .iter()
            .filter(|event| matches!(event, Event::Sound(_)))
            .count()
    };
    let (far, near) = (beeps(), beeps());
    assert!(far > 0 && near > 2 * far, "{far} then {near}");
}

#[test]
fn challenges_need_a_run_that_the_person_drove() {
    let reversed_in = |across: f64| {
        let mut scene = open(&placed(BAY, -1.0, across, 180.0));
        scene.hold(&[Key::Down, Key::Shift], 130);
        scene.hold(&[], 90);
        scene.simulation.challenges()
    };
    assert_eq!(reversed_in(0.04), [true; 3]);
    assert_eq!(reversed_in(0.06), [true, true, false]);

    let mut sim = open(&placed(BAY, 0.0, 0.0, 0.0)).sim().clone();
    let attempt = &mut sim.attempt;
    for (manoeuvring, pedal, driving) in
        [(true, 0.01, true), (true, 0.0, true), (false, 0.0, false)]
    {
        let controls = Controls {
            pedal,
            ..Default::default()
        };
        let assist = Some(Assist {
            claim: &[],
            manoeuvring,
            waiting: false,
        });
        (0..90).for_each(|_| attempt.step(controls, assist, &Handling::PARKING, &mut Vec::new()));
        assert_eq!(attempt.is_driving(), driving);
    }
    assert_eq!((attempt.judge.score(), sim.challenges()), (100, [false; 3]));
}

#[test]
fn a_scene_rebuilt_from_its_layout_runs_alike_whatever_the_aids() {
    let mut first = Test::of("hard", &[]);
    let aids = PARAMS.iter().filter(|it| it.effect == Effect::View);
    let switched: Vec<_> = aids.map(|it| (it, 1.0 - it.default)).collect();
    let mut second = Test::start("hard", &switched, (1, DESKTOP), Some(&first.layout())).unwrap();
    assert_eq!(second.sim().best_key, "parking.hard.compact");
    for scene in [&mut first, &mut second] {
        scene.hold(&[Key::Up, Key::Left], 300);
    }
    assert_eq!(first.hash(), second.hash());
}

#[test]
fn the_car_is_large_on_a_phone_and_never_leaves_the_view() {
    for preset in ["easy", "medium", "hard"] {
        let scene = Test::of(preset, &[]);
        let (look, pose) = (
            scene.look(),
            Pose::new(scene.car("x"), scene.car("y"), scene.car("yaw")),
        );
        let camera = scene.presentation.camera(&look);
        let body = Class::Compact
            .vehicle()
            .body(pose)
            .map(|corner| camera.to_screen(corner));
        assert!(body.iter().all(|&corner| look.view.clear.contains(corner)));
        assert!(body[0].distance(body[1]) > 90.0);
    }
}

#[test]
fn the_autopilot_parks_without_a_record_and_any_control_takes_over() {
    let engaged = || {
        let mut scene = Test::of("easy", &[]);
        scene.act("autopilot", "1");
        scene.hold(&[], 30);
        assert!(scene.state()["autopilot"].is_string());
        scene
    };
    for key in [Key::Up, Key::Down, Key::Left, Key::Space] {
        let mut scene = engaged();
        scene.hold(&[key], 1);
        assert!(scene.state()["autopilot"].is_null());
    }
    let mut scene = engaged();
    scene.hold(&[], 7200);
    assert_eq!(scene.state()["status"], "parked");
    assert!(
        scene.records().is_empty()
            && scene
                .shown(&scene.look())
                .contains(&tr!("parking.assisted"))
    );
}

#[test]
fn the_tip_is_for_whoever_drove_last() {
    let mut scene = Test::of("easy", &[]);
    scene.act("autopilot", "1");
    scene.hold(&[], 120);
    let mut left_alone = scene.copy();
    left_alone.hold(&[], 7200);
    assert_eq!(
        words::advice(&left_alone.sim().attempt),
        tr!("parking.tip.yourTurn")
    );
    scene.hold(&[Key::Up, Key::Left], 900);
    let attempt = &scene.sim().attempt;
    assert!(attempt.assisted && attempt.judge.contacts() > 0);
    assert_eq!(words::advice(attempt), words::tip(&attempt.judge));
}

#[test]
fn hitting_a_person_fails() {
    let vehicle = Class::Compact.vehicle();
    let lot = builtin::generate("hard", 1, &vehicle, false);
    let mut attempt = Attempt::new(
        vehicle,
        Lot {
            obstacles: Vec::new(),
            cars: Vec::new(),
            ..lot
        }
        .into(),
    );
    let person = attempt
        .traffic
        .users()
        .find(|user| user.kind == UserKind::Person)
        .unwrap();
    let behind = person.vehicle().rear_overhang + 0.02 + vehicle.reach();
    attempt.player.car = Car {
        hitch_angle: 0.0,
        pose: person.pose.advanced(-behind, 0.0),
        speed: 3.0,
        steer: 0.0,
    };
    attempt.step(
        Controls::default(),
        None,
        &Handling::PARKING,
        &mut Vec::new(),
    );
    assert_eq!(attempt.judge.status, Status::Failed(Struck::Person));
    assert_eq!(words::tip(&attempt.judge), tr!("parking.tip.person"));
}

#[test]
fn the_car_threads_thousands_of_pillars_and_stops_at_the_one_in_its_way() {
    let mut lot = with_obstacle(placed(BAY, -60.0, 0.0, 0.0), ObstacleKind::Pillar, 10.0);
    // The nearest rows clear the car's mirrors by 2 mm.
    let across = |row: i32| (2.025 / 2.0 + 0.102 + f64::from(row / 2)) * f64::from(1 - row % 2 * 2);
    for (column, row) in (0..98).flat_map(|column| (0..50).map(move |row| (column, row))) {
        let spot = lot
            .start
            .pose()
            .to_world(dvec2(f64::from(column) * 0.3, across(row)));
        let points = rectangle(Pose::at(spot, BAY.yaw), 0.2, 0.2).to_vec();
        lot.obstacles.push(Obstacle {
            kind: ObstacleKind::Pillar,
            points,
            thickness: None,
            height: None,
        });
    }
    let mut scene = open(&lot);
    scene.hold(&[Key::Up], 330);
    let driven = lot
        .start
        .position()
        .distance(dvec2(scene.car("x"), scene.car("y")));
    assert!((9.999..10.0).contains(&driven), "{driven}");
    assert_eq!(scene.state()["contacts"], 1);
}

#[test]
fn the_rear_view_leaves_the_bay_in_sight_on_a_phone() {
    use tiltyard_geometry::Bounds;
    use tiltyard_render::camera::View;
    let view = View {
        size: dvec2(360.0, 450.0),
        clear: Bounds::new(dvec2(0.0, 50.0), dvec2(360.0, 300.0)),
    };
    let corner = std::cell::Cell::default();
    for turn in 0..24 {
        let mut lot = placed(BAY, 6.0, 2.0, 90.0);
        lot.target.bay.yaw = f64::from(turn);
        let attempt = Attempt::new(Class::Compact.vehicle(), lot.into());
        let bay = attempt.lot.target.bay;
        let way = tiltyard_geometry::math::direction(f64::from(turn) * PI / 12.0);
        let camera = Camera::new(view, bay.centre() + way * dvec2(4.0, 2.0), 22.0);
        let on_screen = Bounds::around(&bay.corners().map(|it| camera.to_screen(it)));
        let frame = rear_view_frame(&attempt, camera, &corner);
        assert!(!frame.overlaps(on_screen), "{turn}");
        assert!(view.clear.contains(frame.min) && view.clear.contains(frame.max));
        // With nothing to make way for, it stays where it is.
        let elsewhere = Camera::new(view, bay.centre() + 99.0, 22.0);
        assert_eq!(rear_view_frame(&attempt, elsewhere, &corner), frame);
    }
}

#[test]
fn a_view_key_switches_an_aid_and_the_simulation_ignores_it() {
    let [mut pressed, mut left] = [(); 2].map(|()| Test::of("easy", &[]));
    for (key, aid) in [
        (Key::G, GUIDE_LINES),
        (Key::B, SENSORS),
        (Key::V, REAR_VIEW),
        (Key::T, TRAIL),
        (Key::C, TURN_CAMERA),
    ] {
        let action = SceneId::Parking.shortcut(key, pressed.look().settings);
        assert!(
            matches!(action, Some(Action::Edit(Edit::Set(param, value))) if *param == aid && value == 1.0 - aid.default)
        );
        pressed.hold(&[key, Key::H], 1);
        left.hold(&[], 1);
        assert_eq!(pressed.get(&aid), aid.default);
        assert_eq!(pressed.shown(&pressed.look()), left.shown(&left.look()));
    }
}

#[test]
fn after_a_rewind_the_card_says_why_it_sets_no_best() {
    let mut scene = open(&placed(BAY, 0.0, 0.0, 0.0));
    scene.hold(&[], 60);
    let bests = [(scene.sim().best_key.clone(), 97.0)].into();
    for ranked in [true, false] {
        let shown = scene.shown(&Look {
            ranked,
            bests: &bests,
            ..scene.look()
        });
        let says =
            [tr!("parking.best", score = 97), tr!("driving.rewound")].map(|it| shown.contains(&it));
        assert_eq!(says, [ranked, !ranked]);
    }
}

#[test]
fn a_lot_with_its_own_car_overrides_the_vehicle_and_nothing_else() {
    let overridden = |vehicle| {
        let layout = open(&Lot {
            vehicle,
            ..placed(BAY, -9.0, 0.0, 0.0)
        })
        .simulation
        .layout();
        Vec::from_iter(
            PARAMS
                .iter()
                .filter_map(|it| Some((it.name, layout.overrides(it)?))),
        )
    };
    assert_eq!(overridden(None), []);
    let words = tr!("parking.ownVehicle", length = "4.66", width = "1.86");
    assert_eq!(
        overridden(Some(Vehicle {
            width: 1.86,
            ..Class::Suv.vehicle()
        })),
        [("vehicle", words)]
    );
}

#[test]
fn a_bumper_passes_over_a_wheel_stop_and_mirrors_do_not_pass_a_wall() {
    let travel = |y: f64, height, version| {
        let post = serde_json::json!({"kind": "block", "points": [[6.0, y]], "height": height});
        let bay = serde_json::json!({"x": 30, "y": 0, "yaw": 0, "length": 5, "width": 2.5});
        let layout = serde_json::json!({"start": {"x": 0, "y": 0, "yaw": 0}, "target": {"bay": bay}, "obstacles": [post]});
        let file = serde_json::json!({"tiltyard": version, "scene": "parking", "layout": layout});
        let mut lab = crate::Lab::load(&file.to_string()).unwrap();
        lab.drive(1.0, 0.0).unwrap();
        lab.step(400);
        let state = serde_json::json!(lab.run.simulation().state(false));
        (state["car"]["x"].as_f64().unwrap() * 100.0)
            .round()
            .min(999.0)
            / 100.0
    };
    assert_eq!(travel(0.5, Some(0.12), 2), 3.17);
    assert_eq!(travel(0.5, None, 2), 2.55);
    assert_eq!(travel(1.0, None, 2), 4.14);
    // Under the mirrors, and in format 1, which had none.
    assert_eq!([travel(1.0, Some(0.5), 2), travel(1.0, None, 1)], [9.99; 2]);
}
