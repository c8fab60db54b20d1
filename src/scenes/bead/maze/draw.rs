//! Draws what moves in a maze.

use super::controls::{Aim, LONGEST_DRAG};
use super::feedback::Spark;
use super::{MazeSimulation, art};
use crate::scenes::Look;
use glam::DVec2;
use std::f64::consts::TAU;
use tiltyard_geometry::DT;
use tiltyard_geometry::math::{direction, sin};
use tiltyard_render::palette::{AMBER, GREEN, RED, SKY, WHITE, YELLOW};
use tiltyard_render::picture::{Pen, Picture};
use tiltyard_sim::beads::maze::{Disc, Fate, Maze};

const SPARK_TICKS: f64 = 20.0;
const DROP_TICKS: f64 = 26.0;
const CONFETTI_TICKS: f64 = 60.0;
/// The dots show so much of a shot, and leave the rest to the player.
const FORECAST_TICKS: u32 = 26;

impl MazeSimulation {
    pub fn draw(&self, picture: &mut Picture, look: &Look) {
        let (game, maze) = (&self.game, self.maze());
        let seconds = (f64::from(game.tick) - 1.0 + look.blend) * DT;
        let lively = if look.reduced_motion { 0.0 } else { seconds };
        for (index, &gem) in maze.gems.iter().enumerate() {
            if !game.has_gem(index) {
                let swell = 1.0 + 0.08 * sin(3.0 * lively + index as f64);
                art::draw_gem(picture, gem, Maze::GEM * maze.bead.radius * swell);
            }
        }
        for gate in &maze.gates {
            art::draw_gate(picture, gate, maze, seconds);
        }
        if !look.reduced_motion {
            self.draw_sparks(picture, look);
        }
        self.draw_controls(picture, lively);
        let (ball, depth) = self.shown_ball(look);
        let darkness = if game.fate() == Some(Fate::Won) {
            0.3
        } else {
            0.85
        };
        art::draw_ball(picture, ball, game.ball.attitude, darkness * depth);
        if game.fate() != Some(Fate::Won) {
            art::draw_flag(picture, maze, lively);
        } else if !look.reduced_motion {
            draw_confetti(
                picture,
                &maze.goal,
                self.since_ending(look) / CONFETTI_TICKS,
            );
        }
    }

    pub fn draw_ghost(&self, picture: &mut Picture, look: &Look) {
        let (Disc { at, radius }, depth) = self.shown_ball(look);
        picture.faded(1.0 - depth, |picture| {
            let outline = Pen::new(WHITE.alpha(0.7), 0.12 * radius);
            picture
                .circle(at, radius)
                .fill(WHITE.alpha(0.3))
                .stroke(outline);
        });
    }

    /// In ticks.
    fn since_ending(&self, look: &Look) -> f64 {
        let since = |tick: u32| f64::from(self.game.tick - tick) + look.blend - 1.0;
        self.game.ending.map_or(0.0, |it| since(it.tick).max(0.0))
    }

    /// The bead as it is seen, and how far it has dropped into a hole, from 0 to 1.
    fn shown_ball(&self, look: &Look) -> (Disc, f64) {
        let ball = &self.game.ball;
        let at = ball.before.lerp(ball.position, look.blend);
        let hole = match self.game.fate() {
            Some(Fate::Won) => self.maze().goal,
            Some(Fate::Fell(hole)) => hole,
            _ => return (Disc::new(at, ball.radius), 0.0),
        };
        let depth = (self.since_ending(look) / DROP_TICKS).min(1.0);
        // It swirls in the way that it was going.
        let out = at - hole.at;
        let swirl = direction(5.0_f64.copysign(out.perp_dot(ball.velocity)) * depth);
        let at = hole.at + swirl.rotate(out) * (1.0 - depth) * (1.0 - depth);
        (Disc::new(at, ball.radius * (1.0 - 0.3 * depth)), depth)
    }

