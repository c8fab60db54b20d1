//! The presets' own layouts.

use super::Path;
use super::layout::{Layout, Obstacle, Play, RADII, RoadLayout};
use super::params::Preset;
use crate::scenes::Setup;
use glam::{DVec2, dvec2};
use std::f64::consts::TAU;
use tiltyard_geometry::math::{cos, direction, sin};
use tiltyard_geometry::random::Random;

/// Square metres of a world for a few vehicles. Its shape is the screen's.
const AREA: f64 = 576.0;

pub(super) fn layout(setup: &Setup<Path>) -> Layout {
    let count = setup.params.count as f64;
    // The world grows with a count that would not fit, so the density stays the same.
    let grown = |capacity: f64| (count / capacity).max(1.0).sqrt();
    let aspect = (setup.view.x / setup.view.y.max(1.0)).clamp(0.4, 2.5);
    let screen = dvec2((AREA * aspect).sqrt(), (AREA / aspect).sqrt()).round();
    let (size, scale) = match setup.preset {
        Preset::Classic => (DVec2::splat(20.0), 1.0),
        Preset::Crowd => (dvec2(64.0, 36.0), (count.max(16.0) / 1000.0).sqrt()),
        Preset::Bend | Preset::Loop | Preset::Eight | Preset::Draw | Preset::ObstacleAvoidance => {
            (screen, grown(60.0))
        }
        _ => (screen, grown(400.0)),
    };
    // Shapes are given from −1 to 1, with x along the world's longer side.
    let place = |x: f64, y: f64| {
        let upright = if size.x >= size.y {
            dvec2(x, y)
        } else {
            dvec2(-y, x)
        };
        (upright + 1.0) * size / 2.0
    };
    let ring = |count: u32, point: &dyn Fn(f64) -> DVec2| -> Vec<DVec2> {
        (0..count)
            .map(|i| point(TAU * f64::from(i) / f64::from(count)))
            .collect()
    };
    let (play, closed, points) = match setup.preset {
        Preset::Classic => (
            Play::Classic,
            false,
            vec![dvec2(0.0, 10.0), dvec2(20.0, 10.0)],
        ),
        Preset::Bend => {
            let wave = |share: f64| {
                let height = 0.5 + 0.3 * sin(TAU * share) * sin(TAU * share / 2.0);
                dvec2(share * (size.x + 1.0) - 0.5, height * size.y)
            };
            (
                Play::Bend,
                false,
                (0..=24).map(|i| wave(f64::from(i) / 24.0)).collect(),
            )
        }
        Preset::Loop => {
            let bean = [
                (-0.78, 0.0),
                (-0.52, -0.58),
                (0.05, -0.6),
                (0.6, -0.55),
                (0.78, 0.1),
                (0.48, 0.6),
                (0.0, 0.25),
                (-0.48, 0.58),
            ];
            (Play::Drag, true, bean.map(|(x, y)| place(x, y)).to_vec())
        }
        Preset::Eight => {
            let half = [
                (0.22, 0.34),
                (0.56, 0.5),
                (0.78, 0.0),
                (0.56, -0.5),
                (0.22, -0.34),
            ];
            let lobe = |side: f64| half.map(|(x, y)| place(side * x, y));
            (Play::Drag, true, [lobe(1.0), lobe(-1.0)].concat())
        }
        Preset::Draw => {
            let curl = |share: f64| {
                let angle = 2.0 * TAU * share;
                place(1.5 * (share - 0.5) + 0.3 * sin(angle), -0.5 * cos(angle))
            };
            (
                Play::Draw,
                false,
                (0..=160).map(|i| curl(f64::from(i) / 160.0)).collect(),
            )
        }
        Preset::Crowd => {
            let swell = |a: f64| {
                size / 2.0 + dvec2(25.0, 13.0) * direction(a) * (1.0 + 0.12 * sin(3.0 * a))
            };
            (Play::Drag, true, ring(16, &swell))
        }
        Preset::ObstacleAvoidance => (
            Play::Drag,
            true,
            ring(6, &|a| place(0.72 * cos(a), 0.56 * sin(a))),
        ),
        _ => (Play::Target, false, Vec::new()),
    };
    let mut obstacles = Vec::new();
    if setup.preset == Preset::ObstacleAvoidance {
        let mut random = Random::new(setup.seed, 1);
        for (index, side) in [1.0, -1.0].into_iter().cycle().take(6).enumerate() {
            let (angle, reach) = (
                TAU * (index as f64 + 0.5) / 6.0,
                1.0 + side * random.between(0.05, 0.14),
            );
            let centre = place(0.72 * reach * cos(angle), 0.56 * reach * sin(angle)) * scale;
            obstacles.push(Obstacle {
                centre,
                radius: random.between(0.6, 0.9) * scale,
            });
        }
    }
    Layout {
        size: size * scale,
        play,
        road: RoadLayout {
            points: points.iter().map(|&point| point * scale).collect(),
            radius: (setup.params.radius * scale).clamp(*RADII.start(), *RADII.end()),
            closed,
            smooth: play != Play::Draw,
        },
        obstacles,
        goal: None,
    }
}
