use super::*;

impl Person {
    fn warnings(&mut self) -> Vec<&'static str> {
        while !self.editor.inspection.is_done() {
            self.frame(&Input::default());
        }
        let warnings = self.editor.inspection.warnings.iter();
        warnings
            .map(|it| it.key.trim_start_matches("editor.warn."))
            .collect()
    }
}

#[test]
fn the_built_in_lots_and_the_blank_one_raise_none_and_then_rest() {
    let people = builtin::PRESETS.map(|preset| Person::in_lot(built_in(preset, 3)));
    for mut person in people.into_iter().chain([Person::in_blank_lot()]) {
        assert_eq!(person.warnings(), [""; 0]);
        assert!(!person.editor.inspection.route.is_empty());
        assert!(!person.frame(&Input::default()));
    }
}

#[test]
fn a_blocked_start_or_target_is_named_until_it_is_freed() {
    let mut person = Person::in_blank_lot();
    assert_eq!(
        person.take("pillar").tap(&[[5.0, 6.0]]).warnings(),
        ["start"]
    );
    assert_eq!(person.set("x", "16").set("y", "14").warnings(), ["target"]);
    assert_eq!(person.act("delete", "").warnings(), [""; 0]);
    person
        .take("select")
        .tap(&[[16.0, 14.0]])
        .set("width", "1.5");
    assert_eq!(person.warnings(), ["small"]);
}

#[test]
fn a_walled_in_target_is_unreachable() {
    let mut person = Person::in_blank_lot();
    let corners = [
        [19.0, 10.0],
        [19.0, 18.0],
        [13.0, 18.0],
        [13.0, 10.0],
        [19.0, 10.0],
    ];
    assert_eq!(
        person.take("wall").tap(&corners).warnings(),
        ["unreachable"]
    );
    assert_eq!(person.set("closed", "0").warnings(), [""; 0]);
}

#[test]
fn a_lane_may_cross_nothing_and_a_footpath_only_a_kerb() {
    for (barrier, chain, expected) in [
        ("wall", "lane", &["lane"][..]),
        ("kerb", "lane", &["lane"]),
        ("wall", "footpath", &["footpath"]),
        ("kerb", "footpath", &[]),
    ] {
        let mut person = Person::in_blank_lot();
        person.take(barrier).drag([2.0, 14.0], [2.0, 19.0]);
        person.take(chain).tap(&[[0.0, 16.0], [6.0, 16.0]]);
        assert_eq!(person.warnings(), expected);
        if !expected.is_empty() {
            let shown = person.act("warning", "").editor.camera().centre;
            assert!(shown.distance(dvec2(2.0, 16.0)) < 0.2);
        }
    }
}
