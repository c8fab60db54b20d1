//! One run of one scene, tick by tick, with its history.

use super::recording::{Change, MAX_TICKS, Recording};
use super::setup::{Setup, param_named};
use super::timeline::{Keyframe, Timeline};
use crate::frame::event::Event;
use crate::frame::input::{Input, Phase};
use crate::frame::param::{Effect, Param, Params};
use crate::scenes::{Kind, Scene, Start, Tick};
use glam::DVec2;
use serde_json::Value;
use std::rc::Rc;
use tiltyard_geometry::digest::Digest;

/// A running scene, with no screen. The same scene, seed and calls give the same bits everywhere.
///
/// ```
/// let mut lab = tiltyard::Lab::open("scene=car&seed=1")?;
/// lab.drive(1.0, 0.5)?;
/// lab.step(120);
/// let hash = lab.hash();
/// lab.seek(30)?;
/// lab.step(90);
/// assert_eq!(lab.hash(), hash);
/// # Ok::<(), tiltyard::Error>(())
/// ```
pub struct Lab {
    /// As at tick 0.
    setup: Setup,
    first_layout: Rc<Value>,
    /// Whether the layout is the preset's, so that a new seed or parameter may make another.
    generated: bool,
    view: DVec2,
    scene: Box<dyn Scene>,
    params: Params,
    input: Input,
    tick: u32,
    timeline: Timeline,
    /// Whether the log drives the scene, whatever the live input.
    replaying: bool,
    /// The hash that an opened recording should end with.
    promised_hash: Option<String>,
    /// False once a recording or a rewind is part of the run, which then sets no best result.
    first_hand: bool,
    /// Whether the last change to the run left the recorded course.
    branched: bool,
    measured: Vec<f64>,
    pub(super) challenges: [bool; 3],
    /// What `step` holds the controls at.
    pub(super) held: Input,
    pub(crate) events: Vec<Event>,
}

impl Lab {
    pub(crate) fn start(mut setup: Setup, view: DVec2) -> Result<Self, String> {
        let build = |layout: Option<&Value>| {
            (setup.kind.build)(&Start {
                preset: setup.preset,
                seed: setup.seed,
                params: &setup.params,
                view,
                layout,
            })
        };
        let scene = build(setup.layout.as_deref())?;
        let first_layout = Rc::new(scene.layout());
        let generated = setup.layout.is_none()
            || build(None).is_ok_and(|plain| plain.layout() == *first_layout);
        let series = setup.kind.series.len();
        let (timeline, promised_hash) = match setup.recording.take() {
            Some(run) => (
                Timeline::new(series, run.changes, run.ticks),
                Some(run.hash),
            ),
            None => (Timeline::new(series, Vec::new(), 0), None),
        };
        let mut lab = Self {
            params: setup.params.clone(),
            setup,
            first_layout,
            generated,
            view,
            scene,
            input: Input::default(),
            tick: 0,
            replaying: timeline.last > 0,
            timeline,
            first_hand: promised_hash.is_none(),
            branched: false,
            promised_hash,
            measured: vec![0.0; series],
            challenges: [false; 3],
            held: Input::default(),
            events: Vec::new(),
        };
        lab.arrive();
        Ok(lab)
    }

