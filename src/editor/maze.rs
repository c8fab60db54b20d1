//! The pieces of a maze: their names, their fields and the tools that place them.

use super::draft::Draft;
use super::fields::{Field, number, size};
use super::item::{Item, Role};
use super::numbers::{Quantity, Range};
use super::placing::Stroke;
use super::shape::rounded;
use crate::ui::messages::Message;
use glam::DVec2;
use std::f64::consts::TAU;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::angle_of;
use tiltyard_sim::beads::maze::{Disc, Gate, MOST_PAR, MOST_SHOTS, Maze};
use tiltyard_sim::lot::Rect;

/// A new maze's bead, as a share of the box's shorter side.
const BEAD_SHARE: f64 = 0.035;

/// What an item holds besides its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece {
    Bead,
    Goal {
        par: u32,
        shots: u32,
    },
    Hole,
    Gem,
    Bumper,
    /// For its motion. Its place and length are the shape's.
    Gate(Gate),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MazeTool {
    /// Lays an upright box flat, with a goal.
    Begin,
    Bead,
    Goal,
    Hole,
    Gem,
    Bumper,
    Slider,
    Spinner,
}

impl MazeTool {
    /// Its name and its icon.
    #[rustfmt::skip]
    pub(super) fn button(self) -> (Message, &'static str) {
        match self {
            Self::Begin => (msg!("editor.name.maze"), "M9 3h12v18h-6M9 21H3V3M9 9v7h6M15 3v8M3 9h6"),
            Self::Bead => (msg!("editor.name.bead"), "M12 5a7 7 0 1 0 .01 0M8.5 11a4 4 0 0 1 2.5-2.5"),
            Self::Goal => (msg!("editor.name.mazeGoal"), "M11 18V3l8 3.5-8 3.5M7 16c-6 3 1 5 4 5s10-2 4-5"),
            Self::Hole => (msg!("editor.name.hole"), "M3 12a9 6 0 1 0 18 0 9 6 0 1 0-18 0M5 15.5c2-6 12-6 14 0"),
            Self::Gem => (msg!("editor.name.gem"), "M7 4h10l4 5-9 12L3 9zM3 9h18M9 9l3 12 3-12"),
            Self::Bumper => (msg!("editor.name.bumper"), "M12 7a5 5 0 1 0 .01 0M12 12h.01M4 4l2 2M20 4l-2 2M4 20l2-2M20 20l-2-2"),
            Self::Slider => (msg!("editor.name.slider"), "M3 6h12v4H3zM4 17h16M7 14l-3 3 3 3M17 14l3 3-3 3"),
            Self::Spinner => (msg!("editor.name.spinner"), "M6 18L18 6M4 12a8 8 0 0 1 8-8L10 2M20 12a8 8 0 0 1-8 8l2 2"),
        }
    }
}

impl Piece {
    pub(super) fn name(self) -> String {
        let tool = match self {
            Self::Bead => MazeTool::Bead,
            Self::Goal { .. } => MazeTool::Goal,
            Self::Hole => MazeTool::Hole,
            Self::Gem => MazeTool::Gem,
            Self::Bumper => MazeTool::Bumper,
            Self::Gate(gate) if gate.slide == 0.0 => MazeTool::Spinner,
            Self::Gate(_) => MazeTool::Slider,
        };
        tr!(tool.button().0)
    }

    /// A gem's size and a gate's thickness follow the bead's.
    pub(super) fn fields(self, frame: Rect) -> Vec<Field> {
        let radius = size(Quantity::Radius, 0.5 * frame.length);
        match self {
            Self::Gem => Vec::new(),
            Self::Bead | Self::Hole | Self::Bumper => vec![radius],
            Self::Goal { par, shots } => vec![
                number(Quantity::Shots, shots, Range::Count([0, MOST_SHOTS])),
                number(
                    if shots > 0 {
                        Quantity::ParShots
                    } else {
                        Quantity::ParSeconds
                    },
                    par,
                    Range::Count([1, MOST_PAR]),
                ),
                radius,
            ],
            Self::Gate(gate) => vec![
                size(Quantity::Length, frame.length),
                number(Quantity::Slide, gate.slide, Range::Metres([0.0, 1000.0])),
                number(Quantity::Spin, gate.spin.to_degrees(), Range::Degrees),
                number(
                    Quantity::Period,
                    gate.period,
                    Range::Seconds(Gate::PERIODS.into_inner().into()),
                ),
                number(Quantity::Phase, gate.phase * 100.0, Range::Percent),
            ],
        }
    }

    pub(super) fn set(&mut self, quantity: Quantity, value: f64) {
        match (quantity, self) {
            (Quantity::ParSeconds | Quantity::ParShots, Self::Goal { par, .. }) => {
                *par = value as u32
            }
            (Quantity::Shots, Self::Goal { par, shots }) => {
                let was_golf = std::mem::replace(shots, value as u32) > 0;
                // Seconds make no sense as shots, nor shots as seconds.
                if was_golf != (*shots > 0) {
                    *par = if was_golf {
                        Maze::USUAL_PAR
                    } else {
                        shots.div_ceil(2)
                    };
                }
            }
            (Quantity::Slide, Self::Gate(gate)) => gate.slide = value,
            (Quantity::Spin, Self::Gate(gate)) => gate.spin = value.to_radians(),
            (Quantity::Period, Self::Gate(gate)) => gate.period = value,
            (Quantity::Phase, Self::Gate(gate)) => gate.phase = value / 100.0,
            _ => {}
        }
    }

