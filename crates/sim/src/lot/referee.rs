//! Checks a path that the planner did not make against all that a plan must meet.

mod sampled;

pub use sampled::{Judgement, SampledFault};

use super::{Gate, Lot, Solid, SolidKind};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use tiltyard_geometry::Pose;
use tiltyard_geometry::polygon::{Bounds, contains, nearest_pair};
use tiltyard_planner::{Move, Plan, Tightest, Towing};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::parts::Parts;
use tiltyard_vehicle::trailer::Stance;

/// Any nearer is a touch: a driven vehicle stops half a millimetre short of what it meets.
const TOUCH: f64 = 0.002;
/// The least that any point of the vehicle moves between two poses that are measured.
const LEAST_STRIDE: f64 = 0.002;
/// Solids are sorted into near and far anew after this many metres of driving.
const STRETCH: f64 = 1.0;

/// The first thing that is wrong with a path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{kind} at ({:.3}, {:.3})", at.x, at.y)]
pub struct PathFault {
    pub kind: FaultKind,
    pub at: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum FaultKind {
    #[error("it turns more tightly than the lock allows")]
    BeyondLock,
    #[error("the trailer folds too far")]
    Jackknife,
    #[error("it touches an obstacle")]
    Contact,
    #[error("it leaves the boundary")]
    OutsideBoundary,
    /// With the gate's place in `via`, or in `exit`.
    #[error("it misses the gate via[{0}]")]
    MissedVia(usize),
    #[error("it misses the gate exit[{0}]")]
    MissedExit(usize),
    #[error("it does not stop in the target")]
    NotParked,
}

impl FaultKind {
    fn at(self, at: DVec2) -> PathFault {
        PathFault { kind: self, at }
    }
}

impl Lot {
    /// The `moves` from the start as a plan, if `vehicle` can drive them through the gates, into
    /// the target and out, and touch nothing. Its clearance is right to a millimetre.
    pub fn referee(
        &self,
        vehicle: &Vehicle,
        moves: Vec<Move>,
        margin: f64,
    ) -> Result<Plan, PathFault> {
        let mut plan = self.driven(vehicle, moves)?;
        let mut origins = vec![plan.start];
        for step in &plan.moves {
            origins.push(step.after(origins[origins.len() - 1]));
        }
        self.check_inside(plan.start)?;
        plan.tightest = tightest(&plan, &origins, vehicle, &self.solids(), TOUCH)?;
        plan.clearance =
            (plan.tightest).map_or(f64::INFINITY, |it| it.on_car.distance(it.on_obstacle));
        plan.margin = margin.min(plan.clearance);

        let is_parked = |stance| self.is_parked(vehicle, stance);
        let parked = self.follow_journey(&plan, &origins, &is_parked)?;
        plan.way_out = (parked < plan.moves.len()).then_some(parked);
        Ok(plan)
    }

    /// Follows the steering and the trailer.
    fn driven(&self, vehicle: &Vehicle, moves: Vec<Move>) -> Result<Plan, PathFault> {
        let (mut pose, mut angles) = (self.start.pose(), vec![self.start.hitch_angle()]);
        for (index, step) in moves.iter().enumerate() {
            if step.curvature.abs() * vehicle.least_radius() > 1.0 + 1e-9 {
                return Err(FaultKind::BeyondLock.at(pose.position()));
            }
            if let Some(trailer) = vehicle.trailer {
                if let Some(driven) = trailer.jackknife(angles[index], step.length, step.curvature)
                {
                    return Err(FaultKind::Jackknife
                        .at(trailer.hitch_at(pose.advanced(driven, step.curvature))));
                }
                angles.push(trailer.angle_after(angles[index], step.length, step.curvature));
            }
            pose = step.after(pose);
        }
        Ok(Plan {
            start: self.start.pose(),
            moves,
            towing: vehicle.trailer.map(|trailer| Towing { trailer, angles }),
            ..Plan::default()
        })
    }

    fn check_inside(&self, start: Pose) -> Result<(), PathFault> {
        match self.boundary.is_empty() || contains(&self.boundary, start.position()) {
            true => Ok(()),
            false => Err(FaultKind::OutsideBoundary.at(start.position())),
        }
    }

