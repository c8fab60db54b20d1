//! The history of a run: a log of changes, a copy of the scene now and then, and the measures.

use super::recording::{Change, Entry};
use crate::frame::input::Input;
use crate::frame::param::Params;
use crate::motion::TICK_RATE;
use crate::scenes::Scene;
use std::collections::VecDeque;

const HISTORY_TICKS: u32 = 10 * 60 * TICK_RATE;
/// With the spare room of the log's list and the measures, these keep the whole under 64 MB.
const KEYFRAME_BYTES: usize = 42_000_000;
const LOG_BYTES: usize = 8_000_000;

/// The run right after a tick, before any change made at it.
pub(super) struct Keyframe {
    pub tick: u32,
    pub scene: Box<dyn Scene>,
    pub params: Params,
    pub input: Input,
}

#[derive(Default)]
pub(super) struct Timeline {
    keyframes: VecDeque<Keyframe>,
    keyframe_bytes: usize,
    log: Vec<Entry>,
    log_bytes: usize,
    /// Whether the start of the log had to go.
    cut: bool,
    /// One row of `series` values a tick, from the first keyframe on.
    measures: Vec<f32>,
    series: usize,
    pub last: u32,
}

impl Timeline {
    pub fn new(series: usize, log: Vec<Entry>, last: u32) -> Self {
        let log_bytes = log.iter().map(|(_, change)| change.bytes()).sum();
        Self {
            series,
            log,
            log_bytes,
            last,
            ..Self::default()
        }
    }

    pub fn first(&self) -> u32 {
        self.keyframes.front().map_or(0, |keyframe| keyframe.tick)
    }

    /// Every change since tick 0, unless the run has outgrown that.
    pub fn whole_log(&self) -> Option<&[Entry]> {
        (!self.cut).then_some(&self.log)
    }

    fn log_index(&self, tick: u32) -> usize {
        self.log.partition_point(|(at, _)| *at < tick)
    }

    pub fn changes_at(&self, tick: u32) -> &[Entry] {
        &self.log[self.log_index(tick)..self.log_index(tick + 1)]
    }

    pub fn record(&mut self, tick: u32, change: Change) {
        // A slider moved while paused would otherwise fill the log.
        if let (Some((at, Change::Set(earlier, _))), Change::Set(name, _)) =
            (self.log.last(), &change)
            && (*at, earlier) == (tick, name)
        {
            self.drop_log(self.log.len() - 1..self.log.len());
        }
        self.log_bytes += change.bytes();
        self.log.push((tick, change));
    }

    fn drop_log(&mut self, range: std::ops::Range<usize>) {
        self.log_bytes -= self
            .log
            .drain(range)
            .map(|(_, change)| change.bytes())
            .sum::<usize>();
    }

    /// Forgets what followed `tick`, because the run is about to take another course.
    pub fn branch(&mut self, tick: u32) {
        if tick == self.last {
            return;
        }
        let made_here = self
            .changes_at(tick)
            .iter()
            .filter(|(_, change)| !matches!(change, Change::Input(_)));
        let made_here: Vec<Entry> = made_here.cloned().collect();
        self.drop_log(self.log_index(tick)..self.log.len());
        for (at, change) in made_here {
            self.record(at, change);
        }
        while let Some(keyframe) = self.keyframes.pop_back_if(|keyframe| keyframe.tick > tick) {
            self.keyframe_bytes -= keyframe.scene.bytes();
        }
        self.measures.truncate(self.row(tick + 1));
        self.last = tick;
    }

    pub fn keyframe_for(&self, tick: u32) -> &Keyframe {
        let after = self
            .keyframes
            .partition_point(|keyframe| keyframe.tick <= tick);
        &self.keyframes[after.saturating_sub(1)]
    }

    /// Keyframes are a second apart, and up to four in a scene too large for ten minutes of them.
    pub fn wants_keyframe(&self, tick: u32) -> bool {
        self.keyframes.back().is_none_or(|latest| {
            let affordable =
                (KEYFRAME_BYTES / latest.scene.bytes().max(1)).clamp(3, 1 << 20) as u32 - 2;
            tick >= latest.tick
                + HISTORY_TICKS
                    .div_ceil(affordable)
                    .clamp(TICK_RATE, 4 * TICK_RATE)
        })
    }

    pub fn add_keyframe(&mut self, keyframe: Keyframe) {
        let now = keyframe.tick;
        self.keyframe_bytes += keyframe.scene.bytes();
        self.keyframes.push_back(keyframe);
        while let Some(second) = self.keyframes.get(1).map(|keyframe| keyframe.tick) {
            let log_is_full = self.log_bytes > LOG_BYTES && now == self.last;
            if !log_is_full && self.keyframe_bytes <= KEYFRAME_BYTES && now - second < HISTORY_TICKS
            {
                break;
            }
            self.measures.drain(..self.row(second));
            self.keyframe_bytes -= self
                .keyframes
                .pop_front()
                .map_or(0, |oldest| oldest.scene.bytes());
            if log_is_full {
                self.drop_log(0..self.log_index(second));
                self.cut = true;
            }
        }
    }

    fn row(&self, tick: u32) -> usize {
        (tick - self.first()) as usize * self.series
    }

    /// Adds the row of `tick`, unless it is there from an earlier pass.
    pub fn add_measures(&mut self, tick: u32, values: &[f64]) {
        if self.row(tick) == self.measures.len() {
            self.measures
                .extend(values.iter().map(|&value| value as f32));
        }
    }

    /// The last tick that has been measured. A recording's ticks are not, until they are played.
    pub fn last_measured(&self) -> u32 {
        (self.measures.len().checked_div(self.series))
            .map_or(self.last, |rows| self.first() + rows as u32 - 1)
    }

    pub fn measures(&self, tick: u32) -> &[f32] {
        let start = self.row(tick.clamp(self.first(), self.last_measured()));
        &self.measures[start..start + self.series]
    }
}
