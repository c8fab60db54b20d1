//! The reader against closed forms, reference data and damaged files.
#![cfg(feature = "reader")]

use glam::{DVec2, dvec2};
use std::f64::consts::{FRAC_1_SQRT_2, PI, TAU};
use tiltyard_cad::{Curve, Drawing, ReadError, Skipped};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::polygon::nearest_on_segment;
use tiltyard_geometry::random::Random;

/// A file from codes and values that are written with spaces between.
fn dxf(blocks: &str, entities: &str) -> String {
    let words = format!(
        "0 SECTION 2 HEADER 9 $ACADVER 1 AC1015 9 $INSUNITS 70 6 0 ENDSEC 0 SECTION 2 BLOCKS {blocks} 0 ENDSEC
         0 SECTION 2 ENTITIES {entities} 0 ENDSEC 0 EOF"
    );
    words.split_whitespace().collect::<Vec<_>>().join("\n") + "\n"
}

fn read(file: impl Into<Vec<u8>>) -> Result<Drawing, ReadError> {
    tiltyard_cad_reader::read(file.into(), |_| {})
}

fn lines(drawing: &Drawing) -> Vec<Vec<DVec2>> {
    drawing
        .curves
        .iter()
        .map(|it| it.flattened(1e-4, 0.02))
        .collect()
}

fn only(blocks: &str, entity: &str) -> Vec<DVec2> {
    let [line] = lines(&read(dxf(blocks, entity)).unwrap())
        .try_into()
        .unwrap();
    line
}

fn length(line: &[DVec2]) -> f64 {
    line.array_windows().map(|[a, b]| a.distance(*b)).sum()
}

#[track_caller]
fn assert_spans(line: &[DVec2], expected_length: f64, [left, bottom, right, top]: [f64; 4]) {
    let Bounds { min, max } = Bounds::around(line);
    assert!(
        (length(line) - expected_length).abs() < 2e-3,
        "{}",
        length(line)
    );
    let error = min.distance(dvec2(left, bottom)) + max.distance(dvec2(right, top));
    assert!(error < 1e-3, "{min} {max}");
}

const QUARTER: &str = "0 ARC 8 0 10 3 20 0 40 2 50 0 51 90";
const BULGED: &str = "0 LWPOLYLINE 8 A 90 2 70 0 10 0 20 0 42 1 10 4 20 0";
const ELLIPSE: &str = "0 ELLIPSE 8 A 10 0 20 0 11 0 21 2 40 0.5 41 0 42 3.141592653589793";
const FITTED: &str = "0 SPLINE 8 A 70 8 71 3 74 3 11 0 21 0 11 1 21 1 11 2 21 0";
const MULTILINE: &str = "0 MLINE 8 A 2 STANDARD 40 1 70 1 71 1 72 2 73 2 10 0 20 0
    11 0 21 0 12 1 22 0 13 0 23 1 74 2 41 0.1 41 0 75 0 74 2 41 -0.1 41 0 75 0
    11 5 21 0 12 1 22 0 13 0 23 1 74 2 41 0.1 41 0 75 0 74 2 41 -0.1 41 0 75 0";
const NESTED: &str = "0 BLOCK 2 IN 10 1 20 0 0 ARC 8 0 10 3 20 0 40 2 50 0 51 90 0 ENDBLK
    0 BLOCK 2 OUT 10 0 20 0 0 INSERT 8 0 2 IN 10 0 20 0 41 -1 0 ENDBLK";

fn rational_arc() -> String {
    format!(
        "0 SPLINE 8 A 70 12 71 2 72 6 73 3 40 0 40 0 40 0 40 1 40 1 40 1 41 1 41 {FRAC_1_SQRT_2} 41 1
         10 30 20 0 10 30 20 30 10 0 20 30"
    )
}

#[test]
fn arcs_and_bulges_turn_the_right_way() {
    assert_spans(&only("", QUARTER), PI, [3.0, 0.0, 5.0, 2.0]);
    let across_zero = "0 ARC 8 A 10 0 20 0 40 1 50 270 51 90";
    assert_spans(&only("", across_zero), PI, [0.0, -1.0, 1.0, 1.0]);
    let mirrored = format!("{QUARTER} 210 0 220 0 230 -1");
    assert_spans(&only("", &mirrored), PI, [-5.0, 0.0, -3.0, 2.0]);
    assert_spans(&only("", BULGED), TAU, [0.0, -2.0, 4.0, 0.0]);
    let old = "0 POLYLINE 8 A 66 1 70 1 0 VERTEX 10 0 20 0 0 VERTEX 10 4 20 0 42 -1 0 SEQEND";
    assert_spans(&only("", old), 4.0 + TAU, [0.0, -2.0, 4.0, 0.0]);
    // Half the perimeter of an ellipse with half-axes 2 and 1.
    assert_spans(&only("", ELLIPSE), 4.844224, [-1.0, -2.0, 0.0, 2.0]);
}

