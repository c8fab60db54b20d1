//! What the editor draws over the layout: the grid, the selection, previews, sizes and warnings.

use super::handles::Handle;
use super::item::{Item, Role};
use super::shape::Shape;
use crate::scenes::lot_art::draw_gate;
use crate::ui::units::trimmed;

use super::draft::{Draft, ToolState};
use super::pointer::Intent;
use super::snap::grid_step;
use super::tools::Tool;
use super::{Device, Editor};
use glam::{DVec2, dvec2};
use std::f64::consts::PI;
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::angle_of;
use tiltyard_geometry::road::is_tangled;
use tiltyard_render::palette::{AMBER, Color, MIST, NIGHT, RED, SKY, WHITE, YELLOW};
use tiltyard_render::picture::{self, Picture};
use tiltyard_render::thinning::thin_out;
use tiltyard_sim::lot::Facing;

/// A side shorter than this many pixels has no room for its length.
const SHORTEST_LABELLED: f64 = 34.0;

impl Editor {
    pub fn ground_key(&self) -> Option<u64> {
        Some(self.background.ground_key)
    }

    pub fn draw_ground(&self, picture: &mut Picture) {
        self.background.shown.draw_ground(picture);
        // The other scenes rule their own ground.
        if self.edited.lot().is_some() {
            draw_grid(picture);
        }
    }

    pub fn draw(&self, picture: &mut Picture) {
        let draft = self.preview.as_ref().unwrap_or(&self.draft);
        let is_dragging = self.is_dragging();
        self.background.shown.draw(picture);
        for (_, item) in if is_dragging { draft } else { &self.draft }.objects() {
            draw_invisible(picture, item);
        }
        if !is_dragging {
            self.draw_findings(picture);
        }
        if self.tool == Tool::Select && self.press.is_none() && self.is_pointing() {
            self.draw_candidate(picture);
        }
        let is_ghost = self.preview.is_some() && !is_dragging;
        for item in draft.selection() {
            draw_outline(picture, item, is_ghost);
        }
        if is_ghost {
            draw_new_links(picture, draft);
        }
        self.draw_tool_state(picture, draft);
        if let Some((_, item)) = draft.only() {
            draw_sizes(picture, item);
        }
        if self.tool == Tool::Select && !is_ghost {
            self.draw_handles(picture, draft);
        } else if is_ghost
            && self.tool == Tool::Row
            && let Some(spot) = draft.spot()
        {
            picture.label(spot, &format!("× {}", draft.selected.len()), WHITE);
        }
        if self.device == Device::Keys {
            draw_cursor(picture, self.cursor);
        }
    }

    /// Rings what a click would select.
    fn draw_candidate(&self, picture: &mut Picture) {
        let found = self.draft.under(self.cursor, self.reach());
        let top = found.first().map(|&index| &self.draft.items[index]);
        if let Some(item) = top.filter(|item| !item.role.is_backdrop()) {
            let pen = outline_pen(picture, item, WHITE.alpha(0.8), 1.5);
            trace(picture, item).stroke(pen);
        }
    }

    /// The planner's way into the target, and a sign at each fault.
    fn draw_findings(&self, picture: &mut Picture) {
        let pen = picture.pen(SKY.alpha(0.7), 2.0);
        let dotted = pen.dashed(picture.px(1.0), picture.px(6.0));
        if !self.inspection.route.is_empty() {
            picture
                .polyline(self.inspection.route.iter().copied())
                .stroke(dotted);
        }
        for warning in &self.inspection.warnings {
            let corners = [dvec2(-12.0, -9.0), dvec2(12.0, -9.0), dvec2(0.0, 13.0)];
            let sign = corners.map(|corner| warning.at + corner * picture.px(1.0));
            let rim = picture.pen(WHITE, 1.5);
            picture.polygon(&sign).fill(RED).stroke(rim);
            picture.text(warning.at, "!", 14.0, WHITE, false);
        }
    }

    /// The points drawn so far, the tape, or the area that is being marked.
    fn draw_tool_state(&self, picture: &mut Picture, draft: &Draft) {
        let pen = picture.pen(YELLOW, 2.0);
        if let ToolState::Measured([from, to]) = draft.tool_state {
            draw_tape(picture, from, to);
        } else if let ToolState::Begun(points) = &draft.tool_state {
            picture.polyline(points.iter().copied()).stroke(pen);
        }
        let points = if draft.drawn_points().is_empty() {
            &self.draft
        } else {
            draft
        }
        .drawn_points();
        let tip = self
            .draft
            .spot()
            .filter(|_| self.tool.users().is_some() && self.is_drawing());
        for &point in points.iter().chain(&tip) {
            draw_dot(picture, point, 5.0, YELLOW);
        }
        let corner = match (self.press, &self.draft.tool_state) {
            (Some(press), _) if press.intent == Intent::Use(Tool::Marquee) && press.is_drag => {
                press.from
            }
            (_, ToolState::Begun(points)) if self.tool == Tool::Marquee => points[0],
            _ => return,
        };
        let dashed = picture
            .pen(WHITE, 1.5)
            .dashed(picture.px(5.0), picture.px(5.0));
        let area = Bounds::around(&[corner, self.cursor]);
        picture.rect(area).fill(WHITE.alpha(0.08)).stroke(dashed);
    }

