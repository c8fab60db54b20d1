//! Holds a path as pieces that each have a state of their own, so that there may be gaps between them.
//!
//! A trailer is stable when it is pulled, and magnifies every error when it is pushed. So a piece is
//! always worked out forwards, and one that is driven in reverse from its far end.

use super::least_squares::BLOCK;
use super::rig::{Rig, State};
use crate::plan::{Move, Towing};
use std::ops::Range;
use tiltyard_geometry::math::lerp;

/// The places of a piece's unknowns.
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const YAW: usize = 2;
pub(super) const ANGLE: usize = 3;
pub(super) const LENGTH: usize = 4;
pub(super) const CURVATURE: usize = 5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub from: State,
    pub step: Move,
    /// 1 forward, −1 in reverse, and 0 for the last piece, which only holds the end.
    pub gear: f64,
    /// Its curvature is not to be changed.
    pub is_held: bool,
    /// With more than one, its curvature changes steadily to that of the next piece.
    pub arcs: u32,
}

impl Piece {
    pub fn new(from: State, step: Move) -> Self {
        Self {
            from,
            step,
            gear: if step.length == 0.0 { 0.0 } else { step.gear() },
            is_held: false,
            arcs: 1,
        }
    }

    pub fn length(&self) -> f64 {
        self.step.length * self.gear
    }

    pub fn unknown(&mut self, index: usize) -> &mut f64 {
        match index {
            X => &mut self.from.pose.x,
            Y => &mut self.from.pose.y,
            YAW => &mut self.from.pose.yaw,
            ANGLE => &mut self.from.angle,
            LENGTH => &mut self.step.length,
            _ => &mut self.step.curvature,
        }
    }
}

/// A piece and the one after it.
#[derive(Clone, Copy)]
pub(super) struct Link(pub [Piece; 2]);

impl Link {
    /// Which of the two holds the state that it is worked out from.
    pub fn anchor(&self) -> usize {
        usize::from(self.0[0].gear < 0.0)
    }

    /// The change of curvature from one to the other.
    pub fn bend(&self) -> f64 {
        self.0[1].step.curvature - self.0[0].step.curvature
    }

    /// Whether a turn of the wheel follows, which must begin at this piece's steady curvature.
    pub fn is_before_turn(&self) -> bool {
        let [own, next] = self.0;
        own.arcs == 1 && next.arcs > 1 && own.gear == next.gear
    }

    /// The arc at `index`, counted from the anchor, as a move forwards.
    fn arc(&self, index: u32) -> Move {
        let [own, next] = self.0;
        let (count, curvatures) = (
            f64::from(own.arcs),
            [own.step.curvature, next.step.curvature],
        );
        let share = (f64::from(index) + 0.5) / count;
        let curvature = match own.arcs {
            1 => own.step.curvature,
            _ => lerp(
                curvatures[self.anchor()],
                curvatures[1 - self.anchor()],
                share,
            ),
        };
        Move::new(own.length() / count, curvature)
    }

    /// The state at `share` of the way from the anchor.
    pub fn at(&self, rig: &Rig, share: f64) -> State {
        let arcs = share * f64::from(self.0[0].arcs);
        rig.world.counter.charge(2 * arcs.ceil() as usize);
        (0..arcs.ceil() as u32).fold(self.0[self.anchor()].from, |state, index| {
            let (arc, part) = (self.arc(index), (arcs - f64::from(index)).min(1.0));
            rig.after(state, Move::new(arc.length * part, arc.curvature))
        })
    }

    /// The state at `share` of the way in driving order.
    pub fn driven(&self, rig: &Rig, share: f64) -> State {
        self.at(rig, [share, 1.0 - share][self.anchor()])
    }

    /// The unknowns that shape it. Those of the anchor's pose only carry it about.
    pub fn shaping(&self) -> impl Iterator<Item = usize> {
        let [own, _] = self.0;
        let curvatures = [
            (!own.is_held).then_some(CURVATURE),
            (own.arcs > 1).then_some(BLOCK + CURVATURE),
        ];
        [self.anchor() * BLOCK + ANGLE, LENGTH]
            .into_iter()
            .chain(curvatures.into_iter().flatten())
    }

    pub fn nudged(mut self, unknown: usize, by: f64) -> Self {
        *self.0[unknown / BLOCK].unknown(unknown % BLOCK) += by;
        self
    }
}

/// The last piece has no length.
#[derive(Clone, Debug)]
pub(super) struct Path(pub Vec<Piece>);

impl Path {
    pub fn count(&self) -> usize {
        self.0.len() - 1
    }

    pub fn link(&self, index: usize) -> Link {
        Link([self.0[index], self.0[index + 1]])
    }

    pub fn length(&self) -> f64 {
        self.0.iter().map(Piece::length).sum()
    }

    /// The indices of each stretch in one gear.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let runs = self.0[..self.count()].chunk_by(|a, b| a.gear == b.gear);
        let place = |end: &mut usize, run: &[Piece]| {
            *end += run.len();
            Some(*end - run.len()..*end)
        };
        runs.scan(0, place).collect()
    }

    /// Of a stretch in one gear; negative in reverse.
    pub fn metres(&self, run: &Range<usize>) -> f64 {
        self.0[run.clone()].iter().map(|it| it.step.length).sum()
    }

    /// With each piece cut into so many.
    pub fn split(&self, rig: &Rig, parts: impl Fn(usize) -> u32) -> Self {
        let mut pieces = Vec::new();
        for index in 0..self.count() {
            let (link, count) = (self.link(index), parts(index));
            let mut piece = link.0[0];
            piece.step.length /= f64::from(count);
            pieces.push(piece);
            for part in 1..count {
                let share = f64::from(part) / f64::from(count);
                piece.from = link.driven(rig, share);
                pieces.push(piece);
            }
        }
        pieces.push(self.0[self.count()]);
        Self(pieces)
    }

    /// Its arcs in driving order, and the hitch angles between them.
    pub fn driven(&self, rig: &Rig) -> (Vec<Move>, Towing) {
        let (mut moves, mut angles) = (Vec::<Move>::new(), vec![self.0[0].from.angle]);
        for index in 0..self.count() {
            let link = self.link(index);
            let mut angle = link.0[link.anchor()].from.angle;
            let mut arcs = Vec::from_iter((0..link.0[0].arcs).map(|index| {
                let (arc, before) = (link.arc(index), angle);
                angle = rig.trailer.angle_after(angle, arc.length, arc.curvature);
                match link.anchor() {
                    0 => (arc, angle),
                    _ => (arc.reversed(), before),
                }
            }));
            if link.anchor() == 1 {
                arcs.reverse();
            }
            for (mut arc, angle) in arcs {
                let is_alike =
                    |last: &mut Move| (last.curvature, last.gear()) == (arc.curvature, arc.gear());
                if let Some(last) = moves.pop_if(is_alike) {
                    arc.length += last.length;
                    angles.pop();
                }
                moves.push(arc);
                angles.push(angle);
            }
        }
        let trailer = rig.trailer;
        (moves, Towing { trailer, angles })
    }
}
