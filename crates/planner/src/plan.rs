//! Defines a plan, its moves, and the reasons why there may be none.

use super::problem::{Problem, ProblemError};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::wrap_angle;
use tiltyard_vehicle::trailer::{Stance, Trailer};

/// Just under 5 cm, so that rounding far from the origin cannot carry a gap over it.
pub(super) const POSE_SPACING: f64 = 0.0499;

/// A stretch driven in one gear with the steering held still.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// Metres that the middle of the rear axle travels; negative in reverse.
    pub length: f64,
    /// One over the turning radius; positive with the wheels to the left, 0 when straight.
    pub curvature: f64,
}

// `tiltyard::planning` re-exports `Move` and `Plan`. What is hidden is no part of that API.
impl Move {
    #[doc(hidden)]
    pub const fn new(length: f64, curvature: f64) -> Self {
        Self { length, curvature }
    }

    /// 1 forward, −1 in reverse.
    #[doc(hidden)]
    pub fn gear(self) -> f64 {
        self.length.signum()
    }

    /// The move that undoes this one.
    pub(crate) fn reversed(self) -> Self {
        Self::new(-self.length, self.curvature)
    }

    #[doc(hidden)]
    pub fn after(self, pose: Pose) -> Pose {
        pose.advanced(self.length, self.curvature)
    }
}

/// Adds a move, joining it to the last one if both steer alike.
pub(super) fn append(moves: &mut Vec<Move>, mut next: Move) {
    if let Some(last) = moves.pop_if(|last| last.curvature == next.curvature) {
        next.length += last.length;
    }
    if next.length.abs() > 1e-8 {
        moves.push(next);
    }
}

pub(super) fn joined(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut path = Vec::new();
    moves.into_iter().for_each(|next| append(&mut path, next));
    path
}

/// One path after the other. Unlike `joined`, it lets no move undo another.
pub(super) fn chained(first: &[Move], second: &[Move]) -> Vec<Move> {
    let mut path = [first, second].concat();
    path.dedup_by(|next, last| {
        let is_alike = next.curvature == last.curvature && next.gear() == last.gear();
        last.length += if is_alike { next.length } else { 0.0 };
        is_alike
    });
    path
}

/// Each move, after the metres driven before it and the pose that it starts from.
pub(super) fn placed(start: Pose, moves: &[Move]) -> impl Iterator<Item = (f64, Pose, Move)> {
    // Sums are kept relative to the start, which may be 10⁹ m from the origin.
    let (mut driven, mut pose) = (0.0, Pose::new(0.0, 0.0, start.yaw));
    moves.iter().map(move |&step| {
        let here = (
            driven,
            Pose::at(start.position() + pose.position(), pose.yaw),
            step,
        );
        (driven, pose) = (driven + step.length.abs(), step.after(pose));
        here
    })
}

pub(super) fn first_metres(moves: &[Move], mut left: f64) -> Vec<Move> {
    let cut = |step: &Move| {
        let driven = left.min(step.length.abs());
        left -= driven;
        (driven > 1e-8).then(|| Move::new(driven * step.gear(), step.curvature))
    };
    moves.iter().map_while(cut).collect()
}

pub(super) fn end_of(start: Pose, moves: &[Move]) -> Pose {
    moves.iter().fold(start, |pose, next| next.after(pose))
}

pub(super) fn pose_along(mut pose: Pose, moves: &[Move], distance: f64) -> Pose {
    let mut left = distance.max(0.0);
    for next in moves {
        let driven = left.min(next.length.abs());
        pose = pose.advanced(driven * next.gear(), next.curvature);
        left -= driven;
    }
    pose
}

pub(super) fn length_of(moves: &[Move]) -> f64 {
    moves.iter().fold(0.0, |sum, m| sum + m.length.abs())
}

pub(super) fn gear_changes(moves: &[Move]) -> usize {
    (moves.windows(2))
        .filter(|pair| pair[0].gear() != pair[1].gear())
        .count()
}

