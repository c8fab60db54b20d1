//! A plan that is being driven, with or without a trailer.

use super::Surroundings;
use super::route::Route;
use super::towing::TrailerRoute;
use tiltyard_planner::Plan;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::driver::{Controls, Handling};

#[derive(Clone)]
pub(super) enum Course {
    Car(Route),
    Trailer(TrailerRoute),
}

impl Course {
    pub fn new(plan: Plan, vehicle: Vehicle, handling: &Handling) -> Self {
        match TrailerRoute::new(&plan, vehicle) {
            Some(route) => Self::Trailer(route),
            None => Self::Car(Route::new(plan, vehicle, handling)),
        }
    }

    pub fn plan(&self) -> &Plan {
        match self {
            Self::Car(route) => &route.plan,
            Self::Trailer(route) => &route.plan,
        }
    }

    /// Metres of the plan that have been driven.
    pub fn along(&self) -> f64 {
        match self {
            Self::Car(route) => route.along(),
            Self::Trailer(route) => route.along(),
        }
    }

    /// Catches up with the vehicle, and says whether the plan still holds.
    pub fn follow(&mut self, around: &Surroundings) -> bool {
        match self {
            Self::Car(route) => route.follow(around),
            Self::Trailer(route) => route.follow(around),
        }
    }

    /// The metres that are free of road users, and this tick's controls. `None` at the end.
    pub fn drive(&self, around: &Surroundings) -> Option<(f64, Controls)> {
        match self {
            Self::Car(route) => route.drive(around),
            Self::Trailer(route) => route.drive(around),
        }
    }

    pub fn is_much_easier_than(&self, other: &Plan) -> bool {
        const DETOUR: f64 = 10.0;
        let (plan, along) = (self.plan(), self.along());
        let mut driven = 0.0;
        let changes_left = plan.moves.windows(2).filter(|pair| {
            driven += pair[0].length.abs();
            driven > along && pair[0].gear() != pair[1].gear()
        });
        other.gear_changes() > changes_left.count() + 1
            || other.length() > plan.length() - along + DETOUR
    }
}
