//! Journeys through gates, on generated plots and yards.

mod plots;
mod referee;
mod towing;

use super::*;
use plots::*;
use referee::{judge, judge_steering, times_over};
use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::random::Random;
use tiltyard_planner::{Change, Diagnosis, Journey, NoPlan, Plan, Remedy, Rolling, SLICE};
use tiltyard_vehicle::library::Model;

fn thoroughly(quick: u32, thorough: u32) -> u32 {
    std::env::var("TILTYARD_THOROUGH").map_or(quick, |_| thorough)
}

fn journey(lot: &Lot, vehicle: &Vehicle) -> Journey {
    lot.check().unwrap();
    lot.journey(vehicle, lot.start, 0.1, Vec::new())
}

fn answer(lot: &Lot, vehicle: &Vehicle) -> Result<Plan, NoPlan> {
    journey(lot, vehicle).search().advance(u64::MAX).unwrap()
}

#[track_caller]
fn judged(lot: &Lot, vehicle: &Vehicle, name: &str) -> Plan {
    let plan = answer(lot, vehicle).expect(name);
    judge(lot, vehicle, &plan, name);
    plan
}

fn diagnosis(lot: &Lot, vehicle: &Vehicle) -> Diagnosis {
    let mut search = journey(lot, vehicle).diagnose();
    search.advance(u64::MAX).flatten().unwrap()
}

fn enters_and_leaves_forwards(vehicle: &Vehicle, seeds: u32) {
    for seed in 0..seeds {
        let lot = forwards(random_plot(vehicle, seed), vehicle);
        let (gate, name) = (lot.via[0], format!("{} m, seed {seed}", vehicle.length));
        let opening = lot.obstacles[0].points[0].x.abs() * 2.0 - WALL;
        assert!(gate.pose().position().length() <= WALL, "{name}: {gate:?}");
        assert!((gate.yaw - FRAC_PI_2).abs() < 0.02, "{name}: {gate:?}");
        assert!((gate.width - opening).abs() < 0.02, "{name}: {gate:?}");
        let plan = judged(&lot, vehicle, &name);
        assert_eq!(times_over(&gate, &plan), 2, "{name}");
        assert_eq!(plan.margin, 0.1, "{name}");
        assert!(plan.gear_changes() <= 14, "{name}: {:?}", plan.moves);
    }
}

#[test]
fn a_car_enters_and_leaves_house_plots_forwards() {
    enters_and_leaves_forwards(&car(), thoroughly(8, 150));
}

#[test]
fn the_gate_out_may_lie_a_little_to_either_side_of_the_gate_in() {
    for (seed, apart) in (0..).zip([-0.9, -0.5, -0.2, 0.2, 0.5, 0.9]) {
        let mut lot = forwards(random_plot(&car(), seed), &car());
        lot.exit[0].y += apart;
        judged(&lot, &car(), &format!("{apart} m apart"));
    }
}

#[test]
fn a_bus_and_a_refuse_truck_enter_and_leave_yards_forwards() {
    for vehicle in [bus(), refuse_truck()] {
        enters_and_leaves_forwards(&vehicle, thoroughly(3, 50));
    }
}

#[test]
fn a_surveyed_plot_of_thousands_of_thin_pieces_is_planned() {
    for seed in 0..thoroughly(1, 10) {
        let lot = surveyed(&shattered(random_plot(&car(), seed)), f64::from(seed) + 0.7);
        assert!(lot.obstacles.len() > 1000);
        let lot = forwards(lot, &car());
        let middle = surveyed(&Lot::default(), 0.0).start.position();
        assert!(lot.via[0].pose().position().distance(middle) < WALL);
        let plan = judged(&lot, &car(), &format!("seed {seed}"));
        assert_eq!(times_over(&lot.via[0], &plan), 2);
    }
}

#[test]
fn gates_in_open_ground_are_crossed_in_order_and_in_gear() {
    for seed in 0..thoroughly(10, 200) {
        let mut random = Random::new(seed, 0);
        let mut gates = |most: usize| {
            let count = random.index(most + 1);
            let gate = |_| {
                let [x, y, yaw] = [20.0, 20.0, PI].map(|most| random.between(-most, most));
                let gear = [Gear::Forward, Gear::Reverse, Gear::Either][random.index(3)];
                Gate::new(Pose::new(x, y, yaw), random.between(0.1, 8.0), gear)
            };
            (0..count).map(gate).collect()
        };
        let lot = Lot {
            via: gates(3),
            exit: gates(2),
            boundary: match seed % 2 {
                0 => oblong(-27.0, -27.0, 27.0, 27.0),
                _ => Vec::new(),
            },
            obstacles: Vec::new(),
            ..plot(&car(), [-5.0, 5.0, 15.0], 3.0)
        };
        judged(&lot, &car(), &format!("seed {seed}"));
    }
}

