//! Makes a short lot from a seed, such as a date.
//!
//! Every size is measured from the day's vehicle, with room to spare, so that any seed can be parked.

use super::Lot;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::random::Random;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::classes::Class;

const RANDOM_STREAM: u32 = 33;

/// A street along the x axis. The target is on its south side at x = 0, and the car comes from the west.
struct Street {
    /// Its bays and the start, in shorthand.
    text: String,
    /// The y of its kerbs.
    south: f64,
    north: f64,
    /// The y of the lane that oncoming cars may use, if there is room for one.
    oncoming: Option<f64>,
}

pub fn generate(seed: u32) -> Lot {
    let mut random = Random::new(seed, RANDOM_STREAM);
    let class = Class::ALL[random.index(Class::ALL.len())];
    // Dates count up, so two days in a row seldom ask for the same manoeuvre.
    let kinds = [nose_first, kerbside, tail_first, slanted, between_pillars];
    let street = kinds[seed as usize % kinds.len()](&class.vehicle(), &mut random);
    let text = format!(
        "seed {seed}\nvehicle {}\n{}{}",
        class.name(),
        surroundings(&street, &mut random),
        street.text
    );
    Lot::from_shorthand(&text).expect("a daily lot is valid shorthand")
}

/// The letters of `count` bays, mostly taken.
fn taken(count: usize, letters: &str, random: &mut Random) -> String {
    let letter = |_| char::from(letters.as_bytes()[random.index(letters.len())]);
    (0..count).map(letter).collect()
}

fn row(middle: &str, letters: &str, each_side: usize, random: &mut Random) -> String {
    taken(each_side, letters, random) + middle + &taken(each_side, letters, random)
}

/// Two rows of bays that face each other across an aisle.
fn car_park(car: &Vehicle, aisle: f64, middle: &str, random: &mut Random) -> Street {
    let length = (car.length + 0.7).max(5.0);
    let width = car.width + random.between(0.75, 0.95);
    let (near, far) = (-length / 2.0, aisle + length / 2.0);
    let (ours, theirs) = (row(middle, "ccr.", 7, random), row("", "ccr.", 9, random));
    Street {
        text: format!(
            "bays 0 {near} -90 {length} {width} {width} 0 {ours}
bays 0 {far} 90 {length} {width} {width} 0 {theirs}
start {} {} 0\n",
            random.between(-9.0, -7.0),
            aisle / 2.0
        ),
        south: -length - 0.4,
        north: aisle + length + 0.4,
        oncoming: None,
    }
}

fn nose_first(car: &Vehicle, random: &mut Random) -> Street {
    let aisle = car.length + random.between(3.2, 4.2);
    let middle = ["cTc", ".Tc", "rT."][random.index(3)];
    let mut street = car_park(car, aisle, middle, random);
    street.text += "facing along\n";
    street
}

fn tail_first(car: &Vehicle, random: &mut Random) -> Street {
    let aisle = car.length + random.between(1.8, 2.8);
    let mut street = car_park(car, aisle, "cTr", random);
    street.text += "facing against\n";
    street
}

fn between_pillars(car: &Vehicle, random: &mut Random) -> Street {
    let aisle = car.length + random.between(2.0, 2.8);
    let mut street = car_park(car, aisle, "c_T_r", random);
    let aside = car.width / 2.0 + random.between(0.85, 1.0);
    street.text += &format!("pillars -{aside} -0.8 {aside} -0.8 -{aside} -4 {aside} -4\n");
    street.text += "facing against\n";
    street
}

fn slanted(car: &Vehicle, random: &mut Random) -> Street {
    let angle = random.between(40.0, 60.0);
    let (length, width) = (car.length + 0.9, car.width + random.between(0.7, 0.9));
    let slant = direction(angle.to_radians());
    let depth = length * slant.y + width * slant.x;
    Street {
        text: format!(
            "bays 0 -{} -{angle} {length} {width} {} 0 {}\nfacing along\nstart {} 2.6 0\n",
            depth / 2.0,
            width / slant.y,
            row("cTc", "ccc.", 6, random),
            random.between(-11.0, -9.5),
        ),
        south: -depth - 0.4,
        north: 8.2,
        oncoming: Some(6.4),
    }
}

fn kerbside(car: &Vehicle, random: &mut Random) -> Street {
    let (length, width) = (car.length + random.between(1.5, 2.0), car.width + 0.65);
    let neighbour = length / 2.0 + 2.5;
    Street {
        text: format!(
            "bays 0 -{middle} 0 {length} {width} {length} 0 {}
car -{neighbour} -{middle} 0 4.3 1.8\ncar {neighbour} -{middle} 0 4.3 1.8
dashes -40 3.6 40 3.6 0.12\nfacing along\nstart {} 1.6 0\n",
            row(".T.", "ccc.", 3, random),
            random.between(-8.0, -5.0),
            middle = width / 2.0,
        ),
        south: -width - 0.25,
        north: 7.2,
        oncoming: Some(5.4),
    }
}

/// Kerbs, pavements, traffic, and on each side houses, a park or a waterfront.
fn surroundings(street: &Street, random: &mut Random) -> String {
    let Street { south, north, .. } = *street;
    let mut text = format!("pavement -44 {} 44 {}\n", south - 2.5, north + 2.5);
    text += &format!("yard -42 {south} 42 {north}\n");
    for (kerb, outward) in [(south, -1.0), (north, 1.0)] {
        let [path, edge, front, middle, back] =
            [1.3, 2.5, 3.1, 5.0, 12.0].map(|metres| kerb + outward * metres);
        text += &format!("footpath -24 {path} 0 {path} 24 {path}\n");
        text += &match random.index(3) {
            0 => format!("houses -36 {front} 36 {back} {}\n", 7 + random.index(4)),
            1 => format!("hedge -30 {front} 30 {front} 0.8\ntrees -28 {middle} 28 {middle} 11\n"),
            _ => format!("water -60 {edge} 60 {}\n", outward * 60.0),
        };
    }
    let cars = street.oncoming.map_or(0, |lane| {
        text += &format!("lane 38 {lane} 0 {lane} -38 {lane}\n");
        random.index(3)
    });
    text + &format!("traffic {} {cars}\n", 2 + random.index(5))
}
