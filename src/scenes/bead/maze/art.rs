//! How a maze's board and pieces look. The light comes from the upper left of the screen, however
//! the board is turned.

use glam::{DQuat, DVec2, DVec3};
use std::f64::consts::TAU;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::{direction, sin};
use tiltyard_geometry::polygon::contains;
use tiltyard_geometry::random::Random;
use tiltyard_render::palette::{
    AMBER, BLACK, Color, FELT, GREEN, MAPLE, MIST, NAVY, RED, SHADOW, SKY, WALNUT, WHITE, YELLOW,
};
use tiltyard_render::picture::{Pen, Picture};
use tiltyard_sim::beads::layout::Layout;
use tiltyard_sim::beads::maze::{Disc, Gate, Maze};

/// How far the frame reaches beyond the box.
pub(super) fn frame_width(maze: &Maze) -> f64 {
    0.9 * maze.bead.radius
}

/// The direction on the board that points up the screen.
pub(super) fn up(picture: &Picture) -> DVec2 {
    direction(picture.camera().angle).perp()
}

/// The direction in which shadows fall.
pub(super) fn shade(picture: &Picture) -> DVec2 {
    up(picture).rotate(DVec2::new(-0.8, -0.6))
}

/// All that stands still.
pub(crate) fn draw_board(picture: &mut Picture, layout: &Layout, maze: &Maze) {
    let (radius, width) = (maze.bead.radius, frame_width(maze));
    let (outer, shade) = (layout.bounds().padded(width), shade(picture) * radius);
    let shadow = Bounds::new(outer.min + 0.4 * shade, outer.max + 0.4 * shade);
    picture.rounded(shadow, 2.0 * width).fill(BLACK.alpha(0.4));
    let edge = Pen::new(MAPLE.mixed(WALNUT, 0.75), 0.12 * radius);
    (picture.rounded(outer, 2.0 * width))
        .fill(MAPLE.mixed(WALNUT, 0.3))
        .stroke(edge);
    match maze.is_golf() {
        true => draw_felt(picture, layout.size),
        false => draw_wood(picture, layout.size),
    }
    let ring = Pen::new(WHITE.alpha(0.35), 0.12 * radius);
    picture.circle(maze.bead.at, 1.3 * radius).stroke(ring);
    for gate in &maze.gates {
        draw_track(picture, gate, maze);
    }
    draw_holes(picture, &maze.holes, BLACK.mixed(WALNUT, 0.08));
    draw_goal(picture, &maze.goal, maze.is_golf());
    draw_walls(picture, layout, maze);
    for peg in &layout.pegs {
        draw_stud(picture, Disc::new(peg.at, peg.radius), MIST);
    }
    for bumper in &maze.bumpers {
        draw_bumper(picture, bumper, 0.0);
    }
}

fn draw_wood(picture: &mut Picture, size: DVec2) {
    const PLANKS: u32 = 5;
    let (random, width) = (&mut Random::new(3, 0), size.x / f64::from(PLANKS));
    for left in (0..PLANKS).map(|plank| f64::from(plank) * width) {
        // Each is laid over the last, so that no seam shows the frame.
        let plank = Bounds::new(DVec2::new(left, 0.0), size);
        picture
            .rect(plank)
            .fill(WALNUT.mixed(MAPLE, random.between(0.0, 0.1)));
        for _ in 0..7 {
            let mut at = |y: f64| DVec2::new(left + width * random.unit(), y * size.y);
            let (from, bend) = (at(0.0), at(0.5));
            let bend = bend.lerp(from + 0.5 * size.y * DVec2::Y, 0.6);
            picture
                .move_to(from)
                .curve_to(bend, from + size.y * DVec2::Y);
        }
        picture.stroke(Pen::new(BLACK.alpha(0.05), 0.015 * width).square());
    }
}

fn draw_felt(picture: &mut Picture, size: DVec2) {
    const STRIPES: u32 = 12;
    for stripe in 0..STRIPES {
        let bottom = DVec2::Y * size.y * f64::from(stripe) / f64::from(STRIPES);
        let color = FELT.mixed(WHITE, 0.04 * f64::from(stripe % 2));
        picture.rect(Bounds::new(bottom, size)).fill(color);
    }
}

/// Shows where a gate will come.
fn draw_track(picture: &mut Picture, gate: &Gate, maze: &Maze) {
    let half = 0.5 * gate.length;
    if gate.spin != 0.0 {
        (picture.circle(gate.at, half + maze.half_wall())).fill(BLACK.alpha(0.13));
    }
    if gate.slide > 0.0 {
        let along = direction(gate.yaw) * half;
        let groove = Pen::new(BLACK.alpha(0.35), 0.8 * maze.half_wall());
        (picture.line(gate.at - along, gate.at + along + gate.way())).stroke(groove);
    }
}

