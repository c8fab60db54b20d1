//! Tiltyard: a motion lab. Units are metres, seconds and radians, with y up.
#![allow(dead_code, unused_imports, unused_macros)]

#[macro_use]
mod frame;
mod motion;
pub mod planning;
mod scenes;
