//! Lengths as people type and read them, in metres or in feet and inches.

use super::text::fixed;
use tiltyard_geometry::number::parse_number;

const FOOT: f64 = 0.3048;
const INCH: f64 = 0.0254;

/// Each unit in metres, with its spellings.
const SPELLINGS: [(f64, &str); 5] = [
    (1.0, "m metre metres meter meters 미터"),
    (0.01, "cm ㎝ 센티 센티미터"),
    (0.001, "mm ㎜ 밀리 밀리미터"),
    (FOOT, "' ′ ’ ‘ ft foot feet 피트"),
    (INCH, "\" ″ ” “ '' ’’ in ins inch inches 인치"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Units {
    #[default]
    Metres,
    Feet,
}

impl Units {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Metres => "m",
            Self::Feet => "ft",
        }
    }

    /// One of them, in metres.
    pub fn size(self) -> f64 {
        match self {
            Self::Metres => 1.0,
            Self::Feet => FOOT,
        }
    }

    /// Metres from `4,19`, `4190 mm`, `13' 9"`, `13 ft 9 1/2 in` and the like. A bare number is
    /// in these units, and a bare one after feet is inches.
    pub fn parse(self, text: &str) -> Option<f64> {
        let text = without_grouping_spaces(text);
        let mut rest = text.trim();
        let (mut total, mut last_unit) = (0.0, None);
        while !rest.is_empty() {
            let (digits, after) = split_run(rest, |c| c.is_ascii_digit() || ".,".contains(c));
            let (part, after) = fraction(after.trim_start());
            let (word, after) = split_run(after, |c| !c.is_numeric());
            let word = word.trim_matches([' ', '-', '.', ',']);
            let unit = match (word, last_unit) {
                ("", None) => self.size(),
                ("", Some(FOOT)) => INCH,
                _ => unit_called(word)?,
            };
            let amount = number(digits, unit)? + part;
            // Only a smaller unit of the same system may follow, and less than one of the larger.
            let is_imperial = |unit| [FOOT, INCH].contains(&unit);
            if last_unit.is_some_and(|last| {
                unit >= last
                    || is_imperial(unit) != is_imperial(last)
                    || amount * unit >= last - 1e-9
            }) {
                return None;
            }
            (total, last_unit, rest) = (total + amount * unit, Some(unit), after);
        }
        (last_unit.is_some() && total.is_finite()).then_some(total)
    }

    /// As `parse`, for a place or a length that may be negative.
    pub fn parse_signed(self, text: &str) -> Option<f64> {
        match text.trim().strip_prefix(['-', '−']) {
            Some(length) => self.parse(length).map(|metres| -metres),
            None => self.parse(text),
        }
    }

    /// For a field: to the millimetre, or to a tenth of an inch.
    pub fn typed(self, metres: f64) -> String {
        match self {
            Self::Metres => trimmed(metres, 3),
            Self::Feet => feet_and_inches(metres, 10.0, ["'", "\""]),
        }
    }

    /// A size, to the centimetre or the inch; more finely when it is small.
    pub fn length(self, metres: f64) -> String {
        match self {
            Self::Metres if metres < 0.0995 => format!("{} cm", trimmed(metres * 100.0, 1)),
            Self::Metres if metres < 0.995 => format!("{} cm", fixed(metres * 100.0, 0)),
            Self::Metres => format!("{} m", fixed(metres, 2)),
            Self::Feet if metres < FOOT => feet_and_inches(metres, 10.0, [" ft", " in"]),
            Self::Feet => feet_and_inches(metres, 1.0, [" ft", " in"]),
        }
    }

    /// A size that is needed, and so is never rounded down.
    pub fn at_least(self, metres: f64) -> String {
        let grain = match self {
            Self::Metres => 0.01,
            Self::Feet => INCH,
        };
        self.length((metres / grain - 1e-6).ceil() * grain)
    }

    /// A distance to drive, no finer than a driver can judge.
    pub fn distance(self, metres: f64) -> String {
        match self {
            Self::Metres if metres >= 0.995 => format!("{} m", fixed(metres, 1)),
            _ => self.length(metres),
        }
    }
}

/// Makes `4 190` one number. Inches after feet never have three digits.
fn without_grouping_spaces(text: &str) -> String {
    let mut joined = String::new();
    for word in text.split_whitespace() {
        let is_group = split_run(word, |c| c.is_ascii_digit()).0.len() == 3
            && joined.ends_with(|c: char| c.is_ascii_digit());
        joined.extend([if is_group { "" } else { " " }, word]);
    }
    joined
}

