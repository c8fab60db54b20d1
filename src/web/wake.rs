//! Keeps the screen on during tilt play, when nobody touches it.

use super::dom::{call, property, when_settled, window};
use wasm_bindgen::JsValue;

#[derive(Default)]
pub struct Wake {
    /// The promise of the lock, while one is wanted.
    request: Option<JsValue>,
}

impl Wake {
    pub fn keep(&mut self, awake: bool) {
        if awake && self.request.is_none() {
            let request = call(
                &property(&window().navigator(), "wakeLock"),
                "request",
                &"screen".into(),
            )
            .unwrap_or_default();
            // A refusal only lets the screen dim.
            when_settled(&request, drop);
            self.request = Some(request);
        } else if let Some(request) = self.request.take_if(|_| !awake) {
            when_settled(&request, |lock| {
                drop(call(
                    &lock.unwrap_or_default(),
                    "release",
                    &JsValue::UNDEFINED,
                ))
            });
        }
    }
}
