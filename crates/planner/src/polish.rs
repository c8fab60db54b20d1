//! Turns a path that the search found into one that a person can follow.

use super::cost::{self, APPROACH, LEAST_MOVE, NUDGE, SHORT, STUB, stubs};
use super::plan::{Move, append, end_of, joined, length_of};
use super::reversing::Reversing;
use super::tighten::{Segment, Span};
use super::world::World;
use tiltyard_geometry::Pose;

/// A longer path is tightened in stretches of this many moves, so that work grows only with length.
const STRETCH: usize = 36;
const PASSES: usize = 3;
/// What a metre of a move weighs while it is being squeezed out.
const SQUEEZE: f64 = 8.0;
const HARD_SQUEEZE: f64 = 30.0;
/// The most work that goes into getting rid of moves too short to drive.
const STUB_WORK: u64 = 1_500_000;
/// In turning radii.
const STATION_SPACING: f64 = 0.6;
/// A shortcut may begin at any of so many stations back, and beyond them at ever fewer.
const LOOK_BACK: usize = 24;

/// Cuts corners and pulls the path taut.
pub(super) async fn rough(world: &World, path: Vec<Move>) -> Vec<Move> {
    let mut polished = Vec::new();
    for (span, moves) in stretches(
        world,
        world.start,
        &shortcut(world, world.start, &path).await,
    ) {
        let mut candidate = Candidate::new(span, moves);
        candidate.attempt(candidate.segments()).await;
        polished.extend(candidate.moves);
    }
    joined(polished)
}

/// Tries other moves, fewer moves and a straight end, until none helps or the work reaches `deadline`.
pub(super) async fn fine(world: &World, path: Vec<Move>, deadline: u64) -> Vec<Move> {
    let mut polished = Vec::new();
    for (span, moves) in stretches(world, world.start, &path) {
        let mut candidate = Candidate::new(span, moves);
        for _ in 0..PASSES {
            let before = candidate.cost;
            candidate.vary(deadline).await;
            candidate.prune(deadline).await;
            if candidate.cost > before - 0.1 {
                break;
            }
        }
        candidate.ease().await;
        polished.extend(candidate.moves);
    }
    joined(polished)
}

/// Moves the path away from obstacles, as far as its moves allow at little cost.
pub(super) async fn widen(world: &World, path: Vec<Move>) -> Vec<Move> {
    let mut widened = Vec::new();
    for (mut span, moves) in stretches(world, world.start, &path) {
        span.widening = true;
        // No move may shrink to a stub for the sake of clearance.
        let mut segments = weighted(world, &moves);
        (segments.iter_mut()).for_each(|it| it.least = it.length.min(APPROACH));
        let wider = span.tighten(segments).await;
        let wider = wider.filter(|wider| !reverses_much_more(world, wider, &moves));
        widened.extend(wider.unwrap_or(moves));
    }
    joined(widened)
}

/// Gets rid of the moves that are too short to drive, where some other path nearby fits.
pub(super) async fn without_stubs(world: &World, start: Pose, path: Vec<Move>) -> Vec<Move> {
    let deadline = world.counter.spent() + STUB_WORK;
    let mut eased = Vec::new();
    for (mut span, mut moves) in stretches(world, start, &path) {
        span.widening = true;
        let mut index = 0;
        while index < moves.len() && world.counter.spent() < deadline {
            let mut best: Option<Vec<Move>> = None;
            let mut to_beat = world.cost_of(&moves) + STUB;
            let remedies =
                (stubs(&moves[index..=index]) > 0).then(|| remedies(&span, &moves, index));
            for segments in remedies.into_iter().flatten() {
                if let Some(other) = span.tighten(segments).await
                    && stubs(&other) < stubs(&moves)
                    && world.cost_of(&other) < to_beat
                {
                    to_beat = world.cost_of(&other) - 0.5;
                    best = Some(other);
                }
            }
            index = if best.is_some() { 0 } else { index + 1 };
            moves = best.unwrap_or(moves);
        }
        eased.extend(moves);
    }
    joined(eased)
}

/// Ways to squeeze out the move at `index` or to lengthen it, the most natural first.
fn remedies(span: &Span, moves: &[Move], index: usize) -> Vec<Vec<Segment>> {
    let mut plain = weighted(span.world, moves);
    for segment in plain.iter_mut().filter(|it| it.length >= LEAST_MOVE) {
        segment.least = segment.length.min(SHORT);
    }
    let (stub, changed) = (plain[index], |stub: Segment| {
        [&plain[..index], &[stub], &plain[index + 1..]].concat()
    });
    let squeezed = changed(Segment {
        weight: HARD_SQUEEZE,
        ..stub
    });
    let grown = changed(Segment {
        weight: -HARD_SQUEEZE,
        enough: SHORT,
        ..stub
    });
    let regrown = [&squeezed, &grown].map(|it| with_empty_moves(it, &span.world.curvatures()));
    let mut gentler = changed(Segment {
        curvature: stub.curvature * stub.length / SHORT,
        length: SHORT,
        least: SHORT,
        ..stub
    });
    let mut remedies = vec![squeezed, grown];
    if span.close(&mut gentler).is_some() {
        remedies.push(gentler);
    }
    remedies.extend(regrown.into_iter().filter(|it| it.len() <= 2 * STRETCH));
    remedies
}

