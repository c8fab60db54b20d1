use super::tests::passes;
use super::*;
use crate::scenes::Simulate;
use crate::scenes::harness::{DESKTOP, Harness};
use crate::scenes::parking::Parking;
use crate::scenes::parking::params::LEFT_HAND;
use crate::scenes::parking::simulation::judge::Status::Parked;
use crate::scenes::parking::simulation::{ParkingAction, ParkingSimulation};
use glam::DVec2;
use tiltyard_geometry::{Pose, TICK_RATE};
use tiltyard_sim::lot::towing::{CAMPSITE, DOCK};
use tiltyard_vehicle::library::Model;

type Test = Harness<Parking>;

#[test]
fn it_parks_the_caravan_and_the_semi_trailer_with_no_contact() {
    let seeds = std::env::var_os("TILTYARD_THOROUGH").map_or(2, |_| 100);
    for preset in ["caravan", "dock"] {
        let fails = |&seed: &u32| {
            let left_hand = (&LEFT_HAND, f64::from(seed % 2));
            let mut scene = Test::start(preset, &[left_hand], (seed, DESKTOP), None).unwrap();
            scene.act("autopilot", "1");
            !passes(&mut scene)
        };
        let failed: Vec<u32> = (0..seeds).filter(fails).collect();
        println!("{preset}: {} of {seeds} failed", failed.len());
        assert!(failed.len() as u32 <= seeds / 100, "{preset}: {failed:?}");
    }
}

/// Lets the autopilot park, and disturbs the rig once it has reversed for two metres. Returns how
/// many plans it took.
fn plans_after(lot: &Lot, disturb: impl Fn(&mut Car)) -> usize {
    let mut sim: ParkingSimulation = Test::on(lot, &[]).unwrap().sim().clone();
    sim.act(ParkingAction::Autopilot(true));
    let (mut reversed, mut starts) = (0.0, Vec::new());
    while sim.attempt.is_driving() && sim.attempt.ticks < 400 * TICK_RATE {
        sim.step(&Default::default(), &mut Vec::new());
        let (car, before) = (&mut sim.attempt.player.car, reversed);
        reversed -= car.speed.min(0.0) * DT;
        if before < 2.0 && reversed >= 2.0 {
            disturb(car);
        }
        starts.extend(
            sim.pilot
                .as_ref()
                .and_then(Autopilot::plan)
                .map(|it| it.start),
        );
        starts.dedup();
    }
    let judge = &sim.attempt.judge;
    assert!(reversed > 2.0 && judge.status == Parked && judge.contacts() == 0);
    assert!(judge.placing.offset.abs() < 0.1 && judge.placing.askew < 1.5);
    starts.len()
}

#[test]
fn feedback_alone_takes_out_a_small_disturbance_in_reverse() {
    for yard in [CAMPSITE, DOCK] {
        let nudge = |car: &mut Car| {
            car.pose = Pose::at(car.pose.to_world(DVec2::Y * 0.1), car.pose.yaw);
            car.hitch_angle += 1f64.to_radians();
        };
        assert_eq!(plans_after(&yard.generate(3), nudge), 1);
    }
}

#[test]
fn after_a_large_one_it_stops_and_plans_again() {
    let fold = |car: &mut Car| car.hitch_angle = 0.95f64.copysign(car.hitch_angle);
    let mut lot = CAMPSITE.generate(3);
    (lot.marks, lot.cars) = Default::default();
    assert_eq!(plans_after(&lot, fold), 2);
}

#[test]
fn it_parks_every_rig_of_the_library() {
    for model in Model::ALL
        .into_iter()
        .filter(|it| it.vehicle().trailer.is_some())
    {
        let mut lot = DOCK.generate(1);
        lot.set_vehicle(model.vehicle());
        lot.make_room();
        lot.start.y += 4.0;
        assert_eq!(plans_after(&lot, |_| {}), 1, "{model:?}");
    }
}
