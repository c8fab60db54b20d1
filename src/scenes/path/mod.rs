//! Vehicles that follow a road, and the other steering behaviours.

pub(crate) mod layout;
