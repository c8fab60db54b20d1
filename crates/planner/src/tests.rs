//! Plans are judged by parry2d, which shares no code with the planner.

use super::reeds_shepp::each_word;
use super::sweep::{LocalEdge, MarginSweep};
use super::*;
use crate::tpcap::{self, VEHICLE};
use glam::DVec2;
use parry2d_f64::math::Vector;
use parry2d_f64::query::{PointQuery, Ray, RayCast};
use parry2d_f64::shape::{Cuboid, Segment};
use std::f64::consts::PI;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{atan, direction, wrap_angle};
use tiltyard_geometry::polygon::{Bounds, contains, edges, rectangle};
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::classes::Class;
use tiltyard_vehicle::parts::Height;

fn data(name: &str) -> Option<String> {
    let workspace = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = std::env::var("TILTYARD_DATA").unwrap_or("../shared/data".into());
    let text = std::fs::read_to_string(workspace.join(&folder).join(name));
    text.inspect_err(|_| eprintln!("skipped: there is no {folder}/{name}"))
        .ok()
}

pub(crate) fn thoroughly(quick: u32, thorough: u32) -> u32 {
    if std::env::var("TILTYARD_THOROUGH").is_ok() {
        thorough
    } else {
        quick
    }
}

/// From a segment to what of the car can meet it; 0 if they meet.
pub(crate) fn distance(vehicle: &Vehicle, pose: Pose, edge: (DVec2, DVec2), height: Height) -> f64 {
    let to_box =
        |middle, length, width| box_distance(pose, middle, Vector::new(length, width) / 2.0, edge);
    let body = || to_box(vehicle.centre_offset(), vehicle.length, vehicle.width);
    match (height, vehicle.mirrors) {
        (Height::Low, _) => to_box(
            vehicle.wheelbase / 2.0,
            vehicle.wheelbase + 0.5,
            vehicle.width,
        ),
        (Height::Tall, Some(mirrors)) => body().min(to_box(mirrors.at, 0.1, mirrors.width)),
        _ => body(),
    }
}

pub(crate) fn box_distance(
    pose: Pose,
    middle: f64,
    half: Vector,
    (from, to): (DVec2, DVec2),
) -> f64 {
    let seen = |point: DVec2| {
        let local = pose.to_local(point);
        Vector::new(local.x - middle, local.y)
    };
    let (body, segment) = (Cuboid::new(half), Segment::new(seen(from), seen(to)));
    if body.intersects_local_ray(&Ray::new(segment.a, segment.b - segment.a), 1.0) {
        return 0.0;
    }
    let corners = body.local_aabb().vertices();
    (corners
        .iter()
        .map(|&corner| segment.distance_to_local_point(corner, true)))
    .chain([segment.a, segment.b].map(|end| body.distance_to_local_point(end, true)))
    .fold(f64::INFINITY, f64::min)
}

/// The least distance to an obstacle, up to 1 m, from poses `spacing` apart and at every joint.
fn sampled_clearance(problem: &Problem, plan: &Plan, spacing: f64) -> f64 {
    let mut least: f64 = 1.0;
    let mut before = 0.0;
    for step in &plan.moves {
        let count = (step.length.abs() / spacing).ceil();
        for index in 0..=count as u32 {
            let pose = plan.pose_at(before + step.length.abs() * f64::from(index) / count);
            let area = Bounds::around(&problem.vehicle.body(pose)).padded(least + 0.5);
            for Obstacle { polygon, height } in &problem.obstacles {
                if area.overlaps(Bounds::around(polygon)) {
                    let gaps =
                        edges(polygon).map(|edge| distance(&problem.vehicle, pose, edge, *height));
                    least = gaps.fold(least, f64::min);
                }
            }
        }
        before += step.length.abs();
    }
    least
}

