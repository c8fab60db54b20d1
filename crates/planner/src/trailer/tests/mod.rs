//! Plans are judged from their poses alone, by numerical integration and by parry2d.

mod cases;

use crate::tests::{block, box_distance, distance, thoroughly};
use crate::*;
use cases::case;
use parry2d_f64::math::Vector;
use tiltyard_geometry::math::{atan, cos, sin, wrap_angle};
use tiltyard_geometry::polygon::edges;
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_vehicle::library::Model;
use tiltyard_vehicle::parts::Height;

/// Checks the model, the limits and the claimed clearance, at poses 5 cm apart.
#[track_caller]
fn judge(problem: &Problem, plan: &Plan, name: &str) {
    let (vehicle, trailer) = (problem.vehicle, problem.vehicle.trailer.unwrap());
    let (rows, yaws) = (plan.poses(), plan.trailer_yaws().unwrap());
    let angles = Vec::from_iter(
        rows.iter()
            .zip(&yaws)
            .map(|(row, yaw)| wrap_angle(row[2] - yaw)),
    );
    assert!((angles[0] - problem.hitch_angles[0]).abs() < 1e-9, "{name}");
    let fence = Obstacle::from(problem.boundary.clone());
    let mut least: f64 = 1.0;
    for (index, &[x, y, yaw, gear, k]) in rows.iter().enumerate() {
        let (pose, before) = (Pose::new(x, y, yaw), index.saturating_sub(1));
        let step = gear * glam::dvec2(x - rows[before][0], y - rows[before][1]).length();
        let middle = angles[before].midpoint(angles[index]);
        let turn = step * (sin(middle) - trailer.hitch * k * cos(middle)) / trailer.wheelbase;
        assert!(
            wrap_angle(yaws[index] - yaws[before] - turn).abs() < 1e-5,
            "{name}: slips at {index}"
        );
        assert!(angles[index].abs() <= trailer.max_angle + 1e-8, "{name}");
        assert!(k.abs() * vehicle.least_radius() <= 1.0 + 1e-12, "{name}");

        let hitch = Pose::at(pose.advanced(-trailer.hitch, 0.0).position(), yaws[index]);
        let axle = hitch.advanced(-trailer.wheelbase, 0.0);
        let near =
            Bounds::around(&[vehicle.body(pose), trailer.body(pose, angles[index])].concat())
                .padded(1.5);
        for Obstacle { polygon, height } in problem.obstacles.iter().chain([&fence]) {
            let (middle, length) = match height {
                Height::Low => (0.0, 0.5),
                _ => (trailer.length / 2.0 - trailer.rear_overhang, trailer.length),
            };
            for edge in edges(polygon).filter(|&(from, to)| near.overlaps_box_of(from, to)) {
                let towed =
                    box_distance(axle, middle, Vector::new(length, trailer.width) / 2.0, edge);
                least = least
                    .min(towed)
                    .min(distance(&vehicle, pose, edge, *height));
            }
        }
    }
    if let Some(rolling) = problem.rolling {
        judge_steering(&rows, vehicle.wheelbase, rolling, name);
    }
    let claimed = plan.clearance.min(1.0);
    assert!(
        least > 0.0 && (claimed - 5e-4..claimed + 0.04).contains(&least),
        "{name}: claims {claimed}, has {least}"
    );
}

#[track_caller]
fn judge_steering(rows: &[[f64; 5]], wheelbase: f64, rolling: Rolling, name: &str) {
    let mut steer = rolling.steer;
    for pair in rows.windows(2) {
        let ([x, y, _, gear, _], [to_x, to_y, _, next_gear, k]) = (pair[0], pair[1]);
        let turn = (atan(k * wheelbase) - steer).abs();
        let seconds = glam::dvec2(to_x - x, to_y - y).length() / rolling.speed;
        assert!(
            gear != next_gear || turn <= rolling.steer_rate * seconds,
            "{name}: {pair:?}"
        );
        steer = atan(k * wheelbase);
    }
}

/// The plan, which must be sound and end at the goal.
#[track_caller]
fn judged(problem: &Problem, name: &str) -> Plan {
    let plan = solve(problem.clone()).unwrap_or_else(|reason| panic!("{name}: {reason}"));
    judge(problem, &plan, name);
    let (end, angle) = (plan.end(), plan.hitch_angle_at(f64::INFINITY));
    assert!(
        end.position().distance(problem.goal.position()) < 0.01,
        "{name}"
    );
    assert!(
        wrap_angle(end.yaw - problem.goal.yaw).abs() < 0.002,
        "{name}"
    );
    assert!((angle - problem.hitch_angles[1]).abs() < 0.002, "{name}");
    plan
}

#[test]
fn cases_built_round_a_known_drive_are_solved_about_as_well_as_by_that_drive() {
    let (mut lengths, mut gear_changes) = ([0.0; 2], [0; 2]);
    for seed in 0..thoroughly(12, 360) {
        let seed = 7 * seed;
        let known = case(seed);
        let plan = judged(&known.problem, &format!("{:?} {seed}", known.kind));
        lengths = [lengths[0] + plan.length(), lengths[1] + known.length];
        gear_changes = [
            gear_changes[0] + plan.gear_changes(),
            gear_changes[1] + known.gear_changes,
        ];
    }
    assert!(lengths[0] < lengths[1], "{lengths:?}");
    assert!(
        5 * gear_changes[0] <= 6 * gear_changes[1],
        "{gear_changes:?}"
    );
}

/// To the origin, with a margin of 10 cm.
fn towing(model: Model, start: Pose, obstacles: Vec<Vec<glam::DVec2>>) -> Problem {
    Problem {
        vehicle: model.vehicle(),
        ..crate::tests::problem(start, obstacles, 0.1)
    }
}

