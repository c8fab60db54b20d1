//! Traffic is watched from outside, with polygon geometry that it does not use itself.

mod choices;
mod drawn_lots;
mod situations;
mod soak;

use super::{Player, Traffic, User};
use crate::lot::{Lot, ObstacleKind, Rect, SolidKind, UserKind, Waypoint};
use glam::DVec2;
use std::panic::{RefUnwindSafe, catch_unwind};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::angle_of;
use tiltyard_geometry::polygon::{Bounds, gap};
use tiltyard_geometry::{DT, TICK_RATE};
use tiltyard_vehicle::car::{Car, Vehicle};
use tiltyard_vehicle::classes::Class;

/// `quick` of something, or `thorough` under `TILTYARD_THOROUGH`.
fn effort(quick: u32, thorough: u32) -> u32 {
    std::env::var_os("TILTYARD_THOROUGH").map_or(quick, |_| thorough)
}

/// A lot with a player in it. Every tick asserts that nobody touches anything.
struct World {
    lot: Lot,
    solids: Vec<(SolidKind, Bounds, Vec<DVec2>)>,
    vehicle: Vehicle,
    car: Car,
    claim: Vec<tiltyard_vehicle::trailer::Stance>,
    traffic: Traffic,
}

impl World {
    fn new(lot: Lot, class: Class) -> Self {
        lot.check().unwrap();
        let vehicle = class.vehicle();
        let solids = lot.obstacles_and_cars().into_iter();
        Self {
            solids: (solids.map(|it| (it.kind, Bounds::around(&it.polygon), it.polygon))).collect(),
            traffic: Traffic::new(&lot, &vehicle),
            car: Car::standing(lot.start.pose()),
            claim: Vec::new(),
            vehicle,
            lot,
        }
    }

    /// Moves the player for one tick at the present speed and steering.
    fn roll(&mut self) {
        let curvature = self.vehicle.curvature(self.car.steer);
        self.car.pose = self.car.pose.advanced(self.car.speed * DT, curvature);
    }

    /// For the message of a failure.
    fn when(&self) -> String {
        let seconds = f64::from(self.traffic.tick()) * DT;
        let (seed, player) = (self.lot.traffic.seed, self.car.pose);
        let mut text = format!("seed {seed} at {seconds:.1} s, the player at {player:.1?}\n");
        for car in &self.traffic.cars {
            let (pose, left) = (car.user.pose, car.stop_at - car.along);
            text += &format!(
                "{pose:.1?} {:.1?}, {left:.1} m to go, yield level {}\n",
                car.activity, car.yield_level
            );
        }
        text
    }

    fn step(&mut self) {
        self.traffic.step(&Player {
            vehicle: &self.vehicle,
            car: &self.car,
            claim: &self.claim,
        });
        let boxed = |body: [DVec2; 4]| (Bounds::around(&body), body);
        let mut bodies = vec![boxed(self.vehicle.body(self.car.pose))];
        for user in self.traffic.users() {
            let (bounds, body) = boxed(user.body());
            let clear = |around: Bounds, other: &[DVec2]| {
                !bounds.overlaps(around) || gap(&body, other) > 0.0
            };
            let steps_over = |kind| {
                user.kind == UserKind::Person && kind == SolidKind::Obstacle(ObstacleKind::Kerb)
            };
            assert!(user.pose.position().is_finite() && user.speed.is_finite());
            assert!(
                bodies.iter().all(|(around, other)| clear(*around, other)),
                "{}: {user:?} touches someone",
                self.when()
            );
            // In a few ticks nobody gets through anything.
            assert!(
                !self.traffic.tick().is_multiple_of(4)
                    || (self.solids.iter()).all(|it| clear(it.1, &it.2) || steps_over(it.0)),
                "{}: {user:?} touches a solid",
                self.when()
            );
            bodies.push((bounds, body));
        }
    }

    fn run(&mut self, seconds: u32, mut watch: impl FnMut(&Self)) {
        for _ in 0..seconds * TICK_RATE {
            self.step();
            watch(self);
        }
    }

    fn cars(&self) -> impl Iterator<Item = &User> {
        self.traffic.users().filter(|it| it.kind == UserKind::Car)
    }

    fn people(&self) -> impl Iterator<Item = &User> {
        self.traffic
            .users()
            .filter(|it| it.kind == UserKind::Person)
    }
}

/// An empty lot whose start and target are out of the way.
fn field() -> Lot {
    let mut lot = Lot {
        start: Pose::new(-90.0, -90.0, 0.0).into(),
        ..Lot::default()
    };
    lot.target.bay = Rect::new(Pose::new(90.0, 90.0, 0.0), 5.0, 2.5);
    lot
}

/// Adds a chain of waypoints, and gives the place of its first.
fn chain(lot: &mut Lot, kind: UserKind, points: &[(f64, f64)], closed: bool) -> usize {
    let (first, count) = (lot.waypoints.len(), points.len());
    for (index, &(x, y)) in points.iter().enumerate() {
        let [before, after] = [index.saturating_sub(1), (index + 1).min(count - 1)];
        lot.waypoints.push(Waypoint {
            kind,
            x,
            y,
            yaw: angle_of(DVec2::from(points[after]) - DVec2::from(points[before])),
            width: 2.0,
            previous: (closed || index > 0).then_some(first + (index + count - 1) % count),
            next: (closed || index + 1 < count).then_some(first + (index + 1) % count),
            ..Waypoint::default()
        });
    }
    first
}

/// Runs `test` on each of `quick` or `thorough` seeds, and names all that fail.
fn each_seed(quick: u32, thorough: u32, test: impl Fn(u32) + RefUnwindSafe) {
    let fails = |&seed: &u32| catch_unwind(|| test(seed)).is_err();
    let failed: Vec<u32> = (0..effort(quick, thorough)).filter(fails).collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
}
