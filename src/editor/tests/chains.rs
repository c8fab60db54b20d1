use super::*;
use tiltyard_geometry::random::Random;
use tiltyard_sim::lot::{Turn, UserKind};

/// A footpath along y = 2, with a waypoint at x = 0, 2, 4 and so on.
fn with_footpath(count: u32) -> Person {
    let mut person = Person::in_blank_lot();
    person.take(Tool::Footpath);
    for index in 0..count {
        person.tap(&[[2.0 * f64::from(index), 2.0]]);
    }
    person.act(Command::Done);
    person
}

fn select(person: &mut Person, at: [f64; 2]) -> &mut Person {
    person.take(Tool::Select).press(&[Key::Escape]).tap(&[at])
}

/// The x of each waypoint met in following `next` from the one at `x`, until one comes again.
fn walk(lot: &Lot, x: f64) -> Vec<f64> {
    let mut at = lot.waypoints.iter().position(|it| it.x == x);
    let mut met = Vec::new();
    while let Some(here) = at.filter(|&it| !met.contains(&lot.waypoints[it].x)) {
        met.push(lot.waypoints[here].x);
        at = lot.waypoints[here].next;
        assert!(at.is_none_or(|next| lot.waypoints[next].previous == Some(here)));
    }
    met
}

#[test]
fn waypoints_are_added_between_neighbours_and_past_the_ends() {
    let mut person = with_footpath(2);
    assert!(person.lot().traffic.people > 0);
    select(&mut person, [2.0, 2.0])
        .act(Command::AddBefore)
        .act(Command::AddAfter);
    select(&mut person, [0.0, 2.0]).act(Command::AddBefore);
    select(&mut person, [2.0, 2.0]).act(Command::AddAfter);
    assert_eq!(walk(person.lot(), -3.0), [-3.0, 0.0, 1.0, 1.5, 2.0, 5.0]);
}

#[test]
fn a_chain_stays_whole_whichever_waypoints_go() {
    let mut random = Random::new(5, 0);
    for round in 0..200 {
        let (mut person, is_loop) = (with_footpath(8), round % 2 == 0);
        if is_loop {
            person.act(Command::CloseLoop);
        }
        let draft = &mut person.editor.draft;
        let first = draft.items.len() - 8;
        let (gone, kept): (Vec<usize>, Vec<usize>) = (0..8).partition(|_| random.chance(0.4));
        draft.select(gone.iter().map(|index| first + index).collect());
        let lot = person.act(Command::Delete).lot();
        let kept: Vec<f64> = kept.iter().map(|&index| 2.0 * index as f64).collect();
        assert_eq!(walk(lot, kept.first().copied().unwrap_or(0.0)), kept);
        let is_closed = lot
            .waypoints
            .last()
            .is_some_and(|last| last.next == Some(0));
        assert_eq!(is_closed, is_loop && kept.len() > 1);
    }
}

#[test]
fn a_branch_outlives_the_waypoints_at_both_its_ends() {
    let mut person = with_footpath(4);
    select(&mut person, [4.0, 2.0])
        .set(Quantity::BranchRatio, "30 %")
        .act(Command::Branch);
    person.tap(&[[12.0, 10.0], [14.0, 10.0]]);
    assert_eq!(person.lot().waypoints[2].branches, [4]);
    select(&mut person, [12.0, 10.0]).act(Command::Delete);
    select(&mut person, [4.0, 2.0]).act(Command::Delete);
    let (lot, fork) = (person.lot(), &person.lot().waypoints[1]);
    assert_eq!(walk(lot, 0.0), [0.0, 2.0, 6.0]);
    assert_eq!((lot.waypoints[fork.branches[0]].x, fork.ratio), (14.0, 0.3));
}

#[test]
fn tapping_waypoints_with_the_tool_forks_and_joins() {
    let mut person = with_footpath(4);
    person
        .take(Tool::Footpath)
        .tap(&[[2.1, 2.1], [3.0, 0.0], [5.9, 2.0]]);
    let waypoints = &person.lot().waypoints;
    assert_eq!(
        (&waypoints[1].branches, waypoints[1].ratio),
        (&vec![4], 0.5)
    );
    assert_eq!(
        (waypoints[4].previous, waypoints[4].next),
        (Some(1), Some(3))
    );
    select(&mut person, [3.0, 0.0]).act(Command::AddBefore);
    assert_eq!(person.lot().waypoints[1].branches, [5]);
    select(&mut person, [2.0, 2.0])
        .act(Command::Unbranch)
        .act(Command::Cut);
    assert_eq!(walk(person.lot(), 0.0), [0.0, 2.0]);
    assert!(person.lot().waypoints[1].branches.is_empty());
}

#[test]
fn a_whole_network_changes_its_users_and_is_copied_with_its_links() {
    let mut person = with_footpath(3);
    person
        .choose(Choice::Users(UserKind::Car))
        .choose(Choice::Turn(Turn::Left));
    assert!(
        person
            .lot()
            .waypoints
            .iter()
            .all(|it| it.kind == UserKind::Car)
    );
    assert_eq!(
        (person.lot().waypoints[2].turn, person.lot().traffic.cars),
        (Turn::Left, 1)
    );
    person
        .act(Command::SelectNetwork)
        .set(Quantity::Width, "2")
        .act(Command::Duplicate);
    let nexts: Vec<_> = person.lot().waypoints.iter().map(|it| it.next).collect();
    assert_eq!(nexts, [Some(1), Some(2), None, Some(4), Some(5), None]);
    assert!(person.lot().waypoints.iter().all(|it| it.width == 2.0));
}

#[test]
fn a_moved_waypoint_and_its_neighbours_face_along_the_chain() {
    let mut person = with_footpath(2);
    person.drag([2.0, 2.0], [0.0, 9.0]);
    for waypoint in &person.lot().waypoints {
        assert_near(waypoint.yaw.to_degrees(), 90.0);
    }
}
