//! Measures segments, boxes and polygons. A polygon may be concave, wind either way and repeat vertices.

use crate::Pose;
use glam::DVec2;
use wide::f64x2;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    pub const EMPTY: Self = Self::new(DVec2::INFINITY, DVec2::NEG_INFINITY);

    pub const fn new(min: DVec2, max: DVec2) -> Self {
        Self { min, max }
    }

    pub fn around(points: &[DVec2]) -> Self {
        points.iter().fold(Self::EMPTY, |all, &p| all.including(p))
    }

    pub fn including(self, point: DVec2) -> Self {
        Self::new(self.min.min(point), self.max.max(point))
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// The part that also lies in `other`, with which it overlaps.
    pub fn cut_to(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    pub fn padded(self, padding: f64) -> Self {
        Self::new(self.min - padding, self.max + padding)
    }

    pub fn centre(self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn contains(self, point: DVec2) -> bool {
        self.overlaps(Self::new(point, point))
    }

    pub fn overlaps(self, other: Self) -> bool {
        (at_most(self.min, other.max) & at_most(other.min, self.max)).all()
    }

    /// Whether it overlaps the box round a segment. It has no branch, as `min` and `max` have in wasm.
    pub fn overlaps_box_of(self, from: DVec2, to: DVec2) -> bool {
        let under = at_most(from, self.max) | at_most(to, self.max);
        let over = at_most(self.min, from) | at_most(self.min, to);
        (under & over).all()
    }

    /// Counter-clockwise from `min`.
    pub fn corners(self) -> [DVec2; 4] {
        let Self { min, max } = self;
        [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
    }
}

/// Compares both axes at once, so that a test of boxes has one branch to mispredict and not four.
fn at_most(a: DVec2, b: DVec2) -> f64x2 {
    f64x2::from(a.to_array()).simd_le(f64x2::from(b.to_array()))
}

/// The corners, counter-clockwise, of a rectangle centred on `pose` with `length` along its heading.
pub fn rectangle(pose: Pose, length: f64, width: f64) -> [DVec2; 4] {
    let half = DVec2::new(length, width) * 0.5;
    let heading = pose.heading();
    Bounds::new(-half, half)
        .corners()
        .map(|corner| pose.position() + heading.rotate(corner))
}

/// Each edge of a closed polygon.
pub fn edges(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
    let following = polygon.iter().skip(1).chain(polygon.first());
    polygon.iter().copied().zip(following.copied())
}

pub fn nearest_on_segment(point: DVec2, from: DVec2, to: DVec2) -> DVec2 {
    let along = to - from;
    let span = along.length_squared();
    if span == 0.0 {
        return from;
    }
    from + along * ((point - from).dot(along) / span).clamp(0.0, 1.0)
}

/// Where two segments cross, if they do. Parallel segments never cross.
pub fn crossing((a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)) -> Option<DVec2> {
    let turn = (b - a).perp_dot(d - c);
    let (first, second) = ((c - a).perp_dot(d - c), (c - a).perp_dot(b - a));
    let within = |share: f64| (0.0..=1.0).contains(&share);
    (turn != 0.0 && within(first / turn) && within(second / turn))
        .then(|| a + (b - a) * (first / turn))
}

/// By the even-odd rule.
pub fn contains(polygon: &[DVec2], point: DVec2) -> bool {
    edges(polygon).fold(false, |inside, (a, b)| inside ^ crosses_ray(point, a, b))
}

/// Whether the segment from `a` to `b` crosses the ray from `point` along the x axis.
pub fn crosses_ray(point: DVec2, a: DVec2, b: DVec2) -> bool {
    let spans = (a.y > point.y) != (b.y > point.y);
    spans && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
}

/// The nearest point of a filled polygon: `point` itself when it is inside.
pub fn nearest_in_polygon(point: DVec2, polygon: &[DVec2]) -> DVec2 {
    if contains(polygon, point) {
        return point;
    }
    edges(polygon)
        .map(|(from, to)| nearest_on_segment(point, from, to))
        .min_by(|a, b| (a.distance_squared(point)).total_cmp(&b.distance_squared(point)))
        .unwrap_or(DVec2::INFINITY)
}

/// The nearest pair of points of two filled polygons, the one on `first` first. They coincide
/// when the polygons overlap.
pub fn nearest_pair(first: &[DVec2], second: &[DVec2]) -> (DVec2, DVec2) {
    let mut crossings =
        edges(first).flat_map(|a| edges(second).filter_map(move |b| crossing(a, b)));
    if let Some(point) = crossings.next() {
        return (point, point);
    }
    let from_first = first.iter().map(|&p| (p, nearest_in_polygon(p, second)));
    let from_second = second.iter().map(|&p| (nearest_in_polygon(p, first), p));
    from_first
        .chain(from_second)
        .min_by(|a, b| (a.0.distance_squared(a.1)).total_cmp(&b.0.distance_squared(b.1)))
        .unwrap_or((DVec2::ZERO, DVec2::INFINITY))
}

/// The distance between two filled polygons, 0 when they overlap.
pub fn gap(first: &[DVec2], second: &[DVec2]) -> f64 {
    let (a, b) = nearest_pair(first, second);
    a.distance(b)
}

/// The corners of the least convex polygon round `points`, anticlockwise.
pub fn convex_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<DVec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., before, last] = hull[start..]
                && (last - before).perp_dot(point - last) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
