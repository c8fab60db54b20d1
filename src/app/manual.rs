//! Keeps docs/parameters.md the same as the declarations.

use crate::scenes::{Effect, Param, Range, SceneId};

const HEAD: &str = "# Presets and parameters

Each name works in the address (`#scene=bead&restitution=0.8`), in `tiltyard.set` and in a scene file. A preset may
have defaults of its own. A parameter marked ↻ starts the scene again; one marked ◌ changes only what you see or hear.

<!-- Written by `TILTYARD_WRITE=1 cargo test manual`. -->
";

fn row(param: &Param) -> String {
    let values = match param.range {
        Range::Number { min, max, .. } | Range::Count { min, max } => {
            format!("{min} to {max} {}", param.unit)
        }
        Range::Toggle => "0, 1".to_owned(),
        Range::Choice(options) => format!(
            "`{}`",
            Vec::from_iter(options.iter().map(|it| it.0)).join("`, `")
        ),
    };
    let mark = match param.effect {
        Effect::Live => "",
        Effect::Restart => " ↻",
        Effect::View => " ◌",
    };
    let (label, default) = (tr!(param.label), param.text(param.default));
    format!(
        "| `{}`{mark} | {label} | {} | {default} |\n",
        param.name,
        values.trim_end()
    )
}

fn section(scene: SceneId) -> String {
    let kind = scene.kind();
    let presets: Vec<&str> = kind.presets.iter().map(|preset| preset.name).collect();
    let rows: String = scene.params().map(row).collect();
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
    let text = SceneId::ALL
        .iter()
        .fold(HEAD.to_owned(), |text, &scene| text + &section(scene));
    if std::env::var_os("TILTYARD_WRITE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap_or_default();
    assert!(
        written == text,
        "out of date: run TILTYARD_WRITE=1 cargo test manual"
    );
}
