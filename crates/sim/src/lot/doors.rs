//! How far a parked vehicle's doors and boot open. Every size of a door is an estimate.

use super::{Lot, Mark};
use glam::{DVec2, dvec2};
use tiltyard_geometry::math::{asin, direction};
use tiltyard_geometry::polygon::gap;
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Stance;

/// A door passes over what is no higher than this, such as a kerb.
const SILL: f64 = 0.25;
/// The sine of the angle at which a door is fully open.
const FULLY: f64 = 0.92;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    FrontLeft,
    FrontRight,
    RearLeft,
    RearRight,
    /// Or the back of a lorry or a trailer.
    Boot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening {
    pub door: Door,
    /// How far from the body the door's edge gets, or how much room there is behind the boot.
    /// `None` when nothing is in the way.
    pub room: Option<f64>,
}

impl Door {
    /// The room that a person needs to get out, or to lift the boot's lid.
    pub const NEEDED: f64 = 0.55;
}

impl Opening {
    pub fn is_enough(&self) -> bool {
        self.room.is_none_or(|room| room >= Door::NEEDED)
    }
}

impl Lot {
    /// A lorry has only the doors of its cab.
    pub fn openings(&self, vehicle: &Vehicle, stance: Stance) -> Vec<Opening> {
        let near = Bounds::around(&[stance.position()]).padded(vehicle.overall_length() + 3.0);
        let mut solids = self.stopping_doors(near);
        solids.retain(|it| Bounds::around(it).overlaps(near));
        let room = |frame: Pose, most: f64, swept: &dyn Fn(f64) -> Vec<DVec2>| {
            let is_free = |room| {
                let shape: Vec<_> = swept(room).iter().map(|&it| frame.to_world(it)).collect();
                let bounds = Bounds::around(&shape);
                let mut near = solids
                    .iter()
                    .filter(|it| Bounds::around(it).overlaps(bounds));
                near.all(|it| gap(&shape, it) > 0.0)
            };
            let halve = |(free, blocked): (f64, f64), _| match free.midpoint(blocked) {
                middle if is_free(middle) => (middle, blocked),
                middle => (free, middle),
            };
            (!is_free(most)).then(|| (0..14).fold((0.0, most), halve).0)
        };

        let (front, leaf) = match vehicle.is_lorry() {
            true => (vehicle.reach() - 0.4, 1.1),
            false => (
                0.78 * vehicle.wheelbase,
                (0.41 * vehicle.wheelbase).clamp(0.9, 1.2),
            ),
        };
        let doors = [
            (Door::FrontLeft, front, leaf, 1.0),
            (Door::FrontRight, front, leaf, -1.0),
            (Door::RearLeft, front - leaf, 0.85 * leaf, 1.0),
            (Door::RearRight, front - leaf, 0.85 * leaf, -1.0),
        ];
        let doors = doors
            .into_iter()
            .take(if vehicle.is_lorry() { 2 } else { 4 });
        let doors = doors.map(|(door, x, leaf, side)| {
            let hinge = dvec2(x, side * vehicle.width / 2.0);
            let sector = |room: f64| {
                let edge = |step| {
                    direction(asin(room / leaf) * f64::from(step) / 12.0)
                        * dvec2(-leaf, side * leaf)
                };
                (0..=12)
                    .map(|step| hinge + edge(step))
                    .chain([hinge])
                    .collect()
            };
            Opening {
                door,
                room: room(stance.pose(), FULLY * leaf, &sector),
            }
        });

        let (frame, body) = match vehicle.trailer {
            Some(trailer) => (
                trailer.pose(stance.pose(), stance.hitch_angle()),
                trailer.outline(),
            ),
            None => (stance.pose(), vehicle.outline()),
        };
        let lid = dvec2(body.min.x, 0.75 * body.max.y);
        let behind = |room| {
            Bounds::new(dvec2(lid.x - room, -lid.y), lid)
                .corners()
                .to_vec()
        };
        let boot = Opening {
            door: Door::Boot,
            room: room(frame, 1.0, &behind),
        };
        doors.chain([boot]).collect()
    }

    /// The boundary and the water's edge are only lines on the ground.
    fn stopping_doors(&self, near: Bounds) -> Vec<Vec<DVec2>> {
        let obstacles = self.obstacles.iter().filter(|it| {
            let bounds = Bounds::around(&it.points).padded(it.thickness.unwrap_or_default());
            it.height.is_none_or(|it| it > SILL) && bounds.overlaps(near)
        });
        let cars = self.cars.iter().map(|it| it.body.corners().to_vec());
        let scenery = self
            .marks
            .iter()
            .filter_map(Mark::solid)
            .map(|it| it.polygon);
        (obstacles
            .flat_map(|it| it.polygons())
            .chain(cars)
            .chain(scenery))
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Obstacle, ObstacleKind};
    use super::*;
    use tiltyard_vehicle::library::Model;

    fn rooms(model: Model, blocks: &[([f64; 4], Option<f64>)]) -> Vec<Option<i32>> {
        let block = |&([left, low, right, high], height): &([f64; 4], _)| Obstacle {
            kind: ObstacleKind::Block,
            points: Bounds::new(dvec2(left, low), dvec2(right, high))
                .corners()
                .to_vec(),
            thickness: None,
            height,
        };
        let lot = Lot {
            obstacles: blocks.iter().map(block).collect(),
            ..Lot::default()
        };
        let openings = lot.openings(&model.vehicle(), Stance::default());
        let millimetres = |it: &Opening| it.room.map(|room| (room * 1000.0).round() as i32);
        openings.iter().map(millimetres).collect()
    }

    #[test]
    fn a_door_opens_as_far_as_a_wall_and_over_a_kerb() {
        let car = Model::default().vehicle();
        let (side, tail) = (car.width / 2.0, -car.rear_overhang);
        let blocks = [
            ([-9.0, side + 0.4, 9.0, 3.0], None),
            ([-9.0, -3.0, 9.0, -side - 0.1], Some(0.2)),
            ([-9.0, -3.0, tail - 0.7, 3.0], Some(0.5)),
        ];
        assert_eq!(
            rooms(Model::default(), &blocks),
            [Some(400), None, Some(400), None, Some(700)]
        );
    }

    #[test]
    fn a_post_stops_only_the_door_that_swings_into_it() {
        // The front door hinges 2.01 m ahead of the axle and is 1.06 m long, so it meets this corner at 45°.
        let post = ([1.5124, -1.6, 1.7, -1.4125], None);
        let rooms = rooms(Model::default(), &[post]);
        assert_eq!(
            rooms,
            [
                None,
                Some((1057.8 * 0.5_f64.sqrt()).round() as i32),
                None,
                None,
                None
            ]
        );
    }

    #[test]
    fn a_lorry_has_two_doors_and_the_back_of_its_trailer() {
        let wall = ([-30.0, -3.0, -11.7, 3.0], None);
        assert_eq!(rooms(Model::EuropeanSemi, &[wall]), [None, None, Some(300)]);
    }
}
