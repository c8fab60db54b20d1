use super::*;
use crate::document::backup::Backup;
use serde_json::json;
use tiltyard_vehicle::classes::Class;

/// A garage and its storage, with the latest vehicle on show.
pub(crate) struct Owner {
    pub garage: Garage,
    storage: Storage,
}

impl Owner {
    pub fn new() -> Self {
        Self::of(Storage::new(None))
    }

    fn of(mut storage: Storage) -> Self {
        let garage = Garage::open(&mut storage);
        Self { garage, storage }
    }

    pub fn act(&mut self, action: Action, units: Units) -> Chosen {
        let shown = self.garage.latest();
        self.garage.act(action, shown, units, 7, &mut self.storage)
    }

    fn run<const N: usize>(&mut self, actions: [Action; N]) -> Chosen {
        for action in actions {
            self.act(action, Units::Metres);
        }
        self.garage.latest()
    }

    fn names(&self) -> Vec<&str> {
        self.garage.own.values().map(|it| &*it.name).collect()
    }
}

fn typing(size: Size, text: &str) -> Action {
    Action::Type(size, text.into())
}

#[test]
fn typing_in_a_library_vehicle_makes_one_copy_and_leaves_the_model() {
    let mut owner = Owner::new();
    let choose = || Action::Choose("van".into());
    let own = owner.run([
        choose(),
        typing(Size::Length, "6,2"),
        typing(Size::Width, "2"),
    ]);
    assert_eq!(
        (own.sizes.vehicle().length, own.sizes.vehicle().width),
        (6.2, 2.0)
    );
    assert!((own.sizes.vehicle().turning_circle() - 13.4).abs() < 1e-9);
    assert_eq!(owner.run([choose()]), Model::Van.into());
    owner.run([typing(Size::Length, "5.5")]);
    assert_eq!(owner.names(), ["My vehicle", "My vehicle 2"]);
    assert_eq!(owner.garage.identify(own.sizes.vehicle()), own);
}

#[test]
fn a_refused_size_is_kept_to_be_mended_and_the_last_sound_vehicle_drives() {
    let mut owner = Owner::new();
    owner.run([typing(Size::Length, "4.5"), typing(Size::Wheelbase, "4")]);
    let mut owner = Owner::of(owner.storage);
    let sizes = owner.garage.latest().sizes;
    assert!(sizes.checked(Units::Metres).is_err());
    assert_eq!(
        (sizes.vehicle().length, sizes.vehicle().wheelbase),
        (4.5, 2.58)
    );
    let mended = owner.run([typing(Size::Length, "6")]).sizes.vehicle();
    assert_eq!((mended.length, mended.wheelbase), (6.0, 4.0));
}

#[test]
fn a_trailer_takes_a_hitch_ahead_of_the_axle_and_waits_while_unhitched() {
    let mut owner = Owner::new();
    let towing = owner.run([Action::Tow(true), typing(Size::Hitch, "-40 cm")]);
    assert_eq!(towing.sizes.vehicle().trailer.unwrap().hitch, -0.4);
    assert_eq!(
        owner.run([Action::Tow(false)]).sizes.vehicle().trailer,
        None
    );
    assert_eq!(
        owner
            .run([Action::Tow(true)])
            .sizes
            .vehicle()
            .trailer
            .unwrap()
            .hitch,
        -0.4
    );
}

#[test]
fn a_deleted_vehicle_can_be_added_again_under_its_name() {
    let mut owner = Owner::new();
    let own = owner.run([
        typing(Size::Length, "4.5"),
        Action::Rename(" Estate ".into()),
    ]);
    owner.run([Action::Delete]);
    assert!(owner.storage.vehicles().is_empty());
    assert_eq!(owner.run([Action::Add]), own);
    assert_eq!(owner.names(), ["Estate"]);
}

#[test]
fn a_backup_brings_vehicles_once_and_writes_over_none() {
    let [mut first, mut second] = [Owner::new(), Owner::new()];
    first.run([Action::Rename("Ours".into())]);
    second.run([Action::Rename("Theirs".into())]);
    let text = Backup::of(&first.storage).text();
    for _ in 0..2 {
        Backup::read(&text)
            .unwrap()
            .unwrap()
            .restore(&mut second.storage);
    }
    assert_eq!(Owner::of(second.storage).names(), ["Theirs", "Ours"]);
}

fn old_form(class: serde_json::Value) -> String {
    let entry = |metres: f64| json!({"metres": metres, "text": null});
    json!({"name": "Our estate", "class": class, "units": "feet", "entries": {
        "length": entry(4.71), "width": entry(1.85), "wheelbase": entry(2.8), "rearOverhang": entry(1.0),
        "turningCircle": entry(11.2), "mirrorWidth": {"metres": null, "text": null}, "aisle": entry(5.5),
    }})
    .to_string()
}

#[test]
fn the_fit_checks_stored_car_moves_in_and_leaves_the_space_behind() {
    for (class, chosen) in [(json!(null), "Our estate"), (json!("suv"), "SUV")] {
        let mut storage = Storage::new(None);
        storage.prefer(Preference::Fit, &old_form(class));
        let owner = Owner::of(Owner::of(storage).storage);
        assert_eq!(
            (owner.names(), &*owner.garage.latest().name),
            (vec!["Our estate"], chosen)
        );
        let car = Vehicle::with_turning_circle(4.71, 1.85, 2.8, 1.0, 11.2).with_mirrors(1.85 + 0.2);
        assert_eq!(owner.garage.identify(car).name, "Our estate");
        let form = owner.storage.preference(Preference::Fit);
        assert!(
            form.contains("aisle") && !form.contains("wheelbase"),
            "{form}"
        );
    }
}

#[test]
fn an_old_backups_car_joins_those_that_are_there() {
    let mut owner = Owner::new();
    owner.storage.prefer(Preference::Fit, "{}");
    let backup = json!({"tiltyardBackup": 1, "scenes": {}, "bests": {}, "preferences": {"fit": old_form(json!(null))}});
    (Backup::read(&backup.to_string()).unwrap().unwrap()).restore(&mut owner.storage);
    assert_eq!(Owner::of(owner.storage).names(), ["Our estate"]);
}

#[test]
fn a_damaged_vehicle_opens_and_can_be_mended() {
    let mut storage = Storage::new(None);
    let mut vehicle = Class::Suv.vehicle();
    vehicle.length = -1e308;
    let stored = json!({"name": "n".repeat(9999), "sizes": {"vehicle": vehicle}});
    storage.set(Section::Vehicle, "a", stored.to_string());
    storage.set(Section::Vehicle, "b", "{".into());
    let mut owner = Owner::of(storage);
    let chosen = owner.run([Action::Choose("a".into())]);
    assert!(chosen.sizes.checked(Units::Feet).is_err() && chosen.sizes.vehicle().check().is_ok());
    assert!(owner.garage.chooser(&chosen, Units::Feet).words().len() < 2000);
    assert_eq!(
        owner
            .run([typing(Size::Length, "4.6")])
            .sizes
            .vehicle()
            .length,
        4.6
    );
}