#[track_caller]
fn judged(problem: &Problem, name: &str) -> Plan {
    let plan = solve(problem.clone()).unwrap_or_else(|reason| panic!("{name}: {reason}"));
    let end = plan.end();
    assert!(
        end.position().distance(problem.goal.position()) < 1e-5,
        "{name}"
    );
    assert!(
        wrap_angle(end.yaw - problem.goal.yaw).abs() < 1e-6,
        "{name}"
    );
    let sharpest = 1.0 / problem.vehicle.least_radius() + 1e-12;
    assert!(
        plan.moves.iter().all(|m| m.curvature.abs() <= sharpest),
        "{name}"
    );
    let (sampled, claimed) = (
        sampled_clearance(problem, &plan, 0.01),
        plan.clearance.min(1.0),
    );
    assert!(
        claimed > 0.0 && (claimed - 1e-5..claimed + 0.015).contains(&sampled),
        "{name}: claims {claimed}, has {sampled}"
    );
    plan
}

pub(crate) fn block(x: f64, y: f64, length: f64, width: f64) -> Vec<DVec2> {
    rectangle(Pose::new(x, y, 0.0), length, width).to_vec()
}

pub(crate) fn problem(start: Pose, obstacles: Vec<Vec<DVec2>>, margin: f64) -> Problem {
    Problem {
        vehicle: VEHICLE,
        start,
        goal: Pose::default(),
        hitch_angles: [0.0; 2],
        obstacles: obstacles.into_iter().map(Obstacle::from).collect(),
        margin,
        boundary: Vec::new(),
        closed: None,
        rolling: None,
    }
}

/// A space at the roadside that is `spare` metres longer than the car.
fn roadside(spare: f64, margin: f64) -> Problem {
    let (middle, half) = (VEHICLE.centre_offset(), (VEHICLE.length + spare) / 2.0);
    let kerb = vec![DVec2::new(-30.0, -1.4), DVec2::new(30.0, -1.4)];
    let cars = [-1.0, 1.0].map(|end| block(middle + end * (half + 2.0), 0.0, 4.0, 1.9));
    problem(
        Pose::new(-6.0, 3.0, 0.0),
        [&cars[..], &[kerb]].concat(),
        margin,
    )
}

fn mapped(problem: &Problem, change: impl Fn(Pose) -> Pose) -> Problem {
    let mut changed = problem.clone();
    (changed.start, changed.goal) = (change(problem.start), change(problem.goal));
    for point in changed.obstacles.iter_mut().flat_map(|it| &mut it.polygon) {
        *point = change(Pose::at(*point, 0.0)).position();
    }
    changed
}

#[test]
fn every_reeds_shepp_word_ends_at_the_goal() {
    let mut random = Random::new(1, 0);
    for _ in 0..2000 {
        let mut pose = || {
            Pose::new(
                random.between(-6.0, 6.0),
                random.between(-6.0, 6.0),
                random.between(-9.0, 9.0),
            )
        };
        let (from, to, mut count) = (pose(), pose(), 0);
        each_word(from, to, 2.0, f64::INFINITY, |word, _| {
            let end = plan::end_of(from, word);
            assert!(end.position().distance(to.position()) < 1e-7);
            assert!(wrap_angle(end.yaw - to.yaw).abs() < 1e-7);
            count += 1;
            f64::INFINITY
        });
        assert!(count >= 4);
    }
}

#[test]
fn the_shortest_reeds_shepp_word_matches_the_reference() {
    let Some(text) = data("reeds_shepp.csv") else {
        return;
    };
    for (index, line) in text.lines().skip(1).enumerate() {
        let row: Vec<f64> = line.split(',').map(|it| it.parse().unwrap()).collect();
        let [from, to] = [0, 3].map(|at| Pose::new(row[at], row[at + 1], row[at + 2]));
        let mut shortest = f64::INFINITY;
        each_word(from, to, row[6], f64::INFINITY, |_, length| {
            shortest = shortest.min(length);
            shortest
        });
        let tolerance = if index < 1500 { 1e-6 } else { 1e-3 };
        assert!((shortest - row[7]).abs() < tolerance, "{line}: {shortest}");
    }
}

