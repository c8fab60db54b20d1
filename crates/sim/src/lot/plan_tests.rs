//! Plans are judged from their poses alone, by the rules of a good driver.

use super::builtin::generate;
use super::*;
use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::polygon::{contains, nearest_on_segment};
use tiltyard_geometry::random::Random;
use tiltyard_planner::{DEFAULT_MARGIN, Plan, SLICE};
use tiltyard_vehicle::classes::Class;

fn thoroughly(quick: u32, thorough: u32) -> u32 {
    std::env::var("TILTYARD_THOROUGH").map_or(quick, |_| thorough)
}

fn car() -> Vehicle {
    Class::Compact.vehicle()
}

fn poses(plan: &Plan) -> impl Iterator<Item = (Pose, f64)> {
    let rows = plan.poses().into_iter().step_by(5);
    rows.map(|[x, y, yaw, gear, _]| (Pose::new(x, y, yaw), gear))
}

/// A plan that parks, keeps the margin, and has no move too short to drive.
#[track_caller]
fn planned(lot: &Lot, vehicle: &Vehicle, margin: f64, name: &str) -> Plan {
    let mut search = lot.search(vehicle, lot.start, margin, Vec::new());
    let plan = search.advance(u64::MAX).unwrap().expect(name);
    let placing = Placing::of(&lot.target.bay, vehicle, plan.end());
    assert!(placing.is_inside() && placing.askew < 1e-3, "{name}");
    assert!(placing.offset.abs() < 1e-4, "{name}");
    assert_eq!(plan.margin, margin, "{name}");
    let shortest = (plan.moves.iter()).fold(1.0, |least, it| it.length.abs().min(least));
    assert!(shortest >= 0.2, "{name}: {:?}", plan.moves);
    let solids = lot.solids().into_iter();
    let solids: Vec<_> = solids.map(|it| (Bounds::around(&it.polygon), it)).collect();
    for (pose, _) in poses(&plan).step_by(2) {
        let around = Bounds::around(&vehicle.body(pose)).padded(margin + 0.3);
        for (_, solid) in solids.iter().filter(|it| it.0.overlaps(around)) {
            let gap = vehicle.gap(pose, &solid.polygon, solid.height);
            assert!(gap >= margin - 1e-5, "{name}: {gap} at {pose:?}");
        }
    }
    plan
}

fn longest_reverse(plan: &Plan) -> f64 {
    let runs = plan.moves.chunk_by(|a, b| a.gear() == b.gear());
    runs.map(|run| -run.iter().map(|it| it.length).sum::<f64>())
        .fold(0.0, f64::max)
}

fn share_in_lane(lot: &Lot, plan: &Plan) -> f64 {
    let (off_lane, far) = metres_off_lane(lot, plan);
    1.0 - off_lane / far.max(0.25)
}

/// Of the way over 15 m from the bay, what is not driven forwards inside a lane and within 45° of
/// it; and the whole.
fn metres_off_lane(lot: &Lot, plan: &Plan) -> (f64, f64) {
    let mut links = Vec::new();
    for from in lot.waypoints.iter().filter(|it| it.kind == UserKind::Car) {
        let onward = from.next.iter().chain(&from.branches);
        links.extend(onward.map(|&to| (from, lot.waypoints[to].position())));
    }
    let is_in_lane = |(pose, gear): &(Pose, f64)| {
        links.iter().any(|&(from, to)| {
            let foot = nearest_on_segment(pose.position(), from.position(), to);
            foot.distance(pose.position()) <= from.width / 2.0
                && gear * pose.heading().dot((to - from.position()).normalize()) > 0.707
        })
    };
    let bay = lot.target.bay.centre();
    let far = poses(plan).filter(|(pose, _)| pose.position().distance(bay) > 15.0);
    let far: Vec<_> = far.collect();
    let off_lane = far.iter().filter(|it| !is_in_lane(it)).count();
    (0.25 * off_lane as f64, 0.25 * far.len() as f64)
}

