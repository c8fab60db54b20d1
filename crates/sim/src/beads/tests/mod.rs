mod impacts;
mod walls;

use super::crowd::Crowd;
use super::layout::{Area, Layout, Peg};
use super::single::Single;
use super::surfaces::Surfaces;
use super::{Bead, Physics, lattice};
use glam::DVec2;
use std::f64::consts::TAU;
use tiltyard_geometry::DT;
use tiltyard_geometry::math::{direction, exp};
use tiltyard_geometry::random::Random;

const G: f64 = 9.81;
const R: f64 = 0.25;
const IDEAL: Physics = Physics {
    gravity: DVec2::new(0.0, -G),
    gravity_noise: 0.3,
    restitution: 1.0,
    friction: 0.0,
    rolling: 0.0,
    drag: 0.0,
};
const WEIGHTLESS: Physics = Physics {
    gravity: DVec2::ZERO,
    ..IDEAL
};
const USUAL: Physics = Physics {
    restitution: 0.6,
    friction: 0.1,
    rolling: 0.06,
    drag: 0.03,
    ..IDEAL
};

fn bead([x, y]: [f64; 2], velocity: [f64; 2]) -> Bead {
    Bead {
        position: DVec2::new(x, y),
        velocity: velocity.into(),
        radius: R,
        ..Bead::default()
    }
}

fn room(width: f64, height: f64) -> Surfaces {
    Surfaces::new(&Layout::empty(DVec2::new(width, height)))
}

/// A 6 m box whose left side is shut off by a bent wall, with a peg and a sharp wedge in it.
fn divided() -> Layout {
    let wall = |points: &[[f64; 2]]| points.iter().map(|&point| point.into()).collect();
    Layout {
        walls: vec![
            wall(&[[3.0, 0.0], [4.0, 3.0], [3.0, 6.0]]),
            wall(&[[0.0, 4.0], [3.0, 6.0]]),
        ],
        pegs: vec![Peg {
            at: DVec2::new(2.5, 2.0),
            radius: 0.05,
        }],
        start: Some(Area {
            min: DVec2::ZERO,
            max: DVec2::new(3.0, 4.0),
        }),
        ..Layout::empty(DVec2::splat(6.0))
    }
}

/// Whether a point is below and left of the walls of [`divided`], and in the box.
fn on_its_side(DVec2 { x, y }: DVec2) -> bool {
    x > 0.0 && y > 0.0 && x < 4.0 - (y - 3.0).abs() / 3.0 && y < 4.0 + x * 2.0 / 3.0
}

fn run(bead: Bead, surfaces: &Surfaces, physics: &Physics, ticks: u32) -> Single {
    let mut single = Single::new(bead);
    for _ in 0..ticks {
        single.step(surfaces, physics);
    }
    single
}

/// The height of the first `count` rebounds from a drop of 2 m, as seen at whole ticks.
fn rebounds(restitution: f64, count: usize) -> Vec<f64> {
    let (surfaces, mut single) = (room(2.0, 3.0), Single::new(bead([1.0, 2.0 + R], [0.0; 2])));
    let mut peaks = Vec::new();
    while peaks.len() <= count {
        if single
            .step(
                &surfaces,
                &Physics {
                    restitution,
                    ..IDEAL
                },
            )
            .is_some()
        {
            peaks.push(0.0);
        }
        if let Some(peak) = peaks.last_mut() {
            *peak = f64::max(*peak, single.bead.position.y - R);
        }
    }
    peaks[..count].to_vec()
}

#[test]
fn an_elastic_bead_keeps_its_height_for_a_thousand_bounces() {
    assert!(
        rebounds(1.0, 1000)
            .iter()
            .all(|peak| (peak / 2.0 - 1.0).abs() < 2e-4)
    );
}

#[test]
fn each_rebound_is_lower_by_the_square_of_the_restitution() {
    let mut expected = 2.0;
    for peak in rebounds(0.8, 5) {
        expected *= 0.64;
        assert!((peak / expected - 1.0).abs() < 2e-3, "{peak} {expected}");
    }
}

#[test]
fn a_fall_with_drag_follows_the_closed_form() {
    let physics = Physics { drag: 1.0, ..IDEAL };
    let end = run(
        bead([1.0, 90.0], [5.0, 0.0]),
        &room(99.0, 99.0),
        &physics,
        120,
    )
    .bead;
    let lost = 1.0 - exp(-2.0);
    assert!(
        end.position
            .distance(DVec2::new(1.0 + 5.0 * lost, 90.0 - G * (2.0 - lost)))
            < 1e-3
    );
}

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    let physics = Physics {
        friction: 0.1,
        ..IDEAL
    };
    let after = |ticks| {
        run(
            bead([1.0, R], [3.0, 0.0]),
            &room(99.0, 2.0),
            &physics,
            ticks,
        )
        .bead
    };
    assert!((after(30).velocity.x - (3.0 - 0.1 * G * 0.5)).abs() < 1e-9);
    assert!((after(120).velocity.x - 2.0).abs() < 1e-9 && (after(120).spin + 2.0).abs() < 1e-9);
}

