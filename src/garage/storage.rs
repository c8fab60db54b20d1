//! The person's own vehicles in the browser's storage, each under a key of its own.

use super::{Named, Size, Sizes};
use crate::document::storage::{Preference, Section, Storage};
use serde_json::Value;
use std::collections::BTreeMap;
use tiltyard_vehicle::library::Model;

/// The id of a car that the fit check's form held.
const FROM_FIT: &str = "fit";

impl Storage {
    /// By id.
    pub fn vehicles(&self) -> BTreeMap<String, Named> {
        let read = |id: String| {
            let vehicle = serde_json::from_str(&self.get(Section::Vehicle, &id)?).ok()?;
            Some((id, vehicle))
        };
        (self.names(Section::Vehicle).into_iter().filter_map(read)).collect()
    }

    pub(super) fn put_vehicle(&mut self, id: &str, vehicle: &Named) {
        let text = serde_json::to_string(vehicle).expect("a vehicle is JSON");
        self.set(Section::Vehicle, id, text);
    }

    /// Adds a vehicle without writing over another, and gives the id that it got.
    pub fn add_vehicle(&mut self, id: &str, vehicle: &Named) -> String {
        let (mut id, held) = (id.to_owned(), self.vehicles());
        while held.get(&id).is_some_and(|it| it != vehicle) || Model::named(&id).is_some() {
            id.push('c');
        }
        self.put_vehicle(&id, vehicle);
        id
    }

    pub(super) fn adopt_fit_car(&mut self) {
        if let Some(rest) = self.take_fit_car(&self.preference(Preference::Fit)) {
            self.prefer(Preference::Fit, &rest);
        }
    }

    /// Version 0.1 kept one car in the fit check's form. This moves it to the garage, and gives the
    /// rest of the form. `None` if the form is of a later version.
    pub fn take_fit_car(&mut self, form: &str) -> Option<String> {
        let mut form: Value = form.parse().ok()?;
        let class = form.as_object_mut()?.remove("class")?;
        let mut chosen = class.as_str().map(str::to_owned);
        let mut sizes = Sizes::from(Model::default().vehicle());
        if let Some(entries) = form.get_mut("entries").and_then(Value::as_object_mut) {
            for size in Size::VEHICLE {
                let typed = entries.remove(serde_json::json!(size).as_str()?);
                if let Some(typed) = typed.and_then(|it| serde_json::from_value(it).ok()) {
                    sizes.type_in(size, typed);
                }
            }
        }
        if sizes != Model::default().vehicle().into() {
            let name = form["name"].as_str().filter(|it| !it.is_empty());
            let name = name.map_or_else(|| tr!("garage.mine"), str::to_owned);
            let id = self.add_vehicle(FROM_FIT, &Named { name, sizes });
            chosen.get_or_insert(id);
        }
        if let Some(key) = chosen.filter(|_| self.preference(Preference::Vehicle).is_empty()) {
            self.prefer(Preference::Vehicle, &key);
        }
        Some(form.to_string())
    }
}
