//! This crate holds poses, polygons, grids, maths, random numbers and hashes. All of them give the
//! same bits on every platform.

pub mod digest;
pub mod grid;
pub mod limits;
pub mod math;
pub mod number;
pub mod polygon;
pub mod pose;
pub mod random;
pub mod road;

pub use polygon::Bounds;
pub use pose::Pose;

/// Ticks in a simulated second.
pub const TICK_RATE: u32 = 60;
/// Seconds in a tick.
pub const DT: f64 = 1.0 / TICK_RATE as f64;
