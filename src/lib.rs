//! Tiltyard: a motion lab. Units are metres, seconds and radians, with y up.
#![allow(dead_code, unused_imports, unused_macros)]

#[macro_use]
mod frame;
mod lab;
mod motion;
pub mod planning;
mod scenes;
#[cfg(target_arch = "wasm32")]
mod web;

pub use lab::{Error, Lab};
#[cfg(target_arch = "wasm32")]
pub use web::start_page;
