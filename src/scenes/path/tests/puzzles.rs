//! The road puzzles, played by a simulated finger and by keys.

use super::super::puzzles::PUZZLES;
use super::super::simulation::puzzle::Puzzle;
use super::super::simulation::puzzle::trip::Stage;
use super::*;
use crate::scenes::Outcome;
use std::ops::RangeInclusive;
use tiltyard_geometry::TICK_RATE;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::random::Random;

/// A finger's limits, on a phone that shows 20 pixels to the metre: it aims to 5 pixels, moves at
/// 200 pixels a second, and takes 0.4 s between drags.
const PIXEL: f64 = 0.05;
const AIM: f64 = 5.0 * PIXEL;
const FINGER_SPEED: f64 = 200.0 * PIXEL;
const BETWEEN_DRAGS: u32 = 24;

const LEVELS: RangeInclusive<u32> = 1..=PUZZLES.count();

fn level(number: u32) -> Test {
    Test::new("puzzle", &[(&LEVEL, number.into())])
}

/// Where each knob is dragged to, in turn.
fn solution(number: u32) -> Vec<DVec2> {
    let text = std::fs::read_to_string(format!("tests/solutions/puzzle/{number}.txt")).unwrap();
    let numbers: Vec<f64> = (text.split_whitespace().map(|it| it.parse().unwrap())).collect();
    numbers.chunks(2).map(DVec2::from_slice).collect()
}

impl Test {
    fn puzzle(&self) -> &Puzzle {
        self.sim().puzzle.as_ref().unwrap()
    }

    fn knob(&self, index: usize) -> DVec2 {
        self.sim().layout.road.points[index + 1]
    }

    fn stars(&self) -> u8 {
        match self.simulation.outcome().unwrap() {
            Outcome::Won(win) => win.stars,
            _ => 0,
        }
    }

    fn slide(&mut self, origin: DVec2, to: DVec2) {
        let ticks = (origin.distance(to) / FINGER_SPEED * f64::from(TICK_RATE))
            .ceil()
            .max(12.0);
        for tick in 0..=ticks as u32 {
            let pointers = vec![Pointer {
                id: 1,
                position: origin.lerp(to, f64::from(tick) / ticks),
                origin,
                began: tick == 0,
                phase: Phase::Held,
            }];
            let input = Input {
                pointers,
                pixel: PIXEL,
                ..Input::default()
            };
            self.send(input, 1);
        }
        self.run(BETWEEN_DRAGS);
    }

    fn place_knobs(&mut self, places: &[DVec2]) -> &mut Self {
        for (index, &place) in places.iter().enumerate() {
            self.slide(self.knob(index), place);
        }
        self
    }

    /// Watches until a trip that began after now has ended, or the puzzle is won.
    fn watch_a_trip(&mut self) -> &mut Self {
        let mut is_fresh = false;
        for _ in 0..60 * TICK_RATE {
            match self.puzzle().trip.stage {
                Stage::LiningUp => is_fresh = true,
                Stage::Crashed(_) if is_fresh => break,
                Stage::Arrived => break,
                _ => {}
            }
            self.run(1);
        }
        self
    }
}

#[test]
fn every_puzzle_has_a_solution_for_three_stars_within_a_fingers_limits() {
    for number in LEVELS {
        let (mut test, places) = (level(number), solution(number));
        assert!(places.iter().all(|it| (it / AIM).fract() == DVec2::ZERO));
        test.run(100).place_knobs(&places).watch_a_trip();
        assert_eq!(test.stars(), 3, "level {number}: {:?}", test.puzzle().trip);
        assert_eq!(test.state()["status"], "won");
    }
}