fn reverses_much_more(world: &World, new: &[Move], old: &[Move]) -> bool {
    world.reversing.cost_of(new) > world.reversing.cost_of(old) + cost::GEAR_CHANGE
}

/// The moves for tightening, with more weight on a reverse that is priced.
fn weighted(world: &World, moves: &[Move]) -> Vec<Segment> {
    let mut segments = Vec::new();
    for run in moves.chunk_by(|a, b| a.gear() == b.gear()) {
        let weight = 1.0 + world.reversing.rate(run).min(SQUEEZE / 2.0);
        segments.extend(run.iter().map(|&step| Segment {
            weight,
            ..Segment::new(step)
        }));
    }
    segments
}

fn stretches<'a>(world: &'a World, start: Pose, path: &[Move]) -> Vec<(Span<'a>, Vec<Move>)> {
    let size = path.len().div_ceil(path.len().div_ceil(STRETCH).max(1));
    let mut to = start;
    let stretch = |moves: &[Move]| {
        let from = to;
        to = end_of(from, moves);
        let span = Span {
            world,
            from,
            to,
            widening: false,
        };
        (span, moves.to_vec())
    };
    path.chunks(size.max(1)).map(stretch).collect()
}

struct Candidate<'a> {
    span: Span<'a>,
    moves: Vec<Move>,
    cost: f64,
}

impl<'a> Candidate<'a> {
    fn new(span: Span<'a>, moves: Vec<Move>) -> Self {
        let cost = span.world.cost_of(&moves);
        Self { span, moves, cost }
    }

    /// Short moves weigh more, so that they tend to vanish.
    fn segments(&self) -> Vec<Segment> {
        let mut segments = weighted(self.span.world, &self.moves);
        (segments.iter_mut()).for_each(|it| it.weight += 0.03 / (SHORT + it.length));
        segments
    }

    fn offer(&mut self, moves: Vec<Move>) -> bool {
        let cost = self.span.world.cost_of(&moves);
        let better = cost < self.cost - 1e-3;
        if better {
            (self.moves, self.cost) = (moves, cost);
        }
        better
    }

    async fn attempt(&mut self, segments: Vec<Segment>) -> bool {
        let tightened = self.span.tighten(segments).await;
        tightened.is_some_and(|moves| self.offer(moves))
    }

    fn has_time(&self, deadline: u64) -> bool {
        self.span.world.counter.spent() < deadline
    }

    /// Lets new moves grow at every joint, and tries shortcuts again.
    async fn vary(&mut self, deadline: u64) {
        if !self.has_time(deadline) {
            return;
        }
        let world = self.span.world;
        let segments = with_empty_moves(&self.segments(), &world.curvatures());
        if segments.len() <= 2 * STRETCH
            && let Some(moves) = self.span.tighten(segments).await
            && length_of(&moves) < length_of(&self.moves) - 0.1
        {
            let mut varied = Self::new(self.span, moves);
            varied.prune(deadline).await;
            self.offer(varied.moves);
        }
        if self.offer(shortcut(world, self.span.from, &self.moves).await) {
            self.attempt(self.segments()).await;
        }
    }

    /// Tries to squeeze out each stretch in one gear, then each move.
    async fn prune(&mut self, deadline: u64) {
        for whole_runs in [true, false] {
            let mut first = 0;
            while first < self.moves.len() && self.has_time(deadline) {
                let gear = self.moves[first].gear();
                let run = self.moves[first..].iter().take_while(|m| m.gear() == gear);
                let count = if whole_runs { run.count() } else { 1 };
                let mut segments = self.segments();
                let squeezed = &mut segments[first..first + count];
                let length: f64 = squeezed.iter().map(|segment| segment.length).sum();
                squeezed
                    .iter_mut()
                    .for_each(|segment| segment.weight = SQUEEZE);
                let hopeful = length < self.span.world.radius * if whole_runs { 0.7 } else { 0.4 };
                let nudge = !whole_runs
                    && segments[first].curvature != 0.0
                    && length < NUDGE * self.span.world.radius;
                if nudge {
                    // Some new move will have to take over its work.
                    segments[first].weight = HARD_SQUEEZE;
                    segments = with_empty_moves(&segments, &self.span.world.curvatures());
                }
                if !(hopeful && segments.len() > 3 && self.attempt(segments).await) {
                    first += count;
                }
            }
        }
    }

