//! One trip of a puzzle's vehicles, from lining up to a crash or to the goal.

use crate::scenes::path::goal::Goal;
use crate::scenes::path::layout::Layout;
use glam::DVec2;
use tiltyard_geometry::digest::Digest;
use tiltyard_geometry::{Bounds, DT};

/// In metres: a vehicle's size for crashes, and how near it must come to a gem, a key and the goal.
pub(crate) const VEHICLE_RADIUS: f64 = 0.25;
pub(crate) const PICKUP_REACH: f64 = 1.0;
pub(crate) const GOAL_RADIUS: f64 = 1.1;
/// Ticks for which the vehicles stand in line, and for which a crash is shown.
pub(crate) const LINE_UP_TICKS: u32 = 45;
pub(crate) const CRASH_TICKS: u32 = 36;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    LiningUp,
    Driving,
    Crashed(DVec2),
    Arrived,
}

#[derive(Clone, Debug)]
pub(crate) struct Trip {
    pub stage: Stage,
    /// Ticks in this stage.
    pub ticks: u32,
    /// Ticks of driving, which move the patrols.
    pub driven: u32,
    pub arrived: u32,
    /// By gem and by wall, the tick of driving in which it or its key was picked up.
    pub gems: Vec<Option<u32>>,
    pub keys: Vec<Option<u32>>,
}

impl Trip {
    pub fn new(goal: &Goal) -> Self {
        Self {
            stage: Stage::LiningUp,
            ticks: 0,
            driven: 0,
            arrived: 0,
            gems: vec![None; goal.gems.len()],
            keys: vec![None; goal.walls.len()],
        }
    }

    pub fn restart(&mut self) {
        self.enter(Stage::LiningUp);
        (self.driven, self.arrived) = (0, 0);
        self.gems.fill(None);
        self.keys.fill(None);
    }

    pub fn enter(&mut self, stage: Stage) {
        (self.stage, self.ticks) = (stage, 0);
    }

    pub fn gems_taken(&self) -> usize {
        self.gems.iter().flatten().count()
    }

    /// Picks up all that is within reach of a vehicle at `place`, and says whether there was any.
    pub fn pick_up(&mut self, goal: &Goal, place: DVec2) -> bool {
        let gems = self
            .gems
            .iter_mut()
            .zip(goal.gems.iter().copied().map(Some));
        let keys = self.keys.iter_mut().zip(goal.walls.iter().map(|it| it.key));
        let mut any = false;
        for (taken, spot) in gems.chain(keys) {
            if taken.is_none() && spot.is_some_and(|it| it.distance(place) < PICKUP_REACH) {
                (*taken, any) = (Some(self.driven), true);
            }
        }
        any
    }

    pub fn crashes(&self, layout: &Layout, goal: &Goal, place: DVec2) -> bool {
        let seconds = f64::from(self.driven) * DT;
        let doors = (goal.walls.iter().zip(&self.keys))
            .filter(|(wall, taken)| wall.key.is_some() && taken.is_none())
            .map(|(door, _)| door.distance(place));
        let patrols =
            (goal.patrols.iter()).map(|it| it.centre(seconds).distance(place) - it.radius);
        let fixed = clearance(layout, goal, place);
        doors.chain(patrols).fold(fixed, f64::min) < VEHICLE_RADIUS
    }

    pub fn digest(&self, digest: &mut Digest) {
        let taken = self.gems.iter().chain(&self.keys).flatten();
        for &count in [self.ticks, self.driven, self.arrived].iter().chain(taken) {
            digest.word(count.into());
        }
    }
}

/// The distance from `place` to what never moves or opens: obstacles, walls and a fence just
/// outside the world, which keeps a road from going round a wall's end there.
pub(crate) fn clearance(layout: &Layout, goal: &Goal, place: DVec2) -> f64 {
    let fence = Bounds::new(DVec2::ZERO, layout.size).padded(2.0 * VEHICLE_RADIUS);
    let inside = (place - fence.min).min(fence.max - place).min_element();
    let obstacles = (layout.obstacles.iter()).map(|it| it.centre.distance(place) - it.radius);
    let walls = goal.walls.iter().filter(|wall| wall.key.is_none());
    (obstacles.chain(walls.map(|wall| wall.distance(place)))).fold(inside, f64::min)
}
