//! The field, the slalom and the camera.

use super::slalom::{CONE_RADIUS, Cone, Course, GATE_WIDTH, Slalom, gate_side};
use super::{ACKERMANN, CarScene, FIELD, KIND, Layout, TRACKS, VECTORS, field, vehicle};
use crate::scenes::Look;
use crate::scenes::car_art::{CarLook, draw_car};
use crate::scenes::driving::Player;
use glam::{DVec2, dvec2};
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::DT;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{atan, cos, sin};
use tiltyard_render::camera::Camera;
use tiltyard_render::palette::{AMBER, BLACK, Color, GREEN, MIST, NAVY, NIGHT, RED, SHADOW, WHITE};
use tiltyard_render::picture::{Pen, Picture};
use tiltyard_vehicle::car::Car;

const ORANGE: Color = Color::rgb(0xff7a1f);

pub(super) fn camera(scene: &CarScene, look: &Look) -> Camera {
    let room = look.view.clear.size().max(DVec2::ONE);
    let car = scene.player.shown(look.blend);
    let centre = scene.player.centre(look.blend);
    let near = (room / (FIELD + 2.0))
        .min_element()
        .max(if scene.slalom.is_some() { 15.0 } else { 19.0 });
    let widening = if look.reduced_motion {
        0.0
    } else {
        car.speed.abs() / 45.0
    };
    let scale = near * look.zoom / (1.0 + widening);
    let half = room / (2.0 * scale);
    if scene.slalom.is_some() {
        // The course runs up an upright screen, and across a wide one. A phone stays upright when a
        // card or a panel takes half of its height.
        let upright = look.view.size.y > look.view.size.x || look.view.size.x < 480.0;
        let ahead = if upright { half.y } else { half.x } * 0.55;
        return Camera {
            angle: if upright { -FRAC_PI_2 } else { 0.0 },
            ..Camera::new(look.view, centre + DVec2::X * ahead, scale)
        };
    }
    // The view holds on to the field's middle while the car is near it, and lets go smoothly.
    let home = FIELD / 2.0 - centre;
    let hold = home / (1.0 + (home / (half * 0.9)).length_squared());
    let lead = car.pose.heading() * half * 0.45 * car.speed / (car.speed.abs() + 15.0);
    Camera::new(look.view, centre + hold + lead, scale)
}

/// A layout as it stands before the start.
pub(crate) fn draw_layout(picture: &mut Picture, layout: &Layout) {
    draw_field(picture, layout.course.as_ref());
    if let Some(course) = &layout.course {
        draw_cones(picture, &Slalom::new(course.clone(), false));
    }
    let car = vehicle(&KIND.defaults(""));
    draw_car(picture, &car, layout.start, &CarLook::player(&car));
}

pub(super) fn draw_field(picture: &mut Picture, course: Option<&Course>) {
    let seen = picture.camera().visible();
    picture.rect(seen.padded(1.0)).fill(NAVY.mixed(NIGHT, 0.45));
    let field = field(course);
    let edge = picture.pen(MIST.alpha(0.45), 2.0);
    picture.rounded(field, 1.0).fill(NAVY).stroke(edge);
    for (spacing, opacity) in [(1.0, 0.06), (5.0, 0.14)] {
        if spacing > picture.px(8.0) {
            let (first, last) = ((seen.min / spacing).ceil(), seen.max / spacing);
            for column in first.x as i64..=last.x.floor() as i64 {
                let x = column as f64 * spacing;
                picture.line(dvec2(x, seen.min.y), dvec2(x, seen.max.y));
            }
            for row in first.y as i64..=last.y.floor() as i64 {
                let y = row as f64 * spacing;
                picture.line(dvec2(seen.min.x, y), dvec2(seen.max.x, y));
            }
            picture.stroke(picture.pen(MIST.alpha(opacity), 1.0).square());
        }
    }
    if let Some(course) = course {
        draw_lines(picture, course, field);
    }
}

fn draw_lines(picture: &mut Picture, course: &Course, Bounds { min, max }: Bounds) {
    let (start, finish) = (course.start_line, course.finish_line);
    let paint = Pen::new(WHITE.alpha(0.85), 0.3).square();
    picture
        .line(dvec2(start, min.y), dvec2(start, max.y))
        .stroke(paint);
    let chequers = Pen {
        width: 0.6,
        ..paint
    }
    .dashed(0.6, 0.6);
    for (x, y) in [(0.3, 0.0), (0.9, 0.6), (1.5, 0.0)] {
        picture
            .line(dvec2(finish + x, min.y + y), dvec2(finish + x, max.y))
            .stroke(chequers);
    }
    for (x, key) in [(start + 2.8, "car.start"), (finish + 4.2, "car.finish")] {
        picture.text(dvec2(x, FIELD.y / 2.0 - 3.5), &tr!(key), 15.0, WHITE, true);
    }
}

pub(super) fn draw(scene: &CarScene, picture: &mut Picture, look: &Look) {
    let player = &scene.player;
    if look.params.is_on(&TRACKS) {
        player.draw_tracks(picture, look.blend);
    }
    if let Some(slalom) = &scene.slalom {
        draw_cones(picture, slalom);
    }
    if let Some(ticks) = scene.idle.filter(|_| !look.reduced_motion) {
        draw_example(scene, picture, look, (f64::from(ticks) + look.blend) * DT);
    }
    draw_car(
        picture,
        &player.vehicle,
        player.shown(look.blend).pose,
        &player.look(look.blend),
    );
    if look.params.is_on(&ACKERMANN) {
        player.draw_ackermann(picture, look.blend);
    }
    if look.params.is_on(&VECTORS) {
        player.draw_vectors(picture, look.blend);
    }
}

