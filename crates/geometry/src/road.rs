//! A road is a centre line measured by arc length, so that "ahead" means the same however it was drawn.

use crate::polygon::{Bounds, nearest_on_segment};
use glam::DVec2;

/// Points nearer than this are one point.
const SAME_POINT: f64 = 1e-6;
/// Straight pieces in each span of a smooth road.
const PIECES: usize = 24;

/// A polyline with the distance along it of each vertex. It has at least one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    /// A closed road ends with its first point again.
    points: Vec<DVec2>,
    distances: Vec<f64>,
    closed: bool,
}

/// The point of a road that is nearest to some other point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    pub point: DVec2,
    /// Arc length from the road's start.
    pub along: f64,
    pub distance: f64,
}

impl Road {
    /// Straight from each point to the next. With no points it is the origin.
    pub fn straight(points: &[DVec2], closed: bool) -> Self {
        let mut points = distinct(points, closed);
        let closed = closed && points.len() > 1;
        if closed {
            points.push(points[0]);
        }
        let mut distances = vec![0.0];
        for pair in points.windows(2) {
            distances.push(distances[distances.len() - 1] + pair[0].distance(pair[1]));
        }
        Self {
            points,
            distances,
            closed,
        }
    }

    /// A spline through the points. Points of a circle give that circle, even when they are few.
    pub fn smooth(points: &[DVec2], closed: bool) -> Self {
        let knots = distinct(points, closed);
        let count = knots.len();
        if count < 3 {
            return Self::straight(&knots, closed);
        }
        let spans = if closed { count } else { count - 1 };
        let mut curve = Vec::with_capacity(spans * PIECES + 1);
        for span in 0..spans {
            let [mut before, from, to, mut after] =
                [count - 1, 0, 1, 2].map(|shift| knots[(span + shift) % count]);
            if !closed && span == 0 {
                before = from * 2.0 - to;
            }
            if !closed && span == spans - 1 {
                after = to * 2.0 - from;
            }
            let leaving = from + handle(before, from, to);
            let arriving = to + handle(after, to, from);
            curve.extend(
                (0..PIECES).map(|piece| {
                    bezier([from, leaving, arriving, to], piece as f64 / PIECES as f64)
                }),
            );
        }
        curve.push(knots[spans % count]);
        Self::straight(&curve, closed)
    }

    /// The vertices. A closed road ends with its first point again.
    pub fn points(&self) -> &[DVec2] {
        &self.points
    }

    /// Fewer vertices, whose line is within `tolerance` of the road's.
    pub fn outline(&self, tolerance: f64) -> Vec<DVec2> {
        let (mut kept, mut from) = (vec![self.points[0]], 0);
        for next in 2..self.points.len() {
            // A line of this length between two points lies within an ellipse of this half width.
            let length = self.distances[next] - self.distances[from];
            let chord = self.points[from].distance_squared(self.points[next]);
            if length * length - chord > 4.0 * tolerance * tolerance {
                from = next - 1;
                kept.push(self.points[from]);
            }
        }
        kept.extend(self.points[1..].last());
        kept
    }

