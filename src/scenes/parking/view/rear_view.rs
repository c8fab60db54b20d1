//! The inset that shows the ground behind the car.

use super::draw::draw_movers;
use super::{ParkingView, aids};
use crate::scenes::Look;
use crate::scenes::parking::simulation::attempt::Attempt;
use crate::scenes::parking::simulation::sensors::Reading;
use glam::{DVec2, dvec2};
use std::cell::Cell;
use std::f64::consts::FRAC_PI_2;
use tiltyard_geometry::Bounds;
use tiltyard_render::camera::{Camera, View};
use tiltyard_render::palette::{MIST, WHITE};
use tiltyard_render::picture::{Pen, Picture};

impl ParkingView {
    /// The ground behind the bumper, close up, with the car's left on the left as in a mirror.
    pub(super) fn draw_rear_view(
        &self,
        picture: &mut Picture,
        attempt: &Attempt,
        look: &Look,
        frame: Bounds,
        readings: &[Option<Reading>; 4],
    ) {
        let player = &attempt.player;
        let (size, width) = (frame.size(), frame.size().x);
        let pose = player.shown(look.blend).pose;
        let towed = player
            .trailer(look.blend)
            .map(|(it, axle)| (it.outline(), axle));
        let (outline, axle) = towed.unwrap_or((player.vehicle.outline(), pose));
        // A trailer's tail swings wide.
        let beside = if towed.is_some() { 3.0 } else { 1.5 };
        let scale = width / (outline.size().y + beside);
        let behind = axle.to_world(DVec2::X * (outline.min.x - 0.26 * size.y / scale));
        // Its own small view keeps the rest of the lot from being drawn a second time.
        let view = View {
            size: frame.max,
            clear: frame,
        };
        let camera = Camera {
            angle: axle.yaw - FRAC_PI_2,
            ..Camera::new(view, behind, scale)
        };
        picture.inset(camera, 14.0, |picture| {
            self.draw_lot(picture, attempt);
            draw_movers(picture, attempt, look);
            aids::draw_sensors(picture, readings, pose, false);
            aids::draw_impact(picture, attempt);
            // The inset cuts off the outer half of this line.
            picture
                .on_screen(|picture| _ = picture.rounded(frame, 14.0).stroke(Pen::new(MIST, 4.0)));
        });
        let [_, rear, ..] = readings;
        let caption = rear.map_or_else(|| tr!("parking.rear"), |reading| reading.text());
        picture.on_screen(|picture| {
            picture.text(
                dvec2(frame.centre().x, frame.max.y - 13.0),
                &caption,
                13.0,
                WHITE,
                true,
            );
        });
    }
}

/// In the corner where it hides least of the bay, and then of the car. It keeps its last `corner`,
/// at first the upper right one, unless another is clearly better.
pub(crate) fn rear_view_frame(attempt: &Attempt, camera: Camera, corner: &Cell<usize>) -> Bounds {
    let View {
        size: canvas,
        clear,
    } = camera.view;
    let size = dvec2(1.0, 0.75) * (clear.size().min_element() * 0.38).clamp(110.0, 260.0);
    // Below, touch controls may stand beside the clear part.
    let (top, bottom) = (clear.min.y + 6.0, clear.max.y - 6.0 - size.y);
    let frames = [
        dvec2(canvas.x - 10.0 - size.x, top),
        dvec2(10.0, top),
        dvec2(clear.max.x - 10.0 - size.x, bottom),
        dvec2(clear.min.x + 10.0, bottom),
    ]
    .map(|at| Bounds::new(at, at + size));
    let hidden = |index: usize| {
        let covered = |corners: [DVec2; 4]| {
            let thing = Bounds::around(&corners.map(|corner| camera.to_screen(corner)));
            (thing.cut_to(frames[index]).size().max(DVec2::ZERO)).element_product()
        };
        let bodies = attempt.player.vehicle.bodies(attempt.player.car.stance());
        10.0 * covered(attempt.lot.target.bay.corners()) + bodies.map(covered).sum::<f64>()
    };
    for index in 0..frames.len() {
        if hidden(index) < 0.5 * hidden(corner.get()) {
            corner.set(index);
        }
    }
    frames[corner.get()]
}
