//! The camera, and the order in which the scene is drawn.

use super::judge::Status;
use super::marker::point_to_bay;
use super::run::Run;
use super::sensors::{self, Reading};
use super::{
    ACKERMANN, GUIDE_LINES, Parking, REAR_VIEW, SENSORS, TRAIL, TURN_CAMERA, VECTORS, WAYPOINTS,
    aids,
};
use crate::scenes::Look;
use crate::scenes::car_art::draw_car;
use crate::scenes::lot_art;
use glam::{DVec2, dvec2};
use std::cell::Cell;
use std::f64::consts::{FRAC_PI_2, TAU};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::Pose;
use tiltyard_geometry::digest::Digest;
use tiltyard_render::camera::{Camera, View};
use tiltyard_render::palette::{GREEN, MIST, NIGHT, WHITE};
use tiltyard_render::picture::{Pen, Picture};
use tiltyard_sim::lot::Rect;

/// In fewer pixels either way, the rear view and the marker of the bay would hide the car.
const LEAST_ROOM: f64 = 120.0;

/// Follows the car, leaning toward the bay so that both show once they are near each other.
pub(super) fn camera(run: &Run, look: &Look) -> Camera {
    let room = look.view.clear.size().max(DVec2::ONE);
    let length = run.player.vehicle.length;
    // Pixels to the metre for a car of ordinary length; a lorry is seen from higher up.
    let usual = (room.min_element() / 15.0).clamp(22.0, 36.0);
    let scale = usual * (5.2 / length).min(1.0) * look.zoom;
    let centre = run.player.centre(look.blend);
    let turning = look.params.is_on(&TURN_CAMERA);
    let angle = if turning {
        run.player.shown(look.blend).pose.yaw - FRAC_PI_2
    } else {
        0.0
    };
    let screen = Pose::at(centre, angle);
    let slack = (room / (2.0 * scale) - length * 0.75).max(DVec2::ZERO) * 0.6;
    let wanted = screen.to_local(run.lot.target.bay.centre()) / 2.0;
    let lean = wanted / (1.0 + (wanted / (slack + 0.01)).length_squared()).sqrt();
    Camera {
        angle,
        ..Camera::new(look.view, screen.to_world(lean), scale)
    }
}

impl Parking {
    /// All that changes seldom enough to be kept as the ground.
    pub(super) fn draw_lot(&self, picture: &mut Picture) {
        let Run { lot, traffic, .. } = &self.run;
        lot_art::draw_ground(picture, lot);
        lot_art::draw_solids(picture, lot);
        lot_art::draw_users(picture, traffic, None);
        lot_art::draw_canopy(picture, lot);
        lot_art::draw_target(picture, &lot.target.bay);
        self.guide.draw_under(picture);
    }

    pub(super) fn lot_key(&self) -> u64 {
        let mut digest = Digest::default();
        lot_art::digest_standing(&self.run.traffic, &mut digest);
        self.guide.digest_under(&mut digest);
        digest.value()
    }

    pub(super) fn draw_play(&self, picture: &mut Picture, look: &Look) {
        let (run, on) = (&self.run, |param| look.params.is_on(param));
        let has_room = run.is_driving() && look.view.clear.size().min_element() >= LEAST_ROOM;
        let rear_view = (has_room && on(&REAR_VIEW) && run.player.in_reverse)
            .then(|| rear_view_frame(run, picture.camera(), &self.rear_view_corner));
        if let Some(frame) = rear_view {
            picture.keep_clear_of(frame);
        }
        if on(&TRAIL) {
            aids::draw_swept_trail(picture, &run.player, look.blend);
        }
        self.draw_movers(picture, look);
        let body = Rect::of_body(&run.player.vehicle, run.player.car.pose);
        lot_art::draw_canopy_over(picture, &run.lot, &run.traffic, &body);
        if on(&WAYPOINTS) {
            lot_art::draw_waypoints(picture, &run.lot.waypoints);
        }
        if on(&ACKERMANN) {
            run.player.draw_ackermann(picture, look.blend);
        }
        if on(&VECTORS) {
            run.player.draw_vectors(picture, look.blend);
        }
        self.guide.draw_over(picture);
        let sensing = on(&SENSORS) && run.is_driving();
        let readings = if sensing {
            sensors::readings(run)
        } else {
            [None; 4]
        };
        aids::draw_sensors(picture, &readings, run.player.shown(look.blend).pose, true);
        aids::draw_knock(picture, run);
        draw_stillness(picture, run, look);
        if let Some(frame) = rear_view {
            self.draw_rear_view(picture, look, frame, &readings);
        }
        if has_room {
            point_to_bay(picture, run, rear_view);
        }
    }

