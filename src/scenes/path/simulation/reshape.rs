//! Keeps the road and the vehicles in step with what the person does.

use super::fleet::Fleet;
use super::gestures::{Change, REACH};
use super::{PathSimulation, placement};
use crate::input::{Input, Key, Phase};
use crate::scenes::path::layout::Play;
use crate::scenes::path::params::END_Y;
use crate::scenes::{Event, Reshape, Simulate};
use std::rc::Rc;
use tiltyard_sim::steering::{Course, Crowd, Ending, detour};

impl PathSimulation {
    /// Works out all that follows from the layout.
    pub(super) fn rebuild_course(&mut self) {
        let layout = &self.layout;
        let ending = if layout.play == Play::Bend {
            Ending::Return
        } else {
            Ending::Stop
        };
        self.road = layout
            .road
            .centre_line()
            .filter(|_| layout.play != Play::Classic)
            .map(Rc::new);
        self.obstacles = layout
            .obstacles
            .iter()
            .map(|o| (o.centre.as_vec2(), o.radius as f32))
            .collect();
        self.takes_detours = self.wants_detours();
        let (radius, limits) = (layout.road.radius, self.params.limits());
        self.course = self.road.as_deref().map(|road| {
            let plan = || detour(road, radius, &self.obstacles, layout.size, limits);
            let line = self.takes_detours.then(plan).flatten();
            Rc::new(Course::new(
                line.as_ref().unwrap_or(road),
                radius,
                ending,
                limits,
            ))
        });
    }

    fn wants_detours(&self) -> bool {
        self.params.obstacle_avoidance > 0.0 && !self.obstacles.is_empty()
    }

    /// Puts the vehicles in their starting places.
    pub(super) fn place_vehicles(&mut self, count: usize) {
        let (size, seed) = (self.layout.size, self.seed);
        self.fleet = match &self.course {
            Some(course) => Fleet::Steered(Crowd::new(placement::on_road(count, course, seed))),
            None if self.layout.play == Play::Classic => {
                let followers = placement::followers(count, size, seed);
                Fleet::Classic {
                    decision: followers[0].decide(&self.rules()),
                    followers,
                    watched: 0,
                }
            }
            None => Fleet::Steered(Crowd::new(placement::scattered(
                count,
                size,
                self.params.limits().top_speed,
                seed,
            ))),
        };
        self.trail.clear();
    }

    /// Applies the input and the parameters to the road and the target.
    pub(super) fn reshape(&mut self, input: &Input, events: &mut Vec<Event>) {
        let classic = self.layout.play == Play::Classic;
        let pointed = if classic {
            self.rules().line[1]
        } else {
            self.target.place()
        };
        let idle = input.pointers.is_empty() && !input.held.any() && !input.pressed.any();
        let mut change = None;
        if !idle || self.gestures.busy() {
            let turned = self.is_turned(input.view);
            let layout = Rc::make_mut(&mut self.layout);
            change = self.gestures.apply(input, layout, turned, pointed, events);
        }
        self.touched |= change.is_some();
        if let Some(Change::Pointed(place)) = change {
            change = None;
            if classic {
                self.params.end_y = END_Y.clamp(place.y)
            } else {
                self.target.put(place)
            }
        }
        // A mouse that only passes over the road makes no edit.
        if change.is_some() && !self.gestures.bends_by_hovering() {
            events.push(Event::Reshaped(match change {
                Some(Change::Replaced) => Reshape::Replaced,
                _ => Reshape::Adjusted,
            }));
        }

        let resized = self.params.radius != self.radius_setting;
        if resized {
            self.layout = self.layout();
            self.radius_setting = self.params.radius;
        }
        let stale = self.course.as_ref().is_some_and(|course| {
            course.limits != self.params.limits() || self.takes_detours != self.wants_detours()
        });
        if change.is_none() && !resized && !stale {
            return;
        }

        self.challenges.restart_lap();
        let old = self.course.take();
        self.rebuild_course();
        match (change, &mut self.fleet, old, &self.course) {
            (Some(Change::Replaced | Change::Closed), ..) => {
                self.place_vehicles(self.fleet.count())
            }
            (Some(change), Fleet::Steered(crowd), Some(old), Some(new)) => {
                crowd.carry_over(&old, new, change == Change::Grown)
            }
            // A setting has changed a detour.
            (None, Fleet::Steered(crowd), Some(old), Some(new)) if old.length != new.length => {
                crowd.carry_over(&old, new, false)
            }
            _ => {}
        }
    }

    /// N takes the next vehicle, and a tap the one under it.
    pub(super) fn choose_vehicle(&mut self, input: &Input, events: &mut Vec<Event>) {
        let reach = REACH * input.pixel;
        let tap = (input.pointers.iter())
            .find(|p| p.phase == Phase::Released && p.position.distance(p.origin) < reach / 4.0);
        let tapped = tap.and_then(|tap| {
            let gaps = self
                .fleet
                .bodies()
                .map(|body| (body.position.as_dvec2().distance(tap.position), body.id));
            gaps.filter(|(gap, _)| *gap < reach)
                .min_by(|a, b| a.0.total_cmp(&b.0))
        });
        let count = self.fleet.count();
        let next = input
            .pressed
            .has(Key::N)
            .then(|| (self.fleet.watched().id + 1) % count);
        if let Some(id) = next.or(tapped.map(|(_, id)| id)).filter(|_| count > 1) {
            self.fleet.watch(id);
            self.trail.clear();
            self.challenges.restart_lap();
            events.push(Event::Say(tr!(
                "path.say.vehicle",
                number = id + 1,
                count = count
            )));
        }
    }
}
