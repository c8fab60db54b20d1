//! A vehicle whose sizes are being typed.

use crate::ui::Error;
use crate::ui::length_field::{LengthField, Typed};
use crate::ui::messages::Message;
use crate::ui::units::Units;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::library::Model;

/// Of both overhangs together. In brochures that give them, the front one is 51% to 54%.
const REAR_SHARE: f64 = 0.475;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Size {
    Length,
    Width,
    Wheelbase,
    RearOverhang,
    TurningCircle,
    MirrorWidth,
    TrailerLength,
    TrailerWidth,
    TrailerWheelbase,
    TrailerOverhang,
    Hitch,
}

impl Size {
    pub const VEHICLE: [Self; 6] = [
        Self::Length,
        Self::Width,
        Self::Wheelbase,
        Self::RearOverhang,
        Self::TurningCircle,
        Self::MirrorWidth,
    ];
    pub const TRAILER: [Self; 5] = [
        Self::TrailerLength,
        Self::TrailerWidth,
        Self::TrailerWheelbase,
        Self::TrailerOverhang,
        Self::Hitch,
    ];

    /// Its label, and its least and greatest value in metres.
    fn declared(self) -> (Message, [f64; 2]) {
        match self {
            Self::Length => (msg!("vehicle.length"), [1.0, 20.0]),
            Self::Width => (msg!("vehicle.width"), [0.5, 4.0]),
            Self::Wheelbase => (msg!("vehicle.wheelbase"), [0.5, 15.0]),
            Self::RearOverhang => (msg!("vehicle.rearOverhang"), [0.0, 10.0]),
            Self::TurningCircle => (msg!("vehicle.turningCircle"), [1.0, 60.0]),
            Self::MirrorWidth => (msg!("vehicle.mirrorWidth"), [0.5, 5.0]),
            Self::TrailerLength => (msg!("garage.trailerLength"), [0.5, 30.0]),
            Self::TrailerWidth => (msg!("garage.trailerWidth"), [0.5, 5.0]),
            Self::TrailerWheelbase => (msg!("garage.trailerWheelbase"), [0.5, 30.0]),
            Self::TrailerOverhang => (msg!("garage.trailerOverhang"), [0.0, 15.0]),
            Self::Hitch => (msg!("garage.hitch"), [-5.0, 10.0]),
        }
    }

    fn of(self, vehicle: &Vehicle) -> f64 {
        let trailer = vehicle.trailer.unwrap_or_else(|| vehicle.usual_trailer());
        match self {
            Self::Length => vehicle.length,
            Self::Width => vehicle.width,
            Self::Wheelbase => vehicle.wheelbase,
            Self::RearOverhang => vehicle.rear_overhang,
            Self::TurningCircle => vehicle.turning_circle(),
            Self::MirrorWidth => vehicle.full_width(),
            Self::TrailerLength => trailer.length,
            Self::TrailerWidth => trailer.width,
            Self::TrailerWheelbase => trailer.wheelbase,
            Self::TrailerOverhang => trailer.rear_overhang,
            Self::Hitch => trailer.hitch,
        }
    }
}

/// A stored one may hold anything, so it is checked whenever it is used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sizes {
    /// The last vehicle that they described. It gives each size that was never typed.
    vehicle: Vehicle,
    #[serde(default)]
    typed: BTreeMap<Size, Typed>,
}

impl From<Vehicle> for Sizes {
    fn from(vehicle: Vehicle) -> Self {
        Self {
            vehicle,
            typed: BTreeMap::new(),
        }
    }
}

impl Sizes {
    /// What to drive, even while a size is being mended.
    pub fn vehicle(&self) -> Vehicle {
        match self.vehicle.check() {
            Ok(()) => self.vehicle,
            Err(_) => Model::default().vehicle(),
        }
    }

    pub fn type_in(&mut self, size: Size, typed: Typed) {
        // Left to be estimated, the width over the mirrors follows the body's.
        if size == Size::Width && !self.typed.contains_key(&Size::MirrorWidth) {
            self.typed.insert(Size::MirrorWidth, Typed::default());
        }
        self.typed.insert(size, typed);
        self.settle();
    }

    /// What was typed for a trailer waits while it is unhitched.
    pub fn tow(&mut self, on: bool) {
        self.vehicle.trailer = on.then(|| self.vehicle.usual_trailer());
        self.settle();
    }

    fn settle(&mut self) {
        if let Ok(vehicle) = self.checked(Units::Metres) {
            self.vehicle = vehicle;
        }
    }

    pub fn tows(&self) -> bool {
        self.vehicle.trailer.is_some()
    }

    /// Those that count.
    pub fn fields(&self, units: Units) -> impl Iterator<Item = (Size, LengthField<'_>)> {
        let trailer = Size::TRAILER.into_iter().filter(|_| self.tows());
        (Size::VEHICLE.into_iter().chain(trailer)).map(move |size| {
            let (label, range) = size.declared();
            let field = LengthField {
                label,
                range,
                typed: self.typed.get(&size),
                metres: self.metres(size),
                units,
            };
            (size, field)
        })
    }

    /// Sizes that brochures seldom give are estimated while their fields are empty.
    fn metres(&self, size: Size) -> f64 {
        let metres = |size| self.metres(size);
        match (self.typed.get(&size), size) {
            (None, _) => size.of(&self.vehicle),
            (Some(typed), Size::RearOverhang) if typed.is_empty() => {
                REAR_SHARE * (metres(Size::Length) - metres(Size::Wheelbase)).max(0.0)
            }
            (Some(typed), Size::MirrorWidth) if typed.is_empty() => {
                Vehicle::usual_mirror_width(metres(Size::Width))
            }
            (Some(typed), _) => typed.metres().unwrap_or(f64::NAN),
        }
    }

    /// The vehicle, or why it cannot exist.
    pub fn checked(&self, units: Units) -> Result<Vehicle, Error> {
        if self.typed.is_empty() {
            self.vehicle.check()?;
            return Ok(self.vehicle);
        }
        if let Some(fault) = self.fields(units).find_map(|(_, field)| field.fault()) {
            return Err(fault);
        }
        let [length, width, wheelbase, overhang, circle, mirrors] =
            Size::VEHICLE.map(|size| self.metres(size));
        let mut vehicle = Vehicle::with_turning_circle(length, width, wheelbase, overhang, circle)
            .with_mirrors_over(mirrors);
        vehicle.trailer = self.vehicle.trailer.map(|mut it| {
            [
                it.length,
                it.width,
                it.wheelbase,
                it.rear_overhang,
                it.hitch,
            ] = Size::TRAILER.map(|size| self.metres(size));
            it
        });
        vehicle.check()?;
        Ok(vehicle)
    }
}
