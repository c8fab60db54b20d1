use super::address::{Address, Faults, OWN_KEYS};
use super::file::{self, MAX_FILE_BYTES, MAX_SCENE_BYTES};
use super::link;
use super::log::{Change, Log};
use super::recording::{MAX_TICKS, Recording};
use crate::Lab;
use crate::input::{Input, Phase, Pointer};
use crate::replay::testing::{PLAY_AREA, every_preset, play};
use crate::scenes::SceneId;
use glam::DVec2;
use serde_json::{Value, json};
use tiltyard_geometry::random::Random;

fn refusal(text: &str) -> String {
    Lab::load(text).err().expect("it is refused").to_string()
}

#[test]
fn save_then_load_is_the_identity() {
    for (index, mut document) in every_preset(3).into_iter().enumerate() {
        document.name = "<img onerror=\"x\"> =1+1 우리 집".to_owned();
        let mut lab = Lab::of(document.into());
        play(
            &mut lab.run,
            lab.document.scene,
            &mut Random::new(index as u32, 0),
            90,
        );
        let text = lab.save();
        assert_eq!(Lab::load(&text).unwrap().save(), text);
        let linked = Lab::open(&format!("https://example.org/#file={}", link::pack(&text)));
        assert_eq!(linked.unwrap().save(), text);
    }
}

#[test]
fn a_loaded_preset_runs_like_the_preset() {
    for document in every_preset(11) {
        let (scene, name) = (document.scene, document.preset.name);
        let made = Lab::of(document.into());
        let loaded = Lab::load(&made.save()).unwrap();
        assert!(loaded.document.is_preset(), "{name}");
        let [first, second] =
            [made, loaded].map(|mut lab| play(&mut lab.run, scene, &mut Random::new(1, 0), 60));
        assert_eq!(first, second, "{name}");
    }
}

/// A file whose run has so many fingers, each jumping about at each tick.
fn restless_run(fingers: i32, ticks: u32) -> String {
    let (mut log, mut random) = (Log::new(SceneId::Path), Random::new(1, 0));
    for tick in 0..ticks {
        let pointers = (0..fingers).map(|id| Pointer {
            id,
            position: DVec2::from([(); 2].map(|()| random.between(0.0, 3e5).round() / 1e4)),
            origin: DVec2::splat(1.2345 * f64::from(id)),
            began: false,
            phase: Phase::Held,
        });
        log.record(
            tick,
            Change::Input(Input {
                pointers: pointers.collect(),
                pixel: 1.0 / 37.0,
                ..Input::default()
            }),
        );
    }
    let recording = Some(Recording {
        ticks,
        hash: String::new(),
        log,
        met_earlier: [false; 3],
    });
    let document = super::Document::first_preset(SceneId::Path, 1);
    file::SceneFile {
        image: None,
        document,
        recording,
    }
    .fields()
    .unwrap()
    .readable()
}

#[test]
fn a_long_run_is_packed_and_an_hour_of_ten_fingers_would_fit() {
    let ticks = 1800;
    let text = restless_run(10, ticks);
    let file: Value = text.parse().unwrap();
    assert_eq!(
        (
            &file["tiltyard"],
            file["run"]["packed"].as_array().unwrap().len()
        ),
        (&json!(2), 3)
    );
    assert!(
        text.len() * ((MAX_TICKS / ticks) as usize) < MAX_FILE_BYTES * 3 / 4,
        "{}",
        text.len()
    );
    assert_eq!(
        file::read(&text, PLAY_AREA)
            .unwrap()
            .fields()
            .unwrap()
            .readable(),
        text
    );
    assert!(restless_run(1, 100).parse::<Value>().unwrap()["run"]["changes"].is_array());
}

#[test]
fn a_damaged_packed_run_is_refused_with_its_place() {
    let file: Value = restless_run(10, 1800).parse().unwrap();
    let with = |change: fn(&mut Value)| {
        let mut file = file.clone();
        change(&mut file["run"]);
        refusal(&file.to_string())
    };
    assert!(with(|run| run["packed"][1] = json!("AAAA")).contains("run.packed[1]: this part"));
    assert!(
        with(|run| run["packed"][1] = run["packed"][0].clone())
            .contains("run.packed[1][0]: its tick")
    );
    assert!(with(|run| run["ticks"] = json!(900)).contains("run.packed[1][301]"));
    assert!(with(|run| run["changes"] = json!([])).contains("either"));
}

