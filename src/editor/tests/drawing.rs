use super::*;
use crate::editor::bays::{Slant, Standard};
use crate::scenes::path::layout::Play;

use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::polygon::{Bounds, gap};
use tiltyard_sim::lot::{ImageId, ObstacleKind, PlanPicture, Rect, Underlay};

fn points(list: &[[f64; 2]]) -> Vec<DVec2> {
    list.iter().map(|&point| point.into()).collect()
}

#[test]
fn over_a_picture_or_a_drawing_points_stay_where_they_are_put() {
    let picture = PlanPicture {
        image: ImageId(1),
        at: Rect::new(Pose::default(), 40.0, 40.0),
        opacity: 1.0,
        mirrored: false,
        unscaled: false,
    };
    for (picture, unit) in [(Some(picture), None), (None, Some(0.3048))] {
        let mut lot = Person::in_blank_lot().lot().clone();
        lot.underlay = Underlay {
            picture,
            unit,
            ..Underlay::default()
        };
        let mut person = Person::in_lot(lot);
        // A whole plot on a phone, where the grid has steps of a metre.
        person.editor.camera = Camera::new(View::default(), dvec2(12.0, 10.0), 8.0);
        person.editor.is_fitted = false;
        let traced = [[2.43, 30.46], [18.61, 30.87], [18.25, 41.5]];
        person.take(Tool::Wall).tap(&traced);
        assert_eq!(person.lot().obstacles[0].points, points(&traced));
        person.take(Tool::Select);
        person.drag([2.43, 30.46], [4.77, 31.12]);
        assert_eq!(person.lot().obstacles[0].points[0], dvec2(4.77, 31.12));
    }
}

#[test]
fn a_wall_is_kept_point_by_point_and_undo_goes_on_from_the_point_before() {
    let mut person = Person::in_blank_lot();
    person
        .take(Tool::Wall)
        .tap(&[[2.03, 9.96], [8.05, 10.1], [8.1, 16.0]]);
    assert_eq!(
        person.lot().obstacles[0].points,
        points(&[[2.0, 10.0], [8.0, 10.0], [8.0, 16.0]])
    );
    person.act(Command::Undo).tap(&[[8.0, 13.0], [2.1, 10.1]]);
    let closed = points(&[[2.0, 10.0], [8.0, 10.0], [8.0, 13.0], [2.0, 10.0]]);
    assert_eq!(person.lot().obstacles[0].points, closed);
    person.drag([10.0, 2.0], [14.0, 2.0]);
    assert_eq!(person.lot().obstacles.len(), 2);
}

#[test]
fn a_side_takes_the_length_that_is_typed_in_any_unit() {
    let mut person = Person::in_blank_lot();
    person.take(Tool::Kerb).tap(&[[2.0, 10.0], [6.0, 10.0]]);
    for (typed, metres) in [
        ("5,25", 5.25),
        ("18 ft", 5.4864),
        ("310CM", 3.1),
        ("13'9\"", 4.191),
        ("4,190 mm", 4.19),
        (" 2.5 m", 2.5),
    ] {
        person.set(Quantity::SideLength, typed);
        assert_near(person.lot().obstacles[0].points[1].x, 2.0 + metres);
    }
    person.set(Quantity::SideAngle, "90°");
    assert_eq!(person.lot().obstacles[0].points[1], dvec2(2.0, 12.5));
    let edits = person.drawn().len();
    for typed in ["", "long", "-1", "-1 cm", "NaN", "1e99"] {
        person.set(Quantity::SideLength, typed);
        assert!(
            person
                .last_notice()
                .starts_with("Side length must be a number from")
        );
    }
    assert_eq!(person.drawn().len(), edits);
}

#[test]
fn a_garage_has_the_typed_room_between_its_walls_as_the_tape_confirms() {
    let mut person = Person::in_blank_lot();
    person
        .take(Tool::Garage)
        .set(Quantity::InnerLength, "5.6")
        .set(Quantity::InnerWidth, "2.9");
    person.tap(&[[8.0, 14.0]]);
    let walls = person.lot().obstacles[0].polygons();
    assert_near(gap(&walls[0], &walls[2]), 2.9);
    assert_near(
        Bounds::around(&walls[1]).min.y - Bounds::around(&walls[0]).min.y,
        5.6,
    );
    person.take(Tool::Tape).drag([6.6, 14.0], [9.4, 14.05]);
    assert_eq!(person.events.last(), Some(&Event::Say("2.9 m".into())));
}

