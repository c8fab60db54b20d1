//! The waypoint graph: points, widths, directions, branches and turn marks.

use super::is_close;
use glam::{DVec2, dvec2};
use tiltyard_geometry::Bounds;
use tiltyard_render::labels::LABEL_SIZE;
use tiltyard_render::palette::{AMBER, Color, GREEN, NIGHT, SKY};
use tiltyard_render::picture::Picture;
use tiltyard_sim::lot::{Turn, UserKind, Waypoint};

fn color(waypoint: &Waypoint) -> Color {
    match waypoint.kind {
        UserKind::Person => GREEN,
        UserKind::Car => SKY,
    }
}

/// A footpath has round points and a lane square ones. A branch is dashed.
pub(crate) fn draw_waypoints(picture: &mut Picture, waypoints: &[Waypoint]) {
    let visible = picture.camera().visible();
    for from in waypoints {
        let onward = from.next.iter().map(|index| (index, false));
        for (&index, branch) in onward.chain(from.branches.iter().map(|index| (index, true))) {
            let Some(to) = waypoints.get(index) else {
                continue;
            };
            let around = Bounds::around(&[from.position(), to.position()]);
            if around.padded(from.width + to.width).overlaps(visible) {
                draw_link(picture, from, to, branch);
            }
        }
    }
    for waypoint in waypoints {
        if picture.sees(waypoint.position(), waypoint.width + 2.0) {
            draw_point(picture, waypoint);
        }
    }
}

fn draw_link(picture: &mut Picture, from: &Waypoint, to: &Waypoint, branch: bool) {
    let (start, end) = (from.position(), to.position());
    let mut pen = picture.pen(if branch { AMBER } else { color(from) }, 1.5);
    let solid = pen;
    if branch {
        pen = pen.dashed(picture.px(6.0), picture.px(5.0));
    } else {
        let band = [
            from.across(-0.5),
            to.across(-0.5),
            to.across(0.5),
            from.across(0.5),
        ];
        picture.polygon(&band).fill(pen.color.alpha(0.14));
    }
    picture.line(start, end).stroke(pen);
    let size = picture.px(5.0).min(start.distance(end) / 4.0);
    let (tip, along) = (
        start.lerp(end, 0.6),
        (end - start).normalize_or_zero() * size,
    );
    picture.polyline([tip - along + along.perp(), tip, tip - along - along.perp()]);
    picture.stroke(solid);
}

fn draw_point(picture: &mut Picture, waypoint: &Waypoint) {
    let (color, close) = (color(waypoint), is_close(picture));
    let radius = picture.px(if close { 4.5 } else { 2.5 });
    let (bar, rim) = (picture.pen(color.alpha(0.8), 1.5), picture.pen(NIGHT, 1.5));
    picture
        .line(waypoint.across(-0.5), waypoint.across(0.5))
        .stroke(bar);
    picture.at(waypoint.pose(), |picture| {
        let side = match waypoint.turn {
            Turn::None => None,
            Turn::Left => Some(1.0),
            Turn::Right => Some(-1.0),
        };
        if let Some(side) = side {
            let corners = [dvec2(-1.1, 1.7), dvec2(1.1, 1.7), dvec2(0.0, 3.4)];
            picture
                .polygon(&corners.map(|it| it * radius * side))
                .fill(AMBER);
        }
        match waypoint.kind {
            UserKind::Person => picture.circle(DVec2::ZERO, radius),
            UserKind::Car => picture.rect(Bounds::around(&[DVec2::ZERO]).padded(radius)),
        };
        picture.fill(color).stroke(rim);
    });
    if close && !waypoint.branches.is_empty() {
        let text = format!("{}%", (waypoint.ratio * 100.0).round());
        let beside = waypoint.position() + dvec2(4.5, 3.0) * radius;
        picture.text(beside, &text, LABEL_SIZE, AMBER, true);
    }
}
