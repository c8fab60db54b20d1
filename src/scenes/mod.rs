//! The scenes: presets, rules, what input means and what to draw.

pub(crate) mod bead;
pub(crate) mod car;
pub(crate) mod car_art;
pub(crate) mod driving;
pub(crate) mod editor;
mod kind;
pub(crate) mod lot_art;
pub(crate) mod manoeuvre;
pub(crate) mod parking;
pub(crate) mod path;
#[cfg(test)]
mod rig;
mod scene;

pub(crate) use kind::{Kind, Preset, Series, Start};
pub(crate) use scene::{Formula, Look, Scene, Tick};

/// Every scene. Tabs come in this order.
pub(crate) const KINDS: &[&Kind] = &[&bead::KIND, &path::KIND, &car::KIND, &parking::KIND];
