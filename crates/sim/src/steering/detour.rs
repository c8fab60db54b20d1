//! Leads a road round the obstacles that bar it.
//!
//! Avoidance alone would pull against the road, and the vehicle would crawl. A detour is part of the
//! course instead, so its bends have speed limits and a tick pays nothing for it.

use super::Limits;
use super::behaviours::CLEARANCE;
use super::course::{free_band, planned_acceleration, station_count};
use glam::{DVec2, Vec2};
use std::f64::consts::TAU;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::polygon::{contains, convex_hull, nearest_on_segment};
use tiltyard_geometry::road::Road;

/// Of the polygon that stands for a disc.
const SIDES: u32 = 48;
/// Metres, with the clearance. Avoidance slows a vehicle too much at a larger obstacle.
const SMALL: f64 = 1.5;
/// So many discs may be wrapped for one road. What is then left is left to avoidance.
const MOST_WRAPS: usize = 4000;

/// An obstacle with its clearance.
#[derive(Clone, Copy)]
struct Disc {
    centre: DVec2,
    radius: f64,
    /// Discs that overlap are passed as one.
    group: usize,
}

impl Disc {
    fn gap(&self, point: DVec2) -> f64 {
        self.centre.distance(point) - self.radius
    }
}

/// A way that replaces the line between two of its points.
struct Bypass {
    ends: [usize; 2],
    way: Road,
    /// Points on either side over which a corner is rounded.
    rounding: usize,
}

struct Planner {
    discs: Vec<Disc>,
    /// The centre line, as evenly spaced points.
    line: Vec<DVec2>,
    step: f64,
    band: f64,
    /// Of the tightest bend that is taken at top speed.
    turning_radius: f64,
    world: Bounds,
    wraps: usize,
}

/// The line to follow in place of `road`, if obstacles bar that. The world reaches to `size`.
pub fn detour(
    road: &Road,
    radius: f64,
    obstacles: &[(Vec2, f32)],
    size: DVec2,
    limits: Limits,
) -> Option<Road> {
    if obstacles.is_empty() {
        return None;
    }
    let count = station_count(road.length(), radius);
    let step = road.length() / count as f64;
    let mut planner = Planner {
        discs: grouped(obstacles),
        line: (0..=count).map(|it| road.at(it as f64 * step).0).collect(),
        step,
        band: free_band(radius),
        turning_radius: f64::from(limits.top_speed * limits.top_speed)
            / planned_acceleration(radius, limits),
        world: Bounds::new(DVec2::ZERO, size).union(Bounds::around(road.points())),
        wraps: 0,
    };
    planner.next_barred(0).filter(|_| step > 0.0)?;
    if road.closed() {
        planner.open_where_clearest();
    } else {
        planner.trim_ends();
    }
    planner.bypass_all();
    let mut line = planner.line;
    if road.closed() {
        // Progress is counted from the same place as on the road.
        line.pop();
        let from_start = |&index: &usize| line[index].distance(road.points()[0]);
        let first = (0..line.len()).min_by(|a, b| from_start(a).total_cmp(&from_start(b)))?;
        line.rotate_left(first);
    }
    (line.len() > 1).then(|| Road::straight(&line, road.closed()))
}

fn grouped(obstacles: &[(Vec2, f32)]) -> Vec<Disc> {
    let mut discs: Vec<Disc> = Vec::new();
    for (group, &(centre, radius)) in obstacles.iter().enumerate() {
        let (centre, radius) = (centre.as_dvec2(), f64::from(radius + CLEARANCE));
        let mut is_joined = vec![false; group];
        for disc in &discs {
            is_joined[disc.group] |= disc.gap(centre) < radius;
        }
        for disc in discs.iter_mut().filter(|it| is_joined[it.group]) {
            disc.group = group;
        }
        discs.push(Disc {
            centre,
            radius,
            group,
        });
    }
    discs
}

