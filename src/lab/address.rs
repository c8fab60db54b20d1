//! The part of the page's address after the `#`.

use super::link;
use super::setup::{Setup, kind_named, parse_seed};
use crate::frame::param::Param;
use crate::scenes::KINDS;

/// Keys on how the page behaves, which outlast a change of scene.
const PAGE_KEYS: [&str; 3] = ["paused", "lang", "embed"];
/// No parameter may be named like one of these.
pub(super) const OWN_KEYS: [&str; 10] = [
    "scene", "preset", "seed", "paused", "lang", "embed", "show", "file", "saved", "hand-in",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Address(Vec<(String, String)>);

impl Address {
    /// Takes a whole address, or only its fragment.
    pub fn parse(text: &str) -> Self {
        let fragment = text.split_once('#').map_or(text, |(_, fragment)| fragment);
        let pairs = form_urlencoded::parse(fragment.as_bytes());
        Self(
            pairs
                .map(|(key, value)| (key.trim().to_owned(), value.into_owned()))
                .collect(),
        )
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self
            .0
            .iter()
            .rfind(|(known, _)| known.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.as_str())
    }

    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.0.retain(|(known, _)| known != key);
        self.0.push((key.to_owned(), value.to_owned()));
        self
    }

    pub fn with_page_keys_of(self, other: &Self) -> Self {
        PAGE_KEYS
            .iter()
            .fold(self, |address, key| match other.get(key) {
                Some(value) => address.with(key, value),
                None => address,
            })
    }

    pub fn names_a_scene(&self) -> bool {
        (self.0.iter()).any(|(key, _)| {
            !PAGE_KEYS
                .iter()
                .any(|known| known.eq_ignore_ascii_case(key))
        })
    }

    pub fn flag(&self, key: &'static str, faults: &mut Vec<String>) -> bool {
        noting(
            faults,
            self.get(key)
                .map(|text| Param::toggle(key, false).parse(text)),
        ) == Some(1.0)
    }

    /// The scene that it names. Each bad value adds a fault and gives way to its default.
    pub fn setup(&self, random_seed: u32, faults: &mut Vec<String>) -> Setup {
        let mut setup = noting(faults, self.get("file").map(link::unpack)).unwrap_or_else(|| {
            let kind = noting(faults, self.get("scene").map(kind_named)).unwrap_or(KINDS[0]);
            let seed = noting(faults, self.get("seed").map(parse_seed)).unwrap_or(random_seed);
            noting(faults, Some(Setup::new(kind, self.get("preset"), seed)))
                .unwrap_or_else(|| Setup::default_of(kind, seed))
        });
        for (key, value) in &self.0 {
            if !OWN_KEYS.iter().any(|own| own.eq_ignore_ascii_case(key)) {
                noting(faults, Some(setup.set(key, value)));
            }
        }
        setup
    }

    /// The short address of a preset, with the parameters that differ from its own.
    pub fn of_preset(setup: &Setup) -> Self {
        let defaults = setup.kind.defaults(setup.preset);
        let named = Self::default()
            .with("scene", setup.kind.name)
            .with("preset", setup.preset);
        (setup
            .params
            .iter()
            .filter(|(param, value)| defaults.number(param) != *value))
        .fold(
            named.with("seed", &setup.seed.to_string()),
            |address, (param, value)| address.with(param.name, &param.text(value)),
        )
    }

    pub fn fragment(&self) -> String {
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(&self.0)
            .finish();
        format!("#{}", query.replace("%2C", ","))
    }
}

/// The value, if there is one and it is good. A bad one is added to `faults`.
pub(super) fn noting<T>(faults: &mut Vec<String>, outcome: Option<Result<T, String>>) -> Option<T> {
    outcome?.map_err(|fault| faults.push(fault)).ok()
}
