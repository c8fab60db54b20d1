//! One try at a maze, tick by tick.

use super::{Ball, Disc, Material, Maze};
use crate::beads::Impact;
use crate::beads::layout::Layout;
use crate::beads::surfaces::Surfaces;
use glam::DVec2;
use tiltyard_geometry::digest::Digest;
use tiltyard_geometry::{DT, TICK_RATE};

/// The board tips no further than this slope, in g: 30°.
pub const STEEPEST: f64 = 0.5;
/// A hand that means to hold still stays under this slope, so the game waits for a steeper one.
const FIRST_MOVE: f64 = 0.045;
const STEPS_A_TICK: u32 = 8;

/// These three are multiples of the ball's natural speed. A faster ball jumps a hole of the usual size.
const JUMPING_SPEED: f64 = 2.9;
const HARDEST_SHOT: f64 = 5.4;
const BUMPER_KICK: f64 = 1.7;

/// A bumper or a gate may keep the ball moving for ever, so a shot is over after so long.
const LONGEST_SHOT: u32 = 6 * TICK_RATE;

/// A maze, ready to be played.
pub struct Board {
    pub maze: Maze,
    pub material: Material,
    surfaces: Surfaces,
}

impl Board {
    /// `None` for a layout that is no maze.
    pub fn new(layout: &Layout) -> Option<Self> {
        let maze = layout.maze.clone()?;
        Some(Self {
            material: match maze.is_golf() {
                true => Material::FELT,
                false => Material::WOOD,
            },
            surfaces: Surfaces::new(layout),
            maze,
        })
    }

    /// Visits each wall, peg and side that a ball here overlaps, with the depth and the way out.
    pub(super) fn each_overlap(
        &self,
        centre: DVec2,
        radius: f64,
        mut visit: impl FnMut(f64, DVec2),
    ) {
        let (surfaces, wall) = (&self.surfaces, self.maze.half_wall());
        surfaces.near(centre, radius + wall, |id| {
            let (distance, normal) = surfaces.distance(id, centre);
            let depth = radius - distance + if surfaces.is_peg(id) { 0.0 } else { wall };
            if depth > 0.0 {
                visit(depth, normal);
            }
        });
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Won,
    Fell(Disc),
    OutOfShots,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub fate: Fate,
    pub tick: u32,
}

/// What one tick brought.
#[derive(Clone, Copy, Debug, Default)]
pub struct Happened {
    /// The hardest, bumpers aside.
    pub impact: Option<Impact>,
    /// The index of a bumper that kicked, and its impact.
    pub kick: Option<(usize, Impact)>,
    /// The index of a gem that was collected.
    pub gem: Option<usize>,
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub ball: Ball,
    pub tick: u32,
    /// The tick of the first move.
    pub began: Option<u32>,
    pub ending: Option<Ending>,
    pub shots: u32,
    last_shot: u32,
    /// A bit for each gem that is collected.
    gems: u128,
}

impl Game {
    pub fn new(board: &Board) -> Self {
        let Disc { at, radius } = board.maze.bead;
        let mut game = Self {
            ball: Ball {
                position: at,
                radius,
                ..Ball::default()
            },
            tick: 0,
            began: None,
            ending: None,
            shots: 0,
            last_shot: 0,
            gems: 0,
        };
        // A bead that was drawn over a wall starts beside it.
        game.meet_walls(board, &mut Happened::default());
        game.ball.before = game.ball.position;
        game
    }

    /// The level's own time in ticks, from the first move to the end.
    pub fn clock(&self) -> u32 {
        let now = self.ending.map_or(self.tick, |it| it.tick);
        self.began.map_or(0, |began| now - began)
    }

    pub fn fate(&self) -> Option<Fate> {
        self.ending.map(|it| it.fate)
    }

    pub fn has_gem(&self, index: usize) -> bool {
        self.gems & 1 << index != 0
    }

    pub fn gem_count(&self) -> usize {
        self.gems.count_ones() as usize
    }

    /// Whether it has the star for the goal, the one for every gem and the one for par.
    pub fn stars(&self, maze: &Maze) -> [bool; 3] {
        let is_within_par = match maze.is_golf() {
            true => self.shots <= maze.par,
            false => self.clock() <= maze.par * TICK_RATE,
        };
        let is_won = self.fate() == Some(Fate::Won);
        [true, self.gem_count() == maze.gems.len(), is_within_par].map(|it| it && is_won)
    }

    /// In m/s.
    pub fn hardest_shot(&self) -> f64 {
        HARDEST_SHOT * self.ball.natural_speed()
    }

    pub(super) fn is_shot_over(&self) -> bool {
        self.ball.velocity == DVec2::ZERO || self.tick - self.last_shot > LONGEST_SHOT
    }

    pub fn can_shoot(&self, maze: &Maze) -> bool {
        let is_slow = self.ball.velocity.length() < 0.3 * self.ball.natural_speed();
        self.ending.is_none() && self.shots < maze.shots && (is_slow || self.is_shot_over())
    }

    /// Says whether the shot was allowed.
    pub fn shoot(&mut self, maze: &Maze, velocity: DVec2) -> bool {
        let is_allowed = self.can_shoot(maze);
        if is_allowed {
            self.ball.velocity = velocity.clamp_length_max(self.hardest_shot());
            self.began.get_or_insert(self.tick);
            (self.shots, self.last_shot) = (self.shots + 1, self.tick);
        }
        is_allowed
    }

