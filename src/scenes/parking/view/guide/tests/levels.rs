//! Learners on the ladder and in daily lots, with touch controls and within a hand's limits.

use super::learner::{Learner, Pace, Style};
use super::{Harness, Parking, Practice};
use crate::scenes::driving;
use crate::scenes::harness::DESKTOP;
use crate::scenes::parking::level_tests::{
    HOLD_TICKS, Hold, LEVELS, WHEEL_STEP, level, solution_path,
};
use crate::scenes::parking::simulation::attempt::Attempt;
use crate::scenes::parking::simulation::level::stars;
use glam::DVec2;
use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::TICK_RATE;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::driver::Controls;

/// The nearest that a hand comes to `controls`.
fn hold_for(controls: Controls) -> Hold {
    let pedal = match (controls.pedal, controls.creep) {
        _ if controls.brake => "brake",
        (0.0, _) => "coast",
        (0.0.., false) => "forward",
        (0.0.., true) => "creep",
        (_, false) => "reverse",
        (_, true) => "creep-back",
    };
    let steps = controls.steer.unwrap_or(0.0) * 100.0 / f64::from(WHEEL_STEP);
    Hold {
        ticks: HOLD_TICKS,
        pedal: pedal.to_owned(),
        wheel: steps.round() as i32 * WHEEL_STEP,
    }
}

/// Follows the guide until the run is judged, or for four minutes.
fn play(scene: &Harness<Parking>, style: Style, seed: u32) -> (Attempt, Vec<Hold>) {
    let mut practice = Practice::new((*scene.sim().attempt.lot).clone());
    let (mut learner, mut holds) = (Learner::new(style, seed), Vec::<Hold>::new());
    while practice.sim.attempt.is_driving() && practice.sim.attempt.ticks < 240 * TICK_RATE {
        let hold = hold_for(learner.answer(practice.words(), &practice));
        for tick in 0..HOLD_TICKS {
            if tick > 0 {
                learner.answer(practice.words(), &practice);
            }
            practice.tick(driving::controls(&hold.input(), false));
        }
        match holds.last_mut() {
            Some(last) if (&last.pedal, last.wheel) == (&hold.pedal, hold.wheel) => {
                last.ticks += hold.ticks;
            }
            _ => holds.push(hold),
        }
    }
    (practice.sim.attempt, holds)
}

/// The first of a few careful runs that earns three stars.
fn solve(scene: &Harness<Parking>) -> Option<Vec<Hold>> {
    (0..12).find_map(|seed| {
        let style = Style {
            reaction: Some(0.2 + 0.05 * f64::from(seed % 4)),
            pace: if seed < 4 { Pace::Brisk } else { Pace::Creeps },
            scatter: f64::from(seed / 8),
            ..Style::CAREFUL
        };
        let (attempt, holds) = play(scene, style, seed);
        (stars(&attempt) == 3).then_some(holds)
    })
}

#[test]
#[ignore = "writes the solutions that are missing"]
fn record_ladder_solutions() {
    let mut unsolved = Vec::new();
    for number in LEVELS.filter(|&it| !std::fs::exists(solution_path(it)).unwrap()) {
        match solve(&level(number)) {
            Some(holds) => {
                let text: String = holds.iter().map(Hold::to_string).collect();
                std::fs::write(solution_path(number), text).unwrap();
            }
            None => unsolved.push(number),
        }
    }
    assert!(unsolved.is_empty(), "{unsolved:?}");
}

/// The long form plays a hundred days, and the short form one of each kind.
#[test]
fn daily_lots_can_be_parked_for_three_stars() {
    let days = std::env::var_os("TILTYARD_THOROUGH").map_or(5, |_| 100);
    let dates = (0..days).map(|day| 20270101 + day / 25 * 100 + day % 25);
    let daily = |seed| Harness::start("daily", &[], (seed, DESKTOP), None).unwrap();
    let unsolved: Vec<_> = dates.filter(|&it| solve(&daily(it)).is_none()).collect();
    assert!(unsolved.is_empty(), "{unsolved:?}");
}

/// Whether the same moves touch nothing when the car really stands `error` from where it was thought to.
fn is_forgiven(scene: &Harness<Parking>, holds: &[Hold], error: DVec2) -> bool {
    let mut lot = (*scene.sim().attempt.lot).clone();
    (lot.start.x, lot.start.y) = (lot.start.x + error.x, lot.start.y + error.y);
    let mut misjudged = Harness::<Parking>::on(&lot, &[]).unwrap();
    for hold in holds {
        misjudged.send(hold.input(), hold.ticks);
    }
    misjudged.state()["contacts"] == 0
}

/// With `--nocapture`, it prints the table of docs/levels.md.
#[test]
#[ignore = "takes half a minute"]
fn the_ladder_takes_longer_and_forgives_less_as_it_rises() {
    const RUNS: u32 = 12;
    const MISJUDGEMENT: f64 = 0.4;
    let mut curve = Vec::new();
    let is_solo = |&number: &u32| level(number).sim().attempt.player.vehicle.trailer.is_none();
    for number in LEVELS.filter(is_solo) {
        let (scene, mut means) = (level(number), [0.0; 3]);
        for seed in 0..RUNS {
            let mut random = Random::new(seed, number);
            let style = Style {
                reaction: Some(random.between(0.3, 0.7)),
                pace: Pace::Brisk,
                bias: random.between(-3.0, 3.0),
                scatter: 5.0,
                ..Style::CAREFUL
            };
            let (attempt, holds) = play(&scene, style, seed);
            let errors = (0..4).map(|it| direction(f64::from(seed) + f64::from(it) * FRAC_PI_2));
            let touches = errors.filter(|&it| !is_forgiven(&scene, &holds, it * MISJUDGEMENT));
            let run = [
                stars(&attempt).into(),
                attempt.judge.seconds(),
                25 * touches.count() as u32,
            ];
            for (mean, value) in means.iter_mut().zip(run) {
                *mean += f64::from(value) / f64::from(RUNS);
            }
        }
        let [stars, seconds, touches] = means;
        println!("| {number} | {stars:.1} | {seconds:.0} | {touches:.0}% |");
        curve.push(means);
    }
    assert!(curve.iter().all(|it| it[0] >= 2.0), "{curve:?}");
    for column in [1, 2] {
        let total = |third: &[[f64; 3]]| third.iter().map(|it| it[column]).sum::<f64>();
        assert!(
            curve.chunks_exact(curve.len() / 3).map(total).is_sorted(),
            "{curve:?}"
        );
    }
}
