//! One view of the plan: the site, the path over it, and their labels.

use crate::envelope::{Envelope, thinned};
use crate::labels::Labels;
use crate::marks::{Fill, Marks, TEXT, Text, pens};
use crate::opening::opening;
use crate::spots::{Spot, tightest};
use crate::track::{Station, resampled, runs};
use crate::words::Term;
use crate::{Sheet, outline, site};
use glam::{DAffine2, DVec2};
use std::ops::RangeInclusive;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::polygon::edges;
use tiltyard_sim::lot::Solid;
use tiltyard_vehicle::parts::Height;

pub(crate) const BODY_FILL: Fill = Fill::Tint("#3d8fd6", 0.16);
/// Millimetres of paper between the arrows along a path.
const ARROW_SPACING: f64 = 30.0;
/// Millimetres along the view's frame that labels keep out of.
const INSET: f64 = 1.5;
/// Stops beyond so many get an outline and no number.
const MOST_NUMBERED: usize = 24;
/// The radius of the ring round a tight spot.
pub(crate) const RING: f64 = 1.7;

/// What is worked out of a stretch of the track, in metres.
pub(crate) struct Leg {
    /// Its stations.
    range: RangeInclusive<usize>,
    pub title: Option<Term>,
    pub body: Envelope,
    pub reverse: Envelope,
    mirrors: Envelope,
    pub clearance: Envelope,
    pub spots: Vec<Spot>,
    openings: Vec<[DVec2; 2]>,
}

impl Leg {
    pub fn new(
        sheet: &Sheet,
        solids: &[Solid],
        range: RangeInclusive<usize>,
        title: Option<Term>,
    ) -> Self {
        let (vehicle, stations) = (&sheet.vehicle, &sheet.track.stations[range.clone()]);
        let body = Envelope::of_body(vehicle, stations);
        let backward = runs(stations).filter(|it| it.1);
        let backward: Vec<_> = backward
            .map(|it| Envelope::of_body(vehicle, it.0))
            .collect();
        let mut openings: Vec<[DVec2; 2]> = Vec::new();
        for gate in sheet.lot.via.iter().chain(&sheet.lot.exit) {
            let is_new = |ends: &[DVec2; 2]| {
                let middle = |it: &[DVec2; 2]| it[0].midpoint(it[1]);
                openings
                    .iter()
                    .all(|it| middle(it).distance(middle(ends)) > 1.0)
            };
            openings.extend(opening(gate, solids).filter(is_new));
        }
        Self {
            reverse: Envelope::union(&backward.iter().collect::<Vec<_>>()),
            mirrors: Envelope::union(&[&body, &Envelope::of_mirrors(vehicle, stations)]),
            clearance: if sheet.clearance > 0.0 {
                body.grown(sheet.clearance)
            } else {
                Envelope::default()
            },
            spots: tightest(vehicle, stations, solids),
            body,
            openings,
            range,
            title,
        }
    }
}

pub(crate) struct View {
    pub area: Bounds,
    pub to_paper: DAffine2,
    pub marks: Marks,
}

impl View {
    /// No label goes on `reserved`.
    pub fn new(
        sheet: &Sheet,
        leg: &Leg,
        area: Bounds,
        to_paper: DAffine2,
        reserved: &[Bounds],
    ) -> Self {
        let mut view = Self {
            area,
            to_paper,
            marks: Marks::default(),
        };
        site::draw(&mut view.marks, &sheet.lot, to_paper);
        view.envelopes(sheet, leg);
        let target = view.placed(&sheet.lot.target.bay.corners());
        view.marks.shape(&pens::TARGET, Fill::Clear, &target);
        let stations = resampled(
            &sheet.track.stations[leg.range.clone()],
            &sheet.vehicle,
            f64::INFINITY,
        );
        view.wheel_tracks(sheet, &stations);
        view.arrows(&stations);
        let stops = stops(sheet, leg);
        for &(station, name) in &stops {
            let fill = match name {
                Stop::Named(Term::Parked) => Fill::Tint("#ffe873", 0.8),
                Stop::Named(_) => Fill::Tint("#ffffff", 0.7),
                Stop::Numbered(_) => Fill::Clear,
            };
            outline::draw(
                &mut view.marks,
                &pens::VEHICLE,
                fill,
                &sheet.vehicle,
                station,
                to_paper,
            );
        }

        let mut labels = Labels::new(area.padded(-INSET), &view.marks);
        reserved.iter().for_each(|&it| labels.reserve(it));
        view.tight_spots(sheet, leg, &mut labels);
        view.dimensions(sheet, leg, &mut labels);
        view.name_stops(sheet, &stops, &mut labels);
        view.marks.0.extend(labels.marks.0);
        view
    }