#[track_caller]
fn by_the_lanes(lot: &Lot, vehicle: &Vehicle, name: &str) -> Plan {
    let plan = planned(lot, vehicle, DEFAULT_MARGIN, name);
    let (share, reverse) = (share_in_lane(lot, &plan), longest_reverse(&plan));
    assert!(
        share >= 0.9 && reverse <= 15.0 && plan.gear_changes() <= 4,
        "{name}: {share} in lane, {reverse} m in reverse, {:?}",
        plan.moves
    );
    plan
}

fn from_every_lane_point(preset: &str) {
    let (mut shares, mut moves, mut metres) = (Vec::new(), 0, 0.0);
    for seed in 1..=thoroughly(2, 20) {
        let mut lot = generate(preset, seed, &car(), seed % 2 == 0);
        for (index, point) in lot.waypoints.clone().iter().enumerate() {
            if point.kind == UserKind::Car {
                lot.start = point.pose().into();
                let plan = by_the_lanes(&lot, &car(), &format!("{preset} {seed} from {index}"));
                shares.push(share_in_lane(&lot, &plan));
                (moves, metres) = (moves + plan.moves.len(), metres + plan.length());
            }
        }
    }
    let least = shares.iter().copied().fold(1.0, f64::min);
    let mean = shares.iter().sum::<f64>() / shares.len() as f64;
    let each = metres / moves as f64;
    println!(
        "{preset}: {} plans, {mean:.3} in lane, {least:.3} at least, {each:.1} m a move",
        shares.len()
    );
    assert!(shares.len() >= 70 && each > 5.0);
}

#[test]
fn medium_is_driven_by_its_lanes_from_every_lane_point() {
    from_every_lane_point("medium");
}

#[test]
fn hard_is_driven_by_its_lanes_from_every_lane_point() {
    from_every_lane_point("hard");
}

fn line(points: &[(f64, f64)]) -> Obstacle {
    Obstacle {
        kind: ObstacleKind::Wall,
        points: points.iter().copied().map(DVec2::from).collect(),
        thickness: Some(0.2),
        height: None,
    }
}

fn corners((left, bottom): (f64, f64), (right, top): (f64, f64)) -> [(f64, f64); 5] {
    [
        (left, bottom),
        (right, bottom),
        (right, top),
        (left, top),
        (left, bottom),
    ]
}

fn area(surface: Surface, min: (f64, f64), max: (f64, f64)) -> Area {
    let points = corners(min, max)[..4]
        .iter()
        .copied()
        .map(DVec2::from)
        .collect();
    Area { surface, points }
}

fn yard(start: Pose, bay: Pose, facing: Facing, walls: &[&[(f64, f64)]]) -> Lot {
    Lot {
        start: start.into(),
        target: Target {
            bay: Rect::new(bay, 5.0, 2.5),
            facing,
            goal: None,
        },
        obstacles: walls.iter().map(|points| line(points)).collect(),
        ..Lot::default()
    }
}

/// Adds a lane through `points`, which shares those that the lot has already.
fn add_lane(lot: &mut Lot, points: &[(f64, f64)]) {
    let mut last: Option<usize> = None;
    for &(x, y) in points {
        let known = lot.waypoints.iter().position(|it| (it.x, it.y) == (x, y));
        let index = known.unwrap_or_else(|| {
            let (kind, width) = (UserKind::Car, 3.0);
            lot.waypoints.push(Waypoint {
                kind,
                x,
                y,
                width,
                ..Waypoint::default()
            });
            lot.waypoints.len() - 1
        });
        if let Some(from) = last.replace(index).map(|it| &mut lot.waypoints[it]) {
            if from.next.is_some() {
                from.branches.push(index);
            } else {
                (from.next, from.yaw) = (Some(index), angle_of(DVec2::new(x, y) - from.position()));
            }
        }
    }
}