#[test]
fn bays_in_a_row_have_the_standard_size_and_share_their_sides() {
    let sizes = [
        (Standard::Korea, 5.0, 2.5, 6.0),
        (Standard::Uk, 4.8, 2.4, 6.0),
        (Standard::Us, 5.4864, 2.7432, 7.3152),
    ];
    for (standard, length, width, aisle) in sizes {
        for (slant, degrees) in [
            (Slant::Deg90, 90.0),
            (Slant::Deg60, 60.0),
            (Slant::Deg45, 45.0),
        ] {
            let mut person = Person::in_blank_lot();
            person
                .take(Tool::Row)
                .choose(Choice::Standard(standard))
                .choose(Choice::Slant(slant));
            person
                .set(Quantity::BayCount, "4")
                .choose(Choice::Switch(Switch::BothSides, true))
                .tap(&[[12.0, 10.0]]);
            let bays = &person.lot().bays;
            assert_eq!(
                (bays.len(), bays[0].length, bays[0].width),
                (8, length, width)
            );
            assert_near(bays[0].yaw.to_degrees(), degrees);
            assert_near(bays[0].pose().to_local(bays[1].centre()).y, -width);
            let [near, far] = [0, 4].map(|index| Bounds::around(&bays[index].corners()));
            assert_near(near.min.y, 10.0);
            assert_near(near.min.y - far.max.y, aisle);
        }
    }
}

#[test]
fn a_dragged_row_has_as_many_bays_as_fit() {
    let mut person = Person::in_blank_lot();
    person
        .take(Tool::Row)
        .choose(Choice::Slant(Slant::Roadside))
        .drag([2.0, 1.0], [2.3, 19.2]);
    let bays = &person.lot().bays;
    let centres: Vec<DVec2> = bays.iter().map(|bay| bay.centre()).collect();
    assert_eq!(centres, points(&[[1.0, 4.0], [1.0, 10.0], [1.0, 16.0]]));
    assert_eq!((bays[0].length, bays[0].width), (6.0, 2.0));
}

#[test]
fn cars_and_the_target_take_the_bay_that_is_tapped() {
    let mut person = Person::in_blank_lot();
    person.take(Tool::Row).drag([0.0, 12.0], [10.0, 12.0]);
    person.take(Tool::Car).tap(&[[0.4, 13.0], [4.9, 16.0]]);
    let cars: Vec<DVec2> = person
        .lot()
        .cars
        .iter()
        .map(|car| car.body.centre())
        .collect();
    assert_eq!(cars, points(&[[1.25, 14.5], [3.75, 14.5]]));
    person.take(Tool::Target).tap(&[[1.0, 14.0]]);
    assert_eq!(person.lot().target.bay, person.lot().bays[0]);
    assert_eq!(person.lot().cars.len(), 1);
    person
        .take(Tool::Marquee)
        .drag([-1.0, 11.0], [11.0, 18.0])
        .act(Command::FillBays);
    assert_eq!(person.lot().cars.len(), 3);
}

#[test]
fn a_selected_thing_is_moved_turned_resized_copied_and_deleted() {
    let mut person = Person::in_blank_lot();
    person
        .take(Tool::Bay)
        .tap(&[[10.0, 10.0]])
        .take(Tool::Select);
    person.drag([10.0, 10.0], [11.03, 13.0]);
    assert_eq!(person.lot().bays[0].centre(), dvec2(11.0, 13.0));
    person.drag([11.0, 16.6], [15.0, 13.2]);
    assert_near(person.lot().bays[0].yaw, 0.0);
    person.drag([11.0, 14.25], [11.0, 14.75]);
    assert_eq!(
        (person.lot().bays[0].y, person.lot().bays[0].width),
        (13.25, 3.0)
    );
    person.act(Command::Duplicate);
    assert_eq!(person.lot().bays[1].centre(), dvec2(11.0, 10.25));
    person.act(Command::Delete);
    assert_eq!(person.lot().bays.len(), 1);
}

#[test]
fn the_start_can_be_aimed_but_not_deleted() {
    let mut person = Person::in_blank_lot();
    person
        .take(Tool::Start)
        .drag([3.0, 3.0], [3.1, 7.0])
        .act(Command::Delete);
    let (start, offset) = (person.lot().start, Class::Compact.vehicle().centre_offset());
    assert_near(start.yaw, FRAC_PI_2);
    assert_near(start.position().distance(dvec2(3.0, 3.0 - offset)), 0.0);
}

#[test]
fn a_drag_on_bare_ground_pans_and_a_cancelled_one_draws_nothing() {
    let mut person = Person::in_blank_lot();
    let edits = person.drawn().len();
    person.drag([10.0, 10.0], [13.0, 9.0]);
    assert_near(
        person.editor.camera().centre.distance(dvec2(9.0, 11.0)),
        0.0,
    );
    person
        .take(Tool::Wall)
        .gesture(dvec2(1.0, 1.0), dvec2(5.0, 1.0), Phase::Cancelled);
    assert_eq!(person.drawn().len(), edits);
}

