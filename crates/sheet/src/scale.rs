//! Chooses a round scale, and where on the paper the ground lies.

use glam::{DAffine2, DVec2};
use std::f64::consts::{FRAC_PI_2, PI};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::{angle_of, direction};
use tiltyard_geometry::polygon::edges;

/// Those of a scale rule. The last of each fits the longest track on the smallest view.
const METRIC: &[u32] = &[
    20, 50, 100, 200, 250, 300, 400, 500, 1000, 1250, 2000, 2500, 5000, 10_000, 25_000, 50_000,
    100_000, 500_000,
];
/// A quarter and an eighth of an inch to the foot, and then an inch to 10 feet, to 20, and so on.
const IMPERIAL: &[u32] = &[
    48, 96, 120, 240, 360, 480, 600, 720, 1200, 2400, 6000, 12_000, 24_000, 120_000, 600_000,
];

/// The round scales from 1 to `least` down.
pub(crate) fn round_scales(least: f64, in_feet: bool) -> &'static [u32] {
    let all = if in_feet { IMPERIAL } else { METRIC };
    &all[all
        .partition_point(|&it| f64::from(it) < least)
        .min(all.len() - 1)..]
}

/// The box round `points` once they are turned.
pub(crate) fn turned_bounds(points: &[DVec2], turn: f64) -> Bounds {
    let turn = direction(turn);
    (points.iter()).fold(Bounds::EMPTY, |all, &it| all.including(turn.rotate(it)))
}

/// How a view holds the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    /// Radians by which the plan is turned, anticlockwise.
    pub turn: f64,
    /// The largest scale that fits is 1 to this.
    pub least: f64,
}

impl Fit {
    pub fn turned(hull: &[DVec2], room: DVec2, turn: f64) -> Self {
        let least = (turned_bounds(hull, turn).size() * 1000.0 / room).max_element();
        Self { turn, least }
    }

    /// The plan stays upright unless turning it gives a larger scale. It is turned by a right angle,
    /// or square to the site's own `bearing`, or along a path that is long and narrow.
    pub fn best(hull: &[DVec2], bearing: f64, room: DVec2, scale_for: impl Fn(f64) -> u32) -> Self {
        let level = |angle: f64| (FRAC_PI_2 - angle).rem_euclid(PI) - FRAC_PI_2;
        let size = |turn| turned_bounds(hull, turn).size();
        let fit = |turn| Self::turned(hull, room, turn);
        let sides = edges(hull).map(|(from, to)| level(angle_of(to - from)));
        let narrowest = sides.min_by(|&a, &b| size(a).y.total_cmp(&size(b).y));
        let snug = narrowest
            .filter(|&it| size(it).x > 3.0 * size(it).y)
            .map(fit);
        let square = [0.0, -FRAC_PI_2, level(bearing), level(bearing + FRAC_PI_2)];
        let fits = square.map(fit).into_iter().chain(snug);
        fits.min_by_key(|it| scale_for(it.least))
            .expect("there are two at least")
    }
}

/// From metres to millimetres of paper. All of `hull` is in `room`, and as much of `site` as can be.
pub(crate) fn placement(
    hull: &[DVec2],
    site: &[DVec2],
    room: Bounds,
    turn: f64,
    scale: u32,
) -> DAffine2 {
    let size = 1000.0 / f64::from(scale);
    let needed = turned_bounds(hull, turn);
    let wanted = needed.union(turned_bounds(site, turn));
    let slack = ((room.size() / size - needed.size()) / 2.0).max(DVec2::ZERO);
    // Where the site is larger than the view, the path is what belongs in the middle.
    let fits = wanted.size().cmple(room.size() / size * 1.3);
    let shift = DVec2::select(fits, wanted.centre() - needed.centre(), DVec2::ZERO);
    let centre = needed.centre() + shift.clamp(-slack, slack);
    let x = direction(turn) * size;
    DAffine2::from_cols(x, x.perp(), room.centre() - centre * size)
}
