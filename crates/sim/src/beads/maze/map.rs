//! Reads a level from its map: rows of symbols, each a step from the next, and then lines of numbers
//! for what a symbol cannot say. `assets/levels/maze/README.md` describes the form.

use super::{Disc, Gate, Maze};
use crate::beads::layout::{Layout, Peg};
use glam::{DVec2, IVec2};
use std::f64::consts::TAU;
use tiltyard_geometry::math::{angle_of, direction};

/// In metres.
const STEP: f64 = 0.125;
pub(super) const BEAD_RADIUS: f64 = 0.07;
const PEG_RADIUS: f64 = 0.035;
const LARGE_HOLE_RADIUS: f64 = 0.17;
const DEGREES_A_PIECE: f64 = 7.5;

/// The line that could not be read.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("a map cannot hold {0:?}")]
pub struct MapError(String);

/// To the tenth of a millimetre, which keeps files readable and links short.
pub(super) fn rounded(point: DVec2) -> DVec2 {
    (point * 1e4).round() / 1e4 + 0.0
}

/// Something whose radius is so many times the bead's.
pub(super) fn disc(at: DVec2, beads: f64) -> Disc {
    Disc::new(rounded(at), (beads * BEAD_RADIUS * 1e4).round() / 1e4)
}

pub fn read(text: &str) -> Result<Layout, MapError> {
    let (rows, lines): (Vec<_>, Vec<_>) = text.lines().partition(|it| it.starts_with('#'));
    let symbols = |row: &&str| row.bytes().step_by(2).collect();
    let rows: Vec<Vec<u8>> = rows.iter().rev().map(symbols).collect();
    let corner = IVec2::new(rows.first().map_or(0, Vec::len) as i32, rows.len() as i32) - 1;
    let mut layout = Layout::empty(corner.as_dvec2() * STEP);
    let mut maze = Maze::new(Disc::default(), Disc::default());
    for (y, row) in (0..).zip(&rows) {
        for (x, symbol) in (0..).zip(row) {
            let at = IVec2::new(x, y).as_dvec2() * STEP;
            match symbol {
                b'S' => maze.bead = disc(at, 1.0),
                b'G' => maze.goal = disc(at, Maze::GOAL),
                b'o' => maze.holes.push(disc(at, Maze::HOLE)),
                b'O' => maze.holes.push(Disc::new(at, LARGE_HOLE_RADIUS)),
                b'*' => maze.gems.push(at),
                b'B' => maze.bumpers.push(disc(at, Maze::BUMPER)),
                b'+' => (layout.pegs).push(Peg {
                    at,
                    radius: PEG_RADIUS,
                }),
                b' ' | b'#' | b'/' | b'\\' => {}
                _ => return Err(MapError(String::from_utf8_lossy(row).into())),
            }
        }
    }
    let symbol = |at: IVec2| rows.get(at.y as usize)?.get(at.x as usize).copied();
    let is_inside = |from: IVec2, to: IVec2| {
        let doubled = from + to;
        doubled.min_element() > 0 && doubled.cmplt(2 * corner).all()
    };
    for (way, own) in [
        ([1, 0], b'#'),
        ([0, 1], b'#'),
        ([1, 1], b'/'),
        ([1, -1], b'\\'),
    ] {
        let way = IVec2::from(way);
        // A slanting wall also reaches a `#` at its end.
        let is_joined = |from: IVec2| {
            let ends = [from, from + way].map(symbol);
            let is_wall = |it: &Option<u8>| *it == Some(own) || *it == Some(b'#');
            ends.contains(&Some(own)) && ends.iter().all(is_wall) && is_inside(from, from + way)
        };
        let walls = straight_runs(corner, way, &is_joined);
        (layout.walls).extend(walls.map(|ends| ends.map(|it| it.as_dvec2() * STEP).to_vec()));
    }
    for line in lines.iter().filter(|it| !it.is_empty()) {
        read_line(line, &mut layout, &mut maze).ok_or_else(|| MapError(line.to_string()))?;
    }
    layout.maze = Some(maze);
    Ok(layout)
}

/// The ends of each unbroken run of points, up to `corner`, that are joined to the next along `way`.
pub(super) fn straight_runs(
    corner: IVec2,
    way: IVec2,
    is_joined: &dyn Fn(IVec2) -> bool,
) -> impl Iterator<Item = [IVec2; 2]> {
    let points = (0..=corner.y).flat_map(move |y| (0..=corner.x).map(move |x| IVec2::new(x, y)));
    let starts = points.filter(move |&at| is_joined(at) && !is_joined(at - way));
    starts.map(move |from| {
        let mut to = from;
        while is_joined(to) {
            to += way;
        }
        [from, to]
    })
}

fn read_line(line: &str, layout: &mut Layout, maze: &mut Maze) -> Option<()> {
    let (word, rest) = line.split_once(' ')?;
    let numbers = rest.split_whitespace().map(|it| it.parse().ok());
    let numbers: Vec<f64> = numbers.collect::<Option<_>>()?;
    let point = |x, y| rounded(DVec2::new(x, y) * STEP);
    let closed = |mut wall: Vec<DVec2>, corners: &[f64]| {
        wall.extend(corners.chunks_exact(2).map(|it| point(it[0], it[1])));
        wall.extend(wall.first().copied().filter(|_| !corners.is_empty()));
        wall
    };
    let gate = |from: DVec2, to: DVec2, period, phase| Gate {
        at: from.midpoint(to),
        yaw: angle_of(to - from),
        length: from.distance(to),
        slide: 0.0,
        spin: 0.0,
        period,
        phase,
    };
    match (word, &numbers[..]) {
        ("par", &[par]) => maze.par = par as u32,
        ("shots", &[shots]) => maze.shots = shots as u32,
        ("block", corners) => layout.walls.push(closed(Vec::new(), corners)),
        ("arc", &[x, y, radius, from, to, ref corners @ ..]) => {
            let pieces = ((to - from).abs() / DEGREES_A_PIECE).ceil();
            let on_arc = |piece: u32| {
                let degrees = from + (to - from) * f64::from(piece) / pieces;
                let out = direction(degrees.to_radians()) * radius;
                point(x + out.x, y + out.y)
            };
            layout
                .walls
                .push(closed((0..=pieces as u32).map(on_arc).collect(), corners));
        }
        ("slide", &[x, y, to_x, to_y, steps, period, phase]) => maze.gates.push(Gate {
            slide: steps * STEP,
            ..gate(point(x, y), point(to_x, to_y), period, phase)
        }),
        ("spin", &[x, y, to_x, to_y, period]) => maze.gates.push(Gate {
            spin: TAU.copysign(period),
            ..gate(point(x, y), point(to_x, to_y), period.abs(), 0.0)
        }),
        _ => return None,
    }
    Some(())
}
