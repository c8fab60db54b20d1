//! The scene file. docs/files.md and docs/scene.schema.json describe it.

use super::recording::Recording;
use super::setup::{Setup, as_typed, kind_named, parse_seed};
use crate::frame::errors::Worded;
use crate::frame::json;
use crate::frame::text::shortened;
use serde_json::{Map, Value};
use std::rc::Rc;
use tiltyard_geometry::number::parse_number;

pub(super) const VERSION: u32 = 1;
pub(crate) const MAX_FILE_BYTES: usize = 8_000_000;
pub(super) const MAX_NAME_CHARS: usize = 200;
const LINE_WIDTH: usize = 110;

pub(crate) fn too_large() -> String {
    tr!("error.too-large", limit = MAX_FILE_BYTES / 1_000_000)
}

/// Reads a scene file or a TPCAP case. Its layout is checked when the scene is built.
pub(crate) fn read(text: &str) -> Result<Setup, String> {
    if text.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_start().chars().next() {
        None => Err(tr!("error.empty-file")),
        Some('{' | '[') => read_json(text),
        Some(_) if text.contains("\"tiltyard\"") => Err(tr!("error.text-before-json")),
        Some(_) => read_tpcap(text),
    }
}

fn read_tpcap(text: &str) -> Result<Setup, String> {
    let case = tiltyard_planner::tpcap::read(text).map_err(|e| e.worded())?;
    lot_setup(json::write(
        &tiltyard_sim::lot::Lot::from_tpcap(case).map_err(|e| e.worded())?,
    ))
}

/// The parking scene on a lot that came from elsewhere.
pub(super) fn lot_setup(lot: Value) -> Result<Setup, String> {
    Ok(Setup {
        layout: Some(Rc::new(lot)),
        ..Setup::default_of(kind_named("parking")?, 0)
    })
}

fn read_json(text: &str) -> Result<Setup, String> {
    let file: Value = text.parse().map_err(|error: serde_json::Error| {
        let key = match error.to_string() {
            _ if error.is_eof() => "error.cut-file",
            cause if cause.starts_with("number out of range") => "error.json-number",
            _ => "error.json",
        };
        tr!(key, line = error.line(), column = error.column())
    })?;
    let mut fields = match file {
        Value::Object(fields) if fields.contains_key("tiltyard") => fields,
        _ => return Err(tr!("error.not-a-scene")),
    };
    let mut take = |name: &str| fields.remove(name).filter(|value| !value.is_null());

    let version = take("tiltyard").unwrap_or_default();
    match parse_number(&as_typed(&version)) {
        Some(number) if number == f64::from(VERSION) => {}
        Some(number) if number > f64::from(VERSION) => {
            return Err(tr!("error.newer", version = number, known = VERSION));
        }
        _ => {
            return Err(tr!(
                "error.choice",
                name = "tiltyard",
                options = VERSION,
                value = shortened(&as_typed(&version))
            ));
        }
    }
    let scene = take("scene").ok_or_else(|| {
        tr!(
            "error.missing",
            place = tr!("error.the-file"),
            name = "scene"
        )
    })?;
    let seed = take("seed").map_or(Ok(0), |seed| parse_seed(&as_typed(&seed)))?;
    let preset = take("preset").map(|preset| as_typed(&preset));
    let mut setup = Setup::new(kind_named(&as_typed(&scene))?, preset.as_deref(), seed)?;

    setup.name = take("name").map_or(Ok(String::new()), |name| json::read("name", &name))?;
    if setup.name.chars().count() > MAX_NAME_CHARS {
        return Err(tr!("error.long-name", limit = MAX_NAME_CHARS));
    }
    let Value::Object(params) = take("params").unwrap_or(Map::new().into()) else {
        return Err(tr!(
            "error.type",
            place = "params",
            wanted = tr!("type.object")
        ));
    };
    for (name, value) in &params {
        setup
            .set(name, &as_typed(value))
            .map_err(|cause| format!("params: {cause}"))?;
    }
    setup.layout = take("layout").map(Rc::new);
    if let Some(run) = take("run") {
        let recording: Recording = json::read("run", &run)?;
        recording.check(setup.kind)?;
        setup.recording = Some(recording);
    }
    // A misspelt field would otherwise be dropped without a word.
    match fields.keys().find(|name| *name != "$schema") {
        Some(name) => Err(tr!("error.unknown-field", name = shortened(name))),
        None => Ok(setup),
    }
}

fn fields(setup: &Setup) -> Vec<(&'static str, Rc<Value>)> {
    let head: [(_, Value); _] = [
        ("tiltyard", VERSION.into()),
        ("name", setup.name.as_str().into()),
        ("scene", setup.kind.name.into()),
        ("preset", setup.preset.into()),
        ("seed", setup.seed.into()),
        ("params", setup.params.json()),
    ];
    let mut fields = Vec::new();
    for (name, value) in head {
        fields.push((name, Rc::new(value)));
    }
    fields.extend(setup.layout.clone().map(|layout| ("layout", layout)));
    fields.extend((setup.recording.as_ref()).map(|run| ("run", Rc::new(json::write(run)))));
    fields
}

/// For links and browser storage.
pub(crate) fn write_compact(setup: &Setup) -> String {
    let members: Vec<String> = fields(setup)
        .iter()
        .map(|(name, value)| format!("\"{name}\":{value}"))
        .collect();
    format!("{{{}}}", members.join(","))
}

/// For people: what fits on a line stays on one.
pub(crate) fn write(setup: &Setup) -> String {
    let mut text = String::new();
    let fields = fields(setup);
    write_members(
        &mut text,
        ['{', '}'],
        &mut fields.iter().map(|(name, value)| (Some(*name), &**value)),
        0,
    );
    if text.len() < MAX_FILE_BYTES {
        text + "\n"
    } else {
        write_compact(setup)
    }
}

type Members<'a> = dyn Iterator<Item = (Option<&'a str>, &'a Value)> + 'a;

fn write_members<'a>(
    text: &mut String,
    [open, close]: [char; 2],
    members: &mut Members<'a>,
    depth: usize,
) {
    text.push(open);
    for (index, (name, value)) in members.enumerate() {
        *text += if index == 0 { "\n" } else { ",\n" };
        *text += &"  ".repeat(depth + 1);
        if let Some(name) = name {
            *text += &format!("{}: ", Value::from(name));
        }
        let line = value.to_string();
        match value {
            Value::Array(items) if line.len() > LINE_WIDTH => {
                write_members(
                    text,
                    ['[', ']'],
                    &mut items.iter().map(|item| (None, item)),
                    depth + 1,
                );
            }
            Value::Object(object) if line.len() > LINE_WIDTH => {
                write_members(
                    text,
                    ['{', '}'],
                    &mut object
                        .iter()
                        .map(|(name, item)| (Some(name.as_str()), item)),
                    depth + 1,
                );
            }
            _ => *text += &line,
        }
    }
    *text += &format!("\n{}{close}", "  ".repeat(depth));
}