#[test]
fn every_puzzle_gives_three_stars_to_keys_held_for_tenths_of_a_second() {
    for number in LEVELS {
        let mut test = level(number);
        for (index, place) in solution(number).into_iter().enumerate() {
            test.hold(&[Key::Space], 6).run(12);
            for (axis, [less, more]) in [[Key::Left, Key::Right], [Key::Down, Key::Up]]
                .into_iter()
                .enumerate()
            {
                // Metres in a tenth of a second, without Shift and with it.
                for (step, shift) in [(0.64, &[][..]), (0.128, &[Key::Shift])] {
                    let tenths = ((place - test.knob(index))[axis] / step).round();
                    let keys = [&[if tenths < 0.0 { less } else { more }], shift].concat();
                    test.hold(&keys, 6 * tenths.abs() as u32).run(6);
                }
            }
        }
        assert_eq!(test.watch_a_trip().stars(), 3, "level {number}");
    }
}

#[test]
fn no_puzzle_is_won_by_doing_nothing_or_by_a_nudge() {
    for number in LEVELS {
        let mut test = level(number);
        assert_eq!(test.run(20 * TICK_RATE).stars(), 0, "level {number}");
        assert!(test.events.is_empty(), "a demonstration is silent");
        test.hold(&[Key::Up, Key::Shift], 6).watch_a_trip();
        assert_eq!(test.stars(), 0, "level {number}");
    }
}

#[test]
fn bending_is_no_edit_and_depends_on_no_seed_screen_or_parameter() {
    let mut plain = level(4);
    let cheats = [
        (&LEVEL, 4.0),
        (&TOP_SPEED, 30.0),
        (&COUNT, 50.0),
        (&RADIUS, 4.0),
    ];
    let mut other = Test::start("puzzle", &cheats, (99, PHONE), None).unwrap();
    let before = plain.layout();
    other.set(&OBSTACLE_AVOIDANCE, 5.0);
    for test in [&mut plain, &mut other] {
        test.place_knobs(&solution(4)).watch_a_trip();
        assert_eq!(test.layout(), before);
        assert!(
            !test
                .events
                .iter()
                .any(|it| matches!(it, Event::Reshaped(_)))
        );
    }
    assert_eq!(plain.hash(), other.hash());
    let won = plain.simulation.outcome();
    plain.place_knobs(&[dvec2(1.0, 1.0)]).run(600);
    assert_eq!(plain.simulation.outcome(), won);
}

#[test]
fn a_missed_gem_and_a_late_finish_each_cost_a_star() {
    let wide = dvec2(12.0, 15.0);
    assert_eq!(level(1).place_knobs(&[wide]).watch_a_trip().stars(), 2);
    let mut late = level(1);
    late.hold(&[Key::Down], 6).run(12 * TICK_RATE);
    assert_eq!(late.place_knobs(&[wide]).watch_a_trip().stars(), 1);
    let verdict = late.presentation.verdict(&late.look());
    assert!(verdict.goals.iter().map(|it| it.1).eq([true, false, false]));
}

#[test]
fn a_door_stops_vehicles_that_have_no_key() {
    let mut test = level(4);
    let Stage::Crashed(place) = test.watch_a_trip().puzzle().trip.stage else {
        panic!("the straight road misses the key");
    };
    let door = test.puzzle().goal.walls.iter().find(|it| it.key.is_some());
    assert!(door.unwrap().distance(place) < 0.3);
}

#[test]
fn a_drag_anywhere_bends_the_road_but_moves_neither_its_ends_nor_a_rock() {
    let mut test = level(1);
    let before = test.sim().layout.clone();
    for origin in [before.road.points[0], before.obstacles[0].centre] {
        test.slide(origin, origin + DVec2::Y);
        assert_eq!(test.knob(0), origin + DVec2::Y);
    }
    let after = &test.sim().layout;
    assert_eq!(after.obstacles, before.obstacles);
    assert_eq!(after.road.points[0], before.road.points[0]);
}

