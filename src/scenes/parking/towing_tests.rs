//! Driving with a trailer, through the scene's own inputs.

use super::Parking;
use super::params::TRAILER_KNOB;
use super::simulation::attempt::Attempt;
use super::simulation::sensors::readings;
use crate::input::Key;
use crate::scenes::harness::{DESKTOP, Harness};
use crate::scenes::{Event, Look};
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{cos, sin, wrap_angle};
use tiltyard_geometry::polygon::{gap, rectangle};
use tiltyard_render::camera::View;
use tiltyard_sim::lot::{Lot, Obstacle, ObstacleKind, ParkedCar, Rect, Solid, UserKind, builtin};
use tiltyard_vehicle::library::Model;
use tiltyard_vehicle::trailer::Stance;

type Test = Harness<Parking>;

/// The rig stands at the origin, and the bay is out of the way.
fn field(rig: Model) -> Lot {
    let mut lot = Lot {
        vehicle: Some(rig.vehicle()),
        ..Lot::default()
    };
    lot.target.bay = Rect::new(Pose::new(200.0, 200.0, 0.0), 20.0, 4.0);
    lot
}

fn open(lot: &Lot) -> Test {
    Test::on(lot, &[]).unwrap()
}

fn trailer(scene: &Test, field: &str) -> f64 {
    scene.state()["car"]["trailer"][field].as_f64().unwrap()
}

fn hitch_angle(scene: &Test) -> f64 {
    wrap_angle(scene.car("yaw") - trailer(scene, "yaw"))
}

fn trailer_body(scene: &Test) -> [DVec2; 4] {
    serde_json::from_value(scene.state()["car"]["trailer"]["body"].clone()).unwrap()
}

fn notices(scene: &Test, start: &str) -> usize {
    let starts = |it: &&Event| matches!(it, Event::Notice(words) if words.starts_with(start));
    scene.events.iter().filter(starts).count()
}

#[test]
fn on_a_circle_the_trailer_tracks_inside_by_the_closed_form() {
    for rig in Model::TOWING {
        let (vehicle, mut scene) = (rig.vehicle(), open(&field(rig)));
        let towed = vehicle.trailer.unwrap();
        scene.drive(1.0, 0.4, 4000);
        let (radius, yaw) = (
            1.0 / vehicle.curvature(scene.car("steer")),
            scene.car("yaw"),
        );
        let centre = DVec2::new(
            scene.car("x") - radius * sin(yaw),
            scene.car("y") + radius * cos(yaw),
        );
        let found = centre.distance(DVec2::new(trailer(&scene, "x"), trailer(&scene, "y")));
        let square =
            radius * radius + towed.hitch * towed.hitch - towed.wheelbase * towed.wheelbase;
        assert!((found - square.sqrt()).abs() < 1e-5, "{rig:?}");
    }
}

#[test]
fn a_jackknife_stops_the_rig_is_told_once_and_is_driven_out_of() {
    for rig in Model::TOWING {
        let (limit, mut scene) = (rig.vehicle().trailer.unwrap().max_angle, open(&field(rig)));
        scene.drive(-1.0, 1.0, 900);
        let stopped = scene.car("x");
        scene.drive(-1.0, 1.0, 60);
        assert_eq!((scene.car("x"), scene.car("speed")), (stopped, 0.0));
        assert!((hitch_angle(&scene) + limit).abs() < 1e-8, "{rig:?}");
        assert_eq!(notices(&scene, "Jackknifed! Drive forward"), 1);
        assert!(scene.shown(&scene.look()).contains("Jackknifed"));
        scene.drive(1.0, 0.0, 900);
        assert!(hitch_angle(&scene).abs() < 0.05, "{rig:?}");
        assert_eq!(scene.state()["car"]["trailer"]["jackknifed"], false);
        assert_eq!(scene.state()["score"], 100);
    }
}

#[test]
fn a_semi_trailer_folds_going_forward_too_until_the_wheel_is_unwound() {
    let mut scene = open(&field(Model::EuropeanSemi));
    scene.drive(1.0, 1.0, 1500);
    assert_eq!(notices(&scene, "Jackknifed! Unwind"), 1);
    scene.drive(1.0, 0.0, 900);
    assert!(hitch_angle(&scene).abs() < 0.1);
}

