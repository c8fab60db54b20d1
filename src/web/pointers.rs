//! Fingers, pens, the mouse and its wheel on the canvas.

use super::dom::{document, element, listen, property, release_focus, window};
use super::page::{self, Page};
use crate::frame::input::Phase;
use glam::DVec2;
use tiltyard_geometry::math::exp;
use wasm_bindgen::JsValue;
use web_sys::{Event, PointerEvent, WheelEvent};

/// web-sys rounds `clientX` to a whole number.
fn position(page: &Page, event: &JsValue) -> DVec2 {
    let coordinate = |name| property(event, name).as_f64().unwrap_or_default();
    DVec2::new(coordinate("clientX"), coordinate("clientY")) - page.canvas.bounds().min
}

pub fn install() {
    let canvas = element("canvas");
    listen(&document(), "pointerdown", |event: PointerEvent| {
        page::with(|page| {
            let touch = event.pointer_type() == "touch";
            if touch && !std::mem::replace(&mut page.app.device.touch, true) {
                page.app.refresh();
            }
        });
    });
    listen(&canvas, "pointerdown", |event: PointerEvent| {
        // An embedded page gets keys only once it has the focus.
        let _ = window().focus();
        release_focus();
        if event.button() == 0 {
            let _ = element("canvas").set_pointer_capture(event.pointer_id());
            page::with(|page| {
                page.app
                    .hands
                    .press(event.pointer_id(), position(page, &event))
            });
        }
    });
    listen(&canvas, "pointermove", |event: PointerEvent| {
        page::with(|page| {
            let hovers = event.pointer_type() != "touch" && event.buttons() == 0;
            if hovers {
                page.app.hands.end(event.pointer_id(), Phase::Cancelled);
            }
            let spread = page
                .app
                .hands
                .move_to(event.pointer_id(), position(page, &event), hovers);
            if spread != 1.0 && page.app.is_driving() {
                page.app.zoom_by(None, spread);
            }
        });
    });
    listen(&canvas, "pointerup", |event: PointerEvent| {
        page::with(|page| {
            page.app
                .hands
                .move_to(event.pointer_id(), position(page, &event), false);
            page.app.hands.end(event.pointer_id(), Phase::Released);
        });
    });
    listen(
        &canvas,
        "pointercancel lostpointercapture",
        |event: PointerEvent| {
            page::with(|page| page.app.hands.end(event.pointer_id(), Phase::Cancelled));
        },
    );
    listen(&canvas, "pointerleave", |_: Event| {
        page::with(|page| page.app.hands.leave());
    });
    // The browser's own gestures, and the focus ring that a click would bring.
    listen(
        &canvas,
        "touchstart touchmove mousedown contextmenu",
        |event: Event| {
            if event.cancelable() {
                event.prevent_default();
            }
        },
    );
    listen(&canvas, "wheel", |event: WheelEvent| {
        let pixels = event.delta_y() * if event.delta_mode() == 0 { 1.0 } else { 30.0 };
        // A trackpad's pinch comes as small turns with Control.
        let factor =
            exp(-pixels.clamp(-200.0, 200.0) * if event.ctrl_key() { 0.01 } else { 0.0015 });
        if page::with(|page| page.app.zoom_by(Some(position(page, &event)), factor)) == Some(true) {
            event.prevent_default();
        }
    });
    listen(&document(), "touchend click", |_: Event| {
        page::with(|page| page.audio.retry());
    });
}
