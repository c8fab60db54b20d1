//! Writes a sheet as SVG whose units are millimetres. Each shape's class is its DXF layer.

use crate::Sheet;
use crate::layout::Layout;
use crate::marks::{Fill, Mark, Marks, Pen, Text, pens};
use crate::plan_view::View;
use crate::text::{number, plain};
use crate::words::Term;
use glam::DVec2;
use tiltyard_geometry::Bounds;

struct Writer {
    svg: String,
    /// The paper's, since SVG's y runs down.
    height: f64,
}

fn escaped(text: &str) -> String {
    let text = plain(text).replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

pub(crate) fn write(sheet: &Sheet, layout: &Layout) -> String {
    let (size, words) = (sheet.options.paper.size(), &sheet.words);
    let [width, height] = size.to_array();
    let title = [&words.project, words.term(Term::Title)]
        .map(escaped)
        .join(" · ");
    // Without the page rule, a browser shrinks the sheet to fit its own margins.
    let svg = format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" xml:lang="{language}" font-family="Arial, Helvetica, 'Liberation Sans', sans-serif" stroke-linejoin="round">
<title>{title}</title>
<style>@page {{ size: {width}mm {height}mm; margin: 0 }}</style>
<rect width="{width}" height="{height}" fill="#ffffff"/>
"##,
        language = escaped(&words.language),
        title = title.trim_start_matches([' ', '·']),
    );
    let mut writer = Writer { svg, height };
    for (index, view) in layout.views.iter().enumerate() {
        writer.view(sheet, index, view);
    }
    writer.marks(&layout.surround, Bounds::new(DVec2::ZERO, size), false);
    let bar = writer.data(&layout.scale_bar, false);
    writer.svg += &format!(
        "<path id=\"scale-bar\" d=\"{bar}\" stroke=\"#000000\" stroke-width=\"0.13\"/>\n</svg>\n"
    );
    writer.svg
}

impl Writer {
    fn pair(&self, point: DVec2) -> [String; 2] {
        [point.x, self.height - point.y].map(|it| number(it, 3))
    }

    fn data(&self, points: &[DVec2], is_closed: bool) -> String {
        let points: Vec<_> = points.iter().map(|&it| self.pair(it).join(" ")).collect();
        format!("M{}{}", points.join("L"), if is_closed { "Z" } else { "" })
    }

    /// What follows is cut to `data`, until its group is closed.
    fn clip(&mut self, data: &str) {
        let id = self.svg.len();
        self.svg += &format!(
            "<clipPath id=\"clip-{id}\"><path d=\"{data}\"/></clipPath>\n<g clip-path=\"url(#clip-{id})\">\n"
        );
    }

    fn view(&mut self, sheet: &Sheet, index: usize, view: &View) {
        self.clip(&self.data(&view.area.corners(), true));
        if let (Some(picture), Some(address)) = (sheet.lot.underlay.picture, &sheet.picture) {
            let [origin, right, _, down] = picture
                .corners()
                .map(|it| view.to_paper.transform_point2(it));
            let [x, y] = [right, down].map(|it| (it - origin) * DVec2::new(1.0, -1.0));
            let [left, top] = self.pair(origin);
            let placing = format!(
                "transform=\"matrix({} {} {} {} {left} {top})\" opacity=\"{}\"",
                x.x, x.y, y.x, y.y, picture.opacity
            );
            if index == 0 {
                self.svg += &format!(
                    "<defs><image id=\"picture\" width=\"1\" height=\"1\" preserveAspectRatio=\"none\" xlink:href=\"{}\"/></defs>\n",
                    escaped(address)
                );
            }
            self.svg += &format!("<use xlink:href=\"#picture\" {placing}/>\n");
        }
        self.marks(&view.marks, view.area, true);
        self.svg += "</g>\n";
    }

    /// Those that show in `area`.
    fn marks(&mut self, marks: &Marks, area: Bounds, has_halos: bool) {
        for (pen, mark) in &marks.0 {
            match mark {
                Mark::Text(text) => self.text(pen, text, has_halos),
                Mark::Lines(lines, fill) => {
                    let shown: Vec<_> = lines
                        .iter()
                        .filter(|it| Bounds::around(it).overlaps(area))
                        .collect();
                    let data: String = shown
                        .iter()
                        .map(|it| self.data(it, *fill != Fill::Open))
                        .collect();
                    if *fill == Fill::Hatched && !shown.is_empty() {
                        let points: Vec<_> = shown.into_iter().flatten().copied().collect();
                        self.hatch(pen, &data, Bounds::around(&points).cut_to(area));
                    }
                    self.path(pen, &data, *fill);
                }
            }
        }
    }

    /// With lines and not a pattern, which a browser would print as pixels.
    fn hatch(&mut self, pen: &Pen, outline: &str, bounds: Bounds) {
        const PITCH: f64 = 1.7;
        let size = bounds.size();
        let line = |index: u32| {
            let foot = bounds.min + DVec2::X * (f64::from(index) * PITCH - size.y);
            self.data(&[foot, foot + size.y], false)
        };
        let data: String = (0..=(size.element_sum() / PITCH) as u32)
            .map(line)
            .collect();
        self.clip(outline);
        self.svg += &format!(
            "<path d=\"{data}\" stroke=\"{}\" stroke-width=\"0.09\"/>\n</g>\n",
            pen.colour
        );
    }

    fn path(&mut self, pen: &Pen, data: &str, fill: Fill) {
        if data.is_empty() {
            return;
        }
        let (class, colour, width) = (
            pen.layer.to_lowercase(),
            pen.colour,
            f64::from(pen.weight) / 100.0,
        );
        self.svg += &format!(
            "<path class=\"{class}\" d=\"{data}\" stroke=\"{colour}\" stroke-width=\"{width}\""
        );
        if !pen.dashes.is_empty() {
            let dashes: Vec<_> = pen.dashes.iter().map(f64::to_string).collect();
            self.svg += &format!(" stroke-dasharray=\"{}\"", dashes.join(" "));
        }
        self.svg += &match fill {
            Fill::Tint(colour, 1.0) => format!(" fill=\"{colour}\"/>\n"),
            Fill::Tint(colour, opacity) => {
                format!(" fill=\"{colour}\" fill-opacity=\"{opacity}\"/>\n")
            }
            _ => " fill=\"none\"/>\n".to_owned(),
        };
    }

    fn text(&mut self, pen: &Pen, text: &Text, has_halo: bool) {
        let [x, y] = self.pair(text.at);
        self.svg += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{}\" fill=\"{}\"",
            number(text.size, 2),
            pen.colour
        );
        let turn = format!(
            " transform=\"rotate({} {x} {y})\"",
            number(-text.angle.to_degrees(), 2)
        );
        for (applies, attribute) in [
            (text.align == 0.5, " text-anchor=\"middle\""),
            (text.align == 1.0, " text-anchor=\"end\""),
            (text.is_bold, " font-weight=\"bold\""),
            (text.angle.abs() > 1e-6, &turn),
            (
                has_halo || *pen == pens::DIMENSION,
                " stroke=\"#ffffff\" stroke-width=\"0.7\" paint-order=\"stroke\"",
            ),
        ] {
            self.svg += if applies { attribute } else { "" };
        }
        self.svg += &format!(">{}</text>\n", escaped(&text.words));
    }
}
