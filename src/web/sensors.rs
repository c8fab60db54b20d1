//! The motion sensor, and leave to use it.

use super::dom::{call, listen, property, when_settled, window};
use super::page;
use crate::app::protocol::Request;
use glam::DVec3;
use wasm_bindgen::prelude::*;

thread_local! {
    static APPLE: bool = is_apple_touch_device();
}

pub fn install() {
    let negated = APPLE.with(|it| *it);
    listen(&window(), "devicemotion", move |event: JsValue| {
        let reading = property(&event, "accelerationIncludingGravity");
        // A desktop sends one event with no values.
        let (Some(x), Some(y)) = (
            property(&reading, "x").as_f64(),
            property(&reading, "y").as_f64(),
        ) else {
            return;
        };
        page::send(Request::Motion {
            reading: DVec3::new(x, y, property(&reading, "z").as_f64().unwrap_or(0.0)),
            screen_degrees: screen_degrees(),
            is_negated: negated,
        });
    });
}

/// An iPad calls itself a Mac, but no Mac has a touch screen.
fn is_apple_touch_device() -> bool {
    let navigator = window().navigator();
    let agent = navigator.user_agent().unwrap_or_default();
    ["iPhone", "iPad", "iPod"]
        .iter()
        .any(|name| agent.contains(name))
        || agent.contains("Macintosh") && navigator.max_touch_points() > 0
}

/// An iPad's `screen.orientation.angle` is 90 in portrait, though its sensor's axes are not turned.
pub fn screen_degrees() -> f64 {
    let standard = property(
        &property(&property(&window(), "screen"), "orientation"),
        "angle",
    )
    .as_f64();
    let legacy = property(&window(), "orientation").as_f64();
    if APPLE.with(|it| *it) {
        legacy.or(standard)
    } else {
        standard.or(legacy)
    }
    .unwrap_or(0.0)
}

/// Must be called inside a click.
pub fn ask_permission() {
    if !window().is_secure_context() {
        page::send(Request::NoTilt(msg!("tilt.insecure")));
        return;
    }
    if let Some(answer) = call(
        &property(&window(), "DeviceMotionEvent"),
        "requestPermission",
        &JsValue::UNDEFINED,
    ) {
        when_settled(&answer, |answer| {
            if !answer.is_ok_and(|state| state == "granted") {
                // WebKit has no setting for it, and remembers a refusal until the browser is quit.
                page::send(Request::NoTilt(match is_apple_touch_device() {
                    true => msg!("tilt.refused-ios"),
                    false => msg!("tilt.refused"),
                }));
            }
        });
    }
}
