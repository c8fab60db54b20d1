//! The drawing on an A4 page, at a scale that a ruler can check. Units are millimetres.

use super::Drawing;
use super::drawing::{PAPER, hex, path_data, text_at};
use crate::ui::markup::{Node, el};
use crate::ui::text::listed;
use crate::ui::units::Units;
use glam::DVec2;
use tiltyard_render::camera::{Camera, View};

const PAGE: DVec2 = DVec2::new(297.0, 210.0);
const BORDER: f64 = 12.0;
const PICTURE: DVec2 = DVec2::new(PAGE.x - 2.0 * BORDER, 125.0);
const PICTURE_TOP: f64 = 21.0;
const LINE: f64 = 4.6;
const COLUMNS: usize = 3;

/// The first of `steps` × a power of ten that is `least` or more.
fn round_up(least: f64, steps: &[f64]) -> f64 {
    let decades = std::iter::successors(Some(0.1), |decade| Some(decade * 10.0)).take(9);
    let mut all = decades.flat_map(|decade| steps.iter().map(move |step| step * decade));
    all.find(|&value| value >= least).unwrap_or(least)
}

impl Drawing<'_> {
    /// The page, with a line for each of the `notes` and then the steps. It grows to hold them.
    pub fn sheet(&self, title: &str, notes: &[String]) -> Node {
        let bounds = self.bounds();
        let least = (bounds.size() * 1000.0 / PICTURE).max_element();
        let ratio = round_up(least, &[1.0, 1.25, 1.5, 2.0, 2.5, 5.0, 7.5]).ceil();
        let camera = Camera::new(View::whole(PICTURE), bounds.centre(), 1000.0 / ratio);
        let picture = (el("svg").attr("x", BORDER).attr("y", PICTURE_TOP))
            .attr("width", PICTURE.x)
            .attr("height", PICTURE.y)
            .child(self.plan_view(camera, &PAPER));

        let mut y = PICTURE_TOP + PICTURE.y + 1.4 * LINE;
        let mut parts = self.legend(y, ratio);
        y += 0.5 * LINE;
        let car = self.car_words();
        let facts = self
            .manoeuvre
            .map(|manoeuvre| listed(&manoeuvre.facts(self.units)));
        for note in [&car].into_iter().chain(notes).chain(&facts) {
            y += LINE;
            parts.push(text_at(DVec2::new(BORDER, y), note));
        }
        if let Some(manoeuvre) = self.manoeuvre {
            let rows = manoeuvre.steps.len().div_ceil(COLUMNS);
            for (index, step) in manoeuvre.steps.iter().enumerate() {
                let x = BORDER + (index / rows) as f64 * PICTURE.x / COLUMNS as f64;
                let at = DVec2::new(x, y + ((index % rows) as f64 + 1.5) * LINE);
                let words = manoeuvre.words(step, self.units);
                parts.push(text_at(at, &format!("{}. {words}", index + 1)));
            }
            y += (rows as f64 + 0.5) * LINE;
        }

        let height = (y + BORDER).ceil().max(PAGE.y);
        let heading = text_at(DVec2::new(BORDER, 16.0), title).attr("font-size", 5.5);
        // Without it, a browser shrinks the page to fit its own margins, and the scale is wrong.
        let paper = format!("@page {{ size: {}mm {height}mm; margin: 0 }}", PAGE.x);
        el("svg")
            .attr("width", format!("{}mm", PAGE.x))
            .attr("height", format!("{height}mm"))
            .attr("viewBox", format!("0 0 {} {height}", PAGE.x))
            .attr("font-family", "sans-serif")
            .attr("font-size", PAPER.size)
            .attr("fill", hex(PAPER.text))
            .child(el("title").text(title))
            .child(el("style").text(paper))
            .child(
                el("rect")
                    .attr("width", PAGE.x)
                    .attr("height", height)
                    .attr("fill", "#fff"),
            )
            .child(heading.attr("font-weight", 700))
            .child(picture)
            .children(parts)
    }

    /// The scale with its bar, and what the lines mean.
    fn legend(&self, y: f64, ratio: f64) -> Vec<Node> {
        let rule = |x: f64, length: f64| {
            path_data(&[DVec2::new(x, y - 1.0), DVec2::new(x + length, y - 1.0)])
        };
        let words = |x: f64, text: String| text_at(DVec2::new(x, y), &text);
        let unit = self.units.size() * 1000.0 / ratio;
        let count = round_up(16.0 / unit, &[1.0, 2.0, 5.0]);
        let bar = format!("{count} {}", self.units.symbol());
        vec![
            PAPER
                .stroked(rule(BORDER, count * unit), PAPER.text, 4.0)
                .attr("id", "scale-bar"),
            words(
                BORDER + count * unit + 2.0,
                tr!("guide.scale", bar = bar, ratio = ratio),
            ),
            PAPER.track(rule(130.0, 8.0), false),
            words(140.0, tr!("guide.legend.forward")),
            PAPER.track(rule(158.0, 8.0), true),
            words(168.0, tr!("guide.legend.reverse")),
            words(186.0, tr!("guide.legend.rest")),
        ]
    }

    fn car_words(&self) -> String {
        let car = self.vehicle;
        let sizes = [
            (msg!("vehicle.length"), car.length),
            (msg!("vehicle.width"), car.width),
            (msg!("vehicle.wheelbase"), car.wheelbase),
            (msg!("vehicle.rearOverhang"), car.rear_overhang),
            (msg!("vehicle.turningCircle"), car.turning_circle()),
        ];
        let unit = if self.units == Units::Metres {
            " m"
        } else {
            ""
        };
        listed(&sizes.map(|(label, metres)| (tr!(label), self.units.typed(metres) + unit)))
    }
}
