//! Importing a plan, and the life of its picture. The tests stand in for the browser's readers and IndexedDB.

use super::browser::{Window, open};
use crate::app::protocol::{Effect, ImageReport, ImageTask, Request};
use crate::document::image::Image;
use crate::import::tests::plot;
use crate::import::{Page, Report, Task};
use glam::{DVec2, dvec2};
use serde_json::{Value, json};

const URL: &str = "data:image/png;base64,cGxhbg==";

fn import(page: &mut Window, name: &str, report: Report) {
    let name = name.to_owned();
    page.send(Request::Import(Report::Began { name }));
    page.send(Request::Import(report));
    page.frames(2);
}

fn scan(number: u32, count: u32) -> Report {
    Report::Page(Page {
        number,
        count,
        image: Image::read(URL).unwrap(),
        pixels: dvec2(800.0, 600.0),
    })
}

fn tap(page: &mut Window, point: [f64; 2]) {
    page.frames(1);
    let pixel = page.pixel(&json!(point));
    page.drag(&[pixel]);
}

/// With a picture that is 80 m by 60 m, and whose middle is at (20, 15).
fn scaled() -> Window {
    let mut page = open("");
    import(&mut page, "Plot.png", scan(1, 1));
    tap(&mut page, [10.0, 10.0]);
    tap(&mut page, [20.0, 10.0]);
    page.fill("True length", "20");
    page
}

fn picture(page: &mut Window) -> Value {
    page.layout()["underlay"]["picture"].take()
}

fn stores_image(page: &Window) -> bool {
    (page.effects.iter())
        .any(|it| matches!(it, Effect::Image(ImageTask::Store(image)) if &*image.url == URL))
}

fn answer_load(page: &mut Window, url: Option<&str>) {
    let asked = page.effects.iter().rev().find_map(|it| match it {
        Effect::Image(ImageTask::Load(id)) => Some(*id),
        _ => None,
    });
    page.send(Request::Image(ImageReport::Loaded(
        asked.unwrap(),
        url.map(str::to_owned),
    )));
}

#[test]
fn a_drawing_becomes_a_named_lot_with_the_chosen_unit_and_layers() {
    let mut page = open("scene=car");
    import(
        &mut page,
        "Plot 7.dxf",
        Report::Drawing(plot(None, 1.0, DVec2::ZERO)),
    );
    let text = page.text("dock");
    assert!(
        ["40.0 m × 30.0 m", "names no unit", "text × 3"]
            .iter()
            .all(|it| text.contains(it)),
        "{text}"
    );
    page.fill("Unit of the drawing", "ft");
    page.fill("Trees", "kerb");
    assert!(page.text("dock").contains("12.2 m × 9.1 m"));
    page.press("Use this plan");
    page.reload();
    let layout = page.layout();
    assert_eq!(layout["obstacles"].as_array().unwrap().len(), 4);
    assert_eq!(layout["obstacles"][0]["points"][2], json!([12.192, 9.144]));
    assert_eq!(page.profile.names(), ["Plot 7"]);
}

#[test]
fn cancelling_or_a_fault_leaves_the_scene_as_it_was() {
    let mut page = open("scene=car&paused=1");
    let before = page.save(false);
    import(&mut page, "a.dxf", Report::Progress(0.5));
    page.press("Cancel");
    assert!(matches!(
        page.effects.last(),
        Some(Effect::Import(Task::Stop))
    ));
    page.send(Request::Import(Report::Drawing(plot(
        None,
        1.0,
        DVec2::ZERO,
    ))));
    import(&mut page, "b.dxf", Report::Drawing(Default::default()));
    assert!(
        page.text("notices")
            .contains("b.dxf: The drawing has no lines")
    );
    assert_eq!(
        (page.save(false), page.text("dock")),
        (before, String::new())
    );
}

#[test]
fn a_page_of_a_pdf_is_kept_only_once_it_is_chosen() {
    let mut page = open("");
    import(&mut page, "Plans.pdf", scan(1, 3));
    page.fill("Page", "9");
    assert!(matches!(
        page.effects.last(),
        Some(Effect::Import(Task::DrawPage(3)))
    ));
    page.press("Use this page");
    assert!(!stores_image(&page));
    page.send(Request::Import(scan(3, 3)));
    page.press("Use this page");
    assert!(stores_image(&page) && picture(&mut page)["unscaled"] == true);
}

#[test]
fn what_is_traced_stays_on_a_picture_that_is_turned_and_each_change_is_undone() {
    let mut page = scaled();
    let measured = picture(&mut page);
    assert!(
        (measured["at"]["length"].as_f64().unwrap() - 80.0).abs() < 0.5
            && measured["unscaled"].is_null()
    );
    page.press("Trace over it");
    page.press("Wall");
    tap(&mut page, [30.0, 14.0]);
    tap(&mut page, [40.0, 14.0]);
    page.press("Done");
    page.press("Picture");
    for degrees in ["30", "60", "90"] {
        page.fill("Turn", degrees);
    }
    assert_eq!(
        page.layout()["obstacles"][0]["points"],
        json!([[21.0, 25.0], [21.0, 35.0]])
    );
    page.press("Remove");
    assert!(picture(&mut page).is_null());
    page.press("Undo");
    page.press("Undo");
    assert_eq!(picture(&mut page), measured);
    assert_eq!(
        page.layout()["obstacles"][0]["points"][0],
        json!([30.0, 14.0])
    );
}

#[test]
fn a_file_and_a_backup_carry_the_picture_and_a_link_says_that_it_does_not() {
    let mut page = scaled();
    let (file, link) = (page.save(false), page.link(false));
    page.press("Trace over it");
    page.panel("Share");
    assert!(page.text("dock").contains("leaves out the plan’s picture"));
    assert!(!json!(page.profile.files()).to_string().contains(URL));

    let mut other = open(&link[link.find('#').unwrap()..]);
    answer_load(&mut other, None);
    assert!(
        other.text("notices").contains("not on this device") && !other.save(false).contains(URL)
    );
    other.load(&file);
    assert!(stores_image(&other) && other.save(false) == file && other.text("notices").is_empty());

    let mut later = page.profile.open("scene=car");
    later.panel("Files");
    later.press("Back up everything");
    answer_load(&mut later, Some(URL));
    let mut restored = open("");
    restored.load(&later.handed_over());
    assert!(stores_image(&restored));
}

#[test]
fn a_file_may_only_hold_a_picture_s_own_pixels() {
    let file = scaled().save(false);
    for url in [
        "https://example.com/a.png",
        "data:image/svg+xml;base64,AAAA",
        "data:image/png;base64,A\\\"/>",
    ] {
        assert!(crate::Lab::load(&file.replace(URL, url)).is_err(), "{url}");
    }
    let mut page = open("");
    page.load(&file.replace(URL, "data:image/png;base64,b3RoZXI="));
    assert_ne!(
        picture(&mut page)["image"],
        json!(Image::read(URL).unwrap().id)
    );
}

#[test]
fn the_pictures_of_saved_scenes_are_spared_by_the_sweep() {
    let mut page = scaled();
    page.send(Request::Leave);
    let mut later = page.profile.open("scene=car");
    later.send(Request::Image(ImageReport::SomeStored));
    let id = Image::read(URL).unwrap().id;
    assert!(
        matches!(later.effects.last(), Some(Effect::Image(ImageTask::Sweep(used))) if *used == [id])
    );
}
