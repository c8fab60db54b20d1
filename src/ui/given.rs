//! A value from outside: an address, a field, a file or a script. Each reads the same in all of them.

use super::Error;
use super::text::shortened;
use super::units::Units;
use serde_json::Value;
use tiltyard_geometry::number::parse_number;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Given {
    Number(f64),
    Text(String),
}

impl From<&str> for Given {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&Value> for Given {
    fn from(value: &Value) -> Self {
        match (value.as_f64(), value.as_str()) {
            (Some(number), _) => Self::Number(number),
            (_, Some(text)) => text.into(),
            _ => Self::Text(value.to_string()),
        }
    }
}

impl Given {
    /// Enough of it to quote in a message.
    pub fn quoted(&self) -> String {
        match self {
            Self::Number(number) => shortened(&number.to_string()),
            Self::Text(text) => shortened(text),
        }
    }

    /// Whether it is this word, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        matches!(self, Self::Text(text) if text.trim().eq_ignore_ascii_case(word))
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => parse_number(text),
        }
    }

    pub fn number(&self, name: &str, [min, max]: [f64; 2]) -> Result<f64, Error> {
        let number = self.as_number().filter(|it| (min..=max).contains(it));
        number.ok_or_else(|| {
            error!(
                "error.number",
                name = name,
                min = min,
                max = max,
                value = self.quoted()
            )
        })
    }

    /// As `number`, in metres, though the text may name another unit.
    pub fn length(&self, name: &str, ends: [f64; 2]) -> Result<f64, Error> {
        let metres = match self {
            Self::Text(text) if self.as_number().is_none() => Units::Metres.parse_signed(text),
            _ => None,
        };
        metres.map_or_else(
            || self.number(name, ends),
            |it| Self::Number(it).number(name, ends),
        )
    }

    pub fn count(&self, name: &str, [min, max]: [u32; 2]) -> Result<u32, Error> {
        let number = match self {
            // A count has no decimals, so a comma in it groups thousands.
            Self::Text(text) if text.trim().split(',').skip(1).all(|it| it.len() == 3) => {
                parse_number(&text.replace(',', ""))
            }
            _ => self.as_number(),
        };
        let fits = |it: &f64| (min.into()..=max.into()).contains(it) && it.fract() == 0.0;
        let count = number.filter(fits).map(|it| it as u32);
        count.ok_or_else(|| {
            error!(
                "error.count",
                name = name,
                min = min,
                max = max,
                value = self.quoted()
            )
        })
    }

    pub fn flag(&self, name: &str) -> Result<bool, Error> {
        let means = |number, words: [&str; 3]| {
            *self == Self::Number(number) || words.iter().any(|it| self.is(it))
        };
        match () {
            () if means(1.0, ["1", "true", "on"]) => Ok(true),
            () if means(0.0, ["0", "false", "off"]) => Ok(false),
            () => Err(self.not_among(name, "0, 1")),
        }
    }

    /// The one of `options` that has this word.
    pub fn choice<T>(
        &self,
        name: &str,
        options: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Result<T, Error> {
        let mut words = Vec::new();
        for (word, option) in options {
            if self.is(word) {
                return Ok(option);
            }
            words.push(word);
        }
        Err(self.not_among(name, &words.join(", ")))
    }

    pub fn not_among(&self, name: &str, options: &str) -> Error {
        error!(
            "error.choice",
            name = name,
            options = options,
            value = self.quoted()
        )
    }
}
