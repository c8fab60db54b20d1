//! Computes with four vectors at a time, one vehicle in each SIMD lane.
//!
//! Only operations that IEEE 754 fixes are used. `fast_min` and `fast_max` differ between
//! platforms in the sign of a zero and for NaN, so nothing here reads that sign or makes a NaN.

use glam::{DVec2, Vec2};
use std::ops::{Add, Mul, Sub};
use wide::f32x4;

/// Added to a squared length, so that a vector of no length has a direction of zero.
const TINY: f32 = 1e-12;

pub(super) fn splat(value: f32) -> f32x4 {
    f32x4::splat(value)
}

pub(super) fn clamp(value: f32x4, low: f32x4, high: f32x4) -> f32x4 {
    value.fast_max(low).fast_min(high)
}

/// Within 0.06 of the sine of so many `turns`, from two parabolas.
pub(super) fn wave(turns: f32x4) -> f32x4 {
    let phase = 0.5 - (turns - turns.floor());
    phase * (8.0 - phase.abs() * 16.0)
}

/// Four vectors.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vec2x4 {
    pub x: f32x4,
    pub y: f32x4,
}

impl Vec2x4 {
    pub const ZERO: Self = Self::new(f32x4::ZERO, f32x4::ZERO);

    pub const fn new(x: f32x4, y: f32x4) -> Self {
        Self { x, y }
    }

    pub fn splat(vector: Vec2) -> Self {
        Self::new(splat(vector.x), splat(vector.y))
    }

    pub fn lane(self, lane: usize) -> DVec2 {
        Vec2::new(self.x.as_array()[lane], self.y.as_array()[lane]).as_dvec2()
    }

    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y
    }

    pub fn squared(self) -> f32x4 {
        self.dot(self)
    }

    /// Never zero, so it is safe to divide by.
    pub fn length(self) -> f32x4 {
        (self.squared() + TINY).sqrt()
    }

    /// A quarter turn to the left.
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn with_length(self, length: f32x4) -> Self {
        self * (length / self.length())
    }

    pub fn capped(self, most: f32) -> Self {
        self * (most / self.length()).fast_min(f32x4::ONE)
    }

    pub fn clamp(self, low: Vec2, high: Vec2) -> Self {
        Self::new(
            clamp(self.x, splat(low.x), splat(high.x)),
            clamp(self.y, splat(low.y), splat(high.y)),
        )
    }

    /// Itself in the lanes of `mask`, and `otherwise` in the rest.
    pub fn or(self, mask: f32x4, otherwise: Self) -> Self {
        Self::new(
            mask.select(self.x, otherwise.x),
            mask.select(self.y, otherwise.y),
        )
    }

    /// Itself in the lanes of `mask`, and zero in the rest.
    pub fn masked(self, mask: f32x4) -> Self {
        Self::new(self.x & mask, self.y & mask)
    }
}

impl Add for Vec2x4 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2x4 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32x4> for Vec2x4 {
    type Output = Self;

    fn mul(self, factor: f32x4) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Mul<f32> for Vec2x4 {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        self * splat(factor)
    }
}