    pub(crate) fn kind(&self) -> &'static Kind {
        self.setup.kind
    }

    pub(crate) fn preset(&self) -> &'static str {
        self.setup.preset
    }

    pub(crate) fn seed(&self) -> u32 {
        self.setup.seed
    }

    pub(crate) fn name(&self) -> &str {
        &self.setup.name
    }

    pub(crate) fn rename(&mut self, name: String) {
        self.setup.name = name;
    }

    pub(crate) fn scene(&self) -> &dyn Scene {
        &*self.scene
    }

    pub(crate) fn params(&self) -> &Params {
        &self.params
    }

    pub(crate) fn challenges(&self) -> [bool; 3] {
        self.challenges
    }

    /// Ticks of 1/60 s since the start.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The first and last ticks that have measures.
    pub(crate) fn span(&self) -> (u32, u32) {
        (self.timeline.first(), self.timeline.last_measured())
    }

    /// The first and last ticks that can be sought.
    pub(crate) fn reach(&self) -> (u32, u32) {
        (self.timeline.first(), self.timeline.last)
    }

    pub(crate) fn measures(&self, tick: u32) -> &[f32] {
        self.timeline.measures(tick)
    }

    pub(crate) fn is_replaying(&self) -> bool {
        self.replaying
    }

    pub(crate) fn has_branched(&self) -> bool {
        self.branched
    }

    pub(crate) fn is_first_hand(&self) -> bool {
        self.first_hand
    }

    /// Whether the preset, seed and parameters alone describe this scene.
    pub(crate) fn is_plain(&self) -> bool {
        self.generated && self.scene.revision() == 0
    }

    pub(crate) fn follows_view(&self) -> bool {
        self.setup.layout.is_none()
    }

    pub(crate) fn resize(&mut self, view: DVec2) {
        self.view = view;
    }

    /// A hash of the simulated state, comparable between runs of one version.
    pub fn hash(&self) -> String {
        let mut digest = Digest::default();
        self.scene.digest(&mut digest);
        digest.hex()
    }

    /// The start of this run, with the parameters as they are now.
    pub(crate) fn again(&self) -> Setup {
        Setup {
            params: self.params.clone(),
            ..self.setup.clone()
        }
    }

    /// The same, but with any layout that the person made in play, and with none if it is the preset's.
    pub(crate) fn recipe(&self) -> Setup {
        let layout = (!self.is_plain()).then(|| Rc::new(self.scene.layout()));
        Setup {
            layout,
            ..self.again()
        }
    }

    /// The scene as it stands, whole, for a file.
    pub(crate) fn standing(&self) -> Setup {
        Setup {
            layout: Some(Rc::new(self.scene.layout())),
            ..self.again()
        }
    }

    /// The start and all that happened up to this tick, for a file.
    pub(crate) fn with_recording(&self) -> Result<Setup, String> {
        let log = self.timeline.whole_log().filter(|_| self.tick <= MAX_TICKS);
        let log = log.ok_or_else(|| tr!("error.run-too-long"))?;
        let changes = log
            .iter()
            .take_while(|(tick, _)| *tick <= self.tick)
            .cloned()
            .collect();
        Ok(Setup {
            layout: Some(self.first_layout.clone()),
            recording: Some(Recording {
                ticks: self.tick,
                hash: self.hash(),
                changes,
            }),
            ..self.setup.clone()
        })
    }

    /// Begins a new run of the same kind of scene. Challenges that were met stay met.
    pub(crate) fn restart(&mut self, setup: Setup) -> Result<(), String> {
        let fresh = Self::start(setup, self.view)?;
        *self = Self {
            challenges: self.challenges,
            held: self.held.clone(),
            ..fresh
        };
        Ok(())
    }

    pub(crate) fn set_param(&mut self, param: &Param, text: &str) -> Result<(), String> {
        let value = param.parse(text)?;
        if value == self.params.number(param) {
            return Ok(());
        }
        match param.effect {
            Effect::Live => self.make(Change::Set(param.name.to_owned(), param.text(value))),
            Effect::View => {
                self.params.put(param, value);
                self.setup.params.put(param, value);
            }
            Effect::Restart => {
                let mut setup = self.recipe();
                setup.params.put(param, value);
                self.restart(setup)?;
            }
        }
        Ok(())
    }

    pub(crate) fn act(&mut self, action: &str, value: &str) {
        self.make(Change::Act(action.to_owned(), value.to_owned()));
    }

    pub(crate) fn work(&mut self) -> bool {
        self.scene.work(&mut self.events)
    }

    fn make(&mut self, change: Change) {
        self.branch();
        self.apply(&change);
        self.timeline.record(self.tick, change);
    }

    fn branch(&mut self) {
        self.timeline.branch(self.tick);
        (self.replaying, self.branched, self.promised_hash) = (false, true, None);
    }

    fn apply(&mut self, change: &Change) {
        match change {
            Change::Input(_) => {}
            Change::Set(name, text) => {
                if let Ok(param) = param_named(self.kind(), name) {
                    self.params
                        .put(param, param.parse(text).unwrap_or(param.default));
                }
            }
            Change::Act(action, value) => {
                let mut tick = Tick {
                    input: &self.input,
                    params: &mut self.params,
                    events: &mut self.events,
                };
                self.scene.act(action, value, &mut tick);
            }
        }
    }

    /// The input that the log holds for the step from this tick.
    fn logged_input(&self) -> &Input {
        let mut changes = self.timeline.changes_at(self.tick).iter().rev();
        let latest = changes.find_map(|(_, change)| match change {
            Change::Input(input) => Some(input),
            _ => None,
        });
        latest.unwrap_or(&self.input)
    }

    /// Runs one tick. After a rewind, the recorded future is kept for as long as the input agrees with it.
    pub(crate) fn advance(&mut self, live: &Input) {
        let takes_over = live.held.any()
            || live.drive.is_some()
            || live.pointers.iter().any(|p| p.phase == Phase::Held);
        let in_the_past = self.tick < self.timeline.last;
        if in_the_past && (self.replaying && !takes_over || self.logged_input() == live) {
            return self.follow_log();
        }
        self.branch();
        if *live != *self.logged_input() {
            self.timeline.record(self.tick, Change::Input(live.clone()));
        }
        self.timeline.last += 1;
        self.follow_log();
    }

    fn follow_log(&mut self) {
        if *self.logged_input() != self.input {
            self.input = self.logged_input().clone();
        }
        self.scene.step(&mut Tick {
            input: &self.input,
            params: &mut self.params,
            events: &mut self.events,
        });
        self.tick += 1;
        self.arrive();
        if self.tick == self.timeline.last {
            self.replaying = false;
            if self
                .promised_hash
                .take()
                .is_some_and(|hash| hash != self.hash())
            {
                self.events.push(Event::Warning(tr!("replay.differs")));
            }
        }
    }

    fn arrive(&mut self) {
        self.scene.measure(&self.params, &mut self.measured);
        self.timeline.add_measures(self.tick, &self.measured);
        if self.timeline.wants_keyframe(self.tick)
            && let Some(scene) = self.scene.snapshot()
        {
            let (params, input) = (self.params.clone(), self.input.clone());
            self.timeline.add_keyframe(Keyframe {
                tick: self.tick,
                scene,
                params,
                input,
            });
        }
        for (index, met) in self.scene.challenges().into_iter().enumerate() {
            if met && !std::mem::replace(&mut self.challenges[index], true) {
                let challenge = tr!(&format!("{}.challenge.{}", self.kind().name, index + 1));
                self.events
                    .push(Event::Say(tr!("challenge.met", challenge = challenge)));
            }
        }
        self.apply_logged_changes();
    }

    fn apply_logged_changes(&mut self) {
        let made = self
            .timeline
            .changes_at(self.tick)
            .iter()
            .filter(|(_, change)| !matches!(change, Change::Input(_)));
        let made: Vec<Change> = made.map(|(_, change)| change.clone()).collect();
        let before = self.events.len();
        for change in &made {
            self.apply(change);
        }
        // What an action asked of the page, such as a download, must not happen again.
        self.events.truncate(before);
    }

    /// Moves toward `goal` until `out_of_time`, silently, and says whether it is there.
    pub(crate) fn travel(&mut self, goal: u32, out_of_time: &dyn Fn() -> bool) -> bool {
        let goal = goal.clamp(self.timeline.first(), self.timeline.last);
        let keyframe = self.timeline.keyframe_for(goal);
        if !(keyframe.tick..=goal).contains(&self.tick) {
            self.scene = keyframe.scene.snapshot().expect("a copy can be copied");
            self.first_hand &= goal == 0;
            (self.tick, self.input) = (keyframe.tick, keyframe.input.clone());
            for (param, value) in keyframe
                .params
                .iter()
                .filter(|(param, _)| param.effect != Effect::View)
            {
                self.params.put(param, value);
            }
            self.apply_logged_changes();
        }
        while self.tick < goal {
            self.follow_log();
            self.events
                .retain(|event| matches!(event, Event::Warning(_)));
            if out_of_time() {
                break;
            }
        }
        self.tick == goal
    }

    /// Plays the history again from its start.
    pub(crate) fn replay(&mut self) {
        self.travel(0, &|| false);
        (self.replaying, self.branched) = (self.tick < self.timeline.last, false);
    }

    pub(crate) fn describe(&self, bodies: bool) -> Value {
        let mut state = self.scene.state(&self.params, bodies);
        state["scene"] = self.kind().name.into();
        state["preset"] = self.preset().into();
        state["seed"] = self.seed().into();
        state["tick"] = self.tick.into();
        state["params"] = self.params.json();
        state["hash"] = self.hash().into();
        state
    }
}

#[cfg(test)]
impl Lab {
    pub(super) fn take_timeline(&mut self) -> Timeline {
        std::mem::take(&mut self.timeline)
    }
}
