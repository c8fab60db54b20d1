//! A sprite from an earlier frame, and whether it can be reused for what is to be drawn now.

use super::cull::extent;
use super::picture::Op;
use super::sprite_sheet::{Sprite, inset_frame};
use glam::DVec2;
use tiltyard_geometry::Bounds;

/// How many of the canvas's pixels a sprite may be out by. One that has just moved on by a whole
/// pixel may be out by half of one, as the ground is.
const STILL_ERROR: f64 = 0.125;
const MOVING_ERROR: f64 = 0.5;
/// For so many seconds it may be out by more, and an inset by any amount. So things move in every
/// frame, but may change their shape only 30 times a second.
const REPAINT_INTERVAL: f64 = 0.028;
/// In CSS pixels: how much more, for most things and for one that is `SMALL`, such as a walker.
const RECENT_ERROR: f64 = 1.0;
pub const MOST_SPRITE_ERROR: f64 = 3.0;
const SMALL: f64 = 60.0;

#[derive(Default)]
pub(super) struct CachedSprite {
    /// What was painted, or nothing.
    ops: Vec<Op>,
    centre: DVec2,
    sprite: Sprite,
    /// Whether the window cut some of it off, so that it can't be moved.
    is_cut: bool,
    painted_at: f64,
    /// From where it was painted to where it last showed.
    shift: DVec2,
}

impl CachedSprite {
    pub fn store(&mut self, ops: &[Op], sprite: Sprite, window: Bounds, ratio: f64, time: f64) {
        let is_inside = |corner: DVec2| window.padded(-1.0).contains(corner / ratio);
        self.is_cut = !is_inside(sprite.on_canvas) || !is_inside(sprite.on_canvas + sprite.size);
        (self.sprite, self.centre) = (sprite, extent(ops).centre());
        (self.painted_at, self.shift) = (time, DVec2::ZERO);
        self.ops.clear();
        self.ops.extend_from_slice(ops);
    }

    pub fn forget(&mut self) {
        self.ops.clear();
    }

    /// The sprite, moved by whole pixels, if that is as good as painting `ops`.
    pub fn reuse(&mut self, ops: &[Op], ratio: f64, time: f64) -> Option<Sprite> {
        let (is_recent, frame) = (time < self.painted_at + REPAINT_INTERVAL, inset_frame(ops));
        if is_recent && frame.is_some() && frame == inset_frame(&self.ops) {
            return Some(self.sprite);
        }
        if ops.len() != self.ops.len() {
            return None;
        }
        let shift = match self.is_cut {
            true => DVec2::ZERO,
            false => ((extent(ops).centre() - self.centre) * ratio).round(),
        };
        let moves = std::mem::replace(&mut self.shift, shift) != shift;
        let error = match is_recent {
            true if self.sprite.size.max_element() < SMALL * ratio => MOST_SPRITE_ERROR,
            true => RECENT_ERROR,
            false if moves => MOVING_ERROR / ratio,
            false => STILL_ERROR / ratio,
        };
        are_alike(&self.ops, ops, shift / ratio, error).then_some(Sprite {
            on_canvas: self.sprite.on_canvas + shift,
            ..self.sprite
        })
    }
}

/// Whether `new` is `old` moved by `shift`, with no point out by more than `error` either way.
fn are_alike(old: &[Op], new: &[Op], shift: DVec2, error: f64) -> bool {
    let near = |old: &DVec2, new: &DVec2| {
        (new.x - old.x - shift.x).abs() <= error && (new.y - old.y - shift.y).abs() <= error
    };
    // Sizes and angles differ in their last bits as a thing moves.
    let same = |old: &f64, new: &f64| (new - old).abs() < 1e-6;
    old.iter().zip(new).all(|pair| match pair {
        (Op::Move(old), Op::Move(new)) | (Op::Line(old), Op::Line(new)) => near(old, new),
        (
            Op::Curve { control, end },
            Op::Curve {
                control: new_control,
                end: new_end,
            },
        ) => near(control, new_control) && near(end, new_end),
        (
            Op::Arc {
                centre,
                radius,
                from,
                sweep,
            },
            Op::Arc {
                centre: new_centre,
                radius: new_radius,
                from: new_from,
                sweep: new_sweep,
            },
        ) => {
            near(centre, new_centre)
                && same(radius, new_radius)
                && same(sweep, new_sweep)
                && (new_from - from).abs() * radius <= error
        }
        (
            Op::FillRadial {
                centre,
                radius,
                inner,
                outer,
            },
            Op::FillRadial {
                centre: new_centre,
                radius: new_radius,
                inner: new_inner,
                outer: new_outer,
            },
        ) => {
            near(centre, new_centre)
                && same(radius, new_radius)
                && (inner, outer) == (new_inner, new_outer)
        }
        (Op::Stroke(old), Op::Stroke(new)) => {
            (old.color, old.round) == (new.color, new.round)
                && same(&old.width, &new.width)
                && same(&old.dash[0], &new.dash[0])
                && same(&old.dash[1], &new.dash[1])
        }
        (old, new) => old == new,
    })
}
