//! Traffic runs for a long time on the built-in lots.

use super::super::motorist::Activity;
use super::{World, each_seed, effort};
use crate::lot::UserKind;
use crate::lot::builtin::generate;
use glam::DVec2;
use tiltyard_geometry::math::{atan, wrap_angle};
use tiltyard_geometry::polygon::{gap, nearest_in_polygon};
use tiltyard_geometry::{DT, TICK_RATE};
use tiltyard_planner::{DEFAULT_MARGIN, Plan};
use tiltyard_vehicle::classes::Class;

fn world(preset: &str, seed: u32) -> World {
    let class = Class::ALL[seed as usize % 4];
    World::new(
        generate(preset, seed, &class.vehicle(), seed % 3 == 1),
        class,
    )
}

/// Sees that everyone who follows waypoints stays on the lot and keeps getting somewhere.
struct Flow {
    /// For each, a place and the tick since which they have been within two metres of it.
    anchors: Vec<(DVec2, u32)>,
    longest_stand: f64,
}

impl Flow {
    fn new() -> Self {
        Self {
            anchors: Vec::new(),
            longest_stand: 0.0,
        }
    }

    fn watch(&mut self, world: &World) {
        let traffic = &world.traffic;
        let walkers = traffic.people.iter().filter(|it| it.route.is_some());
        for (index, user) in world.cars().chain(walkers.map(|it| &it.user)).enumerate() {
            let here = (user.pose.position(), traffic.tick());
            self.anchors.resize(self.anchors.len().max(index + 1), here);
            let anchor = &mut self.anchors[index];
            if user.parked || anchor.0.distance(here.0) > 2.0 {
                *anchor = here;
            }
            self.longest_stand = self.longest_stand.max(f64::from(here.1 - anchor.1) * DT);
            assert!(
                self.longest_stand < 60.0,
                "{}: {here:.1?} stands",
                world.when()
            );
            let shut_in =
                user.kind == UserKind::Person && traffic.player.body.distance(here.0) < 2.0;
            assert!(
                !user.leaving || shut_in,
                "{}: {here:.1?} gives up",
                world.when()
            );
        }
    }
}

fn soak(preset: &str, people: usize, cars: usize, events_a_minute: usize) {
    const MINUTES: usize = 10;
    each_seed(1, 50, |seed| {
        let mut world = world(preset, seed);
        let (bounds, start) = (
            world.lot.bounds(),
            world.vehicle.body(world.lot.start.pose()),
        );
        let mut flow = Flow::new();
        // People who stepped out, cars that backed out and cars that stopped: now, and in all.
        let (mut going_on, mut seen) = ([0; 3], [0; 3]);
        world.run(60 * MINUTES as u32, |world| {
            flow.watch(world);
            let traffic = &world.traffic;
            let activity = |test: fn(Activity) -> bool| {
                traffic.cars.iter().filter(|it| test(it.activity)).count()
            };
            let now = [
                traffic
                    .people
                    .iter()
                    .filter(|it| it.route.is_none())
                    .count(),
                activity(|it| matches!(it, Activity::BackingOut { .. })),
                activity(|it| matches!(it, Activity::Halting { .. })),
            ];
            for kind in 0..3 {
                seen[kind] += now[kind].saturating_sub(going_on[kind]);
            }
            going_on = now;
            assert!(world.people().count() >= people);
            assert!(world.cars().filter(|it| !it.parked).count() >= cars);
            assert!(
                traffic
                    .users()
                    .all(|it| bounds.contains(it.pose.position()))
            );
            for car in &traffic.cars {
                assert!(
                    car.user.speed >= 0.0 || matches!(car.activity, Activity::BackingOut { .. })
                );
                assert_eq!(
                    car.yield_level,
                    0,
                    "{}: the start is in a lane",
                    world.when()
                );
                let centre = car.user.shape.centre;
                assert!(nearest_in_polygon(centre, &start).distance(centre) > 1.0);
            }
        });
        println!(
            "{preset} {seed}: events {seen:?}, longest stand {:.0} s",
            flow.longest_stand
        );
        assert!(seen.iter().sum::<usize>() >= events_a_minute * MINUTES);
        // Which kinds come is left to chance, and one may not come at all.
        assert!(seen.iter().filter(|&&it| it > 0).count() >= 2, "{seen:?}");
    });
}