/// Five aisles of 80 bays inside a wall, nine in ten of them taken, with square corners in the
/// lanes. The aisles are one-way by turns, or else two-way like the roads at their ends.
fn four_hundred_bays(seed: u32, two_way: bool) -> Lot {
    let mut random = Random::new(seed, 0);
    let fence = corners((-9.0, -9.0), (109.0, 77.0));
    let mut lot = yard(Pose::default(), Pose::default(), Facing::Either, &[&fence]);
    let mut turnings = [Vec::new(), Vec::new()];
    for aisle in 0..5 {
        let y = 17.0 * f64::from(aisle);
        for index in 0..80 {
            let side = [1.0, -1.0][index % 2];
            let x = 1.25 + 2.5 * (index / 2) as f64;
            lot.bays.push(Rect::new(
                Pose::new(x, y + 6.0 * side, FRAC_PI_2 * side),
                5.0,
                2.5,
            ));
        }
        let lanes = match (two_way, aisle % 2) {
            (true, _) => vec![(y - 1.6, 1.0), (y + 1.6, -1.0)],
            (false, turn) => vec![(y, [1.0, -1.0][turn as usize])],
        };
        for (y, way) in lanes {
            let xs = [-56.1, -52.9, -25.0, 0.0, 25.0, 52.9, 56.1];
            add_lane(&mut lot, &xs.map(|x| (50.0 + way * x, y)));
            turnings.iter_mut().for_each(|it| it.push(y));
        }
    }
    turnings[1].reverse();
    for (x, way) in [(-56.1, 1), (-52.9, 0), (52.9, 1), (56.1, 0)] {
        let points: Vec<_> = turnings[way].iter().map(|&y| (50.0 + x, y)).collect();
        add_lane(&mut lot, &points);
    }
    lot.target.bay = lot.bays[random.index(400)];
    for bay in lot.bays.iter().filter(|it| **it != lot.target.bay) {
        let body = Rect::new(bay.pose(), random.between(3.8, 4.7), 1.8);
        lot.cars
            .extend(random.chance(0.9).then_some(ParkedCar { body, paint: 0 }));
    }
    let starts: Vec<_> = lot
        .waypoints
        .iter()
        .filter(|it| (it.x - 50.0).abs() < 30.0)
        .collect();
    lot.start = starts[random.index(starts.len())].pose().into();
    lot
}

#[test]
fn four_hundred_bays_are_driven_by_their_lanes() {
    let mut shares = Vec::new();
    for seed in 0..thoroughly(12, 200) {
        let lot = four_hundred_bays(seed, seed % 2 == 0);
        // Turned, and far from the origin.
        let frame = Pose::new(4e5, -3e6, f64::from(seed));
        let lot = lot.mapped(|it| Pose::at(frame.to_world(it.position()), it.yaw + frame.yaw));
        assert_eq!((lot.bays.len(), lot.check()), (400, Ok(())));
        let plan = by_the_lanes(&lot, &car(), &format!("seed {seed}"));
        shares.push(share_in_lane(&lot, &plan));
    }
    let mean = shares.iter().sum::<f64>() / shares.len() as f64;
    let least = shares.iter().copied().fold(1.0, f64::min);
    println!("400 bays: {mean:.3} in lane, {least:.3} at least");
}

#[test]
fn every_class_follows_the_lanes() {
    for class in Class::ALL {
        for (preset, point) in [("medium", 2), ("hard", 4), ("hard", 28)] {
            for seed in 0..thoroughly(1, 10) {
                let mut lot = generate(preset, seed, &class.vehicle(), false);
                lot.start = lot.waypoints[point].pose().into();
                by_the_lanes(
                    &lot,
                    &class.vehicle(),
                    &format!("{class:?} {preset} {seed} {point}"),
                );
            }
        }
    }
}

#[test]
fn a_bay_that_was_only_just_passed_is_reversed_into() {
    let mut lot = generate("hard", 1, &car(), false);
    for (passed, is_near) in [(6.0, true), (20.0, false)] {
        lot.target.bay = lot.bays[0];
        lot.cars
            .retain(|it| it.body.centre().distance(lot.bays[0].centre()) > 1.0);
        lot.start = Pose::new(lot.target.bay.x + passed, 6.8, 0.0).into();
        assert_eq!(
            by_the_lanes(&lot, &car(), "passed").length() < 20.0,
            is_near
        );
    }
}

