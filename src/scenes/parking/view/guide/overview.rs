//! The camera that keeps the rest of a manoeuvre in view.

use crate::scenes::Look;
use crate::scenes::manoeuvre::Manoeuvre;
use crate::scenes::parking::simulation::attempt::Attempt;
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::{approach, lerp};
use tiltyard_render::camera::Camera;

/// The share of a change of view that is made in a frame.
const GLIDE: f64 = 0.06;
/// The view takes in this many metres at the end of the plan. It closes in by stages, because the
/// ground is painted anew at each scale.
const STRETCHES: [f64; 3] = [9.0, 20.0, 80.0];
/// The car is never shown shorter than this many pixels.
const SMALLEST_CAR: f64 = 52.0;

/// Each is the ground to show, or `None` for the scene's usual view.
#[derive(Default)]
pub(crate) struct Overview {
    from: Option<Bounds>,
    to: Option<Bounds>,
    /// How much of the change is still to make.
    left: f64,
}

/// The ground round the bay and the metres that are `left` of the way into it.
pub(super) fn ground_ahead(manoeuvre: &Manoeuvre, left: f64, attempt: &Attempt) -> Bounds {
    let Manoeuvre { vehicle, plan, .. } = manoeuvre;
    let stretch = STRETCHES
        .into_iter()
        .find(|&it| it >= left)
        .unwrap_or(STRETCHES[2]);
    let places = (0..=20).map(|part| plan.length() - stretch * f64::from(part) / 20.0);
    let bay = Bounds::around(&attempt.lot.target.bay.corners());
    places
        .flat_map(|along| vehicle.bodies(plan.stance_at(along)).flatten())
        .fold(bay, Bounds::including)
        // Of a long way, with some of the road behind the car.
        .padded(stretch / 40.0)
}

impl Overview {
    pub fn ground(&self) -> Option<Bounds> {
        self.to
    }

    /// Moves a frame's worth toward `wanted`, and says whether it had to.
    pub fn glide(&mut self, wanted: Option<Bounds>) -> bool {
        if self.left == 0.0 && self.to != wanted {
            (self.from, self.to, self.left) = (self.to, wanted, 1.0);
        }
        let before = self.left;
        self.left = approach(before, 0.0, GLIDE);
        before > 0.0
    }

    pub fn camera(&self, usual: Camera, attempt: &Attempt, look: &Look) -> Camera {
        let showing = |ground: Option<Bounds>| match ground {
            Some(ground) if usual.angle == 0.0 => widened(usual, ground, attempt, look),
            _ => usual,
        };
        let (from, to) = (showing(self.from), showing(self.to));
        let left = if look.reduced_motion { 0.0 } else { self.left };
        let share = left * left * (3.0 - 2.0 * left);
        Camera {
            centre: to.centre + (from.centre - to.centre) * share,
            scale: lerp(to.scale, from.scale, share),
            ..usual
        }
    }
}

/// Shows all of `ground`, unless the car would then be too small to steer by.
fn widened(usual: Camera, ground: Bounds, attempt: &Attempt, look: &Look) -> Camera {
    let (centre, length) = (
        attempt.player.centre(look.blend),
        attempt.player.vehicle.overall_length(),
    );
    let fitting = Camera::fitting(usual.view, ground, 12.0).scale;
    if fitting * length < SMALLEST_CAR {
        return usual;
    }
    let scale = (fitting * look.zoom).min(usual.scale);
    let slack = (usual.view.clear.size() / (2.0 * scale) - 0.7 * length).max(DVec2::ZERO);
    Camera::new(
        usual.view,
        centre + (ground.centre() - centre).max(-slack).min(slack),
        scale,
    )
}
