//! What a sheet is made of: lines and text in millimetres, with y up, each in one of a few pens.

use crate::text;
use glam::DVec2;
use std::f64::consts::TAU;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::direction;

/// The usual size of text.
pub(crate) const TEXT: f64 = 2.4;
/// A capital's height, as a share of the text's size.
pub(crate) const CAPITAL: f64 = 0.72;

/// A DXF layer, and how it looks on paper. No two differ by colour alone.
#[derive(Debug, PartialEq)]
pub(crate) struct Pen {
    pub layer: &'static str,
    pub colour: &'static str,
    /// AutoCAD's index of a like colour.
    pub index: u8,
    /// In hundredths of a millimetre, one of DXF's line weights.
    pub weight: u8,
    /// The lengths of dashes and of gaps, by turns.
    pub dashes: &'static [f64],
}

#[rustfmt::skip]
pub(crate) mod pens {
    use super::Pen;

    const fn pen(layer: &'static str, colour: &'static str, index: u8, weight: u8, dashes: &'static [f64]) -> Pen {
        Pen { layer, colour, index, weight, dashes }
    }

    pub const PLAN: Pen = pen("SITE-PLAN", "#8c8c8c", 8, 13, &[]);
    pub const KERB: Pen = pen("SITE-KERBS", "#595959", 8, 18, &[]);
    pub const SOLID: Pen = pen("SITE-OBSTACLES", "#333333", 7, 25, &[]);
    pub const BOUNDARY: Pen = pen("SITE-BOUNDARY", "#d61742", 1, 40, &[5.0, 1.0, 0.6, 1.0]);
    pub const TARGET: Pen = pen("SITE-TARGET", "#d61742", 1, 25, &[]);
    pub const BODY: Pen = pen("BODY-ENVELOPE", "#0b5fa5", 5, 35, &[]);
    pub const REVERSE: Pen = pen("REVERSE-ENVELOPE", "#b34d00", 30, 18, &[1.6, 0.8]);
    pub const MIRRORS: Pen = pen("MIRROR-ENVELOPE", "#0b5fa5", 4, 9, &[]);
    pub const CLEARANCE: Pen = pen("CLEARANCE-ENVELOPE", "#14753c", 3, 30, &[0.4, 0.7]);
    pub const WHEELS: Pen = pen("WHEELS-FORWARD", "#0b5fa5", 150, 18, &[]);
    pub const WHEELS_BACK: Pen = pen("WHEELS-REVERSE", "#b34d00", 20, 30, &[1.6, 0.8]);
    pub const REVERSE_ARROW: Pen = pen("ARROWS-REVERSE", "#b34d00", 20, 25, &[]);
    pub const FORWARD_ARROW: Pen = pen("ARROWS-FORWARD", "#0b5fa5", 150, 18, &[]);
    pub const VEHICLE: Pen = pen("VEHICLE-OUTLINES", "#000000", 7, 25, &[]);
    pub const DIMENSION: Pen = pen("DIMENSIONS", "#000000", 7, 13, &[]);
    pub const SPOT: Pen = pen("TIGHT-SPOTS", "#b3122f", 6, 30, &[]);
    pub const LABEL: Pen = pen("LABELS", "#000000", 7, 18, &[]);
    pub const FRAME: Pen = pen("SHEET-FRAME", "#000000", 7, 35, &[]);
    pub const INK: Pen = pen("SHEET-TEXT", "#000000", 7, 13, &[]);
    pub const FAINT: Pen = pen("SHEET-CAPTIONS", "#555555", 8, 13, &[]);

