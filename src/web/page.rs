//! The frame loop, which carries the app's state to the page.

use super::audio::Audio;
use super::canvas::Canvas;
use super::dom::{callback, document, element, is_framed, listen, matches_media, property, window};
use super::driving::Driving;
use super::host::Browser;
use super::wake::Wake;
use super::{address, api, files, patch};
use crate::frame::event::Event;
use crate::frame::markup::Node;
use crate::frame::text::language;
use crate::lab::address::Address;
use crate::lab::app::{App, Device};
use js_sys::{Array, Function};
use std::cell::RefCell;
use tiltyard_render::camera::View;
use tiltyard_render::palette::CSS_PROPERTIES;
use wasm_bindgen::prelude::*;
use web_sys::IntersectionObserver;

/// Readouts change no faster than they can be read.
const SECONDS_BETWEEN_READOUTS: f64 = 0.1;

pub struct Page {
    pub app: App,
    pub canvas: Canvas,
    pub audio: Audio,
    pub driving: Driving,
    wake: Wake,
    /// The markup that each region now shows.
    regions: Vec<Vec<Node>>,
    last_frame: Option<f64>,
    since_readouts: f64,
    on_screen: bool,
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
    static NEXT_FRAME: Function = callback(Box::new(|time| frame(time.as_f64().unwrap_or_default() / 1000.0)));
}

/// Does nothing for an event that the app's own change to the page set off, or after a panic.
pub fn with<T>(action: impl FnOnce(&mut Page) -> T) -> Option<T> {
    PAGE.with(|page| Some(action(page.try_borrow_mut().ok()?.as_mut()?)))
}

pub fn install() {
    let root = document().document_element().expect("a page has a root");
    for (name, color) in CSS_PROPERTIES {
        let _ = root
            .unchecked_ref::<web_sys::HtmlElement>()
            .style()
            .set_property(name, &color.css());
    }
    if Address::parse(&address::read()).flag("embed", &mut Vec::new()) {
        let _ = root.class_list().add_1("embedded");
    } else if !is_framed() {
        // Frames would share the tab's storage, and take each other's addresses.
        address::keep_across_reloads();
    }
    let device = Device {
        touch: matches_media("(pointer: coarse)"),
        reduced_motion: matches_media("(prefers-reduced-motion: reduce)"),
        has_full_screen: property(&document(), "fullscreenEnabled").is_truthy(),
        tilt_trouble: None,
    };
    let mut canvas = Canvas::new();
    let app = App::new(
        Box::new(Browser),
        &address::read(),
        View::whole(canvas.measure().0),
        device,
    );
    let mut page = Page {
        app,
        canvas,
        audio: Audio::default(),
        driving: Driving::default(),
        wake: Wake::default(),
        regions: Vec::new(),
        last_frame: None,
        since_readouts: 0.0,
        on_screen: true,
    };
    page.lay_out();
    PAGE.set(Some(page));
    watch_surroundings();
    request_frame();
}

fn watch_surroundings() {
    listen(&window(), "hashchange", |_: JsValue| {
        with(|page| page.app.visit(Address::parse(&address::read())));
    });
    listen(&window(), "blur pagehide visibilitychange", |_: JsValue| {
        with(|page| {
            page.app.hands.let_go();
            page.driving.let_go();
            page.put_away();
            page.last_frame = None;
            // A hidden page loses its lock, so the next frame asks again.
            page.wake.keep(false);
            page.audio.retry();
        });
    });
    listen(&window(), "beforeunload", |event: web_sys::Event| {
        with(|page| {
            page.put_away();
            if page.app.shelf.holds_unstored_scene() && !page.app.embedded {
                event.prevent_default();
            }
        });
    });
    if let Ok(Some(query)) = window().match_media("(prefers-reduced-motion: reduce)") {
        listen(&query, "change", |event: JsValue| {
            with(|page| page.app.device.reduced_motion = property(&event, "matches").is_truthy());
        });
    }
    let on_change = callback(Box::new(|entries| {
        let latest = entries.unchecked_into::<Array>().pop();
        with(|page| page.on_screen = property(&latest, "isIntersecting").is_truthy());
    }));
    if let Ok(observer) = IntersectionObserver::new(&on_change) {
        observer.observe(&element("canvas"));
    }
}

fn request_frame() {
    let _ = NEXT_FRAME.with(|frame| window().request_animation_frame(frame));
}

fn frame(time: f64) {
    if let Some(ticks) = with(|page| page.frame(time)) {
        request_frame();
        api::announce(ticks);
    }
}

impl Page {
    fn frame(&mut self, time: f64) -> u32 {
        let elapsed = time - self.last_frame.replace(time).unwrap_or(time);
        self.wake
            .keep(self.on_screen && self.app.is_running() && self.app.hands.tilt.is_some());
        if !self.on_screen {
            return 0;
        }
        self.driving.poll(&mut self.app);
        let ticks = self.app.frame(elapsed);
        self.since_readouts += elapsed;
        self.app.stale.markup |=
            self.app.stale.picture && self.since_readouts >= SECONDS_BETWEEN_READOUTS;
        self.lay_out();
        self.write_address();
        if std::mem::take(&mut self.app.stale.picture) {
            if std::mem::take(&mut self.app.stale.ground) {
                self.canvas.forget();
            }
            let time = self.app.is_running().then_some(time);
            self.app.stale.picture = self.canvas.draw(&self.app, time);
        }
        ticks
    }

    /// Brings the HTML up to date, and tells the app how much room that leaves it.
    pub fn lay_out(&mut self) {
        if std::mem::take(&mut self.app.stale.markup) {
            self.since_readouts = 0.0;
            self.show_markup();
        }
        let (size, resized) = self.canvas.measure();
        self.app.stale.picture |= resized;
        let clear = self.driving.clear_part(&self.app, size);
        self.app.resize(View { size, clear });
    }

    fn show_markup(&mut self) {
        let regions = self.app.regions();
        self.regions.resize(regions.len(), Vec::new());
        for ((id, nodes), shown) in regions.into_iter().zip(&mut self.regions) {
            patch::children(&element(id), shown, &nodes);
            *shown = nodes;
        }
        for (id, label) in self.app.labels() {
            patch::keep_attribute(&element(id), "aria-label", &label);
        }
        if let Some(root) = document().document_element() {
            patch::keep_attribute(&root, "lang", language());
            for (class, on) in [("paused", self.app.paused), ("started", self.app.started)] {
                let _ = root.class_list().toggle_with_force(class, on);
            }
        }
    }

    pub fn write_address(&mut self) {
        if std::mem::take(&mut self.app.stale.address) {
            address::write(&self.app.address.fragment());
        }
    }

    /// Saves at once, for the page may be about to go.
    pub fn put_away(&mut self) {
        self.app.save();
        self.write_address();
    }

    /// Plays the sounds and hands over the downloads. The rest is for the page's interface.
    pub fn carry_out_events(&mut self) -> Vec<(u32, Event)> {
        let audio = &mut self.audio;
        (self.app.outbox.drain(..))
            .filter(|(_, event)| {
                match event {
                    Event::Sound(sound) => audio.play(sound),
                    Event::Download {
                        name,
                        media_type,
                        text,
                    } => files::download_text(name, media_type, text),
                    _ => return true,
                }
                false
            })
            .collect()
    }
}