#[test]
fn the_way_in_is_chosen_for_the_way_out() {
    // A drive with no room to turn. Nose first is much the easier way in.
    let mut lot = plot(&car(), [-1.6, 1.6, 12.0], 2.8);
    assert_eq!(judged(&lot, &car(), "in").gear_changes(), 0);
    lot.exit = vec![Gate::new(
        Pose::new(0.0, 0.0, -FRAC_PI_2),
        2.8,
        Gear::Forward,
    )];
    let plan = judged(&lot, &car(), "in and out");
    assert!(plan.parked().yaw < 0.0);
    assert!(
        plan.moves[plan.way_out.unwrap()..]
            .iter()
            .all(|it| it.length > 0.0)
    );
}

#[test]
fn turning_in_the_road_is_not_entering_and_leaving_forwards() {
    let lot = forwards(plot(&car(), [-1.3, 1.3, 12.0], 2.4), &car());
    assert_eq!(answer(&lot, &car()), Err(NoPlan::NotFound));
    let found = diagnosis(&lot, &car());
    assert!(found.remedy.is_none() && found.point.y > -WALL, "{found:?}");
}

#[test]
fn the_boundary_holds_the_whole_vehicle() {
    let mut lot = plot(&car(), [-5.0, 5.0, 15.0], 3.0);
    lot.obstacles.clear();
    let straight = judged(&lot, &car(), "open").length();
    // A notch in it lies across the straight way.
    let notch = [(-18.0, 4.0), (3.0, 4.0), (3.0, 3.0), (-18.0, 3.0)].map(DVec2::from);
    lot.boundary = [oblong(-18.0, -9.0, 18.0, 16.0), notch.to_vec()].concat();
    assert!(judged(&lot, &car(), "notched").length() > straight + 1.0);
    lot.start.y = -8.5;
    assert_eq!(answer(&lot, &car()), Err(NoPlan::StartBlocked));
    (lot.start.y, lot.target.bay.y) = (-6.0, 30.0);
    assert_eq!(answer(&lot, &car()), Err(NoPlan::GoalBlocked));
}

#[test]
fn a_journey_is_the_same_however_it_is_sliced() {
    let lot = forwards(plot(&car(), [-7.0, 4.0, 16.0], 3.0), &car());
    let mut search = journey(&lot, &car()).search();
    let sliced = std::iter::repeat_with(|| search.advance(SLICE / 7))
        .flatten()
        .next();
    assert_eq!(sliced, Some(answer(&lot, &car())));
}

#[test]
fn gates_that_are_behind_are_not_crossed_again() {
    let mut lot = forwards(plot(&car(), [-7.0, 4.0, 16.0], 3.0), &car());
    lot.start.y = 2.0;
    let rest = Journey {
        crossed: 1,
        ..journey(&lot, &car())
    };
    let plan = rest.search().advance(u64::MAX).unwrap().unwrap();
    assert_eq!(times_over(&lot.via.remove(0), &plan), 1);
    judge(&lot, &car(), &plan, "the rest");
}

#[test]
fn a_narrow_opening_is_diagnosed_and_the_remedy_makes_a_way() {
    let vehicles = [refuse_truck(), bus(), car()];
    for seed in 0..thoroughly(2, 12) {
        let vehicle = vehicles[seed as usize % 3];
        let (length, lacking) = (vehicle.length, 0.18 + 0.04 * f64::from(seed));
        let sizes = [-1.5 * length, length, 3.5 * length];
        let narrow = plot(&vehicle, sizes, vehicle.full_width() - lacking);
        let mut lot = forwards(narrow, &vehicle);
        let Some(Remedy {
            change: Change::WidenGap { between },
            by,
            ..
        }) = diagnosis(&lot, &vehicle).remedy
        else {
            panic!("seed {seed}: no gap is named");
        };
        assert!(
            (lacking..lacking + 0.1).contains(&by),
            "seed {seed}: {by} for {lacking}"
        );
        assert!(between.iter().all(|it| it.y.abs() <= WALL), "{between:?}");
        let post = if between[0].x < 0.0 { 0 } else { 5 };
        lot.obstacles[0].points[post].x += by.copysign(between[0].x);
        judged(&lot, &vehicle, &format!("seed {seed}, widened"));
    }
}

#[test]
fn a_yard_too_small_to_turn_in_is_diagnosed() {
    let half = car().length / 2.0;
    let mut lot = forwards(plot(&car(), [-half, half, 14.0], 3.0), &car());
    let remedy = diagnosis(&lot, &car()).remedy.unwrap();
    let Change::MoveBack { point, direction } = remedy.change else {
        panic!("{remedy:?}");
    };
    assert!(direction.x * point.x.signum() > 0.99, "{remedy:?}");
    let diagonal = DVec2::new(car().length, car().width).length();
    assert!(remedy.by > diagonal - (2.0 * half - WALL));
    let side = if point.x < 0.0 { 1..3 } else { 3..5 };
    (lot.obstacles[0].points[side].iter_mut()).for_each(|it| it.x += remedy.by * point.x.signum());
    judged(&lot, &car(), "moved back");
}

