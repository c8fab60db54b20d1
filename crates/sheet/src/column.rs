//! The column beside the plan: the vehicle, the key, the results and the title block.

use crate::marks::{Fill, Marks, Pen, TEXT, Text, pens};
use crate::plan_view::{BODY_FILL, Leg, RING};
use crate::spots::REACH;
use crate::words::Term;
use crate::{Sheet, diagram, text, title_block};
use glam::{DVec2, dvec2};
use tiltyard_geometry::Bounds;

pub(crate) const PADDING: f64 = 2.5;
const ROW: f64 = 3.5;
const SMALL: f64 = 1.9;

/// Writes down a column.
struct Column<'a> {
    sheet: &'a Sheet,
    marks: &'a mut Marks,
    area: Bounds,
    /// How far down it has come.
    y: f64,
}

pub(crate) fn draw(marks: &mut Marks, sheet: &Sheet, legs: &[Leg], area: Bounds, scale: u32) {
    let mut column = Column {
        sheet,
        marks,
        area,
        y: area.max.y,
    };
    column.vehicle();
    column.key(legs);
    column.results(legs);
    title_block::draw(marks, sheet, area, scale);
}

impl Column<'_> {
    fn term(&self, term: Term) -> String {
        self.sheet.words.term(term).to_owned()
    }

    fn left(&self) -> f64 {
        self.area.min.x + PADDING
    }

    fn room(&self) -> f64 {
        self.area.size().x - 2.0 * PADDING
    }

    fn rule(&mut self, pen: &'static Pen) {
        let ends = [self.area.min.x, self.area.max.x].map(|x| dvec2(x, self.y));
        self.marks.line(pen, &ends);
    }

    /// On the present line, shrunk or cut to `room`.
    fn fit(&mut self, words: &str, x: f64, room: f64) {
        let (lines, size) = text::fitted(words, TEXT, room, 1);
        let text = Text::new(&lines.concat(), dvec2(x, self.y), size);
        self.marks.text(&pens::INK, text);
    }

    /// A vehicle's name may take a second line.
    fn heading(&mut self, words: &str) {
        let (lines, size) = text::fitted(words, 2.8, self.room() / text::BOLD, 2);
        self.y -= 4.6;
        for (index, line) in lines.iter().enumerate() {
            self.y -= if index > 0 { 1.2 * size } else { 0.0 };
            let text = Text::new(line, dvec2(self.left(), self.y), size);
            self.marks.text(&pens::INK, text.bold());
        }
        self.y -= 0.6;
    }

    fn close(&mut self) {
        self.y -= 2.2;
        self.rule(&pens::INK);
    }

    fn row(&mut self, term: Term, value: &str) {
        self.y -= ROW;
        let value = Text::new(value, dvec2(self.left() + self.room(), self.y), TEXT).aligned(1.0);
        let room = self.room() - value.width() - 2.0;
        self.fit(&self.term(term), self.left(), room);
        self.marks.text(&pens::INK, value);
    }

    fn vehicle(&mut self) {
        let (sheet, vehicle) = (self.sheet, &self.sheet.vehicle);
        self.heading(&sheet.words.vehicle);
        let (corner, room) = (dvec2(self.left(), self.y - 0.5), self.room());
        self.y -= diagram::draw(self.marks, sheet, corner, room) - 0.2;
        let degrees = |radians: f64| format!("{:.1}°", radians.to_degrees());
        let size = |metres| text::fine_length(metres, sheet.in_feet);
        let rows = [
            (Term::Width, Some(size(vehicle.width))),
            (Term::MirrorWidth, vehicle.mirrors.map(|it| size(it.width))),
            (Term::TrailerWidth, vehicle.trailer.map(|it| size(it.width))),
            (Term::Wheelbase, Some(size(vehicle.wheelbase))),
            (
                Term::TrailerWheelbase,
                vehicle.trailer.map(|it| size(it.wheelbase)),
            ),
            (
                Term::TurningCircle,
                Some(sheet.length(vehicle.turning_circle())),
            ),
            (Term::Lock, Some(degrees(vehicle.lock))),
            (
                Term::HitchAngle,
                vehicle.trailer.map(|it| degrees(it.max_angle)),
            ),
        ];
        for (term, value) in rows {
            value.inspect(|value| self.row(term, value));
        }
        let (lines, size) = text::fitted(&sheet.words.source, SMALL, room, 4);
        self.y -= 0.6;
        for line in lines {
            self.y -= 1.3 * size;
            self.marks.text(
                &pens::FAINT,
                Text::new(&line, dvec2(self.left(), self.y), size),
            );
        }
        self.close();
    }

    /// Starts a line of the key, and gives the box for its sample.
    fn entry(&mut self, words: &str) -> Bounds {
        self.y -= 4.1;
        self.fit(words, self.left() + 12.0, self.room() - 12.0);
        Bounds::new(
            dvec2(self.left(), self.y - 0.5),
            dvec2(self.left() + 10.0, self.y + 2.2),
        )
    }

    fn line_entry(&mut self, pen: &'static Pen, words: &str) -> DVec2 {
        let middle = self.entry(words).centre();
        self.marks
            .line(pen, &[-5.0, 5.0].map(|x| middle + DVec2::X * x));
        middle
    }

    /// Only of what is drawn.
    fn key(&mut self, legs: &[Leg]) {
        let sheet = self.sheet;
        let reverses = legs.iter().any(|it| !it.reverse.0.is_empty());
        self.heading(&self.term(Term::Key));
        let sample = self.entry(&self.term(Term::Body));
        self.marks.shape(&pens::BODY, BODY_FILL, &sample.corners());
        if reverses {
            let sample = self.entry(&self.term(Term::Reverse));
            self.marks
                .shape(&pens::REVERSE, Fill::Hatched, &sample.corners());
        }
        if sheet.clearance > 0.0 {
            let words = self
                .term(Term::Clearance)
                .replace("{length}", &sheet.length(sheet.clearance));
            self.line_entry(&pens::CLEARANCE, &words);
        }
        if sheet.vehicle.mirrors.is_some() {
            self.line_entry(&pens::MIRRORS, &self.term(Term::Mirrors));
        }
        let middle = self.line_entry(&pens::WHEELS, &self.term(Term::WheelsForward));
        self.marks.arrowhead(
            &pens::FORWARD_ARROW,
            middle + DVec2::X * 1.2,
            DVec2::X,
            true,
        );
        if reverses {
            let middle = self.line_entry(&pens::WHEELS_BACK, &self.term(Term::WheelsReverse));
            self.marks.arrowhead(
                &pens::REVERSE_ARROW,
                middle + DVec2::X * 1.2,
                DVec2::X,
                false,
            );
        }
        if sheet.track.cusps().any(|it| Some(it) != sheet.track.parked) {
            let middle = self.entry(&self.term(Term::Stop)).centre();
            self.marks.badge(&pens::LABEL, middle, "1");
        }
        if legs.iter().any(|it| !it.spots.is_empty()) {
            let middle = self.entry(&self.term(Term::Spot)).centre();
            self.marks.circle(&pens::SPOT, Fill::Clear, middle, RING);
        }
        if !sheet.lot.boundary.is_empty() {
            self.line_entry(&pens::BOUNDARY, &self.term(Term::Boundary));
        }
        self.close();
    }

    fn results(&mut self, legs: &[Leg]) {
        let (sheet, track) = (self.sheet, &self.sheet.track);
        if track.stations.len() == 1 {
            return;
        }
        self.heading(&self.term(Term::Results));
        self.row(Term::Distance, &sheet.length(track.length()));
        self.row(Term::GearChanges, &track.cusps().count().to_string());
        let least = legs
            .iter()
            .flat_map(|it| &it.spots)
            .min_by(|a, b| a.gap().total_cmp(&b.gap()));
        let least = least.map(|it| it.label(sheet));
        self.row(
            Term::LeastClearance,
            &least.unwrap_or_else(|| format!("> {}", sheet.length(REACH))),
        );
        if let Some(speed) = track.speed {
            let (unit, size) = if sheet.in_feet {
                ("mph", 0.44704)
            } else {
                ("km/h", 1.0 / 3.6)
            };
            let [shown, exact] = [text::number(speed / size, 1), text::number(speed, 2)];
            self.row(Term::Speed, &format!("{shown} {unit} ({exact} m/s)"));
        }
    }
}
