//! The plan under a lot: its picture, and the lines that are only drawn.

use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_render::palette::MIST;
use tiltyard_render::picture::Picture;
use tiltyard_sim::lot::Underlay;

pub(super) fn draw_underlay(picture: &mut Picture, underlay: &Underlay) {
    if let Some(plan) = &underlay.picture {
        picture.image(plan.image.0, plan.corners(), plan.opacity);
    }
    let visible = picture.camera().visible();
    let lines = underlay.lines.boxed().iter();
    let mut lines = lines
        .filter(|(bounds, _)| bounds.overlaps(visible))
        .peekable();
    // With no new path, a stroke would go over the last one.
    if lines.peek().is_none() {
        return;
    }
    for (bounds, points) in lines {
        trace(picture, *bounds, points);
    }
    let pen = picture.hairline(MIST.alpha(0.75));
    picture.stroke(pen);
}

/// Adds a line to the path, without the points that are too close together to show.
pub(crate) fn trace(picture: &mut Picture, bounds: Bounds, points: &[DVec2]) {
    let ([first, between @ .., last], step) = (points, picture.px(1.5)) else {
        return;
    };
    if bounds.size().max_element() < step {
        picture.line(bounds.min, bounds.max);
        return;
    }
    let mut pen = *first;
    picture.move_to(pen);
    for &point in between {
        if point.distance_squared(pen) >= step * step {
            picture.line_to(point);
            pen = point;
        }
    }
    picture.line_to(*last);
}
