//! Walls that are drawn in pieces, and starts among walls and pegs.

use super::*;
use crate::beads::Beads;
use std::f64::consts::PI;
use tiltyard_geometry::polygon::nearest_on_segment;

const SMALL: f64 = 0.1;

fn drawn(pieces: u32, curve: fn(f64) -> DVec2) -> Vec<DVec2> {
    (0..=pieces)
        .map(|it| curve(f64::from(it) / f64::from(pieces)))
        .collect()
}

/// Lets a bead go on the first piece for 4 s, alone or with another that lies far off. Gives the
/// bead at the start and at the end, and its highest hop.
fn slide(walls: Vec<Vec<DVec2>>, count: usize, physics: &Physics) -> (Bead, Bead, f64) {
    let along = (walls[0][1] - walls[0][0]).normalize();
    let places = [
        walls[0][0] + SMALL * along.perp() + 1e-3 * along,
        DVec2::new(23.0, SMALL),
    ];
    let pair = places.map(|position| Bead {
        position,
        radius: SMALL,
        ..Bead::default()
    });
    let layout = Layout {
        walls,
        ..Layout::empty(DVec2::new(24.0, 6.0))
    };
    let (surfaces, mut beads) = (
        Surfaces::new(&layout),
        Beads::new(&pair[..count], layout.size),
    );
    let mut hop = 0.0;
    for _ in 0..240 {
        beads.step(&surfaces, physics);
        let at = beads.get(0).position;
        let pieces = layout.walls.iter().flat_map(|wall| wall.windows(2));
        let distances = pieces.map(|ends| nearest_on_segment(at, ends[0], ends[1]).distance(at));
        hop = f64::max(hop, distances.fold(f64::INFINITY, f64::min) - SMALL);
    }
    (pair[0], beads.get(0), hop)
}

/// As one wall, and as a wall for each piece.
fn both_ways(points: Vec<DVec2>) -> [Vec<Vec<DVec2>>; 2] {
    [points.windows(2).map(<[_]>::to_vec).collect(), vec![points]]
}

#[test]
fn a_ramp_in_pieces_is_as_smooth_as_one_piece() {
    let sine = 3.0 / 409.0_f64.sqrt();
    for pieces in [1, 20, 333, 4000] {
        for walls in both_ways(drawn(pieces, |it| {
            DVec2::new(1.0 + 20.0 * it, 4.0 - 3.0 * it)
        })) {
            // A disc that rolls gains two thirds of the speed of one that slides.
            for (count, friction, share) in [(1, 0.0, 1.0), (2, 0.0, 1.0), (2, 0.5, 2.0 / 3.0)] {
                let physics = Physics {
                    restitution: 0.6,
                    friction,
                    ..IDEAL
                };
                let (_, end, hop) = slide(walls.clone(), count, &physics);
                let error = end.velocity.length() / (4.0 * G * sine * share) - 1.0;
                assert!(
                    error.abs() < 1e-3 && hop < 1e-4,
                    "{pieces} {count}: {error} {hop}"
                );
            }
        }
    }
}

#[test]
fn pieces_that_overlap_or_stand_on_struts_are_smooth_too() {
    let at = |x: f64| DVec2::new(1.0 + x, 4.0 - 0.15 * x);
    let pieces =
        |length: f64| (0..20).map(move |it| vec![at(it.into()), at(f64::from(it) + length)]);
    let strut = |piece: Vec<DVec2>| [piece.clone(), vec![piece[1], piece[1] - DVec2::Y]];
    for walls in [
        pieces(1.2).collect::<Vec<_>>(),
        pieces(0.999).collect(),
        pieces(1.0).flat_map(strut).collect(),
    ] {
        for count in [1, 2] {
            let (_, end, hop) = slide(
                walls.clone(),
                count,
                &Physics {
                    restitution: 0.6,
                    ..IDEAL
                },
            );
            let error = end.velocity.length() / (4.0 * G * 3.0 / 409.0_f64.sqrt()) - 1.0;
            assert!(error.abs() < 1e-3 && hop < 1e-4, "{count}: {error} {hop}");
        }
    }
}

