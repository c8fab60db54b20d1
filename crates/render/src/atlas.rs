//! Keeps sprites from one frame to the next, for as long as they look the same.
//!
//! The atlas stands for a canvas as wide as a sheet. Each picture's new sprites go on it below the
//! earlier ones, and when it is full, it starts again from the top.

use super::cached_sprite::CachedSprite;
use super::picture::Op;
use super::sprite_sheet::{Sprite, SpriteSheet, WIDTH};
use crate::patches::Area;
use glam::DVec2;
use tiltyard_geometry::Bounds;

/// Once so many rows are in use, the next picture starts from the top.
const FULL: usize = 1024;
/// Rows that it grows by.
const GROWTH: usize = 512;

/// A sprite, and the indices of the first and last step that it stands for.
type Placed = (usize, usize, Sprite);

#[derive(Default)]
pub struct Atlas {
    /// The sprites that the last picture added, which belong at the row `top`.
    sheet: SpriteSheet,
    top: usize,
    height: usize,
    /// All of the last picture's sprites.
    pub placed: Vec<Placed>,
    /// In the order of their picture, which seldom changes.
    cached: Vec<CachedSprite>,
    /// The window and pixel ratio that they were painted for.
    window: Option<(Bounds, f64)>,
}

impl Atlas {
    /// In pixels.
    pub fn size(&self) -> DVec2 {
        DVec2::new(WIDTH as f64, self.height as f64)
    }

    /// The whole rows of pixels that the last picture added, and the area of them that is in use.
    pub fn added(&self) -> Option<(&[u32], Area)> {
        let area = [0..self.sheet.columns, self.top..self.top + self.sheet.rows];
        (self.sheet.rows > 0).then(|| (self.sheet.pixels(), area))
    }

    pub fn forget(&mut self) {
        self.cached.iter_mut().for_each(CachedSprite::forget);
        self.sheet.clear();
        self.top = 0;
    }

    /// Finds or paints the sprites among `ops`. A picture of a running scene has a `time`, in
    /// seconds. Any other is painted afresh, so that it is exact and owes nothing to earlier ones.
    pub fn prepare(&mut self, ops: &[Op], window: Bounds, ratio: f64, time: Option<f64>) {
        self.top += self.sheet.rows;
        let is_other =
            time.is_some() && self.window.replace((window, ratio)) != Some((window, ratio));
        if self.top > FULL || is_other {
            self.forget();
        }
        self.sheet.clear();
        self.placed.clear();
        let mut first = 0;
        while first < ops.len() {
            if matches!(ops[first], Op::Sprite) {
                let last = end_of_sprite(ops, first);
                // If it is left to the canvas, sprites within it still get their turn.
                if let Some(sprite) = self.sprite(&ops[first..last], window, ratio, time) {
                    self.placed.push((first, last, sprite));
                    first = last;
                }
            }
            first += 1;
        }
        let bottom = self.top + self.sheet.rows;
        if bottom > self.height {
            // Growing empties a canvas.
            self.height = bottom.next_multiple_of(GROWTH);
            self.forget();
            self.prepare(ops, window, ratio, time);
        }
    }

    /// The picture's next sprite.
    fn sprite(
        &mut self,
        ops: &[Op],
        window: Bounds,
        ratio: f64,
        time: Option<f64>,
    ) -> Option<Sprite> {
        let mut paint = || {
            let mut sprite = self.sheet.add(ops, window, ratio)?;
            sprite.on_sheet.y += self.top as f64;
            Some(sprite)
        };
        let Some(time) = time else {
            return paint();
        };
        let index = self.placed.len();
        if index == self.cached.len() {
            self.cached.push(CachedSprite::default());
        }
        let cached = &mut self.cached[index];
        cached.reuse(ops, ratio, time).or_else(|| {
            let sprite = paint()?;
            cached.store(ops, sprite, window, ratio, time);
            Some(sprite)
        })
    }
}

