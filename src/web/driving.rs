//! The touch wheel and pedals in `#driving`, and the gamepad.

use super::dom::{document, element, listen, property, release_focus, window};
use super::{page, patch};
use crate::frame::input::Drive;
use crate::frame::markup::Node;
use crate::frame::text::language;
use crate::lab::app::App;
use crate::lab::cockpit::{self, Cockpit, Control};
use glam::DVec2;
use js_sys::Reflect;
use tiltyard_geometry::Bounds;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, PointerEvent};

fn number(object: &JsValue, name: &str) -> f64 {
    let value = property(object, name).as_f64();
    value.filter(|it| it.is_finite()).unwrap_or_default()
}

/// The control that an event is for, and where on it: from −1 to 1, y up.
fn touched(event: &PointerEvent) -> Option<(Control, Element, DVec2)> {
    let target: Element = event.target()?.unchecked_into();
    let control = Control::ALL.into_iter().find(|it| it.id() == target.id())?;
    let frame = target.get_bounding_client_rect();
    let across = (number(event, "clientX") - frame.left()) / frame.width();
    let down = (number(event, "clientY") - frame.top()) / frame.height();
    let at = DVec2::new(2.0 * across - 1.0, 1.0 - 2.0 * down);
    at.is_finite().then_some((control, target, at))
}

pub fn install() {
    let root = element("driving");
    listen(&root, "pointerdown", |event: PointerEvent| {
        let Some((control, target, at)) = touched(&event).filter(|_| event.button() == 0) else {
            return;
        };
        release_focus();
        let _ = target.set_pointer_capture(event.pointer_id());
        page::with(|page| {
            let steering = page.app.lab.scene().steering().unwrap_or_default();
            page.driving
                .cockpit
                .press(control, event.pointer_id(), at, steering);
        });
    });
    listen(&root, "pointermove", |event: PointerEvent| {
        if let Some((control, _, at)) = touched(&event) {
            page::with(|page| {
                page.driving
                    .cockpit
                    .move_to(control, event.pointer_id(), at)
            });
        }
    });
    listen(
        &document(),
        "pointerup pointercancel lostpointercapture",
        |event: PointerEvent| {
            page::with(|page| page.driving.cockpit.release(event.pointer_id()));
        },
    );
    // A long press would otherwise select the label or open a menu.
    listen(&root, "touchstart touchmove contextmenu", |event: Event| {
        if event.cancelable() {
            event.prevent_default();
        }
    });
}

#[derive(Default)]
pub struct Driving {
    cockpit: Cockpit,
    shown: Vec<Node>,
    /// All that `shown` was made from.
    shown_for: Option<(Cockpit, f64, &'static str)>,
    wheel_size: f64,
}

/// The car's steering, while there is a car for fingers to drive.
fn touch_steering(app: &App) -> Option<f64> {
    let wanted = app.is_driving() && app.device.touch;
    app.lab.scene().steering().filter(|_| wanted)
}

impl Driving {
    /// Each frame, and before `tiltyard.step`: sets `app.hands.drive`.
    pub fn poll(&mut self, app: &mut App) {
        let steering = touch_steering(app);
        if steering.is_none() {
            self.let_go();
        }
        let pad = || app.is_driving().then(gamepad).flatten();
        app.hands.drive = self.cockpit.drive().or_else(pad);
        let state = steering.map(|steering| (self.cockpit, steering, language()));
        if std::mem::replace(&mut self.shown_for, state) != state {
            let markup = steering
                .map(|it| self.cockpit.markup(it))
                .unwrap_or_default();
            patch::children(&element("driving"), &self.shown, &markup);
            self.shown = markup;
        }
    }

    /// The part of a canvas of this size that the controls leave clear.
    pub fn clear_part(&mut self, app: &App, size: DVec2) -> Bounds {
        if !app.is_driving() {
            return Bounds::new(DVec2::ZERO, size);
        }
        let wheel_size = cockpit::wheel_size(size);
        if std::mem::replace(&mut self.wheel_size, wheel_size) != wheel_size {
            let _ = element("stage")
                .style()
                .set_property("--wheel", &format!("{wheel_size}px"));
        }
        let chips = element("overlay").first_element_child();
        let readouts = chips.map_or(0, |row| row.client_height());
        cockpit::clear_part(size, readouts.into(), touch_steering(app).is_some())
    }

    pub fn let_go(&mut self) {
        self.cockpit = Cockpit::default();
    }
}

/// The first pad that is in use. A frame that may not read gamepads has none.
fn gamepad() -> Option<Drive> {
    let item = |list: &JsValue, index: u32| Reflect::get_u32(list, index).unwrap_or_default();
    let pads = window().navigator().get_gamepads().ok()?;
    pads.iter().filter(JsValue::is_object).find_map(|pad| {
        let buttons = property(&pad, "buttons");
        let button = |index| {
            Some(item(&buttons, index))
                .filter(JsValue::is_object)
                .map_or(0.0, |it| number(&it, "value"))
        };
        cockpit::gamepad_drive(number(&property(&pad, "axes"), "0"), &button)
    })
}