#[test]
fn a_lane_that_is_blocked_is_passed_or_avoided() {
    let mut lot = four_hundred_bays(1, false);
    lot.target.bay = lot.bays[2 * 80 + 70];
    lot.cars
        .retain(|it| it.body.centre() != lot.target.bay.centre());
    lot.start = Pose::new(75.0, 17.0, PI).into();
    let direct = by_the_lanes(&lot, &car(), "open").length();
    lot.obstacles.push(line(&[(30.0, 16.0), (30.0, 17.5)]));
    assert!(by_the_lanes(&lot, &car(), "post").length() < direct + 3.0);
    lot.start = Pose::new(50.0, 0.0, 0.0).into();
    lot.obstacles.push(line(&[(50.0, 12.0), (50.0, 22.0)]));
    let plan = by_the_lanes(&lot, &car(), "barrier");
    assert!(poses(&plan).any(|(pose, _)| pose.y > 50.0));
}

#[test]
fn lanes_that_do_not_connect_are_crossed_between() {
    let walls: [&[_]; 2] = [
        &[(-10.0, -4.0), (120.0, -4.0)],
        &[(-10.0, 9.0), (120.0, 9.0)],
    ];
    let mut lot = yard(
        Pose::new(0.0, -1.7, 0.0),
        Pose::new(100.0, 6.2, FRAC_PI_2),
        Facing::Either,
        &walls,
    );
    add_lane(&mut lot, &[(-5.0, -1.7), (40.0, -1.7)]);
    add_lane(&mut lot, &[(43.0, -1.7), (110.0, -1.7)]);
    add_lane(&mut lot, &[(110.0, 1.7), (-5.0, 1.7)]);
    by_the_lanes(&lot, &car(), "gap");
}

#[test]
fn without_lanes_there_is_no_long_reverse_where_a_way_forwards_exists() {
    let garage = [(-1.4, -2.7), (-1.4, 2.8), (1.4, 2.8), (1.4, -2.7)];
    let bay = Pose::new(0.0, 0.0, FRAC_PI_2);
    let mut random = Random::new(1, 0);
    for round in 0..thoroughly(8, 100) {
        let bearing = tiltyard_geometry::math::direction(random.between(-PI, PI));
        let start = Pose::at(
            bearing * random.between(12.0, 150.0),
            random.between(-PI, PI),
        );
        let facing = [Facing::Either, Facing::Along, Facing::Against][round as usize % 3];
        let mut lot = yard(start, bay, facing, &[&garage]);
        for goal in [None, Some(lot.goals(&car())[0])] {
            lot.target.goal = goal.map(Into::into);
            let plan = planned(&lot, &car(), 0.1, "garage");
            assert!(longest_reverse(&plan) <= 15.0, "{start:?} {:?}", plan.moves);
        }
    }
}

#[test]
fn a_narrow_road_is_driven_round_the_block_or_to_its_turning_place() {
    let (start, bay) = (Pose::new(70.0, 0.0, 0.0), Pose::new(40.0, 0.0, 0.0));
    let block = [
        (8.0, 2.0),
        (242.0, 2.0),
        (248.0, 8.0),
        (248.0, 92.0),
        (242.0, 98.0),
        (8.0, 98.0),
        (2.0, 92.0),
        (2.0, 8.0),
        (8.0, 2.0),
    ];
    let ring = yard(
        start,
        bay,
        Facing::Along,
        &[&corners((-2.0, -2.0), (252.0, 102.0)), &block],
    );
    let road = [
        (30.0, 1.8),
        (170.0, 1.8),
        (170.0, 8.0),
        (186.0, 8.0),
        (186.0, -8.0),
        (170.0, -8.0),
        (170.0, -1.8),
        (30.0, -1.8),
        (30.0, 1.8),
    ];
    let dead_end = yard(start, bay, Facing::Either, &[&road]);
    for (lot, name, most) in [(ring, "ring", 690.0), (dead_end, "dead end", 270.0)] {
        let plan = planned(&lot, &car(), 0.1, name);
        assert!(
            longest_reverse(&plan) <= 15.0 && plan.length() < most,
            "{name}: {:?}",
            plan.moves
        );
    }
}

