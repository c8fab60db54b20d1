//! What the person has typed and chosen.

use crate::frame::errors::Worded;
use crate::frame::text::shortened;
use crate::frame::units::Units;
use tiltyard_planner::DEFAULT_MARGIN;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::classes::Class;

pub(super) const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Space {
    #[default]
    Bay,
    Roadside,
    Garage,
}

impl Space {
    pub const ALL: [Self; 3] = [Self::Bay, Self::Roadside, Self::Garage];
    pub const NAMES: [&str; 3] = ["bay", "roadside", "garage"];

    pub fn label(self) -> String {
        tr!(&format!("fit.{}", Self::NAMES[self as usize]))
    }

    pub fn sizes(self) -> &'static [Size] {
        use Size::*;
        match self {
            Self::Bay => &[BayWidth, BayLength, Aisle],
            Self::Roadside => &[Gap, ParkedWidth, Road],
            Self::Garage => &[
                GarageWidth,
                GarageLength,
                Door,
                DriveLength,
                DriveWidth,
                Lane,
            ],
        }
    }
}

/// A length that can be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    Length,
    Width,
    Wheelbase,
    RearOverhang,
    TurningCircle,
    Margin,
    BayWidth,
    BayLength,
    Aisle,
    Gap,
    ParkedWidth,
    Road,
    GarageWidth,
    GarageLength,
    Door,
    DriveLength,
    DriveWidth,
    Lane,
}

/// For each [`Size`]: the key of its label, whose last word names it, and its least, its first
/// and its greatest value in metres. A class gives the car's first values.
const SIZES: [(&str, [f64; 3]); 18] = [
    ("vehicle.length", [1.0, 0.0, 20.0]),
    ("vehicle.width", [0.5, 0.0, 4.0]),
    ("vehicle.wheelbase", [0.5, 0.0, 15.0]),
    ("vehicle.rearOverhang", [0.0, 0.0, 10.0]),
    ("fit.turningCircle", [1.0, 0.0, 60.0]),
    ("fit.margin", [0.0, DEFAULT_MARGIN, 1.0]),
    ("fit.bayWidth", [1.0, 2.5, 10.0]),
    ("fit.bayLength", [1.0, 5.0, 30.0]),
    ("fit.aisle", [1.0, 6.0, 30.0]),
    ("fit.gap", [1.0, 6.0, 50.0]),
    ("fit.parkedWidth", [0.5, 1.8, 4.0]),
    ("fit.road", [1.0, 6.5, 30.0]),
    ("fit.garageWidth", [1.0, 3.0, 20.0]),
    ("fit.garageLength", [1.0, 6.0, 30.0]),
    ("fit.door", [1.0, 2.4, 20.0]),
    ("fit.driveLength", [0.0, 2.0, 30.0]),
    ("fit.driveWidth", [1.0, 3.5, 30.0]),
    ("fit.lane", [1.0, 5.0, 30.0]),
];

impl Size {
    pub const CAR: [Self; 5] = [
        Self::Length,
        Self::Width,
        Self::Wheelbase,
        Self::RearOverhang,
        Self::TurningCircle,
    ];

    pub fn name(self) -> &'static str {
        let key = SIZES[self as usize].0;
        key.split_once('.').map_or(key, |(_, name)| name)
    }

    pub fn label(self) -> String {
        tr!(SIZES[self as usize].0)
    }
}

#[derive(Clone, Debug)]
struct Entry {
    /// `None` when the text is not a length.
    metres: Option<f64>,
    /// As typed, until the units change.
    text: Option<String>,
}

