//! From curves to a lot. The reading of files is tested in `parts/cad`.

use super::format::Format;
use super::{Options, Setup, Use, guess};
use crate::ui::units::Units;
use glam::{DVec2, dvec2};
use tiltyard_cad::{Curve, Drawing, Layer};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::polygon::{contains, gap};
use tiltyard_geometry::random::Random;
use tiltyard_sim::lot::{Lot, ObstacleKind};
use tiltyard_vehicle::classes::Class;

const SURVEY: DVec2 = dvec2(198_400.0, 4_551_200.0);

fn polyline(layer: usize, corners: &[DVec2]) -> Curve {
    let pieces = corners
        .array_windows()
        .flat_map(|&[a, b]| [a.lerp(b, 1.0 / 3.0), a.lerp(b, 2.0 / 3.0), b]);
    Curve {
        layer,
        width: 0.0,
        points: corners[..1].iter().copied().chain(pieces).collect(),
    }
}

fn drawing(unit: Option<f64>, curves: Vec<Curve>) -> Drawing {
    let layer = |name: &str| Layer {
        name: name.to_owned(),
        is_off: false,
    };
    Drawing {
        unit,
        layers: ["A-WALL", "Kerb", "Trees", "A-ANNO-DIMS"].map(layer).into(),
        skipped: vec![(tiltyard_cad::Skipped::Text, 3)],
        curves,
    }
}

/// A fenced plot of 40 m by 30 m with a house in its middle, in units of `unit` metres.
pub(crate) fn plot(declared: Option<f64>, unit: f64, origin: DVec2) -> Drawing {
    let ring = |layer, min: [f64; 2], max: [f64; 2]| {
        let corners = Bounds::new(min.into(), max.into()).corners();
        polyline(
            layer,
            &[0, 1, 2, 3, 0].map(|it| (origin + corners[it]) / unit),
        )
    };
    let curves = vec![
        ring(0, [0.0, 0.0], [40.0, 30.0]),
        ring(0, [12.0, 9.0], [30.0, 21.0]),
        ring(1, [2.0, 2.0], [4.0, 4.0]),
        ring(2, [35.0, 25.0], [38.0, 28.0]),
        ring(3, [-9.0, 0.0], [-8.0, 30.0]),
    ];
    drawing(declared, curves)
}

fn assert_ends_are_free(lot: &Lot) {
    let ends = [
        Class::Minivan.vehicle().body(lot.start.pose()),
        lot.target.bay.corners(),
    ];
    for solid in lot.solids() {
        assert!(ends.iter().all(|end| gap(end, &solid.polygon) > 0.0));
    }
}

#[test]
fn a_fenced_plot_keeps_its_coordinates_and_has_its_ends_in_the_yard() {
    let lot = Setup::guessed(plot(Some(0.001), 0.001, SURVEY), Units::Metres)
        .unwrap()
        .lot()
        .unwrap();
    let kinds: Vec<_> = lot.obstacles.iter().map(|it| it.kind).collect();
    assert_eq!(
        kinds,
        [ObstacleKind::Wall, ObstacleKind::Wall, ObstacleKind::Kerb]
    );
    assert_eq!(lot.obstacles[0].points[2], SURVEY + dvec2(40.0, 30.0));
    assert_eq!(
        (lot.underlay.unit, lot.underlay.lines.iter().count()),
        (Some(0.001), 1)
    );
    assert_ends_are_free(&lot);
    for end in [lot.start.position(), lot.target.bay.centre()] {
        assert!(
            contains(&lot.obstacles[0].points, end) && !contains(&lot.obstacles[1].points, end)
        );
    }
    assert!(lot.start.position().distance(lot.target.bay.centre()) > 5.0);
}

#[test]
fn a_unit_that_is_missing_or_absurd_is_guessed() {
    for (declared, unit, units) in [
        (None, 0.001, Units::Metres),
        (None, 1.0, Units::Feet),
        (None, 0.3048, Units::Feet),
        (Some(0.001), 0.0254, Units::Metres),
        (Some(1.0), 0.001, Units::Metres),
        (Some(0.01), 0.01, Units::Feet),
    ] {
        assert_eq!(
            Setup::guessed(plot(declared, unit, SURVEY), units)
                .unwrap()
                .unit,
            unit
        );
    }
    let (stated, _) = Setup::chosen(plot(Some(0.001), 0.0254, SURVEY), Options::default()).unwrap();
    assert_eq!(stated.unit, 0.001);
}

#[test]
fn layers_are_guessed_from_their_names() {
    for (names, role) in [
        ("A-WALL|xref$0$S-COLS|Garden fence|건물외곽|옹벽", Use::Wall),
        ("C-ROAD-CURB|kerb_line|도로경계석", Use::Kerb),
        (
            "0|house$0$FURN|A-GARAGE-DOOR|Context|L-PLNT-TREE|Boundary|대지경계",
            Use::Drawn,
        ),
        ("A-WALL-PATT|Defpoints|Dimensions|치수선", Use::Hidden),
    ] {
        names
            .split('|')
            .for_each(|name| assert_eq!(guess::layer_use(name), role, "{name}"));
    }
}

