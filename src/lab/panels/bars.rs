//! The scene tabs, the transport with its timeline, and the two tools.

use super::icons;
use crate::frame::markup::{Node, div, el, icon, icon_button};
use crate::frame::text::fixed;
use crate::lab::app::App;
use crate::scenes::KINDS;
use tiltyard_geometry::{DT, TICK_RATE};

fn tab(path: &str, label: String, action: &str) -> Node {
    let bare = el("button")
        .attr("type", "button")
        .class("tab")
        .action(action)
        .attr("title", &label);
    bare.children([icon(path), el("span").text(label)])
}

pub fn tabs(app: &App) -> Vec<Node> {
    (KINDS.iter().filter(|_| !app.embedded))
        .map(|kind| {
            tab(
                icons::of_scene(kind.name),
                tr!(&format!("{}.title", kind.name)),
                "app.scene",
            )
            .attr("value", kind.name)
            .attr("aria-current", kind.name == app.lab.kind().name)
        })
        .collect()
}

pub fn tools(app: &App) -> Vec<Node> {
    let edit = match app.editor() {
        Some(_) => Some(
            tab(
                icons::PLAY,
                tr!(if app.lab.kind().driven {
                    "bar.drive"
                } else {
                    "bar.play"
                }),
                "app.edit",
            )
            .class("tab go"),
        ),
        None => (!app.embedded).then(|| tab(icons::EDIT, tr!("bar.edit"), "app.edit")),
    };
    let menu = tab(icons::SLIDERS, tr!("bar.menu"), "app.toggle-panel")
        .attr("aria-expanded", app.is_menu_open());
    edit.into_iter().chain([menu]).collect()
}

pub fn transport(app: &App) -> Vec<Node> {
    let mute = icon_button(
        if app.muted {
            icons::MUTED
        } else {
            icons::SOUND
        },
        tr!("bar.mute"),
        "app.mute",
    )
    .attr("aria-pressed", app.muted);
    if app.editor().is_some() {
        return vec![
            el("p")
                .class("bar-title")
                .text(tr!("bar.editing", name = title(app))),
            mute,
        ];
    }
    let (path, label) = if app.paused {
        (icons::PLAY, "bar.play")
    } else {
        (icons::PAUSE, "bar.pause")
    };
    vec![
        icon_button(path, tr!(label), "app.pause"),
        icon_button(icons::STEP, tr!("bar.step"), "app.step").class("icon-button when-paused"),
        preset_picker(app)
            .attr("aria-label", tr!("settings.preset"))
            .class("when-running"),
        timeline(app),
        icon_button(icons::SLOW, tr!("bar.slow"), "app.slow")
            .attr("aria-pressed", app.clock.slow_motion),
        icon_button(icons::RESET, tr!("bar.reset"), "app.reset"),
        mute,
    ]
}

fn title(app: &App) -> String {
    match app.lab.name() {
        "" if app.is_plain() => tr!(&format!(
            "{}.preset.{}",
            app.lab.kind().name,
            app.lab.preset()
        )),
        "" => tr!("files.untitled"),
        name => name.to_owned(),
    }
}

/// The person's own scene heads the list, under its name.
pub fn preset_picker(app: &App) -> Node {
    let kind = app.lab.kind();
    let own = (!app.lab.is_plain() || !app.lab.name().is_empty()).then(|| {
        el("option")
            .attr("value", "")
            .flag("disabled", true)
            .text(title(app))
    });
    let chosen = if own.is_some() { "" } else { app.lab.preset() };
    let presets = (kind.presets.iter()).map(|preset| {
        el("option")
            .attr("value", preset.name)
            .text(tr!(&format!("{}.preset.{}", kind.name, preset.name)))
    });
    el("select")
        .action("app.preset")
        .attr("value", chosen)
        .children(own)
        .children(presets)
}

/// Such as `1:05.3`.
fn clock_time(tick: u32) -> String {
    let tenths = tick * 10 / TICK_RATE;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

fn timeline(app: &App) -> Node {
    let (first, last) = app.lab.reach();
    let tick = app.seeking.unwrap_or(app.lab.tick());
    let slider = (el("input")
        .attr("type", "range")
        .attr("min", first)
        .attr("max", last.max(first + 1))
        .attr("value", tick))
    .attr("aria-label", tr!("bar.timeline"))
    .attr(
        "aria-valuetext",
        tr!("bar.seconds", seconds = fixed(f64::from(tick) * DT, 1)),
    )
    .action("app.seek");
    let history_start = if first > 0 {
        clock_time(first)
    } else {
        String::new()
    };
    div("timeline when-paused").children([
        slider,
        div("times").children([
            el("span").text(history_start),
            el("span").text(clock_time(tick)),
        ]),
    ])
}
