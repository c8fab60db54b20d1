use super::levels::{self, TITLES};
use crate::input::{Input, Key, Phase, Pointer};
use crate::scenes::bead::Bead;
use crate::scenes::bead::params::{AIM, GRAVITY, LEVEL, PARAMS, PRESETS};
use crate::scenes::harness::{DESKTOP, Harness};
use crate::scenes::{Event, Look, Outcome};
use glam::{DVec2, dvec2};
use serde_json::{Value, json};
use std::fs;
use tiltyard_geometry::TICK_RATE;

type Play = Harness<Bead>;

/// A hand's limits. It takes a new slope ten times a second, in whole hundredths of g (0.6°), no
/// steeper than 18° and changing by at most 60° a second.
const BEAT: u32 = 6;
const STEEPEST: f64 = 31.0;
const MOST_CHANGE: f64 = 10.5;
/// It drags for half a second, by whole centimetres of the board (1.6 px on a phone), and shoots no
/// sooner than a second after the start or after the bead has stopped.
const DRAG_TICKS: u32 = 30;

impl Play {
    fn level(level: usize) -> Self {
        Self::of("maze", &[(&LEVEL, level as f64)])
    }

    /// An empty board of one's own, 2 by 3 m, with these fields of its maze.
    fn board(fields: Value) -> Result<Self, crate::Error> {
        let disc = |y, radius| json!({"at": [1, y], "radius": radius});
        let mut maze = json!({"bead": disc(0.5, 0.07), "goal": disc(2.5, 0.11)});
        (maze.as_object_mut().unwrap()).extend(fields.as_object().unwrap().clone());
        Self::on(&json!({"box": [2, 3], "maze": maze}), &[])
    }

    fn game(&self) -> super::Game {
        self.sim().maze().unwrap().game
    }

    fn tilt(&mut self, slope: DVec2, ticks: u32) -> &mut Self {
        let tilt = Some(slope);
        self.send(
            Input {
                tilt,
                ..Input::default()
            },
            ticks,
        )
    }

    fn point(&mut self, [origin, position]: [DVec2; 2], began: bool, phase: Phase, ticks: u32) {
        let pointers = vec![Pointer {
            id: 1,
            position,
            origin,
            began,
            phase,
        }];
        self.send(
            Input {
                pointers,
                ..Input::default()
            },
            ticks,
        );
    }

    fn swipe(&mut self, from: DVec2, by: DVec2, ending: Phase) -> &mut Self {
        self.point([from; 2], true, Phase::Held, 1);
        self.point([from, from + by], false, Phase::Held, DRAG_TICKS - 1);
        self.point([from, from + by], false, ending, 1);
        self
    }

    /// Plays a recorded solution, which must keep to a hand's limits.
    fn follow(&mut self, record: &str) {
        let mut last = DVec2::ZERO;
        for entry in record.split_whitespace() {
            let numbers: Vec<i32> = entry.split(',').map(|it| it.parse().unwrap()).collect();
            match numbers[..] {
                [x, y] => {
                    let next = dvec2(x.into(), y.into());
                    assert!(next.length() <= STEEPEST && next.distance(last) <= MOST_CHANGE);
                    for tick in 1..=BEAT {
                        let hundredths = last.lerp(next, f64::from(tick) / f64::from(BEAT));
                        self.tilt(hundredths.round() / 100.0, 1);
                    }
                    last = next;
                }
                [tick, x, y] => {
                    self.run(tick as u32 - TICK_RATE - self.game().tick);
                    let ball = self.game().ball;
                    let has_waited = self.game().can_shoot(self.sim().maze().unwrap().maze());
                    assert!(has_waited, "{entry} at {}", ball.velocity);
                    let drag = dvec2(x.into(), y.into()) / 100.0;
                    self.run(TICK_RATE - DRAG_TICKS).swipe(
                        dvec2(-1.0, -1.0),
                        drag,
                        Phase::Released,
                    );
                }
                _ => panic!("{entry}"),
            }
        }
        self.run(6 * TICK_RATE);
    }
}

#[test]
fn every_level_is_won_with_three_stars_by_its_recorded_solution() {
    let entries = fs::read_dir("tests/solutions/maze").unwrap();
    let mut paths: Vec<_> = entries.map(|it| it.unwrap().path()).collect();
    paths.sort();
    assert!(paths.len() == TITLES.len() && paths.len() >= 20);
    for (level, path) in (1..).zip(paths) {
        assert_eq!(levels::layout(level).check(), Ok(()));
        let mut play = Play::level(level);
        play.follow(&fs::read_to_string(&path).unwrap());
        let Some(Outcome::Won(win)) = play.simulation.outcome() else {
            panic!("{path:?}");
        };
        assert_eq!(
            (win.stars, &play.state()["status"]),
            (3, &json!("won")),
            "{path:?}"
        );
        assert!(level > 1 || win.ticks < 10 * TICK_RATE);
        if level == TITLES.len() {
            let pinned = fs::read_to_string("tests/solutions/last-maze.hash").unwrap();
            assert_eq!(play.hash(), pinned.trim());
        }
        let goals = play.presentation.verdict(&play.look()).goals;
        assert!(goals.len() == 3 && goals.iter().all(|it| it.1));
    }
}

#[test]
fn no_level_is_won_by_doing_nothing_nor_any_after_the_first_by_leaning_toward_the_goal() {
    let mut too_easy = Vec::new();
    for level in 1..=TITLES.len() {
        let mut play = Play::level(level);
        assert_eq!(play.run(20 * TICK_RATE).state()["status"], "playing");
        // A nudge starts the game, and the gates then have their way with the bead.
        let nudged = play
            .copy()
            .tilt(0.05 * DVec2::Y, 2)
            .run(20 * TICK_RATE)
            .state();
        assert_ne!(nudged["status"], "won", "{level}");
        let maze = levels::layout(level).maze.unwrap();
        let slope = 0.15 * (maze.goal.at - maze.bead.at).normalize();
        let leant = play.tilt(slope, 20 * TICK_RATE).state();
        too_easy.extend((level > 1 && leant["status"] == "won").then_some(level));
    }
    assert_eq!(too_easy, [0; 0]);
}

