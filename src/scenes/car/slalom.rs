//! A timed run along the x axis, to the left of one cone and the right of the next.

use super::{COORDINATES, PENALTY, is_standard};
use crate::frame::event::Event;
use crate::frame::markup::{Node, button, div, el};
use crate::frame::text::fixed;
use crate::scenes::driving::{HAPPY_TUNE, Player, knock, play_tune};
use crate::scenes::{Look, Tick};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cell::Cell;
use std::f64::consts::TAU;
use std::rc::Rc;
use tiltyard_geometry::DT;
use tiltyard_geometry::Pose;
use tiltyard_geometry::digest::Digest;
use tiltyard_geometry::limits::{Cause, Checked, at_most, each, pair, range, refuse};
use tiltyard_geometry::math::direction;
use tiltyard_vehicle::contact::Sweep;

pub(super) const CONE_RADIUS: f64 = 0.25;
/// From a cone to the far side of its gate.
pub(super) const GATE_WIDTH: f64 = 6.0;
/// The usual distance from one cone to the next, and from the end ones to the lines.
pub(crate) const CONE_PITCH: f64 = 11.0;
const MOST_CONES: usize = 200;
/// How fast a knocked cone slows, in m/s².
const CONE_FRICTION: f64 = 9.0;
const BEST: &str = "car.cones";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Course {
    /// The x of each line.
    pub start_line: f64,
    pub finish_line: f64,
    /// In order of x. The first is passed on its left, which is the side of greater y.
    pub cones: Vec<DVec2>,
}

impl Course {
    pub fn check(&self) -> Checked {
        at_most("layout.course.cones", self.cones.len(), MOST_CONES)?;
        range("layout.course.startLine", self.start_line, COORDINATES)?;
        range("layout.course.finishLine", self.finish_line, COORDINATES)?;
        let before = Cell::new(self.start_line);
        let follows = |place, x| {
            if x > before.replace(x) {
                Ok(())
            } else {
                refuse(place, Cause::OutOfOrder)
            }
        };
        each("layout.course.cones", &self.cones, |&cone| {
            pair("", cone, COORDINATES)?;
            follows("", cone.x)
        })?;
        follows("layout.course.finishLine", self.finish_line)
    }
}