    fn draw_sparks(&self, picture: &mut Picture, look: &Look) {
        let (maze, radius) = (self.maze(), self.game.ball.radius);
        for &(spark, tick) in self.feedback.sparks.iter().flatten() {
            let age = (f64::from(self.game.tick - tick) + look.blend) / SPARK_TICKS;
            if age >= 1.0 {
                continue;
            }
            let mut ripple = |at, reach: f64, opacity: f64| {
                let pen = Pen::new(WHITE.alpha(opacity * (1.0 - age)), 0.18 * radius);
                picture.circle(at, reach * age.sqrt()).stroke(pen);
            };
            match spark {
                Spark::Knock(at, strength) => ripple(at, 3.0 * strength * radius, strength),
                Spark::Kick(index) => {
                    let bumper = &maze.bumpers[index];
                    ripple(bumper.at, 2.4 * bumper.radius, 0.8);
                    art::draw_bumper(picture, bumper, 1.0 - age);
                }
                Spark::Gem(index) => {
                    let at = maze.gems[index];
                    ripple(at, 2.6 * radius, 0.9);
                    let risen = at + art::up(picture) * 3.0 * radius * age;
                    picture.faded(1.0 - age, |it| art::draw_gem(it, risen, Maze::GEM * radius));
                }
            }
        }
    }

    fn draw_controls(&self, picture: &mut Picture, seconds: f64) {
        let (game, ball) = (&self.game, &self.game.ball);
        if let Some(lure) = self.controls.lure {
            let pen = Pen::new(WHITE.alpha(0.55), 0.15 * ball.radius);
            picture.circle(lure, 1.5 * ball.radius).stroke(pen);
        }
        if let Some(aim) = self.controls.aim.filter(Aim::is_shot) {
            let opacity = if game.can_shoot(self.maze()) {
                1.0
            } else {
                0.3
            };
            picture.faded(opacity, |picture| self.draw_aim(picture, aim.shot));
        } else if game.began.is_none() || game.can_shoot(self.maze()) {
            // A ring spreads from the bead while it waits for the player.
            let age = (0.8 * seconds + 0.3).fract();
            let pen = Pen::new(WHITE.alpha(0.8 * (1.0 - age)), 0.2 * ball.radius);
            picture
                .circle(ball.position, (1.2 + 1.4 * age) * ball.radius)
                .stroke(pen);
        }
    }

    fn draw_aim(&self, picture: &mut Picture, shot: DVec2) {
        let (mut game, ball) = (self.game, self.game.ball);
        if game.shoot(self.maze(), shot * game.hardest_shot()) {
            for tick in 0..FORECAST_TICKS {
                game.step(&self.board, DVec2::ZERO);
                let left = 1.0 - f64::from(tick) / f64::from(FORECAST_TICKS);
                if tick % 2 == 1 {
                    let dot = (0.12 + 0.12 * left) * ball.radius;
                    (picture.circle(game.ball.position, dot)).fill(WHITE.alpha(0.3 + 0.7 * left));
                }
            }
        }
        let edge = ball.position + shot.normalize_or_zero() * ball.radius;
        let tip = edge + shot * (0.5 * LONGEST_DRAG * ball.radius);
        picture.arrow(edge, tip, YELLOW.mixed(RED, shot.length().min(1.0)), 5.0);
    }
}

/// `age` runs from 0 to 1.
fn draw_confetti(picture: &mut Picture, goal: &Disc, age: f64) {
    const PIECES: usize = 20;
    if age >= 1.0 {
        return;
    }
    let flown = 1.0 - (1.0 - age) * (1.0 - age) * (1.0 - age);
    for piece in 0..PIECES {
        let angle = TAU * piece as f64 / PIECES as f64;
        let reach = goal.radius * (1.0 + flown * (2.0 + (piece * 7 % 5) as f64 * 0.7));
        let at = goal.at + direction(angle) * reach;
        let half = direction(3.0 * angle + 9.0 * age) * 0.16 * goal.radius;
        let color = [YELLOW, GREEN, SKY, AMBER, WHITE][piece % 5].alpha(1.0 - age * age);
        (picture.line(at - half, at + half)).stroke(Pen::new(color, 0.2 * goal.radius).square());
    }
}
