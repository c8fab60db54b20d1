//! A parameter is declared once. Its control, range check, address key and file field follow.
//!
//! Its label is the message `SCENE.param.NAME`, or else `param.NAME`. A choice's options are
//! labelled by that key plus `.OPTION`.

use serde_json::Value;
use tiltyard_geometry::number::parse_number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Range {
    Number {
        min: f64,
        max: f64,
        step: f64,
    },
    /// A whole number, on a logarithmic slider.
    Count {
        min: f64,
        max: f64,
    },
    Toggle,
    Choice(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Read each tick.
    Live,
    /// The scene is built anew.
    Restart,
    /// Changes what is drawn or heard, and never the run.
    View,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Param {
    pub name: &'static str,
    pub unit: &'static str,
    pub range: Range,
    /// A toggle is 0 or 1, and a choice its option's index.
    pub default: f64,
    pub effect: Effect,
    /// On top of the panel, not under "More".
    pub primary: bool,
    /// The presets whose panel offers it; all when empty.
    pub presets: &'static [&'static str],
}

impl Param {
    const fn new(name: &'static str, unit: &'static str, range: Range, default: f64) -> Self {
        Self {
            name,
            unit,
            range,
            default,
            effect: Effect::Live,
            primary: false,
            presets: &[],
        }
    }

    /// `step` is the slider's; any value from `min` to `max` is allowed.
    pub const fn number(
        name: &'static str,
        unit: &'static str,
        default: f64,
        [min, max, step]: [f64; 3],
    ) -> Self {
        Self::new(name, unit, Range::Number { min, max, step }, default)
    }

    pub const fn count(name: &'static str, default: u32, min: u32, max: u32) -> Self {
        Self::new(
            name,
            "",
            Range::Count {
                min: min as f64,
                max: max as f64,
            },
            default as f64,
        )
    }

    pub const fn toggle(name: &'static str, default: bool) -> Self {
        Self::new(name, "", Range::Toggle, default as u8 as f64)
    }

    pub const fn choice(
        name: &'static str,
        options: &'static [&'static str],
        default: usize,
    ) -> Self {
        Self::new(name, "", Range::Choice(options), default as f64)
    }

    pub const fn primary(self) -> Self {
        Self {
            primary: true,
            ..self
        }
    }

    pub const fn restarts(self) -> Self {
        Self {
            effect: Effect::Restart,
            ..self
        }
    }

    pub const fn view_only(self) -> Self {
        Self {
            effect: Effect::View,
            ..self
        }
    }

    pub const fn only_in(self, presets: &'static [&'static str]) -> Self {
        Self { presets, ..self }
    }

    /// The least and the greatest value.
    pub fn ends(&self) -> [f64; 2] {
        match self.range {
            Range::Number { min, max, .. } | Range::Count { min, max } => [min, max],
            Range::Toggle => [0.0, 1.0],
            Range::Choice(options) => [0.0, (options.len() - 1) as f64],
        }
    }

    /// Reads a value as it is typed in an address or a field.
    pub fn parse(&self, text: &str) -> Result<f64, String> {
        let (name, word) = (self.name, text.trim());
        let index_in = |words: &[&str]| words.iter().position(|w| w.eq_ignore_ascii_case(word));
        let value = super::text::shortened(text);
        let [min, max] = self.ends();
        let within = |number: &f64| (min..=max).contains(number);
        match self.range {
            Range::Number { .. } => (parse_number(word).filter(within)).ok_or_else(|| {
                tr!(
                    "error.number",
                    name = name,
                    min = min,
                    max = max,
                    value = value
                )
            }),
            // A count has no decimals, so a comma in it groups thousands.
            Range::Count { .. } => (parse_number(&without_grouping(word)))
                .filter(|number| within(number) && number.fract() == 0.0)
                .ok_or_else(|| {
                    tr!(
                        "error.count",
                        name = name,
                        min = min,
                        max = max,
                        value = value
                    )
                }),
            Range::Toggle => index_in(&["0", "1", "false", "true", "off", "on"])
                .map(|index| (index % 2) as f64)
                .ok_or_else(|| tr!("error.choice", name = name, options = "0, 1", value = value)),
            Range::Choice(options) => {
                (index_in(options).map(|index| index as f64)).ok_or_else(|| {
                    tr!(
                        "error.choice",
                        name = name,
                        options = options.join(", "),
                        value = value
                    )
                })
            }
        }
    }

    /// The value as a file and `state()` hold it.
    pub fn json(&self, value: f64) -> Value {
        match self.range {
            Range::Number { .. } => value.into(),
            Range::Count { .. } => (value as u32).into(),
            Range::Toggle => (value != 0.0).into(),
            Range::Choice(options) => options[value as usize].into(),
        }
    }

    /// The value as an address holds it.
    pub fn text(&self, value: f64) -> String {
        match self.range {
            Range::Choice(options) => options[value as usize].to_owned(),
            _ => value.to_string(),
        }
    }
}

fn without_grouping(number: &str) -> String {
    let grouped = number.split(',').skip(1).all(|group| group.len() == 3);
    if grouped {
        number.replace(',', "")
    } else {
        number.to_owned()
    }
}

/// The present values of a scene's parameters. One that the scene does not list has its default.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Params(Vec<(&'static Param, f64)>);

impl Params {
    pub fn defaults(declared: &'static [Param]) -> Self {
        Self(
            declared
                .iter()
                .map(|param| (param, param.default))
                .collect(),
        )
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Param, f64)> + '_ {
        self.0.iter().copied()
    }

    pub fn json(&self) -> Value {
        let mut object = serde_json::Map::new();
        for (param, value) in self.iter() {
            object.insert(param.name.to_owned(), param.json(value));
        }
        object.into()
    }

    pub fn number(&self, param: &Param) -> f64 {
        let found = self.0.iter().find(|(known, _)| known.name == param.name);
        found.map_or(param.default, |(_, value)| *value)
    }

    pub fn is_on(&self, param: &Param) -> bool {
        self.number(param) != 0.0
    }

    /// A count, or the index of a choice's option.
    pub fn index(&self, param: &Param) -> usize {
        self.number(param) as usize
    }

    /// Sets a value, held to its range. A scene may call this when input turns a parameter.
    pub fn put(&mut self, param: &Param, value: f64) {
        if let Some((known, slot)) = self
            .0
            .iter_mut()
            .find(|(known, _)| known.name == param.name)
        {
            let [min, max] = known.ends();
            *slot = value.clamp(min, max);
        }
    }
}
