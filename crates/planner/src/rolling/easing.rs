//! Lengthens a profile's ramps until the wheel can keep up, changing all else as little as it can
//! (sequential linear programming).

use super::limits::{Limit, Track};
use super::profile::{LENGTH, Profile, RAMP, STEER};
use crate::gate::Gate;
use crate::plan::{Move, POSE_SPACING, end_of};
use crate::simplex::LinearProgramme;
use crate::world::World;
use glam::{DMat3, DVec3};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::wrap_angle;

const ROUNDS: usize = 70;
/// It gives up after so many rounds in which the ramps have not gained a centimetre.
const IDLE_ROUNDS: usize = 7;
/// Metres between a ramp's poses while it is still growing.
const COARSE: f64 = 0.25;
/// In car lengths or turning radii, whichever is less: how much a length may change in one round,
/// and the overlap at which a round is taken back.
const TRUST: f64 = 0.15;
const OVERSHOOT: f64 = 0.03;
/// What a metre costs: taken off, added, changed by steering, missing from a ramp, and missing from
/// the margin.
const SHORTER: f64 = 0.05;
const LONGER: f64 = 1.0;
const BENT: f64 = 2.0;
const HURRIED: f64 = 100.0;
const SHORTFALL: f64 = 10_000.0;
/// For a shortest path: in so many rounds a metre of it costs this, and the trust region shrinks so.
const SHORTENING: (usize, f64, f64) = (22, 20.0, 0.9);
/// An aim is only approached, so ramps aim at this share of the wheel's speed, and at spare metres.
const AIM: f64 = 0.99;
const SPARE: f64 = 0.02;

/// From the world's start to its goal.
pub(super) struct Easing<'a> {
    pub world: &'a World,
    pub lock: f64,
    /// The most that the wheel turns in a metre.
    pub rate: f64,
    /// Whether the path is made short, and not kept near to what it was.
    pub shortens: bool,
    /// In the world's frame.
    pub gates: &'a [Gate],
    /// Whether a path crosses them as it should.
    pub keeps_to_gates: &'a dyn Fn(&[Move]) -> bool,
}

