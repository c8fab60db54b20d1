//! Fingers, pens, the mouse and its wheel on the canvas.

use super::dom::{document, element, listen, property, release_focus, window};
use super::page::{self, Page};
use crate::app::protocol::{self, Request};
use glam::DVec2;
use tiltyard_geometry::math::exp;
use wasm_bindgen::JsValue;
use web_sys::{Event, PointerEvent, WheelEvent};

/// web-sys rounds `clientX` to a whole number.
fn position(event: &JsValue) -> DVec2 {
    let coordinate = |name| property(event, name).as_f64().unwrap_or_default();
    let corner = page::with(|page| page.canvas.bounds().min).unwrap_or_default();
    DVec2::new(coordinate("clientX"), coordinate("clientY")) - corner
}

fn send(event: &PointerEvent, what: protocol::PointerEvent) {
    page::send(Request::Pointer(event.pointer_id(), what));
}

pub fn install() {
    use protocol::PointerEvent::{Cancel, Down, Leave, Move, Up};
    let canvas = element("canvas");
    listen(&document(), "pointerdown", |event: PointerEvent| {
        if event.pointer_type() == "touch" {
            page::send(Request::Touched);
        }
    });
    listen(&canvas, "pointerdown", |event: PointerEvent| {
        // An embedded page gets keys only once it has the focus.
        let _ = window().focus();
        release_focus();
        if event.button() == 0 {
            let _ = element("canvas").set_pointer_capture(event.pointer_id());
            send(&event, Down(position(&event)));
        }
    });
    listen(&canvas, "pointermove", |event: PointerEvent| {
        let hovers = event.pointer_type() != "touch" && event.buttons() == 0;
        send(
            &event,
            Move {
                at: position(&event),
                hovers,
            },
        );
    });
    listen(&canvas, "pointerup", |event| {
        send(&event, Up(position(&event)))
    });
    listen(&canvas, "pointercancel lostpointercapture", |event| {
        send(&event, Cancel)
    });
    listen(&canvas, "pointerleave", |event| send(&event, Leave));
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
        if page::send(Request::Wheel {
            at: position(&event),
            factor,
        }) {
            event.prevent_default();
        }
    });
    listen(&document(), "touchend click", |_: Event| {
        page::with(Page::retry_refused);
    });
}
