//! The ladder's recorded solutions, stars and camera, and the near start.

use super::Parking;
use super::ladder::LADDER;
use super::params::{LEFT_HAND, LEVEL, START_NEAR, VEHICLE};
use crate::input::{Drive, Input, Key};
use crate::scenes::driving::Player;
use crate::scenes::harness::{DESKTOP, Harness};
use crate::scenes::{Look, Outcome, Scene};
use glam::dvec2;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use tiltyard_geometry::polygon::gap;
use tiltyard_geometry::{Bounds, TICK_RATE};
use tiltyard_render::camera::View;
use tiltyard_sim::lot::builtin;

type Test = Harness<Parking>;

pub(super) const LEVELS: RangeInclusive<u32> = 1..=LADDER.count();
/// A hand's limits: the touch controls change only every 0.2 s, the wheel stands at a multiple of
/// 5% of the lock, and a pedal is up, at the creep mark or right down.
pub(super) const HOLD_TICKS: u32 = 12;
pub(super) const WHEEL_STEP: i32 = 5;
const PEDALS: [(&str, f64); 6] = [
    ("brake", 0.0),
    ("coast", 0.0),
    ("forward", 1.0),
    ("reverse", -1.0),
    ("creep", 0.3),
    ("creep-back", -0.3),
];

/// A line of a solution.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Hold {
    pub ticks: u32,
    pub pedal: String,
    /// Per cent of the lock, to the left.
    pub wheel: i32,
}

impl Hold {
    fn read(line: &str) -> Self {
        let words: Vec<_> = line.split(' ').collect();
        Self {
            ticks: words[0].parse().unwrap(),
            pedal: words[1].to_owned(),
            wheel: words[2].parse().unwrap(),
        }
    }

    pub fn input(&self) -> Input {
        assert!(
            self.ticks.is_multiple_of(HOLD_TICKS) && self.wheel % WHEEL_STEP == 0,
            "{self}"
        );
        let drive = Some(Drive {
            pedal: PEDALS.iter().find(|it| it.0 == self.pedal).unwrap().1,
            steer: Some(f64::from(self.wheel) / 100.0),
            brake: f64::from(self.pedal == "brake"),
        });
        Input {
            drive,
            ..Input::default()
        }
    }
}

impl Display for Hold {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{} {} {}", self.ticks, self.pedal, self.wheel)
    }
}

pub(super) fn solution_path(number: u32) -> String {
    format!("tests/solutions/ladder/{number}.txt")
}

pub(super) fn level(number: u32) -> Test {
    Test::of("ladder", &[(&LEVEL, number.into())])
}

fn play_solution(test: &mut Test, number: u32) {
    let text = std::fs::read_to_string(solution_path(number)).unwrap();
    for hold in text.lines().map(Hold::read) {
        test.send(hold.input(), hold.ticks);
    }
}

pub(super) fn stars(test: &Test) -> Option<u8> {
    match test.simulation.outcome().unwrap() {
        Outcome::Playing => None,
        Outcome::Lost => Some(0),
        Outcome::Won(win) => Some(win.stars),
    }
}

#[test]
fn every_level_has_a_solution_for_three_stars_within_a_hands_limits() {
    for number in LEVELS {
        // Neither the seed, the screen nor the chosen class changes a level.
        let values = [(&LEVEL, number.into()), (&VEHICLE, 3.0)];
        let mut test = Test::start("ladder", &values, (number, dvec2(360.0, 500.0)), None).unwrap();
        Parking::check(&test.sim().attempt.lot).unwrap();
        play_solution(&mut test, number);
        assert_eq!(stars(&test), Some(3), "level {number}");
        assert!(
            test.records().is_empty(),
            "a level sets no lot's best score"
        );
    }
}

#[test]
fn no_level_is_won_or_lost_by_doing_nothing() {
    for number in LEVELS {
        assert_eq!(stars(level(number).run(30 * TICK_RATE)), None, "{number}");
    }
}

#[test]
fn the_clock_starts_with_the_first_move_and_stops_with_the_verdict() {
    let (mut prompt, mut late) = (level(1), level(1));
    play_solution(&mut prompt, 1);
    play_solution(late.run(125 * TICK_RATE), 1);
    late.hold(&[Key::Up], 200);
    assert_eq!(late.simulation.outcome(), prompt.simulation.outcome());
}

#[test]
fn the_autopilot_wins_nothing_and_a_crash_loses() {
    let mut test = level(3);
    test.act("autopilot", "1");
    test.run(60 * TICK_RATE);
    assert_eq!(
        (stars(&test), &test.state()["status"]),
        (Some(0), &"parked".into())
    );
    let mut test = level(11);
    assert_eq!(stars(test.hold(&[Key::Up, Key::Right], 600)), Some(0));
}

