//! What the journey asks for: its gates, whose path it is, the clearance and the speed.

use super::planning::Status;
use super::settings::{PathSource, speed_unit};
use super::{Action, Change, Settings, SiteCheck};
use crate::editor::{self, Command, Draft, Editor, Leg};
use crate::ui::markup::{Node, button, div, el, field, number_field, select, switch};
use crate::ui::messages::Message;
use crate::ui::units::{Units, trimmed};

impl SiteCheck {
    pub(super) fn journey_options(&self, editor: &Editor, units: Units) -> Option<Node> {
        let (status, subject) = self.answer()?;
        let (draft, settings) = (editor.draft(), &subject.settings);
        let forwards = switch(tr!("site.forwards"), draft.is_forwards(), |on| {
            editor::Action::Do(Command::Forwards(on))
        });
        let check = matches!(status, Status::Stale)
            .then(|| button(tr!("site.drive.check"), Action::CheckDrive).class("primary"));
        let drive = match settings.drive {
            Some(_) => tr!("site.drive.again"),
            None => tr!("site.drive.start"),
        };
        let drive = div("row site-pair")
            .children(check)
            .child(button(drive, Action::StartDrive));
        let path = div("site-path")
            .children(path_source(settings))
            .child(drive);
        let mut parts = vec![
            forwards,
            gate_list(draft),
            clearance(settings, units),
            speed(settings, units),
        ];
        // A drive that is the path is what the answer speaks of, so it stands next to that.
        parts.insert(
            if settings.chosen_drive().is_some() {
                0
            } else {
                parts.len()
            },
            path,
        );
        Some(div("site-options").children(parts))
    }
}

/// The journey in order. A gate's button selects it, which shows its gear and moves it in the order.
fn gate_list(draft: &Draft) -> Node {
    let gates = |leg, name: Message| {
        let gates = draft.gates(leg).into_iter().enumerate();
        gates.map(move |(place, (index, _))| {
            el("li").child(button(
                tr!(name, number = place + 1),
                editor::Action::Select(index),
            ))
        })
    };
    let stop = |text| el("li").text(text);
    el("ol")
        .class("site-gates")
        .attr("aria-label", tr!("site.order"))
        .child(stop(tr!("editor.name.start")))
        .children(gates(Leg::In, msg!("site.gate.in")))
        .child(stop(tr!("site.park")))
        .children(gates(Leg::Out, msg!("site.gate.out")))
}

fn path_source(settings: &Settings) -> Option<Node> {
    settings.drive.as_ref()?;
    let options = [
        ("planned", tr!("site.path.planned"), PathSource::Planned),
        ("driven", tr!("site.path.driven"), PathSource::Driven),
    ];
    let chosen = options[settings.path as usize].0;
    let options =
        options.map(|(name, label, path)| (name, label, Action::Change(Change::Path(path))));
    Some(field(tr!("site.path"), select(options, chosen)))
}

pub(super) fn clearance(settings: &Settings, units: Units) -> Node {
    let unit = if units == Units::Metres { "m" } else { "" };
    number_field(
        tr!("site.clearance"),
        units.typed(settings.clearance),
        unit,
        |text| Action::Change(Change::Clearance(text)),
    )
}

fn speed(settings: &Settings, units: Units) -> Node {
    if settings.chosen_drive().is_some() {
        return el("div");
    }
    let (unit, size) = speed_unit(units);
    let speed = settings.speed.map(|speed| {
        number_field(tr!("site.speed"), trimmed(speed / size, 1), unit, |text| {
            Action::Change(Change::Speed(text))
        })
    });
    let rolling = switch(tr!("site.rolling"), speed.is_some(), |on| {
        Action::Change(Change::Rolling(on))
    });
    el("div").child(rolling).children(speed)
}
