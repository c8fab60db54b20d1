//! Turns assets/lang into tables, so that the compiler can check message keys.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs, path::Path};

/// The first is the one that the others are checked against.
const LANGUAGES: [&str; 2] = ["en", "ko"];

type Catalogue = BTreeMap<String, String>;

fn read(language: &str) -> Catalogue {
    let path = format!("assets/lang/{language}.json");
    println!("cargo::rerun-if-changed={path}");
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    serde_json::from_str(&text).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    let opened = text.split('{').skip(1);
    opened
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .collect()
}

fn main() {
    let catalogues = LANGUAGES.map(read);
    let first = &catalogues[0];
    for (language, catalogue) in LANGUAGES.iter().zip(&catalogues) {
        for key in first.keys().chain(catalogue.keys()) {
            let [expected, found] =
                [first, catalogue].map(|it| it.get(key).map(|text| placeholders(text)));
            assert_eq!(expected, found, "{key} differs in {language}.json");
        }
    }
    let keys: Vec<(_, Vec<_>)> = (first.iter())
        .map(|(key, text)| (key, placeholders(text).into_iter().collect()))
        .collect();
    let keys: String = (keys.iter())
        .map(|(key, names)| format!("({key:?}, &{names:?}),"))
        .collect();
    let texts = catalogues
        .each_ref()
        .map(|it| it.values().collect::<Vec<_>>());
    let (count, languages) = (first.len(), LANGUAGES.len());
    let code = format!(
        "const KEYS: &[(&str, &[&str])] = &[{keys}];
        const CODES: [&str; {languages}] = {LANGUAGES:?};
        static TEXTS: [[&str; {count}]; {languages}] = {texts:?};"
    );
    let folder = env::var("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("messages.rs"), code).expect("OUT_DIR is writable");
}
