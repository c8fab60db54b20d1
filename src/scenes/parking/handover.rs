//! Who drives: the person, or the autopilot until the person touches a control.

use super::autopilot::{Autopilot, Status, Surroundings};
use super::run::Assist;
use super::{Parking, handling};
use crate::frame::event::Event;
use crate::scenes::{Tick, driving};

impl Parking {
    pub(super) fn hand_over(&mut self, on: bool) {
        let engaged = self.autopilot.take().unwrap_or_default();
        self.autopilot = (on && self.run.is_driving()).then_some(engaged);
    }

    pub(super) fn drive(&mut self, tick: &mut Tick) {
        let (handling, own) = (
            handling(tick.params),
            driving::controls(tick.input, tick.params),
        );
        // A phone is never held quite level, so only a clear tilt takes over.
        let on_wheel = tick.input.drive.is_some_and(|drive| drive.steer.is_some());
        let steers = own
            .steer
            .is_some_and(|share| share.abs() > if on_wheel { 0.0 } else { 0.5 });
        if (own.pedal != 0.0 || own.brake || steers) && self.autopilot.take().is_some() {
            tick.events.push(Event::Notice(tr!("parking.tookOver")));
        }
        let Some(autopilot) = &mut self.autopilot else {
            return self.run.step(own, None, &handling, tick.events);
        };
        let run = &mut self.run;
        let controls = autopilot.controls(&Surroundings {
            lot: &run.lot,
            vehicle: &run.player.vehicle,
            car: &run.player.car,
            handling: &handling,
            traffic: &run.traffic,
            margin: tick.params.number(&super::MARGIN),
        });
        let status = autopilot.status();
        let assist = Assist {
            claim: autopilot.claim(),
            manoeuvring: *status != Status::Arrived,
            waiting: matches!(status, Status::Planning(_) | Status::Waiting),
        };
        run.step(controls, Some(assist), &handling, tick.events);
        let gave_up = matches!(status, Status::NoPlan(_));
        if gave_up {
            tick.events.push(Event::Notice(autopilot.label()));
        }
        if gave_up || !run.is_driving() {
            self.autopilot = None;
        }
    }
}

/// For the page's `state()`.
pub(super) fn status_name(autopilot: &Autopilot) -> &'static str {
    match autopilot.status() {
        Status::Planning(_) => "planning",
        Status::Driving => "driving",
        Status::Waiting => "waiting",
        Status::Arrived | Status::NoPlan(_) => "arrived",
    }
}
