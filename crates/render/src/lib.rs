//! Pictures as lists of drawing operations, the camera, and the rasters and caches that paint them.

pub mod atlas;
pub mod camera;
mod coverage;
mod drawing;
pub mod kept_sprite;
pub mod labels;
mod outline;
pub mod palette;
pub mod patches;
pub mod picture;
pub mod raster;
mod shapes;
pub mod sprites;
mod trim;

pub use drawing::Drawing;
