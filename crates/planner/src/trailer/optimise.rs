//! Closes a path's gaps, pushes it clear of the obstacles and shortens it, by multiple shooting with
//! the Levenberg-Marquardt method. Costs are in metres of driving.

use super::end::End;
use super::least_squares::{self, BLOCK, Row};
use super::path::{ANGLE, CURVATURE, LENGTH, Link, Path, X, Y, YAW};
use super::rig::{Rig, SLACK, State, Wheel};
use glam::DVec2;

/// What a driver likes to have in hand: metres beyond the margin, and shares of the lock (forward
/// and in reverse) and of the hitch's limit.
const ROOM: f64 = 0.4;
const EASY_LOCK: [f64; 2] = [0.85, 0.7];
const EASY_ANGLE: f64 = 0.7;
/// What each metre costs with none of that room, lock or hitch angle left.
const CRAMPED: f64 = 1.2;
const FULL_LOCK: f64 = 0.8;
const FOLDED: f64 = 1.5;
/// The cost of turning the wheel from straight to full lock.
const STEERING: f64 = 0.2;
/// The weight of what must hold, and the shares of the limits that are aimed at.
const FIRM: f64 = 3000.0;
const MOST_LOCK: f64 = 0.97;
const MOST_ANGLE: f64 = 0.98;
const MOST_RATE: f64 = 0.92;
pub(super) const SHORTEST: f64 = 0.4;
/// The weights of the gaps while they are drawn together, and of closed ones.
const LOOSE: [f64; 3] = [4.0, 40.0, 1000.0];
const CLOSED: f64 = 1e7;
/// The weight of the way from the last state to the goal, and the metres that it may be.
const END: f64 = 1e4;
pub(super) const AT_END: f64 = 0.004;
/// The least and the most metres between two poses whose contacts are looked at.
const SPACING: (f64, f64) = (0.15, 1.2);
/// A step that gains less than this is the last.
const SETTLED: f64 = 0.04;
const NUDGE: f64 = 1e-7;

/// A pose whose contacts are looked at.
struct Sample {
    piece: usize,
    share: f64,
    /// The metres of path that it stands for.
    metres: f64,
}

pub(super) struct Optimiser<'a> {
    pub rig: &'a Rig<'a>,
    pub end: &'a End,
}

