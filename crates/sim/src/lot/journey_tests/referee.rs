//! Judges a journey from its listed poses alone. Distances are parry2d's.

use crate::lot::{Gate, Gear, Lot, Placing, SolidKind};
use glam::DVec2;
use parry2d_f64::math::Vector;
use parry2d_f64::query::{PointQuery, Ray, RayCast};
use parry2d_f64::shape::{Cuboid, Segment};
use tiltyard_geometry::math::{atan, wrap_angle};
use tiltyard_geometry::polygon::{contains, edges};
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_planner::{Plan, Rolling};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::parts::Height;

type Row = [f64; 5];

fn pose(row: &Row) -> Pose {
    Pose::new(row[0], row[1], row[2])
}

/// Panics unless `plan` is a whole journey in `lot`. Returns its least clearance, up to 1 m.
#[track_caller]
pub fn judge(lot: &Lot, vehicle: &Vehicle, plan: &Plan, name: &str) -> f64 {
    let rows = plan.poses();
    assert_eq!(pose(&rows[0]), lot.start.pose(), "{name}");
    for pair in rows.windows(2) {
        let (from, to) = (pose(&pair[0]), pose(&pair[1]));
        let (step, turn) = (from.to_local(to.position()), wrap_angle(to.yaw - from.yaw));
        assert!(step.length() <= 0.05, "{name}: a jump");
        assert!(
            (step.y - step.x * turn / 2.0).abs() < 1e-5,
            "{name}: a skid"
        );
        assert!(step.x * pair[1][3] > -1e-6, "{name}: the wrong gear");
        assert!(
            turn.abs() <= step.length() / vehicle.least_radius() + 1e-5,
            "{name}: past the lock"
        );
    }

    let through = |gates: &[Gate], first: usize| {
        gates.iter().fold(first, |first, gate| {
            let later = rows[first..].windows(2).position(|it| crosses(gate, it));
            first + later.unwrap_or_else(|| panic!("{name}: {gate:?} is not crossed"))
        })
    };
    let (metres, radians) = vehicle.trailer.map_or((1e-4, 1e-5), |_| (6e-3, 2e-3));
    let is_parked = |row: &Row| {
        let is_there = |goal: &Pose| {
            goal.position().distance(pose(row).position()) < metres
                && wrap_angle(goal.yaw - row[2]).abs() < radians
        };
        lot.goals(vehicle).iter().any(is_there)
    };
    let entered = through(&lot.via, 0);
    let parked = rows[entered..].iter().position(is_parked);
    let parked = entered + parked.unwrap_or_else(|| panic!("{name}: it never parks"));
    assert!(
        Placing::of(&lot.target.bay, vehicle, plan.parked()).is_good(),
        "{name}"
    );
    let left = through(&lot.exit, parked);
    let overrun = rows.len() - 1 - left;
    // A trailer is drawn through the last gate too.
    let towed = vehicle
        .trailer
        .map_or(0.0, |it| 1.5 * (it.hitch + it.wheelbase));
    assert!(
        overrun
            <= if lot.exit.is_empty() {
                0
            } else {
                40 + (towed / 0.045) as usize
            },
        "{name}: {overrun} poses too many"
    );

    let mut clearance = clearance(lot, vehicle, rows.iter().map(pose));
    if let Some(trailer) = vehicle.trailer {
        let yaws = plan.trailer_yaws().unwrap();
        let towed = Vehicle {
            length: trailer.length,
            width: trailer.width,
            wheelbase: 0.0,
            rear_overhang: trailer.rear_overhang,
            ..vehicle.folded()
        };
        let hitch = |row: &Row| pose(row).to_world(DVec2::NEG_X * trailer.hitch);
        let axle = |(row, &yaw)| Pose::at(hitch(row), yaw).advanced(-trailer.wheelbase, 0.0);
        let axles: Vec<Pose> = rows.iter().zip(&yaws).map(axle).collect();
        for pair in axles.windows(2) {
            let step = pair[0].to_local(pair[1].position());
            assert!(step.y.abs() < 1e-3, "{name}: the trailer skids");
        }
        let is_folded =
            |(row, yaw): (&Row, &f64)| wrap_angle(row[2] - yaw).abs() > trailer.max_angle + 1e-6;
        assert!(!rows.iter().zip(&yaws).any(is_folded), "{name}");
        clearance = clearance.min(self::clearance(lot, &towed, axles.into_iter()));
    }
    assert!(clearance > 0.0, "{name}: it touches");
    assert!(
        clearance >= plan.clearance().min(1.0) - 1e-3,
        "{name}: {clearance}, not {}",
        plan.clearance()
    );
    assert!(plan.clearance() >= plan.margin(), "{name}");
    clearance
}

