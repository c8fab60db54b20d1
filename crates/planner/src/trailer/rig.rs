//! Places a vehicle and its trailer in the world, and measures how near they come to its edges.

use crate::contacts::{self, Contact};
use crate::edges::Edge;
use crate::plan::{Move, Towing};
use crate::problem::Problem;
use crate::world::{ROUNDING_MARGIN, World};
use glam::DVec2;
use tiltyard_geometry::math::wrap_angle;
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_vehicle::parts::Parts;
use tiltyard_vehicle::trailer::Trailer;

/// The optimiser aims this far outside the margin, since it only approaches its aim.
pub(super) const SLACK: f64 = 0.02;
/// How far a point's track may bow between two poses of a walk. The rounding margin covers it.
const BOW: f64 = 0.5 * ROUNDING_MARGIN;
/// How far around it a walk looks, beyond the margin.
const LOOK: f64 = 0.5;
/// A reverse is long after so many of the rig's size, and each further metre costs so much more.
const LONG_REVERSE: (f64, f64) = (8.0, 3.0);

/// The rear axle's pose and the hitch angle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    pub pose: Pose,
    pub angle: f64,
}

/// The steering, where it is turned only on the move.
#[derive(Clone, Copy)]
pub(super) struct Wheel {
    /// The most that the curvature changes in a metre.
    pub rate: f64,
    pub first_curvature: f64,
}

/// A vehicle with its trailer, in a world.
pub(super) struct Rig<'a> {
    pub world: &'a World,
    pub trailer: Trailer,
    pub wheel: Option<Wheel>,
    /// The vehicle's and the trailer's.
    pub parts: [Parts; 2],
    /// The curvature at full lock.
    pub sharpest: f64,
    /// The metres in which it turns a radian, roughly. Steps, cells and costs scale with it.
    pub size: f64,
    /// For each metre driven, the most that any point of it moves, and that its velocity changes.
    fastest: f64,
    swerve: f64,
}

impl<'a> Rig<'a> {
    pub fn new(world: &'a World, trailer: Trailer) -> Self {
        let (parts, sharpest) = ([world.parts, trailer.parts()], 1.0 / world.radius);
        let arm = |parts: Parts, pivot: f64| {
            let arms = parts
                .bounds()
                .corners()
                .map(|it| it.distance(DVec2::X * pivot));
            arms.into_iter().fold(0.0, f64::max)
        };
        let (own, towed) = (arm(parts[0], 0.0), arm(parts[1], trailer.wheelbase));
        let hitch = DVec2::new(1.0, trailer.hitch * sharpest).length();
        let swing = hitch / trailer.wheelbase;
        Self {
            world,
            trailer,
            wheel: None,
            parts,
            sharpest,
            size: world.radius.midpoint(trailer.wheelbase),
            fastest: (1.0 + own * sharpest).max(hitch + towed * swing),
            swerve: ((1.0 + own * sharpest) * sharpest)
                .max(hitch * sharpest + towed * swing * (sharpest + 2.0 * swing)),
        }
    }

    pub fn steered(self, problem: &Problem) -> Self {
        // The curvature changes least for a turn of the wheel when that is straight.
        let wheel = problem.rolling.map(|it| Wheel {
            rate: it.per_metre() / problem.vehicle.wheelbase,
            first_curvature: problem.vehicle.curvature(it.steer),
        });
        Self { wheel, ..self }
    }

    /// The curvature that a path which sets off in `gear` must begin with, if any.
    pub fn first_curvature(&self, gear: f64) -> Option<f64> {
        let wheel = self.wheel.filter(|_| gear != -self.world.ends.gears[0])?;
        Some(wheel.first_curvature)
    }

    /// What it costs more, in metres of driving, to have reversed so far in one go.
    pub fn reversing(&self, metres: f64) -> f64 {
        LONG_REVERSE.1 * (metres - LONG_REVERSE.0 * self.size).max(0.0)
    }

    /// How far one state is from another, with angles counted in metres.
    pub fn apart(&self, state: State, other: State) -> [f64; 4] {
        let offset = state.pose.position() - other.pose.position();
        let turns = [state.pose.yaw - other.pose.yaw, state.angle - other.angle];
        let [yaw, angle] = turns.map(|turn| wrap_angle(turn) * self.size);
        [offset.x, offset.y, yaw, angle]
    }

    /// What a change of gear costs, in metres of driving.
    pub fn gear_change(&self) -> f64 {
        2.5 * self.size
    }

    pub fn after(&self, from: State, step: Move) -> State {
        State {
            pose: step.after(from.pose),
            angle: (self.trailer).angle_after(from.angle, step.length, step.curvature),
        }
    }

    /// The vehicle's rear axle and the trailer's axle.
    pub fn axles(&self, state: State) -> [Pose; 2] {
        [state.pose, self.trailer.pose(state.pose, state.angle)]
    }

