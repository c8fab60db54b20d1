//! A maze's camera, readouts and words.

use super::{MazeSimulation, feedback};
use crate::scenes::bead::params::AimMode;
use crate::scenes::{Formula, Look, Verdict};
use crate::ui::markup::{Node, el};
use crate::ui::text::fixed;
use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::Bounds;
use tiltyard_render::camera::Camera;
use tiltyard_sim::beads::maze::{Fate, GRAVITY, ROLLING_SHARE};

impl MazeSimulation {
    pub fn camera(&self, look: &Look) -> Camera {
        let framed = self
            .layout
            .bounds()
            .padded(super::art::frame_width(self.maze()));
        let half = match look.quarter_turns % 2 {
            0 => 0.5 * framed.size(),
            _ => 0.5 * framed.size().perp().abs(),
        };
        let turned = Bounds::new(framed.centre() - half, framed.centre() + half);
        Camera {
            angle: f64::from(look.quarter_turns) * FRAC_PI_2,
            ..Camera::fitting(look.view, turned, 6.0)
        }
    }

    pub fn hint(&self, look: &Look) -> Option<String> {
        let is_keyed = self.controls.aim.map(|it| it.is_keyed());
        Some(match (self.maze().is_golf(), is_keyed) {
            _ if self.game.began.is_some() => return None,
            (true, Some(true)) => tr!("maze.hint.aimKeys"),
            (true, Some(false)) => return None,
            (true, None) if self.params.aim == AimMode::Pull => tr!("maze.hint.pull"),
            (true, None) => tr!("maze.hint.push"),
            _ if look.tilt => tr!("maze.hint.tilt"),
            _ if look.touch => tr!("maze.hint.finger"),
            _ => tr!("maze.hint.keys"),
        })
    }

    /// The hint has their row until the first move, so that it covers none of the board.
    pub fn chips(&self, look: &Look) -> Vec<Node> {
        if self.hint(look).is_some() {
            return Vec::new();
        }
        let (game, maze) = (&self.game, self.maze());
        let chip = |text: String| el("span").class("chip").text(text);
        let (count, total) = (game.gem_count(), maze.gems.len());
        let mut chips = vec![chip(match maze.is_golf() {
            true => tr!(
                "maze.shots",
                count = game.shots,
                total = maze.shots,
                par = maze.par
            ),
            false => tr!("maze.time", time = fixed(self.seconds(), 1), par = maze.par),
        })];
        chips.extend((total > 0).then(|| {
            chip(format!("{count}/{total}"))
                .class("chip gems")
                .attr("role", "img")
                .attr("aria-label", tr!("maze.gems", count = count, total = total))
        }));
        chips
    }

    pub fn verdict(&self) -> Verdict {
        let (game, maze) = (&self.game, self.maze());
        let par = match maze.is_golf() {
            true => tr!("maze.goal.shots", par = maze.par),
            false => tr!("maze.goal.time", par = maze.par),
        };
        let goals = [tr!("maze.goal.reach"), tr!("maze.goal.gems"), par];
        Verdict {
            remark: game
                .fate()
                .filter(|it| *it != Fate::Won)
                .map(feedback::words),
            goals: goals.into_iter().zip(game.stars(maze)).collect(),
        }
    }

    pub fn formulas(&self) -> Vec<Formula> {
        let (slope, material) = (self.controls.slope.length(), self.board.material);
        let speed = self.game.ball.velocity.length();
        let two = |value: f64| fixed(value, 2);
        let pull = two(ROLLING_SHARE * GRAVITY * slope);
        let [steady, drag] = [material.resistance, material.drag];
        let slowing = two(steady + drag * speed);
        vec![
            Formula {
                meaning: tr!("maze.formula.slope"),
                symbols: "a = 5/7·g·sin θ",
                live: format!("5/7 × {GRAVITY} × {} = {pull} m/s²", two(slope)),
            },
            Formula {
                meaning: tr!("maze.formula.slowing"),
                symbols: "b = b₀ + k·v",
                live: format!("{steady} + {drag} × {} = {slowing} m/s²", two(speed)),
            },
        ]
    }
}
