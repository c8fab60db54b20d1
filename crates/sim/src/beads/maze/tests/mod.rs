mod course;
mod levels;
mod player;

use super::*;
use crate::beads::layout::{Layout, Peg};
use glam::{DVec3, Vec2Swizzles, dvec2};
use std::f64::consts::TAU;
use tiltyard_geometry::DT;
use tiltyard_geometry::math::{direction, exp, ln};
use tiltyard_geometry::random::Random;

/// A board 20 m square, with the bead in the middle and the goal in a corner.
fn table(change: impl FnOnce(&mut Layout, &mut Maze)) -> (Board, Game) {
    let mut layout = Layout::empty(DVec2::splat(20.0));
    let mut maze = Maze::new(
        Disc::new(DVec2::splat(10.0), 0.07),
        Disc::new(DVec2::ONE, 0.1),
    );
    change(&mut layout, &mut maze);
    layout.maze = Some(maze);
    assert_eq!(layout.check(), Ok(()));
    let board = Board::new(&layout).unwrap();
    let game = Game::new(&board);
    (board, game)
}

fn run(board: &Board, game: &mut Game, slope: DVec2, ticks: u32) {
    (0..ticks).for_each(|_| _ = game.step(board, slope));
}

#[test]
fn a_bead_on_a_slope_follows_the_closed_form_of_a_rolling_sphere() {
    let (board, mut game) = table(|_, _| {});
    run(&board, &mut game, dvec2(0.12, -0.16), 120);
    let Material {
        resistance, drag, ..
    } = Material::WOOD;
    let terminal = (5.0 / 7.0 * 9.81 * 0.2 - resistance) / drag;
    let distance = terminal * (2.0 - (1.0 - exp(-2.0 * drag)) / drag);
    assert!(
        game.ball
            .position
            .distance(10.0 + dvec2(0.6, -0.8) * distance)
            < 2e-3
    );
    // Without slip, it has turned by the distance over its radius.
    let [forward, up] = direction(distance / 0.07).yx().to_array();
    let top = game.ball.attitude * DVec3::Z;
    assert!(top.distance((dvec2(0.6, -0.8) * forward).extend(up)) < 0.03);
}

#[test]
fn a_shot_stops_where_the_closed_form_says_and_no_tilt_moves_it() {
    let (board, mut game) = table(|_, maze| maze.shots = 2);
    assert!(game.shoot(&board.maze, 3.0 * DVec2::X));
    run(&board, &mut game, 0.4 * DVec2::Y, 20);
    assert!(!game.shoot(&board.maze, DVec2::Y));
    run(&board, &mut game, 0.4 * DVec2::Y, 280);
    let Material {
        resistance, drag, ..
    } = Material::FELT;
    let distance = 3.0 / drag - resistance / (drag * drag) * ln(1.0 + 3.0 * drag / resistance);
    assert!(game.ball.position.distance(10.0 + DVec2::X * distance) < 5e-3);
    assert!(game.fate().is_none() && game.shoot(&board.maze, DVec2::Y));
    run(&board, &mut game, DVec2::ZERO, 120);
    assert_eq!((game.fate(), game.shots), (Some(Fate::OutOfShots), 2));
}

#[test]
fn a_hole_takes_a_slow_bead_and_a_fast_one_jumps_it() {
    let hole = Disc::new(dvec2(10.3, 10.0), Maze::HOLE * 0.07);
    for (speed, fate) in [(1.5, Some(Fate::Fell(hole))), (4.0, None)] {
        let (board, mut game) = table(|_, maze| (maze.shots, maze.holes) = (2, vec![hole]));
        game.shoot(&board.maze, DVec2::X * speed);
        run(&board, &mut game, DVec2::ZERO, 200);
        assert_eq!(game.fate(), fate);
    }
}

