//! All that decides how a run begins.

use super::recording::Recording;
use crate::frame::param::{Param, Params};
use crate::frame::text::shortened;
use crate::scenes::{KINDS, Kind};
use serde_json::Value;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Setup {
    pub name: String,
    pub kind: &'static Kind,
    pub preset: &'static str,
    pub seed: u32,
    pub params: Params,
    /// `None` leaves it to the preset, and lets the world follow the size of the view.
    pub layout: Option<Rc<Value>>,
    /// A run to play back from the start.
    pub recording: Option<Recording>,
}

impl Setup {
    pub fn new(kind: &'static Kind, preset: Option<&str>, seed: u32) -> Result<Self, String> {
        let names: Vec<&str> = kind.presets.iter().map(|preset| preset.name).collect();
        let preset = names[preset.map_or(Ok(0), |name| choose("preset", name, &names))?];
        Ok(Self {
            name: String::new(),
            kind,
            preset,
            seed,
            params: kind.defaults(preset),
            layout: None,
            recording: None,
        })
    }

    pub fn default_of(kind: &'static Kind, seed: u32) -> Self {
        Self::new(kind, None, seed).expect("a scene has a first preset")
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let param = param_named(self.kind, name)?;
        self.params.put(param, param.parse(value)?);
        Ok(())
    }
}

/// The index of `word` among `options`, in any letter case.
pub(crate) fn choose(name: &str, word: &str, options: &[&str]) -> Result<usize, String> {
    (options
        .iter()
        .position(|option| option.eq_ignore_ascii_case(word.trim())))
    .ok_or_else(|| {
        tr!(
            "error.choice",
            name = name,
            options = options.join(", "),
            value = shortened(word)
        )
    })
}

pub(crate) fn kind_named(name: &str) -> Result<&'static Kind, String> {
    let names: Vec<&str> = KINDS.iter().map(|kind| kind.name).collect();
    Ok(KINDS[choose("scene", name, &names)?])
}

pub(crate) fn param_named(kind: &'static Kind, name: &str) -> Result<&'static Param, String> {
    (kind
        .params
        .iter()
        .find(|param| param.name.eq_ignore_ascii_case(name.trim())))
    .ok_or_else(|| tr!("error.no-param", scene = kind.name, name = shortened(name)))
}

pub(crate) fn parse_seed(text: &str) -> Result<u32, String> {
    Param::count("seed", 0, 0, u32::MAX)
        .parse(text)
        .map(|seed| seed as u32)
}

/// A JSON value as a person would type it.
pub(crate) fn as_typed(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}