impl Planner {
    /// A vehicle gets past a small obstacle that stands alone without leaving the free band.
    fn barrier_at(&self, point: DVec2) -> Option<Disc> {
        let is_alone = |disc: &Disc| {
            self.discs
                .iter()
                .filter(|it| it.group == disc.group)
                .count()
                == 1
        };
        let bars = |disc: &&Disc| {
            disc.centre.distance_squared(point) < disc.radius * disc.radius
                && (disc.radius >= self.band.min(SMALL) || !is_alone(disc))
        };
        self.discs.iter().find(bars).copied()
    }

    fn next_barred(&self, mut index: usize) -> Option<(usize, Disc)> {
        loop {
            let point = *self.line.get(index)?;
            if let Some(disc) = self.barrier_at(point) {
                return Some((index, disc));
            }
            // No point that is nearer than the nearest disc can be barred.
            index = index.saturating_add(((self.room_at(point) / self.step) as usize).max(1));
        }
    }

    fn room_at(&self, point: DVec2) -> f64 {
        let gaps = self.discs.iter().map(|disc| disc.gap(point));
        gaps.fold(f64::INFINITY, f64::min)
    }

    /// Moves a closed line's seam out of the way.
    fn open_where_clearest(&mut self) {
        self.line.pop();
        let tried = (0..self.line.len()).step_by(self.line.len() / 128 + 1);
        let rooms = tried.map(|it| (it, self.room_at(self.line[it])));
        let clearest = rooms.max_by(|a, b| a.1.total_cmp(&b.1));
        self.line.rotate_left(clearest.map_or(0, |it| it.0));
        self.line.push(self.line[0]);
    }

    /// A road that begins or ends under an obstacle does so a feeler's length from it.
    fn trim_ends(&mut self) {
        for _ in 0..2 {
            if self
                .line
                .last()
                .is_some_and(|&it| self.barrier_at(it).is_some())
            {
                let last_clear = self.line.iter().rposition(|&it| self.room_at(it) > 1.0);
                self.line.truncate(last_clear.map_or(0, |it| it + 1));
            }
            self.line.reverse();
        }
    }

    fn bypass_all(&mut self) {
        let mut from = 0;
        while let Some((index, disc)) = self.next_barred(from).filter(|_| self.wraps < MOST_WRAPS) {
            // Near an end of the road there may be room only for a close pass.
            let best = [self.band, 0.0].into_iter().find_map(|margin| {
                let ways = [true, false].map(|by_left| self.bypass(index, disc, margin, by_left));
                (ways.into_iter().flatten()).min_by(|a, b| self.cost(a).total_cmp(&self.cost(b)))
            });
            from = match best {
                Some(bypass) => self.splice(&bypass),
                None => (index..self.line.len())
                    .find(|&it| self.barrier_at(self.line[it]).is_none())
                    .unwrap_or(self.line.len()),
            };
        }
    }

    /// The metres that it adds. Any way within the world is better than one that leaves it.
    fn cost(&self, Bypass { ends, way, .. }: &Bypass) -> f64 {
        let leaves = way.points().iter().any(|&it| !self.world.contains(it));
        let penalty = f64::from(leaves) * 2.0 * self.world.size().element_sum();
        way.length() - (ends[1] - ends[0]) as f64 * self.step + penalty
    }

