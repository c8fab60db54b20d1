//! Looking back, resizing and switching never lose or change what a person has made.

use super::browser::{PHONE, Profile, Window, open};
use crate::app::protocol::{Call, PointerEvent, Request};
use crate::scenes::car::tests::weaving;
use glam::dvec2;
use serde_json::json;

#[test]
fn rewinding_does_not_write_over_a_drawn_road() {
    let mut page = open("scene=path&preset=draw&seed=1");
    page.stroke(0.3, 0.6);
    let road = page.layout();
    page.seek(0);
    page.frames(40);
    assert_ne!(page.layout(), road);
    page.reload();
    assert_eq!((page.layout(), page.profile.files().len()), (road, 1));
}

#[test]
fn leaving_a_replay_early_does_not_write_over_a_dragged_road() {
    let mut page = open("scene=path&preset=eight&seed=1");
    page.drag_handle(1);
    page.frames(30);
    page.drag_handle(3);
    let road = page.layout();
    page.press("Pause");
    page.press("Replay");
    page.frames(25);
    page.press("Car");
    assert_eq!(
        Vec::from_iter(page.profile.files().iter().map(|it| &it["layout"])),
        [&road]
    );
}

#[test]
fn reshaping_after_a_rewind_makes_a_second_entry() {
    let mut page = open("scene=path&preset=eight&seed=1");
    page.drag_handle(1);
    let first = page.layout();
    page.seek(0);
    page.press("Play");
    page.frames(30);
    page.drag_handle(3);
    page.frames(30);
    let stored: Vec<_> = page
        .profile
        .files()
        .iter()
        .map(|it| it["layout"].clone())
        .collect();
    assert_eq!(stored, [page.layout(), first]);
}

#[test]
fn a_tap_selects_and_a_new_road_can_be_undone() {
    let mut page = open("scene=path&preset=draw&seed=1&count=2");
    page.stroke(0.3, 0.6);
    let road = page.layout();
    page.press("Pause");
    let vehicle = page.state()["vehicles"][1].clone();
    let pixel = page.pixel(&vehicle);
    page.press("Play");
    page.drag(&[pixel]);
    assert_eq!(
        (page.layout(), &page.state()["selected"]),
        (road.clone(), &json!(1))
    );
    page.stroke(0.8, 0.7);
    page.frames(30);
    assert_ne!(page.profile.files()[0]["layout"], road);
    page.press("Undo");
    assert_eq!(
        (&page.layout(), &page.profile.files()[0]["layout"]),
        (&road, &road)
    );
}

#[test]
fn a_new_road_leaves_a_named_one_in_its_entry() {
    let mut page = open("scene=path&preset=draw&seed=1");
    page.stroke(0.3, 0.6);
    page.name("Mine");
    let road = page.layout();
    page.stroke(0.8, 0.7);
    page.reload();
    assert_eq!(page.profile.names(), ["", "Mine"]);
    assert_eq!(page.profile.files()[1]["layout"], road);
}

#[test]
fn a_bent_road_is_kept_but_a_passing_mouse_saves_nothing() {
    let mut page = open("scene=path&preset=bend");
    let straight = page.layout();
    page.send(Request::Pointer(
        0,
        PointerEvent::Move {
            at: dvec2(400.0, 100.0),
            hovers: true,
        },
    ));
    page.frames(30);
    assert!(page.layout() != straight && page.profile.files().is_empty());
    page.send(Request::Pointer(0, PointerEvent::Leave));
    page.drag(&[dvec2(800.0, 200.0)]);
    let bent = page.layout();
    page.reload();
    assert_eq!(page.layout(), bent);
}

pub fn draw_road_in_editor(page: &mut Window) {
    page.press("Edit");
    page.press("Road");
    for pixel in [
        dvec2(450.0, 120.0),
        dvec2(600.0, 250.0),
        dvec2(800.0, 140.0),
    ] {
        page.drag(&[pixel]);
    }
    page.press("Done");
    page.press("Play");
}

#[test]
fn a_road_from_the_editor_stays_as_drawn_until_a_change_in_play_is_kept() {
    let mut page = open("scene=path&preset=draw&seed=1");
    draw_road_in_editor(&mut page);
    page.name("Mine");
    let drawing = page.layout();
    for _ in 0..2 {
        page.drag_handle(1);
        assert_ne!(page.layout(), drawing);
        page.press("Start again");
        assert_eq!(page.layout(), drawing);
    }
    page.drag_handle(1);
    page.reload();
    assert_eq!(
        (page.layout(), page.profile.names()),
        (drawing, vec!["Mine".to_owned()])
    );
    page.drag_handle(1);
    let changed = page.layout();
    page.press("Keep this change");
    page.reload();
    assert_eq!((page.layout(), page.profile.files().len()), (changed, 1));
}

