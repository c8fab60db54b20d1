//! Keeps the screen on during tilt play, when nobody touches it.

use super::dom::{call, property, seconds, when_settled, window};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsValue;

/// A refusal may pass without a gesture, as when the battery saver ends.
const SECONDS_BETWEEN_TRIES: f64 = 10.0;

#[derive(Default)]
pub struct Wake {
    /// While a lock is wanted.
    request: Option<Request>,
}

struct Request {
    promise: JsValue,
    answer: Rc<RefCell<Option<Result<JsValue, JsValue>>>>,
    made_at: f64,
}

impl Request {
    fn new() -> Self {
        let locks = property(&window().navigator(), "wakeLock");
        let promise = call(&locks, "request", &"screen".into()).unwrap_or_default();
        let answer = Rc::new(RefCell::new(None));
        let slot = answer.clone();
        when_settled(&promise, move |it| drop(slot.replace(Some(it))));
        Self {
            promise,
            answer,
            made_at: seconds(),
        }
    }

    /// Whether the lock was refused, or has been taken back.
    fn has_failed(&self) -> bool {
        match &*self.answer.borrow() {
            Some(Ok(lock)) => lock.is_object() && property(lock, "released").is_truthy(),
            answer => answer.is_some(),
        }
    }
}

impl Wake {
    pub fn keep(&mut self, awake: bool) {
        if awake {
            (self.request)
                .take_if(|it| seconds() > it.made_at + SECONDS_BETWEEN_TRIES && it.has_failed());
            self.request.get_or_insert_with(Request::new);
        } else if let Some(request) = self.request.take() {
            when_settled(&request.promise, |lock| {
                call(&lock.unwrap_or_default(), "release", &JsValue::UNDEFINED);
            });
        }
    }

    /// WebKit grants a first lock only soon after a gesture.
    pub fn retry(&mut self) {
        if let Some(request) = self.request.as_mut().filter(|it| it.has_failed()) {
            *request = Request::new();
        }
    }
}
