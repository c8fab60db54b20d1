//! Mirrors or moves a whole lot.

use super::{Gate, Lot, Turn};
use glam::DVec2;
use std::f64::consts::PI;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::wrap_angle;

impl Lot {
    /// Reflected in the y axis, which makes right-hand traffic left-hand.
    pub fn mirrored(&self) -> Self {
        let mut lot = self.mapped(|p| Pose::new(0.0 - p.x, p.y, wrap_angle(PI - p.yaw)));
        if let Some(picture) = &mut lot.underlay.picture {
            picture.mirrored ^= true;
        }
        for waypoint in &mut lot.waypoints {
            waypoint.turn = match waypoint.turn {
                Turn::None => Turn::None,
                Turn::Left => Turn::Right,
                Turn::Right => Turn::Left,
            };
        }
        lot
    }

    /// With `change` applied to every pose and point.
    pub fn mapped(&self, change: impl Fn(Pose) -> Pose) -> Self {
        let mut lot = self.clone();
        lot.start = lot.start.mapped(&change);
        lot.target.goal = lot.target.goal.map(|goal| goal.mapped(&change));
        let outlines = (lot.areas.iter_mut().map(|area| &mut area.points))
            .chain(lot.obstacles.iter_mut().map(|it| &mut it.points))
            .chain([&mut lot.boundary]);
        for point in outlines.flatten() {
            *point = change(Pose::at(*point, 0.0)).position();
        }
        let moved = |point: &DVec2| change(Pose::at(*point, 0.0)).position();
        lot.underlay.lines = (self.underlay.lines.iter())
            .map(|line| line.iter().map(moved).collect())
            .collect();
        let rects = (lot.bays.iter_mut().chain([&mut lot.target.bay]))
            .chain(lot.marks.iter_mut().map(|mark| &mut mark.at))
            .chain(lot.underlay.picture.iter_mut().map(|it| &mut it.at))
            .chain(lot.cars.iter_mut().map(|car| &mut car.body))
            .chain(lot.events.iter_mut().map(|event| &mut event.at));
        for rect in rects {
            let Pose { x, y, yaw } = change(rect.pose());
            (rect.x, rect.y, rect.yaw) = (x, y, yaw);
        }
        for gate in lot.via.iter_mut().chain(&mut lot.exit) {
            *gate = Gate::new(change(gate.pose()), gate.width, gate.gear);
        }
        for waypoint in &mut lot.waypoints {
            let Pose { x, y, yaw } = change(waypoint.pose());
            (waypoint.x, waypoint.y, waypoint.yaw) = (x, y, yaw);
        }
        lot
    }
}