#[test]
fn a_disc_rolls_down_a_drawn_slope_at_two_thirds_of_the_sliding_rate() {
    let mut layout = Layout::empty(DVec2::splat(20.0));
    layout
        .walls
        .push(vec![DVec2::new(0.0, 15.0), DVec2::new(20.0, 0.0)]);
    let start = bead([4.0 + 0.6 * R, 12.0 + 0.8 * R], [0.0; 2]);
    let end = run(
        start,
        &Surfaces::new(&layout),
        &Physics {
            friction: 0.5,
            ..IDEAL
        },
        60,
    )
    .bead;
    assert!((end.position.distance(start.position) - 0.5 * G * 0.6 * 2.0 / 3.0).abs() < 1e-4);
}

#[test]
fn a_glancing_hit_on_a_peg_mirrors_the_velocity() {
    let mut layout = Layout::empty(DVec2::splat(20.0));
    layout.pegs.push(Peg {
        at: DVec2::splat(10.0),
        radius: 0.75,
    });
    let end = run(
        bead([5.0, 10.6], [50.0, 0.0]),
        &Surfaces::new(&layout),
        &WEIGHTLESS,
        8,
    )
    .bead;
    assert!(
        end.velocity.distance(DVec2::new(-14.0, 48.0)) < 1e-3,
        "{}",
        end.velocity
    );
}

#[test]
fn a_bead_comes_to_rest_sleeps_through_noise_and_wakes_at_a_tilt() {
    let mut random = Random::new(1, 0);
    for surfaces in [room(6.4, 3.6), Surfaces::new(&divided())] {
        for _ in 0..30 {
            let velocity = direction(random.between(0.0, TAU)) * random.between(0.0, 15.0);
            let mut single = run(
                bead([1.0, 2.0], velocity.into()),
                &surfaces,
                &USUAL,
                15 * 60,
            );
            let rest = single.bead;
            assert_eq!((rest.velocity, rest.spin), (DVec2::ZERO, 0.0));
            for _ in 0..60 {
                let gravity = USUAL.gravity + direction(random.between(0.0, TAU)) * 0.2;
                assert_eq!(single.step(&surfaces, &Physics { gravity, ..USUAL }), None);
            }
            assert_eq!(single.bead, rest);
            let gravity = DVec2::new(2.0_f64.copysign(1.5 - rest.position.x), -9.6);
            single.step(&surfaces, &Physics { gravity, ..USUAL });
            assert!(single.bead.velocity.x * gravity.x > 0.0);
        }
    }
}

#[test]
fn at_a_hundred_radii_a_tick_a_bead_stays_on_its_side() {
    let surfaces = Surfaces::new(&divided());
    for degrees in 0..360 {
        let velocity = direction(f64::from(degrees).to_radians()) * 100.0 * R / DT;
        let physics = [
            IDEAL,
            USUAL,
            Physics {
                restitution: 0.0,
                friction: 1.0,
                ..USUAL
            },
        ][degrees as usize % 3];
        let start = bead([1.5, 1.5], velocity.into());
        let mut single = Single::new(start);
        let mut crowd = Crowd::new(&[start, bead([1.0, 3.0], [0.0; 2])], surfaces.size);
        for _ in 0..20 {
            single.step(&surfaces, &physics);
            crowd.step(&surfaces, &physics);
            assert!(on_its_side(single.bead.position), "{degrees}°");
            assert!(
                surfaces.has_room(single.bead.position, 0.999 * R),
                "{degrees}°"
            );
            assert!(
                crowd.iter().all(|(_, bead)| on_its_side(bead.position)),
                "{degrees}°"
            );
        }
    }
}

#[test]
fn a_head_on_elastic_hit_keeps_momentum_and_energy() {
    let surfaces = room(400.0, 4.0);
    for speed in [0.05, 1.0, 7.0, 30.0, 100.0] {
        for radius in [R, 0.5 * R] {
            let struck = Bead {
                radius,
                ..bead([200.0, 2.0], [0.0; 2])
            };
            let moving = bead([199.5 - 0.31 * speed, 2.0], [speed, 0.0]);
            let mut crowd = Crowd::new(&[moving, struck], surfaces.size);
            for _ in 0..240.min((100.0 / speed / DT) as u32) {
                crowd.step(&surfaces, &WEIGHTLESS);
            }
            let ratio = radius * radius / (R * R);
            let expected = [1.0 - ratio, 2.0].map(|share| share / (1.0 + ratio));
            for (id, bead) in crowd.iter() {
                assert!(
                    (bead.velocity.x / speed - expected[id]).abs() < 1e-4,
                    "{speed} {radius}"
                );
            }
        }
    }
}

#[test]
fn a_bead_of_a_crowd_bounces_and_rolls_like_a_single_one() {
    let (surfaces, physics) = (
        room(40.0, 4.0),
        Physics {
            restitution: 0.8,
            ..USUAL
        },
    );
    let start = bead([1.0, 3.0], [4.0, 0.0]);
    let mut crowd = Crowd::new(&[start, bead([39.0, R], [0.0; 2])], surfaces.size);
    for _ in 0..180 {
        crowd.step(&surfaces, &physics);
    }
    let (exact, stepped) = (run(start, &surfaces, &physics, 180).bead, crowd.get(0));
    assert!(
        exact.position.distance(stepped.position) < 0.1,
        "{exact:?} {stepped:?}"
    );
    assert!((exact.spin / stepped.spin - 1.0).abs() < 0.02);
}

