//! Keeps the pictures of plans in IndexedDB, and hands them to the canvas. www/images.js does both.

use super::dom::when_settled;
use super::page;
use super::values::array;
use crate::app::protocol::{ImageReport, ImageTask, Request};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = tiltyardImages)]
extern "C" {
    fn store(id: String, url: &str) -> JsValue;
    fn load(id: String) -> JsValue;
    fn count() -> JsValue;
    fn sweep(used: JsValue) -> JsValue;
    fn decode(url: &str) -> JsValue;
    fn soon(promise: &JsValue) -> JsValue;
}

thread_local! {
    /// The promise of the latest load.
    static LOADING: RefCell<Option<JsValue>> = const { RefCell::new(None) };
    /// The image that the canvas is to have, of several that may be decoding.
    static WANTED: RefCell<u64> = const { RefCell::new(0) };
}

fn tell(report: ImageReport) {
    page::send(Request::Image(report));
}

/// Calls `ready` once the picture of the scene that the page opened with is there to be saved.
pub fn install(is_embedded: bool, ready: impl Fn() + 'static) {
    match LOADING.take() {
        Some(loading) => when_settled(&soon(&loading), move |_| ready()),
        None => ready(),
    }
    if !is_embedded {
        when_settled(&count(), |count| {
            if count.is_ok_and(|it| it.is_truthy()) {
                tell(ImageReport::SomeStored);
            }
        });
    }
}

pub fn carry_out(task: ImageTask) {
    match task {
        ImageTask::Store(image) => when_settled(&store(image.id.into(), &image.url), |outcome| {
            if outcome.is_err() {
                tell(ImageReport::Unstored);
            }
        }),
        ImageTask::Load(id) => {
            let loading = load(id.into());
            when_settled(&loading, move |url| {
                tell(ImageReport::Loaded(
                    id,
                    url.ok().and_then(|it| it.as_string()),
                ));
            });
            LOADING.set(Some(loading));
        }
        ImageTask::Show(image) => {
            let id = image.id.0;
            WANTED.set(id);
            when_settled(&decode(&image.url), move |bitmap| match bitmap {
                _ if WANTED.with_borrow(|it| *it != id) => {}
                Ok(bitmap) => drop(page::with(|page| {
                    page.show_image(id, bitmap.unchecked_into())
                })),
                Err(_) => drop(page::send(Request::Notify(msg!("import.error.picture")))),
            });
        }
        ImageTask::Sweep(used) => {
            let ids = used.into_iter().map(|id| String::from(id).into());
            when_settled(&sweep(array(ids)), drop);
        }
    }
}
