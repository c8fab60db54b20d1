//! Moves the people and cars that follow a lot's waypoints.
//!
//! Each looks ahead ten times a second and moves every tick. A move is refused if it would touch
//! anyone, so a contact with the player is always the player's doing.

mod events;
mod giving_way;
mod lot_map;
mod motorist;
mod oriented_box;
mod pedestrian;
mod player_space;
#[cfg(test)]
mod tests;
mod track;

use crate::lot::{EventKind, Lot, Turn, UserKind};
use glam::DVec2;
use lot_map::LotMap;
use motorist::Motorist;
use oriented_box::OrientedBox;
use pedestrian::Pedestrian;
use player_space::PlayerSpace;
use std::rc::Rc;
use tiltyard_geometry::DT;
use tiltyard_geometry::Pose;
use tiltyard_geometry::digest::Digest;
use tiltyard_geometry::math::approach;
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::car::{Car, Vehicle};
use tiltyard_vehicle::trailer::Stance;

/// Ticks between one road user's looks ahead.
const DECISION_TICKS: u32 = 6;
const DECISION_TIME: f64 = DECISION_TICKS as f64 * DT;
/// Seconds in which a road user appears or goes.
const FADE: f64 = 0.5;
const RANDOM_STREAM: u32 = 31;

/// What traffic is told of the player each tick.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub vehicle: &'a Vehicle,
    pub car: &'a Car,
    /// Poses about a metre apart that the autopilot is about to drive. Traffic keeps out of them.
    pub claim: &'a [Stance],
}

/// A person or a car, as others see it.
#[derive(Clone, Debug)]
pub struct User {
    pub kind: UserKind,
    /// A car's rear axle, or the middle of a person.
    pub pose: Pose,
    /// The pose a tick ago.
    pub previous: Pose,
    pub speed: f64,
    pub steer: f64,
    pub indicator: Turn,
    pub hazard: bool,
    pub braking: bool,
    pub reversing: bool,
    /// A car that stands in a bay, and may do so for long.
    pub parked: bool,
    pub running: bool,
    /// Metres on foot, which set the swing of the legs.
    pub walked: f64,
    /// Picks the paint or the clothes.
    pub paint: u8,
    /// From 0 to 1, while appearing or going.
    pub presence: f64,
    leaving: bool,
    vehicle: Vehicle,
    /// A car's body, or the point at a person's middle.
    shape: OrientedBox,
}

impl User {
    fn new(kind: UserKind, vehicle: Vehicle, pose: Pose, random: &mut Random) -> Self {
        Self {
            kind,
            pose,
            previous: pose,
            speed: 0.0,
            steer: 0.0,
            indicator: Turn::None,
            hazard: false,
            braking: false,
            reversing: false,
            parked: false,
            running: false,
            walked: 0.0,
            paint: random.index(256) as u8,
            presence: 0.0,
            leaving: false,
            vehicle,
            shape: OrientedBox::body(&vehicle, pose),
        }
    }

    pub fn vehicle(&self) -> Vehicle {
        self.vehicle
    }

    pub fn body(&self) -> [DVec2; 4] {
        self.vehicle.body(self.pose)
    }

    pub fn velocity(&self) -> DVec2 {
        self.pose.heading() * self.speed
    }

    /// Begins a tick, and says whether the user is still there.
    fn begin_tick(&mut self) -> bool {
        self.previous = self.pose;
        self.presence = approach(self.presence, f64::from(!self.leaving), DT / FADE);
        self.presence > 0.0
    }
}

/// Everyone but the one whose turn it is: those before it in its list, and those after.
struct Others<'a> {
    cars: [&'a [Motorist]; 2],
    people: [&'a [Pedestrian]; 2],
    player: &'a PlayerSpace,
}

impl Others<'_> {
    fn split<T>(all: &mut [T], index: usize) -> (&mut T, [&[T]; 2]) {
        let (before, rest) = all.split_at_mut(index);
        let (one, after) = rest.split_at_mut(1);
        (&mut one[0], [before, after])
    }

    fn cars(&self) -> impl Iterator<Item = &Motorist> {
        self.cars[0].iter().chain(self.cars[1])
    }

    fn people(&self) -> impl Iterator<Item = &Pedestrian> {
        self.people[0].iter().chain(self.people[1])
    }

    /// Whether a car's move from `before` to `body` would come too near anyone.
    fn blocks_car(&self, body: &OrientedBox, before: &OrientedBox) -> bool {
        const LEAST_GAP: f64 = 0.05;
        let closes = |other: &OrientedBox, gap: f64| body.closes_on(other, gap + LEAST_GAP, before);
        self.player.units().any(|it| closes(it, 0.1))
            || self.cars().any(|car| closes(&car.user.shape, 0.0))
            || self
                .people()
                .any(|it| closes(&it.user.shape, pedestrian::RADIUS))
    }
}

#[derive(Clone, Debug)]
pub struct Traffic {
    map: Rc<LotMap>,
    random: Random,
    people: Vec<Pedestrian>,
    cars: Vec<Motorist>,
    player: PlayerSpace,
    tick: u32,
    /// In seconds.
    next_event: f64,
}

