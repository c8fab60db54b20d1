//! This crate models a car, its driver's controls and its contact with obstacles.

pub mod arc;
pub mod car;
pub mod classes;
pub mod contact;
pub mod driver;
pub mod knob;
pub mod library;
pub mod parts;
pub mod rig;
pub mod trailer;
