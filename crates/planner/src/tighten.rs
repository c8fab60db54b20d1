//! Pulls a path taut by changing the lengths of its moves (sequential linear programming).
//!
//! Lengthening one move swings all that follows about that move's turning centre. This gives the
//! rate of change of the end pose and of every gap, and a linear programme finds the best step.

use super::contacts::{self, Contact};
use super::edges::Edge;
use super::plan::{Move, joined};
use super::simplex::Programme;
use super::world::{SLACK, World};
use glam::{DMat3, DVec2, DVec3};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::wrap_angle;

const ROUNDS: usize = 24;
/// The metres of driving that a metre of missing margin is worth, and all the wishes for room.
const SHORTFALL: f64 = 1000.0;
const WISHES: f64 = 4.0;
/// In car lengths or turning radii, whichever is less: how much a move may change in one round,
/// the gain that is not worth another, and the overlap at which a round is taken back.
const TRUST: f64 = 0.15;
const SETTLED: f64 = 0.003;
const OVERSHOOT: f64 = 0.04;
/// The nearest contacts that are heeded for each move.
const CONTACTS: usize = 10;

/// A move whose length may change, though not its gear.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub gear: f64,
    pub curvature: f64,
    pub length: f64,
    /// What a metre of it costs. If that is negative it grows, up to `enough`.
    pub weight: f64,
    pub enough: f64,
    pub least: f64,
}

impl Part {
    pub fn new(step: Move) -> Self {
        Self {
            gear: step.gear(),
            curvature: step.curvature,
            length: step.length.abs(),
            weight: 1.0,
            enough: f64::INFINITY,
            least: 0.0,
        }
    }

    fn step(&self) -> Move {
        Move::new(self.length * self.gear, self.curvature)
    }
}

/// A stretch of path between fixed poses.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub world: &'a World,
    pub from: Pose,
    pub to: Pose,
    /// Whether to seek the room that is wished for, beyond the margin that must be kept.
    pub widening: bool,
}

struct Limit {
    /// Its gap counts from what must be kept.
    contact: Contact,
    /// The gap that is wished for.
    wish: f64,
    /// How many parts come before it.
    before: usize,
}

/// What a linear programme proposes.
struct Proposal {
    parts: Vec<Part>,
    /// The metres of margin that should still be missing, and the share of the wishes.
    shortfall: f64,
    unmet: f64,
}