#[test]
fn where_reversing_is_the_only_way_it_ends_as_soon_as_there_is_room() {
    let alley = [(0.0, 1.6), (30.0, 1.6), (30.0, -1.6), (0.0, -1.6)];
    let lot = yard(
        Pose::new(24.0, 0.0, 0.0),
        Pose::new(-80.0, 0.0, 0.0),
        Facing::Either,
        &[&alley],
    );
    let reverse = longest_reverse(&planned(&lot, &car(), 0.1, "alley"));
    assert!((24.0..40.0).contains(&reverse), "{reverse}");
}

#[test]
fn a_long_alley_is_left_to_turn_round_with_the_whole_margin() {
    for (length, margin) in [(60.0, 0.3), (120.0, 0.1), (400.0, 0.2)] {
        let alley = [(0.0, 1.6), (length, 1.6), (length, -1.6), (0.0, -1.6)];
        let (start, bay) = (
            Pose::new(length - 6.0, 0.0, 0.0),
            Pose::new(length - 12.0, 0.0, PI),
        );
        let plan = planned(
            &yard(start, bay, Facing::Along, &[&alley]),
            &car(),
            margin,
            "alley",
        );
        assert!(
            plan.length() < 2.0 * length + 10.0 && plan.gear_changes() <= 3,
            "{:?}",
            plan.moves
        );
    }
}

#[test]
fn a_detour_of_a_kilometre_is_found_with_its_margin_in_small_slices() {
    let (start, bay) = (Pose::new(0.0, -6.0, 0.0), Pose::new(0.0, 6.0, 0.0));
    let straight = yard(
        start,
        bay,
        Facing::Either,
        &[&[(-500.0, 0.0), (500.0, 0.0)]],
    );
    // The gate is for people, and the far corner makes the ground large both ways.
    let halves: [&[_]; 2] = [
        &[(-400.0, 900.0), (-400.0, 0.0), (20.0, 0.0)],
        &[(21.7, 0.0), (500.0, 0.0)],
    ];
    let gated = yard(start, bay, Facing::Either, &halves);
    for (lot, name) in [(straight, "straight"), (gated, "gated")] {
        let plan = planned(&lot, &car(), 0.3, name);
        assert!(
            (1000.0..1040.0).contains(&plan.length()) && longest_reverse(&plan) <= 15.0,
            "{name}: {:?}",
            plan.moves
        );
        let mut search = lot.search(&car(), start, 0.3, Vec::new());
        assert_eq!(
            (0..2000).find_map(|_| search.advance(SLICE)),
            Some(Ok(plan))
        );
    }
}

#[test]
fn a_tight_bend_has_no_move_too_short_to_drive() {
    for step in 0..thoroughly(6, 40) {
        let half = 1.8 + 0.3 * f64::from(step) / f64::from(thoroughly(6, 40));
        let walls = [
            (-30.0, -half),
            (half, -half),
            (half, 30.0),
            (-half, 30.0),
            (-half, half),
            (-30.0, half),
        ];
        let lot = yard(
            Pose::new(-25.0, 0.0, 0.0),
            Pose::new(0.0, 25.0, FRAC_PI_2),
            Facing::Either,
            &[&walls],
        );
        planned(&lot, &car(), 0.1, &format!("{half}"));
    }
}

fn open_yard() -> Lot {
    yard(
        Pose::new(-40.0, 0.0, 0.0),
        Pose::default(),
        Facing::Along,
        &[],
    )
}

/// The metres of the plan on which a wheel is on `surface`.
fn metres_on(lot: &Lot, plan: &Plan, surface: Surface) -> f64 {
    let shows = |point: DVec2| {
        let top = lot.areas.iter().rfind(|area| contains(&area.points, point));
        top.map_or(lot.ground, |area| area.surface) == surface
    };
    let Vehicle {
        wheelbase, width, ..
    } = car();
    let wheels = Bounds::new(
        DVec2::new(0.0, -width / 2.0),
        DVec2::new(wheelbase, width / 2.0),
    );
    let is_on = |pose: &Pose| wheels.corners().iter().any(|&it| shows(pose.to_world(it)));
    0.25 * poses(plan).filter(|(pose, _)| is_on(pose)).count() as f64
}

