//! All that reached a scene from outside, in order. With the setup, it makes the run again.

use super::setup::param_named;
use crate::frame::input::Input;
use crate::frame::param::Effect;
use crate::scenes::Kind;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// An hour.
pub(crate) const MAX_TICKS: u32 = 216_000;
pub(crate) const MAX_POINTERS: usize = 20;
pub(crate) const MAX_TILT: f64 = 8.0;
/// Changes in one tick, which are all applied without a pause.
const MAX_BURST: usize = 5000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Change {
    /// Holds until the next one.
    Input(Input),
    Set(String, String),
    Act(String, String),
}

/// A change, and the tick at which it was made.
pub(crate) type Entry = (u32, Change);

impl Change {
    pub fn bytes(&self) -> usize {
        size_of::<Entry>()
            + match self {
                Self::Input(input) => size_of_val(input.pointers.as_slice()),
                Self::Set(name, value) | Self::Act(name, value) => name.len() + value.len(),
            }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recording {
    pub ticks: u32,
    /// Of the state at the end, to tell whether a replay came out the same.
    pub hash: String,
    pub changes: Vec<Entry>,
}

impl Recording {
    pub fn check(&self, kind: &'static Kind) -> Result<(), String> {
        if self.ticks > MAX_TICKS {
            return Err(tr!(
                "error.count",
                name = "run.ticks",
                min = 0,
                max = MAX_TICKS,
                value = self.ticks
            ));
        }
        for (index, (tick, change)) in self.changes.iter().enumerate() {
            let tick_before = |back: usize| {
                index
                    .checked_sub(back)
                    .map(|earlier| self.changes[earlier].0)
            };
            let in_order = *tick <= self.ticks
                && tick_before(1) <= Some(*tick)
                && tick_before(MAX_BURST) != Some(*tick);
            let outcome = match change {
                _ if !in_order => Err(tr!("error.run-order")),
                Change::Input(input) if !is_possible(input) => Err(tr!("error.run-input")),
                Change::Set(name, value) => {
                    param_named(kind, name).and_then(|param| match param.effect {
                        Effect::Restart => Err(tr!("error.run-restart", name = param.name)),
                        _ => param.parse(value).map(drop),
                    })
                }
                _ => Ok(()),
            };
            outcome.map_err(|cause| format!("run.changes[{index}]: {cause}"))?;
        }
        Ok(())
    }
}

/// Whether a person's devices could have given this.
fn is_possible(input: &Input) -> bool {
    let within = |vector: DVec2, limit: f64| vector.abs().max_element() <= limit;
    input.pointers.len() <= MAX_POINTERS
        && (input.pointers.iter())
            .all(|pointer| within(pointer.position, 1e6) && within(pointer.origin, 1e6))
        && input.tilt.is_none_or(|tilt| within(tilt, MAX_TILT))
        && input
            .view
            .is_none_or(|view| view.min_element() >= 1.0 && within(view, 1e5))
        && (0.0..=1e4).contains(&input.pixel)
        && input.drive.is_none_or(|drive| {
            within(DVec2::new(drive.pedal, drive.steer.unwrap_or(0.0)), 1.0)
                && (0.0..=1.0).contains(&drive.brake)
        })
}