#[test]
fn the_keys_alone_draw_and_adjust_a_wall() {
    use Key::*;
    let mut person = Person::in_blank_lot();
    person.editor.cursor = dvec2(10.0, 10.0);
    for keys in [
        &[BracketRight][..],
        &[Enter],
        &[Shift, Right],
        &[Enter],
        &[Up],
        &[Enter],
        &[Enter],
        &[V],
        &[H],
        &[Left],
    ] {
        person.press(keys);
    }
    let wall = &person.lot().obstacles[0];
    assert_eq!(wall.kind, ObstacleKind::Wall);
    assert_eq!(
        wall.points,
        points(&[[9.8, 10.0], [12.0, 10.0], [12.0, 10.2]])
    );
    person.press(&[Escape]).press(&[Delete]);
    assert!(person.lot().obstacles.is_empty());
    person.press(&[Control, Z]);
    assert_eq!(person.lot().obstacles.len(), 1);
}

#[test]
fn an_edit_past_a_limit_is_refused_with_the_reason() {
    let mut person = Person::in_blank_lot();
    person.take(Tool::Car).tap(&[[10.0, 10.0]]);
    let before = person.json();
    person.set(Quantity::Length, "31");
    assert_eq!(
        person.last_notice(),
        "Length must be a number from 0.5 to 30, not “31”."
    );
    person.set(Quantity::X, "5000");
    assert!(
        person
            .last_notice()
            .starts_with("x must be a number from -19")
    );
    assert_eq!(person.json(), before);
}

#[test]
fn a_far_off_lot_keeps_its_exact_start_and_goal_until_they_move() {
    let mut lot = built_in("easy", 2).mapped(|it| Pose::at(it.position() + 4.5e9, it.yaw));
    let goal = Pose::at(lot.target.bay.centre() + 0.123, 0.3);
    lot.target.goal = Some(goal.into());
    let mut person = Person::in_lot(lot.clone());
    person.take(Tool::Pillar).tap(&[[4.5e9, 4.5e9]]);
    assert_eq!(person.lot().obstacles.len(), lot.obstacles.len() + 1);
    assert_eq!(
        (person.lot().start, person.lot().target),
        (lot.start, lot.target)
    );
    person
        .take(Tool::Target)
        .drag([4.5e9, 4.5e9], [4.5e9 + 5.0, 4.5e9]);
    assert_eq!(person.lot().target.goal, None);
}

#[test]
fn the_bead_scene_gets_walls_and_pegs() {
    let mut person = Person::reading(
        SceneId::Bead,
        json!({"box": [10, 10], "start": {"min": [1, 6], "max": [9, 9]}}),
    );
    person.set(Quantity::WorldWidth, "8");
    person.take(Tool::ThinWall).drag([1.0, 5.0], [4.0, 4.0]);
    person
        .take(Tool::Peg)
        .tap(&[[2.0, 3.0]])
        .set(Quantity::Radius, "0.25")
        .drag([1.0, 1.0], [4.0, 1.0]);
    let layout = person.json();
    assert_eq!(layout["walls"], json!([[[1.0, 5.0], [4.0, 4.0]]]));
    assert_eq!(layout["pegs"][2], json!({"at": [2.5, 1.0], "radius": 0.25}));
    assert_eq!(layout["start"]["max"], json!([8.0, 9.0]));
}

#[test]
fn a_new_road_replaces_the_old_and_stays_as_drawn() {
    let road = json!({"points": [[0, 10], [20, 10]], "radius": 1.5});
    let mut person = Person::reading(
        SceneId::Path,
        json!({"size": [20, 20], "play": "bend", "road": road}),
    );
    person
        .take(Tool::Road)
        .tap(&[[2.0, 2.0], [18.0, 2.0], [10.0, 16.0], [2.0, 2.0]]);
    person.take(Tool::RoundObstacle).tap(&[[10.0, 2.0]]);
    let Layout::Path(layout) = person.layout() else {
        panic!("not a path")
    };
    assert_eq!(
        layout.road.points,
        points(&[[2.0, 2.0], [18.0, 2.0], [10.0, 16.0]])
    );
    assert_eq!(
        (layout.road.closed, layout.road.radius, layout.play),
        (true, 1.5, Play::Drag)
    );
    assert_eq!(layout.obstacles[0].centre, dvec2(10.0, 2.0));
}

