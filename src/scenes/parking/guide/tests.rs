use super::*;
use crate::motion::classes::Class;
use crate::motion::driver::{Controls, Handling};
use crate::motion::geometry::rectangle;
use crate::motion::lot::{Lot, Obstacle, ObstacleKind, builtin};

/// A run with nobody else about, and its guide.
struct Lesson {
    run: Run,
    guide: Guide,
    events: Vec<Event>,
}

fn quiet_lot(preset: &str, seed: u32) -> Lot {
    let mut lot = builtin::generate(preset, seed, &Class::Compact.vehicle(), false);
    (lot.traffic, lot.events) = Default::default();
    lot
}

impl Lesson {
    fn new(lot: Lot) -> Self {
        let mut lesson = Self {
            run: Run::new(Class::Compact.vehicle(), lot),
            guide: Guide::default(),
            events: Vec::new(),
        };
        lesson.act("guide.show");
        lesson
    }

    fn in_tick(&mut self, change: impl Fn(&mut Guide, &Run, &mut Tick)) {
        let mut tick = Tick {
            input: &Default::default(),
            params: &mut crate::scenes::parking::KIND.defaults("easy"),
            events: &mut self.events,
        };
        change(&mut self.guide, &self.run, &mut tick);
    }

    fn act(&mut self, action: &str) {
        self.in_tick(|guide, run, tick| guide.act(action, run, tick));
    }

    fn settle(&mut self) {
        while self.guide.work(&self.run, &mut self.events) {}
    }

    fn hold(&mut self, ticks: u32, pedal: f64, steer: f64) {
        let controls = Controls {
            pedal,
            steer: Some(steer),
            brake: pedal == 0.0,
            creep: true,
        };
        for _ in 0..ticks {
            self.run
                .step(controls, None, &Handling::PARKING, &mut self.events);
            self.in_tick(|guide, run, tick| guide.follow(run, None, tick));
        }
    }

    fn shown(&self) -> Option<(Rc<Manoeuvre>, Progress)> {
        match &self.guide.state {
            State::Showing(manoeuvre, progress) => Some((manoeuvre.clone(), *progress)),
            _ => None,
        }
    }

    /// Turns the wheel as told, creeps until the step is ticked, and brakes `delay` ticks later.
    fn obey(&mut self, delay: u32) {
        self.settle();
        let Some((manoeuvre, before)) = self.shown() else {
            return;
        };
        let Some(step) = manoeuvre.steps.get(before.done) else {
            return self.hold(70, 0.0, 0.0);
        };
        let (steer, gear) = (manoeuvre.lock_share(step), step.by.gear());
        let is_due = |lesson: &Self| {
            let shown = lesson.shown();
            shown.is_some_and(|(_, now)| now.done == before.done && !now.astray)
        };
        self.hold(180, 0.0, steer);
        for _ in 0..10_000 {
            if is_due(self) {
                // Along a straight, a driver steers back to the line.
                let car = self.run.player.car.pose;
                let aim = step.from.to_local(car.advanced(3.0 * gear, 0.0).position());
                self.hold(1, gear, if steer == 0.0 { -aim.y } else { steer });
            }
        }
        if self.run.player.car.speed != 0.0 {
            self.hold(delay, gear, steer);
        }
        self.hold(PAUSE + 10, 0.0, steer);
    }
}

#[test]
fn a_driver_who_only_obeys_the_card_parks_without_a_touch() {
    for preset in builtin::PRESETS {
        for (seed, delay) in [(1, 8), (2, 4), (3, 14), (4, 10)] {
            let mut lesson = Lesson::new(quiet_lot(preset, seed));
            (0..30).for_each(|_| lesson.obey(delay));
            let judge = &lesson.run.judge;
            assert_eq!(
                (judge.status.name(), judge.contacts()),
                ("parked", 0),
                "{preset} {seed}"
            );
            assert!(lesson.guide.card(&lesson.run, None).is_none());
        }
    }
}

#[test]
fn leaving_the_path_and_stopping_gives_a_new_plan_from_there() {
    let mut lesson = Lesson::new(quiet_lot("easy", 1));
    lesson.settle();
    let first = lesson.shown().unwrap().0;
    lesson.hold(180, -first.steps[0].by.gear(), 0.0);
    assert!(lesson.shown().unwrap().1.astray);
    lesson.hold(2 * PAUSE, 0.0, 0.0);
    lesson.settle();
    let (second, progress) = lesson.shown().unwrap();
    assert_eq!(second.plan.start, lesson.run.player.car.pose);
    assert!(!progress.astray && second.plan.start != first.plan.start);
}

#[test]
fn a_search_can_be_cancelled_and_is_not_kept_by_a_copy() {
    let mut lesson = Lesson::new(quiet_lot("hard", 1));
    let search = Search::in_lot(
        &lesson.run.lot,
        &Class::Compact.vehicle(),
        lesson.run.lot.start,
        0.1,
    );
    lesson.guide.state = State::Searching(Pending(Some(search)));
    assert!(matches!(
        lesson.guide.clone().state,
        State::Searching(Pending(None))
    ));
    lesson.act("guide.close");
    assert!(!lesson.guide.work(&lesson.run, &mut lesson.events));
    assert!(lesson.guide.card(&lesson.run, None).is_none() && lesson.events.is_empty());
}

#[test]
fn with_no_path_it_says_why() {
    let open = quiet_lot("easy", 1);
    for (place, reason) in [
        (open.start, NoPlan::StartBlocked),
        (open.target.bay.pose(), NoPlan::GoalBlocked),
    ] {
        let mut lot = open.clone();
        let points = rectangle(place, 0.5, 0.5).to_vec();
        lot.obstacles.push(Obstacle {
            kind: ObstacleKind::Pillar,
            points,
            thickness: None,
        });
        let mut lesson = Lesson::new(lot);
        lesson.settle();
        lesson.act("guide.svg");
        assert_eq!(lesson.events, [Event::Say(reason.to_string())]);
    }
}

#[test]
fn no_step_in_a_built_in_lot_is_too_short_to_drive() {
    for preset in builtin::PRESETS {
        for car in Class::ALL.map(Class::vehicle) {
            for seed in 0..12 {
                let lot = builtin::generate(preset, seed, &car, false);
                let answer = Search::in_lot(&lot, &car, lot.start, 0.1).advance(u64::MAX);
                let steps = Manoeuvre::new(car, answer.unwrap().unwrap()).steps;
                assert!(
                    steps.iter().all(|step| step.length() >= 0.15),
                    "{preset} {seed} {steps:?}"
                );
            }
        }
    }
}
