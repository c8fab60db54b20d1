//! What a running scene does for the lab.

use crate::frame::event::Event;
use crate::frame::input::Input;
use crate::frame::markup::Node;
use crate::frame::param::Params;
use serde_json::Value;
use std::collections::BTreeMap;
use tiltyard_geometry::digest::Digest;
use tiltyard_planner::Search;
use tiltyard_render::camera::{Camera, View};
use tiltyard_render::picture::Picture;

/// A scene's surroundings while it changes.
pub(crate) struct Tick<'a> {
    pub input: &'a Input,
    pub params: &'a mut Params,
    pub events: &'a mut Vec<Event>,
}

/// How the person is looking at a scene. None of it changes the run.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub params: &'a Params,
    pub view: View,
    /// How far to draw between the state before the last tick (0) and the present one (1).
    pub blend: f64,
    /// From pinch, wheel and keys, in a `driven` scene; 1 at first.
    pub zoom: f64,
    /// Whether the person uses a touch screen.
    pub touch: bool,
    /// Whether a motion sensor is reporting.
    pub tilt: bool,
    pub reduced_motion: bool,
    /// The best results so far, by the key of their `Event::Record`.
    pub bests: &'a BTreeMap<String, f64>,
}

/// A line of "How it works".
pub(crate) struct Formula {
    /// One sentence on what it means.
    pub meaning: String,
    /// Such as `R = L / tan δ`.
    pub symbols: &'static str,
    /// The same with the present values, such as `2.8 m / tan 12.0° = 13.2 m`.
    pub live: String,
}

pub(crate) trait Scene {
    fn step(&mut self, tick: &mut Tick);

    /// Answers an action of this scene's markup, or of the page's interface. Actions are recorded
    /// and replayed, and so may come from a file: ignore one that makes no sense.
    fn act(&mut self, _action: &str, _value: &str, _tick: &mut Tick) {}

    /// A few milliseconds of work that is shown but never changes the run, such as finding a plan
    /// to display. It is called each frame, paused or not, and says whether it did anything.
    fn work(&mut self, _events: &mut Vec<Event>) -> bool {
        false
    }

    /// A copy from which the run goes on with the same bits, or `None` while that is too costly.
    fn snapshot(&self) -> Option<Box<dyn Scene>>;

    /// About how much memory a snapshot takes that it does not share.
    fn bytes(&self) -> usize;

    /// Feeds in the simulated state, and nothing that a view-only parameter or `work` affects.
    fn digest(&self, digest: &mut Digest);

    /// An object with this scene's fields of the page's `state()`; the long lists only with `bodies`.
    fn state(&self, params: &Params, bodies: bool) -> Value;

    /// The scene's fixed things as a file holds them, with any that the person has moved in play.
    fn layout(&self) -> Value;

    /// Goes up whenever the person changes `layout()` in play, so that their work is saved.
    fn revision(&self) -> u32 {
        0
    }

    /// A search from where the car stands to the target, in a scene that has one.
    fn search(&self, _margin: f64) -> Option<Search> {
        None
    }

    /// While there is a car to drive, its steering as a share of the lock, for the touch wheel.
    fn steering(&self) -> Option<f64> {
        None
    }

    fn camera(&self, look: &Look) -> Camera;

    /// With `Some`, `draw_ground` is painted once and reused until the key changes.
    fn ground_key(&self, _look: &Look) -> Option<u64> {
        None
    }

    /// Draws what stands still, over night blue. Cull by the picture's camera, which sees past the view.
    fn draw_ground(&self, picture: &mut Picture, look: &Look);

    fn draw(&self, picture: &mut Picture, look: &Look);

    /// One line on what to try, until the person has done it.
    fn hint(&self, look: &Look) -> Option<String>;

    /// Small readouts (class `chip`) and buttons, in a wrapping row over the top of the canvas.
    fn overlay(&self, _look: &Look) -> Vec<Node> {
        Vec::new()
    }

    /// A result or a list of steps. It stands beside or below the canvas, which makes room.
    fn card(&self, _look: &Look) -> Option<Node> {
        None
    }

    /// Writes the present value of each of its kind's `series`. Called each tick, so keep it cheap.
    fn measure(&self, params: &Params, values: &mut [f64]);

    fn formulas(&self, params: &Params) -> Vec<Formula>;

    /// Which of the three challenges this run has met.
    fn challenges(&self) -> [bool; 3];
}
