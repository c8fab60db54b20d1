//! Keeps docs/parameters.md the same as the declarations.

use super::panels::settings::label_key;
use crate::frame::param::{Effect, Param, Range};
use crate::scenes::{KINDS, Kind};

const HEAD: &str = "# Presets and parameters

Each name works in the address (`#scene=bead&restitution=0.8`), in `tiltyard.set` and in a scene file. A preset may
have defaults of its own. A parameter marked ↻ starts the scene again; one marked ◌ changes only what you see or hear.

<!-- Written by `TILTYARD_WRITE=1 cargo test manual`. -->
";

fn row(kind: &Kind, param: &Param) -> String {
    let values = match param.range {
        Range::Number { min, max, .. } | Range::Count { min, max } => {
            format!("{min} to {max} {}", param.unit)
        }
        Range::Toggle => "0, 1".to_owned(),
        Range::Choice(options) => format!("`{}`", options.join("`, `")),
    };
    let mark = match param.effect {
        Effect::Live => "",
        Effect::Restart => " ↻",
        Effect::View => " ◌",
    };
    let (label, default) = (tr!(&label_key(kind, param)), param.text(param.default));
    format!(
        "| `{}`{mark} | {label} | {} | {default} |\n",
        param.name,
        values.trim_end()
    )
}

fn section(kind: &Kind) -> String {
    let presets: Vec<&str> = kind.presets.iter().map(|preset| preset.name).collect();
    let rows: String = kind.params.iter().map(|param| row(kind, param)).collect();
    let columns = "| Parameter | Meaning | Values | Default |\n|---|---|---|---|";
    format!(
        "\n## {}\n\nPresets, the default first: `{}`.\n\n{columns}\n{rows}",
        kind.name,
        presets.join("`, `")
    )
}

#[test]
fn the_manual_lists_every_parameter() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/parameters.md");
    let text = KINDS
        .iter()
        .fold(HEAD.to_owned(), |text, kind| text + &section(kind));
    if std::env::var_os("TILTYARD_WRITE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap_or_default();
    assert!(
        written == text,
        "out of date: run TILTYARD_WRITE=1 cargo test manual"
    );
}
