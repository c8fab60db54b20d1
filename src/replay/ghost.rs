//! A winning run of a level, played back in step with the present one.

use super::Run;
use crate::document::file::SceneFile;
use crate::scenes::{Outcome, Simulation, Win};
use glam::DVec2;

pub(crate) struct Ghost {
    run: Run,
    /// Known once the whole run has been played, so that a link can't claim what it did not do.
    win: Option<Win>,
    /// The tick at which the level's clock began.
    first_move: u32,
    is_in_step: bool,
}

impl Ghost {
    pub fn new(file: &SceneFile, play_area: DVec2) -> Self {
        Self {
            run: Run::of_file(file, play_area),
            win: None,
            first_move: 0,
            is_in_step: false,
        }
    }

    pub fn win(&self) -> Option<Win> {
        self.win
    }

    /// Whether its run has been played to the end, and did not win.
    pub fn has_failed(&self) -> bool {
        self.win.is_none() && self.run.tick() == self.run.reach()[1]
    }

    /// `None` while it is still catching up.
    pub fn simulation(&self) -> Option<&Simulation> {
        self.is_in_step.then(|| self.run.simulation())
    }

    /// Moves toward this reading of the level's clock until `out_of_time`. Says whether it has changed.
    pub fn follow(&mut self, level_ticks: u32, out_of_time: &dyn Fn() -> bool) -> bool {
        let before = (self.run.tick(), self.is_in_step);
        while self.win.is_none() && !self.has_failed() && !out_of_time() {
            self.travel(self.run.tick() + 1, out_of_time);
            let simulation = self.run.simulation();
            if simulation.level_ticks() == 0 {
                self.first_move = self.run.tick();
            }
            if let Some(Outcome::Won(win)) = simulation.outcome() {
                self.win = Some(win);
            }
        }
        if self.win.is_some() {
            self.is_in_step = self.travel(self.first_move + level_ticks, out_of_time);
        }
        before != (self.run.tick(), self.is_in_step)
    }

    fn travel(&mut self, tick: u32, out_of_time: &dyn Fn() -> bool) -> bool {
        self.run.travel(tick, out_of_time, &mut Vec::new())
    }
}
