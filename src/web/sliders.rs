//! Fingers on sliders. A browser moves the knob as soon as a finger lands, though it may have come
//! to scroll, so a slider waits until the finger has gone sideways or has tapped.

use super::controls;
use super::dom::{document, listen, property};
use glam::DVec2;
use js_sys::Reflect;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, PointerEvent};

/// Pixels that a finger must move to show which way it is going.
const SLOP: f64 = 8.0;

/// A finger that has not gone sideways.
struct Touch {
    slider: Element,
    pointer: i32,
    start: DVec2,
    /// The slider's value before the finger came, and the one under the finger.
    before: JsValue,
    pointed: Option<JsValue>,
    scrolls: bool,
    is_lifted: bool,
}

thread_local! {
    static TOUCH: RefCell<Option<Touch>> = const { RefCell::new(None) };
}

fn position(event: &PointerEvent) -> DVec2 {
    DVec2::new(event.client_x().into(), event.client_y().into())
}

fn set_value(slider: &Element, value: &JsValue) {
    let _ = Reflect::set(slider, &"value".into(), value);
}

pub fn install() {
    listen(&document(), "pointerdown", |event: PointerEvent| {
        let target = property(&event, "target");
        let is_touch = event.pointer_type() != "mouse" && property(&target, "type") == "range";
        let touch = is_touch.then(|| Touch {
            before: property(&target, "value"),
            slider: target.unchecked_into(),
            pointer: event.pointer_id(),
            start: position(&event),
            pointed: None,
            scrolls: false,
            is_lifted: false,
        });
        // A second finger elsewhere does not free the first one's slider.
        if is_touch || event.is_primary() {
            TOUCH.set(touch);
        }
    });
    listen(
        &document(),
        "pointermove pointerup pointercancel",
        |event: PointerEvent| follow(&event),
    );
    listen(&document(), "touchend touchcancel keydown", |_: Event| {
        TOUCH.with_borrow_mut(|touch| touch.iter_mut().for_each(|it| it.is_lifted = true));
    });
}

fn follow(event: &PointerEvent) {
    let ended = TOUCH.with_borrow_mut(|touch| {
        touch.take_if(|touch| {
            if touch.pointer != event.pointer_id() {
                return false;
            }
            let moved = (position(event) - touch.start).abs();
            touch.scrolls |= event.type_() == "pointercancel" || moved.y > moved.x.max(SLOP);
            !touch.scrolls && (moved.x > SLOP || event.type_() == "pointerup")
        })
    });
    if let Some(Touch {
        slider,
        pointed: Some(value),
        ..
    }) = ended
    {
        set_value(&slider, &value);
        if event.type_() == "pointerup" || !slider.has_attribute("data-on-release") {
            controls::act(&slider);
        }
    }
}

/// Whether this event comes from a finger that may be scrolling. If so, the knob is put back.
pub fn holds_back(control: &Element, event: &Event) -> bool {
    TOUCH.with_borrow_mut(|touch| {
        // A lifted finger may yet send a change, but new input is a key's or a screen reader's.
        touch.take_if(|it| it.is_lifted && event.type_() == "input");
        let Some(touch) = touch.as_mut().filter(|it| it.slider == *control) else {
            return false;
        };
        if event.type_() == "input" {
            touch.pointed = Some(property(control, "value"));
        }
        set_value(control, &touch.before);
        true
    })
}
