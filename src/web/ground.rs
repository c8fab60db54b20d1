//! A scene's still ground, kept as tiles, so that no frame has to paint all of it.
//!
//! A moving camera has tiles painted just ahead of it. A zooming one stretches them, and sharp ones
//! follow a few in each frame. After a change, only those tiles are painted whose shapes differ.
//! While the camera rests, only the places that were drawn over are copied to the screen again.

use super::dom::seconds;
use super::painter::{Painter, Surface};
use glam::DVec2;
use std::ops::Range;
use tiltyard_geometry::Bounds;
use tiltyard_render::Drawing;
use tiltyard_render::camera::{Camera, View};
use tiltyard_render::picture::{Op, Picture};

/// In the canvas's pixels, as all lengths here are.
const TILE: DVec2 = DVec2::new(512.0, 256.0);
/// CSS pixels that a tile's camera sees beyond it, for the marks and labels of things next door.
const OVERLAP: f64 = 44.0;
/// How far outside the canvas tiles are painted ahead, and kept.
const AHEAD: f64 = 48.0;
const KEPT: f64 = 200.0;
/// How far a zoom may stretch tiles, and for how many frames after it stops.
const STRETCHES: Range<f64> = 0.7..1.6;
const REST_FRAMES: u32 = 6;
/// Seconds of a frame for tiles that could wait, and for those without which a zoom leaves a hole.
const BUDGET: f64 = 0.003;
const HOLE_BUDGET: f64 = 0.012;
/// Past so many places to restore, it is faster to copy all.
const MOST_DIRTY: usize = 48;

struct Tile {
    /// Its column and row.
    cell: DVec2,
    surface: Surface,
    /// What the surface shows.
    shapes: Option<(Vec<Op>, String)>,
    /// Whether those are known to be the ground's shapes still.
    is_current: bool,
}

/// Tiles at one scale, counted from the top left of its camera's view.
#[derive(Default)]
struct Grid {
    camera: Camera,
    tiles: Vec<Tile>,
    /// Where the corner of the first cell now lies on the canvas, and how large a tile is there.
    origin: DVec2,
    pitch: DVec2,
}

impl Grid {
    fn follow(&mut self, camera: Camera, ratio: f64) {
        self.origin = camera.to_screen(self.camera.to_world(DVec2::ZERO)) * ratio;
        self.origin = self.origin.round();
        self.pitch = TILE * (camera.scale / self.camera.scale);
    }

    /// In whole pixels, so that no seam shows.
    fn place(&self, cell: DVec2) -> Bounds {
        let corner = |cell: DVec2| (self.origin + cell * self.pitch).round();
        Bounds::new(corner(cell), corner(cell + 1.0))
    }

    fn cells(&self, region: Bounds) -> Vec<DVec2> {
        let cell = |point: DVec2| ((point - self.origin) / self.pitch).floor();
        let first = cell(region.min + 0.5);
        let counts = cell(region.max - 0.5) - first + 1.0;
        let mut cells = Vec::new();
        for row in 0..counts.y as u32 {
            for column in 0..counts.x as u32 {
                cells.push(first + DVec2::new(column.into(), row.into()));
            }
        }
        cells
    }

    fn find(&self, cell: DVec2) -> Option<usize> {
        self.tiles.iter().position(|tile| tile.cell == cell)
    }

    fn area(&self) -> f64 {
        self.tiles.len() as f64 * self.pitch.element_product()
    }

    fn covers(&self, region: Bounds) -> bool {
        // A far stretched grid would have very many cells to try.
        region.size().element_product() <= self.area()
            && (self.cells(region).iter()).all(|&cell| self.find(cell).is_some())
    }

    fn show(&self, screen: &Surface, regions: &[Bounds]) {
        for tile in &self.tiles {
            let place = self.place(tile.cell);
            for region in regions.iter().filter(|it| it.overlaps(place.padded(-0.5))) {
                screen.copy(&tile.surface, place, *region);
            }
        }
    }
}

#[derive(Default)]
pub struct Ground {
    grid: Grid,
    /// From before a zoom. It shows where `grid` has no tile yet.
    backdrop: Grid,
    spare: Vec<Tile>,
    /// The grid's origin, if the screen still shows its tiles but for the `dirty` places.
    shown_at: Option<DVec2>,
    dirty: Vec<Bounds>,
    key: u64,
    ratio: f64,
    scale: f64,
    /// Frames since the scale last changed.
    steady_frames: u32,
    picture: Picture,
}

impl Ground {
    /// For when the browser has emptied the tiles.
    pub fn forget(&mut self) {
        self.spare.append(&mut self.grid.tiles);
        self.spare.append(&mut self.backdrop.tiles);
    }

    /// The screen has been emptied or painted over.
    pub fn invalidate_all(&mut self) {
        self.shown_at = None;
        self.dirty.clear();
    }

    /// Something has been drawn over these places, which are in CSS pixels.
    pub fn invalidate(&mut self, places: &[Bounds]) {
        let ratio = self.ratio;
        for place in places.iter().take(MOST_DIRTY + 1) {
            let (min, max) = ((place.min * ratio).floor(), (place.max * ratio).ceil());
            self.dirty.push(Bounds::new(min, max));
        }
    }

