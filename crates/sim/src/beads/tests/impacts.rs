//! A crowd against the closed forms of hard discs.

use super::*;
use crate::beads::Beads;
use std::f64::consts::PI;
use tiltyard_geometry::Bounds;

fn bouncing(restitution: f64, physics: Physics) -> Physics {
    Physics {
        restitution,
        ..physics
    }
}

fn energy(beads: &Beads, physics: &Physics) -> f64 {
    let (centre, kinetic) = beads.bulk();
    kinetic - physics.gravity.dot(centre)
}

fn advance(beads: &mut Beads, surfaces: &Surfaces, physics: &Physics, ticks: u32) {
    (0..ticks).for_each(|_| _ = beads.step(surfaces, physics));
}

/// Equal beads that cover this share of a square box, all at one speed in random directions.
fn gas(count: usize, cover: f64, speed: f64) -> (Surfaces, Beads) {
    let side = (count as f64 * PI * R * R / cover).sqrt();
    let (surfaces, mut random) = (room(side, side), Random::new(2, 0));
    let area = Bounds::new(DVec2::ZERO, surfaces.size);
    let mut beads = lattice::scatter(&surfaces, area, count, (R, 0.0), &mut random);
    for bead in &mut beads {
        bead.velocity = direction(random.between(0.0, TAU)) * speed;
    }
    let beads = Beads::new(&beads, surfaces.size);
    (surfaces, beads)
}

/// A box from the smallest to the largest, bare or with pegs, walls, a bowl, a wedge or a small start area.
fn any_layout(random: &mut Random) -> Layout {
    let sizes = [
        [0.5, 0.5],
        [6.4, 3.75],
        [1.0, 20.0],
        [30.0, 0.5],
        [40.0, 30.0],
        [1000.0, 1000.0],
    ];
    let size = DVec2::from(sizes[random.index(sizes.len())]);
    let (mut layout, kind) = (Layout::empty(size), random.index(6));
    let mut point = || DVec2::new(random.unit(), random.unit()) * size;
    if matches!(kind, 1 | 2) {
        let radius = 0.04 * size.min_element();
        layout.pegs.extend((0..12).map(|_| Peg {
            at: point(),
            radius,
        }));
    }
    let bowl = |step| {
        let x = f64::from(step) / 40.0;
        DVec2::new(x, 0.02 + 2.0 * (x - 0.5) * (x - 0.5)) * size
    };
    match kind {
        2 => layout.walls.push((0..10).map(|_| point()).collect()),
        3 => layout.walls.push((0..=40).map(bowl).collect()),
        4 => {
            let min = 0.7 * point();
            layout.start = Some(Area {
                min,
                max: min + (0.05 * size).max(DVec2::splat(0.1)),
            });
        }
        5 => layout.walls.push(
            [[0.0, 1.0], [0.5, 0.0], [1.0, 1.0]]
                .map(|it| size * DVec2::from(it))
                .to_vec(),
        ),
        _ => {}
    }
    layout
}

#[test]
fn with_no_losses_any_crowd_keeps_its_energy_for_a_minute() {
    let cases = std::env::var_os("TILTYARD_THOROUGH").map_or(12, |_| 360);
    let mut worst = 0.0;
    for seed in 0..cases {
        let mut random = Random::new(seed, 1);
        let layout = any_layout(&mut random);
        let count = [2, 3, 5, 20, 100, 500][seed as usize % 6];
        let sizes = (random.between(0.05, 0.5), [0.0, 0.6][random.index(2)]);
        let strength = [0.0, 0.05, 1.6, G, G, 30.0][random.index(6)];
        let physics = Physics {
            gravity: DVec2::NEG_Y * strength,
            ..IDEAL
        };
        let surfaces = Surfaces::new(&layout);
        let beads = lattice::scatter(&surfaces, layout.start_area(), count, sizes, &mut random);
        let mut beads = Beads::new(&beads, layout.size);
        if strength == 0.0 {
            beads.launch(0, Some(DVec2::new(0.6, 0.8) * beads.top_speed()));
        }
        let start = energy(&beads, &physics);
        for _ in 0..3600 {
            beads.step(&surfaces, &physics);
            let error = (energy(&beads, &physics) / start - 1.0).abs();
            assert!(error < 0.02, "case {seed}: {error}");
            worst = error.max(worst);
        }
    }
    println!("The greatest error was {worst}.");
}

#[test]
fn a_gas_settles_to_the_maxwell_distribution() {
    for (cover, physics) in [(0.05, WEIGHTLESS), (0.4, WEIGHTLESS), (0.4, IDEAL)] {
        let (surfaces, mut beads) = gas(500, cover, 5.0);
        advance(&mut beads, &surfaces, &physics, 600);
        // In two dimensions the energy of motion is distributed exponentially.
        let mut energies = Vec::new();
        for _ in 0..10 {
            advance(&mut beads, &surfaces, &physics, 90);
            let mean = beads.bulk().1;
            beads.each(|_, bead| energies.push(bead.kinetic_energy() / mean));
        }
        energies.sort_by(f64::total_cmp);
        for (rank, energy) in energies.iter().enumerate() {
            // Kolmogorov and Smirnov's bound at 1%, for 5,000 samples.
            let share = rank as f64 / energies.len() as f64;
            assert!(
                (share - (1.0 - exp(-energy))).abs() < 0.023,
                "{cover} {energy}"
            );
        }
    }
}

