//! parry2d is the judge: it knows nothing of arcs, and measures the gap at poses along each move.

use super::*;
use crate::classes::Class;
use parry2d_f64::math::{Pose as Placing, Vector};
use parry2d_f64::query::distance;
use parry2d_f64::shape::{Cuboid, Segment};
use std::f64::consts::{PI, TAU};
use tiltyard_geometry::polygon::rectangle;
use tiltyard_geometry::random::Random;

pub(super) fn cases(quick: u32) -> u32 {
    let thorough = std::env::var_os("TILTYARD_THOROUGH").is_some();
    quick * if thorough { 50 } else { 1 }
}

/// The distance from the body to the polygon's outline.
pub(super) fn parry_gap(vehicle: &Vehicle, pose: Pose, polygon: &[DVec2]) -> f64 {
    parry_box_gap(vehicle.outline(), pose, polygon)
}

pub(super) fn parry_box_gap(outline: Bounds, pose: Pose, polygon: &[DVec2]) -> f64 {
    let body = Cuboid::new(Vector::new(outline.size().x, outline.size().y) / 2.0);
    let centre = pose.heading() * outline.centre().x;
    let placing = Placing::new(Vector::new(centre.x, centre.y), pose.yaw);
    let near = |point: DVec2| Vector::new(point.x - pose.x, point.y - pose.y);
    edges(polygon)
        .map(|(from, to)| Segment::new(near(from), near(to)))
        .map(|edge| {
            distance(&placing, &body, &Placing::IDENTITY, &edge)
                .unwrap()
                .distance
        })
        .fold(f64::MAX, f64::min)
}

/// A star-shaped polygon, mostly concave, of either winding, with a repeated vertex.
pub(super) fn star(random: &mut Random, centre: DVec2) -> Vec<DVec2> {
    let count = 3 + random.index(7);
    let winding = if random.chance(0.5) { TAU } else { -TAU };
    let phase = random.between(0.0, TAU);
    let mut points: Vec<DVec2> = (0..count)
        .map(|i| direction(phase + winding * i as f64 / count as f64))
        .map(|ray| centre + ray * random.between(0.05, 2.0))
        .collect();
    points.push(points[count - 1]);
    points
}

pub(super) fn first_hit(sweep: &Sweep, polygons: &[Vec<DVec2>]) -> Option<Hit> {
    (polygons.iter())
        .filter(|polygon| Bounds::around(polygon).overlaps(sweep.bounds()))
        .filter_map(|polygon| sweep.against(polygon, Height::Medium))
        .min_by(|a, b| a.distance.abs().total_cmp(&b.distance.abs()))
}

#[test]
fn wandering_cars_stop_at_contact_and_can_back_away() {
    let mut hits = 0;
    for seed in 0..cases(24) {
        let mut random = Random::new(seed, 0);
        let vehicle = Class::ALL[seed as usize % 4].vehicle();
        let origin = DVec2::new(4.5e9, -1e9) * f64::from(seed % 3 / 2);
        let polygons: Vec<_> = (0..9)
            .map(|i| star(&mut random, origin + direction(f64::from(i) * 0.7) * 6.5))
            .collect();
        let clearance =
            |pose| (polygons.iter().map(|p| parry_gap(&vehicle, pose, p))).fold(f64::MAX, f64::min);
        let mut pose = Pose::at(origin, random.between(-PI, PI));
        for _ in 0..12 {
            let share = [0.0, 1e-12, 1.0, -1.0, random.between(-1.0, 1.0)][random.index(5)];
            let curvature = share / vehicle.least_radius();
            let step = random.between(0.03, 0.25) * [1.0, -1.0][random.index(2)];
            for taken in 0..25 {
                let hit = first_hit(&Sweep::new(&vehicle, pose, step, curvature), &polygons);
                let free = hit.map_or(step, |hit| hit.distance);
                assert!((0.0..=1.0 + 1e-9).contains(&(free / step)));
                for share in [0.3, 0.7, 1.0] {
                    let room = clearance(pose.advanced(free * share, curvature));
                    assert!(room > SKIN * 0.9, "seed {seed}: {room}");
                }
                pose = pose.advanced(free, curvature);
                let Some(hit) = hit else { continue };
                hits += 1;
                assert!(clearance(pose) < SKIN * 1.5, "seed {seed} stopped short");
                assert!(parry_gap(&vehicle, pose, &[hit.point]) < SKIN * 1.5);
                let again = first_hit(&Sweep::new(&vehicle, pose, step, curvature), &polygons);
                assert!(again.is_some_and(|hit| hit.distance.abs() < 1e-3));
                let back = Sweep::new(&vehicle, pose, -step * 0.9, curvature);
                assert!(
                    taken == 0 || first_hit(&back, &polygons).is_none(),
                    "seed {seed} stuck"
                );
                break;
            }
        }
    }
    assert!(hits > 100, "only {hits} contacts were tried");
}

