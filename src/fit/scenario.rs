//! The typed sizes as a lot, and the ways into it that are worth a search.
//!
//! The car comes along the x axis. The space opens at y = 0, is centred on x = 0, and lies below.

use super::form::Form;
use super::sizes::{Size, Space};
use crate::scenes::manoeuvre::Dimension;
use crate::ui::units::Units;
use glam::{DVec2, dvec2};
use std::f64::consts::{FRAC_PI_2, PI};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::Pose;
use tiltyard_planner::{DEFAULT_MARGIN, Problem};
use tiltyard_sim::lot::{Area, Facing, Lot, Obstacle, ObstacleKind, ParkedCar, Rect, Surface};
use tiltyard_vehicle::car::Vehicle;

const GARAGE_WALL: f64 = 0.2;
/// How far the solid ground round the space reaches.
const SURROUND: f64 = 3.0;
/// The length and width of a car in the next bay.
const NEIGHBOUR: (f64, f64) = (4.4, 1.8);
/// Kept beyond the margin wherever the scenario is free to choose a place for the car.
const SLACK: f64 = 0.05;

/// About how far a trailer's tail swings out as it is straightened, for each metre of its overhang.
const TRAILER_SWING: f64 = 0.08;

/// A plan needs this much more room than the geometry does, against rounding.
const PLAY: f64 = 0.001;

/// The least gap that takes `car` in one reverse move, by Blackburn's formula, with `margin` kept
/// from both cars. Their kerb sides line up with its own, and the one ahead is `ahead` wide.
pub(super) fn least_gap(car: &Vehicle, ahead: f64, margin: f64) -> f64 {
    let outer_side = car.least_radius() + car.width / 2.0;
    let nose = dvec2(outer_side, car.reach()).length() + margin;
    let corner = (outer_side - ahead).max(0.0);
    car.rear_overhang + margin + (nose * nose - corner * corner).sqrt()
}

/// How far past the car's side a corner swings at full lock, when it is `arm` from the rear axle.
fn swing(car: &Vehicle, arm: f64) -> f64 {
    let outer_side = car.least_radius() + car.width / 2.0;
    dvec2(outer_side, arm).length() - outer_side
}

/// Over the mirrors, or the trailer if that is wider.
fn widest(car: &Vehicle) -> f64 {
    car.full_width().max(car.overall_width())
}

/// A size of the space that the car's own exceeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shortfall {
    pub size: Size,
    pub by: f64,
}