impl Traffic {
    /// The lot must have passed its check. Nobody is placed on the player's `vehicle` at the start.
    pub fn new(lot: &Lot, vehicle: &Vehicle) -> Self {
        /// Tries at a free place for each road user.
        const TRIES: u32 = 12;
        /// Ticks run beforehand, so that the scene opens in motion.
        const WARM_UP: u32 = 60;
        let mut traffic = Self {
            map: Rc::new(LotMap::new(lot)),
            random: Random::new(lot.traffic.seed, RANDOM_STREAM),
            people: Vec::new(),
            cars: Vec::new(),
            player: PlayerSpace::standing(vehicle, lot.start),
            tick: 0,
            next_event: 0.0,
        };
        for (index, event) in lot.events.iter().enumerate() {
            if event.kind == EventKind::BackOut {
                let car = Motorist::at_home(index, &traffic.map, &mut traffic.random);
                if traffic
                    .map
                    .solid_to_cars
                    .have_room_for(&car.user.shape, 0.01)
                {
                    traffic.admit(car, 0.1);
                }
            }
        }
        for _ in 0..TRIES * lot.traffic.cars.max(lot.traffic.people) {
            traffic.fill_up(false);
        }
        (0..WARM_UP).for_each(|_| traffic.move_everyone());
        traffic.next_event = 0.4 * traffic.event_interval();
        traffic
    }

    /// One tick, after the player has moved.
    pub fn step(&mut self, player: &Player) {
        self.player.follow(player, &self.map.target);
        if self.tick.is_multiple_of(4 * DECISION_TICKS) {
            self.fill_up(true);
        }
        self.run_events();
        self.move_everyone();
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn users(&self) -> impl Iterator<Item = &User> + Clone {
        (self.cars.iter().map(|car| &car.user)).chain(self.people.iter().map(|it| &it.user))
    }

    /// Whether the player stands with someone in the way who is not in turn waiting for the player.
    pub fn holds_up_player(&self) -> bool {
        let in_way = |user: &User| {
            let is_near = |unit: &OrientedBox| unit.padded(5.0, 1.0).is_within(0.0, &user.shape);
            !user.parked
                && (self.player.units().any(is_near) || self.player.claims(&user.shape, 0.5))
        };
        let busy = |car: &Motorist| car.yield_level == 0 || car.user.speed != 0.0;
        self.player.speed == 0.0
            && (self.people.iter().any(|it| in_way(&it.user))
                || self.cars.iter().any(|car| busy(car) && in_way(&car.user)))
    }

    /// What a clone takes on the heap.
    pub fn bytes(&self) -> usize {
        let tracks: usize = self.cars.iter().map(|car| car.track.bytes()).sum();
        let player = size_of_val(&self.player.ahead[..]) + size_of_val(&self.player.claim[..]);
        tracks + player + size_of_val(&self.cars[..]) + size_of_val(&self.people[..])
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.number(self.random.clone().unit());
        for user in self.users() {
            digest.pose(user.pose);
            digest.number(user.speed);
        }
    }

    fn everyone(&self) -> Others<'_> {
        Others {
            cars: [&self.cars, &[]],
            people: [&self.people, &[]],
            player: &self.player,
        }
    }

    /// One try each at adding a car and a person, if there are too few.
    fn fill_up(&mut self, running: bool) {
        let wanted = self.map.population;
        let cars = self.cars.iter().filter(|car| car.home.is_none());
        if cars.count() < wanted.cars as usize
            && let Some(car) = Motorist::in_lane(&self.map, running, &mut self.random)
        {
            self.admit(car, 6.0);
        }
        let people = self.people.iter().filter(|it| it.route.is_some());
        if people.count() < wanted.people as usize
            && let Some(pedestrian) = Pedestrian::on_footpath(&self.map, &mut self.random)
            && pedestrian.has_room(&self.map, &self.everyone())
        {
            self.people.push(pedestrian);
        }
    }

    /// Adds a car if it is in nobody's way, and `gap` metres from the player.
    fn admit(&mut self, car: Motorist, gap: f64) {
        let body = car.user.shape;
        let spaced = body.padded(gap / 3.0, 0.0);
        let clashes = |other: &Motorist| other.holds(&spaced) || other.is_barred_by(&body);
        let blocked = self.player.is_within(gap, &body)
            || (self.player.speed > 0.0 && !self.player.can_stop_for(&body))
            || self.player.claims(&body, gap)
            || self.cars.iter().any(clashes)
            || (self.people.iter()).any(|it| it.user.shape.is_within(1.0, &spaced));
        if !blocked {
            self.cars.push(car);
        }
    }

    fn move_everyone(&mut self) {
        self.tick = self.tick.wrapping_add(1);
        self.cars.retain_mut(|car| car.user.begin_tick());
        self.people.retain_mut(|person| person.user.begin_tick());
        let (map, player, random) = (&*self.map, &self.player, &mut self.random);
        let decides = |index: usize| index as u32 % DECISION_TICKS == self.tick % DECISION_TICKS;
        for index in 0..self.cars.len() {
            let (car, cars) = Others::split(&mut self.cars, index);
            let people = [&self.people[..], &[]];
            let others = Others {
                cars,
                people,
                player,
            };
            if decides(index) {
                (car.track).extend(car.along, car.bay(map, &player.body), map, random);
                car.decide(&others);
            }
            car.drive(&others);
        }
        for index in 0..self.people.len() {
            let (person, people) = Others::split(&mut self.people, index);
            let cars = [&self.cars[..], &[]];
            let others = Others {
                cars,
                people,
                player,
            };
            if decides(index) {
                person.decide(map, &others, random);
            }
            person.walk(map, &others);
        }
    }
}
