//! Words how far a parked vehicle's doors and boot open.

use crate::ui::text::listed;
use crate::ui::units::Units;
use tiltyard_sim::lot::{Door, Lot, Opening};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Stance;

pub(crate) struct Doors {
    openings: Vec<Opening>,
    is_car: bool,
}

impl Doors {
    pub fn new(lot: &Lot, vehicle: &Vehicle, parked: Stance) -> Self {
        Self {
            openings: lot.openings(vehicle, parked),
            is_car: !vehicle.is_lorry() && vehicle.trailer.is_none(),
        }
    }

    fn name(&self, door: Door) -> String {
        match door {
            Door::FrontLeft => tr!("doors.frontLeft"),
            Door::FrontRight => tr!("doors.frontRight"),
            Door::RearLeft => tr!("doors.rearLeft"),
            Door::RearRight => tr!("doors.rearRight"),
            Door::Boot if self.is_car => tr!("doors.boot"),
            Door::Boot => tr!("doors.back"),
        }
    }

    /// Each one, with whether it opens far enough.
    pub fn facts(&self, units: Units) -> Vec<(String, String)> {
        let fact = |opening: &Opening| {
            let verdict = match opening.room.map(|it| units.length(it)) {
                None => tr!("doors.fully"),
                Some(room) if opening.is_enough() => tr!("doors.enough", room = room),
                Some(room) => tr!("doors.tight", room = room),
            };
            (self.name(opening.door), verdict)
        };
        self.openings.iter().map(fact).collect()
    }

    /// Names those that do not open far enough.
    pub fn sentence(&self, units: Units) -> String {
        let tight = self.openings.iter().filter(|it| !it.is_enough());
        let tight: Vec<_> = tight
            .filter_map(|it| Some((self.name(it.door), units.length(it.room?))))
            .collect();
        let message = match (tight.is_empty(), self.is_car) {
            (true, true) => msg!("doors.allOpen"),
            (true, false) => msg!("doors.allOpenWithBack"),
            (false, _) => msg!("doors.someTight"),
        };
        tr!(
            message,
            doors = listed(&tight),
            needed = units.length(Door::NEEDED)
        )
    }
}
