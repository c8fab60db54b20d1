//! The driving aids, as they are drawn.

use crate::scenes::driving::Player;
use crate::scenes::parking::simulation::attempt::Attempt;
use crate::scenes::parking::simulation::sensors::{DANGER, Reading};
use glam::{DVec2, dvec2};
use std::f64::consts::FRAC_PI_8;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, direction};
use tiltyard_render::palette::{AMBER, Color, GREEN, RED, SKY, WHITE};
use tiltyard_render::picture::Picture;

const GUIDE_LENGTH: f64 = 4.5;
/// The palette's red is too dark for thin lines and text on asphalt.
const ALARM: Color = Color::rgb(0xff6b81);

/// Where the leading bumper will go at the present steering angle, with bars at 0.5, 1.5 and 3 m.
/// Dashes follow the point that a driver forgets: the swinging nose in reverse, and going forward
/// the inner rear wheel, which cuts the corner.
pub(super) fn draw_guide_lines(picture: &mut Picture, player: &Player, blend: f64) {
    let (car, outline) = (player.shown(blend), player.vehicle.outline());
    let curvature = player.vehicle.curvature(car.steer);
    let inner_side = outline.max.y.copysign(curvature);
    let (gear, bumper, forgotten) = if player.in_reverse {
        (-1.0, outline.min.x, dvec2(outline.max.x, -inner_side))
    } else {
        (1.0, outline.max.x, dvec2(0.0, inner_side))
    };
    let after =
        |metres: f64, point: DVec2| car.pose.advanced(gear * metres, curvature).to_world(point);
    let path = |point: DVec2| {
        (0..=18).map(move |step| after(GUIDE_LENGTH * f64::from(step) / 18.0, point))
    };
    let [left, right] = [outline.max.y, outline.min.y].map(|y| dvec2(bumper, y));
    picture
        .polyline(path(left).chain(path(right).rev()))
        .fill(AMBER.alpha(0.1));
    let pen = picture.pen(AMBER.alpha(0.9), 2.0);
    picture
        .polyline(path(left))
        .polyline(path(right))
        .stroke(pen);
    for (metres, color) in [(0.5, ALARM), (1.5, AMBER), (3.0, GREEN)] {
        for (from, to) in [(left, right), (right, left)] {
            picture.line(after(metres, from), after(metres, from.lerp(to, 0.22)));
        }
        picture.stroke(picture.pen(color, 2.5));
    }
    if car.steer.abs() > 0.05 {
        let dashed = picture
            .pen(AMBER.alpha(0.7), 1.5)
            .dashed(picture.px(4.0), picture.px(6.0));
        picture.polyline(path(forgotten)).stroke(dashed);
    }
}

/// The ground that the body has covered.
pub(super) fn draw_swept_trail(picture: &mut Picture, player: &Player, blend: f64) {
    let [rear_right, front_right, front_left, rear_left] = player.vehicle.outline().corners();
    let axle = |corner: DVec2| dvec2(0.0, corner.y);
    // In any turn, one of these joins the body's innermost point to its outermost.
    let spans = [
        (axle(rear_left), front_right),
        (axle(rear_right), front_left),
        (rear_left, rear_right),
    ];
    let trail = player.shown_trail(blend);
    picture.polygon(&player.vehicle.body(trail[0]));
    for pair in trail.windows(2) {
        if !picture.sees(pair[0].position(), player.vehicle.length) {
            continue;
        }
        for (a, b) in spans {
            let mut quad =
                [(0, a), (0, b), (1, b), (1, a)].map(|(end, point)| pair[end].to_world(point));
            // With one winding throughout, overlaps add up and leave no holes.
            if (quad[2] - quad[0]).perp_dot(quad[3] - quad[1]) < 0.0 {
                quad.reverse();
            }
            picture.polygon(&quad);
        }
    }
    picture.fill(SKY.alpha(0.16));
    for corner in [rear_right, front_right, front_left, rear_left] {
        picture.polyline(trail.iter().map(|pose| pose.to_world(corner)));
    }
    picture.stroke(picture.pen(SKY.alpha(0.4), 1.0));
}

/// Waves toward each thing that a sensor hears, and its distance if `labelled`.
pub(super) fn draw_sensors(
    picture: &mut Picture,
    readings: &[Option<Reading>],
    pose: Pose,
    labelled: bool,
) {
    picture.at(pose, |picture| {
        for reading in readings.iter().flatten() {
            let color = match reading.distance {
                ..DANGER => ALARM,
                ..0.7 => AMBER,
                _ => GREEN,
            };
            let way = (reading.on_thing - reading.on_car).normalize_or(DVec2::X);
            let source = reading.on_car - way * 0.3;
            picture.sprite(|picture| {
                for reach in [0.15, 0.35, 0.55]
                    .into_iter()
                    .filter(|it| *it < reading.distance)
                {
                    let pen = picture.pen(color.alpha(0.9 - reach), 2.5);
                    picture
                        .arc(source, 0.3 + reach, angle_of(way) - 0.55, 1.1)
                        .stroke(pen);
                }
                let pen = picture.pen(color, 1.5);
                picture.line(reading.on_car, reading.on_thing).stroke(pen);
                picture
                    .circle(reading.on_thing, picture.px(3.0))
                    .fill(color);
            });
            if labelled {
                let at = reading.on_thing + way * picture.px(27.0);
                picture.label(at, &reading.text(), color.mixed(WHITE, 0.3));
            }
        }
    });
}

/// A burst where the car touched something. It fades, unless it ended the run.
pub(super) fn draw_impact(picture: &mut Picture, attempt: &Attempt) {
    let Some((point, tick)) = attempt.last_impact else {
        return;
    };
    let age = (f64::from(attempt.ticks - tick) / 90.0).min(1.0);
    let fatal = attempt.judge.contacts() > attempt.judge.touches;
    if fatal || age < 1.0 {
        let burst: [DVec2; 16] = std::array::from_fn(|index| {
            let radius = picture.px(if index % 2 == 0 { 15.0 } else { 7.0 });
            point + direction(index as f64 * FRAC_PI_8) * radius
        });
        picture.faded(if fatal { 1.0 } else { 1.0 - age * age }, |picture| {
            let pen = picture.pen(WHITE, 1.5);
            picture.polygon(&burst).fill(RED).stroke(pen);
        });
    }
}
