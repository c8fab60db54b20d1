//! Vehicles that follow a road, and the other steering behaviours.

pub(crate) mod art;
mod fleet;
mod generate;
mod hands;
pub(crate) mod layout;
mod lesson;
mod params;
mod reshape;
mod target;
#[cfg(test)]
mod tests;
mod working;

use super::{Formula, Kind, Look, Scene, Start, Tick};
use crate::frame::errors::Worded;
use crate::frame::json;
use crate::frame::markup::{Node, button, div};
use crate::frame::param::Params;
use crate::frame::text::fixed;
use fleet::Fleet;
use glam::{DVec2, Vec2, dvec2};
use hands::Hands;
use layout::{Layout, Play, RADII};
use lesson::Lesson;
use params::*;
use serde_json::Value;
use std::collections::VecDeque;
use std::f64::consts::FRAC_PI_2;
use std::rc::Rc;
use target::Target;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::digest::Digest;
use tiltyard_geometry::road::Road;
use tiltyard_geometry::{DT, TICK_RATE};
use tiltyard_render::camera::Camera;
use tiltyard_render::picture::Picture;
use tiltyard_sim::steering::classic::Rules;
use tiltyard_sim::steering::{Behaviour, Course, Crowd, Limits, Vehicle, World};

pub(crate) const KIND: Kind = Kind {
    name: "path",
    presets: PRESETS,
    params: PARAMS,
    series: lesson::SERIES,
    keys: &[
        ("← ↑ → ↓", "path.key.move"),
        ("Shift", "path.key.fine"),
        ("Space", "path.key.confirm"),
        ("[ ]", "path.key.handle"),
        ("Delete", "path.key.clear"),
        ("N", "path.key.next"),
    ],
    driven: false,
    build: |start| Ok(Box::new(PathScene::new(start)?)),
};

/// Up to so many, vehicles are added one by one with a button.
const HANDFUL: usize = 12;
/// Places that the trail holds, one for every other tick.
const TRAIL_LENGTH: usize = 60;
/// The clock of wandering and wind starts again after so many ticks, while an `f32` still holds it well.
const CLOCK_PERIOD: u32 = 3600 * TICK_RATE;

#[derive(Clone)]
struct PathScene {
    preset: &'static str,
    seed: u32,
    layout: Rc<Layout>,
    road: Option<Rc<Road>>,
    course: Option<Rc<Course>>,
    obstacles: Rc<[(Vec2, f32)]>,
    /// The `radius` parameter that the layout's radius stands for. A large world's is a multiple.
    radius_setting: f64,
    /// Whether the layout is a person's work and not the preset's.
    own: bool,
    revision: u32,
    /// Whether the world is shown turned a quarter, to fill a screen of the other shape.
    turned: bool,
    /// Whether the person has done what the hint asks.
    touched: bool,
    clock: u32,
    fleet: Fleet,
    hands: Hands,
    target: Target,
    trail: VecDeque<Vec2>,
    lesson: Lesson,
}

fn limits(params: &Params) -> Limits {
    let [top_speed, max_force, prediction] =
        [TOP_SPEED, MAX_FORCE, PREDICTION].map(|p| params.number(&p) as f32);
    Limits {
        top_speed,
        max_force,
        prediction,
    }
}

fn crosswise(view: DVec2, size: DVec2) -> bool {
    let shape =
        |sides: DVec2| i8::from(sides.x > 1.2 * sides.y) - i8::from(sides.y > 1.2 * sides.x);
    shape(view) * shape(size) < 0
}

impl PathScene {
    fn new(start: &Start) -> Result<Self, String> {
        let layout: Layout = match start.layout {
            Some(value) => json::read("layout", value)?,
            None => generate::layout(start),
        };
        layout.check().map_err(|e| e.worded())?;
        let mut scene = Self {
            preset: start.preset,
            seed: start.seed,
            road: None,
            course: None,
            obstacles: Rc::new([]),
            radius_setting: start.params.number(&RADIUS),
            own: start.layout.is_some(),
            revision: 0,
            turned: start.layout.is_none() && crosswise(start.view, layout.size),
            touched: false,
            clock: start.seed % (CLOCK_PERIOD / 8),
            fleet: Fleet::Steered(Crowd::new(Vec::new())),
            hands: Hands::default(),
            target: Target::new(layout.size),
            trail: VecDeque::with_capacity(TRAIL_LENGTH),
            lesson: Lesson::default(),
            layout: Rc::new(layout),
        };
        scene.survey(start.params);
        scene.line_up(start.params.index(&COUNT), start.params);
        scene.lesson.distance = scene.distance(start.params);
        Ok(scene)
    }

