//! The levels and the daily mazes, as simulated players find them.

use super::super::{Fate, daily, map};
use super::course::Course;
use super::player::{BEGINNER, PRACTISED, Try, play};
use std::path::PathBuf;
use std::{env, fs};
use tiltyard_geometry::DT;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn maps() -> Vec<PathBuf> {
    let entries = fs::read_dir(format!("{ROOT}/assets/levels/maze")).unwrap();
    let mut paths: Vec<_> = entries.map(|it| it.unwrap().path()).collect();
    paths.retain(|it| it.extension().is_some_and(|it| it == "txt"));
    paths.sort();
    paths
}

fn has_three_stars(course: &Course, it: &Try) -> bool {
    it.game.stars(&course.board.maze) == [true; 3]
}

/// Prints the table of docs/mazes.md. With `TILTYARD_WRITE`, it records the solutions anew.
#[test]
#[ignore = "takes a minute; docs/mazes.md has the command"]
fn difficulty() {
    let only = env::var("TILTYARD_LEVELS").unwrap_or_default();
    let mut unsolved = Vec::new();
    for path in maps() {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if !only.split(',').any(|it| name.contains(it)) {
            continue;
        }
        let course = Course::new(&map::read(&fs::read_to_string(&path).unwrap()).unwrap());
        let maze = &course.board.maze;
        let count = if maze.is_golf() { 12 } else { 40 };
        let tries = |skill| Vec::from_iter((0..count).map(|seed| play(&course, skill, seed)));
        let mut row = format!("| {name} | {} |", maze.par);
        let all = [BEGINNER, PRACTISED].map(tries);
        for tries in &all {
            let won = tries.iter().filter(|it| it.game.fate() == Some(Fate::Won));
            let mut results = Vec::from_iter(won.map(|it| match maze.is_golf() {
                true => f64::from(it.game.shots),
                false => f64::from(it.game.clock()) * DT,
            }));
            results.sort_by(f64::total_cmp);
            let median = results.get(results.len() / 2).unwrap_or(&f64::NAN);
            let perfect = tries.iter().filter(|it| has_three_stars(&course, it));
            let [won, perfect] = [results.len(), perfect.count()].map(|it| 100 * it / tries.len());
            row += &format!(" {won}% | {median:.1} | {perfect}% |");
        }
        println!("{row}");
        match all[1].iter().find(|it| has_three_stars(&course, it)) {
            Some(best) if env::var_os("TILTYARD_WRITE").is_some() => {
                let text = format!("{}\n", best.record.trim_end());
                fs::write(format!("{ROOT}/tests/solutions/maze/{name}.txt"), text).unwrap();
            }
            Some(_) => {}
            None => unsolved.push(name.to_owned()),
        }
    }
    assert_eq!(unsolved, [""; 0]);
}

#[test]
fn a_hundred_daily_mazes_are_won_with_three_stars() {
    let dates = (0..96).map(|day| 20_270_101 + 100 * (day / 8) + 3 * (day % 8));
    let mut tries = 0;
    for seed in dates.chain([0, 1, 7, u32::MAX]) {
        let layout = daily::layout(seed);
        assert_eq!(layout.check(), Ok(()));
        let course = Course::new(&layout);
        let maze = &course.board.maze;
        assert!(maze.gems.len() == 3 && maze.holes.len() >= 4, "{seed}");
        let first = (0..8).position(|it| has_three_stars(&course, &play(&course, PRACTISED, it)));
        tries += 1 + first.unwrap_or_else(|| panic!("{seed} was not solved"));
    }
    println!("{tries} tries");
}

#[test]
fn every_seed_gives_a_whole_maze_of_its_own() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 20_260_000..20_262_000 {
        let layout = daily::layout(seed);
        let maze = layout.maze.as_ref().unwrap();
        assert!(
            maze.gems.len() == 3 && (18..60).contains(&maze.par),
            "{seed}"
        );
        assert!(seen.insert(format!("{:?}", layout.walls)), "{seed}");
    }
}
