//! The field, the road, the vehicles and the things that can be moved.

use super::PathScene;
use super::fleet::{Body, Fleet};
use super::hands::handles;
use super::layout::{Layout, Obstacle, Play};
use super::params::{TRAIL, VECTORS, WORKING};
use crate::scenes::Look;
use glam::{DAffine2, DVec2, dvec2};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::DT;
use tiltyard_geometry::road::Road;
use tiltyard_render::camera::Camera;
use tiltyard_render::palette::*;
use tiltyard_render::picture::{Pen, Picture};
use tiltyard_render::raster::Raster;

const BAND_OPACITY: f64 = 0.13;
/// More vehicles than this are stamped into pixels, and not drawn as shapes.
const MOST_SHAPES: usize = 500;
/// Up to so many vehicles are large, with shadows and shading.
const FEW: usize = 24;
const SOME: usize = 150;
const LIVERIES: [Color; 4] = [SKY, WHITE, MIST, Color::rgb(0x8f9dff)];

/// The ground beyond the world's edge.
fn outside() -> Color {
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
    }
    draw_obstacles(picture, &layout.obstacles);
}

/// The band of a closed road, straight into the pixels. Stroking it would cost a third of a crowd's frame.
fn stamp_band(raster: &mut Raster, to_screen: DAffine2, road: &Road, radius: f64) {
    let across = |along: f64| {
        let (point, tangent) = road.at(along);
        [radius, -radius].map(|side| to_screen.transform_point2(point + tangent.perp() * side))
    };
    let pieces = (road.length() / radius * 4.0).clamp(32.0, 2000.0).round();
    let first = across(0.0);
    let mut behind = first;
    for piece in 1..=pieces as u32 {
        let share = f64::from(piece) / pieces;
        let ahead = if share < 1.0 {
            across(share * road.length())
        } else {
            first
        };
        raster.edge(behind[0], ahead[0]);
        raster.edge(ahead[1], behind[1]);
        behind = ahead;
    }
    raster.fill_outlines(NAVY.mixed(WHITE, BAND_OPACITY));
}

/// All but the watched one, as they were `lag` seconds ago.
fn stamp_vehicles(fleet: &Fleet, raster: &mut Raster, camera: Camera, lag: f64, length: f64) {
    let (to_screen, watched) = (camera.transform(), fleet.watched().id);
    let (turn, pixels) = (
        to_screen.matrix2 * (1.0 / camera.scale),
        length * camera.scale,
    );
    let (mut index, count) = (0, fleet.count());
    while index < count {
        let body = fleet.body(index);
        if body.id != watched {
            let place = body.position.as_dvec2() - body.velocity.as_dvec2() * lag;
            let (place, heading) = (to_screen.transform_point2(place), body.heading.as_dvec2());
            raster.dart(place, turn * heading, pixels, LIVERIES[body.id % 4]);
        }
        index += 1;
    }
}

/// The length of the centre line's dashes, at so many pixels to the metre.
fn dash_length(road: &Road, scale: f64) -> f64 {
    (9.0 / scale).max(road.length() / 2000.0)
}

fn stamp_centre_line(raster: &mut Raster, camera: Camera, road: &Road) {
    let (to_screen, dash) = (camera.transform(), dash_length(road, camera.scale));
    let at = |dashes: u32| to_screen.transform_point2(road.at(f64::from(dashes) * dash).0);
    for pair in 0..(road.length() / dash / 2.0).round() as u32 {
        raster.dash([at(2 * pair), at(2 * pair + 1)], 1.5, WHITE, 0.6);
    }
}

