//! "Will it fit?": a car and a space from typed sizes, and the way in with the fewest moves.

mod form;
mod panel;
mod site;
#[cfg(test)]
mod tests;
mod textbook;

use crate::frame::errors::Worded;
use crate::frame::event::Event;
use crate::frame::export::{csv_file, svg_file};
use crate::scenes::manoeuvre::{Drawing, Manoeuvre, listed};
use form::{Form, Size, Space};
use site::{Site, least_gap};
use tiltyard_planner::{NoPlan, Plan, SLICE, Search};
use tiltyard_sim::lot::Lot;

/// Slices of the search in a frame.
const SLICES: u64 = 3;
/// With this many moves, another start or goal would change little and take long to search.
const MANY_MOVES: usize = 8;
/// Nobody would drive more moves than this.
const MOST_MOVES: usize = 20;

pub(crate) struct FitCheck {
    form: Form,
    /// From the last form that made sense.
    site: Site,
    /// The search for one of the site's ways in.
    search: Option<(usize, Search)>,
    best: Option<Manoeuvre>,
    failure: NoPlan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Refused,
    Searching,
    Fits,
    /// It fits, but nearer to something than the margin.
    Tight,
    /// There is a way in, but of too many moves.
    InTheory,
    TooBig,
    NotFound,
}

impl Default for FitCheck {
    fn default() -> Self {
        let form = Form::default();
        let vehicle = form.checked().expect("the first values make sense");
        let mut check = Self {
            site: Site::new(&form, vehicle),
            form,
            search: None,
            best: None,
            failure: NoPlan::NotFound,
        };
        check.restart();
        check
    }
}

impl FitCheck {
    pub fn act(&mut self, action: &str, value: &str, events: &mut Vec<Event>) {
        match action {
            "svg" if self.is_answered() => {
                let sheet = self.drawing().sheet(&self.title(), &self.notes());
                events.push(svg_file(&self.title(), sheet));
            }
            "csv" => events.extend(self.manoeuvre().map(|manoeuvre| {
                csv_file(
                    &self.title(),
                    manoeuvre.csv(&self.form.name, self.form.units),
                )
            })),
            "name" | "units" => self.form.set(action, value),
            "svg" => {}
            _ => {
                self.form.set(action, value);
                self.restart();
            }
        }
    }

    /// Plans for a few milliseconds, and says whether there was anything to do.
    pub fn work(&mut self) -> bool {
        let Some((way, search)) = &mut self.search else {
            return false;
        };
        let next = *way + 1;
        match search.advance(SLICES * SLICE) {
            None => {}
            Some(Ok(plan)) => {
                self.consider(plan);
                self.try_way(next);
            }
            // The other starts and goals are a straight drive from these, and no easier.
            Some(Err(failure)) => (self.failure, self.search) = (failure, None),
        }
        true
    }

    /// The lot to drive in, starting where the steps do.
    pub fn lot(&self) -> Option<Lot> {
        self.form.checked().ok()?;
        let mut lot = self.site.lot.clone();
        if let Some(manoeuvre) = self.manoeuvre() {
            lot.start = manoeuvre.plan.start;
            lot.target.goal = Some(manoeuvre.plan.end());
        }
        Some(lot)
    }

    fn restart(&mut self) {
        (self.search, self.best) = (None, None);
        if let Ok(vehicle) = self.form.checked() {
            self.site = Site::new(&self.form, vehicle);
            if self.site.shortfall.is_none() {
                self.try_way(0);
            }
        }
    }

    fn try_way(&mut self, way: usize) {
        let is_final = |best: &Manoeuvre| {
            let is_ideal = best.moves() <= self.site.fewest_moves && best.keeps(self.site.margin);
            is_ideal || best.moves() >= MANY_MOVES
        };
        let problem = self
            .site
            .problem(way)
            .filter(|_| !self.best.as_ref().is_some_and(is_final));
        self.search = problem.map(|problem| (way, Search::new(problem)));
    }

