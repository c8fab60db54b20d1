//! How the field, the road and the obstacles look.

use super::layout::{Layout, Obstacle, Play};
use super::puzzle_art::draw_goal;
use super::simulation::puzzle::trip::Trip;
use glam::{DVec2, dvec2};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::road::{Road, is_tangled};
use tiltyard_render::palette::*;
use tiltyard_render::picture::{Pen, Picture};

pub(super) const BAND_OPACITY: f64 = 0.13;

/// The ground beyond the world's edge.
pub(super) fn outside() -> Color {
    NAVY.mixed(NIGHT, 0.3)
}

/// The world's ground, with a grid of 2 m or some power of two times that.
pub(crate) fn draw_field(picture: &mut Picture, size: DVec2) {
    let visible = picture.camera().visible();
    picture.rect(visible).fill(outside());
    picture.rect(Bounds::new(DVec2::ZERO, size)).fill(NAVY);
    let mut step = 2.0;
    while step < picture.px(36.0) {
        step *= 2.0;
    }
    let lines = |side: f64| (1..(side / step).ceil() as u32).map(|index| f64::from(index) * step);
    for x in lines(size.x) {
        picture.line(dvec2(x, 0.0), dvec2(x, size.y));
    }
    for y in lines(size.y) {
        picture.line(dvec2(0.0, y), dvec2(size.x, y));
    }
    let pen = picture.pen(WHITE.alpha(0.04), 1.0).square();
    picture.stroke(pen);
}

/// The road and the obstacles of a layout that is not running.
pub(crate) fn draw_layout(picture: &mut Picture, layout: &Layout) {
    if let Some(road) = layout.road.centre_line() {
        draw_road(picture, &road, layout.road.radius, layout.play);
        if let Some(goal) = &layout.goal {
            draw_goal(picture, goal, &road, &Trip::new(goal), 0.0);
        }
    }
    draw_obstacles(picture, &layout.obstacles);
}

/// The length of the centre line's dashes, at so many pixels to the metre.
pub(super) fn dash_length(road: &Road, scale: f64) -> f64 {
    (9.0 / scale).max(road.length() / 2000.0)
}

pub(super) fn draw_road(picture: &mut Picture, road: &Road, radius: f64, play: Play) {
    let (start, tangent) = road.at(0.0);
    let band = WHITE.alpha(BAND_OPACITY);
    if road.length() == 0.0 {
        picture.circle(start, radius).fill(band);
        return;
    }
    if is_tangled(road.points()) {
        draw_tangle(picture, road, radius);
    } else {
        picture
            .polyline(road.points().iter().copied())
            .stroke(Pen::new(band, 2.0 * radius));
        let dash = dash_length(road, picture.camera().scale);
        let pen = picture.pen(WHITE.alpha(0.6), 1.5).dashed(dash, dash);
        (picture.polyline(road.points().iter().copied())).stroke(pen.square());
    }
    if road.closed() || matches!(play, Play::Classic | Play::Bend) {
        return;
    }
    let across = tangent.perp() * radius;
    let pen = picture.pen(WHITE.alpha(0.7), 3.0).square();
    picture.line(start - across, start + across).stroke(pen);
    let (end, tangent) = road.at(road.length());
    let side = radius / 3.0;
    for square in 0..6 {
        let corner = end
            + tangent.rotate(dvec2(f64::from(square % 2) - 1.0, f64::from(square) - 3.0) * side);
        let (ahead, left) = (tangent * side, tangent.perp() * side);
        picture.polygon(&[corner, corner + ahead, corner + ahead + left, corner + left]);
    }
    picture.fill(WHITE.alpha(0.7));
}

/// One stroke costs a browser by the number of times that it crosses itself, so this makes many short ones.
fn draw_tangle(picture: &mut Picture, road: &Road, radius: f64) {
    const SIDES_A_STROKE: usize = 12;
    let band = Pen::new(NAVY.mixed(WHITE, BAND_OPACITY), 2.0 * radius);
    // A band that the centre line hides is left out.
    let band = (band.width > picture.px(2.0)).then_some((band, picture.px(0.5).max(radius / 8.0)));
    let centre = (picture.hairline(WHITE.alpha(0.25)), picture.px(0.5));
    for (pen, tolerance) in band.into_iter().chain([centre]) {
        let points = road.outline(tolerance);
        for first in (0..points.len() - 1).step_by(SIDES_A_STROKE) {
            let stretch = points[first..].iter().take(SIDES_A_STROKE + 1);
            picture.polyline(stretch.copied()).stroke(pen);
        }
    }
}

pub(super) fn draw_obstacles(picture: &mut Picture, obstacles: &[Obstacle]) {
    for &Obstacle { centre, radius } in obstacles {
        let rim = picture.pen(MIST, 1.5);
        picture
            .circle(centre + dvec2(0.1, -0.15) * radius, radius)
            .fill(SHADOW);
        picture
            .circle(centre, radius)
            .fill(NAVY.mixed(MIST, 0.45))
            .stroke(rim);
        picture
            .circle(centre, radius * 0.68)
            .fill(NAVY.mixed(MIST, 0.62));
    }
}