    fn point(&self, point: DVec2) -> DVec2 {
        self.to_paper.transform_point2(point)
    }

    fn placed(&self, points: &[DVec2]) -> Vec<DVec2> {
        points.iter().map(|&it| self.point(it)).collect()
    }

    fn envelopes(&mut self, sheet: &Sheet, leg: &Leg) {
        let mirrors = sheet
            .vehicle
            .mirrors
            .map(|_| (&pens::MIRRORS, Fill::Clear, &leg.mirrors));
        let all = [
            (&pens::REVERSE, Fill::Hatched, &leg.reverse),
            (&pens::BODY, BODY_FILL, &leg.body),
            (&pens::CLEARANCE, Fill::Clear, &leg.clearance),
        ];
        for (pen, fill, envelope) in mirrors.into_iter().chain(all) {
            self.marks.shapes(
                pen,
                fill,
                envelope.0.iter().map(|it| self.placed(it)).collect(),
            );
        }
    }

    fn wheel_tracks(&mut self, sheet: &Sheet, stations: &[Station]) {
        for (run, reverses) in runs(stations) {
            let track = |(unit, at)| {
                let frames = run
                    .iter()
                    .filter_map(|it| it.frames(&sheet.vehicle).nth(unit));
                self.placed(&thinned(
                    &frames.map(|it| it.to_world(at)).collect::<Vec<_>>(),
                    0.001,
                ))
            };
            let tracks = outline::wheels(&sheet.vehicle)
                .into_iter()
                .map(track)
                .collect();
            let pen = if reverses {
                &pens::WHEELS_BACK
            } else {
                &pens::WHEELS
            };
            self.marks.shapes(pen, Fill::Open, tracks);
        }
    }

    /// Arrowheads along the rear axle's path, pointing the way that it moves.
    fn arrows(&mut self, stations: &[Station]) {
        for (run, reverses) in runs(stations) {
            let points: Vec<_> = run
                .iter()
                .map(|it| self.point(it.pose.position()))
                .collect();
            let length: f64 = points.windows(2).map(|it| it[0].distance(it[1])).sum();
            let spacing = length / (length / ARROW_SPACING).ceil();
            let mut next = if length > 3.0 {
                spacing / 2.0
            } else {
                f64::INFINITY
            };
            for pair in points.windows(2) {
                let (way, step) = (pair[1] - pair[0]).normalize_and_length();
                while next < step {
                    let pen = if reverses {
                        &pens::REVERSE_ARROW
                    } else {
                        &pens::FORWARD_ARROW
                    };
                    self.marks
                        .arrowhead(pen, pair[0] + way * (next + 1.2), way, !reverses);
                    next += spacing;
                }
                next -= step;
            }
        }
    }

    fn tight_spots(&self, sheet: &Sheet, leg: &Leg, labels: &mut Labels) {
        let mut rings = Vec::new();
        for spot in &leg.spots {
            let ends = [spot.on_vehicle, spot.on_solid].map(|it| self.point(it));
            let (centre, radius) = (
                ends[0].midpoint(ends[1]),
                RING.max(ends[0].distance(ends[1]) / 2.0),
            );
            labels.marks.line(&pens::SPOT, &ends);
            labels
                .marks
                .circle(&pens::SPOT, Fill::Clear, centre, radius);
            labels.reserve(Bounds::around(&[centre]).padded(radius));
            rings.push((centre, radius, spot.label(sheet)));
        }
        for (centre, radius, words) in rings {
            labels.callout(
                &pens::SPOT,
                centre,
                radius,
                Text::new(&words, centre, TEXT).bold(),
            );
        }
    }

