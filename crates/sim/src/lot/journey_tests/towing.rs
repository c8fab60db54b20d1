//! Journeys with a trailer.

use super::referee::judge_steering;
use super::*;
use tiltyard_planner::Rolling;

/// A bay in the middle of 120 m of open ground.
fn field(vehicle: &Vehicle) -> Lot {
    let bay = Rect::new(Pose::default(), vehicle.overall_length() + 1.0, 3.5);
    Lot {
        start: Pose::new(-30.0, -15.0, 0.0).into(),
        target: Target {
            bay,
            ..Target::default()
        },
        boundary: oblong(-60.0, -60.0, 60.0, 60.0),
        ..Lot::default()
    }
}

#[test]
fn any_gates_are_crossed_in_order_with_or_without_a_speed() {
    for seed in 0..thoroughly(2, 18) {
        let (mut random, name) = (Random::new(seed, 1), format!("seed {seed}"));
        let vehicle = Model::TOWING[seed as usize % 3].vehicle();
        let mut gate = || {
            let [x, y, yaw] = [25.0, 25.0, PI].map(|most| random.between(-most, most));
            let gear = [Gear::Forward, Gear::Reverse, Gear::Either][random.index(3)];
            Gate::new(Pose::new(x, y, yaw), random.between(0.5, 8.0), gear)
        };
        let lot = Lot {
            via: vec![gate(), gate()],
            exit: vec![gate()],
            ..field(&vehicle)
        };
        let mut journey = journey(&lot, &vehicle);
        let rolling = (seed % 2 == 1).then_some(Rolling {
            speed: 1.4,
            steer_rate: 0.52,
            steer: 0.0,
        });
        journey.problem.rolling = rolling;
        let plan = journey.search().advance(u64::MAX).unwrap().expect(&name);
        judge(&lot, &vehicle, &plan, &name);
        assert_eq!(plan.speed(), rolling.map(|it| it.speed), "{name}");
        if let Some(rolling) = rolling {
            judge_steering(&vehicle, &plan, rolling, &name);
        }
    }
}

#[test]
fn the_wheels_of_both_units_keep_off_the_grass() {
    let vehicle = Model::Caravan.vehicle();
    let (mut lot, lawn) = (field(&vehicle), oblong(-20.0, -13.0, -12.0, -4.0));
    let is_on_lawn = |lot: &Lot| {
        let plan = judged(lot, &vehicle, "lawn");
        let gap = |step: u32| {
            vehicle.overall_gap(plan.stance_at(0.1 * f64::from(step)), &lawn, Height::Low)
        };
        (0..(10.0 * plan.length()) as u32).any(|step| gap(step) == 0.0)
    };
    assert!(is_on_lawn(&lot));
    lot.areas.push(Area {
        surface: Surface::Grass,
        points: lawn.clone(),
    });
    assert!(!is_on_lawn(&lot));
}