    /// `slope` is the part of gravity along the board, in g. A board for shooting stays level.
    pub fn step(&mut self, board: &Board, slope: DVec2) -> Happened {
        let (maze, mut happened) = (&board.maze, Happened::default());
        let slope = slope.clamp_length_max(STEEPEST) * f64::from(!maze.is_golf());
        if slope.length() > FIRST_MOVE {
            self.began.get_or_insert(self.tick);
        }
        let start = f64::from(self.tick) * DT;
        (self.tick, self.ball.before) = (self.tick + 1, self.ball.position);
        if self.began.is_none() || self.ending.is_some() {
            return happened;
        }
        let seconds = DT / f64::from(STEPS_A_TICK);
        for step in 1..=STEPS_A_TICK {
            let (lip, fate) = self.meet_holes(maze);
            happened.fate = fate;
            if fate.is_some() {
                break;
            }
            self.ball.roll(slope + lip, &board.material, seconds);
            self.meet_movers(board, start + f64::from(step) * seconds, &mut happened);
            // Walls come last, so that a gate cannot press the ball through one.
            self.meet_walls(board, &mut happened);
            self.collect(maze, &mut happened);
        }
        if maze.is_golf() && self.shots == maze.shots && self.is_shot_over() {
            happened.fate.get_or_insert(Fate::OutOfShots);
        }
        let tick = self.tick;
        self.ending = happened.fate.map(|fate| Ending { fate, tick });
        happened
    }

    /// The slope of the lips that the ball is rolling over, and its fate if it has dropped in.
    fn meet_holes(&self, maze: &Maze) -> (DVec2, Option<Fate>) {
        let (ball, mut lip) = (&self.ball, DVec2::ZERO);
        let holes = maze.holes.iter().map(|hole| (hole, Fate::Fell(*hole)));
        for (hole, fate) in [(&maze.goal, Fate::Won)].into_iter().chain(holes) {
            let inward = hole.at - ball.position;
            if inward.length_squared() >= hole.radius * hole.radius {
                continue;
            }
            let overhang = (hole.radius - inward.length()) / ball.radius.min(hole.radius);
            let width = hole.radius / (Maze::HOLE * ball.radius);
            let jumps = ball.velocity.length() > JUMPING_SPEED * ball.natural_speed() * width;
            // A tilted bead is never too fast for its goal.
            if overhang > 0.5 && (!jumps || fate == Fate::Won && !maze.is_golf()) {
                return (lip, Some(fate));
            }
            lip += inward.normalize_or_zero() * overhang.min(1.0);
        }
        (lip, None)
    }

    fn meet_movers(&mut self, board: &Board, seconds: f64, happened: &mut Happened) {
        let (maze, ball) = (&board.maze, &mut self.ball);
        let mut push = DVec2::ZERO;
        let mut touch = |ball: &Ball, point: DVec2, reach: f64| {
            let away = ball.position - point;
            (away.length_squared() < reach * reach).then(|| {
                let normal = away.normalize_or(DVec2::Y);
                push += normal * (reach - away.length());
                normal
            })
        };
        for (index, bumper) in maze.bumpers.iter().enumerate() {
            if let Some(normal) = touch(ball, bumper.at, bumper.radius + ball.radius) {
                let approach = ball.bounce(normal, DVec2::ZERO, 0.9);
                let lacking = BUMPER_KICK * ball.natural_speed() - ball.velocity.dot(normal);
                ball.velocity += normal * lacking.max(0.0);
                happened.kick = Some((index, impact(ball, normal, approach)));
            }
        }
        let reach = ball.radius + maze.half_wall();
        for gate in &maze.gates {
            if !gate.may_reach(ball.position, reach) {
                continue;
            }
            let (point, moving) = gate.bar(seconds).nearest(ball.position);
            if let Some(normal) = touch(ball, point, reach) {
                let approach = ball.bounce(normal, moving, board.material.restitution);
                happened.hit(impact(ball, normal, approach));
            }
        }
        ball.position += push.clamp_length_max(0.45 * ball.radius);
    }

    /// The deepest overlap goes first, which keeps the joints of a wall from being felt.
    fn meet_walls(&mut self, board: &Board, happened: &mut Happened) {
        const MOST_PASSES: u32 = 6;
        let ball = &mut self.ball;
        for _ in 0..MOST_PASSES {
            let (mut deepest, mut way_out) = (1e-9, None);
            board.each_overlap(ball.position, ball.radius, |depth, normal| {
                if depth > deepest {
                    (deepest, way_out) = (depth, Some(normal));
                }
            });
            let Some(normal) = way_out else { break };
            ball.position += normal * deepest.min(ball.radius);
            let approach = ball.bounce(normal, DVec2::ZERO, board.material.restitution);
            happened.hit(impact(ball, normal, approach));
        }
        // Pegs that overlap the rim could squeeze it out.
        ball.position = ball.position.clamp(DVec2::ZERO, board.surfaces.size);
    }

    fn collect(&mut self, maze: &Maze, happened: &mut Happened) {
        let reach = (1.0 + Maze::GEM) * self.ball.radius;
        for (index, gem) in maze.gems.iter().enumerate() {
            if gem.distance_squared(self.ball.position) < reach * reach && !self.has_gem(index) {
                self.gems |= 1 << index;
                happened.gem = Some(index);
            }
        }
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.point(self.ball.position);
        digest.point(self.ball.velocity);
        let ended = self.ending.map_or(0, |it| it.tick);
        for word in [self.tick, self.clock(), ended, self.shots] {
            digest.word(word.into());
        }
        digest.word(self.gems as u64);
        digest.word((self.gems >> 64) as u64);
    }
}

impl Happened {
    fn hit(&mut self, impact: Impact) {
        if impact.speed > self.impact.map_or(0.0, |it| it.speed) {
            self.impact = Some(impact);
        }
    }
}

fn impact(ball: &Ball, normal: DVec2, speed: f64) -> Impact {
    Impact {
        position: ball.position - normal * ball.radius,
        speed,
        on_surface: true,
    }
}
