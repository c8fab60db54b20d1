//! Saved scenes: two tabs, deleting, full storage and the backup.

use super::browser::{Profile, open};
use crate::app::protocol::{Call, Effect, Request};

#[test]
fn changed_settings_come_back_by_the_address() {
    let mut page = open("lang=en");
    page.panel("Settings");
    page.fill("Gravity", "1,62");
    page.frames(30);
    assert!(
        page.address.ends_with("&gravity=1.62&lang=en"),
        "{}",
        page.address
    );
    assert_eq!(open(&page.address).save(false), page.save(false));
}

#[test]
fn work_is_back_after_a_reload_and_after_a_crash() {
    let mut page = open("scene=parking");
    page.name("My garage");
    for address in [page.address.clone(), String::new()] {
        assert_eq!(page.profile.open(&address).save(false), page.save(false));
    }
}

#[test]
fn two_tabs_on_one_scene_keep_both_versions() {
    for is_full in [false, true] {
        let mut first = open("scene=car");
        first.name("Shared");
        let mut second = first.profile.open(&first.address);
        first.profile.set_full(is_full);
        second.name("The second");
        first.profile.set_full(false);
        first.name("The first");
        second.frames(150);
        let mut names = first.profile.names();
        names.sort();
        assert_eq!(names, ["The first", "The second"]);
        assert_eq!(
            first.text("notices").contains(&tr!("files.forked")),
            !is_full
        );
    }
}

#[test]
fn opening_a_link_or_a_file_keeps_the_work_before_it() {
    let mut page = open("scene=bead");
    page.name("Moon");
    page.set("gravity", 1.62);
    let (work, mut other) = (page.save(false), open("scene=car"));
    page.visit(&other.link(false));
    for _ in 0..2 {
        page.load(&other.save(false));
    }
    assert_eq!(page.profile.names(), ["", "Moon"]);
    let moon = page.saved().remove(1);
    page.use_control(&moon, "");
    assert_eq!(page.save(false), work);
}

#[test]
fn a_bad_link_or_file_leaves_the_scene_and_its_address_as_they_are() {
    let mut page = open("scene=car&preset=cones");
    let (before, link) = (page.save(false), page.link(false));
    assert!(
        page.try_send(Request::Call(Call::Load(r#"{"tiltyard": 3}"#.to_owned())))
            .is_err()
    );
    page.visit(&link[..link.len() - 9]);
    assert!(page.text("notices").contains(&tr!("error.cut-link")));
    page.reload();
    assert_eq!(page.save(false), before);
}

#[test]
fn cases_that_a_script_loads_are_not_stored_until_the_person_makes_one_their_own() {
    let mut page = open("scene=parking");
    for x in 10..30 {
        page.send(Request::Call(Call::Load(format!("0,0,0,{x},0,0,0"))));
    }
    let last = page.save(false);
    page.reload();
    assert!(page.profile.names().is_empty() && page.save(false) == last);
    page.name("Mine");
    page.send(Request::Call(Call::Load("0,0,0,9,0,0,0".to_owned())));
    assert_eq!(page.profile.names(), ["Mine"]);
}

fn with_scenes(names: &[&str]) -> super::browser::Window {
    let mut page = open("scene=car");
    for name in names {
        page.fill("Preset", "cones");
        page.name(name);
    }
    page.panel("Files");
    page
}

#[test]
fn every_delete_can_be_undone_the_open_scenes_too() {
    let mut page = with_scenes(&["A", "B", "C"]);
    let files = page.profile.files();
    for name in ["A", "C", "B"] {
        page.press(&format!("Delete {name}"));
    }
    assert!(page.profile.files().is_empty());
    page.press("Restore A");
    page.press("Undo");
    page.press("Undo");
    assert!(page.profile.files() == files && !page.has("Undo"));
    page.fill("Name", "C again");
    page.reload();
    assert_eq!(
        (page.value("Preset"), page.profile.names().join(" ")),
        (String::new(), "C again B A".to_owned())
    );
}

#[test]
fn unstored_work_is_marked_and_is_stored_once_there_is_room() {
    let mut page = with_scenes(&["Old one", "Old two"]);
    page.profile.set_full(true);
    for name in ["New", "Newer"] {
        page.fill("Preset", "open");
        page.fill("Name", name);
    }
    assert_eq!(page.text("dock").matches(&tr!("files.unstored")).count(), 2);
    assert!(page.status.has_unstored_work && page.text("notices").contains("storage is full"));
    page.press("Delete Old one");
    page.press("Delete Old two");
    assert!(!page.status.has_unstored_work && !page.text("notices").contains("storage is full"));
    assert!(!page.text("dock").contains(&tr!("files.unstored")));
    page.reload();
    assert_eq!(page.profile.names(), ["Newer", "New"]);
}

#[test]
fn the_open_scene_outlasts_a_reload_even_with_no_storage() {
    let mut page = open("scene=car");
    page.profile.set_full(true);
    page.name("Precious");
    let work = page.save(false);
    page.reload();
    assert!(page.save(false) == work && page.status.has_unstored_work);
}

#[test]
fn one_file_backs_up_and_restores_everything_and_writes_over_nothing() {
    let profile = Profile::default();
    profile
        .storage
        .borrow_mut()
        .insert("tiltyard.best.car.cones".to_owned(), "14.25".to_owned());
    let mut page = profile.open("scene=parking");
    page.press("Mute");
    page.name("Garage");
    assert!(page.effects.iter().any(|it| matches!(it, Effect::Persist)));
    page.send(Request::Persisted(false));
    page.panel("Files");
    assert!(page.text("dock").contains(&tr!("files.evictable")));
    page.press("Back up everything");
    let backup = page.handed_over();

    let mut fresh = open("");
    for _ in 0..2 {
        fresh.load(&backup);
    }
    let [mut kept, mut restored] = [&profile, &fresh.profile].map(|it| it.storage.borrow().clone());
    for storage in [&mut kept, &mut restored] {
        storage.remove("tiltyard.preference.resume");
        storage.remove("tiltyard.preference.last");
    }
    assert_eq!(kept, restored);

    page.fill("Name", "Garage, later");
    page.load(&backup);
    assert_eq!(profile.names(), ["Garage, later", "Garage"]);
}

#[test]
fn an_embedded_app_neither_reads_nor_writes_saved_scenes() {
    let mut page = open("scene=car");
    page.name("Private");
    let stored = page.profile.storage.borrow().clone();
    let mut embedded = page.profile.open("embed=1");
    assert_eq!(embedded.state()["scene"], "bead");
    embedded.load(&open("scene=path&preset=eight").save(false));
    embedded.drag_handle(1);
    embedded.frames(30);
    assert!(*page.profile.storage.borrow() == stored && !embedded.status.has_unstored_work);
}
