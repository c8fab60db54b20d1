//! Tracks the space that traffic leaves free for the player.

use super::Player;
use super::oriented_box::OrientedBox;
use tiltyard_geometry::DT;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Stance;

/// Seconds of the player's present motion that others stay out of.
const PREDICTION_TIME: f64 = 2.0;
/// Within this many metres of the target, a player is taken to be parking.
const PARKING_RANGE: f64 = 12.0;
/// Metres round the target that cars then leave free.
const WORKING_SPACE: f64 = 3.4;
/// Seconds of standing after which a player is no longer taken to be parking.
const PARKING_TIMEOUT: f64 = 12.0;
const MOST_CLAIMED: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct PlayerSpace {
    pub body: OrientedBox,
    trailer: Option<OrientedBox>,
    pub speed: f64,
    /// Where the present speed and steering lead.
    pub ahead: Vec<OrientedBox>,
    /// Where the autopilot is about to drive.
    pub claim: Vec<OrientedBox>,
    /// The space round the target, while the player is parking.
    pub working_space: Option<OrientedBox>,
    /// Seconds for which the working space is still kept.
    pub kept_for: f64,
}

impl PlayerSpace {
    pub fn standing(vehicle: &Vehicle, stance: Stance) -> Self {
        Self {
            body: OrientedBox::from_corners(vehicle.body(stance.pose())),
            trailer: OrientedBox::trailer(vehicle, stance),
            ..Self::default()
        }
    }

    pub fn follow(&mut self, player: &Player, target: &OrientedBox) {
        let Player {
            vehicle,
            car,
            claim,
        } = *player;
        self.body = OrientedBox::body(vehicle, car.pose);
        self.trailer = OrientedBox::trailer(vehicle, car.stance());
        let boxes = |stance: Stance| {
            let body = OrientedBox::body(vehicle, stance.pose());
            std::iter::once(body).chain(OrientedBox::trailer(vehicle, stance))
        };
        self.speed = car.speed.abs();
        self.kept_for = (self.kept_for - DT).max(0.0);
        self.ahead.clear();
        if car.speed != 0.0 {
            self.kept_for = PARKING_TIMEOUT;
            let reach = car.speed * PREDICTION_TIME + car.speed.signum();
            let later = [1.0, 2.0, 3.0].map(|third| car.advanced(vehicle, reach * third / 3.0));
            (self.ahead).extend(later.iter().flat_map(|it| boxes(it.stance())));
        }
        self.claim.clear();
        let claimed = claim.iter().take(MOST_CLAIMED);
        self.claim.extend(claimed.copied().flat_map(boxes));
        let near = self
            .units()
            .any(|it| it.centre.distance(target.centre) < PARKING_RANGE);
        self.working_space =
            (near && self.kept_for > 0.0).then(|| target.padded(WORKING_SPACE, WORKING_SPACE));
    }

    /// The body, and any trailer.
    pub fn units(&self) -> impl Iterator<Item = &OrientedBox> {
        std::iter::once(&self.body).chain(&self.trailer)
    }

    pub fn is_within(&self, margin: f64, shape: &OrientedBox) -> bool {
        self.units().any(|it| it.is_within(margin, shape))
    }

    pub fn claims(&self, shape: &OrientedBox, margin: f64) -> bool {
        self.claim.iter().any(|it| it.is_within(margin, shape))
    }

    /// Whether the player could stop gently short of `place` after a slow reaction.
    pub fn can_stop_for(&self, place: &OrientedBox) -> bool {
        const REACTION: f64 = 1.5;
        const BRAKING: f64 = 2.0;
        const SPARE: f64 = 2.0;
        let distance = self.speed * (REACTION + self.speed / (2.0 * BRAKING));
        !self.is_within(distance + SPARE, place)
    }
}
