//! The plan under a lot: its picture, and the lines that are only drawn.

use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_render::palette::MIST;
use tiltyard_render::picture::{Pen, Picture};
use tiltyard_sim::lot::Underlay;

pub(super) fn draw_underlay(picture: &mut Picture, underlay: &Underlay) {
    if let Some(plan) = &underlay.picture {
        picture.image(plan.image.0, plan.corners(), plan.opacity);
    }
    let lines = underlay.lines.boxed().iter();
    let pen = picture.hairline(MIST.alpha(0.75));
    draw_lines(
        picture,
        lines.map(|(bounds, points)| (*bounds, points)),
        pen,
    );
}

/// Strokes as one path those of the lines that can be seen. Each comes with the box round it.
pub(crate) fn draw_lines(
    picture: &mut Picture,
    lines: impl Iterator<Item = (Bounds, impl AsRef<[DVec2]>)>,
    pen: Pen,
) {
    let (visible, before) = (picture.camera().visible(), picture.ops.len());
    for (bounds, points) in lines.filter(|(bounds, _)| bounds.overlaps(visible)) {
        trace(picture, bounds, points.as_ref());
    }
    // With no new path, the pen would go over the last one.
    if picture.ops.len() > before {
        picture.stroke(pen);
    }
}

/// Adds a line to the path, without the points that are too close together to show.
fn trace(picture: &mut Picture, bounds: Bounds, points: &[DVec2]) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use tiltyard_render::camera::Camera;

    #[test]
    fn nothing_is_painted_where_there_are_no_lines() {
        let mut picture = Picture::default();
        picture.begin(Camera::default(), 1.0);
        let far = vec![DVec2::splat(1e5), DVec2::splat(2e5)];
        let lines = [far].into_iter().collect();
        draw_underlay(
            &mut picture,
            &Underlay {
                lines,
                ..Underlay::default()
            },
        );
        assert_eq!(picture.ops, []);
    }
}