#[test]
fn a_sweep_stops_where_the_margin_is_first_reached() {
    let mut random = Random::new(2, 0);
    let mut contacts = 0;
    for _ in 0..thoroughly(6000, 300_000) {
        let from = DVec2::new(random.between(-3.0, 6.0), random.between(-3.0, 3.0));
        let length = [0.0, 0.3, 3.0, 30.0][random.index(4)];
        let along = direction([0.0, PI / 2.0, random.between(-PI, PI)][random.index(3)]);
        let (to, margin) = (from + along * length, [6e-4, 0.1, 0.5][random.index(3)]);
        let curvature: f64 = [0.0, 0.33, -0.33, 1.5][random.index(4)];
        let step = Move::new(
            random.between(-2.0, 2.0) / (3.0 * curvature).max(1.0),
            curvature,
        );
        let gap = |driven: f64| {
            distance(
                &VEHICLE,
                Pose::default().advanced(driven * step.gear(), curvature),
                (from, to),
                Height::Tall,
            )
        };
        if gap(0.0) <= margin {
            continue;
        }
        let edge = LocalEdge {
            from,
            to,
            height: Height::Tall,
            margin,
            guards_end: true,
        };
        let contact =
            MarginSweep::new(&VEHICLE.parts(), step, margin).contact(&[edge], false, &mut 0);
        if let Some(driven) = contact {
            assert!((gap(driven) - margin).abs() < 1e-6, "{from} {to} {step:?}");
            contacts += 1;
        }
        let free = contact.unwrap_or(step.length.abs());
        let clear = (0..=100).all(|share| gap(free * f64::from(share) / 100.0) > margin - 1e-6);
        assert!(clear, "{from} {to} {step:?}");
    }
    assert!(contacts > 400);
}

#[test]
fn the_tpcap_cases_are_solved_with_short_and_simple_paths() {
    for variant in 0..thoroughly(1, 4) {
        let (mut length, mut changes) = (0.0, 0);
        for number in 1..=20 {
            let Some(text) = data(&format!("tpcap/Case{number}.csv")) else {
                return;
            };
            let case = tpcap::read(&text).unwrap();
            let plain = Problem {
                goal: case.goal,
                ..problem(case.start, case.obstacles, 0.0)
            };
            let changed = match variant {
                0 => plain,
                1 => mapped(&plain, |it| Pose::new(it.x, -it.y, -it.yaw)),
                2 => mapped(&plain, |it| {
                    Pose::at(direction(1.0).rotate(it.position()), it.yaw + 1.0)
                }),
                _ => Problem {
                    start: plain.goal,
                    goal: plain.start,
                    ..plain
                },
            };
            let plan = judged(&changed, &format!("case {number}, variant {variant}"));
            if number == 7 {
                assert!(plan.gear_changes() <= 12);
            } else {
                length += plan.length();
                changes += plan.gear_changes();
            }
        }
        assert!(
            length <= 372.0 && changes <= 24,
            "{length} m, {changes} changes"
        );
    }
}

