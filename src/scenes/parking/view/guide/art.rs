//! The plan on the ground.

use super::coach::Coach;
use super::{Guide, State};
use crate::scenes::manoeuvre::Step;
use crate::ui::units::Units;
use glam::{DVec2, dvec2};
use tiltyard_geometry::Pose;
use tiltyard_geometry::digest::Digest;
use tiltyard_render::palette::{AMBER, NIGHT, RED, SKY, WHITE};
use tiltyard_render::picture::Picture;
use tiltyard_vehicle::car::Vehicle;

impl Guide {
    /// Takes in enough to tell one outcome of `draw_under` from another.
    pub fn digest_under(&self, digest: &mut Digest) {
        if let State::Showing(coach) = &self.state {
            let Coach {
                manoeuvre,
                progress,
                ..
            } = &**coach;
            (manoeuvre.steps.iter()).for_each(|step| digest.pose(step.from));
            digest.number(manoeuvre.plan.length());
            digest.word(2 * progress.done as u64 + u64::from(progress.astray));
        }
    }

    /// The swept area, the ghost cars and the path, which lie under the cars.
    pub fn draw_under(&self, picture: &mut Picture) {
        let State::Showing(coach) = &self.state else {
            return;
        };
        let Coach {
            manoeuvre,
            progress,
            ..
        } = &**coach;
        picture.faded(if progress.astray { 0.45 } else { 1.0 }, |picture| {
            for part in &manoeuvre.swept {
                picture.polygon(part);
            }
            picture.fill(SKY.alpha(0.16));
            let end = (manoeuvre.steps.len(), manoeuvre.plan.end());
            for (_, pose) in manoeuvre
                .stops()
                .chain([end])
                .filter(|(after, _)| *after > progress.done)
            {
                draw_ghost(picture, &manoeuvre.vehicle, pose);
            }
            for (index, step) in manoeuvre.steps.iter().enumerate() {
                let opacity = if index < progress.done { 0.25 } else { 1.0 };
                picture.faded(opacity, |picture| {
                    draw_track(picture, step, index == progress.done)
                });
            }
        });
    }

    /// The tightest spot, and where the rear axle ends the present step.
    pub fn draw_over(&self, picture: &mut Picture, car: Pose, units: Units) {
        let State::Showing(coach) = &self.state else {
            return;
        };
        let Coach {
            manoeuvre,
            progress,
            ..
        } = &**coach;
        if let Some(step) = manoeuvre
            .steps
            .get(progress.done)
            .filter(|_| !progress.astray)
        {
            let end = step.pose_at(step.reached(car) + progress.left);
            let side = DVec2::Y * (manoeuvre.vehicle.width / 2.0 + 0.3);
            let (edge, line) = (picture.pen(NIGHT, 5.0), picture.pen(WHITE, 2.5));
            picture.sprite(|picture| {
                picture.line(end.to_world(side), end.to_world(-side));
                picture.stroke(edge).stroke(line);
            });
        }
        if let Some(tightest) = manoeuvre.plan.tightest {
            let (on_car, on_obstacle) = (tightest.on_car, tightest.on_obstacle);
            let (spot, radius) = (on_car.midpoint(on_obstacle), picture.px(8.0));
            let (edge, line) = (picture.pen(WHITE, 4.5), picture.pen(RED, 2.5));
            picture.sprite(|picture| {
                picture.line(on_car, on_obstacle).circle(spot, radius);
                picture.stroke(edge).stroke(line);
            });
            picture.keep_clear(spot, 10.0);
            // Close by, the sensors' own distances stand here.
            if car.position().distance(spot) < manoeuvre.vehicle.length + 1.0 {
                return;
            }
            let away = (on_obstacle - on_car).normalize_or(DVec2::Y) * dvec2(4.5, 2.6) * radius;
            let gap = units.length(manoeuvre.plan.clearance);
            picture.label(spot + away, &tr!("guide.tightest", gap = gap), WHITE);
        }
    }
}

fn draw_ghost(picture: &mut Picture, vehicle: &Vehicle, pose: Pose) {
    picture.at(pose, |picture| {
        let pen = picture.pen(WHITE.alpha(0.75), 1.5);
        picture
            .rounded(vehicle.outline(), 0.2 * vehicle.width)
            .fill(WHITE.alpha(0.1))
            .stroke(pen);
        let (screen, side) = (
            vehicle.reach() - 0.33 * vehicle.length,
            0.38 * vehicle.width,
        );
        picture
            .move_to(dvec2(screen, side))
            .curve_to(dvec2(screen + side * 0.6, 0.0), dvec2(screen, -side));
        picture.stroke(pen);
    });
}

/// Solid going forward and dashed in reverse, with an arrowhead halfway.
fn draw_track(picture: &mut Picture, step: &Step, is_present: bool) {
    let color = if step.reverses() { AMBER } else { SKY };
    let pen = picture.pen(color, if is_present { 4.0 } else { 2.5 });
    let dash = if step.reverses() {
        picture.px(6.0)
    } else {
        0.0
    };
    picture
        .polyline(step.trace(DVec2::ZERO))
        .stroke(pen.dashed(dash, dash * 1.2));
    let size = picture.px(7.0);
    if step.length() > 4.0 * size {
        let middle = step.pose_at(step.length() / 2.0);
        let head = [dvec2(1.2, 0.0), dvec2(-0.8, 1.0), dvec2(-0.8, -1.0)];
        picture
            .polygon(&head.map(|point| middle.to_world(point * size * step.by.gear())))
            .fill(color);
    }
}
