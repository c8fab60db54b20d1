//! The page's interface by `postMessage`, for the window that embeds it and no other.

use super::api::{CALLS, to_js, typed, wrong_type};
use super::dom::{listen, property, when_settled, window};
use super::page;
use crate::lab::setup::choose;
use js_sys::{Array, Function, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

pub fn install(api: Object) {
    let Ok(Some(parent)) = window().parent() else {
        return;
    };
    if parent == window() || page::with(|page| page.app.embedded) != Some(true) {
        return;
    }
    listen(&window(), "message", move |event: MessageEvent| {
        let request = event.data();
        let is_request =
            property(&request, "tiltyard") == 1 && !property(&request, "call").is_undefined();
        if !Object::is(&property(&event, "source"), &parent) || !is_request {
            return;
        }
        let parent = parent.clone();
        let reply = move |outcome: Result<JsValue, JsValue>| {
            let answer = to_js(&object! { "tiltyard": 1 });
            let (field, value) = match outcome {
                Ok(result) => ("result", result),
                Err(error) => ("error", property(&error, "message")),
            };
            let _ = Reflect::set(&answer, &"id".into(), &property(&event.data(), "id"));
            let _ = Reflect::set(&answer, &field.into(), &value);
            // A page opened from a file has no origin to name.
            let origin = event.origin();
            let _ = parent.post_message(
                &answer,
                if origin == "null" || origin == "file://" {
                    "*"
                } else {
                    &origin
                },
            );
        };
        match carry_out(&api, &request) {
            Ok(result) => when_settled(&result, reply),
            Err(error) => reply(Err(error)),
        }
    });
}

fn carry_out(api: &Object, request: &JsValue) -> Result<JsValue, JsValue> {
    // A listener can't cross to another window.
    let calls: Vec<&str> = CALLS
        .into_iter()
        .filter(|name| *name != "on")
        .chain(["version"])
        .collect();
    let name = calls[choose("call", &typed(&property(request, "call")), &calls)
        .map_err(|cause| JsError::new(&cause))?];
    let arguments = match property(request, "args") {
        absent if absent.is_undefined() => Array::new(),
        given => given
            .dyn_into()
            .map_err(|_| JsError::new(&wrong_type("args", "type.list")))?,
    };
    match property(api, name).dyn_into::<Function>() {
        Ok(function) => function.apply(api, &arguments),
        Err(constant) => Ok(constant),
    }
}