/// Obstacles of every shape are packed round a random drive, so a path is known to exist.
fn around_a_drive(seed: u32) -> (Problem, Plan) {
    let mut random = Random::new(seed, 3);
    let vehicle = Class::ALL[random.index(4)].vehicle();
    let vehicle = vehicle.with_mirrors(vehicle.width + random.between(0.0, 0.8));
    let start = Pose::new(0.0, 0.0, random.between(-7.0, 7.0));
    let step = |_| {
        let length = random.between(1.5, 7.0) * if random.chance(0.3) { -1.0 } else { 1.0 };
        Move::new(length, random.between(-1.0, 1.0) / vehicle.least_radius())
    };
    let moves = (0..5).map(step).collect();
    let drive = Plan {
        start,
        moves,
        ..Plan::default()
    };
    let margin = [0.0, 0.1][random.index(2)];
    let mut problem = Problem {
        vehicle,
        goal: drive.end(),
        ..problem(start, Vec::new(), margin)
    };
    let poses: Vec<Pose> = (0..=350)
        .map(|it| drive.pose_at(0.1 * f64::from(it)))
        .collect();
    for _ in 0..150 {
        let centre = poses[random.index(250)].position()
            + direction(random.between(-PI, PI)) * random.between(1.0, 7.0);
        let (count, winding) = (1 + random.index(7), [1.0, -1.0][random.index(2)]);
        let vertex = |index| centre + direction(winding * index as f64) * random.between(0.1, 1.6);
        let mut polygon: Vec<DVec2> = (0..count).map(vertex).collect();
        polygon.extend(random.chance(0.3).then_some(polygon[0]));
        let height = [Height::Low, Height::Medium, Height::Tall][random.index(3)];
        let keeps_off = |pose: &Pose| {
            pose.position().distance(centre) > 7.0
                || edges(&polygon)
                    .all(|edge| distance(&vehicle, *pose, edge, height) > margin + 0.2)
        };
        if poses.iter().all(keeps_off) && !contains(&polygon, start.position()) {
            problem.obstacles.push(Obstacle { polygon, height });
        }
    }
    (problem, drive)
}

#[test]
fn a_way_that_is_known_to_exist_is_found_and_keeps_its_margin() {
    let (mut planned, mut driven) = (0.0, 0.0);
    for seed in 0..thoroughly(20, 500) {
        let (problem, drive) = around_a_drive(seed);
        let plan = judged(&problem, &format!("seed {seed}"));
        assert!(plan.clearance >= problem.margin, "seed {seed}");
        planned += cost::of_path(&plan.moves);
        driven += cost::of_path(&drive.moves);
    }
    assert!(planned < 0.9 * driven, "{planned} for {driven}");
}

#[test]
fn far_from_the_origin_the_plan_is_the_same() {
    let near = roadside(1.6, 0.1);
    let far = mapped(&near, |it| Pose::new(it.x + 4.5e9, it.y - 8e9, it.yaw));
    assert!((judged(&near, "near").length() - judged(&far, "far").length()).abs() < 0.01);
}

#[test]
fn poses_are_close_together_and_mark_each_change_of_gear() {
    let plan = judged(&roadside(1.4, 0.1), "roadside");
    let poses = plan.poses();
    for pair in poses.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|row| Pose::new(row[0], row[1], row[2]));
        let chord = from.position().distance(to.position());
        let reached = from.advanced(chord * pair[1][3], pair[1][4]);
        assert!(chord <= 0.05 && reached.position().distance(to.position()) < 1e-5);
    }
    let changes = poses.windows(2).filter(|pair| pair[0][3] != pair[1][3]);
    assert_eq!(changes.count(), plan.gear_changes());
    let tightest = plan.tightest.unwrap();
    assert!((tightest.on_car.distance(tightest.on_obstacle) - plan.clearance).abs() < 1e-9);
    let there = distance(
        &VEHICLE,
        tightest.pose,
        (tightest.on_obstacle, tightest.on_obstacle),
        Height::Tall,
    );
    assert!((there - plan.clearance).abs() < 1e-6);
}

#[test]
fn a_bay_is_entered_in_few_moves_and_straight() {
    let sides = [-1.0, 1.0].map(|side| block(1.4, side * 6.3, 5.0, 10.0));
    let walls = [block(-1.5, 0.0, 0.2, 30.0), block(10.0, 0.0, 0.2, 30.0)];
    let plan = judged(
        &problem(Pose::new(7.0, -9.0, PI / 2.0), [sides, walls].concat(), 0.1),
        "bay",
    );
    assert!(
        plan.gear_changes() == 1 && plan.moves.len() <= 6,
        "{plan:?}"
    );
    assert!(plan.moves.iter().all(|m| m.length.abs() > 0.2), "{plan:?}");
    assert_eq!(plan.moves.last().unwrap().curvature, 0.0);
}