/// Layer by layer, so that holes which overlap make one pit.
fn draw_holes(picture: &mut Picture, holes: &[Disc], bottom: Color) {
    let shade = shade(picture);
    let layers = [
        (0.07, 1.04, WHITE.alpha(0.3)),
        (0.0, 1.0, bottom.mixed(WALNUT, 0.4)),
        (-0.1, 0.9, bottom),
    ];
    for (shift, size, color) in layers.into_iter().filter(|_| !holes.is_empty()) {
        for hole in holes {
            picture.circle(hole.at + shade * shift * hole.radius, size * hole.radius);
        }
        picture.fill(color);
    }
}

/// A cup in a chequered ring.
fn draw_goal(picture: &mut Picture, goal: &Disc, is_golf: bool) {
    const SQUARES: f64 = 8.0;
    let (reach, color) = (0.9 * goal.radius, if is_golf { RED } else { GREEN });
    let (ring, dash) = (
        Pen::new(WHITE, 0.26 * goal.radius),
        0.5 * TAU * reach / SQUARES,
    );
    draw_holes(picture, &[*goal], FELT.mixed(BLACK, 0.6));
    picture.circle(goal.at, reach).stroke(ring);
    picture.stroke(Pen { color, ..ring }.square().dashed(dash, dash));
}

fn draw_walls(picture: &mut Picture, layout: &Layout, maze: &Maze) {
    let half = maze.half_wall();
    let shade = shade(picture) * half;
    let mut layers = &[
        (0.9, 2.3, SHADOW),
        (0.0, 2.0, MAPLE.mixed(WALNUT, 0.55)),
        (-0.22, 1.5, MAPLE),
    ][..];
    // A browser takes a good part of a second over each layer of a tangle.
    if layout.wall_length() > 40.0 * layout.size.length() {
        layers = &layers[1..2];
    }
    // A ring of wall that shuts off nothing of the game is a solid block.
    let holes = maze
        .holes
        .iter()
        .chain([&maze.bead, &maze.goal])
        .map(|it| it.at);
    let places: Vec<DVec2> = holes.chain(maze.gems.iter().copied()).collect();
    for wall in &layout.walls {
        if wall.first() == wall.last() && !places.iter().any(|&it| contains(wall, it)) {
            picture.polygon(wall).fill(MAPLE.mixed(WALNUT, 0.3));
        }
    }
    for &(shift, width, color) in layers {
        picture.polygon(&layout.bounds().corners().map(|it| it + shade * shift));
        for wall in &layout.walls {
            picture.polyline(wall.iter().map(|&it| it + shade * shift));
        }
        picture.stroke(Pen::new(color, width * half));
    }
}

/// A round, shiny thing that stands on the board.
fn draw_stud(picture: &mut Picture, Disc { at, radius }: Disc, color: Color) {
    let shade = shade(picture) * radius;
    picture.circle(at + 0.3 * shade, radius).fill(SHADOW);
    let (lit, dark) = (color.mixed(WHITE, 0.45), color.mixed(BLACK, 0.3));
    (picture.circle(at, radius)).fill_radial(at - 0.4 * shade, 1.4 * radius, lit, dark);
}

/// `glow` runs from 0 at rest to 1 as it kicks.
pub(super) fn draw_bumper(picture: &mut Picture, bumper: &Disc, glow: f64) {
    let Disc { at, radius } = *bumper;
    let radius = radius * (1.0 + 0.25 * glow);
    draw_stud(
        picture,
        Disc::new(at, radius),
        RED.mixed(YELLOW, 0.6 * glow),
    );
    picture
        .circle(at, 0.62 * radius)
        .stroke(Pen::new(WHITE, 0.2 * radius));
    picture.circle(at, 0.24 * radius).fill(YELLOW);
}

/// A bar with warning stripes, and a pin if it turns.
pub(super) fn draw_gate(picture: &mut Picture, gate: &Gate, maze: &Maze, seconds: f64) {
    let ([from, to], width) = (gate.bar(seconds).ends, 2.0 * maze.half_wall());
    let shade = shade(picture) * 0.45 * width;
    picture
        .line(from + shade, to + shade)
        .stroke(Pen::new(SHADOW, width));
    let stripe = gate.length / (2.0 * (0.5 * gate.length / width).round().clamp(1.0, 20.0) + 1.0);
    picture.line(from, to).stroke(Pen::new(AMBER, width));
    picture.stroke(Pen::new(NAVY, width).square().dashed(stripe, stripe));
    if gate.spin != 0.0 {
        picture.circle(from.midpoint(to), 0.55 * width).fill(MIST);
    }
}

