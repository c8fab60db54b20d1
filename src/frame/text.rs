//! Messages in the person's language. `tr!("key", name = value)` fills the `{name}`s of one.

use super::json;
use serde_json::Value;
use std::cell::Cell;
use std::fmt::Display;
use std::sync::LazyLock;

macro_rules! tr {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::frame::text::message($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}

/// Each language's code, and its name for itself.
pub(crate) const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("ko", "한국어")];

const SOURCES: [&str; 2] = [
    include_str!("../../assets/lang/en.json"),
    include_str!("../../assets/lang/ko.json"),
];

static CATALOGUES: LazyLock<[Value; 2]> = LazyLock::new(|| SOURCES.map(json::built_in));

thread_local! {
    static CURRENT: Cell<usize> = const { Cell::new(0) };
}

pub(crate) fn language() -> &'static str {
    LANGUAGES[CURRENT.get()].0
}

/// Takes a tag such as `ko` or `ko-KR`, and says whether there is such a language.
pub(crate) fn set_language(tag: &str) -> bool {
    let code = tag.split('-').next().unwrap_or(tag);
    let found = (LANGUAGES.iter()).position(|(known, _)| known.eq_ignore_ascii_case(code));
    found.map(|index| CURRENT.set(index)).is_some()
}

/// The message with this key, if there is one.
pub(crate) fn lookup(key: &str) -> Option<&'static str> {
    CATALOGUES[CURRENT.get()].get(key)?.as_str()
}

/// Values are put in as they are: braces inside them are not filled in turn.
pub(crate) fn message(key: &str, values: &[(&str, &dyn Display)]) -> String {
    let template = lookup(key);
    #[cfg(test)]
    assert!(template.is_some(), "no message {key} in {}", language());
    let mut pieces = template.unwrap_or(key).split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}').unwrap_or(("", piece));
        if let Some((_, value)) = values.iter().find(|(known, _)| *known == name) {
            text += &value.to_string();
        }
        text += rest;
    }
    text
}

/// `value` with so many decimals, and never as "-0.0".
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    match text.strip_prefix('-') {
        Some(digits) if digits.bytes().all(|b| matches!(b, b'0' | b'.')) => digits.to_owned(),
        _ => text,
    }
}

/// Enough of a person's text to quote in a message.
pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
#[path = "text_tests.rs"]
mod tests;