/// Where the body comes nearest to an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tightest {
    pub pose: Pose,
    pub on_car: DVec2,
    pub on_obstacle: DVec2,
    /// Metres driven before it.
    pub along: f64,
}

/// A manoeuvre from the start to the goal, and on from there if the journey has a way out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    #[doc(hidden)]
    pub start: Pose,
    #[doc(hidden)]
    pub moves: Vec<Move>,
    #[doc(hidden)]
    #[serde(deserialize_with = "infinite_if_null")]
    pub clearance: f64,
    #[doc(hidden)]
    pub tightest: Option<Tightest>,
    #[doc(hidden)]
    pub margin: f64,
    /// The index of the first move after the goal, if there is a way out.
    #[doc(hidden)]
    pub way_out: Option<usize>,
    #[doc(hidden)]
    pub speed: Option<f64>,
    #[doc(hidden)]
    pub towing: Option<Towing>,
}

/// JSON has no infinity, and writes it as null.
fn infinite_if_null<'de, D: serde::Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or(f64::INFINITY))
}

/// What a plan's trailer does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Towing {
    pub trailer: Trailer,
    /// The hitch angle at the start, and after each move. A long reverse would magnify the rounding
    /// in angles that were worked out from the first alone.
    pub angles: Vec<f64>,
}

impl Towing {
    /// The hitch angle `driven` metres (negative in reverse) into the move at `index`.
    pub fn angle_in(&self, index: usize, step: Move, driven: f64) -> f64 {
        let (known, distance) = match step.length < 0.0 && driven != 0.0 {
            true => (self.angles[index + 1], driven - step.length),
            false => (self.angles[index], driven),
        };
        self.trailer.angle_after(known, distance, step.curvature)
    }
}

impl Plan {
    /// With no moves.
    pub(super) fn standing(problem: &Problem, start: Pose, hitch_angle: f64) -> Self {
        let towing = problem.vehicle.trailer.map(|trailer| Towing {
            trailer,
            angles: vec![hitch_angle],
        });
        Self {
            start,
            towing,
            ..Self::default()
        }
    }

    /// Where `moves` lead. Sums are kept relative to the start, as in `poses`.
    pub(super) fn pose_after(start: Pose, moves: &[Move]) -> Pose {
        let end = end_of(Pose::new(0.0, 0.0, start.yaw), moves);
        Pose::at(start.position() + end.position(), end.yaw)
    }

    /// As far as where it parks. The clearance is still that of the whole.
    #[doc(hidden)]
    pub fn way_in(mut self) -> Self {
        let count = self.way_out.take().unwrap_or(self.moves.len());
        self.moves.truncate(count);
        if let Some(towing) = &mut self.towing {
            towing.angles.truncate(count + 1);
        }
        self
    }

    /// This, and then a plan from where it ends.
    pub(super) fn then(self, next: Self) -> Self {
        let mut plan = self.followed_by(next);
        if plan.towing.is_none() {
            plan.moves = chained(&plan.moves, &[]);
        }
        plan
    }

    /// This as the way in, and then the way out.
    pub(super) fn then_out(self, next: Self) -> Self {
        Self {
            way_out: Some(self.moves.len()),
            ..self.followed_by(next)
        }
    }

    fn followed_by(mut self, next: Self) -> Self {
        if next.clearance < self.clearance {
            self.clearance = next.clearance;
            self.tightest = next.tightest.map(|it| Tightest {
                along: self.length() + it.along,
                ..it
            });
        }
        if let (Some(towing), Some(later)) = (&mut self.towing, &next.towing) {
            towing.angles.extend(&later.angles[1..]);
        }
        self.margin = self.margin.min(next.margin);
        self.moves.extend(next.moves);
        self
    }

    /// In driving order. There are none if the car stands at the goal already.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The least distance from the swept body to an obstacle; infinite with no obstacles.
    pub fn clearance(&self) -> f64 {
        self.clearance
    }

    /// The margin kept: the one asked for, or less where only less would do.
    pub fn margin(&self) -> f64 {
        self.margin
    }

