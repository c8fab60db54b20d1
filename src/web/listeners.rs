//! The listeners of `window.tiltyard.on`.

use super::dom::{call, callback, object, window};
use crate::app::protocol::News;
use crate::ui::Error;
use crate::ui::given::Given;
use js_sys::Function;
use std::cell::RefCell;
use wasm_bindgen::JsValue;

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Tick,
    Impact,
    Parked,
    Failed,
}

const TOPICS: [(&str, Topic); 4] = [
    ("tick", Topic::Tick),
    ("impact", Topic::Impact),
    ("parked", Topic::Parked),
    ("failed", Topic::Failed),
];

thread_local! {
    static LISTENERS: RefCell<Vec<(Topic, Function)>> = const { RefCell::new(Vec::new()) };
}

/// Gives the function that unsubscribes.
pub fn subscribe(name: &Given, listener: Result<Function, Error>) -> Result<Function, Error> {
    // Binding makes a function of its own, so that one listener can be added and removed twice.
    let entry = (
        name.choice("name", TOPICS)?,
        listener?.bind0(&JsValue::UNDEFINED),
    );
    LISTENERS.with_borrow_mut(|listeners| listeners.push(entry.clone()));
    Ok(callback(Box::new(move |_| {
        LISTENERS.with_borrow_mut(|listeners| listeners.retain(|other| *other != entry));
    })))
}

pub fn announce(tick: u32, news: News) {
    for (topic, listener) in LISTENERS.with_borrow(Vec::clone) {
        let tick = ("tick", tick.into());
        let detail = match (topic, news) {
            (Topic::Tick, News::Tick) => object([tick]),
            (Topic::Impact, News::Impact { position, speed }) => object([
                tick,
                ("x", position.x.into()),
                ("y", position.y.into()),
                ("speed", speed.into()),
            ]),
            (Topic::Parked, News::Parked { score }) => object([tick, ("score", score.into())]),
            (Topic::Failed, News::Failed { reason }) => object([tick, ("reason", reason.into())]),
            _ => continue,
        };
        if let Err(error) = listener.call1(&JsValue::UNDEFINED, &detail) {
            call(&window(), "reportError", &error);
        }
    }
}
