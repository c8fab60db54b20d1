//! A pedestrian walks from waypoint to waypoint, and goes round what is in the way.

use super::lot_map::{LotMap, next_waypoint, pick};
use super::oriented_box::OrientedBox;
use super::player_space::PlayerSpace;
use super::{DECISION_TIME, Others, User};
use crate::lot::{Rect, UserKind};
use glam::DVec2;
use std::f64::consts::PI;
use tiltyard_geometry::DT;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, approach, direction, wrap_angle};
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::car::Vehicle;

/// Chest to back, and shoulder to shoulder, about the pose.
const BODY: Vehicle = Vehicle {
    length: 0.28,
    width: 0.46,
    wheelbase: 0.0,
    rear_overhang: 0.14,
    lock: 0.0,
    mirrors: None,
    trailer: None,
};
/// Of a circle that holds the body.
pub(super) const RADIUS: f64 = 0.27;
/// In m/s: half walk, below the middle figure, and half run.
const PACES: [f64; 3] = [1.0, 1.5, 2.0];
const ACCELERATION: f64 = 4.0;
/// Radians a second.
pub(super) const TURN_RATE: f64 = 4.0;
const STOP_DISTANCE: f64 = 0.5;
/// A way is tried at so many points, this many metres apart.
const PROBES: u32 = 6;
const PROBE_STEP: f64 = 0.3;
const FROM_SOLID: Gap = Gap::new(RADIUS + 0.06, RADIUS + 0.01);
const FROM_PERSON: Gap = Gap::new(2.0 * RADIUS + 0.12, 2.0 * RADIUS + 0.01);
const FROM_CAR: Gap = Gap::new(RADIUS + 0.45, RADIUS + 0.1);
const FROM_PLAYER: Gap = Gap::new(RADIUS + 0.7, RADIUS + 0.2);
/// Seconds without getting nearer after which a person gives up a goal.
const GOAL_TIMEOUT: f64 = 9.0;
/// Seconds within a pace of one spot after which a person looks for any way out, and leaves the scene.
const CORNERED: f64 = 5.0;
const STUCK_LIMIT: f64 = 40.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    pub from: usize,
    pub to: usize,
    /// Whether `next` is followed, or `previous`.
    pub forward: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Pedestrian {
    pub user: User,
    /// Someone with none leaves the scene at their goal.
    pub route: Option<Route>,
    pub goal: DVec2,
    pub pace: f64,
    /// The heading to take, or none to stand.
    wanted_heading: Option<f64>,
    /// 1 while going round something by the left, −1 by the right, else 0.
    side: f64,
    /// The nearest that the goal has been, and the seconds since.
    best: (f64, f64),
    /// A spot, and the seconds spent within a pace of it.
    lingering: (DVec2, f64),
    /// Seconds left of walking wherever there is room, to get out of a corner.
    escaping: f64,
}

/// Metres from the middle of a person to something.
#[derive(Clone, Copy)]
struct Gap {
    preferred: f64,
    least: f64,
}

impl Gap {
    const fn new(preferred: f64, least: f64) -> Self {
        Self { preferred, least }
    }
}

struct Obstruction {
    shape: OrientedBox,
    gap: Gap,
}

impl Pedestrian {
    fn new(position: DVec2, goal: DVec2, route: Option<Route>, random: &mut Random) -> Self {
        let pose = Pose::at(position, angle_of(goal - position));
        let pace = random.between(PACES[0], PACES[2]);
        let mut user = User::new(UserKind::Person, BODY, pose, random);
        user.running = pace >= PACES[1];
        user.shape = OrientedBox::segment(position, position);
        Self {
            user,
            route,
            goal,
            pace,
            wanted_heading: None,
            side: 0.0,
            best: (f64::INFINITY, 0.0),
            lingering: (position, 0.0),
            escaping: 0.0,
        }
    }

    pub fn on_footpath(map: &LotMap, random: &mut Random) -> Option<Self> {
        let from = pick(&map.footpaths, random)?;
        let mut forward = random.chance(0.5);
        let to = next_waypoint(&map.waypoints[from], &mut forward, random)?;
        let [start, goal] = [from, to].map(|it| map.waypoints[it].across(random.unit() - 0.5));
        let position = start.lerp(goal, random.unit());
        Some(Self::new(
            position,
            goal,
            Some(Route { from, to, forward }),
            random,
        ))
    }

    /// Someone who walks the length of `path`, and does not run.
    pub fn stepping_out(path: &Rect, random: &mut Random) -> Self {
        let [start, goal] = [-0.5, 0.5].map(|it| path.pose().advanced(it * path.length, 0.0));
        let mut pedestrian = Self::new(start.position(), goal.position(), None, random);
        (pedestrian.pace, pedestrian.user.running) = (random.between(PACES[0], PACES[1]), false);
        pedestrian
    }