/// Until the person drives, a ghost car shows what to try: a figure of eight, or the slalom's line.
fn draw_example(scene: &CarScene, picture: &mut Picture, look: &Look, seconds: f64) {
    let vehicle = scene.player.vehicle;
    let metres = 4.0 * seconds;
    let (pose, curvature, opacity) = match scene.slalom.as_ref().map(|it| &it.course.cones[..]) {
        Some(&[first, second, ..])
            if second.x - first.x > vehicle.length && first.y == second.y =>
        {
            let (pitch, swing) = (PI / (second.x - first.x), 2.2);
            let (phase, span) = ((metres * pitch) % (3.0 * PI) - FRAC_PI_2, 3.0 * PI);
            let position = first + dvec2(phase / pitch, swing * cos(phase));
            let yaw = atan(-swing * pitch * sin(phase));
            let fade = (phase + FRAC_PI_2).min(span - FRAC_PI_2 - phase).min(1.0);
            (
                Pose::at(position, yaw),
                -swing * pitch * pitch * cos(phase),
                fade,
            )
        }
        Some(_) => return,
        None => {
            let radius = vehicle.least_radius();
            let side = if (metres / radius / TAU) % 2.0 < 1.0 {
                -1.0
            } else {
                1.0
            };
            (
                scene.start.advanced(metres, side / radius),
                side / radius,
                1.0,
            )
        }
    };
    let mut ghost = Player::new(vehicle, pose);
    ghost.car = Car {
        steer: atan(curvature * vehicle.wheelbase),
        ..ghost.car
    };
    // Where it would overlap the real car, it gives way.
    let apart =
        (pose.position().distance(scene.start.position()) / vehicle.length - 0.5).clamp(0.0, 1.0);
    picture.faded(0.4 * opacity * apart, |picture| {
        draw_car(
            picture,
            &vehicle,
            pose,
            &CarLook {
                paint: MIST,
                ..ghost.look(1.0)
            },
        );
    });
    if look.params.is_on(&ACKERMANN) {
        picture.faded(0.7 * opacity * apart, |picture| {
            ghost.draw_ackermann(picture, 1.0)
        });
    }
}

fn draw_cones(picture: &mut Picture, slalom: &Slalom) {
    for (index, (cone, &spot)) in slalom.cones.iter().zip(&slalom.course.cones).enumerate() {
        draw_gate(picture, cone, spot, gate_side(index));
        draw_cone(picture, cone);
    }
}

/// Chevrons show the way through; a tick or a cross then takes their place.
fn draw_gate(picture: &mut Picture, cone: &Cone, spot: DVec2, side: f64) {
    let (end, middle) = (
        spot + DVec2::Y * side * GATE_WIDTH,
        spot + DVec2::Y * side * 2.2,
    );
    let outcome = if cone.hit { Some(false) } else { cone.cleared };
    let color = outcome.map_or(AMBER, |through| {
        if through {
            GREEN
        } else {
            RED.mixed(WHITE, 0.25)
        }
    });
    picture
        .line(spot, end)
        .stroke(Pen::new(color.alpha(0.45), 0.1).dashed(0.3, 0.35));
    picture.circle(end, 0.14).fill(color);
    match outcome {
        Some(through) => picture.text(middle, if through { "✓" } else { "✕" }, 26.0, color, true),
        None => {
            for x in [-0.7, 0.2] {
                picture.polyline(
                    [dvec2(x, 0.55), dvec2(x + 0.55, 0.0), dvec2(x, -0.55)].map(|it| middle + it),
                );
            }
            picture.stroke(Pen::new(color, 0.18));
        }
    }
}

fn draw_cone(picture: &mut Picture, cone: &Cone) {
    const R: f64 = CONE_RADIUS;
    picture
        .circle(cone.pose.position() + dvec2(0.12, -0.14), R * 1.35)
        .fill(SHADOW);
    picture.at(cone.pose, |picture| {
        let base = ORANGE.mixed(BLACK, 0.3);
        if cone.hit {
            let band = |from: f64, to: f64| {
                let edge = |x: f64, side: f64| dvec2(x, side * R * (1.0 - x / 0.85));
                [
                    edge(from, 1.0),
                    edge(from, -1.0),
                    edge(to, -1.0),
                    edge(to, 1.0),
                ]
            };
            picture.polygon(&band(0.0, 0.75)).fill(ORANGE);
            picture.polygon(&band(0.28, 0.46)).fill(WHITE);
            picture
                .line(dvec2(0.0, -R * 1.2), dvec2(0.0, R * 1.2))
                .stroke(Pen::new(base, 0.1));
        } else {
            picture
                .rounded(Bounds::around(&[DVec2::ZERO]).padded(R * 1.15), 0.1)
                .fill(base);
            for (share, color) in [(1.0, ORANGE), (0.65, WHITE), (0.36, ORANGE)] {
                picture.circle(DVec2::ZERO, R * share).fill(color);
            }
        }
    });
}