#[test]
fn new_lot_opens_another_and_leaves_a_named_one_alone() {
    let mut page = open("scene=parking&seed=1");
    page.name("Mine");
    let stored = page.profile.files();
    page.send(Request::Call(Call::Autopilot(true)));
    page.frames(3000);
    page.press("New lot");
    page.reload();
    assert_ne!(page.layout(), stored[0]["layout"]);
    assert_eq!(page.profile.files(), stored);
}

#[test]
fn a_new_blank_lot_is_a_new_entry() {
    let mut page = open("scene=parking");
    page.name("Garage");
    let garage = page.layout();
    page.press("Edit");
    page.press("New blank lot");
    page.reload();
    assert_eq!(page.profile.names(), ["", "Garage"]);
    assert_eq!(page.profile.files()[1]["layout"], garage);
    assert_eq!(page.profile.files()[0]["layout"], page.layout());
}

pub fn own_lot() -> String {
    let mut lot: serde_json::Value = open("scene=parking&seed=3").save(false).parse().unwrap();
    lot["layout"]["start"]["x"] = json!(lot["layout"]["start"]["x"].as_f64().unwrap() + 0.25);
    lot.to_string()
}

#[test]
fn a_linked_lot_outlasts_another_tab_and_a_reload_with_its_changed_settings() {
    let mut author = open("");
    author.load(&own_lot());
    let mut page = open(&author.link(false));
    page.set("margin", 0.25);
    page.press("Bead");
    page.press("Parking");
    page.reload();
    assert_eq!(
        (page.layout(), &page.state()["params"]["margin"]),
        (author.layout(), &json!(0.25))
    );
    assert!(page.profile.files().is_empty());
}

#[test]
fn an_opened_run_outlasts_a_reload_and_is_not_filed() {
    let mut pupil = open("scene=path&preset=draw&seed=1");
    pupil.stroke(0.3, 0.6);
    let (end, file, link) = (pupil.state(), pupil.save(true), pupil.link(true));
    let mut from_file = open("");
    from_file.load(&file);
    for mut teacher in [from_file, open(&format!("{link}&hand-in=1"))] {
        for _ in 0..2 {
            teacher.frames(60);
            assert_eq!(teacher.state()["hash"], end["hash"]);
            teacher.reload();
        }
        assert!(teacher.profile.files().is_empty());
        teacher.name("Kept");
        teacher.reload();
        teacher.frames(60);
        assert_eq!(
            (&teacher.state()["hash"], teacher.profile.files().len()),
            (&end["hash"], 1)
        );
    }
}

#[test]
fn the_fit_check_keeps_what_was_typed_and_hands_it_to_the_drive() {
    let mut page = open("scene=parking");
    page.press("Will it fit?");
    let [car, length, name, margin] = [
        tr!("garage.vehicle"),
        tr!("vehicle.length"),
        tr!("fit.name"),
        tr!("fit.margin"),
    ];
    page.fill(&length, "4.71");
    page.fill(&name, "Our estate");
    page.fill(&margin, "0.3");
    let own = page.value(&car);
    page.fill(&car, "suv");
    page.fill(&car, &own);
    page.press("ft");
    let typed = [&length, &name, &margin].map(|label| page.value(label));
    page.reload();
    page.press("Will it fit?");
    assert_eq!(
        [&length, &name, &margin].map(|label| page.value(label)),
        typed
    );
    page.frames(200);
    page.press("Drive it");
    page.reload();
    assert_eq!(page.profile.names(), ["Our estate"]);
    assert!((page.state()["params"]["margin"].as_f64().unwrap() - 0.3).abs() < 0.005);
    assert!((page.layout()["vehicle"]["length"].as_f64().unwrap() - 4.71).abs() < 0.005);
    page.key("KeyH");
    page.frames(200);
    assert!(page.text("dock").contains(" ft"));
    page.panel("Settings");
    assert_eq!(page.value(&car), own);
}

#[test]
fn a_panel_moves_only_the_camera() {
    let address = "scene=bead&seed=1&restitution=1&drag=0";
    let [mut plain, mut with_menu] =
        [(); 2].map(|()| Profile::default().open_sized(address, PHONE));
    with_menu.press("Menu");
    // As the keyboard does.
    with_menu.size.y -= 200.0;
    for page in [&mut plain, &mut with_menu] {
        page.lay_out();
        page.frames(120);
    }
    assert_eq!(
        (plain.state(), plain.save(false)),
        (with_menu.state(), with_menu.save(false))
    );
}

