use super::*;
use crate::editor::MazeTool;

/// A maze begun in an empty box, at 200 pixels to the metre.
fn beginning() -> Person {
    let mut person = Person::reading(SceneId::Bead, json!({"box": [2, 3]}));
    person.editor.camera = Camera::new(View::default(), dvec2(1.0, 1.5), 200.0);
    person.editor.is_fitted = false;
    person.take(Tool::Maze(MazeTool::Begin)).tap(&[[1.5, 2.5]]);
    person
}

#[test]
fn an_empty_box_becomes_a_maze_with_every_kind_of_piece() {
    let mut person = beginning();
    person.set(Quantity::Shots, "5");
    person.take(Tool::Maze(MazeTool::Bead)).tap(&[[0.5, 0.5]]);
    person
        .take(Tool::Maze(MazeTool::Hole))
        .drag([0.5, 1.0], [1.5, 1.0]);
    person.take(Tool::Maze(MazeTool::Gem)).tap(&[[1.0, 1.5]]);
    person.take(Tool::Maze(MazeTool::Bumper)).tap(&[[1.5, 1.5]]);
    person
        .take(Tool::Maze(MazeTool::Spinner))
        .tap(&[[0.5, 2.5]]);
    person
        .take(Tool::Maze(MazeTool::Slider))
        .drag([0.5, 2.0], [1.0, 2.0]);
    person.set(Quantity::Period, "2.5 s");
    let layout = person.json();
    let maze = &layout["maze"];
    assert_eq!(maze["bead"], json!({"at": [0.5, 0.5], "radius": 0.07}));
    assert_eq!(maze["goal"]["at"], json!([1.5, 2.5]));
    assert_eq!([&maze["shots"], &maze["par"]], [5, 3]);
    let counts = ["holes", "gems", "bumpers", "gates"].map(|it| maze[it].as_array().unwrap().len());
    assert_eq!((counts, &layout["pegs"]), ([3, 1, 1, 2], &json!([])));
    assert_eq!(
        [&maze["gates"][1]["slide"], &maze["gates"][1]["period"]],
        [0.5, 2.5]
    );
}

#[test]
fn clearing_a_maze_leaves_a_bead_and_a_goal_which_cannot_be_deleted() {
    let mut person = beginning();
    let begun = person.json();
    assert_eq!(person.act(Command::Delete).json(), begun);
    person.take(Tool::Maze(MazeTool::Hole)).tap(&[[1.0, 1.0]]);
    let blank = person.act(Command::Blank).json();
    assert_eq!(blank["maze"]["holes"], json!([]));
    assert_eq!(blank["maze"]["goal"]["at"], json!([1.0, 2.625]));
}

#[test]
fn undoing_the_first_goal_stands_the_box_up_again() {
    let mut person = beginning();
    person.take(Tool::Maze(MazeTool::Hole)).act(Command::Undo);
    assert_eq!(person.json().get("maze"), None);
}
