//! A picture under a lot: laying it down, and the panel that scales, turns and fades it.

use super::{Page, ends};
use crate::action::Show;
use crate::editor::rounded;
use crate::ui::Error;
use crate::ui::given::Given;
use crate::ui::markup::{Node, button, div, el, field, number_field, text_input};
use crate::ui::units::{Units, trimmed};
use glam::DVec2;
use tiltyard_geometry::math::{direction, wrap_angle};
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_sim::lot::{Lot, PlanPicture, Rect};

/// Metres along its longer side, until it is measured.
const FIRST_SIZE: f64 = 40.0;
const SIZES: [f64; 2] = [1.0, Lot::WIDEST];
/// Walls and paths show well over white paper that is this faint.
const FIRST_OPACITY: f64 = 0.45;
const DEGREES: [f64; 2] = [-180.0, 180.0];
const PERCENT: [f64; 2] = [0.0, 90.0];

/// Each has the value as it was typed.
#[derive(Clone, Debug)]
pub(crate) enum Adjust {
    /// The true length of what the tape spans.
    Scale(String),
    Turn(String),
    Fade(String),
    Remove,
}

pub(super) fn frame(page: &Page) -> Bounds {
    let size = page.pixels * FIRST_SIZE / page.pixels.max_element();
    Bounds::new(DVec2::ZERO, size.max(DVec2::splat(0.01)))
}

pub(super) fn laid_out(page: &Page) -> PlanPicture {
    let frame = frame(page);
    PlanPicture {
        image: page.image.id,
        at: Rect::new(
            Pose::at(frame.centre(), 0.0),
            frame.size().x,
            frame.size().y,
        ),
        opacity: FIRST_OPACITY,
        mirrored: false,
        unscaled: true,
    }
}

pub(super) fn lot(page: &Page) -> Lot {
    let mut lot = Lot::default();
    lot.underlay.picture = Some(laid_out(page));
    ends::place(&mut lot, frame(page));
    lot
}

/// What has been traced moves with the picture, and so stays on it.
pub(crate) fn adjusted(
    lot: &Lot,
    adjust: &Adjust,
    tape: Option<f64>,
    units: Units,
) -> Result<Lot, Error> {
    let Some(mut picture) = lot.underlay.picture else {
        return Ok(lot.clone());
    };
    let (centre, yaw) = (picture.at.centre(), picture.at.yaw);
    let number = |text: &str, name: String, ends| Given::from(text).number(&name, ends);
    let moved = |factor: f64, turn: f64| {
        lot.mapped(|pose| {
            let offset = direction(turn).rotate(pose.position() - centre) * factor;
            Pose::at(rounded(centre + offset), wrap_angle(pose.yaw + turn))
        })
    };
    let mut next = match adjust {
        Adjust::Scale(text) => {
            let length = units
                .parse(text)
                .ok_or_else(|| error!("picture.error.length"))?;
            let factor = length / tape.ok_or_else(|| error!("picture.measure"))?;
            let size = picture.at.length.max(picture.at.width) * factor;
            if !(SIZES[0]..=SIZES[1]).contains(&size) {
                let [size, least, most] = [size, SIZES[0], SIZES[1]].map(|it| units.distance(it));
                return Err(error!(
                    "picture.error.size",
                    size = size,
                    least = least,
                    most = most
                ));
            }
            picture.at.length *= factor;
            picture.at.width *= factor;
            picture.unscaled = false;
            moved(factor, 0.0)
        }
        Adjust::Turn(text) => {
            picture.at.yaw = number(text, tr!("picture.turn"), DEGREES)?.to_radians();
            moved(1.0, picture.at.yaw - yaw)
        }
        Adjust::Fade(text) => {
            picture.opacity = (100.0 - number(text, tr!("picture.fade"), PERCENT)?) / 100.0;
            lot.clone()
        }
        Adjust::Remove => lot.clone(),
    };
    next.underlay.picture = Some(picture).filter(|_| !matches!(adjust, Adjust::Remove));
    Ok(next)
}

/// `tape` is the length between the two points that have been marked.
pub(crate) fn markup(picture: &PlanPicture, tape: Option<f64>, units: Units) -> Node {
    let [length, width] = [picture.at.length, picture.at.width].map(|it| units.distance(it));
    let scale = match (tape, picture.unscaled) {
        (Some(tape), is_guess) => {
            let known = if is_guess {
                String::new()
            } else {
                units.typed(tape)
            };
            let length = number_field(tr!("picture.length"), known, units.symbol(), Adjust::Scale);
            vec![
                length,
                el("p").class("muted").text(tr!("picture.length-help")),
            ]
        }
        (None, true) => vec![el("p").text(tr!("picture.measure"))],
        (None, false) => {
            let words = tr!("picture.scaled", size = format!("{length} × {width}"));
            vec![el("p").class("muted").text(words)]
        }
    };
    let stack = div("stack import").child(div("fields picture-scale").children(scale));
    if picture.unscaled {
        return stack;
    }
    let fade = (1.0 - picture.opacity) * 100.0;
    stack.children([
        div("fields").children([
            slider(
                tr!("picture.turn"),
                picture.at.yaw.to_degrees(),
                DEGREES,
                "°",
                Adjust::Turn,
            ),
            slider(tr!("picture.fade"), fade, PERCENT, "%", Adjust::Fade),
        ]),
        div("row import-foot").children([
            button(tr!("picture.remove"), Adjust::Remove),
            button(tr!("picture.trace"), Show::Panel(None)).class("primary"),
        ]),
    ])
}

fn slider(
    label: String,
    value: f64,
    [min, max]: [f64; 2],
    unit: &str,
    adjust: fn(String) -> Adjust,
) -> Node {
    let value = trimmed(value, 2);
    let range = (el("input").attr("type", "range").attr("aria-label", &label))
        .attr("min", min)
        .attr("max", max)
        .attr("value", &value)
        .on_change(move |text| Some(adjust(text.to_owned()).into()));
    let typed = field(label, text_input(value, adjust)).child(el("span").class("unit").text(unit));
    div("slider").children([typed, range])
}
