use super::*;
use crate::action;
use crate::editor::fields::Field;
use crate::editor::history::{History, MOST_BYTES};
use crate::editor::{Draft, Item, Path, Role};
use crate::scenes::{Preset, Start};
use crate::ui::messages::Language;
use tiltyard_geometry::random::Random;
use tiltyard_render::picture::Picture;

/// The layout that a run of `preset` starts with.
fn start(scene: SceneId, preset: &'static Preset, layout: Option<&Layout>) -> Layout {
    let start = Start {
        preset,
        seed: 4,
        settings: &scene.defaults(preset),
        view: View::default().size,
        layout,
    };
    scene.start(&start).layout()
}

/// Each preset of each scene, open in the editor.
fn presets() -> impl Iterator<Item = (Layout, Person)> {
    SceneId::ALL.iter().flat_map(|&scene| {
        scene.kind().presets.iter().map(move |preset| {
            let layout = start(scene, preset, None);
            (layout.clone(), Person::opening(layout))
        })
    })
}

impl Person {
    /// Near a thing or a handle more often than not.
    fn any_place(&self, random: &mut Random) -> DVec2 {
        let (draft, camera) = (&self.editor.draft, self.editor.camera());
        let handles = draft.handles(camera);
        match random.index(4) {
            0 if !handles.is_empty() => handles[random.index(handles.len())].1,
            1 => draft.items[draft.items.len() - 1 - random.index(draft.items.len().min(6))]
                .shape
                .corners()[0],
            2 => draft.items[random.index(draft.items.len())].shape.centre(),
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
                match *field {
                    Field::Number(it) => {
                        self.set(it.quantity, numbers[random.index(numbers.len())])
                    }
                    Field::Choice(Choice::Switch(it, on)) => self.choose(Choice::Switch(it, !on)),
                    Field::Choice(list) => {
                        let options: Vec<_> = list.options().collect();
                        self.choose(options[random.index(options.len())].0)
                    }
                };
            }
            turn => {
                let card = self.editor.card();
                let buttons = card
                    .descendants()
                    .into_iter()
                    .filter(|it| it.tag == "button");
                let mut found: Vec<Action> = buttons
                    .filter_map(|button| match button.action("") {
                        Some(action::Action::Editor(action)) => Some(action),
                        // The start's card opens the garage.
                        Some(action::Action::Show(_)) => None,
                        other => panic!("{other:?} is not the editor's"),
                    })
                    .collect();
                found.retain(|action| matches!(action, Action::Take(_)) == (turn == 8));
                if let Some(action) = found.get(random.index(found.len())) {
                    self.send(action.clone());
                }
            }
        }
    }

    fn look(&self, picture: &mut Picture) {
        picture.begin(self.editor.camera(), 1.0);
        self.editor.draw(picture);
        self.editor.overlay();
        self.editor.hint(true);
        for field in self.editor.fields() {
            match field {
                Field::Number(number) => assert!(number.value.is_finite()),
                Field::Choice(Choice::Switch(..)) => {}
                Field::Choice(list) => assert!(list.options().any(|it| it.0 == list)),
            }
        }
    }
}

#[test]
fn taking_a_layout_apart_and_putting_it_together_changes_nothing() {
    for (layout, person) in presets() {
        assert_eq!(person.editor.draft.assemble().unwrap().layout(), layout);
    }
}

#[test]
fn any_edits_leave_a_valid_layout_and_undo_and_redo_exactly() {
    let rounds = std::env::var_os("TILTYARD_THOROUGH").map_or(3, |_| 100);
    let (mut picture, mut edits) = (Picture::default(), 0);
    for (round, language) in (0..rounds).zip(std::iter::repeat_with(Language::all).flatten()) {
        language.make_current();
        for (stream, (first, mut person)) in (0..).zip(presets()) {
            let (mut random, scene) = (Random::new(round, stream), first.scene());
            for _ in 0..if scene == SceneId::Parking { 400 } else { 100 } {
                let before = person.layout();
                person.events.clear();
                person.do_anything(&mut random);
                person.look(&mut picture);
                if let Some(&(drawn, _)) = person.drawn().last() {
                    assert_eq!(*drawn, person.layout());
                    assert_eq!(scene.read_layout(&person.json()).as_ref(), Ok(drawn));
                    edits += 1;
                } else {
                    assert_eq!(person.layout(), before);
                }
            }
            while person.editor.history.can_redo() {
                person.act(Command::Redo);
            }
            let last = person.layout();
            assert_eq!(start(scene, &scene.kind().presets[0], Some(&last)), last);
            while person.editor.can_undo() {
                person.act(Command::Undo);
            }
            assert_eq!(person.layout(), first);
            while person.editor.history.can_redo() {
                person.act(Command::Redo);
            }
            assert_eq!(person.layout(), last);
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
    let base = Person::in_blank_lot().editor.edited;
    let (mut history, mut draft) = (
        History::default(),
        Draft::new(base.clone(), vec![wall(0.0)]),
    );
    for step in 1..=100 {
        history.advance(
            &mut draft,
            Draft::new(base.clone(), vec![wall(step.into())]),
        );
    }
    let steps = std::iter::from_fn(|| history.undo(&mut draft).then_some(())).count();
    assert_eq!(steps, MOST_BYTES / (50_000 * size_of::<DVec2>()));
    assert_eq!(*draft.items[0], wall(100.0 - steps as f64));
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
