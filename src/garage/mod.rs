//! The garage: the library's vehicles and the person's own, and which of them is chosen.

mod chooser;
mod doors;
mod sizes;
mod storage;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use chooser::source_words;
pub(crate) use doors::Doors;
pub(crate) use sizes::{Size, Sizes};

use crate::document::storage::{Preference, Section, Storage};
use crate::ui::errors::Worded;
use crate::ui::length_field::Typed;
use crate::ui::units::Units;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::library::Model;

const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// By a model's name, or the id of one of the person's own.
    Choose(String),
    /// Adds the chosen vehicle to the person's own, as a copy.
    Add,
    Rename(String),
    Type(Size, String),
    Tow(bool),
    Delete,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Named {
    pub name: String,
    pub sizes: Sizes,
}

#[derive(Clone, Debug, PartialEq)]
enum Place {
    Library(Model),
    Own(String),
    /// It came with a lot, or has just been deleted.
    Outside,
}

/// A vehicle, and where in the garage it stands.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chosen {
    place: Place,
    pub name: String,
    pub sizes: Sizes,
}

impl From<Model> for Chosen {
    fn from(model: Model) -> Self {
        Self {
            place: Place::Library(model),
            name: model.worded(),
            sizes: model.vehicle().into(),
        }
    }
}

impl Chosen {
    pub fn model(&self) -> Option<Model> {
        match self.place {
            Place::Library(model) => Some(model),
            _ => None,
        }
    }

    fn key(&self) -> &str {
        match &self.place {
            Place::Library(model) => model.name(),
            Place::Own(id) => id,
            Place::Outside => "",
        }
    }
}

pub(crate) struct Garage {
    /// By id.
    own: BTreeMap<String, Named>,
    /// The key of the vehicle that was chosen last.
    latest: String,
    /// It stays on show, so that it can be added again.
    deleted: Option<Named>,
}

impl Garage {
    pub fn open(storage: &mut Storage) -> Self {
        storage.adopt_fit_car();
        Self {
            own: storage.vehicles(),
            latest: storage.preference(Preference::Vehicle),
            deleted: None,
        }
    }

    /// Takes in what another page or a backup has stored.
    pub fn recall(&mut self, storage: &Storage) {
        self.own = storage.vehicles();
    }

    fn find(&self, key: &str) -> Option<Chosen> {
        let own = self.own.get(key).cloned();
        (own.map(|it| it.at(Place::Own(key.to_owned()))))
            .or_else(|| Some(Model::named(key)?.into()))
    }

    /// The vehicle that was chosen last.
    pub fn latest(&self) -> Chosen {
        (self.deleted.clone().map(|it| it.at(Place::Outside)))
            .or_else(|| self.find(&self.latest))
            .unwrap_or_else(|| Model::default().into())
    }

    /// Which vehicle a lot has. A file holds only sizes, so it is told by those.
    pub fn identify(&self, vehicle: Vehicle) -> Chosen {
        let keys = (Model::ALL.iter().map(|it| it.name())).chain(self.own.keys().map(|it| &**it));
        std::iter::once(self.latest())
            .chain(keys.filter_map(|key| self.find(key)))
            .find(|it| it.sizes.vehicle() == vehicle)
            .unwrap_or_else(|| Chosen {
                place: Place::Outside,
                name: tr!("garage.ofLot"),
                sizes: vehicle.into(),
            })
    }

    /// Acts on the vehicle on show, and gives the one to show next. A change to one that is not the
    /// person's own makes a copy that is, under an id made from `random`.
    pub fn act(
        &mut self,
        action: Action,
        mut shown: Chosen,
        units: Units,
        random: u32,
        storage: &mut Storage,
    ) -> Chosen {
        self.recall(storage);
        let is_own = matches!(shown.place, Place::Own(_));
        let was_deleted = self.deleted.take().is_some_and(|it| it.name == shown.name);
        let is_new = !is_own || matches!(action, Action::Add);
        if is_new && !was_deleted && !matches!(action, Action::Choose(_) | Action::Delete) {
            shown.name = self.unused_name();
        }
        match action {
            Action::Choose(key) => return self.choose(self.find(&key).unwrap_or(shown), storage),
            Action::Delete => {
                storage.remove(Section::Vehicle, shown.key());
                self.recall(storage);
                self.deleted = Some(shown.into());
                return self.latest();
            }
            Action::Add => {}
            Action::Rename(name) if name.trim().is_empty() => {}
            Action::Rename(name) => shown.name = name.trim().chars().take(LONGEST_NAME).collect(),
            Action::Type(size, text) => shown.sizes.type_in(size, Typed::new(text, units)),
            Action::Tow(on) => shown.sizes.tow(on),
        }
        if is_new {
            let mut id = format!("{random:08x}");
            while self.own.contains_key(&id) {
                id.push('c');
            }
            shown.place = Place::Own(id);
        }
        storage.put_vehicle(shown.key(), &shown.clone().into());
        self.recall(storage);
        self.choose(shown, storage)
    }

    pub fn choose(&mut self, chosen: Chosen, storage: &mut Storage) -> Chosen {
        self.latest = chosen.key().to_owned();
        storage.prefer(Preference::Vehicle, &self.latest);
        chosen
    }

    fn unused_name(&self) -> String {
        let numbered = (2..).map(|number| format!("{} {number}", tr!("garage.mine")));
        std::iter::once(tr!("garage.mine"))
            .chain(numbered)
            .find(|name| self.own.values().all(|it| it.name != *name))
            .unwrap_or_default()
    }
}

impl Named {
    fn at(self, place: Place) -> Chosen {
        Chosen {
            place,
            name: self.name.chars().take(LONGEST_NAME).collect(),
            sizes: self.sizes,
        }
    }
}

impl From<Chosen> for Named {
    fn from(Chosen { name, sizes, .. }: Chosen) -> Self {
        Self { name, sizes }
    }
}