#[test]
fn the_clock_runs_from_the_first_move_to_the_end_and_decides_a_star() {
    for (par, stars) in [(1, [true, true, false]), (3, [true; 3])] {
        let (board, mut game) = table(|_, maze| {
            (maze.goal.at, maze.gems, maze.par) = (dvec2(11.0, 10.0), vec![dvec2(10.5, 10.1)], par);
        });
        run(&board, &mut game, 0.03 * DVec2::X, 600);
        assert_eq!((game.clock(), game.ball.position), (0, DVec2::splat(10.0)));
        run(&board, &mut game, 0.2 * DVec2::X, 600);
        assert!((80..100).contains(&game.clock()));
        assert_eq!(game.stars(&board.maze), stars);
    }
}

#[test]
fn a_bumper_sends_a_slow_bead_back_fast() {
    let (board, mut game) = table(|_, maze| maze.bumpers = vec![Disc::new(dvec2(10.2, 10.0), 0.1)]);
    assert!((0..200).any(|_| game.step(&board, 0.05 * DVec2::X).kick.is_some()));
    assert!(game.ball.velocity.x < -1.3);
}

#[test]
fn a_gate_moves_at_the_rate_of_change_of_its_place() {
    let gate = Gate {
        at: DVec2::ONE,
        yaw: 0.4,
        length: 1.0,
        slide: 0.7,
        spin: -TAU,
        period: 3.0,
        phase: 0.2,
    };
    for tick in 0..180 {
        let [now, next] = [0.0, 1e-6].map(|it| gate.bar(f64::from(tick) * DT + it));
        let (_, velocity) = now.nearest(now.ends[1]);
        assert!(velocity.distance((next.ends[1] - now.ends[1]) / 1e-6) < 1e-4);
    }
}

#[test]
fn nothing_presses_a_bead_out_of_its_pen() {
    for seed in 0..60 {
        let random = &mut Random::new(seed, 0);
        let mut place = || 9.5 + dvec2(random.unit(), random.unit());
        let pen = [[9.5, 9.5], [10.5, 9.5], [10.0, 11.5], [9.5, 9.5]].map(DVec2::from);
        let (board, mut game) = table(|layout, maze| {
            layout.walls = vec![pen.to_vec()];
            layout.pegs = vec![Peg {
                at: place(),
                radius: 0.05,
            }];
            maze.bumpers = vec![Disc::new(place(), 0.1), Disc::new(place(), 0.1)];
            let gate = |at: DVec2, spin| Gate {
                at,
                yaw: at.x - 9.5,
                length: 1.2,
                slide: at.y - 9.5,
                spin,
                period: 1.0,
                phase: 0.0,
            };
            maze.gates = vec![gate(place(), 0.0), gate(place(), TAU)];
        });
        for _ in 0..60 {
            run(&board, &mut game, direction(random.between(0.0, TAU)), 20);
            assert!(
                tiltyard_geometry::polygon::contains(&pen[..3], game.ball.position),
                "{seed}"
            );
        }
    }
}

#[test]
fn a_map_is_read_from_its_lower_left_corner() {
    let rows = "# # # # #\n# G   * #\n# # #   #\n# S   \\ #\n# # # # #\n";
    let layout = map::read(&format!("{rows}\npar 9")).unwrap();
    let steps = |x: f64, y: f64| dvec2(x, y) / 8.0;
    let walls = [
        [steps(0.0, 2.0), steps(2.0, 2.0)],
        [steps(2.0, 2.0), steps(4.0, 0.0)],
    ];
    assert_eq!(layout.walls, walls);
    let maze = layout.maze.unwrap();
    assert_eq!(
        [maze.bead.at, maze.goal.at],
        [steps(1.0, 1.0), steps(1.0, 3.0)]
    );
    assert_eq!((maze.gems, maze.par), (vec![steps(3.0, 3.0)], 9));
    assert!(map::read(&format!("{rows}arc 1 2")).is_err() && map::read("# ? #").is_err());
}