/// Where the rear axle passes the gate's line between two poses, if it does.
fn meeting(gate: &Gate, pair: &[Row]) -> Option<f64> {
    let [from, to] = [0, 1].map(|it| gate.pose().to_local(pose(&pair[it]).position()));
    let place = from.lerp(to, from.x / (from.x - to.x));
    ((from.x <= 0.0) != (to.x <= 0.0) && place.y.abs() <= gate.width / 2.0).then_some(place.y)
}

fn crosses(gate: &Gate, pair: &[Row]) -> bool {
    let is_in_gear = match gate.gear {
        Gear::Forward => pair[1][3] > 0.0,
        Gear::Reverse => pair[1][3] < 0.0,
        Gear::Either => true,
    };
    let askew = pair
        .iter()
        .map(|row| wrap_angle(row[2] - gate.yaw).abs().to_degrees());
    meeting(gate, pair).is_some() && is_in_gear && askew.fold(0.0, f64::max) <= 45.0
}

pub fn times_over(gate: &Gate, plan: &Plan) -> usize {
    let rows = plan.poses();
    rows.windows(2).filter_map(|it| meeting(gate, it)).count()
}

/// Panics unless the wheel turns no faster than it may, and never at rest but to change gear.
#[track_caller]
pub fn judge_steering(vehicle: &Vehicle, plan: &Plan, rolling: Rolling, name: &str) {
    let rows = plan.poses();
    // For each step between two poses: its length, its gear and the wheel's angle.
    let steps = rows.windows(2).map(|pair| {
        let length = pose(&pair[0])
            .position()
            .distance(pose(&pair[1]).position());
        let turn = wrap_angle(pair[1][2] - pair[0][2]) * pair[1][3];
        (length, pair[1][3], atan(turn / length * vehicle.wheelbase))
    });
    let mut before = (f64::INFINITY, rows[0][3], rolling.steer);
    for step in steps {
        let seconds = step.0.min(before.0) / rolling.speed;
        let is_slow = (step.2 - before.2).abs() <= rolling.steer_rate * seconds + 1e-4;
        assert!(
            is_slow || step.1 != before.1,
            "{name}: {before:?} to {step:?}"
        );
        before = step;
    }
}

fn clearance(lot: &Lot, vehicle: &Vehicle, poses: impl Iterator<Item = Pose>) -> f64 {
    let solids = lot
        .solids()
        .into_iter()
        .filter(|it| it.kind != SolidKind::Boundary);
    let mut walls: Vec<_> = solids.map(|it| (it.polygon, it.height)).collect();
    walls.push((lot.boundary.clone(), Height::Tall));
    let boxes: Vec<Bounds> = walls.iter().map(|it| Bounds::around(&it.0)).collect();
    let mut least: f64 = 1.0;
    for pose in poses {
        if !lot.boundary.is_empty() && !contains(&lot.boundary, pose.position()) {
            return 0.0;
        }
        let area = Bounds::around(&vehicle.body(pose)).padded(least + 0.5);
        for ((polygon, height), _) in walls.iter().zip(&boxes).filter(|it| it.1.overlaps(area)) {
            let gaps = edges(polygon).map(|edge| distance(vehicle, pose, edge, *height));
            least = gaps.fold(least, f64::min);
        }
    }
    least
}

fn distance(vehicle: &Vehicle, pose: Pose, (from, to): (DVec2, DVec2), height: Height) -> f64 {
    let to_box = |middle: f64, length: f64, width: f64| {
        let [a, b] = [from, to]
            .map(|it| pose.to_local(it))
            .map(|it| Vector::new(it.x - middle, it.y));
        let part = Cuboid::new(Vector::new(length, width) / 2.0);
        if part.intersects_local_ray(&Ray::new(a, b - a), 1.0) {
            return 0.0;
        }
        let corners = part.local_aabb().vertices();
        (corners
            .iter()
            .map(|&it| Segment::new(a, b).distance_to_local_point(it, true)))
        .chain([a, b].map(|end| part.distance_to_local_point(end, true)))
        .fold(f64::INFINITY, f64::min)
    };
    let body = || to_box(vehicle.centre_offset(), vehicle.length, vehicle.width);
    match (height, vehicle.mirrors) {
        (Height::Low, _) => to_box(
            vehicle.wheelbase / 2.0,
            vehicle.wheelbase + 0.5,
            vehicle.width,
        ),
        (Height::Tall, Some(mirrors)) => body().min(to_box(mirrors.at, 0.1, mirrors.width)),
        _ => body(),
    }
}