    pub const ALL: [&Pen; 20] = [
        &PLAN, &KERB, &SOLID, &BOUNDARY, &TARGET, &BODY, &REVERSE, &MIRRORS, &CLEARANCE, &WHEELS,
        &WHEELS_BACK, &REVERSE_ARROW, &FORWARD_ARROW, &VEHICLE, &DIMENSION, &SPOT, &LABEL,
        &FRAME, &INK, &FAINT,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fill {
    /// The lines are open.
    Open,
    Clear,
    /// A colour and its opacity.
    Tint(&'static str, f64),
    Hatched,
}

impl Fill {
    pub const WHITE: Self = Self::Tint("#ffffff", 1.0);
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub words: String,
    /// The point of the baseline that is `align` of the way along it: 0, 0.5 or 1.
    pub at: DVec2,
    pub align: f64,
    pub angle: f64,
    pub size: f64,
    pub is_bold: bool,
}

impl Text {
    pub fn new(words: &str, at: DVec2, size: f64) -> Self {
        Self {
            words: text::plain(words),
            at,
            align: 0.0,
            angle: 0.0,
            size,
            is_bold: false,
        }
    }

    pub fn bold(self) -> Self {
        Self {
            is_bold: true,
            ..self
        }
    }

    pub fn aligned(self, align: f64) -> Self {
        Self { align, ..self }
    }

    /// With the middle of its capitals at `centre`.
    pub fn centred_on(self, centre: DVec2) -> Self {
        let at = centre - direction(self.angle).perp() * self.size * CAPITAL / 2.0;
        Self {
            at,
            ..self.aligned(0.5)
        }
    }

    pub fn width(&self) -> f64 {
        text::width(&self.words, self.size) * if self.is_bold { text::BOLD } else { 1.0 }
    }

    pub fn bounds(&self) -> Bounds {
        let low = DVec2::new(-self.align * self.width(), -0.22 * self.size);
        let level = Bounds::new(low, low + DVec2::new(self.width(), 1.1 * self.size));
        Bounds::around(
            &level
                .corners()
                .map(|it| self.at + direction(self.angle).rotate(it)),
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Lines(Vec<Vec<DVec2>>, Fill),
    Text(Text),
}

/// In the order of drawing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks(pub Vec<(&'static Pen, Mark)>);

impl Marks {
    pub fn shapes(&mut self, pen: &'static Pen, fill: Fill, lines: Vec<Vec<DVec2>>) {
        self.0.push((pen, Mark::Lines(lines, fill)));
    }

    pub fn shape(&mut self, pen: &'static Pen, fill: Fill, points: &[DVec2]) {
        self.shapes(pen, fill, vec![points.to_vec()]);
    }

    pub fn line(&mut self, pen: &'static Pen, points: &[DVec2]) {
        self.shape(pen, Fill::Open, points);
    }

    pub fn circle(&mut self, pen: &'static Pen, fill: Fill, centre: DVec2, radius: f64) {
        let point = |index| centre + direction(TAU * f64::from(index) / 32.0) * radius;
        self.shapes(pen, fill, vec![(0..32).map(point).collect()]);
    }

    /// Filled to tell forward, and hollow to tell reverse.
    pub fn arrowhead(&mut self, pen: &'static Pen, tip: DVec2, way: DVec2, is_filled: bool) {
        let fill = if is_filled {
            Fill::Tint(pen.colour, 1.0)
        } else {
            Fill::WHITE
        };
        let corners = [[0.0, 0.0], [-2.4, 0.8], [-2.4, -0.8]].map(|it| tip + way.rotate(it.into()));
        self.shape(pen, fill, &corners);
    }

    pub fn text(&mut self, pen: &'static Pen, text: Text) {
        self.0
            .extend((!text.words.is_empty()).then_some((pen, Mark::Text(text))));
    }

    /// A number or a letter in a ring.
    pub fn badge(&mut self, pen: &'static Pen, centre: DVec2, words: &str) {
        self.circle(pen, Fill::WHITE, centre, BADGE);
        self.text(pen, Text::new(words, centre, 2.1).bold().centred_on(centre));
    }
}

/// A badge's radius.
pub(crate) const BADGE: f64 = 1.9;
