use super::address::{Address, OWN_KEYS};
use super::testing::{every_preset, play, start};
use super::{Lab, MAX_FILE_BYTES, file, link};
use crate::frame::event::Event;
use crate::frame::input::Input;
use crate::scenes::KINDS;
use tiltyard_geometry::random::Random;

fn refusal(text: &str) -> String {
    Lab::load(text).err().expect("it is refused").to_string()
}

#[test]
fn save_then_load_is_the_identity() {
    for (index, setup) in every_preset(3).into_iter().enumerate() {
        let mut lab = start(setup);
        lab.rename("<img onerror=\"x\"> =1+1 우리 집".to_owned());
        play(&mut lab, &mut Random::new(index as u32, 0), 90);
        let text = lab.save();
        assert_eq!(Lab::load(&text).unwrap().save(), text);
        let linked = Lab::open(&format!(
            "https://example.org/#file={}",
            link::pack(&lab.standing()).unwrap()
        ));
        assert_eq!(linked.unwrap().save(), text);
    }
}

#[test]
fn a_loaded_preset_runs_like_the_preset() {
    for setup in every_preset(11) {
        let mut made = start(setup);
        let mut loaded = Lab::load(&made.save()).unwrap();
        assert!(loaded.is_plain(), "{}", made.preset());
        let [first, second] =
            [&mut made, &mut loaded].map(|lab| play(lab, &mut Random::new(1, 0), 60));
        assert_eq!(first, second, "{}", made.preset());
    }
}

#[test]
fn seeking_and_replaying_give_the_recorded_hashes() {
    for (index, setup) in every_preset(5).into_iter().enumerate() {
        let mut random = Random::new(index as u32, 1);
        let mut lab = start(setup);
        let hashes = play(&mut lab, &mut random, 200);
        let file = file::write(&lab.with_recording().unwrap());
        for tick in [0, 200, 60, 59, 61, random.index(200), random.index(200)] {
            lab.seek(tick as u32).unwrap();
            assert_eq!(lab.hash(), hashes[tick], "{} at {tick}", lab.preset());
        }
        let mut replay = Lab::load(&file).unwrap();
        for hash in &hashes[1..] {
            replay.advance(&Input::default());
            assert_eq!(&replay.hash(), hash, "{}", lab.preset());
        }
        assert!(
            !replay
                .events
                .iter()
                .any(|event| matches!(event, Event::Warning(_)))
        );
    }
}

#[test]
fn playing_on_from_the_past_replaces_the_future() {
    let drive = |lab: &mut Lab, steer, ticks| {
        lab.drive(1.0, steer).unwrap();
        lab.step(ticks);
    };
    let [mut rewound, mut direct] = [(); 2].map(|()| Lab::open("scene=car").unwrap());
    drive(&mut rewound, 1.0, 100);
    drive(&mut rewound, 0.0, 100);
    rewound.seek(100).unwrap();
    drive(&mut rewound, -1.0, 50);
    drive(&mut direct, 1.0, 100);
    drive(&mut direct, -1.0, 50);
    assert_eq!((rewound.last_tick(), rewound.span()), (150, (0, 150)));
    assert_eq!(
        rewound.with_recording().unwrap().recording,
        direct.with_recording().unwrap().recording
    );
    assert_eq!(rewound.measures(150), direct.measures(150));
}

#[test]
fn history_is_ten_minutes_long() {
    let mut lab = Lab::open("scene=car").unwrap();
    lab.drive(0.3, 1.0).unwrap();
    lab.step(4000);
    let hash = lab.hash();
    lab.step(36_000);
    assert!((3900..=4000).contains(&lab.reach().0));
    assert!(lab.seek(100).unwrap_err().to_string().contains("40000"));
    lab.seek(4000).unwrap();
    assert_eq!(lab.hash(), hash);
}

#[test]
fn a_replay_that_comes_out_otherwise_says_so() {
    let mut lab = Lab::open("scene=bead").unwrap();
    lab.step(30);
    let text = file::write(&lab.with_recording().unwrap());
    let mut altered = Lab::load(&text.replace("9.81", "9.5")).unwrap();
    altered.travel(30, &|| false);
    assert_eq!(altered.events, [Event::Warning(tr!("replay.differs"))]);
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
        (" ".repeat(MAX_FILE_BYTES + 1), "8 MB"),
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
    let packed = link::pack(&Lab::open("scene=car").unwrap().standing()).unwrap();
    for length in 0..packed.len() {
        assert_eq!(
            link::unpack(&packed[..length]).err(),
            Some(tr!("error.cut-link")),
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
    assert_eq!(link::unpack(&packed).err(), Some(file::too_large()));
}

#[test]
fn each_bad_value_of_an_address_is_named_and_gives_way_to_its_default() {
    let mut faults = Vec::new();
    let setup =
        Address::parse("#scene=bead&preset=nope&seed=1.5&gravity=x&restitution=0%2C8&colour=red")
            .setup(9, &mut faults);
    assert_eq!((setup.preset, setup.seed), ("single", 9));
    assert_eq!(
        Address::of_preset(&setup).fragment(),
        "#scene=bead&preset=single&seed=9&restitution=0.8"
    );
    assert_eq!(faults.len(), 4);
    for (fault, named) in faults.iter().zip(["1.5", "nope", "gravity", "colour"]) {
        assert!(fault.contains(named), "{fault}");
    }
}

#[test]
fn no_parameter_is_named_like_a_key_of_the_address() {
    for kind in KINDS {
        let mut names: Vec<String> = kind
            .params
            .iter()
            .map(|param| param.name)
            .chain(OWN_KEYS)
            .map(str::to_lowercase)
            .collect();
        names.sort();
        assert!(
            names.windows(2).all(|pair| pair[0] != pair[1]),
            "{}",
            kind.name
        );
    }
}
