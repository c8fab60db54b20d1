//! The judge's word: chips during the run, announcements, and the card at its end.

use super::judge::{FREE_GEAR_CHANGES, Fault, Judge, PASS_MARK, Status, Struck};
use super::sensors::{SIDES, readings};
use super::{Parking, SENSORS};
use crate::frame::event::Event;
use crate::frame::markup::{Node, button, div, el};
use crate::frame::text::fixed;
use crate::scenes::driving::{HAPPY_TUNE, SAD_TUNE, play_tune};
use crate::scenes::{Look, Tick};

impl Parking {
    /// Sounds and messages for a tick that began with the car still being driven.
    pub(super) fn announce(&mut self, tick: &mut Tick) {
        let (run, events) = (&self.run, &mut *tick.events);
        let score = run.judge.score();
        match run.judge.status {
            Status::Driving => {
                if tick.params.is_on(&SENSORS) {
                    self.beeper.step(run, events);
                }
                if run.player.car.speed == 0.0 && run.player.previous.speed != 0.0 {
                    events.push(Event::Say(self.surroundings()));
                }
                return;
            }
            Status::Failed(struck) => events.push(Event::Failed {
                reason: struck.name(),
            }),
            Status::Parked => {
                events.push(Event::Parked { score });
                if !run.assisted {
                    let (key, value) = (self.best_key.clone(), score.into());
                    events.push(Event::Record {
                        key,
                        value,
                        lower_wins: false,
                    });
                }
            }
        }
        play_tune(
            events,
            if run.judge.passed() {
                &HAPPY_TUNE
            } else {
                &SAD_TUNE
            },
        );
        let (verdict, tip) = (verdict(&run.judge), advice(run));
        events.push(Event::Say(tr!(
            "parking.say.result",
            verdict = verdict,
            score = score,
            tip = tip
        )));
    }

    /// Where the bay is and what is near, for someone who cannot see the screen.
    fn surroundings(&self) -> String {
        let run = &self.run;
        let bay = run.player.car.pose.to_local(run.lot.target.bay.centre());
        let ahead = bay.x - run.player.vehicle.centre_offset();
        let apart = |side: usize, metres: f64| {
            tr!(
                &format!("parking.say.{}", SIDES[side]),
                metres = fixed(metres.abs(), 1)
            )
        };
        let mut words = tr!(
            "parking.say.bay",
            along = apart(usize::from(ahead < 0.0), ahead),
            across = apart(2 + usize::from(bay.y < 0.0), bay.y),
            degrees = fixed(run.judge.placing.askew, 0),
        );
        for (side, reading) in readings(run).into_iter().enumerate() {
            if let Some(reading) = reading {
                words = words
                    + " "
                    + &tr!(
                        "parking.say.obstacle",
                        place = apart(side, reading.distance)
                    );
            }
        }
        words
    }

    pub(super) fn chips(&self, look: &Look) -> Vec<Node> {
        let (judge, player) = (&self.run.judge, &self.run.player);
        // The card gives way to any open panel, so the verdict stands here too.
        if !self.run.is_driving() {
            return vec![div("chip").text(verdict(judge))];
        }
        let placing = judge.placing;
        // A car that has stopped nearly in the bay is told why it does not count yet.
        let note = if player.car.speed != 0.0 || placing.is_good() || placing.overhang > 0.5 {
            tr!("parking.points", score = judge.score())
        } else if placing.is_inside() {
            tr!("parking.tooAskew", degrees = fixed(placing.askew, 1))
        } else {
            tr!("parking.sticksOut", cm = (placing.overhang * 100.0).ceil())
        };
        let chips = [player.speed_chip(1)]
            .into_iter()
            .chain(player.steering_chip(look));
        chips.chain([div("chip").text(note)]).collect()
    }