#[test]
fn a_drawn_curve_takes_no_energy_and_throws_no_bead() {
    let bowl = |it: f64| 4.0 - 3.0 * direction(PI * it);
    let hills = |it: f64| DVec2::new(1.0 + 20.0 * it, 3.0 + 0.5 * direction(0.6 + 12.0 * it).x);
    for (curve, depth) in [(bowl as fn(f64) -> DVec2, 3.0), (hills, 1.0)] {
        for pieces in [24, 60, 400, 4000] {
            for walls in both_ways(drawn(pieces, curve)) {
                for (count, restitution) in [(1, 0.6), (2, 0.2), (2, 0.6), (2, 1.0)] {
                    let (start, end, hop) = slide(
                        walls.clone(),
                        count,
                        &Physics {
                            restitution,
                            ..IDEAL
                        },
                    );
                    let gained = end.kinetic_energy() / G + end.position.y - start.position.y;
                    assert!(
                        gained.abs() < 0.01 * depth && hop < 0.005,
                        "{depth} {pieces} {count} {restitution}: {gained} {hop}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_corner_still_takes_the_speed_across_it() {
    let corner = [[1.0, 4.0], [4.0, 1.0], [22.0, 1.0]]
        .map(DVec2::from)
        .to_vec();
    for count in [1, 2] {
        let (start, end, _) = slide(
            vec![corner.clone()],
            count,
            &Physics {
                restitution: 0.0,
                ..IDEAL
            },
        );
        let expected = (G * (start.position.y - end.position.y)).sqrt();
        assert!(
            (end.velocity.x / expected - 1.0).abs() < 0.01,
            "{count} {end:?}"
        );
    }
}

fn covered_by(at: [f64; 2], radius: f64) -> Layout {
    Layout {
        pegs: vec![Peg {
            at: at.into(),
            radius,
        }],
        ..Layout::empty(DVec2::new(8.0, 5.0))
    }
}

#[test]
fn pegs_that_leave_no_room_are_refused() {
    assert_eq!(
        covered_by([4.0, 2.5], 100.0).check().unwrap_err().place,
        "layout.pegs"
    );
}

#[test]
fn beads_start_clear_of_everything_however_little_room_there_is() {
    let mut random = Random::new(4, 0);
    let mut point = || DVec2::new(8.0 * random.unit(), 5.0 * random.unit());
    let scribble = Layout {
        walls: vec![(0..5000).map(|_| point()).collect()],
        ..Layout::empty(DVec2::new(8.0, 5.0))
    };
    let under_a_peg = Layout {
        start: Some(Area {
            min: DVec2::new(3.0, 2.0),
            max: DVec2::new(5.0, 3.0),
        }),
        ..covered_by([4.0, 2.5], 2.0)
    };
    for layout in [
        scribble,
        under_a_peg,
        covered_by([4.0, 2.5], 4.3),
        covered_by([4.0, -95.2], 100.0),
    ] {
        assert_eq!(layout.check(), Ok(()));
        let surfaces = Surfaces::new(&layout);
        for count in [1, 50, 1000] {
            let beads =
                lattice::scatter(&surfaces, layout.start_area(), count, (R, 0.4), &mut random);
            assert_eq!(beads.len(), count);
            for Bead {
                position, radius, ..
            } in beads
            {
                let mut pieces = layout.walls.iter().flat_map(|wall| wall.windows(2));
                assert!(pieces.all(|it| {
                    nearest_on_segment(position, it[0], it[1]).distance(position) >= radius
                }));
                assert!(
                    layout
                        .pegs
                        .iter()
                        .all(|peg| peg.at.distance(position) >= peg.radius + radius)
                );
            }
        }
    }
}

#[test]
fn a_bead_that_starts_over_a_peg_or_a_tip_does_not_stay_on_it() {
    let tent = Layout {
        walls: vec![
            [[3.0, 0.0], [4.0, 1.5], [5.0, 0.0]]
                .map(DVec2::from)
                .to_vec(),
        ],
        ..Layout::empty(DVec2::new(8.0, 5.0))
    };
    for layout in [
        covered_by([4.0, 1.0], 0.05),
        covered_by([4.0, 1.0], 0.6),
        tent,
    ] {
        let surfaces = Surfaces::new(&layout);
        for seed in 0..20 {
            let start = lattice::scatter(
                &surfaces,
                layout.bounds(),
                1,
                (R, 0.0),
                &mut Random::new(seed, 0),
            );
            let physics = Physics {
                restitution: 0.2,
                ..USUAL
            };
            let end = run(start[0], &surfaces, &physics, 600).bead;
            assert!(end.position.y < 1.01 * R, "{layout:?} {seed}");
        }
    }
}