    pub fn has_room(&self, map: &LotMap, others: &Others) -> bool {
        let shape = &self.user.shape;
        map.walkable.contains(shape.centre)
            && others.player.can_stop_for(shape)
            && !(others.people()).any(|it| it.user.shape.is_within(FROM_PERSON.preferred, shape))
            && !(others.cars()).any(|car| car.holds(&shape.padded(RADIUS, RADIUS)))
            && map
                .solid_to_people
                .have_room_for(shape, FROM_SOLID.preferred)
    }

    /// The stretch that this person means to walk in the next moments: none, if they dither.
    pub fn intent(&self) -> OrientedBox {
        let position = self.user.pose.position();
        let reach = if self.lingering.1 < CORNERED {
            2.0 * self.pace
        } else {
            0.0
        };
        OrientedBox::segment(position, position.move_towards(self.goal, reach))
    }

    pub fn decide(&mut self, map: &LotMap, others: &Others, random: &mut Random) {
        let position = self.user.pose.position();
        let distance = position.distance(self.goal);
        self.best = match distance < self.best.0 - 0.2 {
            true => (distance, 0.0),
            false => (self.best.0, self.best.1 + DECISION_TIME),
        };
        self.lingering = match position.distance(self.lingering.0) > 1.0 {
            true => (position, 0.0),
            false => (self.lingering.0, self.lingering.1 + DECISION_TIME),
        };
        self.user.leaving |= self.lingering.1 > STUCK_LIMIT;
        // A goal that something stands on is as good as reached from beside it.
        let beside = self.side != 0.0 && self.best.1 > 1.5 && distance < 3.0;
        if distance < STOP_DISTANCE || beside {
            self.take_next(false, map, random);
        } else if self.best.1 > GOAL_TIMEOUT {
            self.take_next(true, map, random);
        }
        self.wanted_heading = match self.user.leaving || self.must_wait(others) {
            true => None,
            false => self.find_way(map, others),
        };
    }

    fn take_next(&mut self, turning_back: bool, map: &LotMap, random: &mut Random) {
        let Some(route) = &mut self.route else {
            self.user.leaving = true;
            return;
        };
        route.forward ^= turning_back;
        let next = match turning_back {
            true => route.from,
            false => next_waypoint(&map.waypoints[route.to], &mut route.forward, random)
                .unwrap_or(route.from),
        };
        (route.from, route.to) = (route.to, next);
        self.goal = map.waypoints[next].across(random.unit() - 0.5);
        (self.side, self.best) = (0.0, (f64::INFINITY, 0.0));
    }

    /// Whether the next steps lead in front of a moving car. Whoever is there already walks on.
    fn must_wait(&self, others: &Others) -> bool {
        /// Of the autopilot's poses, which are about a metre apart.
        const POSES_CHECKED: usize = 7;
        let position = self.user.pose.position();
        let way = match self.wanted_heading {
            Some(wanted_heading) => direction(wanted_heading),
            None => (self.goal - position).normalize_or_zero(),
        };
        let bars = |zone: &mut dyn Iterator<Item = &OrientedBox>, inside: f64, gap: f64| {
            let (here, there) = zone.fold((f64::INFINITY, f64::INFINITY), |least, shape| {
                let [here, there] = [position, position + way * 0.8].map(|it| shape.distance(it));
                (here.min(least.0), there.min(least.1))
            });
            here > inside && there < gap + 0.2 && there < here - 0.1
        };
        // A driver may pass close by, but the autopilot and other cars would wait for the person.
        let PlayerSpace { ahead, claim, .. } = others.player;
        bars(&mut ahead.iter(), RADIUS + 0.1, FROM_PLAYER.preferred)
            || bars(
                &mut claim.iter().take(POSES_CHECKED),
                FROM_PLAYER.preferred - 0.1,
                FROM_PLAYER.preferred,
            )
            || others.cars().any(|car| {
                let zone = || car.stopping_path().map(|step| &step.body);
                car.user.shape.distance(position) < 16.0
                    && bars(&mut zone(), FROM_CAR.preferred - 0.1, FROM_CAR.preferred)
            })
    }

    fn obstructions(&self, map: &LotMap, others: &Others) -> Option<Vec<Obstruction>> {
        let position = self.user.pose.position();
        let reach = f64::from(PROBES) * PROBE_STEP;
        let mut found = Vec::new();
        let mut add = |shape: &OrientedBox, gap: Gap| {
            let distance = shape.distance(position);
            if distance < reach + gap.preferred {
                // With a little to spare for what lies between two points of a way.
                let kept = |wanted: f64| wanted.min(distance - 1e-6);
                let gap = Gap::new(kept(gap.preferred), kept(gap.least + 0.04));
                found.push(Obstruction { shape: *shape, gap });
            }
            false
        };
        for unit in others.player.units() {
            add(unit, FROM_PLAYER);
        }
        for car in others.cars() {
            add(&car.user.shape, FROM_CAR);
        }
        for User {
            shape, pose, speed, ..
        } in others.people().map(|it| &it.user)
        {
            if shape.centre.distance_squared(position) < 9.0 {
                let soon = pose.advanced(0.6 * speed, 0.0).position();
                add(&OrientedBox::segment(shape.centre, soon), FROM_PERSON);
            }
        }
        let region = self
            .user
            .shape
            .bounds()
            .padded(reach + FROM_SOLID.preferred);
        let crowded = (map.solid_to_people).any(region, |edge| add(edge, FROM_SOLID));
        (!crowded).then_some(found)
    }