#[test]
fn a_wall_with_no_thickness_stops_the_bumper() {
    let vehicle = Class::Compact.vehicle();
    let x = vehicle.reach() + 0.1;
    let wall = [DVec2::new(x, -9.0), DVec2::new(x, 9.0)];
    let hit = Sweep::new(&vehicle, Pose::default(), 0.5, 0.0).against(&wall, Height::Medium);
    assert!((hit.unwrap().distance - (0.1 - SKIN)).abs() < 1e-12);
}

#[test]
fn a_graze_in_the_middle_of_a_move_is_found() {
    let vehicle = Class::Compact.vehicle();
    let curvature = 1.0 / vehicle.least_radius();
    let midway = Pose::default().advanced(0.2, curvature);
    let corner = vehicle.body(midway)[1];
    let outward = (corner - DVec2::new(0.0, vehicle.least_radius())).normalize();
    let spike = |height: f64| [corner + outward * height, corner + outward];
    let sweep = Sweep::new(&vehicle, Pose::default(), 0.4, curvature);
    assert!(sweep.against(&spike(-0.001), Height::Medium).is_some());
    assert!(sweep.against(&spike(0.001), Height::Medium).is_none());
}

#[test]
fn a_car_placed_in_a_wall_drives_out() {
    let vehicle = Class::Compact.vehicle();
    let wall = rectangle(Pose::new(vehicle.reach() + 0.45, 0.0, 0.0), 1.0, 9.0);
    let sweep = Sweep::new(&vehicle, Pose::default(), -0.1, 0.0);
    assert_eq!(sweep.against(&wall, Height::Medium), None);
}

#[test]
fn a_car_placed_against_a_wall_cannot_go_into_it() {
    let vehicle = Class::Compact.vehicle();
    for overlap in [0.0, 0.004] {
        let wall = rectangle(
            Pose::new(vehicle.reach() + 0.5 - overlap, 0.0, 0.0),
            1.0,
            9.0,
        );
        let free = |step| {
            Sweep::new(&vehicle, Pose::default(), step, 0.0)
                .against(&wall, Height::Medium)
                .map(|hit| hit.distance)
        };
        assert_eq!((free(0.05), free(-0.05)), (Some(0.0), None));
    }
}

#[test]
fn a_post_stops_the_wheels_the_body_or_the_mirrors_by_its_height() {
    let vehicle = Class::Compact.vehicle();
    let travel = |y: f64, metres| {
        let (post, height) = ([DVec2::new(4.0, y)], Height::of(metres));
        (0..100).find_map(|step| {
            let x = 0.05 * f64::from(step);
            let hit =
                Sweep::new(&vehicle, Pose::new(x, 0.0, 0.0), 0.05, 0.0).against(&post, height)?;
            Some(((x + hit.distance + SKIN) * 1e3).round() / 1e3)
        })
    };
    // The tyres end 2.83 m ahead of the rear axle, the bumper 3.445 m and the mirrors 1.856 m.
    let heights = [Some(0.15), Some(0.16), Some(0.89), Some(0.9), None];
    assert_eq!(
        heights.map(|it| travel(0.8, it)),
        [1.17, 0.555, 0.555, 0.555, 0.555].map(Some)
    );
    assert_eq!(
        heights.map(|it| travel(-1.0, it)),
        [None, None, None, Some(2.144), Some(2.144)]
    );
    assert_eq!(travel(1.02, None), None);
}
