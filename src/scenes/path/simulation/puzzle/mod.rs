//! Plays a layout that has a goal. The vehicles try the road again and again until all get through.

mod knobs;
pub(crate) mod trip;

use super::PathSimulation;
use super::fleet::Fleet;
use super::gestures::{nudge, spoken};
use crate::input::Input;
use crate::scenes::driving::sounds::{HAPPY_TUNE, play_tune, report_impact};
use crate::scenes::path::goal::Goal;
use crate::scenes::path::layout::Layout;
use crate::scenes::path::params::Params;
use crate::scenes::path::puzzles::{self, PUZZLES};
use crate::scenes::{Event, Outcome, Win};
use crate::ui::messages::Message;
use knobs::Knobs;
use serde_json::{Value, json};
use std::rc::Rc;
use tiltyard_geometry::TICK_RATE;
use tiltyard_geometry::digest::Digest;
use tiltyard_sim::steering::{Vehicle, World};
use trip::{CRASH_TICKS, GOAL_RADIUS, LINE_UP_TICKS, Stage, Trip};

/// Metres from one vehicle to the next in the line.
const HEADWAY: f32 = 1.0;

#[derive(Clone)]
pub(crate) struct Puzzle {
    /// As it was before the road was bent, which is play and no edit.
    pub level: Rc<Layout>,
    pub goal: Rc<Goal>,
    /// They hold whatever is set, so that all runs of a level compare.
    pub params: Params,
    /// What to try, in a built-in level.
    pub tip: Option<Message>,
    pub knobs: Knobs,
    pub trip: Trip,
    /// From the first move to the last arrival.
    pub ticks: u32,
}

impl Puzzle {
    pub fn of(layout: &Rc<Layout>, params: &Params) -> Option<Self> {
        let goal = layout.goal.clone()?;
        let is_built_in = **layout == puzzles::layout(params.level);
        Some(Self {
            level: layout.clone(),
            params: params.for_puzzle(),
            tip: is_built_in.then(|| PUZZLES.tips[params.level - 1]),
            knobs: Knobs::default(),
            trip: Trip::new(&goal),
            goal: goal.into(),
            ticks: 0,
        })
    }

    /// What each star asks for: arriving, every gem, and the time.
    pub fn goals_met(&self) -> [bool; 3] {
        let has_gems = self.trip.gems_taken() == self.goal.gems.len();
        let is_in_time = self.ticks <= self.goal.seconds * TICK_RATE;
        [true, has_gems, is_in_time].map(|met| met && self.trip.stage == Stage::Arrived)
    }

    pub fn outcome(&self) -> Outcome {
        match self.goals_met().into_iter().map(u8::from).sum() {
            0 => Outcome::Playing,
            stars => Outcome::Won(Win {
                stars,
                ticks: self.ticks,
            }),
        }
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.word(self.ticks.into());
        self.trip.digest(digest);
    }

    /// For the page's `state()`.
    pub fn fields(&self) -> [(&'static str, Value); 3] {
        let is_won = self.trip.stage == Stage::Arrived;
        [
            ("status", json!(if is_won { "won" } else { "playing" })),
            ("arrived", json!(self.trip.arrived)),
            ("gems", json!(self.trip.gems_taken())),
        ]
    }
}

impl PathSimulation {
    pub(super) fn play(&mut self, puzzle: &mut Puzzle, input: &Input, events: &mut Vec<Event>) {
        self.params = puzzle.params;
        if puzzle.trip.stage != Stage::Arrived {
            self.bend(puzzle, input, events);
            puzzle.ticks += u32::from(self.touched);
        }
        let trip = &mut puzzle.trip;
        trip.ticks = trip.ticks.saturating_add(1);
        match trip.stage {
            Stage::LiningUp if trip.ticks >= LINE_UP_TICKS => trip.enter(Stage::Driving),
            Stage::Crashed(_) if trip.ticks >= CRASH_TICKS => trip.restart(),
            Stage::Driving => self.drive(trip, &puzzle.goal, events),
            _ => {}
        }
        if trip.stage == Stage::LiningUp {
            self.line_up(puzzle.goal.vehicles);
        }
        self.challenges.distance = self.distance();
    }

    fn bend(&mut self, puzzle: &mut Puzzle, input: &Input, events: &mut Vec<Event>) {
        let nudge = nudge(input, &self.layout, self.is_turned(input.view));
        let moves = puzzle.knobs.moves(input, &self.layout, nudge, events);
        if moves.is_empty() {
            return;
        }
        for (knob, place) in moves {
            Rc::make_mut(&mut self.layout).road.points[knob] = place;
        }
        let old = self.course.take();
        self.rebuild_course();
        if let (Fleet::Steered(crowd), Some(old), Some(new)) = (&mut self.fleet, old, &self.course)
        {
            crowd.carry_over(&old, new, false);
        }
        // The trips before only showed the problem. Each run's clock starts with a fresh one.
        if !std::mem::replace(&mut self.touched, true) {
            puzzle.trip.restart();
        }
    }

    /// Stands the vehicles one behind another at the road's start, the first in front.
    pub(super) fn line_up(&mut self, count: u32) {
        let (Some(course), Fleet::Steered(crowd)) = (&self.course, &mut self.fleet) else {
            return;
        };
        let vehicle = |id: u32| {
            let along = (HEADWAY * (count - 1 - id) as f32).min(course.length);
            let (place, heading, _) = course.place(along);
            Vehicle::new(id as usize, place, heading, 0.0, along)
        };
        crowd.replace((0..count).map(vehicle));
    }

    fn drive(&mut self, trip: &mut Trip, goal: &Goal, events: &mut Vec<Event>) {
        let open = self.open_world();
        let (Fleet::Steered(crowd), &[.., end]) = (&mut self.fleet, &self.layout.road.points[..])
        else {
            return;
        };
        trip.driven += 1;
        crowd.step(&World {
            course: self.course.as_deref(),
            ..open
        });
        for vehicle in crowd.vehicles() {
            let place = vehicle.position().as_dvec2();
            if trip.pick_up(goal, place) {
                play_tune(events, &[987.77, 1318.51]);
            }
            if trip.crashes(&self.layout, goal, place) {
                // Until the first move, a crash is only a demonstration.
                if self.touched {
                    report_impact(events, place, 0.0);
                    events.push(Event::Say(tr!("puzzle.say.crash", place = spoken(place))));
                }
                return trip.enter(Stage::Crashed(place));
            }
        }
        let is_there = |it: &Vehicle| it.position().as_dvec2().distance(end) <= GOAL_RADIUS / 2.0;
        if !crowd.vehicles().iter().any(is_there) {
            return;
        }
        let mut on_the_way = crowd.vehicles().to_vec();
        on_the_way.retain(|it| !is_there(it));
        trip.arrived = goal.vehicles - on_the_way.len() as u32;
        if on_the_way.is_empty() {
            trip.enter(Stage::Arrived);
            play_tune(events, &HAPPY_TUNE);
        } else {
            // Identities index `state().vehicles`, so they close up.
            let renumbered = on_the_way.iter().enumerate().map(|(id, it)| {
                let (place, heading) = (it.position().as_dvec2(), it.heading().as_dvec2());
                Vehicle::new(id, place, heading, it.velocity().length(), it.along())
            });
            crowd.replace(renumbered);
            play_tune(events, &HAPPY_TUNE[..1]);
        }
    }
}
