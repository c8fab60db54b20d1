use crate::envelope::Envelope;
use crate::marks::Mark;
use crate::*;
use glam::dvec2;
use parry2d_f64::query::PointQuery;
use parry2d_f64::shape::Cuboid;
use std::f64::consts::{FRAC_PI_2, PI};
use tiltyard_geometry::math::{cos, sin, tan};
use tiltyard_geometry::polygon::{contains, edges, nearest_on_segment};
use tiltyard_geometry::random::Random;
use tiltyard_geometry::{Bounds, Pose};
use tiltyard_sim::lot::{Gate, Gear, Obstacle, ObstacleKind, Rect};
use tiltyard_vehicle::library::Model;

const FOOT: f64 = 0.3048;
/// Metres between the poses of the tests' own integration.
const STEP: f64 = 0.002;

/// Each stretch is a length, negative in reverse, and the share of full lock at its start and its end.
fn driven(vehicle: &Vehicle, start: Pose, stretches: &[[f64; 3]]) -> Vec<Station> {
    let mut at = Station {
        pose: start,
        ..Station::default()
    };
    let mut stations = vec![at];
    for &[length, first, last] in stretches {
        let count = (length.abs() / STEP).round();
        for index in 0..count as u32 {
            let share = first + (last - first) * f64::from(index) / count;
            let (step, bend) = (
                STEP.copysign(length),
                tan(share * vehicle.lock) / vehicle.wheelbase,
            );
            if let Some(it) = vehicle.trailer {
                let angle = at.hitch_angle;
                at.hitch_angle +=
                    step * (bend - (sin(angle) - it.hitch * bend * cos(angle)) / it.wheelbase);
            }
            (at.pose, at.reverses) = (at.pose.advanced(step, bend), length < 0.0);
            stations.push(at);
        }
    }
    stations
}

/// One in so many, as a plan or a drive would list them. Stretches are whole numbers of them long.
fn listed(stations: &[Station], stride: usize) -> Vec<Station> {
    stations.iter().copied().step_by(stride).collect()
}

fn bodies(vehicle: &Vehicle, stations: &[Station]) -> Vec<Rect> {
    let of = |at: &Station| {
        let towed = vehicle.trailer.map(|it| {
            let hitch = Pose::at(
                at.pose.to_world(dvec2(-it.hitch, 0.0)),
                at.pose.yaw - at.hitch_angle,
            );
            Rect::new(
                hitch.advanced(it.length / 2.0 - it.rear_overhang - it.wheelbase, 0.0),
                it.length,
                it.width,
            )
        });
        [Rect::of_body(vehicle, at.pose)].into_iter().chain(towed)
    };
    stations.iter().flat_map(of).collect()
}

fn distance_to_outline(envelope: &Envelope, point: DVec2) -> f64 {
    let sides = envelope.0.iter().flat_map(|it| edges(it));
    sides.fold(f64::INFINITY, |least, (a, b)| {
        least.min(nearest_on_segment(point, a, b).distance(point))
    })
}

/// How far the outline strays from lying `offset` outside the union of the bodies, by parry, or a body sticks out.
fn disagreement(envelope: &Envelope, bodies: &[Rect], offset: f64) -> f64 {
    let shapes = bodies.iter().map(|it| {
        let cuboid = Cuboid::new([it.length / 2.0, it.width / 2.0].into());
        (
            Bounds::around(&it.corners()).padded(offset + 0.1),
            it.centre(),
            it.pose().heading(),
            cuboid,
        )
    });
    let shapes: Vec<_> = shapes.collect();
    let outside = |point: DVec2| {
        let near = shapes.iter().filter(|it| it.0.contains(point));
        near.fold(f64::INFINITY, |least, (_, centre, way, cuboid)| {
            let local = [way.dot(point - *centre), way.perp_dot(point - *centre)];
            least.min(cuboid.distance_to_local_point(local.into(), false))
        })
    };
    let outline = envelope
        .0
        .iter()
        .flat_map(|it| edges(it))
        .flat_map(|(a, b)| [a, a.midpoint(b)]);
    let corners = bodies.iter().step_by(97).flat_map(Rect::corners);
    let left_out =
        corners.filter(|&it| envelope.0.iter().filter(|ring| contains(ring, it)).count() % 2 == 0);
    (outline.map(|it| (outside(it) - offset).abs()))
        .chain(left_out.map(|it| distance_to_outline(envelope, it)))
        .fold(0.0, f64::max)
}

