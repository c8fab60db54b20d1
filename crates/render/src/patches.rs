//! Which parts of a raster have changed. A crowd on a road leaves most of the screen alone, and
//! clearing and copying all of it would be a third of a frame.

use std::ops::Range;

const WIDTH: usize = 64;
const HEIGHT: usize = 32;
/// A patch reaches so many pixels into those after it, so one mark is enough for a tiny stamp.
pub(super) const OVERHANG: usize = 4;

/// It holds more than the backdrop.
pub(super) const DRAWN: u8 = 1;
/// The screen shows something else there.
pub(super) const STALE: u8 = 2;

/// Columns and rows of pixels.
pub type Area = [Range<usize>; 2];

#[derive(Debug, Default)]
pub(super) struct Patches {
    size: [usize; 2],
    columns: usize,
    flags: Vec<u8>,
}

impl Patches {
    /// All are drawn, and so will be cleared.
    pub fn new(width: usize, height: usize) -> Self {
        let columns = width.div_ceil(WIDTH);
        Self {
            size: [width, height],
            columns,
            flags: vec![DRAWN | STALE; columns * height.div_ceil(HEIGHT)],
        }
    }

    pub fn mark_pixel(&mut self, column: usize, row: usize, flags: u8) {
        let index = row / HEIGHT * self.columns + column / WIDTH;
        if let Some(patch) = self.flags.get_mut(index) {
            *patch |= flags;
        }
    }

    pub fn mark(&mut self, [columns, rows]: Area, flags: u8) {
        for row in rows.start / HEIGHT..rows.end.div_ceil(HEIGHT) {
            for column in columns.start / WIDTH..columns.end.div_ceil(WIDTH) {
                self.mark_pixel(column * WIDTH, row * HEIGHT, flags);
            }
        }
    }

    /// Visits each run of patches that have the flag, and takes it off them.
    pub fn take(&mut self, flag: u8, mut visit: impl FnMut(Area)) {
        let [width, height] = self.size;
        for (row, patches) in self.flags.chunks_mut(self.columns.max(1)).enumerate() {
            let (rows, mut left) = (row * HEIGHT..height.min((row + 1) * HEIGHT + OVERHANG), 0);
            for run in patches.chunk_by_mut(|a, b| a & flag == b & flag) {
                let right = left + run.len() * WIDTH;
                if run[0] & flag != 0 {
                    visit([left..width.min(right + OVERHANG), rows.clone()]);
                }
                for patch in run {
                    // What is cleared has to be cleared on the screen too.
                    *patch = (*patch | if *patch & flag == DRAWN { STALE } else { 0 }) & !flag;
                }
                left = right;
            }
        }
    }
}
