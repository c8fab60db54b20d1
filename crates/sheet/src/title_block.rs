//! The title block. An entry wraps, or else stands whole in the notes, and is never cut short.

use crate::Sheet;
use crate::column::PADDING;
use crate::marks::{Fill, Marks, Text, pens};
use crate::text;
use crate::words::Term;
use glam::dvec2;
use tiltyard_geometry::Bounds;

/// The height of a row of one line.
const ROW: f64 = 7.6;
const CAPTION: f64 = 1.9;
const LEADING: f64 = 2.6;
/// The sizes to try, each with the most lines that it may take. Only a row's sole cell wraps.
const SETTINGS: [(f64, usize); 5] = [(2.7, 1), (2.4, 1), (2.2, 3), (2.0, 3), (1.8, 3)];

/// Each cell's caption, its entry and its share of the width.
fn rows<'a>(sheet: &'a Sheet, scale: &'a str) -> [Vec<(Term, &'a str, f64)>; 4] {
    let (words, options) = (&sheet.words, &sheet.options);
    [
        vec![(Term::Project, &words.project, 1.0)],
        vec![(Term::Address, &options.address, 1.0)],
        vec![
            (Term::Author, &options.author, 0.64),
            (Term::Date, &words.date, 0.36),
        ],
        vec![
            (Term::Scale, scale, 0.38),
            (Term::Number, &options.number, 0.4),
            (Term::Revision, &options.revision, 0.22),
        ],
    ]
}

fn room(term: Term, width: f64) -> f64 {
    let room = width - PADDING - 1.0;
    match term {
        Term::Project => room / text::BOLD,
        _ => room,
    }
}

/// A cell's lines and their size, if it can hold them in a block this wide.
fn set((term, entry, share): (Term, &str, f64), width: f64) -> Option<(Vec<String>, f64)> {
    SETTINGS.into_iter().find_map(|(size, most)| {
        let lines = text::wrapped(entry, size, room(term, share * width));
        (lines.len() <= if share == 1.0 { most } else { 1 }).then_some((lines, size))
    })
}

/// A note for each entry that is too long for its cell.
pub(crate) fn overflow(sheet: &Sheet, width: f64) -> Vec<String> {
    let cells = rows(sheet, "").into_iter().flatten();
    (cells.filter(|&cell| set(cell, width).is_none()))
        .map(|(term, entry, _)| format!("{}: {entry}", sheet.words.term(term)))
        .collect()
}

/// Up from the foot of `area`.
pub(crate) fn draw(marks: &mut Marks, sheet: &Sheet, area: Bounds, scale: u32) {
    let scale = format!("1:{scale} · {}", sheet.options.paper.name());
    let (width, mut foot) = (area.size().x, area.min.y);
    let fitted = |term, size, room| text::fitted(sheet.words.term(term), size, room, 1);
    for row in rows(sheet, &scale).into_iter().rev() {
        let mut x = area.min.x;
        let mut height = ROW;
        for cell @ (term, _, share) in row {
            let room = room(term, share * width);
            let (lines, size) =
                set(cell, width).unwrap_or_else(|| fitted(Term::SeeNotes, 2.7, room));
            if lines.len() > 1 {
                height += (lines.len() as f64 - 1.4) * LEADING;
            }
            let frame = Bounds::new(dvec2(x, foot), dvec2(x + share * width, foot + height));
            marks.shape(&pens::INK, Fill::Clear, &frame.corners());
            let (caption, small) = fitted(term, CAPTION, room);
            let corner = dvec2(x + PADDING, frame.max.y - 2.4);
            marks.text(&pens::FAINT, Text::new(&caption.concat(), corner, small));
            for (index, line) in lines.iter().enumerate() {
                let rise = 1.5 + (lines.len() - 1 - index) as f64 * LEADING;
                let text = Text::new(line, dvec2(corner.x, foot + rise), size);
                let is_bold = term == Term::Project;
                marks.text(&pens::INK, Text { is_bold, ..text });
            }
            x = frame.max.x;
        }
        foot += height;
    }
    let (title, size) = fitted(Term::Title, 3.6, (width - 2.0 * PADDING) / text::BOLD);
    let corner = dvec2(area.min.x + PADDING, foot + 2.5);
    marks.text(&pens::INK, Text::new(&title.concat(), corner, size).bold());
    let top = [area.min.x, area.max.x].map(|x| dvec2(x, foot + ROW));
    marks.line(&pens::FRAME, &top);
}
