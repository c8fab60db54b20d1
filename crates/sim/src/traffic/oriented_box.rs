//! Traffic tests against one shape: a box at any angle, which may be as thin as a
//! segment or as small as a point.

use crate::lot::Rect;
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::Pose;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Stance;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OrientedBox {
    pub centre: DVec2,
    /// A unit vector.
    pub axis: DVec2,
    /// Half the length along `axis`, and half the width.
    pub half: DVec2,
}

impl OrientedBox {
    pub fn body(vehicle: &Vehicle, pose: Pose) -> Self {
        let axis = pose.heading();
        Self {
            centre: pose.position() + axis * vehicle.centre_offset(),
            axis,
            half: DVec2::new(vehicle.length, vehicle.full_width()) / 2.0,
        }
    }

    /// A trailer's body with its drawbar, so that nobody walks between the two units.
    pub fn trailer(vehicle: &Vehicle, stance: Stance) -> Option<Self> {
        let trailer = vehicle.trailer?;
        let outline = trailer.outline().including(DVec2::X * trailer.wheelbase);
        let axle = trailer.pose(stance.pose(), stance.hitch_angle());
        Some(Self {
            centre: axle.to_world(outline.centre()),
            axis: axle.heading(),
            half: outline.size() / 2.0,
        })
    }

    pub fn rect(rect: &Rect) -> Self {
        Self {
            centre: rect.centre(),
            axis: rect.pose().heading(),
            half: DVec2::new(rect.length, rect.width) / 2.0,
        }
    }

    pub fn segment(from: DVec2, to: DVec2) -> Self {
        Self {
            centre: from.midpoint(to),
            axis: (to - from).normalize_or(DVec2::X),
            half: DVec2::new(from.distance(to) / 2.0, 0.0),
        }
    }

    /// From corners in the order of `Vehicle::body`.
    pub fn from_corners([a, b, c, _]: [DVec2; 4]) -> Self {
        Self {
            centre: a.midpoint(c),
            axis: (b - a).normalize_or(DVec2::X),
            half: DVec2::new(a.distance(b), b.distance(c)) / 2.0,
        }
    }

    pub fn padded(self, along: f64, across: f64) -> Self {
        let half = self.half + DVec2::new(along, across);
        Self { half, ..self }
    }

    pub fn bounds(&self) -> Bounds {
        let reach = (self.axis * self.half.x).abs() + (self.axis.perp() * self.half.y).abs();
        Bounds::new(self.centre - reach, self.centre + reach)
    }

    /// `vector` along and across the axis.
    pub fn resolve(&self, vector: DVec2) -> DVec2 {
        DVec2::new(self.axis.dot(vector), self.axis.perp_dot(vector))
    }

    /// 0 inside.
    pub fn distance(&self, point: DVec2) -> f64 {
        let outside = self.resolve(point - self.centre).abs() - self.half;
        outside.max(DVec2::ZERO).length()
    }

    /// The widest gap along any of the four axes: never more than the distance, and negative when
    /// the two overlap.
    pub fn separation(&self, other: &Self) -> f64 {
        let turn = self.resolve(other.axis).abs();
        let gap = |a: &Self, b: &Self| {
            let shadow = DVec2::new(turn.dot(b.half), turn.x * b.half.y + turn.y * b.half.x);
            (a.resolve(b.centre - a.centre).abs() - a.half - shadow).max_element()
        };
        gap(self, other).max(gap(other, self))
    }

    pub fn is_within(&self, margin: f64, other: &Self) -> bool {
        let reach = (self.half + other.half).element_sum() + 2.0 * margin;
        self.centre.distance_squared(other.centre) < reach * reach
            && self.separation(other) < margin
    }

    /// Whether a move from `before` to here ends within `margin` of `other`, and nearer than it
    /// began. Whoever is too near already may so get away.
    pub fn closes_on(&self, other: &Self, margin: f64, before: &Self) -> bool {
        // Along the axes a corner seems to come no nearer to a point that it is about to brush.
        let gap = |body: &Self| match other.half == DVec2::ZERO {
            true => body.distance(other.centre),
            false => body.separation(other),
        };
        self.is_within(margin, other) && gap(self) < margin.min(gap(before).max(1e-3) - 1e-9)
    }
}

#[test]
fn a_corner_closes_on_a_point_that_it_would_brush() {
    let car = |x: f64| {
        OrientedBox::segment(DVec2::new(x - 4.0, 0.0), DVec2::new(x, 0.0)).padded(0.0, 1.0)
    };
    let point = OrientedBox::segment(DVec2::new(0.2, 1.25), DVec2::new(0.2, 1.25));
    assert!(car(0.1).closes_on(&point, 0.3, &car(0.0)));
    assert!(!car(0.0).closes_on(&point, 0.3, &car(0.1)));
}
