//! A field in which a length is typed. It keeps a text that it refuses, so that it can be mended.

use super::Error;
use super::markup::{Node, el, text_input};
use super::messages::Message;
use super::text::shortened;
use super::units::Units;
use crate::action::Action;
use serde::{Deserialize, Serialize};

/// What was typed. The default is an empty field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Typed {
    /// `None` when the text is not a length.
    metres: Option<f64>,
    text: Option<String>,
    /// Those that a bare number in the text stands for.
    units: Option<Units>,
}

impl Typed {
    pub fn new(text: String, units: Units) -> Self {
        Self {
            metres: units.parse_signed(&text),
            text: Some(text),
            units: Some(units),
        }
    }

    pub fn metres(&self) -> Option<f64> {
        self.metres
    }

    pub fn is_empty(&self) -> bool {
        self.metres.is_none() && self.text.as_ref().is_none_or(|it| it.trim().is_empty())
    }
}

pub(crate) struct LengthField<'a> {
    pub label: Message,
    /// The least and the greatest value, in metres.
    pub range: [f64; 2],
    pub typed: Option<&'a Typed>,
    /// The value that counts: typed, estimated or the default. NaN if there is none.
    pub metres: f64,
    pub units: Units,
}

impl LengthField<'_> {
    pub fn text(&self) -> String {
        match self.typed {
            Some(typed) if typed.metres.is_none() => typed.text.clone().unwrap_or_default(),
            Some(Typed {
                text: Some(text),
                units,
                ..
            }) if *units == Some(self.units) => text.clone(),
            _ => self.written(),
        }
    }

    fn written(&self) -> String {
        let sign = if self.metres < 0.0 { "-" } else { "" };
        format!("{sign}{}", self.units.typed(self.metres.abs()))
    }

    /// Whether an estimate stands in for an empty field.
    pub fn is_estimated(&self) -> bool {
        self.typed.is_some_and(Typed::is_empty) && self.metres.is_finite()
    }

    fn allows(&self, metres: f64) -> bool {
        (self.range[0]..=self.range[1]).contains(&metres)
    }

    pub fn fault(&self) -> Option<Error> {
        let (units, text, [least, most]) = (self.units, self.text(), self.range);
        let message = match units {
            _ if self.allows(self.metres) => return None,
            _ if self.metres >= 0.0 || self.metres < 0.0 && least < 0.0 => {
                msg!("length.outOfRange")
            }
            _ if text.trim().is_empty() => msg!("length.empty"),
            Units::Metres => msg!("length.notMetres"),
            Units::Feet => msg!("length.notFeet"),
        };
        let signed = |metres: f64, write: fn(Units, f64) -> String| match metres < 0.0 {
            true => format!("−{}", units.length(-metres)),
            false => write(units, metres),
        };
        // Rounded inward, so that the limits as written are allowed.
        let slack = if units == Units::Feet { 0.0127 } else { 0.0 };
        Some(error!(
            message,
            name = tr!(self.label),
            text = shortened(&text),
            value = shortened(&signed(self.metres, Units::length)),
            least = signed(least, Units::at_least),
            most = units.length(most - slack)
        ))
    }

    /// The same figure in other units, where that is in range.
    pub fn readings(&self) -> Vec<String> {
        let texts = ["mm", "cm", "in"].map(|unit| format!("{} {unit}", self.text().trim()));
        let fits = |text: &String| self.units.parse(text).is_some_and(|it| self.allows(it));
        texts.into_iter().filter(fits).collect()
    }

    /// For a grid of the class `sizes`.
    pub fn markup<A: Into<Action>>(&self, action: impl Fn(String) -> A + 'static) -> Node {
        // A phone's number pad has no marks for feet and inches, and may have no minus sign.
        let is_plain = self.units == Units::Metres && self.range[0] >= 0.0;
        let unit = if self.units == Units::Metres { "m" } else { "" };
        let estimate = self.is_estimated().then(|| self.written());
        el("label").children([
            el("span").text(tr!(self.label)),
            text_input(self.text(), action)
                .attr("inputmode", if is_plain { "decimal" } else { "text" })
                .attr("placeholder", estimate.unwrap_or_default())
                .attr("aria-invalid", self.fault().is_some()),
            el("span").class("unit").text(unit),
        ])
    }
}