impl Easing<'_> {
    /// The clear path, or else the hold whose ramp is most too short.
    pub async fn ease(&self, mut profile: Profile) -> Result<Vec<Move>, usize> {
        let scale = self.world.radius.min(self.world.body.size().x);
        let (mut trust, mut spacing) = (TRUST * scale, COARSE);
        let (mut least, mut idle) = (f64::INFINITY, 0);
        let mut state = self.measure(&profile, spacing, trust).await;
        for round in 0..ROUNDS {
            let shortens = self.shortens && round < SHORTENING.0;
            let lacking: f64 = (0..profile.holds.len())
                .map(|it| self.lack(&profile, it))
                .sum();
            if lacking == 0.0 && !shortens {
                if let Some(moves) = self.finished(profile.clone()) {
                    return Ok(moves);
                }
                spacing = POSE_SPACING;
            }
            (least, idle) = match lacking < least - 0.01 || shortens {
                true => (lacking, 0),
                false => (least, idle + 1),
            };
            if idle > IDLE_ROUNDS * (1 + usize::from(least < 0.01)) {
                break;
            }
            let mut next = self.best_step(&profile, &state, trust, shortens).await;
            let end = |it: &Profile| {
                *Track::new(self.world, it, spacing)
                    .poses
                    .last()
                    .expect("a start")
            };
            next = next.and_then(|it| self.closed(it, end));
            if let Some(next) = next {
                let other = self.measure(&next, spacing, trust).await;
                let moves: Vec<Move> = other.0.arcs.iter().map(|it| it.step).collect();
                let allowed = shortfall(&state.1).max(OVERSHOOT * scale);
                if shortfall(&other.1) <= allowed && (self.keeps_to_gates)(&moves) {
                    (profile, state) = (next, other);
                    let growth = match idle {
                        _ if shortens && lacking < SPARE * 10.0 => SHORTENING.2,
                        0 | 1 => 1.3,
                        _ => 0.6,
                    };
                    trust = (trust * growth).min(TRUST * scale);
                    continue;
                }
            }
            trust *= 0.5;
        }
        let need = |it: usize| self.lack(&profile, it) + 1e-3 * profile.turn(it).abs();
        let ramps = (0..profile.holds.len()).filter(|&it| profile.has_ramp(it));
        Err(ramps
            .max_by(|&a, &b| need(a).total_cmp(&need(b)))
            .unwrap_or(0))
    }

    /// The metres missing from a hold's ramp, or from the run that it begins.
    fn lack(&self, profile: &Profile, index: usize) -> f64 {
        let hold = &profile.holds[index];
        let lack = match profile.has_ramp(index) {
            true => profile.turn(index).abs() / (0.998 * self.rate) - hold.values[RAMP],
            false => 0.9 * hold.least_run - profile.length_of_run(index),
        };
        if lack > 1e-9 { lack } else { 0.0 }
    }

    fn finished(&self, profile: Profile) -> Option<Vec<Move>> {
        let start = self.world.start;
        let moves = self
            .closed(profile, |it| end_of(start, &it.moves()))
            .and_then(|it| {
                let is_slow = (0..it.holds.len()).all(|index| self.lack(&it, index) == 0.0);
                is_slow.then(|| it.moves())
            })?;
        (self.world.is_clear(start, &moves) && (self.keeps_to_gates)(&moves)).then_some(moves)
    }

    async fn measure(&self, profile: &Profile, spacing: f64, trust: f64) -> (Track, Vec<Limit>) {
        let track = Track::new(self.world, profile, spacing);
        let mut limits = track.gaps(self.world, trust + 0.05).await;
        (self.gates.iter()).for_each(|gate| track.gate_limits(gate, 2.0 * trust, &mut limits));
        (track, limits)
    }

    /// How much of each of a hold's unknowns moves the car about a metre; 0 for those that are fixed.
    fn units(&self, profile: &Profile, index: usize) -> DVec3 {
        let hold = &profile.holds[index];
        let onward = profile
            .holds
            .get(index + 1)
            .map_or(0.0, |it| it.values[RAMP]);
        let length = hold.values[LENGTH] + hold.values[RAMP].midpoint(onward) + 0.5;
        let steer = profile.wheelbase / (length * (self.world.body.max.x + length / 2.0));
        let ramp = f64::from(profile.has_ramp(index));
        DVec3::new(ramp, 1.0, if hold.is_given { 0.0 } else { steer })
    }

    fn bounded(&self, values: DVec3) -> DVec3 {
        let most = DVec3::new(f64::INFINITY, f64::INFINITY, self.lock);
        values.clamp(DVec3::new(0.0, 0.0, -self.lock), most)
    }

    /// The best profile within `trust` of this one. Each unknown has a column for more and one for
    /// less; then come each hold's missing metres, the shortfall, and the length.
    async fn best_step(
        &self,
        profile: &Profile,
        (track, limits): &(Track, Vec<Limit>),
        trust: f64,
        shortens: bool,
    ) -> Option<Profile> {
        let count = profile.holds.len();
        let mut columns: Vec<(usize, usize, f64)> = Vec::new();
        let (mut costs, mut ranges) = (Vec::new(), Vec::new());
        for (index, hold) in profile.holds.iter().enumerate() {
            let units = self.units(profile, index);
            for (sign, length) in [(1.0, LONGER), (-1.0, SHORTER)] {
                let range = (self.bounded(hold.values + units * sign * trust) - hold.values).abs();
                for part in [RAMP, LENGTH, STEER]
                    .into_iter()
                    .filter(|&it| range[it] > 1e-9)
                {
                    columns.push((index, part, sign * units[part]));
                    costs.push(if part == STEER { BENT } else { length });
                    ranges.push(range[part] / units[part]);
                }
            }
        }
        costs.extend(
            vec![HURRIED; count]
                .into_iter()
                .chain([SHORTFALL, SHORTENING.1]),
        );
        let mut programme = LinearProgramme::new(costs);
        let width = columns.len() + count + 2;
        for (column, &range) in ranges.iter().enumerate() {
            let mut row = vec![0.0; width];
            row[column] = -1.0;
            programme.require(&row, range);
        }
        let mut require = |rate: &dyn Fn(usize, usize) -> f64, slack: Option<usize>, constant| {
            let rates = columns
                .iter()
                .map(|&(hold, part, unit)| rate(hold, part) * unit);
            let slacks = (0..count + 2).map(|it| f64::from(Some(it) == slack));
            programme.require(&Vec::from_iter(rates.chain(slacks)), constant);
            self.world.counter.charge(width / 4);
        };
        for (index, own) in profile.holds.iter().enumerate() {
            if !profile.has_ramp(index) {
                let run = index..index + profile.run(index).count();
                let rate = |hold, part| f64::from(run.contains(&hold) && part != STEER);
                require(
                    &rate,
                    Some(index),
                    profile.length_of_run(index) - own.least_run,
                );
                continue;
            }
            for metres in [1.0, -1.0].map(|side| side / (AIM * self.rate)) {
                let rate = |hold: usize, part| match part {
                    RAMP if hold == index => 1.0,
                    STEER if hold == index => -metres,
                    STEER if hold + 1 == index => metres,
                    _ => 0.0,
                };
                require(
                    &rate,
                    Some(index),
                    own.values[RAMP] - SPARE - metres * profile.turn(index),
                );
            }
        }
        if shortens {
            // Counted from the least that it could become, since no unknown may be negative.
            let most_saved = 2.0 * count as f64 * trust;
            require(
                &|_, part| -f64::from(part != STEER),
                Some(count + 1),
                -most_saved,
            );
        }
        let end = track.swings(profile, (track.arcs.len(), 0.0));
        for axis in DVec3::AXES.into_iter().flat_map(|it| [it, -it]) {
            require(&|hold, part| axis.dot(end[hold][part]), None, 1e-8);
        }
        for limit in limits {
            let swings = track.swings(profile, limit.place);
            self.world.counter.charge(limit.place.0);
            require(
                &|hold, part| limit.gradient.dot(swings[hold][part]),
                Some(count),
                limit.room,
            );
        }
        let solution = programme.solve(&self.world.counter).await?;
        let mut next = profile.clone();
        for (&(hold, part, unit), amount) in columns.iter().zip(solution) {
            next.holds[hold].values[part] += unit * amount;
        }
        (next.holds.iter_mut()).for_each(|it| it.values = self.bounded(it.values));
        Some(next)
    }

    /// With its `end` brought exactly to the goal by Newton's method, changing long holds most.
    fn closed(&self, mut profile: Profile, end: impl Fn(&Profile) -> Pose) -> Option<Profile> {
        for _ in 0..12 {
            let end = end(&profile);
            let miss = -end.position().extend(wrap_angle(end.yaw));
            if miss.length() < 1e-8 {
                return Some(profile);
            }
            let track = Track::new(self.world, &profile, COARSE);
            let swings = track.swings(&profile, (track.arcs.len(), 0.0));
            let give = |index: usize| {
                let (values, unit) = (profile.holds[index].values, self.units(&profile, index).z);
                let spare = (self.lock - values[STEER].abs()).min(0.05);
                let lengths = values.min(DVec3::ONE);
                DVec3::new(0.05 * lengths[RAMP], lengths[LENGTH], spare * unit * unit)
            };
            let gives: Vec<DVec3> = (0..swings.len()).map(give).collect();
            let mut normal = DMat3::from_diagonal(DVec3::splat(1e-10));
            for (swings, give) in swings.iter().zip(&gives) {
                let rates = DMat3::from_cols(swings[0], swings[1], swings[2]);
                normal += rates * DMat3::from_diagonal(*give) * rates.transpose();
            }
            let pull = normal.inverse() * miss;
            for ((hold, swings), give) in profile.holds.iter_mut().zip(swings).zip(gives) {
                let change = give * DVec3::from(swings.map(|it| it.dot(pull)));
                if !(0.0..self.world.radius).contains(&change.length()) {
                    return None;
                }
                hold.values = self.bounded(hold.values + change);
            }
        }
        None
    }
}

fn shortfall(limits: &[Limit]) -> f64 {
    limits.iter().fold(0.0, |most, it| most.max(-it.room))
}