    pub(super) fn result_card(&self, look: &Look) -> Option<Node> {
        let judge = &self.run.judge;
        if self.run.is_driving() {
            return None;
        }
        let parked = judge.status == Status::Parked;
        let best = match look.bests.get(&self.best_key) {
            _ if self.run.assisted => Some(tr!("parking.assisted")),
            best => best.map(|best| tr!("parking.best", score = best)),
        };
        let title = div("result-title").child(el("h2").text(verdict(judge)));
        let heading = div("result-heading")
            .children(parked.then(|| el("b").class("score").text(judge.score().to_string())))
            .child(title.children(best.map(|best| el("p").class("best").text(best))));
        let rows = judge.deductions().map(|(fault, points)| {
            let cost = if points == 0 {
                "✓".to_owned()
            } else {
                format!("−{points}")
            };
            let row = el("li").class(if points == 0 { "clean" } else { "lost" });
            let rule = (points > 0).then(|| el("small").text(rule(fault)));
            row.children([
                el("span").text(finding(judge, fault)).children(rule),
                el("b").text(cost),
            ])
        });
        let buttons = div("result-buttons").children([
            button(tr!("driving.retry"), "app.reset").class("primary"),
            button(tr!("parking.newLot"), "app.reseed"),
        ]);
        let card = div(if judge.passed() {
            "result passed"
        } else {
            "result failed"
        });
        Some(
            card.children([
                heading,
                buttons,
                el("p").class("tip").text(advice(&self.run)),
            ])
            .children(parked.then(|| el("ul").class("deductions").children(rows))),
        )
    }
}

fn verdict(judge: &Judge) -> String {
    match judge.status {
        Status::Failed(struck) => tr!(&format!("parking.failed.{}", struck.name())),
        _ if judge.passed() => tr!("parking.passed"),
        _ => tr!("parking.belowMark", mark = PASS_MARK),
    }
}

fn finding(judge: &Judge, fault: Fault) -> String {
    // Rounded down like the deductions, so that 9.7 cm does not read as a full 10.
    let down = |value: f64| (value.abs() + 1e-7).floor();
    match fault {
        Fault::Touches => tr!("parking.found.touches", count = judge.touches),
        Fault::OffCentre => tr!(
            "parking.found.offCentre",
            cm = down(judge.placing.offset * 100.0)
        ),
        Fault::Askew => tr!(
            "parking.found.askew",
            degrees = fixed(down(judge.placing.askew * 10.0) / 10.0, 1)
        ),
        Fault::GearChanges => tr!("parking.found.gearChanges", count = judge.gear_changes),
        Fault::Time => tr!("parking.found.time", seconds = judge.seconds()),
    }
}

fn rule(fault: Fault) -> String {
    match fault {
        Fault::Touches => tr!("parking.rule.touches"),
        Fault::OffCentre => tr!("parking.rule.offCentre"),
        Fault::Askew => tr!("parking.rule.askew"),
        Fault::GearChanges => tr!("parking.rule.gearChanges", free = FREE_GEAR_CHANGES),
        Fault::Time => tr!("parking.rule.time"),
    }
}

/// The autopilot's run is nothing to praise or correct the person for.
fn advice(run: &super::run::Run) -> String {
    if run.assisted {
        tr!("parking.tip.yourTurn")
    } else {
        tip(&run.judge)
    }
}

/// One thing to do next time, about whatever cost most.
pub(super) fn tip(judge: &Judge) -> String {
    let worst = judge
        .deductions()
        .into_iter()
        .rev()
        .max_by_key(|(_, points)| *points);
    let fault = match judge.status {
        Status::Failed(_) => Some(Fault::Touches),
        _ => worst
            .filter(|(_, points)| *points > 0)
            .map(|(fault, _)| fault),
    };
    tr!(match (fault, judge.last_touch) {
        (Some(Fault::Touches), Some((Struck::Person, _))) => "parking.tip.person",
        (Some(Fault::Touches), Some((_, true))) => "parking.tip.nose",
        (Some(Fault::Touches), Some((Struck::Kerb, _))) => "parking.tip.kerb",
        (Some(Fault::Touches), _) => "parking.tip.creep",
        (Some(Fault::OffCentre), _) if judge.placing.offset > 0.0 => "parking.tip.tooFarLeft",
        (Some(Fault::OffCentre), _) => "parking.tip.tooFarRight",
        (Some(Fault::Askew), _) => "parking.tip.askew",
        (Some(Fault::GearChanges), _) => "parking.tip.gearChanges",
        (Some(Fault::Time), _) => "parking.tip.time",
        (None, _) => "parking.tip.perfect",
    })
}
