//! How a puzzle's walls, doors, keys, gems, patrols and goal look.

use super::goal::{Goal, Patrol, WALL_RADIUS, Wall};
use super::simulation::puzzle::trip::{GOAL_RADIUS, Trip};
use glam::{DVec2, dvec2};
use std::f64::consts::TAU;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::road::Road;
use tiltyard_geometry::{Bounds, DT, Pose};
use tiltyard_render::palette::*;
use tiltyard_render::picture::{Pen, Picture};

/// A door and its key share a colour, and the key is joined to it by a wire.
const DOOR_COLORS: [Color; 2] = [AMBER, Color::rgb(0xe58cff)];
/// Ticks that a door takes to open, and a gem to fade.
const PICKUP_TICKS: f64 = 14.0;
/// A road that passes so near a gem or a key is sure to bring a vehicle within reach of it.
const ON_THE_ROAD: f64 = 0.7;

/// As they stand in `trip`, with the patrols at `seconds`.
pub(super) fn draw_goal(
    picture: &mut Picture,
    goal: &Goal,
    road: &Road,
    trip: &Trip,
    seconds: f64,
) {
    let progress = |taken: Option<u32>| {
        taken.map_or(0.0, |tick| {
            ((seconds / DT - f64::from(tick)) / PICKUP_TICKS).clamp(0.0, 1.0)
        })
    };
    let is_on_road = |place| road.project(place).distance <= ON_THE_ROAD;
    draw_ends(
        picture,
        road,
        f64::from(trip.arrived) / f64::from(goal.vehicles),
    );
    let doors =
        (goal.walls.iter().zip(&trip.keys)).filter_map(|(it, taken)| Some((it, it.key?, taken)));
    for ((door, key, taken), &color) in doors.zip(DOOR_COLORS.iter().cycle()) {
        draw_door(picture, door, key, color, progress(*taken));
        draw_pickup(
            picture,
            key,
            color,
            is_on_road(key),
            progress(*taken),
            draw_key,
        );
    }
    draw_walls(picture, &goal.walls);
    for (&gem, &taken) in goal.gems.iter().zip(&trip.gems) {
        draw_pickup(
            picture,
            gem,
            SKY,
            is_on_road(gem),
            progress(taken),
            draw_gem,
        );
    }
    for patrol in &goal.patrols {
        draw_patrol(picture, patrol, seconds);
    }
}

/// The start's pad, and the goal's chequered disc in a ring that fills as vehicles arrive.
fn draw_ends(picture: &mut Picture, road: &Road, arrived: f64) {
    let (start, end) = (road.at(0.0).0, road.at(road.length()).0);
    picture
        .circle(start, 0.8)
        .fill(NIGHT)
        .stroke(Pen::new(YELLOW.alpha(0.7), 0.1));
    picture
        .circle(end, 1.5 * GOAL_RADIUS)
        .fill(GREEN.alpha(0.14));
    picture
        .circle(end, GOAL_RADIUS)
        .fill(NIGHT)
        .stroke(Pen::new(GREEN, 0.16));
    let side = 0.3 * GOAL_RADIUS;
    for square in (0..16).filter(|it| (it + it / 4) % 2 == 0) {
        let corner = end + (dvec2(f64::from(square % 4), f64::from(square / 4)) - 2.0) * side;
        picture.rect(Bounds::new(corner, corner + side));
    }
    picture.fill(WHITE);
    if arrived > 0.0 {
        (picture.arc(end, 1.3 * GOAL_RADIUS, 0.0, TAU * arrived)).stroke(Pen::new(YELLOW, 0.24));
    }
}

fn draw_walls(picture: &mut Picture, walls: &[Wall]) {
    let layers = [
        (dvec2(0.1, -0.15), SHADOW, 2.0),
        (DVec2::ZERO, MIST, 2.0),
        (DVec2::ZERO, NAVY.mixed(MIST, 0.55), 1.5),
    ];
    for (shift, color, width) in layers {
        let pen = Pen::new(color, width * WALL_RADIUS);
        for wall in walls.iter().filter(|wall| wall.key.is_none()) {
            picture.line(wall.from + shift, wall.to + shift).stroke(pen);
        }
    }
}

