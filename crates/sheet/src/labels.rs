//! Places labels and dimensions where they cover no other, and as little of the drawing as they can.

use crate::marks::{BADGE, Fill, Mark, Marks, Pen, TEXT, Text, pens};
use glam::DVec2;
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::{angle_of, direction};
use tiltyard_geometry::polygon::{crossing, edges};

/// Millimetres kept between two labels.
const SPACING: f64 = 0.5;
/// Millimetres from its subject beyond which a label is left out.
const FARTHEST: u32 = 48;

pub(crate) struct Labels {
    pub marks: Marks,
    area: Bounds,
    /// For each square millimetre, whether a line runs through it.
    inked: Vec<bool>,
    taken: Vec<Bounds>,
    /// These, and dimension lines, run through no label.
    leaders: Vec<(DVec2, DVec2)>,
}

fn cuts(line: (DVec2, DVec2), bounds: Bounds) -> bool {
    edges(&bounds.corners()).any(|side| crossing(line, side).is_some())
}

impl Labels {
    /// For labels within `area`, over what is `drawn` there.
    pub fn new(area: Bounds, drawn: &Marks) -> Self {
        let mut labels = Self {
            marks: Marks::default(),
            area,
            inked: vec![false; (area.size().ceil() + 1.0).element_product() as usize],
            taken: Vec::new(),
            leaders: Vec::new(),
        };
        for (_, mark) in &drawn.0 {
            if let Mark::Lines(lines, fill) = mark {
                for line in lines {
                    let count = line.len() - usize::from(*fill == Fill::Open);
                    edges(line)
                        .take(count)
                        .for_each(|(from, to)| labels.ink(from, to));
                }
            }
        }
        labels
    }

    fn cell(&self, point: DVec2) -> Option<usize> {
        let (place, columns) = (point - self.area.min, self.area.size().x.ceil() + 1.0);
        (self.area.contains(point)).then(|| (place.y.floor() * columns + place.x) as usize)
    }

    fn ink(&mut self, from: DVec2, to: DVec2) {
        if self.area.overlaps_box_of(from, to) {
            // Of a long line, only the stretch abreast of the area.
            let (way, length) = (to - from).normalize_and_length();
            let (middle, reach) = (
                (self.area.centre() - from).dot(way),
                self.area.size().length(),
            );
            let [first, last] = [middle - reach, middle + reach].map(|it| it.clamp(0.0, length));
            for along in first as u32..=last as u32 {
                if let Some(cell) = self.cell(from + way * f64::from(along)) {
                    self.inked[cell] = true;
                }
            }
        }
    }

    pub fn reserve(&mut self, bounds: Bounds) {
        self.taken.push(bounds);
    }

    /// The share of it that lines run through. `None` where no label may stand.
    fn clutter(&self, bounds: Bounds) -> Option<f64> {
        let wider = bounds.padded(SPACING);
        let is_free = wider.corners().iter().all(|&it| self.area.contains(it))
            && !self.taken.iter().any(|it| it.overlaps(wider))
            && !self.leaders.iter().any(|&it| cuts(it, bounds));
        let [columns, rows] = bounds.size().ceil().to_array().map(|it| it as u32);
        let points = (0..columns).flat_map(|x| (0..rows).map(move |y| [x, y].map(f64::from)));
        let cells = points.filter_map(|it| self.cell(bounds.min + DVec2::from(it)));
        is_free.then(|| {
            cells.filter(|&it| self.inked[it]).count() as f64 / f64::from(columns * rows).max(1.0)
        })
    }

    /// The best place for a box of this size near `subject`, and the end of a leader to it.
    fn place_near(&self, subject: DVec2, size: DVec2) -> Option<(Bounds, DVec2)> {
        let mut best: Option<(f64, Bounds, DVec2)> = None;
        for distance in (3..FARTHEST).step_by(2).map(f64::from) {
            for way in (0..24).map(|it| direction(TAU * f64::from(it) / 24.0)) {
                let end = subject + way * distance;
                let centre = end + way * (size / 2.0 / way.abs()).min_element();
                let bounds = Bounds::new(centre - size / 2.0, centre + size / 2.0);
                let Some(clutter) = self.clutter(bounds) else {
                    continue;
                };
                let leader = (subject, end);
                if self
                    .taken
                    .iter()
                    .any(|&it| !it.contains(subject) && cuts(leader, it))
                {
                    continue;
                }
                let crossed = self
                    .leaders
                    .iter()
                    .filter(|&&it| crossing(it, leader).is_some());
                // A slanting leader is not taken for a line of the plan.
                let squareness = way.abs().max_element();
                let cost =
                    distance + 70.0 * clutter + 15.0 * crossed.count() as f64 + 4.0 * squareness;
                if best.is_none_or(|it| cost < it.0) {
                    best = Some((cost, bounds, end));
                }
            }
        }
        best.map(|(_, bounds, end)| (bounds, end))
    }

