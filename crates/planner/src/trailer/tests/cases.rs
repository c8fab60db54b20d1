//! Makes cases that can be solved: each is a known drive, with obstacles put round it.

use crate::{Obstacle, Problem};
use glam::{DVec2, dvec2};
use std::f64::consts::{FRAC_PI_2, PI};
use tiltyard_geometry::math::wrap_angle;
use tiltyard_geometry::polygon::{edges, gap, rectangle};
use tiltyard_geometry::random::Random;
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Trailer;

const STEP: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Dock,
    Turn,
    Kerb,
    Clutter,
}

pub struct Case {
    pub kind: Kind,
    pub problem: Problem,
    /// Of the known drive.
    pub length: f64,
    pub gear_changes: usize,
}

/// A car with a box trailer, a car with a caravan or a tractor with a semi-trailer, of random sizes.
pub fn vehicle(class: u32, random: &mut Random) -> Vehicle {
    let mut any = |low, high| random.between(low, high);
    let (
        [wheelbase, front, rear_overhang, width],
        [hitch, reach, ahead, behind, across, max_angle],
    ) = match class % 3 {
        0 => (
            [any(2.5, 3.0), 0.9, 0.8, 1.8],
            [
                any(0.9, 1.2),
                any(2.0, 3.2),
                -1.1,
                1.0,
                any(1.5, 1.9),
                any(0.9, 1.2),
            ],
        ),
        1 => (
            [any(2.6, 3.1), 1.0, 0.95, 1.9],
            [
                any(1.0, 1.4),
                any(3.6, 5.5),
                -1.2,
                any(1.8, 2.8),
                2.3,
                any(0.9, 1.1),
            ],
        ),
        _ => (
            [any(3.6, 4.6), 1.4, 0.8, 2.5],
            [
                any(-0.7, 0.0),
                any(6.5, 10.0),
                1.6,
                any(2.5, 4.3),
                2.55,
                any(1.2, 1.4),
            ],
        ),
    };
    Vehicle {
        length: front + wheelbase + rear_overhang,
        width,
        wheelbase,
        rear_overhang,
        lock: any(0.55, 0.64),
        mirrors: None,
        trailer: Some(Trailer {
            hitch,
            wheelbase: reach,
            length: ahead + reach + behind,
            width: across,
            rear_overhang: behind,
            max_angle,
        }),
    }
}

struct Drive {
    vehicle: Vehicle,
    trailer: Trailer,
    states: Vec<(Pose, f64)>,
}

impl Drive {
    fn last(&self) -> (Pose, f64) {
        self.states[self.states.len() - 1]
    }

    /// With less lock where more would fold the hitch.
    fn step(&mut self, gear: f64, lock: f64) {
        let (pose, angle) = self.last();
        let mut curvature = lock.clamp(-1.0, 1.0) / self.vehicle.least_radius();
        let after = |curvature| self.trailer.angle_after(angle, gear * STEP, curvature);
        if after(curvature).abs() > 0.9 * self.trailer.max_angle {
            curvature = self.trailer.steady_curvature(angle);
        }
        (self.states).push((pose.advanced(gear * STEP, curvature), after(curvature)));
    }

    fn forward(&mut self, metres: f64, lock: f64) {
        (0..(metres / STEP) as u32).for_each(|_| self.step(1.0, lock));
    }

    fn turn_to(&mut self, yaw: f64, lock: f64) {
        while wrap_angle(yaw - self.last().0.yaw).abs() > 1e-9 {
            let wanted = wrap_angle(yaw - self.last().0.yaw) * self.vehicle.least_radius() / STEP;
            self.step(1.0, wanted.clamp(-lock, lock));
        }
    }

    /// Steers for a hitch angle.
    fn hold(&mut self, metres: f64, aim: f64) {
        for _ in 0..(metres.abs() / STEP) as u32 {
            let angle = self.last().1;
            let curvature =
                self.trailer.steady_curvature(angle) + metres.signum() * 0.4 * (aim - angle);
            self.step(metres.signum(), curvature * self.vehicle.least_radius());
        }
    }

    fn bodies(&self) -> Vec<[DVec2; 4]> {
        let both = |&(pose, angle): &(Pose, f64)| {
            [self.vehicle.body(pose), self.trailer.body(pose, angle)]
        };
        self.states.iter().flat_map(both).collect()
    }

    /// Round all that it sweeps below `y`.
    fn swept_below(&self, y: f64) -> Bounds {
        let mut points = Vec::new();
        for body in self.bodies() {
            for (a, b) in edges(&body) {
                points.extend((a.y < y).then_some(a));
                points.extend(((a.y < y) != (b.y < y)).then(|| a.lerp(b, (y - a.y) / (b.y - a.y))));
            }
        }
        Bounds::around(&points)
    }
}

