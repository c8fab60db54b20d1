use super::Run;
use super::testing::{PLAY_AREA, every_preset, play};
use super::timeline::HISTORY_TICKS;
use crate::Lab;
use crate::allocations::held_by;
use crate::document::file;
use crate::input::Input;
use crate::scenes::Event;
use glam::DVec2;
use tiltyard_geometry::random::Random;

fn recorded(lab: &Lab) -> String {
    lab.run
        .recorded(&lab.document, [false; 3])
        .fields()
        .unwrap()
        .readable()
}

#[test]
fn seeking_and_replaying_give_the_recorded_hashes() {
    for (index, document) in every_preset(5).into_iter().enumerate() {
        let (mut random, name) = (Random::new(index as u32, 1), document.preset.name);
        let mut lab = Lab::of(document.into());
        let hashes = play(&mut lab.run, lab.document.scene, &mut random, 200);
        let file = recorded(&lab);
        for tick in [0, 200, 60, 59, 61, random.index(200), random.index(200)] {
            lab.seek(tick as u32).unwrap();
            assert_eq!(lab.hash(), hashes[tick], "{name} at {tick}");
        }
        let (mut replay, mut events) = (Lab::load(&file).unwrap().run, Vec::new());
        for hash in &hashes[1..] {
            replay.advance(&Input::default(), &mut events);
            assert_eq!(&replay.hash(), hash, "{name}");
        }
        assert!(
            !events
                .iter()
                .any(|it| matches!(it, Event::Warning(_) | Event::Reshaped(_)))
        );
    }
}

#[test]
fn playing_on_from_the_past_replaces_the_future_on_any_page_of_the_log() {
    let drive = |lab: &mut Lab, steer: f64, ticks| {
        for tick in 0..ticks {
            lab.drive(1.0, steer * f64::from(1 + tick % 7) / 7.0)
                .unwrap();
            lab.step(1);
        }
    };
    for kept in [100, 599, 600, 601, 1300] {
        let [mut rewound, mut direct] = [(); 2].map(|()| Lab::open("scene=car").unwrap());
        drive(&mut rewound, 1.0, kept);
        drive(&mut rewound, 0.5, 700);
        rewound.seek(kept).unwrap();
        drive(&mut rewound, -1.0, 50);
        drive(&mut direct, 1.0, kept);
        drive(&mut direct, -1.0, 50);
        let end = kept + 50;
        assert_eq!(
            (rewound.last_tick(), rewound.run.timeline().span()),
            (end, (0, end))
        );
        assert_eq!(recorded(&rewound), recorded(&direct));
        let [first, second] = [rewound, direct].map(|lab| lab.run.timeline().measured(end, 1));
        assert_eq!(first, second);
    }
}

#[test]
fn history_is_ten_minutes_long() {
    let mut lab = Lab::open("scene=car").unwrap();
    lab.drive(0.3, 1.0).unwrap();
    lab.step(4000);
    let hash = lab.hash();
    lab.step(36_000);
    assert!((3900..=4000).contains(&lab.run.reach()[0]));
    assert!(lab.seek(100).unwrap_err().to_string().contains("40000"));
    lab.seek(4000).unwrap();
    assert_eq!(lab.hash(), hash);
}

#[test]
fn a_replay_that_comes_out_otherwise_says_so() {
    let mut lab = Lab::open("scene=bead").unwrap();
    lab.step(30);
    let altered = file::read(&recorded(&lab).replace("9.81", "9.5"), PLAY_AREA).unwrap();
    let mut warnings = Vec::new();
    Run::of_file(&altered, PLAY_AREA).travel(30, &|| false, &mut warnings);
    assert_eq!(warnings, [Event::Warning(tr!("replay.differs"))]);
}

#[test]
fn ten_minutes_of_restless_tilt_take_under_a_megabyte_of_log() {
    let (mut lab, mut random) = (Lab::open("scene=car&seed=1").unwrap(), Random::new(1, 0));
    for _ in 0..HISTORY_TICKS {
        let tilt = DVec2::from([(); 2].map(|()| random.between(-1e3, 1e3).round() / 1e3));
        let input = Input {
            tilt: Some(tilt),
            ..Input::default()
        };
        lab.run.advance(&input, &mut Vec::new());
    }
    let held = held_by(lab.run.take_history().1);
    assert!((100_000..1_000_000).contains(&held), "{held}");
}
