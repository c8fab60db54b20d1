//! A lot and a manoeuvre seen from above, as SVG for a panel.

use super::{Manoeuvre, Step};
use crate::ui::markup::{Node, el};
use crate::ui::units::{Units, trimmed};
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_render::camera::{Camera, View};
use tiltyard_render::labels::claim_spot;
use tiltyard_render::palette::{AMBER, ASPHALT, Color, MIST, NAVY, NIGHT, RED, SKY, WHITE, YELLOW};
use tiltyard_sim::lot::{Lot, SolidKind};
use tiltyard_vehicle::car::Vehicle;
use tiltyard_vehicle::trailer::Stance;

/// A measured line, with its length written beside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dimension(pub DVec2, pub DVec2);

pub(crate) struct Drawing<'a> {
    pub lot: &'a Lot,
    pub vehicle: &'a Vehicle,
    pub manoeuvre: Option<&'a Manoeuvre>,
    pub dimensions: &'a [Dimension],
    pub units: Units,
}

const PARKED: Color = Color::rgb(0x737d9e);
/// The height of text, in the drawing's own units. Line widths follow from it.
const SIZE: f64 = 11.0;

/// `#rrggbb`, which every program that reads SVG knows.
fn hex(color: Color) -> String {
    color.css()[..7].to_owned()
}

/// Path data for lines through the given points.
fn path_data(points: &[DVec2]) -> String {
    let mut data = String::new();
    for point in points {
        let command = if data.is_empty() { 'M' } else { 'L' };
        data += &format!("{command}{} {}", trimmed(point.x, 2), trimmed(point.y, 2));
    }
    data
}

fn text_at(at: DVec2, text: &str) -> Node {
    el("text")
        .attr("x", trimmed(at.x, 2))
        .attr("y", trimmed(at.y, 2))
        .text(text)
}

/// A line `weight` tenths of the text's height wide.
fn stroked(data: String, color: Color, weight: f64) -> Node {
    let path = el("path").attr("d", data).attr("fill", "none");
    path.attr("stroke", hex(color))
        .attr("stroke-width", trimmed(SIZE * weight / 10.0, 2))
}

/// The rear axle's track: solid going forward, and dashed in reverse.
fn track(data: String, reverses: bool) -> Node {
    match reverses {
        true => stroked(data, AMBER, 1.6).attr("stroke-dasharray", trimmed(SIZE * 0.35, 2)),
        false => stroked(data, SKY, 1.6),
    }
}

impl Drawing<'_> {
    /// A picture that fills the width of a panel.
    pub fn inline(&self, label: String) -> Node {
        let size = DVec2::new(320.0, 216.0);
        let camera = Camera::fitting(View::whole(size), self.bounds(), SIZE / 2.0);
        let picture = el("svg").attr("viewBox", format!("0 0 {} {}", size.x, size.y));
        (picture.attr("role", "img").attr("aria-label", label)).child(self.plan_view(camera))
    }

    /// What must be seen.
    fn bounds(&self) -> Bounds {
        let car = self
            .vehicle
            .bodies(self.start())
            .flatten()
            .fold(Bounds::EMPTY, Bounds::including);
        let bounds = (self.manoeuvre.map_or(car, Manoeuvre::bounds))
            .union(Bounds::around(&self.lot.target.bay.corners()));
        let ends = self.dimensions.iter().flat_map(|line| [line.0, line.1]);
        ends.fold(bounds, Bounds::including).padded(0.8)
    }

    fn start(&self) -> Stance {
        self.manoeuvre
            .map_or(self.lot.start, |it| it.plan.stance_at(0.0))
    }

    fn plan_view(&self, camera: Camera) -> Node {
        let mut pad = Pad {
            camera,
            shapes: Vec::new(),
            labels: Vec::new(),
            taken: Vec::new(),
        };
        pad.lot(self.lot);
        match self.manoeuvre {
            Some(manoeuvre) => pad.manoeuvre(manoeuvre),
            None => pad.car(self.vehicle, self.start(), 1.0),
        }
        for &line in self.dimensions {
            pad.dimension(line, self.lot.target.bay.centre(), self.units);
        }
        if let Some(manoeuvre) = self.manoeuvre {
            pad.tightest_spot(manoeuvre, self.units);
        }
        let all = el("g").attr("font-size", SIZE).attr("font-weight", 600);
        (all.attr("text-anchor", "middle")
            .attr("stroke-linejoin", "round"))
        .children(pad.shapes)
        .children(pad.labels)
    }
}

/// Collects shapes given in metres.
struct Pad {
    camera: Camera,
    shapes: Vec<Node>,
    labels: Vec<Node>,
    /// The room that each label takes.
    taken: Vec<Bounds>,
}

impl Pad {
    fn line(&self, points: &[DVec2]) -> String {
        let projected: Vec<_> = points.iter().map(|&p| self.camera.to_screen(p)).collect();
        path_data(&projected)
    }

    fn outlined(&self, polygon: &[DVec2], color: Color, weight: f64) -> Node {
        stroked(self.line(polygon) + "Z", color, weight)
    }