    pub fn closed(&self) -> bool {
        self.closed
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// The point and unit tangent at arc length `along`, which wraps on a closed road and stops at
    /// the ends of an open one.
    pub fn at(&self, along: f64) -> (DVec2, DVec2) {
        if self.points.len() == 1 {
            return (self.points[0], DVec2::X);
        }
        let along = if self.closed {
            along.rem_euclid(self.length())
        } else {
            along.clamp(0.0, self.length())
        };
        let index = self.distances[1..self.points.len() - 1].partition_point(|&d| d <= along);
        let tangent = (self.points[index + 1] - self.points[index]).normalize();
        let point = self.points[index] + tangent * (along - self.distances[index]);
        (point, tangent)
    }

    /// The nearest point of the whole road, the earliest of equals.
    pub fn project(&self, point: DVec2) -> Projection {
        let mut best = (self.points[0], 0, self.points[0].distance_squared(point));
        for (index, pair) in self.points.windows(2).enumerate() {
            let foot = nearest_on_segment(point, pair[0], pair[1]);
            let squared = foot.distance_squared(point);
            if squared < best.2 {
                best = (foot, index, squared);
            }
        }
        let (foot, index, squared) = best;
        Projection {
            point: foot,
            along: self.distances[index] + self.points[index].distance(foot),
            distance: squared.sqrt(),
        }
    }
}

/// Whether a line goes over its own ground so often that it is slow to draw in full.
pub fn is_tangled(points: &[DVec2]) -> bool {
    let length: f64 = points.windows(2).map(|it| it[0].distance(it[1])).sum();
    length > 20.0 * Bounds::around(points).size().length()
}

/// The points without repeats in a row, and at least one.
fn distinct(points: &[DVec2], closed: bool) -> Vec<DVec2> {
    let mut kept = points.to_vec();
    kept.dedup_by(|a, b| a.distance(*b) < SAME_POINT);
    while closed && kept.len() > 1 && kept[0].distance(kept[kept.len() - 1]) < SAME_POINT {
        kept.pop();
    }
    if kept.is_empty() {
        kept.push(DVec2::ZERO);
    }
    kept
}

/// The Bézier handle at `knot` of the span toward `next`. It has the direction of a centripetal
/// Catmull-Rom spline, and about the length that makes a circular arc.
fn handle(previous: DVec2, knot: DVec2, next: DVec2) -> DVec2 {
    let chord = knot.distance(next);
    let (back, on) = (knot.distance(previous).sqrt(), chord.sqrt());
    let slope = (knot - previous) / back + (next - knot) / on - (next - previous) / (back + on);
    let direction = slope.normalize_or_zero();
    let fullness = (1.6 - 0.6 * direction.dot(next - knot) / chord).min(1.2);
    // After a much shorter span the direction is that span's, and must not carry far.
    direction * chord.min(1.5 * back * on) * fullness / 3.0
}

/// The point at `share` of a cubic Bézier curve.
pub fn bezier([a, b, c, d]: [DVec2; 4], share: f64) -> DVec2 {
    let [ab, bc, cd] = [(a, b), (b, c), (c, d)].map(|(from, to)| from.lerp(to, share));
    ab.lerp(bc, share).lerp(bc.lerp(cd, share), share)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::direction;
    use glam::dvec2;
    use std::f64::consts::TAU;

    #[test]
    fn a_smooth_road_through_points_of_a_circle_is_that_circle() {
        let knots: Vec<_> = (0..16)
            .map(|i| direction(f64::from(i) * TAU / 16.0) * 10.0)
            .collect();
        let road = Road::smooth(&knots, true);
        assert!((road.length() - TAU * 10.0).abs() < 0.03);
        assert!(knots.iter().all(|&k| road.project(k).distance < 1e-9));
        for step in -50..150 {
            let (point, tangent) = road.at(f64::from(step) * 0.7);
            assert!((point.length() - 10.0).abs() < 0.01);
            assert!(tangent.dot(point.perp() / 10.0) > 0.998);
        }
    }

    #[test]
    fn an_outline_has_fewer_points_and_keeps_to_its_tolerance() {
        let knots = [0.0, 2.0, 4.1, 0.9, 3.0, 5.2].map(|angle| direction(angle) * 50.0);
        let road = Road::smooth(&knots, true);
        let outline = Road::straight(&road.outline(0.5), false);
        assert!(outline.points().len() < road.points().len() / 2);
        assert!(
            road.points()
                .iter()
                .all(|&it| outline.project(it).distance <= 0.5)
        );
    }

    #[test]
    fn arc_length_runs_round_corners_and_stops_at_open_ends() {
        let road = Road::straight(&[dvec2(3.0, 0.0), DVec2::ZERO, dvec2(0.0, 4.0)], false);
        assert_eq!(road.at(5.0), (dvec2(0.0, 2.0), DVec2::Y));
        assert_eq!(road.at(-1.0), (dvec2(3.0, 0.0), DVec2::NEG_X));
        assert_eq!(road.at(99.0).0, dvec2(0.0, 4.0));
        let found = road.project(dvec2(-2.0, 1.0));
        assert_eq!((found.along, found.distance), (4.0, 2.0));
    }

    #[test]
    fn repeated_points_a_single_point_and_none_make_a_road() {
        let (a, b) = (dvec2(1.0, 2.0), dvec2(4.0, 6.0));
        for points in [&[][..], &[a], &[a, a, a], &[a, a, b, b], &[a, b, a, b, a]] {
            for closed in [false, true] {
                for road in [Road::straight(points, closed), Road::smooth(points, closed)] {
                    let (point, tangent) = road.at(2.5);
                    assert!(point.is_finite() && tangent.is_normalized());
                    assert!(road.project(point).distance < 1e-9);
                }
            }
        }
    }
}