#[test]
fn a_stray_far_away_is_cropped_off_and_lines_end_at_the_crop() {
    let mut drawing = plot(Some(1.0), 1.0, SURVEY);
    drawing.curves.push(polyline(2, &[DVec2::ZERO, DVec2::ONE]));
    let mut setup = Setup::guessed(drawing, Units::Metres).unwrap();
    assert!(setup.lot().unwrap_err().to_string().contains("crop"));
    assert_eq!(
        (setup.unit, setup.main_part().size()),
        (1.0, dvec2(49.0, 30.0))
    );
    setup.crop_to(Some(Bounds::new(
        SURVEY + dvec2(20.0, -1.0),
        SURVEY + dvec2(50.0, 15.0),
    )));
    let lot = setup.lot().unwrap();
    let kept: Vec<Vec<_>> = (lot.obstacles.iter())
        .map(|it| {
            it.points
                .iter()
                .map(|&point| (point - SURVEY).to_array())
                .collect()
        })
        .collect();
    assert_eq!(
        kept,
        [
            [[20.0, 0.0], [40.0, 0.0], [40.0, 15.0]],
            [[20.0, 9.0], [30.0, 9.0], [30.0, 15.0]]
        ]
    );
    assert_ends_are_free(&lot);
}

#[test]
fn too_many_walls_are_refused_but_may_be_drawn() {
    let post = |index: usize| {
        polyline(
            0,
            &[0.0, 0.1].map(|x| dvec2(x + (index % 70) as f64, (index / 70) as f64)),
        )
    };
    let posts = |count| {
        Setup::guessed(
            drawing(Some(1.0), (0..count).map(post).collect()),
            Units::Metres,
        )
        .unwrap()
    };
    assert_ends_are_free(&posts(Lot::MOST_ITEMS).lot().unwrap());
    let mut setup = posts(Lot::MOST_ITEMS + 1);
    assert!(setup.lot().unwrap_err().to_string().contains("5000 lines"));
    setup.uses[0] = Use::Drawn;
    assert_eq!(
        setup.lot().unwrap().underlay.lines.iter().count(),
        Lot::MOST_ITEMS + 1
    );
}

#[test]
fn files_are_told_apart_by_their_start() {
    for (head, format) in [
        (&b"\xef\xbb\xbf  0\r\nSECTION\r\n"[..], Format::Dxf),
        (b"999\ndxfrw\n0\nSECTION", Format::Dxf),
        (b"AutoCAD Binary DXF\r\n\x1a\0", Format::Dxf),
        (b"AC1032\0\0", Format::Dwg),
        (b"\n%PDF-1.7", Format::Pdf),
        (b"\xff\xd8\xff\xe1", Format::Picture),
        (b"\0\0\0\x18ftypheic", Format::Picture),
        (b"{\"tiltyardBackup\": 1", Format::Backup),
        (
            b"{\"tiltyard\": 2, \"name\": \"%PDF- SECTION\"",
            Format::Other,
        ),
        (b"0\n1.5\n999", Format::Other),
        (b"", Format::Other),
    ] {
        assert_eq!(Format::of(head), format);
    }
}

/// Any curves that the reader lets through, under any choices, give an error or a lot with free ends that reopens.
#[test]
fn fuzz_setups() {
    let seconds = std::env::var("TILTYARD_FUZZ").map_or(0, |it| it.parse().unwrap());
    let (began, mut made) = (std::time::Instant::now(), 0);
    for seed in (0..).take_while(|&seed| seed < 60 || began.elapsed().as_secs() < seconds) {
        let random = &mut Random::new(seed, 0);
        let size = [0.0, 1e-9, 0.5, 20.0, 60.0, 1900.0, 1e14][random.index(7)];
        let origin = [0.0, -4e6, 1e14][random.index(3)];
        let point = |random: &mut Random| dvec2(random.unit(), random.unit()) * size + origin;
        let curve = |random: &mut Random| Curve {
            layer: random.index(4),
            width: [0.0, 0.0, 0.3, 1e9][random.index(4)],
            points: (0..=3 * random.index(3)).map(|_| point(random)).collect(),
        };
        let curves = (0..random.index(8)).map(|_| curve(random)).collect();
        let options = Options {
            solid: vec!["a-wall".to_owned(), "KERB".to_owned()],
            unit: [None, Some(1.0), Some(1.0), Some(1e-6), Some(1e4)][random.index(5)],
            crop: (random.chance(0.3)).then(|| Bounds::around(&[point(random), point(random)])),
        };
        if let Ok(lot) = Setup::chosen(drawing(None, curves), options).and_then(|it| it.0.lot()) {
            let reopened: Lot = serde_json::from_str(&serde_json::json!(lot).to_string()).unwrap();
            assert_eq!(reopened, lot, "seed {seed}");
            assert_ends_are_free(&lot);
            made += 1;
        }
    }
    assert!(made > 10, "{made}");
}
