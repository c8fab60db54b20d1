//! Shares the paper out among the views, the notes and the column.

use crate::column::{self, PADDING};
use crate::marks::{Fill, Marks, TEXT, Text, pens};
use crate::notes::Notes;
use crate::plan_view::{Leg, View};
use crate::scale::{Fit, placement, round_scales};
use crate::words::Term;
use crate::{Paper, Sheet, title_block};
use glam::{DVec2, dvec2};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::direction;
use tiltyard_geometry::polygon::convex_hull;

/// Millimetres that a printer may not reach.
const MARGIN: f64 = 8.0;
/// Kept free round the path in a view, for its dimensions.
const SURROUND: f64 = 9.0;
/// The height of the strip that holds the scale bar, and of a view's title.
const STRIP: f64 = 9.0;
const TITLE: f64 = 6.5;
const SCALES_OFFERED: usize = 4;

pub(crate) struct Layout {
    pub views: Vec<View>,
    /// All that lies round the views.
    pub surround: Marks,
    /// From the scale bar's one end to the other.
    pub scale_bar: [DVec2; 2],
    pub scale: u32,
    pub scales: Vec<u32>,
}

pub(crate) fn for_paper(sheet: &Sheet) -> Layout {
    lay_out(sheet, sheet.options.one_view, true)
}

/// Model space has one copy of the ground, the way up that its source has it.
pub(crate) fn for_cad(sheet: &Sheet) -> Layout {
    lay_out(sheet, true, false)
}

fn legs(sheet: &Sheet, is_one: bool) -> Vec<Leg> {
    let (solids, last) = (sheet.lot.solids(), sheet.track.stations.len() - 1);
    let leg = |range, title| Leg::new(sheet, &solids, range, title);
    match sheet
        .track
        .parked
        .filter(|it| (1..last).contains(it) && !is_one)
    {
        Some(parked) => vec![
            leg(0..=parked, Some(Term::WayIn)),
            leg(parked..=last, Some(Term::WayOut)),
        ],
        None => vec![leg(0..=last, None)],
    }
}

/// `whole` cut into `count` along one axis, in reading order.
fn divided(whole: Bounds, count: usize, side_by_side: bool) -> Vec<Bounds> {
    let share = 1.0 / count as f64;
    let (size, step) = match side_by_side {
        true => (whole.size() * dvec2(share, 1.0), DVec2::X),
        false => (whole.size() * dvec2(1.0, share), DVec2::NEG_Y),
    };
    let first = dvec2(whole.min.x, whole.max.y - size.y);
    let corner = |index: usize| first + step * size * index as f64;
    (0..count)
        .map(|it| Bounds::new(corner(it), corner(it) + size))
        .collect()
}

/// Parts a strip of this height from the foot of `area`.
fn cut_foot(area: &mut Bounds, height: f64) -> Bounds {
    area.min.y += height;
    Bounds::new(area.min - DVec2::Y * height, dvec2(area.max.x, area.min.y))
}

fn lay_out(sheet: &Sheet, is_one: bool, may_turn: bool) -> Layout {
    let (lot, paper) = (&sheet.lot, sheet.options.paper);
    let frame = Bounds::new(DVec2::ZERO, paper.size()).padded(-MARGIN);
    let divide = frame.max.x - if paper == Paper::A3 { 88.0 } else { 68.0 };
    let mut plan = Bounds::new(frame.min, dvec2(divide, frame.max.y));
    let legs = legs(sheet, is_one);
    let mut own = title_block::overflow(sheet, frame.max.x - divide);
    if (legs.iter().flat_map(|it| &it.spots)).any(|it| it.part == Some(Term::Wheel)) {
        own.push(sheet.words.term(Term::Overhang).to_owned());
    }
    let notes = Notes::new(&own, &sheet.words, plan.size().x, 0.3 * plan.size().y);
    let notes_area = cut_foot(&mut plan, notes.height());
    let strip = cut_foot(&mut plan, STRIP);

    let swept = legs
        .iter()
        .flat_map(|it| it.body.points().chain(it.clearance.points()));
    let spots = legs.iter().flat_map(|it| &it.spots).map(|it| it.on_solid);
    let given = sheet.dimensions.iter().flatten().copied();
    let hull = convex_hull(
        swept
            .chain(spots)
            .chain(given)
            .chain(lot.target.bay.corners())
            .collect(),
    );
    let scale_for =
        |least: f64| round_scales(least.max(sheet.options.scale.into()), sheet.in_feet)[0];
    let room_in = |area: Bounds| {
        let title = if legs.len() > 1 { TITLE / 2.0 } else { 0.0 };
        Bounds::new(area.min, area.max - DVec2::Y * title).padded(-SURROUND)
    };
    let arrangements = [true, false].map(|side_by_side| {
        let areas = divided(plan, legs.len(), side_by_side);
        let room = room_in(areas[0]).size();
        let upright = Fit::turned(&hull, room, 0.0);
        let best = |scale_for: &dyn Fn(f64) -> u32| {
            if may_turn {
                Fit::best(&hull, lot.target.bay.yaw, room, scale_for)
            } else {
                upright
            }
        };
        (
            areas,
            best(&scale_for),
            best(&|it| round_scales(it, sheet.in_feet)[0]).least,
        )
    });
    let least = arrangements[0].2.min(arrangements[1].2);
    let rank = |fit: &Fit| (scale_for(fit.least), fit.turn != 0.0, fit.least as u64);
    let (areas, fit, _) = arrangements
        .into_iter()
        .min_by_key(|it| rank(&it.1))
        .expect("there are two");
    let scale = scale_for(fit.least);

    let mut surround = Marks::default();
    let site = match lot.boundary.is_empty() {
        true => lot.bounds().corners().to_vec(),
        false => lot.boundary.clone(),
    };
    let view = |(leg, area): (&Leg, Bounds)| {
        let title = leg
            .title
            .map(|it| view_title(&mut surround, sheet.words.term(it), area));
        surround.shape(&pens::INK, Fill::Clear, &area.corners());
        let to_paper = placement(&hull, &site, room_in(area), fit.turn, scale);
        View::new(sheet, leg, area, to_paper, title.as_slice())
    };
    let views = legs.iter().zip(areas).map(view).collect();
    let scale_bar = scale_bar(&mut surround, sheet, strip, scale);
    up_arrow(&mut surround, sheet, strip, fit.turn);
    surround.line(&pens::INK, &strip.corners()[..2]);
    notes.draw(&mut surround, &sheet.words, notes_area);
    let beside = Bounds::new(dvec2(divide, frame.min.y), frame.max);
    column::draw(&mut surround, sheet, &legs, beside, scale);
    surround.line(&pens::FRAME, &[beside.min, dvec2(divide, frame.max.y)]);
    surround.shape(&pens::FRAME, Fill::Clear, &frame.corners());
    Layout {
        views,
        surround,
        scale_bar,
        scale,
        scales: round_scales(least, sheet.in_feet)
            .iter()
            .take(SCALES_OFFERED)
            .copied()
            .collect(),
    }
}