#[test]
fn aids_and_the_guide_are_no_part_of_the_run() {
    let mut page = open("scene=parking&seed=1");
    page.key("KeyG");
    page.key("KeyH");
    page.hold("ArrowUp", 90);
    page.press("Pause");
    let end = page.state();
    for _ in 0..90 {
        page.key("Comma");
        page.frames(1);
        assert_eq!(page.state()["params"]["guideLines"], false);
    }
    page.frames(100);
    page.press(&tr!("guide.details"));
    page.key("KeyG");
    page.key("KeyH");
    assert_eq!(
        (page.last_tick(), &page.state()["params"]["guideLines"]),
        (90, &json!(true))
    );
    page.seek(90);
    assert_eq!(page.state()["hash"], end["hash"]);
}

#[test]
fn no_best_is_set_after_a_replay_or_any_rewind_and_the_card_says_why() {
    let finish = |look_back: fn(&mut Window)| {
        let mut page = open("scene=car&preset=cones&seed=1");
        page.frames(10);
        look_back(&mut page);
        while page.state()["slalom"]["finished"] == false {
            let drive = weaving(&page.state()["car"], 2.2);
            page.send(Request::Call(Call::Drive(Some(drive))));
            page.step(1);
        }
        let has_best = page
            .profile
            .storage
            .borrow()
            .keys()
            .any(|key| key.contains(".best."));
        (
            has_best,
            page.text("dock").contains(&tr!("driving.rewound")),
        )
    };
    assert_eq!(finish(|_| {}), (true, false));
    assert_eq!(finish(|page| page.seek(0)), (false, true));
    assert_eq!(finish(|page| page.seek(5)), (false, true));
    let replay = |page: &mut Window| {
        page.press("Pause");
        page.press("Replay");
    };
    assert_eq!(finish(replay), (false, true));
}

#[test]
fn the_editor_follows_left_hand_traffic() {
    let mut page = open("scene=parking&preset=medium&seed=1");
    page.press("Edit");
    page.panel("Settings");
    page.press("More settings");
    page.fill("Left-hand traffic", "1");
    page.press("Close");
    let mirrored = open("scene=parking&preset=medium&seed=1&leftHand=1").layout();
    page.press("Pillar");
    page.drag(&[dvec2(640.0, 180.0)]);
    let edited = page.layout();
    assert_ne!(edited, mirrored);
    assert_eq!(
        (&edited["start"], &edited["target"]),
        (&mirrored["start"], &mirrored["target"])
    );
    page.panel("Settings");
    page.fill("Left-hand traffic", "0");
    page.reload();
    let x = |layout: &serde_json::Value| layout["start"]["x"].as_f64().unwrap();
    assert_eq!(x(&page.layout()), -x(&edited));
}

#[test]
fn the_address_and_the_settings_agree_after_a_rewind_and_after_the_bob_is_dragged() {
    for name in ["", "Filed"] {
        let mut page = open("scene=bead&seed=1");
        if !name.is_empty() {
            page.name(name);
        }
        page.frames(30);
        page.set("gravity", 3.0);
        page.frames(30);
        let stored = page.profile.files();
        page.seek(10);
        page.reload();
        page.panel("Settings");
        assert_eq!(page.value("Gravity"), "9.81");
        page.press("Close");
        let bob = page.state()["bob"].clone();
        let from = page.pixel(&bob);
        page.drag(&[from, from + dvec2(300.0, -100.0)]);
        let params = page.state()["params"].clone();
        page.reload();
        assert!(params["gravityAngle"] != 0.0 && page.state()["params"] == params);
        assert_eq!(page.profile.files(), stored);
    }
}

#[test]
fn the_hourglass_pours_when_it_starts_again_after_being_turned_over() {
    for reloads in [false, true] {
        let mut page = open("scene=bead&preset=hourglass&count=60&seed=1");
        page.press("Turn over");
        if reloads {
            page.reload();
        }
        page.press("Start again");
        let height = |page: &mut Window| page.state()["beads"][0]["y"].as_f64().unwrap();
        let start = height(&mut page);
        page.step(240);
        assert!((height(&mut page) - start).abs() > 5.0);
    }
}

#[test]
fn back_closes_the_panel_and_then_the_editor() {
    let mut page = open("scene=parking");
    page.press("Edit");
    page.press("Menu");
    for layers in [2, 1] {
        assert_eq!(page.status.layers, layers);
        page.send(Request::Back);
    }
    assert!(page.status.layers == 0 && page.has("Edit"));
}

#[test]
fn a_changed_radius_is_stored_with_the_road_that_it_widens() {
    let mut page = open("scene=path&preset=eight&seed=1");
    page.drag_handle(1);
    page.send(Request::Call(Call::Pause(true)));
    page.set("radius", 2.0);
    let shown = page.save(false);
    page.reload();
    assert_eq!(
        (page.save(false), &page.state()["road"]["radius"]),
        (shown, &json!(2.0))
    );
}