    /// With what lies on the ground under them.
    fn draw_movers(&self, picture: &mut Picture, look: &Look) {
        let Run {
            player, traffic, ..
        } = &self.run;
        if look.params.is_on(&GUIDE_LINES) && self.run.is_driving() {
            picture.sprite(|picture| aids::draw_guide_lines(picture, player, look.blend));
        }
        lot_art::draw_users(picture, traffic, Some(look.blend));
        let mut car_look = player.look(look.blend);
        car_look.reversing &= self.run.is_driving();
        if matches!(self.run.judge.status, Status::Failed(_)) {
            car_look.indicators = [self.run.ticks % 48 < 24 || look.reduced_motion; 2];
        }
        draw_car(
            picture,
            &player.vehicle,
            player.shown(look.blend).pose,
            &car_look,
        );
    }

    /// The ground behind the bumper, close up, with the car's left on the left as in a mirror.
    fn draw_rear_view(
        &self,
        picture: &mut Picture,
        look: &Look,
        frame: Bounds,
        readings: &[Option<Reading>; 4],
    ) {
        let player = &self.run.player;
        let (size, width) = (frame.size(), frame.size().x);
        let scale = width / (player.vehicle.width + 1.5);
        let pose = player.shown(look.blend).pose;
        let behind =
            pose.to_world(DVec2::NEG_X * (player.vehicle.rear_overhang + 0.26 * size.y / scale));
        // Its own small view keeps the rest of the lot from being drawn a second time.
        let view = View {
            size: frame.max,
            clear: frame,
        };
        let camera = Camera {
            angle: pose.yaw - FRAC_PI_2,
            ..Camera::new(view, behind, scale)
        };
        picture.inset(camera, 14.0, |picture| {
            self.draw_lot(picture);
            self.draw_movers(picture, look);
            aids::draw_sensors(picture, readings, pose, false);
            aids::draw_knock(picture, &self.run);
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
pub(super) fn rear_view_frame(run: &Run, camera: Camera, corner: &Cell<usize>) -> Bounds {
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
        10.0 * covered(run.lot.target.bay.corners()) + covered(run.player.body())
    };
    for index in 0..frames.len() {
        if hidden(index) < 0.5 * hidden(corner.get()) {
            corner.set(index);
        }
    }
    frames[corner.get()]
}

/// A ring that fills while the car stands well placed, and then holds a tick.
fn draw_stillness(picture: &mut Picture, run: &Run, look: &Look) {
    let share = run.judge.stillness().min(1.0);
    if share == 0.0 {
        return;
    }
    let centre = picture.camera().to_screen(run.player.centre(look.blend));
    picture.on_screen(|picture| {
        let pen = picture.pen(GREEN, 4.0);
        picture.circle(centre, 19.0).fill(NIGHT.alpha(0.85));
        picture
            .arc(centre, 15.0, -FRAC_PI_2, TAU * share)
            .stroke(pen);
        if run.judge.status == Status::Parked {
            let tick = [dvec2(-6.0, 0.5), dvec2(-1.5, 5.0), dvec2(6.5, -4.5)];
            picture
                .polyline(tick.map(|point| centre + point))
                .stroke(pen);
        }
    });
}