/// In a tab at the view's corner, which it gives.
fn view_title(marks: &mut Marks, words: &str, area: Bounds) -> Bounds {
    let corner = dvec2(area.min.x, area.max.y - TITLE);
    let text = Text::new(words, corner + dvec2(PADDING, 2.1), 3.0).bold();
    let tab = Bounds::new(corner, corner + dvec2(text.width() + 2.0 * PADDING, TITLE));
    marks.shape(&pens::INK, Fill::WHITE, &tab.corners());
    marks.text(&pens::INK, text);
    tab
}

/// A round length in five blocks. Gives its ends.
fn scale_bar(marks: &mut Marks, sheet: &Sheet, strip: Bounds, scale: u32) -> [DVec2; 2] {
    let (unit, metres) = if sheet.in_feet {
        ("ft", 0.3048)
    } else {
        ("m", 1.0)
    };
    let size = metres * 1000.0 / f64::from(scale);
    let decades = std::iter::successors(Some(1_u32), |it| it.checked_mul(10));
    let mut counts = decades.flat_map(|it| [1, 2, 5].map(|step| f64::from(it) * f64::from(step)));
    let count = counts.find(|it| it * size >= 28.0).unwrap_or(1.0);
    let (start, block) = (strip.min + dvec2(PADDING + 1.5, 2.2), count * size / 5.0);
    for index in 0..=5 {
        let corner = start + DVec2::X * block * f64::from(index);
        let figure = crate::text::number(count * f64::from(index) / 5.0, 1);
        if index % 5 == 0 || crate::text::width(&figure, 1.9) < block - 1.5 {
            marks.text(
                &pens::INK,
                Text::new(&figure, corner + DVec2::Y * 2.4, 1.9).aligned(0.5),
            );
        }
        if index < 5 {
            let fill = if index % 2 == 0 {
                Fill::Tint("#000000", 1.0)
            } else {
                Fill::WHITE
            };
            marks.shape(
                &pens::INK,
                fill,
                &Bounds::new(corner, corner + dvec2(block, 1.4)).corners(),
            );
        }
    }
    let end = start + DVec2::X * count * size;
    let words = (sheet.words.term(Term::ScaleBar))
        .replace("{bar}", &format!("{count} {unit}"))
        .replace("{ratio}", &scale.to_string());
    marks.text(&pens::INK, Text::new(&words, end + dvec2(5.0, 0.0), TEXT));
    [start, end]
}

/// Which way the source's y axis points on the paper.
fn up_arrow(marks: &mut Marks, sheet: &Sheet, strip: Bounds, turn: f64) {
    let (centre, up) = (
        dvec2(strip.max.x - 6.0, strip.centre().y),
        direction(turn).perp(),
    );
    marks.circle(&pens::INK, Fill::Clear, centre, 3.2);
    marks.line(&pens::INK, &[centre - up * 3.2, centre + up]);
    marks.arrowhead(&pens::INK, centre + up * 3.2, up, true);
    let words = Text::new(
        sheet.words.term(Term::Up),
        dvec2(centre.x - 5.0, strip.min.y + 2.2),
        TEXT,
    );
    marks.text(&pens::INK, words.aligned(1.0));
}