#[test]
fn a_file_saved_by_another_program_loads_the_same() {
    let text = Lab::open("scene=parking").unwrap().save();
    for variant in [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        format!("\n\n{}", text.replace('\n', "\n\n")),
    ] {
        assert_eq!(Lab::load(&variant).unwrap().save(), text);
    }
    let typed =
        Lab::load(r#"{"tiltyard": 1, "scene": "Bead", "params": {"Gravity": "1,62"}}"#).unwrap();
    assert!(typed.state().contains(r#""gravity":1.62"#));
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_cause() {
    let with = |fields: &str| format!(r#"{{"tiltyard": 1, "scene": "bead", {fields}}}"#);
    for (text, cause) in [
        (" \n".to_owned(), "empty"),
        ("{\n\"tiltyard\": 1,".to_owned(), "cut off at line 2"),
        (r#"{"tiltyard": 7, "scene": 5}"#.to_owned(), "version 7"),
        (r#"{"type": "Feature"}"#.to_owned(), "not a Tiltyard scene"),
        (
            format!("My lesson\n{}", with(r#""seed": 1"#)),
            "text before",
        ),
        (with(r#""seed": -1"#), "seed must be a whole number"),
        (with(r#""seed": NaN"#), "line 1"),
        (with(r#""params": {"gravity": 1e999}"#), "too large"),
        (
            with(r#""params": {"restitution": 7}"#),
            "params: restitution must be",
        ),
        (with(r#""parmas": {}"#), "parmas"),
        (
            with(r#""layout": {"box": [4, "wide"]}"#),
            "layout.box[1] must be a finite number",
        ),
        (
            with(
                r#""run": {"ticks": 9, "hash": "", "changes": [[3, {"input": {"tilt": [0, 1e9]}}]]}"#,
            ),
            "run.changes[0]",
        ),
        (" ".repeat(MAX_SCENE_BYTES + 1), "8 MB"),
        (" ".repeat(MAX_FILE_BYTES + 1), "64 MB"),
    ] {
        assert!(
            refusal(&text).contains(cause),
            "{cause}: {}",
            refusal(&text)
        );
    }
}

#[test]
fn a_link_cut_anywhere_is_refused() {
    let packed = link::pack(&Lab::open("scene=car").unwrap().save());
    for length in 0..packed.len() {
        assert_eq!(
            link::unpack(&packed[..length]).err(),
            Some(error!("error.cut-link")),
            "{length}"
        );
    }
    assert!(link::unpack(&format!("{} \n{}).", &packed[..70], &packed[70..])).is_ok());
}

#[test]
fn a_link_that_inflates_past_the_limit_is_refused() {
    use base64::Engine;
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; MAX_FILE_BYTES + 1], 1);
    let packed = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb);
    assert_eq!(
        link::unpack(&packed).err(),
        Some(file::too_large(MAX_FILE_BYTES))
    );
}

#[test]
fn each_bad_value_of_an_address_is_named_and_gives_way_to_its_default() {
    let mut faults = Faults::default();
    let address =
        Address::parse("#scene=bead&preset=nope&seed=1.5&gravity=x&restitution=0%2C8&colour=red");
    let document = address.preset(&|_| 9, &mut faults);
    assert_eq!(
        Address::of_preset(&document, document.settings()).fragment(),
        "#scene=bead&preset=single&seed=9&restitution=0.8"
    );
    assert_eq!(faults.0.len(), 4);
    for (fault, named) in faults.0.iter().zip(["1.5", "nope", "gravity", "colour"]) {
        assert!(fault.to_string().contains(named), "{fault}");
    }
}

#[test]
fn no_parameter_is_named_like_a_key_of_the_address() {
    for scene in SceneId::ALL {
        let names = scene
            .params()
            .map(|param| param.name)
            .chain(OWN_KEYS.iter().copied());
        let mut names: Vec<String> = names.map(str::to_lowercase).collect();
        names.sort();
        assert!(names.windows(2).all(|pair| pair[0] != pair[1]), "{scene:?}");
    }
}