#[test]
fn envelopes_agree_with_a_union_of_sampled_bodies_within_5_mm() {
    let shunt = [
        [3.0, 0.0, 1.0],
        [4.0, 1.0, 1.0],
        [-3.0, -1.0, -1.0],
        [2.0, 0.7, -0.7],
        [-2.0, 0.0, 0.0],
    ];
    let (circle, far) = ([[28.0, 1.0, 1.0]], Pose::new(4.4e9, -3.5e8, 2.0));
    // The last semi-trailer turns about a point between its own wheels.
    for (model, start, stretches, stride) in [
        (Model::default(), Pose::default(), &shunt[..], 25),
        (Model::default(), far, &shunt[..], 1),
        (Model::default(), Pose::default(), &circle[..], 1000),
        (Model::CityBus, Pose::default(), &shunt[..], 25),
        (Model::Caravan, Pose::default(), &shunt[..], 25),
        (
            Model::EuropeanSemi,
            Pose::default(),
            &[[30.0, 1.0, 1.0]],
            25,
        ),
    ] {
        let vehicle = model.vehicle();
        let near = driven(&vehicle, Pose::new(0.0, 0.0, start.yaw), stretches);
        let moved = |it: &Station| Station {
            pose: Pose::at(it.pose.position() + start.position(), it.pose.yaw),
            ..*it
        };
        let stations: Vec<_> = near.iter().map(moved).collect();
        let (envelope, bodies) = (
            Envelope::of_body(&vehicle, &listed(&stations, stride)),
            bodies(&vehicle, &stations),
        );
        let worst = [
            disagreement(&envelope, &bodies, 0.0),
            disagreement(&envelope.grown(0.3), &bodies, 0.3),
        ];
        println!("{model:?}: {worst:.4?} m");
        assert!(worst.iter().all(|&it| it < 0.005), "{model:?}: {worst:?}");
        assert_eq!(
            envelope.0.len(),
            1 + usize::from(stride == 1000),
            "{model:?} has cracks"
        );
    }
}

/// The front axle's middle runs straight, round half a circle about the origin at full lock, and straight again.
fn half_circle(vehicle: &Vehicle) -> Vec<Station> {
    let radius = vehicle.wheelbase / sin(vehicle.lock);
    let front = |along: f64| {
        let round = along.clamp(0.0, PI * radius);
        Pose::new(0.0, -radius, 0.0)
            .advanced(round, 1.0 / radius)
            .advanced(along - round, 0.0)
            .position()
    };
    // Each axle is dragged straight toward the point that it follows.
    let follow = |axle: DVec2, leader: DVec2, length: f64| {
        let way = (leader - axle).normalize();
        Pose::at(
            leader - way * length,
            tiltyard_geometry::math::angle_of(way),
        )
    };
    let towed = vehicle.trailer.map_or(1.0, |it| it.wheelbase);
    let mut rear = Pose::at(front(-vehicle.wheelbase), 0.0);
    let mut last = rear.advanced(-towed, 0.0);
    let mut stations = Vec::new();
    for index in 0..((PI * radius + 30.0) / STEP) as u32 {
        rear = follow(
            rear.position(),
            front(f64::from(index) * STEP),
            vehicle.wheelbase,
        );
        last = follow(last.position(), rear.position(), towed);
        stations.push(Station {
            pose: rear,
            hitch_angle: rear.yaw - last.yaw,
            reverses: false,
        });
    }
    listed(&stations, 25)
}

#[test]
fn design_vehicles_have_their_published_inside_radii() {
    for (model, feet) in [
        (Model::PassengerCar, 14.4),
        (Model::CityBus, 24.5),
        (Model::Wb40, 19.3),
        (Model::Wb62, 7.4),
    ] {
        let vehicle = model.vehicle();
        let envelope = Envelope::of_body(&vehicle, &half_circle(&vehicle));
        let radius = distance_to_outline(&envelope, DVec2::ZERO) / FOOT;
        println!("{model:?}: {radius:.3} ft");
        assert!((radius - feet).abs() < 0.1, "{model:?}: {radius} ft");
    }
}

fn block(min: [f64; 2], max: [f64; 2], height: Option<f64>) -> Obstacle {
    let points = Bounds::new(min.into(), max.into()).corners().to_vec();
    Obstacle {
        kind: ObstacleKind::Block,
        points,
        thickness: None,
        height,
    }
}

