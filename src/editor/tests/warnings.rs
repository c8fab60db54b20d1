use super::*;
use crate::ui::messages::Message;
use tiltyard_sim::lot::towing::DOCK;
use tiltyard_sim::lot::{ParkedCar, Rect};
use tiltyard_vehicle::trailer::Stance;

impl Person {
    fn warnings(&mut self) -> Vec<Message> {
        while !self.editor.inspection.is_done() {
            self.frame(&Input::default());
        }
        let warnings = self.editor.inspection.warnings.iter();
        warnings.map(|it| it.message).collect()
    }
}

#[test]
fn the_built_in_lots_and_the_blank_one_raise_none_and_then_rest() {
    let people = builtin::PRESETS.map(|preset| Person::in_lot(built_in(preset, 3)));
    for mut person in people.into_iter().chain([Person::in_blank_lot()]) {
        assert_eq!(person.warnings(), []);
        assert!(!person.editor.inspection.route.is_empty());
        assert!(!person.frame(&Input::default()));
    }
}

#[test]
fn a_blocked_start_or_target_is_named_until_it_is_freed() {
    let mut person = Person::in_blank_lot();
    assert_eq!(
        person.take(Tool::Pillar).tap(&[[5.0, 6.0]]).warnings(),
        [msg!("editor.warn.start")]
    );
    assert_eq!(
        person
            .set(Quantity::X, "16")
            .set(Quantity::Y, "14")
            .warnings(),
        [msg!("editor.warn.target")]
    );
    assert_eq!(person.act(Command::Delete).warnings(), []);
    person
        .take(Tool::Select)
        .tap(&[[16.0, 14.0]])
        .set(Quantity::Width, "1.5");
    assert_eq!(person.warnings(), [msg!("editor.warn.small")]);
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
        person.take(Tool::Wall).tap(&corners).warnings(),
        [msg!("editor.warn.unreachable")]
    );
    assert_eq!(
        person
            .choose(Choice::Switch(Switch::Closed, false))
            .warnings(),
        []
    );
}

#[test]
fn a_lane_may_cross_nothing_and_a_footpath_only_a_kerb() {
    for (barrier, chain, expected) in [
        (Tool::Wall, Tool::Lane, &[msg!("editor.warn.lane")][..]),
        (Tool::Kerb, Tool::Lane, &[msg!("editor.warn.lane")]),
        (Tool::Wall, Tool::Footpath, &[msg!("editor.warn.footpath")]),
        (Tool::Kerb, Tool::Footpath, &[]),
    ] {
        let mut person = Person::in_blank_lot();
        person.take(barrier).drag([2.0, 14.0], [2.0, 19.0]);
        person.take(chain).tap(&[[0.0, 16.0], [6.0, 16.0]]);
        assert_eq!(person.warnings(), expected);
        if !expected.is_empty() {
            let shown = person.act(Command::NextWarning).editor.camera().centre;
            assert!(shown.distance(dvec2(2.0, 16.0)) < 0.2);
        }
    }
}

#[test]
fn a_trailer_moves_with_the_start_and_counts_in_the_warnings() {
    let mut lot = DOCK.generate(1);
    lot.start = Stance::new(lot.start.pose(), 0.2);
    let vehicle = lot.vehicle.unwrap();
    let cab = Rect::of_body(&vehicle, lot.start.pose()).centre();
    let mut person = Person::in_lot(lot.clone());
    person.drag(cab.into(), (cab + DVec2::Y * 4.0).into());
    assert!(person.lot().start.y > lot.start.y + 3.0);
    assert_near(person.lot().start.hitch_angle(), 0.2);

    lot.target.bay.length = 12.0;
    let body = Rect::of_units(&vehicle, lot.start)[1];
    lot.cars.push(ParkedCar {
        body: Rect::new(body.pose(), 1.0, 1.0),
        paint: 0,
    });
    let expected = [msg!("editor.warn.start"), msg!("editor.warn.small")];
    assert_eq!(Person::in_lot(lot).warnings(), expected);
}
