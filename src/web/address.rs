//! The page's address. A reload may choose its address before the page has written its last one, so
//! that one is handed over through the tab's own storage.

use super::dom::{listen, property, window};
use super::page::{self, Page};
use wasm_bindgen::JsValue;

const LAST_WORD: &str = "tiltyard.address";
/// The `performance.navigation.type` of a reload.
const RELOAD: f64 = 1.0;

pub fn read() -> String {
    window().location().hash().unwrap_or_default()
}

pub fn write(fragment: &str) {
    if let Ok(history) = window().history() {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(fragment));
    }
}

/// After a reload, takes up the address that the page left with, and sees to the next hand-over.
pub fn keep_across_reloads() {
    let Ok(Some(storage)) = window().session_storage() else {
        return;
    };
    let navigation = property(&property(&window(), "performance"), "navigation");
    if let Ok(Some(last)) = storage.get_item(LAST_WORD)
        && property(&navigation, "type") == RELOAD
    {
        write(&last);
    }
    // Or a reload after a crash would go back to it.
    let _ = storage.remove_item(LAST_WORD);
    listen(&window(), "pagehide", move |_: JsValue| {
        page::with(Page::put_away);
        let _ = storage.set_item(LAST_WORD, &read());
    });
}
