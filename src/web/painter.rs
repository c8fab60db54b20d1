//! Plays a picture's steps on a 2D canvas.

use crate::frame::palette::{Color, NIGHT};
use crate::frame::picture::{Op, Pen, Picture};
use glam::DVec2;
use js_sys::{Array, JSON};
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

const MOST_KEPT_COLORS: usize = 4096;

#[wasm_bindgen]
extern "C" {
    /// Takes colours that are JavaScript strings already, where web-sys would decode one each time.
    type Styles;
    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_fill(this: &Styles, style: &JsValue);
    #[wasm_bindgen(method, setter = strokeStyle)]
    fn set_stroke(this: &Styles, style: &JsValue);
}

pub struct Painter {
    pub element: HtmlCanvasElement,
    pub context: CanvasRenderingContext2d,
    colors: BTreeMap<Color, JsValue>,
    /// What the context is known to be set to.
    fill: Option<Color>,
    pen: Option<Pen>,
    font_size: Option<f64>,
}

impl Painter {
    pub fn new(element: HtmlCanvasElement) -> Self {
        let options = JSON::parse(r#"{"alpha":false}"#).unwrap_or_default();
        let context = element
            .get_context_with_context_options("2d", &options)
            .ok()
            .flatten();
        let context = context
            .expect("the browser gave no 2D canvas")
            .unchecked_into();
        Self {
            element,
            context,
            colors: BTreeMap::new(),
            fill: None,
            pen: None,
            font_size: None,
        }
    }

    /// Says whether that changed its size, which empties it.
    pub fn resize(&mut self, pixels: DVec2) -> bool {
        let (width, height) = (pixels.x as u32, pixels.y as u32);
        let differs = (width, height) != (self.element.width(), self.element.height());
        if differs {
            self.element.set_width(width);
            self.element.set_height(height);
        }
        differs
    }

    pub fn use_ratio(&mut self, ratio: f64) {
        let _ = self.context.set_transform(ratio, 0.0, 0.0, ratio, 0.0, 0.0);
        self.forget_styles();
    }

    pub fn clear(&mut self) {
        self.use_ratio(1.0);
        self.use_fill(NIGHT);
        self.context.fill_rect(
            0.0,
            0.0,
            self.element.width().into(),
            self.element.height().into(),
        );
    }

    fn forget_styles(&mut self) {
        (self.fill, self.pen, self.font_size) = (None, None, None);
    }

    fn css(colors: &mut BTreeMap<Color, JsValue>, color: Color) -> &JsValue {
        if colors.len() > MOST_KEPT_COLORS {
            colors.clear();
        }
        colors.entry(color).or_insert_with(|| color.css().into())
    }

    fn use_fill(&mut self, color: Color) {
        if self.fill.replace(color) != Some(color) {
            self.context
                .unchecked_ref::<Styles>()
                .set_fill(Self::css(&mut self.colors, color));
        }
    }

    fn use_pen(&mut self, pen: Pen) {
        let (before, context) = (self.pen.replace(pen), &self.context);
        if before.is_none_or(|before| before.color != pen.color) {
            context
                .unchecked_ref::<Styles>()
                .set_stroke(Self::css(&mut self.colors, pen.color));
        }
        if before.is_none_or(|before| before.width != pen.width) {
            context.set_line_width(pen.width);
        }
        if before.is_none_or(|before| before.round != pen.round) {
            context.set_line_cap(if pen.round { "round" } else { "butt" });
            context.set_line_join(if pen.round { "round" } else { "miter" });
        }
        if before.is_none_or(|before| before.dash != pen.dash) {
            // Dashes finer than a pixel can't be seen, and would take very long.
            let solid = pen.dash[0] + pen.dash[1] < 1.0;
            let dashes = if solid {
                Array::new()
            } else {
                Array::of2(&pen.dash[0].into(), &pen.dash[1].into())
            };
            let _ = context.set_line_dash(&dashes);
        }
    }

    fn write(&mut self, text: &str, at: DVec2, size: f64, color: Color, halo: bool) {
        if self.font_size.replace(size) != Some(size) {
            self.context
                .set_font(&format!("600 {size:.1}px system-ui, sans-serif"));
            self.context.set_text_align("center");
            self.context.set_text_baseline("middle");
        }
        if halo {
            self.use_pen(Pen::new(
                NIGHT.alpha(0.8 * f64::from(color.0 & 0xff) / 255.0),
                3.5,
            ));
            let _ = self.context.stroke_text(text, at.x, at.y);
        }
        self.use_fill(color);
        let _ = self.context.fill_text(text, at.x, at.y);
    }

    pub fn paint(&mut self, picture: &Picture, ratio: f64) {
        self.use_ratio(ratio);
        let context = self.context.clone();
        let mut painted = true;
        for op in &picture.ops {
            let extends_path = matches!(
                op,
                Op::Move(_) | Op::Line(_) | Op::Curve { .. } | Op::Arc { .. } | Op::Close
            );
            if extends_path && painted {
                context.begin_path();
            }
            painted = !extends_path;
            match op {
                Op::Move(to) => context.move_to(to.x, to.y),
                Op::Line(to) => context.line_to(to.x, to.y),
                Op::Curve { control, end } => {
                    context.quadratic_curve_to(control.x, control.y, end.x, end.y)
                }
                Op::Arc {
                    centre,
                    radius,
                    from,
                    sweep,
                } => {
                    let _ = context.arc_with_anticlockwise(
                        centre.x,
                        centre.y,
                        *radius,
                        *from,
                        from + sweep,
                        *sweep < 0.0,
                    );
                }
                Op::Close => context.close_path(),
                Op::Fill(color) => {
                    self.use_fill(*color);
                    context.fill();
                }
                Op::FillRadial {
                    centre: DVec2 { x, y },
                    radius,
                    inner,
                    outer,
                } => {
                    if let Ok(gradient) =
                        context.create_radial_gradient(*x, *y, 0.0, *x, *y, *radius)
                    {
                        let _ = gradient.add_color_stop(0.0, &inner.css());
                        let _ = gradient.add_color_stop(1.0, &outer.css());
                        context.unchecked_ref::<Styles>().set_fill(&gradient);
                        context.fill();
                        self.fill = None;
                    }
                }
                Op::Stroke(pen) => {
                    self.use_pen(*pen);
                    context.stroke();
                }
                Op::Text {
                    at,
                    text,
                    size,
                    color,
                    halo,
                } => self.write(&picture.words[text.clone()], *at, *size, *color, *halo),
                Op::Clip => {
                    context.save();
                    context.clip();
                }
                Op::Unclip => {
                    context.restore();
                    self.forget_styles();
                }
            }
        }
    }
}