#[test]
fn medium_flows_for_ten_minutes() {
    soak("medium", 6, 3, 1);
}

#[test]
fn hard_flows_for_ten_minutes() {
    soak("hard", 12, 5, 2);
}

/// Follows `plan` from `from` to `to` metres along it, waiting while anyone is just in the way.
fn drive(world: &mut World, plan: &Plan, (from, to): (f64, f64), claiming: bool) {
    const SPEED: f64 = 1.0;
    let (mut along, mut waited) = (from, 0);
    while along < to {
        let ahead = |metres: f64| plan.pose_at((along + metres).min(to));
        let soon = [0.05, 0.5].map(|metres| world.vehicle.body(ahead(metres)));
        let near = world
            .traffic
            .users()
            .filter(|it| it.pose.position().distance(soon[0][0]) < 12.0);
        let clear = near
            .map(|it| it.body())
            .all(|body| soon.iter().all(|it| gap(it, &body) > 0.1));
        world.claim.clear();
        world.claim.extend(
            (1..20)
                .filter(|_| claiming)
                .map(|metres| ahead(metres.into()))
                .map(tiltyard_vehicle::trailer::Stance::from),
        );
        world.car.speed = 0.0;
        if clear {
            let next = ahead(SPEED * DT);
            let moved = world.car.pose.to_local(next.position()).x;
            let turned = wrap_angle(next.yaw - world.car.pose.yaw);
            world.car.steer = atan(turned / moved * world.vehicle.wheelbase);
            (world.car.pose, world.car.speed) = (next, SPEED.copysign(moved));
            along += SPEED * DT;
        }
        waited += u32::from(!clear);
        assert!(waited < 60 * TICK_RATE, "{}: boxed in", world.when());
        world.step();
    }
    world.car.speed = 0.0;
    world.claim.clear();
}

fn block_the_lane_then_park(preset: &str) {
    each_seed(2, 50, |seed| {
        let mut world = world(preset, seed);
        let mut search =
            world
                .lot
                .search(&world.vehicle, world.lot.start, DEFAULT_MARGIN, Vec::new());
        let plan = search.advance(u64::MAX).unwrap().unwrap();
        // Where the first move ends, the car is in the lane, about to reverse.
        let forward = plan.moves.iter().take_while(|it| it.length > 0.0);
        let in_lane =
            forward.map(|it| it.length).sum::<f64>() * if preset == "hard" { 0.8 } else { 1.0 };
        let claiming = seed % 2 == 0;
        world.run(seed % 17, |_| {});
        drive(&mut world, &plan, (0.0, in_lane), claiming);
        let mut held_up = false;
        world.run(30, |world| {
            held_up |= world.traffic.cars.iter().any(|it| it.yield_level > 0)
        });
        assert!(
            held_up || seed > 1,
            "{}: the player blocked nobody",
            world.when()
        );
        drive(&mut world, &plan, (in_lane, plan.length()), claiming);
        world.run(20, |_| {});
        let mut flow = Flow::new();
        world.run(effort(70, 120), |world| flow.watch(world));
    });
}

#[test]
fn medium_flows_again_after_the_player_has_blocked_it() {
    block_the_lane_then_park("medium");
}

#[test]
fn hard_flows_again_after_the_player_has_blocked_it() {
    block_the_lane_then_park("hard");
}

#[test]
fn a_clone_goes_on_alike_and_another_seed_does_not() {
    let hash = |world: &mut World| {
        world.run(20, |_| {});
        let mut digest = Default::default();
        world.traffic.digest(&mut digest);
        digest.hex()
    };
    let (mut first, mut second) = (world("hard", 4), world("hard", 4));
    hash(&mut first);
    second.traffic = first.traffic.clone();
    assert_eq!(hash(&mut first), hash(&mut second));
    assert_ne!(hash(&mut world("hard", 4)), hash(&mut world("hard", 16)));
}
