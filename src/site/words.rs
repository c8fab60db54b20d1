//! The answer, in plain sentences.

use super::planning::{Status, Subject};
use super::settings::speed_unit;
use super::solver::{Blockage, Obstruction};
use crate::drawing::parked;
use crate::garage::Doors;
use crate::scenes::manoeuvre::Manoeuvre;
use crate::ui::units::{Units, trimmed};
use glam::DVec2;
use tiltyard_planner::{Access, Change, Remedy};
use tiltyard_sim::lot::{FaultKind, Gate, Gear, Lot};

/// A place within so many metres of a gate's line is at that gate.
const AT_A_GATE: f64 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tone {
    Waiting,
    Good,
    Tight,
    Bad,
}

pub(super) struct Verdict {
    pub tone: Tone,
    pub headline: String,
    pub details: Vec<String>,
    /// How far the doors open, once it is parked.
    pub doors: Option<String>,
}

impl Verdict {
    pub fn of(status: &Status, subject: &Subject, units: Units) -> Self {
        let (tone, headline, details) = match status {
            Status::Working if subject.settings.chosen_drive().is_some() => {
                (Tone::Waiting, tr!("site.answer.checking"), Vec::new())
            }
            Status::Working => (Tone::Waiting, tr!("site.answer.planning"), Vec::new()),
            Status::Found(manoeuvre) => return Self::of_path(manoeuvre, subject, units),
            &Status::Diagnosing(obstruction) => (
                Tone::Bad,
                obstructed(obstruction),
                vec![tr!("site.answer.diagnosing")],
            ),
            Status::NoWay(blockage) => {
                let advice = advice(blockage, &subject.lot, units);
                (Tone::Bad, obstructed(blockage.obstruction), vec![advice])
            }
            Status::Fault(fault) => (Tone::Bad, tr!("site.fault"), vec![faulted(fault.kind)]),
            Status::Unscaled => (
                Tone::Bad,
                tr!("site.unscaled"),
                vec![tr!("site.unscaled.why")],
            ),
            Status::Stale => (Tone::Bad, tr!("site.stale"), vec![tr!("site.stale.why")]),
        };
        Self {
            tone,
            headline,
            details,
            doors: None,
        }
    }

    fn of_path(manoeuvre: &Manoeuvre, subject: &Subject, units: Units) -> Self {
        let (lot, plan, clearance) = (&subject.lot, &manoeuvre.plan, subject.settings.clearance);
        let access = Access::of(&lot.via, &lot.exit);
        let [before, after] = access.reverses_outside(plan);
        let starts_inside = (access.way_in).is_some_and(|it| is_at(&it, plan.start.position()));
        let headline = match lot.exit.last().map(|it| it.gear) {
            _ if plan.moves.is_empty() => tr!("site.answer.parked"),
            None => tr!("site.answer.in"),
            Some(_) if starts_inside => tr!("site.answer.inAndBack"),
            Some(_) if before || after => tr!("site.answer.inAndOutReversing"),
            Some(Gear::Forward) if access.way_out.is_some() => tr!("site.answer.inAndOutForwards"),
            Some(_) => tr!("site.answer.inAndOut"),
        };
        let doubts = [
            (starts_inside, msg!("site.answer.startsInGate")),
            (before, msg!("site.answer.reversesBefore")),
            (after, msg!("site.answer.reversesAfter")),
        ];
        let doubts: Vec<String> = (doubts.into_iter().filter(|it| it.0))
            .map(|(_, message)| tr!(message))
            .collect();
        let ending = (lot.exit.len() == 1).then(|| tr!("site.answer.endsAtGate"));
        let is_roomy = plan.clearance > clearance - 5e-4;
        let room = match is_roomy {
            true => msg!("site.answer.room"),
            false => msg!("site.answer.tight"),
        };
        let room = (plan.tightest).map(|_| {
            tr!(
                room,
                gap = units.length(plan.clearance),
                clearance = units.length(clearance)
            )
        });
        let reversals = plan.moves.chunk_by(|a, b| a.gear() == b.gear());
        let reversing = match reversals.filter(|it| it[0].gear() < 0.0).count() {
            0 => tr!("site.answer.noReversing"),
            1 => tr!("site.answer.reversesOnce"),
            count => tr!("site.answer.reverses", count = count),
        };
        let (unit, size) = speed_unit(units);
        let rolling = (plan.speed).map(|it| {
            tr!(
                "site.answer.rolling",
                speed = trimmed(it / size, 1),
                unit = unit
            )
        });
        let (bay, vehicle) = (lot.target.bay, &subject.vehicle);
        let excess = (vehicle.overall_length() - bay.length).max(vehicle.width - bay.width);
        let excess =
            (excess > 1e-3).then(|| tr!("site.answer.overhangs", by = units.at_least(excess)));
        Self {
            tone: if is_roomy && excess.is_none() && doubts.is_empty() {
                Tone::Good
            } else {
                Tone::Tight
            },
            headline,
            details: doubts
                .into_iter()
                .chain(excess)
                .chain(room)
                .chain([reversing])
                .chain(rolling)
                .chain(ending)
                .collect(),
            doors: Some(Doors::new(lot, vehicle, parked(plan)).sentence(units)),
        }
    }

