//! The vehicles that come with the app, each with the source of its figures.

use crate::car::{Mirrors, Vehicle};
use crate::classes::Class;
use crate::trailer::Trailer;
use tiltyard_geometry::math::asin;

const FOOT: f64 = 0.3048;
/// A vehicle wider than this has a cab at its very front.
const WIDEST_CAR: f64 = 2.2;
/// About what a lorry's mirrors add to its width.
const LORRY_MIRRORS_ADD: f64 = 0.5;
const EUROPEAN_SEMI: Trailer = Trailer {
    hitch: -0.6,
    wheelbase: 7.7,
    length: 13.6,
    width: 2.55,
    rear_overhang: 4.3,
    max_angle: 1.4,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Car(Class),
    Pickup,
    Van,
    BoxTrailer,
    Caravan,
    RefuseTruck,
    EuropeanSemi,
    B85,
    B99,
    PassengerCar,
    CarAndCamper,
    SingleUnitTruck,
    CityBus,
    Wb40,
    Wb62,
}

/// Where a model's figures come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Second-hand figures of a real car. The mirrors are estimated.
    RealCar,
    /// Typical of the class. Every figure is an estimate.
    Typical,
    /// Douglas, Isle of Man. The overhangs and mirrors are estimated.
    Council,
    /// At the EU's limits of length and width. The axles, the lock and the mirrors are estimated.
    EuLimits,
    /// AS/NZS 2890.1, at second hand and so approximate. It counts no mirrors.
    AsNzs,
    /// The Green Book's design vehicles, which count no mirrors. A tractor's rear overhang, a
    /// trailer's body ahead of its axle and its greatest angle are estimated.
    Aashto,
}

impl Default for Model {
    fn default() -> Self {
        Self::Car(Class::default())
    }
}

impl Model {
    pub const ALL: [Self; 18] = [
        Self::Car(Class::City),
        Self::Car(Class::Compact),
        Self::Car(Class::Suv),
        Self::Car(Class::Minivan),
        Self::Pickup,
        Self::Van,
        Self::BoxTrailer,
        Self::Caravan,
        Self::RefuseTruck,
        Self::EuropeanSemi,
        Self::B85,
        Self::B99,
        Self::PassengerCar,
        Self::CarAndCamper,
        Self::SingleUnitTruck,
        Self::CityBus,
        Self::Wb40,
        Self::Wb62,
    ];

    /// Those that the built-in lots tow.
    pub const TOWING: [Self; 3] = [Self::BoxTrailer, Self::Caravan, Self::EuropeanSemi];

    /// As storage spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Car(class) => class.name(),
            Self::Pickup => "pickup",
            Self::Van => "van",
            Self::BoxTrailer => "boxTrailer",
            Self::Caravan => "caravan",
            Self::RefuseTruck => "refuseTruck",
            Self::EuropeanSemi => "europeanSemi",
            Self::B85 => "b85",
            Self::B99 => "b99",
            Self::PassengerCar => "passengerCar",
            Self::SingleUnitTruck => "singleUnitTruck",
            Self::CityBus => "cityBus",
            Self::CarAndCamper => "carAndCamper",
            Self::Wb40 => "wb40",
            Self::Wb62 => "wb62",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    pub fn source(self) -> Source {
        match self {
            Self::Car(_) => Source::RealCar,
            Self::Pickup | Self::Van | Self::BoxTrailer | Self::Caravan => Source::Typical,
            Self::RefuseTruck => Source::Council,
            Self::EuropeanSemi => Source::EuLimits,
            Self::B85 | Self::B99 => Source::AsNzs,
            Self::PassengerCar
            | Self::CarAndCamper
            | Self::SingleUnitTruck
            | Self::CityBus
            | Self::Wb40
            | Self::Wb62 => Source::Aashto,
        }
    }

