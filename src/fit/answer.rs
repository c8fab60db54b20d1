//! What the fit check has found, in words, as a drawing and as files.

use super::FitCheck;
use super::scenario::{Scenario, least_gap};
use super::sizes::{Size, Space};
use crate::drawing::{Subject, parked};
use crate::garage::Doors;
use crate::scenes::Event;
use crate::scenes::manoeuvre::{Drawing, Manoeuvre};
use crate::ui::errors::Worded;
use crate::ui::export::csv_file;
use crate::ui::messages::Message;
use crate::ui::text::listed;

/// Nobody would drive more moves than this.
const MOST_MOVES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Refused,
    Searching,
    Fits,
    /// It fits, but nearer to something than the margin.
    Tight,
    /// It fits only with the mirrors folded.
    Folded,
    /// There is a way in, but of too many moves.
    InTheory,
    TooBig,
    NotFound,
}

impl FitCheck {
    pub(super) fn svg(&self) -> Option<Event> {
        let title = self.is_answered().then(|| self.title())?;
        let Scenario {
            lot,
            vehicle,
            margin,
            dimensions,
            ..
        } = &self.scenario;
        let plan = self.manoeuvre().map(|it| it.plan.clone());
        Some(Event::Sheet(Box::new(Subject {
            title,
            chosen: Some(self.chosen.clone()),
            clearance: *margin,
            dimensions: dimensions.iter().map(|it| [it.0, it.1]).collect(),
            notes: self.notes(),
            has_steps: true,
            ..Subject::new(lot.clone().into(), *vehicle, plan)
        })))
    }

    pub(super) fn csv(&self) -> Option<Event> {
        let text = self.manoeuvre()?.csv(&self.form.name, self.form.units);
        Some(csv_file(&self.title(), text))
    }

    pub(super) fn is_answered(&self) -> bool {
        !matches!(self.verdict().0, Verdict::Refused | Verdict::Searching)
    }

    /// The verdict, and a sentence on why.
    pub(super) fn verdict(&self) -> (Verdict, String) {
        let (
            Scenario {
                margin, shortfall, ..
            },
            units,
        ) = (&self.scenario, self.form.units);
        match (self.checked(), shortfall, self.manoeuvre()) {
            (Err(fault), ..) => (Verdict::Refused, fault.to_string()),
            (_, Some(shortfall), _) => (Verdict::TooBig, shortfall.words(units)),
            (_, _, Some(found)) => {
                let verdict = if found.moves() > MOST_MOVES {
                    Verdict::InTheory
                } else if self.is_folded() {
                    Verdict::Folded
                } else if found.keeps(*margin) {
                    Verdict::Fits
                } else {
                    Verdict::Tight
                };
                (verdict, found.margin_words(*margin, units))
            }
            _ if self.search.is_some() => (Verdict::Searching, String::new()),
            _ => (Verdict::NotFound, self.failure.worded()),
        }
    }

    pub(super) fn headline(&self, verdict: Verdict) -> String {
        let moves = self.manoeuvre().map_or(0, Manoeuvre::moves);
        let moves = match moves {
            1 => tr!("fit.oneMove"),
            _ => tr!("fit.manyMoves", count = moves),
        };
        let message = match verdict {
            Verdict::Refused => msg!("fit.refused"),
            Verdict::Searching => msg!("guide.searching"),
            Verdict::Fits => msg!("fit.fits"),
            Verdict::Tight => msg!("fit.tight"),
            Verdict::Folded => msg!("fit.folded"),
            Verdict::InTheory => msg!("fit.inTheory"),
            Verdict::TooBig => msg!("fit.tooBig"),
            Verdict::NotFound => msg!("guide.noWay"),
        };
        tr!(message, moves = moves)
    }

    /// What the sizes alone say, with no search.
    pub(super) fn measures(&self) -> Vec<(String, String)> {
        let (car, units) = (&self.scenario.vehicle, self.form.units);
        let bay = self.scenario.lot.target.bay;
        let room = |message: Message, spare: f64| {
            (spare > 0.0).then(|| (tr!(message), units.length(spare / 2.0)))
        };
        if self.form.space != Space::Roadside {
            let sides = room(msg!("fit.roomBeside"), bay.width - car.overall_width());
            return sides
                .into_iter()
                .chain(room(
                    msg!("fit.roomAtEnds"),
                    bay.length - car.overall_length(),
                ))
                .collect();
        }
        if car.trailer.is_some() {
            return Vec::from_iter(room(
                msg!("fit.roomAtEnds"),
                bay.length - car.overall_length(),
            ));
        }
        let least =
            |margin| units.at_least(least_gap(car, self.form.metres(Size::ParkedWidth), margin));
        let mut measures = vec![(tr!("fit.leastGap"), least(0.0))];
        if self.scenario.margin > 0.0 {
            measures.push((tr!("fit.leastGapWithMargin"), least(self.scenario.margin)));
        }
        measures
    }

    pub(super) fn doors(&self) -> Option<Doors> {
        let Manoeuvre { vehicle, plan, .. } = self.manoeuvre()?;
        Some(Doors::new(&self.scenario.lot, vehicle, parked(plan)))
    }

    /// Where to stop before the first step.
    pub(super) fn start_words(&self) -> Option<String> {
        let (start, car) = (self.manoeuvre()?.plan.start, &self.scenario.vehicle);
        let past = start.x * start.heading().x + car.overall().min.x;
        let message = if past > 0.0 {
            msg!("fit.startPast")
        } else {
            msg!("fit.startBefore")
        };
        Some(tr!(
            message,
            along = self.form.units.distance(past.abs()),
            out = self.form.units.distance(start.y - car.width / 2.0),
            edge = self.form.space.edge()
        ))
    }

    fn title(&self) -> String {
        match self.form.name.as_str() {
            "" => self.form.space.label(),
            name => format!("{name} · {}", self.form.space.label()),
        }
    }

    /// The lines under a saved drawing.
    fn notes(&self) -> Vec<String> {
        let (verdict, reason) = self.verdict();
        let sizes = self.form.space.sizes().iter();
        let sizes =
            sizes.map(|&size| (size.label(), self.form.units.length(self.form.metres(size))));
        let mut notes = vec![
            listed(&sizes.collect::<Vec<_>>()),
            format!("{}. {reason}", self.headline(verdict)),
            listed(&self.measures()),
        ];
        notes.extend(self.start_words());
        notes
    }

    pub(super) fn drawing(&self) -> Drawing<'_> {
        Drawing {
            lot: &self.scenario.lot,
            vehicle: &self.scenario.vehicle,
            manoeuvre: self.manoeuvre(),
            dimensions: &self.scenario.dimensions,
            units: self.form.units,
        }
    }
}
