//! Turns the display's frames into fixed ticks.

use tiltyard_geometry::DT;

/// A longer gap is a hidden tab or a stall, and is not caught up.
const LONGEST_FRAME: f64 = 0.1;
const SLOW_MOTION: f64 = 0.25;

#[derive(Debug, Default)]
pub(crate) struct Clock {
    pub slow_motion: bool,
    /// In ticks.
    owed: f64,
    /// The share of real time that was lately given up, smoothed.
    shortfall: f64,
    behind: bool,
}

impl Clock {
    /// Runs the ticks that are due after `elapsed` seconds. `tick` returns false when no more fit in
    /// this frame; the rest are dropped, so a slow device plays in slow motion and stays responsive.
    pub fn run(&mut self, elapsed: f64, tick: &mut dyn FnMut() -> bool) {
        let counted = elapsed.clamp(0.0, LONGEST_FRAME);
        self.owed += counted * if self.slow_motion { SLOW_MOTION } else { 1.0 } / DT;
        let due = self.owed.floor();
        self.owed -= due;
        let mut ran = 0.0;
        while ran < due {
            ran += 1.0;
            if !tick() {
                break;
            }
        }
        let lost = if due > 0.0 {
            1.0 - ran / due * counted / elapsed.max(counted).max(1e-9)
        } else {
            0.0
        };
        self.shortfall += (lost - self.shortfall) * counted;
        self.behind = self.shortfall > if self.behind { 0.1 } else { 0.25 };
    }

    /// How far the display is from the last tick to the next.
    pub fn blend(&self) -> f64 {
        self.owed
    }

    /// The share of full speed, when the device has not kept up for a while.
    pub fn lagging_speed(&self) -> Option<f64> {
        self.behind.then_some(1.0 - self.shortfall)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(clock: &mut Clock, frames: u32, elapsed: f64, room: bool) -> u32 {
        let mut count = 0;
        for _ in 0..frames {
            clock.run(elapsed, &mut || {
                count += 1;
                room
            });
        }
        count
    }

    #[test]
    fn every_display_rate_gives_sixty_ticks_a_second() {
        for rate in [30, 60, 120, 144] {
            let mut clock = Clock::default();
            assert!(ticks(&mut clock, 10 * rate, 1.0 / f64::from(rate), true).abs_diff(600) <= 1);
            assert_eq!(clock.lagging_speed(), None);
        }
    }

    #[test]
    fn time_in_another_tab_is_not_caught_up() {
        let mut clock = Clock::default();
        assert!(ticks(&mut clock, 1, 10.0, true) <= 6);
        assert_eq!(clock.lagging_speed(), None);
    }

    #[test]
    fn a_slow_device_runs_slowly_and_says_how_slowly() {
        let mut clock = Clock::default();
        assert_eq!(ticks(&mut clock, 200, 3.0 * DT + 1e-9, false), 200);
        assert!((clock.lagging_speed().unwrap() - 1.0 / 3.0).abs() < 0.01);
    }
}
