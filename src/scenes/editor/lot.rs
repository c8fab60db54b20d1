//! A lot, taken apart into items and put together again.

use super::chain::Links;
use super::item::{Item, Path, Role, Shape, tidy};
use super::sheet::Sheet;
use glam::DVec2;
use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::Pose;
use tiltyard_sim::lot::{
    Area, Event, EventKind, Facing, Lot, Mark, Obstacle, ParkedCar, Population, Rect, Surface,
    Target, Waypoint,
};
use tiltyard_vehicle::car::Vehicle;

pub(super) fn items(lot: &Lot, vehicle: &Vehicle) -> Vec<Item> {
    let mut items = vec![
        Item::rect(Role::Lot(lot.ground, lot.traffic), Rect::default()),
        Item::rect(Role::Start, Rect::of_body(vehicle, lot.start)),
        Item::rect(Role::Target(lot.target.facing), lot.target.bay),
    ];
    for Area { surface, points } in &lot.areas {
        let shape = Path::polygon(points.clone());
        items.push(Item::new(Role::Ground(*surface), shape));
    }
    for obstacle in &lot.obstacles {
        let shape = match obstacle.thickness {
            Some(thickness) => Path::line(&obstacle.points, thickness),
            None => Path::polygon(obstacle.points.clone()),
        };
        items.push(Item::new(Role::Obstacle(obstacle.kind), shape));
    }
    let rects = (lot.bays.iter().map(|&bay| (Role::Bay, bay)))
        .chain(lot.marks.iter().map(|it| (Role::Mark(it.kind), it.at)))
        .chain(lot.cars.iter().map(|it| (Role::Car(it.paint), it.body)))
        .chain(lot.events.iter().map(|it| (Role::Event(it.kind), it.at)));
    items.extend(rects.map(|(role, rect)| Item::rect(role, rect)));
    let first = items.len();
    for waypoint in &lot.waypoints {
        let mut links = Links {
            kind: waypoint.kind,
            previous: waypoint.previous,
            next: waypoint.next,
            branches: waypoint.branches.clone(),
            ratio: waypoint.ratio,
            turn: waypoint.turn,
        };
        links.redirect(&|index| Some(first + index));
        let gate = Rect::new(waypoint.pose(), 0.0, waypoint.width);
        items.push(Item::rect(Role::Waypoint(links), gate));
    }
    items
}

/// The start and the target keep the `original`'s exact poses until they are changed.
pub(super) fn assemble(original: &Lot, vehicle: &Vehicle, sheet: &Sheet) -> Lot {
    let mut lot = Lot {
        start: original.start,
        target: original.target,
        vehicle: original.vehicle,
        ..Lot::default()
    };
    for item in &sheet.items {
        match (&item.role, &item.shape) {
            (&Role::Lot(ground, traffic), _) => (lot.ground, lot.traffic) = (ground, traffic),
            (Role::Start, &Shape::Rect(body)) => lot.start = start(original, vehicle, body),
            (&Role::Target(facing), &Shape::Rect(bay)) => {
                let is_same = (bay, facing) == (lot.target.bay, lot.target.facing);
                let goal = lot.target.goal.filter(|_| is_same);
                lot.target = Target { bay, facing, goal };
            }
            (&Role::Ground(surface), Shape::Path(path)) => lot.areas.push(Area {
                surface,
                points: path.points.clone(),
            }),
            (&Role::Obstacle(kind), Shape::Path(path)) => lot.obstacles.push(Obstacle {
                kind,
                points: (path.width).map_or_else(|| path.points.clone(), |_| path.run()),
                thickness: path.width,
            }),
            (Role::Bay, &Shape::Rect(bay)) => lot.bays.push(bay),
            (&Role::Mark(kind), &Shape::Rect(at)) => lot.marks.push(Mark { kind, at }),
            (&Role::Car(paint), &Shape::Rect(body)) => lot.cars.push(ParkedCar { body, paint }),
            (&Role::Event(kind), &Shape::Rect(at)) => lot.events.push(Event { kind, at }),
            _ => {}
        }
    }
    lot.waypoints = waypoints(sheet);
    lot
}

/// The pose of the rear axle under `body`.
fn start(original: &Lot, vehicle: &Vehicle, body: Rect) -> Pose {
    if body == Rect::of_body(vehicle, original.start) {
        return original.start;
    }
    let axle = body.pose().advanced(-vehicle.centre_offset(), 0.0);
    Pose::at(tidy(axle.position()), axle.yaw)
}

pub(super) fn change_vehicle(original: &Lot, old: &Vehicle, new: &Vehicle, sheet: &mut Sheet) {
    if let Some(index) = sheet.find(&Role::Start) {
        let pose = start(original, old, sheet.items[index].shape.frame());
        sheet.item_mut(index).shape = Shape::Rect(Rect::of_body(new, pose));
    }
}

/// The body of an ordinary car.
pub(super) fn car_at(middle: Pose) -> Rect {
    Rect::new(middle, 4.4, 1.8)
}

/// The cars that wait in bays to back out. They are road users, and so not among a lot's `cars`.
pub(super) fn waiting_cars(lot: &Lot) -> impl Iterator<Item = Rect> {
    let bays = lot.events.iter().filter(|it| it.kind == EventKind::BackOut);
    bays.map(|event| car_at(event.at.pose()))
}

fn waypoints(sheet: &Sheet) -> Vec<Waypoint> {
    let found: Vec<(usize, &Links)> = (sheet.things())
        .filter_map(|(index, item)| Some((index, item.links()?)))
        .collect();
    let waypoint = |&(index, links): &(usize, &Links)| {
        let (gate, mut links) = (sheet.items[index].shape.frame(), links.clone());
        links.redirect(&|old| found.binary_search_by_key(&old, |it| it.0).ok());
        Waypoint {
            kind: links.kind,
            x: gate.x,
            y: gate.y,
            yaw: gate.yaw,
            width: gate.width,
            previous: links.previous,
            next: links.next,
            branches: links.branches,
            ratio: links.ratio,
            turn: links.turn,
        }
    };
    found.iter().map(waypoint).collect()
}

/// `bay`, grown where `vehicle` needs it to be a target.
pub(super) fn roomy(bay: Rect, vehicle: &Vehicle) -> Rect {
    let least = tidy(DVec2::new(vehicle.length + 0.4, vehicle.width + 0.6));
    Rect::new(bay.pose(), bay.length.max(least.x), bay.width.max(least.y))
}

/// An empty yard with a start and a target.
pub(super) fn blank(vehicle: &Vehicle) -> Vec<Item> {
    let yard = Bounds::new(DVec2::ZERO, DVec2::new(24.0, 20.0));
    let start = Rect::new(Pose::new(5.0, 6.0, 0.0), vehicle.length, vehicle.width);
    let bay = Rect::new(Pose::new(16.0, 14.0, FRAC_PI_2), 5.0, 2.5);
    vec![
        Item::rect(
            Role::Lot(Surface::Grass, Population::default()),
            Rect::default(),
        ),
        Item::rect(Role::Start, start),
        Item::rect(Role::Target(Facing::Either), roomy(bay, vehicle)),
        Item::new(
            Role::Ground(Surface::Asphalt),
            Path::polygon(yard.corners().to_vec()),
        ),
    ]
}
