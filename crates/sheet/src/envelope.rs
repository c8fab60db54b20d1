//! The ground that a vehicle passes over, to within 2 mm.

use crate::track::{Station, resampled};
use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use tiltyard_geometry::math::wrap_angle;
use tiltyard_geometry::polygon::{convex_hull, edges, nearest_on_segment};
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_vehicle::car::Vehicle;

/// Metres by which leaving out points may move an outline.
const THINNING: f64 = 0.0007;
/// In m². A smaller hole is a crack between steps.
const LEAST_HOLE: f64 = 1e-4;
/// Radians between the points of a rounded corner.
const ROUNDING: f64 = 0.06;
/// So many steps are united at once. Uniting all at once would cross each with hundreds of others.
const BATCH: usize = 8;

type Contour = Vec<[f64; 2]>;

/// Closed outlines: anticlockwise round ground that is covered, and clockwise round holes in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Envelope(pub Vec<Vec<DVec2>>);

impl Envelope {
    /// Of the bodies of the vehicle and its trailer.
    pub fn of_body(vehicle: &Vehicle, stations: &[Station]) -> Self {
        let bodies = [vehicle.outline()]
            .into_iter()
            .chain(vehicle.trailer.map(|it| it.outline()));
        Self::swept(vehicle, stations, &bodies.collect::<Vec<_>>())
    }

    /// Of the line from one mirror's tip to the other's.
    pub fn of_mirrors(vehicle: &Vehicle, stations: &[Station]) -> Self {
        Self::swept(vehicle, stations, vehicle.parts().mirrors.as_slice())
    }

    /// `parts` has a rectangle in the vehicle's frame, and may have another in the trailer's.
    fn swept(vehicle: &Vehicle, stations: &[Station], parts: &[Bounds]) -> Self {
        let mut stations = resampled(stations, vehicle, f64::INFINITY);
        if let [only] = stations[..] {
            stations.push(only);
        }
        let step = |pair: &[Station]| {
            let frames = pair[0].frames(vehicle).zip(pair[1].frames(vehicle));
            (frames.zip(parts)).flat_map(|((from, to), &part)| hulls(part, from, to))
        };
        Self::thinned(united(&stations, &|batch| {
            batch.windows(2).flat_map(step).collect()
        }))
    }

    pub fn union(all: &[&Self]) -> Self {
        let contours: Vec<_> = all.iter().flat_map(|it| it.contours()).collect();
        Self::thinned(contours.simplify_shape(FillRule::NonZero).concat())
    }

    /// All that is within `distance` of it.
    pub fn grown(&self, distance: f64) -> Self {
        let style = OutlineStyle::new(distance).line_join(LineJoin::Round(ROUNDING));
        Self::thinned(self.contours().outline(&style).concat())
    }

    pub fn points(&self) -> impl Iterator<Item = DVec2> {
        self.0.iter().flatten().copied()
    }

    fn contours(&self) -> Vec<Contour> {
        let contour = |it: &Vec<DVec2>| it.iter().map(DVec2::to_array).collect();
        self.0.iter().map(contour).collect()
    }

    fn thinned(contours: Vec<Contour>) -> Self {
        let thin = |contour: Contour| {
            let mut points: Vec<_> = contour.into_iter().map(DVec2::from).collect();
            points.push(points[0]);
            let mut points = thinned(&points, THINNING);
            points.pop();
            let twice_area = |(a, b): (DVec2, DVec2)| (a - points[0]).perp_dot(b - points[0]);
            let area = edges(&points).map(twice_area).sum::<f64>() / 2.0;
            (area.abs() > LEAST_HOLE).then_some(points)
        };
        Self(contours.into_iter().filter_map(thin).collect())
    }
}

/// The union of what `cover` gives for each batch of the steps.
fn united(stations: &[Station], cover: &dyn Fn(&[Station]) -> Vec<Contour>) -> Vec<Contour> {
    let middle = stations.len() / 2;
    let contours = match stations.len() > BATCH {
        true => [&stations[..=middle], &stations[middle..]]
            .map(|it| united(it, cover))
            .concat(),
        false => cover(stations),
    };
    contours.simplify_shape(FillRule::NonZero).concat()
}

/// What a rectangle covers in one short step. It is cut through the point that it turns about,
/// since a side that swings both ways sweeps a shape that is not convex.
fn hulls(part: Bounds, from: Pose, to: Pose) -> impl Iterator<Item = Contour> {
    let radius = from.to_local(to.position()).x / wrap_angle(to.yaw - from.yaw);
    let cut = DVec2::new(0.0, radius).max(part.min).min(part.max);
    let pieces = part.corners().map(|corner| Bounds::around(&[corner, cut]));
    let pieces = pieces
        .into_iter()
        .filter(|it| it.size().min_element() > 0.0);
    pieces.map(move |piece| {
        // Pieces overlap a little, so that rounding opens no crack between them.
        let corners = piece.padded(0.002).cut_to(part).corners();
        let places = [from, to].map(|pose| corners.map(|it| pose.to_world(it)));
        convex_hull(places.concat())
            .iter()
            .map(DVec2::to_array)
            .collect()
    })
}

/// An open line without the points that lie within `tolerance` of it, by Douglas and Peucker's method.
pub(crate) fn thinned(points: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let (mut kept, mut first) = (vec![points[0]], 0);
    let mut ends = vec![points.len() - 1];
    while let Some(&last) = ends.last() {
        let stray = |index: usize| {
            let nearest = nearest_on_segment(points[index], points[first], points[last]);
            (points[index].distance(nearest), index)
        };
        match (first + 1..last)
            .map(stray)
            .max_by(|a, b| a.0.total_cmp(&b.0))
        {
            Some((distance, index)) if distance > tolerance => ends.push(index),
            _ => {
                kept.push(points[last]);
                first = last;
                ends.pop();
            }
        }
    }
    kept
}
