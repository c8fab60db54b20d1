//! A path as poses with gears, whoever planned or drove it.

use crate::SheetError;
use serde::{Deserialize, Serialize};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, direction, sin, wrap_angle};
use tiltyard_planner::Plan;
use tiltyard_sim::lot::Lot;
use tiltyard_vehicle::car::Vehicle;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Station {
    /// Of the rear axle's middle.
    pub pose: Pose,
    /// The vehicle's yaw less the trailer's.
    pub hitch_angle: f64,
    /// Whether it is reached in reverse.
    pub reverses: bool,
}

/// Stations are joined by arcs. With a trailer, they should be a few centimetres apart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Track {
    pub stations: Vec<Station>,
    /// The station at which it is parked, if a way out follows.
    pub parked: Option<usize>,
    /// In m/s, if it can be driven at that speed with no turning of the wheel at rest.
    pub speed: Option<f64>,
}

impl From<&Plan> for Track {
    fn from(plan: &Plan) -> Self {
        let (poses, yaws) = (plan.poses(), plan.trailer_yaws());
        let station = |(index, &[x, y, yaw, gear, _]): (usize, &[f64; 5])| Station {
            pose: Pose::new(x, y, yaw),
            hitch_angle: yaws.as_ref().map_or(0.0, |it| wrap_angle(yaw - it[index])),
            reverses: gear < 0.0,
        };
        let way_in = |moves: usize| Plan {
            moves: plan.moves[..moves].to_vec(),
            ..Plan::default()
        };
        Self {
            stations: poses.iter().enumerate().map(station).collect(),
            parked: plan.way_out.map(|it| way_in(it).poses().len() - 1),
            speed: plan.speed,
        }
    }
}

impl Track {
    /// Metres.
    pub const LONGEST: f64 = 10_000.0;

    /// A vehicle that only stands there.
    pub fn standing(pose: Pose, hitch_angle: f64) -> Self {
        Self {
            stations: vec![Station {
                pose,
                hitch_angle,
                reverses: false,
            }],
            ..Self::default()
        }
    }

    pub(crate) fn check(&self) -> Result<(), SheetError> {
        let is_place = |&Station {
                            pose, hitch_angle, ..
                        }: &Station| {
            [pose.x, pose.y, pose.yaw, hitch_angle]
                .iter()
                .all(|it| it.abs() <= Lot::FARTHEST)
        };
        if self.stations.len() <= self.parked.unwrap_or(0) || !self.stations.iter().all(is_place) {
            return Err(SheetError::BadTrack);
        }
        // Turning counts too, as it is what makes an envelope costly.
        let turned: f64 = self
            .stations
            .windows(2)
            .map(|it| it[0].turn_to(it[1]))
            .sum();
        match self.length().max(turned * 2.0) <= Self::LONGEST {
            true => Ok(()),
            false => Err(SheetError::TooLong {
                most: Self::LONGEST,
            }),
        }
    }

    pub(crate) fn length(&self) -> f64 {
        self.stations
            .windows(2)
            .fold(0.0, |sum, it| sum + it[0].distance_to(it[1]))
    }

    /// The stations at which the gear changes.
    pub(crate) fn cusps(&self) -> impl Iterator<Item = usize> {
        let all = &self.stations;
        (1..all.len() - 1).filter(|&index| all[index].reverses != all[index + 1].reverses)
    }
}

impl Station {
    /// The frame of the vehicle, and that of its trailer.
    pub(crate) fn frames(self, vehicle: &Vehicle) -> impl Iterator<Item = Pose> + use<> {
        let trailer = vehicle
            .trailer
            .map(|it| it.pose(self.pose, self.hitch_angle));
        [self.pose].into_iter().chain(trailer)
    }

    fn distance_to(self, next: Self) -> f64 {
        let chord = self.pose.position().distance(next.pose.position());
        chord / chord_share(wrap_angle(next.pose.yaw - self.pose.yaw))
    }

    /// The most that either unit turns.
    fn turn_to(self, next: Self) -> f64 {
        let turn = wrap_angle(next.pose.yaw - self.pose.yaw);
        let folding = wrap_angle(next.hitch_angle - self.hitch_angle);
        turn.abs().max((turn - folding).abs())
    }

    /// `share` of the way along the arc to `next`.
    pub(crate) fn toward(self, next: Self, share: f64) -> Self {
        let turn = wrap_angle(next.pose.yaw - self.pose.yaw);
        let chord = next.pose.position() - self.pose.position();
        let length = self.distance_to(next) * share * chord_share(turn * share);
        let offset = direction(angle_of(chord) - turn * (1.0 - share) / 2.0) * length;
        let folding = wrap_angle(next.hitch_angle - self.hitch_angle);
        Self {
            pose: Pose::at(self.pose.position() + offset, self.pose.yaw + turn * share),
            hitch_angle: self.hitch_angle + folding * share,
            reverses: next.reverses,
        }
    }
}

/// A chord's length as a share of its arc's.
fn chord_share(turn: f64) -> f64 {
    match turn.abs() < 1e-9 {
        true => 1.0,
        false => sin(turn / 2.0) / (turn / 2.0),
    }
}

/// Stretches in one gear. Each begins with the station on which the last one ends.
pub(crate) fn runs(stations: &[Station]) -> impl Iterator<Item = (&[Station], bool)> {
    let mut first = 0;
    let later = stations[1..].chunk_by(|a, b| a.reverses == b.reverses);
    later.map(move |run| {
        first += run.len();
        (&stations[first - run.len()..=first], run[0].reverses)
    })
}

/// The same path, with stations at most `longest` apart, and so close in bends that no point of the
/// vehicle strays a millimetre from the straight line between its places at two of them.
pub(crate) fn resampled(stations: &[Station], vehicle: &Vehicle, longest: f64) -> Vec<Station> {
    const STRAY: f64 = 0.001;
    let arm = vehicle.overall_length();
    // The square root of a step's stray grows in step with its length.
    let steps = |distance: f64, turn: f64| {
        ((distance + arm * turn) * turn / (2.0 * STRAY))
            .sqrt()
            .max(distance / longest)
    };
    let mut kept = vec![stations[0]];
    for (run, _) in runs(stations) {
        // Since the last station that was kept: the way, the turning, and the least and greatest curvature.
        let (mut distance, mut turn, mut bends) = (0.0, 0.0, [f64::INFINITY, f64::NEG_INFINITY]);
        for pair in run.windows(2).filter(|it| it[0].pose != it[1].pose) {
            let (from, to) = (pair[0], pair[1]);
            let step = (from.distance_to(to), from.turn_to(to));
            let bend = wrap_angle(to.pose.yaw - from.pose.yaw) / step.0;
            (distance, turn) = (distance + step.0, turn + step.1);
            bends = [bends[0].min(bend), bends[1].max(bend)];
            // A change of steering puts a corner in the path of each end of the vehicle.
            let corner = arm * (bends[1] - bends[0]) * distance / 4.0;
            if steps(distance, turn) > 1.0 || corner > STRAY / 2.0 {
                kept.extend(Some(from).filter(|it| kept.last() != Some(it)));
                let count = steps(step.0, step.1).ceil().max(1.0);
                kept.extend((1..count as u32).map(|it| from.toward(to, f64::from(it) / count)));
                (distance, turn, bends) = (step.0 / count, step.1 / count, [bend; 2]);
            }
        }
        kept.extend(run.last());
    }
    kept
}
