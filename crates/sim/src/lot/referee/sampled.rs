//! Checks a path that is given only as poses, as another planner writes it.
//!
//! Each pose is joined to the next by an arc. The poses may be rounded, so a small error is let
//! pass, but errors of one sign add up.

use super::{PathFault, tightest};
use crate::lot::Lot;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{direction, sin, wrap_angle};
use tiltyard_planner::{Move, Plan, Towing};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Stance;

/// Metres and degrees, for each unit.
const AT_START: (f64, f64) = (0.01, 0.2);
const AT_GOAL: (f64, f64) = (0.05, 1.0);
/// What rounding may add up to: radians turned beyond the lock, metres of slip, and radians of hitch angle.
const SPARE_TURN: f64 = 0.003;
const SPARE_SLIP: f64 = 0.005;
const SPARE_HITCH: f64 = 0.01;
/// The steering may change between poses that are this close. Further apart, they must lie on one arc.
const CLOSE: f64 = 0.25;
/// A shorter step is only rounding, and has no gear.
const STANDSTILL: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SampledFault {
    #[error("it does not begin at the start")]
    NotAtStart,
    #[error("it is longer than {} m", Lot::LONGEST_SAMPLED_PATH)]
    TooLong,
    #[error("it moves sideways after pose {0}, or its poses are too far apart")]
    Sideways(usize),
    #[error("it turns more tightly than the lock allows after pose {0}")]
    BeyondLock(usize),
    #[error("the trailer does not follow its hitch after pose {0}")]
    TrailerAstray(usize),
    #[error("the trailer folds too far after pose {0}")]
    Jackknife(usize),
    #[error(transparent)]
    Path(#[from] PathFault),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// The first that was found. Poses are counted from 1.
    pub fault: Option<SampledFault>,
    pub length: f64,
    pub gear_changes: usize,
    /// `None` with nothing to touch, or if the path cannot be driven.
    pub clearance: Option<f64>,
}

/// Adds up an error, and forgets so much of it at each step.
#[derive(Default)]
struct Drift(f64);

impl Drift {
    fn add(&mut self, error: f64, allowed: f64) -> f64 {
        let sum = self.0 + error;
        self.0 = sum - sum.clamp(-allowed, allowed);
        self.0.abs()
    }
}

fn is_near(a: Stance, b: Stance, vehicle: &Vehicle, (metres, degrees): (f64, f64)) -> bool {
    let units = |it: Stance| {
        let trailer = vehicle.trailer.map(|t| t.pose(it.pose(), it.hitch_angle()));
        [it.pose(), trailer.unwrap_or(it.pose())]
    };
    units(a).into_iter().zip(units(b)).all(|(a, b)| {
        let turn = wrap_angle(a.yaw - b.yaw).abs().to_degrees();
        a.position().distance(b.position()) <= metres && turn <= degrees
    })
}

/// The arc between two poses as its length, its turn, and how far to the side it ends.
fn arc(from: Pose, to: Pose) -> [f64; 3] {
    let (chord, turn) = (
        to.position() - from.position(),
        wrap_angle(to.yaw - from.yaw),
    );
    let (along, half) = (direction(from.yaw + turn / 2.0), turn / 2.0);
    let stretch = if half == 0.0 { 1.0 } else { half / sin(half) };
    [chord.dot(along) * stretch, turn, along.perp_dot(chord)]
}

impl Lot {
    pub const LONGEST_SAMPLED_PATH: f64 = 10_000.0;

    /// Where a pose has no trailer's yaw, the trailer is taken to follow its model.
    pub fn judge(&self, vehicle: &Vehicle, path: &[Stance]) -> Judgement {
        let arcs: Vec<_> = path
            .windows(2)
            .map(|it| arc(it[0].pose(), it[1].pose()))
            .collect();
        let lengths = || arcs.iter().map(|it| it[0]);
        let gears: Vec<_> = lengths()
            .filter(|it| it.abs() > STANDSTILL)
            .map(f64::signum)
            .collect();
        let mut judgement = Judgement {
            fault: None,
            length: lengths().fold(0.0, |sum, it| sum + it.abs()),
            gear_changes: gears.windows(2).filter(|it| it[0] != it[1]).count(),
            clearance: None,
        };
        let is_short = judgement.length <= Self::LONGEST_SAMPLED_PATH;
        let followed = match is_short {
            true => self.followed(vehicle, path, &arcs),
            false => Err(SampledFault::TooLong),
        };
        let outcome = followed.and_then(|plan| {
            let origins = Vec::from_iter(path.iter().map(|it| it.pose()));
            self.check_inside(plan.start)?;
            let nearest = tightest(&plan, &origins, vehicle, &self.solids(), f64::MIN_POSITIVE)
                .inspect_err(|_| judgement.clearance = Some(0.0))?;
            judgement.clearance = nearest.map(|it| it.on_car.distance(it.on_obstacle));
            let is_parked = |stance| match self.target.goal {
                Some(goal) => is_near(stance, goal, vehicle, AT_GOAL),
                None => self.is_parked(vehicle, stance),
            };
            Ok(self.follow_journey(&plan, &origins, &is_parked)?)
        });
        judgement.fault = outcome.err();
        judgement
    }

    /// One move for each arc, if the vehicle's model allows them all.
    fn followed(
        &self,
        vehicle: &Vehicle,
        path: &[Stance],
        arcs: &[[f64; 3]],
    ) -> Result<Plan, SampledFault> {
        let first = path.first().ok_or(SampledFault::NotAtStart)?;
        let angle = first
            .trailer_yaw
            .map_or(self.start, |_| *first)
            .hitch_angle();
        if !is_near(
            Stance::new(first.pose(), angle),
            self.start,
            vehicle,
            AT_START,
        ) {
            return Err(SampledFault::NotAtStart);
        }
        let (sharpest, mut moves, mut angles) =
            (1.0 / vehicle.least_radius(), Vec::new(), vec![angle]);
        let (mut oversteer, mut slip, mut astray) = (0.0, Drift::default(), Drift::default());
        for (index, &[length, turn, aside]) in arcs.iter().enumerate() {
            // A change of gear may fall between two poses, which then lie closer than was driven.
            let [before, after] = [index.saturating_sub(1), index + 1]
                .map(|it| arcs.get(it).map_or(length, |it| it[0]));
            let hidden = if before * after < 0.0 {
                before.abs().min(after.abs()).min(CLOSE)
            } else {
                0.0
            };
            let driven = length.abs().max(hidden);
            oversteer = (oversteer + turn.abs() - 1.001 * sharpest * driven).max(0.0);
            let unseen = driven.min(CLOSE);
            if slip.add(aside, sharpest * unseen * unseen / 2.0) > SPARE_SLIP {
                return Err(SampledFault::Sideways(index + 1));
            } else if oversteer > SPARE_TURN {
                return Err(SampledFault::BeyondLock(index + 1));
            }
            let curvature = if length == 0.0 { 0.0 } else { turn / length };
            let step = Move::new(length, curvature.clamp(-sharpest, sharpest));
            moves.push(step);
            if let Some(trailer) = vehicle.trailer {
                let (modelled, next) = (
                    trailer.angle_after(angles[index], length, step.curvature),
                    path[index + 1],
                );
                let angle = next.trailer_yaw.map_or(modelled, |_| next.hitch_angle());
                if astray.add(angle - modelled, 0.002 * driven) > SPARE_HITCH {
                    return Err(SampledFault::TrailerAstray(index + 1));
                } else if angle.abs() > trailer.max_angle + SPARE_TURN {
                    return Err(SampledFault::Jackknife(index + 1));
                }
                angles.push(angle);
            }
        }
        Ok(Plan {
            start: first.pose(),
            moves,
            towing: vehicle.trailer.map(|trailer| Towing { trailer, angles }),
            ..Plan::default()
        })
    }
}