#[test]
fn where_only_less_margin_will_do_it_says_how_much() {
    // The door leaves 6 cm on either side.
    let jamb = VEHICLE.width / 2.0 + 0.06;
    let outline = [
        (-3.0, jamb),
        (-3.0, 3.0),
        (6.0, 3.0),
        (6.0, -3.0),
        (-3.0, -3.0),
        (-3.0, -jamb),
    ];
    let corners = outline.map(DVec2::from);
    let garage = corners.windows(2).map(<[DVec2]>::to_vec).collect();
    let plan = judged(&problem(Pose::new(-14.0, 3.0, 0.0), garage, 0.1), "door");
    assert!(
        (0.055..=0.06 + 1e-9).contains(&plan.margin),
        "{}",
        plan.margin
    );
}

#[test]
fn a_start_beside_a_post_costs_no_margin_elsewhere() {
    let mut tight = roadside(1.6, 0.1);
    tight
        .obstacles
        .push(vec![tight.start.to_world(DVec2::new(-0.939, 0.0))].into());
    let plan = judged(&tight, "post");
    assert!((plan.margin - 0.01).abs() < 1e-4);
    assert!(sampled_clearance(&roadside(1.6, 0.1), &plan, 0.01) >= 0.1);
}

#[test]
fn with_no_path_it_says_why() {
    let start = Pose::new(20.0, 0.0, 0.0);
    let answer = |obstacles| solve(problem(start, obstacles, 0.1)).unwrap_err();
    assert_eq!(
        answer(vec![block(21.0, 0.0, 9.0, 9.0)]),
        NoPlan::StartBlocked
    );
    assert_eq!(
        answer(vec![block(21.0, 0.0, 0.1, 0.1)]),
        NoPlan::StartBlocked
    );
    assert_eq!(solve(roadside(-0.1, 0.0)), Err(NoPlan::GoalBlocked));
    let walls = edges(&block(1.0, 0.0, 12.0, 12.0))
        .map(|(a, b)| vec![a, b])
        .collect();
    assert_eq!(answer(walls), NoPlan::NotFound);
}

#[test]
fn at_pose_at_the_goal_or_facing_it_needs_no_more_than_it_takes() {
    let plan = solve(problem(Pose::default(), vec![vec![]], 0.1)).unwrap();
    assert_eq!((plan.moves.len(), plan.poses().len()), (0, 1));
    let plan = solve(problem(Pose::new(-9.0, 0.0, 0.0), Vec::new(), 0.1)).unwrap();
    assert_eq!(plan.moves, [Move::new(9.0, 0.0)]);
}

#[test]
fn bounds_are_kept_to() {
    let bounds = Bounds::new(DVec2::new(-8.0, -2.0), DVec2::new(8.0, 5.0));
    let turn = Problem {
        boundary: bounds.corners().to_vec(),
        ..problem(Pose::new(0.0, 3.0, PI), Vec::new(), 0.0)
    };
    for row in solve(turn).unwrap().poses() {
        let body = VEHICLE.body(Pose::new(row[0], row[1], row[2]));
        assert!(body.iter().all(|&corner| bounds.contains(corner)));
    }
}

#[test]
fn a_walled_street_does_not_end_the_search_in_a_tight_gap() {
    let bounds = Bounds::new(DVec2::new(-20.5, -2.01), DVec2::new(20.5, 4.49));
    let cars = [-14.45, -9.65, -4.85, 4.85, 9.65, 14.45].map(|x| block(x, -0.9, 4.4, 1.8));
    let street = Problem {
        vehicle: Class::Compact.vehicle(),
        goal: Pose::new(-1.35, -0.8875, 0.0),
        boundary: bounds.corners().to_vec(),
        ..problem(Pose::new(10.57, 1.6125, 0.0), cars.to_vec(), 0.1)
    };
    assert_eq!(solve(street).unwrap().margin, 0.1);
}