#[test]
fn hedges_benches_and_trunks_are_driven_round_and_paint_is_not() {
    use MarkKind::*;
    for (kind, aside) in [
        (Hedge, 3.0..5.0),
        (Bench, 3.0..5.0),
        (Tree, 1.0..2.5),
        (Hatching, 0.0..0.01),
    ] {
        let mut lot = open_yard();
        let at = Rect::new(Pose::new(-20.0, 0.0, 0.0), 5.0, 5.0);
        lot.marks.push(Mark { kind, at });
        let plan = planned(&lot, &car(), 0.1, "mark");
        let widest = poses(&plan).fold(0.0, |most, (pose, _)| pose.y.abs().max(most));
        assert!(aside.contains(&widest), "{kind:?}: {widest}");
    }
}

#[test]
fn water_is_crossed_only_by_a_bridge() {
    let mut lot = open_yard();
    lot.areas
        .push(area(Surface::Water, (-25.0, -60.0), (-15.0, 60.0)));
    let round = planned(&lot, &car(), 0.1, "lake");
    assert!(round.length() > 120.0 && metres_on(&lot, &round, Surface::Water) == 0.0);
    lot.areas
        .push(area(Surface::Concrete, (-27.0, 8.0), (-13.0, 12.0)));
    let across = planned(&lot, &car(), 0.1, "bridge");
    assert!(across.length() < 50.0 && metres_on(&lot, &across, Surface::Water) == 0.0);

    lot.ground = Surface::Water;
    lot.areas = [-45.0, -10.0]
        .map(|x| area(Surface::Asphalt, (x, -9.0), (x + 15.0, 9.0)))
        .into();
    let mut search = lot.search(&car(), lot.start, 0.1, Vec::new());
    assert!(search.advance(u64::MAX).unwrap().is_err());
}

#[test]
fn grass_and_pavement_are_kept_off_where_there_is_another_way() {
    use Surface::*;
    let on = |lot: &Lot, surface| metres_on(lot, &planned(lot, &car(), 0.1, "verge"), surface);
    for surface in [Grass, Pavement] {
        let mut lot = open_yard();
        lot.areas.push(area(surface, (-25.0, -6.0), (-15.0, 6.0)));
        assert_eq!(on(&lot, surface), 0.0);
    }
    // A drive that bends round a lawn, in pieces that only just meet.
    let mut lot = open_yard();
    lot.ground = Grass;
    lot.areas = vec![
        area(Asphalt, (-44.0, -4.0), (-30.0, 20.0)),
        area(Asphalt, (-29.99, 14.0), (-10.0, 20.0)),
        area(Concrete, (-10.0, -4.0), (5.0, 20.0)),
    ];
    assert_eq!(on(&lot, Grass), 0.0);
    lot.areas
        .push(area(Pavement, (-21.0, -30.0), (-19.0, 30.0)));
    assert!(on(&lot, Grass) == 0.0 && on(&lot, Pavement) > 0.0);
    lot.target.bay.x = 9.0;
    assert!((3.0..12.0).contains(&on(&lot, Grass)));
    lot.areas.remove(1);
    assert!(on(&lot, Grass) > 20.0);
}

#[test]
fn a_car_that_is_parked_already_gets_no_moves() {
    let moves = |start: Pose, facing, goal: Option<Pose>| {
        let mut lot = yard(
            start,
            Pose::new(car().centre_offset(), 0.0, 0.0),
            facing,
            &[],
        );
        lot.target.goal = goal.map(Into::into);
        let mut search = lot.search(&car(), start, 0.1, Vec::new());
        search.advance(u64::MAX).unwrap().unwrap().moves.len()
    };
    let exact = Some(Pose::default());
    assert_eq!(moves(Pose::new(0.1, 0.15, 0.02), Facing::Either, None), 0);
    assert_eq!(moves(Pose::new(0.0, 0.02, 0.0), Facing::Along, exact), 0);
    assert!(moves(Pose::new(0.0, 0.15, 0.0), Facing::Along, exact) > 0);
    assert!(moves(Pose::new(0.0, 0.5, 0.0), Facing::Either, None) > 0);
    assert!(moves(Pose::default(), Facing::Against, None) > 0);
}

