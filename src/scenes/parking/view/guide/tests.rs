use super::*;
use crate::input::Key;
use crate::scenes::harness::Harness;
use crate::scenes::parking::Parking;
use crate::scenes::{Look, Presentation, SceneId};
use tiltyard_geometry::math::wrap_angle;
use tiltyard_geometry::polygon::rectangle;
use tiltyard_sim::lot::{Obstacle, ObstacleKind, builtin};
use tiltyard_vehicle::classes::Class;
use tiltyard_vehicle::driver::{Controls, Handling};

/// A run with nobody else about, and its guide.
struct Learner {
    sim: ParkingSimulation,
    guide: Guide,
    events: Vec<Event>,
}

fn quiet_lot(preset: &str, seed: u32) -> Lot {
    let mut lot = builtin::generate(preset, seed, &Class::Compact.vehicle(), false);
    (lot.traffic, lot.events) = Default::default();
    lot
}

fn simulation(lot: &Lot) -> ParkingSimulation {
    Harness::<Parking>::on(lot, &[]).unwrap().sim().clone()
}

impl Learner {
    fn new(lot: Lot) -> Self {
        let mut learner = Self {
            sim: simulation(&lot),
            guide: Guide::default(),
            events: Vec::new(),
        };
        learner.act(GuideAction::Show);
        learner
    }

    fn act(&mut self, action: GuideAction) {
        self.guide
            .act(action, &self.sim, Units::Metres, &mut self.events);
    }

    fn settle(&mut self) {
        while self
            .guide
            .work(&self.sim.attempt, Units::Metres, &mut self.events)
        {}
    }

    fn hold(&mut self, ticks: u32, pedal: f64, steer: f64) {
        let controls = Controls {
            pedal,
            steer: Some(steer),
            brake: pedal == 0.0,
            creep: true,
        };
        for _ in 0..ticks {
            self.sim
                .attempt
                .step(controls, None, &Handling::PARKING, &mut self.events);
            self.guide
                .follow(&self.sim, Units::Metres, &mut self.events);
        }
    }

    fn shown(&self) -> Option<(Rc<Manoeuvre>, Progress)> {
        match &self.guide.state {
            State::Showing(manoeuvre, progress) => Some((manoeuvre.clone(), *progress)),
            _ => None,
        }
    }

    fn says(&self, words: &str) -> bool {
        let card = self.guide.card(&self.sim, Units::Metres);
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
        let is_due = |learner: &Self| {
            let shown = learner.shown();
            shown.is_some_and(|(_, now)| now.done == before.done && !now.astray)
                && !learner.says("Stop!")
        };
        self.hold(180, 0.0, steer);
        for _ in 0..10_000 {
            if is_due(self) {
                let wheel = if steer == 0.0 { self.bearing() } else { steer };
                self.hold(1, gear, wheel);
            }
        }
        if self.sim.attempt.player.car.speed != 0.0 {
            self.hold(delay, gear, steer);
        }
        self.hold(PAUSE + 10, 0.0, steer);
    }
}

#[test]
fn a_driver_who_only_obeys_the_card_parks_without_a_touch() {
    for preset in builtin::PRESETS {
        for (seed, delay) in [(1, 8), (2, 4), (3, 14), (4, 10), (5, 14)] {
            let mut learner = Learner::new(quiet_lot(preset, seed));
            (0..30).for_each(|_| learner.obey(delay));
            let judge = &learner.sim.attempt.judge;
            assert_eq!(
                (judge.status.name(), judge.contacts()),
                ("parked", 0),
                "{preset} {seed}"
            );
            assert!(learner.guide.card(&learner.sim, Units::Metres).is_none());
        }
    }
}

