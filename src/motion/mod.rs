//! Models with no screen. The same inputs give the same bits on every platform.

#[cfg(test)]
pub(crate) mod allocations;
pub(crate) mod beads;
pub(crate) mod car;
pub(crate) mod classes;
pub(crate) mod contact;
pub(crate) mod digest;
pub(crate) mod driver;
pub(crate) mod geometry;
pub(crate) mod grid;
pub(crate) mod limits;
pub(crate) mod lot;
pub(crate) mod math;
pub(crate) mod planner;
pub(crate) mod pose;
pub(crate) mod random;
pub(crate) mod road;
pub(crate) mod simd;
pub(crate) mod steering;
pub(crate) mod tpcap;
pub(crate) mod traffic;

/// Ticks in a simulated second.
pub(crate) const TICK_RATE: u32 = 60;
/// Seconds in a tick.
pub(crate) const DT: f64 = 1.0 / TICK_RATE as f64;