    /// Covers the screen with the ground that has this key, and says whether all of it is sharp.
    pub fn draw(
        &mut self,
        drawing: &dyn Drawing,
        key: u64,
        painter: &mut Painter,
        screen: &Surface,
    ) -> bool {
        let start = seconds();
        let has_changed = std::mem::replace(&mut self.key, key) != key;
        if has_changed {
            for tile in &mut self.grid.tiles {
                tile.is_current = false;
            }
        }
        self.choose_grid(drawing.camera(), painter.ratio, has_changed);

        let canvas = Bounds::new(DVec2::ZERO, screen.size());
        let zooms = !self.backdrop.tiles.is_empty() || self.grid.pitch != TILE;
        let (mut gaps, mut has_holes) = (Vec::new(), false);
        for cell in self.grid.cells(canvas) {
            let seen = self.grid.place(cell).cut_to(canvas);
            let is_hole = !self.backdrop.covers(seen);
            let budget = if is_hole { HOLE_BUDGET } else { BUDGET };
            if zooms && self.grid.find(cell).is_none() && seconds() > start + budget {
                gaps.push(seen);
                has_holes |= is_hole;
            } else {
                self.update(cell, drawing, painter, screen);
            }
        }
        if has_holes {
            screen.clear();
        }
        if gaps.is_empty() {
            self.spare.append(&mut self.backdrop.tiles);
        }
        let is_sharp = gaps.is_empty() && self.grid.pitch == TILE;
        if is_sharp && seconds() < start + BUDGET / 2.0 {
            (self.grid.cells(canvas.padded(AHEAD)).into_iter())
                .any(|cell| self.update(cell, drawing, painter, screen));
        }
        self.backdrop.show(screen, &gaps);
        let origin = is_sharp.then_some(self.grid.origin);
        let rests = std::mem::replace(&mut self.shown_at, origin) == origin && is_sharp;
        if !rests || self.dirty.len() > MOST_DIRTY {
            for tile in &self.grid.tiles {
                let place = self.grid.place(tile.cell);
                if place.overlaps(canvas) {
                    screen.show(&tile.surface, place);
                }
            }
        } else {
            self.grid.show(screen, &self.dirty);
        }
        self.dirty.clear();

        let grid = &mut self.grid;
        for index in (0..grid.tiles.len()).rev() {
            let place = grid.place(grid.tiles[index].cell);
            if !place.overlaps(canvas.padded(KEPT)) {
                self.spare.push(grid.tiles.swap_remove(index));
            }
        }
        is_sharp
    }

    /// Begins a new grid if the present one no longer suits the camera. After a change, old tiles
    /// may be of another scene.
    fn choose_grid(&mut self, camera: Camera, ratio: f64, has_changed: bool) {
        let is_steady = std::mem::replace(&mut self.scale, camera.scale) == camera.scale;
        self.steady_frames = (self.steady_frames + 1).min(REST_FRAMES) * u32::from(is_steady);
        let stretch = camera.scale / self.grid.camera.scale;
        if has_changed {
            self.spare.append(&mut self.backdrop.tiles);
        }
        if (ratio, camera.angle) != (self.ratio, self.grid.camera.angle)
            || has_changed && stretch != 1.0
        {
            self.forget();
        }
        let may_stretch = self.steady_frames < REST_FRAMES && STRETCHES.contains(&stretch);
        if self.grid.tiles.is_empty() || stretch != 1.0 && !may_stretch {
            if self.grid.area() > self.backdrop.area() {
                std::mem::swap(&mut self.backdrop, &mut self.grid);
            }
            self.spare.append(&mut self.grid.tiles);
            (self.grid.camera, self.ratio) = (camera, ratio);
        }
        self.grid.follow(camera, ratio);
        self.backdrop.follow(camera, ratio);
    }

    /// Makes sure of the cell's tile, and says whether that was any work.
    fn update(
        &mut self,
        cell: DVec2,
        drawing: &dyn Drawing,
        painter: &mut Painter,
        screen: &Surface,
    ) -> bool {
        let index = self.grid.find(cell).unwrap_or_else(|| {
            let spare = self.spare.pop().map(|tile| tile.surface);
            self.grid.tiles.push(Tile {
                cell,
                surface: spare.unwrap_or_else(|| Surface::off_screen(TILE, true)),
                shapes: None,
                is_current: false,
            });
            self.grid.tiles.len() - 1
        });
        let (tile, picture) = (&mut self.grid.tiles[index], &mut self.picture);
        if std::mem::replace(&mut tile.is_current, true) {
            return false;
        }
        let (ratio, Bounds { min, max }) = (self.ratio, self.grid.camera.view.clear);
        let overlap = DVec2::splat((OVERLAP * ratio).ceil());
        let shift = (overlap - cell * TILE) / ratio;
        let view = View {
            size: (TILE + 2.0 * overlap) / ratio,
            clear: Bounds::new(min + shift, max + shift),
        };
        let camera = Camera {
            view,
            ..self.grid.camera
        };
        picture.begin(camera, ratio);
        drawing.draw_ground(picture);
        picture.cull(Bounds::new(overlap / ratio, (overlap + TILE) / ratio));
        if (tile.shapes.as_ref()).is_none_or(|it| it.0 != picture.ops || it.1 != picture.words) {
            tile.surface.clear();
            painter.paint(picture, &tile.surface, -overlap, None);
            tile.shapes = Some((picture.ops.clone(), picture.words.clone()));
            // A canvas puts its work off until a pixel is wanted, which would hide it from the clock.
            let pixel = Bounds::new(DVec2::ZERO, DVec2::ONE);
            screen.copy(&tile.surface, Bounds::new(DVec2::ZERO, TILE), pixel);
            self.dirty.push(pixel);
            self.dirty.push(self.grid.place(cell));
        }
        true
    }
}
