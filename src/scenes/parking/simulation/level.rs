//! Turns the judge's score into stars, on the ladder and in the daily lot.

use super::attempt::Attempt;
use super::judge::{PASS_MARK, Status};
use crate::scenes::parking::Parking;
use crate::scenes::parking::ladder::LADDER;
use crate::scenes::parking::params::Preset;
use crate::scenes::{Outcome, Setup, Win};
use crate::ui::messages::Message;
use glam::DVec2;
use tiltyard_sim::lot::{Facing, Target};

/// The least scores for the second and the third star. The first is for parking at all.
pub(crate) const STAR_SCORES: [i32; 2] = [PASS_MARK, 95];

#[derive(Clone, Copy)]
pub(crate) struct Level {
    /// Takes the place of the hint about the controls.
    pub tip: Option<Message>,
    /// Since the car first moved.
    pub ticks: u32,
}

impl Level {
    pub fn of(setup: &Setup<Parking>) -> Option<Self> {
        let tip = match setup.preset {
            Preset::Ladder if setup.params.level > 1 => Some(LADDER.tips[setup.params.level - 1]),
            Preset::Ladder | Preset::Daily => None,
            _ => return None,
        };
        Some(Self { tip, ticks: 0 })
    }

    /// A look round before the first move costs no time, with the judge either.
    pub fn count_tick(&mut self, attempt: &mut Attempt) {
        if attempt.player.travelled > 0.0 {
            self.ticks += 1;
        } else {
            attempt.judge.restart_clock();
        }
    }

    pub fn outcome(self, attempt: &Attempt) -> Outcome {
        match stars(attempt) {
            _ if attempt.is_driving() => Outcome::Playing,
            0 => Outcome::Lost,
            stars => Outcome::Won(Win {
                stars,
                ticks: self.ticks,
            }),
        }
    }
}

pub(crate) fn stars(attempt: &Attempt) -> u8 {
    if attempt.judge.status != Status::Parked || attempt.assisted {
        return 0;
    }
    let earns = |least: &&i32| attempt.judge.score() >= **least && faces_right_way(attempt);
    1 + STAR_SCORES.iter().filter(earns).count() as u8
}

/// Where the nose should point, if that matters.
pub(crate) fn wanted_heading(target: &Target) -> Option<DVec2> {
    match target.facing {
        Facing::Either => None,
        Facing::Along => Some(target.bay.pose().heading()),
        Facing::Against => Some(-target.bay.pose().heading()),
    }
}

pub(crate) fn faces_right_way(attempt: &Attempt) -> bool {
    let heading = attempt.player.car.pose.heading();
    wanted_heading(&attempt.lot.target).is_none_or(|wanted| wanted.dot(heading) > 0.0)
}