    /// Claims a place near `subject`, draws a leader to it, and gives its centre.
    fn lead(&mut self, pen: &'static Pen, subject: DVec2, gap: f64, size: DVec2) -> Option<DVec2> {
        let (bounds, end) = self.place_near(subject, size)?;
        self.marks.line(pen, &[subject.move_towards(end, gap), end]);
        self.leaders.push((subject, end));
        self.reserve(bounds);
        Some(bounds.centre())
    }

    /// Text on a leader that starts `gap` from its subject.
    pub fn callout(&mut self, pen: &'static Pen, subject: DVec2, gap: f64, text: Text) {
        if let Some(centre) = self.lead(pen, subject, gap, text.bounds().size()) {
            self.marks.text(pen, text.centred_on(centre));
        }
    }

    pub fn badge(&mut self, subject: DVec2, words: &str) {
        if let Some(centre) = self.lead(&pens::LABEL, subject, 0.0, DVec2::splat(2.0 * BADGE)) {
            // The leader ends on the box round the badge, short of its ring.
            self.marks.line(
                &pens::LABEL,
                &[self.leaders[self.leaders.len() - 1].1, centre],
            );
            self.marks.badge(&pens::LABEL, centre, words);
        }
    }

    /// A line `offset` from the two `ends`, with ticks. Its figure is placed by `figure`.
    pub fn dimension_line(&mut self, ends: [DVec2; 2], offset: DVec2) {
        let [from, to] = ends.map(|it| it + offset);
        let tick = (to - from).normalize_or(DVec2::X).rotate(DVec2::splat(0.6));
        let out = offset.normalize_or_zero();
        let mut lines = vec![
            vec![from, to],
            vec![from - tick, from + tick],
            vec![to - tick, to + tick],
        ];
        if offset != DVec2::ZERO {
            lines.extend(ends.map(|it| vec![it + out * 0.6, it + offset + out]));
        }
        self.ink(from, to);
        self.marks.shapes(&pens::DIMENSION, Fill::Open, lines);
    }

    /// A figure along the line between two points, or else on a leader.
    pub fn figure(&mut self, [from, to]: [DVec2; 2], words: &str, size: f64) {
        // It reads from the foot of the sheet, or from its right.
        let angle = (angle_of(to - from) + FRAC_PI_2 - 0.01).rem_euclid(PI) - FRAC_PI_2 + 0.01;
        let level = Text::new(words, from, size);
        let text = Text {
            angle,
            ..level.clone()
        };
        let (along, slack) = (direction(angle), (from.distance(to) - text.width()) / 2.0);
        let mut places = Vec::new();
        for (side, cost) in [(1.0, 0.0), (-1.0, 0.08)] {
            for share in [0.0, -0.3, 0.3, -0.6, 0.6, -0.9, 0.9_f64] {
                let offset = along * share * slack + along.perp() * side * (0.55 * size + 0.35);
                let text = text.clone().centred_on(from.midpoint(to) + offset);
                let clutter = self.clutter(text.bounds()).filter(|_| slack > -0.8);
                places.extend(clutter.map(|it| (it + cost + 0.15 * share.abs(), text)));
            }
        }
        match places.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, text)) => {
                self.reserve(text.bounds());
                self.marks.text(&pens::DIMENSION, text);
            }
            None => self.callout(&pens::DIMENSION, from.midpoint(to), 0.0, level),
        }
    }

    pub fn dimension(&mut self, ends: [DVec2; 2], offset: DVec2, words: &str) {
        self.dimension_line(ends, offset);
        let [from, to] = ends.map(|it| it + offset);
        self.figure([from, to], words, TEXT);
        self.leaders.push((from, to));
    }

    /// Dimensions one of two like sides, on the outside: the one with less in its way.
    /// It is left out if its lines would have to cross one of the `barriers`.
    pub fn dimension_either(
        &mut self,
        sides: [[DVec2; 2]; 2],
        words: &str,
        barriers: &[(DVec2, DVec2)],
    ) {
        let out = (sides[0][0] - sides[1][0]).normalize_or_zero();
        let mut places = Vec::new();
        for (side, out) in [(sides[0], out), (sides[1], -out)] {
            for distance in [3.5, 6.0, 9.0, 12.0] {
                let [from, to] = side.map(|it| it + out * distance);
                let figure = Bounds::around(&[from.midpoint(to)]).padded(3.0);
                let lines = [(side[0], from), (from, to), (to, side[1])];
                let crosses = |&barrier| lines.iter().any(|&it| crossing(it, barrier).is_some());
                let is_clear = !barriers.iter().any(crosses)
                    && self.area.contains(from)
                    && self.area.contains(to)
                    && !self.taken.iter().any(|&it| cuts((from, to), it));
                let clutter = self.clutter(figure).filter(|_| is_clear);
                places.extend(clutter.map(|it| (it + distance / 60.0, side, out * distance)));
            }
        }
        if let Some((_, side, offset)) = places.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.dimension(side, offset, words);
        }
    }
}
