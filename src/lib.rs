//! Tiltyard: a motion lab. Units are metres, seconds and radians, with y up.
//!
//! [`Lab`] runs any of the app's scenes with no screen, and [`planning`] finds a parking manoeuvre.
#![warn(missing_docs)]
// Drawing and panels are reached only from `web`, so it is the wasm build that finds unused code.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

#[cfg(test)]
mod allocations;
#[macro_use]
mod frame;
mod lab;
pub mod planning;
mod scenes;
#[cfg(target_arch = "wasm32")]
mod web;

pub use lab::{Error, Lab};
#[cfg(target_arch = "wasm32")]
pub use web::start_page;
