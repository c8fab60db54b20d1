//! Says where a journey with no way is tightest, and what small change would make a way.

use super::plan::Plan;
use glam::DVec2;
use serde::{Deserialize, Serialize};
use tiltyard_geometry::Pose;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// Where the vehicle lacks most room.
    pub pose: Pose,
    /// The point of the obstacle, the boundary or the gate that is most in its way there.
    pub point: DVec2,
    /// A change with which a plan was found.
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remedy {
    pub change: Change,
    /// In metres, rounded up to a centimetre.
    pub by: f64,
    /// The way that there would be.
    pub plan: Plan,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// The gap between these points is widened, by moving what stands at the first.
    WidenGap { between: [DVec2; 2] },
    /// What stands at `point` is moved back, along the unit vector `direction`.
    MoveBack { point: DVec2, direction: DVec2 },
}