#[test]
fn the_other_goal_is_taken_only_when_it_is_clearly_easier() {
    let end = |start: Pose| {
        let other = Pose::new(2.8, 0.0, PI);
        let site = Site {
            other_goal: Some(other),
            ..Site::default()
        };
        let mut search = Search::on_site(problem(start, Vec::new(), 0.1), site);
        search.advance(u64::MAX).unwrap().unwrap().end().yaw.abs()
    };
    assert!(end(Pose::new(3.5, 0.0, PI)) > 3.0);
    assert!(end(Pose::new(1.4, -12.0, PI / 2.0)) < 0.1);
}

#[test]
fn thousands_of_obstacles_are_crossed_in_small_slices() {
    let mut random = Random::new(4, 0);
    let post = |index: u32| {
        let place = DVec2::new(f64::from(index % 70), f64::from(index / 70)) * 7.0 - 200.0;
        block(place.x + random.between(-1.0, 1.0), place.y, 1.0, 1.0)
    };
    let forest = problem(
        Pose::new(140.0, 105.0, 0.0),
        (0..4900).map(post).collect(),
        0.1,
    );
    let mut search = Search::new(forest.clone());
    let plan = loop {
        let (before, progress) = (search.counter.spent(), search.progress());
        let answer = search.advance(SLICE);
        assert!(search.counter.spent() - before < 2 * SLICE && search.progress() >= progress);
        if let Some(answer) = answer {
            break answer.unwrap();
        }
    };
    assert!(plan.length() < 240.0 && sampled_clearance(&forest, &plan, 0.25) >= 0.1);
}

#[test]
fn a_job_is_given_up_at_the_same_work_however_it_is_sliced() {
    let given_up_at = |slice: u64| {
        let counter = WorkCounter::default();
        let endless = async {
            loop {
                counter.charge(7);
                counter.pause().await;
            }
        };
        let mut job = Box::pin(counter.within::<()>(100, counter.within(1000, endless)));
        for slices in 1.. {
            counter.allow(slice * slices);
            if job
                .as_mut()
                .poll(&mut Context::from_waker(Waker::noop()))
                .is_ready()
            {
                break;
            }
        }
        counter.spent()
    };
    assert_eq!([1, 10, 101, 5000].map(given_up_at), [105; 4]);
}

#[test]
fn neither_slicing_nor_cloning_changes_the_answer_or_when_it_comes() {
    let whole = solve(roadside(1.4, 0.1));
    let mut first = Search::new(roadside(1.4, 0.1));
    let mut second = first.clone();
    let finish = |search: &mut Search| {
        (1..)
            .find_map(|slices| Some((slices, search.advance(777)?)))
            .unwrap()
    };
    let (slices, answer) = finish(&mut first);
    assert!(slices > 20 && answer == whole && second.progress() == 0.0);
    assert_eq!(finish(&mut second), (slices, whole));
}

#[test]
fn tpcap_cases_are_steered_on_the_move_and_little_longer() {
    let rolling = Rolling {
        speed: 1.4,
        steer_rate: 30f64.to_radians(),
        steer: 0.0,
    };
    let (cases, mut good) = (20, 0);
    for number in 1..=cases {
        let Some(text) = data(&format!("tpcap/Case{number}.csv")) else {
            return;
        };
        let case = tpcap::read(&text).unwrap();
        let mut problem = problem(case.start, case.obstacles, 0.0);
        problem.goal = case.goal;
        let plain = solve(problem.clone()).unwrap();
        problem.rolling = Some(rolling);
        if solve(problem.clone()) == Err(NoPlan::NotFound) {
            continue;
        }
        let plan = judged(&problem, &format!("case {number}"));
        let mut before = Move::new(plan.moves[0].gear(), 0.0);
        for &step in &plan.moves {
            let [from, to] = [before, step].map(|it| atan(it.curvature * VEHICLE.wheelbase));
            let metres = step.length.abs().min(before.length.abs()).min(0.05);
            assert!(
                step.gear() != before.gear() || (to - from).abs() <= rolling.per_metre() * metres
            );
            before = step;
        }
        good += u32::from(plan.length() <= 1.15 * plain.length());
    }
    assert!(good >= 18, "{good} of {cases}");
}
