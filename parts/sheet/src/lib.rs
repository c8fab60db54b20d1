//! Draws a [`Sheet`] that comes as JSON. An error is thrown as its text.

use tiltyard_sheet::Sheet;
use wasm_bindgen::prelude::*;

fn read(json: &str) -> Result<Sheet, String> {
    serde_json::from_str(json).map_err(|cause| cause.to_string())
}

/// A `Page`, as JSON.
#[wasm_bindgen]
pub fn svg(sheet: &str) -> Result<String, String> {
    let page = read(sheet)?.svg().map_err(|cause| cause.to_string())?;
    Ok(serde_json::json!(page).to_string())
}

#[wasm_bindgen]
pub fn dxf(sheet: &str) -> Result<String, String> {
    read(sheet)?.dxf().map_err(|cause| cause.to_string())
}