    fn radius(&self, params: &Params) -> f64 {
        let radius = self.layout.road.radius * (params.number(&RADIUS) / self.radius_setting);
        radius.clamp(*RADII.start(), *RADII.end())
    }

    fn rules(&self, params: &Params) -> Rules {
        let size = self.layout.size;
        let start = self
            .layout
            .road
            .points
            .first()
            .copied()
            .unwrap_or(dvec2(0.0, size.y / 2.0));
        Rules {
            size,
            line: [start, dvec2(size.x, params.number(&END_Y))],
            radius: self.radius(params),
            top_speed: params.number(&TOP_SPEED),
            max_force: params.number(&MAX_FORCE),
            prediction: params.number(&PREDICTION),
        }
    }

    /// The world without its road and obstacles, which borrow from the scene.
    fn open_world(&self, params: &Params) -> World<'static> {
        let seconds = f64::from(self.clock) * DT;
        World {
            size: self.layout.size.as_vec2(),
            limits: limits(params),
            weights: WEIGHTS
                .each_ref()
                .map(|weight| params.number(weight) as f32),
            spacing: params.number(&SPACING) as f32,
            sight: params.number(&SIGHT) as f32,
            panic: params.number(&PANIC) as f32,
            course: None,
            obstacles: &[],
            target: self.target.mover(),
            ward: target::ward(self.layout.size, seconds),
            time: seconds as f32,
        }
    }

    /// How far the watched vehicle is from the centre line, if there is a road.
    fn offset(&self, params: &Params) -> Option<f64> {
        let position = self.fleet.watched().position.as_dvec2();
        match self.fleet {
            Fleet::Classic { .. } => Some(self.rules(params).project(position).distance(position)),
            Fleet::Steered(_) => self
                .road
                .as_ref()
                .map(|road| road.project(position).distance),
        }
    }

    fn shows_target(&self, params: &Params) -> bool {
        let weighted =
            |&b: &Behaviour| b.uses_target() && params.number(&WEIGHTS[b as usize]) > 0.0;
        self.layout.play != Play::Classic && Behaviour::ALL.iter().any(weighted)
    }
}

impl Scene for PathScene {
    fn step(&mut self, tick: &mut Tick) {
        self.turned = tick
            .input
            .view
            .is_some_and(|view| crosswise(view, self.layout.size));
        self.reshape(tick);
        self.choose_vehicle(tick.input, tick.events);
        let params = &*tick.params;
        self.target
            .step(self.layout.size, params.number(&TARGET_SPEED));
        let (rules, open) = (self.rules(params), self.open_world(params));
        match &mut self.fleet {
            Fleet::Classic {
                followers,
                watched,
                decision,
            } => {
                *decision = followers[*watched].decide(&rules);
                followers
                    .iter_mut()
                    .for_each(|follower| follower.step(&rules));
            }
            Fleet::Steered(crowd) => crowd.step(&World {
                course: self.course.as_deref(),
                obstacles: &self.obstacles,
                ..open
            }),
        }
        self.clock = (self.clock + 1) % CLOCK_PERIOD;
        if self.clock.is_multiple_of(2) {
            if self.trail.len() == TRAIL_LENGTH {
                self.trail.pop_front();
            }
            self.trail
                .push_back(self.fleet.decision().position.as_vec2());
        }
        self.observe(params, tick.events);
    }

    fn snapshot(&self) -> Option<Box<dyn Scene>> {
        Some(Box::new(self.clone()))
    }

    fn bytes(&self) -> usize {
        // Any gesture or slider may make the road anew, so it counts in each copy, with its lists' spare room.
        let points = self.road.as_ref().map_or(0, |road| road.points().len());
        size_of::<Self>()
            + size_of::<Vehicle>() * self.fleet.count()
            + size_of::<Vec2>() * TRAIL_LENGTH
            + 48 * (points + self.layout.road.points.len() + self.obstacles.len())
            + self.course.as_ref().map_or(0, |course| course.bytes())
    }

