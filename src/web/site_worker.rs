//! Both ends of the site check's worker, www/site-worker.js, which runs this same wasm.

use super::dom::{element, listen, object, property};
use crate::site::{self, Solver};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = web_sys::EventTarget)]
    type Worker;
    #[wasm_bindgen(constructor, catch)]
    fn new(address: &str, options: &JsValue) -> Result<Worker, JsValue>;
    #[wasm_bindgen(method, catch, js_name = postMessage)]
    fn post(this: &Worker, message: &JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn terminate(this: &Worker);
}

/// The page's end.
pub struct SiteWorker {
    worker: Worker,
    inbox: Rc<Inbox>,
}

#[derive(Default)]
struct Inbox {
    reply: RefCell<Option<String>>,
    is_lost: Cell<bool>,
}

impl SiteWorker {
    pub fn start() -> Option<Self> {
        let worker = Worker::new("site-worker.js", &object([("type", "module".into())])).ok()?;
        let inbox = Rc::<Inbox>::default();
        let shared = inbox.clone();
        // Any event without a text is a failure.
        listen(
            &worker,
            "message messageerror error",
            move |event: web_sys::Event| {
                event.prevent_default();
                match property(&event, "data").as_string() {
                    Some(reply) => drop(shared.reply.replace(Some(reply))),
                    None => shared.is_lost.set(true),
                }
            },
        );
        // The compiled module is shared, so the worker neither fetches nor compiles it.
        let program = object([
            ("script", property(&element("app-script"), "href")),
            ("module", wasm_bindgen::module()),
        ]);
        let started = Self { worker, inbox };
        started.worker.post(&program).ok().map(|()| started)
    }
}

impl site::Worker for SiteWorker {
    fn ask(&self, question: &str) {
        let _ = self.worker.post(&question.into());
    }

    fn reply(&self) -> Option<String> {
        self.inbox.reply.take()
    }

    fn is_lost(&self) -> bool {
        self.inbox.is_lost.get()
    }
}

impl Drop for SiteWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// The worker's end.
#[wasm_bindgen]
#[derive(Default)]
pub struct SiteSolver(Solver);

#[wasm_bindgen]
impl SiteSolver {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn ask(&mut self, question: &str) {
        self.0.ask(question);
    }

    pub fn work(&mut self) -> Option<String> {
        self.0.work()
    }

    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(&self) -> bool {
        self.0.is_busy()
    }
}
