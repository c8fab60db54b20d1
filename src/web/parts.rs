//! The heavy parts in `parts/`, which www/parts.js loads when they are first used.

use super::dom::when_settled;
use crate::ui::Error;
use js_sys::Function;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = tiltyardParts)]
extern "C" {
    #[wasm_bindgen(js_name = load)]
    fn load_module(name: &str) -> JsValue;
    #[wasm_bindgen(js_name = run)]
    fn run_in_worker(name: &str, method: &str, input: &JsValue, tell: &JsValue) -> Function;
}

fn unloaded() -> Error {
    error!("error.part-unloaded")
}

/// Hands over the part's exports, to be called in this thread. After a failure, the next call tries again.
pub fn load(name: &str, then: impl Fn(Result<JsValue, Error>) + 'static) {
    when_settled(&load_module(name), move |module| {
        then(module.map_err(|_| unloaded()));
    });
}

/// What a job reports: progress any number of times, and then one of the others.
pub enum Report {
    Progress(JsValue),
    Done(JsValue),
    /// What the export threw. A panic or a lack of memory comes as text.
    Failed(JsValue),
    Unloaded(Error),
}

/// A call of a part's export in a worker of its own.
pub struct Job {
    stop: Function,
}

impl Job {
    /// The export is called with `input` and a function that reports progress.
    pub fn start(
        name: &str,
        method: &str,
        input: &JsValue,
        tell: impl Fn(Report) + 'static,
    ) -> Self {
        let tell = Closure::<dyn Fn(String, JsValue)>::new(move |kind: String, value| {
            tell(match kind.as_str() {
                "progress" => Report::Progress(value),
                "done" => Report::Done(value),
                "failed" => Report::Failed(value),
                _ => Report::Unloaded(unloaded()),
            });
        });
        let stop = run_in_worker(name, method, input, &tell.into_js_value());
        Self { stop }
    }

    /// Ends the worker at once. Nothing more is reported.
    pub fn cancel(&self) {
        let _ = self.stop.call0(&JsValue::UNDEFINED);
    }
}