fn draw_road(picture: &mut Picture, road: &Road, radius: f64, play: Play) {
    let (start, tangent) = road.at(0.0);
    let band = WHITE.alpha(BAND_OPACITY);
    if road.length() == 0.0 {
        picture.circle(start, radius).fill(band);
        return;
    }
    picture
        .polyline(road.points().iter().copied())
        .stroke(Pen::new(band, 2.0 * radius));
    let dash = dash_length(road, picture.camera().scale);
    let pen = picture.pen(WHITE.alpha(0.6), 1.5).dashed(dash, dash);
    (picture.polyline(road.points().iter().copied())).stroke(pen.square());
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

fn draw_obstacles(picture: &mut Picture, obstacles: &[Obstacle]) {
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

/// Adds a triangle with a notched tail, `length` long, to the path.
fn dart(picture: &mut Picture, centre: DVec2, heading: DVec2, length: f64) -> &mut Picture {
    let outline = [(0.6, 0.0), (-0.4, 0.34), (-0.26, 0.0), (-0.4, -0.34)];
    picture.polygon(&outline.map(|(x, y)| centre + heading.rotate(dvec2(x, y) * length)))
}

fn draw_rich_dart(picture: &mut Picture, centre: DVec2, heading: DVec2, length: f64, color: Color) {
    dart(
        picture,
        centre + dvec2(0.07, -0.12) * length,
        heading,
        length,
    )
    .fill(SHADOW);
    let edge = Pen::new(color, length * 0.08);
    dart(picture, centre, heading, length)
        .fill(color)
        .stroke(edge);
    let wing = [(0.6, 0.0), (-0.26, 0.0), (-0.4, -0.34)];
    picture
        .polygon(&wing.map(|(x, y)| centre + heading.rotate(dvec2(x, y) * length)))
        .fill(BLACK.alpha(0.18));
}

fn draw_knob(picture: &mut Picture, centre: DVec2, held: bool) {
    let (rim, radius) = (
        picture.pen(AMBER, 2.0),
        picture.px(if held { 9.0 } else { 7.0 }),
    );
    picture.sprite(|picture| {
        picture
            .circle(centre, radius * 2.2)
            .fill(AMBER.alpha(if held { 0.3 } else { 0.1 }));
        picture
            .circle(centre, radius)
            .fill(if held { AMBER } else { NAVY })
            .stroke(rim);
    });
}

pub(super) fn draw_crosshair(picture: &mut Picture, centre: DVec2, color: Color) {
    let (pen, unit) = (picture.pen(color, 2.5), picture.px(1.0));
    picture.circle(centre, 11.0 * unit).fill(color.alpha(0.25));
    for arm in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
        picture.line(centre + arm * 7.0 * unit, centre + arm * 16.0 * unit);
    }
    picture.stroke(pen);
}

impl PathScene {
    pub(super) fn is_stamped(&self) -> bool {
        self.fleet.count() > MOST_SHAPES
    }

    /// The road, if it is stamped with the crowd. Ends and sharp corners need a stroke.
    fn stamped_road(&self) -> Option<&Road> {
        let shape = &self.layout.road;
        let is_stamped =
            self.is_stamped() && shape.closed && shape.smooth && self.layout.play != Play::Classic;
        self.road.as_deref().filter(|_| is_stamped)
    }

    pub(super) fn paint(&self, picture: &mut Picture, look: &Look) {
        let params = look.params;
        // Stepping back along the velocity, unlike blending two places, is right across a wrap too.
        let lag = (1.0 - look.blend) * DT;
        let place = |body: &Body| body.position.as_dvec2() - body.velocity.as_dvec2() * lag;
        let watched = self.fleet.watched();

        self.draw_fixtures(picture, look);
        if params.is_on(&WORKING) {
            self.draw_surroundings(picture, params);
        }
        if params.is_on(&TRAIL) {
            let top_speed = params.number(&super::TOP_SPEED);
            picture.sprite(|picture| self.draw_trail(picture, place(&watched), top_speed));
        }

        let count = self.fleet.count();
        // The least size in pixels, and the size in metres.
        let (pixels, metres) = match count {
            _ if count <= FEW => (20.0, 0.9),
            _ if count <= SOME => (14.0, 0.65),
            _ if count <= MOST_SHAPES => (10.0, 0.5),
            _ => (3.0, 0.5),
        };
        let length = picture.px(pixels).max(metres);
        let others = || self.fleet.bodies().filter(|body| body.id != watched.id);
        if count <= FEW {
            for body in others() {
                draw_rich_dart(
                    picture,
                    place(&body),
                    body.heading.as_dvec2(),
                    length,
                    LIVERIES[(body.id + 3) % 4],
                );
            }
        } else if self.is_stamped() {
            let camera = picture.camera();
            let to_screen = camera.transform();
            let raster = picture.raster(self.layout.size, [NAVY, outside()]);
            if let Some(road) = self.stamped_road() {
                stamp_band(raster, to_screen, road, self.radius(params));
            }
            // Through a pointer, it stays a small function of its own, which a browser optimises sooner.
            let stamp: fn(&_, &mut _, _, _, _) = std::hint::black_box(stamp_vehicles);
            stamp(&self.fleet, raster, camera, lag, length);
            if let Some(road) = self.stamped_road() {
                stamp_centre_line(raster, camera, road);
            }
        } else {
            for body in others() {
                dart(picture, place(&body), body.heading.as_dvec2(), length)
                    .fill(LIVERIES[body.id % 4]);
            }
        }

        self.draw_controls(picture, look, lag);
        if params.is_on(&WORKING) {
            self.draw_working(picture, params, place(&watched));
        }
        draw_rich_dart(
            picture,
            place(&watched),
            watched.heading.as_dvec2(),
            length.max(picture.px(16.0)),
            YELLOW,
        );
        if params.is_on(&VECTORS) {
            self.draw_vectors(picture, params, place(&watched));
        }
    }

    fn draw_fixtures(&self, picture: &mut Picture, look: &Look) {
        let radius = self.radius(look.params);
        if self.layout.play == Play::Classic {
            let [start, end] = self.rules(look.params).line;
            let beyond =
                (end - start).normalize_or(DVec2::X) * picture.camera().visible().size().length();
            draw_road(
                picture,
                &Road::straight(&[start - beyond, end + beyond], false),
                radius,
                Play::Classic,
            );
        } else if let (Some(road), None) = (&self.road, self.stamped_road()) {
            draw_road(picture, road, radius, self.layout.play);
        }
        draw_obstacles(picture, &self.layout.obstacles);
    }

    fn draw_controls(&self, picture: &mut Picture, look: &Look, lag: f64) {
        match self.layout.play {
            Play::Classic => draw_knob(picture, self.rules(look.params).line[1], false),
            Play::Bend => self
                .hands
                .pins
                .iter()
                .for_each(|pin| draw_knob(picture, pin.1, true)),
            Play::Drag => {
                // A road of many points shows only as many knobs as there is room for.
                let mut shown = DVec2::INFINITY;
                for (index, handle) in handles(&self.layout).enumerate() {
                    let (held, of_road) = (
                        self.hands.holds(index),
                        index < self.layout.road.points.len(),
                    );
                    if held || (of_road && handle.distance(shown) > picture.px(24.0)) {
                        draw_knob(picture, handle, held);
                        shown = handle;
                    }
                }
            }
            Play::Draw | Play::Target => {}
        }
        if let Some(cursor) = self.hands.cursor {
            draw_crosshair(
                picture,
                cursor,
                if self.hands.pen.is_some() {
                    AMBER
                } else {
                    WHITE
                },
            );
        }
        if self.shows_target(look.params) {
            let place = self.target.position - self.target.mover().velocity.as_dvec2() * lag;
            draw_crosshair(picture, place, AMBER);
        }
    }

    fn draw_trail(&self, picture: &mut Picture, head: DVec2, top_speed: f64) {
        let longest = top_speed * DT * 3.0;
        let mut newer = head;
        for (age, older) in self
            .trail
            .iter()
            .rev()
            .map(|point| point.as_dvec2())
            .enumerate()
        {
            let strength = 1.0 - age as f64 / super::TRAIL_LENGTH as f64;
            if older.distance(newer) < longest {
                let pen = picture
                    .pen(YELLOW.alpha(0.55 * strength), 1.0 + 2.5 * strength)
                    .square();
                picture.line(newer, older).stroke(pen);
            }
            newer = older;
        }
    }
}
