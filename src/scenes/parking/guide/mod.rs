//! "Show me": a plan from where the car stands, followed as the person drives it. It only
//! watches the run and never changes it.

mod art;
mod card;
mod overview;
#[cfg(test)]
mod tests;

use super::MARGIN;
use super::autopilot::{self, Autopilot};
use super::judge::Placing;
use super::run::Run;
use crate::frame::errors::Worded;
use crate::frame::event::Event;
use crate::frame::export::{csv_file, svg_file};
use crate::frame::units::Units;
use crate::scenes::Tick;
use crate::scenes::manoeuvre::{Drawing, Manoeuvre, Progress, Step};
use overview::{Overview, ground_ahead};
use std::rc::Rc;
use tiltyard_geometry::Pose;
use tiltyard_geometry::TICK_RATE;
use tiltyard_planner::{Move, NoPlan, Plan, SLICE, Search};
use tiltyard_vehicle::contact::Sweep;

/// Slices of the search in a frame.
const SLICES: u64 = 3;
/// Ticks of standing after which the rest of the plan is checked against where the car is.
const PAUSE: u32 = TICK_RATE / 2;
/// Metres of it that are checked. Over a longer way the card corrects the course.
const FORESIGHT: f64 = 10.0;
/// A moving car is warned of a touch so many metres ahead, and so many seconds beyond that.
const WARNING: (f64, f64) = (0.5, 1.5);

#[derive(Clone, Default)]
pub(super) struct Guide {
    state: State,
    /// Whether the person asked for it. Otherwise it shows only while the autopilot drives.
    asked: bool,
    piloted: bool,
    /// On a small screen, whether the card lists everything.
    expanded: bool,
    units: Units,
    /// The margin that was asked of the plan.
    margin: f64,
    standing: u32,
    pub overview: Overview,
}

#[derive(Clone, Default)]
enum State {
    #[default]
    Closed,
    Searching(Pending),
    Showing(Rc<Manoeuvre>, Progress),
    Failed(NoPlan),
}

/// A search, once it has begun. A copy begins anew, so that the timeline's copies of the scene
/// do not keep the trees of a cancelled search alive.
#[derive(Default)]
struct Pending(Option<Search>);

impl Clone for Pending {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Guide {
    pub fn act(&mut self, action: &str, run: &Run, tick: &mut Tick) {
        let events = &mut *tick.events;
        let title = || tr!("guide.title");
        match (action, &self.state) {
            ("guide.show", _) | ("guide.toggle", State::Closed) if run.is_driving() => {
                self.asked = true;
                if !self.piloted {
                    self.search(tick);
                }
            }
            ("guide.close" | "guide.toggle", _) => self.close(),
            ("guide.details", _) => self.expanded = !self.expanded,
            ("guide.units", _) => self.units = self.other_units(),
            ("guide.csv", State::Showing(manoeuvre, _)) => {
                events.push(csv_file(&title(), manoeuvre.csv("", self.units)));
            }
            ("guide.svg", State::Showing(manoeuvre, _)) => {
                let drawing = Drawing {
                    lot: &run.lot,
                    vehicle: &manoeuvre.vehicle,
                    manoeuvre: Some(manoeuvre),
                    dimensions: &[],
                    units: self.units,
                };
                let notes = [manoeuvre.margin_words(self.margin, self.units)];
                events.push(svg_file(&title(), drawing.sheet(&title(), &notes)));
            }
            _ => {}
        }
    }

    /// A plan may be made anew between any two copies, so each counts it in full.
    pub fn bytes(&self) -> usize {
        let State::Showing(manoeuvre, _) = &self.state else {
            return 0;
        };
        let part = |it: &Vec<_>| size_of_val(it) + size_of::<glam::DVec2>() * it.capacity();
        manoeuvre.swept.iter().map(part).sum()
    }

    /// Call after each tick. While the autopilot drives, its plan is the one shown.
    pub fn follow(&mut self, run: &Run, pilot: Option<&Autopilot>, tick: &mut Tick) {
        self.piloted = pilot.is_some();
        if !run.is_driving() || !(self.asked || self.piloted) {
            return self.close();
        }
        if let Some(plan) = pilot.and_then(Autopilot::plan)
            && !matches!(&self.state, State::Showing(shown, _) if shown.plan == *plan)
        {
            self.margin = tick.params.number(&MARGIN);
            self.show(plan.clone(), run);
        }
        let car = &run.player.car;
        self.standing = if car.speed == 0.0 {
            self.standing.saturating_add(1)
        } else {
            0
        };
        let State::Showing(manoeuvre, progress) = &mut self.state else {
            return;
        };
        let before = std::mem::replace(progress, manoeuvre.progress(progress.done, car));
        if self.piloted {
            return;
        }
        progress.endangered = heads_for_a_touch(progress.left, run);
        let is_news = (before.done, before.astray) != (progress.done, progress.astray)
            || progress.endangered && !before.endangered;
        if self.standing == PAUSE && (progress.astray || !still_parks(manoeuvre, *progress, run)) {
            self.search(tick);
            tick.events.push(Event::Say(tr!("guide.replanning")));
        } else if is_news {
            tick.events.push(Event::Say(self.instruction()));
        }
    }

