//! Keeps the road and the vehicles in step with what the person does.

use super::fleet::Fleet;
use super::hands::{self, Change};
use super::layout::Play;
use super::params::{END_Y, RADIUS};
use super::{PathScene, generate, limits};
use crate::frame::event::Event;
use crate::frame::input::{Input, Key, Phase};
use crate::frame::param::Params;
use crate::scenes::Tick;
use std::rc::Rc;
use tiltyard_sim::steering::{Course, Crowd, Ending};

impl PathScene {
    /// Works out all that follows from the layout.
    pub(super) fn survey(&mut self, params: &Params) {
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
        self.course = (self.road.as_ref()).map(|road| {
            Rc::new(Course::new(
                road,
                layout.road.radius,
                ending,
                limits(params),
            ))
        });
        self.obstacles = layout
            .obstacles
            .iter()
            .map(|o| (o.centre.as_vec2(), o.radius as f32))
            .collect();
    }

    /// Puts the vehicles in their starting places.
    pub(super) fn line_up(&mut self, count: usize, params: &Params) {
        let (size, seed) = (self.layout.size, self.seed);
        self.fleet = match &self.course {
            Some(course) => Fleet::Steered(Crowd::new(generate::on_road(count, course, seed))),
            None if self.layout.play == Play::Classic => {
                let followers = generate::followers(count, size, seed);
                Fleet::Classic {
                    decision: followers[0].decide(&self.rules(params)),
                    followers,
                    watched: 0,
                }
            }
            None => Fleet::Steered(Crowd::new(generate::scattered(
                count,
                size,
                limits(params).top_speed,
                seed,
            ))),
        };
        self.trail.clear();
    }

    /// Applies the input and the parameters to the road and the target.
    pub(super) fn reshape(&mut self, tick: &mut Tick) {
        let Tick {
            input,
            params,
            events,
        } = tick;
        let classic = self.layout.play == Play::Classic;
        let pointed = if classic {
            self.rules(params).line[1]
        } else {
            self.target.place()
        };
        let idle = input.pointers.is_empty() && !input.held.any() && !input.pressed.any();
        let mut change = None;
        if !idle || self.hands.busy() {
            let layout = Rc::make_mut(&mut self.layout);
            change = self
                .hands
                .apply(input, layout, self.turned, pointed, events);
        }
        self.touched |= change.is_some();
        if let Some(Change::Pointed(place)) = change {
            change = None;
            if classic {
                params.put(&END_Y, place.y)
            } else {
                self.target.put(place)
            }
        }
        // A mouse that only passes over the road must not add a saved scene, or write over one.
        let worked = change.is_some() && !self.hands.bends_by_hovering();
        self.own |= worked;

        let resized = params.number(&RADIUS) != self.radius_setting;
        if resized {
            Rc::make_mut(&mut self.layout).road.radius = self.radius(params);
            self.radius_setting = params.number(&RADIUS);
        }
        let stale = self
            .course
            .as_ref()
            .is_some_and(|course| course.limits != limits(params));
        if change.is_none() && !resized && !stale {
            return;
        }
        self.revision += u32::from(worked || (resized && self.own));
        self.lesson.restart_lap();
        let old = self.course.take();
        self.survey(params);
        match (change, &mut self.fleet, old, &self.course) {
            (Some(Change::Replaced), ..) => self.line_up(self.fleet.count(), params),
            (Some(change), Fleet::Steered(crowd), Some(old), Some(new)) => {
                crowd.carry_over(&old, new, change == Change::Grown)
            }
            _ => {}
        }
    }

    /// N takes the next vehicle, and a tap the one under it.
    pub(super) fn choose_vehicle(&mut self, input: &Input, events: &mut Vec<Event>) {
        let reach = hands::REACH * input.pixel;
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
            self.lesson.restart_lap();
            events.push(Event::Say(tr!(
                "path.say.vehicle",
                number = id + 1,
                count = count
            )));
        }
    }
}
