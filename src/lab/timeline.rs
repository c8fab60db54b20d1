//! The history of a run: a log of changes, a copy of the scene now and then, and the measures.

use super::recording::{Change, Entry};
use crate::frame::input::Input;
use crate::frame::param::Params;
use crate::scenes::Scene;
use std::collections::VecDeque;
use tiltyard_geometry::TICK_RATE;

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::allocations::held_by;
    use crate::frame::input::{Phase, Pointer};
    use crate::lab::Lab;
    use crate::lab::testing::{every_preset, play, start};
    use glam::DVec2;
    use tiltyard_geometry::random::Random;

    /// The budget rests on what scenes say of their size. A twentieth more, and two kilobytes a copy, fit in it.
    fn assert_counted(mut lab: Lab) {
        let timeline = lab.take_timeline();
        let (counted, copies) = (timeline.keyframe_bytes, timeline.keyframes.len());
        let held = held_by(timeline.keyframes);
        assert!(copies > 1);
        assert!(
            held <= counted + counted / 20 + 2000 * copies,
            "{}: {copies} copies hold {held} bytes, and count {counted}",
            lab.preset()
        );
    }

    #[test]
    fn copies_hold_no_more_heap_than_is_counted() {
        for setup in every_preset(4) {
            let mut lab = start(setup);
            let _ = lab.set("count", "400");
            play(&mut lab, &mut Random::new(4, 0), 250);
            assert_counted(lab);
        }
    }

    #[test]
    fn plans_and_searches_that_were_given_up_are_counted_or_let_go() {
        let mut lab = Lab::open("scene=parking&preset=hard&seed=1").unwrap();
        for ticks in [3, 3, 3, 120, 120] {
            lab.step(59 - lab.tick() % 60);
            lab.act("autopilot", "1");
            lab.step(ticks);
            lab.act("autopilot", "0");
        }
        assert_counted(lab);
    }

    #[test]
    fn the_busiest_hands_keep_the_rest_within_its_share() {
        let mut lab = Lab::open("scene=car&seed=1").unwrap();
        let (mut input, mut most) = (Input::default(), 0);
        for tick in 0..4 * HISTORY_TICKS {
            let position = DVec2::splat(tick.into());
            let finger = Pointer {
                id: 0,
                position,
                origin: position,
                began: false,
                phase: Phase::Held,
            };
            // Without fingers the log has most entries, and with them the largest.
            input.pointers = vec![finger; 10 * usize::from(tick > 3 * HISTORY_TICKS)];
            input.tilt = Some(position / 1e6);
            lab.advance(&input);
            most = most.max(lab.reach().1 - lab.reach().0);
        }
        assert!(most >= HISTORY_TICKS);
        let timeline = lab.take_timeline();
        let held = held_by((timeline.log, timeline.measures));
        assert!(
            held + KEYFRAME_BYTES * 21 / 20 + 1_200_000 < 64_000_000,
            "{held}"
        );
    }
}