    fn draw_handles(&self, picture: &mut Picture, draft: &Draft) {
        let Some(frame) = draft.frame() else { return };
        let thin = picture.pen(YELLOW.alpha(0.7), 1.0);
        if draft.selected.len() > 1 {
            let dashed = thin.dashed(picture.px(4.0), picture.px(4.0));
            picture.polygon(&frame.corners()).stroke(dashed);
        }
        let size = if self.device == Device::Finger {
            7.0
        } else {
            5.0
        };
        let held = self
            .press
            .map(|press| press.intent)
            .filter(|_| self.is_dragging());
        for (handle, place) in draft.handles(self.camera) {
            match handle {
                Handle::Rotate => {
                    let front = frame.pose().to_world(DVec2::X * frame.length / 2.0);
                    picture.line(front, place).stroke(thin);
                    draw_rotate_handle(picture, place);
                    if held == Some(Intent::Drag(Handle::Rotate, None)) {
                        let degrees = trimmed(frame.yaw.to_degrees().rem_euclid(360.0), 3);
                        picture.label(
                            place + DVec2::Y * picture.px(44.0),
                            &format!("{degrees}°"),
                            YELLOW,
                        );
                    }
                }
                Handle::Split(_) => {
                    draw_dot(picture, place, size, MIST);
                    let pen = picture.pen(NIGHT, 1.5);
                    draw_cross(picture, place, 0.0, size - 3.0).stroke(pen);
                }
                Handle::Vertex(vertex) if draft.vertex == Some(vertex) => {
                    draw_dot(picture, place, size + 3.0, YELLOW);
                }
                _ => draw_dot(picture, place, size, WHITE),
            }
        }
    }
}

/// A line for every so many steps of the snapping grid, at a round number of metres.
fn draw_grid(picture: &mut Picture) {
    let visible = picture.camera().visible();
    let pitch = grid_step(picture.camera().scale / 5.0);
    let (first, last) = ((visible.min / pitch).ceil(), (visible.max / pitch).floor());
    let counts = (last - first + 1.0).min(DVec2::splat(500.0));
    for x in (0..counts.x as u32).map(|index| (first.x + f64::from(index)) * pitch) {
        picture.line(dvec2(x, visible.min.y), dvec2(x, visible.max.y));
    }
    for y in (0..counts.y as u32).map(|index| (first.y + f64::from(index)) * pitch) {
        picture.line(dvec2(visible.min.x, y), dvec2(visible.max.x, y));
    }
    let pen = picture.pen(WHITE.alpha(0.07), 1.0).square();
    picture.stroke(pen);
}

/// What a scene acts on but does not show.
fn draw_invisible(picture: &mut Picture, item: &Item) {
    let Shape::Rect(rect) = item.shape else {
        return;
    };
    let along = |share: f64| rect.pose().to_world(DVec2::X * rect.length * share);
    match item.role {
        Role::Target(Facing::Along) => picture.arrow(along(-0.2), along(0.2), WHITE, 2.0),
        Role::Target(Facing::Against) => picture.arrow(along(0.2), along(-0.2), WHITE, 2.0),
        Role::Event(_) | Role::Source | Role::Histogram(_) => {
            let dashed = picture
                .pen(AMBER.alpha(0.8), 1.0)
                .dashed(picture.px(3.0), picture.px(4.0));
            picture
                .polygon(&rect.corners())
                .fill(AMBER.alpha(0.07))
                .stroke(dashed);
            if rect.length.max(rect.width) > picture.px(110.0) {
                picture.label(rect.centre(), &item.role.name(), AMBER);
            }
        }
        _ => {}
    }
}

fn trace<'a>(picture: &'a mut Picture, item: &Item) -> &'a mut Picture {
    match &item.shape {
        _ if let Some((_, gate)) = item.gate() => picture.polyline(gate.ends()),
        Shape::Disc { centre, radius } => picture.circle(*centre, *radius),
        Shape::Rect(gate) if item.links().is_some() => {
            picture.circle(gate.centre(), picture.px(10.0))
        }
        shape => picture.polyline(shape.outline()),
    }
}

fn outline_pen(picture: &Picture, item: &Item, color: Color, pixels: f64) -> picture::Pen {
    match item.path().is_some_and(|path| is_tangled(&path.points)) {
        true => picture.hairline(color),
        false => picture.pen(color, pixels),
    }
}