#[test]
fn the_trailer_is_heard_and_stopped_by_a_post_and_fails_on_a_car() {
    let mut lot = field(Model::Caravan);
    let behind = Pose::new(Model::Caravan.vehicle().overall().min.x - 1.5, 0.0, 0.0);
    let post = rectangle(behind, 1.0, 1.0);
    lot.obstacles.push(Obstacle {
        kind: ObstacleKind::Pillar,
        points: post.to_vec(),
        thickness: None,
        height: None,
    });
    let mut scene = open(&lot);
    let [_, rear, ..] = readings(&scene.sim().attempt);
    assert!((rear.unwrap().distance - 1.0).abs() < 1e-9);
    scene.hold(&[Key::Down], 300);
    assert!((0.0001..0.001).contains(&gap(&trailer_body(&scene), &post)));
    assert_eq!(scene.state()["contacts"], 1);

    lot.obstacles.clear();
    let body = Rect::new(behind, 1.0, 1.0);
    lot.cars.push(ParkedCar { body, paint: 0 });
    assert_eq!(
        open(&lot).hold(&[Key::Down], 300).state()["status"],
        "failed"
    );
}

#[test]
fn it_is_parked_only_with_both_units_in_the_bay_and_straight() {
    let status = |ahead: f64, degrees: f64| {
        let mut lot = field(Model::Caravan);
        let centre = Model::Caravan.vehicle().overall_centre();
        lot.target.bay = Rect::new(Pose::new(centre + ahead, 0.0, 0.0), 13.0, 6.0);
        lot.start = Stance::new(Pose::default(), degrees.to_radians());
        open(&lot).hold(&[], 60).state()["status"].clone()
    };
    assert_eq!(status(0.0, 9.0), "parked");
    assert_eq!(status(0.0, 11.0), "driving");
    assert_eq!(status(2.0, 0.0), "driving");
}

#[test]
fn the_knob_sends_the_trailer_the_way_of_the_key_and_leaves_forward_steering_alone() {
    for rig in Model::TOWING {
        let mut scene = Test::on(&field(rig), &[(&TRAILER_KNOB, 1.0)]).unwrap();
        scene.hold(&[Key::Down, Key::Left], 600);
        assert!(
            trailer(&scene, "y") > 1.0 && hitch_angle(&scene) > 0.2,
            "{rig:?}"
        );
        scene.hold(&[Key::Down], 1200);
        assert!(hitch_angle(&scene).abs() < 0.02, "{rig:?}");
        scene.hold(&[Key::Up, Key::Right], 200);
        assert_eq!(scene.car("steer"), -scene.car("lock"));
        assert_eq!(notices(&scene, "Jackknifed"), 0);
    }
}

#[test]
fn traffic_never_touches_a_trailer_that_stands_in_its_way() {
    let vehicle = Model::Caravan.vehicle();
    for (kind, most) in [(UserKind::Person, 1.5), (UserKind::Car, 9.0)] {
        let mut lot = builtin::generate("medium", 2, &vehicle, false);
        // The car stands aside, and only its trailer lies across the way.
        let mut way = lot.waypoints.iter().filter(|it| it.kind == kind);
        let (crossed, mut nearest) = (way.nth(2).unwrap().pose(), f64::INFINITY);
        let across = Pose::at(crossed.position(), crossed.yaw + 1.5);
        (lot.vehicle, lot.start) = (Some(vehicle), across.advanced(5.0, 0.0).into());
        let mut scene = open(&lot);
        let body = trailer_body(&scene);
        for _ in 0..600 {
            let users = scene.run(6).sim().attempt.traffic.users();
            let users = users.filter(|it| it.kind == kind);
            nearest = users.fold(nearest, |least, it| least.min(gap(&body, &it.body())));
        }
        assert!((0.05..most).contains(&nearest), "{kind:?}: {nearest}");
    }
}

#[test]
fn each_preset_varies_by_seed_and_opens_with_the_rig_and_the_bay_in_view() {
    for preset in ["caravan", "dock"] {
        let mut layouts = Vec::new();
        for seed in 0..20 {
            let scene = Test::start(preset, &[], (seed, DESKTOP), None).unwrap();
            let Attempt {
                lot,
                player,
                solids,
                ..
            } = &scene.sim().attempt;
            lot.check().unwrap();
            let gap = |it: &Solid| {
                player
                    .vehicle
                    .overall_gap(lot.start, &it.polygon, it.height)
            };
            assert!(solids.iter().all(|it| gap(&it.0) > 0.5), "{preset} {seed}");
            for size in [(360.0, 340.0), (310.0, 300.0), (1440.0, 760.0)] {
                let view = View::whole(size.into());
                let camera = scene.presentation.camera(&Look {
                    view,
                    ..scene.look()
                });
                let shown = player
                    .vehicle
                    .bodies(lot.start)
                    .chain([lot.target.bay.corners()]);
                let is_seen = |corner| view.clear.contains(camera.to_screen(corner));
                assert!(shown.flatten().all(is_seen), "{preset} {seed} {size:?}");
            }
            assert!(!layouts.contains(lot));
            layouts.push(lot.clone());
        }
    }
}