#[test]
fn with_no_room_in_the_bay_the_bay_is_pointed_out() {
    let lot = builtin::generate("driveway", 1, &car(), false);
    let truck = Vehicle {
        length: 10.5,
        width: 2.5,
        wheelbase: 4.2,
        rear_overhang: 4.0,
        ..car()
    };
    assert_eq!(answer(&lot, &truck), Err(NoPlan::GoalBlocked));
    let found = diagnosis(&lot, &truck);
    assert_eq!(found.pose, lot.goals(&truck)[0]);
    // The garage's front wall is at 17.6.
    assert!((found.point.y - 17.6).abs() < 0.01, "{found:?}");
}

#[test]
fn a_wall_with_no_opening_is_pointed_out() {
    let lot = plot(&car(), [-7.0, 4.0, 16.0], 0.0);
    assert_eq!(answer(&lot, &car()), Err(NoPlan::NotFound));
    let found = diagnosis(&lot, &car());
    assert!(
        found.remedy.is_none() && found.point.length() <= WALL,
        "{found:?}"
    );
}
#[test]
fn the_entrance_is_found_from_anywhere_in_the_road() {
    for seed in 0..thoroughly(40, 1000) {
        let mut random = Random::new(seed, 1);
        let opening = random.between(1.7, 5.5);
        let mut lot = plot(&car(), [-9.0, 6.0, 18.0], opening);
        let [x, y, yaw] = [12.0, 0.5, PI].map(|most| random.between(-most, most));
        lot.start = Pose::new(x, y - 4.2, yaw).into();
        let [gate, _] = lot.forwards_gates(&car());
        let is_across = gate.pose().position().length() <= WALL
            && (gate.yaw - FRAC_PI_2).abs() < 0.02
            && (gate.width - opening).abs() < 0.02;
        assert!(is_across, "seed {seed}: {gate:?} from {:?}", lot.start);
    }
}

#[test]
fn a_start_in_the_entrance_gets_its_gate_just_ahead() {
    let mut lot = plot(&car(), [-9.0, 6.0, 18.0], 3.0);
    lot.start.y = 0.5;
    let [gate, _] = lot.forwards_gates(&car());
    assert!((0.5..1.5).contains(&gate.y), "{gate:?}");
    judged(&forwards(lot, &car()), &car(), "in the entrance");
}

#[test]
fn the_driveway_is_entered_and_left_between_its_pillars() {
    let lot = forwards(builtin::generate("driveway", 1, &car(), false), &car());
    let gate = lot.via[0];
    assert!(
        (gate.x - 16.95).abs() < 0.01 && gate.y.abs() < 0.3,
        "{gate:?}"
    );
    assert_eq!(times_over(&gate, &judged(&lot, &car(), "driveway")), 2);
}

#[test]
fn a_vehicle_with_a_trailer_enters_and_leaves_forwards() {
    for seed in 0..thoroughly(2, 30) {
        let vehicle = Model::TOWING[seed as usize % 3].vehicle();
        let trailer = vehicle.trailer.unwrap();
        let whole = Vehicle {
            length: vehicle.reach() + trailer.hitch + trailer.wheelbase + trailer.rear_overhang,
            width: 1.3 * trailer.width.max(vehicle.full_width()),
            ..vehicle.folded()
        };
        let mut lot = random_plot(&whole, seed);
        lot.target.facing = Facing::Either;
        let (lot, name) = (forwards(lot, &vehicle), format!("seed {seed}"));
        let plan = judged(&lot, &vehicle, &name);
        assert_eq!(times_over(&lot.via[0], &plan), 2, "{name}");
    }
}

#[test]
fn whole_journeys_are_steered_on_the_move() {
    let vehicles = [car(), refuse_truck(), car(), bus()];
    for seed in 0..thoroughly(4, 60) {
        let vehicle = vehicles[seed as usize % 4];
        let lot = forwards(surveyed(&random_plot(&vehicle, seed), 1.0), &vehicle);
        let rolling = Rolling {
            speed: [1.4, 0.7, 2.8][seed as usize % 3],
            steer_rate: 30f64.to_radians(),
            steer: [0.0, 0.3][seed as usize % 5 / 4],
        };
        let (mut journey, name) = (journey(&lot, &vehicle), format!("seed {seed}"));
        journey.problem.rolling = Some(rolling);
        let plan = journey.search().advance(u64::MAX).unwrap().expect(&name);
        judge(&lot, &vehicle, &plan, &name);
        judge_steering(&vehicle, &plan, rolling, &name);
        assert_eq!(
            (plan.speed(), times_over(&lot.via[0], &plan)),
            (Some(rolling.speed), 2)
        );
    }
}