    fn dimensions(&self, sheet: &Sheet, leg: &Leg, labels: &mut Labels) {
        for ends in sheet.dimensions.iter().chain(&leg.openings) {
            let words = sheet.length(ends[0].distance(ends[1]));
            labels.dimension(ends.map(|it| self.point(it)), DVec2::ZERO, &words);
        }
        // A caller that gives dimensions has said what matters.
        if !sheet.dimensions.is_empty() {
            return;
        }
        let swept =
            (leg.body.points()).fold(Bounds::EMPTY, |all, it| all.including(self.point(it)));
        let extent = swept.size() / self.to_paper.x_axis.length();
        let bay = sheet.lot.target.bay;
        let clear = sheet.clearance * self.to_paper.x_axis.length();
        let padded = |by: DVec2| Bounds::new(swept.min - by, swept.max + by).corners();
        let [a, b, c, d] = bay.corners().map(|it| self.point(it));
        labels.dimension_either([[a, b], [d, c]], &sheet.length(bay.length), &[]);
        labels.dimension_either([[b, c], [a, d]], &sheet.length(bay.width), &[]);
        // Across a wall or a building, an overall size would be taken for one of the site's.
        let solids = sheet.lot.solids();
        let standing = solids.iter().filter(|it| it.height != Height::Low);
        let walls: Vec<_> = (standing.flat_map(|it| edges(&it.polygon)))
            .map(|(from, to)| (self.point(from), self.point(to)))
            .collect();
        let words = |size| format!("{} {}", sheet.words.term(Term::Extent), sheet.length(size));
        let [a, b, c, d] = padded(DVec2::Y * clear);
        labels.dimension_either([[d, c], [a, b]], &words(extent.x), &walls);
        let [a, b, c, d] = padded(DVec2::X * clear);
        labels.dimension_either([[a, d], [b, c]], &words(extent.y), &walls);
    }

    fn name_stops(&self, sheet: &Sheet, stops: &[(Station, Stop)], labels: &mut Labels) {
        for &(station, name) in stops.iter().rev() {
            let middle = self.point(
                station
                    .pose
                    .to_world(DVec2::X * sheet.vehicle.centre_offset()),
            );
            match name {
                Stop::Numbered(MOST_NUMBERED..) => continue,
                Stop::Numbered(index) => labels.badge(middle, &(index + 1).to_string()),
                Stop::Named(term) => {
                    let text = Text::new(sheet.words.term(term), middle, TEXT).bold();
                    labels.callout(&pens::LABEL, middle, 0.0, text);
                }
            }
            labels
                .marks
                .circle(&pens::LABEL, Fill::Tint("#000000", 1.0), middle, 0.35);
        }
    }
}

#[derive(Clone, Copy)]
enum Stop {
    Named(Term),
    /// A change of gear, counted from 0 along the whole track.
    Numbered(usize),
}

/// In the order of drawing, which ends with the parked vehicle.
fn stops(sheet: &Sheet, leg: &Leg) -> Vec<(Station, Stop)> {
    let (track, last) = (&sheet.track, sheet.track.stations.len() - 1);
    let parked = track.parked.unwrap_or(last);
    let cusps = track.cusps().filter(|&it| it != parked).enumerate();
    let named = [
        (last, Term::End, last > parked),
        (0, Term::Start, parked > 0 || last == 0),
        (parked, Term::Parked, last > 0),
    ];
    let named = named
        .into_iter()
        .filter(|it| it.2)
        .map(|it| (it.0, Stop::Named(it.1)));
    (cusps
        .map(|(number, index)| (index, Stop::Numbered(number)))
        .chain(named))
    .filter(|it| leg.range.contains(&it.0))
    .map(|(index, name)| (track.stations[index], name))
    .collect()
}
