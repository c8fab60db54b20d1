//! `window.tiltyard`. www/tiltyard.d.ts has its types.

use super::dom::{call, callback, property, window};
use super::page::{self, Page};
use super::planning;
use crate::frame::event::Event;
use crate::frame::param::Param;
use crate::lab::app::App;
use crate::lab::held_controls;
use crate::lab::setup::{Setup, choose, kind_named, parse_seed};
use js_sys::{Array, Function, JSON, Object, Reflect};
use serde_json::Value;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

pub const CALLS: [&str; 15] = [
    "state",
    "open",
    "reset",
    "drive",
    "on",
    "pause",
    "step",
    "set",
    "toClient",
    "load",
    "save",
    "link",
    "seek",
    "plan",
    "autopilot",
];
const EVENTS: [&str; 4] = ["tick", "impact", "parked", "failed"];
const MAX_STEP: u32 = 10_000_000;

thread_local! {
    static LISTENERS: RefCell<Vec<(&'static str, Function)>> = const { RefCell::new(Vec::new()) };
}

pub fn install() -> Object {
    let api = Object::new();
    let _ = Reflect::set(&api, &"version".into(), &1.into());
    for name in CALLS {
        let answer = move |first: JsValue, second: JsValue| {
            answer(name, &first, &second).map_err(|cause| JsError::new(&cause).into())
        };
        let function = Closure::<dyn Fn(JsValue, JsValue) -> Result<JsValue, JsValue>>::new(answer);
        let _ = Reflect::set(&api, &name.into(), &function.into_js_value());
    }
    let _ = Reflect::set(&window(), &"tiltyard".into(), &api);
    api
}

pub fn to_js(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).unwrap_or_default()
}

/// An argument as a person would type it, for the readers that the address and files use too.
pub fn typed(value: &JsValue) -> String {
    (value.as_string())
        .or_else(|| value.as_f64().map(|number| number.to_string()))
        .or_else(|| JSON::stringify(value).ok()?.as_string())
        .unwrap_or_else(|| "undefined".to_owned())
}

pub fn wrong_type(place: &str, wanted: &str) -> String {
    tr!("error.type", place = place, wanted = tr!(wanted))
}

/// A field of an options object, which may itself be left out.
pub fn option(options: &JsValue, name: &str) -> Result<Option<JsValue>, String> {
    if !options.is_undefined() && !options.is_null() && !options.is_object() {
        return Err(wrong_type("options", "type.object"));
    }
    Ok(Some(property(options, name)).filter(|value| !value.is_undefined()))
}

fn flag(name: &'static str, value: &JsValue) -> Result<bool, String> {
    Ok(Param::toggle(name, false).parse(&typed(value))? == 1.0)
}

fn flag_option(options: &JsValue, name: &'static str, default: bool) -> Result<bool, String> {
    option(options, name)?.map_or(Ok(default), |value| flag(name, &value))
}

fn answer(name: &str, first: &JsValue, second: &JsValue) -> Result<JsValue, String> {
    let result = match name {
        "on" => return subscribe(first, second),
        "plan" => return Ok(planning::plan(first).into()),
        "step" => return step(first).map(|()| JsValue::UNDEFINED),
        _ => page::with(|page| {
            let result = answer_on_page(page, name, first, second);
            page.app.pass_on_events();
            result
        }),
    };
    result.unwrap_or_else(|| Err(tr!("error.stopped")))
}

fn answer_on_page(
    page: &mut Page,
    name: &str,
    first: &JsValue,
    second: &JsValue,
) -> Result<JsValue, String> {
    let app = &mut page.app;
    if name != "toClient" {
        app.adopt_edits();
    }
    match name {
        "state" => {
            let mut state = app.lab.describe(flag_option(first, "bodies", true)?);
            state["paused"] = app.paused.into();
            return Ok(to_js(&state));
        }
        "toClient" => return to_client(page, first, second),
        "save" => return Ok(app.file_text(flag_option(first, "run", false)?)?.into()),
        "link" => return Ok(app.link(flag_option(first, "run", false)?)?.into()),
        "open" => {
            open(app, first)?;
            page.lay_out();
            return Ok(JsValue::UNDEFINED);
        }
        "reset" => app.reset()?,
        "drive" => drive(app, first)?,
        "pause" => app.pause(flag("on", first)?),
        "set" => app.set(&typed(first), &typed(second))?,
        "load" => app.load(
            &first
                .as_string()
                .ok_or_else(|| wrong_type("text", "type.text"))?,
        )?,
        "seek" => app.seek(&typed(first))?,
        _ => {
            let on = flag("on", first)?;
            planning::search(app, 0.0)?;
            app.lab.act("autopilot", if on { "1" } else { "0" });
        }
    }
    app.refresh();
    Ok(JsValue::UNDEFINED)
}