#[test]
fn an_oblique_hit_in_free_fall_follows_newtons_rule_at_any_speed() {
    let surfaces = room(200.0, 200.0);
    for restitution in [0.3, 0.6, 0.9, 0.99, 1.0] {
        for speed in [0.1, 0.5, 3.0, 40.0, 150.0] {
            for sine in [0.0_f64, 0.3, 0.8] {
                let normal = DVec2::new((1.0 - sine * sine).sqrt(), sine);
                let at = DVec2::splat(100.0) - 2.0 * R * normal - DVec2::X * speed * 0.11;
                let pair = [bead(at.into(), [speed, 0.0]), bead([100.0; 2], [0.0; 2])];
                let mut beads = Beads::new(&pair, surfaces.size);
                advance(&mut beads, &surfaces, &bouncing(restitution, IDEAL), 12);
                let given = beads.get(1).velocity - IDEAL.gravity * 0.2;
                let expected = normal * normal.x * speed * (1.0 + restitution) / 2.0;
                assert!(
                    given.distance(expected) < 2e-3 * speed,
                    "{restitution} {speed} {sine}"
                );
            }
        }
    }
}

#[test]
fn a_bead_of_a_crowd_rebounds_lower_by_the_square_of_the_restitution() {
    let (surfaces, physics) = (room(4.0, 3.0), bouncing(0.9, IDEAL));
    let mut beads = Beads::new(
        &[bead([1.0, 2.0 + R], [0.0; 2]), bead([3.0, R], [0.0; 2])],
        surfaces.size,
    );
    let mut expected = 2.0;
    for _ in 0..25 {
        (0..600)
            .find(|_| beads.step(&surfaces, &physics).is_some())
            .expect("a bounce");
        expected *= 0.81;
        let bead = beads.get(0);
        let peak = bead.position.y - R + bead.kinetic_energy() / G;
        assert!((peak / expected - 1.0).abs() < 2e-3, "{peak} {expected}");
    }
}

#[test]
fn a_row_of_touching_beads_on_the_floor_passes_a_blow_to_the_last() {
    let surfaces = room(30.0, 2.0);
    for restitution in [0.9, 1.0] {
        let mut row: Vec<_> = (0..5)
            .map(|it| bead([10.0 + 2.0 * R * f64::from(it), R], [0.0; 2]))
            .collect();
        row[0] = bead([9.0, R], [2.0, 0.0]);
        let mut beads = Beads::new(&row, surfaces.size);
        advance(&mut beads, &surfaces, &bouncing(restitution, IDEAL), 60);
        let expected = (0..4).fold(2.0, |speed, _| speed * (1.0 + restitution) / 2.0);
        assert!(
            (beads.get(4).velocity.x / expected - 1.0).abs() < 1e-3,
            "{restitution}"
        );
    }
}

/// Haff's law, with Enskog's rate of collisions between beads, and those with the sides added.
#[test]
fn an_inelastic_gas_cools_as_kinetic_theory_says() {
    const COVER: f64 = 0.2;
    for (count, restitution) in [(500, 0.9), (501, 0.95), (500, 0.99), (2000, 0.97)] {
        let (surfaces, mut beads) = gas(count, COVER, 5.0);
        advance(&mut beads, &surfaces, &WEIGHTLESS, 120);
        let crowding = (1.0 - 7.0 / 16.0 * COVER) / ((1.0 - COVER) * (1.0 - COVER));
        let between_beads = 2.0 * COVER * crowding / (R * PI.sqrt());
        let on_sides = 4.0 * (1.0 + 2.0 * COVER * crowding) / (surfaces.size.x * TAU.sqrt());
        let start = beads.bulk().1;
        let rate = (1.0 - restitution * restitution) * (between_beads + on_sides) * start.sqrt();
        // By then a quarter of the energy is left.
        let ticks = (2.0 / rate / DT).round() as u32;
        advance(
            &mut beads,
            &surfaces,
            &bouncing(restitution, WEIGHTLESS),
            ticks,
        );
        let left = beads.bulk().1 / start;
        assert!(
            (left / 0.25 - 1.0).abs() < 0.08,
            "{count} {restitution}: {left}"
        );
    }
}

#[test]
fn with_any_loss_a_lively_crowd_comes_to_rest() {
    let [rough, airy] = [(0.1, 0.0), (0.0, 1.0)].map(|(friction, drag)| Physics {
        friction,
        drag,
        ..IDEAL
    });
    for physics in [bouncing(0.9, IDEAL), bouncing(0.97, IDEAL), rough, airy] {
        let surfaces = room(14.0, 12.0);
        let mut crowd = heap(&surfaces, surfaces.size, 300, 0.3);
        (0..1500).for_each(|_| _ = crowd.step(&surfaces, &physics));
        assert!(crowd.bulk().1 < 1e-3, "{physics:?} {}", crowd.bulk().1);
        assert!(greatest_overlap(&crowd) < 0.25, "{physics:?}");
    }
}

#[test]
fn a_pile_at_rest_keeps_the_energy_of_a_shot_once_its_losses_are_taken_away() {
    let surfaces = room(14.0, 12.0);
    let mut beads = Beads::Crowd(Box::new(heap(&surfaces, surfaces.size, 300, 0.3)));
    advance(&mut beads, &surfaces, &USUAL, 400);
    let resting = energy(&beads, &IDEAL);
    beads.launch(0, Some(DVec2::new(30.0, 40.0)));
    let shot = energy(&beads, &IDEAL) - resting;
    advance(&mut beads, &surfaces, &IDEAL, 1200);
    let kept = energy(&beads, &IDEAL) - resting;
    assert!((kept / shot - 1.0).abs() < 0.02, "{kept} {shot}");
}