    pub fn vehicle(self) -> Vehicle {
        let sized = Vehicle::with_turning_circle;
        match self {
            Self::Car(class) => class.vehicle(),
            Self::Pickup => sized(5.89, 2.03, 3.69, 1.24, 14.6).with_usual_mirrors(),
            Self::Van => sized(5.93, 2.02, 3.665, 1.245, 13.4).with_usual_mirrors(),
            Self::BoxTrailer => {
                let car = Class::Compact.vehicle();
                car.towing(car.usual_trailer())
            }
            Self::Caravan => Class::Suv.vehicle().towing(Trailer {
                hitch: 1.1,
                wheelbase: 4.1,
                length: 5.3,
                width: 2.25,
                rear_overhang: 2.35,
                max_angle: 1.1,
            }),
            // Its third axle steers, so it turns about its second.
            Self::RefuseTruck => sized(10.564, 2.524, 4.2, 4.064, 17.0).with_usual_mirrors(),
            Self::B85 => sized(4.91, 1.87, 2.8, 1.19, 11.6),
            Self::B99 => sized(5.2, 1.94, 3.05, 1.2, 12.6),
            Self::PassengerCar => aashto(19.0, 7.0, 3.0, 11.0, 21.0),
            Self::SingleUnitTruck => aashto(30.0, 8.0, 4.0, 20.0, 38.0),
            Self::CityBus => aashto(40.0, 8.5, 7.0, 25.0, 37.8),
            Self::Wb40 => aashto(18.5, 8.0, 3.0, 12.5, 36.0).towing(aashto_semi(33.0, 8.0, 25.5)),
            Self::Wb62 => aashto(26.5, 8.5, 4.0, 19.5, 41.0).towing(aashto_semi(48.0, 8.5, 41.0)),
            Self::CarAndCamper => Self::PassengerCar.vehicle().towing(Trailer {
                hitch: 5.0 * FOOT,
                wheelbase: 5.8,
                length: 7.7,
                width: 8.0 * FOOT,
                rear_overhang: 3.1,
                max_angle: 1.0,
            }),
            Self::EuropeanSemi => {
                let tractor = sized(5.9, 2.5, 3.7, 0.8, 14.6).with_usual_mirrors();
                tractor.towing(EUROPEAN_SEMI)
            }
        }
    }
}

/// From feet. `radius` is that of the front axle's middle at full lock.
fn aashto(length: f64, width: f64, front_overhang: f64, wheelbase: f64, radius: f64) -> Vehicle {
    let rear_overhang = length - front_overhang - wheelbase;
    let [length, width, base, rear] = [length, width, wheelbase, rear_overhang].map(|it| it * FOOT);
    Vehicle {
        lock: asin(wheelbase / radius),
        ..Vehicle::with_turning_circle(length, width, base, rear, 2.0 * radius * FOOT)
    }
}

/// From feet. The kingpin is over the tractor's rear axle.
fn aashto_semi(length: f64, width: f64, kingpin_to_axle: f64) -> Trailer {
    Trailer {
        hitch: 0.0,
        wheelbase: kingpin_to_axle * FOOT,
        length: length * FOOT,
        width: width * FOOT,
        rear_overhang: 4.5 * FOOT,
        max_angle: EUROPEAN_SEMI.max_angle,
    }
}

impl Vehicle {
    fn towing(self, trailer: Trailer) -> Self {
        Self {
            trailer: Some(trailer),
            ..self
        }
    }

    /// A box trailer on a tow ball, for a person to start from.
    pub fn usual_trailer(&self) -> Trailer {
        Trailer {
            hitch: self.rear_overhang + 0.15,
            wheelbase: 2.5,
            length: 2.5,
            width: 1.7,
            rear_overhang: 1.1,
            max_angle: 1.1,
        }
    }

    /// Whether it is built as a lorry or a bus is, and not as a car or a van.
    pub fn is_lorry(&self) -> bool {
        self.width > WIDEST_CAR
    }

    /// An estimate of the width over the mirrors of a body this wide.
    pub fn usual_mirror_width(width: f64) -> f64 {
        match width > WIDEST_CAR {
            true => width + LORRY_MIRRORS_ADD,
            false => width + Self::MIRRORS_ADD,
        }
    }

    /// With mirrors of this width, where a vehicle of its build has them. None stand within the body.
    pub fn with_mirrors_over(self, width: f64) -> Self {
        let at = self.wheelbase.max(self.reach() - 0.5);
        match self.is_lorry() {
            _ if width == self.width => self.folded(),
            true => Self {
                mirrors: Some(Mirrors { width, at }),
                ..self
            },
            false => self.with_mirrors(width),
        }
    }

    fn with_usual_mirrors(self) -> Self {
        self.with_mirrors_over(Self::usual_mirror_width(self.width))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_model_can_exist_and_is_found_by_its_name() {
        for model in Model::ALL {
            assert_eq!(model.vehicle().check(), Ok(()), "{model:?}");
            assert_eq!(Model::named(model.name()), Some(model));
        }
    }

    #[test]
    fn combinations_have_their_published_lengths() {
        for (model, metres) in [
            (Model::Wb40, 45.5 * FOOT),
            (Model::Wb62, 69.0 * FOOT),
            (Model::EuropeanSemi, 16.5),
        ] {
            assert!((model.vehicle().overall_length() - metres).abs() < 1e-9);
        }
    }
}
