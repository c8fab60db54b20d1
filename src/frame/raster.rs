//! A pixel buffer under the vectors, for drawing many small things at once.

use super::palette::Color;

#[derive(Debug, Default)]
pub(crate) struct Raster {
    pub width: usize,
    pub height: usize,
    /// Pixels of this buffer to a CSS pixel.
    pub ratio: f64,
    /// Row by row from the top, each `0xAABBGGRR`, which is RGBA in memory.
    pub pixels: Vec<u32>,
}

impl Raster {
    pub fn clear(&mut self, width: usize, height: usize, ratio: f64, background: Color) {
        (self.width, self.height, self.ratio) = (width, height, ratio);
        self.pixels.clear();
        self.pixels
            .resize(width * height, background.0.swap_bytes());
    }
}
