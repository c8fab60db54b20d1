//! The page's buttons and fields, and the start screen.

use super::dom::{
    call, document, element, is_framed, listen, property, release_focus, when_settled, window,
};
use super::{api, files, page, sensors};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event};

thread_local! {
    static USED_POINTER_LAST: Cell<bool> = const { Cell::new(false) };
}

pub fn install() {
    listen(&document(), "pointerdown keydown", |event: Event| {
        USED_POINTER_LAST.set(event.type_() == "pointerdown")
    });
    listen(&document(), "click input change", |event: Event| {
        let target = event
            .target()
            .and_then(|target| target.dyn_into::<Element>().ok());
        if let Some(control) = target.and_then(|target| target.closest("[data-action]").ok()?) {
            use_control(&control, &event.type_());
        }
    });
    let button = element("start");
    listen(&button, "click", |_: Event| start());
    let _ = button.remove_attribute("disabled");
    // Taking the focus would scroll a host page to the frame.
    if page::with(|page| page.app.embedded) == Some(false) && !is_framed() {
        let _ = button.focus();
    }
}

/// Sound and the motion sensor may only be asked for inside the gesture itself.
pub fn start() {
    page::with(|page| {
        page.audio.unlock();
        page.app.act("app.start", "");
    });
    sensors::ask_permission();
    element("start-screen").set_hidden(true);
    let _ = element("app").remove_attribute("inert");
    let _ = window().focus();
}

fn use_control(control: &Element, event: &str) {
    let kind = property(control, "type").as_string().unwrap_or_default();
    let is_field = matches!(
        control.local_name().as_str(),
        "input" | "select" | "textarea"
    );
    let acts_on = match kind.as_str() {
        "range" if !control.has_attribute("data-on-release") => "input",
        _ if is_field => "change",
        _ => "click",
    };
    if event == acts_on {
        let value = match kind.as_str() {
            "checkbox" => u8::from(property(control, "checked").is_truthy()).to_string(),
            _ if is_field => property(control, "value").as_string().unwrap_or_default(),
            _ => control.get_attribute("value").unwrap_or_default(),
        };
        act(
            &control.get_attribute("data-action").unwrap_or_default(),
            &value,
        );
    }
    if event == "change" && kind == "text" {
        // Shows the value that was taken, which is the old one after a refusal.
        let _ = js_sys::Reflect::set(control, &"value".into(), &property(control, "defaultValue"));
    }
    let finished = event == if is_field { "change" } else { "click" };
    if finished
        && USED_POINTER_LAST.get()
        && kind != "text"
        && document().active_element().as_ref() == Some(control)
    {
        release_focus();
    }
}

fn act(action: &str, value: &str) {
    match action {
        "app.pick-file" => element("file").click(),
        "app.png" => files::download_picture(),
        "app.copy" => copy(value),
        "app.full-screen" => toggle_full_screen(),
        _ => {
            page::with(|page| {
                page.app.act(action, value);
                page.lay_out();
                page.write_address();
            });
            api::announce(0);
        }
    }
}

fn copy(field_id: &str) {
    let field = element(field_id);
    let writing = call(
        &property(&window().navigator(), "clipboard"),
        "writeText",
        &property(&field, "value"),
    );
    let could_try = writing.is_some();
    when_settled(&writing.unwrap_or_default(), move |outcome| {
        let copied = could_try && outcome.is_ok();
        if !copied {
            call(&field, "select", &JsValue::UNDEFINED);
        }
        page::with(|page| {
            page.app.notices.tell(tr!(if copied {
                "share.copied"
            } else {
                "share.copy-failed"
            }));
            page.app.refresh();
        });
    });
}

fn toggle_full_screen() {
    let change = match document().fullscreen_element() {
        Some(_) => call(&document(), "exitFullscreen", &JsValue::UNDEFINED),
        None => call(
            &property(&document(), "documentElement"),
            "requestFullscreen",
            &JsValue::UNDEFINED,
        ),
    };
    when_settled(&change.unwrap_or_default(), drop);
}
