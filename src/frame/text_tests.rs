use super::*;
use std::path::Path;

fn placeholders(message: &str) -> Vec<&str> {
    let mut names: Vec<&str> = message
        .split('{')
        .skip(1)
        .filter_map(|piece| Some(piece.split_once('}')?.0))
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn sources(folder: &Path) -> String {
    let entries = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                std::fs::read_to_string(path).unwrap()
            }
        })
        .collect()
}

#[test]
fn the_languages_have_the_same_keys_and_placeholders() {
    let [english, korean] = CATALOGUES.each_ref().map(|it| it.as_object().unwrap());
    for key in english.keys().chain(korean.keys()) {
        let [first, second] = [english, korean].map(|catalogue| {
            catalogue
                .get(key)
                .map(|text| placeholders(text.as_str().unwrap()))
        });
        assert_eq!(first, second, "{key}");
    }
}

#[test]
fn every_key_that_the_code_names_has_a_message() {
    let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let calls = code
        .split(concat!(" tr", "!("))
        .chain(code.split(concat!("(tr", "!(")));
    let keys: Vec<&str> = calls
        .filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next())
        .collect();
    assert!(keys.len() > 100);
    let missing: Vec<_> = keys.iter().filter(|key| lookup(key).is_none()).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn braces_in_a_value_stay_as_they_are() {
    assert_eq!(tr!("files.delete", name = "{name}"), "Delete {name}");
}

#[test]
fn zero_has_no_sign() {
    assert_eq!(fixed(-0.004, 2), "0.00");
}
