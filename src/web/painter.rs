//! Plays a picture's steps on a 2D canvas.

use super::dom::{document, listen};
use glam::DVec2;
use js_sys::{Array, JSON, Reflect};
use std::cell::Cell;
use std::collections::BTreeMap;
use tiltyard_geometry::Bounds;
use tiltyard_render::palette::{Color, NIGHT};
use tiltyard_render::picture::{Op, Pen, Picture};
use tiltyard_render::{Area, Atlas};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, ImageData};

const MOST_CACHED_COLORS: usize = 4096;

thread_local! {
    static WIPED: Cell<bool> = const { Cell::new(false) };
}

#[wasm_bindgen]
extern "C" {
    /// Takes colours that are JavaScript strings already, where web-sys would decode one each time.
    type Styles;
    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_fill(this: &Styles, style: &JsValue);
    #[wasm_bindgen(method, setter = strokeStyle)]
    fn set_stroke(this: &Styles, style: &JsValue);
}

/// A canvas. Between paintings, its unit is its own pixel.
pub struct Surface {
    pub element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
}

impl Surface {
    pub fn new(element: HtmlCanvasElement, opaque: bool) -> Self {
        listen(&element, "contextrestored", |_: JsValue| WIPED.set(true));
        Self::unwatched(element, opaque)
    }

    /// For a short-lived canvas, whose listener would outlast it.
    pub fn unwatched(element: HtmlCanvasElement, opaque: bool) -> Self {
        let options = if opaque { r#"{"alpha":false}"# } else { "{}" };
        let context = element
            .get_context_with_context_options("2d", &JSON::parse(options).unwrap_or_default())
            .ok()
            .flatten();
        let context = context
            .expect("the browser gave no 2D canvas")
            .unchecked_into();
        Self { element, context }
    }

    /// Whether the browser has emptied any surface since the last call, as it may when memory is short.
    pub fn take_wiped() -> bool {
        WIPED.take()
    }

    pub fn off_screen(size: DVec2, opaque: bool) -> Self {
        let element = document().create_element("canvas").expect("a valid tag");
        let surface = Self::new(element.unchecked_into(), opaque);
        surface.resize(size);
        surface
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.element.width().into(), self.element.height().into())
    }

    /// Says whether that changed its size, which empties it.
    pub fn resize(&self, size: DVec2) -> bool {
        let differs = size != self.size();
        if differs {
            self.element.set_width(size.x as u32);
            self.element.set_height(size.y as u32);
        }
        differs
    }

    fn set_frame(&self, scale: f64, origin: DVec2) {
        let _ = (self.context).set_transform(scale, 0.0, 0.0, scale, origin.x, origin.y);
    }

    pub fn clear(&self) {
        let DVec2 { x, y } = self.size();
        (self.context.unchecked_ref::<Styles>()).set_fill(&NIGHT.css().into());
        self.context.fill_rect(0.0, 0.0, x, y);
    }

    /// Copies an area to the canvas from `pixels`, which are that area's whole rows.
    pub fn put(&self, pixels: &[u32], [columns, rows]: Area) {
        let width = pixels.len() / rows.len();
        let bytes = Clamped(wide::bytemuck::cast_slice(pixels));
        if let Ok(image) = ImageData::new_with_u8_clamped_array(bytes, width as u32) {
            let _ = self
                .context
                .put_image_data_with_dirty_x_and_dirty_y_and_dirty_width_and_dirty_height(
                    &image,
                    0.0,
                    rows.start as f64,
                    columns.start as f64,
                    0.0,
                    columns.len() as f64,
                    rows.len() as f64,
                );
        }
    }

    /// Shows all of `source` at `place`.
    pub fn show(&self, source: &Self, place: Bounds) {
        let (at, size) = (place.min, place.size());
        let _ = (self.context).draw_image_with_html_canvas_element_and_dw_and_dh(
            &source.element,
            at.x,
            at.y,
            size.x,
            size.y,
        );
    }

    /// Shows what `window` lets through of `source`, were all of it to lie at `place`. Cutting the
    /// source instead would take half as long again.
    pub fn copy(&self, source: &Self, place: Bounds, window: Bounds) {
        let (context, opening) = (&self.context, window.size());
        context.save();
        self.set_frame(1.0, DVec2::ZERO);
        context.begin_path();
        context.rect(window.min.x, window.min.y, opening.x, opening.y);
        context.clip();
        self.show(source, place);
        context.restore();
    }
}

