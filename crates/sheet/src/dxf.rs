//! Writes a sheet as DXF of AutoCAD 2007, the first version whose text is UTF-8.

use crate::Sheet;
use crate::layout::Layout;
use crate::marks::{CAPITAL, Fill, Mark, Marks, Pen, Text, pens};
use crate::text::number;
use glam::{DAffine2, DVec2};
use std::fmt::{Display, Write};
use tiltyard_geometry::Bounds;

/// The codes of `$INSUNITS`, with each unit's metres.
#[rustfmt::skip]
const UNITS: [(u8, f64); 10] = [
    (1, 0.0254), (2, 0.3048), (3, 1609.344), (4, 0.001), (5, 0.01), (6, 1.0), (7, 1000.0),
    (10, 0.9144), (14, 0.1), (21, 1200.0 / 3937.0),
];

/// Handles of what is pointed to before it is written. The rest count on from `FIRST_FREE`.
const ROOT: u32 = 1;
const GROUPS: u32 = 2;
const PLOT_STYLES: u32 = 3;
const PLOT_STYLE: u32 = 4;
const MODEL: u32 = 5;
const PAPER: u32 = 6;
const FIRST_FREE: u32 = 7;
const SPACES: [(u32, &str); 2] = [(MODEL, "*Model_Space"), (PAPER, "*Paper_Space")];

#[derive(Default)]
struct Writer {
    dxf: String,
    handles: u32,
}

/// Breaks up what CAD programs would read as codes, such as `%%d` and `\U+00B0`.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (character, last) in text.chars().zip(" ".chars().chain(text.chars())) {
        if last == '\\' || last == '%' && matches!(character, '%' | '<') {
            escaped.push('\u{200b}');
        }
        escaped.push(character);
        escaped.extend((character == '^').then_some(' '));
    }
    escaped
}

pub(crate) fn write(sheet: &Sheet, layout: &Layout) -> String {
    let (view, unit) = (&layout.views[0], sheet.lot.underlay.unit.unwrap_or(1.0));
    let to_model = DAffine2::from_scale(DVec2::splat(1.0 / unit)) * view.to_paper.inverse();
    let shown = Bounds::around(&view.area.corners().map(|it| to_model.transform_point2(it)));

    let mut body = Writer::default();
    body.section("CLASSES", |_| {});
    body.section("TABLES", |it| it.tables(shown));
    body.section("BLOCKS", Writer::blocks);
    body.section("ENTITIES", |it| {
        it.marks(MODEL, &view.marks, to_model);
        let paper = Bounds::new(DVec2::ZERO, sheet.options.paper.size());
        it.viewport(1, paper, paper);
        it.viewport(2, view.area, shown);
        it.marks(PAPER, &layout.surround, DAffine2::IDENTITY);
    });
    body.section("OBJECTS", Writer::objects);
    body.tag(0, "EOF");

    let code = UNITS
        .iter()
        .find(|it| (it.1 / unit - 1.0).abs() < 1e-7)
        .map_or(0, |it| it.0);
    let mut head = Writer::default();
    head.section("HEADER", |it| {
        it.tags(&[
            (9, "$ACADVER"),
            (1, "AC1021"),
            (9, "$DWGCODEPAGE"),
            (3, "ANSI_1252"),
        ]);
        it.tags(&[(9, "$INSUNITS"), (70, &code.to_string())]);
        it.tags(&[(9, "$PSLTSCALE"), (70, "0")]);
        it.tag(9, "$HANDSEED");
        it.handle(5, FIRST_FREE + body.handles);
    });
    head.dxf + &body.dxf
}

impl Writer {
    fn tag(&mut self, code: u16, value: impl Display) {
        write!(self.dxf, "{code:>3}\r\n{value}\r\n").expect("a string takes any text");
    }

    fn tags(&mut self, tags: &[(u16, &str)]) {
        tags.iter().for_each(|&(code, value)| self.tag(code, value));
    }

    fn real(&mut self, code: u16, value: f64) {
        self.tag(code, number(value, 8));
    }