impl Entry {
    fn of(metres: f64) -> Self {
        Self {
            metres: Some(metres),
            text: None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Form {
    pub name: String,
    /// `None` once one of the car's sizes has been typed.
    pub class: Option<Class>,
    pub units: Units,
    pub space: Space,
    pub reverse: bool,
    /// Walls stand on a bay's side lines, in place of cars in the next bays.
    pub walls: bool,
    /// The space is on the driver's left.
    pub left: bool,
    entries: [Entry; SIZES.len()],
}

impl Default for Form {
    fn default() -> Self {
        let mut form = Self {
            name: String::new(),
            class: None,
            units: Units::Metres,
            space: Space::Bay,
            reverse: true,
            walls: false,
            left: false,
            entries: SIZES.map(|(_, [_, first, _])| Entry::of(first)),
        };
        form.choose(Class::default());
        form
    }
}

impl Form {
    /// Takes the value of a control. One that makes no sense is ignored.
    pub fn set(&mut self, control: &str, value: &str) {
        let among = |names: &[&str]| names.iter().position(|&name| name == value);
        match control {
            "name" => self.name = value.trim().chars().take(LONGEST_NAME).collect(),
            "class" => match among(&Class::NAMES) {
                Some(index) => self.choose(Class::ALL[index]),
                None => self.class = None,
            },
            "space" => self.space = among(&Space::NAMES).map_or(self.space, |at| Space::ALL[at]),
            "entry" => self.reverse = value == "reverse",
            "walls" => self.walls = value == "1",
            "left" => self.left = value == "1",
            "units" => {
                self.units = if value == "ft" {
                    Units::Feet
                } else {
                    Units::Metres
                };
                let read = self
                    .entries
                    .iter_mut()
                    .filter(|entry| entry.metres.is_some());
                read.for_each(|entry| entry.text = None);
            }
            _ => {
                let Some(size) = self.sizes().find(|size| size.name() == control) else {
                    return;
                };
                self.entries[size as usize] = Entry {
                    metres: self.units.parse(value),
                    text: Some(value.to_owned()),
                };
                self.class = self.class.filter(|_| !Size::CAR.contains(&size));
            }
        }
    }

    fn choose(&mut self, class: Class) {
        let car = class.vehicle();
        let sizes = [
            car.length,
            car.width,
            car.wheelbase,
            car.rear_overhang,
            car.turning_circle(),
        ];
        self.entries[..sizes.len()].clone_from_slice(&sizes.map(Entry::of));
        self.class = Some(class);
    }

    /// The sizes that count for the chosen space.
    pub fn sizes(&self) -> impl Iterator<Item = Size> + use<> {
        let own = self.space.sizes().iter().copied();
        Size::CAR.into_iter().chain(own).chain([Size::Margin])
    }

    pub fn text(&self, size: Size) -> String {
        let typed = self.entries[size as usize].text.clone();
        typed.unwrap_or_else(|| self.units.typed(self.metres(size)))
    }

    /// NaN for a text that is not a length.
    pub fn metres(&self, size: Size) -> f64 {
        self.entries[size as usize].metres.unwrap_or(f64::NAN)
    }

    /// What is wrong with one size, taken alone.
    pub fn fault(&self, size: Size) -> Option<String> {
        let [least, _, most] = SIZES[size as usize].1;
        let (metres, text) = (self.metres(size), self.text(size));
        let key = match self.units {
            _ if (least..=most).contains(&metres) => return None,
            _ if !metres.is_nan() => "fit.outOfRange",
            _ if text.trim().is_empty() => "fit.empty",
            Units::Metres => "fit.notMetres",
            Units::Feet => "fit.notFeet",
        };
        // Rounded inward, so that the limits as written are allowed.
        let slack = if self.units == Units::Feet {
            0.0127
        } else {
            0.0
        };
        Some(tr!(
            key,
            name = size.label(),
            text = shortened(&text),
            value = shortened(&self.units.length(metres)),
            least = self.units.at_least(least),
            most = self.units.length(most - slack)
        ))
    }

    /// The car, or why this car or this space cannot exist.
    pub fn checked(&self) -> Result<Vehicle, String> {
        if let Some(fault) = self.sizes().find_map(|size| self.fault(size)) {
            return Err(fault);
        }
        let [length, width, wheelbase, overhang, circle] = Size::CAR.map(|size| self.metres(size));
        let vehicle = Vehicle::with_turning_circle(length, width, wheelbase, overhang, circle);
        vehicle.check().map_err(|e| e.worded())?;
        let exceeds = |size, other| self.metres(size) > self.metres(other);
        match self.space {
            Space::Garage if exceeds(Size::Door, Size::GarageWidth) => Err(tr!("fit.doorTooWide")),
            Space::Roadside if exceeds(Size::ParkedWidth, Size::Road) => Err(tr!("fit.noRoad")),
            _ => Ok(vehicle),
        }
    }
}