/// A cut stone, upright on the screen.
pub(super) fn draw_gem(picture: &mut Picture, at: DVec2, radius: f64) {
    let right = -up(picture).perp() * radius;
    let on = |[x, y]: [f64; 2]| at + right.rotate(DVec2::new(x, y));
    let outline = [
        [0.0, -1.05],
        [1.1, 0.3],
        [0.6, 0.9],
        [-0.6, 0.9],
        [-1.1, 0.3],
    ]
    .map(on);
    let shade = shade(picture) * 0.35 * radius;
    picture.polygon(&outline.map(|it| it + shade)).fill(SHADOW);
    picture.polygon(&outline).fill(SKY.mixed(NAVY, 0.25));
    picture.polygon(&outline[1..]).fill(SKY.mixed(WHITE, 0.55));
    picture
        .polygon(&[[0.0, -1.05], [0.45, 0.3], [-0.45, 0.3]].map(on))
        .fill(SKY);
    picture
        .polygon(&[[0.0, 0.9], [0.45, 0.3], [-0.45, 0.3]].map(on))
        .fill(WHITE);
}

/// The flag over the goal, waving with the time.
pub(super) fn draw_flag(picture: &mut Picture, maze: &Maze, seconds: f64) {
    let right = -up(picture).perp() * maze.bead.radius;
    let on = |x: f64, y: f64| maze.goal.at + right.rotate(DVec2::new(x, y));
    let wave = 0.15 * sin(4.0 * seconds);
    let pole = Pen::new(WHITE, 0.16 * maze.bead.radius);
    picture.line(on(0.0, -0.3), on(0.0, 2.3)).stroke(pole);
    picture
        .move_to(on(0.0, 2.3))
        .curve_to(on(0.8, 2.1 + wave), on(1.7, 1.75 - wave));
    picture.curve_to(on(0.8, 1.45 + wave), on(0.0, 1.2)).close();
    picture.fill(if maze.is_golf() { YELLOW } else { RED });
}

/// A ball whose six spots show how it rolls. `darkness` is for one that is down a hole.
pub(super) fn draw_ball(picture: &mut Picture, ball: Disc, attitude: DQuat, darkness: f64) {
    const SPOT: f64 = 0.36;
    /// So that no spot faces straight up at the start.
    const ASKEW: DQuat = DQuat::from_xyzw(0.4, 0.2, 0.4, 0.8);
    let (Disc { at, radius }, shade) = (ball, shade(picture) * ball.radius);
    let dim = |color: Color| color.mixed(BLACK, darkness);
    let shadow = BLACK.alpha(0.35 * (1.0 - 4.0 * darkness).max(0.0));
    picture.circle(at + 0.35 * shade, radius).fill(shadow);
    let (light, rim) = (at - 0.45 * shade, AMBER.mixed(RED, 0.15));
    (picture.circle(at, radius)).fill_radial(light, 1.6 * radius, dim(YELLOW), dim(rim));
    for axis in DVec3::AXES {
        let pole = attitude * (ASKEW * axis);
        let pole = pole * pole.z.signum();
        for pole in [pole, -pole].into_iter().filter(|it| it.z > -SPOT) {
            let (one, other) = pole.any_orthonormal_pair();
            // What lies behind the ball is drawn on its outline.
            let outline: [DVec2; 10] = std::array::from_fn(|corner| {
                let out = direction(TAU * corner as f64 / 10.0) * SPOT;
                let point = (pole + one * out.x + other * out.y).normalize();
                let seen = point.truncate();
                at + radius
                    * if point.z < 0.0 {
                        seen.normalize_or_zero()
                    } else {
                        seen
                    }
            });
            picture.polygon(&outline);
        }
    }
    picture.fill(dim(RED.mixed(AMBER, 0.3)).alpha(0.8));
    let glare = WHITE.alpha(0.9 * (1.0 - darkness));
    (picture.circle(at, radius)).fill_radial(light, 0.6 * radius, glare, WHITE.alpha(0.0));
}

/// What moves in play, as it stands at the start.
pub(crate) fn draw_pieces(picture: &mut Picture, maze: &Maze) {
    for gate in &maze.gates {
        draw_gate(picture, gate, maze, -gate.phase * gate.period);
    }
    for &gem in &maze.gems {
        draw_gem(picture, gem, Maze::GEM * maze.bead.radius);
    }
    draw_flag(picture, maze, 0.0);
    draw_ball(picture, maze.bead, DQuat::IDENTITY, 0.0);
}
