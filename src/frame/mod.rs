//! The words that scenes and their host share.

#[macro_use]
pub(crate) mod text;
#[macro_use]
pub(crate) mod json;

pub(crate) mod atlas;
pub(crate) mod camera;
mod coverage;
pub(crate) mod event;
pub(crate) mod export;
pub(crate) mod input;
pub(crate) mod kept_sprite;
pub(crate) mod labels;
pub(crate) mod markup;
mod outline;
pub(crate) mod palette;
pub(crate) mod param;
pub(crate) mod patches;
pub(crate) mod picture;
pub(crate) mod raster;
mod shapes;
pub(crate) mod sprites;
mod trim;
pub(crate) mod units;
