//! What format 1 stored still opens whole.

use super::browser::{Profile, Window, open};
use serde_json::Value;

/// Runs that a correction of the model has changed. They open, and say that they differ.
const CORRECTED: &[&str] = &["runs/guided.json"];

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

fn assert_opened_whole(page: &mut Window, file: &str) {
    let [now, stored] =
        [page.save(false), fixture(file)].map(|text| text.parse::<Value>().unwrap());
    for field in ["name", "scene", "preset", "seed", "params", "layout"] {
        assert!(holds(&now[field], &stored[field]), "{file}: {field}");
    }
    let is_corrected = CORRECTED.contains(&file);
    if let Some(ticks) = stored["run"]["ticks"].as_u64() {
        page.step(ticks as u32);
        let differs = page.state()["hash"] != stored["run"]["hash"];
        assert_eq!(differs, is_corrected, "{file}");
    }
    let mut warnings = page.nodes("notices");
    warnings.retain(|it| it.attribute("class") == Some("notice warning"));
    assert_eq!(warnings.len(), usize::from(is_corrected), "{file}");
    assert!((warnings.iter()).all(|it| it.words().contains(&tr!("replay.differs"))));
}

#[test]
fn files_links_and_storage_open_whole() {
    let mut page = open("");
    for file in [
        "bead",
        "path",
        "car",
        "parking",
        "runs/shot",
        "runs/drawn-road",
        "runs/guided",
    ] {
        page.load(&fixture(&format!("{file}.json")));
        assert_opened_whole(&mut page, &format!("{file}.json"));
    }
    assert_opened_whole(&mut open(&fixture("link.txt")), "parking.json");

    let profile = Profile::default();
    profile
        .storage
        .replace(serde_json::from_str(&fixture("storage.json")).unwrap());
    let mut page = profile.open("");
    assert_opened_whole(&mut page, "path.json");
    let names: Vec<_> = page
        .saved()
        .iter()
        .map(|it| it.children[1].words())
        .collect();
    assert_eq!(names, [" Eight", " Galton board on the Moon"]);
    assert_eq!(page.control("Mute").attribute("aria-pressed"), Some("true"));
    assert_eq!(page.app.view.bests.get("car.cones"), Some(&14.25));
}
