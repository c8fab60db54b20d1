//! Joins the message files of each language into one list that the crate includes.
use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=assets/lang");
    for language in ["en", "ko"] {
        let files = fs::read_dir(format!("assets/lang/{language}")).unwrap();
        let parts: Vec<String> = files
            .map(|f| fs::read_to_string(f.unwrap().path()).unwrap())
            .collect();
        let out = Path::new(&env::var("OUT_DIR").unwrap()).join(format!("{language}.json"));
        fs::write(out, format!("[{}]", parts.join(","))).unwrap();
    }
}
