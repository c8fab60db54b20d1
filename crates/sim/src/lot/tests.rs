use super::builtin::{PRESETS, generate};
use super::{Facing, Lot, Obstacle, ObstacleKind, Turn};
use glam::{DVec2, dvec2};
use tiltyard_geometry::polygon::{contains, gap};
use tiltyard_vehicle::classes::Class;

fn hard() -> Lot {
    generate("hard", 0, &Class::Compact.vehicle(), false)
}

/// Each built-in lot for each class, over `quick` seeds or 50 under `TILTYARD_THOROUGH`.
fn each_lot(quick: u32, mut test: impl FnMut(&str, Class, &Lot, &str)) {
    for seed in 0..std::env::var_os("TILTYARD_THOROUGH").map_or(quick, |_| 50) {
        for preset in PRESETS {
            for class in Class::ALL {
                let lot = generate(preset, seed, &class.vehicle(), seed % 2 == 1);
                test(
                    preset,
                    class,
                    &lot,
                    &format!("{preset} {seed} {}", class.name()),
                );
            }
        }
    }
}

#[test]
fn built_in_lots_are_what_their_names_promise() {
    each_lot(12, |preset, class, lot, name| {
        assert_eq!(lot.check(), Ok(()));
        let (vehicle, bay, solids) = (class.vehicle(), lot.target.bay, lot.solids());
        let (length, width, spare) = match preset {
            "medium" => (6.0, 2.0, 1.5),
            _ => (5.0, 2.5, 0.4),
        };
        assert_eq!(bay.length, (vehicle.length + spare).max(length));
        assert_eq!(bay.width, (vehicle.width + 0.6).max(width));
        for pose in lot.goals(&vehicle).into_iter().chain([lot.start.pose()]) {
            let body = vehicle.body(pose);
            assert!(
                solids.iter().all(|it| gap(&it.polygon, &body) > 0.15),
                "{name}"
            );
            assert!(
                pose == lot.start.pose() || body.iter().all(|&it| contains(&bay.corners(), it))
            );
        }
        let beside = lot.cars.iter().filter(|car| {
            let offset = bay.pose().to_local(car.body.centre()).abs();
            match preset {
                "medium" => offset.x < 7.0 && offset.y < 1.0,
                _ => offset.x < 1.5 && offset.y < 4.0,
            }
        });
        assert_eq!(
            beside.count(),
            if preset == "easy" { 0 } else { 2 },
            "{name}"
        );
        for (index, car) in lot.cars.iter().enumerate() {
            let own = lot.obstacles_and_cars().len() - lot.cars.len() + index;
            let near = solids[..own]
                .iter()
                .filter(|it| it.polygon[0].distance(car.body.centre()) < 30.0);
            assert!(
                near.map(|it| gap(&it.polygon, &car.body.corners()))
                    .all(|it| it > 0.0),
                "{name}"
            );
        }
        if preset == "hard" {
            let askew = lot
                .cars
                .iter()
                .filter(|it| it.body.pose().heading().x.abs() > 0.04);
            assert!(lot.cars.len() >= 40 && askew.count() >= 2, "{name}");
            assert!(
                lot.obstacles
                    .iter()
                    .any(|it| it.kind == ObstacleKind::Pillar)
            );
        }
    });
}

#[test]
fn every_class_can_park_in_every_lot_with_ten_centimetres_to_spare() {
    each_lot(2, |_, class, lot, name| {
        let mut search = lot.search(&class.vehicle(), lot.start, 0.1, Vec::new());
        let plan = search.advance(u64::MAX).unwrap().expect(name);
        assert!(plan.clearance >= 0.1 - 1e-9, "{name}: {}", plan.clearance);
        assert!(plan.gear_changes() <= 3, "{name}: {}", plan.gear_changes());
    });
}

#[test]
fn the_seed_picks_the_bay_and_the_cars() {
    for preset in PRESETS {
        let lot = |seed| generate(preset, seed, &Class::Compact.vehicle(), false);
        assert_eq!(lot(7), lot(7));
        assert_ne!(lot(7).cars, lot(8).cars);
        let mut bays = Vec::new();
        for bay in (0..30).map(|seed| lot(seed).target.bay) {
            bays.extend((!bays.contains(&bay)).then_some(bay));
        }
        assert!(bays.len() >= 4, "{preset}");
    }
}

#[test]
fn a_mirror_swaps_sides_and_indicators() {
    let (lot, mirrored) = (hard(), hard().mirrored());
    for (it, image) in lot.waypoints.iter().zip(&mirrored.waypoints) {
        assert!((it.across(0.5) * dvec2(-1.0, 1.0)).distance(image.across(-0.5)) < 1e-9);
        assert_eq!(it.turn == Turn::Left, image.turn == Turn::Right);
    }
    for (it, image) in lot.solids().iter().zip(mirrored.solids()) {
        let reflected = |corner: &DVec2| {
            image
                .polygon
                .iter()
                .any(|p| p.distance(*corner * dvec2(-1.0, 1.0)) < 1e-9)
        };
        assert!(it.polygon.iter().all(reflected));
    }
}

#[test]
fn a_file_needs_only_a_start_and_a_target_and_reads_back_the_same() {
    let least = r#"{"start": {"x": 0, "y": 0, "yaw": 0},
        "target": {"bay": {"x": 9, "y": 0, "yaw": 0, "length": 5, "width": 2.5}}}"#;
    let mut lot: Lot = serde_json::from_str(least).unwrap();
    assert_eq!(lot.check(), Ok(()));
    lot.target.facing = Facing::Against;
    // The compact's middle is 1.35 m ahead of its rear axle.
    assert!((lot.goals(&Class::Compact.vehicle())[0].x - 10.35).abs() < 1e-9);
    let text = serde_json::to_string(&hard()).unwrap();
    assert_eq!(serde_json::from_str::<Lot>(&text).unwrap(), hard());
}

#[test]
fn a_wall_is_solid_round_its_corner_and_hollow_within() {
    let wall = Obstacle {
        kind: ObstacleKind::Wall,
        points: vec![dvec2(0.0, 0.0), dvec2(4.0, 0.0), dvec2(4.0, 4.0)],
        thickness: Some(0.2),
        height: None,
    };
    let solid = |x, y| wall.polygons().iter().any(|it| contains(it, dvec2(x, y)));
    assert!(solid(2.0, 0.09) && solid(4.09, -0.09));
    assert!(!solid(2.0, 0.11) && !solid(3.0, 1.0));
}
