//! A motorist is a car in traffic. It enters, moves along its track and leaves.

use super::lot_map::{LotMap, next_waypoint, pick};
use super::oriented_box::OrientedBox;
use super::track::{End, STEP, Step, Track};
use super::{Others, User};
use crate::lot::{Rect, Turn, UserKind};
use tiltyard_geometry::DT;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, approach, atan};
use tiltyard_geometry::polygon::nearest_on_segment;
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::classes::Class;

/// In m/s².
const ACCELERATION: f64 = 1.5;
pub(super) const GENTLE_BRAKING: f64 = 2.0;
pub(super) const HARD_BRAKING: f64 = 7.0;
/// In m/s.
pub(super) const BAY_SPEED: f64 = 1.2;
/// Radians a second at which the front wheels are seen to turn.
const STEERING_RATE: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Activity {
    Driving,
    /// Backing along the lane to let the player by.
    MakingRoom,
    /// Stopping at this distance along the track, to stand for so many seconds.
    Halting {
        at: f64,
        seconds: f64,
    },
    Parked,
    /// Leaving a bay, after standing for so many seconds with the reversing lights on.
    BackingOut {
        seconds: f64,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Motorist {
    pub user: User,
    pub track: Track,
    /// Metres along the track.
    pub along: f64,
    /// The stretch of the track that no other car may enter.
    pub held: (f64, f64),
    /// Where on the track to come to rest.
    pub stop_at: f64,
    pub cruise: f64,
    /// The speed that the bends ahead allow.
    pub allowed: f64,
    pub activity: Activity,
    /// The event whose bay this car leaves and comes back to.
    pub home: Option<usize>,
    /// Above 0 while the player holds this car up: less by one for each car between them.
    pub yield_level: u8,
    /// Seconds without moving, since the player last held it up.
    pub stuck: f64,
    /// Seconds without moving while in the player's way.
    pub obstructing: f64,
    /// Seconds for which people have kept it at a crawl.
    pub waited_for_people: f64,
    /// Up to this distance along the track it is this car's turn, and people wait.
    pub turn_until: f64,
}

impl Motorist {
    pub fn new(class: Class, track: Track, along: f64, map: &LotMap, random: &mut Random) -> Self {
        let pose = track.at(along).0;
        let cruise = map.population.car_speed * random.between(0.65, 1.0);
        Self {
            user: User::new(UserKind::Car, class.vehicle().folded(), pose, random),
            track,
            along,
            held: (along, along),
            stop_at: along,
            cruise,
            allowed: cruise,
            activity: Activity::Driving,
            home: None,
            yield_level: 0,
            stuck: 0.0,
            obstructing: 0.0,
            waited_for_people: 0.0,
            turn_until: f64::NEG_INFINITY,
        }
    }

    /// A car somewhere in a lane, or once the scene is running, at an entrance if there is one.
    pub fn in_lane(map: &LotMap, running: bool, random: &mut Random) -> Option<Self> {
        /// Track behind a car that is there from the first, for it to back along.
        const RUN_UP: f64 = 10.0;
        let entrance = pick(&map.entrances, random).filter(|_| running && random.chance(0.9));
        let from = &map.waypoints[entrance.or(pick(&map.lanes, random))?];
        let to = next_waypoint(from, &mut true, random)?;
        let link = map.waypoints[to].position() - from.position();
        let share = entrance.map_or(random.unit(), |_| 0.0);
        let pose = Pose::at(from.position() + link * share, angle_of(link));
        let class = Class::ALL[random.index(Class::ALL.len())];
        let mut track = Track::new(class.vehicle().folded(), pose, to);
        if !map.solid_to_cars.have_room_for(&track.first().body, 0.2) {
            return None;
        }
        track.extend(RUN_UP, None, map, random);
        let spare = track.last().at - 4.0 * STEP;
        let along = entrance.map_or(RUN_UP.min(spare / 2.0), |_| 0.0);
        (spare > 0.0).then(|| Self::new(class, track, along, map, random))
    }

    /// The car of a `BackOut` event. It stays where it is if no lane can be reached from its bay.
    pub fn at_home(event: usize, map: &LotMap, random: &mut Random) -> Self {
        /// Metres along the lane before the bay at which the turn is looked for.
        const APPROACH: f64 = 5.0;
        const FARTHEST_LANE: f64 = 12.0;
        const MOST_LANES: usize = 24;
        let (bay, vehicle) = (&map.events[event].at, Class::City.vehicle().folded());
        let from_lane = |&index: &usize| {
            let (from, next) = (map.waypoints[index].position(), map.waypoints[index].next?);
            let to = map.waypoints[next].position();
            let abreast = nearest_on_segment(bay.centre(), from, to);
            let pose = || Pose::at(abreast, angle_of(to - from)).advanced(-APPROACH, 0.0);
            let near = abreast.distance(bay.centre()) < FARTHEST_LANE && abreast != from;
            near.then(|| Track::new(vehicle, pose(), next))
        };
        let mut approaches = map.lanes.iter().filter_map(from_lane).take(MOST_LANES);
        let entry =
            approaches.find_map(|mut it| it.turn_into(bay, 2.0 * APPROACH, map).then_some(it));
        let track = entry.unwrap_or_else(|| {
            let standing = bay.pose().advanced(-vehicle.centre_offset(), 0.0);
            let mut track = Track::new(vehicle, standing, 0);
            track.end = End::Dead;
            track
        });
        let along = track.last().at;
        Self {
            activity: Activity::Parked,
            home: Some(event),
            ..Self::new(Class::City, track, along, map, random)
        }
    }

    /// The bay to turn into on passing. The player may have taken it.
    pub fn bay<'a>(&self, map: &'a LotMap, player: &OrientedBox) -> Option<&'a Rect> {
        const LEFT_TO_PLAYER: f64 = 15.0;
        let bay = &map.events[self.home?].at;
        let far = |point| bay.centre().distance(point) > LEFT_TO_PLAYER;
        (far(player.centre) && far(self.user.shape.centre)).then_some(bay)
    }

    pub fn held_steps(&self) -> impl Iterator<Item = &Step> {
        self.track.span(self.held.0, self.held.1)
    }

    pub fn has_turn(&self) -> bool {
        self.along < self.turn_until && self.activity == Activity::Driving
    }

    /// What the car sweeps before it could stop, or in its turn, for people to stay out of.
    pub fn stopping_path(&self) -> impl Iterator<Item = &Step> {
        let reach = self.braking_distance(GENTLE_BRAKING) + 1.0;
        let (from, to) = match self.user.reversing {
            true => (self.stop_at.max(self.along - 3.0), self.along),
            false if self.has_turn() => (self.along, self.held.1),
            false => (self.along, self.stop_at.min(self.along + reach)),
        };
        let moving = self.user.speed.abs() > 0.2 || self.has_turn();
        self.track.span(from, to).filter(move |_| moving)
    }

    pub fn braking_distance(&self, braking: f64) -> f64 {
        self.user.speed * self.user.speed / (2.0 * braking)
    }

    pub fn is_backing(&self) -> bool {
        matches!(
            self.activity,
            Activity::MakingRoom | Activity::BackingOut { .. }
        )
    }

    /// One tick toward `stop_at`. Whatever was planned, it moves into nobody.
    pub fn drive(&mut self, others: &Others) {
        let way = if self.is_backing() { -1.0 } else { 1.0 };
        let left = ((self.stop_at - self.along) * way).max(0.0);
        let before = self.user.speed.abs();
        let wanted = self.allowed.min((2.0 * GENTLE_BRAKING * left).sqrt());
        let rate = if wanted > before {
            ACCELERATION
        } else {
            HARD_BRAKING
        };
        let mut speed = approach(before, wanted, rate * DT);
        if speed > 0.0 {
            let along = (self.along + way * speed * DT).clamp(self.held.0, self.held.1);
            let (pose, curvature) = self.track.at(along);
            let shape = OrientedBox::body(&self.user.vehicle, pose);
            if along == self.along || others.blocks_car(&shape, &self.user.shape) {
                speed = 0.0;
            } else {
                (self.along, self.user.pose, self.user.shape) = (along, pose, shape);
                let steer = atan(curvature * self.user.vehicle.wheelbase);
                self.user.steer = approach(self.user.steer, steer, STEERING_RATE * DT);
            }
        }
        self.user.speed = speed * way + 0.0;
        self.user.parked = self.activity == Activity::Parked;
        self.user.braking = !self.user.parked && (speed == 0.0 || speed < before - 0.5 * DT);
        self.user.reversing = self.is_backing();
        self.user.hazard = !matches!(self.activity, Activity::Driving | Activity::Parked);
    }

    /// Sets the speed for the bends ahead, and the indicator.
    pub fn set_speed_and_indicator(&mut self) {
        /// Sideways, in m/s².
        const LATERAL_ACCELERATION: f64 = 1.4;
        const SIGNAL_AHEAD: f64 = 7.0;
        let turn_off = match self.track.end {
            End::Bay { turn_off } => turn_off,
            _ => f64::INFINITY,
        };
        let mut squared = self.cruise * self.cruise;
        self.user.indicator = Turn::None;
        if self.is_backing() {
            self.allowed = BAY_SPEED;
            return;
        }
        for step in self.track.after(self.along) {
            let distance = step.at - self.along;
            let there = match step.at > turn_off {
                true => BAY_SPEED * BAY_SPEED,
                false => LATERAL_ACCELERATION / step.curvature.abs(),
            };
            squared = squared.min(there + GENTLE_BRAKING * (distance - STEP).max(0.0));
            if self.user.indicator == Turn::None && distance < SIGNAL_AHEAD {
                self.user.indicator = step.turn;
            }
        }
        self.allowed = squared.sqrt();
    }
}
