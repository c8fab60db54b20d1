//! What the browser keeps: scenes, best results and preferences.
//!
//! Each scene and each result has a key of its own, so two tabs never write over one list.

use serde_json::Value;
use std::collections::BTreeMap;
use tiltyard_geometry::number::parse_number;

const SCENE: &str = "tiltyard.scene.";
const BEST: &str = "tiltyard.best.";
const PREFERENCE: &str = "tiltyard.preference.";

/// The browser's storage.
pub(crate) trait Store {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// False when it is full or forbidden.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Saved {
    pub id: String,
    /// Milliseconds since 1970.
    pub changed: f64,
    pub name: String,
    pub scene: String,
    /// The scene file.
    pub text: String,
}

#[derive(Default)]
pub(crate) struct Shelf {
    store: Option<Box<dyn Store>>,
    /// What the store would not take. It lasts as long as the page.
    overflow: BTreeMap<String, String>,
}

impl Shelf {
    pub fn new(store: Option<Box<dyn Store>>) -> Self {
        Self {
            store,
            overflow: BTreeMap::new(),
        }
    }

    fn get(&self, key: &str) -> Option<String> {
        self.overflow
            .get(key)
            .cloned()
            .or_else(|| self.store.as_ref()?.get(key))
    }

    /// Says whether the value will outlast the page.
    fn set(&mut self, key: String, value: String) -> bool {
        let stored = self
            .store
            .as_ref()
            .is_some_and(|store| store.set(&key, &value));
        if stored {
            self.overflow.remove(&key);
        } else {
            self.overflow.insert(key, value);
        }
        stored
    }

    fn names_under(&self, prefix: &str) -> Vec<String> {
        let stored = self
            .store
            .iter()
            .flat_map(|store| store.keys())
            .filter(|key| !self.overflow.contains_key(key));
        let keys = stored.chain(self.overflow.keys().cloned());
        keys.filter_map(|key| Some(key.strip_prefix(prefix)?.to_owned()))
            .collect()
    }

    pub fn scene(&self, id: &str) -> Option<Saved> {
        let entry: Value = serde_json::from_str(&self.get(&format!("{SCENE}{id}"))?).ok()?;
        let text = |field: &str| entry[field].as_str().unwrap_or_default().to_owned();
        let changed = entry["changed"].as_f64().unwrap_or_default();
        Some(Saved {
            id: id.to_owned(),
            changed,
            name: text("name"),
            scene: text("scene"),
            text: text("file"),
        })
    }

    /// The latest first.
    pub fn scenes(&self) -> Vec<Saved> {
        let mut scenes: Vec<Saved> = Vec::new();
        for saved in self
            .names_under(SCENE)
            .iter()
            .filter_map(|id| self.scene(id))
        {
            scenes.insert(
                scenes.partition_point(|other| other.changed > saved.changed),
                saved,
            );
        }
        scenes
    }

    pub fn put_scene(&mut self, saved: &Saved) -> bool {
        let entry = object! {
            "changed": saved.changed, "name": &*saved.name, "scene": &*saved.scene, "file": &*saved.text,
        };
        self.set(format!("{SCENE}{}", saved.id), entry.to_string())
    }

    pub fn remove_scene(&mut self, id: &str) {
        let key = format!("{SCENE}{id}");
        self.overflow.remove(&key);
        if let Some(store) = &self.store {
            store.remove(&key);
        }
    }

    /// Whether closing the page would lose a scene.
    pub fn holds_unstored_scene(&self) -> bool {
        self.overflow.keys().any(|key| key.starts_with(SCENE))
    }

    fn best(&self, key: &str) -> Option<f64> {
        parse_number(&self.get(&format!("{BEST}{key}"))?)
    }

    pub fn bests(&self) -> BTreeMap<String, f64> {
        let mut bests = BTreeMap::new();
        for key in self.names_under(BEST) {
            bests.extend(self.best(&key).map(|best| (key, best)));
        }
        bests
    }

    pub fn offer_result(&mut self, key: &str, value: f64, lower_wins: bool) {
        if self.best(key).is_none_or(|best| {
            if lower_wins {
                value < best
            } else {
                value > best
            }
        }) {
            self.set(format!("{BEST}{key}"), value.to_string());
        }
    }

    pub fn preference(&self, name: &str) -> String {
        self.get(&format!("{PREFERENCE}{name}")).unwrap_or_default()
    }

    pub fn prefer(&mut self, name: &str, value: &str) {
        if self.preference(name) != value {
            self.set(format!("{PREFERENCE}{name}"), value.to_owned());
        }
    }
}
