use super::FaultKind::{self, *};
use crate::lot::{Gate, Gear, Lot, Obstacle, ObstacleKind, Rect, builtin};
use glam::dvec2;
use std::f64::consts::PI;
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_planner::Move;
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::classes::Class;
use tiltyard_vehicle::trailer::Trailer;

fn car() -> Vehicle {
    Class::Compact.vehicle().folded()
}

/// The bay is 20 m straight ahead, past a post 1.5 m to the left.
fn yard() -> Lot {
    let mut lot = Lot::default();
    lot.target.bay = Rect::new(Pose::new(20.0 + car().centre_offset(), 0.0, 0.0), 6.0, 3.0);
    lot.obstacles.push(Obstacle {
        kind: ObstacleKind::Pillar,
        points: vec![dvec2(10.0, 1.5)],
        thickness: None,
        height: None,
    });
    lot
}

fn fault(lot: &Lot, vehicle: Vehicle, moves: &[(f64, f64)]) -> Option<FaultKind> {
    let moves = moves.iter().map(|it| Move::new(it.0, it.1)).collect();
    lot.referee(&vehicle, moves, 0.3).err().map(|it| it.kind)
}

#[test]
fn it_agrees_with_the_planner_on_the_planners_own_paths() {
    for preset in ["medium", "hard", "driveway"] {
        let vehicle = Class::Suv.vehicle();
        let lot = builtin::generate(preset, 3, &vehicle, false);
        let mut search = lot.search(&vehicle, lot.start, 0.1, Vec::new());
        let plan = search.advance(u64::MAX).unwrap().unwrap();
        let judged = lot.referee(&vehicle, plan.moves.clone(), 0.1).unwrap();
        assert!((judged.clearance - plan.clearance).abs() < 1e-3, "{preset}");
        assert_eq!(judged.way_out, plan.way_out, "{preset}");
    }
}

#[test]
fn each_fault_is_named() {
    let (mut lot, straight) = (yard(), [(20.0, 0.0)]);
    let plan = lot
        .referee(&car(), vec![Move::new(20.0, 0.0)], 0.3)
        .unwrap();
    assert!((plan.clearance - (1.5 - car().width / 2.0)).abs() < 1e-9);
    assert_eq!(fault(&lot, car(), &[(17.0, 0.0)]), Some(NotParked));
    assert_eq!(fault(&lot, car(), &[(20.0, 0.02)]), Some(Contact));
    assert_eq!(fault(&lot, car(), &[(1.0, 0.5)]), Some(BeyondLock));

    let gate = |x, yaw, gear| Gate::new(Pose::new(x, 0.0, yaw), 3.0, gear);
    lot.via = vec![gate(3.0, 0.0, Gear::Forward), gate(6.0, 0.0, Gear::Either)];
    assert_eq!(fault(&lot, car(), &straight), None);
    lot.via.reverse();
    assert_eq!(fault(&lot, car(), &straight), Some(MissedVia(1)));
    lot.via.clear();

    let backed_out = [(20.0, 0.0), (-18.0, 0.0)];
    lot.exit = vec![gate(3.0, PI, Gear::Forward)];
    assert_eq!(fault(&lot, car(), &backed_out), Some(MissedExit(0)));
    lot.exit = vec![gate(3.0, 0.0, Gear::Reverse)];
    assert_eq!(fault(&lot, car(), &backed_out), None);
    assert_eq!(fault(&lot, car(), &straight), Some(MissedExit(0)));

    for (from, to) in [(-5.0, 22.0), (30.0, 60.0)] {
        lot.boundary = Bounds::new(dvec2(from, -5.0), dvec2(to, 5.0))
            .corners()
            .into();
        assert_eq!(fault(&lot, car(), &backed_out), Some(OutsideBoundary));
    }
}

#[test]
fn a_trailer_is_checked_too() {
    let towing = |width| Vehicle {
        trailer: Some(Trailer {
            hitch: 1.0,
            wheelbase: 3.0,
            length: 4.0,
            width,
            rear_overhang: 1.5,
            max_angle: 1.0,
        }),
        ..car()
    };
    assert_eq!(fault(&yard(), towing(3.1), &[(20.0, 0.0)]), Some(Contact));
    assert_eq!(
        fault(&yard(), towing(2.0), &[(-8.0, 0.15)]),
        Some(Jackknife)
    );
}
