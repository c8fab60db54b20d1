//! Runs a scene: its clock and timeline, its files and links, and the app round it.

pub(crate) mod address;
pub(crate) mod app;
mod clock;
pub(crate) mod cockpit;
mod engine;
mod file;
mod fit;
#[cfg(test)]
mod fuzz;
pub(crate) mod hands;
mod library;
mod link;
#[cfg(test)]
mod manual;
mod panels;
mod qr;
mod recording;
pub(crate) mod setup;
pub(crate) mod shelf;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod tilt;
mod timeline;

pub use engine::Lab;
pub(crate) use file::{MAX_FILE_BYTES, too_large};
pub use library::Error;
pub(crate) use library::held_controls;
