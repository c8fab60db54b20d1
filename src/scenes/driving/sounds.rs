//! The sounds of driving.

use crate::scenes::{Event, Sound, Wave};
use glam::DVec2;

pub(crate) const HAPPY_TUNE: [f64; 4] = [523.25, 659.26, 783.99, 1046.5];

pub(crate) const SAD_TUNE: [f64; 3] = [392.0, 329.63, 261.63];

/// A short tune, for the end of a run.
pub(crate) fn play_tune(events: &mut Vec<Event>, pitches: &[f64]) {
    events.extend(pitches.iter().enumerate().map(|(index, &pitch)| {
        Event::Sound(Sound {
            wave: Wave::Triangle,
            pitch: [pitch; 2],
            gain: 0.35,
            seconds: 0.35,
            delay: 0.12 * index as f64,
        })
    }));
}

/// Reports an impact, with its sound.
pub(crate) fn report_impact(events: &mut Vec<Event>, position: DVec2, speed: f64) {
    events.push(Event::Impact { position, speed });
    events.push(Event::Sound(Sound {
        wave: Wave::Triangle,
        pitch: [170.0, 50.0],
        gain: (0.35 + 0.2 * speed).min(0.9),
        seconds: 0.18,
        delay: 0.0,
    }));
}