    /// Tries a straight last approach, and lengthening the moves that are too short to drive by eye.
    async fn ease(&mut self) {
        let lengthen = |segment: &mut Segment, enough: f64| {
            if segment.length < enough {
                (segment.weight, segment.enough) = (-3.0, enough + 1e-3);
            }
        };
        let mut segments = self.segments();
        let Some(&last) = segments.last() else { return };
        if last.curvature != 0.0 || last.length < APPROACH {
            if last.curvature != 0.0 {
                segments.push(Segment {
                    curvature: 0.0,
                    length: 0.0,
                    ..last
                });
            }
            segments
                .last_mut()
                .into_iter()
                .for_each(|segment| lengthen(segment, APPROACH));
            self.attempt(segments).await;
        }
        // The approach may have left a stub of the turn before it, whose work it can take over.
        let mut segments = self.segments();
        if let [_, .., stub, _] = &mut segments[..]
            && stub.length < SHORT
        {
            stub.weight = HARD_SQUEEZE;
            self.attempt(segments).await;
        }
        let mut segments = self.segments();
        if segments.iter().any(|segment| segment.length < SHORT) {
            segments
                .iter_mut()
                .for_each(|segment| lengthen(segment, SHORT));
            self.attempt(segments).await;
        }
    }
}

/// With a move of no length for each of `curvatures` at every joint, for tightening to grow or not.
fn with_empty_moves(old: &[Segment], curvatures: &[f64]) -> Vec<Segment> {
    let mut segments = Vec::new();
    for joint in 0..=old.len() {
        let neighbours = &old[joint.saturating_sub(1)..old.len().min(joint + 1)];
        for (index, like) in neighbours.iter().enumerate() {
            if index == 1 && like.gear == neighbours[0].gear {
                continue;
            }
            for &curvature in curvatures {
                let taken =
                    |segment: &Segment| segment.curvature == curvature && segment.gear == like.gear;
                if !neighbours.iter().any(taken) {
                    segments.push(Segment {
                        curvature,
                        length: 0.0,
                        weight: 1.05,
                        ..*like
                    });
                }
            }
        }
        segments.extend(old.get(joint));
    }
    segments
}

/// The cheapest chain of the path's own pieces and clear Reeds-Shepp links between stations on it.
async fn shortcut(world: &World, start: Pose, path: &[Move]) -> Vec<Move> {
    struct Station {
        pose: Pose,
        /// The best way here: its cost, the station it comes from, and its moves since.
        cost: f64,
        from: usize,
        moves: Vec<Move>,
        reversing: Reversing,
    }
    impl Station {
        fn on_by(&self, from: usize, moves: &[Move], pose: Pose) -> Self {
            let (before, mut reversing) = (last_move(self), self.reversing);
            let cost = cost::of_stretch(before, moves, Move::default()) + reversing.drive(moves);
            Self {
                pose,
                cost: self.cost + cost,
                from,
                moves: joined(moves.iter().copied()),
                reversing,
            }
        }
    }
    fn last_move(station: &Station) -> Move {
        station.moves.last().copied().unwrap_or_default()
    }
    let spacing = STATION_SPACING * world.radius.max(0.5 * world.body.size().x);
    let mut pieces = Vec::new();
    for step in path {
        let count = (step.length.abs() / spacing).ceil();
        pieces.extend((0..count as u32).map(|_| Move::new(step.length / count, step.curvature)));
    }
    let mut stations = vec![Station {
        pose: start,
        cost: 0.0,
        from: 0,
        moves: vec![world.beyond(0)],
        reversing: world.reversing,
    }];
    for (index, &piece) in pieces.iter().enumerate() {
        let previous = &stations[index];
        let onward = pieces.get(index + 1).copied().unwrap_or(world.beyond(1));
        let mut here = previous.on_by(index, &[piece], piece.after(previous.pose));
        let far = (0..16)
            .rev()
            .filter_map(|doublings| index.checked_sub((2 * LOOK_BACK) << doublings));
        for from in far.chain(index.saturating_sub(LOOK_BACK)..index) {
            let station = &stations[from];
            let limit = here.cost + cost::between(last_move(&here), onward) - station.cost - 0.01;
            if limit <= station.pose.position().distance(here.pose.position()) {
                continue;
            }
            let links = world.links(
                (station.pose, last_move(station)),
                (here.pose, onward),
                station.reversing,
                limit,
            );
            let mut worthwhile = links.iter().filter(|(cost, _)| *cost < limit);
            if let Some((_, word)) = worthwhile.find(|(_, word)| world.is_clear(station.pose, word))
            {
                here = station.on_by(from, word, here.pose);
            }
            world.counter.pause().await;
        }
        stations.push(here);
    }
    let mut backwards = Vec::new();
    let mut index = pieces.len();
    while index > 0 {
        (stations[index].moves.iter().rev()).for_each(|&step| append(&mut backwards, step));
        index = stations[index].from;
    }
    backwards.reverse();
    // A link that is cheap where it ends may make the reverse after it too long.
    if reverses_much_more(world, &backwards, path) {
        return path.to_vec();
    }
    backwards
}
