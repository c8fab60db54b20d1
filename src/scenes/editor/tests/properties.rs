use super::*;
use crate::frame::markup::Node;
use crate::frame::param::Range;
use crate::frame::text::{LANGUAGES, lookup, set_language};
use crate::scenes::editor::history::{History, MOST_BYTES};
use crate::scenes::editor::item::{Item, Path, Role};
use crate::scenes::editor::sheet::Sheet;
use crate::scenes::{KINDS, Kind, Start};
use serde_json::Value;
use tiltyard_geometry::random::Random;
use tiltyard_render::picture::Picture;

fn start(kind: &'static Kind, preset: &'static str, layout: Option<&Value>) -> Value {
    let start = Start {
        preset,
        seed: 4,
        params: &kind.defaults(preset),
        view: View::default().size,
        layout,
    };
    (kind.build)(&start).unwrap().layout()
}

/// Each preset of each scene, open in the editor.
fn presets() -> impl Iterator<Item = (&'static Kind, Value, Person)> {
    KINDS.iter().flat_map(|&kind| {
        kind.presets.iter().map(move |preset| {
            let layout = start(kind, preset.name, None);
            let params = kind.defaults(preset.name);
            let person = Person::opening(Layout::read(kind.name, &layout, &params).unwrap());
            (kind, layout, person)
        })
    })
}

fn buttons(node: &Node, found: &mut Vec<(String, String)>) {
    if let ("button", Some(action)) = (node.tag, node.attribute("data-action")) {
        found.push((action.into(), node.attribute("value").unwrap_or("").into()));
    }
    node.children.iter().for_each(|child| buttons(child, found));
}

impl Person {
    /// Near a thing or a handle more often than not.
    fn any_place(&self, random: &mut Random) -> DVec2 {
        let (sheet, camera) = (&self.editor.sheet, self.editor.camera());
        let handles = sheet.handles(camera);
        match random.index(4) {
            0 if !handles.is_empty() => handles[random.index(handles.len())].1,
            1 => sheet.items[sheet.items.len() - 1 - random.index(sheet.items.len().min(6))]
                .shape
                .corners()[0],
            2 => sheet.items[random.index(sheet.items.len())].shape.centre(),
            _ => camera.to_world(camera.view.size * dvec2(random.unit(), random.unit())),
        }
    }

    fn do_anything(&mut self, random: &mut Random) {
        use Key::*;
        let (from, to) = (self.any_place(random), self.any_place(random));
        match random.index(10) {
            0..3 => drop(self.gesture(from, from, Phase::Released)),
            3 | 4 => drop(self.gesture(from, to, Phase::Released)),
            5 => {
                let keys = [
                    Up,
                    Left,
                    Enter,
                    Escape,
                    Delete,
                    BracketRight,
                    B,
                    C,
                    E,
                    G,
                    H,
                    N,
                    V,
                    Y,
                    Z,
                ];
                let key = keys[random.index(keys.len())];
                self.press(&[key, if random.chance(0.3) { Shift } else { key }]);
            }
            6 | 7 => {
                let fields = self.editor.fields();
                let Some(field) = fields.get(random.index(fields.len())) else {
                    return;
                };
                let numbers = [
                    "0", "1", "0.01", "2.5", "7", "90", "-3", "1999", "1e10", "x",
                ];
                let texts = if let Range::Choice(names) = field.range {
                    names
                } else {
                    &numbers
                };
                self.set(field.name, texts[random.index(texts.len())]);
            }
            turn => {
                let mut found = Vec::new();
                buttons(&self.editor.card(), &mut found);
                found.retain(|(action, _)| (action == "tool") == (turn == 8));
                if let Some((action, value)) = found.get(random.index(found.len())) {
                    self.act(action, value);
                }
            }
        }
    }

    /// A missing message panics in a test.
    fn look(&self, picture: &mut Picture) {
        picture.begin(self.editor.camera(), 1.0);
        self.editor.draw(picture);
        self.editor.overlay();
        self.editor.hint(true);
        for field in self.editor.fields() {
            assert!(lookup(&format!("editor.field.{}", field.name)).is_some());
            assert!(field.default.is_finite());
        }
    }
}

#[test]
fn taking_a_layout_apart_and_putting_it_together_changes_nothing() {
    for (_, layout, person) in presets() {
        let editor = person.editor;
        assert_eq!(editor.original.with(&editor.sheet).unwrap().write(), layout);
    }
}

#[test]
fn any_edits_leave_a_valid_layout_and_undo_and_redo_exactly() {
    let rounds = std::env::var_os("TILTYARD_THOROUGH").map_or(3, |_| 100);
    let (mut picture, mut edits) = (Picture::default(), 0);
    for round in 0..rounds {
        set_language(LANGUAGES[round as usize % 2].0);
        for (stream, (kind, first, mut person)) in (0..).zip(presets()) {
            let (mut random, params) = (Random::new(round, stream), kind.defaults(""));
            for _ in 0..if kind.name == "parking" { 400 } else { 100 } {
                let (before, revision) = (person.editor.layout.clone(), person.editor.revision());
                person.do_anything(&mut random);
                person.look(&mut picture);
                if person.editor.revision() == revision {
                    assert_eq!(person.editor.layout, before);
                } else {
                    Layout::read(kind.name, &person.editor.layout(), &params).unwrap();
                    edits += 1;
                }
            }
            while person.editor.history.can_redo() {
                person.act("redo", "");
            }
            let last = person.editor.layout();
            assert_eq!(start(kind, kind.presets[0].name, Some(&last)), last);
            while person.editor.can_undo() {
                person.act("undo", "");
            }
            assert_eq!(person.editor.layout(), first);
            while person.editor.history.can_redo() {
                person.act("redo", "");
            }
            assert_eq!(person.editor.layout(), last);
        }
    }
    assert!(edits > 200 * rounds, "only {edits} edits were made");
}

#[test]
fn history_forgets_its_oldest_steps_to_stay_in_bounds() {
    let wall = |x: f64| {
        Item::new(
            Role::ThinWall,
            Path::line(&vec![dvec2(x, 0.0); 50_000], 0.0),
        )
    };
    let (mut history, mut sheet) = (History::default(), Sheet::new(vec![wall(0.0)]));
    for step in 1..=100 {
        history.advance(&mut sheet, Sheet::new(vec![wall(step.into())]));
    }
    let steps = std::iter::from_fn(|| history.undo(&mut sheet).then_some(())).count();
    assert_eq!(steps, MOST_BYTES / (50_000 * size_of::<DVec2>()));
    assert_eq!(*sheet.items[0], wall(100.0 - steps as f64));
}

#[test]
fn dragging_a_car_does_not_repaint_the_ground() {
    let mut person = Person::in_lot(built_in("hard", 1));
    let car = person.lot().cars[0].body.centre();
    person.tap(&[car.into()]);
    let keys = [0.0, 3.0, 4.0, 5.0].map(|shift| {
        let pointer = Pointer {
            id: 1,
            position: car + shift,
            origin: car,
            began: shift == 0.0,
            phase: Phase::Held,
        };
        person.frame(&Input {
            pointers: vec![pointer],
            ..Input::default()
        });
        person.editor.ground_key()
    });
    assert!(keys[0] != keys[1] && keys[1] == keys[2] && keys[2] == keys[3]);
}

#[test]
fn every_key_in_the_list_has_its_message() {
    for (language, _) in LANGUAGES {
        set_language(language);
        assert!(Editor::KEYS.iter().all(|(_, key)| lookup(key).is_some()));
    }
}
