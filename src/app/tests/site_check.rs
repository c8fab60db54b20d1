//! The site check, from its address to its drawing.

use super::browser::*;
use crate::app::protocol::Request;

fn step(window: &mut Window) -> String {
    let tabs = window.nodes("tabs");
    let current = (tabs.iter()).find(|it| it.attribute("aria-current") == Some("true"));
    current.unwrap().words().trim().to_owned()
}

#[test]
fn a_reload_returns_to_the_step_and_back_goes_to_the_one_before() {
    let mut window = open("#site=plan");
    assert_eq!(window.state()["preset"], "driveway");
    window.press("Next");
    window.press("Next");
    window.reload();
    assert_eq!(step(&mut window), "Journey");
    for before in ["Vehicle", "Plan", "Parking"] {
        window.send(Request::Back);
        assert_eq!(step(&mut window), before);
    }
    assert!(!window.address.contains("site="));
}