/// Seeds go through the kinds, then the room to spare (100, 50 or 25 cm), then the classes of vehicle.
pub fn case(seed: u32) -> Case {
    let random = &mut Random::new(seed, 0);
    let kind = [Kind::Dock, Kind::Turn, Kind::Kerb, Kind::Clutter][seed as usize % 4];
    let spare = [1.0, 0.5, 0.25][seed as usize / 4 % 3];
    let vehicle = vehicle(seed / 12, random);
    let trailer = vehicle.trailer.unwrap();
    let (side, reach) = (
        if random.chance(0.5) { 1.0 } else { -1.0 },
        trailer.wheelbase,
    );
    let parked = (
        Pose::new(0.0, 0.0, if seed % 4 < 2 { FRAC_PI_2 } else { 0.0 }),
        0.0,
    );
    let mut drive = Drive {
        vehicle,
        trailer,
        states: vec![parked],
    };
    let (mut goal, mut gear_changes, mut blocks) = (parked, 0, Vec::new());
    let far = 1000.0;
    // Each drive is made from the parked end outwards.
    let start = match kind {
        Kind::Dock | Kind::Turn => {
            let (straight, lock) = (random.between(0.6, 1.0) * reach, random.between(0.7, 0.95));
            let mut leave = |drive: &mut Drive, yaw: f64| {
                drive.forward(straight * random.between(0.9, 1.1), 0.0);
                drive.turn_to(yaw, lock);
                drive.forward(4.0 * reach + 4.0, 0.0);
            };
            leave(&mut drive, FRAC_PI_2 - side * FRAC_PI_2);
            let (cusp, out) = (drive.last().0, drive.states.len());
            let back = cusp.x.abs() + 2.5 * reach + 3.0;
            let along = (1..=(back / STEP) as u32)
                .map(|it| (cusp.advanced(-STEP * f64::from(it), 0.0), 0.0));
            drive.states.extend(along);
            let start = drive.last();
            gear_changes = 1;
            if let Kind::Turn = kind {
                drive.states.push(parked);
                leave(&mut drive, FRAC_PI_2 + side * FRAC_PI_2);
                (goal, gear_changes) = (drive.last(), 2);
            }
            let mouth = (0.55 * vehicle.reach()).min(drive.states[out].0.y - 2.0 - spare);
            let dock = drive.swept_below(mouth + spare).padded(spare);
            blocks.push(Bounds::new(DVec2::splat(-far), dvec2(dock.min.x, mouth)));
            blocks.push(Bounds::new(dvec2(dock.max.x, -far), dvec2(far, mouth)));
            start
        }
        Kind::Kerb => {
            let (lock, edge) = (
                random.between(0.6, 0.9),
                vehicle.width.max(trailer.width) / 2.0,
            );
            drive.forward(random.between(0.0, 2.0), 0.0);
            drive.turn_to(random.between(0.45, 0.65), lock);
            while drive.last().0.y < 2.0 * edge + spare {
                drive.step(1.0, 0.0);
            }
            drive.turn_to(0.0, lock);
            drive.forward(2.5 * reach, 0.0);
            let space = drive.swept_below(edge + spare).padded(spare);
            blocks.push(Bounds::new(dvec2(space.max.x, -far), dvec2(far, edge)));
            drive.last()
        }
        Kind::Clutter => {
            let gears = [1.0, -1.0, 1.0];
            for gear in gears {
                for _ in 0..2 {
                    let metres = random.between(0.7, 1.3)
                        * reach.max(4.0)
                        * if gear > 0.0 { 1.5 } else { 1.0 };
                    let most = 0.7
                        * trailer
                            .steady_angle(0.8 / vehicle.least_radius())
                            .unwrap_or(PI)
                            .min(trailer.max_angle);
                    drive.hold(gear * metres, random.between(-most, most));
                }
            }
            gear_changes = 2;
            drive.last()
        }
    };
    let (yard, bodies) = (drive.swept_below(far).padded(spare), drive.bodies());
    let mut obstacles: Vec<Vec<DVec2>> = blocks
        .iter()
        .map(|it| it.cut_to(yard.padded(1.0)).corners().to_vec())
        .collect();
    for _ in 0..if let Kind::Clutter = kind { 400 } else { 0 } {
        let (x, y) = (
            random.between(yard.min.x, yard.max.x),
            random.between(yard.min.y, yard.max.y),
        );
        let size = random.between(0.5, 2.0);
        let block = rectangle(Pose::new(x, y, 0.0), size, size);
        let near = Bounds::around(&block).padded(spare);
        let is_clear =
            |body: &[DVec2; 4]| !near.overlaps(Bounds::around(body)) || gap(body, &block) >= spare;
        if obstacles.len() < 40 && bodies.iter().all(is_clear) {
            obstacles.push(block.to_vec());
        }
    }
    let problem = Problem {
        vehicle,
        start: start.0,
        goal: goal.0,
        hitch_angles: [start.1, goal.1],
        obstacles: obstacles.into_iter().map(Obstacle::from).collect(),
        boundary: yard.corners().to_vec(),
        ..crate::tests::problem(start.0, Vec::new(), 0.0)
    };
    Case {
        kind,
        problem,
        length: STEP * drive.states.len() as f64,
        gear_changes,
    }
}
