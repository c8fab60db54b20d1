//! Messages in the person's language. A key that assets/lang lacks does not compile.

use super::Error;
use super::given::Given;
use std::cell::Cell;
use std::fmt::Display;

// `KEYS`, in order and with their placeholders; the languages' `CODES`; and their `TEXTS`.
include!(concat!(env!("OUT_DIR"), "/messages.rs"));

/// The [`Message`] with this key, to be worded later.
macro_rules! msg {
    ($key:literal) => {
        const { $crate::ui::messages::Message::named($key) }
    };
}

/// Words a message: `tr!("files.delete", name = name)`, or `tr!(message)` for a [`Message`].
/// With a literal key, a placeholder that has no value does not compile.
macro_rules! tr {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        tr!(const { $crate::ui::messages::Message::named($key).filled_by(&[$(stringify!($name)),*]) } $(, $name = $value)*)
    };
    ($message:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $message.text(&[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}

/// An [`Error`](super::Error), worded as by `tr!`.
macro_rules! error {
    ($($message:tt)*) => {
        $crate::ui::Error::new(tr!($($message)*))
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Message(u16);

impl Message {
    /// For `msg!` and `tr!`, which run it at compile time.
    pub const fn named(key: &str) -> Self {
        let mut index = 0;
        while index < KEYS.len() && !same(KEYS[index].0, key) {
            index += 1;
        }
        assert!(index < KEYS.len(), "assets/lang has no such message");
        Self(index as u16)
    }

    pub const fn filled_by(self, names: &[&str]) -> Self {
        let mut wanted = KEYS[self.0 as usize].1;
        while let [placeholder, rest @ ..] = wanted {
            let mut index = 0;
            while index < names.len() && !same(names[index], placeholder) {
                index += 1;
            }
            assert!(index < names.len(), "a placeholder has no value");
            wanted = rest;
        }
        self
    }

    /// Values are put in as they are: braces inside them are not filled in turn.
    pub fn text(self, values: &[(&str, &dyn Display)]) -> String {
        self.text_in(Language::current(), values)
    }

    pub fn text_in(self, language: Language, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = TEXTS[language.0][usize::from(self.0)].split('{');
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
}

/// `==`, which is not `const` for text.
const fn same(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let mut index = 0;
    while a.len() == b.len() && index < a.len() && a[index] == b[index] {
        index += 1;
    }
    a.len() == b.len() && index == a.len()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Language(usize);

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language(0)) };
}

impl Language {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CODES.len()).map(Self)
    }

    /// Takes a tag such as `ko` or `ko-KR`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let code = tag.split('-').next().unwrap_or(tag);
        Self::all().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub fn read(tag: &Given) -> Result<Self, Error> {
        Self::of_tag(&tag.quoted()).ok_or_else(|| tag.not_among("lang", &CODES.join(", ")))
    }

    pub fn current() -> Self {
        CURRENT.get()
    }

    pub fn make_current(self) {
        CURRENT.set(self);
    }

    pub fn code(self) -> &'static str {
        CODES[self.0]
    }

    /// Its name for itself.
    pub fn name(self) -> String {
        msg!("language.name").text_in(self, &[])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use std::path::Path;

    fn sources(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(entries) => entries.map(|it| sources(&it.unwrap().path())).collect(),
            Err(_) => fs::read_to_string(path).unwrap(),
        }
    }

    #[test]
    fn every_message_is_used() {
        let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let is_unused = |key: &&str| !code.contains(&format!("\"{key}\""));
        let unused: Vec<_> = KEYS.iter().map(|(key, _)| *key).filter(is_unused).collect();
        assert!(unused.is_empty(), "{unused:?}");
    }

    #[test]
    fn braces_in_a_value_stay_as_they_are() {
        assert_eq!(tr!("files.delete", name = "{name}"), "Delete {name}");
    }
}
