//! Values between JavaScript and Rust, for the page's interface.

use super::dom::property;
use crate::scenes::{List, State};
use crate::ui::Error;
use crate::ui::given::Given;
use crate::ui::messages::Message;
use glam::DVec2;
use js_sys::{Array, Function, JSON, Object};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;

// Numbers cross as they are. Printing them as JSON and parsing that takes ten times as long.
#[wasm_bindgen]
extern "C" {
    type Target;
    #[wasm_bindgen(method, indexing_setter)]
    fn set_number(this: &Target, key: &JsValue, value: f64);
    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Target, key: &JsValue, value: &JsValue);
}

// www/lists.js
#[wasm_bindgen(js_namespace = tiltyardLists)]
extern "C" {
    fn points(values: &[f64]) -> JsValue;
    fn polygons(values: &[f64], sizes: &[u32]) -> JsValue;
    fn rows(values: &[f64], width: usize) -> JsValue;
}

thread_local! {
    /// Making a JavaScript string costs more than setting a field, and there are few names.
    static KEYS: RefCell<BTreeMap<String, JsValue>> = const { RefCell::new(BTreeMap::new()) };
}

fn key(name: &str) -> JsValue {
    KEYS.with_borrow_mut(|keys| match keys.get(name) {
        Some(key) => key.clone(),
        None => keys.entry(name.to_owned()).or_insert(name.into()).clone(),
    })
}

fn new_object() -> Target {
    Object::new().unchecked_into()
}

pub fn point(point: DVec2) -> JsValue {
    array(point.to_array().map(JsValue::from))
}

pub fn table<const WIDTH: usize>(table: &[[f64; WIDTH]]) -> JsValue {
    rows(table.as_flattened(), WIDTH)
}

fn coordinates(points: &[DVec2]) -> Vec<f64> {
    Vec::from_iter(points.iter().map(DVec2::to_array)).into_flattened()
}

pub fn array(items: impl IntoIterator<Item = JsValue>) -> JsValue {
    Array::from_iter(items).into()
}

fn fields(fields: &serde_json::Map<String, Value>) -> Target {
    let object = new_object();
    for (name, field) in fields {
        match field.as_f64() {
            Some(number) => object.set_number(&key(name), number),
            None => object.set(&key(name), &value(field)),
        }
    }
    object
}

pub fn value(json: &Value) -> JsValue {
    match json {
        Value::Null => JsValue::NULL,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_f64().into(),
        Value::String(text) => text.into(),
        Value::Array(items) => array(items.iter().map(value)),
        Value::Object(members) => fields(members).into(),
    }
}

pub fn state(state: &State) -> JsValue {
    let object = fields(&state.fields);
    for (name, items) in &state.lists {
        object.set(&key(name), &list(items));
    }
    object.into()
}

fn list(list: &List) -> JsValue {
    match list {
        List::Points(list) => points(&coordinates(list)),
        List::Polygons(list) => {
            let sizes = Vec::from_iter(list.iter().map(|it| it.len() as u32));
            polygons(&coordinates(&list.concat()), &sizes)
        }
        List::Objects(states) => array(states.iter().map(state)),
        List::Object(object) => state(object),
        List::Rows { columns, values } => {
            let keys: Vec<_> = columns.iter().map(|name| key(name)).collect();
            array(values.chunks_exact(keys.len()).map(|row| {
                let object = new_object();
                keys.iter()
                    .zip(row)
                    .for_each(|(key, &number)| object.set_number(key, number));
                object.into()
            }))
        }
    }
}

/// An argument, for the readers that the address and files use too.
pub fn given(value: &JsValue) -> Given {
    let text = || {
        value
            .as_string()
            .or_else(|| JSON::stringify(value).ok()?.as_string())
    };
    match value.as_f64() {
        Some(number) => Given::Number(number),
        None => Given::Text(text().unwrap_or_else(|| "undefined".to_owned())),
    }
}

pub fn wrong_type(place: &str, wanted: Message) -> Error {
    error!("error.type", place = place, wanted = tr!(wanted))
}

pub fn function(place: &str, value: JsValue) -> Result<Function, Error> {
    value
        .dyn_into()
        .map_err(|_| wrong_type(place, msg!("type.function")))
}

/// A field of an options object, which may itself be left out.
pub fn option(options: &JsValue, name: &str) -> Result<Option<JsValue>, Error> {
    match options {
        _ if options.is_undefined() || options.is_null() => Ok(None),
        _ if options.is_object() => {
            Ok(Some(property(options, name)).filter(|it| !it.is_undefined()))
        }
        _ => Err(wrong_type("options", msg!("type.object"))),
    }
}

pub fn thrown(error: Error) -> JsValue {
    JsError::new(&error.to_string()).into()
}
