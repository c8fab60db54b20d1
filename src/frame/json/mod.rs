//! Reading and writing the JSON of scene files.

mod reader;

use reader::Reader;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Reads the part of a file found at `place`. An error names the exact place and the cause.
pub(crate) fn read<T: DeserializeOwned>(place: &str, value: &Value) -> Result<T, String> {
    T::deserialize(Reader(value)).map_err(|fault| fault.explain(place))
}

pub(crate) fn write(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("our types have text keys only")
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde::Deserialize;
    use serde_json::json;

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "camelCase")]
    enum Order {
        Stop,
        Wait(u8),
        Go(f32, bool),
        Call { name: String },
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Sample {
        at: glam::DVec2,
        turns: Option<i32>,
        orders: Vec<Order>,
    }

    #[test]
    fn reads_what_serde_json_reads() {
        let orders = json!(["stop", {"wait": 255}, {"go": [2, true]}, {"call": {"name": "é"}}]);
        for value in [
            json!({"at": [1, -0.5], "turns": -3, "orders": orders, "note": [{"skipped": 1}]}),
            json!({"at": [0, 0], "turns": null, "orders": []}),
            json!({"at": [0, 0], "orders": []}),
        ] {
            assert_eq!(read("", &value), Ok(Sample::deserialize(&value).unwrap()));
        }
    }

    #[test]
    fn names_the_place_and_the_cause() {
        let with = |order| json!({"at": [0, 0], "orders": ["stop", order]});
        for (value, message) in [
            (json!([]), "it must be an object."),
            (json!({"at": [0, 0]}), "it lacks “orders”."),
            (json!({"at": [0]}), "it.at has the wrong number of values."),
            (
                json!({"at": [0, 0, 0]}),
                "it.at has the wrong number of values.",
            ),
            (json!({"at": [0, "1"]}), "it.at[1] must be a finite number."),
            (json!({"orders": 1}), "it.orders must be a list."),
            (with(json!(1)), "it.orders[1] must be text."),
            (
                with(json!("fly")),
                "it.orders[1] must be one of stop, wait, go, call, not “fly”.",
            ),
            (
                with(json!({"wait": 256})),
                "it.orders[1].wait must be a whole number in range.",
            ),
            (
                with(json!({"go": [1, 1]})),
                "it.orders[1].go[1] must be true or false.",
            ),
            (
                with(json!({"call": {"name": 1}})),
                "it.orders[1].call.name must be text.",
            ),
        ] {
            assert_eq!(read::<Sample>("it", &value), Err(message.to_owned()));
        }
    }
}
