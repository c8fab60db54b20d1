//! Makes walled plots beside a road, which runs along the x axis below them.

use crate::lot::{Facing, Lot, Obstacle, ObstacleKind, Rect, Target};
use glam::DVec2;
use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{atan, direction};
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::classes::Class;

pub const WALL: f64 = 0.2;

pub fn car() -> Vehicle {
    Class::Compact.vehicle()
}

fn rigid(length: f64, width: f64, wheelbase: f64, rear_overhang: f64, radius: f64) -> Vehicle {
    Vehicle {
        length,
        width,
        wheelbase,
        rear_overhang,
        lock: atan(wheelbase / radius),
        ..car().folded()
    }
}

pub fn refuse_truck() -> Vehicle {
    rigid(10.56, 2.52, 4.9, 3.9, 5.8)
}

pub fn bus() -> Vehicle {
    rigid(12.19, 2.59, 7.62, 2.44, 8.64)
}

pub fn wall(points: &[(f64, f64)]) -> Obstacle {
    Obstacle {
        kind: ObstacleKind::Wall,
        points: points.iter().copied().map(DVec2::from).collect(),
        thickness: Some(WALL),
        height: None,
    }
}

pub fn oblong(left: f64, bottom: f64, right: f64, top: f64) -> Vec<DVec2> {
    let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
    corners.map(DVec2::from).to_vec()
}

/// Reaches from `left` to `right` and `depth` back from the road, with an `opening` about x = 0.
/// The vehicle stands in the road and faces the opening, and the bay is straight ahead.
pub fn plot(vehicle: &Vehicle, [left, right, depth]: [f64; 3], opening: f64) -> Lot {
    let (post, length) = (opening / 2.0 + WALL / 2.0, vehicle.length);
    let bay = Pose::new(0.0, depth - length / 2.0 - 0.6, FRAC_PI_2);
    Lot {
        start: Pose::new(0.0, -1.3 * length, FRAC_PI_2).into(),
        target: Target {
            bay: Rect::new(bay, length + 0.5, vehicle.width + 0.7),
            facing: Facing::Either,
            goal: None,
        },
        boundary: oblong(
            left - 3.0 * length,
            -2.0 * length,
            right + 3.0 * length,
            depth + 1.0,
        ),
        obstacles: vec![wall(&[
            (-post, 0.0),
            (left, 0.0),
            (left, depth),
            (right, depth),
            (right, 0.0),
            (post, 0.0),
        ])],
        ..Lot::default()
    }
}

pub fn forwards(mut lot: Lot, vehicle: &Vehicle) -> Lot {
    let [way_in, way_out] = lot.forwards_gates(vehicle);
    (lot.via, lot.exit) = (vec![way_in], vec![way_out]);
    lot
}

/// With a building, a low kerb, a bay somewhere at the back, and a forecourt to turn on.
pub fn random_plot(vehicle: &Vehicle, seed: u32) -> Lot {
    let mut random = Random::new(seed, 0);
    let (length, width) = (vehicle.length, vehicle.full_width());
    let mut lengths = |low, high| random.between(low, high) * length;
    let (left, right) = (-lengths(1.2, 2.4), lengths(0.65, 1.2));
    let forecourt = lengths(1.45, 2.2);
    let depth = forecourt + lengths(1.3, 2.5);
    let mut lot = plot(
        vehicle,
        [left, right, depth],
        width * random.between(1.3, 2.2),
    );
    lot.obstacles.push(Obstacle {
        kind: ObstacleKind::Building,
        points: oblong(left, forecourt, -width * random.between(0.7, 1.5), depth),
        thickness: None,
        height: None,
    });
    lot.obstacles.push(Obstacle {
        kind: ObstacleKind::Kerb,
        height: Some(0.12),
        ..wall(&[(left + 0.8, 0.5), (left + 0.8, forecourt)])
    });
    lot.target.bay.x = random.between(0.0, right - width);
    lot.target.facing = [Facing::Either, Facing::Along, Facing::Against][random.index(3)];
    if random.chance(0.7) {
        lot.start = Pose::new(left - length, -length, 0.0).into();
    }
    if random.chance(0.5) {
        lot.mirrored()
    } else {
        lot
    }
}

/// Turned, and moved to where a national grid would have it.
pub fn surveyed(lot: &Lot, turn: f64) -> Lot {
    let origin = DVec2::new(512_345.678, 4_123_456.789);
    lot.mapped(|it| {
        Pose::at(
            origin + direction(turn).rotate(it.position()),
            it.yaw + turn,
        )
    })
}

/// With each wall as thin pieces of 2 cm, as an imported drawing may have it.
pub fn shattered(mut lot: Lot) -> Lot {
    let mut pieces = Vec::new();
    for line in lot.obstacles.extract_if(.., |it| it.thickness.is_some()) {
        for ends in line.points.windows(2) {
            let count = (ends[0].distance(ends[1]) / 0.02).ceil();
            let point = |index: u32| ends[0].lerp(ends[1], f64::from(index) / count);
            pieces.extend((0..count as u32).map(|index| Obstacle {
                points: vec![point(index), point(index + 1)],
                thickness: Some(0.01),
                ..line
            }));
        }
    }
    lot.obstacles.extend(pieces);
    lot
}