#[test]
fn the_margin_is_kept_and_some_lock_is_left_for_corrections() {
    for seed in 0..thoroughly(4, 48) {
        let mut problem = case(1000 + 36 * (seed / 4) + seed % 4 + 12 * (seed % 3) + 8).problem;
        problem.margin = 0.2;
        let plan = judged(&problem, &format!("seed {seed}"));
        let radius = problem.vehicle.least_radius();
        assert_eq!(plan.margin, 0.2, "seed {seed}");
        assert!(plan.moves.len() <= 14, "seed {seed}: {:?}", plan.moves);
        for step in plan.moves.iter().filter(|it| it.length < 0.0) {
            assert!(step.curvature.abs() * radius < 0.9, "seed {seed}: {step:?}");
        }
    }
}

#[test]
fn steered_on_the_move_the_wheel_turns_no_faster_than_it_may() {
    for seed in 0..thoroughly(4, 72) {
        let mut problem = case(11 * seed).problem;
        let plain = solve(problem.clone()).unwrap().length();
        problem.rolling = Some(Rolling {
            speed: 1.4,
            steer_rate: 0.52,
            steer: [0.0, 0.2][seed as usize % 2],
        });
        let plan = judged(&problem, &format!("seed {seed}"));
        assert_eq!(plan.speed(), Some(1.4));
        assert!(
            plan.length() < 1.25 * plain,
            "seed {seed}: {} for {plain}",
            plan.length()
        );
    }
}

#[test]
fn slices_change_nothing_and_neither_does_a_far_origin() {
    let problem = case(12).problem;
    let (whole, mut search) = (solve(problem.clone()), Search::new(problem.clone()));
    let mut spent = 0;
    let sliced = loop {
        let answer = search.advance(5000);
        let slice = search.counter.spent() - std::mem::replace(&mut spent, search.counter.spent());
        assert!(slice < SLICE, "{slice} units without a pause");
        if let Some(answer) = answer {
            break answer;
        }
    };
    assert_eq!(sliced, whole);

    let mut far = problem;
    let shift = glam::dvec2(4e6, -5e5);
    let points = far.obstacles.iter_mut().flat_map(|it| &mut it.polygon);
    points.chain(&mut far.boundary).for_each(|it| *it += shift);
    [far.start, far.goal] = [far.start, far.goal].map(|it| Pose::at(it.position() + shift, it.yaw));
    assert!((judged(&far, "far").length() - whole.unwrap().length()).abs() < 0.5);
}

#[test]
fn it_says_why_there_is_no_plan() {
    let start = Pose::new(30.0, 0.0, 0.0);
    let answer = |obstacles| solve(towing(Model::Caravan, start, obstacles));
    // Each post stands inside the trailer, clear of the car.
    assert_eq!(
        answer(vec![block(25.0, 0.0, 0.1, 0.1)]),
        Err(NoPlan::StartBlocked)
    );
    assert_eq!(
        answer(vec![block(-5.0, 0.0, 0.1, 0.1)]),
        Err(NoPlan::GoalBlocked)
    );
    // The car would pass between these, and the caravan would not.
    let mut narrow = towing(
        Model::Caravan,
        start,
        vec![block(12.0, 2.1, 1.0, 2.0), block(12.0, -2.1, 1.0, 2.0)],
    );
    narrow.boundary = block(13.0, 0.0, 44.0, 4.0);
    assert_eq!(solve(narrow.clone()), Err(NoPlan::NotFound));
    narrow.vehicle.trailer = None;
    assert!(solve(narrow).is_ok());

    for angle in [1.2, f64::NAN] {
        let mut folded = towing(Model::Caravan, start, Vec::new());
        folded.hitch_angles[1] = angle;
        let (part, most) = (Part::Goal, 1.1);
        assert_eq!(
            solve(folded),
            Err(NoPlan::Invalid(ProblemError::Jackknifed { part, most }))
        );
    }
}

#[test]
fn in_the_open_a_straight_is_one_move_and_a_long_way_is_driven_forwards() {
    let plan = |model, start| judged(&towing(model, start, Vec::new()), &format!("{start:?}"));
    assert_eq!(plan(Model::Caravan, Pose::default()).moves, []);
    for x in [-15.0, 15.0, 2.0] {
        let moves = plan(Model::BoxTrailer, Pose::new(x, 0.0, 0.0)).moves;
        assert!(
            matches!(moves[..], [only] if only.curvature == 0.0),
            "{moves:?}"
        );
    }
    for (model, start) in [
        (Model::BoxTrailer, Pose::new(150.0, 20.0, 0.0)),
        (Model::Wb62, Pose::new(-400.0, 300.0, 2.0)),
    ] {
        let moves = plan(model, start).moves;
        let reversed: f64 = moves.iter().map(|it| (-it.length).max(0.0)).sum();
        assert!(reversed < 40.0 && moves.len() < 12, "{moves:?}");
    }
    // To shift sideways by a hand's breadth takes a shunt.
    assert!(plan(Model::Caravan, Pose::new(0.0, 0.1, 0.0)).gear_changes() <= 2);
}

#[test]
fn the_tail_may_hang_over_a_low_kerb_that_the_wheels_keep_off() {
    let mut problem = towing(
        Model::Caravan,
        Pose::new(18.0, 5.0, 0.0),
        vec![block(-6.5, 0.0, 0.2, 30.0)],
    );
    assert_eq!(solve(problem.clone()), Err(NoPlan::GoalBlocked));
    problem.obstacles.push(block(6.0, 3.0, 4.0, 0.1).into());
    problem
        .obstacles
        .iter_mut()
        .for_each(|it| it.height = Height::Low);
    assert_eq!(judged(&problem, "kerbs").margin, 0.1);
}
