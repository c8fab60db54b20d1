//! What the person has typed and chosen.

use super::sizes::{Size, Space};
use crate::ui::Error;
use crate::ui::text::shortened;
use crate::ui::units::Units;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::classes::Class;

pub(super) const LONGEST_NAME: usize = 40;
/// Of both overhangs together. In brochures that give them, the front one is 51% to 54%.
const REAR_SHARE: f64 = 0.475;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    /// `None` when the text is not a length.
    metres: Option<f64>,
    /// As typed, until the units change.
    text: Option<String>,
}

/// A stored one may hold anything, so its sizes are checked whenever they are used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Form {
    pub(super) name: String,
    /// `None` for the person's own car.
    pub(super) class: Option<Class>,
    pub units: Units,
    pub(super) space: Space,
    pub(super) reverse: bool,
    /// Walls stand on a bay's side lines, in place of cars in the next bays.
    pub(super) walls: bool,
    /// The space is on the driver's left.
    pub(super) left: bool,
    /// The person's own sizes. Those of their car wait here while a class is chosen.
    entries: BTreeMap<Size, Entry>,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            name: String::new(),
            class: Some(Class::default()),
            units: Units::Metres,
            space: Space::Bay,
            reverse: true,
            walls: false,
            left: false,
            entries: BTreeMap::new(),
        }
    }
}

impl Form {
    pub fn rename(&mut self, name: &str) {
        self.name = name.trim().chars().take(LONGEST_NAME).collect();
    }

    pub fn set_units(&mut self, units: Units) {
        if std::mem::replace(&mut self.units, units) == units {
            return;
        }
        for entry in self.entries.values_mut().filter(|it| it.metres.is_some()) {
            entry.text = None;
        }
    }

    /// Someone with no car of their own yet starts from the class that they had.
    pub fn choose(&mut self, class: Option<Class>) {
        if class.is_none() && !self.entries.contains_key(&Size::Length) {
            self.adopt_class();
        }
        self.class = class;
    }

    pub fn type_in(&mut self, size: Size, text: String) {
        if Size::CAR.contains(&size) {
            self.adopt_class();
        }
        let (metres, text) = (self.units.parse(&text), Some(text));
        self.entries.insert(size, Entry { metres, text });
    }

    /// Makes the sizes of the chosen class the person's own.
    fn adopt_class(&mut self) {
        if let Some(class) = self.class.take() {
            let entry = |size: Size| Entry {
                metres: size.of(class),
                text: None,
            };
            self.entries
                .extend(Size::CAR.map(|size| (size, entry(size))));
            // Left to be estimated, it follows the width that is typed.
            self.entries.insert(Size::MirrorWidth, Entry::default());
        }
    }

    /// The person's own value of a size, if it has one that counts.
    fn entry(&self, size: Size) -> Option<&Entry> {
        let is_own = self.class.is_none() || !Size::CAR.contains(&size);
        self.entries.get(&size).filter(|_| is_own)
    }

    /// The sizes that count for the chosen space.
    pub fn sizes(&self) -> impl Iterator<Item = Size> + use<> {
        let own = self.space.sizes().iter().copied();
        Size::CAR.into_iter().chain(own).chain([Size::Margin])
    }

    pub fn text(&self, size: Size) -> String {
        match self.entry(size) {
            Some(Entry {
                text: Some(text), ..
            }) => text.clone(),
            Some(Entry { metres: None, .. }) => String::new(),
            _ => self.units.typed(self.metres(size)),
        }
    }

    /// NaN for a text that is not a length.
    pub fn metres(&self, size: Size) -> f64 {
        match self.entry(size) {
            Some(entry) => entry
                .metres
                .or_else(|| self.estimate(size))
                .unwrap_or(f64::NAN),
            None => size
                .of(self.class.unwrap_or_default())
                .unwrap_or(size.declared().1[1]),
        }
    }

    /// For a size that brochures seldom give, while its field is empty.
    pub fn estimate(&self, size: Size) -> Option<f64> {
        let entry = self.entry(size).filter(|it| it.metres.is_none())?;
        let is_empty = entry.text.as_ref().is_none_or(|it| it.trim().is_empty());
        let metres = |size| self.metres(size);
        match size {
            Size::RearOverhang if is_empty => {
                Some(REAR_SHARE * (metres(Size::Length) - metres(Size::Wheelbase)).max(0.0))
            }
            Size::MirrorWidth if is_empty => Some(metres(Size::Width) + Vehicle::MIRRORS_ADD),
            _ => None,
        }
    }

    /// For the first size that is refused: the same figure in other units, where that is in range.
    pub fn readings(&self) -> Vec<(Size, String)> {
        let Some(size) = self.sizes().find(|&size| self.fault(size).is_some()) else {
            return Vec::new();
        };
        let [least, _, most] = size.declared().1;
        let fits = |text: &String| {
            self.units
                .parse(text)
                .is_some_and(|it| (least..=most).contains(&it))
        };
        let texts = ["mm", "cm", "in"].map(|unit| format!("{} {unit}", self.text(size).trim()));
        texts
            .into_iter()
            .filter(fits)
            .map(|text| (size, text))
            .collect()
    }

    /// What is wrong with one size, taken alone.
    pub fn fault(&self, size: Size) -> Option<Error> {
        let [least, _, most] = size.declared().1;
        let (metres, text) = (self.metres(size), self.text(size));
        let message = match self.units {
            _ if (least..=most).contains(&metres) => return None,
            _ if !metres.is_nan() => msg!("fit.outOfRange"),
            _ if text.trim().is_empty() => msg!("fit.empty"),
            Units::Metres => msg!("fit.notMetres"),
            Units::Feet => msg!("fit.notFeet"),
        };
        // Rounded inward, so that the limits as written are allowed.
        let slack = if self.units == Units::Feet {
            0.0127
        } else {
            0.0
        };
        Some(error!(
            message,
            name = size.label(),
            text = shortened(&text),
            value = shortened(&self.units.length(metres)),
            least = self.units.at_least(least),
            most = self.units.length(most - slack)
        ))
    }

    /// The car, or why this car or this space cannot exist.
    pub fn checked(&self) -> Result<Vehicle, Error> {
        if let Some(fault) = self.sizes().find_map(|size| self.fault(size)) {
            return Err(fault);
        }
        let [length, width, wheelbase, overhang, circle, mirrors] =
            Size::CAR.map(|size| self.metres(size));
        let vehicle = Vehicle::with_turning_circle(length, width, wheelbase, overhang, circle)
            .with_mirrors(mirrors);
        vehicle.check()?;
        let exceeds = |size, other| self.metres(size) > self.metres(other);
        match self.space {
            Space::Garage if exceeds(Size::Door, Size::GarageWidth) => {
                Err(error!("fit.doorTooWide"))
            }
            Space::Roadside if exceeds(Size::ParkedWidth, Size::Road) => Err(error!("fit.noRoad")),
            _ => Ok(vehicle),
        }
    }
}