fn split_run(text: &str, belongs: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

fn unit_called(word: &str) -> Option<f64> {
    let has = |spellings: &str| spellings.split(' ').any(|s| s.eq_ignore_ascii_case(word));
    let found = SPELLINGS.iter().find(|(_, spellings)| has(spellings));
    found.map(|(unit, _)| *unit)
}

fn number(digits: &str, unit: f64) -> Option<f64> {
    // Nobody gives millimetres or centimetres to three decimals: `4,190 mm` groups thousands.
    let grouped = unit <= 0.01 && digits.split([',', '.']).skip(1).all(|it| it.len() == 3);
    let point = if grouped { "" } else { "." };
    parse_number(&digits.replace([',', '.'], point))
}

/// A leading `1/2` or `½`, or else 0, and the text after it.
fn fraction(text: &str) -> (f64, &str) {
    for (sign, value) in [('¼', 0.25), ('½', 0.5), ('¾', 0.75)] {
        if let Some(rest) = text.strip_prefix(sign) {
            return (value, rest);
        }
    }
    let written = || {
        let (above, rest) = text.trim_start_matches('-').split_once('/')?;
        let (below, rest) = split_run(rest, |c| c.is_ascii_digit());
        let (above, below) = (above.parse::<u32>().ok()?, below.parse::<u32>().ok()?);
        (above < below).then(|| (f64::from(above) / f64::from(below), rest))
    };
    written().unwrap_or((0.0, text))
}

/// With at most so many decimals.
pub(crate) fn trimmed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals.max(1));
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn feet_and_inches(metres: f64, parts_of_an_inch: f64, [foot, inch]: [&str; 2]) -> String {
    let all = (metres / INCH * parts_of_an_inch).round() / parts_of_an_inch;
    let feet = (all / 12.0).floor();
    let inches = trimmed(all - 12.0 * feet, 1);
    if feet == 0.0 {
        format!("{inches}{inch}")
    } else if inches == "0" {
        format!("{feet}{foot}")
    } else {
        format!("{feet}{foot} {inches}{inch}")
    }
}

#[cfg(test)]
mod tests {
    use super::Units::{Feet, Metres};
    use proptest::prelude::*;

    #[test]
    fn reads_lengths_as_people_type_them() {
        let metric = "4.19|4,19| 4,190 |4.19m|4,19 M|419 cm|4190mm|4,190 mm|4.190 mm|4 190 mm|4\u{202f}190mm|4 m 19 cm|4.19미터";
        let imperial = "13'9\"|13' 9|13’ 9”|13′9″|13'-9\"|13 ft 9 in|13 ft. 9 in.|13 feet, 9 inches|165 in|165''|13.75 ft|13¾ ft";
        let halves = "13' 9 1/2\"|13' 9½\"|13 ft 9-1/2 in|13' 9,5\"|165.5\"";
        for (units, texts, metres) in [
            (Metres, metric, 4.19),
            (Metres, imperial, 4.191),
            (Feet, imperial, 4.191),
            (Feet, "13.75|13,75|13 9|13-9|4.191 m", 4.191),
            (Feet, "4 190 mm|4,190 mm", 4.19),
            (Feet, halves, 4.2037),
            (Metres, ".5|,5|0,5|50cm", 0.5),
        ] {
            for text in texts.split('|') {
                let read = units
                    .parse(text)
                    .unwrap_or_else(|| panic!("refused {text}"));
                assert!((read - metres).abs() < 1e-9, "{text} gave {read}");
            }
        }
    }

    #[test]
    fn refuses_what_it_would_have_to_guess() {
        let texts = "|m|-4|4.1.9|4 19|4 m 5|13' 12\"|9\" 13'|4'190 mm|4 m 9 in|4 yards|NaN|inf|1e3|4x2|13' 9/0|²|4 ²";
        for text in texts.split('|').chain([&*"9".repeat(400)]) {
            assert_eq!(Metres.parse(text), None, "{text}");
        }
    }

    #[test]
    fn writes_lengths_for_reading() {
        assert_eq!(Metres.length(0.034), "3.4 cm");
        assert_eq!(Metres.length(0.999), "1.00 m");
        assert_eq!(Metres.distance(2.31), "2.3 m");
        assert_eq!(Metres.at_least(6.001), "6.01 m");
        assert_eq!(Metres.at_least(6.0), "6.00 m");
        assert_eq!(Feet.length(0.1), "3.9 in");
        assert_eq!(Feet.length(1.825), "6 ft");
        assert_eq!(Feet.typed(4.19), "13' 9\"");
    }

    proptest! {
        #[test]
        fn reads_back_what_it_writes(metres in 0.0..100.0) {
            for units in [Metres, Feet] {
                let read = units.parse(&units.typed(metres)).unwrap();
                prop_assert!((read - metres).abs() < 0.0013);
                prop_assert!(units.parse(&units.at_least(metres)).unwrap() > metres - 1e-7);
            }
        }

        #[test]
        fn any_text_gives_a_length_or_nothing(text in r#"[0-9.,/'" ½²mftin피-]{0,12}"#) {
            prop_assert!(Feet.parse(&text).is_none_or(|metres| metres >= 0.0));
        }
    }
}