fn sheet_of(model: Model, stretches: &[[f64; 3]]) -> Sheet {
    let vehicle = model.vehicle();
    let stations = listed(&driven(&vehicle, Pose::default(), stretches), 25);
    let mut lot = Lot::default();
    lot.target.bay = Rect::of_body(&vehicle, stations[stations.len() - 1].pose);
    Sheet {
        lot,
        vehicle,
        track: Track {
            stations,
            ..Track::default()
        },
        clearance: Sheet::CLEARANCE,
        dimensions: Vec::new(),
        in_feet: false,
        picture: None,
        options: Options::default(),
        words: Words {
            terms: Term::ALL.iter().map(|it| format!("{it:?}")).collect(),
            ..Words::default()
        },
    }
}

/// The points of the first path of this class.
fn path(svg: &str, class: &str) -> Vec<DVec2> {
    let data = svg
        .split_once(&format!("{class}\" d=\"M"))
        .unwrap()
        .1
        .split(['"', 'Z'])
        .next();
    let point = |pair: &str| {
        pair.split_once(' ')
            .map(|(x, y)| dvec2(x.parse().unwrap(), y.parse().unwrap()))
    };
    data.unwrap().split('L').filter_map(point).collect()
}

#[test]
fn the_paper_holds_the_path_at_the_scale_that_it_states() {
    for paper in Paper::ALL {
        for (length, in_feet, wanted) in [
            (2.0, false, 0),
            (30.0, false, 0),
            (30.0, true, 0),
            (2.0, false, 500),
            (300.0, false, 50),
        ] {
            let mut sheet = sheet_of(Model::default(), &[[length, 0.0, 0.0]]);
            (sheet.options.paper, sheet.options.scale, sheet.in_feet) = (paper, wanted, in_feet);
            let Page { svg, scale, scales } = sheet.svg().unwrap();
            assert!(svg.contains(&format!(">1:{scale} · {}<", paper.name())));
            assert_eq!(scale, scales[0].max(wanted));
            let drawn = Bounds::around(&path(&svg, "body-envelope"));
            let millimetres = (length + sheet.vehicle.length) * 1000.0 / f64::from(scale);
            assert!((drawn.size().max_element() - millimetres).abs() < 0.01);
            assert!(
                drawn.min.min_element() > 8.0
                    && drawn.max.cmplt(paper.size() - dvec2(76.0, 8.0)).all()
            );
            let bar = Bounds::around(&path(&svg, "scale-bar")).size().x * f64::from(scale) / 1000.0;
            let count = bar / if in_feet { FOOT } else { 1.0 };
            assert!(
                svg.contains(&format!(">{}<", count.round()))
                    && (count / count.round() - 1.0).abs() < 1e-4
            );
        }
    }
}

#[test]
fn a_long_path_is_turned_to_lie_along_the_paper_but_never_in_a_dxf() {
    let mut sheet = sheet_of(Model::default(), &[[1.0, 0.0, 0.0]]);
    let stations = driven(
        &sheet.vehicle,
        Pose::new(0.0, 0.0, FRAC_PI_2),
        &[[33.0, 0.0, 0.0]],
    );
    (sheet.track.stations, sheet.lot.target.bay.x) = (listed(&stations, 25), 0.0);
    let (paper, cad) = (layout::for_paper(&sheet), layout::for_cad(&sheet));
    assert_eq!((paper.scale, cad.scale), (200, 250));
    assert_eq!(cad.views[0].to_paper.x_axis.y, 0.0);
}

#[test]
fn a_tight_spot_counts_the_part_that_its_height_can_meet() {
    let sheet = sheet_of(Model::default(), &[[20.0, 0.0, 0.0]]);
    let (car, side) = (sheet.vehicle, sheet.vehicle.width / 2.0);
    let lot = Lot {
        obstacles: vec![
            block([5.0, side + 0.35], [5.1, 3.0], None),
            block([10.0, -3.0], [10.1, -side - 0.05], Some(0.5)),
            // Under the bumper, and 15 cm from where a tyre would meet it.
            block(
                [20.4 + car.wheelbase, -0.5],
                [20.5 + car.wheelbase, 0.5],
                Some(0.1),
            ),
        ],
        ..Lot::default()
    };
    let spots = spots::tightest(&car, &sheet.track.stations, &lot.solids());
    let gaps: Vec<_> = spots.iter().map(|it| it.label(&sheet)).collect();
    assert_eq!(gaps, ["0.050 m", "0.150 m (Wheel)", "0.250 m (Mirror)"]);
    let has_note = |sheet: &Sheet| sheet.svg().unwrap().svg.contains("• Overhang");
    assert!(!has_note(&sheet));
    let mut kerbed = sheet;
    kerbed.lot.obstacles = lot.obstacles;
    assert!(has_note(&kerbed));
}