fn heap(surfaces: &Surfaces, size: DVec2, count: usize, mix: f64) -> Crowd {
    let area = Layout::empty(size).bounds();
    let beads = lattice::scatter(surfaces, area, count, (R, mix), &mut Random::new(3, 0));
    Crowd::new(&beads, surfaces.size)
}

/// The greatest overlap as a share of the larger radius, by trying every pair.
fn greatest_overlap(crowd: &Crowd) -> f64 {
    let beads: Vec<Bead> = crowd.iter().map(|(_, bead)| bead).collect();
    let pairs =
        (beads.iter().enumerate()).flat_map(|(i, a)| beads[..i].iter().map(move |b| (a, b)));
    let overlap = |(a, b): (&Bead, &Bead)| {
        (a.radius + b.radius - a.position.distance(b.position)) / a.radius.max(b.radius)
    };
    pairs.map(overlap).fold(0.0, f64::max)
}

#[test]
fn a_pile_of_mixed_sizes_starts_apart_and_settles_with_little_overlap() {
    let surfaces = room(10.0, 20.0);
    let mut crowd = heap(&surfaces, surfaces.size, 400, 0.6);
    assert_eq!((crowd.len(), greatest_overlap(&crowd)), (400, 0.0));
    for _ in 0..600 {
        crowd.step(&surfaces, &USUAL);
    }
    let mean_speed = crowd
        .iter()
        .map(|(_, bead)| bead.velocity.length())
        .sum::<f64>()
        / 400.0;
    assert!(mean_speed < 0.01 * R, "{mean_speed}");
    assert!(
        greatest_overlap(&crowd) < 0.15,
        "{}",
        greatest_overlap(&crowd)
    );
    assert_eq!(crowd.step(&surfaces, &USUAL), None);
}

#[test]
fn a_crowd_gains_no_energy_even_when_perfectly_elastic() {
    let surfaces = room(10.0, 14.0);
    let mut crowd = heap(&surfaces, surfaces.size, 300, 0.3);
    let energy = |crowd: &Crowd| crowd.bulk().1 + G * crowd.bulk().0.y;
    let start = energy(&crowd);
    for _ in 0..600 {
        crowd.step(&surfaces, &IDEAL);
        assert!(energy(&crowd) < 1.02 * start, "{} {start}", energy(&crowd));
    }
}

#[test]
fn a_shaken_and_stirred_crowd_stays_behind_thin_walls() {
    let surfaces = Surfaces::new(&divided());
    let mut crowd = heap(&surfaces, DVec2::new(3.0, 4.0), 300, 0.5);
    let mut random = Random::new(5, 0);
    for _ in 0..40 {
        let gravity = direction(random.between(0.0, TAU)) * 120.0;
        crowd.launch(random.index(300), Some(gravity * 100.0));
        for _ in 0..12 {
            crowd.stir(DVec2::new(3.2, 3.0), DVec2::X * 40.0, 0.8);
            crowd.step(&surfaces, &Physics { gravity, ..USUAL });
            assert!(crowd.iter().all(|(_, bead)| on_its_side(bead.position)));
        }
    }
}

#[test]
fn beads_on_one_spot_come_apart() {
    let surfaces = room(30.0, 30.0);
    let mut crowd = Crowd::new(&[bead([15.0, 5.0], [0.0; 2]); 40], surfaces.size);
    for _ in 0..300 {
        crowd.step(&surfaces, &USUAL);
    }
    assert!(
        greatest_overlap(&crowd) < 0.1,
        "{}",
        greatest_overlap(&crowd)
    );
}

#[test]
fn a_bad_layout_is_refused_by_place() {
    let refused = |change: fn(&mut Layout), place: &str| {
        let mut layout = divided();
        change(&mut layout);
        assert!(layout.check().unwrap_err().place.contains(place), "{place}");
    };
    assert_eq!(divided().check(), Ok(()));
    refused(|layout| layout.size.y = 0.0, "box[1]");
    refused(|layout| layout.walls[1].truncate(1), "walls[1]");
    refused(|layout| layout.walls[0][2].x = f64::NAN, "walls[0]");
    refused(|layout| layout.pegs[0].radius = -1.0, "pegs[0].radius");
    refused(|layout| layout.pegs = vec![layout.pegs[0]; 5001], "pegs");
    refused(|layout| layout.size.x = 2.0, "start");
}

#[test]
fn a_crowd_too_large_for_a_tiny_start_area_spans_the_box() {
    let (surfaces, area) = (
        room(1000.0, 1000.0),
        Layout::empty(DVec2::splat(0.1)).bounds(),
    );
    let beads = lattice::scatter(&surfaces, area, 5000, (R, 0.0), &mut Random::new(3, 0));
    assert!(beads.len() == 5000 && beads.iter().all(|bead| bead.radius == R));
}
