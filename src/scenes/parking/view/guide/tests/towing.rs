//! The same learners, with a trailer.

use super::learner::Hands;
use super::*;
use tiltyard_sim::lot::towing::{CAMPSITE, DOCK};

#[test]
fn learners_who_only_read_the_card_park_a_trailer_and_touch_nothing() {
    let runs = std::env::var_os("TILTYARD_THOROUGH").map_or(2, |_| 100);
    for (name, yard) in [("caravan", CAMPSITE), ("dock", DOCK)] {
        let fails = |&seed: &u32| {
            let outcome = drive(yard.generate(seed), Style::drawn(seed), seed);
            assert_eq!(outcome.contacts, 0, "{name} {seed}");
            !outcome.passed
        };
        let failed: Vec<u32> = (0..runs).filter(fails).collect();
        println!("{name}: {} of {runs} failed", failed.len());
        assert!(failed.len() as u32 <= runs / 20, "{name}: {failed:?}");
    }
}

#[test]
fn a_learner_parks_by_the_knob_when_that_is_on() {
    let mut practice = Practice::new(CAMPSITE.generate(1));
    practice.sim.params.trailer_knob = true;
    let style = Style {
        hands: Hands::Wheel,
        ..Style::CAREFUL
    };
    let outcome = Learner::new(style, 1).drive(&mut practice);
    assert!(outcome.passed && outcome.contacts == 0, "{outcome:?}");
    assert!(practice.times_said("Knob centred, reverse") > 0);
}

#[test]
fn a_driver_who_ignores_it_is_warned_before_a_jackknife_and_then_brought_in() {
    let mut practice = Practice::new(DOCK.generate(2));
    practice.settle();
    let away = -practice.sim.attempt.player.car.pose.heading().x;
    while !practice.sim.attempt.player.jackknifed {
        assert!(practice.sim.attempt.ticks < 3000 && practice.sim.attempt.is_driving());
        practice.hold(1, -1.0, -away);
    }
    assert!(practice.times_said(&tr!("towing.stop")) > 0);
    let outcome = Learner::new(Style::CAREFUL, 0).drive(&mut practice);
    assert!(outcome.passed && outcome.contacts == 0, "{outcome:?}");
}
