//! A simulated player, who sees late and inexactly and has an unsteady hand.

use super::super::{Fate, GRAVITY, Game, ROLLING_SHARE};
use super::course::Course;
use glam::{DVec2, IVec2};
use std::collections::VecDeque;
use std::fmt::Write;
use tiltyard_geometry::TICK_RATE;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::random::Random;

/// The hand takes a new slope ten times a second, in hundredths of g, and moves evenly between them.
const BEAT: u32 = 6;
const STEEPEST: f64 = 0.3;
const MOST_CHANGE: f64 = 0.09;
/// The drag for the hardest shot, in centimetres of the board.
const LONGEST_DRAG: f64 = 91.0;
const LONGEST_TRY: u32 = 120 * TICK_RATE;

#[derive(Clone, Copy)]
pub struct Skill {
    /// In beats.
    reaction: usize,
    /// In m/s, on a clear straight.
    pace: f64,
    /// Scales every error of the eye and the hand.
    noise: f64,
}

pub const PRACTISED: Skill = Skill {
    reaction: 2,
    pace: 0.85,
    noise: 1.2,
};
pub const BEGINNER: Skill = Skill {
    reaction: 3,
    pace: 0.65,
    noise: 2.5,
};

pub struct Try {
    pub game: Game,
    /// In the form of `tests/solutions/maze`.
    pub record: String,
}

/// Tries to collect every gem and reach the goal.
pub fn play(course: &Course, skill: Skill, seed: u32) -> Try {
    let random = &mut Random::new(seed, 9);
    match course.board.maze.is_golf() {
        true => putt(course, skill, random),
        false => tilt(course, skill, random),
    }
}

/// Nearly normal, with a standard deviation of 1.
fn error(random: &mut Random) -> f64 {
    (0..3).map(|_| random.between(-1.0, 1.0)).sum()
}

fn errors(random: &mut Random) -> DVec2 {
    DVec2::new(error(random), error(random))
}

fn roll(course: &Course, game: &mut Game, [from, to]: [DVec2; 2]) {
    for tick in 1..=BEAT {
        let hundredths = (100.0 * from)
            .round()
            .lerp((100.0 * to).round(), f64::from(tick) / f64::from(BEAT));
        game.step(&course.board, hundredths.round() / 100.0);
    }
}

/// The slope that brings the bead to `pace` along its way, or to less at a bend or a hole.
fn steer(course: &Course, game: &Game, pace: f64, last: DVec2) -> DVec2 {
    let (ball, (target, _)) = (&game.ball, course.tour(game));
    let near = course.ahead(target, ball.position, 5);
    let far = course.ahead(target, near, 9);
    let heading = (near - ball.position).normalize_or_zero();
    let straightness = heading.dot((far - near).normalize_or(heading)).max(0.0);
    let safety = [ball.position, near, far].map(|it| course.safety(it));
    let care = (0.45 + 3.0 * safety.into_iter().fold(1.0, f64::min)).clamp(0.45, 1.0);
    let wanted = heading * pace * care * (0.6 + 0.4 * straightness);
    let push = 3.5 * (wanted - ball.velocity) + course.board.material.drag * wanted;
    let slope = (push / (ROLLING_SHARE * GRAVITY)).clamp_length_max(STEEPEST);
    last.move_towards(slope, MOST_CHANGE)
}

/// Whether going on at this pace would end in a hole within a second and a half.
fn is_rash(course: &Course, mut game: Game, pace: f64, mut slope: DVec2) -> bool {
    for _ in 0..15 {
        let next = steer(course, &game, pace, slope);
        roll(
            course,
            &mut game,
            [std::mem::replace(&mut slope, next), next],
        );
    }
    matches!(game.fate(), Some(Fate::Fell(_)))
}