#[test]
fn splines_follow_their_weights_and_fit_points() {
    let arc = only("", &rational_arc());
    assert!(arc.iter().all(|it| (it.length() - 30.0).abs() < 1e-3));
    assert_spans(&arc, 15.0 * PI, [0.0, 0.0, 30.0, 30.0]);
    // The natural spline through these points is y = 1.5 x − 0.5 x³ up to its top.
    for DVec2 { x, y } in only("", FITTED) {
        let x = x.min(2.0 - x);
        assert!((y - 1.5 * x + 0.5 * x * x * x).abs() < 1e-9);
    }
    let round = only(
        "",
        "0 SPLINE 8 A 70 11 71 3 74 4 11 1 21 0 11 0 21 1 11 -1 21 0 11 0 21 -1",
    );
    assert_eq!(round[0], round[round.len() - 1]);
    assert!(round.iter().all(|it| (it.length() - 1.0).abs() < 0.03));
}

#[test]
fn a_wall_keeps_its_width() {
    let drawing = read(dxf("", &format!("{BULGED} 43 0.2 {MULTILINE}"))).unwrap();
    assert_eq!(drawing.curves[0].width, 0.2);
    assert_spans(&lines(&drawing)[1], 5.0, [0.0, 0.1, 5.0, 0.1]);
    assert_spans(&lines(&drawing)[2], 5.0, [0.0, -0.1, 5.0, -0.1]);
}

#[test]
fn blocks_nest_mirror_repeat_and_pass_their_layer_on() {
    let insert = "0 INSERT 8 Fence 2 OUT 10 10 20 20 41 2 42 2 50 90";
    assert_spans(&only(NESTED, insert), TAU, [6.0, 12.0, 10.0, 16.0]);
    let grid = read(dxf(NESTED, &format!("{insert} 70 3 71 2 44 5 45 7"))).unwrap();
    assert_eq!(
        (grid.curves.len(), grid.layers[0].name.as_str()),
        (6, "Fence")
    );
    assert_spans(&lines(&grid)[5], TAU, [-1.0, 22.0, 3.0, 26.0]);
}

#[test]
fn blocks_without_end_are_skipped_or_refused() {
    let looped = format!("0 BLOCK 2 A 10 0 20 0 {QUARTER} 0 INSERT 2 A 10 1 20 0 0 ENDBLK");
    let drawing = read(dxf(
        &looped,
        "0 INSERT 2 A 10 0 20 0 0 INSERT 2 GONE 10 0 20 0",
    ))
    .unwrap();
    assert_eq!(
        (drawing.curves.len(), drawing.skipped),
        (1, vec![(Skipped::Damaged, 2)])
    );
    let bomb = read(dxf(
        NESTED,
        "0 INSERT 2 OUT 10 0 20 0 70 30000 71 30000 44 1 45 1",
    ));
    assert!(matches!(bomb, Err(ReadError::TooComplex { .. })));
}

#[test]
fn chords_stay_as_near_to_an_arc_as_is_asked() {
    let centre = dvec2(198_400.0, 4_551_200.0);
    for radius in [0.05, 1.0, 12.0, 900.0] {
        let circle = format!("0 CIRCLE 10 {} 20 {} 40 {radius}", centre.x, centre.y);
        let line = read(dxf("", &circle)).unwrap().curves[0].flattened(0.004, f64::INFINITY);
        for &[from, to] in line.array_windows() {
            let nearest = nearest_on_segment(centre, from, to).distance(centre);
            assert!(radius - nearest < 0.0041 && (to.distance(centre) - radius).abs() < 4e-4);
        }
    }
}

#[test]
fn text_is_read_however_it_was_saved_or_is_refused_with_its_line() {
    let clean = dxf("", BULGED);
    for variant in [
        format!("\u{feff}\n{clean}\n\n\u{1a}"),
        clean.replace('\n', " \r\n"),
        clean.replace('\n', "\r"),
        clean.trim_end().to_owned(),
    ] {
        assert_eq!(read(variant), Ok(read(clean.clone()).unwrap()));
    }
    let comma = clean.replace("\n4\n", "\n4,5\n");
    let line = comma.lines().position(|it| it == "4,5").unwrap() + 1;
    assert_eq!(read(comma), Err(ReadError::BadLine { line }));
    for end in 1..clean.len() - 1 {
        assert_eq!(read(&clean[..end]), Err(ReadError::Cut), "{end}");
    }
}