    fn point(&mut self, code: u16, point: DVec2) {
        self.real(code, point.x);
        self.real(code + 10, point.y);
    }

    fn handle(&mut self, code: u16, handle: u32) {
        self.tag(code, format_args!("{handle:X}"));
    }

    fn fresh(&mut self) -> u32 {
        self.handles += 1;
        FIRST_FREE + self.handles - 1
    }

    fn begin(&mut self, kind: &str, handle: u32, owner: u32) {
        self.tag(0, kind);
        self.handle(if kind == "DIMSTYLE" { 105 } else { 5 }, handle);
        self.handle(330, owner);
    }

    fn section(&mut self, name: &str, content: impl FnOnce(&mut Self)) {
        self.tags(&[(0, "SECTION"), (2, name)]);
        content(self);
        self.tag(0, "ENDSEC");
    }

    /// `fields` writes the rest of the record that has this place among `names`.
    fn table(
        &mut self,
        kind: &str,
        class: &str,
        names: &[&str],
        fields: impl Fn(&mut Self, usize),
    ) {
        let table = self.fresh();
        self.tags(&[(0, "TABLE"), (2, kind)]);
        self.handle(5, table);
        self.tags(&[
            (330, "0"),
            (100, "AcDbSymbolTable"),
            (70, &names.len().to_string()),
        ]);
        if kind == "DIMSTYLE" {
            self.tag(100, "AcDbDimStyleTable");
        }
        for (index, name) in names.iter().enumerate() {
            let space = SPACES.iter().find(|it| it.1 == *name);
            let handle = space.map_or_else(|| self.fresh(), |it| it.0);
            self.begin(kind, handle, table);
            let class = format!("AcDb{class}TableRecord");
            self.tags(&[
                (100, "AcDbSymbolTableRecord"),
                (100, &class),
                (2, name),
                (70, "0"),
            ]);
            fields(self, index);
        }
        self.tag(0, "ENDTAB");
    }

    fn tables(&mut self, shown: Bounds) {
        self.table("VPORT", "Viewport", &["*Active"], |it, _| {
            it.point(10, DVec2::ZERO);
            it.point(11, DVec2::ONE);
            it.point(12, shown.centre());
            it.tags(&[(16, "0"), (26, "0"), (36, "1")]);
            it.real(40, shown.size().y);
            it.real(41, shown.size().x / shown.size().y);
        });
        let dashed: Vec<_> = pens::ALL
            .into_iter()
            .filter(|it| !it.dashes.is_empty())
            .collect();
        let names = ["ByBlock", "ByLayer", "Continuous"]
            .into_iter()
            .chain(dashed.iter().map(|it| it.layer));
        self.table(
            "LTYPE",
            "Linetype",
            &names.collect::<Vec<_>>(),
            |it, index| {
                let dashes = index.checked_sub(3).map_or(&[][..], |it| dashed[it].dashes);
                it.tags(&[(3, ""), (72, "65"), (73, &dashes.len().to_string())]);
                it.real(40, dashes.iter().sum());
                for (dash, sign) in dashes.iter().zip([1.0, -1.0].into_iter().cycle()) {
                    it.real(49, dash * sign);
                    it.tag(74, 0);
                }
            },
        );
        const ZERO: Pen = Pen {
            layer: "0",
            ..pens::INK
        };
        let layers: Vec<_> = [&ZERO].into_iter().chain(pens::ALL).collect();
        let names: Vec<_> = layers.iter().map(|it| it.layer).collect();
        self.table("LAYER", "Layer", &names, |it, index| {
            let pen = layers[index];
            it.tag(62, pen.index);
            it.tag(
                6,
                if pen.dashes.is_empty() {
                    "Continuous"
                } else {
                    pen.layer
                },
            );
            it.tag(370, pen.weight);
            it.handle(390, PLOT_STYLE);
        });
        self.table("STYLE", "TextStyle", &["Standard"], |it, _| {
            it.tags(&[
                (40, "0"),
                (41, "1"),
                (50, "0"),
                (71, "0"),
                (42, "2.5"),
                (3, "arial.ttf"),
                (4, ""),
            ]);
        });
        self.table("VIEW", "View", &[], |_, _| {});
        self.table("UCS", "UCS", &[], |_, _| {});
        self.table("APPID", "RegApp", &["ACAD"], |_, _| {});
        self.table("DIMSTYLE", "DimStyle", &["Standard"], |_, _| {});
        self.table("BLOCK_RECORD", "Block", &SPACES.map(|it| it.1), |_, _| {});
    }

