//! Pulls a path taut by changing the lengths of its moves (sequential linear programming).
//!
//! Lengthening one move swings all that follows about that move's turning centre. This gives the
//! rate of change of the end pose and of every gap, and a linear programme finds the best step.

use super::contacts::{self, Contact};
use super::edges::Edge;
use super::plan::{Move, joined};
use super::simplex::LinearProgramme;
use super::world::{SLACK, World};
use glam::{DMat3, DVec2, DVec3};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::wrap_angle;

const ROUNDS: usize = 24;
/// The metres of driving that a metre of missing margin is worth, and all the preferred gaps.
const SHORTFALL: f64 = 1000.0;
const PREFERRED_GAPS: f64 = 4.0;
/// In car lengths or turning radii, whichever is less: how much a move may change in one round,
/// the gain that is not worth another, and the overlap at which a round is taken back.
const TRUST: f64 = 0.15;
const SETTLED: f64 = 0.003;
const OVERSHOOT: f64 = 0.04;
/// The nearest contacts that are kept for each move.
const CONTACTS: usize = 10;

/// A move whose length may change, though not its gear.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub gear: f64,
    pub curvature: f64,
    pub length: f64,
    /// What a metre of it costs. If that is negative it grows, up to `enough`.
    pub weight: f64,
    pub enough: f64,
    pub least: f64,
}

impl Segment {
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
    /// Whether to seek the preferred gaps, beyond the margin that must be kept.
    pub widening: bool,
}

struct Constraint {
    /// Its gap counts from what must be kept.
    contact: Contact,
    /// The gap that is preferred.
    preferred: f64,
    /// How many segments come before it.
    before: usize,
}

/// What a linear programme proposes.
struct Proposal {
    segments: Vec<Segment>,
    /// The metres of margin that should still be missing, and the share of the preferred gaps.
    shortfall: f64,
    unmet: f64,
}

