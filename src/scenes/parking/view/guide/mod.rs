//! "Show me": a plan from where the car stands, followed as the person drives it. It only
//! watches the run and never changes it.

mod art;
mod bearing;
mod card;
mod coach;
mod habits;
mod lookout;
mod overview;
mod planning;
mod refit;
#[cfg(test)]
mod tests;

use crate::action::Action;
use crate::scenes::manoeuvre::{Drawing, Manoeuvre, Progress};
use crate::scenes::parking::simulation::ParkingSimulation;
use crate::scenes::parking::simulation::autopilot::Autopilot;
use crate::scenes::{Event, ViewAction};
use crate::ui::errors::Worded;
use crate::ui::export::{csv_file, svg_file};
use crate::ui::units::Units;
use coach::{Call, Coach, Lesson};
use habits::Habits;
use overview::{Overview, ground_ahead};
use planning::Planning;
use std::rc::{Rc, Weak};
use tiltyard_geometry::TICK_RATE;
use tiltyard_planner::NoPlan;
use tiltyard_sim::lot::Lot;
use tiltyard_vehicle::car::Vehicle;

/// Ticks of standing off the path after which a new plan is made.
const PAUSE: u32 = TICK_RATE / 2;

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
    /// The lot and the vehicle that the plan was made for.
    lot: Weak<Lot>,
    vehicle: Option<Vehicle>,
    habits: Habits,
    standing: u32,
    pub overview: Overview,
}

#[derive(Default)]
enum State {
    #[default]
    Closed,
    /// With the search, once it has begun.
    Searching(Option<Box<Planning>>),
    Showing(Box<Coach>),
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
            (GuideAction::SaveCsv, State::Showing(coach)) => {
                events.push(csv_file(&title(), coach.manoeuvre.csv("", units)));
            }
            (GuideAction::SaveSvg, State::Showing(coach)) => {
                let manoeuvre = &*coach.manoeuvre;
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
            && !matches!(&self.state, State::Showing(shown) if shown.manoeuvre.plan == *plan)
        {
            self.margin = sim.params.margin;
            self.show(
                Manoeuvre::new(sim.attempt.player.vehicle, plan.clone()),
                sim,
            );
        }
    }

    /// After the simulation has jumped, finds the car's place on the plan, or else plans anew.
    pub fn resync(&mut self, sim: &ParkingSimulation) {
        self.choose_plan(sim);
        self.habits.recalled();
        let player = &sim.attempt.player;
        if let State::Showing(coach) = &self.state
            && self.lot.as_ptr() == Rc::as_ptr(&sim.attempt.lot)
            && self.vehicle == Some(player.vehicle)
        {
            let progress = coach.manoeuvre.locate(&player.car);
            if !progress.astray {
                return self.coach(coach.manoeuvre.clone(), progress, sim);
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
        let player = &sim.attempt.player;
        self.standing = match player.car.speed {
            0.0 => self.standing.saturating_add(1),
            _ => 0,
        };
        let State::Showing(coach) = &mut self.state else {
            return;
        };
        if sim.pilot.is_some() {
            let progress = coach.manoeuvre.progress(coach.progress.done, &player.car);
            **coach = Coach::silent(coach.manoeuvre.clone(), progress);
            return;
        }
        self.habits.watch(player);
        if let Some(step) = coach
            .step()
            .filter(|_| coach.call == Call::Go && player.car.speed != 0.0)
        {
            if coach.manoeuvre.is_at_full_lock(step) {
                self.habits.watch_lock(player, step.by.curvature);
            } else if let Some(side) = coach.bearing.answered(&self.habits) {
                let added = player.steering() - coach.manoeuvre.lock_share(step);
                self.habits.watch_bearing(side, added);
            }
        }
        let before = (coach.progress.done, coach.call);
        coach.follow(Lesson::new(sim, &self.habits));
        self.habits.is_hasty |= coach.call == Call::Steer && player.car.speed != 0.0;
        match (before.1 == Call::Go, coach.call == Call::Go) {
            (true, false) => self.habits.called(player),
            (false, true) => self.habits.recalled(),
            _ => {}
        }
        if self.standing >= PAUSE && coach.progress.astray {
            self.search(sim);
            events.push(Event::Say(tr!("guide.replanning")));
        } else if before != (coach.progress.done, coach.call) {
            events.push(Event::Say(self.instruction(units)));
        }
    }

    /// Searches, and moves the camera, for a frame. Says whether there was anything to do.
    pub fn work(&mut self, sim: &ParkingSimulation, units: Units, events: &mut Vec<Event>) -> bool {
        let attempt = &sim.attempt;
        let gliding = self.overview.glide(match &self.state {
            State::Closed => None,
            State::Showing(coach) => Some(ground_ahead(&coach.manoeuvre, coach.progress, attempt)),
            _ => self.overview.ground(),
        });
        let State::Searching(planning) = &mut self.state else {
            return gliding;
        };
        let begin = || Box::new(Planning::new(self.margin, Lesson::new(sim, &self.habits)));
        match planning.get_or_insert_with(begin).advance(attempt) {
            None => return true,
            Some(Ok(manoeuvre)) => self.show(manoeuvre, sim),
            Some(Err(reason)) => self.state = State::Failed(reason),
        }
        events.push(Event::Say(self.instruction(units)));
        true
    }

    fn search(&mut self, sim: &ParkingSimulation) {
        (self.margin, self.state) = (sim.params.margin, State::Searching(None));
    }

    fn show(&mut self, manoeuvre: Manoeuvre, sim: &ParkingSimulation) {
        let player = &sim.attempt.player;
        (self.lot, self.vehicle) = (Rc::downgrade(&sim.attempt.lot), Some(player.vehicle));
        let progress = manoeuvre.locate(&player.car);
        self.coach(Rc::new(manoeuvre), progress, sim);
    }

    fn coach(&mut self, manoeuvre: Rc<Manoeuvre>, progress: Progress, sim: &ParkingSimulation) {
        self.state = State::Showing(Box::new(match sim.pilot {
            Some(_) => Coach::silent(manoeuvre, progress),
            None => Coach::new(manoeuvre, progress, Lesson::new(sim, &self.habits)),
        }));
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
            State::Showing(coach) => match (coach.call, coach.told(coach.progress.done)) {
                (Call::Touch, _) => tr!("guide.stop"),
                (Call::WaitForPerson, _) => tr!("guide.waitPerson"),
                (Call::WaitForCar, _) => tr!("guide.waitCar"),
                (Call::Slow, _) => tr!("guide.tooFast"),
                (Call::Astray, _) => tr!("guide.astray"),
                (Call::Steer, Some(step)) => {
                    tr!("guide.steerFirst", wheel = coach.manoeuvre.wheel(&step))
                }
                (Call::Go, Some(step)) => coach.manoeuvre.words(&step, units),
                (Call::Stop, _) if coach.next().is_some() => tr!("guide.stopNow"),
                _ if coach.manoeuvre.steps.is_empty() => tr!("guide.alreadyParked"),
                _ => tr!("guide.arrived"),
            },
        }
    }
}