    /// The clear heading nearest to the goal's. Once going round by one side, a person keeps to it.
    fn find_way(&mut self, map: &LotMap, others: &Others) -> Option<f64> {
        const FAN: u32 = 10;
        let position = self.user.pose.position();
        let obstructions = self.obstructions(map, others)?;
        let is_clear = |heading: f64, probes: u32, squeezing: bool| {
            let step = direction(heading) * PROBE_STEP;
            let gap = |it: &Obstruction| {
                if squeezing {
                    it.gap.least
                } else {
                    it.gap.preferred
                }
            };
            // The first point is close, or a corner that is too near already could lie before it.
            let mut points = (0..=probes).map(|count| position + step * f64::from(count).max(0.05));
            points.all(|point| {
                map.walkable.contains(point)
                    && (obstructions.iter()).all(|it| it.shape.distance(point) >= gap(it))
            })
        };
        let straight = angle_of(self.goal - position);
        let to_goal = (position.distance(self.goal) / PROBE_STEP) as u32;
        let probes = to_goal.clamp(1, PROBES);
        self.escaping -= DECISION_TIME;
        if self.escaping <= 0.0 && is_clear(straight, probes, false) {
            self.side = 0.0;
            return Some(straight);
        }
        if self.escaping <= 0.0 && self.lingering.1 > CORNERED {
            self.escaping = CORNERED;
        }
        if self.escaping > 0.0 {
            // Straight on, or else along the side of something, as a narrow gap demands.
            let yaw = self.user.pose.yaw;
            let sides = obstructions
                .iter()
                .take(32)
                .map(|it| angle_of(it.shape.axis));
            let ways = sides.flat_map(|it| [it, it + PI]).chain([yaw, yaw + PI]);
            let turn = |way: &f64| wrap_angle(way - yaw).abs();
            let open = ways.filter(|&way| is_clear(way, 3, true));
            if let Some(way) = open.min_by(|a, b| turn(a).total_cmp(&turn(b))) {
                return Some(way);
            }
        }
        let tries = [
            (probes, self.side, false),
            (probes, self.side, true),
            (2, 0.0, true),
        ];
        for (probes, kept, squeezing) in tries {
            for turn in (0..=FAN).map(|count| f64::from(count) * PI / f64::from(FAN + 1)) {
                for side in [-1.0, 1.0] {
                    if side != -kept && is_clear(straight + side * turn, probes, squeezing) {
                        self.side = side;
                        return Some(straight + side * turn);
                    }
                }
            }
        }
        None
    }

    /// One tick along the course. Whatever that is, the person walks into nothing.
    pub fn walk(&mut self, map: &LotMap, others: &Others) {
        let user = &mut self.user;
        let error = self
            .wanted_heading
            .map_or(0.0, |it| wrap_angle(it - user.pose.yaw));
        user.pose.yaw = wrap_angle(user.pose.yaw + approach(0.0, error, TURN_RATE * DT));
        let share = self
            .wanted_heading
            .map_or(0.0, |_| (1.5 - error.abs()).clamp(0.0, 1.0));
        user.speed = approach(user.speed, self.pace * share, ACCELERATION * DT);
        if user.speed == 0.0 {
            return;
        }
        let from = user.pose.position();
        let to = from + user.pose.heading() * user.speed * DT;
        let shape = OrientedBox::segment(to, to);
        let closes = |other: &OrientedBox, gap: Gap| {
            let distance = other.distance(to);
            distance < gap.least && distance <= other.distance(from)
        };
        let blocked = !map.walkable.contains(to)
            || others.player.units().any(|it| closes(it, FROM_PLAYER))
            || others.cars().any(|car| closes(&car.user.shape, FROM_CAR))
            || others.people().any(|it| {
                let other = &it.user.shape;
                other.centre.distance_squared(to) < 1.0 && closes(other, FROM_PERSON)
            })
            || (map.solid_to_people).any(shape.bounds().padded(FROM_SOLID.preferred), |edge| {
                closes(edge, FROM_SOLID)
            });
        if blocked {
            user.speed = 0.0;
        } else {
            user.walked += user.speed * DT;
            (user.pose, user.shape) = (Pose::at(to, user.pose.yaw), shape);
        }
    }
}