#[test]
fn from_anywhere_on_the_road_there_is_no_long_reverse() {
    for seed in 0..thoroughly(16, 1000) {
        let mut random = Random::new(seed, 1);
        let (preset, vehicle) = (
            ["medium", "hard"][random.index(2)],
            Class::ALL[random.index(4)].vehicle(),
        );
        let mut lot = generate(preset, seed, &vehicle, random.chance(0.5));
        let solids = lot.solids();
        lot.start = loop {
            let near = lot.waypoints[random.index(35)].pose();
            let aside = DVec2::new(random.between(-8.0, 8.0), random.between(-2.0, 2.0));
            let askew = [0.3, PI][random.index(2)] * random.between(-1.0, 1.0);
            let pose = Pose::at(near.to_world(aside), near.yaw + askew);
            let is_clear = |it: &Solid| vehicle.gap(pose, &it.polygon, it.height) > 0.15;
            let is_on_road = lot.surface(lot.layer_at(pose.position())) == Surface::Asphalt;
            if is_on_road && solids.iter().all(is_clear) {
                break pose.into();
            }
        };
        let plan = planned(&lot, &vehicle, 0.1, &format!("seed {seed}"));
        let (off_lane, _) = metres_off_lane(&lot, &plan);
        assert!(
            longest_reverse(&plan) <= 15.0 && off_lane < 30.0,
            "seed {seed}: {off_lane} {:?}",
            plan.moves
        );
    }
}

#[test]
fn a_wide_margin_does_not_take_a_plan_off_the_lanes() {
    for (seed, margin) in (0..thoroughly(4, 200)).zip([0.3, 0.5, 1.0, 0.0].into_iter().cycle()) {
        let mut lot = generate(
            ["medium", "hard"][seed as usize / 4 % 2],
            seed,
            &car(),
            false,
        );
        lot.start = lot.waypoints[(4 + 3 * seed as usize) % 35].pose().into();
        let mut search = lot.search(&car(), lot.start, margin, Vec::new());
        let plan = search.advance(u64::MAX).unwrap().unwrap();
        let (share, reverse) = (share_in_lane(&lot, &plan), longest_reverse(&plan));
        assert!(
            share >= 0.9 && reverse <= 15.0,
            "{seed} {margin}: {share} {:?}",
            plan.moves
        );
    }
}

#[test]
fn scribbled_lanes_and_areas_end_in_a_plan_within_bounds() {
    for seed in 0..thoroughly(12, 300) {
        let mut random = Random::new(seed, 2);
        let mut lot = open_yard();
        let count = [2, 9, 60, 600][random.index(4)];
        // On a coarse grid, so that points coincide and edges overlap.
        let spacing = [0.5, 8.0, 40.0][random.index(3)];
        let point = |random: &mut Random| {
            DVec2::new(random.index(12) as f64 - 8.0, random.index(8) as f64 - 4.0) * spacing
        };
        for _ in 0..count {
            let (DVec2 { x, y }, kind) = (point(&mut random), UserKind::Car);
            let (next, branches) = (
                Some(random.index(count)),
                vec![random.index(count); random.index(3)],
            );
            let width = random.between(0.5, 9.0);
            lot.waypoints.push(Waypoint {
                kind,
                x,
                y,
                width,
                next,
                branches,
                ..Waypoint::default()
            });
        }
        for surface in [Surface::Grass, Surface::Asphalt, Surface::Pavement] {
            let points = (0..count + 1).map(|_| point(&mut random)).collect();
            lot.areas.push(Area { surface, points });
        }
        let mut search = lot.search(&car(), lot.start, 0.1, Vec::new());
        let answer = (0..6000).find_map(|_| search.advance(SLICE));
        let plan = answer.expect("it ends").expect("there are no obstacles");
        assert!(
            Placing::of(&lot.target.bay, &car(), plan.end()).is_good(),
            "seed {seed}"
        );
    }
}
