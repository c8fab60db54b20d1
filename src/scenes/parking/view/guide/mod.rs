//! "Show me": a plan from where the car stands, followed as the person drives it. It only
//! watches the run and never changes it.

mod art;
mod card;
mod overview;
#[cfg(test)]
mod tests;

use crate::action::Action;
use crate::scenes::manoeuvre::{Drawing, Manoeuvre, Progress, Step};
use crate::scenes::parking::simulation::attempt::Attempt;
use crate::scenes::parking::simulation::autopilot::Autopilot;
use crate::scenes::parking::simulation::judge::Placing;
use crate::scenes::parking::simulation::{ParkingSimulation, autopilot};
use crate::scenes::{Event, ViewAction};
use crate::ui::errors::Worded;
use crate::ui::export::{csv_file, svg_file};
use crate::ui::units::Units;
use overview::{Overview, ground_ahead};
use std::rc::{Rc, Weak};
use tiltyard_geometry::{Pose, TICK_RATE};
use tiltyard_planner::{Move, NoPlan, Plan, SLICE, Search};
use tiltyard_sim::lot::Lot;
use tiltyard_vehicle::contact::Sweep;

/// Slices of the search in a frame.
const SLICES: u64 = 3;
/// Ticks of standing after which the rest of the plan is checked against where the car is.
const PAUSE: u32 = TICK_RATE / 2;
/// Metres of it that are checked. Over a longer way the card corrects the course.
const FORESIGHT: f64 = 10.0;
/// A moving car is warned of a touch so many metres ahead, and so many seconds beyond that.
const WARNING: (f64, f64) = (0.5, 1.5);

#[derive(Clone, Copy, Debug)]
pub(crate) enum GuideAction {
    /// Plans anew, if it is open already.
    Show,
    Close,
    Toggle,
    ToggleDetails,
    SaveCsv,
    SaveSvg,
}

impl From<GuideAction> for Action {
    fn from(action: GuideAction) -> Self {
        ViewAction::Parking(action).into()
    }
}

#[derive(Default)]
pub(super) struct Guide {
    state: State,
    /// Whether the person asked for it. Otherwise it shows only while the autopilot drives.
    asked: bool,
    /// On a small screen, whether the card lists everything.
    expanded: bool,
    /// The margin that was asked of the plan.
    margin: f64,
    /// The lot that the plan was made for.
    lot: Weak<Lot>,
    standing: u32,
    pub overview: Overview,
}

#[derive(Default)]
enum State {
    #[default]
    Closed,
    /// With the search, once it has begun.
    Searching(Option<Search>),
    Showing(Rc<Manoeuvre>, Progress),
    Failed(NoPlan),
}

impl Guide {
    pub fn act(
        &mut self,
        action: GuideAction,
        sim: &ParkingSimulation,
        units: Units,
        events: &mut Vec<Event>,
    ) {
        let attempt = &sim.attempt;
        let title = || tr!("guide.title");
        match (action, &self.state) {
            (GuideAction::Show, _) | (GuideAction::Toggle, State::Closed)
                if attempt.is_driving() =>
            {
                self.asked = true;
                if sim.pilot.is_none() {
                    self.search(sim);
                }
            }
            (GuideAction::Close | GuideAction::Toggle, _) => self.close(),
            (GuideAction::ToggleDetails, _) => self.expanded = !self.expanded,
            (GuideAction::SaveCsv, State::Showing(manoeuvre, _)) => {
                events.push(csv_file(&title(), manoeuvre.csv("", units)));
            }
            (GuideAction::SaveSvg, State::Showing(manoeuvre, _)) => {
                let drawing = Drawing {
                    lot: &attempt.lot,
                    vehicle: &manoeuvre.vehicle,
                    manoeuvre: Some(manoeuvre),
                    dimensions: &[],
                    units,
                };
                let notes = [manoeuvre.margin_words(self.margin, units)];
                events.push(svg_file(&title(), drawing.sheet(&title(), &notes)));
            }
            _ => {}
        }
    }

    /// Closes once nobody needs it. While the autopilot drives, its plan is the one shown.
    fn choose_plan(&mut self, sim: &ParkingSimulation) {
        if !sim.attempt.is_driving() || !(self.asked || sim.pilot.is_some()) {
            self.close();
        } else if let Some(plan) = sim.pilot.as_ref().and_then(Autopilot::plan)
            && !matches!(&self.state, State::Showing(shown, _) if shown.plan == *plan)
        {
            self.margin = sim.params.margin;
            self.show(plan.clone(), &sim.attempt);
        }
    }

    /// After the simulation has jumped, finds the car's place on the plan, or else plans anew.
    pub fn resync(&mut self, sim: &ParkingSimulation) {
        self.choose_plan(sim);
        let Attempt { lot, player, .. } = &sim.attempt;
        if let State::Showing(manoeuvre, progress) = &mut self.state
            && self.lot.as_ptr() == Rc::as_ptr(lot)
            && manoeuvre.vehicle == player.vehicle
        {
            *progress = manoeuvre.locate(&player.car);
            if !progress.astray {
                return;
            }
        }
        self.state = State::Closed;
        if self.asked {
            self.search(sim);
        }
    }

