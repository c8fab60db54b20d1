//! Makes a path one that is steered on the move: each turn of the wheel is spread along a piece.

use super::optimise::{Optimiser, SHORTEST};
use super::path::{Path, Piece};
use super::rig::Rig;
use crate::plan::Move;

/// The metres for which the curvature is held within a turn of the wheel, while it is optimised and
/// in the end.
const ROUGH_ARC: f64 = 0.7;
const FINE_ARC: f64 = 0.045;

impl Optimiser<'_> {
    /// From the `simple` path if there is room for its turns of the wheel, or else from the `rough`
    /// one, steering all the way.
    pub async fn rolled(&self, simple: &Path, rough: &Path, rate: f64) -> Option<Path> {
        for mut path in [
            with_turns(self.rig, simple, rate),
            all_turning(self.rig, rough),
        ] {
            cut_turns(&mut path, ROUGH_ARC);
            self.gather(&mut path).await;
            if let Some((mut path, _)) = self.settle(path, f64::INFINITY).await {
                cut_turns(&mut path, FINE_ARC);
                if self.is_drivable(&mut path).await {
                    return Some(path);
                }
            }
        }
        None
    }
}

fn cut_turns(path: &mut Path, longest: f64) {
    for piece in path.0.iter_mut().filter(|it| it.arcs > 1) {
        piece.arcs = ((piece.length() / longest).ceil() as u32).max(2);
    }
}

/// With a turn of the wheel in place of each jump in curvature, at `rate` for each metre.
fn with_turns(rig: &Rig, path: &Path, rate: f64) -> Path {
    // What the wheel is turned from as each piece begins, and the metres that takes.
    let turn = |index: usize| {
        let piece = path.0[index];
        let from = match index.checked_sub(1).map(|it| path.0[it]) {
            Some(before) => (before.gear == piece.gear).then_some(before.step.curvature),
            None => rig.first_curvature(piece.gear),
        };
        from.filter(|&it| it != piece.step.curvature)
            .map(|it| (it, ((it - piece.step.curvature).abs() / rate).max(SHORTEST)))
    };
    let half = |index: usize| turn(index).map_or(0.0, |it| it.1 / 2.0);
    let mut pieces = Vec::new();
    for index in 0..path.count() {
        let (link, piece) = (path.link(index), path.0[index]);
        let lead = if index == 0 {
            2.0 * half(0)
        } else {
            half(index)
        };
        let shrink = ((piece.length() - SHORTEST) / (lead + half(index + 1))).clamp(0.0, 1.0);
        let (first, last) = (lead * shrink, piece.length() - half(index + 1) * shrink);
        let part = |from: f64, length: f64| Piece {
            from: link.driven(rig, from / piece.length()),
            step: Move::new(length * piece.gear, piece.step.curvature),
            ..piece
        };
        if let Some((curvature, length)) = turn(0).filter(|_| index == 0) {
            pieces.push(Piece {
                arcs: 2,
                is_held: true,
                ..Piece::new(piece.from, Move::new(length * piece.gear, curvature))
            });
        }
        pieces.push(part(first, last - first));
        if let Some((_, length)) = turn(index + 1) {
            pieces.push(Piece {
                arcs: 2,
                ..part(last, length)
            });
        }
    }
    pieces.push(path.0[path.count()]);
    pieces[0].from = path.0[0].from;
    pieces[0].is_held |= rig.first_curvature(pieces[0].gear).is_some();
    Path(pieces)
}

fn all_turning(rig: &Rig, path: &Path) -> Path {
    let mut path = path.split(rig, |_| 2);
    for index in 0..path.count() {
        path.0[index].arcs = 1 + u32::from(path.0[index].gear == path.0[index + 1].gear);
    }
    if let Some(curvature) = rig.first_curvature(path.0[0].gear) {
        (path.0[0].step.curvature, path.0[0].is_held) = (curvature, true);
    }
    path
}
