use super::*;
use crate::ui::messages::Language;
use tiltyard_geometry::polygon::{contains, nearest_in_polygon};
use tiltyard_vehicle::car::Car;
use tiltyard_vehicle::classes::Class;

impl Manoeuvre {
    /// The compact car on open ground. Each move is a length and a share of full lock.
    pub fn example(moves: &[(f64, f64)]) -> Self {
        let vehicle = Class::Compact.vehicle();
        let steered = |&(length, share)| Move::new(length, vehicle.curvature(share * vehicle.lock));
        let plan = Plan {
            start: Pose::new(3.0, -2.0, 0.4),
            moves: moves.iter().map(steered).collect(),
            clearance: f64::INFINITY,
            margin: 0.1,
            ..Plan::default()
        };
        Self::new(vehicle, plan)
    }
}

const MOVES: [(f64, f64); 4] = [(1.5, 0.0), (3.0, -1.0), (-2.31, 1.0), (-0.4, -0.5)];

#[test]
fn steps_are_plain_words() {
    let manoeuvre = Manoeuvre::example(&MOVES);
    let words = |index: usize, units| manoeuvre.words(&manoeuvre.steps[index], units);
    assert_eq!(words(0, Units::Metres), "Wheels straight, forward 1.5 m");
    assert_eq!(words(1, Units::Feet), "Full right lock, forward 9 ft 10 in");
    assert_eq!(words(2, Units::Metres), "Full left lock, reverse 2.3 m");
    assert_eq!(words(3, Units::Metres), "50% right lock, reverse 40 cm");
    assert_eq!(manoeuvre.moves(), 2);
    assert_eq!(
        manoeuvre
            .stops()
            .map(|(after, _)| after)
            .collect::<Vec<_>>(),
        [2]
    );
    Language::of_tag("ko").unwrap().make_current();
    assert_eq!(words(2, Units::Metres), "핸들 왼쪽 끝까지, 2.3 m 후진");
}

#[test]
fn a_nudge_of_the_wheel_is_told_as_part_of_the_straight_that_it_aims() {
    let manoeuvre = Manoeuvre::example(&[(0.1, -1.0), (12.0, 0.0), (-0.1, 1.0), (2.0, 0.0)]);
    let [aimed, shuffle, _] = manoeuvre.steps[..] else {
        panic!("{:?}", manoeuvre.steps)
    };
    assert_eq!(
        manoeuvre.words(&aimed, Units::Metres),
        "Slightly right, forward 12.1 m"
    );
    assert!(aimed.end().position().distance(shuffle.from.position()) < 1e-9);
}

#[test]
fn the_swept_area_is_the_union_of_the_bodies_along_the_way() {
    let manoeuvre = Manoeuvre::example(&MOVES);
    let bodies: Vec<_> = (0..=730)
        .map(|centimetres| manoeuvre.plan.pose_at(f64::from(centimetres) / 100.0))
        .flat_map(|pose| manoeuvre.vehicle.shapes(pose, Height::Tall))
        .collect();
    let distance =
        |point: DVec2, polygon: &[DVec2]| nearest_in_polygon(point, polygon).distance(point);
    let area = manoeuvre.bounds().padded(0.3);
    let mut covered = 0;
    for cell in 0..3600 {
        let point =
            area.min + area.size() * DVec2::new((cell % 60).into(), (cell / 60).into()) / 59.0;
        if bodies.iter().any(|body| contains(body, point)) {
            covered += 1;
            assert!(
                manoeuvre
                    .swept
                    .iter()
                    .any(|part| distance(point, part) < 0.005),
                "{point}"
            );
        } else if manoeuvre.swept.iter().any(|part| contains(part, point)) {
            assert!(
                bodies.iter().any(|body| distance(point, body) < 0.01),
                "{point}"
            );
        }
    }
    assert!(covered > 1000);
    // One non-zero fill paints them all, so none may wind the other way.
    for part in &manoeuvre.swept {
        assert!(edges(part).map(|(a, b)| a.perp_dot(b)).sum::<f64>() > 0.0);
    }
}

#[test]
fn the_table_runs_from_the_start_to_the_goal_in_the_chosen_units() {
    let manoeuvre = Manoeuvre::example(&MOVES);
    let csv = manoeuvre.csv("", Units::Feet);
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "distance (ft),x (ft),y (ft),heading (deg),gear,steering (deg)"
    );
    assert_eq!(lines[1], "0.0000,9.8425,-6.5617,22.918,1,0.000");
    let last: Vec<f64> = lines[lines.len() - 1]
        .split(',')
        .map(|cell| cell.parse().unwrap())
        .collect();
    let (end, half_lock) = (
        manoeuvre.plan.end(),
        manoeuvre.vehicle.lock.to_degrees() / 2.0,
    );
    let expected = [
        7.21 / 0.3048,
        end.x / 0.3048,
        end.y / 0.3048,
        end.yaw.to_degrees(),
        -1.0,
        -half_lock,
    ];
    for (cell, expected) in last.iter().zip(expected) {
        assert!((cell - expected).abs() < 1e-3, "{cell} is not {expected}");
    }
}

/// The progress at the end of each of `moves`, driven a centimetre at a time from the start.
fn follow(manoeuvre: &Manoeuvre, moves: &[(f64, f64)]) -> Vec<Progress> {
    let (vehicle, mut progress) = (manoeuvre.vehicle, Progress::default());
    let mut car = Car::standing(manoeuvre.plan.start);
    let drive = |&(length, share): &(f64, f64)| {
        (car.speed, car.steer) = (0.6f64.copysign(length), share * vehicle.lock);
        for _ in 0..(length.abs() * 100.0).round() as u32 {
            car.pose = car.pose.advanced(
                car.speed * tiltyard_geometry::DT,
                vehicle.curvature(car.steer),
            );
            progress = manoeuvre.progress(progress.done, &car);
        }
        progress
    };
    moves.iter().map(drive).collect()
}

#[test]
fn steps_tick_off_in_turn_and_the_wrong_lock_leads_off_the_path() {
    let manoeuvre = Manoeuvre::example(&MOVES);
    let trip = follow(&manoeuvre, &MOVES);
    let seen: Vec<_> = trip.iter().map(|it| (it.done, it.astray)).collect();
    assert_eq!(seen, [1, 2, 3, 4].map(|done| (done, false)));
    let partway = follow(&manoeuvre, &[(1.5, 0.0), (1.0, -1.0)])[1];
    assert!((partway.left - 2.0).abs() < 1e-6 && !partway.astray);
    assert!(follow(&manoeuvre, &[(1.5, 0.0), (3.0, 1.0)])[1].astray);
}