    /// The gap that a path must keep from an edge. One that is nearer than the margin at the start
    /// or the goal leaves a little room to swing.
    pub fn margin_of(&self, edge: &Edge) -> f64 {
        let at_ends = (edge.end_clearance - SLACK).max(0.5 * edge.end_clearance);
        self.margin().min(at_ends)
    }

    pub fn margin(&self) -> f64 {
        self.world.share * self.world.asked_margin + ROUNDING_MARGIN
    }

    /// Visits the contacts within `range` of either unit, each with the unit's index.
    pub fn each_contact(
        &self,
        state: State,
        range: f64,
        mut visit: impl FnMut(usize, &Edge, Contact),
    ) {
        for (unit, axle) in self.axles(state).into_iter().enumerate() {
            let visit = |edge: &Edge, contact| visit(unit, edge, contact);
            contacts::of_parts(self.world, &self.parts[unit], axle, range, visit);
        }
    }

    /// About how deep `parts` cut into the margin, however deep; `None` if by more than `most`.
    pub fn depth(&self, parts: &[Parts; 2], axles: [Pose; 2], most: f64) -> Option<f64> {
        let mut deepest = 0.0_f64;
        for (parts, axle) in parts.iter().zip(axles) {
            let area = parts.bounds().padded(self.margin());
            self.world.each_local_edge(axle, area, |edge, from, to| {
                for &part in parts.meeting(edge.height) {
                    deepest = deepest.max(self.margin_of(edge) - separation(part, from, to));
                }
            });
            if deepest > most {
                return None;
            }
        }
        Some(deepest)
    }

    /// Whether both units keep the margin all the way, and the hitch its limit.
    pub async fn is_clear(&self, moves: &[Move], towing: &Towing) -> bool {
        let folded = |angle: &f64| angle.abs() > self.trailer.max_angle + 1e-8;
        let keeps = |_, edge: &Edge, contact: Contact| {
            Some(self.margin_of(edge)).filter(|&margin| contact.gap >= margin)
        };
        !towing.angles.iter().any(folded)
            && self.walk(moves, towing, self.margin(), LOOK, keeps).await
    }

    /// Where a clear path comes nearest to an edge, to a third of a millimetre.
    pub async fn tightest(&self, moves: &[Move], towing: &Towing) -> Option<Contact> {
        let (mut nearest, mut range) = (None::<Contact>, self.margin() + LOOK);
        while nearest.is_none() && range < 1e13 {
            let note = |along, _: &Edge, contact: Contact| {
                let least = nearest.filter(|it| it.gap <= contact.gap);
                let least = nearest.insert(least.unwrap_or(Contact { along, ..contact }));
                Some((least.gap - BOW).max(0.0))
            };
            self.walk(moves, towing, range, range, note).await;
            range *= 8.0;
        }
        nearest
    }

    /// Shows `floor` the contacts along a path, after the metres driven. It gives the gap, up to
    /// `most`, that must not be passed unseen, or `None` to stop the walk, which then returns false.
    ///
    /// A gap g cannot shrink to f before a point has moved g − f. And on a straight track, a point
    /// that passes nearer than f is still √(g² − f²) from its nearest approach.
    async fn walk(
        &self,
        moves: &[Move],
        towing: &Towing,
        most: f64,
        look: f64,
        mut floor: impl FnMut(f64, &Edge, Contact) -> Option<f64>,
    ) -> bool {
        let straight = (8.0 * BOW / self.swerve).sqrt() * self.fastest;
        let (mut pose, mut driven) = (self.world.start, 0.0);
        for (index, &step) in moves.iter().chain([&Move::default()]).enumerate() {
            let mut along = 0.0;
            while along == 0.0 || along < step.length.abs() {
                let state = State {
                    pose: pose.advanced(along * step.gear(), step.curvature),
                    angle: towing.angle_in(index, step, along * step.gear()),
                };
                let mut free = Some(look);
                self.each_contact(state, most + look, |_, edge, contact| {
                    let room = floor(driven + along, edge, contact).map(|floor| {
                        let passing = (contact.gap * contact.gap - floor * floor).sqrt();
                        (contact.gap - floor).max(passing.min(straight))
                    });
                    free = free.zip(room).map(|(free, room)| free.min(room));
                });
                let Some(free) = free else { return false };
                along += free.max(BOW) / self.fastest;
                self.world.counter.pause().await;
            }
            (pose, driven) = (step.after(pose), driven + step.length.abs());
        }
        true
    }
}

/// The gap between a box and a segment along the best of their axes; negative if they overlap.
fn separation(part: Bounds, from: DVec2, to: DVec2) -> f64 {
    let sides = (from.min(to) - part.max).max(part.min - from.max(to));
    let across = (to - from).perp().normalize_or(DVec2::X);
    let beside = across.dot(part.centre() - from).abs() - across.abs().dot(0.5 * part.size());
    sides.max_element().max(beside)
}
