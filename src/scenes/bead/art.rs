//! How the box, its fixtures, a bead and the plumb bob look.

use glam::DVec2;
use std::f64::consts::PI;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, direction};
use tiltyard_render::palette::{AMBER, BLACK, Color, MIST, NAVY, NIGHT, RED, WHITE};
use tiltyard_render::picture::Picture;
use tiltyard_sim::beads::layout::Layout;

/// A maze's board, or else the box as graph paper, with its walls and pegs.
pub(crate) fn draw_layout(picture: &mut Picture, layout: &Layout) {
    if let Some(maze) = &layout.maze {
        return super::maze::art::draw_board(picture, layout, maze);
    }
    let size = layout.size;
    picture.rect(layout.bounds()).fill(NAVY);
    let rulings = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0];
    let major = (rulings.into_iter())
        .find(|&metres| metres >= picture.px(110.0) && metres * 300.0 > size.max_element())
        .unwrap_or(500.0);
    let marks =
        |gap: f64, length: f64| (1..(length / gap).ceil() as u32).map(move |i| f64::from(i) * gap);
    for (gap, opacity) in [(major / 5.0, 0.04), (major, 0.1)] {
        for x in marks(gap, size.x) {
            picture.line(DVec2::new(x, 0.0), DVec2::new(x, size.y));
        }
        for y in marks(gap, size.y) {
            picture.line(DVec2::new(0.0, y), DVec2::new(size.x, y));
        }
        let pen = picture.pen(MIST.alpha(opacity), 1.0);
        picture.stroke(pen);
    }
    for y in marks(major, size.y - picture.px(20.0)) {
        let at = DVec2::new(picture.px(24.0), y + picture.px(9.0));
        let text = format!("{} m", (y * 10.0).round() / 10.0);
        picture.text(at, &text, 11.0, MIST.alpha(0.75), false);
    }
    draw_fixtures(picture, layout);
}

pub(super) fn draw_fixtures(picture: &mut Picture, layout: &Layout) {
    let rim = picture.pen(MIST.alpha(0.4), 2.0);
    // A browser takes a good part of a second over a tangle of wider lines.
    let wall = match layout.wall_length() > 40.0 * layout.size.length() {
        true => picture.hairline(MIST),
        false => picture.pen(MIST, 2.0),
    };
    picture.rect(layout.bounds()).stroke(rim);
    if !layout.walls.is_empty() {
        for points in &layout.walls {
            picture.polyline(points.iter().copied());
        }
        picture.stroke(wall);
    }
    for peg in &layout.pegs {
        picture.circle(peg.at, peg.radius).fill(MIST);
        if peg.radius > picture.px(6.0) {
            picture
                .circle(peg.at, 0.55 * peg.radius)
                .fill(MIST.mixed(NAVY, 0.35));
        }
    }
}

/// A glass marble. Its swirl turns with it, while the light stays at the upper left.
pub(super) fn marble(picture: &mut Picture, centre: DVec2, radius: f64, angle: f64, color: Color) {
    let at = |x: f64, y: f64| centre + DVec2::new(x, y) * radius;
    let warm = color.mixed(AMBER, 0.75).mixed(RED, 0.12);
    picture.circle(centre, radius).fill_radial(
        at(-0.3, 0.35),
        1.35 * radius,
        color.mixed(WHITE, 0.15),
        warm,
    );
    for half_turn in [0.0, PI] {
        let heading = direction(angle + half_turn) * radius;
        let on = |x: f64, y: f64| centre + heading.rotate(DVec2::new(x, y));
        picture
            .move_to(on(-0.12, -0.06))
            .curve_to(on(0.25, 0.72), on(0.84, 0.1));
        picture.curve_to(on(0.36, 0.36), on(0.12, 0.06)).close();
    }
    picture.fill(color.mixed(RED, 0.6).alpha(0.75));
    picture.circle(centre, radius).fill_radial(
        at(-0.35, 0.45),
        0.6 * radius,
        WHITE.alpha(0.7),
        WHITE.alpha(0.0),
    );
    picture
        .circle(at(-0.4, 0.5), 0.1 * radius)
        .fill(WHITE.alpha(0.9));
    let glint = picture.pen(WHITE.alpha(0.3), 0.06 * radius / picture.px(1.0));
    picture.arc(centre, 0.87 * radius, -1.45, 1.1).stroke(glint);
}

/// A soft shadow on the back of the box.
pub(super) fn shadow(picture: &mut Picture, centre: DVec2, radius: f64) {
    let (centre, radius) = (centre + DVec2::new(0.18, -0.22) * radius, 1.4 * radius);
    picture
        .circle(centre, radius)
        .fill_radial(centre, radius, BLACK.alpha(0.75), BLACK.alpha(0.0));
}

/// A brass bob on its line. A `handle` ring says that it can be dragged.
pub(super) fn plumb_line(picture: &mut Picture, pivot: DVec2, bob: DVec2, handle: Option<f64>) {
    let px = picture.px(1.0);
    let (line, edge) = (
        picture.pen(AMBER.alpha(0.8), 1.5),
        picture.pen(NIGHT.alpha(0.7), 1.0),
    );
    picture.line(pivot, bob).stroke(line);
    picture.circle(pivot, 4.0 * px).fill(NIGHT).stroke(line);
    // The dark disc sets the bob off from beads of its own colour.
    picture.circle(bob, 24.0 * px).fill(NIGHT.alpha(0.55));
    if let Some(opacity) = handle {
        picture.fill(AMBER.alpha(opacity));
    }
    let down = (bob - pivot).normalize_or(DVec2::NEG_Y);
    picture.at(Pose::at(bob, angle_of(down)), |picture| {
        let at = |x: f64, y: f64| DVec2::new(x, y) * px;
        for (side, color) in [
            (1.0, AMBER.mixed(RED, 0.22)),
            (-1.0, AMBER.mixed(WHITE, 0.2)),
        ] {
            picture
                .move_to(at(-15.0, 0.0))
                .line_to(at(-15.0, 3.0 * side))
                .line_to(at(-11.0, 3.0 * side));
            picture
                .curve_to(at(-10.0, 10.0 * side), at(-3.0, 9.0 * side))
                .line_to(at(17.0, 0.0));
            picture.close().fill(color);
        }
        picture.line(at(-3.0, -9.0), at(-3.0, 9.0)).stroke(edge);
    });
}
