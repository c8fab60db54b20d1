//! The garage in lots, and what is said and drawn of a parked vehicle.

use super::browser::{Window, open};
use crate::app::protocol::{Call, Effect, Request, SheetTask};
use crate::drawing::Shown;
use serde_json::json;
use tiltyard_sim::lot::Lot;
use tiltyard_vehicle::library::Model;

fn lot(page: &mut Window) -> Lot {
    serde_json::from_value(page.layout()).unwrap()
}

#[test]
fn every_vehicle_of_the_library_starts_clear_in_a_preset_and_drives_off() {
    for preset in ["easy", "medium", "hard"] {
        let mut page = open(&format!("scene=parking&preset={preset}&seed=1"));
        page.panel("Settings");
        for model in Model::ALL.into_iter().skip(4) {
            page.fill("Vehicle", model.name());
            let (lot, vehicle) = (lot(&mut page), model.vehicle());
            assert_eq!(
                (lot.vehicle, &*page.value("Vehicle")),
                (Some(vehicle), model.name())
            );
            assert!(lot.target.bay.length > vehicle.overall_length());
            let is_clear = lot
                .solids()
                .iter()
                .all(|it| vehicle.overall_gap(lot.start, &it.polygon, it.height) > 0.0);
            assert!(is_clear, "{model:?} in {preset}");
            page.hold("ArrowUp", 40);
            let state = page.state();
            assert!(
                state["car"]["speed"].as_f64() > Some(0.0) && state["contacts"] == 0,
                "{model:?} in {preset}"
            );
        }
        assert_eq!(page.profile.names().len(), 1);
    }
}

#[test]
fn a_class_is_a_parameter_and_any_other_vehicle_follows_to_a_new_lot() {
    let mut page = open("scene=parking&preset=easy&seed=1");
    page.panel("Settings");
    page.fill("Vehicle", "suv");
    assert!(page.state()["params"]["vehicle"] == "suv" && page.profile.names().is_empty());
    page.fill("Vehicle", "van");
    let first = lot(&mut page);
    page.send(Request::Action(crate::action::Open::Reseeded.into()));
    let second = lot(&mut page);
    assert!(second.cars != first.cars && second.vehicle == Some(Model::Van.vehicle()));
}

/// A wheel stop lies 80 cm from the bay's back, and a wall 25 cm from its side.
fn bay_with_wheel_stop() -> String {
    let layout = json!({
        "start": {"x": 0, "y": -9, "yaw": 1.5},
        "target": {"bay": {"x": 0, "y": 0, "yaw": std::f64::consts::FRAC_PI_2, "length": 5, "width": 2.5}},
        "obstacles": [
            {"kind": "kerb", "thickness": 0.15, "points": [[-0.8, 1.7], [0.8, 1.7]], "height": 0.12},
            {"kind": "wall", "thickness": 0.2, "points": [[1.35, -2], [1.35, 2]]},
        ],
    });
    json!({"tiltyard": 2, "name": "Ours", "scene": "parking", "layout": layout}).to_string()
}

#[test]
fn the_editor_changes_the_vehicle_and_nothing_else_of_ones_own_lot() {
    let mut page = open("scene=parking");
    page.load(&bay_with_wheel_stop());
    let before = lot(&mut page);
    page.press("Edit");
    page.press("Vehicle…");
    page.fill("Vehicle", "cityBus");
    page.reload();
    assert_eq!(
        lot(&mut page),
        Lot {
            vehicle: Some(Model::CityBus.vehicle()),
            ..before
        }
    );
}

#[test]
fn the_bumper_parks_over_a_wheel_stop_and_the_card_names_the_doors_that_are_blocked() {
    let mut page = open("scene=parking");
    page.load(&bay_with_wheel_stop());
    page.send(Request::Call(Call::Autopilot(true)));
    page.step(3000);
    let state = page.state();
    assert!(
        state["status"] == "parked" && state["contacts"] == 0,
        "{state}"
    );
    let corners = state["car"]["body"].as_array().unwrap();
    assert_eq!(
        corners
            .iter()
            .filter(|it| it[1].as_f64() > Some(1.8))
            .count(),
        2
    );
    let card = page.text("dock");
    assert!(
        card.contains("Too tight to open") && !card.contains("Boot"),
        "{card}"
    );
    assert_eq!(card.matches(" door: 3").count(), 2, "{card}");
}

#[test]
fn a_sheet_of_an_earlier_site_is_never_shown_or_printed() {
    let mut page = open("scene=parking&preset=driveway&site=drawing");
    let answer = |page: &mut Window| {
        for _ in 0..2000 {
            if let Some(Effect::Sheet(sheet, SheetTask::Preview(number))) = page.effects.pop() {
                let drawn = sheet.svg().unwrap();
                let shown = Shown {
                    address: format!("clear-{}", sheet.clearance),
                    scale: drawn.scale,
                    scales: drawn.scales,
                };
                return Request::Previewed(number, Ok(shown));
            }
            page.frames(1);
        }
        panic!("no sheet was asked for");
    };
    let printed = |page: &mut Window| {
        page.nodes("print")
            .first()
            .and_then(|it| it.attribute("src").map(str::to_owned))
    };
    let late = answer(&mut page);
    page.fill("Clearance", "0.2");
    page.send(late);
    assert_eq!(printed(&mut page), None);
    let present = answer(&mut page);
    page.send(present);
    assert_eq!(printed(&mut page).unwrap(), "clear-0.2");
    page.press("Journey");
    assert_eq!(printed(&mut page), None);
}