    fn lot(&mut self, lot: &Lot) {
        let visible = self.camera.visible();
        let seen = |polygon: &[DVec2]| Bounds::around(polygon).overlaps(visible);
        let ground = self.outlined(&visible.corners(), ASPHALT, 0.0);
        self.shapes.push(ground.attr("fill", hex(ASPHALT)));
        for bay in lot
            .bays
            .iter()
            .map(|bay| bay.corners())
            .filter(|bay| seen(bay))
        {
            self.shapes.push(self.outlined(&bay, MIST, 0.5));
        }
        for solid in lot.solids().iter().filter(|solid| seen(&solid.polygon)) {
            let fill = match solid.kind {
                SolidKind::Car => PARKED,
                _ => NIGHT,
            };
            let shape = self.outlined(&solid.polygon, fill.mixed(WHITE, 0.45), 0.6);
            self.shapes.push(shape.attr("fill", hex(fill)));
        }
        self.shapes
            .push(self.outlined(&lot.target.bay.corners(), RED, 1.3));
    }

    fn manoeuvre(&mut self, manoeuvre: &Manoeuvre) {
        let Manoeuvre { vehicle, plan, .. } = manoeuvre;
        let swept: String = manoeuvre
            .swept
            .iter()
            .map(|part| self.line(part) + "Z")
            .collect();
        let swept = el("path").attr("d", swept).attr("fill", hex(SKY));
        self.shapes.push(swept.attr("fill-opacity", 0.25));
        self.car(vehicle, plan.stance_at(0.0), 0.15);
        for (done, _) in manoeuvre.stops() {
            let driven = manoeuvre.steps[..done].iter().map(Step::length).sum();
            self.car(vehicle, plan.stance_at(driven), 0.0);
        }
        self.car(vehicle, plan.stance_at(f64::INFINITY), 0.85);
        for step in &manoeuvre.steps {
            let line = self.line(&step.trace(DVec2::ZERO));
            self.shapes.push(track(line, step.reverses()));
        }
        let middle = DVec2::X * vehicle.centre_offset();
        self.label(
            self.camera.to_screen(plan.start.to_world(middle)),
            &tr!("guide.start"),
        );
    }

    fn tightest_spot(&mut self, Manoeuvre { plan, .. }: &Manoeuvre, units: Units) {
        if let Some(tightest) = plan.tightest {
            let spot = self
                .camera
                .to_screen(tightest.on_obstacle.midpoint(tightest.on_car));
            let ring = el("circle")
                .attr("cx", trimmed(spot.x, 2))
                .attr("cy", trimmed(spot.y, 2));
            let ring = ring.attr("r", SIZE / 2.0).attr("fill", "none");
            let ring = ring.attr("stroke-width", SIZE / 5.0);
            self.shapes.push(ring.attr("stroke", hex(RED)));
            let away = self.camera.to_screen(tightest.on_obstacle)
                - self.camera.to_screen(tightest.on_car);
            let offset = away.normalize_or(DVec2::Y) * DVec2::new(2.4, 1.3) * SIZE;
            self.label(spot + offset, &units.length(plan.clearance));
        }
    }

    /// The body and any trailer, with an arrowhead at the nose.
    fn car(&mut self, vehicle: &Vehicle, stance: Stance, opacity: f64) {
        let pose = stance.pose();
        for corners in vehicle.bodies(stance) {
            let body = self.outlined(&corners, WHITE, 0.7);
            self.shapes
                .push(body.attr("fill", hex(YELLOW)).attr("fill-opacity", opacity));
        }
        let nose = [(0.3, 0.22), (0.1, 0.0), (0.3, -0.22)].map(|(back, side)| {
            pose.to_world(DVec2::X * vehicle.reach() + DVec2::new(-back, side) * vehicle.width)
        });
        let ink = if opacity > 0.5 { NAVY } else { WHITE };
        self.shapes.push(stroked(self.line(&nose), ink, 0.9));
    }

    fn dimension(&mut self, Dimension(from, to): Dimension, space: DVec2, units: Units) {
        let across = (to - from).normalize_or_zero().perp();
        let tick = across * SIZE * 0.3 / self.camera.scale;
        let lines = [
            [from, to],
            [from - tick, from + tick],
            [to - tick, to + tick],
        ];
        let data = lines.iter().map(|ends| self.line(ends)).collect();
        self.shapes.push(stroked(data, WHITE, 0.6));
        let middle = self.camera.to_screen(from.midpoint(to));
        let text = units.length(from.distance(to));
        let aside = self.room_for(&text) + 0.3 * SIZE;
        // On the side away from the `space`, unless the picture ends there.
        let offset = across.abs() * aside * (middle - self.camera.to_screen(space)).signum();
        let tip = middle.x + 2.0 * offset.x;
        let has_room = (0.0..self.camera.view.size.x).contains(&tip);
        self.label(middle + if has_room { offset } else { -offset }, &text);
    }

    /// Half the width and height of a label.
    fn room_for(&self, text: &str) -> DVec2 {
        DVec2::new(0.3 * text.len() as f64, 0.55) * SIZE
    }

    /// Text centred on a point of the picture, or as near as the edge and other text let it be, with a halo.
    fn label(&mut self, at: DVec2, text: &str) {
        let half = self.room_for(text);
        let at = claim_spot(at, half, self.camera.view.size, &mut self.taken);
        let text = text_at(at + DVec2::Y * 0.35 * SIZE, text);
        let halo = text.clone().attr("stroke", hex(ASPHALT));
        self.labels.push(halo.attr("stroke-width", SIZE / 4.0));
        self.labels.push(text.attr("fill", hex(WHITE)));
    }
}
