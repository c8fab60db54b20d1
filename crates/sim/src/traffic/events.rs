//! Starts the events of a lot, each only where the player has time to stop.

use super::motorist::{Activity, GENTLE_BRAKING};
use super::oriented_box::OrientedBox;
use super::pedestrian::Pedestrian;
use super::track::End;
use super::{Others, Traffic};
use crate::lot::{Event, EventKind};
use tiltyard_geometry::DT;

/// Seconds for which a car shows its reversing lights before it moves.
const WARNING: f64 = 1.5;
/// Places tried at each chance.
const TRIES: usize = 4;
/// People on the scene for an event at one time.
const MOST_EVENT_PEOPLE: usize = 30;

impl Traffic {
    /// Seconds to the next event: never more than the rate allows.
    pub(super) fn event_interval(&mut self) -> f64 {
        self.random.between(0.55, 0.95) * 60.0 / self.map.population.events_per_minute
    }

    pub(super) fn run_events(&mut self) {
        self.next_event -= DT;
        if self.next_event > 0.0 || self.map.events.is_empty() {
            return;
        }
        // Of two places, the nearer to the player, who would otherwise miss most of what happens.
        let started = (0..TRIES).find_map(|_| {
            let [a, b] = [(); 2].map(|()| self.random.index(self.map.events.len()));
            let distance = |it: usize| self.player.body.distance(self.map.events[it].at.centre());
            let index = if distance(a) < distance(b) { a } else { b };
            self.start_event(index).then_some(index)
        });
        self.next_event = match started {
            Some(_) => self.event_interval(),
            None => 0.5,
        };
    }

    pub(super) fn start_event(&mut self, index: usize) -> bool {
        let Event { kind, at } = self.map.events[index];
        let place = OrientedBox::rect(&at);
        let busy = self
            .player
            .working_space
            .is_some_and(|it| it.is_within(1.0, &place));
        if busy || !self.player.can_stop_for(&place) {
            return false;
        }
        match kind {
            EventKind::StepOut => {
                let pedestrian = Pedestrian::stepping_out(&at, &mut self.random);
                let event_people = self.people.iter().filter(|it| it.route.is_none()).count();
                let starts = event_people < MOST_EVENT_PEOPLE
                    && pedestrian.has_room(&self.map, &self.everyone());
                self.people.extend(starts.then_some(pedestrian));
                starts
            }
            EventKind::BackOut => self.back_out(index).is_some(),
            EventKind::Stop => self.halt_a_car(&place).is_some(),
        }
    }

    fn back_out(&mut self, event: usize) -> Option<()> {
        let index = self.cars.iter().position(|car| car.home == Some(event))?;
        let (car, cars) = Others::split(&mut self.cars, index);
        let others = Others {
            cars,
            people: [&self.people, &[]],
            player: &self.player,
        };
        let (Activity::Parked, End::Bay { turn_off }) = (car.activity, car.track.end) else {
            return None;
        };
        let fair = |body: &OrientedBox| {
            others.player.can_stop_for(body) && !others.player.claims(body, 1.0)
        };
        car.hold_behind(turn_off, &others);
        if car.held.0 > turn_off || !car.held_steps().all(|step| fair(&step.body)) {
            car.held = (car.along, car.along);
            return None;
        }
        car.activity = Activity::BackingOut { seconds: WARNING };
        Some(())
    }

    fn halt_a_car(&mut self, place: &OrientedBox) -> Option<()> {
        let seconds = self.random.between(4.0, 8.0);
        let mut driving = self
            .cars
            .iter_mut()
            .filter(|car| car.activity == Activity::Driving);
        driving.find_map(|car| {
            let soonest = car.along + car.braking_distance(GENTLE_BRAKING);
            let mut steps = car.track.after(soonest);
            let at = steps
                .find(|step| place.distance(step.body.centre) == 0.0)?
                .at;
            drop(steps);
            (self.player.can_stop_for(&car.user.shape) && car.user.speed > 0.0)
                .then(|| car.activity = Activity::Halting { at, seconds })
        })
    }
}
