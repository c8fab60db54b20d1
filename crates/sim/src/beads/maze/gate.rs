//! A gate is a straight bar whose place depends on the time alone.

use crate::beads::layout::FARTHEST;
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use std::ops::RangeInclusive;
use tiltyard_geometry::limits::{Checked, pair, range};
use tiltyard_geometry::math::direction;
use tiltyard_geometry::polygon::nearest_on_segment;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// Its middle and its direction as a period begins.
    pub at: DVec2,
    #[serde(default)]
    pub yaw: f64,
    pub length: f64,
    /// How far it slides along `yaw`, out and back in each period.
    #[serde(default)]
    pub slide: f64,
    /// How far it turns about its middle in each period, counter-clockwise.
    #[serde(default)]
    pub spin: f64,
    pub period: f64,
    /// The share of a period that has passed as the run begins.
    #[serde(default)]
    pub phase: f64,
}

/// A gate at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Bar {
    pub ends: [DVec2; 2],
    velocity: DVec2,
    turn_rate: f64,
}

impl Gate {
    pub const PERIODS: RangeInclusive<f64> = 1.0..=600.0;

    pub fn bar(&self, seconds: f64) -> Bar {
        let periods = seconds / self.period + self.phase;
        let (swing, half_way) = (direction(TAU * periods), 0.5 * self.way());
        let middle = self.at + half_way * (1.0 - swing.x);
        let half = direction(self.yaw + self.spin * periods) * (0.5 * self.length);
        Bar {
            ends: [middle - half, middle + half],
            velocity: half_way * (swing.y * TAU / self.period),
            turn_rate: self.spin / self.period,
        }
    }

    /// From where its middle starts to where it turns back.
    pub fn way(&self) -> DVec2 {
        direction(self.yaw) * self.slide
    }

    /// Whether it may ever come within `reach` of `point`.
    pub(super) fn may_reach(&self, point: DVec2, reach: f64) -> bool {
        let farthest = 0.5 * self.length + self.slide + reach;
        point.distance_squared(self.at) < farthest * farthest
    }

    pub(super) fn check(&self) -> Checked {
        pair("at", self.at, -FARTHEST..=FARTHEST)?;
        range("yaw", self.yaw, -TAU..=TAU)?;
        range("length", self.length, 0.01..=FARTHEST)?;
        range("slide", self.slide, 0.0..=FARTHEST)?;
        range("spin", self.spin, -TAU..=TAU)?;
        range("period", self.period, Self::PERIODS)?;
        range("phase", self.phase, 0.0..=1.0)
    }
}

impl Bar {
    /// Its point nearest to `point`, and that point's velocity.
    pub(super) fn nearest(&self, point: DVec2) -> (DVec2, DVec2) {
        let [from, to] = self.ends;
        let nearest = nearest_on_segment(point, from, to);
        let arm = nearest - from.midpoint(to);
        (nearest, self.velocity + arm.perp() * self.turn_rate)
    }
}
