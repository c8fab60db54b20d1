//! The editor and the document keep one layout between them.

use super::*;
use std::rc::Rc;

fn settings_with(scene: SceneId, name: &str, value: &str) -> Settings {
    let (mut settings, param) = (
        defaults(scene),
        scene.params().find(|it| it.name == name).unwrap(),
    );
    settings.put(param, param.read(&value.into()).unwrap());
    settings
}

#[test]
fn only_a_blank_layout_is_new_and_none_is_copied_on_its_way_out() {
    let mut person = Person::in_blank_lot();
    person
        .take(Tool::Pillar)
        .tap(&[[2.0, 2.0]])
        .act(Command::Undo)
        .act(Command::Undo)
        .act(Command::Redo);
    let drawn = person.drawn();
    assert_eq!(
        drawn.iter().map(|it| it.1).collect::<Vec<_>>(),
        [true, false, false, false, false]
    );
    assert!(matches!(drawn[4].0, Layout::Parking(lot) if std::ptr::eq(&**lot, person.lot())));
}

#[test]
fn following_what_it_drew_changes_nothing() {
    let mut person = Person::in_blank_lot();
    person.take(Tool::Wall).tap(&[[2.0, 2.0], [8.0, 2.0]]);
    let (edited, copy) = (person.editor.edited.clone(), person.lot().clone().into());
    person.editor.follow(&copy, &defaults(SceneId::Parking));
    assert!(Rc::ptr_eq(&edited, &person.editor.edited));
    assert_eq!(person.tap(&[[8.0, 8.0]]).lot().obstacles[0].points.len(), 3);
}

#[test]
fn a_lot_mirrored_for_left_hand_traffic_is_the_one_that_is_edited() {
    let lot = built_in("easy", 1);
    let (mut person, mirrored) = (Person::in_lot(lot.clone()), lot.mirrored());
    let key = person.take(Tool::Pillar).editor.ground_key();
    person
        .editor
        .follow(&mirrored.clone().into(), &defaults(SceneId::Parking));
    assert_eq!(*person.lot(), mirrored);
    assert!(person.editor.ground_key() != key && !person.editor.can_undo());
    let drawn = person.tap(&[[2.0, 2.0]]).lot();
    assert_eq!((drawn.start, &drawn.cars), (mirrored.start, &mirrored.cars));
    assert_eq!(drawn.obstacles.len(), mirrored.obstacles.len() + 1);
    assert_eq!(*person.act(Command::Undo).lot(), mirrored);
}

#[test]
fn another_car_starts_from_the_same_pose_before_and_after_undo() {
    let lot = built_in("easy", 1);
    let mut person = Person::in_lot(lot.clone());
    let moved = person
        .take(Tool::Start)
        .drag([3.0, 3.0], [6.0, 6.0])
        .lot()
        .start;
    let settings = settings_with(SceneId::Parking, "vehicle", "minivan");
    person.editor.follow(&person.layout(), &settings);
    let minivan = Class::Minivan.vehicle();
    assert_eq!(
        (person.lot().start, person.editor.edited.lot().unwrap().1),
        (moved, &minivan)
    );
    person.act(Command::Undo);
    assert_eq!(person.editor.edited.lot(), Some((&lot, &minivan)));
    assert_near(
        person
            .act(Command::Redo)
            .lot()
            .start
            .position()
            .distance(moved.position()),
        0.0,
    );
}

#[test]
fn a_road_widened_by_a_slider_stays_wide_and_is_one_undo_step() {
    let road = json!({"points": [[0, 10], [20, 10]], "radius": 1.0});
    let mut person = Person::reading(SceneId::Path, json!({"size": [20, 20], "road": road}));
    let first = person.layout();
    let before = person
        .take(Tool::RoundObstacle)
        .tap(&[[10.0, 2.0]])
        .layout();
    let (mut layout, mut old) = (before.clone(), settings_with(SceneId::Path, "radius", "1"));
    for radius in ["1.5", "2"] {
        let new = settings_with(SceneId::Path, "radius", radius);
        layout.retune(&old, &new);
        person.editor.follow(&layout, &new);
        old = new;
    }
    assert_near(
        person.tap(&[[14.0, 2.0]]).json()["road"]["radius"]
            .as_f64()
            .unwrap(),
        2.0,
    );
    for earlier in [layout, before, first] {
        assert_eq!(person.act(Command::Undo).layout(), earlier);
    }
}

#[test]
fn another_scene_gets_its_own_tools_and_no_history() {
    let mut person = Person::in_blank_lot();
    let layout = SceneId::Bead
        .read_layout(&json!({"box": [10, 10]}))
        .unwrap();
    person
        .take(Tool::Garage)
        .editor
        .follow(&layout, &defaults(SceneId::Bead));
    assert_eq!(
        person.tap(&[[5.0, 5.0]]).act(Command::Undo).layout(),
        layout
    );
    assert_eq!(person.editor.tool, Tool::Select);
}