#[test]
fn a_drift_toward_a_post_is_named_and_then_stopped() {
    let mut learner = Learner::new(quiet_lot("medium", 3));
    (0..3).for_each(|_| learner.obey(0));
    let (manoeuvre, progress) = learner.shown().unwrap();
    let line = manoeuvre.steps[progress.done].from;
    // So near the line that the car would hit it before it counts as off the path.
    let post = line.to_world(glam::dvec2(16.0, -1.2));
    learner.sim = simulation(&{
        let mut lot = quiet_lot("medium", 3);
        lot.start = Pose::at(line.position(), line.yaw - 0.025);
        lot.obstacles.push(Obstacle {
            kind: ObstacleKind::Pillar,
            points: rectangle(Pose::at(post, 0.0), 0.2, 0.2).to_vec(),
            thickness: None,
            height: None,
        });
        lot
    });
    let mut told_to_steer = 0;
    for _ in 0..3000 {
        if !learner.says("Stop!") {
            learner.hold(1, 1.0, 0.0);
            told_to_steer += u32::from(learner.says("Steer left") && learner.says("Slightly left"));
        }
    }
    assert!(
        told_to_steer > 600 && learner.says("Stop!"),
        "{told_to_steer}"
    );
    assert_eq!(learner.events.last(), Some(&Event::Say(tr!("guide.stop"))));
    // A second to react.
    learner.hold(60, 1.0, 0.0);
    learner.hold(2 * PAUSE, 0.0, 0.0);
    (0..30).for_each(|_| learner.obey(8));
    let judge = &learner.sim.attempt.judge;
    assert_eq!((judge.status.name(), judge.contacts()), ("parked", 0));
}

#[test]
fn leaving_the_path_and_stopping_gives_a_new_plan_from_there() {
    let mut learner = Learner::new(quiet_lot("easy", 1));
    learner.settle();
    let first = learner.shown().unwrap().0;
    learner.hold(180, -first.steps[0].by.gear(), 0.0);
    assert!(learner.shown().unwrap().1.astray);
    learner.hold(2 * PAUSE, 0.0, 0.0);
    learner.settle();
    let (second, progress) = learner.shown().unwrap();
    assert_eq!(second.plan.start, learner.sim.attempt.player.car.pose);
    assert!(!progress.astray && second.plan.start != first.plan.start);
}

#[test]
fn a_search_can_be_cancelled() {
    let mut learner = Learner::new(quiet_lot("hard", 1));
    learner.guide.state = State::Searching(Some(learner.sim.attempt.lot.search(
        &Class::Compact.vehicle(),
        learner.sim.attempt.lot.start,
        0.1,
        Vec::new(),
    )));
    learner.act(GuideAction::Close);
    assert!(
        !learner
            .guide
            .work(&learner.sim.attempt, Units::Metres, &mut learner.events)
    );
    assert!(learner.guide.card(&learner.sim, Units::Metres).is_none() && learner.events.is_empty());
}

#[test]
fn after_a_rewind_it_finds_its_place_and_in_another_lot_it_plans_anew() {
    let mut learner = Learner::new(quiet_lot("medium", 3));
    learner.settle();
    let (start, first) = (learner.sim.clone(), learner.shown().unwrap().0);
    (0..2).for_each(|_| learner.obey(0));
    let (later, done) = (learner.sim.clone(), learner.shown().unwrap().1.done);
    assert!(done > 0);
    for (sim, done) in [(start, 0), (later, done)] {
        learner.sim = sim;
        learner.guide.resync(&learner.sim);
        let (manoeuvre, progress) = learner.shown().unwrap();
        assert!(Rc::ptr_eq(&manoeuvre, &first));
        assert_eq!((progress.done, progress.astray), (done, false));
    }
    learner.sim = simulation(&quiet_lot("medium", 4));
    learner.guide.resync(&learner.sim);
    learner.settle();
    assert_ne!(learner.shown().unwrap().0.plan.end(), first.plan.end());
}

#[test]
fn it_opens_by_its_key_speaks_the_persons_units_and_leaves_the_simulation_alone() {
    let mut scene = Harness::<Parking>::of("easy", &[]);
    let (hash, key) = (
        scene.hash(),
        SceneId::Parking.shortcut(Key::H, scene.look().settings),
    );
    let Some(Action::View(toggle)) = key else {
        panic!("{key:?}")
    };
    scene.present(|view, look, events| view.act(toggle, look, events));
    while scene.present(Presentation::work) {}
    for units in [Units::Metres, Units::Feet] {
        let card = scene.presentation.card(&Look {
            units,
            ..scene.look()
        });
        assert_eq!(card.unwrap().words().contains(" ft"), units == Units::Feet);
    }
    assert_eq!(scene.hash(), hash);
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
            height: None,
        });
        let mut learner = Learner::new(lot);
        learner.settle();
        learner.act(GuideAction::SaveSvg);
        assert_eq!(learner.events, [Event::Say(reason.worded())]);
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