#[test]
fn a_garage_stays_one_thing_with_its_sizes_after_it_is_turned_and_saved() {
    let mut person = Person::in_blank_lot();
    person
        .take(Tool::Garage)
        .tap(&[[8.0, 14.0]])
        .act(Command::TurnLeft);
    let middle = person.lot().bays[0].centre();
    person.take(Tool::Target).tap(&[middle.into()]);

    let mut person = Person::in_lot(person.lot().clone());
    let back_wall = person.lot().bays[0].pose().advanced(3.1, 0.0).position();
    person.tap(&[back_wall.into()]);
    assert_eq!(person.editor.title(), "Garage");
    person
        .set(Quantity::InnerWidth, "2.6")
        .set(Quantity::X, "5");
    let lot = person.lot();
    let walls = lot.obstacles[0].polygons();
    assert_near(gap(&walls[0], &walls[2]), 2.6);
    assert_near(lot.target.bay.centre().distance(lot.bays[0].centre()), 0.0);
    assert!(lot.target.bay.width <= 2.6 && lot.target.bay.x < 5.1);

    let back_wall = lot.bays[0].pose().advanced(3.1, 0.0).position();
    person.tap(&[back_wall.into()]);
    assert_eq!(person.editor.title(), "Wall");
}

#[test]
fn a_bent_road_gets_a_few_points_and_keeps_its_course() {
    let wave: Vec<_> = (0..=40)
        .map(|it| {
            dvec2(
                0.5 * f64::from(it),
                10.0 + 4.0 * tiltyard_geometry::math::sin(0.15 * f64::from(it)),
            )
        })
        .collect();
    let road = json!({"points": wave, "radius": 1.2, "smooth": true});
    let mut person = Person::reading(
        SceneId::Path,
        json!({"size": [20, 29], "play": "bend", "road": road}),
    );
    person.tap(&[wave[20].into()]).set(Quantity::RoadWidth, "3");
    let Layout::Path(layout) = person.layout() else {
        panic!("not a path")
    };
    assert!((5..10).contains(&layout.road.points.len()));
    let line = layout.road.centre_line().unwrap();
    assert!(
        wave.iter()
            .all(|&point| line.project(point).distance < 0.25)
    );
}

#[test]
fn cones_are_put_in_order_with_the_lines_and_the_car_round_them() {
    let mut person = Person::opening(crate::scenes::car::Layout::through(Vec::new()).into());
    person
        .take(Tool::Cone)
        .tap(&[[40.0, 14.0]])
        .drag([8.0, 10.0], [30.0, 10.0]);
    let course = json!({"startLine": -3.0, "finishLine": 51.0, "cones": [[8.0, 10.0], [19.0, 10.0], [30.0, 10.0], [40.0, 14.0]]});
    let layout = person.json();
    assert_eq!(layout["course"], course);
    assert_eq!(layout["start"], json!({"x": -7.5, "y": 10.0, "yaw": 0.0}));
    person.act(Command::Duplicate);
    assert_eq!(
        person.json()["course"]["cones"].as_array().unwrap().len(),
        7
    );
}

#[test]
fn a_tap_through_the_target_or_its_handle_takes_the_garage_round_it() {
    let mut person = Person::in_blank_lot();
    person.take(Tool::Garage).tap(&[[8.0, 14.0]]);
    for spot in [[8.0, 14.0], [8.0, 17.1]] {
        person.take(Tool::Target).tap(&[[8.0, 14.0]]);
        assert_eq!(person.editor.title(), "Target");
        assert_eq!(person.tap(&[spot]).editor.title(), "Garage");
    }
    person.take(Tool::Row).tap(&[[14.0, 2.0]]);
    assert_eq!(person.editor.title(), "Bay × 5");
}

#[test]
fn the_first_tap_in_a_garage_takes_it_whole_wherever_its_target_stands() {
    for target_y in ["14", "14.2"] {
        let mut person = Person::in_blank_lot();
        person.take(Tool::Garage).tap(&[[8.0, 14.0]]);
        person.take(Tool::Target).tap(&[[8.0, 14.0]]);
        person.set(Quantity::Y, target_y).act(Command::Back);
        assert_eq!(person.tap(&[[8.0, 14.0]]).editor.title(), "Garage");
        assert_eq!(person.editor.draft.selected.len(), 4);
        assert_eq!(person.tap(&[[8.0, 14.0]]).editor.title(), "Target");

        person.act(Command::Back).drag([8.0, 14.0], [16.0, 14.0]);
        let lot = person.lot();
        assert!(lot.target.bay.x > 15.0 && lot.bays[0].x == 8.0);
    }
}

#[test]
fn a_size_that_the_scene_cannot_take_is_refused_by_its_label_and_limit() {
    let road = json!({"points": [[2, 10], [18, 10]], "radius": 1.2});
    let mut person = Person::reading(SceneId::Path, json!({"size": [20, 20], "road": road}));
    person.set(Quantity::WorldWidth, "1");
    let label = tr!("editor.field.across");
    assert_eq!(
        person.last_notice(),
        format!("{label} must be a number from 4 to 2000, not “1”.")
    );
    person.tap(&[[10.0, 10.0]]).set(Quantity::RoadWidth, "500");
    let label = tr!("editor.field.roadWidth");
    assert_eq!(
        person.last_notice(),
        format!("{label} must be a number from 0.2 to 200, not “500”.")
    );
    assert!(person.drawn().is_empty());
}
