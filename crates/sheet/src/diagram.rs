//! The vehicle, with its lengths dimensioned.

use crate::labels::Labels;
use crate::marks::{Fill, Marks, pens};
use crate::track::Station;
use crate::{Sheet, outline, text};
use glam::{DAffine2, DVec2, dvec2};
use tiltyard_geometry::Bounds;

const FIGURES: f64 = 2.1;
/// Millimetres for a row of dimensions above the vehicle, and for one below with room for leaders.
const ABOVE: f64 = 7.0;
const BELOW: f64 = 11.5;
const WIDEST: f64 = 19.0;

/// Draws down from `corner`, and gives the height that it took.
pub(crate) fn draw(marks: &mut Marks, sheet: &Sheet, corner: DVec2, room: f64) -> f64 {
    let vehicle = &sheet.vehicle;
    let (nose, length) = (vehicle.reach(), vehicle.overall_length());
    let width = vehicle
        .trailer
        .map_or(0.0, |it| it.width)
        .max(vehicle.full_width());
    let size = ((room - 8.0) / length).min(WIDEST / width);
    let height = ABOVE + width * size + BELOW;
    let middle = corner + dvec2(room / 2.0, -ABOVE - width * size / 2.0);
    let origin = middle - DVec2::X * (nose - length / 2.0) * size;
    let to_paper = DAffine2::from_cols(DVec2::X * size, DVec2::Y * size, origin);
    let mut drawn = Marks::default();
    outline::draw(
        &mut drawn,
        &pens::INK,
        Fill::Tint("#ffe873", 0.5),
        vehicle,
        Station::default(),
        to_paper,
    );

    let area = Bounds::new(corner - DVec2::Y * height, corner + DVec2::X * room);
    let mut labels = Labels::new(area, &drawn);
    let at = |x: f64, side: f64| to_paper.transform_point2(dvec2(x, side * width / 2.0));
    labels.reserve(Bounds::new(at(nose - length, -1.0), at(nose, 1.0)));
    let mut breaks = vec![nose, vehicle.wheelbase, 0.0, nose - length];
    breaks.extend(
        vehicle
            .trailer
            .iter()
            .flat_map(|it| [-it.hitch, -it.hitch - it.wheelbase]),
    );
    breaks.sort_by(f64::total_cmp);
    breaks.dedup_by(|a, b| (*a - *b).abs() < 0.005);
    let mut spans: Vec<_> = breaks.windows(2).map(|it| (it[0], it[1], -1.0)).collect();
    // The long ones choose first, and the short ones take leaders.
    spans.sort_by(|a, b| (b.1 - b.0).total_cmp(&(a.1 - a.0)));
    spans.insert(0, (nose - length, nose, 1.0));
    let offset = |side: f64| DVec2::Y * if side > 0.0 { 2.6 } else { -4.4 };
    for &(from, to, side) in &spans {
        labels.dimension_line([at(from, side), at(to, side)], offset(side));
    }
    for (from, to, side) in spans {
        let words = text::fine_length(to - from, sheet.in_feet);
        let words = if side > 0.0 {
            &words
        } else {
            words.trim_end_matches(" m")
        };
        labels.figure(
            [from, to].map(|x| at(x, side) + offset(side)),
            words,
            FIGURES,
        );
    }
    marks.0.extend(drawn.0.into_iter().chain(labels.marks.0));
    height
}
