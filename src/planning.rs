//! Plans a parking manoeuvre for a car among polygons.
//!
//! A plan is a short list of straights and full-lock arcs. It ends at the goal within a
//! micrometre, and the whole area that the body sweeps is clear. The same task always gives the
//! same plan, on every platform.
//!
//! ```
//! use tiltyard::planning::{Car, Pose, Task};
//!
//! let block = |x: f64| vec![[x, -1.0], [x + 4.0, -1.0], [x + 4.0, 1.0], [x, 1.0]];
//! let mut task = Task::new(Car::TPCAP, Pose::new(7.0, 3.0, 0.0), Pose::new(0.0, 0.0, 0.0));
//! task.obstacles = vec![block(-6.0), block(5.0)];
//!
//! let plan = task.plan()?;
//! assert!(plan.clearance() >= task.margin);
//! for step in plan.moves() {
//!     println!("{:+.2} m at curvature {:+.3}", step.length, step.curvature);
//! }
//! # Ok::<(), tiltyard::planning::NoPlan>(())
//! ```

pub use crate::answer::{Answer, Format, Options};
use crate::ui::errors::Worded;
use glam::DVec2;
use std::fmt;
pub use tiltyard_geometry::Pose;
use tiltyard_geometry::math::atan2;
use tiltyard_planner::tpcap;
use tiltyard_planner::{self as planner, DEFAULT_MARGIN, Problem, Rolling, solve};
pub use tiltyard_planner::{Move, Plan};
pub use tiltyard_sim::lot::{Judgement, SampledFault};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::driver::Handling;
use tiltyard_vehicle::trailer;
pub use tiltyard_vehicle::trailer::Stance;

/// A rectangular car that steers with its front wheels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Car(Vehicle);

impl Car {
    /// The car of the TPCAP competition: 4.689 × 1.942 m, with a least radius of 3.0056 m.
    pub const TPCAP: Self = Self(tpcap::VEHICLE);

    /// In metres. `rear_overhang` is from the rear axle to the rear bumper, and `least_radius` is
    /// that of the rear axle's middle at full lock. Planning refuses sizes that make no car.
    pub fn new(
        length: f64,
        width: f64,
        wheelbase: f64,
        rear_overhang: f64,
        least_radius: f64,
    ) -> Self {
        let lock = atan2(wheelbase, least_radius);
        Self(Vehicle {
            length,
            width,
            wheelbase,
            rear_overhang,
            lock,
            mirrors: None,
            trailer: None,
        })
    }

    /// With a trailer. Its plans end within 4 mm of the goal, and hold arcs of any curvature.
    ///
    /// ```
    /// use tiltyard::planning::{Car, Pose, Task, Trailer};
    ///
    /// let rig = Car::TPCAP.towing(Trailer::new(1.1, 4.2, 5.4, 2.3, 2.4, 1.0));
    /// let plan = Task::new(rig, Pose::new(20.0, 4.0, 0.0), Pose::new(0.0, 0.0, 0.0)).plan()?;
    /// assert_eq!(plan.gear_changes(), 0);
    /// assert!(plan.hitch_angle_at(plan.length()).abs() < 0.001);
    /// # Ok::<(), tiltyard::planning::NoPlan>(())
    /// ```
    pub fn towing(mut self, trailer: Trailer) -> Self {
        self.0.trailer = Some(trailer.0);
        self
    }
}

/// A rectangular trailer on one axle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trailer(trailer::Trailer);

impl Trailer {
    /// In metres. The hitch is `hitch` behind the car's rear axle (negative: ahead of it), and the
    /// trailer's axle `wheelbase` behind the hitch. The hitch folds by at most `max_angle` radians.
    pub fn new(
        hitch: f64,
        wheelbase: f64,
        length: f64,
        width: f64,
        rear_overhang: f64,
        max_angle: f64,
    ) -> Self {
        Self(trailer::Trailer {
            hitch,
            wheelbase,
            length,
            width,
            rear_overhang,
            max_angle,
        })
    }
}

