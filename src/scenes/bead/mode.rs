//! The layout decides whether the box stands upright or lies flat as a maze.

use super::maze::MazeSimulation;
use super::simulation::{BeadAction, BeadSimulation};
use super::{Bead, Params};
use crate::input::Input;
use crate::scenes::{Event, Outcome, Setup, Simulate, State};
use glam::DVec2;
use std::rc::Rc;
use tiltyard_geometry::digest::Digest;
use tiltyard_sim::beads::layout::Layout;
use tiltyard_sim::beads::maze::Board;

#[derive(Clone)]
pub(crate) enum Mode {
    Upright(Box<BeadSimulation>),
    Maze(Box<MazeSimulation>),
}

macro_rules! either {
    ($mode:expr, $it:ident => $call:expr) => {
        match $mode {
            Mode::Upright($it) => $call,
            Mode::Maze($it) => $call,
        }
    };
}

impl Mode {
    pub fn maze(&self) -> Option<&MazeSimulation> {
        match self {
            Self::Upright(_) => None,
            Self::Maze(maze) => Some(maze),
        }
    }
}

impl Simulate<Bead> for Mode {
    fn new(setup: &Setup<Bead>, layout: Option<Rc<Layout>>) -> Self {
        let layout = setup.layout(layout);
        match Board::new(&layout) {
            Some(board) => Self::Maze(MazeSimulation::new(setup.params, layout, board).into()),
            None => Self::Upright(BeadSimulation::new(setup, layout).into()),
        }
    }

    fn params(&self) -> &Params {
        either!(self, it => &it.params)
    }

    fn params_mut(&mut self) -> &mut Params {
        either!(self, it => &mut it.params)
    }

    fn step(&mut self, input: &Input, events: &mut Vec<Event>) {
        either!(self, it => it.step(input, events))
    }

    fn act(&mut self, action: BeadAction) {
        if let Self::Upright(upright) = self {
            upright.act(action);
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Upright(upright) => upright.bytes(),
            Self::Maze(_) => size_of::<MazeSimulation>(),
        }
    }

    fn digest(&self, digest: &mut Digest) {
        either!(self, it => it.digest(digest))
    }

    fn state(&self, bodies: bool) -> State {
        either!(self, it => it.state(bodies))
    }

    fn layout(&self) -> Rc<Layout> {
        either!(self, it => it.layout.clone())
    }

    fn measure(&self, values: &mut [f64]) {
        either!(self, it => it.measure(values))
    }

    fn challenges(&self) -> [bool; 3] {
        match self {
            Self::Upright(upright) => upright.challenges(),
            Self::Maze(_) => [false; 3],
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.maze().map(MazeSimulation::outcome)
    }

    fn level_ticks(&self) -> u32 {
        self.maze().map_or(0, MazeSimulation::clock)
    }

    fn tabletop(&self) -> Option<DVec2> {
        self.maze().map(|it| it.layout.size)
    }
}
