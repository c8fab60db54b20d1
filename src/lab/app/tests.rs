use super::{App, Device, Host};
use crate::frame::markup::Node;
use crate::frame::text::LANGUAGES;
use crate::lab::Lab;
use crate::lab::address::Address;
use crate::lab::shelf::Store;
use crate::lab::testing::every_preset;
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use tiltyard_render::Drawing;
use tiltyard_render::camera::View;
use tiltyard_render::picture::Picture;

/// One browser profile, which its tabs share.
#[derive(Clone, Default)]
struct Profile {
    storage: Rc<RefCell<BTreeMap<String, String>>>,
    full: Rc<Cell<bool>>,
    counter: Rc<Cell<u32>>,
}

impl Store for Profile {
    fn keys(&self) -> Vec<String> {
        self.storage.borrow().keys().cloned().collect()
    }
    fn get(&self, key: &str) -> Option<String> {
        self.storage.borrow().get(key).cloned()
    }
    fn set(&self, key: &str, value: &str) -> bool {
        if !self.full.get() {
            self.storage
                .borrow_mut()
                .insert(key.to_owned(), value.to_owned());
        }
        !self.full.get()
    }
    fn remove(&self, key: &str) {
        self.storage.borrow_mut().remove(key);
    }
}

impl Host for Profile {
    fn seconds(&self) -> f64 {
        0.0
    }
    fn date(&self) -> f64 {
        self.random().into()
    }
    fn date_text(&self, date: f64) -> String {
        date.to_string()
    }
    fn random(&self) -> u32 {
        self.counter.replace(self.counter.get() + 1)
    }
    fn page_url(&self) -> String {
        "https://example.org/lab/".to_owned()
    }
    fn languages(&self) -> Vec<String> {
        vec!["fr".to_owned(), "en-GB".to_owned()]
    }
    fn store(&self) -> Option<Box<dyn Store>> {
        Some(Box::new(self.clone()))
    }
}

impl Profile {
    fn tab(&self, address: &str) -> App {
        let mut app = App::new(
            Box::new(self.clone()),
            address,
            View::default(),
            Device::default(),
        );
        app.act("app.start", "");
        app
    }
}

fn names(app: &App) -> Vec<String> {
    app.shelf
        .scenes()
        .into_iter()
        .map(|saved| saved.name)
        .collect()
}

fn actions(node: &Node) -> Vec<String> {
    let own = node.attribute("data-action").map(str::to_owned);
    own.into_iter()
        .chain(node.children.iter().flat_map(actions))
        .collect()
}

/// A missing message panics in a test.
#[test]
fn every_screen_of_every_preset_has_its_words_in_each_language() {
    for (code, _) in LANGUAGES {
        let mut app = Profile::default().tab(&format!("lang={code}"));
        app.more_settings = true;
        for setup in every_preset(2) {
            app.shown = None;
            app.open(setup).unwrap();
            app.shown = Some(
                app.lab
                    .kind()
                    .params
                    .iter()
                    .map(|param| param.name)
                    .collect(),
            );
            for (index, panel) in ["", "settings", "numbers", "learn", "share", "files", "keys"]
                .into_iter()
                .enumerate()
            {
                app.device.touch = index % 2 == 0;
                app.act("app.panel", panel);
                app.tick();
                let (_, dock) = app
                    .regions()
                    .into_iter()
                    .find(|(id, _)| *id == "dock")
                    .unwrap();
                assert!(panel.is_empty() || !dock.is_empty());
            }
            for _ in 0..2 {
                app.act("app.edit", "");
                let mut picture = Picture::default();
                picture.begin(app.camera(), 0.25);
                app.draw(&mut picture);
                assert!(
                    app.labels().iter().all(|(_, label)| !label.is_empty())
                        && !app.regions()[1].1.is_empty()
                );
            }
            assert_eq!(app.notices.shown, []);
        }
    }
}

