//! Stamps a large crowd and its road straight into the pixels.

use crate::scenes::path::art::{BAND_OPACITY, dash_length};
use crate::scenes::path::simulation::fleet::Fleet;
use glam::DAffine2;
use tiltyard_geometry::road::Road;
use tiltyard_render::camera::Camera;
use tiltyard_render::palette::*;
use tiltyard_render::raster::Raster;

pub(super) const LIVERIES: [Color; 4] = [SKY, WHITE, MIST, Color::rgb(0x8f9dff)];

/// The band of a closed road, straight into the pixels. Stroking it would cost a third of a crowd's frame.
pub(super) fn stamp_band(raster: &mut Raster, to_screen: DAffine2, road: &Road, radius: f64) {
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
pub(super) fn stamp_vehicles(
    fleet: &Fleet,
    raster: &mut Raster,
    camera: Camera,
    lag: f64,
    length: f64,
) {
    let (to_screen, watched) = (camera.transform(), fleet.watched().id);
    let (turn, pixels) = (
        to_screen.matrix2 * (1.0 / camera.scale),
        length * camera.scale,
    );
    for body in fleet.bodies() {
        if body.id != watched {
            let place = body.position.as_dvec2() - body.velocity.as_dvec2() * lag;
            let (place, heading) = (to_screen.transform_point2(place), body.heading.as_dvec2());
            raster.dart(place, turn * heading, pixels, LIVERIES[body.id % 4]);
        }
    }
}

pub(super) fn stamp_centre_line(raster: &mut Raster, camera: Camera, road: &Road) {
    let (to_screen, dash) = (camera.transform(), dash_length(road, camera.scale));
    let at = |dashes: u32| to_screen.transform_point2(road.at(f64::from(dashes) * dash).0);
    for pair in 0..(road.length() / dash / 2.0).round() as u32 {
        raster.dash([at(2 * pair), at(2 * pair + 1)], 1.5, WHITE, 0.6);
    }
}