#[test]
fn a_gate_is_measured_at_its_narrowest_wherever_near_it_is_drawn() {
    let mut lot = Lot::default();
    for (near, far) in [(1.7, 9.0), (-1.7, -9.0_f64)] {
        // A wall of 1 mm, and a kerb that runs through it 25 cm from its end.
        let kerb = near + 0.25_f64.copysign(near);
        lot.obstacles.extend([
            block([0.0, far.min(near)], [0.001, far.max(near)], None),
            block([-5.0, kerb - 0.001], [5.0, kerb + 0.001], Some(0.1)),
        ]);
    }
    let measured = |lot: &Lot, pose, width| {
        opening::opening(&Gate::new(pose, width, Gear::Forward), &lot.solids())
    };
    for x in [0.0005, -0.0005, 0.3, -0.6] {
        for (y, yaw, width) in [(0.0, 0.0, 3.4), (0.4, 0.4, 3.0), (-0.2, PI - 0.3, 5.0)] {
            let [from, to] = measured(&lot, Pose::new(x, y, yaw), width).unwrap();
            assert!((from.distance(to) - 3.4).abs() < 1e-6, "{x} {y} {yaw}");
        }
    }
    // Between the kerbs alone, with a wall across the way ahead.
    lot.obstacles.push(block([4.0, -3.0], [4.2, 3.0], None));
    let [from, to] = measured(&lot, Pose::new(3.0, 0.0, 0.0), 3.4).unwrap();
    assert!(from.distance(dvec2(3.0, -1.949)) + to.distance(dvec2(3.0, 1.949)) < 1e-6);
    assert_eq!(measured(&lot, Pose::new(-9.0, 0.0, 0.0), 3.4), None);
}

fn texts(layout: &layout::Layout) -> Vec<&marks::Text> {
    let views = layout.views.iter().flat_map(|it| &it.marks.0);
    let texts = views
        .chain(&layout.surround.0)
        .filter_map(|it| match &it.1 {
            Mark::Text(text) => Some(text),
            _ => None,
        });
    texts.collect()
}

#[test]
fn no_entry_of_the_title_block_is_cut_or_covered() {
    let mut sheet = sheet_of(Model::Caravan, &[[3.0, 0.0, 0.0], [-1.0, 0.0, 0.0]]);
    sheet.track.speed = Some(1.4);
    sheet.words.source = "Where the figures come from. ".repeat(4);
    for sample in [
        "Flat 12, Long Lane, Upper Town ",
        "서울특별시 종로구 12 ",
        "W",
    ] {
        for count in [4, 20, 40, 90, 120, 200] {
            let entry = |mark: char, most: usize| -> String {
                let start = sample.chars().cycle().take(count.min(most) - 1);
                start.chain([mark]).collect()
            };
            let (words, options) = (&mut sheet.words, &mut sheet.options);
            let entries = [
                (&mut words.project, entry('a', 200)),
                (&mut words.vehicle, entry('b', 40)),
                (&mut options.address, entry('c', 120)),
                (&mut options.author, entry('d', 120)),
                (&mut options.number, entry('e', 120)),
                (&mut options.revision, entry('f', 120)),
            ]
            .map(|(field, entry)| {
                field.clone_from(&entry);
                entry.replace(' ', "")
            });
            let layout = layout::for_paper(&sheet);
            let texts = texts(&layout);
            let all: String = texts.iter().map(|it| it.words.replace(' ', "")).collect();
            for entry in entries {
                assert!(all.contains(&entry), "{entry}");
            }
            for (index, text) in texts.iter().enumerate() {
                let covers = |it: &&&marks::Text| it.bounds().overlaps(text.bounds());
                let covered = texts[..index].iter().find(covers);
                assert!(covered.is_none(), "{text:?} is over {covered:?}");
            }
        }
    }
}

#[test]
fn an_overall_size_is_named_and_crosses_no_building() {
    let mut sheet = sheet_of(Model::default(), &[[20.0, 0.0, 0.0]]);
    let length = format!("Extent {:.2} m", 20.0 + sheet.vehicle.length);
    assert!(sheet.svg().unwrap().svg.contains(&length));
    sheet.lot.obstacles = vec![
        block([5.0, 1.3], [9.0, 9.0], None),
        block([5.0, -9.0], [9.0, -1.3], None),
    ];
    assert!(!sheet.svg().unwrap().svg.contains(&length));
}