#[test]
fn a_scene_starts_in_the_middle_of_the_room_that_it_gets() {
    let mut app = Profile::default().tab("scene=parking");
    app.act("app.scene", "bead");
    app.resize(View::whole(glam::dvec2(1600.0, 800.0)));
    let bead = &app.lab.describe(true)["beads"][0];
    assert_eq!(
        (bead["x"].as_f64(), bead["y"].as_f64()),
        (Some(4.0), Some(2.0))
    );
}

#[test]
fn changed_settings_come_back_by_the_address() {
    let profile = Profile::default();
    let mut app = profile.tab("lang=en");
    app.act("app.set.gravity", "1,62");
    app.save();
    assert!(app.address.fragment().ends_with("&gravity=1.62&lang=en"));
    assert_eq!(
        profile.tab(&app.address.fragment()).lab.save(),
        app.lab.save()
    );
}

#[test]
fn work_is_back_after_a_reload_and_after_a_crash() {
    let profile = Profile::default();
    let mut app = profile.tab("scene=parking");
    app.act("app.name", "My garage");
    for address in [app.address.fragment(), String::new()] {
        assert_eq!(profile.tab(&address).lab.save(), app.lab.save());
    }
}

#[test]
fn an_edit_is_stored_before_the_scene_is_built_from_it() {
    for scene in ["scene=parking&preset=hard", "scene=bead&preset=pegs"] {
        let profile = Profile::default();
        let mut app = profile.tab(scene);
        app.act("app.edit", "");
        let before = app.lab.save();
        app.act("clear", "");
        app.save();
        assert_eq!(app.lab.save(), before);
        let after_crash = profile.tab("").lab.save();
        assert_ne!(after_crash, before);
        app.act("app.edit", "");
        assert_eq!(app.lab.save(), after_crash);
    }
}

#[test]
fn a_road_bent_by_a_finger_is_back_after_a_reload_but_a_passing_mouse_saves_nothing() {
    let profile = Profile::default();
    let mut app = profile.tab("scene=path&preset=bend");
    let road = |app: &App| app.lab.describe(false)["road"].clone();
    let (straight, spot) = (road(&app), glam::dvec2(400.0, 100.0));
    app.hands.move_to(0, spot, true);
    app.tick();
    app.save();
    assert!(road(&app) != straight && names(&app).is_empty());
    app.hands.leave();
    app.hands.press(1, spot * 2.0);
    app.tick();
    app.save();
    assert_eq!(road(&profile.tab(&app.address.fragment())), road(&app));
}

#[test]
fn two_tabs_on_one_scene_keep_both_versions() {
    let profile = Profile::default();
    let mut first = profile.tab("scene=car");
    first.act("app.name", "Shared");
    let mut second = profile.tab(&first.address.fragment());
    first.act("app.name", "First");
    second.act("app.name", "Second");
    first.act("app.name", "First again");
    assert_eq!(names(&first), ["First again", "Second"]);
    assert_eq!(second.notices.shown[0].text, tr!("files.forked"));
}

#[test]
fn opening_a_link_or_a_file_keeps_the_work_before_it() {
    let mut app = Profile::default().tab("scene=bead");
    app.act("app.name", "Moon");
    app.act("app.set.gravity", "1.62");
    let (work, other) = (app.lab.save(), Profile::default().tab("scene=car"));
    app.visit(Address::parse(&other.link(false).unwrap()));
    for _ in 0..2 {
        app.load(&other.lab.save()).unwrap();
    }
    assert_eq!(names(&app), ["", "Moon"]);
    app.act("app.open-saved", &app.shelf.scenes()[1].id);
    assert_eq!(app.lab.save(), work);
}

