//! What the app's worker calls.

use js_sys::{Array, Float64Array, Function};
use tiltyard_cad::Curve;
use wasm_bindgen::prelude::*;

/// Gives the drawing or the error as JSON, and the packed curves.
#[wasm_bindgen]
pub fn read(file: Vec<u8>, report: Function) -> Array {
    let outcome = crate::read(file, move |share| {
        let _ = report.call1(&JsValue::UNDEFINED, &share.into());
    });
    let numbers = Curve::pack(outcome.as_ref().map_or(&[], |drawing| &drawing.curves));
    let json = serde_json::to_string(&outcome).expect("a drawing is JSON");
    Array::of2(&json.into(), &Float64Array::from(&numbers[..]))
}
