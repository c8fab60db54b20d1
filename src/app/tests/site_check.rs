//! The site check, from its address to its drawing.

use super::browser::*;
use crate::app::protocol::{Call, PointerEvent, Request};
use serde_json::{Value, json};

fn step(window: &mut Window) -> String {
    let tabs = window.nodes("tabs");
    let current = (tabs.iter()).find(|it| it.attribute("aria-current") == Some("true"));
    current.unwrap().words().trim().to_owned()
}

#[test]
fn a_reload_returns_to_the_step_and_back_goes_to_the_one_before() {
    let mut window = open("#site=plan");
    assert_eq!(window.state()["preset"], "driveway");
    window.press("Next");
    window.press("Next");
    window.reload();
    assert_eq!(step(&mut window), "Journey");
    for before in ["Vehicle", "Plan"] {
        window.send(Request::Back);
        assert_eq!(step(&mut window), before);
    }
    window.send(Request::Back);
    assert!(window.status.is_covered && !window.address.contains("site="));
}

/// Waits for the answer, and gives its words.
fn answer(window: &mut Window) -> String {
    for _ in 0..20_000 {
        window.frames(1);
        if window.state()["site"]["answer"] != "planning" {
            return window.text("dock");
        }
    }
    panic!("no answer came");
}

/// A gateway 12 m ahead of the car, and a bay 10 m beyond it, in a yard with room to turn.
fn yard(gateway: f64) -> Window {
    let wall = |points: Value| json!({"kind": "wall", "thickness": 0.2, "points": points});
    let side = gateway / 2.0 + 0.1;
    let layout = json!({
        "start": {"x": 0, "y": 0, "yaw": 0},
        "target": {"bay": {"x": 22, "y": 0, "yaw": 0, "length": 7, "width": 3}, "facing": "along"},
        "obstacles": [
            wall(json!([[12, side], [12, 8], [28, 8]])),
            wall(json!([[28, 8], [28, -8]])),
            wall(json!([[28, -8], [12, -8], [12, -side]])),
        ],
    });
    let mut window = open("#site=plan");
    window.load(&json!({"tiltyard": 2, "scene": "parking", "layout": layout}).to_string());
    window.press("Journey");
    window
}

fn drag(window: &mut Window, from: [f64; 2], to: [f64; 2]) {
    window.frames(1);
    let [from, to] = [from, to].map(|it| window.pixel(&json!(it)));
    window.drag(&[from, from.midpoint(to), to]);
}

/// Straight on until the rear axle has passed `x`, and then to a stop.
fn drive_to(window: &mut Window, x: f64) {
    let at = |window: &mut Window| window.state()["car"]["x"].as_f64().unwrap();
    let gear = (x - at(window)).signum();
    let key = if gear > 0.0 { "ArrowUp" } else { "ArrowDown" };
    window.key_down(key);
    while (x - at(window)) * gear > 0.0 {
        window.step(3);
    }
    window.send(Request::KeyUp(key.to_owned()));
    window.hold("Space", 150);
}

#[test]
fn a_drag_drops_the_answer_at_once_and_gets_another_before_it_ends() {
    let mut window = yard(3.0);
    assert!(answer(&mut window).contains("It can drive in and park."));
    let [from, to] = [[28.0, 4.0], [23.0, 4.0]].map(|it| window.pixel(&json!(it)));
    window.drag(&[from]);
    window.send(Request::Pointer(1, PointerEvent::Down(from)));
    window.frames(1);
    window.send(Request::Pointer(
        1,
        PointerEvent::Move {
            at: to,
            hovers: false,
        },
    ));
    window.frames(1);
    assert!(!window.text("dock").contains("It can"));
    assert!(answer(&mut window).contains("It has no room in the bay."));
    window.send(Request::Pointer(1, PointerEvent::Cancel));
    assert!(answer(&mut window).contains("It can drive in and park."));
}

#[test]
fn gates_are_drawn_ordered_and_given_a_gear() {
    let mut window = yard(3.0);
    for x in [12.0, 6.0] {
        window.press("Gate in");
        drag(&mut window, [x, 1.5], [x, -1.5]);
    }
    window.press("Cross earlier");
    window.fill("Gear", "reverse");
    let via = window.layout()["via"].take();
    let number = |index: usize, name: &str| via[index][name].as_f64().unwrap();
    assert!(number(0, "x") < 7.0 && number(1, "x") > 11.0);
    assert_eq!(
        (&via[0]["gear"], &via[1]["gear"]),
        (&json!("reverse"), &json!("forward"))
    );
    // Both are still crossed toward the bay, so the first has the nose pointing away from it.
    assert!(number(0, "yaw").abs() > 3.0 && number(1, "yaw").abs() < 1e-9);

    window.press("Boundary");
    drag(&mut window, [3.0, -7.0], [27.0, 7.0]);
    assert_eq!(window.layout()["boundary"].as_array().unwrap().len(), 4);
    assert!(answer(&mut window).contains("It has no room where it starts."));
}

#[test]
fn a_drive_is_checked_kept_and_goes_stale() {
    let mut window = yard(3.0);
    window.press("Gate out");
    drag(&mut window, [12.0, 1.5], [12.0, -1.5]);
    window.press("Select nothing");
    window.press("Drive it myself");
    window.press("Use drive");
    assert!(window.text("notices").contains("has not moved"));
    drive_to(&mut window, 19.5);
    drive_to(&mut window, 10.0);
    window.press("Use drive");
    assert!(answer(&mut window).contains("does not cross the gate “Out 1”"));

    window.press("Out 1");
    window.fill("Gear", "reverse");
    window.press("Select nothing");
    assert!(answer(&mut window).contains("out of date"));
    window.press("Check it again");
    assert!(answer(&mut window).contains("It can park and leave."));
    window.reload();
    assert!(answer(&mut window).contains("It can park and leave."));
    assert_eq!(window.value("Path"), "driven");

    drag(&mut window, [12.0, 5.0], [12.0, 5.0]);
    window.fill("y", "3.5");
    window.press("Select nothing");
    assert!(answer(&mut window).contains("out of date"));
    window.press("Check it again");
    assert!(answer(&mut window).contains("It touches something"));
}

