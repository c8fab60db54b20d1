use super::*;
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_planner::tpcap;
use tiltyard_planner::{Problem, solve};
use tiltyard_sim::lot::builtin::generate;
use tiltyard_sim::lot::{Lot, UserKind};
use tiltyard_vehicle::car::Vehicle;

const CLEAN: &str = "-1.5,2,0.25,10.5,-3,-4,2,3,2,20,0,21.5,0,21,1,5,8,6.25,8";

fn hard() -> Lot {
    generate("hard", 0, &Class::Compact.vehicle(), false)
}

#[test]
fn an_impossible_car_is_refused_with_the_reason() {
    let refusal = |length, width, wheelbase, overhang, circle| {
        let vehicle = Vehicle::with_turning_circle(length, width, wheelbase, overhang, circle);
        vehicle.check().unwrap_err().worded()
    };
    assert!(refusal(4190.0, 1.8, 2.6, 0.7, 10.4).contains("Length"));
    assert!(refusal(4.2, f64::NAN, 2.6, 0.7, 10.4).contains("Width"));
    assert!(refusal(4.2, 1.8, 0.0, 0.7, 10.4).contains("Wheelbase"));
    assert!(refusal(4.2, 1.8, 2.6, -0.1, 10.4).contains("Rear overhang"));
    assert!(refusal(4.2, 1.8, 3.6, 0.7, 10.4).contains("add up"));
    for circle in [0.0, 5.0, 5.3, 5.8] {
        assert!(refusal(4.2, 1.8, 2.6, 0.7, circle).contains("diameter"));
    }
    assert!(refusal(4.2, 1.8, 2.6, 0.7, 104.0).contains("too large"));
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    type Spoil = fn(&mut Lot);
    let faults: [(Spoil, &str); 12] = [
        (|it| it.start.x = f64::NAN, "start.x must be a number from"),
        (|it| it.target.bay.width = 0.0, "target.bay.width must be"),
        (
            |it| it.areas[1].points[2].y = 2e11,
            "areas[1].points[2][1] must be",
        ),
        (
            |it| it.obstacles[0].points.truncate(1),
            "obstacles[0].points: there must be at least 2",
        ),
        (
            |it| it.cars[3].body.yaw = f64::INFINITY,
            "cars[3].body.yaw must be",
        ),
        (
            |it| it.waypoints[2].next = Some(999),
            "waypoints[2].next leads to waypoint 999, which does not",
        ),
        (
            |it| it.waypoints[1].kind = UserKind::Person,
            "waypoints[0].next leads to waypoint 1, but",
        ),
        (
            |it| it.waypoints[4].ratio = 1.5,
            "waypoints[4].ratio must be a number from 0 to 1",
        ),
        (
            |it| it.traffic.people = 501,
            "traffic.people must be a number from 0 to 500",
        ),
        (
            |it| it.bays = vec![it.bays[0]; 5001],
            "bays: there are 5001, and the most is 5000",
        ),
        (|it| it.start.y = 3000.0, "The lot is 30"),
        (
            |it| it.vehicle.insert(Class::City.vehicle()).wheelbase = 0.0,
            "vehicle: ",
        ),
    ];
    for (spoil, message) in faults {
        let mut lot = hard();
        spoil(&mut lot);
        let refusal = lot.check().unwrap_err().worded();
        assert!(
            refusal.trim_start_matches("layout.").starts_with(message),
            "{refusal}"
        );
    }
    assert_eq!(
        hard()
            .mapped(|it| Pose::at(it.position() + 9.9e9, it.yaw))
            .check(),
        Ok(())
    );
}

#[test]
fn bad_values_are_named() {
    let refusal = |change: fn(&mut Problem)| {
        let mut problem = Problem {
            vehicle: tpcap::VEHICLE,
            start: Pose::new(10.0, 0.0, 0.0),
            goal: Pose::default(),
            hitch_angles: [0.0; 2],
            obstacles: vec![vec![DVec2::splat(20.0); 4].into(); 2],
            margin: 0.1,
            boundary: Vec::new(),
            closed: None,
            rolling: None,
        };
        change(&mut problem);
        solve(problem).unwrap_err().worded()
    };
    assert!(refusal(|it| it.margin = -1.0).contains("margin"));
    assert!(refusal(|it| it.vehicle.wheelbase = 0.0).contains("wheelbase"));
    assert!(refusal(|it| it.vehicle.lock = 0.0).contains("radius"));
    assert!(refusal(|it| it.start.yaw = f64::NAN).contains("start"));
    assert!(refusal(|it| it.goal.x = 1e6).contains("distance"));
    assert!(refusal(|it| it.obstacles[1].polygon[2].y = f64::INFINITY).contains("Obstacle 2"));
    assert!(
        refusal(|it| it.obstacles.push(vec![DVec2::ZERO; 200_000].into())).contains("vertices")
    );
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, words) in [
        (String::new(), "has 0"),
        (
            CLEAN.replace("21.5", "2l.5"),
            "Line 1, value 12: “2l.5” is not a number",
        ),
        (CLEAN.replace("21.5", "NaN"), "“NaN” is not a number"),
        (CLEAN.replace("21.5", "1e300"), "beyond"),
        (
            CLEAN.replace("-1.5", "#N/A"),
            "value 1: “#N/A” is not a number",
        ),
        (CLEAN.replace("21.5", ""), "Line 1, value 12 is empty"),
        (CLEAN.replace("21.5", "4.48438E+09"), "rounded"),
        (
            CLEAN.replace("-4,2,", "-4,2.5,"),
            "value 7: the number of obstacles",
        ),
        (CLEAN.replace("-4,2,3", "-4,2,-3"), "vertices of obstacle 1"),
        (CLEAN.replace("-4,2,", "-4,4000000000,"), "0 to 5000"),
        (CLEAN.replace(",6.25,8", ""), "inside obstacle 2"),
        (format!("{CLEAN}\n7"), "Line 2, value 1"),
        ("1,".repeat(4_000_000), "4 MB"),
    ] {
        let message = tpcap::read(&text).unwrap_err().worded();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_failed_search_does_not_claim_that_there_is_no_path() {
    assert!(!NoPlan::NotFound.worded().contains("impossible"));
}
