//! A track is the path that a car will take, laid ahead of it by pure pursuit on the car model.
//!
//! The path does not depend on speed, so a car knows exactly what it will sweep. Some of it is
//! kept behind the car, to back along.

use super::lot_map::{LotMap, next_waypoint};
use super::oriented_box::OrientedBox;
use crate::lot::{Rect, Turn};
use glam::DVec2;
use std::collections::VecDeque;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::wrap_angle;
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::car::Vehicle;

/// Metres between steps, at most.
pub(super) const STEP: f64 = 0.5;
const AHEAD: f64 = 24.0;
const BEHIND: f64 = 16.0;
/// From the rear axle to the point of the lane that it steers for.
const LOOKAHEAD: f64 = 3.0;
/// Metres before a marked waypoint from which the mark counts.
const SIGNAL_RANGE: f64 = 10.0;
/// Solids are tested four times a step, and no corner moves twice this far between two tests.
const SOLID_MARGIN: f64 = 0.11;

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    /// Metres along the track.
    pub at: f64,
    pub pose: Pose,
    pub body: OrientedBox,
    /// Of the move that reaches this step.
    pub curvature: f64,
    pub turn: Turn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    /// More will be laid.
    Open,
    /// The lane stops, or runs into something.
    Dead,
    /// In a bay, for which the track left its lane at this distance.
    Bay { turn_off: f64 },
}

#[derive(Clone, Debug)]
pub(super) struct Track {
    vehicle: Vehicle,
    steps: VecDeque<Step>,
    pub end: End,
    /// The point that is steered for, on its way to `waypoint`.
    carrot: DVec2,
    waypoint: usize,
}

impl Track {
    pub fn new(vehicle: Vehicle, pose: Pose, waypoint: usize) -> Self {
        let first = Step {
            at: 0.0,
            pose,
            body: OrientedBox::body(&vehicle, pose),
            curvature: 0.0,
            turn: Turn::None,
        };
        Self {
            vehicle,
            steps: VecDeque::from([first]),
            end: End::Open,
            carrot: pose.position(),
            waypoint,
        }
    }

    pub fn bytes(&self) -> usize {
        self.steps.len() * size_of::<Step>()
    }

    pub fn first(&self) -> &Step {
        &self.steps[0]
    }

    pub fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    /// The place in the list of the last step at or before `along`.
    fn index(&self, along: f64) -> usize {
        (self.steps.partition_point(|step| step.at <= along)).saturating_sub(1)
    }

    /// The steps from the one at or before `from` to the one at or after `to`.
    pub fn span(&self, from: f64, to: f64) -> impl DoubleEndedIterator<Item = &Step> + Clone {
        let end = self.steps.partition_point(|step| step.at < to);
        let start = self.index(from);
        self.steps
            .range(start..=end.clamp(start, self.steps.len() - 1))
    }

    pub fn after(&self, along: f64) -> impl Iterator<Item = &Step> + Clone {
        self.steps.range(self.index(along) + 1..)
    }

    /// The pose and the curvature there.
    pub fn at(&self, along: f64) -> (Pose, f64) {
        let index = self.index(along);
        let step = &self.steps[index];
        let curvature = self.steps.get(index + 1).unwrap_or(step).curvature;
        (step.pose.advanced(along - step.at, curvature), curvature)
    }

    /// Keeps the track laid round a car at `along`, turning into `bay` if it comes by.
    pub fn extend(&mut self, along: f64, bay: Option<&Rect>, map: &LotMap, random: &mut Random) {
        while self.end == End::Open && self.last().at < along + AHEAD {
            let parks = bay.is_some_and(|bay| self.turn_into(bay, STEP, map));
            if !parks && self.pursue(map, random).is_none() {
                self.end = End::Dead;
            }
        }
        let kept = match self.end {
            End::Bay { turn_off } => turn_off.min(along),
            _ => along,
        };
        self.steps.drain(..self.index(kept - BEHIND));
    }

    /// Forgets the turn into a bay, so that the lane is followed on.
    pub fn rejoin_lane(&mut self, turn_off: f64) {
        self.steps.truncate(self.index(turn_off) + 1);
        self.end = End::Open;
    }

    fn pursue(&mut self, map: &LotMap, random: &mut Random) -> Option<()> {
        const CARROT_STEP: f64 = 0.1;
        // Waypoints may coincide, and a loop of those leads nowhere.
        const MOST_MOVES: usize = 200;
        let pose = self.last().pose;
        let mut moves = 0..MOST_MOVES;
        while self.carrot.distance(pose.position()) < LOOKAHEAD {
            moves.next()?;
            let waypoint = &map.waypoints[self.waypoint];
            self.carrot = self.carrot.move_towards(waypoint.position(), CARROT_STEP);
            if self.carrot == waypoint.position() {
                self.waypoint = next_waypoint(waypoint, &mut true, random)?;
            }
        }
        let (aim, lock) = (
            pose.to_local(self.carrot),
            1.0 / self.vehicle.least_radius(),
        );
        let curvature = match aim.x > 0.0 {
            true => (2.0 * aim.y / aim.length_squared()).clamp(-lock, lock),
            false => lock.copysign(aim.y),
        };
        let waypoint = &map.waypoints[self.waypoint];
        let near = waypoint.position().distance(self.carrot) < SIGNAL_RANGE;
        let turn = if near { waypoint.turn } else { Turn::None };
        self.lay(STEP, curvature, turn, map)
    }

    /// Lays a straight of at most `within`, an arc at full lock and a straight that end in the
    /// middle of `bay`, if there are such and nothing solid is in their way.
    pub fn turn_into(&mut self, bay: &Rect, within: f64, map: &LotMap) -> bool {
        const LONGEST_ENTRY: f64 = 8.0;
        let Step { at, pose, .. } = *self.last();
        let angle = wrap_angle(bay.yaw - pose.yaw);
        let radius = self.vehicle.least_radius();
        let (arc, curvature) = (angle.abs() * radius, angle.signum() / radius);
        let goal = bay.pose().advanced(-self.vehicle.centre_offset(), 0.0);
        let rest = goal.position() - pose.advanced(arc, curvature).position();
        let (out, into) = (pose.heading(), goal.heading());
        let before = rest.perp_dot(into) / out.perp_dot(into);
        let after = out.perp_dot(rest) / out.perp_dot(into);
        if !((0.0..=within).contains(&before) && (0.0..LONGEST_ENTRY).contains(&after)) {
            return false;
        }
        let turn = if angle > 0.0 { Turn::Left } else { Turn::Right };
        let moves = [(before, 0.0), (arc, curvature), (after, 0.0)];
        let clear = moves.into_iter().all(|(length, curvature)| {
            let count = (length / STEP).ceil();
            (0..count as u32).all(|_| self.lay(length / count, curvature, turn, map).is_some())
        });
        match clear {
            true => self.end = End::Bay { turn_off: at },
            false => self.rejoin_lane(at),
        }
        clear
    }

    fn lay(&mut self, length: f64, curvature: f64, turn: Turn, map: &LotMap) -> Option<()> {
        let from = *self.last();
        let mut step = Step {
            at: from.at + length,
            curvature,
            turn,
            ..from
        };
        for share in [0.25, 0.5, 0.75, 1.0] {
            step.pose = from.pose.advanced(length * share, curvature);
            step.body = OrientedBox::body(&self.vehicle, step.pose);
            if map.solid_to_cars.touch(&step.body, SOLID_MARGIN) {
                return None;
            }
        }
        (map.bounds.contains(step.body.centre)).then(|| self.steps.push_back(step))
    }
}