    fn item(self, disc: Disc) -> Item {
        Item::disc(Role::Maze(self), disc.at, disc.radius)
    }
}

fn gate_item(gate: Gate, maze: &Maze) -> Item {
    let bar = Rect::new(
        Pose::at(gate.at, gate.yaw),
        gate.length,
        2.0 * maze.half_wall(),
    );
    Item::rect(Role::Maze(Piece::Gate(gate)), bar)
}

/// The bead and the goal come first.
pub(crate) fn maze_items(maze: &Maze) -> Vec<Item> {
    let Maze { par, shots, .. } = *maze;
    let gem = |&at| Piece::Gem.item(Disc::new(at, Maze::GEM * maze.bead.radius));
    let mut items = vec![
        Piece::Bead.item(maze.bead),
        Piece::Goal { par, shots }.item(maze.goal),
    ];
    items.extend(maze.holes.iter().map(|&it| Piece::Hole.item(it)));
    items.extend(maze.gems.iter().map(gem));
    items.extend(maze.bumpers.iter().map(|&it| Piece::Bumper.item(it)));
    items.extend(maze.gates.iter().map(|&it| gate_item(it, maze)));
    items
}

/// A bead at the bottom of a box of this size, and a goal at the top.
pub(crate) fn blank_maze(size: DVec2) -> Maze {
    let radius = (BEAD_SHARE * size.min_element()).max(0.02);
    let disc = |height: f64, beads: f64| {
        let radius = (1000.0 * beads * radius).round() / 1000.0;
        Disc::new(rounded(size * DVec2::new(0.5, height)), radius)
    };
    Maze::new(disc(0.125, 1.0), disc(0.875, Maze::GOAL))
}

impl Draft {
    /// The maze that the items make, if they have its pieces.
    pub fn maze(&self) -> Option<Maze> {
        self.find(&Role::Maze(Piece::Bead))?;
        let mut maze = Maze::new(Disc::default(), Disc::default());
        for (_, item) in self.objects() {
            let Role::Maze(piece) = item.role else {
                continue;
            };
            let frame = item.shape.frame();
            let (at, yaw, length) = (frame.centre(), frame.yaw, frame.length);
            let disc = Disc::new(at, 0.5 * length);
            match piece {
                Piece::Bead => maze.bead = disc,
                Piece::Goal { par, shots } => {
                    (maze.goal, maze.par, maze.shots) = (disc, par, shots)
                }
                Piece::Hole => maze.holes.push(disc),
                Piece::Gem => maze.gems.push(at),
                Piece::Bumper => maze.bumpers.push(disc),
                Piece::Gate(gate) => maze.gates.push(Gate {
                    at,
                    yaw,
                    length,
                    ..gate
                }),
            }
        }
        Some(maze)
    }

    pub(super) fn place_piece(&mut self, tool: MazeTool, stroke: Stroke) {
        let maze = self.maze().unwrap_or_else(|| self.lay_flat());
        let usual = |piece: Piece, beads: f64| {
            let radius = rounded(DVec2::splat(beads * maze.bead.radius)).x;
            piece.item(Disc::new(stroke.to, radius))
        };
        match tool {
            MazeTool::Bead => self.move_piece(Piece::Bead, stroke.to),
            MazeTool::Begin | MazeTool::Goal => {
                self.move_piece(Piece::Goal { par: 0, shots: 0 }, stroke.to)
            }
            MazeTool::Hole => self.stamp_discs(usual(Piece::Hole, Maze::HOLE), stroke),
            MazeTool::Gem => self.stamp_discs(usual(Piece::Gem, Maze::GEM), stroke),
            MazeTool::Bumper => self.stamp_discs(usual(Piece::Bumper, Maze::BUMPER), stroke),
            MazeTool::Slider | MazeTool::Spinner => {
                let half = DVec2::X * 3.5 * maze.bead.radius;
                let drawn = stroke.from.filter(|&from| from != stroke.to);
                let [from, to] =
                    drawn.map_or([stroke.to - half, stroke.to + half], |it| [it, stroke.to]);
                let length = rounded(DVec2::splat(from.distance(to))).x;
                let (slide, spin, period) = match tool {
                    MazeTool::Slider => (length, 0.0, 3.0),
                    _ => (0.0, TAU, 6.0),
                };
                let (at, yaw) = (rounded(from.midpoint(to)), angle_of(to - from));
                self.add(vec![gate_item(
                    Gate {
                        at,
                        yaw,
                        length,
                        slide,
                        spin,
                        period,
                        phase: 0.0,
                    },
                    &maze,
                )]);
            }
        }
    }

    /// Swaps what only an upright box has for a bead and a goal.
    fn lay_flat(&mut self) -> Maze {
        let frame = self.items[0].shape.frame();
        let maze = blank_maze(DVec2::new(frame.length, frame.width));
        self.items.retain(|item| !item.role.is_upright());
        self.add(maze_items(&maze));
        maze
    }

    fn move_piece(&mut self, like: Piece, to: DVec2) {
        if let Some(index) = self.find(&Role::Maze(like)) {
            let item = self.item_mut(index);
            *item = item.clone().placed(Pose::at(to, 0.0));
            self.select(vec![index]);
        }
    }
}