    fn digest(&self, digest: &mut Digest) {
        self.fleet.digest(digest);
        self.target.digest(digest);
        hands::handles(&self.layout).for_each(|point| digest.point(point));
    }

    fn state(&self, params: &Params, bodies: bool) -> Value {
        let line = self.rules(params).line;
        let points = match (&self.road, self.layout.play) {
            (_, Play::Classic) => &line[..],
            (Some(road), _) => road.points(),
            (None, _) => &[],
        };
        let closed = self.road.as_ref().is_some_and(|road| road.closed());
        let handles: Vec<_> = hands::handles(&self.layout)
            .filter(|_| self.layout.play == Play::Drag)
            .collect();
        let mut state = object! {
            "world": self.layout.size.to_array(),
            "road": object! { "points": json::write(points), "radius": self.radius(params), "closed": closed },
            "handles": json::write(&handles),
            "target": self.target.position.to_array(),
            "selected": self.fleet.watched().id,
        };
        if bodies {
            let mut vehicles = vec![Value::Null; self.fleet.count()];
            for body in self.fleet.bodies() {
                let (position, velocity) = match &self.fleet {
                    Fleet::Classic { followers, .. } => {
                        (followers[body.id].position, followers[body.id].velocity)
                    }
                    Fleet::Steered(_) => (body.position.as_dvec2(), body.velocity.as_dvec2()),
                };
                vehicles[body.id] =
                    object! {"x": position.x, "y": position.y, "vx": velocity.x, "vy": velocity.y};
            }
            state["vehicles"] = vehicles.into();
        }
        state
    }

    fn layout(&self) -> Value {
        json::write(&*self.layout)
    }

    fn revision(&self) -> u32 {
        self.revision
    }

    fn camera(&self, look: &Look) -> Camera {
        let size = self.layout.size;
        let (shown, angle) = if self.turned {
            (dvec2(size.y, size.x), -FRAC_PI_2)
        } else {
            (size, 0.0)
        };
        Camera {
            centre: size / 2.0,
            angle,
            ..Camera::fitting(look.view, Bounds::new(DVec2::ZERO, shown), 0.0)
        }
    }

    fn draw_ground(&self, picture: &mut Picture, _look: &Look) {
        if !self.is_stamped() {
            art::draw_field(picture, self.layout.size);
        }
    }

    fn draw(&self, picture: &mut Picture, look: &Look) {
        self.paint(picture, look);
    }

    fn hint(&self, look: &Look) -> Option<String> {
        let play = match self.layout.play {
            Play::Classic => "classic",
            Play::Bend => "bend",
            Play::Drag => "drag",
            Play::Draw => "draw",
            Play::Target if self.shows_target(look.params) => "target",
            Play::Target => "mix",
        };
        let done = if play == "mix" {
            self.fleet.watched().id != 0
        } else {
            self.touched
        };
        (!done).then(|| {
            tr!(&format!(
                "path.hint.{play}.{}",
                if look.touch { "touch" } else { "keys" }
            ))
        })
    }

    fn overlay(&self, _look: &Look) -> Vec<Node> {
        let (count, mut nodes) = (self.fleet.count(), Vec::new());
        if count < HANDFUL {
            nodes.push(button(tr!("path.add"), "app.set.count").attr("value", count + 1));
        } else if self.layout.play == Play::Target {
            nodes.push(
                div("chip").text(tr!("path.chip.order", order = fixed(self.fleet.order(), 2))),
            );
        }
        let speed = fixed(self.fleet.watched().velocity.length().into(), 1);
        nodes.push(div("chip").text(format!("{speed} m/s")));
        nodes
    }

    fn measure(&self, _params: &Params, values: &mut [f64]) {
        values.copy_from_slice(&self.measures());
    }

    fn formulas(&self, params: &Params) -> Vec<Formula> {
        self.explain(params)
    }

    fn challenges(&self) -> [bool; 3] {
        self.lesson.met
    }
}
