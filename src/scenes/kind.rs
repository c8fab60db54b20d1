//! What is known of a scene before it runs.

use super::Scene;
use crate::frame::param::{Param, Params};
use glam::DVec2;
use serde_json::Value;

pub(crate) struct Preset {
    pub name: &'static str,
    /// Where it differs from the parameters' defaults.
    pub values: &'static [(&'static Param, f64)],
}

/// A quantity that is recorded each tick, for plots and CSV.
pub(crate) struct Series {
    pub name: &'static str,
    pub unit: &'static str,
    /// Series with the same number share a plot, and so a unit.
    pub plot: u8,
}

/// All that a scene is built from.
pub(crate) struct Start<'a> {
    pub preset: &'static str,
    pub seed: u32,
    pub params: &'a Params,
    /// The canvas's size in CSS pixels. It may shape a generated layout, and nothing else.
    pub view: DVec2,
    /// From a file, a link or the editor, and not yet checked. `None` asks for the preset's own.
    /// A scene built from another's first `layout()` runs exactly like it.
    pub layout: Option<&'a Value>,
}

/// Its messages are `NAME.title`, `NAME.preset.PRESET`, `NAME.series.SERIES`, `NAME.how` (a short
/// paragraph) and `NAME.challenge.1` to `.3`.
pub(crate) struct Kind {
    pub name: &'static str,
    /// The first is the default.
    pub presets: &'static [Preset],
    pub params: &'static [Param],
    pub series: &'static [Series],
    /// For the key list: the keys as printed on them, and the message that says what they do.
    pub keys: &'static [(&'static str, &'static str)],
    /// Whether it takes the wheel, pedals and gamepad, and lets two fingers zoom.
    pub driven: bool,
    pub build: fn(&Start) -> Result<Box<dyn Scene>, String>,
}

impl Kind {
    pub fn defaults(&self, preset: &str) -> Params {
        let mut params = Params::defaults(self.params);
        let chosen = self.presets.iter().filter(|known| known.name == preset);
        for (param, value) in chosen.flat_map(|preset| preset.values) {
            params.put(param, *value);
        }
        params
    }
}
