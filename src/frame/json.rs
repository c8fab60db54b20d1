//! Reading and writing the JSON of scene files.

use super::text::shortened;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Reads the part of a file found at `place`. An error names the exact place and the cause.
pub(crate) fn read<T: DeserializeOwned>(place: &str, value: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(value)
        .map_err(|error| explain(place, &error.path().to_string(), &error.inner().to_string()))
}

/// Puts serde's English into the person's language.
fn explain(place: &str, path: &str, cause: &str) -> String {
    let place = match path {
        "." => place.to_owned(),
        _ if path.starts_with('[') => format!("{place}{path}"),
        _ => format!("{place}.{path}"),
    };
    let name = shortened(cause.split('`').nth(1).unwrap_or_default());
    let expected = cause.rsplit_once("expected ").map_or("", |(_, rest)| rest);
    if cause.starts_with("missing field") {
        tr!("error.missing", place = place, name = name)
    } else if cause.starts_with("unknown") {
        let options = expected
            .trim_start_matches("one of ")
            .replace(" or ", ", ")
            .replace('`', "");
        tr!(
            "error.choice",
            name = place,
            options = options,
            value = name
        )
    } else if cause.starts_with("invalid length") {
        tr!("error.length", place = place)
    } else {
        let wanted = match expected {
            "f64" | "f32" => "type.number",
            "u8" | "u16" | "u32" | "u64" | "usize" | "i32" => "type.whole",
            "a boolean" => "type.boolean",
            "a string" | "string or map" => "type.text",
            _ if expected.contains("sequence") || expected.contains("array") => "type.list",
            _ => "type.object",
        };
        tr!("error.type", place = place, wanted = tr!(wanted))
    }
}

pub(crate) fn write(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("our types have text keys only")
}