    /// Call after each tick.
    pub fn follow(&mut self, sim: &ParkingSimulation, units: Units, events: &mut Vec<Event>) {
        self.choose_plan(sim);
        let attempt = &sim.attempt;
        let car = &attempt.player.car;
        self.standing = if car.speed == 0.0 {
            self.standing.saturating_add(1)
        } else {
            0
        };
        let State::Showing(manoeuvre, progress) = &mut self.state else {
            return;
        };
        let before = std::mem::replace(progress, manoeuvre.progress(progress.done, car));
        if sim.pilot.is_some() {
            return;
        }
        progress.endangered = heads_for_a_touch(progress.left, attempt);
        let is_news = (before.done, before.astray) != (progress.done, progress.astray)
            || progress.endangered && !before.endangered;
        if self.standing == PAUSE
            && (progress.astray || !still_parks(manoeuvre, *progress, attempt))
        {
            self.search(sim);
            events.push(Event::Say(tr!("guide.replanning")));
        } else if is_news {
            events.push(Event::Say(self.instruction(units)));
        }
    }

    /// Searches, and moves the camera, for a frame. Says whether there was anything to do.
    pub fn work(&mut self, attempt: &Attempt, units: Units, events: &mut Vec<Event>) -> bool {
        let gliding = self.overview.glide(match &self.state {
            State::Closed => None,
            State::Showing(manoeuvre, progress) => {
                Some(ground_ahead(manoeuvre, *progress, attempt))
            }
            _ => self.overview.ground(),
        });
        let State::Searching(search) = &mut self.state else {
            return gliding;
        };
        let (vehicle, pose) = (&attempt.player.vehicle, attempt.player.car.pose);
        let begin =
            || autopilot::search(&attempt.lot, vehicle, pose, self.margin, &attempt.traffic);
        match search.get_or_insert_with(begin).advance(SLICES * SLICE) {
            None => return true,
            Some(Ok(plan)) => self.show(plan, attempt),
            Some(Err(reason)) => self.state = State::Failed(reason),
        }
        events.push(Event::Say(self.instruction(units)));
        true
    }

    fn search(&mut self, sim: &ParkingSimulation) {
        (self.margin, self.state) = (sim.params.margin, State::Searching(None));
    }

    fn show(&mut self, plan: Plan, attempt: &Attempt) {
        self.lot = Rc::downgrade(&attempt.lot);
        let manoeuvre = Manoeuvre::new(attempt.player.vehicle, plan);
        // A car that drove on during the search is checked as soon as it has stopped.
        self.standing = if manoeuvre.plan.start == attempt.player.car.pose {
            PAUSE
        } else {
            0
        };
        let progress = manoeuvre.progress(0, &attempt.player.car);
        self.state = State::Showing(Rc::new(manoeuvre), progress);
    }

    pub fn is_open(&self) -> bool {
        !matches!(self.state, State::Closed)
    }

    fn close(&mut self) {
        (self.state, self.asked, self.expanded) = (State::Closed, false, false);
    }

    /// What to do now.
    fn instruction(&self, units: Units) -> String {
        match &self.state {
            State::Closed => String::new(),
            State::Searching(_) => tr!("guide.searching"),
            State::Failed(reason) => reason.worded(),
            State::Showing(_, progress) if progress.endangered => tr!("guide.stop"),
            State::Showing(_, progress) if progress.astray => tr!("guide.astray"),
            State::Showing(manoeuvre, progress) => match manoeuvre.steps.get(progress.done) {
                Some(step) => manoeuvre.words(step, units),
                None => tr!("guide.arrived"),
            },
        }
    }
}

/// Whether the steps that are left, driven from here, touch nothing and end in the bay.
fn still_parks(manoeuvre: &Manoeuvre, progress: Progress, attempt: &Attempt) -> bool {
    let (vehicle, pose) = (&manoeuvre.vehicle, attempt.player.car.pose);
    let rest = manoeuvre.rest(progress, pose, FORESIGHT);
    let end = rest.last().map_or(pose, Step::end);
    let is_whole = rest.iter().map(Step::length).sum::<f64>() < FORESIGHT - 1e-6;
    let misses = is_whole && !Placing::of(&attempt.lot.target.bay, vehicle, end).is_good();
    !misses && !rest.iter().any(|step| touches(step.from, step.by, attempt))
}

/// Within the metres that are `left` of the step, after which the driver turns the wheel or stops.
fn heads_for_a_touch(left: f64, attempt: &Attempt) -> bool {
    let (car, vehicle) = (&attempt.player.car, &attempt.player.vehicle);
    let ahead = left.min(WARNING.0 + WARNING.1 * car.speed.abs());
    let course = Move::new(ahead.copysign(car.speed), vehicle.curvature(car.steer));
    car.speed != 0.0 && touches(car.pose, course, attempt)
}

fn touches(from: Pose, by: Move, attempt: &Attempt) -> bool {
    let vehicle = &attempt.player.vehicle;
    // A sweep must be shorter than half the car's width.
    let pieces = (3.0 * by.length.abs() / vehicle.width).ceil();
    let piece = by.length / pieces;
    (0..pieces as u32).any(|index| {
        let from = from.advanced(f64::from(index) * piece, by.curvature);
        let sweep = Sweep::new(vehicle, from, piece, by.curvature);
        let reach = sweep.bounds();
        let mut near = (attempt.solids.iter()).filter(|(_, bounds)| bounds.overlaps(reach));
        near.any(|(solid, _)| sweep.against(&solid.polygon, solid.height).is_some())
    })
}
