//! Beads under gravity: one to shoot and tilt, or a boxful to pour and stir.

mod art;
mod controls;
mod draw;
mod histogram;
mod kind;
mod lesson;
mod plumb;
mod presets;
mod sound;
#[cfg(test)]
mod tests;

pub(crate) use art::draw_layout;
pub(crate) use kind::KIND;

use super::{Formula, Look, Scene, Start, Tick};
use crate::frame::errors::Worded;
use crate::frame::event::Event;
use crate::frame::input::Input;
use crate::frame::json;
use crate::frame::markup::{Node, div, icon_button};
use crate::frame::param::Params;
use controls::Controls;
use glam::DVec2;
use histogram::Tally;
use kind::{COUNT, DRAG, FRICTION, GRAVITY, MIX, RADIUS, RESTITUTION, ROLLING, STIR};
use lesson::Challenges;
use plumb::Plumb;
use serde_json::Value;
use sound::Chimes;
use std::rc::Rc;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::TICK_RATE;
use tiltyard_geometry::digest::Digest;
use tiltyard_geometry::random::Random;
use tiltyard_render::camera::Camera;
use tiltyard_render::picture::Picture;
use tiltyard_sim::beads::layout::Layout;
use tiltyard_sim::beads::surfaces::Surfaces;
use tiltyard_sim::beads::{Beads, Impact, Physics, lattice};

/// A slower impact, in m/s, is neither heard nor reported.
const AUDIBLE_SPEED: f64 = 0.5;
const TRAIL_TICKS: usize = 48;
const STIR_ICON: &str =
    "M12 12a1.5 1.5 0 0 1 3 0 3.5 3.5 0 0 1-7 0 5.5 5.5 0 0 1 11 0 7.5 7.5 0 0 1-15 0";
const SHAKE_ICON: &str = "M8 5h8v14H8zM4 8l-2 2 2 2-2 2 2 2M20 8l2 2-2 2 2 2-2 2";
const FLIP_ICON: &str = "M8 20V4L4 8m4-4 4 4M16 4v16l-4-4m4 4 4-4";

#[derive(Clone)]
struct BeadScene {
    layout: Rc<Layout>,
    surfaces: Rc<Surfaces>,
    /// Whether the box is the play area itself, and may follow its size.
    fills_view: bool,
    beads: Beads,
    /// The bead last taken hold of, whose trail and vectors are shown. A lone bead always is.
    followed: Option<usize>,
    /// Its latest positions, the newest first.
    trail: [DVec2; TRAIL_TICKS],
    /// The latest audible impacts with their ticks, the newest first.
    impacts: [(Impact, u32); 4],
    tick: u32,
    controls: Controls,
    plumb: Plumb,
    chimes: Chimes,
    challenges: Challenges,
}

impl BeadScene {
    fn new(start: &Start) -> Result<Self, String> {
        let params = start.params;
        let (count, radius) = (params.index(&COUNT), params.number(&RADIUS));
        let layout = match start.layout {
            Some(value) => json::read("layout", value)?,
            None => presets::layout(start.preset, count, radius, start.view),
        };
        layout.check().map_err(|e| e.worded())?;
        let surfaces = Surfaces::new(&layout);
        let area = (layout.start).map_or(layout.bounds(), |area| Bounds::new(area.min, area.max));
        let (sizes, mut random) = ((radius, params.number(&MIX)), Random::new(start.seed, 0));
        let beads = lattice::scatter(&surfaces, area, count, sizes, &mut random);
        Ok(Self {
            fills_view: start.preset == "single" && count == 1 && surfaces.is_bare_box(),
            followed: (count == 1).then_some(0),
            trail: [beads[0].position; TRAIL_TICKS],
            impacts: Default::default(),
            tick: 0,
            beads: Beads::new(&beads, layout.size),
            controls: Controls::default(),
            plumb: Plumb::new(params),
            chimes: Chimes::default(),
            challenges: Challenges::default(),
            surfaces: Rc::new(surfaces),
            layout: Rc::new(layout),
        })
    }

    fn physics(&self, params: &Params) -> Physics {
        /// As a share of gravity: about 2° of tilt.
        const SENSOR_NOISE: f64 = 0.035;
        Physics {
            gravity: self.plumb.gravity(params),
            gravity_noise: SENSOR_NOISE * params.number(&GRAVITY),
            restitution: params.number(&RESTITUTION),
            friction: params.number(&FRICTION),
            rolling: params.number(&ROLLING),
            drag: params.number(&DRAG),
        }
    }

    fn follow_view(&mut self, input: &Input) {
        if let (true, Some(view), Beads::Single(lone)) =
            (self.fills_view, input.view, &mut self.beads)
        {
            let size = presets::box_of_view(view);
            if size != self.layout.size {
                lone.refit(self.layout.size, size);
                self.trail.fill(lone.bead.position);
                self.layout = Rc::new(Layout::empty(size));
                self.surfaces = Rc::new(Surfaces::new(&self.layout));
            }
        }
    }

    fn is_crowd(&self) -> bool {
        self.beads.count() > 1
    }
}