impl Optimiser<'_> {
    /// Draws wide gaps together gradually, so that the path gives way where it has room.
    pub async fn gather(&self, path: &mut Path) {
        for weight in LOOSE {
            self.descend(path, weight, FIRM * weight / LOOSE[2], 4)
                .await;
        }
    }

    /// A path like this one that can be driven, and its cost, if that is under `limit`.
    pub async fn settle(&self, mut path: Path, limit: f64) -> Option<(Path, f64)> {
        self.close(&mut path, 6)?;
        let mut cost = self.descend(&mut path, CLOSED, FIRM, 8).await;
        for firmness in [FIRM, 10.0 * FIRM, 100.0 * FIRM, 0.0] {
            if cost >= limit {
                break;
            }
            if self.is_drivable(&mut path).await {
                return Some((path, cost));
            }
            if firmness > 0.0 {
                cost = self.descend(&mut path, CLOSED, firmness, 5).await;
            }
        }
        None
    }

    /// Closes the gaps to rounding, and checks every limit exactly.
    pub async fn is_drivable(&self, path: &mut Path) -> bool {
        let rig = self.rig;
        if self.close(path, 2).is_none() || self.newton(path, 0.0, 1e-12, 4) > 1e-9 {
            return false;
        }
        let is_sound = |index: usize| {
            let (link, piece) = (path.link(index), path.0[index]);
            let is_slow = |wheel: Wheel| match piece.arcs {
                1 => !link.is_before_turn() || link.bend().abs() < 0.01 * wheel.rate,
                _ => link.bend().abs() <= wheel.rate * piece.length(),
            };
            rig.wheel.is_none_or(is_slow)
                && piece.length() > 0.5 * SHORTEST
                && piece.step.curvature.abs() <= rig.sharpest
        };
        let (moves, towing) = path.driven(rig);
        (0..path.count()).all(is_sound)
            && self
                .end_rows(path, 1.0, 0.0)
                .iter()
                .all(|row| row.cost() <= AT_END * AT_END)
            && self.end.is_kept_to(rig.world, &moves)
            && rig.is_clear(&moves, &towing).await
    }

    /// Closes the gaps with the least change, heedless of all else.
    fn close(&self, path: &mut Path, steps: usize) -> Option<()> {
        (self.newton(path, END, 1e-4, steps) < 1e-3).then_some(())
    }

    /// Returns the widest gap that is left.
    fn newton(&self, path: &mut Path, end_weight: f64, enough: f64, steps: usize) -> f64 {
        let widest = |path: &Path| {
            let gaps = (0..path.count()).flat_map(|index| self.gap(&path.link(index)));
            gaps.map(f64::abs)
                .max_by(f64::total_cmp)
                .unwrap_or_default()
        };
        let mut gap = widest(path);
        for _ in 0..steps {
            if gap < enough {
                break;
            }
            let mut rows = self.gap_rows(path, 100.0 * CLOSED);
            rows.extend(self.end_rows(path, end_weight, 0.0));
            *path = self.stepped(path, &rows, 0.0, 1.0);
            gap = widest(path);
        }
        gap
    }

    /// Takes up to `steps` steps downhill, and returns the cost.
    async fn descend(&self, path: &mut Path, gap_weight: f64, firmness: f64, steps: usize) -> f64 {
        let samples = self.samples(path).await;
        let priced = async |path: &Path| {
            let mut rows = self.gap_rows(path, gap_weight);
            rows.extend(self.end_rows(path, END.min(10.0 * gap_weight), 1.0));
            self.limit_rows(path, firmness, &mut rows);
            for sample in &samples {
                self.sample_rows(path, sample, firmness, &mut rows);
                self.rig.world.counter.pause().await;
            }
            (
                path.length() + rows.iter().map(Row::cost).sum::<f64>(),
                rows,
            )
        };
        let (mut cost, mut rows) = priced(path).await;
        let mut damping = 0.5;
        for _ in 0..steps {
            let mut trial = self.stepped(path, &rows, 1.0, damping / path.count() as f64);
            let is_closed = gap_weight < CLOSED || self.close(&mut trial, 3).is_some();
            self.rig.world.counter.pause().await;
            let outcome = if is_closed {
                Some(priced(&trial).await)
            } else {
                None
            };
            let Some((lower, next)) = outcome.filter(|it| it.0 < cost) else {
                damping *= 8.0;
                continue;
            };
            let gain = cost - lower;
            (*path, cost, rows, damping) = (trial, lower, next, damping / 2.0);
            if gain < SETTLED {
                break;
            }
        }
        cost
    }

    fn stepped(&self, path: &Path, rows: &[Row], length_price: f64, damping: f64) -> Path {
        const HELD: f64 = 1e30;
        let square = self.rig.size * self.rig.size;
        let (mut prices, mut dampings) = (Vec::new(), Vec::new());
        for (index, piece) in path.0.iter().enumerate() {
            let mut scales =
                [1.0, 1.0, square, square, 1.0, square * square].map(|it| it * damping);
            if index == 0 {
                scales[..LENGTH].fill(HELD);
            }
            if piece.is_held {
                scales[CURVATURE] = HELD;
            }
            dampings.extend(scales);
            prices.extend([0.0, 0.0, 0.0, 0.0, length_price * piece.gear, 0.0]);
        }
        let step = least_squares::solve(rows, &prices, &dampings, &self.rig.world.counter);
        let mut path = path.clone();
        for (index, change) in step.iter().enumerate().filter(|it| dampings[it.0] < HELD) {
            *path.0[index / BLOCK].unknown(index % BLOCK) += change;
        }
        path
    }

    fn gap(&self, link: &Link) -> [f64; 4] {
        self.rig
            .apart(link.at(self.rig, 1.0), link.0[1 - link.anchor()].from)
    }

    /// The state at `share` of a link, and how it moves with each unknown, as `apart` counts.
    fn slopes(
        &self,
        link: &Link,
        share: f64,
        state: State,
    ) -> impl Iterator<Item = (usize, [f64; 4])> {
        let (first, size) = (link.anchor() * BLOCK, self.rig.size);
        let arm = (state.pose.position() - link.0[link.anchor()].from.pose.position()).perp();
        let carried = [
            (first + X, [1.0, 0.0, 0.0, 0.0]),
            (first + Y, [0.0, 1.0, 0.0, 0.0]),
            (first + YAW, [arm.x, arm.y, size, 0.0]),
        ];
        carried
            .into_iter()
            .chain(link.shaping().map(move |unknown| {
                let moved = link.nudged(unknown, NUDGE).at(self.rig, share);
                (unknown, self.rig.apart(moved, state).map(|it| it / NUDGE))
            }))
    }

    fn gap_rows(&self, path: &Path, weight: f64) -> Vec<Row> {
        let (mut rows, size) = (Vec::new(), self.rig.size);
        for index in 0..path.count() {
            let link = path.link(index);
            let (end, other) = (link.at(self.rig, 1.0), 1 - link.anchor());
            let gaps = self.rig.apart(end, link.0[other].from);
            let mut own = [(X, 1.0), (Y, 1.0), (YAW, size), (ANGLE, size)].map(|(at, slope)| {
                Row::zero(index, gaps[at], &[(other * BLOCK + at, -slope)], weight)
            });
            for (unknown, slopes) in self.slopes(&link, 1.0, end) {
                for (row, slope) in own.iter_mut().zip(slopes) {
                    row.slopes[unknown] += slope;
                }
            }
            rows.extend(own);
            if link.is_before_turn() {
                let (jump, scale) = (link.bend(), size * size);
                let slopes = [(CURVATURE, -scale), (BLOCK + CURVATURE, scale)];
                rows.push(Row::zero(index, jump * scale, &slopes, weight));
            }
        }
        rows
    }

    /// What the end demands has this `weight`. What it only wishes counts `wishes` times.
    fn end_rows(&self, path: &Path, weight: f64, wishes: f64) -> Vec<Row> {
        let (last, gear) = (path.count(), path.0[path.count() - 1].gear);
        let demands = self.end.demands(self.rig, path.0[last].from, gear);
        let mut rows = Vec::from_iter(demands.iter().map(|it| Row {
            is_bound: it.is_bound,
            ..Row::zero(
                last,
                it.value,
                &[],
                it.weight.map_or(weight, |own| own * wishes),
            )
        }));
        for unknown in [X, Y, YAW, ANGLE] {
            let mut moved = path.0[last];
            *moved.unknown(unknown) += NUDGE;
            for (row, demand) in rows
                .iter_mut()
                .zip(self.end.demands(self.rig, moved.from, gear))
            {
                row.slopes[unknown] = (demand.value - row.value) / NUDGE;
            }
        }
        rows
    }

    /// The lock, the hitch's limit, the least length, and the rate and the work of steering.
    fn limit_rows(&self, path: &Path, firmness: f64, rows: &mut Vec<Row>) {
        let (radius, limit) = (self.rig.world.radius, self.rig.trailer.max_angle);
        for index in 0..path.count() {
            let [piece, next] = path.link(index).0;
            let (lock, fold) = (piece.step.curvature * radius, next.from.angle / limit);
            let easy = EASY_LOCK[usize::from(piece.gear < 0.0)];
            let hard_lock = FULL_LOCK * piece.length().abs() / ((1.0 - easy) * (1.0 - easy));
            for side in [1.0, -1.0] {
                let slope = [(CURVATURE, -side * radius)];
                rows.push(Row::positive(index, easy - side * lock, &slope, hard_lock));
                rows.push(Row::positive(
                    index,
                    MOST_LOCK - side * lock,
                    &slope,
                    3.0 * firmness,
                ));
                if next.gear != 0.0 {
                    let slope = [(BLOCK + ANGLE, -side / limit)];
                    rows.push(Row::positive(
                        index,
                        MOST_ANGLE - side * fold,
                        &slope,
                        10.0 * firmness,
                    ));
                }
            }
            let spare = piece.length() - SHORTEST;
            rows.push(Row::positive(
                index,
                spare,
                &[(LENGTH, piece.gear)],
                0.1 * firmness,
            ));
            if let Some(wheel) = self.rig.wheel.filter(|_| piece.arcs > 1) {
                for side in [1.0, -1.0] {
                    let metres = side / (MOST_RATE * wheel.rate);
                    let spare = piece.length() - metres * path.link(index).bend();
                    let slopes = [
                        (LENGTH, piece.gear),
                        (CURVATURE, metres),
                        (BLOCK + CURVATURE, -metres),
                    ];
                    rows.push(Row::positive(index, spare, &slopes, firmness));
                }
            }
            if next.gear != -piece.gear {
                let change = next.step.curvature * radius - lock;
                let slopes = [
                    (CURVATURE, -radius),
                    (BLOCK + CURVATURE, radius * next.gear.abs()),
                ];
                rows.push(Row::zero(index, change, &slopes, STEERING));
            }
        }
    }

    /// Poses that lie closer together where the path is near an edge.
    async fn samples(&self, path: &Path) -> Vec<Sample> {
        let (rig, mut samples) = (self.rig, Vec::new());
        for piece in 0..path.count() {
            let link = path.link(piece);
            let (length, mut along) = (link.0[0].length().max(SPACING.0), 0.0);
            while along < length {
                let (share, mut metres) = (along / length, SPACING.1);
                rig.each_contact(
                    link.at(rig, share),
                    rig.margin() + ROOM + 0.2,
                    |_, edge, contact| {
                        metres = metres.min(2.0 * (contact.gap - rig.margin_of(edge)));
                    },
                );
                metres = metres.max(SPACING.0);
                samples.push(Sample {
                    piece,
                    share,
                    metres: metres.min(length - along),
                });
                along += metres;
                rig.world.counter.pause().await;
            }
            // No piece is anchored where forward changes to reverse.
            if link.0[0].gear > 0.0 && link.0[1].gear < 0.0 {
                samples.push(Sample {
                    piece,
                    share: 1.0,
                    metres: SPACING.1,
                });
            }
        }
        samples
    }

    fn sample_rows(&self, path: &Path, sample: &Sample, firmness: f64, rows: &mut Vec<Row>) {
        let (rig, link) = (self.rig, path.link(sample.piece));
        let state = link.at(rig, sample.share);
        let mut slopes = None;
        // A bound on something that changes at these rates with the state.
        let mut bound = |value: f64, rates: [f64; 4], weight: f64| {
            let slopes: &Vec<_> =
                slopes.get_or_insert_with(|| self.slopes(&link, sample.share, state).collect());
            let mut row = Row::positive(sample.piece, value, &[], weight);
            for (unknown, motion) in slopes {
                row.slopes[*unknown] = motion.iter().zip(rates).map(|(a, b)| a * b).sum();
            }
            rig.world.counter.charge(1);
            rows.push(row);
        };
        let limit = rig.trailer.max_angle;
        let spare = EASY_ANGLE - state.angle.abs() / limit;
        if spare < 0.1 {
            let rate = -state.angle.signum() / (limit * rig.size);
            let weight = FOLDED * sample.metres / ((1.0 - EASY_ANGLE) * (1.0 - EASY_ANGLE));
            bound(spare, [0.0, 0.0, 0.0, rate], weight);
        }
        let pivots = [state.pose.position(), rig.trailer.hitch_at(state.pose)];
        rig.each_contact(state, rig.margin() + ROOM + 0.2, |unit, edge, contact| {
            // An edge that only pokes into a side can lie metres behind a corner, which is no way out.
            if contact.gap < -0.5 * rig.parts[unit].body.size().min_element() {
                return;
            }
            let DVec2 { x, y } = contact.normal;
            let [turn, swing] =
                pivots.map(|it| (contact.point - it).perp_dot(contact.normal) / rig.size);
            let rates = [x, y, turn, if unit == 0 { 0.0 } else { -swing }];
            let margin = rig.margin_of(edge);
            bound(
                contact.gap - margin - ROOM,
                rates,
                CRAMPED * sample.metres / (ROOM * ROOM),
            );
            let aim = (margin + SLACK).min(edge.end_clearance);
            if contact.gap < aim + ROOM {
                bound(contact.gap - aim, rates, firmness);
            }
        });
    }
}
