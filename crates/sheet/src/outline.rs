//! A vehicle seen from above.

use crate::marks::{Fill, Marks, Pen};
use crate::track::Station;
use glam::{DAffine2, DVec2, dvec2};
use tiltyard_geometry::polygon::rectangle;
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_vehicle::car::Vehicle;

/// Where the tyres meet the ground: each one's unit, and its place in that unit's frame.
pub(crate) fn wheels(vehicle: &Vehicle) -> Vec<(usize, DVec2)> {
    let inset = vehicle.width - vehicle.track();
    let axles = [
        (0, vehicle.wheelbase, vehicle.track()),
        (0, 0.0, vehicle.track()),
    ];
    let axles = axles
        .into_iter()
        .chain(vehicle.trailer.map(|it| (1, 0.0, it.width - inset)));
    axles
        .flat_map(|(unit, x, track)| [-0.5, 0.5].map(|side| (unit, dvec2(x, side * track))))
        .collect()
}

/// The bodies with the mirrors, the tyres, and a windscreen that tells the front.
pub(crate) fn draw(
    marks: &mut Marks,
    pen: &'static Pen,
    fill: Fill,
    vehicle: &Vehicle,
    station: Station,
    to_paper: DAffine2,
) {
    let frames: Vec<Pose> = station.frames(vehicle).collect();
    let placed = |unit: usize, points: &[DVec2]| -> Vec<DVec2> {
        points
            .iter()
            .map(|&it| to_paper.transform_point2(frames[unit].to_world(it)))
            .collect()
    };
    let (side, parts) = (vehicle.width / 2.0, vehicle.parts());
    let mut details = Vec::new();
    marks.shape(pen, fill, &placed(0, &parts.body.corners()));
    if let Some(trailer) = vehicle.trailer {
        let (body, hitch) = (trailer.outline(), DVec2::X * trailer.wheelbase);
        marks.shape(pen, fill, &placed(1, &body.corners()));
        details.push(placed(1, &Bounds::around(&[hitch]).padded(0.07).corners()));
        if body.max.x < hitch.x {
            let root = body.max * dvec2(1.0, 0.45);
            details.push(placed(1, &[root, hitch, root * dvec2(1.0, -1.0)]));
        }
    }
    let (foot, depth) = match vehicle.is_lorry() {
        true => (vehicle.reach() - 0.15, 0.35),
        false => (0.82 * vehicle.wheelbase, 0.17 * vehicle.wheelbase),
    };
    let screen = [(0.0, 0.72), (0.0, -0.72), (depth, -0.6), (depth, 0.6)];
    let screen = screen.map(|(back, across)| dvec2(foot - back, across * side));
    marks.shape(pen, Fill::Tint("#000000", 0.25), &placed(0, &screen));
    for tips in parts.mirrors.iter() {
        for flip in [dvec2(1.0, 1.0), dvec2(1.0, -1.0)] {
            let mirror = Bounds::new(dvec2(tips.min.x, side), tips.max);
            details.push(placed(0, &mirror.corners().map(|it| it * flip)));
        }
    }
    marks.shapes(pen, Fill::Clear, details);
    let length = if vehicle.is_lorry() {
        1.0
    } else {
        0.35 * vehicle.width
    };
    let tyre = |(unit, at)| placed(unit, &rectangle(Pose::at(at, 0.0), length, 0.2));
    marks.shapes(
        pen,
        Fill::Tint("#000000", 0.6),
        wheels(vehicle).into_iter().map(tyre).collect(),
    );
}
