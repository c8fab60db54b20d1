//! The keyboard.

use super::dom::{element, listen, property, release_focus, window};
use super::{controls, page};
use web_sys::KeyboardEvent;

pub fn install() {
    listen(&window(), "keydown", |event: KeyboardEvent| {
        if key_down(&event) {
            event.prevent_default();
        }
    });
    listen(&window(), "keyup", |event: KeyboardEvent| {
        page::with(|page| page.app.hands.key_up(&code_of(&event)));
    });
}

/// Android may leave `code` empty.
fn code_of(event: &KeyboardEvent) -> String {
    let text = |name| property(event, name).as_string().unwrap_or_default();
    match (text("code"), text("key")) {
        (code, _) if !code.is_empty() => code,
        (_, key) if key == " " => "Space".to_owned(),
        (_, key) if key == "Shift" => "ShiftLeft".to_owned(),
        (_, key) if key.len() == 1 => format!("Key{}", key.to_ascii_uppercase()),
        (_, key) => key,
    }
}

/// Whether the focused control has its own use for this key.
fn belongs_to_control(event: &KeyboardEvent, code: &str) -> bool {
    let target = property(event, "target");
    let text = |name| property(&target, name).as_string().unwrap_or_default();
    match (text("localName").as_str(), text("type").as_str()) {
        ("input", "range") | ("div", _) => code.starts_with("Arrow"),
        ("button" | "summary" | "a", _) | ("input", "checkbox" | "radio") => {
            matches!(code, "Space" | "Enter" | "NumpadEnter")
        }
        ("input" | "select" | "textarea", _) => true,
        _ => false,
    }
}

fn is_scene_key(code: &str) -> bool {
    code.starts_with("Arrow")
        || code.starts_with("Bracket")
        || matches!(code, "KeyW" | "KeyA" | "KeyS" | "KeyD" | "KeyN" | "KeyH")
}

/// Says whether the app used the key.
fn key_down(event: &KeyboardEvent) -> bool {
    let code = code_of(event);
    let with_control = event.ctrl_key() || event.meta_key();
    if belongs_to_control(event, &code) || event.alt_key() {
        if code == "Escape" {
            release_focus();
        }
        return false;
    }
    if page::with(|page| page.app.started) == Some(false) {
        let starts = !with_control
            && ["Key", "Digit", "Arrow", "Space", "Enter"]
                .iter()
                .any(|kind| code.starts_with(kind));
        if starts {
            controls::start();
        }
        return starts;
    }
    let used = page::with(|page| {
        page.audio.retry();
        let app = &mut page.app;
        app.stale.markup |= std::mem::take(&mut app.device.touch);
        let editing = app.editor().is_some();
        if with_control {
            // Undo is by the letter printed on the key, where the layout has Latin letters.
            let letter = event.key().to_ascii_uppercase();
            let code = if letter.len() == 1 {
                format!("Key{letter}")
            } else {
                code
            };
            let used = editing && app.hands.key_down(&code, true, true);
            app.hands.shift_is(event.shift_key());
            return used;
        }
        let code = if event.key() == "?" { "Slash" } else { &code };
        let repeats = matches!(
            code,
            "Period" | "Comma" | "Equal" | "Minus" | "NumpadAdd" | "NumpadSubtract"
        );
        let used = (repeats || !event.repeat()) && app.shortcut(code)
            || app.hands.key_down(code, false, editing || !event.repeat());
        app.hands.shift_is(event.shift_key());
        used
    });
    // After a key that works on the scene, Enter and Space should too, not press a button again.
    if used == Some(true)
        && property(&property(event, "target"), "localName") == "button"
        && is_scene_key(&code_of(event))
    {
        let _ = element("canvas").focus();
    }
    used == Some(true)
}