    /// The speed in m/s at which it can be driven with no turning of the wheel at rest, if one was
    /// asked for. A turn of the wheel is then a run of moves of under 5 cm, each steered a little
    /// further than the last.
    pub fn speed(&self) -> Option<f64> {
        self.speed
    }

    /// Metres driven to the goal, where any way out begins.
    #[doc(hidden)]
    pub fn length_in(&self) -> f64 {
        length_of(&self.moves[..self.way_out.unwrap_or(self.moves.len())])
    }

    /// Where it parks.
    #[doc(hidden)]
    pub fn parked(&self) -> Pose {
        self.pose_at(self.length_in())
    }

    /// Metres driven, in both gears together.
    pub fn length(&self) -> f64 {
        length_of(&self.moves)
    }

    /// How often the car changes between forward and reverse.
    pub fn gear_changes(&self) -> usize {
        gear_changes(&self.moves)
    }

    /// Where the last move leaves the car.
    pub fn end(&self) -> Pose {
        self.pose_at(f64::INFINITY)
    }

    /// The pose after `distance` metres of driving, in either gear.
    pub fn pose_at(&self, distance: f64) -> Pose {
        let pose = pose_along(Pose::new(0.0, 0.0, self.start.yaw), &self.moves, distance);
        Pose::at(self.start.position() + pose.position(), pose.yaw)
    }

    /// `[x, y, yaw, gear, curvature]` at most 5 cm apart, with one at the end of every move.
    /// Gear and curvature are those of the move that reaches the pose.
    pub fn poses(&self) -> Vec<[f64; 5]> {
        // Sums are kept relative to the start, which may be 10⁹ m from the origin.
        let row = |pose: Pose, by: Move| {
            let place = self.start.position() + pose.position();
            [place.x, place.y, pose.yaw, by.gear(), by.curvature]
        };
        let mut from = Pose::new(0.0, 0.0, self.start.yaw);
        let mut rows = vec![row(from, self.moves.first().copied().unwrap_or_default())];
        for &next in &self.moves {
            rows.extend(
                stations(next).map(|driven| row(from.advanced(driven, next.curvature), next)),
            );
            from = next.after(from);
        }
        rows
    }

    /// The vehicle's yaw less the trailer's after `distance` metres of driving; 0 with no trailer.
    pub fn hitch_angle_at(&self, distance: f64) -> f64 {
        let Some(towing) = &self.towing else {
            return 0.0;
        };
        let mut left = distance.max(0.0);
        for (index, &next) in self.moves.iter().enumerate() {
            if left < next.length.abs() {
                return towing.angle_in(index, next, left * next.gear());
            }
            left -= next.length.abs();
        }
        towing.angles[self.moves.len()]
    }

    /// The pose and the hitch angle after `distance` metres of driving.
    #[doc(hidden)]
    pub fn stance_at(&self, distance: f64) -> Stance {
        Stance::new(self.pose_at(distance), self.hitch_angle_at(distance))
    }

    /// The trailer's yaw at each of [`Plan::poses`], if there is a trailer.
    pub fn trailer_yaws(&self) -> Option<Vec<f64>> {
        let towing = self.towing.as_ref()?;
        let later = self.moves.iter().enumerate().flat_map(|(index, &next)| {
            stations(next).map(move |driven| towing.angle_in(index, next, driven))
        });
        let angles = [towing.angles[0]].into_iter().chain(later);
        let yaw = |(row, angle): ([f64; 5], f64)| wrap_angle(row[2] - angle);
        Some(self.poses().into_iter().zip(angles).map(yaw).collect())
    }
}

/// How far into a move each of its listed poses is.
fn stations(step: Move) -> impl Iterator<Item = f64> {
    let count = (step.length.abs() / POSE_SPACING).ceil() as u32;
    (1..=count).map(move |index| step.length * f64::from(index) / f64::from(count))
}

/// Why there is no plan.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoPlan {
    #[error("the start is blocked")]
    StartBlocked,
    #[error("the goal is blocked")]
    GoalBlocked,
    /// The search ended without a path. One may still exist.
    #[error("no path was found")]
    NotFound,
    #[error(transparent)]
    Invalid(ProblemError),
}