#[test]
fn a_dwg_gives_what_its_dxf_does() {
    let text = dxf(
        "",
        &format!("{QUARTER} {BULGED} {ELLIPSE}").replace("8 A", "8 0"),
    );
    let document = acadrust::DxfReader::from_reader(std::io::Cursor::new(text.clone())).unwrap();
    let dwg = acadrust::DwgWriter::write_to_vec(&document.read().unwrap()).unwrap();
    assert_eq!(read(dwg.clone()).unwrap(), read(text).unwrap());
    assert_eq!(read(&dwg[..dwg.len() / 2]), Err(ReadError::Dwg));
}

#[test]
fn the_reference_drawings_match_ezdxf() {
    let folder = std::env::var("TILTYARD_DATA").unwrap_or("../shared/data".into());
    let folder = std::path::Path::new("../..").join(folder).join("dxf");
    let Ok(table) = std::fs::read_to_string(folder.join("expected.csv")) else {
        return eprintln!("skipped: no expected.csv in {}", folder.display());
    };
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let (name, cells) = row.split_once(',').unwrap();
        let cells: Vec<f64> = cells
            .split(',')
            .map(|it| it.trim().parse().unwrap())
            .collect();
        let file = std::fs::read(folder.join(name))
            .or_else(|_| std::fs::read(folder.join("public").join(name)));
        let drawing = read(file.unwrap()).unwrap();
        assert_eq!(drawing.unit.is_none(), cells[0] == 0.0, "{name}");
        assert_eq!(drawing.curves.len() as f64, cells[1], "{name}");
        let lines: Vec<_> = drawing
            .curves
            .iter()
            .map(|it| it.flattened(f64::INFINITY, 0.1))
            .collect();
        let total: f64 = lines.iter().map(|it| length(it)).sum();
        assert!((total / cells[2] - 1.0).abs() < 0.005, "{name}: {total}");
        let Bounds { min, max } = Bounds::around(&lines.concat());
        let error = (min - dvec2(cells[3], cells[4]))
            .abs()
            .max((max - dvec2(cells[5], cells[6])).abs());
        assert!(
            (error / (max - min)).max_element() < 0.005,
            "{name}: {min} {max}"
        );
        let is_korean = drawing.layers.iter().any(|it| it.name == "벽");
        assert_eq!(is_korean, name.contains("korean"));
    }
}

/// Values are changed and pairs dropped or repeated, so that most files still reach the geometry.
#[test]
fn fuzz_drawings() {
    const VALUES: &str =
        "0 -0 1 -1 2 3 16 25 360 1e-300 1e-9 1e15 1e300 -1e308 nan inf 300 -32768 IN OUT";
    let values: Vec<_> = VALUES.split(' ').collect();
    let entities = format!(
        "{QUARTER} {BULGED} {ELLIPSE} {FITTED} {MULTILINE} {} 0 INSERT 2 OUT 10 1 20 1 41 2 50 9 70 2 44 1",
        rational_arc()
    );
    let clean = dxf(NESTED, &entities);
    let seconds = std::env::var("TILTYARD_FUZZ").map_or(0, |it| it.parse().unwrap());
    let (began, mut readable) = (std::time::Instant::now(), 0);
    for seed in (0..).take_while(|&seed| seed < 400 || began.elapsed().as_secs() < seconds) {
        let mut random = Random::new(seed, 0);
        let mut words: Vec<&str> = clean.lines().collect();
        for _ in 0..=random.index(12) {
            let at = 2 * random.index(words.len() / 2);
            match random.index(6) {
                0 => drop(words.drain(at..at + 2)),
                1 => drop(words.splice(at..at, [words[at], words[at + 1]])),
                _ if words[at] == "0" => {}
                _ => words[at + 1] = values[random.index(values.len())],
            }
        }
        let Ok(drawing) = read(words.join("\n")) else {
            continue;
        };
        readable += 1;
        assert_eq!(
            Curve::unpack(&Curve::pack(&drawing.curves)),
            drawing.curves,
            "seed {seed}"
        );
        for curve in &drawing.curves {
            assert!(
                curve.points.len() % 3 == 1 && curve.layer < drawing.layers.len(),
                "seed {seed}"
            );
            assert!(
                curve.flattened(1e6, 0.1).iter().all(|it| it.is_finite()),
                "seed {seed}"
            );
        }
    }
    assert!(readable > 200, "{readable}");
}