/// A ghost is something that is not there yet, so it is filled in.
fn draw_outline(picture: &mut Picture, item: &Item, is_ghost: bool) {
    if let (Some((_, gate)), true) = (item.gate(), is_ghost) {
        return draw_gate(picture, &gate, "");
    }
    let half_width = item.shape.half_width();
    if !(item.shape.bounds().padded(picture.px(12.0))).overlaps(picture.camera().visible()) {
        return;
    }
    let wash = YELLOW.alpha(if is_ghost { 0.25 } else { 0.1 });
    let mut pen = outline_pen(picture, item, YELLOW, 2.0);
    trace(picture, item);
    if item.shape.is_filled() && item.role != Role::Boundary {
        picture.fill(wash);
    } else if matches!(item.role, Role::Road { .. }) {
        pen = outline_pen(picture, item, YELLOW.alpha(0.6), 1.0);
    } else if half_width > 0.0 {
        picture.stroke(picture::Pen::new(wash, 2.0 * half_width));
    }
    picture.stroke(pen);
    if let (Shape::Rect(rect), true) = (
        &item.shape,
        is_ghost && item.links().is_none() && !item.role.is_upright(),
    ) {
        let ends = [-0.2, 0.25].map(|share| rect.pose().to_world(DVec2::X * rect.length * share));
        picture.arrow(ends[0], ends[1], YELLOW, 1.5);
    }
}

/// The links that lead to the waypoint that a tap would add or join.
fn draw_new_links(picture: &mut Picture, preview: &Draft) {
    let Some((index, end)) = preview.only() else {
        return;
    };
    for (_, item) in preview.objects() {
        if item
            .links()
            .is_some_and(|links| links.onward().any(|to| to == index))
        {
            picture.arrow(item.shape.centre(), end.shape.centre(), YELLOW, 1.5);
        }
    }
}

fn draw_sizes(picture: &mut Picture, item: &Item) {
    let middle = item.shape.centre();
    let sides = match (&item.shape, item.free_path()) {
        (_, Some(_)) if !matches!(item.role, Role::Road { .. }) => item.shape.outline(),
        (Shape::Disc { .. }, _) | (_, Some(_)) => return,
        _ if item.links().is_some() => return,
        // The front is left clear for the rotation handle.
        (shape, None) => [3, 0, 1]
            .map(|corner| shape.frame().corners()[corner])
            .to_vec(),
    };
    let mut labels = Vec::new();
    for ends in sides.windows(2) {
        let (length, centre) = (ends[0].distance(ends[1]), ends[0].midpoint(ends[1]));
        if length > picture.px(SHORTEST_LABELLED) && picture.sees(centre, 0.0) {
            let across = (ends[1] - ends[0]).perp() / length;
            let outward = across * (across.dot(centre - middle) + 1e-9).signum();
            let offset = outward * (item.shape.half_width() + dvec2(34.0, 20.0) * picture.px(1.0));
            labels.push((length, centre + offset));
        }
    }
    thin_out(&mut labels, picture.px(SHORTEST_LABELLED));
    for (length, place) in labels {
        picture.label(place, &metres(length), WHITE);
    }
}

fn metres(length: f64) -> String {
    format!("{} m", trimmed(length, 2))
}

fn draw_tape(picture: &mut Picture, from: DVec2, to: DVec2) {
    let tick = (to - from).normalize_or(DVec2::X).perp() * picture.px(8.0);
    let (edge, pen) = (picture.pen(NIGHT, 5.0), picture.pen(AMBER, 2.5));
    picture
        .line(from, to)
        .line(from - tick, from + tick)
        .line(to - tick, to + tick);
    picture.stroke(edge).stroke(pen);
    let degrees = (angle_of(to - from).to_degrees() * 10.0).round() / 10.0;
    let text = format!(
        "{} · {}°",
        metres(from.distance(to)),
        trimmed(degrees.rem_euclid(180.0), 1)
    );
    picture.label(
        from.midpoint(to) + DVec2::Y * picture.px(20.0),
        &text,
        WHITE,
    );
}

fn draw_dot(picture: &mut Picture, place: DVec2, pixels: f64, color: Color) {
    let (radius, rim) = (picture.px(pixels), picture.pen(NIGHT, 1.5));
    picture.circle(place, radius).fill(color).stroke(rim);
}

fn draw_rotate_handle(picture: &mut Picture, place: DVec2) {
    draw_dot(picture, place, 11.0, YELLOW);
    let (unit, pen) = (picture.px(1.0), picture.pen(NIGHT, 1.8));
    picture
        .arc(place, 5.0 * unit, 0.35 * PI, 1.55 * PI)
        .stroke(pen);
    let head = [dvec2(1.5, -1.5), dvec2(8.0, -1.5), dvec2(5.0, 3.0)];
    picture
        .polygon(&head.map(|corner| place + corner * unit))
        .fill(NIGHT);
}

/// Four arms, from so many pixels out to so many.
fn draw_cross(picture: &mut Picture, place: DVec2, inner: f64, outer: f64) -> &mut Picture {
    for way in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
        picture.line(
            place + way * picture.px(inner),
            place + way * picture.px(outer),
        );
    }
    picture
}

fn draw_cursor(picture: &mut Picture, place: DVec2) {
    let (edge, pen) = (picture.pen(NIGHT, 5.0), picture.pen(WHITE, 2.0));
    draw_cross(picture, place, 5.0, 16.0)
        .stroke(edge)
        .stroke(pen);
}