    fn consider(&mut self, plan: Plan) {
        let found = Manoeuvre::new(self.site.vehicle, without_run_up(plan));
        // Room counts first, by the centimetre, and then moves.
        let rank = |it: &Manoeuvre| {
            let lacking = (self.site.margin - it.plan.margin) * 100.0;
            (!it.keeps(self.site.margin), lacking as u32, it.moves())
        };
        if self
            .best
            .as_ref()
            .is_none_or(|best| rank(&found) < rank(best))
        {
            self.best = Some(found);
        }
    }

    fn manoeuvre(&self) -> Option<&Manoeuvre> {
        self.best.as_ref().filter(|_| self.search.is_none())
    }

    fn is_answered(&self) -> bool {
        !matches!(self.verdict().0, Verdict::Refused | Verdict::Searching)
    }

    /// The verdict, and a sentence on why.
    fn verdict(&self) -> (Verdict, String) {
        let (
            Site {
                margin, shortfall, ..
            },
            units,
        ) = (&self.site, self.form.units);
        match (self.form.checked(), shortfall, self.manoeuvre()) {
            (Err(fault), ..) => (Verdict::Refused, fault),
            (_, Some(shortfall), _) => (Verdict::TooBig, shortfall.words(units)),
            (_, _, Some(found)) => {
                let verdict = if found.moves() > MOST_MOVES {
                    Verdict::InTheory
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

    fn headline(&self, verdict: Verdict) -> String {
        let moves = self.manoeuvre().map_or(0, Manoeuvre::moves);
        let moves = tr!(
            if moves == 1 {
                "fit.oneMove"
            } else {
                "fit.manyMoves"
            },
            count = moves
        );
        let key = match verdict {
            Verdict::Refused => "fit.refused",
            Verdict::Searching => "guide.searching",
            Verdict::Fits => "fit.fits",
            Verdict::Tight => "fit.tight",
            Verdict::InTheory => "fit.inTheory",
            Verdict::TooBig => "fit.tooBig",
            Verdict::NotFound => "guide.noWay",
        };
        tr!(key, moves = moves)
    }

    /// What the sizes alone say, with no search.
    fn measures(&self) -> Vec<(String, String)> {
        let (car, units) = (&self.site.vehicle, self.form.units);
        let bay = self.site.lot.target.bay;
        let room = |key, spare: f64| (spare > 0.0).then(|| (tr!(key), units.length(spare / 2.0)));
        if self.form.space != Space::Roadside {
            let sides = room("fit.roomBeside", bay.width - car.width);
            return sides
                .into_iter()
                .chain(room("fit.roomAtEnds", bay.length - car.length))
                .collect();
        }
        let least =
            |margin| units.at_least(least_gap(car, self.form.metres(Size::ParkedWidth), margin));
        let mut measures = vec![(tr!("fit.leastGap"), least(0.0))];
        if self.site.margin > 0.0 {
            measures.push((tr!("fit.leastGapWithMargin"), least(self.site.margin)));
        }
        measures
    }

    /// Where to stop before the first step.
    fn start_words(&self) -> Option<String> {
        let (start, car) = (self.manoeuvre()?.plan.start, &self.site.vehicle);
        let past = start.x * start.heading().x - car.rear_overhang;
        Some(tr!(
            if past > 0.0 {
                "fit.startPast"
            } else {
                "fit.startBefore"
            },
            along = self.form.units.distance(past.abs()),
            out = self.form.units.distance(start.y - car.width / 2.0),
            edge = tr!(&format!(
                "fit.edge.{}",
                Space::NAMES[self.form.space as usize]
            ))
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

    fn drawing(&self) -> Drawing<'_> {
        Drawing {
            lot: &self.site.lot,
            vehicle: &self.site.vehicle,
            manoeuvre: self.manoeuvre(),
            dimensions: &self.site.dimensions,
            units: self.form.units,
        }
    }
}

/// A search starts well away from the space. Driving straight up to it is no part of the parking.
fn without_run_up(mut plan: Plan) -> Plan {
    let Some(&first) = plan.moves.first().filter(|first| first.curvature == 0.0) else {
        return plan;
    };
    plan.start = first.after(plan.start);
    plan.moves.remove(0);
    if let Some(tightest) = &mut plan.tightest {
        tightest.along = (tightest.along - first.length.abs()).max(0.0);
    }
    plan
}
