//! A route by the lanes: its centre line, and poses along it for a path to pass through.

use super::lanes::Place;
use super::plan::Move;
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, wrap_angle};
use tiltyard_geometry::polygon::nearest_on_segment;

/// Metres between stations.
pub(super) const SPACING: f64 = 2.5;
/// Metres between the points of a path at which its straying is measured.
const SAMPLE: f64 = 2.0;
/// Headings that differ by fewer radians than this are those of one straight.
const STRAIGHT: f64 = 0.02;
/// Straying further than this many metres is no worse.
const MOST_STRAY: f64 = 3.0;
/// Each metre off the centre line counts this much even inside the lane.
const OFF_CENTRE: f64 = 0.03;

/// A straight piece of the centre line. It need not begin where the one before it ends.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub place: Place,
    pub from: DVec2,
    pub to: DVec2,
    pub width: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Station {
    pub pose: Pose,
    pub place: Place,
    width: f64,
}

impl Station {
    /// How far from the centre line a car of this width is still in its lane.
    fn play(&self, width: f64) -> f64 {
        (0.5 * (self.width - width)).clamp(0.3, 0.8)
    }
}

#[derive(Clone)]
pub(super) struct Route {
    /// `SPACING` apart, in the goal's frame.
    pub stations: Vec<Station>,
    /// Metres from the start to the first station.
    pub lead_in: f64,
}

impl Route {
    pub fn new(stretches: Vec<Stretch>, lead_in: f64) -> Self {
        let mut begins = vec![0.0];
        for (index, stretch) in stretches.iter().enumerate() {
            begins.push(begins[index] + stretch.from.distance(stretch.to));
        }
        let length = begins[stretches.len()];
        let at = |along: f64| {
            let index = begins[1..stretches.len()].partition_point(|&begin| begin < along);
            let (stretch, driven) = (stretches[index], along.min(length) - begins[index]);
            let point = stretch.from.move_towards(stretch.to, driven.max(0.0));
            (stretch, driven, point)
        };
        let station = |index: u32| {
            let along = SPACING * f64::from(index);
            let (Stretch { place, width, .. }, driven, point) = at(along);
            // A chord, so that a lane that was drawn shakily still has a direction.
            let chord = at(along + 0.5 * SPACING).2 - at(along - 0.5 * SPACING).2;
            Station {
                pose: Pose::at(point, angle_of(chord)),
                place: Place {
                    at: place.at + driven,
                    ..place
                },
                width,
            }
        };
        Self {
            stations: (0..=(length / SPACING) as u32).map(station).collect(),
            lead_in,
        }
    }

    /// Whether the route neither bends nor ends within `count` stations of this one.
    pub fn is_straight(&self, index: usize, count: usize) -> bool {
        let heading = self.stations[index].pose.yaw;
        let around =
            (index.checked_sub(count)).and_then(|it| self.stations.get(it..=index + count));
        around.is_some_and(|all| {
            all.iter()
                .all(|it| (it.pose.yaw - heading).abs() < STRAIGHT)
        })
    }

    /// Moves the stations of the straight that leads to `last` onto the line of `pose`, if that is
    /// inside the lane and along it, and returns how far behind `pose` the last of them then is.
    pub fn line_up(&mut self, last: usize, pose: Pose, width: f64) -> Option<f64> {
        let is_near = |station: &Station| {
            let place = pose.to_local(station.pose.position());
            let is_along = wrap_angle(station.pose.yaw - pose.yaw).abs() < STRAIGHT;
            (is_along && place.x < -SPACING && place.y.abs() < station.play(width))
                .then_some(place.x)
        };
        let behind = -is_near(&self.stations[last])?;
        for station in self.stations[..=last].iter_mut().rev() {
            let Some(ahead) = is_near(station) else { break };
            station.pose = pose.advanced(ahead, 0.0);
        }
        Some(behind)
    }

    /// The square metres by which a car of `width` is out of its lane, on `moves` from `pose`.
    /// It sets off near the station `near`, and its first `excused` metres don't count.
    /// Measuring stops once the sum is over `enough`.
    pub fn straying(
        &self,
        (mut pose, mut near): (Pose, usize),
        moves: &[Move],
        width: f64,
        mut excused: f64,
        enough: f64,
    ) -> f64 {
        let point_at = |index: usize| {
            let index = index.min(self.stations.len() - 1);
            self.stations[index].pose.position()
        };
        let mut sum = 0.0;
        for step in moves {
            let count = (step.length / SAMPLE).ceil();
            let piece = step.length / count;
            for _ in 0..count as u32 {
                pose = pose.advanced(piece, step.curvature);
                let point = pose.position();
                let distance = |index: usize| point_at(index).distance_squared(point);
                while distance(near + 1) < distance(near) {
                    near += 1;
                }
                excused -= piece;
                if excused > 0.0 {
                    continue;
                }
                let ends = [near.saturating_sub(1), near + 1].map(point_at);
                let feet = ends.map(|end| nearest_on_segment(point, point_at(near), end));
                let off = feet[0].distance(point).min(feet[1].distance(point));
                let play = self.stations[near].play(width);
                sum += piece * ((off - play).max(0.0) + OFF_CENTRE * off).min(MOST_STRAY);
                if sum > enough {
                    return sum;
                }
            }
        }
        sum
    }
}
