//! One kinematic bicycle model moves the player, the traffic and the autopilot.

use crate::trailer::{Stance, Trailer};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{atan, atan2, tan};

/// A car's sizes in metres, and its steering lock in radians.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Vehicle {
    pub length: f64,
    pub width: f64,
    pub wheelbase: f64,
    pub rear_overhang: f64,
    /// The greatest angle of the bicycle's one front wheel.
    pub lock: f64,
    /// `None` when they are folded, or counted in the width.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mirrors: Option<Mirrors>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trailer: Option<Trailer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mirrors {
    /// From tip to tip.
    pub width: f64,
    /// How far ahead of the rear axle they are.
    pub at: f64,
}

/// Why a car cannot exist.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum VehicleError {
    #[error("{size:?} must be from {least} to {most} m")]
    BadSize { size: Size, least: f64, most: f64 },
    #[error("the front axle is outside the body")]
    AxleOutside,
    #[error("the car turns too tightly")]
    TurnsTooTightly,
    #[error("the car turns too widely")]
    TurnsTooWidely,
    #[error("the greatest hitch angle must be from {least} to {most} rad")]
    BadHitchLimit { least: f64, most: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Length,
    Width,
    Wheelbase,
    RearOverhang,
    MirrorWidth,
    MirrorPlace,
    Hitch,
    TrailerWheelbase,
    TrailerLength,
    TrailerWidth,
    TrailerOverhang,
}

impl Vehicle {
    /// How much narrower the track is than the body.
    pub(crate) const TRACK_INSET: f64 = 0.26;
    /// About what mirrors add to a car's width.
    pub const MIRRORS_ADD: f64 = 0.2;

    /// From the kerb-to-kerb `turning_circle`, which is the diameter that the outer front wheel draws.
    pub fn with_turning_circle(
        length: f64,
        width: f64,
        wheelbase: f64,
        rear_overhang: f64,
        turning_circle: f64,
    ) -> Self {
        let outer = turning_circle / 2.0;
        let radius =
            (outer * outer - wheelbase * wheelbase).sqrt() - (width - Self::TRACK_INSET) / 2.0;
        Self {
            length,
            width,
            wheelbase,
            rear_overhang,
            lock: atan(wheelbase / radius),
            mirrors: None,
            trailer: None,
        }
    }

    /// With mirrors of this width, where a car has them: just behind the bonnet.
    pub fn with_mirrors(self, width: f64) -> Self {
        let mirrors = Some(Mirrors {
            width,
            at: 0.7 * self.wheelbase,
        });
        Self { mirrors, ..self }
    }

    pub fn folded(self) -> Self {
        Self {
            mirrors: None,
            ..self
        }
    }

    /// Over the mirrors.
    pub fn full_width(&self) -> f64 {
        self.mirrors.map_or(self.width, |mirrors| mirrors.width)
    }

    /// Refuses a car that cannot exist, and says why.
    pub fn check(&self) -> Result<(), VehicleError> {
        let sizes = [
            (Size::Length, self.length, 1.0, 30.0),
            (Size::Width, self.width, 0.5, 5.0),
            (Size::Wheelbase, self.wheelbase, 0.5, 30.0),
            (Size::RearOverhang, self.rear_overhang, 0.0, 30.0),
        ];
        let mirrors = self.mirrors.iter().flat_map(|it| {
            [
                (Size::MirrorWidth, it.width, self.width, self.width + 2.0),
                (
                    Size::MirrorPlace,
                    it.at,
                    0.0 - self.rear_overhang,
                    self.reach(),
                ),
            ]
        });
        for (size, value, least, most) in sizes.into_iter().chain(mirrors) {
            if !(least..=most).contains(&value) {
                return Err(VehicleError::BadSize { size, least, most });
            }
        }
        if self.wheelbase + self.rear_overhang > self.length + 1e-9 {
            return Err(VehicleError::AxleOutside);
        }
        // The turning centre must lie outside the inner wheels, or they would turn past 90°.
        // A turning circle too small for the wheelbase gives a lock that is negative or NaN.
        if !(0.0..1.5).contains(&self.lock) || self.least_radius() < self.track() / 2.0 {
            return Err(VehicleError::TurnsTooTightly);
        }
        if self.lock < 5f64.to_radians() {
            return Err(VehicleError::TurnsTooWidely);
        }
        (self.trailer).map_or(Ok(()), |it| it.check(self.wheelbase))
    }

    /// The diameter that the outer front wheel draws at full lock.
    pub fn turning_circle(&self) -> f64 {
        2.0 * DVec2::new(self.wheelbase, self.least_radius() + self.track() / 2.0).length()
    }

    pub fn track(&self) -> f64 {
        self.width - Self::TRACK_INSET
    }

    /// From the rear axle to the front bumper.
    pub fn reach(&self) -> f64 {
        self.length - self.rear_overhang
    }

    /// From the rear axle to the middle of the body.
    pub fn centre_offset(&self) -> f64 {
        self.length / 2.0 - self.rear_overhang
    }

    pub fn curvature(&self, steer: f64) -> f64 {
        tan(steer) / self.wheelbase
    }

    /// The rear axle's radius at full lock.
    pub fn least_radius(&self) -> f64 {
        1.0 / self.curvature(self.lock)
    }

    /// The body in the rear axle's frame.
    pub fn outline(&self) -> Bounds {
        let side = self.width / 2.0;
        Bounds::new(
            DVec2::new(-self.rear_overhang, -side),
            DVec2::new(self.reach(), side),
        )
    }

    /// The body's corners: rear right, front right, front left, rear left.
    pub fn body(&self, pose: Pose) -> [DVec2; 4] {
        let heading = pose.heading();
        (self.outline().corners()).map(|corner| pose.position() + heading.rotate(corner))
    }

    /// Ackermann angles of the left and right front wheels, whose axles meet on the rear one.
    pub fn wheel_angles(&self, steer: f64) -> [f64; 2] {
        let shift = self.curvature(steer) * self.track() / 2.0;
        [1.0 - shift, 1.0 + shift].map(|share| atan2(tan(steer), share))
    }
}

/// A car in motion. `speed` is negative in reverse, and `steer` positive to the left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Car {
    pub pose: Pose,
    pub speed: f64,
    pub steer: f64,
    /// Its yaw less its trailer's; 0 with no trailer.
    pub hitch_angle: f64,
}

impl Car {
    pub fn standing(stance: impl Into<Stance>) -> Self {
        let stance = stance.into();
        Self {
            pose: stance.pose(),
            hitch_angle: stance.hitch_angle(),
            ..Self::default()
        }
    }

    pub fn stance(&self) -> Stance {
        Stance::new(self.pose, self.hitch_angle)
    }

    /// After `distance` (negative in reverse) with the steering held.
    pub fn advanced(self, vehicle: &Vehicle, distance: f64) -> Self {
        let curvature = vehicle.curvature(self.steer);
        let trailer = vehicle.trailer.filter(|_| distance != 0.0);
        Self {
            pose: self.pose.advanced(distance, curvature),
            hitch_angle: trailer.map_or(self.hitch_angle, |it| {
                it.angle_after(self.hitch_angle, distance, curvature)
            }),
            ..self
        }
    }

    /// How much of `distance` it can drive before its trailer jackknifes, if not all.
    pub fn jackknife(&self, vehicle: &Vehicle, distance: f64) -> Option<f64> {
        (vehicle.trailer?).jackknife(self.hitch_angle, distance, vehicle.curvature(self.steer))
    }
}
