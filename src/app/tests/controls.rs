//! Controls do what they invite, and say in the person's words why they cannot.

use super::browser::{PHONE, Profile, Window, open};
use crate::action::Open;
use crate::app::protocol::Request;
use glam::dvec2;
use serde_json::json;

impl Window {
    fn pick_file(&mut self, name: &str, bytes: &[u8]) {
        self.send(Request::OpenFile {
            name: name.to_owned(),
            bytes: Ok(bytes.to_vec()),
        });
    }

    /// The share of the canvas that a path scene's world fills.
    fn filled_share(&mut self) -> f64 {
        let corner = self.state()["world"].take();
        let diagonal = self.pixel(&corner) - self.pixel(&json!([0, 0]));
        (diagonal / self.size).element_product().abs()
    }
}

#[test]
fn a_refusal_names_the_label_and_goes_with_the_next_entry() {
    let mut page = open("scene=bead&gravity=much");
    assert!(page.text("notices").starts_with("gravity must be"));
    page.panel("Settings");
    for typed in ["7", "high"] {
        page.fill("Bounce", typed);
        let refusal = format!("Bounce must be a number from 0 to 1, not “{typed}”.");
        assert_eq!(page.text("notices"), refusal);
    }
    page.fill("Bounce", "0.5");
    assert_eq!(page.text("notices"), "");

    page.press("Edit");
    let width = tr!("editor.field.across");
    page.fill(&width, "wide");
    assert!(page.text("notices").starts_with(&width));
    page.fill(&width, "3");
    assert_eq!(page.text("notices"), "");
}

#[test]
fn a_file_of_another_kind_or_encoding_is_refused_as_that() {
    let scene = r#"{"tiltyard": 1, "scene": "car", "name": "Café"}"#;
    let wide = |to_bytes: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
        let text = mark.to_owned() + scene;
        text.encode_utf16().flat_map(to_bytes).collect()
    };
    let (kind, encoding) = (tr!("error.unknown-format"), tr!("error.not-utf8"));
    let files = [
        (std::fs::read("assets/icons/icon-192.png").unwrap(), &kind),
        (b"\0\0\0\x18ftypmp42\0\0\0\0\xe2\x28".to_vec(), &kind),
        (b"PK\x03\x04\x14\0\0\0\x08\0".to_vec(), &kind),
        (b"2 eggs, 1 lemon and some flour".to_vec(), &kind),
        (b"<svg width=\"10\" height=\"20\"></svg>".to_vec(), &kind),
        ("주차장 메모".into(), &kind),
        (scene.chars().map(|it| it as u8).collect(), &encoding),
        (wide(u16::to_le_bytes, "\u{feff}"), &encoding),
        (wide(u16::to_be_bytes, "\u{feff}"), &encoding),
        (wide(u16::to_le_bytes, ""), &encoding),
    ];
    let mut page = open("scene=bead");
    for (bytes, refusal) in files {
        page.pick_file("mine.dat", &bytes);
        assert_eq!(page.text("notices"), format!("mine.dat: {refusal}"));
        assert_eq!(page.state()["scene"], "bead");
    }
    page.pick_file("case.csv", b"1,2,0,9,2,x,0");
    assert!(page.text("notices").contains("“x” is not a number"));
    page.pick_file("mine.json", format!("\u{feff}{scene}").as_bytes());
    assert_eq!(page.text("notices"), "");
    assert_eq!(page.profile.names(), ["Café"]);
}

#[test]
fn a_scene_that_is_opened_during_a_pause_runs() {
    let ways: [fn(&mut Window); 4] = [
        |page| page.press("Path"),
        |page| page.key("Digit3"),
        |page| page.fill(&tr!("settings.preset"), "pile"),
        |page| page.pick_file("a.json", br#"{"tiltyard": 1, "scene": "car"}"#),
    ];
    for open_another in ways {
        let mut page = open("scene=bead");
        page.press("Pause");
        open_another(&mut page);
        page.frames(3);
        assert_eq!(page.state()["tick"], 3);
    }
}

#[test]
fn a_paused_scene_invites_no_gesture() {
    let mut page = open("scene=bead&paused=1");
    page.press("Car");
    assert!(page.text("overlay").ends_with(&tr!("stage.paused")));
    page.press("Play");
    assert!(page.text("overlay").ends_with(&tr!("car.hint.keys")));
}

#[test]
fn a_road_fills_a_turned_phone_whatever_was_done_to_it() {
    let deeds: [fn(&mut Window); 4] = [
        |_| {},
        |page| page.stroke(0.3, 0.6),
        |page| {
            page.name("Mine");
            page.stroke(0.3, 0.6);
            page.reload();
        },
        |page| page.press("Pause"),
    ];
    for deed in deeds {
        let mut page = Profile::default().open_sized("scene=path", PHONE);
        deed(&mut page);
        page.send(Request::Touched);
        page.press(&tr!("path.add"));
        page.frames(1);
        for size in [dvec2(640.0, 310.0), PHONE] {
            page.size = size;
            page.frames(2);
            assert!(page.filled_share() > 0.65, "{}", page.filled_share());
        }
    }
}

#[test]
fn new_lot_leaves_a_lot_of_ones_own_for_a_fresh_one() {
    let mut page = open("scene=parking&seed=1");
    page.press("Edit");
    page.press("New blank lot");
    page.press("Drive");
    let mut seen = vec![page.layout()];
    for _ in 0..2 {
        page.send(Request::Action(Open::Reseeded.into()));
        let layout = page.layout();
        assert!(!seen.contains(&layout) && layout["cars"][0].is_object());
        seen.push(layout);
    }
    assert_eq!(page.profile.files()[0]["layout"], seen[0]);
}
