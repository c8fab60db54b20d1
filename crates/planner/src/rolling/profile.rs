//! Describes a path by its steering: angles that are held, and steady turns of the wheel between them.

use crate::cost::LEAST_MOVE;
use crate::plan::{Move, POSE_SPACING, chained};
use glam::DVec3;
use tiltyard_geometry::math::{atan, lerp, tan};

/// The places of a hold's unknowns.
pub(super) const RAMP: usize = 0;
pub(super) const LENGTH: usize = 1;
pub(super) const STEER: usize = 2;
/// In metres: the reverse that gives a change of gear to turn the wheel at.
const SHUNT: f64 = 0.3;
/// The most that one arc of a hold turns.
const HOLD_TURN: f64 = 0.4;

#[derive(Clone, Copy)]
pub(super) struct Hold {
    pub gear: f64,
    /// The metres in which the wheel comes to its angle, the metres that it stays, and the angle.
    pub values: DVec3,
    /// Whether the wheel is at this angle already.
    pub is_given: bool,
    /// For the first hold in a gear, the least that is driven in that gear.
    pub least_run: f64,
}

/// A short part of a profile.
pub(super) struct Arc {
    pub step: Move,
    pub hold: usize,
    /// The length that it is a part of, and how large a part.
    pub part: (usize, f64),
    /// How much of its angle is its own hold's. The rest is that of the hold before.
    pub blend: f64,
}

#[derive(Clone)]
pub(super) struct Profile {
    pub holds: Vec<Hold>,
    pub wheelbase: f64,
}

impl Profile {
    /// `moves`, with turns of the wheel that take no distance yet. A move longer than `long` is
    /// held in two parts, so that it can swing wide.
    pub fn of(moves: &[Move], wheelbase: f64, given: Option<f64>, long: f64) -> Self {
        let mut holds = Vec::new();
        for run in moves.chunk_by(|a, b| a.gear() == b.gear()) {
            let hold = |length: f64, steer: f64| Hold {
                gear: run[0].gear(),
                values: DVec3::new(0.0, length, steer),
                is_given: false,
                least_run: LEAST_MOVE.min(crate::plan::length_of(run)),
            };
            if let Some(steer) = given.filter(|_| holds.is_empty()) {
                holds.push(Hold {
                    is_given: true,
                    ..hold(0.0, steer)
                });
            }
            for step in run {
                let parts = 1 + usize::from(step.length.abs() > long);
                let steer = atan(step.curvature * wheelbase);
                holds.extend(vec![hold(step.length.abs() / parts as f64, steer); parts]);
            }
        }
        Self { holds, wheelbase }
    }

    /// The centre of a nearly straight arc would be too far away to measure from.
    fn curvature(&self, steer: f64) -> f64 {
        match steer.abs() < 1e-9 {
            true => 0.0,
            false => tan(steer) / self.wheelbase,
        }
    }

    pub fn has_ramp(&self, index: usize) -> bool {
        index > 0 && self.holds[index - 1].gear == self.holds[index].gear
    }

    /// How far the wheel turns on its way to a hold while rolling.
    pub fn turn(&self, index: usize) -> f64 {
        match self.has_ramp(index) {
            true => self.holds[index].values[STEER] - self.holds[index - 1].values[STEER],
            false => 0.0,
        }
    }

    /// The holds from `first` to the next change of gear.
    pub fn run(&self, first: usize) -> impl Iterator<Item = usize> + Clone {
        (first..self.holds.len()).take_while(move |&it| it == first || self.has_ramp(it))
    }

    pub fn length_of_run(&self, first: usize) -> f64 {
        let length = |it: usize| self.holds[it].values[RAMP] + self.holds[it].values[LENGTH];
        self.run(first).map(length).sum()
    }

    /// With a change of gear in place of the ramp at `index`.
    pub fn shunted(mut self, index: usize) -> Self {
        let (before, after) = (self.holds[index - 1], self.holds[index]);
        let shunt = Hold {
            gear: -after.gear,
            values: DVec3::new(0.0, 0.0, before.values[STEER]),
            least_run: SHUNT,
            ..before
        };
        match before.is_given {
            true => self.holds[0] = shunt,
            false => self.holds.insert(index, shunt),
        }
        self
    }

    /// Its ramps are in arcs of at most `spacing`.
    pub fn arcs(&self, spacing: f64) -> Vec<Arc> {
        let mut arcs = Vec::new();
        for (index, hold) in self.holds.iter().enumerate() {
            let [ramp, length, steer] = hold.values.to_array();
            let mut add = |part, count: f64, blend: f64| {
                let curvature = self.curvature(steer - (1.0 - blend) * self.turn(index));
                arcs.push(Arc {
                    step: Move::new(hold.values[part] * hold.gear / count, curvature),
                    hold: index,
                    part: (part, 1.0 / count),
                    blend,
                });
            };
            if self.has_ramp(index) {
                let count = (ramp / spacing).ceil().max(1.0);
                (0..count as u32).for_each(|it| add(RAMP, count, (f64::from(it) + 0.5) / count));
            }
            let count = (length * tan(steer).abs() / self.wheelbase / HOLD_TURN)
                .ceil()
                .max(1.0);
            (0..count as u32).for_each(|_| add(LENGTH, count, 1.0));
        }
        arcs
    }

    /// As a plan has it. All steps in one gear are equally long, so none is too short for its turn.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for first in (0..self.holds.len()).filter(|&it| !self.has_ramp(it)) {
            let whole = self.length_of_run(first);
            let count = (whole / (0.999 * POSE_SPACING)).ceil();
            let (mut before, mut done) = (0.0, 0.0);
            for index in self.run(first) {
                let [ramp, length, steer] = self.holds[index].values.to_array();
                while done < count && (done + 0.5) * whole / count <= before + ramp + length {
                    let into = (done + 0.5) * whole / count - before;
                    let steer = match into < ramp {
                        true => lerp(steer - self.turn(index), steer, into / ramp),
                        false => steer,
                    };
                    let step = self.holds[first].gear * whole / count;
                    moves.push(Move::new(step, self.curvature(steer)));
                    done += 1.0;
                }
                before += ramp + length;
            }
        }
        chained(&moves, &[])
    }
}