impl Shortfall {
    pub fn words(self, units: Units) -> String {
        let by = units.length(self.by);
        let message = if self.by < 5e-4 {
            msg!("fit.noRoom")
        } else {
            msg!("fit.shortfall")
        };
        tr!(message, name = self.size.label(), by = by)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Scenario {
    pub vehicle: Vehicle,
    pub margin: f64,
    pub lot: Lot,
    pub dimensions: Vec<Dimension>,
    /// Pairs of a start and a goal, the most natural first.
    pub ways: Vec<(Pose, Pose)>,
    pub shortfall: Option<Shortfall>,
    /// No way in that keeps the margin has fewer moves.
    pub fewest_moves: usize,
    /// The roadway reaches this far to either side.
    reach: f64,
}

impl Scenario {
    pub fn new(form: &Form, vehicle: Vehicle) -> Self {
        let opening = (form.space.sizes().iter())
            .filter(|size| {
                matches!(
                    size,
                    Size::BayWidth | Size::Gap | Size::GarageWidth | Size::DriveWidth
                )
            })
            .fold(0.0, |widest, &size| form.metres(size).max(widest));
        let mut scenario = Self {
            vehicle,
            margin: form.metres(Size::Margin),
            lot: Lot::default(),
            dimensions: Vec::new(),
            ways: Vec::new(),
            shortfall: None,
            fewest_moves: 1,
            reach: opening / 2.0 + 2.0 * (vehicle.least_radius() + vehicle.overall_length()) + 2.0,
        };
        match form.space {
            Space::Bay => scenario.bay(form),
            Space::Roadside => scenario.roadside(form),
            Space::Garage => scenario.garage(form),
        }
        let goal = scenario.ways[0].1;
        if let Some(start) =
            scenario.textbook_start(goal, form.space == Space::Roadside, form.reverse)
        {
            scenario.ways.insert(0, (start, goal));
        }
        scenario.lot.vehicle = Some(vehicle);
        scenario.lot.start = scenario.ways[0].0.into();
        if form.left {
            scenario.mirror();
        }
        scenario
    }

    pub fn problem(&self, way: usize) -> Option<Problem> {
        let &(start, goal) = self.ways.get(way)?;
        Some(Problem {
            vehicle: self.vehicle,
            start,
            goal,
            hitch_angles: [0.0; 2],
            obstacles: self.lot.solids().into_iter().map(Into::into).collect(),
            margin: self.margin,
            boundary: self.lot.bounds().corners().to_vec(),
            closed: None,
            rolling: None,
        })
    }

    fn bay(&mut self, form: &Form) {
        let [width, length, aisle] =
            [Size::BayWidth, Size::BayLength, Size::Aisle].map(|size| form.metres(size));
        let bay = |x| Rect::new(Pose::new(x, -length / 2.0, -FRAC_PI_2), length, width);
        self.roadway(-length, aisle, ObstacleKind::Wall);
        self.lot.bays.push(bay(0.0));
        let neighbours = if form.walls { 0 } else { 2 };
        for side in [-1.0, 1.0] {
            for place in 1..=neighbours {
                let next = bay(side * f64::from(place) * width);
                let body = Rect::new(next.pose(), NEIGHBOUR.0.min(length), NEIGHBOUR.1.min(width));
                self.lot.bays.push(next);
                self.park(body);
            }
        }
        let row = (f64::from(neighbours) + 0.5) * width;
        self.flank(ObstacleKind::Building, row, [-length, 0.0]);
        self.turn_in(bay(0.0), aisle, form.reverse);

        self.measure_across(width, -length - 0.6);
        self.measure_along(-1.5 * width, [-length, 0.0]);
        self.measure_along(-1.5 * width, [0.0, aisle]);
        self.require(form, Size::BayLength, self.vehicle.overall_length());
        self.require(form, Size::BayWidth, self.vehicle.overall_width());
        self.require(form, Size::Aisle, widest(&self.vehicle));
    }

    fn garage(&mut self, form: &Form) {
        let [width, length, door] =
            [Size::GarageWidth, Size::GarageLength, Size::Door].map(|size| form.metres(size));
        let [drive, drive_width, lane] =
            [Size::DriveLength, Size::DriveWidth, Size::Lane].map(|size| form.metres(size));
        let front = -drive - GARAGE_WALL;
        let back = front - length;
        self.roadway(back, lane, ObstacleKind::Wall);
        self.paint(
            Surface::Concrete,
            dvec2(-self.reach, back),
            dvec2(self.reach, 0.0),
        );
        self.flank(ObstacleKind::Building, width / 2.0, [back, front]);
        self.flank(ObstacleKind::Wall, door / 2.0, [front, -drive]);
        let inside = Pose::new(0.0, back + length / 2.0, -FRAC_PI_2);
        self.turn_in(Rect::new(inside, length, width), lane, form.reverse);

        // With room for the label of a tight spot at the door.
        let beside = -width.max(drive_width) / 2.0 - 3.4;
        self.measure_across(width, back - 0.6);
        self.measure_across(door, front + GARAGE_WALL / 2.0);
        self.measure_along(beside, [back, front]);
        self.measure_along(beside, [0.0, lane]);
        self.require(form, Size::GarageLength, self.vehicle.overall_length());
        for size in [Size::GarageWidth, Size::Door, Size::Lane] {
            self.require(form, size, widest(&self.vehicle));
        }
        if drive > 0.0 {
            self.flank(ObstacleKind::Kerb, drive_width / 2.0, [-drive, 0.0]);
            self.measure_along(beside, [-drive, 0.0]);
            self.require(form, Size::DriveWidth, self.vehicle.overall_width());
        }
    }

    fn roadside(&mut self, form: &Form) {
        let [gap, parked, road] =
            [Size::Gap, Size::ParkedWidth, Size::Road].map(|size| form.metres(size));
        let (car, margin) = (self.vehicle, self.margin);
        // Where the formula allows one move, the planner's guard against rounding must not forbid it.
        // It knows nothing of trailers.
        let least = (car.trailer).map_or_else(|| least_gap(&car, parked, margin), |_| 0.0);
        let gap = if gap < least {
            gap
        } else {
            gap.max(least + PLAY)
        };
        // All the cars stand far enough out for this one's tail to swing clear of the kerb. A large
        // margin moves them further only into road that the manoeuvre does not need.
        let trailer = car
            .trailer
            .map_or(0.0, |it| TRAILER_SWING * it.rear_overhang);
        let usual = swing(&car, car.rear_overhang).max(trailer) + DEFAULT_MARGIN + SLACK;
        let needed = usual + parked + widest(&car) + swing(&car, car.reach()) + 2.0 * margin;
        let off_kerb = usual + (margin - DEFAULT_MARGIN).min(road - needed).max(0.0);
        let kerb = -parked - off_kerb;
        let free = kerb + road;
        self.roadway(kerb, free, ObstacleKind::Kerb);
        // Bumper to bumper, so that the gap is the only way in.
        let row = ((self.reach - gap / 2.0) / (NEIGHBOUR.0 + 0.4)) as u32;
        for place in 0..row.max(1) {
            let x = (gap + NEIGHBOUR.0) / 2.0 + f64::from(place) * (NEIGHBOUR.0 + 0.4);
            for x in [-x, x] {
                self.park(Rect::new(
                    Pose::new(x, -parked / 2.0, 0.0),
                    NEIGHBOUR.0,
                    parked,
                ));
            }
        }
        let y = car.overall_width() / 2.0 - parked;
        self.lot.target.bay = Rect::new(
            Pose::new(0.0, y, 0.0),
            gap,
            car.overall_width() + 2.0 * off_kerb,
        );
        self.lot.target.facing = Facing::Along;

        // Any place in the gap will do, so try the ends as well as the middle.
        let spare = (gap - car.overall_length()).max(0.0);
        let slack = gap - least;
        self.fewest_moves += usize::from(slack < 0.0);
        let behind = (margin + PLAY / 10.0 + ((slack - PLAY) / 2.0).max(0.0)).min(spare / 2.0);
        let goal = |room: f64| Pose::new(room - car.overall().min.x - gap / 2.0, y, 0.0);
        let beyond = gap / 2.0 + car.least_radius() + car.overall_length();
        let (x, rooms) = match form.reverse {
            true if slack >= 0.0 => (beyond, [behind, spare / 2.0, spare - behind]),
            true => (beyond, [spare / 2.0, spare - behind, behind]),
            false => (
                -beyond,
                [
                    spare - (margin + SLACK).min(spare / 2.0),
                    spare / 2.0,
                    behind,
                ],
            ),
        };
        let start = Pose::new(x, self.offset(free, form.reverse, 0.6 + margin), 0.0);
        self.ways = rooms.map(|room| (start, goal(room))).to_vec();
        self.ways.dedup();

        self.measure_across(gap, kerb - 0.6);
        self.measure_along(-gap / 2.0 - 1.4, [kerb, free]);
        self.require(form, Size::Gap, car.overall_length());
        self.require(form, Size::Road, car.overall_width() - kerb);
    }

    /// Sets the target, and the ways in from an `aisle` that runs across its mouth.
    fn turn_in(&mut self, bay: Rect, aisle: f64, reverse: bool) {
        self.lot.target.bay = bay;
        self.lot.target.facing = if reverse {
            Facing::Against
        } else {
            Facing::Along
        };
        let car = self.vehicle;
        let goal = self.lot.goals(&car)[0];
        let beyond = car.least_radius() + car.overall_length();
        let y = self.offset(aisle, reverse, car.least_radius());
        if reverse {
            self.ways.push((Pose::new(beyond, y, 0.0), goal));
        }
        self.ways.push((Pose::new(-beyond, y, 0.0), goal));
    }

    /// The y to start at: `wanted` out from the space, or as far as leaves the car room to swing.
    fn offset(&self, free: f64, reverse: bool, wanted: f64) -> f64 {
        let car = &self.vehicle;
        let arm = if reverse {
            car.reach()
        } else {
            car.rear_overhang
        };
        let (spare, clear) = (free - widest(car), self.margin + SLACK);
        let out = (spare - swing(car, arm) - clear).min(wanted);
        out.max((2.0 * clear).min(spare / 2.0)) + widest(car) / 2.0
    }

    /// The ground between two y, with something solid along both.
    fn roadway(&mut self, near: f64, far: f64, kind: ObstacleKind) {
        let x = self.reach;
        self.paint(Surface::Asphalt, dvec2(-x, near), dvec2(x, far));
        for (edge, outward) in [(near, -SURROUND), (far, SURROUND)] {
            self.block(kind, dvec2(-x, edge), dvec2(x, edge + outward));
        }
    }

    /// Fills both sides between two y, from `x` outward.
    fn flank(&mut self, kind: ObstacleKind, x: f64, [low, high]: [f64; 2]) {
        for side in [-1.0, 1.0] {
            let end = self.reach.max(x + 1.0);
            self.block(kind, dvec2(side * x, low), dvec2(side * end, high));
        }
    }

    fn block(&mut self, kind: ObstacleKind, corner: DVec2, opposite: DVec2) {
        self.lot.obstacles.push(Obstacle {
            kind,
            points: Bounds::around(&[corner, opposite]).corners().to_vec(),
            thickness: None,
            height: kind.usual_height(),
        });
    }

    fn paint(&mut self, surface: Surface, min: DVec2, max: DVec2) {
        let points = Bounds::new(min, max).corners().to_vec();
        self.lot.areas.push(Area { surface, points });
    }

    fn park(&mut self, body: Rect) {
        let paint = self.lot.cars.len() as u8;
        self.lot.cars.push(ParkedCar { body, paint });
    }

    fn measure_across(&mut self, width: f64, y: f64) {
        (self.dimensions).push(Dimension(dvec2(-width / 2.0, y), dvec2(width / 2.0, y)));
    }

    fn measure_along(&mut self, x: f64, [low, high]: [f64; 2]) {
        self.dimensions
            .push(Dimension(dvec2(x, low), dvec2(x, high)));
    }

    /// Notes the first size that leaves the car less than a millimetre on either side.
    fn require(&mut self, form: &Form, size: Size, needed: f64) {
        let by = needed - form.metres(size);
        self.shortfall = self
            .shortfall
            .or((by > -2.0 * PLAY).then_some(Shortfall { size, by }));
    }

    fn mirror(&mut self) {
        let point = |point: DVec2| dvec2(-point.x, point.y);
        let pose = |pose: Pose| Pose::at(point(pose.position()), PI - pose.yaw);
        self.lot = self.lot.mirrored();
        for way in &mut self.ways {
            *way = (pose(way.0), pose(way.1));
        }
        for line in &mut self.dimensions {
            *line = Dimension(point(line.0), point(line.1));
        }
    }
}