    /// All but the headline.
    pub fn explanation(&self) -> String {
        let sentences = self.details.iter().chain(&self.doors);
        sentences.cloned().collect::<Vec<_>>().join(" ")
    }

    /// Without the doors, which a drawing lists one by one.
    pub fn finding(&self) -> String {
        format!(
            "{}. {}",
            self.headline.trim_end_matches('.'),
            self.details.join(" ")
        )
    }

    pub fn sentences(&self) -> String {
        format!("{} {}", self.headline, self.explanation())
    }
}

fn is_at(gate: &Gate, point: DVec2) -> bool {
    let offset = gate.pose().to_local(point).abs();
    offset.x <= AT_A_GATE && offset.y <= gate.width / 2.0
}

fn obstructed(obstruction: Obstruction) -> String {
    match obstruction {
        Obstruction::AtStart => tr!("site.noWay.start"),
        Obstruction::AtTarget => tr!("site.noWay.target"),
        Obstruction::OnTheWay => tr!("site.noWay"),
        Obstruction::TooLarge => tr!("site.noWay.tooLarge"),
    }
}

fn advice(blockage: &Blockage, lot: &Lot, units: Units) -> String {
    let diagnosis = blockage.diagnosis.as_ref();
    match (diagnosis.map(|it| &it.remedy), blockage.obstruction) {
        (_, Obstruction::TooLarge) => tr!("site.advice.crop"),
        (Some(Some(remedy)), _) => tr!("site.advice.remedy", change = change(remedy, lot, units)),
        (_, Obstruction::AtStart) => tr!("site.advice.start"),
        (_, Obstruction::AtTarget) => tr!("site.advice.target"),
        (Some(None), _) => tr!("site.advice.tightest"),
        (None, _) => tr!("site.advice.none"),
    }
}

/// Such as "a gate 18 cm wider".
pub(super) fn change(remedy: &Remedy, lot: &Lot, units: Units) -> String {
    let message = match remedy.change {
        Change::WidenGap {
            between: [from, to],
        } => {
            let mut gates = lot.via.iter().chain(&lot.exit);
            match gates.any(|gate| is_at(gate, from.midpoint(to))) {
                true => msg!("site.change.gate"),
                false => msg!("site.change.gap"),
            }
        }
        Change::MoveBack { .. } => msg!("site.change.room"),
    };
    tr!(message, by = units.at_least(remedy.by))
}

fn faulted(kind: FaultKind) -> String {
    match kind {
        FaultKind::BeyondLock => tr!("site.fault.lock"),
        FaultKind::Jackknife => tr!("site.fault.jackknife"),
        FaultKind::Contact => tr!("site.fault.contact"),
        FaultKind::OutsideBoundary => tr!("site.fault.boundary"),
        FaultKind::MissedVia(index) => tr!(
            "site.fault.gate",
            gate = tr!("site.gate.in", number = index + 1)
        ),
        FaultKind::MissedExit(index) => tr!(
            "site.fault.gate",
            gate = tr!("site.gate.out", number = index + 1)
        ),
        FaultKind::NotParked => tr!("site.fault.notParked"),
    }
}