#[test]
fn the_settings_go_with_the_file_and_a_bad_one_is_refused() {
    let mut window = yard(3.0);
    window.fill("Clearance", "450 mm");
    window.fill("Steer only on the move", "1");
    window.fill("Speed", "7,2");
    window.fill("Clearance", "wide");
    assert!(window.text("notices").contains("not “wide”"));
    let file = window.save(false);
    let mut other = open("#site=plan");
    other.load(&file);
    other.press("Journey");
    assert_eq!(
        [other.value("Clearance"), other.value("Speed")],
        ["0.45", "7.2"]
    );

    let refused = other.try_send(Request::Call(Call::Load(file.replace("0.45", "-1"))));
    assert!(
        refused
            .err()
            .unwrap()
            .to_string()
            .contains("siteCheck.clearance")
    );
    // The last site that was checked is the one to come back to.
    other.frames(30);
    let mut later = other.profile.open("#site=journey");
    assert_eq!(later.value("Clearance"), "0.45");
}

#[test]
fn the_example_has_a_roomy_way_in_and_out_for_every_car() {
    for class in ["city", "compact", "suv", "minivan"] {
        for left_hand in [false, true] {
            let address =
                format!("#scene=parking&preset=driveway&vehicle={class}&leftHand={left_hand}");
            let words = answer(&mut open(&format!("{address}&site=journey")));
            assert!(
                words.contains("It can park and leave forwards."),
                "{class}: {words}"
            );
            assert!(
                words.contains("reverses once") && !words.contains("less than the required"),
                "{class}: {words}"
            );
        }
    }
}

#[test]
fn one_tap_asks_to_leave_forwards_through_the_gateway_and_a_drag_takes_both_gates() {
    let mut window = yard(3.0);
    window.fill("Enter and leave forwards", "1");
    assert!(answer(&mut window).contains("It can park and leave forwards."));
    let places = |window: &mut Window| {
        let layout = window.layout();
        ["via", "exit"].map(|leg| layout[leg][0]["x"].as_f64().unwrap())
    };
    let [x, twin] = places(&mut window);
    assert!((x - 12.0).abs() < 0.5 && twin == x);
    drag(&mut window, [x, 0.0], [x - 3.0, 0.0]);
    assert!(
        places(&mut window)
            .iter()
            .all(|it| (x - 3.0 - it).abs() < 0.3)
    );
    window.press("Select nothing");
    window.fill("Enter and leave forwards", "0");
    assert!(answer(&mut window).contains("It can drive in and park."));
}

#[test]
fn gates_that_the_switch_placed_follow_the_start_until_they_are_moved() {
    let mut window = yard(3.0);
    let gate = |window: &mut Window| window.layout()["exit"][0]["x"].as_f64().unwrap();
    drag(&mut window, [1.0, 0.0], [16.0, 4.0]);
    window.press("Select nothing");
    window.fill("Enter and leave forwards", "1");
    assert!(gate(&mut window) > 14.0);
    let words = answer(&mut window);
    assert!(
        words.contains("no entrance was checked") && !words.contains("park and leave"),
        "{words}"
    );

    window.reload();
    drag(&mut window, [17.5, 4.0], [2.5, 0.0]);
    let x = gate(&mut window);
    assert!((x - 12.0).abs() < 0.5, "{x}");
    window.press("Select nothing");
    assert!(answer(&mut window).contains("It can park and leave forwards."));

    drag(&mut window, [x, 0.0], [x - 3.0, 0.0]);
    let chosen = gate(&mut window);
    window.press("Select nothing");
    let start = window.layout()["start"].take();
    let on_car = ["x", "y"].map(|axis| start[axis].as_f64().unwrap());
    drag(&mut window, on_car, [on_car[0] + 2.0, on_car[1]]);
    assert_ne!(window.layout()["start"], start);
    assert!(chosen < 10.0 && gate(&mut window) == chosen);
}

#[test]
fn reversing_on_the_road_is_not_leaving_forwards() {
    let mut window = open("#site=journey");
    let mut layout = window.layout();
    layout["target"]["bay"]["length"] = json!(12);
    layout["target"]["bay"]["y"] = json!(10);
    layout["vehicle"] = json!({
        "length": 10.564, "width": 2.524, "wheelbase": 4.2, "rearOverhang": 4.064,
        "lock": 0.5911042898047841, "mirrors": {"at": 6, "width": 3.024},
    });
    window.load(&json!({"tiltyard": 2, "scene": "parking", "layout": layout}).to_string());
    window.press("Journey");
    let words = answer(&mut window);
    assert!(words.contains("but reverses outside the gates"), "{words}");
}

#[test]
fn a_narrow_gateway_is_told_how_much_wider_to_be() {
    let needed = tiltyard_vehicle::classes::Class::Compact
        .vehicle()
        .full_width();
    let mut window = yard(needed - 0.175);
    window.press("Gate in");
    drag(&mut window, [12.0, 1.0], [12.0, -1.0]);
    let words = answer(&mut window);
    assert!(
        words.contains("No way was found.It would get through with a gate 18 cm wider."),
        "{words}"
    );
}