fn tilt(course: &Course, skill: Skill, random: &mut Random) -> Try {
    let (mut game, mut record) = (Game::new(&course.board), String::new());
    // The game as it was at each beat that the player has not yet seen, and the move meant then.
    let mut unseen = VecDeque::new();
    let (mut meant, mut hand, mut tremor) = (DVec2::ZERO, DVec2::ZERO, DVec2::ZERO);
    let wait = BEAT * (5 + random.index(25) as u32);
    while game.ending.is_none() && game.tick < LONGEST_TRY {
        let mut guess = unseen.front().map_or(game, |&(then, _)| then);
        guess.ball.position += errors(random) * 0.008 * skill.noise;
        guess.ball.velocity +=
            errors(random) * (0.02 + 0.06 * guess.ball.velocity.length()) * skill.noise;
        for &(_, slopes) in &unseen {
            roll(course, &mut guess, slopes);
        }
        let has_gates = !course.board.maze.gates.is_empty();
        let waits = game.tick < wait || has_gates && is_rash(course, guess, skill.pace, meant);
        let next = steer(course, &guess, if waits { 0.0 } else { skill.pace }, meant);
        unseen.push_back((game, [std::mem::replace(&mut meant, next), next]));
        if unseen.len() > skill.reaction {
            unseen.pop_front();
        }
        tremor = 0.6 * tremor + errors(random) * (0.006 + 0.06 * next.length()) * skill.noise;
        let reached = (next + tremor).clamp_length_max(STEEPEST) * f64::from(game.tick >= wait);
        let reached = hand.move_towards(reached, MOST_CHANGE);
        roll(
            course,
            &mut game,
            [std::mem::replace(&mut hand, reached), reached],
        );
        let IVec2 { x, y } = (100.0 * hand).round().as_ivec2();
        let gap = if game.tick % TICK_RATE == 0 {
            '\n'
        } else {
            ' '
        };
        write!(record, "{x},{y}{gap}").unwrap();
    }
    Try { game, record }
}

/// `drag` is in centimetres.
fn after_shot(course: &Course, mut game: Game, drag: DVec2) -> Game {
    let maze = &course.board.maze;
    game.shoot(maze, drag / LONGEST_DRAG * game.hardest_shot());
    loop {
        game.step(&course.board, DVec2::ZERO);
        if game.ending.is_some() || game.is_shot_over() {
            return game;
        }
    }
}

/// The drag that does best together with those beside it, since the hand will stray.
fn best_drag(course: &Course, game: Game) -> DVec2 {
    const ANGLES: usize = 120;
    const POWERS: usize = 12;
    let drag = |angle: usize, power: usize| {
        let share = 0.12 + 0.08 * power as f64;
        direction((360.0 * angle as f64 / ANGLES as f64).to_radians()) * share * LONGEST_DRAG
    };
    let cost = |drag| {
        let after = after_shot(course, game, drag);
        let missed = (course.board.maze.gems.len() - after.gem_count()) as f64;
        match after.fate() {
            Some(Fate::Won) => 6.0 * missed,
            Some(_) => 20.0,
            None => 1.0 + missed + course.tour(&after).1.min(10.0),
        }
    };
    let costs: [[f64; POWERS]; ANGLES] =
        std::array::from_fn(|angle| std::array::from_fn(|power| cost(drag(angle, power))));
    let risk = |&(angle, power): &(usize, usize)| {
        let beside = |turn: usize| costs[(angle + turn) % ANGLES][power];
        let powers =
            costs[angle][power.saturating_sub(1)] + costs[angle][(power + 1).min(POWERS - 1)];
        2.0 * beside(0) + beside(1) + beside(ANGLES - 1) + 0.7 * powers
    };
    let all = (0..ANGLES).flat_map(|angle| (0..POWERS).map(move |power| (angle, power)));
    let (angle, power) = all.min_by(|a, b| risk(a).total_cmp(&risk(b))).unwrap();
    drag(angle, power)
}

fn putt(course: &Course, skill: Skill, random: &mut Random) -> Try {
    let (mut game, mut record) = (Game::new(&course.board), String::new());
    let idle = |mut game: Game, ticks: u32| {
        (0..ticks).for_each(|_| _ = game.step(&course.board, DVec2::ZERO));
        game
    };
    while game.ending.is_none() && game.tick < LONGEST_TRY {
        let wait = 75 + random.index(90) as u32;
        let meant = best_drag(course, idle(game, wait));
        game = idle(
            game,
            (f64::from(wait) + 3.0 * skill.noise * error(random)) as u32,
        );
        let turn = direction((1.5 * skill.noise * error(random)).to_radians());
        let drag = turn.rotate(meant) * (1.0 + 0.05 * skill.noise * error(random));
        let drag = drag.clamp_length_max(LONGEST_DRAG).round() + 0.0;
        writeln!(record, "{},{},{}", game.tick, drag.x, drag.y).unwrap();
        game = after_shot(course, game, drag);
    }
    Try { game, record }
}
