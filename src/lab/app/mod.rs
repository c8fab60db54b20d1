//! The whole app, short of the browser: a lab, the editor, the panels and the person's saved work.

mod actions;
mod documents;
mod frame;
pub(crate) mod notices;
#[cfg(test)]
mod tests;

use super::Lab;
use super::address::{Address, noting};
use super::clock::Clock;
use super::fit::FitCheck;
use super::hands::Hands;
use super::panels::Panel;
use super::panels::share::Sharing;
use super::setup::{Setup, choose, param_named};
use super::shelf::{Saved, Shelf, Store};
use crate::frame::event::Event;
use crate::frame::input::Input;
use crate::frame::text::{LANGUAGES, set_language};
use crate::scenes::editor::Editor;
use crate::scenes::{KINDS, Look};
use documents::{Document, start_named};
use notices::Notices;
use std::collections::BTreeMap;
use tiltyard_render::camera::{Camera, View};

/// What only the browser knows.
pub(crate) trait Host {
    /// Seconds from any fixed moment.
    fn seconds(&self) -> f64;
    /// Milliseconds since 1970.
    fn date(&self) -> f64;
    fn date_text(&self, date: f64) -> String;
    fn random(&self) -> u32;
    /// The page's address without its fragment.
    fn page_url(&self) -> String;
    /// The person's languages, best liked first.
    fn languages(&self) -> Vec<String>;
    fn store(&self) -> Option<Box<dyn Store>>;
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Device {
    pub touch: bool,
    pub reduced_motion: bool,
    pub has_full_screen: bool,
    /// Why there is no tilt, as a message key, on a device that should have it.
    pub tilt_trouble: Option<&'static str>,
}

/// What the page has to bring up to date.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stale {
    pub picture: bool,
    pub ground: bool,
    pub markup: bool,
    pub address: bool,
}

pub(crate) struct App {
    pub(super) host: Box<dyn Host>,
    pub lab: Lab,
    pub hands: Hands,
    pub device: Device,
    pub stale: Stale,
    pub notices: Notices,
    /// Sounds, downloads and the page interface's events, with their ticks, for the page to carry out.
    pub outbox: Vec<(u32, Event)>,
    pub started: bool,
    pub paused: bool,
    pub embedded: bool,
    pub muted: bool,
    pub invert_tilt: bool,
    pub address: Address,
    view: View,
    just_opened: bool,
    zoom: f64,
    input: Input,
    pub(super) clock: Clock,
    /// The tick that the timeline's slider asked for, until it is reached.
    pub(super) seeking: Option<u32>,
    /// Kept while the person drives, for its undo history.
    editor: Option<Editor>,
    editing: bool,
    /// Whether the editor's layout is newer than the lab's scene.
    has_edits: bool,
    pub(super) panel: Option<Panel>,
    last_panel: Panel,
    pub(super) more_settings: bool,
    /// The only parameters to offer, from the address's `show`.
    pub(super) shown: Option<Vec<&'static str>>,
    pub(super) fit: FitCheck,
    pub(super) sharing: Sharing,
    pub shelf: Shelf,
    pub(super) listed: Vec<Saved>,
    bests: BTreeMap<String, f64>,
    /// The scene last deleted, while that can be undone.
    deleted: Option<Saved>,
    document: Document,
    /// What each scene's tab showed when it was left.
    set_aside: Vec<(Setup, Document)>,
}

/// Sets the address's language, and begins the list of its faults.
fn heed_language(address: &Address) -> Vec<String> {
    let unknown = address.get("lang").filter(|tag| !set_language(tag));
    let choice = unknown.map(|tag| choose("lang", tag, &LANGUAGES.map(|(code, _)| code)));
    choice.and_then(Result::err).into_iter().collect()
}

