//! Cuts walls into straight pieces, each of which knows the pieces that it joins.

use glam::DVec2;

/// The sine of the sharpest bend, 20°, that is part of a curve rather than a corner.
const SHARPEST_BEND: f64 = 0.343;

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub ends: [DVec2; 2],
    /// The piece that goes on from each end.
    pub joins: [Option<u32>; 2],
    /// The sine of the larger bend at its ends, corners aside.
    bend: f64,
}

impl Piece {
    pub fn direction(&self) -> DVec2 {
        (self.ends[1] - self.ends[0]).normalize_or_zero()
    }

    /// The sine of the most that the curve turns at this piece and over so many more metres.
    pub fn turn(&self, travel: f64) -> f64 {
        let pieces = 1.0 + travel / self.ends[0].distance(self.ends[1]).max(1e-12);
        (self.bend * pieces).min(SHARPEST_BEND)
    }

    /// Its point nearest to `point`, and the piece that goes on from there if that is an end.
    pub fn nearest(&self, point: DVec2) -> (DVec2, Option<u32>) {
        let [from, to] = self.ends;
        let (along, span) = ((point - from).dot(to - from), from.distance_squared(to));
        if along <= 0.0 {
            (from, self.joins[0])
        } else if along >= span {
            (to, self.joins[1])
        } else {
            (from + (to - from) * (along / span), None)
        }
    }

    /// The cosine of the turn from going out of this `end` to going on along `other`.
    pub fn straightness(&self, end: usize, other: &Self) -> f64 {
        let outward = self.direction() * [-1.0, 1.0][end];
        let onward = other.direction() * other.direction().dot(outward).signum();
        let goes_on = (other.ends.iter()).any(|&it| (it - self.ends[end]).dot(onward) > 1e-9);
        outward.dot(onward) * if goes_on { 1.0 } else { -1.0 }
    }

    pub fn join(&mut self, end: usize, id: u32, other: &Self) {
        self.joins[end] = Some(id);
        let bend = self.direction().perp_dot(other.direction()).abs();
        if self.straightness(end, other) > 0.0 && bend < SHARPEST_BEND {
            self.bend = self.bend.max(bend);
        }
    }
}

/// The pieces of a wall, joined in a row. Their ids count from `first`.
pub(super) fn pieces(wall: &[DVec2], first: u32) -> Vec<Piece> {
    let mut points = wall.to_vec();
    points.dedup();
    // A wall of no length is still a pin.
    points.extend(wall.get(1).filter(|_| points.len() == 1));
    let loose = |ends: &[DVec2]| Piece {
        ends: [ends[0], ends[1]],
        joins: [None; 2],
        bend: 0.0,
    };
    let mut pieces: Vec<Piece> = points.windows(2).map(loose).collect();
    for index in 1..pieces.len() {
        let (id, before, after) = (first + index as u32, pieces[index - 1], pieces[index]);
        pieces[index - 1].join(1, id, &after);
        pieces[index].join(0, id - 1, &before);
    }
    pieces
}