/// Two leaves that slide apart.
fn draw_door(picture: &mut Picture, door: &Wall, key: DVec2, color: Color, open: f64) {
    let middle = door.from.midpoint(door.to);
    let wire = Pen::new(color.alpha(0.35), 0.08).dashed(0.1, 0.3);
    picture.line(key, middle).stroke(wire);
    for post in [door.from, door.to] {
        picture.line(post, middle.lerp(post, open));
    }
    let leaf = Pen::new(color, 1.6 * WALL_RADIUS).square();
    picture.stroke(leaf).stroke(
        Pen::new(NIGHT.alpha(0.5), leaf.width)
            .square()
            .dashed(0.12, 0.3),
    );
    if open == 0.0 {
        picture
            .circle(middle, 0.5)
            .fill(color)
            .stroke(Pen::new(NIGHT, 0.08));
        picture.circle(middle, 0.17).fill(NIGHT);
    }
}

/// Upright on the screen, however the world is turned. A ring shows that the road leads over it.
fn draw_pickup(
    picture: &mut Picture,
    place: DVec2,
    color: Color,
    is_on_road: bool,
    taken: f64,
    draw: fn(&mut Picture, Color),
) {
    if taken >= 1.0 {
        return;
    }
    let upright = Pose::at(
        place + direction(picture.camera().angle).perp() * taken,
        picture.camera().angle,
    );
    picture.faded(1.0 - taken, |picture| {
        picture.circle(place, 0.85 + taken).fill(color.alpha(0.16));
        if is_on_road {
            picture.stroke(Pen::new(color, 0.1));
        }
        picture.at(upright, |picture| draw(picture, color));
    });
}

fn draw_gem(picture: &mut Picture, color: Color) {
    let [tip, left, right] = [dvec2(0.0, -0.55), dvec2(-0.55, 0.14), dvec2(0.55, 0.14)];
    let crown = [left, dvec2(-0.3, 0.45), dvec2(0.3, 0.45), right];
    picture.polygon(&[tip, left, right]).fill(color);
    picture.polygon(&crown).fill(color.mixed(WHITE, 0.6));
    (picture.polygon(&[tip, dvec2(-0.2, 0.14), dvec2(0.2, 0.14)])).fill(color.mixed(WHITE, 0.35));
}

fn draw_key(picture: &mut Picture, color: Color) {
    picture.circle(dvec2(-0.33, 0.0), 0.24);
    picture.polyline([dvec2(-0.09, 0.0), dvec2(0.58, 0.0), dvec2(0.58, -0.26)]);
    (picture.line(dvec2(0.3, 0.0), dvec2(0.3, -0.2))).stroke(Pen::new(color, 0.15));
}

/// A spinning saw on its rail.
fn draw_patrol(picture: &mut Picture, patrol: &Patrol, seconds: f64) {
    const POINTS: u32 = 20;
    let centre = patrol.centre(seconds);
    (picture.line(patrol.from, patrol.to)).stroke(Pen::new(RED.alpha(0.16), 2.0 * patrol.radius));
    picture.stroke(Pen::new(NIGHT.alpha(0.7), 0.14));
    let tooth = |index: u32| {
        let reach = patrol.radius * [1.0, 0.76][index as usize % 2];
        centre + direction(TAU * f64::from(index) / f64::from(POINTS) + 3.0 * seconds) * reach
    };
    picture.polyline((0..POINTS).map(tooth)).close().fill(RED);
    picture.stroke(Pen::new(RED.mixed(WHITE, 0.55), 0.07));
    picture.circle(centre, 0.28 * patrol.radius).fill(NIGHT);
}