impl Span<'_> {
    /// The clear path that these parts settle into, if they do.
    pub async fn tighten(&self, mut parts: Vec<Part>) -> Option<Vec<Move>> {
        let scale = self.world.radius.min(self.world.body.size().x);
        let mut trust = TRUST * scale;
        let mut poses = self.poses(&parts);
        let mut limits = self.limits(&parts, &poses, trust).await;
        let mut last_change = vec![0.0; parts.len()];
        for _ in 0..ROUNDS {
            let Proposal {
                parts: mut next,
                shortfall: expected,
                unmet,
            } = self.best_step(&parts, &poses, &limits, trust).await?;
            let change: Vec<f64> = (next.iter().zip(&parts))
                .map(|(new, old)| new.length - old.length)
                .collect();
            let gain: f64 = (parts.iter().zip(&change))
                .map(|(part, change)| -part.weight * change)
                .sum();
            let roomier = limits
                .iter()
                .any(|it| it.contact.gap < it.wish * (1.0 - unmet) - expected - 0.5 * SLACK);
            if gain < SETTLED * scale && !roomier {
                break;
            }
            let Some(next_poses) = self.close(&mut next) else {
                trust *= 0.4;
                continue;
            };
            let next_limits = self.limits(&next, &next_poses, trust).await;
            if shortfall(&next_limits) > expected + OVERSHOOT * scale {
                trust *= 0.4;
                continue;
            }
            // Going to and fro means that the best lies in between.
            if change
                .iter()
                .zip(&last_change)
                .map(|(a, b)| a * b)
                .sum::<f64>()
                < 0.0
            {
                trust *= 0.4;
            }
            (parts, poses, limits, last_change) = (next, next_poses, next_limits, change);
        }
        let moves = joined(parts.iter().map(Part::step));
        self.world.is_clear(self.from, &moves).then_some(moves)
    }

    /// The pose before each part, and the last.
    fn poses(&self, parts: &[Part]) -> Vec<Pose> {
        self.world.meter.charge(4 + 3 * parts.len());
        let mut poses = vec![self.from];
        for (index, part) in parts.iter().enumerate() {
            poses.push(part.step().after(poses[index]));
        }
        poses
    }

    /// How the end's x, y and heading change with each part's length.
    fn rates(&self, parts: &[Part], poses: &[Pose], point: DVec2) -> Vec<DVec3> {
        self.world.meter.charge(4 + 2 * parts.len());
        let rate = |(part, pose): (&Part, &Pose)| {
            let velocity = pose.heading() + (point - pose.position()).perp() * part.curvature;
            velocity.extend(part.curvature) * part.gear
        };
        parts.iter().zip(poses).map(rate).collect()
    }

    async fn limits(&self, parts: &[Part], poses: &[Pose], trust: f64) -> Vec<Limit> {
        let world = self.world;
        let room = if self.widening {
            World::COMFORT
        } else {
            world.share
        };
        let range = room * world.asked_margin + 2.0 * SLACK + trust;
        let mut limits: Vec<Limit> = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let first = limits.len();
            let mut note = |edge: &Edge, mut contact: Contact, before: usize| {
                let aim = world.aim_for(edge, world.share);
                let wish = if self.widening {
                    world.wish_for(edge, contact.point) - aim
                } else {
                    0.0
                };
                contact.gap -= aim;
                let limit = Limit {
                    contact,
                    wish,
                    before,
                };
                let own = &mut limits[first..];
                let same = |other: &Limit| {
                    other.before == before
                        && other.contact.point == contact.point
                        && other.contact.normal == contact.normal
                };
                let rival = match own.iter().position(same) {
                    None if own.len() < CONTACTS => return limits.push(limit),
                    None => own
                        .iter_mut()
                        .max_by(|a, b| a.contact.gap.total_cmp(&b.contact.gap)),
                    Some(twin) => own.get_mut(twin),
                };
                if let Some(rival) = rival.filter(|rival| contact.gap < rival.contact.gap) {
                    *rival = limit;
                }
            };
            contacts::moving(world, poses[index], part.step(), range, |edge, contact| {
                note(edge, contact, index)
            });
            if index + 1 < parts.len() {
                contacts::standing(world, poses[index + 1], range, |edge, contact| {
                    note(edge, contact, index + 1)
                });
            }
            world.meter.pause().await;
        }
        limits
    }

    /// The best lengths within `trust` of these.
    async fn best_step(
        &self,
        parts: &[Part],
        poses: &[Pose],
        limits: &[Limit],
        trust: f64,
    ) -> Option<Proposal> {
        // Each unknown counts from the end of its range that costs least; then come the shortfall and the unmet share.
        let count = parts.len();
        let range = |part: &Part| {
            let most = (part.length + trust).min(part.enough.max(part.length));
            ((part.length - trust).max(part.least.min(part.length)), most)
        };
        let cheapest = |part: &Part| {
            if part.weight < 0.0 {
                range(part).1
            } else {
                range(part).0
            }
        };
        let costs = parts.iter().map(|part| part.weight.abs());
        let mut programme = Programme::new(costs.chain([SHORTFALL, WISHES]).collect());
        let mut row = vec![0.0; count + 2];
        row[count + 1] = -1.0;
        programme.require(&row, 1.0);
        row[count + 1] = 0.0;
        for (index, part) in parts.iter().enumerate() {
            row[index] = -1.0;
            programme.require(&row, range(part).1 - range(part).0);
            row[index] = 0.0;
        }
        let end = self.to.position();
        let rates = self.rates(parts, poses, end);
        let mut require = |along: DVec3, before: usize, mut constant: f64, yields: [f64; 2]| {
            row.fill(0.0);
            for (index, part) in parts[..before].iter().enumerate() {
                let rate = along.dot(rates[index]);
                row[index] = rate * part.weight.signum();
                constant += rate * (cheapest(part) - part.length);
            }
            row[count..].copy_from_slice(&yields);
            programme.require(&row, constant);
        };
        for axis in DVec3::AXES {
            require(axis, count, 1e-8, [0.0; 2]);
            require(-axis, count, 1e-8, [0.0; 2]);
        }
        for Limit {
            contact,
            wish,
            before,
        } in limits
        {
            let lever = (contact.point - end).perp_dot(contact.normal);
            require(
                contact.normal.extend(lever),
                *before,
                contact.gap - wish,
                [1.0, *wish],
            );
        }
        self.world
            .meter
            .charge((limits.len() + count) * (count + 8) / 8);
        let solution = programme.solve(&self.world.meter).await?;
        let moved = parts.iter().zip(&solution).map(|(part, amount)| {
            let length = cheapest(part) + amount * part.weight.signum();
            let length = if length < 1e-5 { 0.0 } else { length };
            Part { length, ..*part }
        });
        Some(Proposal {
            parts: moved.collect(),
            shortfall: solution[count],
            unmet: solution[count + 1],
        })
    }

    /// Brings the end exactly to its pose by Newton's method, changing long moves most.
    fn close(&self, parts: &mut [Part]) -> Option<Vec<Pose>> {
        for _ in 0..8 {
            let poses = self.poses(parts);
            let end = poses[parts.len()];
            let miss =
                (self.to.position() - end.position()).extend(wrap_angle(self.to.yaw - end.yaw));
            if miss.length() < 1e-8 {
                return Some(poses);
            }
            let rates = self.rates(parts, &poses, end.position());
            let give = |part: &Part| part.length.min(1.0);
            let mut normal = DMat3::from_diagonal(DVec3::splat(1e-10));
            for (part, &rate) in parts.iter().zip(&rates) {
                normal +=
                    DMat3::from_cols(rate * rate.x, rate * rate.y, rate * rate.z) * give(part);
            }
            let pull = normal.inverse() * miss;
            for (part, rate) in parts.iter_mut().zip(rates) {
                let change = give(part) * rate.dot(pull);
                if !(-self.world.radius..self.world.radius).contains(&change) {
                    return None;
                }
                part.length = (part.length + change).max(0.0);
            }
        }
        None
    }
}

fn shortfall(limits: &[Limit]) -> f64 {
    (limits.iter()).fold(0.0, |most, limit| most.max(-limit.contact.gap))
}
