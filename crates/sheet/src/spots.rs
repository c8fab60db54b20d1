//! Finds where the vehicle comes nearest to things, and how wide the openings are that it passes.

use crate::track::{Station, resampled};
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::polygon::{crossing, edges, nearest_pair};
use tiltyard_sim::lot::{Gate, Solid};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::parts::Parts;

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
}

impl Spot {
    pub fn gap(&self) -> f64 {
        self.on_vehicle.distance(self.on_solid)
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
    let shapes = units.iter().flat_map(|it| it.meeting(solid.height));
    let spots = shapes.map(|shape| {
        let (on_vehicle, on_solid) = nearest_pair(shape, &solid.polygon);
        Spot {
            on_vehicle,
            on_solid,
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

/// The ends of the clear width along a gate's line, if something stands near it on both sides.
pub(crate) fn opening(gate: &Gate, solids: &[Solid]) -> Option<[DVec2; 2]> {
    let middle = gate.pose().position();
    let [right, left] = [-1.0, 1.0].map(|side| {
        let far = gate
            .pose()
            .to_world(DVec2::Y * side * (gate.width / 2.0 + REACH));
        let sides = solids.iter().flat_map(|it| edges(&it.polygon));
        (sides.filter_map(|side| crossing((middle, far), side)))
            .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))
    });
    Some([right?, left?])
}