#[test]
fn parking_against_the_arrow_earns_one_star() {
    use super::simulation::level::stars;
    let mut test = level(5);
    play_solution(&mut test, 5);
    let mut attempt = test.sim().attempt.clone();
    assert_eq!(stars(&attempt), 3);
    std::rc::Rc::make_mut(&mut attempt.lot).target.facing = tiltyard_sim::lot::Facing::Along;
    assert_eq!(stars(&attempt), 1);
}

#[test]
fn only_the_ladder_and_the_daily_lot_have_an_outcome_and_a_file_keeps_it() {
    assert_eq!(Test::of("easy", &[]).simulation.outcome(), None);
    for preset in ["ladder", "daily"] {
        let text = Test::of(preset, &[]).layout().to_string();
        let mut layout: serde_json::Value = text.parse().unwrap();
        let opened = |layout: &_| Test::start(preset, &[], (1, DESKTOP), Some(layout)).unwrap();
        assert_eq!(stars(&opened(&layout)), None);
        layout["cars"] = serde_json::json!([]);
        layout["obstacles"] = serde_json::json!([]);
        assert_eq!(
            opened(&layout).simulation.outcome(),
            None,
            "an edited lot is no level"
        );
    }
}

/// On a phone upright and sideways and on a desktop, clear of the controls and below the hint.
fn assert_shows_bay_and_car(test: &Test, name: &str) {
    let attempt = &test.sim().attempt;
    for (size, min, max) in [
        (dvec2(360.0, 536.0), dvec2(0.0, 60.0), dvec2(360.0, 390.0)),
        (dvec2(640.0, 312.0), dvec2(156.0, 52.0), dvec2(450.0, 312.0)),
        (dvec2(1440.0, 848.0), dvec2(0.0, 52.0), dvec2(1440.0, 848.0)),
    ] {
        let clear = Bounds::new(min, max);
        let view = View { size, clear };
        let camera = test.presentation.camera(&Look {
            view,
            ..test.look()
        });
        let open = Bounds::new(min + dvec2(0.0, 48.0), max);
        let Player { vehicle, car, .. } = &attempt.player;
        let mut shown = vehicle
            .bodies(car.stance())
            .chain([attempt.lot.target.bay.corners()]);
        let is_shown = |corner| open.contains(camera.to_screen(corner));
        assert!(
            shown.all(|it| it.into_iter().all(is_shown)),
            "{name} on {size}"
        );
        // A rig is long enough to be steered from higher up.
        let least = if vehicle.trailer.is_some() { 6.5 } else { 10.0 };
        assert!(camera.scale > least, "{name} on {size}: {}", camera.scale);
    }
}

fn assert_starts_clear(test: &Test, name: &str) {
    let attempt = &test.sim().attempt;
    let solids = attempt.lot.solids().into_iter().map(|it| it.polygon);
    for other in solids.chain(attempt.traffic.users().map(|it| it.body().to_vec())) {
        let mut bodies = attempt.player.vehicle.bodies(attempt.lot.start);
        assert!(bodies.all(|body| gap(&body, &other) > 0.2), "{name}");
    }
}

#[test]
fn levels_and_daily_lots_start_clear_with_the_bay_in_view() {
    let seeds = (20270101..20270131).chain([0, 1, u32::MAX]);
    let daily = seeds.map(|seed| {
        (
            seed,
            Test::start("daily", &[], (seed, DESKTOP), None).unwrap(),
        )
    });
    let mut lots = Vec::new();
    for (number, test) in LEVELS.map(|it| (it, level(it))).chain(daily) {
        assert_shows_bay_and_car(&test, &number.to_string());
        assert_starts_clear(&test, &number.to_string());
        let lot = test.sim().attempt.lot.clone();
        Parking::check(&lot).unwrap();
        assert!(
            !lots.contains(&lot.cars) || lot.cars.is_empty(),
            "{number} repeats a lot"
        );
        lots.push(lot.cars.clone());
    }
}

#[test]
fn a_near_start_shows_the_bay_and_is_clear_of_traffic() {
    let seeds = std::env::var_os("TILTYARD_THOROUGH").map_or(24, |_| 500);
    for preset in builtin::PRESETS {
        for seed in 0..seeds {
            let (class, left_hand) = (f64::from(seed % 4), f64::from(seed / 4 % 2));
            let values = [
                (&START_NEAR, 1.0),
                (&VEHICLE, class),
                (&LEFT_HAND, left_hand),
            ];
            let test = Test::start(preset, &values, (seed, DESKTOP), None).unwrap();
            assert_shows_bay_and_car(&test, &format!("{preset} {seed}"));
            assert_starts_clear(&test, &format!("{preset} {seed}"));
        }
    }
}