pub struct Painter {
    /// A canvas's pixels to a CSS pixel.
    pub ratio: f64,
    pub atlas: Atlas,
    atlas_surface: Surface,
    /// The decoded picture of a plan, and its number.
    pub image: Option<(u64, ImageBitmap)>,
    colors: BTreeMap<Color, JsValue>,
    /// That of the last painting, and what it is known to be set to.
    context: CanvasRenderingContext2d,
    fill: Option<Color>,
    pen: Option<Pen>,
    font_size: Option<f64>,
}

impl Painter {
    pub fn new() -> Self {
        let atlas_surface = Surface::off_screen(DVec2::ONE, false);
        Self {
            ratio: 1.0,
            atlas: Atlas::default(),
            colors: BTreeMap::new(),
            context: atlas_surface.context.clone(),
            atlas_surface,
            image: None,
            fill: None,
            pen: None,
            font_size: None,
        }
    }

    fn forget_styles(&mut self) {
        (self.fill, self.pen, self.font_size) = (None, None, None);
    }

    fn css(colors: &mut BTreeMap<Color, JsValue>, color: Color) -> &JsValue {
        if colors.len() > MOST_CACHED_COLORS {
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

    /// `path` ends with the image's outline. An image that is not decoded yet is left out.
    fn fill_image(&self, image: u64, opacity: f64, path: &[Op]) {
        let Some((_, bitmap)) = self.image.as_ref().filter(|it| it.0 == image) else {
            return;
        };
        let &[.., Op::Move(at), Op::Line(right), _, Op::Line(below), _] = path else {
            return;
        };
        let (context, across, down) = (&self.context, right - at, below - at);
        context.save();
        context.set_global_alpha(opacity);
        // Thin lines of a shrunk plan would break up otherwise.
        let _ = Reflect::set(context, &"imageSmoothingQuality".into(), &"medium".into());
        let _ = context.transform(across.x, across.y, down.x, down.y, at.x, at.y);
        let _ = context.draw_image_with_image_bitmap_and_dw_and_dh(bitmap, 0.0, 0.0, 1.0, 1.0);
        context.restore();
    }

    /// The picture's top left goes to `origin`, which is in whole pixels of the surface. With the
    /// `time` of a running scene, earlier sprites may serve again.
    pub fn paint(
        &mut self,
        picture: &Picture,
        surface: &Surface,
        origin: DVec2,
        time: Option<f64>,
    ) {
        let window = Bounds::new(-origin / self.ratio, (surface.size() - origin) / self.ratio);
        (self.atlas).prepare(&picture.ops, window, self.ratio, time);
        let atlas_size = self.atlas.size();
        if let Some((pixels, area)) = self.atlas.added() {
            self.atlas_surface.resize(atlas_size);
            self.atlas_surface.put(pixels, area);
        }
        self.context = surface.context.clone();
        self.forget_styles();
        surface.set_frame(self.ratio, origin);
        let (context, mut painted) = (&surface.context, true);
        let (mut index, mut sprites_drawn) = (0, 0);
        while let Some(op) = picture.ops.get(index) {
            if op.extends_path() && painted {
                context.begin_path();
            }
            painted = !op.extends_path();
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
                Op::FillImage { image, opacity } => {
                    self.fill_image(*image, *opacity, &picture.ops[..index])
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
                } => self.write(&picture.words[text[0]..text[1]], *at, *size, *color, *halo),
                Op::Clip => {
                    context.save();
                    context.clip();
                }
                Op::Unclip => {
                    context.restore();
                    self.forget_styles();
                }
                Op::Sprite | Op::EndSprite => {}
            }
            if let Some(&(first, last, sprite)) = self.atlas.placed.get(sprites_drawn)
                && first == index
            {
                let at = |corner: DVec2, size: DVec2| Bounds::new(corner, corner + size);
                let corner = origin + sprite.on_canvas;
                let atlas = at(corner - sprite.on_sheet, atlas_size);
                surface.copy(&self.atlas_surface, atlas, at(corner, sprite.size));
                (index, sprites_drawn) = (last, sprites_drawn + 1);
            }
            index += 1;
        }
        surface.set_frame(1.0, DVec2::ZERO);
    }
}