fn open(app: &mut App, options: &JsValue) -> Result<(), String> {
    let text = |name| Ok::<_, String>(option(options, name)?.map(|value| typed(&value)));
    let kind = text("scene")?.map_or(Ok(app.lab.kind()), |name| kind_named(&name))?;
    let seed = text("seed")?.map_or_else(|| Ok(app.new_seed()), |seed| parse_seed(&seed))?;
    app.open(Setup::new(kind, text("preset")?.as_deref(), seed)?)
}

fn drive(app: &mut App, controls: &JsValue) -> Result<(), String> {
    app.hands.scripted = if controls.is_null() {
        None
    } else if !controls.is_object() {
        return Err(wrong_type("controls", "type.object"));
    } else if !app.lab.kind().driven {
        return Err(tr!("error.no-car", scene = app.lab.kind().name));
    } else {
        let text = |name| {
            Ok::<_, String>(
                option(controls, name)?.map_or_else(|| "0".to_owned(), |value| typed(&value)),
            )
        };
        Some(held_controls(&text("pedal")?, &text("steer")?)?)
    };
    Ok(())
}

fn to_client(page: &mut Page, x: &JsValue, y: &JsValue) -> Result<JsValue, String> {
    let finite = |name, value: &JsValue| {
        value
            .as_f64()
            .filter(|number| number.is_finite())
            .ok_or_else(|| wrong_type(name, "type.number"))
    };
    let world = glam::DVec2::new(finite("x", x)?, finite("y", y)?);
    page.lay_out();
    let client = page.app.camera().to_screen(world) + page.canvas.bounds().min;
    Ok(Array::of2(&client.x.into(), &client.y.into()).into())
}

fn step(count: &JsValue) -> Result<(), String> {
    let count = if count.is_undefined() {
        1.0
    } else {
        Param::count("ticks", 1, 0, MAX_STEP).parse(&typed(count))?
    };
    page::with(|page| page.driving.poll(&mut page.app)).ok_or_else(|| tr!("error.stopped"))?;
    for _ in 0..count as u32 {
        page::with(|page| page.app.tick());
        announce(1);
    }
    page::with(|page| page.app.refresh());
    Ok(())
}

fn subscribe(name: &JsValue, listener: &JsValue) -> Result<JsValue, String> {
    let name = EVENTS[choose("name", &typed(name), &EVENTS)?];
    let listener = listener
        .dyn_ref::<Function>()
        .ok_or_else(|| wrong_type("listener", "type.function"))?;
    // Binding makes a function of its own, so that one listener can be added and removed twice.
    let entry = (name, listener.bind0(&JsValue::UNDEFINED));
    LISTENERS.with_borrow_mut(|listeners| listeners.push(entry.clone()));
    Ok(callback(Box::new(move |_| {
        LISTENERS.with_borrow_mut(|listeners| listeners.retain(|other| *other != entry))
    }))
    .into())
}

/// Tells listeners of the last so many ticks and their events. They may call back into the app.
pub fn announce(ticks: u32) {
    let Some((now, events)) = page::with(|page| (page.app.lab.tick(), page.carry_out_events()))
    else {
        return;
    };
    if LISTENERS.with_borrow(Vec::is_empty) {
        return;
    }
    for (tick, event) in events {
        match event {
            Event::Impact { position, speed } => tell(
                "impact",
                &object! { "tick": tick, "x": position.x, "y": position.y, "speed": speed },
            ),
            Event::Parked { score } => tell("parked", &object! { "tick": tick, "score": score }),
            Event::Failed { reason } => tell("failed", &object! { "tick": tick, "reason": reason }),
            _ => {}
        }
    }
    for tick in now.saturating_sub(ticks)..now {
        tell("tick", &object! { "tick": tick + 1 });
    }
}

fn tell(name: &str, detail: &Value) {
    for (_, listener) in LISTENERS
        .with_borrow(Vec::clone)
        .iter()
        .filter(|(heard, _)| *heard == name)
    {
        if let Err(error) = listener.call1(&JsValue::UNDEFINED, &to_js(detail)) {
            call(&window(), "reportError", &error);
        }
    }
}