    fn entity(&mut self, kind: &str, space: u32, layer: &str) {
        let handle = self.fresh();
        self.begin(kind, handle, space);
        self.tag(100, "AcDbEntity");
        if space == PAPER {
            self.tag(67, 1);
        }
        self.tag(8, layer);
    }

    fn blocks(&mut self) {
        for (space, name) in SPACES {
            self.entity("BLOCK", space, "0");
            self.tags(&[(100, "AcDbBlockBegin"), (2, name), (70, "0")]);
            self.point(10, DVec2::ZERO);
            self.tags(&[(3, name), (1, "")]);
            self.entity("ENDBLK", space, "0");
            self.tag(100, "AcDbBlockEnd");
        }
    }

    fn objects(&mut self) {
        self.begin("DICTIONARY", ROOT, 0);
        self.tags(&[(100, "AcDbDictionary"), (3, "ACAD_GROUP")]);
        self.handle(350, GROUPS);
        self.tag(3, "ACAD_PLOTSTYLENAME");
        self.handle(350, PLOT_STYLES);
        self.begin("DICTIONARY", GROUPS, ROOT);
        self.tag(100, "AcDbDictionary");
        self.begin("ACDBDICTIONARYWDFLT", PLOT_STYLES, ROOT);
        self.tags(&[(100, "AcDbDictionary"), (3, "Normal")]);
        self.handle(350, PLOT_STYLE);
        self.tag(100, "AcDbDictionaryWithDefault");
        self.handle(340, PLOT_STYLE);
        self.begin("ACDBPLACEHOLDER", PLOT_STYLE, PLOT_STYLES);
    }

    /// The first is the paper itself.
    fn viewport(&mut self, id: u8, area: Bounds, shown: Bounds) {
        self.entity("VIEWPORT", PAPER, pens::FRAME.layer);
        self.tag(100, "AcDbViewport");
        self.point(10, area.centre());
        self.real(40, area.size().x);
        self.real(41, area.size().y);
        self.tag(68, id);
        self.tag(69, id);
        self.point(12, shown.centre());
        self.tags(&[(16, "0"), (26, "0"), (36, "1")]);
        self.real(45, shown.size().y);
    }

    fn marks(&mut self, space: u32, marks: &Marks, placing: DAffine2) {
        for (pen, mark) in &marks.0 {
            match mark {
                Mark::Text(text) => self.text(space, pen, text, placing),
                Mark::Lines(lines, fill) => {
                    for line in lines.iter().filter(|it| it.len() > 1) {
                        self.entity("LWPOLYLINE", space, pen.layer);
                        // Line types are in millimetres of paper.
                        self.real(48, placing.x_axis.length());
                        self.tags(&[(100, "AcDbPolyline"), (90, &line.len().to_string())]);
                        // Closed, or not; and dashed along its whole length, however short its pieces.
                        self.tag(70, 128 + u8::from(*fill != Fill::Open));
                        line.iter()
                            .for_each(|&it| self.point(10, placing.transform_point2(it)));
                    }
                }
            }
        }
    }

    fn text(&mut self, space: u32, pen: &Pen, text: &Text, placing: DAffine2) {
        let at = placing.transform_point2(text.at);
        self.entity("TEXT", space, pen.layer);
        self.tag(100, "AcDbText");
        self.point(10, at);
        self.real(40, text.size * CAPITAL * placing.x_axis.length());
        self.tag(1, escaped(&text.words));
        self.real(50, text.angle.to_degrees());
        self.tag(72, (text.align * 2.0) as u8);
        self.point(11, at);
        self.tag(100, "AcDbText");
    }
}
