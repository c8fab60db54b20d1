//! The driving aids, as they are drawn.

use crate::scenes::driving::Player;
use crate::scenes::parking::simulation::attempt::Attempt;
use crate::scenes::parking::simulation::sensors::{DANGER, Reading};
use glam::{DVec2, dvec2};
use std::f64::consts::FRAC_PI_8;
use tiltyard_geometry::math::{angle_of, direction};
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_render::palette::{AMBER, Color, GREEN, RED, SKY, WHITE};
use tiltyard_render::picture::Picture;

const GUIDE_LENGTH: f64 = 4.5;
/// The palette's red is too dark for thin lines and text on asphalt.
pub(super) const ALARM: Color = Color::rgb(0xff6b81);

/// Where the leading bumper will go at the present steering angle. Dashes follow the point that a
/// driver forgets: the swinging nose in reverse, and going forward the inner rear wheel, which cuts
/// the corner.
pub(super) fn draw_guide_lines(picture: &mut Picture, player: &Player, blend: f64) {
    let (car, outline) = (player.shown(blend), player.vehicle.outline());
    let curvature = player.vehicle.curvature(car.steer);
    let inner_side = outline.max.y.copysign(curvature);
    let (gear, bumper, forgotten) = if player.in_reverse {
        (-1.0, outline.min.x, dvec2(outline.max.x, -inner_side))
    } else {
        (1.0, outline.max.x, dvec2(0.0, inner_side))
    };
    let pose_after = |metres: f64| car.pose.advanced(gear * metres, curvature);
    if player.vehicle.trailer.is_none() || !player.in_reverse {
        draw_lane(
            picture,
            dvec2(bumper, outline.max.y),
            GUIDE_LENGTH,
            &pose_after,
        );
    }
    if car.steer.abs() > 0.05 {
        draw_dashes(picture, trace(forgotten, GUIDE_LENGTH, &pose_after));
    }
}

/// Where a point of a unit goes in `length` metres of driving.
pub(super) fn trace(
    point: DVec2,
    length: f64,
    pose_after: &dyn Fn(f64) -> Pose,
) -> impl DoubleEndedIterator<Item = DVec2> {
    (0..=18).map(move |step| pose_after(length * f64::from(step) / 18.0).to_world(point))
}

/// The lines of a bumper whose left end is `left`, with bars at 0.5, 1.5 and 3 m.
pub(super) fn draw_lane(
    picture: &mut Picture,
    left: DVec2,
    length: f64,
    pose_after: &dyn Fn(f64) -> Pose,
) {
    let (right, path) = (dvec2(left.x, -left.y), |point| {
        trace(point, length, pose_after)
    });
    picture
        .polyline(path(left).chain(path(right).rev()))
        .fill(AMBER.alpha(0.1));
    let pen = picture.pen(AMBER.alpha(0.9), 2.0);
    picture
        .polyline(path(left))
        .polyline(path(right))
        .stroke(pen);
    let bars = [(0.5, ALARM), (1.5, AMBER), (3.0, GREEN)];
    for (metres, color) in bars.into_iter().filter(|bar| bar.0 <= length) {
        let pose = pose_after(metres);
        for (from, to) in [(left, right), (right, left)] {
            picture.line(pose.to_world(from), pose.to_world(from.lerp(to, 0.22)));
        }
        picture.stroke(picture.pen(color, 2.5));
    }
}

pub(super) fn draw_dashes(picture: &mut Picture, line: impl Iterator<Item = DVec2>) {
    let dashed = picture
        .pen(AMBER.alpha(0.7), 1.5)
        .dashed(picture.px(4.0), picture.px(6.0));
    picture.polyline(line).stroke(dashed);
}

/// The ground that the body, and any trailer, has covered.
pub(super) fn draw_swept_trail(picture: &mut Picture, player: &Player, blend: f64) {
    let trail = player.shown_trail(blend);
    let poses: Vec<Pose> = trail.iter().map(|it| it.pose()).collect();
    draw_swept(picture, player.vehicle.outline(), &poses);
    if let Some(trailer) = player.vehicle.trailer {
        let axles = trail
            .iter()
            .map(|it| trailer.pose(it.pose(), it.hitch_angle()));
        draw_swept(picture, trailer.outline(), &axles.collect::<Vec<_>>());
    }
}

fn draw_swept(picture: &mut Picture, outline: Bounds, trail: &[Pose]) {
    let [rear_right, front_right, front_left, rear_left] = outline.corners();
    let axle = |corner: DVec2| dvec2(0.0, corner.y);
    // In any turn, one of these joins the body's innermost point to its outermost.
    let spans = [
        (axle(rear_left), front_right),
        (axle(rear_right), front_left),
        (rear_left, rear_right),
    ];
    picture.polygon(&outline.corners().map(|corner| trail[0].to_world(corner)));
    for pair in trail.windows(2) {
        if !picture.sees(pair[0].position(), outline.size().x) {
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
