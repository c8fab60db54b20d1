//! The notes and the steps, in columns under the plan.

use crate::column::PADDING;
use crate::marks::{Marks, Text, pens};
use crate::text;
use crate::words::{Term, Words};
use glam::dvec2;
use tiltyard_geometry::Bounds;

/// The sizes to try, with the number of columns that each gets.
const SETTINGS: [(f64, usize); 3] = [(2.2, 2), (2.0, 3), (1.8, 4)];
/// From one line to the next, as a share of the size.
const LEADING: f64 = 1.4;
const HEADING: f64 = 5.4;

const INDENT: f64 = 2.0;

/// Its words, and whether it carries on a paragraph.
type Line = (String, bool);

pub(crate) struct Notes {
    /// Each column's lines.
    columns: Vec<Vec<Line>>,
    size: f64,
}

impl Notes {
    /// In the largest type that leaves them no taller than `most`. The sheet adds its `own`.
    pub fn new(own: &[String], words: &Words, width: f64, most: f64) -> Self {
        let steps = (1..)
            .zip(&words.steps)
            .map(|(number, step)| format!("{number}. {step}"));
        let paragraphs: Vec<String> = (words.notes.iter().chain(own))
            .filter(|it| !it.is_empty())
            .map(|it| format!("• {it}"))
            .chain(steps)
            .collect();
        let set = |(size, count): (f64, usize)| {
            let room = (width - PADDING) / count as f64 - PADDING - INDENT;
            let wrapped: Vec<_> = paragraphs
                .iter()
                .map(|it| text::wrapped(it, size, room))
                .collect();
            let most = ((most - HEADING - PADDING) / (LEADING * size)) as usize;
            let even = wrapped.iter().map(Vec::len).sum::<usize>().div_ceil(count);
            let tries = (even.min(most)..=most).map(|rows| flowed(&wrapped, count, rows));
            let (columns, left) = tries.min_by_key(|it| it.1).unwrap_or_default();
            (Self { columns, size }, left)
        };
        let (mut notes, left) = SETTINGS
            .into_iter()
            .map(set)
            .min_by_key(|it| it.1)
            .expect("there are some");
        if let Some(last) = notes.columns.last_mut().filter(|_| left > 0) {
            last.push((
                words.term(Term::More).replace("{count}", &left.to_string()),
                true,
            ));
        }
        notes
    }

    /// 0 if there are none.
    pub fn height(&self) -> f64 {
        match self.columns.iter().map(Vec::len).max() {
            None | Some(0) => 0.0,
            Some(rows) => HEADING + rows as f64 * LEADING * self.size + PADDING,
        }
    }

    pub fn draw(&self, marks: &mut Marks, words: &Words, area: Bounds) {
        if self.height() == 0.0 {
            return;
        }
        let corner = dvec2(area.min.x + PADDING, area.max.y);
        let heading = Text::new(
            words.term(Term::Notes),
            corner - dvec2(0.0, HEADING - 0.8),
            2.8,
        );
        marks.text(&pens::INK, heading.bold());
        let width = (area.size().x - PADDING) / self.columns.len() as f64;
        for (column, lines) in self.columns.iter().enumerate() {
            for (row, (line, is_indented)) in (1..).zip(lines) {
                let indent = dvec2(f64::from(*is_indented) * INDENT, 0.0);
                let offset = dvec2(
                    column as f64 * width,
                    -HEADING - f64::from(row) * LEADING * self.size,
                );
                marks.text(
                    &pens::INK,
                    Text::new(line, corner + offset + indent, self.size),
                );
            }
        }
    }
}

/// Fills `count` columns of at most `rows` lines with whole paragraphs, and says how many are left.
fn flowed(paragraphs: &[Vec<String>], count: usize, rows: usize) -> (Vec<Vec<Line>>, usize) {
    let mut left = paragraphs.iter().peekable();
    let mut columns = vec![Vec::new(); count];
    for column in &mut columns {
        while let Some(lines) = left.next_if(|it| column.len() + it.len() <= rows) {
            column.extend(
                lines
                    .iter()
                    .enumerate()
                    .map(|(index, it)| (it.clone(), index > 0)),
            );
        }
    }
    (columns, left.count())
}