impl Span<'_> {
    /// The clear path that these segments settle into, if they do.
    pub async fn tighten(&self, mut segments: Vec<Segment>) -> Option<Vec<Move>> {
        let scale = self.world.radius.min(self.world.body.size().x);
        let mut trust = TRUST * scale;
        let mut poses = self.poses(&segments);
        let mut constraints = self.constraints(&segments, &poses, trust).await;
        let mut last_change = vec![0.0; segments.len()];
        for _ in 0..ROUNDS {
            let Proposal {
                segments: mut next,
                shortfall: expected,
                unmet,
            } = self
                .best_step(&segments, &poses, &constraints, trust)
                .await?;
            let change: Vec<f64> = (next.iter().zip(&segments))
                .map(|(new, old)| new.length - old.length)
                .collect();
            let gain: f64 = (segments.iter().zip(&change))
                .map(|(segment, change)| -segment.weight * change)
                .sum();
            let roomier = constraints
                .iter()
                .any(|it| it.contact.gap < it.preferred * (1.0 - unmet) - expected - 0.5 * SLACK);
            if gain < SETTLED * scale && !roomier {
                break;
            }
            let Some(next_poses) = self.close(&mut next) else {
                trust *= 0.4;
                continue;
            };
            let next_constraints = self.constraints(&next, &next_poses, trust).await;
            if shortfall(&next_constraints) > expected + OVERSHOOT * scale {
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
            (segments, poses, constraints, last_change) =
                (next, next_poses, next_constraints, change);
        }
        let moves = joined(segments.iter().map(Segment::step));
        self.world.is_clear(self.from, &moves).then_some(moves)
    }

    /// The pose before each segment, and the last.
    fn poses(&self, segments: &[Segment]) -> Vec<Pose> {
        self.world.counter.charge(4 + 3 * segments.len());
        let mut poses = vec![self.from];
        for (index, segment) in segments.iter().enumerate() {
            poses.push(segment.step().after(poses[index]));
        }
        poses
    }

    /// How the end's x, y and heading change with each segment's length.
    fn rates(&self, segments: &[Segment], poses: &[Pose], point: DVec2) -> Vec<DVec3> {
        self.world.counter.charge(4 + 2 * segments.len());
        let rate = |(segment, pose): (&Segment, &Pose)| {
            let velocity = pose.heading() + (point - pose.position()).perp() * segment.curvature;
            velocity.extend(segment.curvature) * segment.gear
        };
        segments.iter().zip(poses).map(rate).collect()
    }

    async fn constraints(
        &self,
        segments: &[Segment],
        poses: &[Pose],
        trust: f64,
    ) -> Vec<Constraint> {
        let world = self.world;
        let margins = if self.widening {
            World::PASSING_MARGINS
        } else {
            world.share
        };
        let range = margins * world.asked_margin + 2.0 * SLACK + trust;
        let mut constraints: Vec<Constraint> = Vec::new();
        for (index, segment) in segments.iter().enumerate() {
            let first = constraints.len();
            let mut note = |edge: &Edge, mut contact: Contact, before: usize| {
                let aim = world.target_gap(edge, world.share);
                let preferred = if self.widening {
                    world.preferred_gap(edge, contact.point) - aim
                } else {
                    0.0
                };
                contact.gap -= aim;
                let constraint = Constraint {
                    contact,
                    preferred,
                    before,
                };
                let own = &mut constraints[first..];
                let same = |other: &Constraint| {
                    other.before == before
                        && other.contact.point == contact.point
                        && other.contact.normal == contact.normal
                };
                let rival = match own.iter().position(same) {
                    None if own.len() < CONTACTS => return constraints.push(constraint),
                    None => own
                        .iter_mut()
                        .max_by(|a, b| a.contact.gap.total_cmp(&b.contact.gap)),
                    Some(twin) => own.get_mut(twin),
                };
                if let Some(rival) = rival.filter(|rival| contact.gap < rival.contact.gap) {
                    *rival = constraint;
                }
            };
            contacts::along_move(
                world,
                poses[index],
                segment.step(),
                range,
                |edge, contact| note(edge, contact, index),
            );
            if index + 1 < segments.len() {
                contacts::at_pose(world, poses[index + 1], range, |edge, contact| {
                    note(edge, contact, index + 1)
                });
                let contact = contacts::with_closed(world, poses[index + 1], range);
                constraints.extend(contact.map(|contact| Constraint {
                    contact,
                    preferred: 0.0,
                    before: index + 1,
                }));
            }
            world.counter.pause().await;
        }
        constraints
    }

    /// The best lengths within `trust` of these.
    async fn best_step(
        &self,
        segments: &[Segment],
        poses: &[Pose],
        constraints: &[Constraint],
        trust: f64,
    ) -> Option<Proposal> {
        // Each unknown counts from the end of its range that costs least; then come the shortfall and the unmet share.
        let count = segments.len();
        let range = |segment: &Segment| {
            let most = (segment.length + trust).min(segment.enough.max(segment.length));
            (
                (segment.length - trust).max(segment.least.min(segment.length)),
                most,
            )
        };
        let cheapest = |segment: &Segment| {
            if segment.weight < 0.0 {
                range(segment).1
            } else {
                range(segment).0
            }
        };
        let costs = segments.iter().map(|segment| segment.weight.abs());
        let mut programme =
            LinearProgramme::new(costs.chain([SHORTFALL, PREFERRED_GAPS]).collect());
        let mut row = vec![0.0; count + 2];
        row[count + 1] = -1.0;
        programme.require(&row, 1.0);
        row[count + 1] = 0.0;
        for (index, segment) in segments.iter().enumerate() {
            row[index] = -1.0;
            programme.require(&row, range(segment).1 - range(segment).0);
            row[index] = 0.0;
        }
        let end = self.to.position();
        let rates = self.rates(segments, poses, end);
        let mut require = |along: DVec3, before: usize, mut constant: f64, yields: [f64; 2]| {
            row.fill(0.0);
            for (index, segment) in segments[..before].iter().enumerate() {
                let rate = along.dot(rates[index]);
                row[index] = rate * segment.weight.signum();
                constant += rate * (cheapest(segment) - segment.length);
            }
            row[count..].copy_from_slice(&yields);
            programme.require(&row, constant);
        };
        for axis in DVec3::AXES {
            require(axis, count, 1e-8, [0.0; 2]);
            require(-axis, count, 1e-8, [0.0; 2]);
        }
        for Constraint {
            contact,
            preferred,
            before,
        } in constraints
        {
            let lever = (contact.point - end).perp_dot(contact.normal);
            require(
                contact.normal.extend(lever),
                *before,
                contact.gap - preferred,
                [1.0, *preferred],
            );
        }
        self.world
            .counter
            .charge((constraints.len() + count) * (count + 8) / 8);
        let solution = programme.solve(&self.world.counter).await?;
        let moved = segments.iter().zip(&solution).map(|(segment, amount)| {
            let length = cheapest(segment) + amount * segment.weight.signum();
            let length = if length < 1e-5 { 0.0 } else { length };
            Segment { length, ..*segment }
        });
        Some(Proposal {
            segments: moved.collect(),
            shortfall: solution[count],
            unmet: solution[count + 1],
        })
    }

    /// Brings the end exactly to its pose by Newton's method, changing long moves most.
    pub fn close(&self, segments: &mut [Segment]) -> Option<Vec<Pose>> {
        for _ in 0..8 {
            let poses = self.poses(segments);
            let end = poses[segments.len()];
            let miss =
                (self.to.position() - end.position()).extend(wrap_angle(self.to.yaw - end.yaw));
            if miss.length() < 1e-8 {
                return Some(poses);
            }
            let rates = self.rates(segments, &poses, end.position());
            let give = |segment: &Segment| segment.length.min(1.0);
            let mut normal = DMat3::from_diagonal(DVec3::splat(1e-10));
            for (segment, &rate) in segments.iter().zip(&rates) {
                normal +=
                    DMat3::from_cols(rate * rate.x, rate * rate.y, rate * rate.z) * give(segment);
            }
            let pull = normal.inverse() * miss;
            for (segment, rate) in segments.iter_mut().zip(rates) {
                let change = give(segment) * rate.dot(pull);
                if !(-self.world.radius..self.world.radius).contains(&change) {
                    return None;
                }
                segment.length = (segment.length + change).max(0.0);
            }
        }
        None
    }
}

fn shortfall(constraints: &[Constraint]) -> f64 {
    (constraints.iter()).fold(0.0, |most, constraint| most.max(-constraint.contact.gap))
}
