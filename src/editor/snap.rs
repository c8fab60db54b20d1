//! Where a finger means: on a corner, in line with a neighbour, or on the grid.

use super::draft::Draft;
use super::item::{Item, Role};
use super::shape::rounded;
use glam::DVec2;

/// The grid is the finest of these that is at least `LEAST_STEP` pixels wide.
const STEPS: [f64; 12] = [
    0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0,
];
const LEAST_STEP: f64 = 6.0;
pub(super) const ANGLE_STEP: f64 = 15f64.to_radians();
/// Over a plan, points go to the centimetre and angles to the degree, and a guide pulls this far at most.
pub(super) const TRACING_STEP: f64 = 0.01;
const TRACING_PULL: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Snap {
    pub is_on: bool,
    /// Over a picture or an imported drawing, which knows nothing of our grid and axes.
    pub is_tracing: bool,
    /// Metres between grid points.
    pub step: f64,
    /// How far a corner or a guide pulls, in metres.
    pub reach: f64,
}

pub(super) fn grid_step(scale: f64) -> f64 {
    let fits = STEPS.into_iter().find(|step| step * scale >= LEAST_STEP);
    fits.unwrap_or(100.0)
}

fn nearest(point: DVec2, reach: f64, others: impl Iterator<Item = DVec2>) -> Option<DVec2> {
    let mut best = (reach, None);
    for other in others {
        if other.distance(point) <= best.0 {
            best = (other.distance(point), Some(other));
        }
    }
    best.1
}

impl Snap {
    /// A length or a coordinate. With snapping off, it is still cut to a sensible precision.
    pub fn round(&self, value: f64) -> f64 {
        let step = if self.is_on {
            self.step
        } else {
            self.step / 10.0
        };
        rounded(DVec2::splat((value / step).round() * step)).x
    }

    pub fn grid(&self, point: DVec2) -> DVec2 {
        point.map(|value| self.round(value))
    }

    pub fn angle(&self, angle: f64) -> f64 {
        let step = match (self.is_on, self.is_tracing) {
            (true, false) => ANGLE_STEP,
            (true, true) => 1f64.to_radians(),
            (false, _) => 0.1f64.to_radians(),
        };
        (angle / step).round() * step
    }

    /// Level or upright with one of the `guides` where that is near, and otherwise on the grid.
    pub fn guided(&self, point: DVec2, guides: &[DVec2]) -> DVec2 {
        let pull = match self.is_tracing {
            true => TRACING_PULL.min(self.reach * 0.7),
            false => self.reach * 0.7,
        };
        let along = |axis: usize| {
            let mut values = guides.iter().map(|guide| guide[axis]);
            (values.find(|value| self.is_on && (value - point[axis]).abs() <= pull))
                .unwrap_or_else(|| self.round(point[axis]))
        };
        DVec2::new(along(0), along(1))
    }

    /// The nearest corner in reach, of the items that are `wanted`.
    pub fn corner(
        &self,
        point: DVec2,
        draft: &Draft,
        wanted: impl Fn(usize, &Item) -> bool,
    ) -> Option<DVec2> {
        let items = (draft.objects()).filter(|&(index, item)| self.is_on && wanted(index, item));
        nearest(
            point,
            self.reach,
            items.flat_map(|(_, item)| item.shape.corners()),
        )
    }

    /// For the tape: the nearest corner or face in reach, so that it reads the clear distance.
    pub fn surface(&self, point: DVec2, draft: &Draft) -> Option<DVec2> {
        let faces = draft.objects().filter(|_| self.is_on).map(|(_, item)| {
            let core = item.shape.nearest_on_outline(point);
            core + (point - core).normalize_or_zero() * item.shape.half_width()
        });
        let is_sharp = |_, item: &Item| item.shape.half_width() == 0.0 && !item.role.is_backdrop();
        (self.corner(point, draft, is_sharp)).or_else(|| nearest(point, self.reach, faces))
    }
}

/// Whether drawing should line up with it. Cars and waypoints stand at no planned place.
pub(super) fn is_landmark(item: &Item) -> bool {
    !matches!(
        item.role,
        Role::Car(_)
            | Role::Start
            | Role::Target(_)
            | Role::Waypoint(_)
            | Role::Event(_)
            | Role::Gate(..)
    )
}
