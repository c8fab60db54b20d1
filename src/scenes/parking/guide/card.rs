//! The guide's buttons, and its card of steps.

use super::autopilot::Status;
use super::{Autopilot, Guide, Pending, Run, State};
use crate::frame::markup::{Node, button, div, el, icon, icon_button};
use crate::scenes::manoeuvre::{Manoeuvre, NOTICEABLE, Progress, Step, fact_list};
use tiltyard_planner::Search;

/// Steps that are listed at once, which is what fits across a phone.
const LISTED: usize = 13;
const CLOSE: &str = "M6 6l12 12M18 6L6 18";
const LIST: &str = "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5";
const DONE: &str = "M4 13l5 5L20 7";
const ASTRAY: &str = "M12 4v10M12 19v.5";
/// The way that the car goes, as its driver sees it: forward, then reverse; left, straight, right.
const ARROWS: [[&str; 3]; 2] = [
    [
        "M17 21v-7a6 6 0 0 0-6-6H5M9 4L5 8l4 4",
        "M12 21V4M7 9l5-5 5 5",
        "M7 21v-7a6 6 0 0 1 6-6h6M15 4l4 4-4 4",
    ],
    [
        "M17 3v7a6 6 0 0 1-6 6H5M9 12l-4 4 4 4",
        "M12 3v17M7 15l5 5 5-5",
        "M7 3v7a6 6 0 0 0 6 6h6M15 12l4 4-4 4",
    ],
];

impl Guide {
    pub fn buttons(&self, run: &Run, pilot: Option<&Autopilot>) -> Option<Node> {
        let piloted = pilot.is_some();
        let is_idle = !self.is_open() && !piloted;
        let label = if piloted {
            "guide.takeOver"
        } else {
            "guide.park"
        };
        let row = div("guide-buttons")
            .children(
                (pilot.filter(|_| !self.is_open())).map(|pilot| div("chip").text(pilot.label())),
            )
            .children(is_idle.then(|| button(tr!("guide.show"), "guide.show")))
            .child(button(tr!(label), "autopilot").attr("value", u8::from(!piloted)))
            .children(is_idle.then(|| button(tr!("guide.fit"), "app.panel").attr("value", "fit")));
        run.is_driving().then_some(row)
    }

    pub fn card(&self, run: &Run, pilot: Option<&Autopilot>) -> Option<Node> {
        let close = icon_button(CLOSE, tr!("guide.close"), "guide.close");
        let parts = match &self.state {
            State::Closed => return None,
            State::Searching(Pending(search)) => {
                let bar =
                    el("progress").attr("value", search.as_ref().map_or(0.0, Search::progress));
                let words = div("guide-words").child(el("strong").text(self.instruction()));
                let words = words.child(bar.attr("aria-label", self.instruction()));
                vec![div("guide-now").children([words, button(tr!("guide.cancel"), "guide.close")])]
            }
            State::Failed(_) => {
                let words = [
                    el("strong").text(tr!("guide.noWay")),
                    el("p").text(self.instruction()),
                ];
                let words = div("guide-words").children(words);
                vec![div("guide-now").children([
                    words,
                    button(tr!("guide.again"), "guide.show"),
                    close,
                ])]
            }
            State::Showing(manoeuvre, progress) => {
                let details = icon_button(LIST, tr!("guide.details"), "guide.details");
                let details = details
                    .class("icon-button guide-expand")
                    .attr("aria-expanded", self.expanded);
                let now = self
                    .present_step(manoeuvre, *progress, run, pilot)
                    .child(details);
                let margin = if manoeuvre.keeps(self.margin) {
                    "guide-more"
                } else {
                    "guide-warning"
                };
                vec![
                    now.children((!self.piloted).then_some(close)),
                    self.step_list(manoeuvre, progress.done),
                    el("p")
                        .class(margin)
                        .text(manoeuvre.margin_words(self.margin, self.units)),
                    div("guide-more")
                        .children([fact_list(manoeuvre.facts(self.units)), self.offers()]),
                ]
            }
        };
        Some(
            div(if self.expanded {
                "guide expanded"
            } else {
                "guide"
            })
            .children(parts),
        )
    }

    fn present_step(
        &self,
        manoeuvre: &Manoeuvre,
        progress: Progress,
        run: &Run,
        pilot: Option<&Autopilot>,
    ) -> Node {
        let words = |text| div("guide-words").child(el("strong").text(text));
        let is_amiss = progress.astray || progress.endangered;
        let Some(step) = manoeuvre.steps.get(progress.done).filter(|_| !is_amiss) else {
            let (class, sign) = match is_amiss {
                true => ("guide-now amiss", ASTRAY),
                false => ("guide-now", DONE),
            };
            return div(class).children([icon(sign), words(self.instruction())]);
        };
        let (step, share) = &manoeuvre.corrected(step, run.player.car.pose);
        let wheel = share - run.player.car.steer / manoeuvre.vehicle.lock;
        let key = match wheel {
            _ if self.piloted || wheel.abs() < NOTICEABLE => "guide.toGo",
            0.0.. => "guide.steerLeft",
            _ => "guide.steerRight",
        };
        let note = el("p").text(
            match pilot.filter(|pilot| *pilot.status() != Status::Driving) {
                Some(pilot) => pilot.label(),
                None => tr!(key, distance = self.units.distance(progress.left)),
            },
        );
        let class = if step.reverses() {
            "guide-now reverse"
        } else {
            "guide-now"
        };
        div(class).children([
            icon(arrow(step)),
            words(manoeuvre.order(step, "")).child(note),
        ])
    }

    fn step_list(&self, manoeuvre: &Manoeuvre, done: usize) -> Node {
        let item = |(index, step): (usize, &Step)| {
            let (item, number) = (el("li"), el("b").text((index + 1).to_string()));
            let tick = || {
                el("b")
                    .attr("role", "img")
                    .attr("aria-label", tr!("guide.done"))
                    .text("✓")
            };
            let item = match index {
                _ if index < done => item.class("done").child(tick()),
                _ if index == done => item.attr("aria-current", "step").child(number),
                _ => item.child(number),
            };
            item.child(el("span").text(manoeuvre.words(step, self.units)))
        };
        let list = el("ol")
            .class("guide-steps")
            .attr("aria-label", tr!("guide.steps"));
        let first = done
            .saturating_sub(LISTED / 3)
            .min(manoeuvre.steps.len().saturating_sub(LISTED));
        list.children(
            manoeuvre
                .steps
                .iter()
                .enumerate()
                .skip(first)
                .take(LISTED)
                .map(item),
        )
    }

    fn offers(&self) -> Node {
        div("guide-offers").children([
            button(tr!("guide.saveSvg"), "guide.svg"),
            button(tr!("guide.saveCsv"), "guide.csv"),
            button(tr!("guide.again"), "guide.show").flag("disabled", self.piloted),
            button(
                tr!(&format!("guide.in.{}", self.other_units().symbol())),
                "guide.units",
            ),
        ])
    }
}

fn arrow(step: &Step) -> &'static str {
    let turn = usize::from(step.by.curvature <= 0.0) + usize::from(step.by.curvature < 0.0);
    ARROWS[usize::from(step.reverses())][turn]
}
