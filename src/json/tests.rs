use super::*;
use serde::Deserialize;
use serde_json::json;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Order {
    Stop,
    Wait(u8),
    Go(f32, bool),
    Call(Person),
}

#[derive(Debug, PartialEq, Deserialize)]
struct Person {
    name: String,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Sample {
    at: glam::DVec2,
    #[serde(default)]
    turns: Option<i32>,
    orders: Vec<Order>,
}

#[test]
fn reads_what_serde_json_does() {
    let orders = json!(["stop", {"wait": 255}, {"go": [2, true]}, {"call": {"name": "é"}}]);
    for value in [
        json!({"at": [1, -0.5], "turns": -3, "orders": orders}),
        json!({"at": [0, 0], "turns": null, "orders": []}),
        json!({"at": [0, 0], "orders": []}),
    ] {
        let sample = Sample::deserialize(&value).unwrap();
        assert_eq!(read("", &value), Ok(sample));
    }
}

#[test]
fn a_whole_number_may_have_a_point_and_a_choice_any_letter_case() {
    let orders = json!([" STOP ", {"Wait": 3.0}]);
    assert_eq!(read("", &orders), Ok(vec![Order::Stop, Order::Wait(3)]));
    for wrong in [3.5, -1.0, 1e30] {
        assert!(read::<u32>("", &json!(wrong)).is_err());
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
        (
            json!({"at": [0, 0], "orders": 1}),
            "it.orders must be a list.",
        ),
        (json!({"orders": []}), "it lacks “at”."),
        (with(json!({"call": {}})), "it.orders[1].call lacks “name”."),
        (
            json!({"turn": 1}),
            "it.turn must be one of at, turns, orders, not “turn”.",
        ),
        (
            with(json!({"call": {"name": "", "age": 1}})),
            "it.orders[1].call.age must be one of name, not “age”.",
        ),
        (with(json!({"stop": 1})), "it.orders[1].stop must be text."),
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
        assert_eq!(
            read::<Sample>("it", &value),
            Err(Error::new(message.to_owned()))
        );
    }
}