impl Scene for BeadScene {
    fn step(&mut self, tick: &mut Tick) {
        self.tick += 1;
        self.follow_view(tick.input);
        self.take_input(tick);
        self.plumb.step(tick.input.tilt, tick.params);
        let physics = self.physics(tick.params);
        let was_asleep = matches!(self.beads, Beads::Single(lone) if lone.is_asleep());
        let impact = self.beads.step(&self.surfaces, &physics);

        if let Some(
            impact @ Impact {
                position, speed, ..
            },
        ) = impact
            && speed > AUDIBLE_SPEED
        {
            tick.events.push(Event::Impact { position, speed });
            let place = position.x / self.layout.size.x;
            let sound = self.chimes.ring(self.tick, &impact, place, self.is_crowd());
            tick.events.extend(sound.map(Event::Sound));
            self.impacts.rotate_right(1);
            self.impacts[0] = (impact, self.tick);
        }
        if let Some(id) = self.followed {
            self.trail.rotate_right(1);
            self.trail[0] = self.beads.get(id).position;
        }
        if let Beads::Single(lone) = &self.beads {
            self.challenges
                .watch(lone, self.layout.size, physics.gravity);
            if lone.is_asleep() && !was_asleep && self.tick - self.impacts[0].1 < 600 {
                tick.events
                    .push(Event::Say(lesson::resting_place(&lone.bead)));
            }
        }
    }

    fn act(&mut self, action: &str, _value: &str, tick: &mut Tick) {
        match action {
            "shake" => self.plumb.shake(),
            "flip" => plumb::turn(tick.params, 180.0),
            _ => {}
        }
    }

    fn snapshot(&self) -> Option<Box<dyn Scene>> {
        Some(Box::new(self.clone()))
    }

    fn bytes(&self) -> usize {
        match &self.beads {
            Beads::Single(_) => size_of::<Self>(),
            Beads::Crowd(crowd) => size_of::<Self>() + crowd.bytes(),
        }
    }

    fn digest(&self, digest: &mut Digest) {
        digest.point(self.layout.size);
        self.beads.each(|id, bead| {
            digest.word(id as u64);
            digest.point(bead.position);
            digest.point(bead.velocity);
            digest.number(bead.spin);
        });
    }

    fn state(&self, params: &Params, bodies: bool) -> Value {
        let gravity = self.plumb.gravity(params) + 0.0;
        let bob = self.plumb.bob(params, self.layout.size);
        let mut state = object! { "box": self.layout.size.to_array(), "gravity": gravity.to_array(), "bob": json::write(&bob) };
        if let Some(tally) = Tally::of(&self.layout, &self.beads) {
            state["histogram"] = tally.counts.into();
        }
        if bodies {
            let mut beads = vec![Value::Null; self.beads.count()];
            self.beads.each(|id, bead| {
                let (at, velocity) = (bead.position, bead.velocity);
                beads[id] = object! {
                    "x": at.x, "y": at.y, "vx": velocity.x, "vy": velocity.y,
                    "r": bead.radius, "spin": bead.spin / bead.radius,
                };
            });
            state["beads"] = beads.into();
        }
        state
    }

    fn layout(&self) -> Value {
        json::write(&*self.layout)
    }

    fn camera(&self, look: &Look) -> Camera {
        let padding = if self.fills_view { 0.0 } else { 10.0 };
        Camera::fitting(look.view, self.layout.bounds(), padding)
    }

    fn ground_key(&self, _look: &Look) -> Option<u64> {
        Some(self.layout.size.x.to_bits() ^ self.layout.size.y.to_bits().rotate_left(32))
    }

    fn draw_ground(&self, picture: &mut Picture, _look: &Look) {
        draw_layout(picture, &self.layout);
    }

    fn draw(&self, picture: &mut Picture, look: &Look) {
        self.draw_moving(picture, look);
    }

    fn hint(&self, look: &Look) -> Option<String> {
        // A Galton board is for watching, and the hint would hide the tails of its histogram.
        let is_filling = self.layout.histogram.is_some() && self.tick > 6 * TICK_RATE;
        let hint = self
            .controls
            .hint(look, self.is_crowd(), self.plumb.has_turned);
        hint.filter(|_| !is_filling)
    }

    fn overlay(&self, look: &Look) -> Vec<Node> {
        let mut nodes = Vec::new();
        if self.is_crowd() {
            let stirring = look.params.is_on(&STIR);
            let stir = icon_button(STIR_ICON, tr!("bead.stir"), "app.set.stir")
                .attr("value", u8::from(!stirring));
            nodes.push(stir.attr("aria-pressed", stirring));
            nodes.push(icon_button(SHAKE_ICON, tr!("bead.shake"), "shake"));
            nodes.extend((!look.tilt).then(|| icon_button(FLIP_ICON, tr!("bead.flip"), "flip")));
        }
        let tally = Tally::of(&self.layout, &self.beads);
        nodes.extend(tally.map(|tally| div("chip").text(tally.summary())));
        nodes
    }

    fn measure(&self, params: &Params, values: &mut [f64]) {
        let energy = self.energy(params);
        let total = energy.kinetic + energy.potential;
        values.copy_from_slice(&[energy.height, energy.kinetic, energy.potential, total]);
    }

    fn formulas(&self, params: &Params) -> Vec<Formula> {
        self.live_formulas(params)
    }

    fn challenges(&self) -> [bool; 3] {
        self.challenges.met
    }
}