impl App {
    pub fn new(host: Box<dyn Host>, address: &str, view: View, device: Device) -> Self {
        let address = Address::parse(address);
        let embedded = address.flag("embed", &mut Vec::new());
        let shelf = Shelf::new(if embedded { None } else { host.store() });
        let mut languages = host.languages();
        languages.insert(0, shelf.preference("language"));
        languages.iter().find(|tag| set_language(tag));
        let (mut faults, seed) = (heed_language(&address), host.random());
        let named = start_named(&address, &shelf, seed, view.size, &mut faults);
        let (lab, document) = named.unwrap_or_else(|| {
            let lab = Lab::start(Setup::default_of(KINDS[0], seed), view.size);
            (lab.expect("the first preset builds"), Document::default())
        });
        let mut app = Self {
            host,
            lab,
            hands: Hands::default(),
            device,
            stale: Stale::default(),
            notices: Notices::default(),
            outbox: Vec::new(),
            started: false,
            paused: false,
            embedded,
            muted: shelf.preference("muted") == "1",
            invert_tilt: shelf.preference("invertTilt") == "1",
            address: Address::default(),
            view,
            just_opened: true,
            zoom: 1.0,
            input: Input::default(),
            clock: Clock::default(),
            seeking: None,
            editor: None,
            editing: false,
            has_edits: false,
            panel: None,
            last_panel: Panel::Settings,
            more_settings: false,
            shown: None,
            fit: FitCheck::default(),
            sharing: Sharing::default(),
            bests: shelf.bests(),
            shelf,
            listed: Vec::new(),
            deleted: None,
            document,
            set_aside: Vec::new(),
        };
        app.restarted();
        app.heed(address, true, faults);
        app
    }

    /// Opens what an address names. A link that can't be read leaves the present scene as it is.
    pub fn visit(&mut self, address: Address) {
        self.save();
        let (mut faults, seed) = (heed_language(&address), self.host.random());
        let named = start_named(&address, &self.shelf, seed, self.view.size, &mut faults);
        let opened = named.map(|(lab, document)| self.show_document(lab, document));
        self.heed(address, opened.is_some(), faults);
    }

    /// Takes up what an address says of the page, once its scene is `opened` or refused.
    fn heed(&mut self, address: Address, opened: bool, mut faults: Vec<String>) {
        address.flag("embed", &mut faults);
        self.paused = address.flag("paused", &mut faults);
        self.shown = address.get("show").map(|list| {
            let names = list.split(',').filter(|name| !name.trim().is_empty());
            names
                .filter_map(|name| noting(&mut faults, Some(param_named(self.lab.kind(), name))))
                .map(|param| param.name)
                .collect()
        });
        if address.get("hand-in").is_some() {
            self.panel = Some(Panel::Learn);
        }
        self.address = address;
        if opened && self.document_id().is_some() {
            self.write_address();
        }
        for fault in faults {
            self.notices.warn(fault);
        }
        self.refresh();
    }

    /// Something other than a tick has changed what is shown.
    pub fn refresh(&mut self) {
        (self.stale.picture, self.stale.markup) = (true, true);
    }

    pub fn resize(&mut self, view: View) {
        // A scene is built before the page has made room for it, such as by closing the last one's card.
        let unseen =
            std::mem::take(&mut self.just_opened) && !self.lab.kind().driven || !self.started;
        if view != self.view {
            self.view = view;
            self.lab.resize(view.size);
            if unseen && self.lab.last_tick() == 0 && self.lab.follows_view() {
                let outcome = self.lab.restart(self.lab.again());
                self.report(outcome);
            }
            self.stale.ground = true;
            self.refresh();
        }
    }

    pub fn new_seed(&self) -> u32 {
        self.host.random()
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref().filter(|_| self.editing)
    }

    /// Whether the wheel and pedals have a car to drive.
    pub fn is_driving(&self) -> bool {
        self.lab.kind().driven && !self.editing
    }

    pub fn is_running(&self) -> bool {
        let is_covered = self.editing || self.panel == Some(Panel::Fit);
        self.started && !self.paused && !is_covered && self.seeking.is_none()
    }

    pub fn look(&self) -> Look<'_> {
        Look {
            params: self.lab.params(),
            view: self.view,
            blend: if self.is_running() {
                self.clock.blend()
            } else {
                1.0
            },
            zoom: self.zoom,
            touch: self.device.touch,
            tilt: self.hands.tilt.is_some(),
            reduced_motion: self.device.reduced_motion,
            bests: &self.bests,
        }
    }

    pub fn camera(&self) -> Camera {
        self.editor()
            .map_or_else(|| self.lab.scene().camera(&self.look()), Editor::camera)
    }

    pub fn report(&mut self, outcome: Result<(), String>) {
        if let Err(fault) = outcome {
            self.notices.warn(fault);
        }
        self.refresh();
    }
}
