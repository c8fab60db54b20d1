//! The settings panel, made from the scene's parameter declarations.

use super::{bars, stage};
use crate::frame::markup::{Node, button, div, el, select, switch};
use crate::frame::param::{Effect, Param, Range};
use crate::frame::text::lookup;
use crate::lab::app::App;
use crate::scenes::Kind;
use tiltyard_geometry::math::{exp, lerp, ln};
use tiltyard_geometry::number::parse_number;

/// Steps of a count's logarithmic slider.
const NOTCHES: f64 = 200.0;

pub(in crate::lab) fn label_key(kind: &Kind, param: &Param) -> String {
    let own = format!("{}.param.{}", kind.name, param.name);
    if lookup(&own).is_some() {
        own
    } else {
        format!("param.{}", param.name)
    }
}

/// The parameters that suit the present preset, or those that the address's `show` names.
pub fn offered(app: &App) -> impl Iterator<Item = &'static Param> + '_ {
    app.lab
        .kind()
        .params
        .iter()
        .filter(|param| match &app.shown {
            Some(shown) => shown.contains(&param.name),
            None => param.presets.is_empty() || param.presets.contains(&app.lab.preset()),
        })
}

pub fn markup(app: &App) -> Node {
    let on_top = |param: &&Param| param.primary || app.shown.is_some();
    let controls = |top: bool| {
        offered(app)
            .filter(move |param| on_top(param) == top)
            .flat_map(|param| {
                heading(app.lab.kind(), param)
                    .into_iter()
                    .chain([control(app, param)])
            })
    };
    let more = (controls(false).next().is_some()).then(|| {
        button(
            tr!(if app.more_settings {
                "settings.less"
            } else {
                "settings.more"
            }),
            "app.more",
        )
        .attr("aria-expanded", app.more_settings)
    });
    let preset = el("label").class("field").children([
        el("span").text(tr!("settings.preset")),
        bars::preset_picker(app),
    ]);
    div("stack").children([
        div("fields")
            .children(app.shown.is_none().then_some(preset))
            .children(controls(true)),
        div("row")
            .children(more)
            .child(button(tr!("settings.defaults"), "app.defaults")),
        div("fields").children(controls(false).filter(|_| app.more_settings)),
        device_settings(app),
    ])
}

/// A parameter that begins a group has a message `SCENE.heading.NAME`.
fn heading(kind: &Kind, param: &Param) -> Option<Node> {
    lookup(&format!("{}.heading.{}", kind.name, param.name)).map(|text| el("h2").text(text))
}

fn device_settings(app: &App) -> Node {
    let invert = app.hands.tilt.map(|_| {
        switch(
            tr!("settings.invert-tilt"),
            app.invert_tilt,
            "app.invert-tilt",
        )
    });
    let trouble = app.device.tilt_trouble.filter(|_| app.hands.tilt.is_none());
    let full_screen = app
        .device
        .has_full_screen
        .then(|| button(tr!("settings.full-screen"), "app.full-screen"));
    div("stack section")
        .children(invert)
        .children(trouble.map(|key| el("p").class("muted").text(tr!(key))))
        .child(
            div("row")
                .children(full_screen)
                .child(button(tr!("panel.keys"), "app.panel").attr("value", "keys")),
        )
        .child(div("row").children(stage::languages()))
}

fn control(app: &App, param: &'static Param) -> Node {
    let key = label_key(app.lab.kind(), param);
    let (label, value) = (tr!(&key), app.lab.params().number(param));
    let action = format!("app.set.{}", param.name);
    let range = el("input").attr("type", "range");
    let slider = match param.range {
        Range::Toggle => return switch(label, value != 0.0, &action),
        Range::Choice(options) => {
            let labelled = options
                .iter()
                .map(|option| (*option, tr!(&format!("{key}.{option}"))));
            return select(label, labelled.collect(), options[value as usize], &action);
        }
        Range::Number { min, max, step } => range
            .attr("min", min)
            .attr("max", max)
            .attr("step", step)
            .attr("value", value)
            .action(&action),
        Range::Count { min, max } => {
            let notch =
                (ln((value + 1.0) / (min + 1.0)) / ln((max + 1.0) / (min + 1.0)) * NOTCHES).round();
            range
                .attr("max", NOTCHES)
                .attr("value", notch)
                .attr("aria-valuetext", value)
                .action(&format!("app.slide.{}", param.name))
        }
    };
    let typed = (el("input")
        .attr("type", "text")
        .attr("autocomplete", "off")
        .attr("name", param.name))
    .attr(
        "inputmode",
        if param.ends()[0] < 0.0 {
            "text"
        } else {
            "decimal"
        },
    )
    .attr("value", (value * 1000.0).round() / 1000.0 + 0.0)
    .action(&action);
    div("slider").children([
        el("label").class("field").children([
            el("span").text(&label),
            typed,
            el("span").class("unit").text(param.unit),
        ]),
        // Building a scene anew at each notch would be too slow.
        slider
            .attr("aria-label", label)
            .flag("data-on-release", param.effect == Effect::Restart),
    ])
}

/// The count at a notch of its slider, to two figures.
pub fn count_at(param: &Param, notch: &str) -> String {
    let [min, max] = param.ends();
    let count = exp(lerp(
        ln(min + 1.0),
        ln(max + 1.0),
        parse_number(notch).unwrap_or(0.0) / NOTCHES,
    )) - 1.0;
    let mut unit = 1.0;
    while count >= 100.0 * unit {
        unit *= 10.0;
    }
    ((count / unit).round() * unit).clamp(min, max).to_string()
}