#[test]
fn no_two_texts_overlap_or_leave_the_frame_on_random_sheets() {
    for seed in 0..24 {
        let random = &mut Random::new(seed, 0);
        let model = Model::ALL[seed as usize % Model::ALL.len()];
        let stretch = |index: u32| {
            let share = random.between(-1.0, 1.0);
            [
                (1 + random.index(6)) as f64 * [1.0, -0.5][index as usize % 2],
                share,
                share,
            ]
        };
        let mut sheet = sheet_of(model, &(0..2 + seed % 9).map(stretch).collect::<Vec<_>>());
        let long = ["Wide WWW words ", "한글로 된 긴 이름", "x"][seed as usize % 3]
            .repeat(5 * seed as usize);
        let (words, options) = (&mut sheet.words, &mut sheet.options);
        for text in [
            &mut words.project,
            &mut words.vehicle,
            &mut words.source,
            &mut options.author,
            &mut options.revision,
        ] {
            text.clone_from(&long);
        }
        (words.notes, words.steps) = (
            vec![long; 3],
            vec!["Full left lock, reverse 2.3 m".into(); 9 * seed as usize],
        );
        (options.paper, sheet.in_feet) = (Paper::ALL[seed as usize / 2 % 3], seed % 5 == 0);
        sheet.track.parked = (seed % 2 == 0).then_some(sheet.track.stations.len() / 2);
        sheet.track.speed = Some(1.4);
        sheet.lot.obstacles = (0..4)
            .map(|it| {
                block(
                    [3.0 * f64::from(it), 2.0],
                    [3.0 * f64::from(it) + 1.0, 2.5],
                    None,
                )
            })
            .collect();
        sheet.lot.boundary = Bounds::around(&[DVec2::ZERO])
            .padded(40.0)
            .corners()
            .to_vec();
        let layout = layout::for_paper(&sheet);
        let texts = texts(&layout);
        let frame = Bounds::new(DVec2::ZERO, sheet.options.paper.size()).padded(-8.0);
        for (index, text) in texts.iter().enumerate() {
            assert_eq!(frame.union(text.bounds()), frame, "seed {seed}: {text:?}");
            let covered = texts[..index]
                .iter()
                .find(|it| it.bounds().overlaps(text.bounds()));
            assert!(
                covered.is_none(),
                "seed {seed}: {text:?} is over {covered:?}"
            );
        }
        assert!(
            texts.iter().any(|it| it.words == "Start")
                && texts.iter().any(|it| it.words == "Parked")
        );
    }
}

#[test]
fn a_name_stays_text_in_both_formats() {
    let mut sheet = sheet_of(Model::default(), &[[2.0, 0.0, 0.0]]);
    sheet.options.paper = Paper::A3;
    sheet.words.project = "<b>\"&\n0\r\nEOF\0%%d\\U+00B0^J 집".into();
    let (svg, dxf) = (sheet.svg().unwrap().svg, sheet.dxf().unwrap());
    assert!(svg.contains(">&lt;b&gt;&quot;&amp; 0 EOF %%d\\U+00B0^J 집<") && !svg.contains("<b>"));
    assert!(dxf.contains("\r\n<b>\"& 0 EOF %\u{200b}%d\\\u{200b}U+00B0^ J 집\r\n"));
    assert_eq!(dxf.matches("\r\nEOF\r\n").count(), 1);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let spoilt = |spoil: fn(&mut Sheet)| {
        let mut sheet = sheet_of(Model::default(), &[[2.0, 0.0, 0.0]]);
        spoil(&mut sheet);
        assert_eq!(sheet.svg().err(), sheet.dxf().err());
        sheet.svg().err()
    };
    assert_eq!(
        spoilt(|it| it.track.stations.clear()),
        Some(SheetError::BadTrack)
    );
    assert_eq!(
        spoilt(|it| it.track.parked = Some(999)),
        Some(SheetError::BadTrack)
    );
    assert_eq!(
        spoilt(|it| it.track.stations[3].pose.yaw = f64::NAN),
        Some(SheetError::BadTrack)
    );
    assert!(matches!(
        spoilt(|it| it.track.stations[3].pose.x = 1e6),
        Some(SheetError::TooLong { .. })
    ));
    assert!(matches!(
        spoilt(|it| it.clearance = f64::NAN),
        Some(SheetError::BadClearance { .. })
    ));
    assert!(matches!(
        spoilt(|it| it.vehicle.width = 0.0),
        Some(SheetError::Lot(_))
    ));
    assert_eq!(spoilt(|it| it.track.stations.truncate(1)), None);
    assert_eq!(
        spoilt(|it| it.track.stations = vec![Station::default(); 5]),
        None
    );
    assert_eq!(spoilt(|it| it.options.scale = u32::MAX), None);
}
