use super::*;
use tiltyard_geometry::math::wrap_angle;
use tiltyard_geometry::polygon::rectangle;
use tiltyard_sim::lot::{Lot, Obstacle, ObstacleKind, builtin};
use tiltyard_vehicle::classes::Class;
use tiltyard_vehicle::driver::{Controls, Handling};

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

    fn says(&self, words: &str) -> bool {
        let card = self.guide.card(&self.run, None);
        card.is_some_and(|card| card.children[0].words().contains(words))
    }

    /// The wheel of a driver who knows no more of a straight than the card says.
    fn bearing(&self) -> f64 {
        0.2 * (f64::from(self.says("Slightly left")) - f64::from(self.says("Slightly right")))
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
                && !lesson.says("Stop!")
        };
        self.hold(180, 0.0, steer);
        for _ in 0..10_000 {
            if is_due(self) {
                let wheel = if steer == 0.0 { self.bearing() } else { steer };
                self.hold(1, gear, wheel);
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
        for (seed, delay) in [(1, 8), (2, 4), (3, 14), (4, 10), (5, 14)] {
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
fn a_drift_toward_a_post_is_named_and_then_stopped() {
    let mut lesson = Lesson::new(quiet_lot("medium", 3));
    (0..3).for_each(|_| lesson.obey(0));
    let (manoeuvre, progress) = lesson.shown().unwrap();
    let line = manoeuvre.steps[progress.done].from;
    // So near the line that the car would hit it before it counts as off the path.
    let post = line.to_world(glam::dvec2(16.0, -1.2));
    lesson.run = Run::new(manoeuvre.vehicle, {
        let mut lot = quiet_lot("medium", 3);
        lot.start = Pose::at(line.position(), line.yaw - 0.025);
        lot.obstacles.push(Obstacle {
            kind: ObstacleKind::Pillar,
            points: rectangle(Pose::at(post, 0.0), 0.2, 0.2).to_vec(),
            thickness: None,
        });
        lot
    });
    let mut told_to_steer = 0;
    for _ in 0..3000 {
        if !lesson.says("Stop!") {
            lesson.hold(1, 1.0, 0.0);
            told_to_steer += u32::from(lesson.says("Steer left") && lesson.says("Slightly left"));
        }
    }
    assert!(
        told_to_steer > 600 && lesson.says("Stop!"),
        "{told_to_steer}"
    );
    assert_eq!(lesson.events.last(), Some(&Event::Say(tr!("guide.stop"))));
    // A second to react.
    lesson.hold(60, 1.0, 0.0);
    lesson.hold(2 * PAUSE, 0.0, 0.0);
    (0..30).for_each(|_| lesson.obey(8));
    let judge = &lesson.run.judge;
    assert_eq!((judge.status.name(), judge.contacts()), ("parked", 0));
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
    let search = lesson.run.lot.search(
        &Class::Compact.vehicle(),
        lesson.run.lot.start,
        0.1,
        Vec::new(),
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
        assert_eq!(lesson.events, [Event::Say(reason.worded())]);
    }
}

#[test]
fn no_step_in_a_built_in_lot_is_too_short_to_drive() {
    for preset in builtin::PRESETS {
        for car in Class::ALL.map(Class::vehicle) {
            for seed in 0..12 {
                let lot = builtin::generate(preset, seed, &car, false);
                let answer = lot
                    .search(&car, lot.start, 0.1, Vec::new())
                    .advance(u64::MAX);
                let steps = Manoeuvre::new(car, answer.unwrap().unwrap()).steps;
                assert!(
                    steps.iter().all(|step| step.length() >= 0.15),
                    "{preset} {seed} {steps:?}"
                );
            }
        }
    }
}

#[test]
fn at_the_roadside_it_pulls_up_level_and_reverses_in() {
    for car in Class::ALL.map(Class::vehicle) {
        for seed in 0..12 {
            let lot = builtin::generate("medium", seed, &car, seed % 2 == 1);
            let answer = lot
                .search(&car, lot.start, 0.1, Vec::new())
                .advance(u64::MAX);
            let manoeuvre = Manoeuvre::new(car, answer.unwrap().unwrap());
            let goal = lot.goals(&car)[0];
            let stop = manoeuvre.stops().next().unwrap().1;
            let place = goal.to_local(stop.position());
            let askew = wrap_angle(stop.yaw - goal.yaw).to_degrees();
            assert!(askew.abs() < 0.1 && place.x > car.length, "{seed} {place}");
            let beside = place.y.abs() - car.width;
            assert!((0.45..0.95).contains(&beside), "{seed} {beside}");
            assert!(manoeuvre.plan.clearance >= 0.1 && manoeuvre.moves() <= 3);
            let end = manoeuvre.plan.end();
            assert!(end.position().distance(goal.position()) < 1e-3);
            assert!(wrap_angle(end.yaw - goal.yaw).abs() < 1e-3);
        }
    }
}