    /// Searches, and moves the camera, for a frame. Says whether there was anything to do.
    pub fn work(&mut self, run: &Run, events: &mut Vec<Event>) -> bool {
        let gliding = self.overview.glide(match &self.state {
            State::Closed => None,
            State::Showing(manoeuvre, progress) => Some(ground_ahead(manoeuvre, *progress, run)),
            _ => self.overview.ground(),
        });
        let State::Searching(Pending(search)) = &mut self.state else {
            return gliding;
        };
        let (vehicle, pose) = (&run.player.vehicle, run.player.car.pose);
        let begin = || autopilot::search(&run.lot, vehicle, pose, self.margin, &run.traffic);
        match search.get_or_insert_with(begin).advance(SLICES * SLICE) {
            None => return true,
            Some(Ok(plan)) => self.show(plan, run),
            Some(Err(reason)) => self.state = State::Failed(reason),
        }
        events.push(Event::Say(self.instruction()));
        true
    }

    fn search(&mut self, tick: &Tick) {
        self.margin = tick.params.number(&MARGIN);
        self.state = State::Searching(Pending::default());
    }

    fn show(&mut self, plan: Plan, run: &Run) {
        let manoeuvre = Manoeuvre::new(run.player.vehicle, plan);
        // A car that drove on during the search is checked as soon as it has stopped.
        self.standing = if manoeuvre.plan.start == run.player.car.pose {
            PAUSE
        } else {
            0
        };
        let progress = manoeuvre.progress(0, &run.player.car);
        self.state = State::Showing(Rc::new(manoeuvre), progress);
    }

    pub fn is_open(&self) -> bool {
        !matches!(self.state, State::Closed)
    }

    fn close(&mut self) {
        (self.state, self.asked, self.expanded) = (State::Closed, false, false);
    }

    fn other_units(&self) -> Units {
        match self.units {
            Units::Metres => Units::Feet,
            Units::Feet => Units::Metres,
        }
    }

    /// What to do now.
    fn instruction(&self) -> String {
        match &self.state {
            State::Closed => String::new(),
            State::Searching(_) => tr!("guide.searching"),
            State::Failed(reason) => reason.worded(),
            State::Showing(_, progress) if progress.endangered => tr!("guide.stop"),
            State::Showing(_, progress) if progress.astray => tr!("guide.astray"),
            State::Showing(manoeuvre, progress) => match manoeuvre.steps.get(progress.done) {
                Some(step) => manoeuvre.words(step, self.units),
                None => tr!("guide.arrived"),
            },
        }
    }
}

/// Whether the steps that are left, driven from here, touch nothing and end in the bay.
fn still_parks(manoeuvre: &Manoeuvre, progress: Progress, run: &Run) -> bool {
    let (vehicle, pose) = (&manoeuvre.vehicle, run.player.car.pose);
    let rest = manoeuvre.rest(progress, pose, FORESIGHT);
    let end = rest.last().map_or(pose, Step::end);
    let is_whole = rest.iter().map(Step::length).sum::<f64>() < FORESIGHT - 1e-6;
    let misses = is_whole && !Placing::of(&run.lot.target.bay, vehicle, end).is_good();
    !misses && !rest.iter().any(|step| touches(step.from, step.by, run))
}

/// Within the metres that are `left` of the step, after which the driver turns the wheel or stops.
fn heads_for_a_touch(left: f64, run: &Run) -> bool {
    let (car, vehicle) = (&run.player.car, &run.player.vehicle);
    let ahead = left.min(WARNING.0 + WARNING.1 * car.speed.abs());
    let course = Move::new(ahead.copysign(car.speed), vehicle.curvature(car.steer));
    car.speed != 0.0 && touches(car.pose, course, run)
}

fn touches(from: Pose, by: Move, run: &Run) -> bool {
    let vehicle = &run.player.vehicle;
    // A sweep must be shorter than half the car's width.
    let pieces = (3.0 * by.length.abs() / vehicle.width).ceil();
    let piece = by.length / pieces;
    (0..pieces as u32).any(|index| {
        let from = from.advanced(f64::from(index) * piece, by.curvature);
        let sweep = Sweep::new(vehicle, from, piece, by.curvature);
        let reach = sweep.bounds();
        let mut near = (run.solids.iter()).filter(|(_, bounds)| bounds.overlaps(reach));
        near.any(|(solid, _)| sweep.against(&solid.polygon).is_some())
    })
}