/// A question for the planner. Poses are those of the rear axle's middle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Task {
    /// What is to be parked.
    pub car: Car,
    /// Where it stands.
    pub start: Pose,
    /// Where it must end, at most 2 km from the start.
    pub goal: Pose,
    /// With a trailer: the car's yaw less the trailer's, at the start and at the goal.
    pub hitch_angles: [f64; 2],
    /// Filled polygons of `[x, y]`, with at most 200,000 vertices in all. They may be concave, wind
    /// either way and overlap. Two points make a thin wall, and one a post.
    pub obstacles: Vec<Vec<[f64; 2]>>,
    /// Metres to keep from every obstacle, from 0 to 5. [`Plan::margin`] says how much was kept.
    pub margin: f64,
    /// In m/s, from 0.05 to 15. With it, the wheel starts straight and turns only while the car
    /// rolls at this speed, or at a change of gear. See [`Plan::speed`].
    pub speed: Option<f64>,
    /// The fastest that the front wheels then turn, in rad/s, from 0.01 to 10. At first it is 30° a second.
    pub steer_rate: f64,
}

impl Task {
    /// A task with no obstacles yet, and a margin of 0.1 m.
    pub fn new(car: Car, start: Pose, goal: Pose) -> Self {
        Self {
            car,
            start,
            goal,
            hitch_angles: [0.0; 2],
            obstacles: Vec::new(),
            margin: DEFAULT_MARGIN,
            speed: None,
            steer_rate: Handling::PARKING.steer_rate,
        }
    }

    /// Reads a TPCAP case, as published or as a spreadsheet saves it again.
    ///
    /// # Errors
    /// [`NoPlan::Invalid`], with the place and the cause.
    pub fn from_tpcap(text: &str) -> Result<Self, NoPlan> {
        let case = tpcap::read(text).map_err(|error| NoPlan::Invalid(error.worded()))?;
        let plain = |polygon: &Vec<DVec2>| polygon.iter().map(DVec2::to_array).collect();
        Ok(Self {
            obstacles: case.obstacles.iter().map(plain).collect(),
            ..Self::new(Car::TPCAP, case.start, case.goal)
        })
    }

    /// Searches until there is an answer.
    ///
    /// # Errors
    /// Why there is no plan.
    pub fn plan(&self) -> Result<Plan, NoPlan> {
        solve(self.problem()).map_err(NoPlan::of)
    }

    /// The same search, to be carried out a slice at a time. Drop it to cancel.
    pub fn search(&self) -> Search {
        Search(planner::Search::new(self.problem()))
    }

    fn problem(&self) -> Problem {
        let points = |polygon: &Vec<[f64; 2]>| {
            Vec::from_iter(polygon.iter().copied().map(DVec2::from)).into()
        };
        Problem {
            vehicle: self.car.0,
            start: self.start,
            goal: self.goal,
            obstacles: self.obstacles.iter().map(points).collect(),
            margin: self.margin,
            hitch_angles: self.hitch_angles,
            boundary: Vec::new(),
            closed: None,
            rolling: self.speed.map(|speed| Rolling {
                speed,
                steer_rate: self.steer_rate,
                steer: 0.0,
            }),
        }
    }
}

/// A search that is carried out a slice at a time.
///
/// Clones share the work done, yet each answers after exactly the work that it was itself given.
#[derive(Clone)]
pub struct Search(planner::Search);

impl Search {
    /// Does about `work` more units, of which 60,000 take a few milliseconds, and gives the answer
    /// once there is one. The answer does not depend on how the work is sliced.
    pub fn advance(&mut self, work: u64) -> Option<Result<Plan, NoPlan>> {
        Some(self.0.advance(work)?.map_err(NoPlan::of))
    }

    /// From 0 to 1, never falling. Most searches end early in their budget, so it rises fast at first.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}

/// Why there is no plan. `Display` says it in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPlan {
    /// The car overlaps an obstacle where it starts.
    StartBlocked,
    /// The car would overlap an obstacle at the goal: it is too big for the space.
    GoalBlocked,
    /// The search ended without a path. One may still exist.
    NotFound,
    /// The question has a bad value, which the text names.
    Invalid(String),
}

impl NoPlan {
    fn of(reason: planner::NoPlan) -> Self {
        match reason {
            planner::NoPlan::StartBlocked => Self::StartBlocked,
            planner::NoPlan::GoalBlocked => Self::GoalBlocked,
            planner::NoPlan::NotFound => Self::NotFound,
            planner::NoPlan::Invalid(error) => Self::Invalid(error.worded()),
        }
    }
}

impl fmt::Display for NoPlan {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::StartBlocked => planner::NoPlan::StartBlocked.worded(),
            Self::GoalBlocked => planner::NoPlan::GoalBlocked.worded(),
            Self::NotFound => planner::NoPlan::NotFound.worded(),
            Self::Invalid(cause) => cause.clone(),
        })
    }
}

impl std::error::Error for NoPlan {}
