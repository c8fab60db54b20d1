//! Finds where a path reverses outside a site's gates, which is mostly on the highway.

use super::gate::{Gate, Gear};
use super::plan::{Plan, placed};

/// Metres within which two places on a path are one.
const SAME_PLACE: f64 = 1e-3;

/// The gates by which a journey enters a site and leaves it, where those are crossed forwards.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub way_in: Option<Gate>,
    pub way_out: Option<Gate>,
}

/// The places in `via` and in `exit` of a line that is crossed on the way in and back on the way out.
pub(super) fn shared_line(via: &[Gate], exit: &[Gate]) -> Option<[usize; 2]> {
    via.iter()
        .enumerate()
        .find_map(|(first, way_in)| Some([first, exit.iter().position(|it| it.undoes(way_in))?]))
}

impl Access {
    /// A line that both legs cross, or else the first gate of each.
    pub fn of(via: &[Gate], exit: &[Gate]) -> Self {
        let [way_in, way_out] = shared_line(via, exit).unwrap_or_default();
        let forwards = |gate: &Gate| gate.gear == Gear::Forward;
        Self {
            way_in: via.get(way_in).copied().filter(forwards),
            way_out: exit.get(way_out).copied().filter(forwards),
        }
    }

    /// Whether a whole journey reverses before it has entered, and after it has first left.
    pub fn reverses_outside(&self, plan: &Plan) -> [bool; 2] {
        let crossing =
            |gate: Option<Gate>, after| gate?.first_crossing(plan.start, &plan.moves, after);
        let entered = crossing(self.way_in, 0.0).unwrap_or(0.0);
        let left = crossing(self.way_out, plan.length_in()).unwrap_or(f64::INFINITY);
        // Backing out to turn is leaving too.
        let line = (self.way_in).filter(|way_in| self.way_out.is_some_and(|it| it.undoes(way_in)));
        let left = placed(plan.start, &plan.moves)
            .filter_map(|(driven, from, step)| {
                Some(
                    line.as_ref()?
                        .meetings(from, step)
                        .map(move |it| driven + it),
                )
            })
            .flatten()
            .filter(|&along| along > entered + SAME_PLACE)
            .fold(left, f64::min);
        [(0.0, entered), (left, f64::INFINITY)].map(|(from, to)| plan.reverses_between(from, to))
    }
}

impl Plan {
    /// Whether it reverses anywhere between so many metres along it and so many.
    pub(super) fn reverses_between(&self, from: f64, to: f64) -> bool {
        placed(self.start, &self.moves).any(|(driven, _, step)| {
            step.length < 0.0 && (driven - step.length).min(to) - driven.max(from) > SAME_PLACE
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Move;
    use tiltyard_geometry::Pose;

    #[test]
    fn reversing_is_outside_before_the_gate_in_and_once_back_over_it() {
        let gate = Gate::new(Pose::new(5.0, 0.0, 0.0), 3.0, Gear::Forward);
        let access = Access::of(&[gate], &[gate.turned_round()]);
        for (lengths, expected) in [
            (&[9.0, -2.0, 3.0][..], [false, false]),
            (&[2.0, -1.0, 9.0], [true, false]),
            (&[9.0, -6.0, 7.0], [false, true]),
        ] {
            let plan = Plan {
                moves: lengths.iter().map(|&it| Move::new(it, 0.0)).collect(),
                ..Plan::default()
            };
            assert_eq!(access.reverses_outside(&plan), expected, "{lengths:?}");
        }
    }
}
