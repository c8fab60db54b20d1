//! Small texts beside things, which keep clear of each other and of the canvas's edges.

use super::palette::Color;
use super::picture::Picture;
use glam::DVec2;
use tiltyard_geometry::Bounds;

pub const LABEL_SIZE: f64 = 13.0;
/// A label looks back at no more places than this, so that many labels stay cheap.
const MOST_AVOIDED: usize = 16;

impl Picture {
    /// Its place depends on the view and on earlier labels, so a tiled ground must use `text`.
    pub fn label(&mut self, at: DVec2, text: &str, color: Color) {
        let columns: f64 = text
            .chars()
            .map(|c| if c > '\u{2fff}' { 1.0 } else { 0.58 })
            .sum();
        let half = DVec2::new(columns * 0.5 + 0.3, 0.65) * LABEL_SIZE;
        if self.sees(at, self.px(half.x + 40.0)) {
            let (wanted, size) = (self.project(at), self.camera().view.size);
            let spot = claim_spot(wanted, half, size, &mut self.taken);
            self.on_screen(|picture| picture.text(spot, text, LABEL_SIZE, color, true));
        }
    }

    /// Keeps later labels so many CSS pixels away from a point.
    pub fn keep_clear(&mut self, at: DVec2, pixels: f64) {
        let spot = self.project(at);
        self.keep_clear_of(Bounds::new(spot - pixels, spot + pixels));
    }

    /// Keeps later labels out of this part of the screen.
    pub fn keep_clear_of(&mut self, place: Bounds) {
        self.taken.push(place);
    }

    /// An arrow with its value written past its tip.
    pub fn vector(&mut self, from: DVec2, to: DVec2, color: Color, value: &str) {
        self.arrow(from, to, color, 2.5);
        let beyond = (to - from).normalize_or(DVec2::Y) * DVec2::new(self.px(38.0), self.px(14.0));
        self.label(to + beyond, value, color);
    }
}

/// The centre for a box that reaches `half` each way, in a picture of this `size`: the nearest one
/// straight above or below `wanted` that touches nothing `taken`, which the box then joins.
pub fn claim_spot(wanted: DVec2, half: DVec2, size: DVec2, taken: &mut Vec<Bounds>) -> DVec2 {
    let room = Bounds::new(half, size - half);
    let wanted = wanted.min(room.max).max(room.min);
    let others = &taken[taken.len().saturating_sub(MOST_AVOIDED)..];
    let mut best = (f64::INFINITY, wanted);
    for way in [-1.0, 1.0] {
        let mut spot = wanted;
        // Each move is past one box for good.
        for _ in others {
            let place = Bounds::new(spot - half, spot + half);
            let Some(other) = others.iter().find(|other| other.overlaps(place)) else {
                break;
            };
            spot.y = other.centre().y + way * (other.size().y / 2.0 + half.y + 0.01);
        }
        let distance = (spot.y - wanted.y).abs();
        if room.contains(spot) && distance < best.0 {
            best = (distance, spot);
        }
    }
    taken.push(Bounds::new(best.1 - half, best.1 + half));
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::{Camera, View};
    use crate::palette::WHITE;
    use crate::picture::Op;
    use glam::dvec2;
    use tiltyard_geometry::random::Random;

    const SCREEN: DVec2 = dvec2(360.0, 640.0);

    /// Where labels of six letters land, in a picture with `ring` kept clear.
    fn landings(wishes: &[DVec2], ring: Option<DVec2>) -> Vec<DVec2> {
        let mut picture = Picture::default();
        // The frame before must leave nothing behind.
        for _ in 0..2 {
            picture.begin(Camera::new(View::whole(SCREEN), DVec2::ZERO, 30.0), 1.0);
            picture.on_screen(|picture| {
                ring.into_iter().for_each(|at| picture.keep_clear(at, 10.0));
                for &at in wishes {
                    picture.label(at, "0.45 m", WHITE);
                }
            });
        }
        let places = picture.ops.iter().map(|op| match op {
            Op::Text { at, .. } => *at,
            other => panic!("{other:?}"),
        });
        places.collect()
    }

    #[test]
    fn labels_with_room_stay_where_they_are_put() {
        let wishes = [dvec2(99.0, 99.0), dvec2(160.0, 99.0), dvec2(99.0, 120.0)];
        assert_eq!(landings(&wishes, Some(dvec2(99.0, 70.0))), wishes);
    }

    #[test]
    fn a_label_leaves_a_ring_by_the_nearer_side() {
        for side in [-1.0, 1.0] {
            let ring = dvec2(99.0, 99.0);
            let offset = landings(&[ring + dvec2(20.0, side)], Some(ring))[0] - ring;
            assert_eq!(offset.x, 20.0);
            assert!((16.5..20.0).contains(&(offset.y * side)), "{offset}");
        }
    }

    #[test]
    fn a_huddle_of_labels_is_readable_even_in_a_corner() {
        let mut random = Random::new(3, 0);
        for round in 0..300 {
            let middle = [DVec2::ZERO, SCREEN / 2.0, SCREEN][round % 3];
            let wishes = [0; 8]
                .map(|_| middle + dvec2(random.between(-40.0, 40.0), random.between(-30.0, 30.0)));
            let places = landings(&wishes, None);
            assert_eq!(places.len(), wishes.len());
            // Six letters of 13 pixels are at least so large.
            let size = dvec2(42.0, 13.0);
            for (index, place) in places.iter().enumerate() {
                assert!(Bounds::new(size / 2.0, SCREEN - size / 2.0).contains(*place));
                for other in &places[..index] {
                    assert!((place - other).abs().cmpge(size).any(), "{places:?}");
                }
            }
        }
    }
}