    /// How many moves leave the vehicle parked, if the gates before and after are crossed. `origins`
    /// has the pose at which each move begins, and the last pose.
    fn follow_journey(
        &self,
        plan: &Plan,
        origins: &[Pose],
        is_parked: &dyn Fn(Stance) -> bool,
    ) -> Result<usize, PathFault> {
        let moves = &plan.moves;
        let entered = crossings(moves, origins, &self.via, 0, FaultKind::MissedVia)?;
        // With no way out to drive, only the end counts.
        let least = if self.exit.is_empty() {
            moves.len()
        } else {
            entered
        };
        let angle = |count: usize| plan.towing.as_ref().map_or(0.0, |it| it.angles[count]);
        let mut stops =
            (least..=moves.len()).filter(|&it| is_parked(Stance::new(origins[it], angle(it))));
        // A stop to change gear is preferred to passing through the bay.
        let changes_gear = |&it: &usize| {
            (1..moves.len()).contains(&it) && moves[it].gear() != moves[it - 1].gear()
        };
        let parked = stops.clone().find(changes_gear).or_else(|| stops.next());
        let parked = parked.ok_or(FaultKind::NotParked.at(self.target.bay.centre()))?;
        crossings(moves, origins, &self.exit, parked, FaultKind::MissedExit)?;
        Ok(parked)
    }
}

/// How many moves it takes to cross `gates` in order, when the first `skipped` do not count.
fn crossings(
    moves: &[Move],
    origins: &[Pose],
    gates: &[Gate],
    skipped: usize,
    missed: fn(usize) -> FaultKind,
) -> Result<usize, PathFault> {
    let (mut crossed, mut count) = (0, skipped);
    for (index, &step) in moves.iter().enumerate() {
        let (mut from, mut rest) = (origins[index], step);
        while index >= skipped
            && let Some(along) = gates.get(crossed).and_then(|it| it.crossing(from, rest))
        {
            from = from.advanced(along * step.gear(), step.curvature);
            rest.length -= along * step.gear();
            (crossed, count) = (crossed + 1, index + 1);
        }
    }
    match gates.get(crossed) {
        Some(gate) => Err(missed(crossed).at(gate.pose().position())),
        None => Ok(count),
    }
}

/// Strides along the path, never so far that the vehicle could come nearer than it has yet.
fn tightest(
    plan: &Plan,
    origins: &[Pose],
    vehicle: &Vehicle,
    solids: &[Solid],
    touch: f64,
) -> Result<Option<Tightest>, PathFault> {
    let boxed: Vec<_> = solids
        .iter()
        .map(|it| (Bounds::around(&it.polygon), it))
        .collect();
    let reach = vehicle.length + vehicle.full_width();
    let towed = (vehicle.trailer).map_or(0.0, |it| {
        it.hitch.abs() + it.wheelbase + it.length + it.width
    });
    let swing = (vehicle.trailer).map_or(1.0, |it| 1.0 + (it.length + it.width) / it.wheelbase);
    let (mut best, mut least) = (None, f64::INFINITY);
    let (mut near, mut sorted_at) = (Vec::new(), f64::NEG_INFINITY);
    let mut before = 0.0;
    // The last move has no length, so that the end is measured too.
    for (index, &step) in plan.moves.iter().chain([&Move::default()]).enumerate() {
        // Metres that a point of the vehicle may move for each that its axle does.
        let fastest = (1.0 + step.curvature.abs() * reach) * swing;
        let mut driven = 0.0;
        while driven == 0.0 || driven < step.length.abs() {
            let (pose, along) = (
                origins[index].advanced(driven * step.gear(), step.curvature),
                before + driven,
            );
            if along >= sorted_at + STRETCH || near.len() == boxed.len() {
                let around = Bounds::around(&[pose.position()])
                    .padded(reach + towed + 2.0 * STRETCH + least);
                near = boxed.iter().filter(|it| it.0.overlaps(around)).collect();
                sorted_at = along;
            }
            let trailer = (plan.towing.as_ref()).map(|it| {
                let angle = it.angle_in(index, step, driven * step.gear());
                it.trailer.parts().at(it.trailer.pose(pose, angle))
            });
            let mut gap = least + STRETCH;
            for unit in [vehicle.parts().at(pose)].iter().chain(&trailer) {
                if let Some((solid, on_car, on_obstacle)) = nearest(unit, &near, &mut gap)
                    && gap < least
                {
                    if gap < touch {
                        return Err(match solid.kind {
                            SolidKind::Boundary => FaultKind::OutsideBoundary.at(on_obstacle),
                            _ => FaultKind::Contact.at(on_obstacle),
                        });
                    }
                    (best, least) = (
                        Some(Tightest {
                            pose,
                            on_car,
                            on_obstacle,
                            along,
                        }),
                        gap,
                    );
                }
            }
            // `max` passes over the NaN of a lot with no solids.
            driven += ((gap - least).max(LEAST_STRIDE) / fastest).min(STRETCH);
        }
        before += step.length.abs();
    }
    Ok(best)
}

/// The solid nearest to a unit and the nearest point of each, if that is under `gap`, which it lowers.
fn nearest<'a>(
    unit: &Parts<[DVec2; 4]>,
    solids: &[&(Bounds, &'a Solid)],
    gap: &mut f64,
) -> Option<(&'a Solid, DVec2, DVec2)> {
    let around =
        Bounds::around(&unit.body).union(Bounds::around(&unit.mirrors.unwrap_or(unit.body)));
    let mut found = None;
    for &&(bounds, solid) in solids {
        if !bounds.overlaps(around.padded(*gap)) {
            continue;
        }
        for part in unit.meeting(solid.height) {
            let (ours, theirs) = nearest_pair(part, &solid.polygon);
            if ours.distance(theirs) < *gap {
                (*gap, found) = (ours.distance(theirs), Some((solid, ours, theirs)));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests;