fn end_of_sprite(ops: &[Op], first: usize) -> usize {
    let (mut last, mut depth) = (first, 1);
    while depth > 0 {
        last += 1;
        depth += i32::from(matches!(ops[last], Op::Sprite));
        depth -= i32::from(matches!(ops[last], Op::EndSprite));
    }
    last
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cached_sprite::MOST_SPRITE_ERROR;
    use crate::camera::{Camera, View};
    use crate::palette::{AMBER, Color, WHITE};
    use crate::picture::Picture;
    use glam::dvec2;
    use tiltyard_geometry::random::Random;

    const WINDOW: Bounds = Bounds::new(DVec2::ZERO, DVec2::splat(400.0));

    /// An atlas with the canvas that it stands for, showing 60 pictures a second.
    #[derive(Default)]
    struct Screen {
        atlas: Atlas,
        canvas: Vec<u32>,
        frames: u32,
        paintings: u32,
    }

    /// Of what a sprite shows, in CSS pixels.
    #[derive(Debug)]
    struct Measurement {
        centre: DVec2,
        area: f64,
        color: Color,
    }

    impl Screen {
        fn show(
            &mut self,
            ratio: f64,
            running: bool,
            draw: impl FnMut(&mut Picture),
        ) -> Vec<Measurement> {
            let mut picture = Picture::default();
            picture.begin(Camera::default(), ratio);
            picture.on_screen(draw);
            self.frames += 1;
            let time = running.then_some(f64::from(self.frames) / 60.0);
            let atlas = &mut self.atlas;
            atlas.prepare(&picture.ops, WINDOW, ratio, time);
            if self.canvas.len() != atlas.height * WIDTH {
                self.canvas = vec![0; atlas.height * WIDTH];
            }
            if let Some((pixels, [columns, rows])) = atlas.added() {
                for (row, pixels) in rows.zip(pixels.chunks(WIDTH)) {
                    self.canvas[row * WIDTH..][columns.clone()]
                        .copy_from_slice(&pixels[columns.clone()]);
                }
                self.paintings += 1;
            }
            (self.atlas.placed.iter())
                .map(|it| self.measure(it.2, ratio))
                .collect()
        }

        fn measure(&self, sprite: Sprite, ratio: f64) -> Measurement {
            let (mut area, mut moment, mut color) = (0.0, DVec2::ZERO, Color(0));
            for row in 0..sprite.size.y as u32 {
                for column in 0..sprite.size.x as u32 {
                    let within = dvec2(column.into(), row.into());
                    let at = sprite.on_sheet + within;
                    let pixel = self.canvas[at.y as usize * WIDTH + at.x as usize].swap_bytes();
                    let cover = f64::from(pixel & 0xff) / 255.0;
                    (area, moment) = (area + cover, moment + (within + 0.5) * cover);
                    color = if cover == 1.0 { Color(pixel) } else { color };
                }
            }
            let centre = (sprite.on_canvas + moment / area) / ratio;
            Measurement {
                centre,
                area: area / (ratio * ratio),
                color,
            }
        }
    }

    fn square(picture: &mut Picture, centre: DVec2, half: f64, color: Color) {
        let bounds = Bounds::new(centre - half, centre + half);
        picture.sprite(|picture| _ = picture.rect(bounds).fill(color));
    }

    #[test]
    fn what_stands_or_slides_is_painted_once() {
        for (velocity, error) in [(DVec2::ZERO, 0.02), (dvec2(1.7, -1.1), 0.52)] {
            let mut screen = Screen::default();
            for frame in 0..60 {
                let centre = dvec2(100.3, 300.6) + velocity * f64::from(frame);
                let sprites = screen.show(1.0, true, |it| square(it, centre, 40.0, WHITE));
                assert!(sprites[0].centre.abs_diff_eq(centre, error), "{sprites:?}");
            }
            assert_eq!(screen.paintings, 1);
        }
    }

    #[test]
    fn what_comes_to_rest_ends_within_an_eighth_of_a_pixel_and_is_exact_when_paused() {
        let mut screen = Screen::default();
        let mut error_at = |x: f64, running: bool| {
            let sprites = screen.show(1.0, running, |it| square(it, dvec2(x, 99.0), 40.0, WHITE));
            (sprites[0].centre.x - x).abs()
        };
        let errors = [100.0, 101.4, 101.4, 101.5].map(|x| error_at(x, true));
        for (error, expected) in errors.into_iter().zip([0.0, 0.4, 0.0, 0.1]) {
            assert!((error - expected).abs() < 0.01, "{errors:?}");
        }
        assert!(error_at(101.5, false) < 0.01);
    }

    #[test]
    fn what_enters_the_window_is_not_left_cut_off() {
        let mut screen = Screen::default();
        for x in 0..50 {
            let centre = dvec2(x.into(), 99.0);
            let sprites = screen.show(1.0, true, |it| square(it, centre, 40.0, WHITE));
            let expected = 80.0 * (centre.x + 40.0).min(80.0);
            assert!(
                (sprites[0].area - expected).abs() <= 81.0,
                "{x}: {sprites:?}"
            );
        }
    }

    #[test]
    fn an_inset_shows_every_second_picture_unless_it_moves() {
        let mut screen = Screen::default();
        for (frame, shown) in [0, 0, 2, 3, 3, 5].into_iter().enumerate() {
            let corner = DVec2::splat(if frame < 3 { 20.0 } else { 200.0 });
            let clear = Bounds::new(corner, corner + 100.0);
            let camera = Camera::new(
                View {
                    size: clear.max,
                    clear,
                },
                DVec2::ZERO,
                1.0,
            );
            let place = |frame: usize| DVec2::X * 5.0 * frame as f64;
            let sprites = screen.show(1.0, true, |picture| {
                picture.inset(camera, 4.0, |it| square(it, place(frame), 9.0, WHITE));
            });
            let expected = clear.centre() + place(shown);
            assert!(
                sprites[0].centre.abs_diff_eq(expected, 0.02),
                "{frame}: {sprites:?}"
            );
        }
    }

    /// Through coming and going, changes of ratio, still pictures, growth and new starts.
    #[test]
    fn each_sprite_shows_its_own_thing() {
        let (mut screen, mut random) = (Screen::default(), Random::new(7, 0));
        let mut things: Vec<(DVec2, f64, Color)> = Vec::new();
        let (mut ratio, mut new_starts) = (1.0, 0);
        for _ in 0..400 {
            if things.len() < 2 || things.len() < 9 && random.chance(0.1) {
                let centre = dvec2(random.between(150.0, 250.0), random.between(150.0, 250.0));
                things.insert(0, (centre, random.between(8.0, 45.0), WHITE));
            } else if random.chance(0.05) {
                things.remove(random.index(things.len()));
            }
            let index = random.index(things.len());
            things[index].0 += dvec2(random.between(-3.0, 3.0), random.between(-3.0, 3.0));
            if random.chance(0.3) {
                things[index].2 = [WHITE, AMBER][random.index(2)];
            }
            if random.chance(0.02) {
                ratio = [1.0, 2.0, 2.625][random.index(3)];
            }
            let (running, top) = (random.chance(0.9), screen.atlas.top);
            let sprites = screen.show(ratio, running, |picture| {
                for &(centre, half, color) in &things {
                    square(picture, centre, half, color);
                }
            });
            new_starts += u32::from(screen.atlas.top < top);
            assert_eq!(sprites.len(), things.len());
            let error = if running { MOST_SPRITE_ERROR } else { 0.02 };
            for (measured, &(centre, half, color)) in sprites.iter().zip(&things) {
                assert!(measured.centre.abs_diff_eq(centre, error), "{measured:?}");
                assert!(
                    (measured.area.sqrt() / 2.0 - half).abs() < error,
                    "{measured:?}"
                );
                assert_eq!(measured.color, color);
            }
        }
        assert!(new_starts > 10 && screen.atlas.height > FULL);
    }
}