#[test]
fn a_bad_link_or_file_leaves_the_scene_as_it_is() {
    let mut app = Profile::default().tab("scene=car&preset=cones");
    let (before, link) = (app.lab.save(), app.link(false).unwrap());
    assert!(app.load(r#"{"tiltyard": 2}"#).is_err());
    app.visit(Address::parse(&link[..link.len() - 9]));
    assert_eq!(app.notices.shown[0].text, tr!("error.cut-link"));
    assert_eq!(app.lab.save(), before);
}

#[test]
fn with_storage_full_the_download_is_offered_and_the_work_stays_listed() {
    let profile = Profile::default();
    profile.full.set(true);
    let mut app = profile.tab("scene=car");
    app.act("app.name", "Precious");
    app.act("app.preset", "cones");
    assert_eq!(
        app.notices.shown[0].offer,
        Some(("files.download", "app.download"))
    );
    assert_eq!(names(&app), ["Precious"]);
    assert!(app.shelf.holds_unstored_scene());
}

#[test]
fn a_deleted_scene_can_be_brought_back() {
    let mut app = Profile::default().tab("scene=car");
    app.act("app.name", "Oops");
    app.act("app.delete-saved", &app.shelf.scenes()[0].id);
    assert!(names(&app).is_empty());
    app.act("app.undelete", "");
    assert_eq!(names(&app), ["Oops"]);
}

#[test]
fn an_embedded_app_neither_reads_nor_writes_saved_scenes() {
    let profile = Profile::default();
    profile.tab("scene=car").act("app.name", "Private");
    let stored = profile.storage.borrow().clone();
    let mut embedded = profile.tab("embed=1");
    embedded
        .load(&Lab::open("scene=parking").unwrap().save())
        .unwrap();
    assert!(names(&embedded).is_empty());
    assert_eq!(*profile.storage.borrow(), stored);
}

#[test]
fn show_offers_only_the_named_parameters() {
    let mut app = Profile::default().tab("scene=bead&show=drag,gravity");
    app.act("app.panel", "settings");
    let mut offered: Vec<String> = app
        .regions()
        .iter()
        .flat_map(|(_, nodes)| nodes)
        .flat_map(actions)
        .collect();
    offered.retain(|action| action.starts_with("app.set.") || action.starts_with("app.slide."));
    offered.dedup();
    assert_eq!(offered, ["app.set.gravity", "app.set.drag"]);
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/fixtures/v1/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// Whether all of `stored` is in `now`, which may have gained fields since.
fn holds(now: &Value, stored: &Value) -> bool {
    match (now, stored) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, value)| holds(&now[name], value)),
        (Value::Array(now), Value::Array(stored)) => {
            now.len() == stored.len() && now.iter().zip(stored).all(|(a, b)| holds(a, b))
        }
        _ => now == stored,
    }
}

fn assert_opened_whole(app: &App, file: &str) {
    let [now, stored] =
        [app.lab.save(), fixture(file)].map(|text| serde_json::from_str::<Value>(&text).unwrap());
    for field in ["name", "scene", "preset", "seed", "params", "layout"] {
        assert!(holds(&now[field], &stored[field]), "{file}: {field}");
    }
    assert_eq!(
        app.lab.last_tick(),
        stored["run"]["ticks"].as_u64().unwrap_or(0) as u32
    );
    assert_eq!(app.notices.shown, []);
}

#[test]
fn version_1_files_links_and_storage_open_whole() {
    let mut app = Profile::default().tab("");
    for file in ["bead.json", "path.json", "car.json", "parking.json"] {
        app.load(&fixture(file)).unwrap();
        assert_opened_whole(&app, file);
    }
    assert_opened_whole(
        &Profile::default().tab(&fixture("link.txt")),
        "parking.json",
    );

    let profile = Profile::default();
    profile
        .storage
        .replace(serde_json::from_str(&fixture("storage.json")).unwrap());
    let app = profile.tab("");
    assert_opened_whole(&app, "path.json");
    assert_eq!(names(&app), ["Eight", "Galton board on the Moon"]);
    assert_eq!(
        (app.muted, app.bests.get("car.cones")),
        (true, Some(&14.25))
    );
}

#[test]
fn the_scene_rests_behind_the_fit_check_and_the_menu_takes_its_place() {
    let mut app = Profile::default().tab("scene=parking");
    app.act("app.panel", "fit");
    assert_eq!(app.frame(0.05), 0);
    assert!(!app.is_menu_open());
    app.act("app.toggle-panel", "");
    assert!(app.is_menu_open() && app.frame(0.05) > 0);
}
