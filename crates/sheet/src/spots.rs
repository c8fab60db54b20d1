//! Finds where the vehicle comes nearest to things.

use crate::track::{Station, resampled};
use crate::words::Term;
use crate::{Sheet, text};
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::polygon::nearest_pair;
use tiltyard_sim::lot::Solid;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::parts::{Height, Parts};

/// Metres. Nothing farther off is tight.
pub(crate) const REACH: f64 = 1.5;
const MOST_SPOTS: usize = 3;
/// Metres between two spots, lest they be one corner told twice.
const APART: f64 = 2.0;
/// Metres between the stations that are tried. The nearest is then sought between them.
const STEP: f64 = 0.1;
/// Stations that share a box.
const GROUP: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub on_vehicle: DVec2,
    pub on_solid: DVec2,
    /// Names the part that the gap is measured to, unless that is the body.
    pub part: Option<Term>,
}

impl Spot {
    pub fn gap(&self) -> f64 {
        self.on_vehicle.distance(self.on_solid)
    }

    pub fn label(&self, sheet: &Sheet) -> String {
        let gap = text::fine_length(self.gap(), sheet.in_feet);
        match self.part {
            Some(part) => format!("{gap} ({})", sheet.words.term(part)),
            None => gap,
        }
    }
}

type Placed = Vec<Parts<[DVec2; 4]>>;

fn placed(vehicle: &Vehicle, station: Station) -> Placed {
    let units = [vehicle.parts()]
        .into_iter()
        .chain(vehicle.trailer.map(|it| it.parts()));
    (units
        .zip(station.frames(vehicle))
        .map(|(parts, frame)| parts.at(frame)))
    .collect()
}

fn nearer(a: Spot, b: Spot) -> Spot {
    if b.gap() < a.gap() { b } else { a }
}

fn spot(units: &Placed, solid: &Solid) -> Spot {
    let shapes = units.iter().flat_map(|unit| {
        let lowest = unit.wheels.filter(|_| solid.height == Height::Low);
        let parts = [lowest.map(|_| Term::Wheel), Some(Term::Mirror)];
        unit.meeting(solid.height).zip(parts)
    });
    let spots = shapes.map(|(shape, part)| {
        let (on_vehicle, on_solid) = nearest_pair(shape, &solid.polygon);
        Spot {
            on_vehicle,
            on_solid,
            part,
        }
    });
    spots.reduce(nearer).expect("a vehicle has a body")
}

/// The tightest few, the tightest first. Each counts the parts that its solid is high enough to meet.
pub(crate) fn tightest(vehicle: &Vehicle, stations: &[Station], solids: &[Solid]) -> Vec<Spot> {
    let stations = resampled(stations, vehicle, STEP);
    let boxed = |&station| {
        let units = placed(vehicle, station);
        let shapes = units
            .iter()
            .flat_map(|it| [it.body].into_iter().chain(it.mirrors));
        (
            shapes.fold(Bounds::EMPTY, |all, it| all.union(Bounds::around(&it))),
            units,
        )
    };
    let places: Vec<(Bounds, Placed)> = stations.iter().map(boxed).collect();
    let round = |group: &[(Bounds, _)]| group.iter().fold(Bounds::EMPTY, |all, it| all.union(it.0));
    let groups: Vec<Bounds> = places.chunks(GROUP).map(round).collect();

    let nearest_to = |solid: &Solid| {
        let (bounds, mut reach, mut best) = (Bounds::around(&solid.polygon), REACH, None);
        let near = (groups.iter().enumerate()).filter(|it| it.1.overlaps(bounds.padded(REACH)));
        for index in
            near.flat_map(|(group, _)| group * GROUP..places.len().min((group + 1) * GROUP))
        {
            if places[index].0.overlaps(bounds.padded(reach))
                && let found = spot(&places[index].1, solid)
                && found.gap() < reach
            {
                (reach, best) = (found.gap(), Some((index, found)));
            }
        }
        let (index, found) = best?;
        let steps = stations[index.saturating_sub(1)..stations.len().min(index + 2)].windows(2);
        let between =
            steps.flat_map(|it| (1..10).map(|tenth| it[0].toward(it[1], f64::from(tenth) / 10.0)));
        Some(
            between
                .map(|it| spot(&placed(vehicle, it), solid))
                .fold(found, nearer),
        )
    };
    let mut all: Vec<Spot> = solids.iter().filter_map(nearest_to).collect();
    all.sort_by(|a, b| a.gap().total_cmp(&b.gap()));
    let mut chosen: Vec<Spot> = Vec::new();
    for spot in all {
        let is_new = chosen
            .iter()
            .all(|it| it.on_solid.distance(spot.on_solid) > APART);
        chosen.extend((is_new && chosen.len() < MOST_SPOTS).then_some(spot));
    }
    chosen
}