#[test]
fn a_goal_makes_a_puzzle_of_any_preset_and_is_checked() {
    let layout = level(8).layout();
    let mut test = Test::on(&layout, &[]).unwrap();
    assert_eq!(test.place_knobs(&solution(8)).watch_a_trip().stars(), 3);
    for (pointer, value, named) in [
        ("/goal/vehicles", json!(0), "layout.goal.vehicles"),
        ("/goal/gems/0", json!([1e9, 0]), "layout.goal.gems[0]"),
        ("/road/closed", json!(true), "open road"),
        ("/road/points", json!([]), "open road"),
    ] {
        let mut broken = layout.clone();
        *broken.pointer_mut(pointer).unwrap() = value;
        let error = Test::on(&broken, &[]).err().unwrap().to_string();
        assert!(error.contains(named), "{error}");
    }
    // A road of no length is won at once, and must not panic.
    let mut point = layout;
    point["road"]["points"] = json!([[3, 3], [3, 3], [3, 3]]);
    let mut test = Test::on(&point, &[]).unwrap();
    test.run(100);
    assert!(!test.shown(&test.look()).contains("NaN"));
}

#[test]
fn the_editor_keeps_the_goal_with_its_road() {
    use crate::editor::{Draft, Editable, Role, Shape};
    let level = level(4).sim().layout.clone();
    let edited = |change: fn(&mut Role, &mut Shape)| {
        let mut items = level.items();
        (items.iter_mut()).for_each(|item| change(&mut item.role, &mut item.shape));
        let draft = Draft::new(std::rc::Rc::new(level.clone()), items);
        Ok::<_, Error>(json!(draft.assemble()?.layout())["goal"].clone())
    };
    let moved = edited(|_, shape| {
        if let Shape::Path(road) = shape {
            road.points[0].y += 1.0;
        }
    });
    assert_eq!(moved, Ok(json!(level.goal)));
    let drawn_anew = edited(|role, _| {
        if let Role::Road { has_goal, .. } = role {
            *has_goal = false;
        }
    });
    assert_eq!(drawn_anew, Ok(Value::Null));
    let closed = edited(|_, shape| {
        if let Shape::Path(road) = shape {
            road.closed = true;
        }
    });
    assert!(closed.is_err());
}

/// Knows roughly where the knobs belong, misses by up to 2 m, and after each crash takes half a
/// second and aims again, a little better. Gives the stars and the seconds.
fn play_roughly(number: u32, seed: u32) -> [f64; 2] {
    let (mut test, mut random) = (level(number), Random::new(seed, number));
    let mut error = 2.0;
    while test.stars() == 0 && test.puzzle().ticks < 120 * TICK_RATE {
        let mut miss = || direction(random.between(0.0, 6.3)) * random.between(0.0, error);
        let places: Vec<_> = solution(number).iter().map(|it| it + miss()).collect();
        test.run(TICK_RATE / 2).place_knobs(&places).watch_a_trip();
        error *= 0.7;
    }
    [
        test.stars().into(),
        f64::from(test.puzzle().ticks) / f64::from(TICK_RATE),
    ]
}

fn wins_by_luck(number: u32, seed: u32) -> bool {
    let (mut test, mut random) = (level(number), Random::new(seed, number));
    let size = test.sim().layout.size;
    let anywhere = |_| size * dvec2(random.unit(), random.unit());
    let places: Vec<_> = solution(number).into_iter().map(anywhere).collect();
    test.place_knobs(&places).watch_a_trip().stars() > 0
}

/// With `--nocapture`, it prints the table of docs/levels.md.
#[test]
fn the_puzzles_get_harder_and_a_rough_player_finishes_them_all() {
    let runs = std::env::var_os("TILTYARD_THOROUGH").map_or(8, |_| 200);
    let mut times = Vec::new();
    for number in LEVELS {
        let plays: Vec<_> = (0..runs).map(|seed| play_roughly(number, seed)).collect();
        let [stars, seconds] =
            [0, 1].map(|at| plays.iter().map(|it| it[at]).sum::<f64>() / f64::from(runs));
        let luck = (0..runs).filter(|&seed| wins_by_luck(number, seed)).count() as u32 * 100 / runs;
        println!("| {number} | {stars:.1} | {seconds:.0} | {luck}% |");
        assert!(plays.iter().all(|it| it[0] > 0.0), "level {number}");
        times.push(seconds);
    }
    let thirds: Vec<f64> = times
        .chunks_exact(times.len() / 3)
        .map(|it| it.iter().sum())
        .collect();
    assert!(thirds.is_sorted(), "{times:?}");
}
