//! Finds when a point that rides an arc first meets a line or a circle. Driving and planning both
//! find their contacts with this.
//!
//! Everything is in the frame of the car where it sets off. After a distance s at curvature k, with
//! t = (2/k) tan(ks/2), a point that starts with velocity v has moved by
//! (t v + t² k/2 v⊥) / (1 + k²t²/4). Meeting a line or a circle is then a quadratic in t, which
//! stays well-conditioned as the arc straightens.

use glam::DVec2;
use tiltyard_geometry::math::tan;

/// Lets neighbouring features overlap, so that rounding opens no crack between them.
pub const TOLERANCE: f64 = 1e-7;

/// A move of the rear axle's middle through less than a quarter turn.
#[derive(Clone, Copy)]
pub struct Arc {
    pub(crate) curvature: f64,
    /// 1 forward, −1 in reverse.
    pub(crate) gear: f64,
    /// The value of t at the move's end.
    pub end: f64,
}

impl Arc {
    /// `distance` is negative in reverse.
    pub fn new(distance: f64, curvature: f64) -> Self {
        Self {
            curvature,
            gear: distance.signum(),
            end: scaled(tan, distance.abs(), curvature),
        }
    }

    /// The path of a point of the car.
    pub fn body_path(&self, start: DVec2) -> PointPath {
        PointPath::new(start, self.curvature, self.gear)
    }

    /// The path of a fixed point, which seen from the car rides the same arc backward.
    pub fn obstacle_path(&self, start: DVec2) -> PointPath {
        PointPath::new(start, self.curvature, -self.gear)
    }
}

/// 2 f(curvature × length / 2) / curvature: from distance to t with `tan`, and back with `atan`.
pub(crate) fn scaled(f: fn(f64) -> f64, length: f64, curvature: f64) -> f64 {
    let half_turn = curvature * length / 2.0;
    if half_turn.abs() < 1e-9 {
        length
    } else {
        length * f(half_turn) / half_turn
    }
}

/// Where one point goes as t grows.
pub struct PointPath {
    start: DVec2,
    pub velocity: DVec2,
    /// Half the rate at which the velocity turns.
    half_bend: f64,
}

impl PointPath {
    fn new(start: DVec2, curvature: f64, gear: f64) -> Self {
        Self {
            start,
            velocity: (DVec2::X + start.perp() * curvature) * gear,
            half_bend: curvature * gear / 2.0,
        }
    }

    pub fn at(&self, t: f64) -> DVec2 {
        let turn = self.half_bend * t;
        self.start + (self.velocity + self.velocity.perp() * turn) * (t / (1.0 + turn * turn))
    }

    /// The t, less than `before`, at which it crosses against `normal` the line that it starts
    /// `gap` in front of.
    #[inline] // With `falling_root`, this saves 3% of a plan in wasm.
    pub fn meets_line(&self, normal: DVec2, gap: f64, before: f64) -> Option<f64> {
        let square = self.square_term(normal, gap);
        falling_root(square, normal.dot(self.velocity), gap, before)
    }

    /// As `meets_line`, but a point that is already behind the line may only rise from there.
    pub(crate) fn sinks_to_line(&self, normal: DVec2, gap: f64, before: f64) -> Option<f64> {
        let gap = gap.max(0.0);
        // This is `square_term` in another order, on whose rounding stored runs depend.
        let square = self.half_bend * (normal.dot(self.velocity.perp()) + gap * self.half_bend);
        falling_root(square, normal.dot(self.velocity), gap, before)
    }

    /// The t, less than `before`, at which it enters a circle.
    pub fn meets_circle(&self, centre: DVec2, radius: f64, before: f64) -> Option<f64> {
        let offset = self.start - centre;
        let gap = offset.length_squared() - radius * radius;
        let square = self.square_term(2.0 * offset, gap) + self.velocity.length_squared();
        falling_root(square, 2.0 * offset.dot(self.velocity), gap, before)
    }

    /// The factor of t² in (1 + k²t²/4) times the height over a line.
    fn square_term(&self, normal: DVec2, gap: f64) -> f64 {
        gap * (self.half_bend * self.half_bend) + normal.dot(self.velocity.perp() * self.half_bend)
    }
}

/// Where a t² + b t + c falls through zero, if that is in 0..`before`.
#[inline]
fn falling_root(a: f64, b: f64, c: f64, before: f64) -> Option<f64> {
    // Most calls end here, with no square root: the sign is the same at both ends and in between.
    let (last, last_slope) = ((a * before + b) * before + c, 2.0 * a * before + b);
    let stays_above = (c > 0.0) & (last > 0.0) & ((b >= 0.0) | (last_slope <= 0.0));
    let stays_below = (c < -TOLERANCE) & ((b <= 0.0) | (last_slope >= 0.0));
    if stays_above | stays_below {
        return None;
    }
    let root = (b * b - 4.0 * a * c).sqrt();
    // Each form is used where it does not cancel. With no real root, t is NaN.
    let t = if b <= 0.0 && root > 0.0 {
        2.0 * c / (root - b)
    } else if a < 0.0 {
        (b + root) / (-2.0 * a)
    } else {
        return None;
    };
    (-TOLERANCE..before).contains(&t).then(|| t.max(0.0))
}