/// 1 where the gate lies to the left of cone `index`, and −1 where it lies to the right.
pub(super) fn gate_side(index: usize) -> f64 {
    [1.0, -1.0][index % 2]
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cone {
    pub pose: Pose,
    velocity: DVec2,
    pub hit: bool,
    /// Whether the car went through its gate, once it has passed.
    pub cleared: Option<bool>,
}

#[derive(Clone, Debug)]
pub(super) struct Slalom {
    pub course: Rc<Course>,
    pub cones: Vec<Cone>,
    /// Since the nose crossed the start line.
    seconds: Option<f64>,
    added: f64,
    finished: bool,
    /// Whether the course and the car have been the standard ones throughout.
    ranked: bool,
}

impl Slalom {
    pub fn new(course: Course, ranked: bool) -> Self {
        let cone = |&at| Cone {
            pose: Pose::at(at, 0.0),
            ..Cone::default()
        };
        Self {
            cones: course.cones.iter().map(cone).collect(),
            course: Rc::new(course),
            seconds: None,
            added: 0.0,
            finished: false,
            ranked,
        }
    }

    /// `sweep` is the move that the player has just made.
    pub fn step(&mut self, player: &Player, sweep: &Sweep, tick: &mut Tick) {
        for cone in &mut self.cones {
            let spin = cone.velocity.length() * DT;
            cone.pose = Pose::at(
                cone.pose.position() + cone.velocity * DT,
                cone.pose.yaw + spin,
            );
            cone.velocity = cone.velocity.move_towards(DVec2::ZERO, CONE_FRICTION * DT);
        }
        if self.finished {
            return;
        }
        let ends = |ahead: f64| {
            [player.previous, player.car].map(|car| car.pose.to_world(DVec2::X * ahead))
        };
        let [from, to] = ends(player.vehicle.reach());
        // The share of this tick that came after the nose crossed a line.
        let past = |x: f64| (from.x < x && x <= to.x).then(|| (to.x - x) / (to.x - from.x));
        let started = || past(self.course.start_line).map(|share| share * DT);
        self.seconds = self.seconds.map(|seconds| seconds + DT).or_else(started);
        let Some(seconds) = self.seconds else { return };
        self.ranked &= is_standard(tick.params);
        let finish = past(self.course.finish_line);
        let faults = self.faults();
        self.knock_cones(player, sweep, tick.events);
        self.judge_gates(
            ends(player.vehicle.centre_offset())[1],
            finish.is_some(),
            tick.events,
        );
        self.added += (self.faults() - faults) as f64 * tick.params.number(&PENALTY);
        if let Some(share) = finish {
            (self.seconds, self.finished) = (Some(seconds - share * DT), true);
            play_tune(tick.events, &HAPPY_TUNE);
            tick.events.push(Event::Say(tr!(
                "car.finished",
                time = fixed(self.total(), 2)
            )));
            if self.ranked {
                let (key, value) = (BEST.to_owned(), self.total());
                tick.events.push(Event::Record {
                    key,
                    value,
                    lower_wins: true,
                });
            }
        }
    }

    fn knock_cones(&mut self, player: &Player, sweep: &Sweep, events: &mut Vec<Event>) {
        let near = sweep.bounds().padded(CONE_RADIUS);
        for cone in &mut self.cones {
            let at = cone.pose.position();
            let rim = |index: usize| at + direction(TAU * index as f64 / 12.0) * CONE_RADIUS;
            if !cone.hit
                && near.contains(at)
                && sweep
                    .against(&std::array::from_fn::<_, 12, _>(rim))
                    .is_some()
            {
                let speed = player.car.speed;
                let away = (at - player.centre(1.0)).normalize_or_zero();
                cone.velocity =
                    player.car.pose.heading() * speed * 0.8 + away * (2.0 + speed.abs() * 0.4);
                cone.hit = true;
                knock(events, at, speed.abs());
                events.push(Event::Say(tr!("car.coneHit")));
            }
        }
    }

    fn judge_gates(&mut self, car: DVec2, finishing: bool, events: &mut Vec<Event>) {
        for (index, (cone, spot)) in self.cones.iter_mut().zip(&self.course.cones).enumerate() {
            if cone.cleared.is_none() && (car.x >= spot.x || finishing) {
                let through = (0.0..=GATE_WIDTH).contains(&((car.y - spot.y) * gate_side(index)));
                cone.cleared = Some(through);
                if through {
                    play_tune(events, &[880.0]);
                } else if !cone.hit {
                    play_tune(events, &[196.0]);
                    events.push(Event::Say(tr!("car.gateMissed")));
                }
            }
        }
    }

    fn hits(&self) -> usize {
        self.cones.iter().filter(|cone| cone.hit).count()
    }

    /// A cone costs once: one that was hit is not also missed.
    fn misses(&self) -> usize {
        self.cones
            .iter()
            .filter(|cone| !cone.hit && cone.cleared == Some(false))
            .count()
    }

    fn faults(&self) -> usize {
        self.hits() + self.misses()
    }

    fn total(&self) -> f64 {
        self.seconds.unwrap_or(0.0) + self.added
    }

    pub fn has_started(&self) -> bool {
        self.seconds.is_some()
    }

    pub fn was_clean(&self) -> bool {
        self.finished && self.ranked && self.faults() == 0
    }

    pub fn bytes(&self) -> usize {
        self.cones.len() * size_of::<Cone>()
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.number(self.total());
        self.cones.iter().for_each(|cone| digest.pose(cone.pose));
    }

    pub fn state(&self) -> Value {
        object! {
            "time": self.total(), "hits": self.hits(), "missed": self.misses(),
            "started": self.has_started(), "finished": self.finished,
        }
    }

    pub fn chips(&self, look: &Look) -> Vec<Node> {
        let mut texts = vec![format!("{} s", fixed(self.seconds.unwrap_or(0.0), 1))];
        if self.added > 0.0 {
            texts.push(format!("+{} s", fixed(self.added, 1)));
        }
        texts.extend(best(look).filter(|_| !self.has_started()));
        texts
            .into_iter()
            .map(|text| div("chip").text(text))
            .collect()
    }

    pub fn card(&self, look: &Look) -> Option<Node> {
        let seconds = self.seconds.filter(|_| self.finished)?;
        let row = |label: String, value: String| {
            el("li").children([el("span").text(label), el("b").text(value)])
        };
        let note = if self.ranked {
            best(look)
        } else {
            Some(tr!("car.unranked"))
        };
        Some(div("result passed").children([
            el("h2").text(tr!("car.finished", time = fixed(self.total(), 2))),
            el("ul").class("deductions").children([
                row(tr!("car.driving"), format!("{} s", fixed(seconds, 2))),
                row(
                    tr!("car.faults", hits = self.hits(), missed = self.misses()),
                    format!("+{} s", fixed(self.added, 1)),
                ),
            ]),
            el("p").class("best").text(note.unwrap_or_default()),
            div("result-buttons").child(button(tr!("driving.retry"), "app.reset").class("primary")),
        ]))
    }
}

fn best(look: &Look) -> Option<String> {
    look.bests
        .get(BEST)
        .map(|&best| tr!("car.best", time = fixed(best, 2)))
}