#[test]
fn a_maze_of_ones_own_is_won_and_lost_for_good_and_is_heard_and_felt() {
    let hole = json!({"holes": [{"at": [1.5, 0.5], "radius": 0.1}], "gems": [[0.3, 2]]});
    for (slope, status, stars) in [(DVec2::Y, "won", Some(2)), (DVec2::X, "lost", None)] {
        let mut play = Play::board(hole.clone()).unwrap();
        play.tilt(0.2 * slope, 200);
        let ended = play.state();
        assert_eq!(play.tilt(-0.3 * slope, 200).state(), ended);
        assert_eq!(ended["status"], status);
        let won = |outcome| {
            if let Outcome::Won(win) = outcome {
                Some(win.stars)
            } else {
                None
            }
        };
        assert_eq!(play.simulation.outcome().and_then(won), stars);
    }
    let mut play = Play::board(hole).unwrap();
    let count =
        |play: &Play, is: fn(&Event) -> bool| play.events.iter().filter(|it| is(it)).count();
    // It knocks, rebounds a time or two, and then leans on the rim in silence.
    play.tilt(0.3 * DVec2::NEG_X, 600);
    let knocks = count(&play, |it| matches!(it, Event::Impact { .. }));
    assert!((1..=3).contains(&knocks));
    assert_eq!(count(&play, |it| matches!(it, Event::Sound(_))), knocks);
    assert_eq!(count(&play, |it| matches!(it, Event::Vibrate(_))), knocks);
}

#[test]
fn a_held_pointer_leads_the_bead_and_stops_it_there() {
    let (mut play, lure) = (Play::board(json!({})).unwrap(), dvec2(0.4, 1.8));
    play.point([lure; 2], false, Phase::Hover, 60);
    assert_eq!(play.game().began, None);
    play.point([lure; 2], false, Phase::Held, 180);
    assert!(play.game().ball.position.distance(lure) < 0.03);
}

#[test]
fn only_a_finished_drag_costs_a_shot_and_it_pushes_or_pulls() {
    for (aim, sign) in [(0.0, 1.0), (1.0, -1.0)] {
        let mut play = Play::board(json!({"shots": 1, "par": 1})).unwrap();
        play.set(&AIM, aim);
        play.swipe(dvec2(1.1, 0.5), DVec2::ZERO, Phase::Released);
        play.swipe(DVec2::ONE, DVec2::X, Phase::Cancelled)
            .tilt(0.4 * DVec2::Y, 30);
        assert_eq!(play.game().began, None);
        play.swipe(DVec2::ONE, 0.2 * DVec2::X, Phase::Released);
        assert!(
            play.game()
                .ball
                .velocity
                .normalize()
                .distance(DVec2::X * sign)
                < 1e-9
        );
        assert_eq!(play.run(200).state()["status"], "lost");
    }
}

#[test]
fn the_keys_alone_sink_a_putt() {
    let mut play = Play::level(4);
    play.hold(&[Key::Space], 1)
        .hold(&[Key::Up], 17)
        .hold(&[Key::Enter], 1);
    assert_eq!(play.run(200).state()["status"], "won");
}

#[test]
fn no_parameter_but_the_level_and_no_play_area_changes_a_maze() {
    let hash = |mut play: Play| play.tilt(dvec2(0.2, 0.1), 90).hash();
    let usual = hash(Play::level(1));
    for param in PARAMS.iter().filter(|it| **it != LEVEL) {
        let values = [(param, param.ends()[1])];
        let play = Play::start("maze", &values, (5, 0.3 * DESKTOP.perp().abs()), None);
        assert_eq!(hash(play.unwrap()), usual, "{}", param.name);
    }
    let maze = PRESETS.iter().find(|it| it.name == "maze").unwrap();
    assert!(LEVEL.suits(maze) && !GRAVITY.suits(maze) && !LEVEL.suits(&PRESETS[0]));
}

#[test]
fn a_board_is_drawn_whole_in_every_turn() {
    let mut play = Play::level(TITLES.len());
    play.tilt(0.3 * DVec2::X, 50);
    for quarter_turns in 0..4 {
        let look = Look {
            quarter_turns,
            blend: 0.5,
            ..play.look()
        };
        let (camera, shown) = (play.presentation.camera(&look), play.shown(&look));
        assert!(!shown.contains("NaN") && !shown.contains("inf"));
        for corner in levels::layout(1).bounds().corners() {
            assert!(look.view.clear.contains(camera.to_screen(corner)));
        }
    }
}

#[test]
fn a_faulty_maze_is_refused_by_the_place_of_its_fault() {
    let gate = json!({"at": [1, 1], "length": 1, "period": 0});
    for (fields, place) in [
        (json!({"gates": [gate]}), "maze.gates[0].period"),
        (json!({"goal": {"at": [1, 4], "radius": 0.1}}), "maze.goal"),
        (
            json!({"bead": {"at": [1, 1], "radius": 0.9}}),
            "maze.bead.radius",
        ),
        (json!({"gems": vec![[1, 1]; 129]}), "maze.gems"),
        (json!({"shots": -1}), "maze.shots"),
        (json!({"hole": []}), "maze.hole"),
    ] {
        let error = Play::board(fields).err().unwrap().to_string();
        assert!(error.contains(place), "{error}");
    }
}