    /// A taut string round the group of `disc`, which bars the line at `index`, and round any
    /// others that this runs into.
    fn bypass(&mut self, index: usize, disc: Disc, margin: f64, by_left: bool) -> Option<Bypass> {
        // The swerve begins early enough for top speed, within reason.
        let aside = disc.radius + margin;
        let lead = (2.0 * aside * self.turning_radius)
            .sqrt()
            .min(3.0 * aside + 4.0);
        // Rounding the way takes about this much from its margin.
        let margin = margin + if margin > 0.0 { lead / 8.0 } else { 0.0 };
        let lead = (lead / self.step) as usize;
        let (mut groups, mut hull) = (vec![disc.group], Vec::new());
        while self.wraps < MOST_WRAPS {
            for disc in self
                .discs
                .iter()
                .filter(|it| Some(&it.group) == groups.last())
            {
                let spoke = |side| direction(TAU * f64::from(side) / f64::from(SIDES));
                // A little out, so that no side cuts the disc.
                let radius = 1.01 * disc.radius + margin;
                hull.extend((0..SIDES).map(|side| disc.centre + spoke(side) * radius));
                self.wraps += 1;
            }
            hull = convex_hull(hull);
            let extent = Bounds::around(&hull);
            let is_outside =
                |&it: &usize| !extent.contains(self.line[it]) || !contains(&hull, self.line[it]);
            let before = (0..index).rfind(is_outside)?;
            let after = (index..self.line.len()).find(is_outside)?;
            let is_open = |&it: &usize| is_outside(&it) && self.barrier_at(self.line[it]).is_none();
            // As much of the line is left beyond each end, for its corner to be rounded in.
            let lead = lead.min(before.min(self.line.len() - after) / 2);
            let ends = [
                (0..before)
                    .rev()
                    .take(lead)
                    .take_while(is_open)
                    .last()
                    .unwrap_or(before),
                (after + 1..self.line.len())
                    .take(lead)
                    .take_while(is_open)
                    .last()
                    .unwrap_or(after),
            ];
            let way = taut_way(&hull, ends.map(|it| self.line[it]), by_left)?;
            let extent = Bounds::around(&way);
            let is_hit = |disc: &&Disc| {
                let gap =
                    |ends: &[DVec2]| disc.gap(nearest_on_segment(disc.centre, ends[0], ends[1]));
                extent.padded(disc.radius).contains(disc.centre)
                    && !groups.contains(&disc.group)
                    && way.windows(2).any(|ends| gap(ends) < 0.0)
            };
            match self.discs.iter().find(is_hit) {
                Some(other) => groups.push(other.group),
                None => {
                    return Some(Bypass {
                        ends,
                        way: Road::straight(&way, false),
                        rounding: lead / 2,
                    });
                }
            }
        }
        None
    }

    /// Puts it into the line, and gives the index at which it rejoins.
    fn splice(&mut self, bypass: &Bypass) -> usize {
        let ([first, last], way) = (bypass.ends, &bypass.way);
        let count = (way.length() / self.step).ceil().max(1.0);
        let points = (0..count as u32).map(|it| way.at(way.length() * f64::from(it) / count).0);
        self.line.splice(first..last, points);
        let rejoins = first + count as usize;
        // A moving average rounds the corners. Its window closes toward the ends, which stay put.
        let (reach, end) = (bypass.rounding, self.line.len() - 1);
        let stretch =
            &mut self.line[first.saturating_sub(2 * reach)..=end.min(rejoins + 2 * reach)];
        let mut sums = vec![DVec2::ZERO];
        for &point in &*stretch {
            sums.push(sums[sums.len() - 1] + point);
        }
        let last = stretch.len() - 1;
        for (index, point) in stretch.iter_mut().enumerate() {
            let half = reach.min(index).min(last - index);
            *point = (sums[index + half + 1] - sums[index - half]) / (2 * half + 1) as f64;
        }
        rejoins
    }
}

/// The shortest way between two points outside an anticlockwise `hull`, by its left or its right.
fn taut_way(hull: &[DVec2], [from, to]: [DVec2; 2], by_left: bool) -> Option<Vec<DVec2>> {
    let side = if by_left { 1.0 } else { -1.0 };
    let outermost = |eye: DVec2, side: f64| {
        (0..hull.len()).reduce(|best, it| {
            let is_further = (hull[best] - eye).perp_dot(hull[it] - eye) * side > 0.0;
            if is_further { it } else { best }
        })
    };
    let (mut corner, last) = (outermost(from, side)?, outermost(to, -side)?);
    // Where the hull lies wholly to the other side, the way is straight.
    if (hull[corner] - from).perp_dot(to - from) * side >= 0.0 {
        return Some(vec![from, to]);
    }
    let mut way = vec![from, hull[corner]];
    while corner != last {
        corner = (corner + if by_left { hull.len() - 1 } else { 1 }) % hull.len();
        way.push(hull[corner]);
    }
    way.push(to);
    Some(way)
}
