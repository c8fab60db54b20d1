//! The page's address and its entries in the browser's history.
//!
//! Each open layer, such as a panel, has an entry of its own, so that Back closes it. Closing a layer
//! by other means leaves its entry behind, for Back to pass over: going back ourselves would race
//! with a reload.

use super::dom::{listen, object, property, release_focus, window};
use super::page;
use crate::app::protocol::Request;
use crate::document::address::Address;
use crate::document::link::MAX_LINK_CHARS;
use js_sys::Date;
use wasm_bindgen::JsValue;

/// A reload may choose its address before the page has written its last one, so that one is handed
/// over through the tab's own storage.
const LAST_ADDRESS: &str = "tiltyard.address";
/// The `performance.navigation.type` of a reload.
const RELOAD: f64 = 1.0;

pub struct History {
    fragment: String,
    /// Names the entries that belong to one visit of one address.
    visit: f64,
    /// How many layers' entries lie under and at the present one.
    depth: u8,
    /// A frame shares the history and the storage of the page round it, and leaves them alone.
    is_framed: bool,
}

fn state(name: &str) -> JsValue {
    property(
        &window()
            .history()
            .and_then(|it| it.state())
            .unwrap_or_default(),
        name,
    )
}

fn location_hash() -> String {
    window().location().hash().unwrap_or_default()
}

impl History {
    pub fn new(is_framed: bool) -> Self {
        let mut history = Self::of_present_entry(is_framed);
        if !is_framed && let Ok(Some(storage)) = window().session_storage() {
            let navigation = property(&property(&window(), "performance"), "navigation");
            if let Ok(Some(last)) = storage.get_item(LAST_ADDRESS)
                && property(&navigation, "type") == RELOAD
            {
                history.write(last);
            }
            // Or a reload after a crash would go back to it.
            let _ = storage.remove_item(LAST_ADDRESS);
        }
        history
    }

    fn of_present_entry(is_framed: bool) -> Self {
        Self {
            fragment: state("fragment").as_string().unwrap_or_else(location_hash),
            visit: state("visit").as_f64().unwrap_or_else(Date::now),
            depth: state("depth").as_f64().unwrap_or_default() as u8,
            is_framed,
        }
    }

    pub fn address(&self) -> Address {
        Address::parse(&self.fragment)
    }

    pub fn write(&mut self, fragment: String) {
        self.fragment = fragment;
        self.put_entry(web_sys::History::replace_state_with_url);
    }

    pub fn make_room_for(&mut self, layers: u8) {
        while self.depth < layers && !self.is_framed {
            self.put_entry(web_sys::History::replace_state_with_url);
            self.depth += 1;
            self.put_entry(web_sys::History::push_state_with_url);
        }
    }

    fn put_entry(
        &self,
        put: fn(&web_sys::History, &JsValue, &str, Option<&str>) -> Result<(), JsValue>,
    ) {
        // Too long an address is kept in the entry's state, which a reload keeps too.
        let is_long = self.fragment.len() > MAX_LINK_CHARS;
        let state = object([
            ("visit", self.visit.into()),
            ("depth", self.depth.into()),
            ("fragment", is_long.then_some(&*self.fragment).into()),
        ]);
        let url = if is_long { "#" } else { &self.fragment };
        if let Ok(history) = window().history() {
            let _ = put(&history, &state, "", Some(url).filter(|it| !it.is_empty()));
        }
    }

    pub fn hand_over(&self) {
        if !self.is_framed
            && let Ok(Some(storage)) = window().session_storage()
        {
            let _ = storage.set_item(LAST_ADDRESS, &self.fragment);
        }
    }

    /// The browser has moved to another entry, while so many layers are open.
    fn moved(&mut self, layers: u8) -> Option<Request> {
        let now = Self::of_present_entry(self.is_framed);
        if state("visit") != self.visit {
            let is_new = now.fragment != self.fragment;
            *self = now;
            return is_new.then(|| Request::Visit(self.address()));
        }
        let went_back = now.depth < std::mem::replace(&mut self.depth, now.depth);
        // An earlier entry of this visit has the address of that time.
        self.put_entry(web_sys::History::replace_state_with_url);
        if went_back && layers == 0 {
            let _ = window().history().and_then(|history| history.back());
        }
        (went_back && layers > 0).then_some(Request::Back)
    }
}

pub fn install() {
    // This fires for a new fragment too.
    listen(&window(), "popstate", |_: JsValue| {
        let request = page::with(|page| page.history.moved(page.status.layers)).flatten();
        if let Some(request) = request {
            release_focus();
            page::send(request);
        }
    });
}
